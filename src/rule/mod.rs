//! Rules: what a cell becomes, given the 3×3 square around it.

mod games;
mod hensel;
mod parse;
mod print;
mod table;

pub use games::{GAMES, place_among_games};
pub use parse::RuleError;
pub use table::{Counts, Neighbourhood, Table};

/// A two-state or Generations rule.
///
/// It parses from a game's name or any of Golly's spellings, and prints in one that Golly reads.
/// Two rules are equal when they behave alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    /// From 2 to 256. Above 2, a cell that fails to survive fades through the states from 2 up.
    states: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub fn life() -> Self {
        Self { table: Counts::LIFE.table(), states: 2 }
    }

    /// The rule with these counts. One with B0 has two states, whatever is asked.
    pub(crate) fn counting(counts: Counts, states: u16) -> Self {
        Self { table: counts.table(), states: if counts.birth & 1 == 1 { 2 } else { states } }
    }

    /// How many states a cell can be in, counting dead.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The rule as written, before any treatment of B0.
    pub(crate) fn table(&self) -> Table {
        self.table
    }

    /// The neighbour counts for birth and survival, if nothing else matters.
    pub(crate) fn counts(&self) -> Option<Counts> {
        Counts::of(self.table)
    }

    /// Whether the rule is the same in all eight orientations.
    pub(crate) fn is_isotropic(&self) -> bool {
        hensel::is_isotropic(self.table)
    }

    /// The table that steps the stored cells from `generation` to the next.
    ///
    /// Under B0 empty space comes alive, so what is stored is the difference from the background.
    /// Every table returned here therefore leaves empty space empty.
    pub(crate) fn stored_table(&self, generation: u64) -> Table {
        let table = self.table;
        let all_alive = Table::SIZE - 1;
        match (table.get(0), table.get(all_alive)) {
            (false, _) => table,
            (true, true) => Table::from_fn(|square| !table.get(square ^ all_alive)),
            (true, false) if generation.is_multiple_of(2) => {
                Table::from_fn(|square| !table.get(square))
            }
            (true, false) => Table::from_fn(|square| table.get(square ^ all_alive)),
        }
    }

    /// Whether the background flashes, so that even and odd generations step differently.
    pub(crate) fn alternates(&self) -> bool {
        self.table.get(0) && !self.table.get(Table::SIZE - 1)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests;
