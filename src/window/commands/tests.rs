use super::table::table;
use super::{help, keys};
use crate::window::ui::Reach;
use lifeforms_workbench::Command::RandomBoard;
use slint::Keys;
use std::collections::{BTreeMap, BTreeSet};

/// Every press that gives these keys: with `Shift?`, there are two.
fn presses(keys: &Keys) -> Vec<String> {
    let spelling = keys.to_parts().collect::<Vec<_>>().join("+");
    let mut presses = vec![spelling.replace("Shift?+", ""), spelling.replace("Shift?", "Shift")];
    presses.dedup();
    presses
}

#[test]
fn no_two_commands_share_a_key_or_an_id() {
    assert_eq!(presses(&keys::parse("Shift?+W")), ["w", "Shift+w"]);
    let mut owners = BTreeMap::new();
    let mut ids = BTreeSet::new();
    for command in table().entries() {
        assert!(ids.insert(command.id), "{}", command.id);
        for press in command.keys.iter().flat_map(presses) {
            assert_eq!(owners.insert(press.clone(), command.id), None, "{press:?}: {}", command.id);
        }
    }
}

#[test]
fn a_key_that_works_in_a_text_field_types_and_edits_nothing() {
    let table = table();
    let in_fields = table
        .entries()
        .filter(|c| matches!(c.reach, Reach::TextTool | Reach::TextFields | Reach::Everywhere));
    let labels: Vec<_> = in_fields.flat_map(|command| &command.keys).map(keys::label).collect();
    let edits = |label: &&slint::SharedString| {
        let editing_keys = ["A", "C", "V", "X", "Y", "Z", "Shift+Z"];
        editing_keys
            .iter()
            .any(|key| **label == keys::label(&keys::parse(&format!("Control+{key}"))))
    };
    assert_eq!(labels.iter().find(edits), None);
    let in_fields = table.entries().filter(|command| command.reach == Reach::TextFields);
    for keys in in_fields.flat_map(|command| &command.keys) {
        let parts: Vec<_> = keys.to_parts().collect();
        assert!(parts.contains(&"Control") || keys::label(keys).ends_with("F1"), "{parts:?}");
    }
}

#[test]
fn every_command_that_the_slint_files_name_exists() {
    let table = table();
    let mut named = 0;
    for file in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/ui")) {
        let Ok(text) = std::fs::read_to_string(file.unwrap().path()) else { continue };
        for marker in ["command: \"", "Commands.run(\"", "Commands.keys-of(\""] {
            for rest in text.split(marker).skip(1) {
                let (id, _) = rest.split_once('"').unwrap();
                let command = table.find(id).unwrap_or_else(|| panic!("no command is called {id}"));
                assert!(!marker.contains("keys-of") || !command.keys.is_empty(), "{id} has no key");
                named += 1;
            }
        }
    }
    assert!(named > 30);
}

#[test]
fn help_names_real_keys_and_is_right_about_shift() {
    let table = table();
    let key_of = |id: &str| table.find(id).unwrap().keys[0].to_parts().collect::<Vec<_>>();
    for topic in help::written_sections().iter().flat_map(|section| &section.topics) {
        let shown: Vec<_> = topic.commands.iter().map(|id| key_of(id)).collect();
        if let Some(id) = topic.shifted {
            let mut unshifted = key_of(id);
            unshifted.retain(|part| *part != "Shift");
            assert!(unshifted != key_of(id) && shown.contains(&unshifted), "{id}");
        }
    }
}

#[test]
#[cfg(not(target_os = "macos"))]
fn help_writes_keys_as_they_are_printed() {
    use slint::Model;
    let sections = help::sections(&table());
    let terms: Vec<_> =
        sections.iter().flat_map(|section| section.topics.iter()).map(|topic| topic.term).collect();
    for expected in [
        "Space, Backspace",
        "+, −",
        "Ctrl+B, Ctrl+U",
        "Ctrl+A, X, C, V",
        "I, Del, Shift+R",
        "Ctrl+Enter",
        "Ctrl+Q",
    ] {
        assert!(terms.iter().any(|term| term == expected), "{expected} is not in {terms:?}");
    }
}

#[test]
fn on_macos_keys_are_written_with_cmd() {
    assert_eq!(keys::in_words("⇧⌘S"), "Shift+Cmd+S");
    assert_eq!(keys::in_words("⌘Return"), "Cmd+Enter");
}

#[test]
fn an_ampersand_in_a_menu_stays_text() {
    use super::menus::Bar;
    use lifeforms_core::Worded;
    let name = "Day & Night.rle".message();
    assert_eq!(Bar::Drawn.item_title(&name), "Day & Night.rle");
    assert_eq!(Bar::Native.item_title(&name), "Day && Night.rle");
    assert_eq!(Bar::Native.menu_title(&"File".message()), "&File");
}

#[test]
fn a_key_that_types_gives_only_what_is_safe_to_type() {
    assert!(["A", "Shift+R", "Shift?+K", "Plus"].iter().all(|it| keys::is_typed(&keys::parse(it))));
    assert!(
        !["Control+A", "F2", "Space", "Delete"].iter().any(|it| keys::is_typed(&keys::parse(it)))
    );
    let name = lifeforms_core::Worded::message("Random");
    let give_key = || super::entry::command("random", name, RandomBoard).key("R");
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(give_key)).is_err());
}

#[test]
fn on_a_mac_the_key_marked_delete_deletes_a_selection() {
    assert_eq!(table().find("back").unwrap().keys, [keys::parse("Shift?+Backspace")]);
    assert_eq!(keys::meant("back", "macos", true), "delete");
    assert_eq!(keys::meant("back", "macos", false), "back");
    assert_eq!(keys::meant("back", "linux", true), "back");
}
