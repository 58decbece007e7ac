mod accounting;
mod board_states;
mod boards;
mod dresses;
mod files;
mod golden;
mod images;
mod limits;
mod notes;
mod pasted;
mod reading;
mod refusals;
mod round_trips;

use crate::{Document, Format, Reading, read, write};
use flate2::{Compression, write::GzEncoder};
use lifeforms_core::testing::{GLIDER, drawn};
use lifeforms_core::{Pattern, Point};
use std::io::Write;

/// One glider at the origin in each format.
const GLIDERS: [&str; 9] = [
    "#N Glider\n#C Café\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2b\no$3o!\n",
    "!Name: Glider\n!Café\n.O.\n..O\nOOO\n",
    ".O.\n..O\nOOO\n",
    "! Café\n2k3h@!\n.O\n2.O\n3O\n",
    "#Life 1.05\n#D Café\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (test)\n#R B3/S23\n#C Café\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Café\n#L .A$..A\n#L $3A\n",
];

const ALL_FORMATS: [Format; 4] =
    [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell];

#[track_caller]
fn reading(text: impl AsRef<[u8]>) -> Reading {
    let shown =
        String::from_utf8_lossy(&text.as_ref()[..text.as_ref().len().min(300)]).into_owned();
    read(text.as_ref()).unwrap_or_else(|error| panic!("{error}, in {shown:?}"))
}

/// The document in a text that must read without a warning.
#[track_caller]
fn document(text: impl AsRef<[u8]>) -> Document {
    let Reading { document, warnings, .. } = reading(&text);
    assert_eq!(warnings, [], "in {:?}", String::from_utf8_lossy(text.as_ref()));
    document
}

#[track_caller]
fn cells(text: impl AsRef<[u8]>) -> Pattern {
    document(text).world.pattern().clone()
}

/// The cells of a text that must read with one warning, which says `words`.
#[track_caller]
fn cells_despite(words: &str, text: &str) -> Pattern {
    let Reading { document, warnings, .. } = reading(text);
    assert!(
        matches!(&warnings[..], [one] if one.to_string().contains(words)),
        "{warnings:?} in {text:?}"
    );
    document.world.pattern().clone()
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, words: &str) {
    let shown =
        String::from_utf8_lossy(&text.as_ref()[..text.as_ref().len().min(300)]).into_owned();
    let message = read(text.as_ref()).map(drop).expect_err(&shown).to_string();
    assert!(message.contains(words), "{message}, in {shown:?}");
}

fn glider() -> Pattern {
    drawn(GLIDER)
}

fn at(points: &[(i64, i64)]) -> Pattern {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn written(document: &Document, format: Format) -> String {
    let mut text = Vec::new();
    write(document, format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// As much of a PNG as the reader looks at.
fn png_holding(packed: &[u8]) -> Vec<u8> {
    let length = (packed.len() as u32).to_be_bytes();
    [&b"\x89PNG\r\n\x1a\n"[..], &length, &super::picture::PNG_CHUNK, packed, &[0; 4]].concat()
}
