//! Making a lesson from favourites.

use crate::window::dialogs::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::ui::{LessonMaker, PageRow};
use crate::window::widgets::pattern_rows::{self, Rows, Same};
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::store::{Entry, Lesson, Page};
use std::sync::Arc;

/// The size of a page's picture, in logical pixels.
const PICTURE: [f64; 2] = [96.0, 60.0];

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<LessonMaker>();
    let favourites = Rows::<Arc<Entry>>::new();
    view.set_favourites(favourites.model());
    let listed = favourites.clone();
    view.on_added(handler!(shell, move |index| {
        if let Some(entry) = listed.item(index) {
            shell.run(Command::AddPage(entry.path.clone()));
        }
    }));
    let shown_favourites = LastShown::new();
    let shown_pages = LastShown::new();
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let view = app.global::<LessonMaker>();
        let is_shown = shell.shows(Screen::LessonMaker);
        let look = pattern_rows::look(shell, PICTURE);
        // The fields are made afresh with the view, and must then have the latest words.
        let has_changed =
            shown_pages.has_changed((workbench.lesson_maker.arrangement(), look, is_shown));
        if !is_shown {
            return;
        }
        let draft = workbench.lesson_maker.draft();
        if has_changed {
            view.set_title(draft.title.as_str().into());
            view.set_pages(model_of(draft.pages.iter().map(|page| page_row(page, &look))));
        }
        let problem = draft.check_words().err().filter(|_| !draft.pages.is_empty());
        view.set_problem(problem.map(|cause| sentence(&cause)).unwrap_or_default());
        let listing = Same(workbench.library.favourites().clone());
        let look = pattern_rows::look(shell, pattern_rows::SMALL);
        shown_favourites
            .update((listing, look), |(Same(listing), _)| favourites.show(listing.to_vec(), look));
    });
    connect_editing(shell, &view);
}

fn connect_editing(shell: &Rc<Shell>, view: &LessonMaker) {
    view.on_title_edited(handler!(shell, move || {
        let title = shell.app().global::<LessonMaker>().get_title();
        shell.run_now(Command::SetLessonTitle(title.into()));
    }));
    view.on_words_edited(handler!(shell, move |index, heading, caption| {
        let (heading, caption) = (heading.into(), caption.into());
        shell.run_now(Command::SetPageWords { page: index as usize, heading, caption });
    }));
    view.on_moved_down(handler!(shell, move |index| {
        shell.run_now(Command::MovePageDown(index as usize));
    }));
    view.on_removed(handler!(shell, move |index| {
        shell.run_now(Command::RemovePage(index as usize));
    }));
    view.on_saved(handler!(shell, move || path::choose(&shell, Purpose::SaveLesson)));
    view.on_presented(handler!(shell, move || {
        let draft = shell.workbench().lesson_maker.draft().clone();
        shell.run(Command::Present(draft));
    }));
    view.on_restarted(
        handler!(shell, move || shell.run_now(Command::EditLesson(Lesson::default())))
    );
}

fn page_row(page: &Page, look: &ThumbnailLook) -> PageRow {
    let document = &page.document;
    PageRow {
        heading: translated(&document.name),
        caption: translated(&document.comments),
        game: phrases::game(document.world.rule()),
        picture: image_of(&look.draw(&document.world)),
    }
}
