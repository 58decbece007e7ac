//! Lays Golly's keys and the user's own over those of the table.

use super::entry::Table;
use super::keys;
use crate::window::prelude::*;
use lifeforms_core::shortened;
use lifeforms_workbench::store::{Keymap, OwnKeys};
use slint::Keys;
use slint::platform::Key;

/// Esc stops whatever runs, so it is the one key that stays.
pub const FIXED_COMMAND: &str = "escape";

/// Where Golly's keys differ from ours.
pub const GOLLY: &[(&str, &[&str])] = &[
    ("undo", &["Ctrl+Z", "Z"]),
    ("redo", &["Ctrl+Shift+Z", "Shift+Z", "Ctrl+Y"]),
    ("paste", &["Ctrl+V", "V", "Ctrl+Shift+O"]),
    ("select-all", &["Ctrl+A", "A"]),
    ("deselect", &["Ctrl+K", "K"]),
    ("shrink", &["S", "J"]),
    ("fill", &["Ctrl+5", "Shift+R"]),
    ("step", &["Space", "Tab"]),
    ("advance-rest", &["Shift+Space", "W"]),
    ("slower", &["-", "_"]),
    ("describe", &["Ctrl+I", "I"]),
    ("help", &["F1", "H", "?"]),
    ("keys", &["Ctrl+,", ","]),
    ("grid", &["L", "G"]),
    ("theme", &["B", "Shift+P"]),
    ("fit", &["F", "Ctrl+F", "Ctrl+0"]),
    ("zoom-in", &["]", "Ctrl+]", "Ctrl++", "Ctrl+=", "F6"]),
    ("zoom-out", &["[", "Ctrl+[", "Ctrl+-", "F7"]),
    ("middle", &["M", "Ctrl+M"]),
    ("next-tool", &["C"]),
    ("scale-1", &["1"]),
    ("scale-2", &["2"]),
    ("scale-4", &["4"]),
    ("scale-8", &["8"]),
    ("scale-16", &["6"]),
    ("scale-32", &["3"]),
    // Ours whose keys those have taken.
    ("nudge-clockwise", &["Alt+."]),
    ("nudge-anticlockwise", &["Alt+,"]),
    ("age", &["Shift+A"]),
    ("next-state", &["Alt+]"]),
    ("previous-state", &["Alt+["]),
    ("tool-fill", &["Shift+B"]),
    ("mirror", &["Alt+M"]),
    ("cursor", &["Shift+F7"]),
    ("focus-game", &["Shift+F6"]),
    ("view-learn", &["Ctrl+6"]),
];

impl Table {
    /// Gives the entries the keys that are in force, and says which of the user's own are left out.
    pub fn bind(&mut self, keymap: Keymap, own: &OwnKeys) -> Vec<Message> {
        if keymap == Keymap::Golly {
            for (id, written) in GOLLY {
                self.give(id, written.iter().filter_map(|it| keys::read(it)).collect());
            }
        }
        let mut faults = Vec::new();
        let mut given = Vec::new();
        for (name, written) in own.entries() {
            let fault = |cause: Message| message!("{0}: {1}", shortened(name), cause);
            let written = match written {
                _ if self.find(name).is_none() => Err(message!("no command has that name")),
                _ if name == FIXED_COMMAND => Err(message!("its key cannot be changed")),
                None => Err(message!("a key is written in quotes, such as \"Ctrl+K\"")),
                Some(written) => Ok(written),
            };
            let Ok(written) = written.map_err(|cause| faults.push(fault(cause))) else { continue };
            let mut usable = Vec::new();
            for text in &written {
                match self.read_own(text, &given) {
                    Ok(keys) => {
                        given.push((keys.clone(), name));
                        usable.push(keys);
                    }
                    Err(cause) => faults.push(fault(cause)),
                }
            }
            if written.is_empty() || !usable.is_empty() {
                self.give(name, usable);
            }
        }
        faults
    }

    fn read_own(&self, text: &str, given: &[(Keys, &str)]) -> Result<Keys, Message> {
        let keys = keys::read(text).ok_or_else(|| message!("“{0}” is no key", shortened(text)))?;
        self.check_free(&keys)?;
        match given.iter().find(|(other, _)| keys::clash(other, &keys)) {
            Some((_, owner)) => Err(message!("{0} is given to {1} already", text, owner)),
            None => Ok(keys),
        }
    }

    /// Refuses the keys that no command can have.
    pub fn check_free(&self, keys: &Keys) -> Result<(), Message> {
        // Only the English ones, so that the same keys can be chosen in every language.
        let mut menu_keys =
            self.menus.iter().filter_map(|menu| keys::with_alt(menu.english_initial()?));
        if keys::is(keys, Key::Escape) {
            Err(message!("Esc is kept for stopping and cancelling"))
        } else if *keys == keys::parse("F10") || menu_keys.any(|it| it == *keys) {
            Err(message!("{0} is kept for opening the menus", keys::written(keys)))
        } else {
            Ok(())
        }
    }

    /// Replaces an entry's keys, and takes them from any other that has them.
    fn give(&mut self, id: &str, given: Vec<Keys>) {
        self.for_each_entry(&mut |entry| {
            if entry.id == id {
                return entry.keys.clone_from(&given);
            }
            for taken in &given {
                entry.keys = entry.keys.iter().filter_map(|it| keys::without(it, taken)).collect();
            }
        });
    }
}
