//! Takes a terminal's escape codes out of what a program printed.

use crate::prelude::*;

const ESCAPE: char = '\u{1b}';

/// Starts a line above which the screen was cleared, so that a new figure begins.
pub const FORM_FEED: char = '\u{c}';

/// The text that a terminal would show, or `None` if it has no escape codes.
pub fn shown(text: &str) -> Result<Option<String>, Cause> {
    if !text.contains(ESCAPE) {
        return Ok(None);
    }
    if is_drawn_in_colour_alone(text) {
        return Err(Cause::OtherKind(message!(
            "a terminal's output whose cells differ only in colour; print two different marks"
        )));
    }
    memory::check(2 * text.len())?;
    let mut shown = String::with_capacity(text.len());
    let mut is_line_empty = true;
    let starts = text.match_indices(ESCAPE).map(|(at, _)| at);
    let ends = starts.clone().chain([text.len()]);
    for piece in [0].into_iter().chain(starts).zip(ends).map(|(start, end)| &text[start..end]) {
        let (moves, is_new_screen) = match code_starting(piece) {
            Some((place, 'H' | 'f')) => (true, matches!(place, "" | ";" | "0;0" | "1;1" | "1;0")),
            Some(("2" | "3", 'J') | (_, 'A' | 'F')) => (true, true),
            _ => (piece.starts_with("\u{1b}c"), true),
        };
        if moves && !is_line_empty {
            shown.push('\n');
            is_line_empty = true;
        }
        if moves && is_new_screen {
            shown.push(FORM_FEED);
        }
        // The library would drop these too.
        const KEPT: [char; 3] = ['\t', '\r', FORM_FEED];
        for part in piece.split_inclusive(KEPT) {
            let bare = part.trim_end_matches(KEPT);
            let visible = strip_ansi_escapes::strip_str(bare) + &part[bare.len()..];
            if !visible.is_empty() {
                is_line_empty = visible.ends_with(['\r', '\n']);
            }
            shown.push_str(&visible);
        }
    }
    Ok(Some(shown))
}

/// The parameters and the letter of the code, such as `ESC[1;32m`, that starts a text.
fn code_starting(text: &str) -> Option<(&str, char)> {
    let code = text.strip_prefix("\u{1b}[")?;
    let (end, letter) = code.char_indices().find(|(_, symbol)| symbol.is_ascii_alphabetic())?;
    Some((&code[..end], letter))
}

/// Whether some line shows one symbol in two colours, and no coloured line shows two symbols.
fn is_drawn_in_colour_alone(text: &str) -> bool {
    let mut has_two_colours = false;
    for line in text.lines().filter(|line| line.matches(ESCAPE).count() >= 3) {
        let runs = line.match_indices(ESCAPE).filter_map(|(at, _)| {
            let (colour, _) = code_starting(&line[at..]).filter(|code| code.1 == 'm')?;
            let run = line[at + colour.len() + 3..].split(ESCAPE).next()?;
            Some(run.chars().map(move |symbol| (symbol, colour)))
        });
        let mut cells = runs.flatten();
        let Some(first) = cells.next() else { continue };
        for (symbol, colour) in cells {
            if symbol != first.0 {
                return false;
            }
            has_two_colours |= colour != first.1;
        }
    }
    has_two_colours
}
