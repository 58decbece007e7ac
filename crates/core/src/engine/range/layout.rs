//! How a world is cut into tiles, and a generation's work into patches.
//!
//! All positions here count from the world's top-left cell.

use crate::pattern::Block;
use crate::{Cancel, Halt, Pattern, Point, Rect, Stop, Topology};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A row of a tile is one word, with the leftmost cell in the lowest bit.
pub const TILE_WIDTH: i64 = 64;

/// Which tile. Places sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub band: i64,
    pub column: i64,
}

#[derive(Clone, Copy)]
pub struct Axis {
    length: i64,
    wraps: bool,
    is_infinite: bool,
}

/// Cells that lie in a line within one tile.
pub struct Run {
    /// The tile's column or band.
    pub tile: i64,
    pub in_tile: Range<usize>,
    /// Where the run starts in the stretch that was asked for.
    pub offset: usize,
}

impl Axis {
    /// The cells that are seen along a stretch, which may go round the world more than once.
    pub fn runs(self, stretch: Range<i64>, tile_side: i64) -> impl Iterator<Item = Run> + Clone {
        let mut next = if self.wraps { stretch.start } else { stretch.start.max(0) };
        let end = if self.wraps { stretch.end } else { stretch.end.min(self.length) };
        std::iter::from_fn(move || {
            if next >= end {
                return None;
            }
            let cell = if self.wraps { next.rem_euclid(self.length) } else { next };
            // A tile's side is a power of two.
            let first = cell & (tile_side - 1);
            let count = (tile_side - first).min(self.length - cell).min(end - next);
            let offset = (next - stretch.start) as usize;
            next += count;
            let tile = cell >> tile_side.trailing_zeros();
            Some(Run { tile, in_tile: first as usize..(first + count) as usize, offset })
        })
    }

    fn allows(self, stretch: Range<i64>) -> bool {
        !self.is_infinite || (stretch.start >= 0 && stretch.end <= self.length)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// The world's cells, in the pattern's coordinates.
    pub area: Rect,
    across: Axis,
    down: Axis,
    pub tile_height: usize,
    pub planes: usize,
}

impl Layout {
    pub fn new(topology: Topology, reach: Point, states: u16) -> Self {
        let area = topology.area();
        let (width, height) = topology.size();
        let axis = |side, length| Axis {
            length,
            wraps: topology.wraps() && side != 0,
            is_infinite: side == 0,
        };
        // Each band adds up the rows within range of it afresh, so a wide range wants tall tiles.
        let wanted = (16 * reach.y).clamp(128, 1024);
        let tile_height = wanted.min(area.height).max(Block::SIDE) as usize;
        Self {
            area,
            across: axis(width, area.width),
            down: axis(height, area.height),
            tile_height: tile_height.next_power_of_two(),
            planes: Pattern::planes_for(states),
        }
    }

    /// The runs of columns, and of rows, that are seen in a rectangle.
    pub fn runs(
        &self,
        rect: Rect,
    ) -> (impl Iterator<Item = Run> + Clone + use<>, impl Iterator<Item = Run> + use<>) {
        (
            self.across.runs(rect.x..rect.right(), TILE_WIDTH),
            self.down.runs(rect.y..rect.bottom(), self.tile_height as i64),
        )
    }

    /// Whether a rectangle keeps within the coordinate limit.
    pub fn allows(&self, rect: Rect) -> bool {
        self.across.allows(rect.x..rect.right()) && self.down.allows(rect.y..rect.bottom())
    }

    pub fn corner_of(&self, place: Place) -> Point {
        Point::new(place.column * TILE_WIDTH, place.band * self.tile_height as i64)
    }

    /// The bits of a column's words that lie within the world.
    pub fn cells_of_column(&self, column: i64) -> u64 {
        lowest_bits((self.area.width - column * TILE_WIDTH).min(TILE_WIDTH) as usize)
    }

    pub fn words_in_tile(&self) -> usize {
        self.planes * self.tile_height
    }
}

/// From 1 to 64 of them.
pub fn lowest_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// Setting out on a patch takes about as long as stepping so many words.
const COST_OF_PATCH: usize = 32;

/// Some rows of tiles that lie side by side. No two patches share a tile.
pub struct Patch {
    pub band: i64,
    pub columns: Range<i64>,
    pub rows: Range<usize>,
}

impl Patch {
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.columns.clone().map(|column| Place { band: self.band, column })
    }

    pub fn words_across(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }

    pub fn area(&self, layout: &Layout) -> Rect {
        let Point { x, y } =
            layout.corner_of(Place { band: self.band, column: self.columns.start });
        let width = self.words_across() as i64 * TILE_WIDTH;
        Rect::new(x, y + self.rows.start as i64, width, self.rows.len() as i64)
    }
}

/// Patches that cover every cell within reach of some rectangles, in reading order.
pub fn patches_around(
    stirred: &[Rect],
    reach: Point,
    layout: &Layout,
    threads: usize,
    cancel: &Cancel,
) -> Result<Vec<Patch>, Stop> {
    let mut rows_by_place = FxHashMap::<Place, Range<usize>>::default();
    rows_by_place.reserve(2 * stirred.len());
    for rect in stirred {
        cancel.check()?;
        let around = rect.translated(-reach).union(rect.translated(reach));
        if !layout.allows(around) {
            return Err(Halt::CoordinateLimit.into());
        }
        let (columns, bands) = layout.runs(around);
        for down in bands {
            for across in columns.clone() {
                let place = Place { band: down.tile, column: across.tile };
                let rows = rows_by_place.entry(place).or_insert(down.in_tile.clone());
                *rows = spanning(rows, &down.in_tile);
            }
        }
    }
    let mut tiles: Vec<_> = rows_by_place.into_iter().collect();
    tiles.sort_unstable_by_key(|&(place, _)| place);

    // A wide patch shares its margins among more cells, but every thread must have some work.
    let margins = 2 * reach.x / TILE_WIDTH;
    let share = tiles.len().div_ceil(threads) as i64;
    let widest = share.clamp(margins.max(4), (2 * margins).max(16));
    let cost = |words: usize, rows: &Range<usize>| {
        (words + margins as usize + 1) * (rows.len() + 2 * reach.y as usize) + COST_OF_PATCH
    };
    let mut patches: Vec<Patch> = Vec::new();
    for (Place { band, column }, rows) in tiles {
        match patches.last_mut() {
            Some(last)
                if (last.band, last.columns.end) == (band, column)
                    && column - last.columns.start < widest
                    && cost(last.words_across() + 1, &spanning(&last.rows, &rows))
                        <= cost(last.words_across(), &last.rows) + cost(1, &rows) =>
            {
                last.columns.end += 1;
                last.rows = spanning(&last.rows, &rows);
            }
            _ => patches.push(Patch { band, columns: column..column + 1, rows }),
        }
    }
    Ok(patches)
}

fn spanning(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}
