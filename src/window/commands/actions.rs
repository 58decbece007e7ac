//! The actions and conditions of the table that take more than one call.

use crate::window::dialogs::path::{self, Purpose};
use crate::window::dialogs::{description, modal};
use crate::window::panels::{shelves, timeline};
use crate::window::shell::Shell;
use crate::window::ui::{Commands, Controls, DialogKind, Shelf};
use crate::workbench::{Speed, Workbench};
use slint::ComponentHandle;
use std::rc::Rc;

pub fn has_selection(workbench: &Workbench) -> bool {
    workbench.selection().is_some()
}

pub fn can_turn(workbench: &Workbench) -> bool {
    has_selection(workbench) || workbench.has_ghost()
}

pub fn has_past(workbench: &Workbench) -> bool {
    timeline::has_past(workbench.timeline())
}

pub fn open(shell: &Rc<Shell>) {
    path::choose(shell, Purpose::Open);
}

pub fn open_by_path(shell: &Rc<Shell>) {
    path::ask(shell, Purpose::Open);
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

pub fn quit(_: &Rc<Shell>) {
    // This fails only when there is no event loop to end.
    _ = slint::quit_event_loop();
}

pub fn paste(shell: &Rc<Shell>) {
    shell.act(|workbench| workbench.paste_from(shell.desktop.clipboard_reader()));
}

pub fn toggle_cursor(workbench: &mut Workbench) {
    workbench.show_cursor(!workbench.has_cursor());
}

pub fn toggle_follow(workbench: &mut Workbench) {
    workbench.set_follow(!workbench.settings.follow);
}

pub fn toggle_grid_lines(workbench: &mut Workbench) {
    workbench.settings.grid_lines = !workbench.settings.grid_lines;
}

pub fn toggle_colour_by_age(workbench: &mut Workbench) {
    workbench.settings.colour_by_age = !workbench.settings.colour_by_age;
}

pub fn toggle_wrap(workbench: &mut Workbench) {
    workbench.set_wrap(!workbench.world().topology().wraps());
}

pub fn toggle_keep_running(workbench: &mut Workbench) {
    workbench.set_keep_running(!workbench.settings.keep_running);
}

pub fn change_speed(workbench: &mut Workbench, stops: isize) {
    let stop = workbench.speed().stop().saturating_add_signed(stops);
    workbench.set_speed(Speed::at_stop(stop));
}

pub fn go_to_forecast(workbench: &mut Workbench) {
    if let Some(generation) = workbench.forecast_generation() {
        workbench.go_to(generation);
    }
}

pub fn place_or_start(workbench: &mut Workbench) {
    if workbench.has_ghost() {
        workbench.place_ghost(false);
    } else {
        workbench.start_or_stop();
    }
}

/// In a text field, Esc leaves the field and stops a run, but keeps a selection or a notice.
pub fn escape(shell: &Rc<Shell>) {
    let app = shell.app();
    let reaches_board = app.get_keys_reach_board();
    app.global::<Commands>().invoke_release_focus();
    let is_running = shell.workbench().is_running();
    if reaches_board || is_running {
        cancel(shell);
    }
}

/// Backs out of whatever is in hand, or else out of full screen.
pub fn cancel(shell: &Rc<Shell>) {
    let has_backed_out = shell.change(Workbench::escape);
    if !has_backed_out {
        shell.app().window().set_fullscreen(false);
    }
    shell.act(|_| {});
}

pub fn focus_game(shell: &Rc<Shell>) {
    shell.app().global::<Controls>().invoke_focus_game();
}

pub fn focus_generations(shell: &Rc<Shell>) {
    shell.app().global::<Controls>().invoke_focus_generations();
}

pub fn add_folder(shell: &Rc<Shell>) {
    shelves::turn_to(shell, Shelf::Library);
    path::choose(shell, Purpose::AddFolder);
}

pub fn forget_folder(shell: &Rc<Shell>) {
    shelves::turn_to(shell, Shelf::Library);
    shell.act(Workbench::forget_folder);
}

pub fn show_help(shell: &Rc<Shell>) {
    modal::show(shell, DialogKind::Help);
}

pub fn show_about(shell: &Rc<Shell>) {
    modal::show(shell, DialogKind::About);
}
