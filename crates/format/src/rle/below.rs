//! What follows the closing `!`: more comments, talk, or another pattern.

use super::Header;
use crate::error::Cause;
use crate::life;
use crate::read::draft::Draft;
use crate::read::lines::Lines;
use crate::read::text::{after, after_word, is_digit};
use crate::warning::Concern;

/// Reads the text from `start`, where the cells have ended.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<(), Cause> {
    let below = Lines::starting_at(text, start);
    let mut end = text.len();
    if below.has_ahead(shows_another_pattern) {
        draft.warn(Concern::MorePatterns);
        end = end_of_own_comments(below);
    }
    draft.notes.add_below(Lines::starting_at(&text[..end], start), '#')
}

/// Where the first pattern's comments end, when a second pattern follows.
///
/// Those right below the `!` are its own if something parts them from the second pattern: a blank
/// line, talk, or a tag that opens a file.
fn end_of_own_comments(mut below: Lines<'_>) -> usize {
    let _rest_of_closing_line = below.next();
    let end_of_closing_line = below.offset();
    for line in below {
        let opens_file =
            ["#N", "#O", "#CXRLE"].iter().any(|tag| after_word(line.text, tag).is_some())
                || starts_other_format(line.text);
        if opens_file {
            return line.start;
        }
        if !line.is_comment() {
            let is_second_pattern = line.text.contains('$') || Header::find(line.text).is_some();
            return if is_second_pattern { end_of_closing_line } else { line.start };
        }
    }
    end_of_closing_line
}

/// Whether a line is nothing but runs, and no word such as "boo!".
pub fn resembles_runs(line: &str) -> bool {
    let runs = line.strip_suffix('!').unwrap_or(line);
    runs.chars().all(|symbol| is_digit(symbol) || "bo$".contains(symbol))
        && runs.contains('o')
        && (runs.contains('$') || runs.contains(is_digit) && runs.len() < line.len())
}

/// Whether a line is a header, or the last line of more cells.
fn shows_another_pattern(line: &str) -> bool {
    let rest = line.trim_start_matches(|symbol| is_digit(symbol) || "bo$.A".contains(symbol));
    let runs = &line[..line.len() - rest.len()];
    runs.contains('$') && rest.starts_with('!')
        || Header::parse(line).is_some_and(|header| header.is_certain)
        || starts_other_format(line)
}

fn starts_other_format(line: &str) -> bool {
    after(line, "[M2]").is_some() || life::version(line).is_some_and(|version| !version.is_empty())
}
