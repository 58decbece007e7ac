//! The views, one of which fills the window. Play is made of the panels.

mod header;
pub mod library;

use super::models::LastShown;
use super::panels::naming;
use super::shell::Shell;
use super::ui::{View, Views};
use slint::ComponentHandle;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    // Whatever is opened or stamped from the Library, and however, the user wants to see it.
    let board = LastShown::new();
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        let has_ghost = workbench.board.editor.ghost.is_some();
        let step = workbench.board.history.latest_step();
        let has_changed = board.has_changed(step);
        if (has_changed || has_ghost) && shown(shell) == View::Library {
            shell.app().global::<Views>().set_shown(View::Play);
        }
    });
    header::connect(shell);
    library::connect(shell);
}

pub fn shown(shell: &Shell) -> View {
    shell.app().global::<Views>().get_shown()
}

pub fn show(shell: &Rc<Shell>, view: View) {
    if shown(shell) == view {
        return;
    }
    if shown(shell) == View::Play {
        naming::close(shell);
        shell.change(|workbench| workbench.board.leave());
    }
    shell.app().global::<Views>().set_shown(view);
    shell.refresh();
}
