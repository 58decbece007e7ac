//! How much a file may ask for. `docs/formats.md` states the same figures.

/// The longest text, before and after unpacking.
pub const MAX_BYTES: usize = 512 << 20;

/// The most files and folders in a zip. Together they may unpack to `MAX_BYTES`.
pub const MAX_MEMBERS: usize = 20_000;

/// The longest text that a picture may carry.
pub const MAX_EMBEDDED_BYTES: usize = 32 << 20;

/// The most quadtree nodes that one file may make. Each takes about 80 bytes.
pub const MAX_NODES: usize = 1 << 24;

/// The most cells in a format that lists them in any order, since they are sorted in memory.
pub const MAX_LISTED_CELLS: usize = 1 << 25;

/// The most figures, such as generations, in one text.
pub const MAX_FIGURES: usize = 1 << 17;

/// The largest image that is decoded.
pub const MAX_IMAGE_SIDE: u32 = 1 << 14;
pub const MAX_PIXELS: u64 = 1 << 26;

/// The deepest macrocell root.
pub const MAX_DEPTH: u64 = 255;

/// The most occupied 16×16 blocks that are written row by row.
pub const MAX_FLAT_BLOCKS: u128 = 1 << 23;
