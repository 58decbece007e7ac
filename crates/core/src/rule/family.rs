//! What a family of rules must supply.

use super::cyclic::Cyclic;
use super::lenia::Lenia;
use super::life::{BitLogic, Neighbourhood};
use super::range::Sums;
use super::rows::RowRule;
use super::table::Looks;
use super::{BlockTables, Lookup, Marks, Rule};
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

/// All that is known of one rule.
#[derive(Clone)]
pub struct Definition {
    /// How it is printed, which its family reads back.
    pub(super) spelling: String,
    /// From 2 to 256.
    pub(super) states: u16,
    pub(crate) behaviour: Arc<dyn Behaviour>,
    pub(super) range: u32,
    pub(super) period: u64,
    pub(super) changes_by_generation: bool,
    pub(super) depends_on_parity: bool,
    pub(super) has_even_rle_corner: bool,
    pub(super) is_isotropic: bool,
    pub(super) tiling: Tiling,
    /// What a shorter side in a grid suffix is raised to, an infinite one included.
    pub(super) min_side: u32,
    /// Whether it refuses a shifted torus, and any twisted grid.
    pub(super) needs_plain_edges: bool,
    /// Whether a side may be odd even if the rule depends on parity.
    pub(super) allows_odd_sides: bool,
    /// What `next_state` is given for a neighbour past a flat edge. Only 0 suits the shared engines.
    pub(crate) beyond_edge: u8,
    /// From state 1 on.
    pub(super) colours: Vec<StateColour>,
    pub(super) icons: fn(state: u8, states: u16) -> Option<&'static Icon>,
    /// What a rule file puts in place of the family's names and icons.
    pub(super) looks: Arc<Looks>,
    /// What Random makes, unless the rule is a game with a start of its own.
    pub(super) random_start: RandomStart,
    pub(super) pen_states: Vec<u8>,
    pub(super) file_text: Option<Arc<str>>,
}

/// What a cell becomes under a rule, and the words for it.
///
/// State 0 is empty space, which must stay empty. A rule whose background changes is defined on
/// the difference from the background, with a period if that needs one.
pub(crate) trait Behaviour: Any + Send + Sync + RefUnwindSafe {
    fn neighbours(&self, phase: Phase) -> Vec<Point>;
    /// This should be written to be plainly right, not fast: faster ways are tested against it.
    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8;
    fn describe(&self) -> Message;
    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message;

    fn stepping(&self) -> Stepping<'_> {
        Stepping::CellByCell
    }

    /// The rule as it acts on a grid, if that differs. It is spelt alike. `World::new` takes it up.
    fn variant_for(&self, _topology: Topology) -> Option<Rule> {
        None
    }

    fn state_name(&self, state: u8) -> Message {
        numbered_state(state)
    }
}

impl Definition {
    /// A rule of range 1 on squares, which is the same at every time and place.
    ///
    /// A lone live state follows the palette, and more run from red to yellow.
    pub(super) fn new(spelling: impl ToString, states: u16, behaviour: impl Behaviour) -> Self {
        let colour = |state: u16| match states {
            2 => StateColour::Alive,
            _ => StateColour::Fixed([255, (255 * (state - 1) / (states - 2)) as u8, 0]),
        };
        Self {
            spelling: spelling.to_string(),
            states,
            behaviour: Arc::new(behaviour),
            range: 1,
            period: 1,
            changes_by_generation: false,
            depends_on_parity: false,
            has_even_rle_corner: false,
            is_isotropic: false,
            tiling: Tiling::Square,
            min_side: 0,
            needs_plain_edges: false,
            allows_odd_sides: false,
            beyond_edge: 0,
            colours: (1..states).map(colour).collect(),
            icons: |_, _| None,
            looks: Arc::default(),
            random_start: RandomStart::Soup,
            pen_states: (1..states).map(|state| state as u8).collect(),
            file_text: None,
        }
    }

    /// A rule on the same cells and grids as this two-state one, with a colour for each added state.
    pub(super) fn extended(
        &self,
        spelling: String,
        added: &[u32],
        behaviour: impl Behaviour,
    ) -> Self {
        let states = 2 + added.len() as u16;
        let added = added.iter().copied().map(StateColour::hex);
        Self {
            spelling,
            states,
            behaviour: Arc::new(behaviour),
            colours: [StateColour::Alive].into_iter().chain(added).collect(),
            pen_states: (1..states).map(|state| state as u8).collect(),
            ..self.clone()
        }
    }

    /// Where a cell's neighbours lie from it, itself left out.
    pub fn neighbours(&self, phase: Phase) -> Vec<Point> {
        self.behaviour.neighbours(phase)
    }

