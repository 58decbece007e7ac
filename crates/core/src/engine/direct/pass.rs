//! Steps a list of tiles by up to eight generations, a vector's worth of tiles at a time.

use super::layout::{Layout, Site, TileId};
use super::tile::{
    MARGIN, Nearby, OWN_BITS, SIDE, TILES_BETWEEN_CHECKS, Tile, WINDOW, column_bits,
};
use crate::engine::kernel::{Kernel, Logic, Row, Simd, Task, fading, marks, prefetch};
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
    /// Every tile's planes at `generation`.
    pub old: &'a [Tile],
    pub generation: u64,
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
        let ([mask, living, beside_walls], planes) = scratch
            .as_chunks_mut::<PADDED>()
            .0
            .split_first_chunk_mut()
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
            // Walls never move, so what lies beside them is worked out once for the whole pass.
            if let Some(neighbourhood) = pass.kernel.marks {
                for (row, cells) in beside_walls.iter_mut().enumerate() {
                    *cells = marks::walls(simd, planes, row);
                }
                let beside = &mut marks::Beside(neighbourhood);
                step::<S, 2>(simd, beside, false, beside_walls, 1..WINDOW - 1);
            }
            for done in 0..pass.stride {
                // The next batch's cells arrive from memory while this one is being stepped.
                if let Some(&tile) = upcoming.next() {
                    let nearby = &pass.layout.sites[tile as usize].nearby;
                    fetch(self.new, (tile - self.first) as usize * planes.len());
                    for ahead in [5, 7, 8] {
                        fetch(pass.old, nearby[ahead] as usize * planes.len());
                    }
                }
                let spare = pass.stride - 1 - done;
                let rows = MARGIN - spare..bottom + spare;
                let odd = (pass.generation % 2 == 1) != (done % 2 == 1);
                if let [plane] = planes {
                    step::<S, ROWS>(simd, &mut logic, odd, plane, rows.clone());
                } else {
                    let has_marks = pass.kernel.marks.is_some();
                    for (row, cells) in
                        living.iter_mut().enumerate().take(rows.end + 1).skip(rows.start - 1)
                    {
                        *cells = if has_marks {
                            marks::living(simd, planes, row)
                        } else {
                            fading::living(simd, planes, row)
                        };
                    }
                    step::<S, ROWS>(simd, &mut logic, odd, living, rows.clone());
                    for row in rows.clone() {
                        if has_marks {
                            marks::advance(simd, planes, row, living[row], beside_walls[row]);
                        } else {
                            fading::advance(simd, pass.kernel.states, planes, row, living[row]);
                        }
                    }
                }
                if let Some(mask) = mask {
                    for (cells, &mask) in planes[0][rows.clone()].iter_mut().zip(&mask[rows]) {
                        *cells = simd.and(*cells, mask);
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

/// Advances some rows by a generation, in place. The rows after them are left with any value.
#[inline(always)]
fn step<S: Simd, const ROWS: usize>(
    simd: S,
    logic: &mut impl Logic<S>,
    odd: bool,
    cells: &mut [S::Vector; PADDED],
    rows: Range<usize>,
) {
    let mut above = Row::new(simd, cells[rows.start - 1]);
    let mut middle = Row::new(simd, cells[rows.start]);
    let mut top = rows.start;
    while top < rows.end {
        let group = &mut cells[top..top + ROWS + 1];
        let mut bands = [[above; 3]; ROWS];
        for (band, &below) in bands.iter_mut().zip(&group[1..]) {
            *band = [above, middle, Row::new(simd, below)];
            [above, middle] = [band[1], band[2]];
        }
        group[..ROWS].copy_from_slice(&logic.next(simd, odd, &bands));
        top += ROWS;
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
