//! A rule in the form that the bit kernels step.

use super::{Neighbourhood, Table};

/// A two-state table over the cells in state 1, and the fading of any higher states.
///
/// Under B0 empty space comes alive, so what is stored is the difference from the background.
/// The tables here step those stored cells, and so always leave empty space empty.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BitLogic {
    /// For even and for odd generations.
    tables: [Table; 2],
    /// Whether the background flashes, so that even and odd generations differ.
    pub alternates: bool,
    pub states: u16,
    /// Holds every cell that matters.
    pub neighbourhood: Neighbourhood,
}

impl BitLogic {
    pub(in crate::rule) fn new(table: Table, states: u16, neighbourhood: Neighbourhood) -> Self {
        const ALL_ALIVE: usize = Table::SIZE - 1;
        let tables = match (table.get(0), table.get(ALL_ALIVE)) {
            (false, _) => [table; 2],
            (true, true) => [Table::from_fn(|square| !table.get(square ^ ALL_ALIVE)); 2],
            (true, false) => [
                Table::from_fn(|square| !table.get(square)),
                Table::from_fn(|square| table.get(square ^ ALL_ALIVE)),
            ],
        };
        Self { tables, alternates: table.get(0) && !table.get(ALL_ALIVE), states, neighbourhood }
    }

    /// The table that steps from a generation to the next.
    pub fn table(&self, generation: u64) -> Table {
        self.tables[(generation % 2) as usize]
    }

    /// What a cell becomes, given what the table says of its square.
    pub fn next_state(&self, state: u8, is_alive_by_table: bool) -> u8 {
        match state {
            0 | 1 if is_alive_by_table => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// Whether the table has the middle cell alive next, for each square by its number.
    pub fn outcomes(&self, generation: u64) -> [bool; Table::SIZE] {
        let table = self.table(generation);
        std::array::from_fn(|square| table.get(square))
    }
}
