//! The dialog for a pattern's name and comments.

use super::modal;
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
    fields.set_name(favourite.as_ref().map_or(&document.name, |entry| &entry.title).into());
    fields.set_comments(favourite.as_ref().map_or(&document.comments, |entry| &entry.notes).into());
    fields.set_author(document.author.into());
    modal::open(shell, DialogKind::Description, move |shell| {
        let app = shell.app();
        let fields = app.global::<Description>();
        let (name, comments) = (fields.get_name().into(), fields.get_comments().into());
        let command = match favourite.clone() {
            Some(entry) => Command::DescribeFavourite { entry, name, notes: comments },
            None => Command::Describe { name, author: fields.get_author().into(), comments },
        };
        Ok(modal::answer(SharedString::new(), command))
    });
}
