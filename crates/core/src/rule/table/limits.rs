//! How much a rule file may ask for. `docs/rule-files.md` states the same figures.

pub const MAX_BYTES: usize = 16 << 20;

pub const MAX_LINES: usize = 500_000;

/// With `.rule` it is still a file's name on every system.
pub const MAX_NAME_BYTES: usize = 250;

pub const MAX_VARIABLES: usize = 50_000;

/// The most transitions, once each is written out for every binding and symmetric image.
pub const MAX_CASES: usize = 500_000;

/// The most memory that compiling a table may hold, the tree included.
pub const MAX_COMPILING_BYTES: usize = 128 << 20;

/// The most times that compiling may move a transition on by one cell.
pub const MAX_COMPILING_STEPS: usize = 40_000_000;

pub const MAX_ICON_SIDE: usize = 64;
