//! Estimates what the part of a window that the beam has yet to reach will cost.
//!
//! This is Kolmogorov's sequential tree-reweighted message passing. There is a node for each 3×3
//! patch, and neighbouring nodes must agree on the six cells that they share. A node tells each
//! neighbour what every choice of those six would cost on its own side.
//!
//! All tables are rows of eight numbers, one for each middle column, which the compiler makes
//! into vectors.

use super::patch::{self, PATCHES};
use super::window::{FORBIDDEN, Window};
use crate::geometry::Point;
use crate::job::{Cancel, Cancelled};

type Lanes = [i16; 8];
/// A cost for each patch, by its right column and its left one.
type Belief = [[Lanes; 8]; 8];
/// A message from the left or right, by the column on that side.
type Across = [Lanes; 8];
/// A message from above or below, by the two shared cells of the right column and of the left.
type Along = [[Lanes; 4]; 4];

/// For each middle column of a node, one that fits it in the node above, and in the node below.
const MIDDLE_ABOVE: [usize; 8] = [0, 2, 4, 6, 0, 2, 4, 6];
const MIDDLE_BELOW: [usize; 8] = [0, 0, 1, 1, 2, 2, 3, 3];
/// For each middle column, the one that differs in its top cell, and in its bottom cell.
const OTHER_TOP: [usize; 8] = [1, 0, 3, 2, 5, 4, 7, 6];
const OTHER_BOTTOM: [usize; 8] = [4, 5, 6, 7, 0, 1, 2, 3];

/// The messages that one node has been sent.
#[derive(Clone, Default)]
struct Inbox {
    left: Across,
    right: Across,
    above: Along,
    below: Along,
}

pub struct Lookahead<'a> {
    window: &'a Window,
    /// One for each of the window's cells. Those of its outermost ring are unused.
    inboxes: Vec<Inbox>,
    gain: i16,
}

impl<'a> Lookahead<'a> {
    pub fn new(window: &'a Window, sweeps: u32, cancel: &Cancel) -> Result<Self, Cancelled> {
        let gain = (tune!("gain", 0.5) * 32768.0) as i16;
        let mut lookahead =
            Self { window, inboxes: vec![Inbox::default(); window.sites.len()], gain };
        lookahead.fix_border();
        for _ in 0..sweeps {
            cancel.check()?;
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || {
                    lookahead.sweep_forward();
                    lookahead.sweep_back();
                },
            );
        }
        Ok(lookahead)
    }

    /// By how much each patch around a cell changes a state's cost and estimate together.
    #[inline(always)]
    pub fn increments(&self, x: usize, y: usize) -> [i16; PATCHES] {
        let rows = self.window.rows;
        let at = x * rows + y;
        // What this node told the two before it was an estimate, which the real cost now replaces.
        let mut inbox = self.inboxes[at].clone();
        inbox.left = transposed(&self.inboxes[at - rows].right);
        inbox.above = self.inboxes[at - 1].below;
        for lanes in &mut inbox.left {
            *lanes = minus([0; 8], *lanes);
        }
        for lanes in inbox.above.as_flattened_mut() {
            *lanes = minus([0; 8], picked(*lanes, MIDDLE_ABOVE));
        }
        bytemuck::cast(self.belief(at, &inbox))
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
                let only = |mask: usize| -> Lanes {
                    std::array::from_fn(|m| if (m ^ middle) & mask == 0 { 0 } else { FORBIDDEN })
                };
                let inbox = &mut self.inboxes[x * rows + y];
                if x == 1 {
                    inbox.left = [[FORBIDDEN; 8]; 8];
                    inbox.left[left] = only(0b111);
                }
                if x == columns - 2 {
                    inbox.right = [[FORBIDDEN; 8]; 8];
                    inbox.right[right] = only(0b111);
                }
                if y == 1 {
                    inbox.above = [[[FORBIDDEN; 8]; 4]; 4];
                    inbox.above[right & 3][left & 3] = only(0b011);
                }
                if y == rows - 2 {
                    inbox.below = [[[FORBIDDEN; 8]; 4]; 4];
                    inbox.below[right >> 1][left >> 1] = only(0b110);
                }
            }
        }
    }

    #[inline(always)]
    fn belief(&self, at: usize, inbox: &Inbox) -> Belief {
        let site = self.window.sites[at];
        let prices: &Belief = bytemuck::cast_ref(self.window.prices(site));
        let own = Window::own_costs(site);
        let mut belief = Belief::default();
        for right in 0..8 {
            let from_right = plus(own, inbox.right[right]);
            for left in 0..8 {
                let across = plus(from_right, inbox.left[left]);
                let along =
                    plus(inbox.above[right & 3][left & 3], inbox.below[right >> 1][left >> 1]);
                belief[right][left] = plus(plus(across, along), prices[right][left]);
            }
        }
        belief
    }

    /// Each node in turn writes to the one on its right and the one below.
    #[inline(always)]
    fn sweep_forward(&mut self) {
        let Window { columns, rows, .. } = *self.window;
        for x in 1..columns - 1 {
            for y in 1..rows - 1 {
                let at = x * rows + y;
                let inbox = &self.inboxes[at];
                let belief = self.belief(at, inbox);
                let mut across = [[i16::MAX; 8]; 8];
                let mut along = [[[i16::MAX; 8]; 4]; 4];
                for right in 0..8 {
                    for left in 0..8 {
                        lower(&mut across[right], belief[right][left]);
                        lower(&mut along[right >> 1][left >> 1], belief[right][left]);
                    }
                }
                let least = least_of(&across);
                reply(&mut across, least, &inbox.right, self.gain);
                merge_lanes(&mut along, OTHER_TOP);
                reply(along.as_flattened_mut(), least, inbox.below.as_flattened(), self.gain);
                if x < columns - 2 {
                    self.inboxes[at + rows].left = transposed(&across);
                }
                if y < rows - 2 {
                    self.inboxes[at + 1].above = handed(&along, MIDDLE_ABOVE);
                }
            }
        }
    }

    /// Each node in turn, from the last, writes to the one on its left and the one above.
    #[inline(always)]
    fn sweep_back(&mut self) {
        let Window { columns, rows, .. } = *self.window;
        for x in (1..columns - 1).rev() {
            for y in (1..rows - 1).rev() {
                let at = x * rows + y;
                let inbox = &self.inboxes[at];
                let belief = self.belief(at, inbox);
                let mut across = [[i16::MAX; 8]; 8];
                let mut along = [[[i16::MAX; 8]; 4]; 4];
                for right in 0..8 {
                    for left in 0..8 {
                        lower(&mut across[left], belief[right][left]);
                        lower(&mut along[right & 3][left & 3], belief[right][left]);
                    }
                }
                let least = least_of(&across);
                reply(&mut across, least, &inbox.left, self.gain);
                merge_lanes(&mut along, OTHER_BOTTOM);
                reply(along.as_flattened_mut(), least, inbox.above.as_flattened(), self.gain);
                if x > 1 {
                    self.inboxes[at - rows].right = transposed(&across);
                }
                if y > 1 {
                    self.inboxes[at - 1].below = handed(&along, MIDDLE_BELOW);
                }
            }
        }
    }
}

