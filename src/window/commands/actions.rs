//! The actions and conditions of the table that take more than one call.

use crate::window::dialogs::path::{self, Purpose};
use crate::window::dialogs::{description, modal};
use crate::window::shell::Shell;
use crate::window::ui::{Commands, DialogKind, Form, View};
use crate::window::views::{self, library, stage};
use lifeforms_core::message::{Message, message};
use lifeforms_workbench::commands::{in_sight, load, paint, pointer, selection, world};
use lifeforms_workbench::{Board, Offer, Speed, Workbench};
use slint::ComponentHandle;
use std::rc::Rc;

pub fn has_selection(workbench: &Workbench) -> bool {
    workbench.board.editor.selection.is_some()
}

pub fn can_turn(workbench: &Workbench) -> bool {
    has_selection(workbench) || workbench.board.editor.ghost.is_some()
}

pub fn has_two_states(workbench: &Workbench) -> Result<(), Message> {
    let states = workbench.board.world().rule().states();
    if states == 2 { Ok(()) } else { Err(message!("only with two states")) }
}

pub fn has_many_states(workbench: &Workbench) -> Result<(), Message> {
    let states = workbench.board.world().rule().states();
    if states > 2 { Ok(()) } else { Err(message!("only with more than two states")) }
}

pub fn can_have_history(workbench: &Workbench) -> Result<(), Message> {
    match world::with_history_toggled(&workbench.board) {
        Some(_) => Ok(()),
        None => Err(message!("only in Life and its relatives")),
    }
}

pub fn has_square_cells(workbench: &Workbench) -> Result<(), Message> {
    if paint::can_mirror(&workbench.board) { Ok(()) } else { Err(message!("only on squares")) }
}

pub fn has_lesson(workbench: &Workbench) -> bool {
    workbench.presenter.lesson().is_some()
}

/// Check My Answer takes a file as the answer.
fn opening(shell: &Shell) -> Purpose {
    if views::shown(shell) == View::Check { Purpose::OpenAnswer } else { Purpose::Open }
}

pub fn open(shell: &Rc<Shell>) {
    path::choose(shell, opening(shell));
}

pub fn open_by_path(shell: &Rc<Shell>) {
    path::ask(shell, opening(shell));
}

pub fn save_as(shell: &Rc<Shell>) {
    path::choose(shell, Purpose::Save);
}

pub fn save_by_path(shell: &Rc<Shell>) {
    path::ask(shell, Purpose::Save);
}

pub fn describe(shell: &Rc<Shell>) {
    description::open(shell, None);
}

pub fn paste(shell: &Rc<Shell>) {
    if views::shown(shell) == View::Check {
        return shell.act(|workbench| workbench.checker.paste(shell.desktop.clipboard_reader()));
    }
    shell.act(|workbench| {
        let copied = workbench.clipboard.copied();
        load::paste(&mut workbench.board, copied, shell.desktop.clipboard_reader());
    });
}

pub fn toggle_cursor(board: &mut Board) {
    pointer::show_cursor(board, board.editor.cursor.is_none());
}

pub fn toggle_cell(workbench: &mut Workbench) {
    pointer::toggle_at_cursor(&mut workbench.board, workbench.settings.mirror);
}

pub fn toggle_follow(workbench: &mut Workbench) {
    workbench.settings.follow = !workbench.settings.follow;
    if workbench.settings.follow {
        workbench.board.view.follow(workbench.board.history.world());
    }
}

pub fn toggle_grid_lines(workbench: &mut Workbench) {
    workbench.settings.grid_lines = !workbench.settings.grid_lines;
}

pub fn toggle_colour_by_age(workbench: &mut Workbench) {
    workbench.settings.colour_by_age = !workbench.settings.colour_by_age;
}

pub fn toggle_wrap(board: &mut Board) {
    world::set_wrap(board, !board.world().topology().wraps());
}

pub fn toggle_keep_running(workbench: &mut Workbench) {
    workbench.set_keep_running(!workbench.settings.keep_running);
}

pub fn change_speed(workbench: &mut Workbench, stops: isize) {
    let stop = Speed::of(&workbench.settings).stop().saturating_add_signed(stops);
    workbench.set_speed(Speed::at_stop(stop));
}

pub fn go_to_forecast(board: &mut Board) {
    if let Some(generation) = board.forecast_generation() {
        board.playback.go_to(&board.history, generation);
    }
}

pub fn place_or_start(workbench: &mut Workbench) {
    if workbench.board.editor.ghost.is_some() {
        selection::place_ghost(&mut workbench.board, false);
    } else {
        workbench.start_or_stop();
    }
}

/// In a text field, Esc leaves the field and stops a run, but keeps a selection or a notice.
pub fn escape(shell: &Rc<Shell>) {
    let app = shell.app();
    let reaches_view = app.get_keys_reach_view();
    app.global::<Commands>().invoke_release_focus();
    let is_running = in_sight::is_running(&shell.workbench());
    if reaches_view || is_running {
        back_out(shell);
    }
}

/// The board is not changed out of sight.
pub fn undo(shell: &Rc<Shell>) {
    let is_for_board = shell.workbench().offer() != Some(Offer::Restore);
    let hides_board = matches!(views::shown(shell), View::Library | View::Discover);
    if is_for_board && hides_board && shell.workbench().can_undo() {
        views::show(shell, View::Play);
    }
    shell.act(Workbench::undo);
}

/// Backs out of whatever is in hand, or else out of the view, or else out of full screen.
fn back_out(shell: &Rc<Shell>) {
    if !shell.change(Workbench::escape) {
        match views::shown(shell) {
            View::Library | View::Discover | View::Check => views::show(shell, View::Play),
            View::LessonMaker => views::show(shell, View::Library),
            View::Stage => stage::back_out(shell),
            View::Play | View::Compare => stage::set_full_screen(shell, false),
        }
    }
    shell.act(|_| {});
}

pub fn focus_game(shell: &Rc<Shell>) {
    shell.app().global::<Form>().invoke_focus_game();
}

pub fn focus_generations(shell: &Rc<Shell>) {
    shell.app().global::<Form>().invoke_focus_generations();
}

pub fn add_folder(shell: &Rc<Shell>) {
    library::show_shelves(shell);
    path::choose(shell, Purpose::AddFolder);
}

pub fn forget_folder(shell: &Rc<Shell>) {
    library::show_shelves(shell);
    shell.act(|workbench| workbench.library.forget_folder(&mut workbench.settings));
}

pub fn show_help(shell: &Rc<Shell>) {
    modal::show(shell, DialogKind::Help);
}

pub fn show_about(shell: &Rc<Shell>) {
    modal::show(shell, DialogKind::About);
}
