//! The views, one of which fills the window. Play is made of the panels.

mod challenge;
mod check;
mod compare;
mod discover;
mod header;
mod learn;
pub mod lesson_maker;
pub mod library;
pub mod stage;

use super::panels::naming;
use super::ui::{View, Views};
use crate::window::prelude::*;

use slint::{Timer, TimerMode};
use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

/// Files that arrive within this of each other were dropped together.
const DROP_PAUSE: Duration = Duration::from_millis(50);

pub fn connect(shell: &Rc<Shell>) {
    let shown = LastSeen::new();
    shell.on_change(move |shell| {
        let screen = shell.workbench().screen();
        shown.update(screen, |&screen| show(shell, screen));
    });
    header::connect(shell);
    compare::connect(shell);
    check::connect(shell);
    learn::connect(shell);
    library::connect(shell);
    discover::connect(shell);
    lesson_maker::connect(shell);
    stage::connect(shell);
    challenge::connect(shell);
}

fn show(shell: &Shell, screen: Screen) {
    let app = shell.app();
    let views = app.global::<Views>();
    if views.get_shown() == View::Stage && !Screen::PRESENTING.contains(&screen) {
        stage::set_full_screen(shell, false);
    }
    naming::close(shell);
    views.set_shown(match screen {
        Screen::Play => View::Play,
        Screen::Learn => View::Learn,
        Screen::Compare => View::Compare,
        Screen::Library => View::Library,
        Screen::Discover => View::Discover,
        Screen::Check => View::Check,
        Screen::LessonMaker => View::LessonMaker,
        Screen::Stage | Screen::Challenge => View::Stage,
    });
}

/// Takes the files that are dropped on the window, which the system reports one by one.
#[derive(Default)]
pub struct FileDrop {
    answers: Rc<RefCell<Vec<PathBuf>>>,
    /// Fires once no more have come.
    timer: Timer,
}

impl FileDrop {
    pub fn take(&self, shell: &Rc<Shell>, path: PathBuf) {
        if !shell.shows(Screen::Check) {
            return shell.run(Command::Open(path));
        }
        self.answers.borrow_mut().push(path);
        let answers = self.answers.clone();
        let open = handler!(shell, move || shell.run(Command::OpenAnswers(answers.take())));
        self.timer.start(TimerMode::SingleShot, DROP_PAUSE, open);
    }
}
