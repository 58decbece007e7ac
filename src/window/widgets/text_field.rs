//! Keeps a field of one line short, since Slint lays all of its text out at every key.

use crate::window::shell::Shell;
use crate::window::ui::Typing;
use slint::ComponentHandle;

const MAX_CHARS: usize = 20_000;

pub fn connect(shell: &Shell) {
    // The ellipsis shows the cut, and keeps what is left from passing for a whole rule or path.
    shell.app().global::<Typing>().on_capped(|text| match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => slint::format!("{}…", &text[..end]),
        None => text,
    });
}
