//! The text of a pattern that the program keeps for the user.

use crate::format::{self, Document, Format, WriteError};
use crate::geometry::Rect;

/// Above so many cells, RLE can be thousands of times longer than macrocell, and as slow to open.
const MOST_CELLS_AS_RLE: u128 = 250_000;
/// Golly misreads RLE with cells outside this.
const RLE_AREA: Rect = Rect::centred(1 << 30, 1 << 30);

pub struct PatternFile {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

impl PatternFile {
    /// RLE, or macrocell for a vast pattern. It fails only for one that is too large for both.
    pub fn of(document: &Document) -> Result<Self, WriteError> {
        let pattern = &document.world.pattern;
        let is_vast = pattern.population() > MOST_CELLS_AS_RLE
            || pattern.bounds().is_some_and(|bounds| !RLE_AREA.encloses(bounds));
        let (format, extension) =
            if is_vast { (Format::Macrocell, "mc") } else { (Format::Rle, "rle") };
        let mut bytes = Vec::new();
        format::write(document, format, &mut bytes)?;
        Ok(Self { bytes, extension })
    }
}
