//! Chooses a window's cells one at a time, down each column, keeping only the best partial choices.
//!
//! All that matters to the future is the last two columns and two cells, so choices that agree on
//! those merge. The states are kept in the order of those cells read as a number, newest first. Two
//! that are about to merge differ only in the oldest cell, so they lie side by side and no hash
//! table is needed. Listing the dead successors before the live ones keeps the order.

use super::lookahead::Lookahead;
use super::patch::PATCHES;
use super::window::{BORDER, Window};
use crate::job::{Cancel, Cancelled};

/// The cost of a successor that cannot be, or has merged into another.
const NEVER: i32 = 1 << 28;
/// Costs are sorted into so many buckets, and a state that falls beyond them is dropped.
const BUCKETS: usize = 256;
const BUCKET_WIDTH: i32 = 8;

#[derive(Clone, Copy, Default)]
struct State {
    /// The latest cells, a column and two of them, with the oldest in bit 0.
    newer: u64,
    /// A column's worth before those.
    older: u64,
    /// With the estimate for the rest, and less that of the best state.
    cost: i32,
    /// The last whole column, as a place in the trail.
    link: u32,
}

/// A finished column of some state.
struct Column {
    cells: u64,
    /// The column before, as a place in the trail.
    link: u32,
}

struct Beam {
    rows: usize,
    width: usize,
    states: Vec<State>,
    /// For each state, the costs of a dead and of a live next cell.
    offers: Vec<[i32; 2]>,
    successors: Vec<State>,
    trail: Vec<Column>,
}

/// The cheapest cells that a beam of so many states finds: a word for each column, top row first.
pub fn choose(
    window: &Window,
    lookahead: &Lookahead,
    width: usize,
    cancel: &Cancel,
) -> Result<Vec<u64>, Cancelled> {
    let mut beam = Beam {
        rows: window.rows,
        width,
        states: vec![State::default()],
        offers: Vec::new(),
        successors: Vec::new(),
        trail: Vec::new(),
    };
    for x in 0..window.columns {
        cancel.check()?;
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || beam.add_column(window, lookahead, x),
        );
    }
    Ok(beam.trace_back(window.columns))
}

impl Beam {
    #[inline(always)]
    fn add_column(&mut self, window: &Window, lookahead: &Lookahead, x: usize) {
        for y in 0..self.rows {
            let ends_patch = x >= BORDER && y >= BORDER;
            let increments =
                if ends_patch { lookahead.increments(x - 1, y - 1) } else { [0; PATCHES] };
            let mut bars = [0; 2];
            if !window.is_free(x, y) {
                bars[usize::from(!window.site(x, y).is_alive)] = NEVER;
            }
            let least = self.make_offers(&increments, bars);
            self.take_offers(least, self.cutoff(least));
        }
        for state in &mut self.states {
            self.trail.push(Column { cells: state.newer >> 2, link: state.link });
            state.link = self.trail.len() as u32 - 1;
        }
    }

    /// Prices both successors of every state, and gives the lowest price.
    #[inline(always)]
    fn make_offers(&mut self, increments: &[i16; PATCHES], bars: [i32; 2]) -> i32 {
        self.offers.resize(self.states.len(), [0; 2]);
        let mut least = NEVER;
        for (state, offer) in self.states.iter().zip(&mut self.offers) {
            let known = state.newer & 7 | (state.older & 7) << 3 | (state.newer >> self.rows) << 6;
            let dead = known as usize % (PATCHES / 2);
            offer[0] = state.cost + i32::from(increments[dead]) + bars[0];
            offer[1] = state.cost + i32::from(increments[dead + PATCHES / 2]) + bars[1];
            least = least.min(offer[0].min(offer[1]));
        }
        for (first, pair) in self.states.windows(2).enumerate() {
            if (pair[0].newer ^ pair[1].newer) | (pair[0].older ^ pair[1].older) >> 1 == 0 {
                for cell in 0..2 {
                    let is_first_better = self.offers[first][cell] <= self.offers[first + 1][cell];
                    self.offers[first + usize::from(is_first_better)][cell] = NEVER;
                }
            }
        }
        least
    }

    /// The price below which about `width` offers lie, judged from a sample of them.
    #[inline(always)]
    fn cutoff(&self, least: i32) -> i32 {
        let stride = if self.width < 200 { 1 } else { 5 };
        let mut counts = [0_u32; BUCKETS + 1];
        for offer in self.offers.iter().step_by(stride) {
            for price in offer {
                counts[((price - least) as usize / BUCKET_WIDTH as usize).min(BUCKETS)] += 1;
            }
        }
        let mut kept = 0;
        let last_bucket = counts[..BUCKETS - 1].iter().position(|&count| {
            kept += count as usize * stride;
            kept >= self.width
        });
        least + BUCKET_WIDTH * (last_bucket.unwrap_or(BUCKETS - 1) as i32 + 1)
    }

    #[inline(always)]
    fn take_offers(&mut self, least: i32, cutoff: i32) {
        self.successors.resize(2 * self.states.len() + 1, State::default());
        let mut count = 0;
        for cell in 0..2 {
            let newest = (cell as u64) << (self.rows + 1);
            for (state, offer) in self.states.iter().zip(&self.offers) {
                // Writing it anyway is quicker than a branch that cannot be foreseen.
                self.successors[count] = State {
                    newer: state.newer >> 1 | newest,
                    older: state.older >> 1 | (state.newer & 1) << (self.rows - 1),
                    cost: offer[cell] - least,
                    link: state.link,
                };
                count += usize::from(offer[cell] < cutoff);
            }
        }
        // Where very many states cost the same, the cutoff cannot part them.
        self.successors.truncate(count.min(4 * self.width));
        std::mem::swap(&mut self.states, &mut self.successors);
    }

    fn trace_back(&self, columns: usize) -> Vec<u64> {
        let best = self.states.iter().min_by_key(|state| state.cost);
        let mut link = best.expect("the cheapest offer is always taken").link;
        let mut chosen = vec![0; columns];
        for cells in chosen.iter_mut().rev() {
            let column = &self.trail[link as usize];
            *cells = column.cells;
            link = column.link;
        }
        chosen
    }
}
