//! Steps a list of tiles by up to eight generations, a vector's worth of tiles at a time.

use super::layout::{Layout, Site, TileId};
use super::tile::{
    MARGIN, Nearby, OWN_BITS, SIDE, TILES_BETWEEN_CHECKS, Tile, WINDOW, column_bits,
};
use crate::engine::kernel::{Kernel, Logic, Planes, Row, Sheet, Simd, Task, prefetch};
use crate::rule::Phase;
use crate::{Cancel, Rect};
use bytemuck::cast_slice_mut;
use std::ops::Range;

/// A window's rows, and a few more so that they can always be stepped in whole groups.
const PADDED: usize = WINDOW + 4;

/// Fewer tiles than this are not worth waking another thread for.
pub const TILES_TO_SHARE: usize = 96;

/// What all the threads of a pass share.
pub struct Pass<'a> {
    pub kernel: &'a Kernel,
    pub layout: &'a Layout,
    /// Every tile's planes at the start.
    pub old: &'a [Tile],
    /// That of any window's top-left cell, at the start.
    pub phase: Phase,
    pub stride: usize,
    /// Once this is set, any tile may be left out.
    pub cancel: &'a Cancel,
}

/// One thread's part of a pass.
pub struct Share<'a> {
    pub pass: &'a Pass<'a>,
    /// The tiles to step, in ascending order.
    pub tiles: &'a [TileId],
    /// For each of them, who can see that it differs from what `new` held before.
    pub changes: &'a mut [Nearby],
    /// The planes of the tiles from `first` on.
    pub new: &'a mut [Tile],
    pub first: TileId,
}

impl Share<'_> {
    pub fn run_alone(self) {
        if self.tiles.len() > TILES_BETWEEN_CHECKS {
            for half in self.halves() {
                half.run_alone();
            }
        } else if !self.pass.cancel.is_cancelled() {
            self.pass.kernel.run(self);
        }
    }

    /// Halves the work until there are about `parts` parts, for idle threads to take.
    pub fn run_in_parts(self, parts: usize) {
        if parts < 2 || self.tiles.len() < TILES_TO_SHARE {
            return self.run_alone();
        }
        let [earlier, later] = self.halves();
        rayon::join(|| earlier.run_in_parts(parts / 2), || later.run_in_parts(parts / 2));
    }

    fn halves(self) -> [Self; 2] {
        let Self { pass, first, .. } = self;
        let (tiles, later_tiles) = self.tiles.split_at((self.tiles.len() / 2).next_multiple_of(8));
        let (changes, later_changes) = self.changes.split_at_mut(tiles.len());
        let split = later_tiles[0];
        let (new, later_new) = self.new.split_at_mut((split - first) as usize * pass.kernel.planes);
        [
            Share { pass, tiles, changes, new, first },
            Share {
                pass,
                tiles: later_tiles,
                changes: later_changes,
                new: later_new,
                first: split,
            },
        ]
    }
}

