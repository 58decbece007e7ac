//! Keys, as the table spells them and as the user reads them.

use crate::window::prelude::*;
use slint::Keys;

/// Reads Slint's spelling, such as `Control+Shift+Z`. With `Shift?`, Shift may be held or not.
pub fn parse(spelling: &str) -> Keys {
    Keys::from_parts(spelling.split('+')).expect("every key of the table is tested")
}

/// What Slint's `Control` is called on this system.
pub const CONTROL: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// "Ctrl+Enter": the system's names for the modifiers, and the name that is printed on the key.
pub fn label(keys: &Keys) -> SharedString {
    in_words(&keys.to_string())
}

/// Rewrites Slint's label, which on macOS has symbols for the modifiers.
pub fn in_words(label: &str) -> SharedString {
    let mut text = label.to_owned();
    for (symbol, word) in [('⌃', "Ctrl+"), ('⌥', "Option+"), ('⇧', "Shift+"), ('⌘', "Cmd+")]
    {
        text = text.replace(symbol, word);
    }
    let printed_names = [
        ("Return", message!("Enter")),
        ("Escape", message!("Esc")),
        ("Delete", message!("Del")),
        ("Backspace", message!("Backspace")),
        ("Space", message!("Space")),
        ("Home", message!("Home")),
        ("End", message!("End")),
    ];
    for (name, printed) in printed_names {
        if let Some(modifiers) = text.strip_suffix(name) {
            return format!("{modifiers}{}", localised(&printed)).into();
        }
    }
    text.replace('-', "−").into()
}
