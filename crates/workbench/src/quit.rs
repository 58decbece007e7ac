//! Leaving the program without leaving work behind.

use crate::Work;
use crate::prelude::*;
use crate::store::LESSON_EXTENSION;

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
pub(crate) enum Stage {
    #[default]
    Staying,
    /// Until the next poll, which tries again at once whatever could not be written.
    JustAsked,
    Leaving,
    /// The user has chosen to go without whatever is unsaved.
    Abandoned,
}

impl Stage {
    pub fn is_underway(self) -> bool {
        matches!(self, Self::JustAsked | Self::Leaving)
    }
}

/// Stops the run, and writes everything without delay. Poll until `status` is ready.
pub(crate) fn begin(workbench: &mut Workbench) {
    workbench.quitting = Stage::JustAsked;
    workbench.to_open = None;
    workbench.board.interrupt();
    workbench.discover.stop_searching();
    workbench.saves.failure = None;
    workbench.discover.hunt.retry_saving();
}

pub(crate) fn cancel(workbench: &mut Workbench) {
    workbench.quitting = Stage::Staying;
}

/// Gives up the exports if there are any, and otherwise everything that is unsaved.
///
/// Exports go first so that they cannot hide a board that is not being saved.
pub(crate) fn give_up(workbench: &mut Workbench) {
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

/// All that could not be stored in the config folder, each with the reason.
fn at_risk(workbench: &Workbench) -> Vec<(Work, Message)> {
    let Workbench { board, discover, lesson_maker, tabs, .. } = workbench;
    let finds = &discover.hunt.unsaved_finds;
    let lessons = lesson_maker.at_risk().into_iter().map(Work::Lesson);
    let boards = tabs.at_risk(board).into_iter().map(Work::Board);
    (lessons.zip(lesson_maker.warning().into_iter().cycle()))
        .chain(boards.zip(tabs.warning().into_iter().cycle()))
        .chain(finds.at_risk().into_iter().zip(finds.warning().into_iter().cycle()))
        .collect()
}

fn first_unsaved(workbench: &Workbench) -> Option<(Work, Message)> {
    at_risk(workbench).into_iter().find(|(work, _)| !workbench.saves.last_saved.contains(work))
}

/// What the dialog's Save As writes to the file that the user names.
pub fn work_to_save(workbench: &Workbench) -> Work {
    let is_lesson = |name: &str| Path::new(name).extension() == Some(LESSON_EXTENSION.as_ref());
    match (first_unsaved(workbench), &workbench.saves.failure) {
        (Some((work, _)), _) => work,
        (None, Some(Notice::CouldNotSave { name, .. })) if is_lesson(name) => {
            Work::Lesson(workbench.lesson_maker.draft().with_words_fitted())
        }
        _ => Work::Board(workbench.board.document().clone()),
    }
}

/// Saves `work_to_save` to a path, and all else that is unsaved beside it, and goes on quitting.
pub(crate) fn save_elsewhere(workbench: &mut Workbench, path: PathBuf) {
    let first = work_to_save(workbench);
    let others = at_risk(workbench).into_iter().map(|(work, _)| work).filter(|work| *work != first);
    let others = others.collect();
    workbench.saves.save_with_others(path, first, others, None);
    begin(workbench);
}

pub fn is_underway(workbench: &Workbench) -> bool {
    workbench.quitting.is_underway()
}

pub fn status(workbench: &Workbench) -> Status {
    let Workbench { board, saves, session, settings, tabs, .. } = workbench;
    let mut unfinished: Vec<_> = saves.activities().collect();
    unfinished.extend(workbench.discover.hunt.unsaved());
    if let Some(saving) = tabs.unsettled(board) {
        unfinished.push(saving);
    } else if !session.is_settled(settings, &tabs.layout()) || !workbench.lesson_maker.is_settled()
    {
        unfinished.push(tabs.stored().save_activity());
    }
    if !unfinished.is_empty() {
        return Status::Waiting(unfinished);
    }
    let cause = saves.failure.as_ref().map(Notice::message);
    let cause = cause.or_else(|| first_unsaved(workbench).map(|(_, cause)| cause));
    cause.map_or(Status::Ready, Status::Unsaved)
}

/// The status once there is nothing left to wait for, or after so long.
pub fn wait(workbench: &mut Workbench, timeout: Duration) -> Status {
    let is_waiting = |workbench: &Workbench| matches!(status(workbench), Status::Waiting(_));
    workbench.poll_while(is_waiting, timeout);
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
