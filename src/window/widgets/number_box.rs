//! Reads what is typed into a number box.

use crate::window::phrases::number_style;
use crate::window::shell::Shell;
use crate::window::ui::Numbers;
use lifeforms_core::NumberStyle;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
    shell.app().global::<Numbers>().on_read(|text, minimum, maximum, fallback| {
        let typed = read(&text, number_style());
        typed.map_or(fallback, |number| (number.round() as i32).clamp(minimum, maximum))
    });
}

/// Takes a sign and a fraction too, so that any number can be brought into range.
fn read(text: &str, style: NumberStyle) -> Option<f64> {
    // Even where a comma is the decimal mark, nobody types 1,000 into a box for a count to mean 1.
    NumberStyle::ENGLISH.read_whole(text).map(|whole| whole as f64).or_else(|| style.read(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thousand_may_have_either_mark_in_spanish() {
        let numbers = ["1.000", "1,000", "2,5", "0,500"].map(|it| read(it, NumberStyle::of("es")));
        assert_eq!(numbers, [1000.0, 1000.0, 2.5, 0.5].map(Some));
    }
}
