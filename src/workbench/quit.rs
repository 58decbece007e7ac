//! Leaving the program without leaving work behind.

use super::{Activity, Workbench};
use crate::message::{Message, Worded};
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
    workbench.saves.forget_failure();
    workbench.session.retry_now();
}

pub fn cancel(workbench: &mut Workbench) {
    workbench.quitting = Stage::Staying;
}

pub fn abandon(workbench: &mut Workbench) {
    workbench.quitting = Stage::Abandoned;
}

pub fn is_underway(workbench: &Workbench) -> bool {
    workbench.quitting == Stage::Leaving
}

pub fn status(workbench: &Workbench) -> Status {
    let Workbench { board, saves, session, settings, .. } = workbench;
    let mut unfinished: Vec<_> = saves.activities().collect();
    if !session.is_settled(board, settings) {
        unfinished.push(session.save_activity());
    }
    if !unfinished.is_empty() {
        return Status::Waiting(unfinished);
    }
    if let Some(notice) = saves.failure() {
        return Status::Unsaved(notice.message());
    }
    match session.board_warning() {
        Some(warning) if !saves.has_saved(board.world()) => Status::Unsaved(warning),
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
    if workbench.quitting == Stage::Abandoned {
        return;
    }
    begin(workbench);
    while workbench.saves.cancel_export() {}
    if let Status::Unsaved(cause) = wait(workbench, Duration::MAX) {
        log::error!("{cause}");
    }
    abandon(workbench);
}
