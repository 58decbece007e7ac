use super::*;
use crate::read::limits::{MAX_BYTES, MAX_MEMBERS};
use crate::tests::assert_refused;
use crate::{Reading, read};
use lifeforms_core::testing::{GLIDER, drawn, zipped};
use std::io::{Cursor, Write};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const GLIDER_RLE: &str = "x = 3, y = 3\nbo$2bo$3o!";
const BLINKER: &str = "!Name: Blinker\nOOO\n";
const IN_OWN_RULE: &str = "x = 1, y = 1, rule = Own\nA!";

fn own_rule(states: u8) -> String {
    format!(
        "@RULE Own\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    )
}

fn picked(zip: &[u8], member: &str) -> Result<Reading, ReadError> {
    ReadOptions { member: Some(member.to_owned()), ..ReadOptions::default() }.read(zip)
}

#[test]
fn a_lone_pattern_opens_whatever_is_packed_with_it() {
    let zip = zipped(&[
        ("deep/down/glider", GLIDER_RLE),
        ("README.txt", "It looks like this:\nx = 3, y = 1\n3o!"),
        ("notes.txt", "Thanks for looking."),
        ("__MACOSX/._glider.rle", "\0\x05\x16\x07"),
        (".DS_Store", "\0\0\0\x01Bud1"),
        ("Own.ruel", &own_rule(3)),
        ("Source.ruel", "@NUTSHELL Like WireWorld\n@TABLE\nw, t, h, w\nw, h, t, w"),
    ]);
    let reading = read(&zip).unwrap();
    assert_eq!((reading.document.world.pattern(), reading.warnings), (&drawn(GLIDER), vec![]));
}

#[test]
fn several_patterns_are_listed_and_one_is_picked() {
    let zip = zipped(&[("b/glider.rle", GLIDER_RLE), ("z.txt", BLINKER), ("a/glider.rle", "o$!")]);
    assert_refused(&zip, "a bundle of 3 patterns: z.txt, a/glider.rle, b/glider.rle");
    for (member, population) in [("b/glider.rle", 5), ("2", 1), ("Z.TXT", 3), ("z", 3)] {
        assert_eq!(picked(&zip, member).unwrap().document.world.pattern().population(), population);
    }
    for member in ["glider.rle", "0", "4", "other"] {
        assert_eq!(picked(&zip, member).unwrap_err().bundle_paths().unwrap().len(), 3, "{member}");
    }
}

#[test]
fn a_pattern_gets_the_bundles_rule_and_that_of_its_own_folder_first() {
    let zip = zipped(&[
        ("Own.rule", own_rule(3).as_str()),
        ("a/p.rle", IN_OWN_RULE),
        ("b/p.rle", IN_OWN_RULE),
        ("b/Own.rule", &own_rule(4)),
    ]);
    let states = |member| picked(&zip, member).unwrap().document.world.rule().states();
    assert_eq!([states("a/p.rle"), states("b/p.rle")], [3, 4]);
    let only_rule = ReadOptions::default().examine(&zipped(&[("Own.rule", &own_rule(3))]));
    assert!(matches!(only_rule, Ok(Contents::Rule(file)) if file.name() == "Own"));
}

#[test]
fn an_older_table_is_a_rule_and_its_colours_no_pattern() {
    let table = own_rule(5).replace("@RULE Own\n@TABLE\n", "");
    let mut members =
        vec![("p.rle", IN_OWN_RULE), ("Own.table", &table), ("Own.colors", "1 0\n0 1")];
    assert_eq!(read(&zipped(&members)).unwrap().document.world.rule().states(), 5);
    let alone = ReadOptions::default().examine(&zipped(&members[1..]));
    assert!(matches!(alone, Ok(Contents::Rule(file)) if file.name() == "Own"));
    let newer = own_rule(3);
    members.push(("Own.rule", &newer));
    assert_eq!(read(&zipped(&members)).unwrap().document.world.rule().states(), 3);
}

#[test]
fn a_script_is_named_and_never_run() {
    assert_refused(zipped(&[("go.lua", GLIDER_RLE)]), "go.lua: not a pattern: it is a Lua script");
    assert_refused(zipped(&[("go.PY", ""), ("Own.rule", &own_rule(3))]), "a Python script");
    let reading = read(&zipped(&[("init.lua", ""), ("glider.rle", GLIDER_RLE)])).unwrap();
    assert!(reading.warnings[0].to_string().contains("init.lua"));
}

#[test]
fn a_fault_is_named_with_its_member() {
    for (members, words) in [
        (&[("a.rle", "x = 1, y = 1\n?!")][..], "a.rle: line 2: '?'"),
        (&[("a.rle3", "3D version=1 size=9\nx=1 y=1 z=1 rule=3D5/4\no!")], "a.rle3: the 3D RLE"),
        (&[("p.rle", IN_OWN_RULE), ("Own.rule", "n_states:3")], "Own.rule: not a rule file"),
        (&[("../../\x1b[2J\n.rle", "?")], "../../\u{fffd}[2J\u{fffd}.rle: not a pattern"),
        (&[("[Content_Types].xml", ""), ("xl/a.rle", GLIDER_RLE)], "an office document"),
        (&[("notes.txt", "Nothing here.")], "no pattern in it"),
        (&[], "no pattern in it"),
    ] {
        assert_refused(zipped(members), words);
    }
    let inner = zipped(&[("glider.rle", GLIDER_RLE)]);
    assert_refused(zipped(&[("inner.rle", &inner)]), "another archive");
    assert_refused(&inner[..inner.len() - 30], "damaged or cut short");
}

/// A zip whose directory gives another unpacked size for its one member.
fn declaring(size: u32, text: &str) -> Vec<u8> {
    let mut zip = zipped(&[("a.rle", text)]);
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_bundle_is_held_to_its_limits_and_to_the_sizes_that_it_declares() {
    assert_refused(declaring(MAX_BYTES as u32 + 1, GLIDER_RLE), "may unpack to 512 MiB");
    assert_refused(declaring(100, &"o$".repeat(100_000)), "damaged");

    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for number in 0..=MAX_MEMBERS {
        writer.start_file(format!("{number}.rle"), stored).unwrap();
        writer.write_all(b"o!").unwrap();
    }
    assert_refused(writer.finish().unwrap().into_inner(), "may have 20,000 members");
}
