//! The transition table that every spelling of this family comes down to.

use crate::{Point, Rect, Tiling};

/// Whether the middle cell is alive next, for each of the 512 squares of 3×3 cells.
///
/// A square's number spells its cells in reading order, the top-left one being worth 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub const SIZE: usize = 512;
    /// What the middle cell is worth in a square's number.
    pub const CENTRE: usize = 16;
    pub(super) const FULL: Self = Self([u64::MAX; 8]);

    pub fn from_fn(mut is_alive: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..Self::SIZE {
            words[square / 64] |= u64::from(is_alive(square)) << (square % 64);
        }
        Self(words)
    }

    #[inline]
    pub fn get(self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    /// Taking a table as a set of squares, those of either.
    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// What the cell at `offset` from the middle is worth in a square's number.
    #[inline]
    pub const fn weight(offset: Point) -> usize {
        1 << (4 - 3 * offset.y - offset.x)
    }
}

/// Which of the eight surrounding cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    VonNeumann,
    Hexagonal,
    /// Every other one of a hexagon's six: N, W and SE.
    Tripod,
}

impl Neighbourhood {
    /// The counted cells, as a square's number.
    #[inline]
    pub const fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
            Self::Tripod => 0b010_100_001,
        }
    }

    /// Where the counted cells lie, in reading order.
    pub(crate) fn offsets(self) -> impl Iterator<Item = Point> {
        Rect::centred(3, 3).points().filter(move |&offset| Table::weight(offset) & self.mask() != 0)
    }

    /// The number of a cell's square, given the states at the `offsets` and which of them are alive.
    pub(crate) fn square(
        self,
        is_alive: bool,
        states: &[u8],
        counts: impl Fn(u8) -> bool,
    ) -> usize {
        let weights = (0..9).rev().map(|bit| 1 << bit).filter(|weight| self.mask() & weight != 0);
        let living = weights.zip(states).filter(|&(_, &state)| counts(state));
        Table::CENTRE * usize::from(is_alive) + living.map(|(weight, _)| weight).sum::<usize>()
    }

    pub(crate) fn tiling(self) -> Tiling {
        match self {
            Self::Moore | Self::VonNeumann => Tiling::Square,
            Self::Hexagonal | Self::Tripod => Tiling::Hexagonal,
        }
    }

    /// How many cells count.
    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The letters that name it at the end of a rule.
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
            Self::Tripod => "HT",
        }
    }
}

/// A rule that only counts neighbours. Bit n of a mask stands for n living neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
    pub neighbourhood: Neighbourhood,
}

impl Counts {
    pub const LIFE: Self =
        Self { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore };

    pub fn table(self) -> Table {
        Table::from_fn(|square| {
            let allowed = if square & Table::CENTRE == 0 { self.birth } else { self.survival };
            allowed >> (square & self.neighbourhood.mask()).count_ones() & 1 == 1
        })
    }

    /// The counts that make exactly this table, if any do in a neighbourhood that Golly knows.
    pub fn of(table: Table) -> Option<Self> {
        use Neighbourhood::{Hexagonal, Moore, VonNeumann};
        [Moore, VonNeumann, Hexagonal].into_iter().find_map(|cells| Self::within(table, cells))
    }

    /// The counts in one neighbourhood that make exactly this table, if any do.
    pub fn within(table: Table, neighbourhood: Neighbourhood) -> Option<Self> {
        let mut masks = [0, 0];
        for square in (0..Table::SIZE).filter(|&square| table.get(square)) {
            let count = (square & neighbourhood.mask()).count_ones();
            masks[usize::from(square & Table::CENTRE != 0)] |= 1 << count;
        }
        let counts = Self { birth: masks[0], survival: masks[1], neighbourhood };
        (counts.table() == table).then_some(counts)
    }
}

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
    #[inline]
    pub fn table(&self, generation: u64) -> Table {
        self.tables[(generation % 2) as usize]
    }

    /// What a cell becomes, given what the table says of its square.
    #[inline]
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
