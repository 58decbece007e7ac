//! Lifeforms in a window.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lifeforms::window_main()
}
