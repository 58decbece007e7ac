//! The `lifeforms` program. Only this module knows Slint.
//!
//! The folders mirror those of `ui/`. Each line uses only the lines above it:
//!
//! - `language`, `log_file`, `models`, `desktop`: translations, the log, values in Slint's forms, and the system
//! - `shell`, `phrases`, `handover`: the workbench as every part reaches it, its state in words, and
//!   what it has for the desktop
//! - `widgets`, `dialogs`, `panels`, `views`, `appearance`, `language_choice`: one file for each part of the window
//! - `input`, `placement`: what the system reports before Slint sees it: keys, wheels and the screen
//! - `commands`: the one table that menus, keys, tooltips and Help are drawn from
//!
//! A part has a `connect`, which turns its callbacks into workbench commands, and gives the shell
//! a function that copies the workbench's state into its properties. The window keeps no state of
//! its own beyond what is half typed.

mod appearance;
mod commands;
mod desktop;
mod dialogs;
mod handover;
mod input;
mod language;
mod language_choice;
mod log_file;
mod models;
mod panels;
mod phrases;
mod placement;
mod shell;
mod views;
mod widgets;

/// What nearly every part of the window needs from the layers below it.
mod prelude {
    pub(super) use super::language::{localised, text, translated};
    pub(super) use super::models::*;
    pub(super) use super::phrases::{self, joined, number, one_line, sentence};
    pub(super) use super::shell::{Answer, Shell, handler};
    pub(super) use lifeforms_core::{Message, Worded, grouped, message};
    pub(super) use lifeforms_workbench::{Command, Screen, Workbench};
    pub(super) use slint::{ComponentHandle, SharedString};
    pub(super) use std::rc::Rc;
}

use clap::Parser;
use desktop::SystemDesktop;
use lifeforms_ui as ui;
use lifeforms_workbench::Command;
use shell::{Shell, handler};
use slint::ComponentHandle;
use slint::winit_030::{WinitWindowAccessor, winit::event::WindowEvent};
use std::cell::OnceCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

/// Conway's Life and other cellular automata.
#[derive(Parser)]
#[command(name = "lifeforms", version)]
struct Arguments {
    /// A pattern or a lesson to open
    file: Option<PathBuf>,
}

/// Opens the window, and returns when it is closed.
pub fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            desktop::show_failure(&error.to_string());
        }
        #[cfg(windows)]
        if !error.use_stderr() {
            desktop::show_answer(&error.to_string());
        }
        error.exit()
    });
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let text = format!(
                "Lifeforms cannot open its window: {cause}\nlifeforms-cli runs patterns without one."
            );
            eprintln!("{text}");
            desktop::show_failure(&text);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    desktop::check_requirements()?;
    let config = lifeforms_format::config_folder();
    log_file::start(&config);
    let to_save = &Rc::new(OnceCell::<Rc<Shell>>::new());
    let save: Rc<dyn Fn()> = Rc::new(handler!(to_save, move || {
        if let Some(shell) = to_save.get() {
            shell.save_now();
        }
    }));
    desktop::on_loop_exit(save.clone()).map_err(desktop::explain_failure)?;
    let app = ui::App::new().map_err(desktop::explain_failure)?;
    // This ties the window to its desktop entry. Other systems have no use for it.
    _ = slint::set_xdg_app_id("lifeforms");
    let shell =
        to_save.get_or_init(|| Shell::new(&app, Rc::new(SystemDesktop::default()), &config));
    if let Some(file) = arguments.file {
        _ = shell.execute(Command::Open(file));
    }
    connect(shell);
    connect_system_events(shell)?;
    let _texts = desktop::toolkit::TextWatch::new(app.window());
    #[cfg(unix)]
    let signals = desktop::Signals::catch()?;
    #[cfg(windows)]
    let _logoff = desktop::on_logoff(&save);
    desktop::on_process_exit(&save);
    app.show()?;
    let outcome = slint::run_event_loop();
    // The window goes with the process. Taking it down on Windows makes AccessKit panic.
    std::mem::forget(app);
    // A loop that fails does not say that it is exiting.
    save();
    #[cfg(unix)]
    signals.pass_on()?;
    Ok(outcome?)
}

/// Joins every part of the window to the shell, and shows the workbench for the first time.
fn connect(shell: &Rc<Shell>) {
    language_choice::connect(shell);
    appearance::connect(shell);
    handover::connect(shell);
    widgets::number_box::connect(shell);
    widgets::text_field::connect(shell);
    widgets::type_ahead::connect(shell);
    // Before the toasts, which tell of any fault among the keys.
    commands::connect(shell);
    views::connect(shell);
    panels::connect(shell);
    dialogs::connect(shell);
    shell.wait_and_refresh();
}

/// A window has room for one listener to winit, so this one serves every part.
fn connect_system_events(shell: &Rc<Shell>) -> Result<(), slint::EventLoopError> {
    let placement = placement::Placement::new(shell)?;
    let mut input = input::Input::default();
    #[cfg(target_os = "macos")]
    {
        let sent = views::FileDrop::default();
        desktop::on_file_from_finder(handler!(shell, move |path| sent.take(&shell, path)));
    }
    let dropped = views::FileDrop::default();
    shell.app().window().on_winit_window_event(handler!(shell, move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            dropped.take(&shell, path.clone());
        }
        // The user may have been putting a script in the folder.
        if *event == WindowEvent::Focused(true) {
            _ = shell.execute(Command::ListScripts);
        }
        placement.take_event(event);
        input.take_event(&shell.app(), event)
    }));
    Ok(())
}

#[cfg(all(test, feature = "window-tests"))]
mod tests;
