//! The dialog that lists the drawings that were replaced.

use crate::window::prelude::*;
use lifeforms_workbench::Source;

use crate::window::ui::{Dialogs, RecentBoards, RowAction};
use crate::window::widgets::pattern_rows::{self, Rows, Same};
use lifeforms_workbench::store::Entry;
use std::sync::Arc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let rows = Rows::<Arc<Entry>>::new();
    app.global::<RecentBoards>().set_rows(rows.model());
    let listed = rows.clone();
    app.global::<RecentBoards>().on_act(handler!(shell, move |index, action| {
        let Some(entry) = listed.item(index) else { return };
        if action == RowAction::Read {
            return;
        }
        shell.app().global::<Dialogs>().invoke_closed();
        let source = Source::RecentBoard(entry.path.clone());
        shell.run(match action {
            RowAction::Stamp => Command::StampListed(source),
            _ => Command::OpenListed(source),
        });
    }));
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        let listing = Same(shell.workbench().library.recent_boards().clone());
        let look = pattern_rows::look(shell, pattern_rows::SMALL);
        shown.update((listing, look), |(Same(listing), _)| rows.show(listing.to_vec(), look));
    });
}
