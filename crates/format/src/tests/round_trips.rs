//! What each writer writes reads back the same.

use super::*;
use crate::{apgcode, open, save};
use lifeforms_core::testing::{any_topology, any_world};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::fs;

/// Text that is easily taken for data, or lost at the edge of a line.
fn any_text() -> impl Strategy<Value = String> {
    let tricky = "\n¦\r¦ ¦\t¦\u{a0}¦\u{feff}¦\0¦\\¦\\n¦\\u{41}¦🦀¦!¦#N¦#CXRLE Pos=5,5¦XRLE¦\
        x = 1, y = 1, rule = B2/S¦bo$o!¦[code]¦[/code]¦```¦Name:¦author: ¦[M2]¦#Life 1.06¦\
        Escapes: \\\\ \\n \\u{hex}, and \\ joins lines";
    let piece = prop_oneof![
        20 => select(Vec::from_iter(tricky.split('¦'))).prop_map(str::to_owned),
        10 => vec(any::<char>(), 0..5).prop_map(String::from_iter),
        1 => (990..1010usize).prop_map(|length| " o".repeat(length)),
    ];
    vec(piece, 0..5).prop_map(|pieces| pieces.concat())
}

fn any_document() -> impl Strategy<Value = Document> {
    (any_world(any_topology()), any_text(), any_text(), any_text())
        .prop_map(|(world, name, author, comments)| Document { world, name, author, comments })
}

/// Runs and gaps of all sizes, far from the origin.
fn any_sprawl() -> impl Strategy<Value = Pattern> {
    let scaled = |bits: u32| (0..bits, any::<i64>()).prop_map(|(bits, n)| n >> (63 - bits));
    let bar = (scaled(50), scaled(50), 1..700i64, 1..20i64);
    vec(bar, 0..6).prop_map(|bars| {
        let bars = bars.into_iter().map(|(x, y, w, h)| Pattern::filled(Rect::new(x, y, w, h)));
        bars.fold(Pattern::default(), |all, bar| all.overlaid(&bar))
    })
}

fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or_else(Pattern::default, |bounds| pattern.translated(-bounds.corner()))
}

