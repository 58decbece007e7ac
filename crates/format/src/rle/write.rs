//! Writes RLE that Golly opens to the same cells in the same place.

use super::even_corner;
use crate::read::limits::MAX_BYTES;
use crate::rules::blocks;
use crate::write::rows::for_each_row;
use crate::{Document, Format, WriteError, notes};
use lifeforms_core::{Pattern, Point, Rect, Worded, World, message};
use std::io::{self, Write};

/// A line ends after the first item that passes this column, which keeps nearly all within 70.
const WRAP_COLUMN: usize = 64;

pub fn write(document: &Document, output: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    let bounds = match world.pattern().bounds() {
        Some(bounds) if world.rule().definition().has_even_rle_corner() => {
            even_corner::frame(bounds, world)
        }
        bounds => bounds.unwrap_or(Rect::new(0, 0, 0, 0)),
    };
    // Golly reads this line only if it comes first.
    if bounds.corner() != Point::default()
        || !world.topology().is_infinite()
        || world.generation() > 0
        || world.ends_in_empty_row()
    {
        write!(output, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
        if world.generation() > 0 {
            write!(output, " Gen={}", world.generation())?;
        }
        if world.ends_in_empty_row() {
            write!(output, " EmptyRow=1")?;
        }
        writeln!(output)?;
    }
    notes::write(document, &notes::HASH_TAGS, output)?;
    write_cells(world, bounds, &world.rule_with_grid(), output)?;
    match world.rule().definition().file_text() {
        Some(rule_text) => blocks::write_below_rle(rule_text, output),
        None => Ok(()),
    }
}

/// An area as Golly copies it: a header with its size and this spelling of the rule, and then its
/// cells, counted from its corner.
pub fn rle_of_area(world: &World, area: Rect, rule: &str) -> Result<String, WriteError> {
    let world = world.with_pattern(&world.pattern().cropped(area));
    if longest_body(world.pattern()) > MAX_BYTES as u128 {
        return Err(WriteError(message!("the pattern is too large for {0}", Format::Rle)));
    }
    let mut text = Vec::new();
    write_cells(&world, area, rule, &mut text).map_err(|error| WriteError(error.message()))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The header and the body. The bounds must hold every cell.
fn write_cells(world: &World, bounds: Rect, rule: &str, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "x = {}, y = {}, rule = {rule}", bounds.width, bounds.height)?;
    let [dead, alive] = if world.rule().states() == 2 { *b"bo" } else { *b".A" };
    let mut items = Items::new(output);
    let mut y = bounds.y;
    for_each_row(world.pattern(), &mut |row| {
        if row.y > y {
            items.push((row.y - y) as u64, None, b'$')?;
        }
        y = row.y;
        row.for_each_run(bounds.x, |length, state| match state {
            0 | 1 => items.push(length, None, [dead, alive][usize::from(state)]),
            _ => {
                let (page, letter) = ((state - 1) / 24, (state - 1) % 24);
                items.push(length, (page > 0).then_some(b'o' + page), b'A' + letter)
            }
        })
    })?;
    items.flush()?;
    output.write_all(b"!\n")
}

/// A length that the body cannot exceed, known without walking the cells.
pub fn longest_body(pattern: &Pattern) -> u128 {
    let Some(bounds) = pattern.bounds() else { return 0 };
    let symbol = if pattern.planes().len() > 5 { 2 } else { 1 };
    let digits = u128::from(bounds.width.max(bounds.height).ilog10() + 1);
    let by_area = symbol * bounds.area() + bounds.height as u128;
    let by_cells = pattern.population().saturating_mul(2 * (digits + 1) + symbol);
    let items = by_area.min(by_cells);
    items + items / WRAP_COLUMN as u128 + 2
}

/// Spells runs into a buffer, without branching on their lengths.
struct Items<'a> {
    output: &'a mut dyn Write,
    /// Only the first `length` bytes count.
    text: Vec<u8>,
    length: usize,
    line_end: usize,
}

impl<'a> Items<'a> {
    /// Room for a line break, a count, a prefix and a symbol.
    const MAX_ITEM_BYTES: usize = 24;

    fn new(output: &'a mut dyn Write) -> Self {
        Self { output, text: vec![0; 1 << 14], length: 0, line_end: WRAP_COLUMN }
    }

    #[inline(always)]
    fn push(&mut self, count: u64, prefix: Option<u8>, symbol: u8) -> io::Result<()> {
        if self.text.len() < self.length + Self::MAX_ITEM_BYTES {
            self.flush()?;
        }
        let room = &mut self.text[self.length..self.length + Self::MAX_ITEM_BYTES];
        let mut used = 0;
        if self.length >= self.line_end {
            room[0] = b'\n';
            used = 1;
            self.line_end = self.length + 1 + WRAP_COLUMN;
        }
        if count < 10 {
            room[used] = b'0' + count as u8;
            used += usize::from(count > 1);
        } else {
            let digits = count.ilog10() as usize + 1;
            let mut rest = count;
            for digit in room[used..used + digits].iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            used += digits;
        }
        if let Some(prefix) = prefix {
            room[used] = prefix;
            used += 1;
        }
        room[used] = symbol;
        self.length += used + 1;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.line_end = self.line_end.saturating_sub(self.length);
        self.output.write_all(&self.text[..std::mem::take(&mut self.length)])
    }
}
