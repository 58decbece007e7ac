//! The dialog for a pattern's name and comments.

use super::modal;
use crate::window::phrases::unless_unchanged;
use crate::window::prelude::*;
use crate::window::ui::{Description, DialogKind};
use lifeforms_workbench::store::Entry;
use std::sync::Arc;

/// Asks about a favourite, or else about the board.
pub fn open(shell: &Rc<Shell>, favourite: Option<Arc<Entry>>) {
    let app = shell.app();
    let fields = app.global::<Description>();
    let document = shell.workbench().board.document().clone();
    fields.set_is_favourite(favourite.is_some());
    let (name, comments, shown_name) = match &favourite {
        Some(it) => (it.title.clone(), it.notes.clone(), phrases::name(&it.title, &it.notes)),
        None => (document.name, document.comments, phrases::board_name(&shell.workbench().board)),
    };
    let (shown_comments, author) = (phrases::prose(&comments), document.author);
    fields.set_name(shown_name.clone());
    fields.set_comments(shown_comments.clone());
    fields.set_author(phrases::prose(&author));
    modal::open(shell, DialogKind::Description, move |shell| {
        let app = shell.app();
        let fields = app.global::<Description>();
        let comments = unless_unchanged(fields.get_comments(), shown_comments.clone(), &comments);
        // Beside the user's own comments, the name is theirs too.
        let name = match fields.get_comments() == shown_comments {
            true => unless_unchanged(fields.get_name(), shown_name.clone(), &name),
            false => fields.get_name().into(),
        };
        let author = unless_unchanged(fields.get_author(), phrases::prose(&author), &author);
        let command = match favourite.clone() {
            Some(entry) => Command::DescribeFavourite { entry, name, notes: comments },
            None => Command::Describe { name, author, comments },
        };
        Ok(modal::answer(SharedString::new(), command))
    });
}
