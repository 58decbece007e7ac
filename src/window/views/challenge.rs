//! The words and the buttons beside a challenge's board.

use crate::window::prelude::*;
use crate::window::ui::{self, Challenge, RemarkKind};
use lifeforms_workbench::challenge::{Attempt, NextMove, Remark};

pub fn connect(shell: &Shell) {
    shell.on_change(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let panel = app.global::<Challenge>();
        panel.set_is_shown(workbench.presenter.attempt().is_some());
        if let Some(attempt) = workbench.presenter.attempt() {
            show(&panel, attempt, &workbench);
        }
    });
}

fn show(panel: &Challenge, attempt: &Attempt, workbench: &Workbench) {
    let can_give = |command| workbench.check(&command).is_ok();
    panel.set_task(phrases::sentences(attempt.task().iter().map(localised)));
    let (used, allowed) = attempt.cells_used().unwrap_or_default();
    panel.set_cells_used(used as i32);
    panel.set_cells_allowed(allowed.try_into().unwrap_or(i32::MAX));
    panel.set_game(phrases::game(workbench.board.world().rule()));
    panel.set_is_solved(attempt.is_solved(&workbench.progress));
    panel.set_can_recall(can_give(Command::RecallAnswer));
    panel.set_has_hint(can_give(Command::ShowHint));
    panel.set_offers_answer(attempt.offers_answer());
    panel.set_can_clear(can_give(Command::Clear));
    panel.set_can_run(can_give(Command::Step));
    panel.set_next_move(match attempt.next_move(&workbench.board) {
        NextMove::Skip if attempt.is_judging() => ui::NextMove::Wait,
        NextMove::Check => ui::NextMove::Check,
        NextMove::Skip => ui::NextMove::Skip,
        NextMove::TryAgain => ui::NextMove::TryAgain,
        NextMove::Next => ui::NextMove::Next,
    });
    let (kind, words) = match attempt.remark() {
        Some(Remark::Right(words)) => (RemarkKind::Right, localised(&words)),
        Some(Remark::Miss(words)) => (RemarkKind::Miss, localised(&words)),
        Some(Remark::Hint(words)) => (RemarkKind::Hint, phrases::prose(&words)),
        Some(Remark::Note(words)) => (RemarkKind::Note, localised(&words)),
        None => (RemarkKind::Note, SharedString::new()),
    };
    panel.set_remark_kind(kind);
    panel.set_remark(words);
}
