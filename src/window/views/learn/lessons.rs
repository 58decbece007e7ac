//! The shelf of lessons: the user's own, those they have opened, and those that are built in.

use crate::window::dialogs::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::ui::{LessonAction, LessonRow, Lessons};
use crate::window::widgets::pattern_rows::{self, Same};
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::store::{self, Lesson, Page, ShelvedLesson};
use std::cell::RefCell;
use std::sync::Arc;

/// The size of a page's picture, in logical pixels.
const PICTURE: [f64; 2] = [96.0; 2];
const MAX_PICTURES: usize = 3;

#[derive(Clone)]
enum Listed {
    Shelved(Arc<ShelvedLesson>),
    BuiltIn(&'static Lesson),
}

impl Listed {
    fn lesson(&self) -> Option<&Lesson> {
        match self {
            Self::Shelved(shelved) => shelved.lesson.as_ref().ok(),
            Self::BuiltIn(lesson) => Some(lesson),
        }
    }

    fn is_handout(&self) -> bool {
        matches!(self, Self::Shelved(shelved) if !shelved.is_own)
    }

    fn group(&self) -> SharedString {
        match self {
            Self::Shelved(shelved) if shelved.is_own => text!("Your lessons"),
            Self::Shelved(_) => text!("Lessons that you have opened"),
            Self::BuiltIn(_) => text!("Ready-made lessons"),
        }
    }
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Lessons>();
    let all = Rc::new(RefCell::new(Vec::<Listed>::new()));
    let listed = all.clone();
    panel.on_act(handler!(shell, move |index, action| {
        let chosen = listed.borrow().get(index as usize).cloned();
        chosen.into_iter().for_each(|chosen| act(&shell, chosen, action));
    }));
    panel.on_begun(handler!(shell, move || shell.run_now(Command::EditLesson(Lesson::default()))));
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if !shell.shows(Screen::Learn) {
            return;
        }
        let (app, workbench) = (shell.app(), shell.workbench());
        let panel = app.global::<Lessons>();
        panel.set_has_draft(!workbench.lesson_maker.draft().pages.is_empty());
        let shelf = Same(workbench.lesson_shelf.lessons().clone());
        shown.update(
            (shelf, pattern_rows::showcase_look(shell, PICTURE), workbench.progress.clone()),
            |(Same(shelf), look, _)| {
                let mut shelved = shelf.to_vec();
                shelved.sort_by_key(|it| !it.is_own);
                let built_in = Lesson::built_in().iter().map(Listed::BuiltIn);
                all.replace(Vec::from_iter(
                    shelved.into_iter().map(Listed::Shelved).chain(built_in),
                ));
                let mut group = SharedString::new();
                panel.set_rows(model_of(all.borrow().iter().map(|listed| {
                    let is_first = std::mem::replace(&mut group, listed.group()) != group;
                    LessonRow {
                        group: if is_first { group.clone() } else { "".into() },
                        facts: facts(listed, &workbench),
                        is_handout: listed.is_handout(),
                        ..row(listed, look)
                    }
                })));
            },
        );
    });
}

fn act(shell: &Rc<Shell>, listed: Listed, action: LessonAction) {
    match (action, listed.lesson().cloned(), listed) {
        (LessonAction::Remove, _, Listed::Shelved(it)) => shell.run(Command::UnshelveLesson(it)),
        (LessonAction::Remove, ..) | (_, None, _) => {}
        (LessonAction::Present, Some(lesson), _) => shell.run(Command::Present(lesson)),
        (LessonAction::Edit, Some(lesson), _) => shell.run_now(Command::EditLesson(lesson)),
        (LessonAction::HandOut, Some(lesson), _) => path::choose(shell, Purpose::HandOut(lesson)),
        (LessonAction::Print, Some(lesson), listed) => {
            path::choose(shell, Purpose::Worksheet { lesson, has_key: !listed.is_handout() });
        }
    }
}

fn facts(listed: &Listed, workbench: &Workbench) -> SharedString {
    let Some(lesson) = listed.lesson() else { return "".into() };
    let version = match listed {
        Listed::Shelved(shelved) => workbench.lesson_shelf.version_of(shelved),
        Listed::BuiltIn(_) => None,
    };
    let version = version.map(|(place, count)| match place == count {
        true => text!("Version {0}, the latest", place),
        false => text!("Version {0}", place),
    });
    let length = match workbench.progress.solved_in(lesson) {
        (solved @ 1.., goals) if listed.is_handout() => text!("{0} of {1} solved", solved, goals),
        _ => text!("{n} page" | "{n} pages" % lesson.pages.len()),
    };
    joined(version.into_iter().chain([length]), " · ")
}

fn row(listed: &Listed, look: &ThumbnailLook) -> LessonRow {
    let Listed::Shelved(shelved) = listed else {
        return listed.lesson().map(|it| lesson_row(it, false, look)).unwrap_or_default();
    };
    let row = match &shelved.lesson {
        Ok(lesson) => lesson_row(lesson, shelved.is_own, look),
        Err(error) => LessonRow {
            title: one_line(&store::title_of(&shelved.path)),
            headings: one_line(&text!("Could not open {0}", error.clone())),
            ..LessonRow::default()
        },
    };
    LessonRow { can_remove: true, ..row }
}

fn lesson_row(lesson: &Lesson, is_own: bool, look: &ThumbnailLook) -> LessonRow {
    // No card shows a hidden answer, since a class may be looking on.
    let world = |page: &Page| page.document.world.clone();
    let worlds = lesson.pages.iter().map(world).filter(|it| !it.pattern().is_empty());
    let mut worlds = Vec::from_iter(worlds);
    worlds.dedup_by(|one, other| one.pattern() == other.pattern());
    let stride = worlds.len().div_ceil(MAX_PICTURES).max(1);
    let headings = lesson.pages.iter().map(|page| match page.stand_in_heading() {
        Some(heading) => localised(&heading),
        None => phrases::name(&page.document.name, &page.document.comments),
    });
    LessonRow {
        title: match lesson.title.trim() {
            "" => text!("A lesson with no title"),
            _ => one_line(&phrases::lesson_title(lesson)),
        },
        page_count: lesson.pages.len() as i32,
        headings: one_line(&joined(headings, " · ")),
        pictures: model_of(worlds.iter().rev().step_by(stride).map(|it| image_of(&look.draw(it)))),
        is_own,
        ..LessonRow::default()
    }
}