impl Task for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        mut logic: impl Logic<S>,
        scratch: &mut [S::Vector],
    ) {
        let pass = self.pass;
        let (staging, scratch) = scratch.split_at_mut(WINDOW);
        let ([mask, work @ ..], planes) = scratch
            .as_chunks_mut::<PADDED>()
            .0
            .split_first_chunk_mut::<3>()
            .expect("scratch is large enough");
        let planes = &mut planes[..pass.kernel.planes];
        let batches = self.tiles.chunks(S::LANES).zip(self.changes.chunks_mut(S::LANES));
        for (batch, (tiles, changes)) in batches.enumerate() {
            let mut upcoming = self.tiles.iter().skip((batch + 1) * S::LANES).take(S::LANES);
            for (index, plane) in planes.iter_mut().enumerate() {
                for (&tile, window) in tiles.iter().zip(windows::<S>(staging)) {
                    pass.fill(window, &pass.layout.sites[tile as usize], index);
                }
                to_lanes(simd, staging, plane);
            }
            let mask = pass.dead_edge_mask(simd, tiles, staging, mask);
            let bottom = pass.lowest_row(tiles);
            let rows = |done: usize| {
                let spare = pass.stride - 1 - done;
                let time = (pass.phase.time + done as u64) % 2;
                let phase = Phase { time, ..pass.phase };
                WindowRows::<ROWS> { top: MARGIN - spare, bottom: bottom + spare, phase }
            };
            let plane_count = planes.len();
            let mut cells = match planes {
                [plane] => Cells::TwoStates(plane),
                _ => Cells::ManyStates(Planes::new(simd, pass.kernel, rows(0), planes, work)),
            };
            for done in 0..pass.stride {
                // The next batch's cells arrive from memory while this one is being stepped.
                if let Some(&tile) = upcoming.next() {
                    let nearby = &pass.layout.sites[tile as usize].nearby;
                    fetch(self.new, (tile - self.first) as usize * plane_count);
                    for ahead in [5, 7, 8] {
                        fetch(pass.old, nearby[ahead] as usize * plane_count);
                    }
                }
                let rows = rows(done);
                match &mut cells {
                    Cells::TwoStates(plane) => {
                        rows.step(simd, &mut logic, plane);
                        if let Some(mask) = mask {
                            for row in rows.top..rows.bottom {
                                plane[row] = simd.and(plane[row], mask[row]);
                            }
                        }
                    }
                    Cells::ManyStates(planes) => {
                        planes.advance(simd, &mut logic, rows);
                        if let Some(mask) = mask {
                            planes.clip(simd, mask, rows.top..rows.bottom);
                        }
                    }
                }
            }
            changes.fill(0);
            for (index, plane) in planes.iter().enumerate() {
                from_lanes(simd, plane, staging);
                for ((&tile, window), change) in
                    tiles.iter().zip(windows::<S>(staging)).zip(&mut *changes)
                {
                    let stepped = own_cells(window, &pass.layout.sites[tile as usize]);
                    let slot = &mut self.new[(tile - self.first) as usize * planes.len() + index];
                    *change |= stepped.difference(slot);
                    *slot = stepped;
                }
            }
        }
    }
}

impl Pass<'_> {
    /// Copies into a window one plane of a tile and of everything within the margin around it.
    #[inline(always)]
    fn fill(&self, window: &mut [u64; WINDOW], site: &Site, plane: usize) {
        let cells = |tile: TileId| &self.old[tile as usize * self.kernel.planes + plane];
        let bands = [(0, SIDE - MARGIN..SIDE), (MARGIN, 0..SIDE), (MARGIN + SIDE, 0..MARGIN)];
        for (band, (top, rows)) in bands.into_iter().enumerate() {
            let row = |column: usize| &cells(site.nearby[3 * band + column]).0;
            let (west, middle, east) = (row(0), row(1), row(2));
            let mut joined = [0; SIDE];
            for y in rows.clone() {
                joined[y] = west[y] >> SIDE | middle[y] | east[y] << SIDE;
            }
            window[top..top + rows.len()].copy_from_slice(&joined[rows]);
        }
        for piece in site.edge.iter().flat_map(|edge| &edge.pieces) {
            piece.copy(cells(self.layout.find(piece.source)), window);
        }
    }

    /// The first row of the window below all of these tiles' cells. The world may end above theirs.
    #[inline(always)]
    fn lowest_row(&self, tiles: &[TileId]) -> usize {
        let edges = tiles.iter().map(|&tile| self.layout.sites[tile as usize].edge.as_ref());
        let bottoms = edges.map(|edge| edge.map_or(WINDOW, |edge| edge.inside.bottom() as usize));
        bottoms.fold(MARGIN, usize::max).min(MARGIN + SIDE)
    }

    /// The cells of these tiles' windows that may live, if a dead edge rules any out.
    #[inline(always)]
    fn dead_edge_mask<'m, S: Simd>(
        &self,
        simd: S,
        tiles: &[TileId],
        staging: &mut [S::Vector],
        mask: &'m mut [S::Vector; PADDED],
    ) -> Option<&'m [S::Vector; PADDED]> {
        let edge = |tile: &TileId| self.layout.sites[*tile as usize].edge.as_ref();
        if self.layout.grid.topology.wraps() || tiles.iter().all(|tile| edge(tile).is_none()) {
            return None;
        }
        for (tile, window) in tiles.iter().zip(windows::<S>(staging)) {
            *window = [u64::MAX; WINDOW];
            if let Some(edge) = edge(tile) {
                clip(window, edge.inside);
            }
        }
        to_lanes(simd, staging, mask);
        Some(mask)
    }
}

#[inline(always)]
fn fetch(tiles: &[Tile], index: usize) {
    for row in (0..SIDE).step_by(8) {
        prefetch(&tiles[index].0, row);
    }
}

