//! Run-length encoding, with Golly's extensions for position, generation and many states.

pub mod body;
mod even_corner;
mod header;
mod stream;
mod write;

pub use even_corner::runs_alike_in_lifeviewer;
pub use header::Header;
pub use stream::{MIN_STREAMED_BYTES, read_streamed};
pub use write::{longest_body, rle_of_area, write};

use crate::prelude::*;
use crate::read::draft::position;
use crate::read::text::{
    after, after_word, integer_pair, is_digit, symbols, trim_start, unexpected, words,
};
use crate::{life, notes};
use lifeforms_core::{COORDINATE_LIMIT, Topology};

/// Reads the pattern whose header, or body if it has none, begins at `start`.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    let header = Header::parse(&text[start..]);
    let header_rule = header.and_then(|header| header.rule);
    let corner = read_above(&text[..start], header_rule, draft)?;
    draft.notes.set_home(start, &notes::HASH_TAGS);

    let body_start = start + header.map_or(0, |header| header.length);
    let body = body::read(text, body_start, draft)?;
    let has_other_keys = header.is_some_and(|header| header.has_other_keys);
    draft.mark_used(if has_other_keys { body_start } else { start }..body.end)?;
    let size = header.and_then(|header| header.size);
    if !body.is_closed {
        if body.pattern.is_empty() && size != Some((0, 0)) {
            let cause = Cause::Malformed(message!("not a pattern, or cut short: it has no cells"));
            return Err(cause.at(start));
        }
        draft.warn(message!("the pattern has no closing \"!\", so it may be cut short"));
    }
    read_below(text, body.end, draft)?;
    draft.states_position = corner.is_some();
    let corner =
        corner.unwrap_or_else(|| default_corner(draft.topology, size, body.pattern.bounds()));
    let is_odd_on_purpose =
        draft.states_position && even_corner::is_shifted(corner, &draft.rule, draft.generation);
    if draft.rule.definition().has_even_rle_corner() && !is_odd_on_purpose {
        return Ok(even_corner::placed(&body.pattern, corner, draft.topology));
    }
    draft.stated_area = size.and_then(|size| stated_area(corner, size, body.pattern.bounds()));
    Ok(body.pattern.translated(corner))
}

/// `cells` are counted from the corner.
fn stated_area(corner: Point, (width, height): (i64, i64), cells: Option<Rect>) -> Option<Rect> {
    let (right, bottom) = cells.map_or((0, 0), |cells| (cells.right(), cells.bottom()));
    let sides = [width.max(right), height.max(bottom)];
    let is_possible = sides.iter().all(|side| (1..=COORDINATE_LIMIT).contains(side));
    is_possible.then(|| Rect::new(corner.x, corner.y, sides[0], sides[1]))
}

/// Reads the text above the header, sets the rule, and gives the top-left corner if it is stated.
fn read_above(
    above: &str,
    header_rule: Option<&str>,
    draft: &mut Draft,
) -> Result<Option<Point>, Fault> {
    // The rule with its offset. The header's wins over a comment's.
    let mut rule = header_rule.map(|rule| (rule, above.len()));
    let mut corner = None;
    for line in Lines::new(above).filter(Line::is_comment) {
        if after_word(line.text, "#CXRLE").is_some() {
            corner = read_settings(line, draft).map_err(|cause| cause.at(line.offset))?.or(corner);
        } else if let Some(value) = after_word(line.text, "#R") {
            // With two numbers it gives a position, as `#P` does. Golly ignores both.
            if rule.is_none() && integer_pair(value).is_none() && !trim_start(value).is_empty() {
                rule = Some((value, line.offset));
                draft.mark_used(line.range())?;
            }
        } else if after_word(line.text, "#P").is_none() {
            draft.notes.add(line)?;
        }
    }
    if let Some((rule, offset)) = rule {
        draft.set_rule(rule).map_err(|cause| cause.at(offset))?;
    } else if Lines::new(above).any(mentions_rule) {
        draft.warn(message!(
            "the text mentions a rule, but no header says \"rule =\", so it opens as Life"
        ));
    }
    Ok(corner)
}

fn mentions_rule(line: Line<'_>) -> bool {
    !line.is_comment() && words(line.text).any(|word| after(word, "rule:").is_some())
}

/// Reads `#CXRLE Pos=-3,5 Gen=7`, and gives the position.
fn read_settings(line: Line<'_>, draft: &mut Draft) -> Result<Option<Point>, Cause> {
    memory::check(2 * line.text.len())?;
    let settings: String = symbols(line.text).skip("#CXRLE".len()).collect();
    let mut corner = None;
    let mut used = 0;
    if let Some(value) = setting(&settings, "Pos=") {
        let pair = integer_pair(value)
            .ok_or_else(|| unexpected(value, message!("a position like -3,5")))?;
        corner = Some(position(pair)?);
        used += "Pos=".len() + value.len();
    }
    if let Some(value) = setting(&settings, "Gen=") {
        draft.set_generation(value)?;
        used += "Gen=".len() + value.len();
    }
    if setting(&settings, "EmptyRow=") == Some("1") {
        draft.ends_in_empty_row = true;
        used += "EmptyRow=1".len();
    }
    if used == settings.len() {
        draft.mark_used(line.range())?;
    }
    Ok(corner)
}

/// The value after `key`. The settings have no spaces, so it ends where the next key starts.
fn setting<'a>(settings: &'a str, key: &str) -> Option<&'a str> {
    let rest = settings.char_indices().find_map(|(at, _)| after(&settings[at..], key))?;
    Some(match rest.split_once('=') {
        Some((with_key, _)) => with_key.trim_end_matches(|last: char| last.is_ascii_alphabetic()),
        None => rest,
    })
}

/// Where a pattern with no position goes: centred on a grid that it fits, as in Golly.
fn default_corner(grid: Topology, declared: Option<(i64, i64)>, cells: Option<Rect>) -> Point {
    let (grid_width, grid_height) = grid.size();
    let whole_grid = Rect::centred(grid_width.into(), grid_height.into());
    let (Some((width @ 1.., height @ 1..)), Some(cells)) = (declared, cells) else {
        return whole_grid.corner();
    };
    // A header that understates the size must not push cells off the grid.
    let frame = Rect::centred(width.max(cells.right()), height.max(cells.bottom()));
    let fits = !grid.is_infinite() && grid.area().encloses(frame);
    if fits { frame.corner() } else { whole_grid.corner() }
}

/// Reads what follows the cells: more comments, talk, or another pattern.
fn read_below(text: &str, start: usize, draft: &mut Draft) -> Result<(), Cause> {
    let below = Lines::starting_at(text, start);
    let mut end = text.len();
    if below.has_ahead(shows_another_pattern) {
        draft.warn_of_second_pattern();
        end = end_of_own_comments(below);
    }
    draft.notes.add_below(Lines::starting_at(&text[..end], start))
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

pub fn starts_other_format(line: &str) -> bool {
    after(line, "[M2]").is_some() || life::version(line).is_some_and(|version| !version.is_empty())
}
