//! The text of a pattern that the program keeps for the user.

use lifeforms_core::Rect;
use lifeforms_format::{self as format, Document, Format, WriteError};

/// Above so many cells, RLE can be thousands of times longer than macrocell, and as slow to open.
const MAX_CELLS_AS_RLE: u128 = 250_000;
/// Golly misreads RLE with cells outside this.
const RLE_AREA: Rect = Rect::centred(1 << 30, 1 << 30);

pub struct PatternFile {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

impl PatternFile {
    /// RLE, or macrocell for a vast pattern, with its extension.
    pub fn format_for(document: &Document) -> (Format, &'static str) {
        let pattern = document.world.pattern();
        let is_vast = pattern.population() > MAX_CELLS_AS_RLE
            || pattern.bounds().is_some_and(|bounds| !RLE_AREA.encloses(bounds));
        if is_vast { (Format::Macrocell, "mc") } else { (Format::Rle, "rle") }
    }

    /// It fails only for a pattern that is too large for both formats.
    pub fn of(document: &Document) -> Result<Self, WriteError> {
        let (format, extension) = Self::format_for(document);
        let mut bytes = Vec::new();
        format::write(document, format, &mut bytes)?;
        Ok(Self { bytes, extension })
    }
}
