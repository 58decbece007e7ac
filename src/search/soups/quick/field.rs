//! A square of the plane with a soup in the middle, in which only what changes is stepped.
//!
//! A tile is asleep while its window is as it was two generations before, since it must then go on
//! repeating. So empty space, still lifes and blinkers cost nothing.

use super::bitmap::{Bitmap, MARGIN, OWN_LANES};
use super::step::{Pair, Pass, wake_around};
use super::tiles::{FIELD, Span, TILE, Tile, TileSet};
use crate::engine::kernel::Kernel;
use crate::geometry::{Point, Rect};
use bytemuck::Zeroable;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// Where a soup's origin goes: the middle of a tile.
const CENTRE: i64 = FIELD.width / 2 + TILE as i64 / 2;
/// The columns or rows of tiles that are never stepped, so that all others have neighbours.
const RIM: u64 = 1 | 1 << 63;

pub struct Field {
    kernel: Kernel,
    pub cells: Bitmap,
    /// Every cell that has been alive since `start_tracing`.
    pub trace: Bitmap,
    is_tracing: bool,
    /// The tiles that `trace` may have cells in.
    pub traced: TileSet,
    awake: TileSet,
    /// Every tile that has a cell, and until the next pass perhaps some that have lost theirs.
    occupied: TileSet,
    /// Holds every tile that has ever had a cell.
    reach: Span,
    /// Room for a pass to work in.
    tiles: Vec<Tile>,
    pairs: Vec<Pair>,
}

impl Field {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            cells: Bitmap::new(),
            trace: Bitmap::new(),
            is_tracing: false,
            traced: TileSet::EMPTY,
            awake: TileSet::EMPTY,
            occupied: TileSet::EMPTY,
            reach: Span::default(),
            tiles: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// Starts afresh with some cells around the origin. `None` if there are none.
    pub fn load(&mut self, cells: &[Point]) -> Option<()> {
        for (bitmap, used) in
            [(&mut self.cells, &mut self.occupied), (&mut self.trace, &mut self.traced)]
        {
            used.drain_into(&mut self.tiles);
            for &tile in &self.tiles {
                bitmap.clear_tile(tile);
            }
        }
        self.awake = TileSet::EMPTY;
        self.reach = Span::default();
        self.is_tracing = false;
        let offset = Point::new(CENTRE, CENTRE);
        self.toggle(cells, offset, Rect::around(cells.iter().copied())?.translated(offset))
    }

    /// Adds or removes some cells, which are in `area` once moved. `None` if that is too far out.
    pub fn toggle(&mut self, cells: &[Point], offset: Point, area: Rect) -> Option<()> {
        if !FIELD.grown(-2 * TILE as i64).encloses(area) {
            return None;
        }
        for &cell in cells {
            self.cells.toggle(cell + offset);
        }
        let span = Span::over(area);
        self.occupied.add_span(span);
        self.extend_reach(span);
        self.awake.add_span(Span::over(area.grown(MARGIN as i64)));
        Some(())
    }

    /// Runs four generations. `None` if the cells have come to the field's rim.
    pub fn pass(&mut self) -> Option<()> {
        let span = self.awake.drain_into(&mut self.tiles);
        if (span.columns | span.rows) & RIM != 0 {
            return None;
        }
        self.extend_reach(span);
        if 2 * self.pairs.len() < self.tiles.len() {
            self.pairs.resize(self.tiles.len(), Pair::zeroed());
        }
        if self.is_tracing {
            for &tile in &self.tiles {
                self.traced.set(tile, true);
            }
        }
        self.kernel.run(Pass {
            tiles: &self.tiles,
            pairs: &mut self.pairs,
            cells: &mut self.cells,
            trace: self.is_tracing.then_some(&mut self.trace),
            awake: &mut self.awake,
            occupied: &mut self.occupied,
        });
        Some(())
    }

    /// Wakes every tile that has a cell in its window, so that sleeping oscillators are traced too.
    pub fn start_tracing(&mut self) {
        self.is_tracing = true;
        for tile in self.occupied.iter() {
            let mut lanes = [0; OWN_LANES];
            for list in 0..MARGIN {
                for (lane, word) in lanes.iter_mut().zip(self.cells.words_mut(tile, list)) {
                    *lane |= *word;
                }
            }
            wake_around(&mut self.awake, tile, &lanes);
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.is_untouched()
    }

    /// Whether an area, which may be beyond the field, has no cells.
    pub fn is_empty_in(&self, area: Rect) -> bool {
        let Some(area) = area.intersection(FIELD) else { return true };
        !self.occupied.meets(Span::over(area)) || self.cells.is_empty_in(area)
    }

    pub fn occupied_tiles(&self) -> u32 {
        self.occupied.count()
    }

    /// An area that has held all the cells at all times.
    pub fn reach(&self) -> Rect {
        self.reach.area()
    }

    /// The tiles that are awake, but for any on the rim, which have no windows.
    pub fn awake_tiles(&self) -> impl Iterator<Item = Tile> {
        self.awake.iter().filter(|tile| (1 << tile.column | 1 << tile.row) & RIM == 0)
    }

    pub fn hash_of_awake(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for tile in self.awake_tiles() {
            (tile, self.cells.window(tile)).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn extend_reach(&mut self, span: Span) {
        self.reach.columns |= span.columns;
        self.reach.rows |= span.rows;
    }
}
