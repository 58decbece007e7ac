//! Writes a document in a chosen format, once it is known to fit, and says what is lost.

use super::error::{WriteCause, WriteError};
use super::limits::{MAX_BYTES, MAX_FLAT_BLOCKS, MAX_LISTED_CELLS};
use super::warning::{Concern, Warning};
use super::{Document, Format, life, macrocell, plaintext, rle};
use crate::pattern::{Block, Pattern};
use crate::rule::Rule;
use std::io::{self, BufWriter, Write};

/// Golly starts a new row after so many characters.
const GOLLY_LINE_LENGTH: i64 = 20_000;

/// Writes a document, and lists what the format could not hold.
///
/// A pattern too large for a format that spells out every row is refused before anything is written.
pub fn write(
    document: &Document,
    format: Format,
    output: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    let (document, concerns) = reduced(document, format);
    if !fits(&document, format) {
        let is_macrocell = format == Format::Macrocell;
        return Err(WriteError(if is_macrocell {
            WriteCause::TooIntricate
        } else {
            WriteCause::TooLarge(format)
        }));
    }
    let mut output = BufWriter::with_capacity(1 << 16, output);
    let written = write_text(&document, format, &mut output).and_then(|()| output.flush());
    written.map_err(|error| WriteError(WriteCause::Io(error)))?;
    Ok(concerns.into_iter().map(Warning).collect())
}

fn write_text(document: &Document, format: Format, output: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Rle => rle::write(document, output),
        Format::Plaintext => plaintext::write(document, output),
        Format::Life106 => life::write(document, output),
        Format::Macrocell => macrocell::write(document, output),
    }
}

/// The document with only the cells that the format can hold, and all that is lost.
fn reduced(document: &Document, format: Format) -> (Document, Vec<Concern>) {
    let mut document = document.clone();
    if matches!(format, Format::Rle | Format::Macrocell) {
        return (document, Vec::new());
    }
    let world = &mut document.world;
    let living = world.pattern.limited_to(2);
    let fading = world.pattern.population() - living.population();
    world.pattern = living;
    let width = world.pattern.bounds().map_or(0, |bounds| bounds.width);
    let is_too_wide = format == Format::Plaintext && width >= GOLLY_LINE_LENGTH;
    let concerns = [
        is_too_wide.then_some(Concern::TooWideForGolly),
        (world.rule != Rule::life()).then(|| Concern::RuleLost(format, world.rule.to_string())),
        (fading > 0).then_some(Concern::StatesLost(format, fading)),
        (!world.topology.is_infinite()).then_some(Concern::GridLost(format, world.topology)),
        (world.generation > 0).then_some(Concern::GenerationLost(format, world.generation)),
    ];
    (document, concerns.into_iter().flatten().collect())
}

/// Whether the text will be short enough to be read again.
fn fits(document: &Document, format: Format) -> bool {
    let pattern = &document.world.pattern;
    let Some(bounds) = pattern.bounds() else { return true };
    let longest = match format {
        // Its text is never more than a few times the size of the tree.
        Format::Macrocell => {
            return pattern.bytes() <= MAX_BYTES / 16
                || write_text(document, format, &mut Allowance(MAX_BYTES)).is_ok();
        }
        // The writer holds a whole row, and spends time on every empty one.
        Format::Plaintext if bounds.width.max(bounds.height) > MAX_BYTES as i64 / 2 => {
            return false;
        }
        Format::Life106 if pattern.population() > MAX_LISTED_CELLS as u128 => return false,
        Format::Rle => rle::longest_body(pattern),
        Format::Plaintext => bounds.grown(1).area(),
        Format::Life106 => pattern.population() * 40,
    };
    longest <= MAX_BYTES as u128
        || has_few_blocks(pattern)
            && write_text(document, format, &mut Allowance(MAX_BYTES)).is_ok()
}

fn has_few_blocks(pattern: &Pattern) -> bool {
    pattern.squares(Block::LEVEL).0 <= MAX_FLAT_BLOCKS
}

/// Discards so many bytes, and fails at any more.
struct Allowance(usize);

impl Write for Allowance {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
