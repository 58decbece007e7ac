//! The dialog for a pattern's name and comments.

use super::modal;
use crate::window::phrases::unless_unchanged;
use crate::window::prelude::*;
use crate::window::ui::{Description, DialogKind};
use lifeforms_workbench::store::Entry;
use std::array::from_fn;
use std::cell::RefCell;
use std::sync::Arc;

/// Asks about a favourite, or else about the board.
pub fn open(shell: &Rc<Shell>, favourite: Option<Arc<Entry>>) {
    let app = shell.app();
    let fields = app.global::<Description>();
    let document = shell.workbench().board.document().clone();
    fields.set_is_favourite(favourite.is_some());
    let stored = match &favourite {
        Some(it) => [it.title.clone(), it.notes.clone(), document.author],
        None => [document.name, document.comments, document.author],
    };
    let untouched = RefCell::new(in_language(&stored));
    fill(&fields, untouched.borrow().clone());
    modal::open(shell, DialogKind::Description, move |shell| {
        let app = shell.app();
        let fields = app.global::<Description>();
        let shown = in_language(&stored);
        let before = untouched.replace(shown.clone());
        // After a change of language, the fields that the user has left alone follow it.
        if before != shown {
            let typed = typed_in(&fields);
            fill(
                &fields,
                from_fn(|at| if typed[at] == before[at] { &shown } else { &typed }[at].clone()),
            );
        }
        let typed = typed_in(&fields);
        let [name, comments, author] =
            from_fn(|at| unless_unchanged(typed[at].clone(), shown[at].clone(), &stored[at]));
        // Beside the user's own comments, the name is theirs too.
        let name = if comments == stored[1] { name } else { fields.get_name().into() };
        let command = match favourite.clone() {
            Some(entry) => Command::DescribeFavourite { entry, name, notes: comments },
            None => Command::Describe { name, author, comments },
        };
        Ok(modal::answer(SharedString::new(), command))
    });
}

fn in_language([name, comments, author]: &[String; 3]) -> [SharedString; 3] {
    [phrases::name(name, comments), phrases::prose(comments), phrases::prose(author)]
}

fn typed_in(fields: &Description) -> [SharedString; 3] {
    [fields.get_name(), fields.get_comments(), fields.get_author()]
}

fn fill(fields: &Description, [name, comments, author]: [SharedString; 3]) {
    fields.set_name(name);
    fields.set_comments(comments);
    fields.set_author(author);
}
