//! A reading knows whether its document is all that its file holds.

use super::*;
use lifeforms_core::testing::zipped;
use proptest::prelude::*;
use proptest::sample::select;

fn loss(bytes: impl AsRef<[u8]>, format: Format) -> Option<String> {
    reading(bytes).loss_if_overwritten(format).map(|loss| loss.to_string())
}

#[test]
fn a_file_that_is_all_pattern_may_be_replaced() {
    for text in [
        "#CXRLE Pos=-1,2 Gen=3\r\n#N Name\r\n\r\nx = 3, y = 1, rule = Seeds:T9,9\r\n3o! #C one\r\n#C two",
        "\u{feff}#r 23/36\n  x = 3, y = 1\n#C within\n3o!\n\n\x1a",
        "!Name: Glider\n!Rule: B36/S23\n.O.\n..O\nOOO\n!below",
        "#Life 1.05\n#D Blocks\n#N\n#P 0 0\n**\n\n#P 5 5\n**",
        "[M2] (golly 3.3)\n#R B3/S23\n#G 5\n*$\n4 1 0 0 0\n",
        "x = 1, y = 1, rule = Own\nA!\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none",
        GLIDERS[8],
        "xq4_153",
        "0,1,0\r\n0,0,1\r\n1,1,1\r\n",
        "x,y\n1,0\n2,1\n0,2\n",
        "1 0 # its nose\n2 1\n0 2",
    ] {
        assert_eq!(loss(text, Format::Rle), None, "{text}");
        assert_eq!(loss(gzipped(text.as_bytes()), Format::Macrocell), None, "{text}");
    }
    assert_eq!(loss("0,0,0\n1,1,1\n0,0,0", Format::Csv), None);
    assert_eq!(loss(GLIDERS[2], Format::Plaintext), None);
}

#[test]
fn whatever_is_left_out_is_named() {
    for (text, words) in [
        ("x = 3, y = 1\n3o!\nFound in 1970.", "line 3"),
        ("x = 3, y = 1\n3o! a blinker", "line 2"),
        ("Dear all,\nx = 3, y = 1\n3o!", "line 1"),
        ("Look: [code]#N Blinker\n3o![/code]", "line 1"),
        ("x = 3, y = 1\n3o!\nx = 1, y = 1\no!", "only the first"),
        ("#Life 1.06\n0 0\n#Life 1.06\n5 5", "only the first"),
        ("x = 3, y = 1\n3o!\n\n.O.\nOOO", "line 4 looks like cells"),
        ("x = 3, y = 1, color = red\n3o!", "line 1"),
        ("#C\n#P 5 5\nx = 3, y = 1\n3o!", "line 2"),
        ("#r 23/36\nx = 3, y = 1, rule = Life\n3o!", "line 1"),
        ("#CXRLE Pos=0,0 Zoom=4\nx = 3, y = 1\n3o!", "line 1"),
        ("#Life 1.05\n#N\n#R 23/36\n***", "two rules"),
        ("!Rule: B36/S23 has a replicator\nOOO", "line 1"),
        ("!\n2k3h@!\n3O", "line 2"),
        ("#MCell 4.20\n#SPEED 20\n#L 3A", "line 2"),
        ("x = 3, y = 1\n3o!\n@RULE Unused\n@COLORS", "a rule's text"),
        ("<pre>x = 3, y = 1\n3o!</pre>", "a web page"),
        ("!\n.....\n.OOO.\n.....", "dead margin"),
        ("Glider\n0,1,0\n0,0,1\n1,1,1", "line 1"),
        ("Glider\n.O.\n..O\nOOO", "line 1"),
        ("1 0\n2 1 // its wing\n0 2", "line 2"),
        ("x,y,note\n1,0,nose\n2,1,wing\n0,2,back", "column"),
        ("0: .O.\n1: ..O\n2: OOO", "column"),
        ("glider = [[0,1,0], [0,0,1], [1,1,1]]", "source code"),
    ] {
        let loss = loss(text, Format::Rle).expect(text);
        assert!(loss.contains(words), "{loss}, in {text}");
    }
    assert!(loss(zipped(&[("a.rle", GLIDERS[0])]), Format::Rle).unwrap().contains("zip"));
    assert!(loss(png_holding(&gzipped(b"3o!")), Format::Rle).unwrap().contains("image"));
    assert!(loss("!Rule: Seeds\nOOO", Format::Plaintext).unwrap().contains("cannot hold the rule"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_stray_word_is_refused_or_kept_or_left_over(
        text in select(&GLIDERS[..]),
        place in 0..8usize,
        stray in select(&["{}\n", "#C {}\n", "! {}\n", "#P {}\n", "#X {}\n", " {} ", "[code]{}\n"][..]),
    ) {
        let at = text.match_indices('\n').nth(place).map_or(0, |(at, _)| at + 1);
        let changed = [&text[..at], &stray.replace("{}", "Quince"), &text[at..]].concat();
        if let Ok(reading) = read(changed.as_bytes()) {
            let is_kept = written(&reading.document, Format::Rle).contains("uince");
            prop_assert!(is_kept || reading.loss_if_overwritten(Format::Rle).is_some(), "{}", changed);
        }
    }
}
