//! Rules: what a cell becomes, given the cells around it.
//!
//! Each family of rules has a module here, and a line in `FAMILIES`. The rest of the program knows
//! its rules only through [`Definition`].

pub mod ants;
pub mod cyclic;
#[cfg(any(test, feature = "testing"))]
mod example;
mod family;
mod games;
mod history;
mod intern;
pub mod lenia;
pub mod life;
mod lookup;
mod margolus;
mod margolus_walls;
mod parse;
pub(crate) mod range;
pub(crate) mod rows;
mod supplied;
pub mod table;
mod triangular;
mod von_neumann;
mod wolfram;
mod wording;

#[cfg(any(test, feature = "testing"))]
pub use example::{ICON_RED, pictured_rule};
pub use family::{Definition, Icon, IconPixel, Phase, RandomStart, StateColour, Stepping, Tiling};
pub use games::{
    GAMES, Game, game_name, game_sentence, meaning_in_lifeviewer, place_among_games, random_start,
};
pub use history::{Kind as Marks, WALL};
pub use lookup::Lookup;
pub use margolus::BlockTables;
pub use parse::RuleError;
pub use rows::RowRule;

use crate::{Point, Topology, TopologyError};
use family::{Behaviour, Inert};
use std::sync::{Arc, LazyLock};
use std::{fmt, hash};

/// Every family that can be read.
pub(crate) const FAMILIES: &[family::Parser] = &[
    rows::parse,
    history::parse,
    range::parse,
    cyclic::parse,
    triangular::parse,
    life::parse,
    wolfram::parse,
    margolus::parse,
    margolus_walls::parse,
    supplied::parse,
    von_neumann::parse,
    lenia::parse,
    ants::parse,
    #[cfg(any(test, feature = "testing"))]
    example::parse,
];

/// What a cell becomes, given the cells around it.
///
/// It parses from a game's name or any of Golly's spellings, and prints in one that Golly reads.
/// Two rules of one family and notation are equal when they behave alike. It is cheap to clone.
#[derive(Clone)]
pub struct Rule(Arc<intern::Interned>);

impl Rule {
    /// Conway's Life, B3/S23.
    pub fn life() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(life::conway);
        LIFE.clone()
    }

    /// How many states a cell can be in, counting dead.
    #[inline]
    pub fn states(&self) -> u16 {
        self.definition().states
    }

    /// All that the rule's family says of it.
    #[inline]
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// The rule as logic on bits, if it can be stepped that way.
    pub fn bit_logic(&self) -> Option<&life::BitLogic> {
        match self.definition().stepping() {
            Stepping::Bits(logic) => Some(logic),
            _ => None,
        }
    }

    /// Whether state 1 means alive, so that cells are born and die. Otherwise they only change.
    pub fn has_life(&self) -> bool {
        self.definition().state_colour(1) == StateColour::Alive
    }

    /// Whether nearly every cell changes in each generation, so that marking those would say nothing.
    pub fn changes_most_cells(&self) -> bool {
        self.lenia().is_some() || self.cyclic().is_some()
    }

    /// Reads a grid suffix. As in Golly, a side that is too short for the rule is raised.
    pub fn parse_grid(&self, suffix: &str) -> Result<Topology, TopologyError> {
        let grid: Topology = suffix.parse()?;
        let (width, height) = grid.size();
        let least = self.definition().min_side;
        // `T0,0` reads as the infinite plane, so only the text tells that it wraps.
        let wraps = suffix.trim_start().starts_with(['T', 't']);
        let is_plain = !grid.wraps() || grid.is_plain_torus();
        if is_plain && !suffix.trim().is_empty() {
            Ok(Topology::sized(width.max(least), height.max(least), wraps))
        } else {
            Ok(grid)
        }
    }

    /// Where a generation falls in the rule's period.
    #[inline]
    pub fn time_at(&self, generation: u64) -> u64 {
        generation % self.definition().period
    }

    /// When and where a cell is, as far as the rule can tell.
    #[inline]
    pub fn phase_at(&self, cell: Point, generation: u64) -> Phase {
        let parity = self.parity_of(cell);
        Phase {
            time: self.time_at(generation),
            is_odd_column: parity.x == 1,
            is_odd_row: parity.y == 1,
        }
    }

    /// What the rule can tell of a position. A move by which this is zero changes no behaviour.
    #[inline]
    pub fn parity_of(&self, cell: Point) -> Point {
        if self.definition().depends_on_parity {
            Point::new(cell.x & 1, cell.y & 1)
        } else {
            Point::default()
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

/// Equal definitions are kept only once, so the address tells.
impl PartialEq for Rule {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Rule {}

impl hash::Hash for Rule {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).addr().hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.definition().spelling)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests;
