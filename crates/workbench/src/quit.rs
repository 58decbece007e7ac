//! Leaving the program without leaving work behind.

use crate::{Activity, Workbench};
use lifeforms_core::message::{Message, Worded};
use lifeforms_format::Document;
use std::path::PathBuf;
use std::time::Duration;

/// What stands between the user and quitting.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Ready,
    Waiting(Vec<Activity>),
    /// Something could not be saved, for this reason. The user must choose.
    Unsaved(Message),
}

/// How far the user has got with quitting.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Staying,
    Leaving,
    /// The user has chosen to go without whatever is unsaved.
    Abandoned,
}

/// Stops the run, and writes everything without delay. Poll until `status` is ready.
pub fn begin(workbench: &mut Workbench) {
    workbench.quitting = Stage::Leaving;
    workbench.to_open = None;
    workbench.board.interrupt();
    workbench.discover.stop_searching();
    workbench.saves.forget_failure();
    workbench.session.retry_now();
    workbench.tabs.retry_now();
}

pub fn cancel(workbench: &mut Workbench) {
    workbench.quitting = Stage::Staying;
}

/// Gives up the exports if there are any, and otherwise everything that is unsaved.
///
/// Exports go first so that they cannot hide a board that is not being saved.
pub fn give_up(workbench: &mut Workbench) {
    if !cancel_exports(workbench) {
        workbench.quitting = Stage::Abandoned;
    }
}

pub fn is_abandoned(workbench: &Workbench) -> bool {
    workbench.quitting == Stage::Abandoned
}

fn cancel_exports(workbench: &mut Workbench) -> bool {
    let had_any = workbench.saves.cancel_export();
    while workbench.saves.cancel_export() {}
    had_any
}

/// Saves the board to a path, and every other unsaved drawing beside it, and goes on quitting.
pub fn save_elsewhere(workbench: &mut Workbench, path: PathBuf) {
    let mut documents = workbench.tabs.at_risk(&workbench.board).into_iter();
    let first = documents.next().unwrap_or_else(|| workbench.board.document().clone());
    workbench.saves.save_with_others(path, first, documents.collect(), None);
    begin(workbench);
}

pub fn is_underway(workbench: &Workbench) -> bool {
    workbench.quitting == Stage::Leaving
}

pub fn status(workbench: &Workbench) -> Status {
    let Workbench { board, saves, session, settings, tabs, .. } = workbench;
    let mut unfinished: Vec<_> = saves.activities().collect();
    unfinished.extend(workbench.discover.hunt.unsaved());
    if let Some(saving) = tabs.unsettled(board) {
        unfinished.push(saving);
    } else if !session.is_settled(settings, &tabs.layout()) {
        unfinished.push(tabs.stored().save_activity());
    }
    if !unfinished.is_empty() {
        return Status::Waiting(unfinished);
    }
    if let Some(notice) = saves.failure() {
        return Status::Unsaved(notice.message());
    }
    let is_elsewhere = |document: &Document| saves.has_saved(&document.world);
    match tabs.warning() {
        Some(warning) if !tabs.at_risk(board).iter().all(is_elsewhere) => Status::Unsaved(warning),
        _ => Status::Ready,
    }
}

/// The status once there is nothing left to wait for, or after so long.
pub fn wait(workbench: &mut Workbench, patience: Duration) -> Status {
    let is_waiting = |workbench: &Workbench| matches!(status(workbench), Status::Waiting(_));
    workbench.poll_while(is_waiting, patience);
    status(workbench)
}

/// Saves all that it can, when nobody can be asked: on a signal, or as the system ends the program.
///
/// Exports are given up, since they may take minutes and can be made again.
pub fn save_now(workbench: &mut Workbench) {
    if is_abandoned(workbench) {
        return;
    }
    begin(workbench);
    cancel_exports(workbench);
    if let Status::Unsaved(cause) = wait(workbench, Duration::MAX) {
        log::error!("{cause}");
    }
    workbench.quitting = Stage::Abandoned;
}
