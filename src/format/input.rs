//! Reads a pattern of any format.

use super::draft::{Draft, Reading};
use super::error::{Cause, Fault, ReadError};
use super::lines::line_number;
use super::sniff::{self, Found};
use super::{apgcode, life, macrocell, plaintext, rle, unpack};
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
    let text = unpack::text_of(bytes).map_err(Cause::without_line)?;
    read_text(&text).map_err(|Fault { offset, cause }| ReadError {
        line: offset.map(|offset| line_number(&text, offset)),
        cause,
    })
}

/// Reads a stream to its end, or until it proves too long.
pub fn read_from(input: impl Read) -> Result<Reading, ReadError> {
    read(&unpack::gather(input, 0).map_err(Cause::without_line)?)
}

fn read_text(text: &[u8]) -> Result<Reading, Fault> {
    match sniff::find(text)? {
        Found::Rle(start) => rle::read(text, start),
        Found::Plaintext(start) => plaintext::read(text, start),
        Found::Life(start) => life::read(text, start),
        Found::Macrocell(start) => macrocell::read(text, start),
        Found::Apgcode(line) => {
            let pattern =
                apgcode::decode_bytes(line.text).map_err(|cause| cause.at(line.offset))?;
            Draft::default().finish(&pattern)
        }
    }
}
