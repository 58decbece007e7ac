//! Shortcuts on every keyboard layout.
//!
//! Slint matches a shortcut by the character that a key types. A Russian keyboard types no Z, and
//! a French one no digits without Shift, so such keys stand for what a US keyboard has there.

use super::Keystroke;
use slint::winit_030::winit::keyboard::{KeyCode, KeyCode::*, PhysicalKey};

const DIGIT_KEYS: [KeyCode; 10] =
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];

const LETTER_KEYS: [KeyCode; 26] = [
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
];

/// These are shortcuts themselves, wherever a layout puts them.
const SHORTCUT_SIGNS: &str = "+-=[]<>";

/// The end of Unicode's main blocks of Latin letters.
const LAST_LATIN: char = '\u{24f}';

/// The character that Slint should be given in place of the layout's own, if any.
pub fn shortcut_character(stroke: &Keystroke, is_typing: bool) -> Option<char> {
    // On Windows, Ctrl with Alt types characters.
    let is_command = stroke.modifiers.super_key()
        || (stroke.modifiers.control_key() && !stroke.modifiers.alt_key());
    if is_typing && !is_command {
        return None;
    }
    latin_character(stroke).filter(|&latin| Some(latin) != stroke.character())
}

/// What a key means in a shortcut.
pub fn latin_character(stroke: &Keystroke) -> Option<char> {
    let typed = stroke.character()?;
    let PhysicalKey::Code(place) = stroke.place else { return Some(typed) };
    let has_shift = stroke.modifiers.shift_key();
    let among =
        |keys: &[KeyCode], first: char| (first..).nth(keys.iter().position(|&it| it == place)?);
    if typed.is_ascii_alphabetic() {
        // Slint's text fields do not know Ctrl+C with Caps Lock on.
        Some(if has_shift { typed } else { typed.to_ascii_lowercase() })
    } else if typed.is_alphabetic() && typed > LAST_LATIN {
        match (place, has_shift) {
            (BracketLeft, false) => Some('['),
            (BracketRight, false) => Some(']'),
            (Comma, true) => Some('<'),
            (Period, true) => Some('>'),
            _ => among(&LETTER_KEYS, if has_shift { 'A' } else { 'a' }).or(among(&DIGIT_KEYS, '0')),
        }
    } else if has_shift || SHORTCUT_SIGNS.contains(typed) {
        Some(typed)
    } else {
        among(&DIGIT_KEYS, '0').or(Some(typed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use slint::winit_030::winit::keyboard::{Key, ModifiersState};

    const PLAIN: ModifiersState = ModifiersState::empty();
    const CONTROL: ModifiersState = ModifiersState::CONTROL;
    const SHIFT: ModifiersState = ModifiersState::SHIFT;

    fn seen(typed: char, place: KeyCode, modifiers: ModifiersState, is_typing: bool) -> char {
        let key = Key::Character(typed.to_string().into());
        let stroke =
            Keystroke { key, place: place.into(), modifiers, is_press: true, is_repeat: false };
        shortcut_character(&stroke, is_typing).unwrap_or(typed)
    }

    #[test]
    fn a_shortcut_is_found_on_any_layout() {
        for (layout, typed, place, modifiers, expected) in [
            ("Russian", 'я', KeyZ, CONTROL, 'z'),
            ("Russian", 'Я', KeyZ, CONTROL | SHIFT, 'Z'),
            ("Russian with Caps Lock", 'П', KeyG, PLAIN, 'g'),
            ("Russian", 'ъ', BracketRight, PLAIN, ']'),
            ("Russian", 'Ю', Period, SHIFT, '>'),
            ("Greek", 'σ', KeyS, ModifiersState::SUPER, 's'),
            ("French", 'z', KeyW, CONTROL, 'z'),
            ("French", '&', Digit1, CONTROL, '1'),
            ("French", 'à', Digit0, CONTROL, '0'),
            ("French with Caps Lock", 'É', Digit2, CONTROL, '2'),
            ("French", '-', Digit6, CONTROL, '-'),
            ("French with AltGr", '[', Digit5, PLAIN, '['),
            ("Bépo", 'à', KeyZ, CONTROL, 'à'),
            ("Dvorak", '\'', KeyQ, CONTROL, '\''),
            ("US with Caps Lock", 'C', KeyC, CONTROL, 'c'),
        ] {
            assert_eq!(seen(typed, place, modifiers, false), expected, "{layout}");
        }
    }

    #[test]
    fn a_text_field_gets_the_layouts_own_letters_and_still_has_its_shortcuts() {
        assert_eq!(seen('м', KeyV, PLAIN, true), 'м');
        assert_eq!(seen('é', Digit2, PLAIN, true), 'é');
        assert_eq!(seen('V', KeyV, PLAIN, true), 'V');
        assert_eq!(seen('@', Digit0, CONTROL | ModifiersState::ALT, true), '@');
        assert_eq!(seen('м', KeyV, CONTROL, true), 'v');
    }
}
