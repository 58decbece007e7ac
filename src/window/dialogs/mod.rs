//! The dialogs. Each is checked as it is filled in, by the same code that acts on it.

mod bundle;
pub mod description;
pub mod games;
pub mod help;
pub mod identify;
pub mod modal;
pub mod path;
pub mod pattern;
pub mod place;
pub mod quit;
mod reading;
pub mod recent;
pub mod rule;
mod script;
pub mod share;
mod tracing;
pub mod world;

use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs};
use lifeforms_workbench::Choice;

pub fn connect(shell: &Rc<Shell>) {
    modal::connect(shell);
    connect_choices(shell);
    games::connect(shell);
    identify::connect(shell);
    pattern::connect(shell);
    quit::connect(shell);
    recent::connect(shell);
    rule::connect(shell);
    script::connect(shell);
    share::connect(shell);
}

/// Puts to the user whatever choice a file or a pasted text is waiting for.
fn connect_choices(shell: &Shell) {
    shell.on_change(|shell| match shell.app().global::<Dialogs>().get_shown() {
        DialogKind::None => {
            match shell.change(|workbench| workbench.board.incoming.take_choice()) {
                Some(Choice::Reading(choice)) => reading::open(shell, choice),
                Some(Choice::Tracing(choice)) => tracing::open(shell, *choice),
                Some(Choice::Member(choice)) => bundle::open(shell, *choice),
                None => {}
            }
        }
        // The preview may have come in, or the theme may have changed.
        DialogKind::Reading | DialogKind::Bundle | DialogKind::Tracing => _ = modal::check(shell),
        _ => {}
    });
}
