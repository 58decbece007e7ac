//! Making a lesson: its pages, beside the patterns that can become one.

mod pages;
mod picker;

pub use picker::add_board;

use crate::window::dialogs::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::ui::LessonMaker;

pub fn connect(shell: &Rc<Shell>) {
    pages::connect(shell);
    picker::connect(shell);
    let (shown_title, turned_to) = (LastShown::new(), LastSeen::new());
    turned_to.has_changed((0, 0));
    shell.on_change(move |shell| {
        if !shell.shows(Screen::LessonMaker) {
            return;
        }
        let (app, workbench) = (shell.app(), shell.workbench());
        let (view, maker) = (app.global::<LessonMaker>(), &workbench.lesson_maker);
        let draft = maker.draft();
        shown_title.update(maker.arrangement(), |_| view.set_title(phrases::lesson_title(draft)));
        turned_to.update(maker.turned_to(), |&(_, page)| view.set_page_to_show(page as i32));
        let problem = draft.check_words().err().filter(|_| !draft.pages.is_empty());
        view.set_problem(problem.map(|cause| sentence(&cause)).unwrap_or_default());
    });

    let app = shell.app();
    let view = app.global::<LessonMaker>();
    let draft = |shell: &Shell| shell.workbench().lesson_maker.draft().clone();
    view.on_title_edited(handler!(shell, move || {
        let title = shell.app().global::<LessonMaker>().get_title();
        shell.run_now(Command::SetLessonTitle(title.into()));
    }));
    view.on_saved(handler!(shell, move || path::choose(&shell, Purpose::SaveLesson)));
    view.on_printed(handler!(shell, move || path::choose(
        &shell,
        Purpose::Worksheet { lesson: draft(&shell), has_key: true }
    )));
    view.on_presented(handler!(shell, move || shell.run(Command::Present(draft(&shell)))));
}
