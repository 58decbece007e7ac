//! A square of 64×64 cells, with a ring of ghosts around it.
//!
//! A ghost is a copy of a cell that lies in another tile or beyond the world's edge. With them a
//! tile is stepped without looking at any other.

use crate::engine::transition::{
    ByteRow, PhaseBits, Stepper, Task, Transition, WINDOW_LENGTH, Window, add_plane_to_row,
    row_in_plane,
};
use crate::pattern::Block;
use crate::{Point, Rect};
use std::array;

const STRIDE: usize = SIDE + 2;
const LAST: usize = SIDE - 1;
const BLOCK_SIDE: usize = Block::SIDE as usize;

/// Long enough for the last cell to have a whole window.
type States = [u8; LAST * STRIDE + SIDE + WINDOW_LENGTH];

fn index_of(x: usize, y: usize) -> usize {
    (y + 1) * STRIDE + x + 1
}

pub struct Tile {
    /// The part of the tile that lies within the world. Any other cell is empty, or a ghost.
    inside: Lines,
    /// The outermost rows and columns of that part.
    border: Lines,
    /// Where cells may differ from the last snapshot.
    pub stale: Lines,
    pub changed: Changed,
    /// The cells beside the last generation's changes.
    due: Due,
    /// Those beside the changes before that, if the rule has a period.
    overdue: Due,
    cells: States,
    /// The same as `cells`, but for the changes that have been worked out and not yet made.
    next: States,
}

impl Tile {
    /// An empty tile, given which part of it lies within the world.
    pub fn new(inside: Rect) -> Box<Self> {
        let span = |first: i64, length: i64| u64::MAX >> (SIDE as i64 - length) << first;
        let ends = |span: u64| span & !(span << 1 & span >> 1);
        let rows = span(inside.y, inside.height);
        let columns = span(inside.x, inside.width);
        Box::new(Self {
            inside: Lines { rows, columns },
            border: Lines { rows: ends(rows), columns: ends(columns) },
            stale: Lines::default(),
            changed: Changed::NONE,
            due: Due::NONE,
            overdue: Due::NONE,
            cells: [0; _],
            next: [0; _],
        })
    }

    pub fn is_awake(&self) -> bool {
        self.due.rows | self.overdue.rows != 0
    }

    /// Whether a new tile would do just as well.
    pub fn is_blank(&self) -> bool {
        !self.is_awake() && self.stale == Lines::default() && self.cells == [0; _]
    }

    pub fn has_changed_at_border(&self) -> bool {
        self.changed.lines.meet(self.border)
    }

    pub fn state(&self, x: usize, y: usize) -> u8 {
        self.cells[index_of(x, y)]
    }

    /// Takes one plane of a block as changes to be made, given where its top-left cell lies.
    pub fn add_block(&mut self, corner: Point, plane: usize, block: &Block) {
        let x = corner.x as usize;
        for (y, &bits) in (corner.y as usize..).zip(&block.0).filter(|(_, bits)| **bits != 0) {
            let row = self.next[index_of(x, y)..].first_chunk_mut().expect("it lies in the tile");
            add_plane_to_row(row, plane, bits);
            self.changed.set_row(y, self.changed.row(y) | u64::from(bits) << x);
        }
    }

    /// Where the top-left cell lies of each block that may differ from the last snapshot.
    pub fn stale_blocks(&self) -> impl Iterator<Item = Point> {
        let starts = |lines: u64| {
            (0..SIDE as i64).step_by(BLOCK_SIDE).filter(move |start| (lines >> start) as u16 != 0)
        };
        starts(self.stale.rows)
            .flat_map(move |y| starts(self.stale.columns).map(move |x| Point::new(x, y)))
    }

    /// One plane of the block with this top-left cell, without any ghosts.
    pub fn block(&self, corner: Point, plane: usize) -> Block {
        let x = corner.x as usize;
        Block(array::from_fn(|row| {
            let y = corner.y as usize + row;
            let states: &ByteRow =
                self.cells[index_of(x, y)..].first_chunk().expect("it is inside");
            let inside = self.inside.columns * (self.inside.rows >> y & 1);
            row_in_plane(*states, plane) & (inside >> x) as u16
        }))
    }

