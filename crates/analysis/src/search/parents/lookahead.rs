//! Estimates what the part of a window that the beam has yet to reach will cost.
//!
//! This is belief propagation over Kikuchi's regions. There is a node for each 3×3 patch, and
//! neighbouring nodes must agree on the six cells that they share. A node tells each neighbour how
//! likely every choice of those six is, as seen from its own side. Each 2×2 square lies in four of
//! these overlaps and would be discounted once too often, so each gives back a quarter of it.
//! Without that correction the beliefs collapse onto a wrong answer.
//!
//! All tables are rows of eight numbers, one for each middle column of a patch.

use super::lanes::{self, Floats, Ints, Kernel, LANES, Lanes};
use super::patch::{self, CENTRE};
use super::window::{FORBIDDEN, UNIT, Wanted, Window};
use bytemuck::{cast, cast_ref};
use lifeforms_core::{Cancel, Cancelled, Point};
use std::array::from_fn;
use std::f32::consts::LN_2;

/// A number for each patch, by its right column and its left one.
pub type Table<Row> = [[Row; 8]; 8];
/// A message from the left or right, by the column on that side.
type Across = [Floats; 8];
/// A message from above or below, by the two shared cells of the right column and of the left.
type Along = [[Floats; 4]; 4];

/// A float's bits, read as a whole number, are nearly its logarithm. This much doubles it.
const DOUBLING: i32 = 1 << 23;
const ONE: i32 = 1.0_f32.to_bits() as i32;
/// How far from 1 a message may be. Four of them multiply without leaving the normal floats.
const REACH: i32 = 25 * DOUBLING;
/// The likelihood of an empty patch. It is large, as denormal products would be very slow.
const LIKELIEST: f32 = 1e6;
/// Costs are divided by this. Above 1, it favours the choices that leave many ways to go on.
const TEMPERATURE: f32 = 1.8;

/// For each middle column of a node, one that fits it in the node above, and in the node below.
const MIDDLE_ABOVE: Ints = [0, 2, 4, 6, 0, 2, 4, 6];
const MIDDLE_BELOW: Ints = [0, 0, 1, 1, 2, 2, 3, 3];
/// For each middle column, the one that differs in its top, its central and its bottom cell.
const OTHER_TOP: Ints = [1, 0, 3, 2, 5, 4, 7, 6];
const OTHER_CENTRE: Ints = [2, 3, 0, 1, 6, 7, 4, 5];
const OTHER_BOTTOM: Ints = [4, 5, 6, 7, 0, 1, 2, 3];

/// The latest message on a node's edges to the right and down, in the terms of its receiver.
///
/// One for each edge is enough, as a message is not needed again once it has been answered.
#[derive(Clone)]
#[repr(align(64))]
struct Edges {
    right: Across,
    down: Along,
}

pub struct Lookahead<'a> {
    window: &'a Window,
    /// The window's prices as likelihoods.
    likelihoods: [Table<Floats>; 3],
    /// The same for each cell's own cost.
    own: Vec<f32>,
    /// For each of the window's cells. Those to its outermost ring hold what the border demands.
    edges: Vec<Edges>,
}

impl<'a> Lookahead<'a> {
    pub fn new(window: &'a Window, sweeps: u32, cancel: &Cancel) -> Result<Self, Cancelled> {
        let likelihood = |cost: i32| match cost {
            FORBIDDEN => 0.0,
            _ => (-cost as f32 / (UNIT * TEMPERATURE)).exp(),
        };
        let table = |wanted| cast(window.prices(wanted).map(|it| likelihood(it) * LIKELIEST));
        let even = Edges { right: [[1.0; LANES]; 8], down: [[[1.0; LANES]; 4]; 4] };
        let mut lookahead = Self {
            window,
            likelihoods: Wanted::ALL.map(table),
            own: window.sites.iter().map(|site| likelihood(site.live_cost)).collect(),
            edges: vec![even; window.sites.len()],
        };
        lookahead.fix_border();
        for _ in 0..sweeps {
            cancel.check()?;
            lanes::dispatch(&mut lookahead);
        }
        Ok(lookahead)
    }

