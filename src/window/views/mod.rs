//! The views, one of which fills the window. Play is made of the panels.

mod check;
mod compare;
pub mod discover;
mod header;
pub mod lesson_maker;
pub mod library;
pub mod stage;

use super::models::LastShown;
use super::panels::naming;
use super::shell::Shell;
use super::ui::{View, Views};
use lifeforms_workbench::Workbench;
use slint::ComponentHandle;
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let step = LastShown::new();
    let before_stage = Cell::new(View::Play);
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        let has_ghost = workbench.board.editor.ghost.is_some();
        let has_changed = step.has_changed(workbench.board.history.latest_step());
        let is_presenting = workbench.presenter.is_presenting();
        drop(workbench);
        match shown(shell) {
            View::Stage if is_presenting => {}
            View::Stage => switch_to(shell, before_stage.get()),
            view if is_presenting => {
                before_stage.set(view);
                switch_to(shell, View::Stage);
            }
            // Whatever is opened or stamped, and however, the user wants to see it.
            View::Library | View::Discover | View::LessonMaker | View::Check
                if has_changed || has_ghost =>
            {
                switch_to(shell, View::Play);
            }
            View::Compare if has_ghost => switch_to(shell, View::Play),
            _ => {}
        }
    });
    header::connect(shell);
    compare::connect(shell);
    check::connect(shell);
    library::connect(shell);
    discover::connect(shell);
    lesson_maker::connect(shell);
    stage::connect(shell);
}

pub fn shown(shell: &Shell) -> View {
    shell.app().global::<Views>().get_shown()
}

pub fn show(shell: &Rc<Shell>, view: View) {
    if shown(shell) == view {
        return;
    }
    if shown(shell) == View::Stage {
        stage::set_full_screen(shell, false);
        shell.change(|workbench| workbench.presenter.leave());
    }
    if matches!(shown(shell), View::Play | View::Stage) {
        naming::close(shell);
        shell.change(|workbench| workbench.board.leave());
    }
    switch_to(shell, view);
    shell.refresh();
}

fn switch_to(shell: &Shell, view: View) {
    shell.change(|Workbench { compare, checker, discover, board, settings, .. }| {
        compare.set_shown(view == View::Compare, board, settings);
        checker.set_shown(view == View::Check, board);
        discover.set_shown(view == View::Discover, board);
    });
    shell.app().global::<Views>().set_shown(view);
}

/// Takes a file that was dropped on the window.
pub fn take_file(shell: &Rc<Shell>, path: PathBuf) {
    if shown(shell) == View::Check {
        shell.act(|workbench| workbench.checker.open(path));
    } else {
        shell.act(|workbench| workbench.open(path));
    }
}
