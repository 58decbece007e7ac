//! What a family of rules must supply.

use super::life::{BitLogic, Neighbourhood};
use super::range::Sums;
use super::{Lookup, Rule};
use crate::{Message, Point, Topology, message};
use std::any::Any;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Reads the notation of one family: gives the rule that a text spells, or why it is faulty.
///
/// It gives `None` if the notation is another's. The text is trimmed, and has no grid. A message
/// names the rule as `shown`.
pub type Parser = fn(text: &str, shown: &str) -> Option<Result<Rule, Message>>;

/// One rule.
///
/// State 0 is empty space, which must stay empty. A rule whose background changes is defined on
/// the difference from the background, with a `period` if that needs one.
pub trait Definition: Any + Send + Sync + RefUnwindSafe {
    /// How it is printed, which its family reads back.
    fn spelling(&self) -> String;

    /// From 2 to 256.
    fn states(&self) -> u16;

    /// How far a neighbour can be along either axis.
    fn range(&self) -> u32 {
        1
    }

    /// Where a cell's neighbours lie from it, itself left out.
    fn neighbours(&self, phase: Phase) -> Vec<Point>;

    /// What a cell becomes, given its neighbours' states in the order of `neighbours`.
    ///
    /// This should be written to be plainly right, not fast: faster ways are tested against it.
    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8;

    /// The rule in a sentence or two, for someone who cannot read its spelling.
    fn describe(&self) -> Message;

    /// Why `next_state` gives what it does.
    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message;

    /// Which engines can run it.
    fn stepping(&self) -> Stepping<'_> {
        Stepping::CellByCell
    }

    /// After how many generations the rule acts in the same way again.
    fn period(&self) -> u64 {
        1
    }

    /// Whether odd generations follow another table than even ones, as where empty space flashes.
    fn changes_by_generation(&self) -> bool {
        self.period() > 1
    }

    /// Whether cells in odd and even columns or rows differ, as triangles and 2×2 blocks do.
    fn depends_on_parity(&self) -> bool {
        false
    }

    /// Whether an RLE file's top-left corner is moved to even coordinates, as LifeViewer moves it.
    fn has_even_rle_corner(&self) -> bool {
        false
    }

    /// Whether the rule is known to be the same in all eight orientations.
    fn is_isotropic(&self) -> bool {
        false
    }

    /// The shape of its cells.
    fn tiling(&self) -> Tiling {
        Tiling::Square
    }

    /// What a shorter side in a grid suffix is raised to, an infinite one included.
    fn min_side(&self) -> u32 {
        0
    }

    /// The rule as it acts on a grid, if that differs. It is spelt alike. `World::new` takes it up.
    fn variant_for(&self, _topology: Topology) -> Option<Rule> {
        None
    }

    /// Refuses a grid on which the rule has no meaning.
    fn check_grid(&self, topology: Topology) -> Result<(), Message> {
        let (width, height) = topology.size();
        if topology.is_twisted() && (self.range() > 1 || self.depends_on_parity()) {
            Err(message!("this game needs a flat or a round world, or the infinite plane"))
        } else if self.depends_on_parity() && (width % 2 == 1 || height % 2 == 1) {
            Err(message!("this game needs a world whose sides are even"))
        } else {
            Ok(())
        }
    }

    /// What a state is called.
    fn state_name(&self, state: u8) -> Message {
        numbered_state(state)
    }

    /// The colour of a state from 1 up. Unless a family has its own, they run from red to yellow.
    fn state_colour(&self, state: u8) -> StateColour {
        let green = 255 * u16::from(state - 1) / (self.states() - 2).max(1);
        StateColour::Fixed([255, green as u8, 0])
    }

    /// What a state from 1 up is drawn as where there is room, if not a plain cell.
    fn state_icon(&self, _state: u8) -> Option<&Icon> {
        None
    }

    /// What Random makes, unless the rule is a game with a start of its own.
    fn random_start(&self) -> RandomStart {
        RandomStart::Soup
    }

    /// The states that a user may draw, the usual one first.
    fn pen_states(&self) -> Vec<u8> {
        (1..self.states()).map(|state| state as u8).collect()
    }

    /// The rule file that a pattern must carry, if the rule's name alone would not bring it back.
    fn file_text(&self) -> Option<&str> {
        None
    }
}

/// What a state is called if its rule has no name for it.
pub fn numbered_state(state: u8) -> Message {
    match state {
        0 => message!("empty"),
        _ => message!("state {0}", u32::from(state)),
    }
}

/// When and where a cell is, as far as its rule can tell. `Rule::phase_at` works it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phase {
    /// The generation, modulo the rule's period.
    pub time: u64,
    /// Both are false unless the rule depends on parity.
    pub is_odd_column: bool,
    pub is_odd_row: bool,
}

