//! Writes a document in a chosen format, once it is known to fit.

pub mod losses;
pub mod rename;
pub mod rows;

use crate::error::WriteError;
use crate::read::limits::{MAX_BYTES, MAX_FLAT_BLOCKS, MAX_LISTED_CELLS};
use crate::read::memory;
use crate::{Document, Format, Warning, life, macrocell, plaintext, rle};
use lifeforms_core::pattern::Block;
use lifeforms_core::{Topology, Worded, World, message};
use losses::{holds_everything, losses, trouble_elsewhere};
use rows::for_each_row;
use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

/// Writes a document, and lists what the format could not hold.
///
/// A pattern too large for a format that spells out every row is refused before anything is written.
pub fn write(
    document: &Document,
    format: Format,
    output: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    let failed = |error: io::Error| WriteError(error.message());
    check_holds(format, document.world.topology())?;
    let reduced = reduced(document, format).map_err(failed)?;
    if !fits(&reduced, format).map_err(failed)? {
        return Err(WriteError(match format {
            Format::Macrocell => message!(
                "as macrocell the pattern would take more than the {0} MiB that can be read again",
                MAX_BYTES >> 20
            ),
            _ => message!("the pattern is too large for {0}; save it as macrocell (.mc)", format),
        }));
    }
    let mut output = BufWriter::with_capacity(1 << 16, output);
    write_text(&reduced, format, &mut output).map_err(failed)?;
    output.flush().map_err(failed)?;
    let trouble = trouble_elsewhere(&reduced.world, format);
    Ok(trouble.into_iter().chain(losses(document, format)).map(Warning).collect())
}

/// Refuses a grid that the format would have to spell out whole, and cannot.
pub fn check_holds(format: Format, grid: Topology) -> Result<(), WriteError> {
    match format {
        Format::Csv if !grid.is_finite() => Err(WriteError(message!(
            "CSV holds a bounded world whole, and this one is infinite; give it a size, or save it as RLE (.rle)"
        ))),
        Format::Csv if 2 * grid.area().area() > MAX_BYTES as u128 => Err(WriteError(message!(
            "as CSV the world would take more than {0} MiB; make it smaller, or save it as RLE (.rle)",
            MAX_BYTES >> 20
        ))),
        _ => Ok(()),
    }
}

fn write_text(document: &Document, format: Format, output: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Rle => rle::write(document, output),
        Format::Plaintext => plaintext::write(document, output),
        Format::Life106 => life::write(document, output),
        Format::Macrocell => macrocell::write(document, output),
        Format::Csv => write_csv(&document.world, output),
    }
}

/// The document with only the cells that the format can hold.
fn reduced(document: &Document, format: Format) -> io::Result<Cow<'_, Document>> {
    if holds_everything(format) || document.world.rule().states() == 2 {
        return Ok(Cow::Borrowed(document));
    }
    memory::check(document.world.pattern().bytes() + document.comments.len())?;
    let mut document = document.clone();
    document.world = document.world.with_pattern(&document.world.living_cells());
    Ok(Cow::Owned(document))
}

/// Whether the text will be short enough to be read again.
fn fits(document: &Document, format: Format) -> io::Result<bool> {
    let pattern = document.world.pattern();
    let Some(bounds) = pattern.bounds() else { return Ok(true) };
    let longest = match format {
        Format::Csv => return Ok(true),
        // Its text is never more than a few times the size of the tree.
        Format::Macrocell => 16 * pattern.bytes() as u128,
        // The writer spends time on every empty row and column.
        Format::Plaintext if bounds.width.max(bounds.height) > MAX_BYTES as i64 / 2 => {
            return Ok(false);
        }
        Format::Life106 if pattern.population() > MAX_LISTED_CELLS as u128 => return Ok(false),
        Format::Rle => rle::longest_body(pattern),
        Format::Plaintext => bounds.grown(1).area(),
        Format::Life106 => pattern.population() * 40,
    };
    if longest <= MAX_BYTES as u128 {
        return Ok(true);
    }
    if format != Format::Macrocell {
        // Counting the blocks holds a table of them.
        memory::check(2 * pattern.bytes())?;
        let (blocks, _) = pattern.squares(Block::LEVEL);
        if blocks > MAX_FLAT_BLOCKS {
            return Ok(false);
        }
    }
    match write_text(document, format, &mut Allowance(MAX_BYTES)) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(false),
        outcome => outcome.map(|()| true),
    }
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

/// A bounded world whole, as rows of `0,1` that a spreadsheet or `diff` can take.
fn write_csv(world: &World, output: &mut dyn Write) -> io::Result<()> {
    let area = world.topology().area();
    // So few rows of two numbers could be taken for a list of cells.
    if area.width == 2 && area.height <= 4 {
        writeln!(output, "{}x{}", area.width, area.height)?;
    }
    let mut dead_row = b"0,".repeat(area.width as usize);
    dead_row.pop();
    dead_row.push(b'\n');
    let mut next_y = area.y;
    for_each_row(world.pattern(), &mut |row| {
        for _ in next_y..row.y {
            output.write_all(&dead_row)?;
        }
        next_y = row.y + 1;
        let mut line = dead_row.clone();
        let mut digits = line.iter_mut().step_by(2);
        row.for_each_run(area.x, |length, state| {
            for digit in digits.by_ref().take(length as usize) {
                *digit += state;
            }
            Ok(())
        })?;
        output.write_all(&line)
    })?;
    for _ in next_y..area.bottom() {
        output.write_all(&dead_row)?;
    }
    Ok(())
}
