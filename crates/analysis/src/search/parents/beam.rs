//! Chooses a window's cells one at a time, down each column, keeping only the best partial choices.
//!
//! All that matters to the future is the last two columns and two cells, so choices that agree on
//! those merge. The states are kept in the order of those cells read as a number, newest first. Two
//! that are about to merge differ only in the oldest cell, so they lie side by side and no hash
//! table is needed. Listing the dead successors before the live ones keeps the order.

use super::lanes::{self, Ints, Kernel, LANES, Lanes};
use super::lookahead::Lookahead;
use super::window::{BORDER, FORBIDDEN, Window};
use bytemuck::cast;
use lifeforms_core::{Cancel, Cancelled};
use std::array::from_fn;

/// Twice so many states can still be told apart by a tag's link.
const MAX_WIDTH: usize = 30_000;
/// A tag has its cost above so many bits of link.
const LINK_BITS: u32 = 16;
const LINK: i32 = (1 << LINK_BITS) - 1;
/// Costs are sorted into so many buckets, and a state that falls beyond them is dropped.
const BUCKETS: usize = 256;
const BUCKET_WIDTH: i32 = 8;
/// About so many states are looked at to find the cutoff.
const SAMPLES: usize = 128;

/// For each set of lanes, as bits, the order that brings them to the front.
static PACKINGS: [Ints; 1 << LANES] = {
    let mut packings = [[0; LANES]; 1 << LANES];
    let mut set = 0_usize;
    while set < packings.len() {
        let (mut rest, mut place) = (set, 0);
        while rest != 0 {
            packings[set][place] = rest.trailing_zeros() as i32;
            rest &= rest - 1;
            place += 1;
        }
        set += 1;
    }
    packings
};

/// For the eight known cells of a patch, the increments for a dead ninth cell and, above it, a live.
type Increments = [i32; 256];

/// Partial choices, with a list for each of their parts. The lists run on past the last state.
#[derive(Clone)]
struct States<const WORDS: usize> {
    count: usize,
    /// The last two columns and two cells as one long number, with the oldest cell in bit 0.
    cells: [Vec<i32>; WORDS],
    /// The cost with the estimate for the rest, less that of the best state. Below that is a link:
    /// the place that the state's predecessor had at the start of this column.
    tags: Vec<i32>,
}

struct Beam<'a, const WORDS: usize> {
    window: &'a Window,
    lookahead: &'a Lookahead<'a>,
    width: usize,
    states: States<WORDS>,
    successors: States<WORDS>,
    /// The states at the end of each finished column.
    trail: Vec<States<WORDS>>,
    /// Each state's entry in the `Increments`.
    increments: Vec<i32>,
    /// The tag of each state's successor with a dead next cell, and with a live one.
    offers: [Vec<Ints>; 2],
    /// A bit for each state that has merged into the one before it.
    merged: Vec<u8>,
}

/// The cheapest cells that a beam of so many states finds: a word for each column, top row first.
///
/// It gives `None` if every state meets something forbidden.
pub fn choose(
    window: &Window,
    lookahead: &Lookahead,
    width: usize,
    cancel: &Cancel,
) -> Result<Option<Vec<u64>>, Cancelled> {
    match (2 * window.rows + 2).div_ceil(32) {
        ..=2 => Beam::<2>::new(window, lookahead, width).sweep(cancel),
        3 => Beam::<3>::new(window, lookahead, width).sweep(cancel),
        _ => Beam::<4>::new(window, lookahead, width).sweep(cancel),
    }
}

/// Works through the next column, and tells whether any state is left.
impl<const WORDS: usize> Kernel for &mut Beam<'_, WORDS> {
    type Output = bool;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> bool {
        for y in 0..self.window.rows {
            self.look_up(lanes, &self.increments_at(lanes, self.trail.len(), y));
            let least = self.make_offers(lanes);
            if least >= FORBIDDEN {
                return false;
            }
            self.take_offers(lanes, least, self.cutoff(least));
        }
        true
    }
}

impl<'a, const WORDS: usize> Beam<'a, WORDS> {
    fn new(window: &'a Window, lookahead: &'a Lookahead, width: usize) -> Self {
        let width = width.min(MAX_WIDTH);
        let room = 2 * width + 3 * LANES;
        let states = States { count: 1, cells: from_fn(|_| vec![0; room]), tags: vec![0; room] };
        Self {
            window,
            lookahead,
            width,
            successors: states.clone(),
            states,
            trail: Vec::new(),
            increments: vec![0; room],
            offers: from_fn(|_| vec![Ints::default(); room / LANES]),
            merged: vec![0; room / LANES],
        }
    }

