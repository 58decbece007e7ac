//! The engine for cyclic rules, in which each cell counts the neighbours of one colour.
//!
//! Which colour differs from cell to cell, so running sums are of no use. Instead a whole row of a
//! tile is compared with each row of neighbours in turn, which the compiler does in vectors. Only
//! the tiles within range of one that has just changed are stepped.

mod tiles;

use super::recurrence::Recurrence;
use super::{Engine, Halt, Options, Stop};
use crate::rule::cyclic::Cyclic;
use crate::{Cancel, Cancelled, Pattern, Point, Rect, World};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;
use std::time::Instant;
use tiles::{BLANK, Row, SIDE, Tile, Tiles};

/// A generation with fewer tiles than this is over before another thread could help.
const TILES_TO_SHARE: usize = 16;

pub struct CyclicEngine {
    rule: Cyclic,
    options: Options,
    tiles: Tiles,
    /// The corners of the tiles that the last generation changed.
    changed: Vec<Point>,
    generation: u64,
    recurrence: Recurrence<Tiles>,
    /// The cells as they are now, but for the `stale` tiles.
    snapshot: Pattern,
    stale: FxHashSet<Point>,
}

impl CyclicEngine {
    pub fn new(
        world: &World,
        rule: Cyclic,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let tiles = Tiles::load(world, options, cancel)?;
        Ok(Self {
            rule,
            options,
            changed: tiles.corners().collect(),
            stale: tiles.corners().collect(),
            tiles,
            generation: world.generation,
            recurrence: Recurrence::new(),
            snapshot: Pattern::default(),
        })
    }

    /// The corners of the tiles that may change next.
    fn due(&self, cancel: &Cancel) -> Result<Vec<Point>, Stop> {
        let mut due = FxHashSet::default();
        for &corner in &self.changed {
            cancel.check()?;
            let around = self.tiles.cells_of(corner).grown(self.rule.range.into());
            if !Rect::EVERYWHERE.encloses(around) {
                return Err(Halt::CoordinateLimit.into());
            }
            due.extend(self.tiles.corners_seen_in(around));
        }
        if !self.tiles.has_room_for(&due, self.options) {
            return Err(self.options.out_of_memory().into());
        }
        Ok(due.into_iter().collect())
    }

    fn step(&mut self, cancel: &Cancel) -> Result<(), Stop> {
        let due = self.due(cancel)?;
        let change = |&corner: &Point| {
            cancel.check().ok()?;
            let next = self.next_tile(corner);
            (next != *self.tiles.get(corner)).then(|| (corner, Arc::new(next)))
        };
        let pool = (due.len() >= TILES_TO_SHARE).then(|| self.options.thread_pool()).flatten();
        let changes: Vec<_> = match pool {
            Some(pool) => pool.install(|| due.par_iter().filter_map(change).collect()),
            None => due.iter().filter_map(change).collect(),
        };
        cancel.check()?;
        self.changed = changes.iter().map(|&(corner, _)| corner).collect();
        self.stale.extend(&self.changed);
        for (corner, tile) in changes {
            self.tiles.set(corner, tile);
        }
        self.generation += 1;
        Ok(())
    }

    fn next_tile(&self, corner: Point) -> Tile {
        let range = self.rule.range as usize;
        let window = self.tiles.window(corner, range);
        let cells = self.tiles.cells_of(corner).translated(-corner);
        let columns = cells.x as usize..cells.right() as usize;
        let mut tile = BLANK;
        for y in cells.y as usize..cells.bottom() as usize {
            let next = next_row(&self.rule, &window[y * (SIDE + 2 * range)..]);
            tile[y][columns.clone()].copy_from_slice(&next[columns.clone()]);
        }
        tile
    }
}

/// Steps one row of a tile, given a window from the top-left neighbour of its first cell on.
fn next_row(rule: &Cyclic, window: &[u8]) -> Row {
    let range = rule.range as usize;
    let row_at = |x: usize, y: usize| -> &Row {
        window[y * (SIDE + 2 * range) + x..].first_chunk().expect("the window has a margin")
    };
    let mut states = *row_at(range, range);
    let mut wanted = states;
    for colour in &mut wanted {
        *colour = rule.colour_after(*colour);
    }
    // A cell is counted with its neighbours, as it never has the colour that it wants.
    let mut counts = [0u16; SIDE];
    for y in 0..=2 * range {
        let reach = rule.reach_in_row(y.abs_diff(range) as u32) as usize;
        let mut in_row: Row = [0; SIDE];
        for x in range - reach..range + reach + 1 {
            let neighbours = row_at(x, y);
            for cell in 0..SIDE {
                in_row[cell] += u8::from(neighbours[cell] == wanted[cell]);
            }
        }
        for cell in 0..SIDE {
            counts[cell] += u16::from(in_row[cell]);
        }
    }
    let threshold = rule.threshold as u16;
    for cell in 0..SIDE {
        let moves_on = (counts[cell] >= threshold) | rule.moves_on_alone(states[cell]);
        states[cell] = if moves_on { wanted[cell] } else { states[cell] };
    }
    states
}

impl Engine for CyclicEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        loop {
            self.step(cancel)?;
            self.generation = self.recurrence.skip(&self.tiles, self.generation, target);
            if self.generation == target || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let mut planes = vec![Vec::new(); Pattern::planes_for(self.rule.colours.into())];
        for &corner in &self.stale {
            cancel.check()?;
            self.tiles.list_blocks(corner, &mut planes);
        }
        self.snapshot = self.snapshot.with_blocks(planes);
        self.stale.clear();
        Ok(self.snapshot.clone())
    }
}
