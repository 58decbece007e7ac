//! The transition table that every spelling of this family comes down to.

use crate::Point;

/// Whether the middle cell is alive next, for each of the 512 squares of 3×3 cells.
///
/// A square's number spells its cells in reading order, the top-left one being worth 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub const SIZE: usize = 512;
    /// What the middle cell is worth in a square's number.
    pub const CENTRE: usize = 16;

    pub fn from_fn(mut is_alive: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..Self::SIZE {
            words[square / 64] |= u64::from(is_alive(square)) << (square % 64);
        }
        Self(words)
    }

    pub fn get(self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    /// What the cell at `offset` from the middle is worth in a square's number.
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
    pub const fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
            Self::Tripod => 0b010_100_001,
        }
    }

    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }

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
