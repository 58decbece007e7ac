//! The board.

use crate::window::prelude::*;
use crate::window::ui::{Board, ScrollSource, WorldEdge};
use crate::window::ui::{BoardPicture, PictureChange};
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_core::{Point, Tiling, Topology};
use lifeforms_render::{Pixel, Viewport};
use lifeforms_workbench::{Button, Frame, Tool, places};
use slint::LogicalPosition;
use slint::platform::PointerEventButton;
use std::cell::Cell;

/// How far the wheel scrolls in one notch.
const NOTCH: f32 = 60.0;
/// How many degrees that turns one of Lenia's creatures.
const NOTCH_DEGREES: f32 = 10.0;
/// How much two fingers spread for one stop of the zoom.
const PINCH_STOP: f32 = 1.25;

pub fn pixel(position: LogicalPosition) -> Pixel {
    // A mouse position names a whole pixel, which shows the cell under its middle.
    [position.x, position.y].map(|at| f64::from(at) + 0.25)
}

pub fn button_of(button: PointerEventButton) -> Option<Button> {
    match button {
        PointerEventButton::Left => Some(Button::Left),
        PointerEventButton::Right => Some(Button::Right),
        PointerEventButton::Middle => Some(Button::Middle),
        _ => None,
    }
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let board = app.global::<Board>();
    shell.on_change(|shell| {
        show_summary(shell);
        show_edge(shell);
        show_caption(shell);
    });
    connect_picture(shell);
    board.on_resized(resizer(shell, Screen::Play));
    board.on_pressed(handler!(shell, move |position, button, shift| {
        let Some(button) = button_of(button) else { return };
        shell.run_now(Command::Press { board: 0, pixel: pixel(position), button, shift });
    }));
    board.on_moved(handler!(shell, move |position| {
        move_pointer(&shell, Command::PointAt(pixel(position)));
    }));
    board.on_left(handler!(shell, move || move_pointer(&shell, Command::PointAway)));
    board.on_released(handler!(shell, move || shell.run_now(Command::Release)));
    connect_scrolling(shell);
    board.on_arrow(handler!(shell, move |x, y, shift, far| {
        shell.run_now(Command::Arrow { direction: Point::new(x.into(), y.into()), shift, far });
    }));
    board.on_tabbed_into(handler!(shell, move || shell.run_now(Command::ShowCursor)));
}

/// The callback that is given the width and the height of a screen's board.
pub fn resizer(shell: &Rc<Shell>, screen: Screen) -> impl Fn(f32, f32) + use<> {
    handler!(shell, move |width: f32, height: f32| {
        let scale = shell.app().window().scale_factor().into();
        shell.run_now(Command::Resize { screen, size: [width.into(), height.into()], scale });
    })
}

/// A wheel zooms, and a trackpad pans. With Ctrl, or by pinching, a trackpad zooms too.
///
/// While a creature of Lenia's is in hand, the wheel turns that, unless Ctrl is held.
fn connect_scrolling(shell: &Rc<Shell>) {
    let app = shell.app();
    let board = app.global::<Board>();
    // Many small steps add up to a stop of the zoom.
    let unused_stops = Cell::new(0.0);
    let zoom = &Rc::new(handler!(shell, move |position, stops: f32| {
        let total = unused_stops.get() + stops;
        unused_stops.set(total.fract());
        if total.trunc() != 0.0 {
            shell.run_now(Command::Zoom(total as i32, Some(pixel(position))));
        }
    }));
    board.on_pinched(handler!(zoom, move |position, factor: f32| {
        if factor.is_normal() {
            zoom(position, factor.abs().log(PINCH_STOP));
        }
    }));
    let zoom = zoom.clone();
    board.on_scrolled(handler!(shell, move |position, right, down, source| {
        let zooms = match source {
            ScrollSource::Wheel => right == 0.0,
            ScrollSource::Trackpad => false,
            ScrollSource::Zooming => true,
        };
        let is_holding_creature = {
            let board = &shell.workbench().board;
            board.is_lenia() && board.editor.ghost.is_some()
        };
        if zooms && source == ScrollSource::Wheel && is_holding_creature {
            shell.run_now(Command::Rotate((-NOTCH_DEGREES * down / NOTCH).round() as i32));
        } else if zooms {
            zoom(position, down / NOTCH);
        } else {
            shell.run_now(Command::Pan([right.into(), down.into()]));
        }
    }));
}

/// Moves the pointer, and draws the board again only if that changes it.
fn move_pointer(shell: &Rc<Shell>, command: Command) {
    let is_drawn = shell.workbench().board.editor.is_holding()
        || shell.workbench().pace().explain
        || shell.shows(Screen::Challenge);
    if is_drawn {
        shell.run_now(command);
    } else {
        _ = shell.execute(command);
        show_caption(shell);
    }
}

fn frame(shell: &Shell) -> Frame {
    shell.workbench().frame(shell.is_dark())
}