    fn sweep(mut self, cancel: &Cancel) -> Result<Option<Vec<u64>>, Cancelled> {
        for _ in 0..self.window.columns {
            cancel.check()?;
            if !lanes::dispatch(&mut self) {
                return Ok(None);
            }
            self.trail.push(self.states.trimmed());
            for (place, tag) in (0..).zip(&mut self.states.tags[..self.states.count]) {
                *tag = *tag & !LINK | place;
            }
        }
        Ok(Some(self.trace_back()))
    }

    #[inline(always)]
    fn increments_at(&self, lanes: impl Lanes, x: usize, y: usize) -> Increments {
        let mut table = [[Ints::default(); 8]; 8];
        if x >= BORDER && y >= BORDER {
            table = self.lookahead.increments(lanes, x - 1, y - 1);
        }
        let (dead, alive) = table.as_flattened_mut().split_at_mut(32);
        if !self.window.is_free(x, y) {
            let wrong = if self.window.site(x, y).is_alive { &mut *dead } else { &mut *alive };
            wrong.fill([FORBIDDEN; LANES]);
        }
        let mut both = [Ints::default(); 32];
        for ((both, dead), alive) in both.iter_mut().zip(dead).zip(alive) {
            *both = lanes.or(lanes.and(*dead, [LINK; LANES]), lanes.up(*alive, LINK_BITS));
        }
        cast(both)
    }

    #[inline(always)]
    fn look_up(&mut self, lanes: impl Lanes, table: &Increments) {
        let States { count, cells, tags } = &mut self.states;
        let (count, rows) = (*count, self.window.rows);
        let blocks = count.div_ceil(LANES);
        // The two words that hold the cells from some bit on, and where in them those begin.
        let field = |bit: usize| {
            let word = |word: usize| blocks_of(&cells[word.min(WORDS - 1)], blocks);
            (word(bit / 32), word(bit / 32 + 1), bit as u32 % 32)
        };
        let fields = [(field(rows), 0b111, 0), (field(2 * rows), 0b11, 6)];
        let oldest = blocks_of(&cells[0], blocks);
        let known = &mut self.increments.as_chunks_mut().0[..blocks];
        for block in 0..blocks {
            known[block] = lanes.up(lanes.and(oldest[block], [0b111; LANES]), 3);
            for ((low, high, start), mask, place) in fields {
                let column =
                    lanes.or(lanes.down(low[block], start), lanes.up(high[block], 32 - start));
                known[block] =
                    lanes.or(known[block], lanes.up(lanes.and(column, [mask; LANES]), place));
            }
        }
        for block in known {
            for entry in block {
                *entry = table[*entry as u8 as usize];
            }
        }
        // The lanes past the last state must offer nothing.
        self.increments[count..count + LANES].fill(FORBIDDEN << LINK_BITS | FORBIDDEN);
        tags[count..count + LANES].fill(0);
    }

    /// Prices both successors of every state, and gives the lowest cost.
    #[inline(always)]
    fn make_offers(&mut self, lanes: impl Lanes) -> i32 {
        let States { count, cells, tags } = &self.states;
        let blocks = count.div_ceil(LANES);
        let with_next = |list| [blocks_of(list, blocks), blocks_of(&list[1..], blocks)];
        let cells: [_; WORDS] = from_fn(|word| with_next(&cells[word][..]));
        let (tags, increments) = (with_next(tags), with_next(&self.increments));
        let [dead, alive] = self.offers.each_mut().map(|list| &mut list[..blocks]);
        let merged = &mut self.merged[..blocks];
        let mut least = [i32::MAX; LANES];
        let mut carry = 0;
        for block in 0..blocks {
            let mut unlike = lanes.down(lanes.xor(cells[0][0][block], cells[0][1][block]), 1);
            for [own, next] in &cells[1..] {
                unlike = lanes.or(unlike, lanes.xor(own[block], next[block]));
            }
            let merges = lanes.is_zero(unlike);
            let own = successors(lanes, tags[0][block], increments[0][block]);
            let next = successors(lanes, tags[1][block], increments[1][block]);
            dead[block] = lanes.select(merges, lanes.min(own[0], next[0]), own[0]);
            alive[block] = lanes.select(merges, lanes.min(own[1], next[1]), own[1]);
            least = lanes.min(least, lanes.min(own[0], own[1]));
            let merges = lanes.signs(merges);
            merged[block] = merges << 1 | carry;
            carry = merges >> (LANES - 1);
        }
        least.into_iter().fold(i32::MAX, i32::min) >> LINK_BITS
    }

