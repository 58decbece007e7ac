//! What the window needs of the desktop: a display, the clipboard, file dialogs and a file manager.

mod ending;
#[cfg(target_os = "macos")]
mod finder;
pub mod fonts;
mod interface;
#[cfg(windows)]
mod logoff;
#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "other.rs"]
mod platform;
mod system;
pub mod toolkit;
mod wl_clipboard;

#[cfg(unix)]
pub use ending::Signals;
pub use ending::{on_loop_exit, on_process_exit};
#[cfg(target_os = "macos")]
pub use finder::on_file_from_finder;
pub use interface::*;
#[cfg(windows)]
pub use logoff::on_logoff;
#[cfg(windows)]
pub use platform::show_answer;
pub use platform::{check_requirements, explain_failure, show_failure};
pub use system::SystemDesktop;
