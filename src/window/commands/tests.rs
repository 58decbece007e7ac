use super::entry::{Entry, Table};
use super::table::table;
use super::{help, keymap, keys};
use crate::window::ui::Reach;
use lifeforms_workbench::Command::RandomBoard;
use lifeforms_workbench::store::Keymap;
use std::collections::{BTreeMap, BTreeSet};

/// The table under a keymap and the `[keys]` of a settings file, with what is wrong with those.
fn bound(keymap: Keymap, own: &str) -> (Table, Vec<String>) {
    let mut table = table();
    let faults = table.bind(keymap, &toml::from_str(own).unwrap());
    (table, faults.iter().map(ToString::to_string).collect())
}

fn owner(table: &Table, key: &str) -> Option<String> {
    table.owner_of(&keys::read(key).unwrap()).map(|entry| entry.id.to_string())
}

#[test]
fn no_two_commands_share_a_key_or_an_id() {
    assert_eq!(keys::presses(&keys::parse("Shift?+W")), ["W", "Shift+W"].map(keys::parse));
    for keymap in [Keymap::Standard, Keymap::Golly] {
        let mut owners = BTreeMap::new();
        let mut ids = BTreeSet::new();
        for Entry { id, keys, .. } in bound(keymap, "").0.entries() {
            assert!(ids.insert(id.clone()), "{id}");
            for press in keys.iter().flat_map(keys::presses) {
                assert_eq!(owners.insert(keys::written(&press), id.clone()), None, "{id}");
            }
        }
    }
}

#[test]
fn every_key_reads_back_as_it_is_written() {
    for keys in table().entries().flat_map(|entry| &entry.keys) {
        let read = keys::read(&keys::written(keys));
        assert!(read.is_some_and(|read| keys::clash(&read, keys)), "{keys}");
    }
    assert_eq!(keys::read("shift + cmd + z"), Some(keys::parse("Control+Shift+Z")));
    assert_eq!(keys::read("Ctrl++"), Some(keys::parse("Control+Plus")));
    for no_key in ["", "Ctrl", "Ctrl+", "Shift+1", "F99", "Hyper+A", "AB", "\u{7}"] {
        assert_eq!(keys::read(no_key), None, "{no_key}");
    }
}

#[test]
fn golly_s_keymap_names_real_commands_and_keys() {
    let (table, _) = bound(Keymap::Golly, "");
    for (id, written) in keymap::GOLLY {
        assert_eq!(table.find(id).map(|entry| entry.keys.len()), Some(written.len()), "{id}");
    }
    assert_eq!(owner(&table, "Shift+Space").unwrap(), "advance-rest");
    assert_eq!(owner(&table, "Shift+K").unwrap(), "keep-running");
    let help = table.find("help").unwrap();
    let reaches = Vec::from_iter(help.keys.iter().map(|keys| help.reach_of(keys)));
    assert_eq!(reaches, [Reach::TextFields, Reach::AfterList, Reach::AfterList]);
}

#[test]
fn a_clash_or_a_slip_in_the_settings_is_named_and_the_rest_is_used() {
    let own = r#"
        copy = "Ctrl+Banana"
        cut = 7
        escape = "F9"
        fit = ["G", "Esc", "F10"]
        follow = []
        nonsense = "F9"
        undo = ["G", "F9"]
    "#;
    let (table, faults) = bound(Keymap::Standard, own);
    let expected = [
        "copy: “Ctrl+Banana” is no key",
        "cut: a key is written in quotes, such as \"Ctrl+K\"",
        "escape: its key cannot be changed",
        "fit: Esc is kept for stopping and cancelling",
        "fit: F10 is kept for opening the menus",
        "nonsense: no command has that name",
        "undo: G is given to fit already",
    ];
    assert_eq!(faults, expected);
    for (key, id) in [("Ctrl+C", "copy"), ("Ctrl+X", "cut"), ("G", "fit"), ("F9", "undo")] {
        assert_eq!(owner(&table, key).unwrap(), id);
    }
    assert_eq!((owner(&table, "T"), owner(&table, "Ctrl+Z")), (None, None));
}

#[test]
fn help_drops_what_it_says_of_a_key_that_has_changed() {
    let (table, _) = bound(Keymap::Standard, "redo = 'F9'");
    let sections = help::sections(&table);
    let topics = Vec::from_iter(sections.iter().flat_map(|section| &section.terms));
    let term_of = |meaning: &str| topics.iter().find(|it| it.meaning == meaning).map(|it| &it.term);
    assert_eq!(term_of("Undo anything. With Shift, redo"), None);
    assert_eq!(term_of("Redo").unwrap(), "F9");
    assert!(term_of("Undo").unwrap().ends_with("+Z"));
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
    let sections = help::sections(&table());
    let terms: Vec<_> = sections
        .iter()
        .flat_map(|section| &section.terms)
        .map(|topic| topic.term.clone())
        .collect();
    for expected in [
        "Space, Backspace",
        "+, −",
        "Ctrl+B, Ctrl+U",
        "Ctrl+A, X, C, V",
        "Ctrl+Shift+X, Del, Shift+R",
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
    assert_eq!(Bar::Native.menu_title(&"文件(F)".message()), "文件(&F)");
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
