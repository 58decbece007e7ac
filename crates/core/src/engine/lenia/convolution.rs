//! The weighted sums of a tile's cells.
//!
//! A lane of a vector holds four cells that lie side by side, and one instruction weighs them and
//! adds them to the lane's sum. So a vector of sums stands for every fourth cell of a row, and four
//! vectors, with the weights moved along by one place each, cover the row. They are made in pairs.
//!
//! The kernel's rows above and below its middle are alike. So each row of cells is weighed only once
//! for both, and the result is added to the sums of two rows.

use super::lanes::Lanes;
use super::tiles::WIDTH;
use crate::rule::lenia::Lenia;
use crate::{Cancel, Cancelled, Point};
use bytemuck::{Pod, Zeroable, cast_slice_mut, pod_read_unaligned};
use std::array;

/// How many cells a lane holds.
pub const IN_LANE: usize = 4;
const PAIRS: usize = IN_LANE / 2;
/// The most rows of cells that are weighed together. A window ends with as many empty ones.
pub const SPARE_ROWS: usize = 5;

/// Two vectors of sums, for cells that lie side by side.
type Pair<L> = [<L as Lanes>::Vector; 2];

/// The sums of one row of a tile, a vector after another.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct RowSums(pub [i32; WIDTH]);

/// One vector's worth of a row of the kernel.
struct Taps {
    /// How many lanes along the window's row its cells are loaded from.
    load: usize,
    /// Four weights for each vector of the pair.
    weights: [i32; 2],
}

struct KernelRow {
    /// Only those that have some weight.
    taps: Vec<Taps>,
    total_weight: i32,
}

/// A copy of the cells within reach of some rows of a tile.
#[derive(Default)]
pub struct Window {
    pub states: Vec<u8>,
    /// For each row, false only if it is empty.
    pub has_cells: Vec<bool>,
}

pub struct Convolution {
    pub reach: usize,
    /// For each pair, the kernel's rows from the middle one down.
    kernels: [Vec<KernelRow>; PAIRS],
}

impl Convolution {
    pub fn new(lenia: &Lenia) -> Self {
        let reach = lenia.reach() as usize;
        let kernel_for = |pair| (0..=reach).map(|y| KernelRow::new(lenia, y, pair)).collect();
        Self { reach, kernels: array::from_fn(kernel_for) }
    }

    /// How many bytes a row of a window has. The last taps may run a little past the reach.
    pub fn stride(&self) -> usize {
        (WIDTH + 2 * self.reach + IN_LANE).next_multiple_of(WIDTH)
    }

    /// About how many vectors of cells are weighed for each row.
    pub fn taps(&self) -> usize {
        self.kernels[0].iter().map(|row| row.taps.len()).sum()
    }

    /// Adds to `sums`. It weighs `ROWS` rows at a time.
    #[inline(always)]
    pub fn add_up<L: Lanes, const ROWS: usize>(
        &self,
        lanes: L,
        window: &Window,
        sums: &mut [RowSums],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let (stride, cells_in_vector) = (self.stride(), size_of::<L::Vector>());
        // Every row of the kernel reads the same vectors, and aligned copies load twice as fast.
        let mut loaded = vec![[lanes.splat(0); ROWS]; loads_for(self.reach)];
        let mut y = 0;
        while y < sums.len() + 2 * self.reach {
            if !window.has_cells[y] {
                y += 1;
                continue;
            }
            cancel.check()?;
            for part in 0..WIDTH / cells_in_vector {
                for row in 0..ROWS {
                    let states = &window.states[(y + row) * stride + part * cells_in_vector..];
                    for (load, vectors) in loaded.iter_mut().enumerate() {
                        let states = &states[load * IN_LANE..][..cells_in_vector];
                        vectors[row] = lanes.cells(pod_read_unaligned(states));
                    }
                }
                for (pair, kernel) in self.kernels.iter().enumerate() {
                    let mut column = Column { lanes, sums, pair: part * PAIRS + pair };
                    column.add_weighed(kernel, &loaded, y as isize - self.reach as isize);
                }
            }
            y += ROWS;
        }
        Ok(())
    }
}