    /// Works out what changes, and tells how many cells it looked at. `phase` is the first cell's.
    ///
    /// The present generation is left as it is, so this can be given up or done again.
    #[inline]
    pub fn find_changes(&mut self, transition: &Transition, phase: PhaseBits) -> usize {
        transition.run(FindChanges { tile: self, phase })
    }

    /// Moves on to the next generation, but for the ghosts.
    #[inline]
    pub fn make_changes(&mut self, sees_corners: bool, has_period: bool) {
        if has_period {
            std::mem::swap(&mut self.due, &mut self.overdue);
        }
        self.due.clear();
        for y in ones(self.changed.lines.rows) {
            let row = index_of(0, y)..index_of(SIDE, y);
            self.cells[row.clone()].copy_from_slice(&self.next[row]);
            self.due.add_around_row(y, self.changed.row(y), sees_corners);
        }
        self.stale.add(self.changed.lines);
    }

    /// `at` is measured from the tile's top-left cell.
    #[inline]
    pub fn set_ghost(&mut self, at: Point, state: u8) {
        let index = ((at.y + 1) * STRIDE as i64 + at.x + 1) as usize;
        self.cells[index] = state;
        self.next[index] = state;
        self.due.add_around(at.x as isize, at.y as isize);
    }

    /// Whether the tile that lies in this direction may have a ghost of a changed cell.
    pub fn has_changed_toward(&self, direction: Point) -> bool {
        let Lines { rows, columns } = self.changed.lines;
        rows & facing(direction.y) != 0 && columns & facing(direction.x) != 0
    }

    /// Brings up to date the ghosts that the tile in this direction has of this one's cells.
    pub fn show_changes_to(&self, other: &mut Self, direction: Point) {
        let shift = Point::new(direction.x * SIDE as i64, direction.y * SIDE as i64);
        let mut show = |x: usize, y: usize| {
            other.set_ghost(Point::new(x as i64, y as i64) - shift, self.state(x, y));
        };
        if direction.y == 0 {
            let x = if direction.x < 0 { 0 } else { LAST };
            for y in ones(self.changed.column(x)) {
                show(x, y);
            }
        } else {
            let y = if direction.y < 0 { 0 } else { LAST };
            for x in ones(self.changed.row(y) & facing(direction.x)) {
                show(x, y);
            }
        }
    }
}

/// The rows or columns that touch the tile which lies -1, 0 or 1 further along.
fn facing(direction: i64) -> u64 {
    match direction {
        ..0 => 1,
        0 => u64::MAX,
        _ => 1 << LAST,
    }
}

struct FindChanges<'a> {
    tile: &'a mut Tile,
    phase: PhaseBits,
}

impl Task for FindChanges<'_> {
    const STRIDE: usize = STRIDE;
    type Output = usize;

    #[inline(always)]
    fn run(self, mut stepper: impl Stepper) -> usize {
        let Tile { inside, changed, due, overdue, cells, next, .. } = self.tile;
        let mut count = 0;
        changed.lines = Lines::default();
        for y in ones((due.rows | overdue.rows) & inside.rows) {
            // With the rows cut out here, the cells need no bounds checks.
            let windows = &cells[y * STRIDE..][..SIDE + WINDOW_LENGTH];
            let next = &mut next[index_of(0, y)..][..SIDE];
            let mut differing = 0;
            for x in ones((due.row(y) | overdue.row(y)) & inside.columns) {
                let window: &Window = windows[x..].first_chunk().expect("the row has room");
                next[x] = stepper.next_state(window, self.phase.moved(x, y));
                differing |= u64::from(next[x] != window[index_of(0, 0)]) << x;
                count += 1;
            }
            changed.set_row(y, differing);
        }
        count
    }
}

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
