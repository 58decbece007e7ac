//! Run-length encoding, with Golly's extensions for position, generation and many states.

mod body;
mod header;
mod write;

pub use header::Header;
pub use write::{longest_body, write};

use super::Reading;
use super::draft::{Draft, position};
use super::error::{Cause, Fault};
use super::lines::{Line, Lines};
use super::text::{after, after_word, integer_pair, unexpected, words};
use super::warning::Concern;
use crate::geometry::{Point, Rect, Topology};
use crate::message::message;

/// Reads the pattern whose header, or body if it has none, begins at `start`.
pub fn read(text: &[u8], start: usize) -> Result<Reading, Fault> {
    let mut draft = Draft::default();
    let header = Header::parse(&text[start..]);
    let mut rule = header.and_then(|header| Some((start, header.rule?)));
    let mut corner = None;
    for line in Lines::new(&text[..start]).filter(|line| line.is_comment()) {
        if let Some(settings) = after_word(line.text, "#CXRLE") {
            read_settings(settings, &mut draft, &mut corner).map_err(|c| c.at(line.offset))?;
        } else if let Some(value) = after_word(line.text, "#R").or(after_word(line.text, "#P")) {
            // With two numbers these give a position, which Golly ignores.
            let is_rule = integer_pair(value).is_none() && after(line.text, "#R").is_some();
            rule = rule.or(is_rule.then_some((line.offset, value)));
        } else {
            draft.notes.add(line.text);
        }
    }
    if let Some((offset, rule)) = rule {
        draft.set_rule(rule).map_err(|cause| cause.at(offset))?;
    } else if Lines::new(&text[..start]).any(mentions_rule) {
        draft.warn(Concern::RuleInTalk);
    }

    let body = body::read(text, start + header.map_or(0, |header| header.length), &mut draft)?;
    let size = header.and_then(|header| header.size);
    if !body.is_closed && body.pattern.is_empty() && size != Some((0, 0)) {
        return Err(
            Cause::Malformed(message!("not a pattern, or cut short: it has no cells")).at(start)
        );
    }
    draft.warn((!body.is_closed).then_some(Concern::NoClosingMark));
    draft.warn(Lines::starting_at(text, body.end).close(shows_another_pattern));
    draft.states_position = corner.is_some();
    let corner =
        corner.unwrap_or_else(|| default_corner(draft.topology, size, body.pattern.bounds()));
    draft.finish(&body.pattern.translated(corner))
}

fn mentions_rule(line: Line<'_>) -> bool {
    !line.is_comment() && words(line.text).any(|word| after(word, "rule:").is_some())
}

/// Whether a line below the closing `!` is a header, or the last line of more cells.
fn shows_another_pattern(line: &[u8]) -> bool {
    let runs = line.iter().take_while(|byte| byte.is_ascii_digit() || b"bo$.A".contains(byte));
    let (runs, rest) = line.split_at(runs.count());
    runs.contains(&b'$') && rest.starts_with(b"!")
        || Header::parse(line).is_some_and(|header| header.is_certain)
}

/// Reads `Pos=-3,5 Gen=7`.
fn read_settings(text: &[u8], draft: &mut Draft, corner: &mut Option<Point>) -> Result<(), Cause> {
    // Without their spaces, the values end where the next key starts.
    let text: Vec<u8> = words(text).flatten().copied().collect();
    let value_of = |key: &str| {
        let rest = (0..text.len()).find_map(|at| after(&text[at..], key))?;
        let end = rest.iter().position(|&byte| byte == b'=').unwrap_or(rest.len());
        let next_key = rest[..end].iter().rev().take_while(|byte| byte.is_ascii_alphabetic());
        Some(&rest[..if end < rest.len() { end - next_key.count() } else { end }])
    };
    if let Some(value) = value_of("Pos=") {
        let pair = integer_pair(value)
            .ok_or_else(|| unexpected(value, message!("a position like -3,5")))?;
        *corner = Some(position(pair)?);
    }
    value_of("Gen=").map_or(Ok(()), |value| draft.set_generation(value))
}

/// Where a pattern with no position goes: centred on a grid that it fits, as in Golly.
fn default_corner(grid: Topology, declared: Option<(i64, i64)>, cells: Option<Rect>) -> Point {
    let (grid_width, grid_height) = grid.size();
    let whole_grid = Rect::centred(grid_width.into(), grid_height.into());
    let fitted = declared.zip(cells).filter(|((width, height), _)| *width > 0 && *height > 0);
    // A header that understates the size must not push cells off the grid.
    let fitted =
        fitted.map(|((w, h), cells)| Rect::centred(w.max(cells.right()), h.max(cells.bottom())));
    let fitted = fitted.filter(|&frame| !grid.is_infinite() && grid.area().encloses(frame));
    fitted.unwrap_or(whole_grid).corner()
}
