//! Text as people save and paste it reads as the clean file does.

use super::*;

#[track_caller]
fn assert_unchanged_by<T: AsRef<[u8]>>(change: impl Fn(&str) -> T) {
    for text in GLIDERS {
        assert_eq!(document(change(text)), document(text), "{text}");
    }
}

#[test]
fn any_encoding() {
    assert_unchanged_by(|text| format!("\u{feff}{text}"));
    assert_unchanged_by(|text| text.chars().map(|c| c as u8).collect::<Vec<_>>());
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = |text: &str| format!("{mark}{text}").encode_utf16().collect::<Vec<_>>();
            assert_unchanged_by(|text| units(text).into_iter().flat_map(order).collect::<Vec<_>>());
        }
    }
}

#[test]
fn each_line_may_have_its_own_encoding() {
    let mixed = b"\xef\xbb\xbf#N Voil\xc3\xa0\n#C \x93Caf\xe9\x94 \x80\nbo$2bo$3o!";
    let Document { name, comments, .. } = document(mixed);
    assert_eq!([name, comments], ["Voilà", "“Café” €"]);
}

#[test]
fn talk_that_starts_as_another_kind_of_file_does() {
    for talk in ["GIF of a glider", "BC", "MZ", "BMW", "See %PDF-1.4"] {
        assert_unchanged_by(|text| format!("{talk}\n{text}"));
    }
}

#[test]
fn gzip_in_several_members_or_padded_or_twice() {
    for padding in [&[][..], &[0], &[0; 512]] {
        let packed = |text: &str| {
            let (first, second) = text.as_bytes().split_at(5);
            [&gzipped(first), padding, &gzipped(second), padding].concat()
        };
        assert_unchanged_by(packed);
        assert_unchanged_by(|text| png_holding(&packed(text)));
    }
    assert_refused(
        [&gzipped(b"3o!")[..], b"\0\0 and then some junk"].concat(),
        "gzip data is damaged",
    );

    assert_unchanged_by(|text| gzipped(&gzipped(text.as_bytes())));
}

#[test]
fn any_line_break() {
    for line_break in ["\r\n", "\r", "\r\r\n"] {
        assert_unchanged_by(|text| text.replace('\n', line_break));
    }
    assert_unchanged_by(|text| text.trim_end().to_owned());
    assert_unchanged_by(|text| format!("{text}\x1a"));
    assert_unchanged_by(|text| format!("{text}\0"));
}

#[test]
fn any_spaces() {
    for space in ["  ", "\t", "\u{a0}", "\u{202f}"] {
        assert_unchanged_by(|text| {
            text.lines().map(|line| format!("{space}{line}\n")).collect::<String>()
        });
        assert_unchanged_by(|text| text.replace('\n', &format!("{space}\n")));
    }
    assert_unchanged_by(|text| text.replace(' ', "\u{a0}"));
    assert_unchanged_by(|text| format!("\n \n{text}\n\n"));
}

#[test]
fn blank_lines_where_they_are_not_rows() {
    for text in GLIDERS.into_iter().filter(|text| !text.contains(".O")) {
        assert_eq!(document(text.replace('\n', "\n\n")), document(text));
    }
}

#[test]
fn any_letter_case_and_any_live_symbol() {
    for text in GLIDERS {
        assert_eq!(cells(text.to_uppercase()), glider());
        // In MCell a small letter is a prefix, so its meaning would be a guess.
        if !text.starts_with("#MCell") {
            assert_eq!(cells(text.to_lowercase()), glider());
        }
        assert_eq!(cells(text.replace('O', "*")), glider());
    }
    assert_eq!(cells("X = 3, Y = 3, RULE = /2/3\nBO$2BO$3O!"), glider());
}

#[test]
fn a_header_of_the_wrong_size() {
    for size in ["x = 1, y = 1", "x = 0, y = 0", "x = -3, y = 99999999999999999999999"] {
        assert_eq!(cells(format!("{size}\nbo$2bo$3o!")), glider());
    }
}

#[test]
fn talk_and_markup_around_the_pattern() {
    for (above, below) in [
        ("A glider\n", ""),
        ("Hi bob! It cost $3, and x = 3, y = 4 is where it goes.\n2024\n\n", "\nThanks, all.\n"),
        ("[code]", "[/code]"),
        ("Look: [CODE]\n", "[/CODE] Nice, no?"),
        ("Try [code=text]", "[/code]"),
        ("```\n", "```\n"),
        ("Here it is:\n\n```rle\n", "```\nEnjoy"),
        ("~~~\n", "~~~"),
    ] {
        assert_unchanged_by(|text| format!("{above}{text}{below}"));
    }
    assert_unchanged_by(|text| format!("[code]{}[/code]", text.trim_end()));
    assert_eq!(cells("A block\nOO\nOO"), drawn("OO OO"));
    assert_eq!(cells("Try `bo$2bo$3o!` now"), glider());
    assert_eq!(cells("x = 3, y = 3\nbo$2bo$3o!5o$ is ignored"), glider());
    assert_eq!(cells_despite("line 3 looks like cells", "x = 3, y = 3\nbo$2bo$3o!\n3o!"), glider());
    let page = document("<pre>#N Caf&eacute; &lt;&#x32;&gt; R&D\nbo&dollar;2bo&#36;3o&excl;</pre>");
    assert_eq!((&*page.name, page.world.pattern()), ("Café <2> R&D", &glider()));
}
