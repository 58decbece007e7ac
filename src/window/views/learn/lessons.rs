//! The shelf of lessons.

use crate::window::prelude::*;
use crate::window::ui::{LessonRow, Lessons};
use crate::window::widgets::pattern_rows;
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::store::Lesson;

/// The size of a page's picture, in logical pixels.
const PICTURE: [f64; 2] = [96.0; 2];
const MAX_PICTURES: usize = 3;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Lessons>();
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if !shell.shows(Screen::Learn) {
            return;
        }
        let app = shell.app();
        let panel = app.global::<Lessons>();
        panel.set_has_draft(!shell.workbench().lesson_maker.draft().pages.is_empty());
        shown.update(pattern_rows::showcase_look(shell, PICTURE), |look| {
            panel.set_built_in(model_of(Lesson::built_in().iter().map(|it| row(it, look))));
        });
    });
    panel.on_presented(handler!(shell, move |index| {
        if let Some(lesson) = Lesson::built_in().get(index as usize) {
            shell.run(Command::Present(lesson.clone()));
        }
    }));
    panel.on_copied(handler!(shell, move |index| {
        if let Some(lesson) = Lesson::built_in().get(index as usize) {
            shell.run_now(Command::EditLesson(lesson.clone()));
        }
    }));
}

fn row(lesson: &Lesson, look: &ThumbnailLook) -> LessonRow {
    let documents = lesson.pages.iter().map(|page| &page.document);
    let pictured = documents.clone().rev().step_by(2).take(MAX_PICTURES);
    LessonRow {
        title: translated(&lesson.title),
        page_count: lesson.pages.len() as i32,
        headings: joined(documents.map(|document| translated(&document.name)), " · "),
        pictures: model_of(pictured.map(|document| image_of(&look.draw(&document.world)))),
    }
}