    /// What a cell becomes, given its neighbours' states in the order of `neighbours`.
    #[inline]
    pub fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        self.behaviour.next_state(phase, state, neighbours)
    }

    /// The rule in a sentence or two, for someone who cannot read its spelling.
    pub fn describe(&self) -> Message {
        self.behaviour.describe()
    }

    /// Why `next_state` gives what it does.
    pub fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        self.behaviour.describe_fate(phase, state, neighbours)
    }

    /// Which engines can run it.
    pub fn stepping(&self) -> Stepping<'_> {
        self.behaviour.stepping()
    }

    /// How far a neighbour can be along either axis.
    pub fn range(&self) -> u32 {
        self.range
    }

    /// After how many generations the rule acts in the same way again.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// Whether odd generations follow another table than even ones, as where empty space flashes.
    pub fn changes_by_generation(&self) -> bool {
        self.changes_by_generation
    }

    /// Whether cells in odd and even columns or rows differ, as triangles and 2×2 blocks do.
    pub fn depends_on_parity(&self) -> bool {
        self.depends_on_parity
    }

    /// Whether an RLE file's top-left corner is moved to even coordinates, as LifeViewer moves it.
    pub fn has_even_rle_corner(&self) -> bool {
        self.has_even_rle_corner
    }

    /// Whether the rule is known to be the same in all eight orientations.
    pub fn is_isotropic(&self) -> bool {
        self.is_isotropic
    }

    /// The shape of its cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Refuses a grid on which the rule has no meaning.
    pub fn check_grid(&self, topology: Topology) -> Result<(), Message> {
        let (width, height) = topology.size();
        let has_odd_side = width % 2 == 1 || height % 2 == 1;
        if self.needs_plain_edges && topology.wraps() && !topology.is_plain_torus() {
            Err(message!("this game needs a flat or a plain round world, or the infinite plane"))
        } else if topology.is_twisted() && (self.range > 1 || self.depends_on_parity) {
            Err(message!("this game needs a flat or a round world, or the infinite plane"))
        } else if !topology.is_infinite() && width.min(height) < self.min_side {
            Err(message!(
                "this game needs a world of at least {0} × {0} cells, or the infinite plane",
                self.min_side
            ))
        } else if self.depends_on_parity && has_odd_side && !self.allows_odd_sides {
            Err(message!("this game needs a world whose sides are even"))
        } else if let Stepping::Rows(rule) = self.stepping() {
            rule.check_grid(topology)
        } else {
            Ok(())
        }
    }

    /// What a state is called.
    pub fn state_name(&self, state: u8) -> Message {
        self.looks.name(state).unwrap_or_else(|| self.behaviour.state_name(state))
    }

    /// The colour of a state from 1 up. One that the rule lacks has that of the nearest.
    pub fn state_colour(&self, state: u8) -> StateColour {
        self.colours[usize::from(state).clamp(1, self.colours.len()) - 1]
    }

    /// What a state from 1 up is drawn as where there is room, if not a plain cell.
    pub fn state_icon(&self, state: u8) -> Option<&Icon> {
        self.looks.icon(state).or_else(|| (self.icons)(state, self.states))
    }

    /// The states that a user may draw, the usual one first.
    pub fn pen_states(&self) -> Vec<u8> {
        self.pen_states.clone()
    }

    /// The rule file that a pattern must carry, if the rule's name alone would not bring it back.
    pub fn file_text(&self) -> Option<&str> {
        self.file_text.as_deref()
    }
}

/// A behaviour in which no cell ever changes, with its description.
pub(super) struct Inert(pub Message);

impl Behaviour for Inert {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        Vec::new()
    }

    fn next_state(&self, _: Phase, state: u8, _: &[u8]) -> u8 {
        state
    }

    fn describe(&self) -> Message {
        self.0.clone()
    }

    fn describe_fate(&self, _: Phase, _: u8, _: &[u8]) -> Message {
        self.describe()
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
    /// The same, for a two-state rule with marks that act on a neighbourhood.
    MarkedBits(&'a BitLogic, Marks, Neighbourhood),
    /// The same, for a rule that replaces blocks of 2×2 cells.
    Blocks(BlockTables),
    /// Those that walk a decision tree over the 3×3 square.
    Lookup(&'a Lookup),
    /// The range engine, by sums over a wide neighbourhood.
    Sums(&'a Arc<Sums>),
    /// Lenia's engine, by weighted sums of whole states.
    Lenia(&'a Arc<Lenia>),
    /// The range engine for the living cells, with History's marks kept beside them.
    MarkedSums(&'a Arc<Sums>),
    /// The row engine, which adds a row below the newest and leaves all others as they are.
    Rows(&'a Arc<RowRule>),
    /// The cyclic engine, by counting the neighbours of the next colour.
    Cyclic(&'a Cyclic),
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
    /// So far round a ring of colours, which starts and ends at the background.
    Wheel {
        place: u8,
        places: u8,
    },
    /// Red, green and blue.
    Fixed([u8; 3]),
}

impl StateColour {
    /// A fixed colour, written as `0xRRGGBB`.
    pub(super) fn hex(colour: u32) -> Self {
        let [_, channels @ ..] = colour.to_be_bytes();
        Self::Fixed(channels)
    }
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
    /// A few of Lenia's blobs, which are picked for living on.
    SmoothBlobs,
    /// Some copies of these RLE bodies, turned and placed at random.
    Figures { bodies: &'static [&'static str], copies: RangeInclusive<usize> },
    /// A few ants, each in any of these states.
    Ants([u8; 4]),
    /// Loops with an electron in each, and wires that branch off them.
    Circuit { head: u8, tail: u8, wire: u8 },
    /// Every state equally often, state 0 too, whatever the user's density.
    AllStates,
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
