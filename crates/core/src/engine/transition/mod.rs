//! A rule of range 1 with any number of states, made ready to step cells that are bytes.
//!
//! This is to the `changes` engine and the many-state HashLife what `kernel` is to the bit engines.
//! A rule that has a decision tree is stepped by walking it, and any other by `cached` answers.

mod cached;

use crate::rule::{Phase, Stepping};
use crate::{Point, Rule};
use cached::Cached;
use std::array;
use std::sync::Arc;

/// Rows of cells from the top-left corner of one cell's 3×3 square on. It has this length so that
/// a place in it is a byte, which needs no bounds check.
pub type Window = [u8; WINDOW_LENGTH];
pub const WINDOW_LENGTH: usize = 256;

/// A `Phase` in three bits: whether the column, the row and the time are odd, from the lowest up.
#[derive(Clone, Copy)]
pub struct PhaseBits(u8);

impl PhaseBits {
    pub fn of(phase: Phase) -> Self {
        Self(
            u8::from(phase.is_odd_column)
                | u8::from(phase.is_odd_row) << 1
                | (phase.time as u8) << 2,
        )
    }

    /// For the cell so far across and down from this one.
    #[inline(always)]
    pub fn moved(self, x: usize, y: usize) -> Self {
        Self(self.0 ^ (x % 2 + 2 * (y % 2)) as u8)
    }

    /// For the same cell a generation later.
    pub fn later(self) -> Self {
        Self(self.0 ^ 0b100)
    }
}

/// Says what cells become.
pub trait Stepper {
    fn next_state(&mut self, window: &Window, phase: PhaseBits) -> u8;
}

/// Something to do with a stepper, once its kind is known.
pub trait Task {
    /// How far apart the rows of cells are.
    const STRIDE: usize;
    type Output;

    fn run(self, stepper: impl Stepper) -> Self::Output;
}

pub struct Transition {
    pub rule: Rule,
    /// Whether any cell looks at a diagonal neighbour.
    pub sees_corners: bool,
    form: Form,
}

enum Form {
    Tree(Tree),
    Cached(Cached),
}

impl Transition {
    /// `None` for a rule that looks further than one cell, or has a longer period than 2.
    pub fn of(rule: &Rule) -> Option<Self> {
        let definition = rule.definition();
        if definition.range() > 1 || definition.period() > 2 {
            return None;
        }
        let is_corner = |offset: &Point| offset.x != 0 && offset.y != 0;
        Some(if let Stepping::Lookup(lookup) = definition.stepping() {
            let sees_corners = lookup.offsets.iter().any(is_corner);
            let tree = Tree {
                nodes: lookup.nodes.clone(),
                root: lookup.root,
                offsets: array::from_fn(|index| {
                    lookup.offsets.get(index).copied().unwrap_or_default()
                }),
                depth: lookup.offsets.len(),
            };
            Self { rule: rule.clone(), sees_corners, form: Form::Tree(tree) }
        } else {
            let cached = Cached::new(rule);
            let sees_corners = cached.all_neighbours().any(is_corner);
            Self { rule: rule.clone(), sees_corners, form: Form::Cached(cached) }
        })
    }

    #[inline]
    pub fn run<T: Task>(&self, task: T) -> T::Output {
        match self.form {
            // With the depth known, a walk is a straight run of loads.
            Form::Tree(ref tree) => match tree.depth {
                5 => task.run(Walker::<5>::new(tree, T::STRIDE)),
                9 => task.run(Walker::<9>::new(tree, T::STRIDE)),
                _ => task.run(Walker::<ANY_DEPTH>::new(tree, T::STRIDE)),
            },
            Form::Cached(ref cached) => cached.run(task),
        }
    }
}

/// Where a neighbour lies in a window.
#[inline(always)]
fn place_in_window(offset: Point, stride: usize) -> u8 {
    ((offset.y + 1) * stride as i64 + offset.x + 1) as u8
}

/// A rule's decision tree, laid out so that a walk can start at once.
struct Tree {
    nodes: Arc<[u32]>,
    root: u32,
    /// The first `depth` are the cells to read, in order.
    offsets: [Point; 9],
    depth: usize,
}

const ANY_DEPTH: usize = 0;

struct Walker<'a, const DEPTH: usize> {
    nodes: &'a [u32],
    root: u32,
    /// Where the tree's offsets lie in a window.
    places: [u8; 9],
    depth: usize,
}

impl<'a, const DEPTH: usize> Walker<'a, DEPTH> {
    #[inline(always)]
    fn new(tree: &'a Tree, stride: usize) -> Self {
        let places = array::from_fn(|index| place_in_window(tree.offsets[index], stride));
        Self { nodes: &tree.nodes, root: tree.root, places, depth: tree.depth }
    }
}

impl<const DEPTH: usize> Stepper for Walker<'_, DEPTH> {
    #[inline(always)]
    fn next_state(&mut self, window: &Window, _: PhaseBits) -> u8 {
        let depth = if DEPTH == ANY_DEPTH { self.depth } else { DEPTH };
        let mut node = self.root;
        for &place in &self.places[..depth] {
            node = self.nodes[node as usize + usize::from(window[usize::from(place)])];
        }
        node as u8
    }
}

/// The states of one row of a block.
pub type ByteRow = [u8; 16];

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The bits that a row of cells has in one plane.
pub fn row_in_plane(states: ByteRow, plane: usize) -> u16 {
    let (values, bit) = match plane {
        0 => (states.map(|state| state.min(1)), 0),
        _ => (states.map(|state| state.saturating_sub(1)), plane - 1),
    };
    let values = u128::from_le_bytes(values) >> bit;
    // The product has the low bit of each of the eight bytes, in order, in its top byte.
    let gather = |bytes: u64| ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
    gather(values as u64) | gather((values >> 64) as u64) << 8
}

/// Adds to a row of cells what their bits in one plane are worth.
pub fn add_plane_to_row(states: &mut ByteRow, plane: usize, bits: u16) {
    let value = 1 << plane.saturating_sub(1);
    let added: ByteRow = array::from_fn(|x| if bits & 1 << x == 0 { 0 } else { value });
    for (state, added) in states.iter_mut().zip(added) {
        *state += added;
    }
}
