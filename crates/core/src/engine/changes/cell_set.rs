//! Sets of a tile's cells, as a word for each row.

/// The width and height of a tile.
pub const SIDE: usize = 64;

/// Rows that are never read, so that the neighbours of any cell or ghost can be added unchecked.
const SPARE_ROWS: usize = 2;

/// The places of a word's one bits, from the lowest up.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// The one bits of a word, and the bits on either side of them.
#[inline(always)]
fn widened(word: u64) -> u64 {
    word << 1 | word | word >> 1
}

/// The rows and the columns that some cells lie in, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lines {
    pub rows: u64,
    pub columns: u64,
}

impl Lines {
    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.rows |= other.rows;
        self.columns |= other.columns;
    }

    /// Whether the two have a row or a column in common.
    #[inline(always)]
    pub fn meet(self, other: Self) -> bool {
        self.rows & other.rows | self.columns & other.columns != 0
    }
}

/// The cells that must be stepped.
pub struct Due {
    /// The rows that have any.
    pub rows: u64,
    words: [u64; SIDE + 2 * SPARE_ROWS],
}

impl Due {
    pub const NONE: Self = Self { rows: 0, words: [0; _] };

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.words[y + SPARE_ROWS]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for y in ones(std::mem::take(&mut self.rows)) {
            self.words[y + SPARE_ROWS] = 0;
        }
    }

    /// Adds some cells of a row, and all that can see them.
    #[inline(always)]
    pub fn add_around_row(&mut self, y: usize, cells: u64, sees_corners: bool) {
        let in_next_rows = if sees_corners { widened(cells) } else { cells };
        self.words[y + SPARE_ROWS - 1] |= in_next_rows;
        self.words[y + SPARE_ROWS] |= widened(cells);
        self.words[y + SPARE_ROWS + 1] |= in_next_rows;
        self.rows |= widened(1 << y);
    }

    /// Adds the cells around a point, which may lie one cell outside the tile.
    #[inline(always)]
    pub fn add_around(&mut self, x: isize, y: isize) {
        let three_around = |middle: isize| (0b111_u128 << (middle + 1) >> 2) as u64;
        for word in &mut self.words[(y + SPARE_ROWS as isize - 1) as usize..][..3] {
            *word |= three_around(x);
        }
        self.rows |= three_around(y);
    }
}

/// The cells that differ from one generation to the next.
pub struct Changed {
    pub lines: Lines,
    /// Only those of `lines.rows` mean anything.
    words: [u64; SIDE],
}

impl Changed {
    pub const NONE: Self = Self { lines: Lines { rows: 0, columns: 0 }, words: [0; _] };

    #[inline(always)]
    pub fn set_row(&mut self, y: usize, cells: u64) {
        self.words[y] = cells;
        self.lines.add(Lines { rows: u64::from(cells != 0) << y, columns: cells });
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        if self.lines.rows >> y & 1 == 1 { self.words[y] } else { 0 }
    }

    /// With a bit for each row.
    pub fn column(&self, x: usize) -> u64 {
        ones(self.lines.rows).fold(0, |column, y| column | (self.words[y] >> x & 1) << y)
    }
}