/// Which engines can run a rule.
pub enum Stepping<'a> {
    /// The direct engine and HashLife, hundreds of cells at a time.
    Bits(&'a BitLogic),
    /// The same, for a two-state rule with History's marks and walls that act on a neighbourhood.
    MarkedBits(&'a BitLogic, Neighbourhood),
    /// Those that walk a decision tree over the 3×3 square.
    Lookup(&'a Lookup),
    /// The range engine, by sums over a wide neighbourhood.
    Sums(&'a Arc<Sums>),
    /// By `next_state` alone, whose answers are remembered if the range is 1.
    CellByCell,
}

/// The shape that a rule's cells stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tiling {
    /// The cells are as they are stored.
    Square,
    /// Each row lies half a cell to the left of the one above.
    Hexagonal,
    /// A cell whose x + y is even points down, and the others point up.
    Triangular,
    /// The same the other way up, as on a grid whose top-left cell is odd.
    FlippedTriangular,
}

impl Tiling {
    /// Whether the cells are triangles, either way up.
    #[inline]
    pub fn has_triangles(self) -> bool {
        matches!(self, Self::Triangular | Self::FlippedTriangular)
    }

    /// Whether a cell would point down, as a triangle.
    #[inline]
    pub fn points_down(self, cell: Point) -> bool {
        ((cell.x + cell.y) & 1 == 0) != (self == Self::FlippedTriangular)
    }
}

/// How a state is drawn. All but `Fixed` follow the user's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StateColour {
    Alive,
    /// Nearer to the background with each age, from 0 to `ages - 1`.
    Fading {
        age: u8,
        ages: u8,
    },
    /// Red, green and blue.
    Fixed([u8; 3]),
}

/// What Random puts on the board. A family has one for its rules, and a game may have a better one.
#[derive(Clone, Debug, PartialEq)]
pub enum RandomStart {
    /// Living cells all over, at the user's density.
    Soup,
    /// Such a soup in the middle only, with room to spread.
    Patch,
    /// One row of it along the top.
    TopRow,
    /// A soup of solid squares. Over a wide neighbourhood, single cells average out to nothing.
    Blobs { side: i64, density: f64 },
    /// Some copies of these RLE bodies, turned and placed at random.
    Figures { bodies: &'static [&'static str], copies: RangeInclusive<usize> },
    /// Loops with an electron in each, and wires that branch off them.
    Circuit { head: u8, tail: u8, wire: u8 },
    /// A soup of all the states, since nothing is known that comes to life.
    MixedStates,
}

/// A square picture, which is scaled to fill a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    pub side: usize,
    /// Row by row.
    pub pixels: Vec<IconPixel>,
}

/// The colour of one pixel of an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IconPixel {
    /// The state's own colour, from transparent at 0 to opaque at 255.
    Tint(u8),
    /// Red, green and blue.
    Fixed([u8; 3]),
}

impl Icon {
    /// The shape in which `covers(x, y)` holds. Both run from −1 to 1, with y downward.
    pub fn drawn(covers: impl Fn(f32, f32) -> bool) -> Self {
        const SIDE: usize = 31;
        /// Each pixel is sampled so many times along each axis, which smooths the edges.
        const SAMPLES: usize = 3;
        let coordinate = |sample: usize| (2 * sample + 1) as f32 / (SIDE * SAMPLES) as f32 - 1.0;
        let mut coverage = vec![0; SIDE * SIDE];
        for y in 0..SIDE * SAMPLES {
            for x in (0..SIDE * SAMPLES).filter(|&x| covers(coordinate(x), coordinate(y))) {
                coverage[y / SAMPLES * SIDE + x / SAMPLES] += 1;
            }
        }
        let pixel = |covered: usize| IconPixel::Tint((255 * covered / (SAMPLES * SAMPLES)) as u8);
        Self { side: SIDE, pixels: coverage.into_iter().map(pixel).collect() }
    }

    /// One of the shapes that a rule file may ask for by name.
    pub fn stock(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "circles" => Self::drawn(|x, y| x.hypot(y) < 0.9),
            "diamonds" => Self::drawn(|x, y| x.abs() + y.abs() < 0.95),
            // It is slanted to touch the six neighbours that a hexagon has among squares.
            "hexagons" => Self::drawn(|x, y| x.abs().max(y.abs()).max((x - y).abs()) < 0.95),
            "triangles" => Self::drawn(|x, y| x < y),
            _ => return None,
        })
    }

    /// An arrow that points along a step to one of the four side cells.
    ///
    /// It is either drawn in the state's colour, or cut out of a cell of that colour.
    pub fn arrow(direction: Point, is_cut_out: bool) -> Self {
        let (dx, dy) = (direction.x as f32, direction.y as f32);
        let size = if is_cut_out { 0.8 } else { 0.95 };
        Self::drawn(|x, y| {
            let along = (x * dx + y * dy) / size;
            let across = (x * dy - y * dx).abs() / size;
            let in_head = along >= 0.0 && across < 0.85 * (1.0 - along);
            let in_shaft = (-1.0..0.0).contains(&along) && across < 0.3;
            (in_head || in_shaft) != is_cut_out
        })
    }
}
