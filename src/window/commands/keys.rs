//! Keys, as the table spells them, as the settings do, and as the user reads them.

use crate::window::prelude::*;
use slint::Keys;
use slint::platform::Key;

/// Names in the settings, and Slint's for the same keys. The first of each is the one written.
const MODIFIERS: [(&str, &str); 8] = [
    ("Ctrl", "Control"),
    ("Alt", "Alt"),
    ("Shift", "Shift"),
    ("Meta", "Meta"),
    ("Control", "Control"),
    ("Cmd", "Control"),
    ("Option", "Alt"),
    ("Super", "Meta"),
];
const NAMED_KEYS: [(&str, &str); 18] = [
    ("Enter", "Return"),
    ("Esc", "Escape"),
    ("Delete", "Delete"),
    ("Backspace", "Backspace"),
    ("Space", "Space"),
    ("Tab", "Tab"),
    ("Insert", "Insert"),
    ("Home", "Home"),
    ("End", "End"),
    ("PageUp", "PageUp"),
    ("PageDown", "PageDown"),
    ("Up", "UpArrow"),
    ("Down", "DownArrow"),
    ("Left", "LeftArrow"),
    ("Right", "RightArrow"),
    ("Return", "Return"),
    ("Escape", "Escape"),
    ("Del", "Delete"),
];
/// Slint gives keys that type nothing the characters of Unicode's private area.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// Reads Slint's spelling, such as `Control+Shift+Z`. With `Shift?`, Shift may be held or not.
pub fn parse(spelling: &str) -> Keys {
    Keys::from_parts(spelling.split('+')).expect("every key of the table is tested")
}

fn slint_name(names: &[(&str, &'static str)], written: &str) -> Option<&'static str> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(written)).map(|(_, slint)| *slint)
}

/// Reads the settings' spelling, such as `Ctrl+Shift+Z`, `F9` or `Ctrl++`, in either case.
pub fn read(written: &str) -> Option<Keys> {
    let mut parts = Vec::new();
    let mut rest = written.trim();
    while let Some((modifier, after)) = rest.split_once('+').filter(|(it, _)| !it.is_empty()) {
        parts.push(slint_name(&MODIFIERS, modifier.trim())?);
        rest = after.trim();
    }
    let (upper, lower) = (rest.to_uppercase(), rest.to_lowercase());
    match rest.parse::<char>() {
        Ok(typed) if typed.is_control() || PRIVATE_USE.contains(&typed) => return None,
        Ok(typed) if typed.is_alphabetic() => parts.push(&lower),
        // Which signs need Shift differs between keyboards.
        Ok(_) => parts.extend(["Shift?", rest]),
        Err(_) if is_function_key(&upper) => parts.push(&upper),
        Err(_) => parts.push(slint_name(&NAMED_KEYS, rest)?),
    }
    Keys::from_parts(parts).ok()
}

pub fn with_alt(letter: char) -> Option<Keys> {
    read(&format!("Alt+{letter}"))
}

fn is_function_key(name: &str) -> bool {
    name.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// The settings' spelling, which `read` takes back.
pub fn written(keys: &Keys) -> String {
    let ours = |names: &[(&'static str, &str)], part: &str| {
        names.iter().find(|(_, slint)| *slint == part).map(|(name, _)| *name)
    };
    let key = name_of_key(keys);
    let mut parts = Vec::from_iter(keys.to_parts().filter_map(|part| ours(&MODIFIERS, part)));
    parts.push(ours(&NAMED_KEYS, &key).unwrap_or(&key));
    parts.join("+")
}

/// Slint's name for the key itself, without its modifiers.
fn name_of_key(keys: &Keys) -> String {
    Keys::from_parts(keys.to_parts().last()).unwrap_or_default().to_string()
}

/// The keys of a key event, unless it is of a modifier alone or of a key that has no name here.
pub fn of_event(text: &str, held: &crate::window::ui::HeldKeys) -> Option<Keys> {
    let typed: char = text.parse().ok()?;
    let is_sign = typed.is_ascii_graphic() && !typed.is_ascii_alphabetic();
    let modifiers = [
        (held.control, "Control"),
        (held.alt, "Alt"),
        (held.shift && !is_sign, "Shift"),
        (held.meta, "Meta"),
    ];
    let lower = text.to_lowercase();
    let parts = modifiers.into_iter().filter_map(|(is_held, name)| is_held.then_some(name));
    read(&written(&Keys::from_parts(parts.chain([lower.as_str()])).ok()?))
}

/// Every press that gives these keys: with `Shift?`, there are two.
pub fn presses(keys: &Keys) -> Vec<Keys> {
    let with = |shift| {
        let parts = keys.to_parts().map(|part| if part == "Shift?" { shift } else { part });
        Keys::from_parts(parts).unwrap_or_default()
    };
    let mut presses = vec![with(""), with("Shift")];
    presses.dedup();
    presses
}

/// Whether one press would give both.
pub fn clash(one: &Keys, other: &Keys) -> bool {
    one.to_parts().last() == other.to_parts().last()
        && presses(one).iter().any(|press| presses(other).contains(press))
}

/// What is left of some keys once others have been taken from them.
pub fn without(keys: &Keys, taken: &Keys) -> Option<Keys> {
    if !clash(keys, taken) {
        return Some(keys.clone());
    }
    presses(keys).into_iter().find(|press| !clash(press, taken))
}

/// Whether these keys put a letter, a digit or a sign into a text. The space bar does not count.
pub fn is_typed(keys: &Keys) -> bool {
    is_bare(keys) && name_of_key(keys).chars().count() == 1
}

/// Whether a field or a list has a use for these keys: they have no modifier but Shift.
pub fn is_bare(keys: &Keys) -> bool {
    keys.to_parts().filter(|part| !part.starts_with("Shift")).count() == 1
        && !is_function_key(&name_of_key(keys))
        && !is(keys, Key::Escape)
}

/// Whether a text field takes these keys with Ctrl, as it does Ctrl+C.
pub fn edits_text(keys: &Keys) -> bool {
    let name = name_of_key(keys);
    ["A", "C", "V", "X", "Y", "Z", "Backspace", "Delete", "Home", "End"].contains(&name.as_str())
        || name.ends_with("Arrow")
}

/// Whether it is this key, with any modifiers.
pub fn is(keys: &Keys, key: Key) -> bool {
    keys.to_parts().last() == Some(SharedString::from(key).as_str())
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
    text = text.replace("Shift", &localised(&message!("Shift")));
    let printed_names = [
        ("Return", message!("Enter")),
        ("Escape", message!("Esc")),
        ("Delete", message!("Del")),
        ("Backspace", message!("Backspace")),
        ("Space", message!("Space")),
        // Translators: a key, as the keyboard names it. So are the other short words from this file.
        ("Home", message!("Home")),
        ("End", message!("End")),
        ("PageUp", message!("PageUp")),
        ("PageDown", message!("PageDown")),
    ];
    for (name, printed) in printed_names {
        if let Some(modifiers) = text.strip_suffix(name) {
            return format!("{modifiers}{}", localised(&printed)).into();
        }
    }
    text.replace('-', "−").into()
}
