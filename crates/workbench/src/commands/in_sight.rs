//! Commands for whichever boards the user is looking at: Play's, Compare's or an answer's.

use super::{pointer, start};
use crate::Workbench;
use crate::board::View;
use crate::compare::Lane;
use crate::history::Timeline;
use lifeforms_core::geometry::Point;
use lifeforms_core::world::World;

/// The view, and the world that it is of.
pub fn view(workbench: &mut Workbench) -> (&mut View, &World) {
    if workbench.compare.is_shown() {
        (&mut workbench.compare.view, workbench.compare.boards.lanes()[0].world())
    } else if workbench.checker.is_shown() {
        (&mut workbench.checker.view, &workbench.checker.world)
    } else {
        (&mut workbench.board.view, workbench.board.history.world())
    }
}

pub fn zoom(workbench: &mut Workbench, stops: i32) {
    let (view, _) = view(workbench);
    view.zoom(stops, None);
}

pub fn fit(workbench: &mut Workbench) {
    let (view, world) = view(workbench);
    view.fit(world);
}

pub fn zoom_to_pattern(workbench: &mut Workbench) {
    let (view, world) = view(workbench);
    view.zoom_to_pattern(world);
}

/// Only Play's board has a cursor or a ghost for the arrows to move.
pub fn arrow(workbench: &mut Workbench, direction: Point, shift: bool, far: bool) {
    if workbench.compare.is_shown() || workbench.checker.is_shown() {
        let (view, _) = view(workbench);
        view.nudge(direction, far);
    } else {
        pointer::arrow(&mut workbench.board, direction, shift, far);
    }
}

/// One for each board.
pub fn timelines(workbench: &Workbench) -> Vec<&Timeline> {
    if workbench.compare.is_shown() {
        workbench.compare.boards.lanes().iter().map(Lane::timeline).collect()
    } else {
        vec![workbench.board.timeline()]
    }
}

/// The first and the last generation of the timeline.
pub fn span(workbench: &Workbench) -> (u64, u64) {
    if workbench.compare.is_shown() {
        workbench.compare.boards.span()
    } else {
        (workbench.board.timeline().first(), workbench.board.timeline().last())
    }
}

pub fn generation(workbench: &Workbench) -> u64 {
    if workbench.compare.is_shown() {
        workbench.compare.boards.generation()
    } else {
        workbench.board.world().generation()
    }
}

pub fn is_running(workbench: &Workbench) -> bool {
    workbench.board.playback.is_running()
        || workbench.compare.boards.is_running()
        || workbench.discover.is_searching()
}

pub fn seek(Workbench { board, compare, .. }: &mut Workbench, generation: u64) {
    if compare.is_shown() {
        compare.boards.seek(generation);
    } else {
        board.playback.seek(&board.history, generation);
    }
}

pub fn step(Workbench { board, compare, settings, .. }: &mut Workbench) {
    if compare.is_shown() {
        compare.boards.step(settings.step);
    } else {
        board.playback.step(&board.history, settings.step);
    }
}

pub fn back(Workbench { board, compare, settings, .. }: &mut Workbench) {
    if compare.is_shown() {
        compare.boards.back(settings.step);
    } else {
        board.playback.back(&board.history, settings.step);
    }
}

pub fn can_reset(Workbench { board, compare, .. }: &Workbench) -> bool {
    if compare.is_shown() { compare.can_reset() } else { start::can_reset(board) }
}

pub fn reset(Workbench { board, compare, settings, .. }: &mut Workbench) {
    if compare.is_shown() {
        compare.reset(board, settings);
    } else {
        start::reset(board);
    }
}