    /// By how much each patch around a cell changes a state's cost and estimate together.
    #[inline(always)]
    pub fn increments(&self, lanes: impl Lanes, x: usize, y: usize) -> Table<Ints> {
        let rows = self.window.rows;
        let at = x * rows + y;
        let site = self.window.sites[at];
        let to_right: &[Ints; 8] = cast_ref(&self.edges[at].right);
        let to_bottom: &[[Ints; 4]; 4] = cast_ref(&self.edges[at].down);
        // What this node sent to the two before it was an estimate, which the real cost now replaces.
        let mut sent_left = [[ONE; LANES]; 8];
        if x > 1 {
            sent_left = lanes.transposed(cast(self.edges[at - rows].right));
        }
        let mut sent_above = [[[ONE; LANES]; 4]; 4];
        if y > 1 {
            sent_above = handed(lanes, cast(self.edges[at - 1].down), MIDDLE_ABOVE);
        }
        let own = from_fn(|middle| if middle & CENTRE == 0 { 0 } else { site.live_cost });
        let cost_of_bit = TEMPERATURE * UNIT * LN_2 / DOUBLING as f32;
        let forbidden = [FORBIDDEN; LANES];
        let mut increments: Table<Ints> = cast(*self.window.prices(site.wanted));
        for (right, by_left) in increments.iter_mut().enumerate() {
            for (left, price) in by_left.iter_mut().enumerate() {
                let passed = lanes.add(sent_left[left], sent_above[right & 3][left & 3]);
                let ahead = lanes.add(to_right[right], to_bottom[right >> 1][left >> 1]);
                let change = lanes.add(own, lanes.scale(lanes.sub(passed, ahead), cost_of_bit));
                let is_allowed = lanes.less(*price, forbidden);
                *price = lanes.select(is_allowed, lanes.add(*price, change), forbidden);
            }
        }
        increments
    }

    /// Tells the outermost nodes that nothing but the border's own cells will do.
    fn fix_border(&mut self) {
        let Window { columns, rows, .. } = *self.window;
        for x in 1..columns - 1 {
            for y in (1..rows - 1).filter(|&y| !self.window.is_free(x, y)) {
                let present = patch::number(|Point { x: dx, y: dy }| {
                    self.window.site((x as i64 + dx) as usize, (y as i64 + dy) as usize).is_alive
                });
                let [middle, left, right] = [present & 7, present >> 3 & 7, present >> 6];
                let only = |mask: usize| from_fn(|other| f32::from((other ^ middle) & mask == 0));
                let across = |side: usize| {
                    let mut message = Across::default();
                    message[side] = only(0b111);
                    message
                };
                let along = |skipped: usize| {
                    let mut message = Along::default();
                    message[right >> skipped & 3][left >> skipped & 3] = only(0b11 << skipped);
                    message
                };
                let at = x * rows + y;
                if x == 1 {
                    self.edges[at - rows].right = across(left);
                }
                if x == columns - 2 {
                    self.edges[at].right = across(right);
                }
                if y == 1 {
                    self.edges[at - 1].down = along(0);
                }
                if y == rows - 2 {
                    self.edges[at].down = along(1);
                }
            }
        }
    }

    /// A node's messages to the right and down, or else to the left and up, in their terms.
    #[inline(always)]
    fn messages<const FORWARD: bool>(&self, lanes: impl Lanes, at: usize) -> (Across, Along) {
        let Edges { right, down } = &self.edges[at];
        let (left, up) = (&self.edges[at - self.window.rows].right, &self.edges[at - 1].down);
        let (behind, ahead) = if FORWARD { (left, right) } else { (right, left) };
        let (end_behind, end_ahead) = if FORWARD { (up, down) } else { (down, up) };
        let likelihoods = &self.likelihoods[self.window.sites[at].wanted as usize];
        let own = from_fn(|middle| if middle & CENTRE == 0 { 1.0 } else { self.own[at] });
        // Each sum leaves out the message that it is to answer.
        let mut across = Across::default();
        let mut along = Along::default();
        // Four patches that differ only in the corners behind add to one row of `along`.
        let column = |shared: usize, corner: usize| {
            if FORWARD { shared << 1 | corner } else { corner << 2 | shared }
        };
        for shared_right in 0..4 {
            for shared_left in 0..4 {
                let mut sum = Floats::default();
                for corners in 0..4 {
                    let r = column(shared_right, corners >> 1);
                    let l = column(shared_left, corners & 1);
                    let (from, to) = if FORWARD { (l, r) } else { (r, l) };
                    let end =
                        if FORWARD { end_behind[r & 3][l & 3] } else { end_behind[r >> 1][l >> 1] };
                    let known = lanes
                        .times(lanes.times(likelihoods[r][l], end), lanes.times(behind[from], own));
                    across[to] =
                        lanes.times_plus(known, end_ahead[shared_right][shared_left], across[to]);
                    sum = lanes.times_plus(known, ahead[to], sum);
                }
                // The node above or below cannot see one cell of the middle column.
                along[shared_right][shared_left] =
                    folded(lanes, sum, if FORWARD { OTHER_TOP } else { OTHER_BOTTOM });
            }
        }
        let (across, total) = corrected_across(lanes, &across, ahead);
        let along = corrected_along(lanes, &along, end_ahead, total);
        let middles = if FORWARD { MIDDLE_ABOVE } else { MIDDLE_BELOW };
        (cast(lanes.transposed(across)), cast(handed(lanes, along, middles)))
    }
}

