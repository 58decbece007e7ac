//! The dialog that lists the drawings that were replaced, and the files that were opened or saved.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, PatternRow, RecentBoards, RowAction};
use crate::window::widgets::pattern_rows::{self, Item, Rows, Same};
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::{Recent, Source, file_name, store};

pub fn open(shell: &Rc<Shell>) {
    shell.change(|workbench| workbench.library.preview_recent_files(&workbench.settings));
    modal::show(shell, DialogKind::RecentBoards);
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let rows = Rows::<Recent>::new();
    app.global::<RecentBoards>().set_rows(rows.model());
    let listed = rows.clone();
    app.global::<RecentBoards>().on_act(handler!(shell, move |index, action| {
        let Some(recent) = listed.item(index) else { return };
        let command = match (recent, action) {
            (Recent::File(it), RowAction::Open) => Command::Open(it.path.clone()),
            (Recent::File(it), RowAction::Stamp) => {
                Command::StampListed(Source::File(it.path.clone()))
            }
            (Recent::Drawing(it), RowAction::Open) => {
                Command::OpenListed(Source::RecentBoard(it.path.clone()))
            }
            (Recent::Drawing(it), RowAction::Stamp) => {
                Command::StampListed(Source::RecentBoard(it.path.clone()))
            }
            _ => return,
        };
        shell.app().global::<Dialogs>().invoke_closed();
        shell.run(command);
    }));
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        let Workbench { library, settings, .. } = &*shell.workbench();
        let listings = [library.recent_boards(), library.recent_previews()];
        let look = pattern_rows::look(shell, pattern_rows::SMALL);
        let files = (settings.recent_files.clone(), settings.used_at.clone());
        let contents = (listings.map(|it| Same(it.clone())), files, look);
        shown.update(contents, |_| rows.show(library.recent(settings), look));
    });
}

impl Item for Recent {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        match self {
            Self::Drawing(entry) => PatternRow { title: self.title(look), ..entry.row(look) },
            Self::File(entry) => {
                let folder = entry.path.parent().map(file_name).unwrap_or_default();
                PatternRow {
                    title: self.title(look),
                    detail: one_line(&text!("A file in {0}", folder)),
                    thumbnail: entry.row(look).thumbnail,
                    can_open: true,
                    ..PatternRow::default()
                }
            }
        }
    }

    fn title(&self, look: &ThumbnailLook) -> SharedString {
        match self {
            Self::Drawing(entry) => unnamed(&entry.title).unwrap_or_else(|| entry.title(look)),
            Self::File(entry) => one_line(&file_name(&entry.path)),
        }
    }
}

/// The title of a drawing that had no name. Of two that were set aside together, one has a number.
fn unnamed(title: &str) -> Option<SharedString> {
    let number = title.strip_prefix(store::RecentBoards::UNNAMED)?;
    let digits = number.strip_prefix(" (").and_then(|it| it.strip_suffix(')'));
    (number.is_empty() || digits.is_some_and(|it| it.parse::<u32>().is_ok()))
        .then(|| slint::format!("{}{number}", text!("Unnamed drawing")))
}