/// How many vectors a row of cells is loaded as, each one lane further along.
fn loads_for(reach: usize) -> usize {
    (2 * reach + IN_LANE).div_ceil(IN_LANE)
}

impl KernelRow {
    fn new(lenia: &Lenia, y: usize, pair: usize) -> Self {
        let reach = i64::from(lenia.reach());
        let weight = |x: i64| lenia.weight(Point::new(x, y as i64));
        let taps_at = |load: usize| {
            let weights = [2 * pair, 2 * pair + 1].map(|cell| {
                let first = (load * IN_LANE) as i64 - cell as i64 - reach;
                i32::from_ne_bytes(array::from_fn(|tap| weight(first + tap as i64)))
            });
            Taps { load, weights }
        };
        let taps = (0..loads_for(reach as usize)).map(taps_at);
        Self {
            taps: taps.filter(|taps| taps.weights != [0; 2]).collect(),
            total_weight: (-reach..=reach).map(|x| i32::from(weight(x))).sum(),
        }
    }

    #[inline(always)]
    fn weigh<L: Lanes, const ROWS: usize>(
        &self,
        lanes: L,
        loaded: &[[L::Vector; ROWS]],
    ) -> [Pair<L>; ROWS] {
        let mut weighed = [[lanes.splat(L::BIAS * self.total_weight); 2]; ROWS];
        for Taps { load, weights } in &self.taps {
            for (sums, &cells) in weighed.iter_mut().zip(&loaded[*load]) {
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = lanes.weigh(*sum, cells, lanes.splat(weights));
                }
            }
        }
        weighed
    }
}

/// The same pair in each row of sums.
struct Column<'a, L> {
    lanes: L,
    sums: &'a mut [RowSums],
    pair: usize,
}

impl<L: Lanes> Column<'_, L> {
    /// Adds all that some rows of cells give. The first is at `top`, which may be outside the sums.
    ///
    /// A row of sums gets a share from each of them in turn. It waits in registers for the last,
    /// since the processor stores vectors more slowly than it weighs them.
    #[inline(always)]
    fn add_weighed<const ROWS: usize>(
        &mut self,
        kernel: &[KernelRow],
        loaded: &[[L::Vector; ROWS]],
        top: isize,
    ) {
        let (lanes, bottom, last) =
            (self.lanes, top + ROWS as isize - 1, self.sums.len() as isize - 1);
        let nearest = (top - last).max(-bottom).max(0);
        let end = (bottom.max(last - top) + 1).min(kernel.len() as isize);
        let nothing = [lanes.splat(0); 2];
        // In each, the first is the next to be finished, and the last is always nothing.
        let (mut below, mut above) = ([nothing; ROWS], [nothing; ROWS]);
        for distance in nearest..end {
            let weighed = kernel[distance as usize].weigh(lanes, loaded);
            self.add(top + distance, add_pairs(lanes, below[0], weighed[0]));
            for row in 1..ROWS {
                below[row - 1] = add_pairs(lanes, below[row], weighed[row]);
            }
            if distance > 0 {
                self.add(bottom - distance, add_pairs(lanes, above[0], weighed[ROWS - 1]));
                for row in 1..ROWS {
                    above[row - 1] = add_pairs(lanes, above[row], weighed[ROWS - 1 - row]);
                }
            }
        }
        for row in 0..ROWS - 1 {
            self.add(top + end + row as isize, below[row]);
            self.add(bottom - end - row as isize, above[row]);
        }
    }

    /// A row outside the sums is passed over.
    #[inline(always)]
    fn add(&mut self, row: isize, shares: Pair<L>) {
        if let Some(RowSums(sums)) = self.sums.get_mut(row as usize) {
            let pair = &mut cast_slice_mut(sums).as_chunks_mut().0[self.pair];
            *pair = add_pairs(self.lanes, *pair, shares);
        }
    }
}

#[inline(always)]
fn add_pairs<L: Lanes>(lanes: L, a: Pair<L>, b: Pair<L>) -> Pair<L> {
    [lanes.add(a[0], b[0]), lanes.add(a[1], b[1])]
}
