//! Puts to the user whatever choice a file or a pasted text is waiting for.

use super::{bundle, modal, reading, tracing};
use crate::window::shell::Shell;
use crate::window::ui::{DialogKind, Dialogs};
use lifeforms_workbench::Choice;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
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
