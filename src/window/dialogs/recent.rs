//! The dialog that lists the drawings that were replaced.

use super::modal;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{DialogKind, Dialogs, RecentBoards, RowAction};
use crate::window::widgets::pattern_list::{Contents, Item, Query, Rows};
use crate::workbench::commands::load::{self, Source};
use slint::{ComponentHandle, ModelRc, SharedString};
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let rows = Rows::new(&app);
    app.global::<RecentBoards>().set_rows(ModelRc::from(rows.clone()));
    let listed = rows.clone();
    app.global::<RecentBoards>().on_act(handler!(shell, move |index, action| {
        let Some(Item::File(entry)) = listed.item(index as usize) else { return };
        shell.app().global::<Dialogs>().invoke_closed();
        let source = Source::RecentBoard(entry.path.clone());
        shell.act_on_board(|board| match action {
            RowAction::Stamp => load::stamp_listed(board, source),
            _ => load::open_listed(board, source),
        });
    }));
    shell.on_change(move |shell| {
        rows.show(Query {
            contents: Contents::Files(shell.workbench().library.recent_boards().clone()),
            search: SharedString::new(),
            highlighted: None,
            palette: shell.palette(),
            scale: shell.app().window().scale_factor(),
        });
    });
}

pub fn open(shell: &Rc<Shell>) {
    modal::show(shell, DialogKind::RecentBoards);
}