/// One sweep each way.
impl Kernel for &mut Lookahead<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        let Window { columns, rows, .. } = *self.window;
        for x in 1..columns - 1 {
            for y in 1..rows - 1 {
                let at = x * rows + y;
                let (across, along) = self.messages::<true>(lanes, at);
                if x < columns - 2 {
                    self.edges[at].right = across;
                }
                if y < rows - 2 {
                    self.edges[at].down = along;
                }
            }
        }
        for x in (1..columns - 1).rev() {
            for y in (1..rows - 1).rev() {
                let at = x * rows + y;
                let (across, along) = self.messages::<false>(lanes, at);
                if x > 1 {
                    self.edges[at - rows].right = across;
                }
                if y > 1 {
                    self.edges[at - 1].down = along;
                }
            }
        }
    }
}

/// Makes sums into a message to the left or right. It also gives the total of the node's beliefs.
#[inline(always)]
fn corrected_across(lanes: impl Lanes, sums: &Across, received: &Across) -> ([Ints; 8], Floats) {
    let mut upper = [Floats::default(); 4];
    let mut lower = upper;
    let mut total = Floats::default();
    let belief = |side: usize| lanes.times(sums[side], received[side]);
    for pair in 0..4 {
        upper[pair] = folded(lanes, lanes.plus(belief(pair), belief(pair | 4)), OTHER_BOTTOM);
        lower[pair] = folded(lanes, lanes.plus(belief(2 * pair), belief(2 * pair + 1)), OTHER_TOP);
        total = lanes.plus(total, upper[pair]);
    }
    let total = folded(lanes, folded(lanes, total, OTHER_TOP), OTHER_CENTRE);
    let mut message = [Ints::default(); 8];
    for (side, row) in message.iter_mut().enumerate() {
        *row = corrected(lanes, sums[side], [upper[side & 3], lower[side >> 1]], total);
    }
    (message, total)
}

/// Makes sums into a message up or down.
#[inline(always)]
fn corrected_along(
    lanes: impl Lanes,
    sums: &Along,
    received: &Along,
    total: Floats,
) -> [[Ints; 4]; 4] {
    let mut rights = [Floats::default(); 4];
    let mut lefts = rights;
    for right in 0..4 {
        for left in 0..4 {
            let (sum, said) = (sums[right][left], received[right][left]);
            rights[right] = lanes.times_plus(sum, said, rights[right]);
            lefts[left] = lanes.times_plus(sum, said, lefts[left]);
        }
    }
    let mut message = [[Ints::default(); 4]; 4];
    for right in 0..4 {
        for left in 0..4 {
            let squares = [rights[right], lefts[left]];
            message[right][left] = corrected(lanes, sums[right][left], squares, total);
        }
    }
    message
}

/// The bits of a sum's share of the total, over the fourth roots of its two squares' shares.
#[inline(always)]
fn corrected(lanes: impl Lanes, sum: Floats, squares: [Floats; 2], total: Floats) -> Ints {
    let first = lanes.add(lanes.down(cast(squares[0]), 2), lanes.down(cast(total), 1));
    let logarithm = lanes.sub(lanes.sub(cast(sum), first), lanes.down(cast(squares[1]), 2));
    lanes.add(lanes.max(lanes.min(logarithm, [REACH; LANES]), [-REACH; LANES]), [ONE; LANES])
}

/// Adds to each lane the one that `others` names.
#[inline(always)]
fn folded(lanes: impl Lanes, row: Floats, others: Ints) -> Floats {
    lanes.plus(row, cast(lanes.pick(cast(row), others)))
}

/// A message to the node above or below, in that node's terms.
#[inline(always)]
fn handed(lanes: impl Lanes, mut along: [[Ints; 4]; 4], middles: Ints) -> [[Ints; 4]; 4] {
    for row in along.as_flattened_mut() {
        *row = lanes.pick(*row, middles);
    }
    along
}
