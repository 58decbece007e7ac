//! One pass: four generations of some tiles.
//!
//! Errors creep in from a window's rim at one cell a generation, so after four the tile itself is
//! still exact. A window stays in registers throughout. With AVX-512, two share the vectors.

use super::bitmap::{Bitmap, LANES, MARGIN, OWN_BITS, OWN_LANES};
use super::tiles::{TILE, Tile, TileSet};
use bytemuck::{Pod, Zeroable, cast_slice, pod_read_unaligned};
use lifeforms_core::engine::kernel::{Logic, Row, Simd, Task};
use lifeforms_core::rule::Phase;

/// The generations in a pass.
pub const PASS: u64 = MARGIN as u64;

/// One list of rows for each of two windows.
type Lanes = [u32; 2 * LANES];

/// The rows of two windows at one generation.
pub type Rows = [Lanes; MARGIN];

const WEST_BITS: u32 = ((1 << MARGIN) - 1) << MARGIN;
/// The cells of a tile that are in the windows to the west, its own, and those to the east.
pub const SEEN_BITS: [u32; 3] = [WEST_BITS, OWN_BITS, WEST_BITS << (TILE - MARGIN)];

/// The work on two tiles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Pair {
    before: Rows,
    /// The tiles' own cells after each generation. Unless the pass keeps all, only the last is set.
    pub after: [Rows; PASS as usize],
    /// For each of `SEEN_BITS`, a bit for each lane in which they differ from two generations ago.
    changed: [u32; 3],
    /// A bit for each lane that has a cell.
    alive: u32,
    padding: [u32; 12],
}

pub struct Pass<'a> {
    pub tiles: &'a [Tile],
    /// One for every two tiles, holding anything.
    pub pairs: &'a mut [Pair],
    pub cells: &'a mut Bitmap,
    pub keeps_all: bool,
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
            let pair = &mut self.pairs[index / 2];
            pair.changed = [0; 3];
            pair.alive = 0;
            for (lanes, rows) in pair.before.iter_mut().zip(&window) {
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
                step(simd, &mut logic, pair, first, self.keeps_all);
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
        for (list, lanes) in pair.after[PASS as usize - 1].iter().enumerate() {
            self.cells.words_mut(tile, list).copy_from_slice(own_words(lanes, index));
        }
        let own = |lanes: u32| lanes >> (index % 2 * LANES + 1) & ((1 << OWN_LANES) - 1);
        self.occupied.set(tile, own(pair.alive) != 0);
        let [west, middle, east] = pair.changed;
        self.awake.add_around(tile, [own(west), own(middle), own(east)]);
    }
}

/// The words of the tile at some place in a pass, out of those of its pair.
#[inline(always)]
pub fn own_words(lanes: &Lanes, index: usize) -> &[u32] {
    &lanes[index % 2 * LANES + 1..][..OWN_LANES]
}

/// Steps one vector's worth of lanes.
#[inline(always)]
fn step<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S>,
    pair: &mut Pair,
    first: usize,
    keeps_all: bool,
) {
    let mut cells = [simd.splat(0); MARGIN];
    for (cells, lanes) in cells.iter_mut().zip(&pair.before) {
        *cells = pod_read_unaligned(cast_slice(&lanes[first..][..2 * S::LANES]));
    }
    cells = next(simd, logic, false, cells);
    if keeps_all {
        store(simd, &mut pair.after[0], first, cells);
    }
    let halfway = next(simd, logic, true, cells);
    cells = next(simd, logic, false, halfway);
    if keeps_all {
        store(simd, &mut pair.after[1], first, halfway);
        store(simd, &mut pair.after[2], first, cells);
    }
    cells = next(simd, logic, true, cells);
    store(simd, &mut pair.after[3], first, cells);

    let mut changed = simd.splat(0);
    let mut alive = simd.splat(0);
    for list in 0..MARGIN {
        alive = simd.or(alive, cells[list]);
        changed = simd.or(changed, simd.xor(cells[list], halfway[list]));
    }
    // A vector's outer lanes are wrong.
    let inner = (1 << (2 * S::LANES - 1)) - 2;
    pair.alive |= (simd.halves_with(alive, OWN_BITS) & inner) << first;
    for (lanes, bits) in pair.changed.iter_mut().zip(SEEN_BITS) {
        *lanes |= (simd.halves_with(changed, bits) & inner) << first;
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
    let bands = [[d.slid(simd, 0), a, b], [a, b, c], [b, c, d], [c, d, a.slid(simd, 1)]];
    logic.next(simd, Phase { time: odd.into(), ..Phase::default() }, &bands)
}

#[inline(always)]
fn store<S: Simd>(simd: S, rows: &mut Rows, first: usize, cells: [S::Vector; MARGIN]) {
    let own_bits = simd.splat(u64::from(OWN_BITS) << 32 | u64::from(OWN_BITS));
    for (lanes, cells) in rows.iter_mut().zip(cells) {
        let own = [simd.and(cells, own_bits)];
        let words: &[u32] = cast_slice(&own);
        // The first lane of an overlapping part is wrong, and the part before has it right.
        let skipped = usize::from(words.len() < LANES);
        lanes[first + skipped..first + words.len()].copy_from_slice(&words[skipped..]);
    }
}