#[inline(always)]
fn clip(window: &mut [u64; WINDOW], inside: Rect) {
    let columns = column_bits(inside);
    for (y, row) in (0..).zip(window) {
        *row &= if (inside.y..inside.bottom()).contains(&y) { columns } else { 0 };
    }
}

#[inline(always)]
fn own_cells(window: &mut [u64; WINDOW], site: &Site) -> Tile {
    if let Some(edge) = &site.edge {
        clip(window, edge.inside);
    }
    let mut tile = Tile::EMPTY;
    for (row, cells) in tile.0.iter_mut().zip(&window[MARGIN..]) {
        *row = cells & OWN_BITS;
    }
    tile
}

/// A vector's worth of windows, side by side.
enum Cells<'a, S: Simd> {
    TwoStates(&'a mut [S::Vector; PADDED]),
    ManyStates(Planes<'a, S, PADDED>),
}

/// The rows of the windows that one generation must get right. They are stepped `ROWS` at a time.
#[derive(Clone, Copy)]
struct WindowRows<const ROWS: usize> {
    top: usize,
    bottom: usize,
    /// That of the window's top-left cell.
    phase: Phase,
}

impl<S: Simd, const ROWS: usize> Sheet<S, PADDED> for WindowRows<ROWS> {
    #[inline(always)]
    fn wanted(self) -> Range<usize> {
        self.top..self.bottom
    }

    #[inline(always)]
    fn seen(self) -> Range<usize> {
        self.top - 1..self.bottom + 1
    }

    /// The rows after the wanted ones are left with any value.
    #[inline(always)]
    fn step(self, simd: S, logic: &mut impl Logic<S>, cells: &mut [S::Vector; PADDED]) {
        let is_odd_row = self.phase.is_odd_row != (self.top % 2 == 1);
        let phase = Phase { is_odd_row, ..self.phase };
        let mut above = Row::new(simd, cells[self.top - 1]);
        let mut middle = Row::new(simd, cells[self.top]);
        let mut top = self.top;
        while top < self.bottom {
            let group = &mut cells[top..top + ROWS + 1];
            let mut bands = [[above; 3]; ROWS];
            for (band, &below) in bands.iter_mut().zip(&group[1..]) {
                *band = [above, middle, Row::new(simd, below)];
                [above, middle] = [band[1], band[2]];
            }
            group[..ROWS].copy_from_slice(&logic.next(simd, phase, &bands));
            top += ROWS;
        }
    }
}

/// The staging area, as one window after another.
#[inline(always)]
fn windows<S: Simd>(staging: &mut [S::Vector]) -> &mut [[u64; WINDOW]] {
    cast_slice_mut(staging)
}

/// Lays the staged windows side by side, so that each vector holds the same row of them all.
#[inline(always)]
fn to_lanes<S: Simd>(simd: S, staging: &[S::Vector], rows: &mut [S::Vector; PADDED]) {
    let staging = &staging[..WINDOW];
    let per_window = WINDOW / S::LANES;
    for group in 0..per_window {
        let mut square = [staging[0]; 8];
        for lane in 0..S::LANES {
            square[lane] = staging[lane * per_window + group];
        }
        rows[group * S::LANES..][..S::LANES].copy_from_slice(&transposed(simd, square)[..S::LANES]);
    }
}

/// The reverse of `to_lanes`, for the tiles' own rows.
#[inline(always)]
fn from_lanes<S: Simd>(simd: S, rows: &[S::Vector; PADDED], staging: &mut [S::Vector]) {
    let staging = &mut staging[..WINDOW];
    let per_window = WINDOW / S::LANES;
    for group in MARGIN / S::LANES..(MARGIN + SIDE) / S::LANES {
        let mut square = [rows[0]; 8];
        square[..S::LANES].copy_from_slice(&rows[group * S::LANES..][..S::LANES]);
        let square = transposed(simd, square);
        for lane in 0..S::LANES {
            staging[lane * per_window + group] = square[lane];
        }
    }
}

/// Transposes the square of words in the first `LANES` vectors, by perfect shuffles.
#[inline(always)]
fn transposed<S: Simd>(simd: S, mut square: [S::Vector; 8]) -> [S::Vector; 8] {
    for _ in 0..S::LANES.ilog2() {
        let before = square;
        for pair in 0..S::LANES / 2 {
            [square[2 * pair], square[2 * pair + 1]] =
                simd.interleave(before[pair], before[pair + S::LANES / 2]);
        }
    }
    square
}
