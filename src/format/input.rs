//! Reads a pattern of any format.

use super::draft::{Draft, Reading};
use super::error::{Cause, Fault, ReadError};
use super::lines::line_number;
use super::notes::Layout;
use super::{decode, sniff, unpack};
use std::io::Read;

/// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, macrocell or an apgcode, gzipped or not.
///
/// A PNG or GIF that Lifeforms exported gives the pattern that it shows.
///
/// ```
/// let glider = lifeforms::read(b"bo$2bo$3o!")?.document.world;
/// assert_eq!(glider.pattern().population(), 5);
/// # Ok::<(), lifeforms::ReadError>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    let contents = unpack::contents(bytes).map_err(Cause::without_line)?;
    let text = decode::text_of(&contents).map_err(Cause::without_line)?;
    let (reading, _) = read_text(&text, Draft::default)?;
    Ok(reading)
}

/// Reads a stream to its end, or until it proves too long.
pub fn read_from(input: impl Read) -> Result<Reading, ReadError> {
    read(&unpack::gather(input, 0).map_err(Cause::without_line)?)
}

/// The first pattern in a text, and where its notes lie.
pub fn read_text(text: &str, new_draft: fn() -> Draft) -> Result<(Reading, Layout), ReadError> {
    let outcome = match read_into(new_draft(), text) {
        Err(Fault { cause: Cause::OnlyCounted, .. }) => read_into(new_draft().trusting(), text),
        outcome => outcome,
    };
    outcome.map_err(|Fault { offset, cause }| ReadError {
        line: offset.map(|offset| line_number(text, offset)),
        cause,
    })
}

fn read_into(mut draft: Draft, text: &str) -> Result<(Reading, Layout), Fault> {
    let found = sniff::find(text)?;
    let pattern = (found.reader)(text, found.start, &mut draft)?;
    let layout = draft.notes.take_layout();
    Ok((draft.finish(&pattern)?, layout))
}
