//! Reads what is typed into a number box.

use crate::window::phrases::number_style;
use crate::window::shell::Shell;
use crate::window::ui::Numbers;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
    shell.app().global::<Numbers>().on_read(|text, minimum, maximum, fallback| {
        // A sign and a fraction are taken too, so that any number can be brought into range.
        let typed = number_style().read(&text);
        typed.map_or(fallback, |number| (number.round() as i32).clamp(minimum, maximum))
    });
}