/// The hint on an empty board, and what a screen reader says of the board.
fn show_summary(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let board = app.global::<Board>();
    let pattern = workbench.board.world().pattern();
    board.set_has_life(workbench.board.world().rule().has_life() || workbench.board.is_lenia());
    board.set_offers_example(Command::ShowExample.works_in(workbench.screen()));
    board.set_is_empty(
        pattern.is_empty()
            && !workbench.scripting.is_running()
            && workbench.board.editor.ghost.is_none()
            && workbench.board.editor.cursor.is_none()
            && workbench.board.editor.writing.is_none()
            && workbench.board.editor.selection.is_none(),
    );
    board.set_summary(match workbench.board.editor.cursor {
        Some(cell) => {
            let rule = workbench.board.world().rule();
            let state = rule.definition().state_name(pattern.state(cell));
            text!(
                "Cursor on column {0}, row {1}: {2}",
                cell.x.to_string(),
                cell.y.to_string(),
                state
            )
        }
        None => phrases::counts(workbench.board.world(), |number| number.message()),
    });
}

fn show_edge(shell: &Shell) {
    let board = &shell.workbench().board;
    shell
        .app()
        .global::<Board>()
        .set_edge(edge_of(board.view.viewport(), board.world().topology()));
}

pub fn edge_of(viewport: &Viewport, topology: Topology) -> WorldEdge {
    // Far enough off the board to be hidden, and near enough to be cheap to draw.
    const OFF_BOARD: f64 = 20.0;
    let area = topology.area();
    let side = |axis: usize, cell| {
        viewport.edge(axis, cell).clamp(-OFF_BOARD, viewport.size[axis] + OFF_BOARD).round() as f32
    };
    WorldEdge {
        // Among hexagons and triangles, the edge is part of the picture.
        is_bounded: !topology.is_infinite() && viewport.tiling == Tiling::Square,
        wraps: topology.wraps(),
        left: side(0, area.x),
        top: side(1, area.y),
        right: side(0, area.right()),
        bottom: side(1, area.bottom()),
    }
}

/// Where the ghost is, and in what phase.
fn ghost_details(workbench: &Workbench) -> Option<SharedString> {
    let board = &workbench.board;
    let ghost = board.editor.ghost.as_ref()?;
    let place = localised(&places::of_cell(ghost.area().corner()));
    let period = board.ghost_forecast.period().filter(|&period| period > 1);
    let phase = period.map(|period| {
        let phase = ghost.age.rem_euclid(period as i64).unsigned_abs();
        text!("phase {0} of {1}", grouped(phase + 1), grouped(period))
    });
    let angle = ghost.degrees().map(|degrees| text!("turned {0}°", degrees.unsigned_abs()));
    Some(joined([place].into_iter().chain(phase).chain(angle), " · "))
}

fn show_caption(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let board = app.global::<Board>();
    // An object's name and period would give a hidden forecast away.
    let is_secret = workbench.hides_forecast();
    let object = workbench.board.pointed_object().filter(|_| !is_secret);
    let lines = [
        frame(shell).explanation().map(|explanation| localised(&explanation.fate)),
        object.map(|object| localised(&object.identity.summary())),
    ];
    board.set_caption(phrases::joined(lines.into_iter().flatten(), "\n"));
    let reaction = workbench.board.ghost_forecast.reaction().filter(|_| !is_secret);
    let forecast = reaction.map(|reaction| text!("Forecast: {0}", reaction.message()));
    let lines = [forecast, ghost_details(&workbench)].into_iter().flatten();
    board.set_ghost_forecast(joined(lines, "\n"));
    let editor = &workbench.board.editor;
    let topology = workbench.board.world().topology();
    let cell = editor.pointed_cell(topology);
    let can_sweep = Command::Sweep.works_in(workbench.screen())
        && workbench.check(&Command::Sweep).is_ok()
        && !workbench.board.world().pattern().is_empty();
    board.set_offers_sweep(can_sweep && !workbench.board.sweeper.is_open());
    board.set_pointer(cell.map(|cell| localised(&places::of_cell(cell))).unwrap_or_default());
    let is_over_selection = cell.is_some_and(|cell| editor.is_selected(cell, topology));
    board
        .set_would_move(is_over_selection || (editor.tool == Tool::Move && editor.ghost.is_none()));
    if let Some(cell) = cell {
        let viewport = workbench.board.view.viewport();
        // Below what is being explained or named, unless that would take it far from the pointer.
        let lowest = workbench
            .board
            .pointed_object()
            .and_then(|object| object.cells.iter().map(|c| c.y).max());
        let lenia = workbench.board.world().rule().lenia();
        let reach = lenia.map_or(1, |lenia| lenia.parameters().radius.into());
        let clear_row = lowest.unwrap_or(cell.y).max(cell.y + reach) + 2;
        let top = viewport.edge(1, cell.y);
        let farthest = top + 140.0 + viewport.cell_size();
        let y = (viewport.edge(1, clear_row) + 4.0).clamp(top + 26.0, farthest);
        let [x, _] = viewport.middle_of(cell);
        board.set_caption_at(LogicalPosition::new(x as f32, y as f32));
    }
}

fn connect_picture(shell: &Shell) {
    let picture = TiledPicture::new();
    shell.app().global::<BoardPicture>().set_tiles(picture.tiles());
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        let frame = frame(shell);
        let replaced = if workbench.board.playback.is_running() || workbench.scripting.is_running()
        {
            picture.show_soon(frame, workbench.jobs())
        } else {
            picture.show(frame)
        };
        if let Some(area) = replaced {
            let app = shell.app();
            let panel = app.global::<BoardPicture>();
            panel.set_change(PictureChange {
                x: area.x as i32,
                y: area.y as i32,
                width: area.width as i32,
                height: area.height as i32,
                is_odd: !panel.get_change().is_odd,
            });
        }
    });
}