    /// The cost below which about `width` offers lie, judged from a sample of them.
    #[inline(always)]
    fn cutoff(&self, least: i32) -> i32 {
        let stride = (self.states.count / SAMPLES) | 1;
        let mut counts = [0_u16; BUCKETS + 1];
        for offers in &self.offers {
            for offer in offers.as_flattened()[..self.states.count].iter().step_by(stride) {
                let excess = (offer >> LINK_BITS) - least;
                counts[(excess as usize / BUCKET_WIDTH as usize).min(BUCKETS)] += 1;
            }
        }
        let mut kept = 0;
        let last_bucket = counts[..BUCKETS].iter().position(|&count| {
            kept += usize::from(count) * stride;
            kept >= self.width
        });
        (least + BUCKET_WIDTH * last_bucket.map_or(BUCKETS, |it| it + 1) as i32).min(FORBIDDEN)
    }

    #[inline(always)]
    fn take_offers(&mut self, lanes: impl Lanes, least: i32, cutoff: i32) {
        let blocks = self.states.count.div_ceil(LANES);
        let room = self.successors.tags.len();
        let old: [_; WORDS] = from_fn(|word| blocks_of(&self.states.cells[word], blocks));
        let new = self.successors.cells.each_mut().map(|list| &mut list[..room]);
        let tags = &mut self.successors.tags[..room];
        let merged = &self.merged[..blocks];
        let newest_bit = 2 * self.window.rows + 1;
        let mut count = 0;
        for (cell, offers) in (0..).zip(&self.offers) {
            let newest: [i32; WORDS] =
                from_fn(|word| if word == newest_bit / 32 { cell << (newest_bit % 32) } else { 0 });
            for (block, &offer) in offers[..blocks].iter().enumerate() {
                // Where very many states cost the same, the cutoff cannot part them.
                if count > room - 3 * LANES {
                    break;
                }
                let is_cheap = lanes.less(offer, [cutoff << LINK_BITS; LANES]);
                let taken = lanes.signs(is_cheap) & !merged[block];
                let packing = PACKINGS[usize::from(taken)];
                let tag = lanes.sub(offer, [least << LINK_BITS; LANES]);
                tags[count..][..LANES].copy_from_slice(&lanes.pick(tag, packing));
                for word in 0..WORDS {
                    let mut cells =
                        lanes.or(lanes.down(old[word][block], 1), [newest[word]; LANES]);
                    if let Some(newer) = old.get(word + 1) {
                        cells = lanes.or(cells, lanes.up(newer[block], 31));
                    }
                    new[word][count..][..LANES].copy_from_slice(&lanes.pick(cells, packing));
                }
                count += taken.count_ones() as usize;
            }
        }
        self.successors.count = count;
        std::mem::swap(&mut self.states, &mut self.successors);
    }

    fn trace_back(&self) -> Vec<u64> {
        let best = self.states.tags[..self.states.count].iter().min();
        let mut place = (best.expect("the cheapest offer is always taken") & LINK) as usize;
        let mut columns = vec![0; self.trail.len()];
        for (column, states) in columns.iter_mut().zip(&self.trail).rev() {
            let words = states.cells.iter().rev().map(|list| u128::from(list[place] as u32));
            let cells = words.fold(0, |newer, word| newer << 32 | word);
            *column = (cells >> (self.window.rows + 2)) as u64;
            place = (states.tags[place] & LINK) as usize;
        }
        columns
    }
}

impl<const WORDS: usize> States<WORDS> {
    fn trimmed(&self) -> Self {
        let trim = |list: &Vec<i32>| list[..self.count].to_vec();
        Self { count: self.count, cells: self.cells.each_ref().map(trim), tags: trim(&self.tags) }
    }
}

#[inline(always)]
fn blocks_of(list: &[i32], blocks: usize) -> &[Ints] {
    &list.as_chunks().0[..blocks]
}

/// The tags that some states would have after a dead cell, and after a live one.
#[inline(always)]
fn successors(lanes: impl Lanes, tags: Ints, increments: Ints) -> [Ints; 2] {
    let (dead, alive) = (lanes.up(increments, LINK_BITS), lanes.and(increments, [!LINK; LANES]));
    [lanes.add(tags, dead), lanes.add(tags, alive)]
}
