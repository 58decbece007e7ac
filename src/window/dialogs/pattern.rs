//! What can be done with a listed pattern, and the dialog that plays one beside all its notes.

use super::{description, modal};
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, PatternDetails, RowAction};
use crate::window::widgets::pattern_rows::{self, Item};
use crate::window::widgets::reader::Notes;
use lifeforms_workbench::{Listed, Source};

/// In logical pixels.
const PICTURE: [f64; 2] = [340.0, 300.0];

pub fn connect(shell: &Rc<Shell>) {
    shell.on_change(|shell| {
        let app = shell.app();
        if app.global::<Dialogs>().get_shown() != DialogKind::Pattern {
            return shell.change(|workbench| workbench.library.close_up.stop());
        }
        if let Some(frame) = shell.change(|workbench| workbench.library.close_up.take_frame()) {
            app.global::<PatternDetails>().set_picture(image_of(&frame));
        }
    });
}

pub fn act_on(shell: &Rc<Shell>, pattern: Listed, action: RowAction) {
    let stamp = |source| shell.run(Command::StampListed(source));
    let open = |source| shell.run(Command::OpenListed(source));
    match (pattern, action) {
        (pattern, RowAction::Read) => show(shell, pattern),
        (Listed::File(entry), RowAction::Open) => open(Source::File(entry.path.clone())),
        (Listed::File(entry), RowAction::Stamp) => stamp(Source::File(entry.path.clone())),
        (Listed::File(entry), RowAction::Rename) => description::open(shell, Some(entry)),
        (Listed::File(entry), RowAction::Delete) => shell.run(Command::DeleteFavourite(entry)),
        (Listed::Classic(it), RowAction::Open) => open(Source::Classic(it)),
        (Listed::Classic(it), RowAction::Stamp) => stamp(Source::Classic(it)),
        (Listed::Classic(_), RowAction::Rename | RowAction::Delete) | (_, RowAction::CopyCode) => {}
    }
}

fn show(shell: &Rc<Shell>, pattern: Listed) {
    let app = shell.app();
    let details = app.global::<PatternDetails>();
    let look = pattern_rows::showcase_look(shell, PICTURE);
    let row = pattern.row(&look);
    let can_open = row.can_open;
    details.set_picture(row.thumbnail);
    if pattern.can_be_played() {
        shell.change(|workbench| workbench.library.close_up.play(pattern.clone(), look));
    }

    let to_stamp = pattern.clone();
    details.on_stamp(handler!(shell, move || {
        shell.app().global::<Dialogs>().invoke_closed();
        act_on(&shell, to_stamp.clone(), RowAction::Stamp);
    }));
    let described = pattern.clone();
    let show_words = move |shell: &Shell| describe(shell, &described);
    modal::open_with_words(shell, DialogKind::Pattern, show_words, move |_| {
        let pattern = pattern.clone();
        let open = move |shell: &Rc<Shell>| {
            if can_open {
                act_on(shell, pattern, RowAction::Open);
            }
        };
        Ok(Answer { remark: SharedString::new(), on_accept: Box::new(open) })
    });
}

fn describe(shell: &Shell, pattern: &Listed) {
    let app = shell.app();
    let details = app.global::<PatternDetails>();
    let row = pattern.row(&pattern_rows::look(shell, pattern_rows::SMALL));
    let notes = match pattern {
        Listed::Classic(classic) => Notes::new("", &classic.about),
        Listed::File(entry) if row.can_open => Notes::new(&entry.author, &entry.notes),
        Listed::File(entry) => Notes::new(&row.story, &entry.path.to_string_lossy()),
    };
    details.set_notes(notes.paragraphs());
    details.set_pattern(row);
}
