//! One pass: four generations of some tiles.
//!
//! Errors creep in from a window's rim at one cell a generation, so after four the tile itself is
//! still exact. A window stays in registers throughout. With AVX-512, two share the vectors.

use super::bitmap::{Bitmap, LANES, MARGIN, OWN_BITS, OWN_LANES};
use super::tiles::{TILE, Tile, TileSet};
use crate::engine::kernel::{Logic, Row, Simd, Task};
use bytemuck::{Pod, Zeroable, cast_slice, pod_read_unaligned};

/// The generations in a pass.
pub const PASS: u64 = MARGIN as u64;

/// One list of rows for each of two windows.
type Lanes = [u32; 2 * LANES];

/// The work on two tiles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Pair {
    before: [Lanes; MARGIN],
    after: [Lanes; MARGIN],
    /// The columns of each lane that differ from two generations before the end.
    changed: Lanes,
    /// The columns of each lane that have a cell at the end.
    alive: Lanes,
    /// The cells that were alive at any time, if they are being traced.
    traced: [Lanes; MARGIN],
}

pub struct Pass<'a> {
    pub tiles: &'a [Tile],
    /// One for every two tiles, holding anything.
    pub pairs: &'a mut [Pair],
    pub cells: &'a mut Bitmap,
    pub trace: Option<&'a mut Bitmap>,
    /// Gains the tiles that the next pass must step.
    pub awake: &'a mut TileSet,
    pub occupied: &'a mut TileSet,
}

impl Task for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(
        mut self,
        simd: S,
        mut logic: impl Logic<S>,
        _: &mut [S::Vector],
    ) {
        for (index, &tile) in self.tiles.iter().enumerate() {
            let window = self.cells.window(tile);
            for (lanes, rows) in self.pairs[index / 2].before.iter_mut().zip(&window) {
                lanes[index % 2 * LANES..][..LANES].copy_from_slice(rows);
            }
        }
        // A vector that is narrower than a window covers it in overlapping parts.
        let width = 2 * S::LANES;
        let stride = if width < LANES { width - 2 } else { width };
        for part in 0..(self.tiles.len() * LANES).div_ceil(stride) {
            let pair = &mut self.pairs[part * stride / (2 * LANES)];
            let first = part * stride % (2 * LANES);
            if width >= LANES || first % LANES + width <= LANES {
                step(simd, &mut logic, pair, first, self.trace.is_some());
            }
        }
        for (index, &tile) in self.tiles.iter().enumerate() {
            self.write_back(tile, index);
        }
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn write_back(&mut self, tile: Tile, index: usize) {
        let pair = &self.pairs[index / 2];
        let own = index % 2 * LANES + 1..index % 2 * LANES + 1 + OWN_LANES;
        for list in 0..MARGIN {
            self.cells.words_mut(tile, list).copy_from_slice(&pair.after[list][own.clone()]);
        }
        if let Some(trace) = &mut self.trace {
            for list in 0..MARGIN {
                let traced = &pair.traced[list][own.clone()];
                for (word, traced) in trace.words_mut(tile, list).iter_mut().zip(traced) {
                    *word |= traced;
                }
            }
        }
        self.occupied.set(tile, union(&pair.alive[own.clone()]) != 0);
        wake_around(self.awake, tile, &pair.changed[own]);
    }
}

/// Wakes each tile whose window has one of some cells of a tile, which are given lane by lane.
#[inline(always)]
pub fn wake_around(awake: &mut TileSet, tile: Tile, lanes: &[u32]) {
    const WEST: u32 = ((1 << MARGIN) - 1) << MARGIN;
    const EAST: u32 = WEST << (TILE - MARGIN);
    let all = union(lanes);
    for (offset, columns) in [WEST, OWN_BITS, EAST].into_iter().enumerate() {
        let above = u64::from(lanes[0] & columns != 0);
        let level = u64::from(all & columns != 0);
        let below = u64::from(lanes[OWN_LANES - 1] & columns != 0);
        awake.add_rows(
            tile.column + offset - 1,
            (above | level << 1 | below << 2) << (tile.row - 1),
        );
    }
}

#[inline(always)]
fn union(lanes: &[u32]) -> u32 {
    lanes[0] | lanes[1] | lanes[2] | lanes[3] | lanes[4] | lanes[5]
}

/// Steps one vector's worth of lanes.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &mut impl Logic<S>, pair: &mut Pair, first: usize, traces: bool) {
    let own_bits = simd.splat(u64::from(OWN_BITS) << 32 | u64::from(OWN_BITS));
    let mut cells = [simd.splat(0); MARGIN];
    for (cells, lanes) in cells.iter_mut().zip(&pair.before) {
        *cells = pod_read_unaligned(cast_slice(&lanes[first..][..2 * S::LANES]));
    }
    let first_generation = next(simd, logic, false, cells);
    let halfway = next(simd, logic, true, first_generation);
    let third_generation = next(simd, logic, false, halfway);
    let end = next(simd, logic, true, third_generation);

    let mut changed = simd.splat(0);
    let mut alive = simd.splat(0);
    for list in 0..MARGIN {
        let own = simd.and(end[list], own_bits);
        store::<S>(&mut pair.after[list], first, own);
        alive = simd.or(alive, own);
        changed = simd.or(changed, simd.xor(end[list], halfway[list]));
    }
    store::<S>(&mut pair.alive, first, alive);
    store::<S>(&mut pair.changed, first, changed);
    if traces {
        for list in 0..MARGIN {
            let odd = simd.or(first_generation[list], third_generation[list]);
            let all = simd.or(odd, simd.or(halfway[list], end[list]));
            store::<S>(&mut pair.traced[list], first, simd.and(all, own_bits));
        }
    }
}

#[inline(always)]
fn next<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S>,
    odd: bool,
    cells: [S::Vector; MARGIN],
) -> [S::Vector; MARGIN] {
    let a = Row::new(simd, cells[0]);
    let b = Row::new(simd, cells[1]);
    let c = Row::new(simd, cells[2]);
    let d = Row::new(simd, cells[3]);
    logic.next(simd, odd, &[[d.slid(simd, 0), a, b], [a, b, c], [b, c, d], [c, d, a.slid(simd, 1)]])
}

#[inline(always)]
fn store<S: Simd>(lanes: &mut Lanes, first: usize, vector: S::Vector) {
    let words: &[u32] = cast_slice(std::slice::from_ref(&vector));
    // The first lane of an overlapping part is wrong, and the part before has it right.
    let skipped = usize::from(words.len() < LANES);
    lanes[first + skipped..first + words.len()].copy_from_slice(&words[skipped..]);
}
