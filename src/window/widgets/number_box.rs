//! Reads what is typed into a number box.

use crate::window::shell::Shell;
use crate::window::ui::Numbers;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
    shell.app().global::<Numbers>().on_read(|text, minimum, maximum, fallback| {
        read(&text).map_or(fallback, |number| (number.round() as i32).clamp(minimum, maximum))
    });
}

/// Takes a sign and a fraction too, so that any number can be brought into range.
fn read(text: &str) -> Option<f64> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix(['-', '−']).map_or((1.0, text), |rest| (-1.0, rest));
    let size = match lifeforms_core::parse_number(digits) {
        Some(whole) => whole as f64,
        None => digits.parse().ok().filter(|_| digits.contains(|c: char| c.is_ascii_digit()))?,
    };
    Some(sign * size)
}
