//! The weighted sums of a tile's cells.
//!
//! A lane of a vector holds four cells that lie side by side, and one instruction weighs them and
//! adds them to the lane's sum. So a vector of sums stands for every fourth cell of a row, and four
//! vectors, with the weights moved along by one place each, cover the row.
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
const IN_LANE: usize = 4;
/// The most rows of cells that are weighed together. Windows and sums have as many spare rows.
pub const SPARE_ROWS: usize = 4;

/// The sums of one row of a tile, in the order that `place_of_sum` gives.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct RowSums(pub [i32; WIDTH]);

/// Where the sum of the cell in a column is.
#[inline(always)]
pub const fn place_of_sum<L: Lanes>(x: usize) -> usize {
    let cells = size_of::<L::Vector>();
    x / cells * cells + x % IN_LANE * (cells / IN_LANE) + x % cells / IN_LANE
}

/// One vector's worth of a row of the kernel.
struct Taps {
    /// The column of the window from which the cells are loaded.
    column: usize,
    /// Four weights for each of the four vectors of sums.
    weights: [i32; IN_LANE],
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
    /// From the middle one down.
    rows: Vec<KernelRow>,
}

impl Convolution {
    pub fn new(lenia: &Lenia) -> Self {
        let reach = i64::from(lenia.reach());
        let row_at = |y: i64| {
            let weight = |x: i64| lenia.weight(Point::new(x, y));
            let half_width = (0..=reach).rfind(|&x| weight(x) > 0).unwrap_or(0);
            let taps_from = |first: i64| Taps {
                column: (reach + first) as usize,
                weights: array::from_fn(|cell| {
                    i32::from_ne_bytes(array::from_fn(|tap| {
                        weight(first + tap as i64 - cell as i64)
                    }))
                }),
            };
            let taps = (-half_width..half_width + IN_LANE as i64).step_by(IN_LANE).map(taps_from);
            KernelRow {
                taps: taps.filter(|taps| taps.weights != [0; IN_LANE]).collect(),
                total_weight: (-reach..=reach).map(|x| i32::from(weight(x))).sum(),
            }
        };
        Self { reach: reach as usize, rows: (0..=reach).map(row_at).collect() }
    }

    /// How many bytes a row of a window has. The last taps may run a little past the reach.
    pub fn stride(&self) -> usize {
        (WIDTH + 2 * self.reach + IN_LANE).next_multiple_of(WIDTH)
    }

    /// How many vectors of cells are weighed for each row.
    pub fn taps(&self) -> usize {
        self.rows.iter().map(|row| row.taps.len()).sum()
    }

    /// Adds to `sums`, which has spare rows at both ends. It weighs `ROWS` rows at a time.
    #[inline(always)]
    pub fn add_up<L: Lanes, const ROWS: usize>(
        &self,
        lanes: L,
        window: &Window,
        sums: &mut [RowSums],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let (stride, cells_in_vector) = (self.stride(), size_of::<L::Vector>());
        let parts = WIDTH / cells_in_vector;
        let height = sums.len() - 2 * SPARE_ROWS;
        let sums: &mut [[L::Vector; IN_LANE]] = cast_slice_mut(sums).as_chunks_mut().0;
        let mut y = 0;
        while y < height + 2 * self.reach {
            if !window.has_cells[y] {
                y += 1;
                continue;
            }
            cancel.check()?;
            for (distance, row) in self.rows.iter().enumerate() {
                // The first of the rows of sums below and above, unless all of those are spare.
                let in_sums = |first: usize| {
                    let first = first.wrapping_sub(self.reach);
                    (SPARE_ROWS + 1 - ROWS..SPARE_ROWS + height).contains(&first).then_some(first)
                };
                let below = in_sums(y + SPARE_ROWS + distance);
                let above =
                    in_sums((y + SPARE_ROWS).wrapping_sub(distance)).filter(|_| distance > 0);
                if below.is_none() && above.is_none() {
                    continue;
                }
                for part in 0..parts {
                    let states = &window.states[y * stride + part * cells_in_vector..];
                    let weighed = row.weigh::<L, ROWS>(lanes, states, stride);
                    if let Some(first) = below {
                        add_rows(lanes, &weighed, &mut sums[first * parts + part..], parts);
                    }
                    if let Some(first) = above {
                        add_rows(lanes, &weighed, &mut sums[first * parts + part..], parts);
                    }
                }
            }
            y += ROWS;
        }
        Ok(())
    }
}

impl KernelRow {
    #[inline(always)]
    fn weigh<L: Lanes, const ROWS: usize>(
        &self,
        lanes: L,
        states: &[u8],
        stride: usize,
    ) -> [[L::Vector; IN_LANE]; ROWS] {
        let mut weighed = [[lanes.splat(L::BIAS * self.total_weight); IN_LANE]; ROWS];
        let rows: [&[u8]; ROWS] = array::from_fn(|y| &states[y * stride..][..stride]);
        for Taps { column, weights } in &self.taps {
            for (sums, row) in weighed.iter_mut().zip(rows) {
                let cells =
                    lanes.cells(pod_read_unaligned(&row[*column..][..size_of::<L::Vector>()]));
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = lanes.weigh(*sum, cells, lanes.splat(weights));
                }
            }
        }
        weighed
    }
}

#[inline(always)]
fn add_rows<L: Lanes, const ROWS: usize>(
    lanes: L,
    weighed: &[[L::Vector; IN_LANE]; ROWS],
    sums: &mut [[L::Vector; IN_LANE]],
    stride: usize,
) {
    let sums = &mut sums[..=(ROWS - 1) * stride];
    for (y, weighed) in weighed.iter().enumerate() {
        for (sum, &weighed) in sums[y * stride].iter_mut().zip(weighed) {
            *sum = lanes.add(*sum, weighed);
        }
    }
}
