//! The `lifeforms` program. Only this module knows Slint.
//!
//! Each panel has a `connect`, which turns its callbacks into workbench commands, and a `show`,
//! which copies the workbench's state into its properties. The window keeps no state of its own
//! beyond what is half typed.

mod board;
mod commands;
mod controls;
mod convert;
mod desktop;
mod dialogs;
mod exports;
mod menus;
mod paths;
mod phrases;
mod rows;
mod shell;
mod shelves;
mod status;
mod timeline;

#[allow(unsafe_code, missing_docs, reason = "generated from ui/")]
mod ui {
    slint::include_modules!();
}

use clap::Parser;
use shell::Shell;
use slint::ComponentHandle;
use std::path::PathBuf;
use std::process::ExitCode;

/// Conway's Life and other cellular automata.
#[derive(Parser)]
#[command(name = "lifeforms", version)]
struct Arguments {
    /// A pattern to open
    file: Option<PathBuf>,
}

/// Opens the window, and returns when it is closed.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("Lifeforms cannot open its window: {cause}");
            eprintln!("lifeforms-cli runs patterns without one.");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    desktop::check_requirements()?;
    let app = ui::App::new().map_err(desktop::plainly)?;
    // This ties the window to its desktop entry. Other systems have no use for it.
    let _ = slint::set_xdg_app_id("lifeforms");
    let shell = Shell::attach(&app, &crate::store::config_folder(), arguments.file);
    desktop::connect(&shell);
    let outcome = app.run();
    shell.close();
    Ok(outcome?)
}

#[cfg(test)]
mod tests;
