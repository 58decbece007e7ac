//! The status line, and the bar for notices and long work.

use crate::message::{Message, Worded};
use crate::rule::Rule;
use crate::store::Problem;
use crate::window::language::told;
use crate::window::phrases::{self, joined, number, one_line};
use crate::window::shell::{QUIET_WORK, Shell};
use crate::window::ui::{Status, Words};
use crate::workbench::{Chore, Notice, Workbench};
use slint::{ComponentHandle, SharedString};
use std::path::Path;

pub fn connect(shell: &Shell) {
    shell.on_change(|shell| show(shell));
}

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let status = app.global::<Status>();
    let words = app.global::<Words>();
    let world = workbench.world();
    status.set_counts(phrases::counts(&words, world, crate::number::grouped));
    status.set_plain_counts(phrases::counts(&words, world, |number| number.to_string()));
    let forecast = workbench
        .forecast()
        .map(|forecast| phrases::forecast(&words, forecast, world.generation()));
    status.set_forecast(forecast.unwrap_or_default());
    status.set_forecast_leads_somewhere(workbench.forecast_generation().is_some());
    status.set_world(match workbench.selection() {
        Some(area) => words.invoke_selected(number(area.width as u64), number(area.height as u64)),
        None => phrases::topology(&words, world.topology()),
    });

    let notice = workbench.notice.as_ref();
    status.set_notice(one_line(
        &notice.map(|notice| message(&words, notice, world.rule())).unwrap_or_default(),
    ));
    status.set_offer(notice.and_then(|notice| offer(&words, notice)).unwrap_or_default());
    status.set_is_error(notice.is_some_and(is_error));

    let (work, done) = long_work(&words, &workbench).unwrap_or_default();
    status.set_work(work);
    status.set_work_done(done);
    status.set_can_cancel(workbench.chore().is_none_or(|(chore, _)| chore.can_be_cancelled()));
}

/// What has been going on for long enough to mention, and how far along it is if that is known.
fn long_work(words: &Words, workbench: &Workbench) -> Option<(SharedString, f32)> {
    if let Some((chore, _)) = workbench.chore().filter(|(_, age)| *age >= QUIET_WORK) {
        let work = match chore {
            Chore::Restoring | Chore::Opening => words.invoke_opening(),
            Chore::Scattering => words.invoke_scattering(),
            Chore::Copying => words.invoke_copying(),
            Chore::Saving => words.invoke_saving(),
            Chore::Exporting => words.invoke_exporting(),
        };
        return Some((work, -1.0));
    }
    let (target, done, _) = workbench.progress().filter(|(_, _, age)| *age >= QUIET_WORK)?;
    Some((words.invoke_going_to(number(target)), done as f32))
}

fn message(words: &Words, notice: &Notice, rule: &Rule) -> SharedString {
    let noting = |message: SharedString, warnings: &[Message]| match warnings {
        [] => message,
        _ => words.invoke_but_note(message, joined(warnings.iter().map(told), "; ")),
    };
    let shown = |path: &Path| SharedString::from(path.display().to_string());
    match notice {
        Notice::DrawFirst => words.invoke_draw_first(),
        Notice::SelectFirst => words.invoke_select_first(),
        Notice::ZoomInToDraw => words.invoke_zoom_in_to_draw(),
        Notice::ExplainKey { .. } => words.invoke_explain_key(),
        Notice::ZoomInToExplain => words.invoke_zoom_in_to_explain(),
        Notice::FilledInPart(area) => {
            words.invoke_filled_in_part(number(area.width as u64), number(area.height as u64))
        }
        Notice::SavedNamesake(name) => words.invoke_saved_namesake(phrases::short(name)),
        Notice::AllDied => words.invoke_all_died(),
        Notice::NothingChanges => words.invoke_nothing_changes(),
        Notice::Halted(halt) => words.invoke_halted(told(&halt.message())),
        Notice::ReachedEdge => words.invoke_reached_edge(),
        Notice::CellsDropped(cells) => words.invoke_cells_dropped(number(*cells)),
        Notice::Placing { warnings, whole: None } => noting(words.invoke_placing(), warnings),
        Notice::Placing { warnings, whole: Some(whole) } => match whole.document.world.rule() {
            same if same == rule => noting(words.invoke_placing_too_large(), warnings),
            other => noting(
                words.invoke_placing_other_game(phrases::short(&phrases::game(other))),
                warnings,
            ),
        },
        Notice::Copied(cells) => words.invoke_copied(number(*cells)),
        Notice::Opened { name, warnings } if name.is_empty() => {
            noting(words.invoke_pasted(), warnings)
        }
        Notice::Opened { name, warnings } => {
            noting(words.invoke_opened(phrases::short(name)), warnings)
        }
        Notice::Saved { name, warnings } => {
            noting(words.invoke_saved(phrases::short(name)), warnings)
        }
        Notice::Deleted { name, .. } => words.invoke_deleted(phrases::short(name)),
        Notice::CouldNotOpen(cause) => words.invoke_could_not_open(told(cause)),
        Notice::CouldNotSave(cause) => words.invoke_could_not_save(told(cause)),
        Notice::CouldNotCopy(cause) => words.invoke_could_not_copy(told(cause)),
        Notice::CouldNotPaste(cause) => words.invoke_could_not_paste(told(cause)),
        Notice::Stored(Problem::Damaged { set_aside }) => {
            words.invoke_stored_damaged(shown(set_aside))
        }
        Notice::Stored(Problem::Newer(path)) => words.invoke_stored_newer(shown(path)),
        Notice::Stored(Problem::Unreadable(error)) => {
            words.invoke_could_not_open(told(&error.message()))
        }
    }
}

fn offer(words: &Words, notice: &Notice) -> Option<SharedString> {
    match notice {
        Notice::ExplainKey { is_small: true } | Notice::ZoomInToExplain | Notice::ZoomInToDraw => {
            Some(words.invoke_look_closer())
        }
        Notice::ReachedEdge => Some(words.invoke_use_plane()),
        Notice::CellsDropped(_) | Notice::Deleted { .. } => Some(words.invoke_undo()),
        Notice::Placing { whole: Some(_), .. } => Some(words.invoke_open_whole()),
        _ => None,
    }
}

fn is_error(notice: &Notice) -> bool {
    use Notice::{CouldNotCopy, CouldNotOpen, CouldNotPaste, CouldNotSave, Halted, Stored};
    matches!(
        notice,
        Halted(_)
            | CouldNotOpen(_)
            | CouldNotSave(_)
            | CouldNotCopy(_)
            | CouldNotPaste(_)
            | Stored(_)
    )
}
