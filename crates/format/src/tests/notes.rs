//! Notes are kept wherever they stand, and can be changed alone.

use super::*;
use crate::with_notes;

const HEADER: &str = "x = 3, y = 3, rule = B3/S23";

fn comments(text: &str) -> String {
    reading(text).document.comments
}

fn renamed(text: &str, name: &str, comments: Option<&str>) -> String {
    let bytes = with_notes(text.as_bytes(), name, comments, &Default::default());
    String::from_utf8(bytes.unwrap().expect(text)).unwrap()
}

#[test]
fn comments_below_rle_are_kept_and_saved() {
    let text = format!("#C one\n{HEADER}\nbo$2bo$3o! #C two\n\nThanks!\n#C three\n#O Author\n");
    let read = document(text);
    assert_eq!([&read.comments, &read.author], ["one\ntwo\nthree", "Author"]);
    assert_eq!(document(written(&read, Format::Rle)), read);
}

#[test]
fn comments_end_with_their_code_block() {
    assert_eq!(comments("[code]bo$2bo$3o!\n#C [[ ZOOM 4 ]][/code]\n# Heading"), "[[ ZOOM 4 ]]");
    assert_eq!(comments("```\nbo$2bo$3o!\n#C in\n```\n# Heading"), "in");
}

#[test]
fn a_second_pattern_keeps_its_own_comments() {
    for (between, first) in [
        ("\n#C second", ""),
        ("\n\n#C second\n", ""),
        ("\n#N Second\n#C second\n", ""),
        (" #C first\n#C second", "first"),
        ("\n#C first\n\n#C second", "first"),
        ("\n#C first\nAnd another:\n#C second", "first"),
        ("\n#C first\n#N Second\n#C second", "first"),
    ] {
        for second in [HEADER, "o$o!"] {
            let text = format!("{HEADER}\nbo$2bo$3o!{between}\n{second}\n3o!");
            let Reading { document, warnings, .. } = reading(&text);
            assert_eq!([&*document.name, &*document.comments], ["", first], "{text}");
            assert!(warnings[0].to_string().contains("only the first"));
        }
    }
    for second in ["#Life 1.06\n#D second\n0 0", "[M2]\n#C second"] {
        assert_eq!(comments(&format!("bo$2bo$3o!\n#C first\n{second}")), "first");
    }
}

#[test]
fn every_format_keeps_comments_beyond_talk() {
    for (pattern, mark) in [
        ("bo$2bo$3o!", "#C"),
        (".O.\n..O\nOOO", "!"),
        ("#Life 1.05\n.*", "#D"),
        ("#Life 1.06\n1 0", "#D"),
        ("[M2]\n*$\n4 1 0 0 0", "#C"),
    ] {
        let text = format!("{mark} above\nSome talk\n{pattern}\nMore talk\n{mark} below");
        assert_eq!(comments(&text), "above\nbelow", "{text}");
    }
    assert_eq!(comments("#C above\nxq4_153\n#C below"), "above\nbelow");
}

#[test]
fn a_comment_among_capital_cells_is_kept_once() {
    assert_eq!(comments("x = 3, y = 3\n#C once\nBO$2BO$3O!"), "once");
}

#[test]
fn renaming_changes_only_the_name() {
    let text = "Look:\r\n#N Old\r\n#D as it was\r\nx = 3, y = 1, rule = LifeHistory\r\nABE!\r\n\
        #C below\r\n\r\n#N Second\r\nx = 1, y = 1\r\no!";
    assert_eq!(renamed(text, "New", None), text.replace("Old", "New"));
    assert_eq!(renamed(text, "", None), text.replace("#N Old\r\n", ""));
    let expected = text.replace("#D as it was", "#C a\r\n#C b").replace("#C below\r\n", "");
    assert_eq!(renamed(text, "Old", Some("a\nb")), expected);
}

#[test]
fn a_new_name_goes_where_its_format_expects_it() {
    for (before, line, after) in [
        ("#CXRLE Pos=1,1\n", "#N New\n", "x = 1, y = 1\no!"),
        ("\u{feff}", "#N New\n", "bo$2bo$3o!"),
        ("[code]", "\n#N New\n", "bo$2bo$3o![/code]"),
        ("", "!Name: New\n", " O\n  O\nOOO"),
        ("#Life 1.05\n", "#D Name: New\n", "#N\n*"),
        ("[M2]\n", "#N New\n", "#R B3/S23\n*$\n4 1 0 0 0"),
    ] {
        let expected = format!("{before}{line}{after}");
        assert_eq!(renamed(&format!("{before}{after}"), "New", None), expected);
    }
}

#[test]
fn any_notes_can_be_given_to_any_text() {
    let with_backslash = "#O A\\n\n#N First\n#N Second\n#C C:\\new\nbo$2bo$3o!";
    // MCell has no line for a name.
    let with_names = GLIDERS.into_iter().filter(|text| !text.starts_with("#MCell"));
    for text in with_names.chain([with_backslash]) {
        for name in ["", "Plain", " two\nlines\\", "x = 1, y = 1"] {
            for comments in [None, Some("o!\n\n\\n ")] {
                let mut expected = document(text);
                expected.name = name.to_owned();
                expected.comments = comments.map_or(expected.comments, str::to_owned);
                let once = renamed(text, name, comments);
                assert_eq!(document(&once), expected, "{once}");
                expected.name = "C:\\next".to_owned();
                assert_eq!(document(renamed(&once, "C:\\next", None)), expected, "{once}");
            }
        }
    }
}

#[test]
fn renaming_keeps_gzip_and_declines_what_has_no_place_for_a_name() {
    let rename = |bytes: &[u8]| with_notes(bytes, "New", None, &Default::default());
    let packed = rename(&gzipped(GLIDERS[0].as_bytes())).unwrap().unwrap();
    assert!(packed.starts_with(b"\x1f\x8b"));
    assert_eq!(document(packed).name, "New");
    let png = png_holding(&gzipped(GLIDERS[0].as_bytes()));
    for bytes in [&png[..], b"xq4_153", GLIDERS[8].as_bytes()] {
        assert_eq!(rename(bytes).unwrap(), None);
    }
    assert!(rename(b"Dear all").is_err());
}
