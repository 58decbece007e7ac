//! Quitting, and the dialog that stands in its way while anything is unsaved.

use super::modal;
use super::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::shell::QUIET_WORK;
use crate::window::ui::{DialogKind, Dialogs, Quit, Unfinished};
use lifeforms_workbench::Activity;
use lifeforms_workbench::quit::Status;
use slint::{CloseRequestResponse, Model, VecModel};
use std::cell::Cell;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    app.window().on_close_requested(handler!(shell, move || {
        request(&shell);
        CloseRequestResponse::KeepWindowShown
    }));
    app.global::<Quit>()
        .on_quit_anyway(handler!(shell, move || shell.run_now(Command::QuitAnyway)));
    let unfinished = Rc::new(VecModel::default());
    app.global::<Quit>().set_unfinished(unfinished.clone().into());
    let has_asked = Cell::new(false);
    shell.on_change(move |shell| {
        let is_shown = shell.app().global::<Dialogs>().get_shown() == DialogKind::Quit;
        if has_asked.take() && !is_shown && shell.workbench().is_quitting() {
            _ = shell.execute(Command::CancelQuit);
        }
        if shell.workbench().has_quit_anyway() {
            return shell.desktop.quit();
        }
        if !shell.workbench().is_quitting() {
            return;
        }
        let status = shell.workbench().quit_status();
        match status {
            Status::Ready => return shell.desktop.quit(),
            Status::Waiting(activities) => {
                list(&activities, &unfinished);
                shell.app().global::<Quit>().set_problem(SharedString::new());
            }
            Status::Unsaved(cause) => {
                list(&[], &unfinished);
                shell.app().global::<Quit>().set_problem(one_line(&localised(&cause)));
            }
        }
        if !is_shown {
            ask(shell);
        }
        has_asked.set(true);
    });
}

/// Quits at once if all is saved within a moment, and otherwise shows the dialog.
pub fn request(shell: &Rc<Shell>) {
    _ = shell.execute(Command::Quit);
    shell.change(|workbench| workbench.wait_to_quit(QUIET_WORK));
    shell.refresh();
}

fn ask(shell: &Rc<Shell>) {
    modal::open(shell, DialogKind::Quit, |_| {
        let on_accept = Box::new(|shell: &Rc<Shell>| {
            let work = shell.workbench().work_to_save();
            path::choose(shell, Purpose::SaveAndQuit(Box::new(work)));
        });
        Ok(Answer { remark: SharedString::new(), on_accept })
    });
}

/// Rows are changed in place, so that a moving bar does not start again.
fn list(activities: &[Activity], rows: &VecModel<Unfinished>) {
    if rows.row_count() != activities.len() {
        rows.set_vec(vec![Unfinished::default(); activities.len()]);
    }
    for (index, activity) in activities.iter().enumerate() {
        let task = one_line(&localised(&activity.task.message()));
        rows.set_row_data(index, Unfinished { task, done: activity.progress.unwrap_or(-1.0) });
    }
}
