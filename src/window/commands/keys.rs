//! Keys, as the table spells them and as the user reads them.

use crate::window::prelude::*;
use slint::Keys;

/// Reads Slint's spelling, such as `Control+Shift+Z`. With `Shift?`, Shift may be held or not.
pub fn parse(spelling: &str) -> Keys {
    Keys::from_parts(spelling.split('+')).expect("every key of the table is tested")
}

/// Whether these keys put a letter, a digit or a sign into a text. The space bar does not count.
pub fn is_typed(keys: &Keys) -> bool {
    let parts: Vec<&str> = keys.to_parts().filter(|part| !part.starts_with("Shift")).collect();
    let [key] = parts[..] else { return false };
    key.parse().is_ok_and(|key: char| key.is_ascii_graphic())
}

/// The entry that a key stands for. A Mac's key marked delete is Backspace to other systems.
pub fn meant<'a>(id: &'a str, system: &str, can_delete: bool) -> &'a str {
    if id == "back" && system == "macos" && can_delete { "delete" } else { id }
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
