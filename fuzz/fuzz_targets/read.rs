//! No input may panic a parser, and whatever parses must read back the same once written.

#![no_main]

use lifeforms::{Document, Format, Pattern, Rule, Topology, World};
use std::io::{Cursor, Write};
use std::{fmt::Debug, str::FromStr};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// Larger patterns take the flat writers too long for fuzzing.
const MAX_CELLS: u128 = 5_000;
const MAX_SIDE: i64 = 500;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes) {
        check_spelling::<Rule>(text);
        check_spelling::<Topology>(text);
    }
    check_reading(bytes);
    // Few inputs are valid images by chance, so each is also tried as the pixels of one.
    if let [width @ 1..=40, pixels @ ..] = bytes {
        let header = format!("P5 {width} {} 255 ", pixels.len() / usize::from(*width));
        check_reading(&[header.as_bytes(), pixels].concat());
    }
    // A rule file is compiled only for a pattern that names it.
    if bytes.starts_with(b"@") {
        check_reading(&[b"x = 2, y = 1, rule = Own\nAA!\n@RULE Own\n", bytes].concat());
    }
    if let Some(members) = bytes.strip_prefix(b"zip\x0c") {
        check_reading(&zipped(members));
    }
});

/// A zip with right checksums. Form feeds part the members, whose first lines are their paths.
fn zipped(members: &[u8]) -> Vec<u8> {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for member in members.split(|&byte| byte == b'\x0c') {
        let (path, contents) = member.split_at(member.iter().take_while(|&&b| b != b'\n').count());
        // The writer refuses a path that it has had already.
        if writer.start_file(String::from_utf8_lossy(path), stored).is_ok() {
            writer.write_all(contents).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

fn check_reading(bytes: &[u8]) {
    match lifeforms::read(bytes) {
        Ok(reading) => check_writers(&reading.document),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

fn check_spelling<T: FromStr + ToString + PartialEq + Debug>(text: &str) {
    if let Ok(parsed) = text.parse::<T>() {
        assert_eq!(parsed.to_string().parse().ok(), Some(parsed));
    }
}

fn check_writers(document: &Document) {
    let pattern = document.world.pattern();
    assert_eq!(&read_back(document, Format::Macrocell), document);
    if pattern.population() > MAX_CELLS {
        return;
    }
    assert_eq!(&read_back(document, Format::Rle), document);
    let listed = read_back(document, Format::Life106);
    assert_eq!(notes(&listed), notes(document));
    assert!(document.world.rule().states() > 2 || listed.world.pattern() == pattern);
    if pattern.bounds().is_none_or(|bounds| bounds.width.max(bounds.height) <= MAX_SIDE) {
        let drawn = read_back(document, Format::Plaintext);
        assert_eq!(notes(&drawn), notes(document));
        assert_eq!(drawn.world.pattern().population(), listed.world.pattern().population());
        check_table(listed.world.pattern());
    }
}

/// Writes a world that just holds the cells near the origin as CSV.
fn check_table(pattern: &Pattern) {
    let Some(bounds) = pattern.bounds() else { return };
    let grid = format!("P{},{}", bounds.width.min(40), bounds.height.min(40));
    let world = World::new(pattern, Rule::life(), grid.parse().unwrap());
    let table = read_back(&Document::new(world.clone()), Format::Csv);
    assert_eq!(table.world.pattern().population(), world.pattern().population());
}

fn notes(document: &Document) -> [&str; 3] {
    [&document.name, &document.author, &document.comments]
}

fn read_back(document: &Document, format: Format) -> Document {
    let mut text = Vec::new();
    lifeforms::write(document, format, &mut text).unwrap();
    let reading = lifeforms::read(&text).unwrap();
    assert_eq!(reading.warnings, []);
    reading.document
}