/// Makes a node's cheapest costs into a message: half of them, less what the receiver last said.
#[inline(always)]
fn reply(cheapest: &mut [Lanes], least: i16, received: &[Lanes], gain: i16) {
    for (cost, said) in cheapest.as_flattened_mut().iter_mut().zip(received.as_flattened()) {
        let half = ((i32::from(cost.saturating_sub(least)) * i32::from(gain)) >> 16) as i16 * 2;
        *cost = half.saturating_sub(*said).clamp(-FORBIDDEN, FORBIDDEN);
    }
}

/// Takes the cheaper of each two middle columns that a neighbour cannot tell apart.
#[inline(always)]
fn merge_lanes(along: &mut Along, other: [usize; 8]) {
    for lanes in along.as_flattened_mut() {
        lower(lanes, picked(*lanes, other));
    }
}

/// A message to the node above or below, in that node's terms.
#[inline(always)]
fn handed(along: &Along, middles: [usize; 8]) -> Along {
    let mut handed = *along;
    for lanes in handed.as_flattened_mut() {
        *lanes = picked(*lanes, middles);
    }
    handed
}

/// A message to the left or right in the receiver's terms, whose middle is the sender's side.
#[inline(always)]
fn transposed(across: &Across) -> Across {
    let mut transposed = Across::default();
    for (side, lanes) in across.iter().enumerate() {
        for (middle, &cost) in lanes.iter().enumerate() {
            transposed[middle][side] = cost;
        }
    }
    transposed
}

#[inline(always)]
fn least_of(across: &Across) -> i16 {
    across.as_flattened().iter().copied().fold(i16::MAX, i16::min)
}

#[inline(always)]
fn picked(lanes: Lanes, from: [usize; 8]) -> Lanes {
    let mut picked = lanes;
    for lane in 0..8 {
        picked[lane] = lanes[from[lane]];
    }
    picked
}

#[inline(always)]
fn plus(mut a: Lanes, b: Lanes) -> Lanes {
    for lane in 0..8 {
        a[lane] = a[lane].saturating_add(b[lane]);
    }
    a
}

#[inline(always)]
fn minus(mut a: Lanes, b: Lanes) -> Lanes {
    for lane in 0..8 {
        a[lane] = a[lane].saturating_sub(b[lane]);
    }
    a
}

#[inline(always)]
fn lower(a: &mut Lanes, b: Lanes) {
    for lane in 0..8 {
        a[lane] = a[lane].min(b[lane]);
    }
}