#[test]
fn the_plain_formats_keep_living_cells_that_are_marked() {
    for (rule, row) in [("LifeHistory", "ABCDE"), ("LifeSuper", "ABGHpA")] {
        let text = format!("x = 5, y = 1, rule = {rule}\n{row}!");
        let marked = read(text.as_bytes()).unwrap().document;
        for format in [Format::Plaintext, Format::Life106] {
            let cells = document(written(&marked, format)).world.pattern().clone();
            assert_eq!(at_origin(&cells), drawn("O.O.O"), "{rule}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rle_and_macrocell_keep_everything(original in any_document()) {
        for format in [Format::Rle, Format::Macrocell] {
            let reading = read(written(&original, format).as_ref()).unwrap();
            prop_assert_eq!((&reading.document, reading.warnings.len()), (&original, 0));
        }
    }

    #[test]
    fn the_plain_formats_keep_live_cells_and_notes(original in any_document()) {
        let living = original.world.living_cells();
        for (format, cells) in [(Format::Plaintext, at_origin(&living)), (Format::Life106, living)] {
            let expected = Document { world: World::default().with_pattern(&cells), ..original.clone() };
            prop_assert_eq!(document(written(&original, format)), expected);
        }
    }

    #[test]
    fn sprawling_patterns_keep_their_place(pattern in any_sprawl()) {
        let original = Document::new(World::default().with_pattern(&pattern));
        for format in [Format::Rle, Format::Life106, Format::Macrocell] {
            prop_assert_eq!(&document(written(&original, format)), &original);
        }
    }

    #[test]
    fn an_apgcode_keeps_its_cells(points in vec((-60..60i64, -20..20i64), 0..40)) {
        let pattern = at(&points);
        let cells = pattern.points().into_iter().map(|cell| (cell, 1));
        let code = format!("xp2_{}", apgcode::encode_states(cells, 2));
        prop_assert_eq!(apgcode::decode(&code).unwrap(), at_origin(&pattern));
    }
}

#[test]
fn ordinary_documents_are_written_plainly() {
    let name = "Glider".to_owned();
    let comments = "C:\\new\n\n  indented".to_owned();
    let original = Document { name, comments, ..Document::new(world(GLIDER, "Life", "")) };
    let hash_notes = "#N Glider\n#C C:\\new\n#C\n#C   indented\n";
    for (format, text) in ALL_FORMATS.into_iter().zip([
        format!("{hash_notes}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        "!Name: Glider\n! C:\\new\n!\n!   indented\n.O\n..O\nOOO\n".to_owned(),
        "#Life 1.06\n#D Name: Glider\n#D C:\\new\n#D\n#D   indented\n1 0\n2 1\n0 2\n1 2\n2 2\n"
            .to_owned(),
        format!("[M2] (Lifeforms)\n#R B3/S23\n{hash_notes}$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"),
    ]) {
        assert_eq!(written(&original, format), text);
    }
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    let original = document("#CXRLE Gen=9\nx = 3, y = 1, rule = /2/3:T8,8\nA2B!");
    for format in ALL_FORMATS {
        let warnings = write(&original, format, std::io::sink()).unwrap();
        let lost: &[&str] = match format {
            Format::Rle | Format::Macrocell => &[],
            _ => &["rule /2/3", "2 fading cells", "grid T8,8", "generation, 9"],
        };
        assert_eq!(warnings.len(), lost.len());
        assert!(
            warnings.iter().zip(lost).all(|(warning, lost)| warning.to_string().contains(lost))
        );
        assert_eq!(write(&document(GLIDERS[0]), format, std::io::sink()).unwrap(), []);
    }
}

#[test]
fn plaintext_warns_of_rows_that_golly_would_split() {
    let warnings = write(&document("o30000bo!"), Format::Plaintext, std::io::sink()).unwrap();
    assert!(warnings[0].to_string().contains("Golly"));
}

fn troubles_golly(document: &Document, format: Format) -> bool {
    let warnings = write(document, format, std::io::sink()).unwrap();
    warnings.iter().any(|warning| warning.to_string().contains("Golly"))
}

/// The edges are where bgolly 3.3 starts to put a cell in the wrong place.
#[test]
fn cells_that_golly_would_misplace_are_warned_of() {
    let edge = 1i64 << 31;
    let inside = [(edge - 1, 0), (-edge, 0), (0, edge), (0, 1 - edge)];
    let outside = [(edge, 0), (-edge - 1, 0), (0, edge + 1), (0, -edge)];
    for (cells, is_misplaced) in [(inside, false), (outside, true)] {
        for cell in cells {
            let far = Document::new(World::default().with_pattern(&at(&[cell])));
            let troubles = ALL_FORMATS.map(|format| troubles_golly(&far, format));
            assert_eq!(troubles, [is_misplaced, false, is_misplaced, false], "{cell:?}");
        }
    }
}

#[test]
fn macrocell_warns_of_the_rules_that_golly_refuses_in_it() {
    let refused = ["Bosco", "B0/S", "B03/S23", "B0/S5H", "B02a/S2"];
    for rule in refused.into_iter().chain(["B0/S8", "B0/S6H", "B0/S4V", "B2/S"]) {
        let original = Document::new(world(GLIDER, rule, ""));
        assert_eq!(troubles_golly(&original, Format::Macrocell), refused.contains(&rule), "{rule}");
        assert!(!troubles_golly(&original, Format::Rle));
    }
}

#[test]
fn a_long_rule_with_commas_comes_back_from_a_file() {
    let evens: Vec<String> = (1..800).map(|half| (2 * half).to_string()).collect();
    let listed = format!("R20,C3,S{},B3,N@{}", evens.join(","), "f".repeat(420));
    let weighted = format!("R20,C3,S5,B3,NW{},021", "01".repeat(41 * 41));
    for rule in ["R5,C0,M1,S34..58,B34..45,NM", &listed, &weighted] {
        let start = world("OO .O", rule, "T50,44");
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(document(written(&Document::new(start.clone()), format)).world, start);
        }
        let spaced = rule.replace(',', ", ");
        for text in
            [format!("!Rule: {rule}\nOO\n.O"), format!("x = 2, y = 2, rule = {spaced}\n2o$bo!")]
        {
            assert_eq!(document(text).world.rule(), start.rule());
        }
    }
}

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let original = document(GLIDERS[0]);
    for (name, start) in [
        ("a.rle", &b"#N"[..]),
        ("a.CELLS", b"!Name"),
        ("a.b.lif", b"#Life 1.06"),
        ("a.mc", b"[M2]"),
        ("a.mc.GZ", b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        assert_eq!(save(&path, &original).unwrap(), []);
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(open(&path).unwrap().document, original);
    }
    let message = save(&folder.path().join("a.gz"), &original).unwrap_err().to_string();
    assert!(message.contains("a.gz") && message.contains(".rle, .cells"), "{message}");
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let [bad, missing] = ["bad.rle", "missing.rle"].map(|name| folder.path().join(name));
    fs::write(&bad, "x = 1, y = 1\n?!").unwrap();
    for (path, cause) in [(&*bad, "line 2"), (&*missing, "os error"), (folder.path(), "a folder")] {
        let message = open(path).unwrap_err().to_string();
        let is_named = message.starts_with(path.to_str().unwrap());
        assert!(is_named && message.contains(cause), "{message}");
    }
}
