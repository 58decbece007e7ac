//! Vast patterns cost what their files do, and anything past a limit is refused.

use super::*;
use crate::read::limits::{MAX_BYTES, MAX_LISTED_CELLS};
use std::io;

fn holding(pattern: &Pattern) -> Document {
    Document::new(World::default().with_pattern(pattern))
}

/// A macrocell file with one cell at (0, 1), in a root of the given level.
fn nested(level: usize) -> String {
    let chain = (4..level).map(|level| format!("{level} {} 0 0 0\n", level - 3));
    format!("[M2]\n*$\n{}{level} 0 0 0 {}", chain.collect::<String>(), level - 3)
}

#[test]
fn a_long_run_takes_little_memory() {
    let pattern = cells("x = 0, y = 0\n5b1000000000000000o$5b1000000000000000o!");
    assert_eq!(pattern, Pattern::filled(Rect::new(5, 0, 1_000_000_000_000_000, 2)));
    assert!(pattern.bytes_beyond(&Pattern::default()) < 1 << 16);
}

#[test]
fn cells_beyond_the_plane_are_refused() {
    for text in [
        "99999999999999999999o!",
        "1000000000000000000o!",
        "o99999999999999999999$o!",
        "288230376151711744bo!",
        "#CXRLE Pos=9223372036854775807,0\nx = 1, y = 1\no!",
        "#CXRLE Pos=288230376151711743,0\nx = 2, y = 1\n2o!",
        "!\n.O\n18446744073709551615O",
        "#Life 1.05\n#P 0 288230376151711743\n*\n*",
        "#Life 1.06\n0 -99999999999999999999",
    ] {
        assert_refused(text, "within 2^58");
    }
    assert_refused("x = 1, y = 1, rule = B3/S23:T1000000,1000000\no!", "at most 65,536");
    assert_refused("#CXRLE Gen=18446744073709551616\nx = 1, y = 1\no!", "a generation below");
}

#[test]
fn the_corners_of_the_plane_survive() {
    let all = Rect::EVERYWHERE;
    let corners = holding(&at(&[(all.x, all.y), (all.right() - 1, all.bottom() - 1)]));
    for format in [Format::Rle, Format::Life106, Format::Macrocell] {
        assert_eq!(document(written(&corners, format)), corners);
    }
}

#[test]
fn a_deep_root_is_peeled_if_its_cells_are_near() {
    for level in [59, 60, 61, 62, 255] {
        assert_eq!(cells(nested(level)), at(&[(0, 1)]));
    }
    for level in [60, 61, 62] {
        assert_refused(
            nested(level).replace(&format!("0 0 0 {}", level - 3), &format!("{} 0 0 0", level - 3)),
            "within 2^58",
        );
    }
    assert_refused(nested(10_000), "255 levels");
}

#[test]
fn a_gzip_bomb_and_an_endless_stream_are_refused() {
    assert_refused(gzipped(&[b'b'; 1 << 20]).repeat((MAX_BYTES >> 20) + 1), "512 MiB");
    for (byte, words) in [(0, "binary"), (b'b', "512 MiB")] {
        let refusal = ReadOptions::default().read_from(io::repeat(byte)).unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn far_apart_cells_are_counted_and_then_read() {
    let pattern = cells(format!("x = 0, y = 0\n{}!", "o1000000000000$".repeat(40_000)));
    assert_eq!(pattern.population(), 40_000);
    assert_eq!(pattern.bounds(), Some(Rect::new(0, 0, 1, 39_999_000_000_000_001)));
    assert_refused(
        "o1000000000000$".repeat(200_000).replace('o', "o9999999999999bo9999999999999bo"),
        "quadtree nodes",
    );
}

#[test]
fn too_many_listed_cells_are_refused() {
    assert_refused(format!("#Life 1.05\n{}", "*".repeat(MAX_LISTED_CELLS + 1)), "may list");
}

#[test]
fn only_macrocell_takes_a_vast_pattern() {
    let vast = holding(&Pattern::filled(Rect::new(-3, 7, 1 << 40, 1 << 41)));
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        let mut text = Vec::new();
        assert!(write(&vast, format, &mut text).unwrap_err().to_string().contains("macrocell"));
        assert!(text.is_empty());
    }
    let text = written(&vast, Format::Macrocell);
    assert!(text.len() < 1 << 16);
    assert_eq!(document(text), vast);
    assert!(write(&holding(&at(&[(0, 0), (1 << 50, 0)])), Format::Plaintext, io::sink()).is_err());
}
