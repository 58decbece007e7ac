//! Letters for the arrangements of a cell's neighbours: Hensel's for squares, and those for hexagons.
//!
//! A ring has one bit for each neighbour, clockwise from north. A class is a ring with all its
//! turns and mirror images.

use super::{Condition, Neighbourhood, Table};
use std::sync::LazyLock;

pub static HENSEL: LazyLock<Notation> = LazyLock::new(|| {
    let rings: &[&[u8]] = &[
        &[0],
        &[2, 1],
        &[10, 5, 9, 3, 17, 34],
        &[42, 21, 37, 7, 14, 11, 41, 35, 13, 19],
        &[170, 85, 45, 15, 27, 46, 43, 39, 53, 23, 57, 54, 51],
        &[87, 171, 107, 62, 31, 61, 91, 55, 47, 59],
        &[95, 175, 111, 63, 187, 119],
        &[127, 191],
        &[255],
    ];
    Notation::new(b"cekainyqjrtwz", rings, &[128, 64, 8, 1, 2, 4, 32, 256], 2)
});

/// Two neighbours are side by side (`o`), one apart (`m`) or opposite (`p`), and four are named by
/// the two that are missing. Three are in a row (`o`), alternate (`p`) or neither (`m`).
pub static HEXAGONAL: LazyLock<Notation> = LazyLock::new(|| {
    let rings: &[&[u8]] = &[
        &[0],
        &[0b1],
        &[0b11, 0b101, 0b1001],
        &[0b111, 0b1011, 0b10101],
        &[0b111100, 0b111010, 0b110110],
        &[0b11111],
        &[0b111111],
    ];
    Notation::new(b"omp", rings, &[128, 8, 1, 2, 32, 256], 1)
});

/// The arrangements that allow a birth, or a survival: for each count, one bit for each class.
#[derive(Clone, Copy, Default)]
pub struct Arrangements(pub [u16; 9]);

pub struct Notation {
    letters: &'static [u8],
    /// One ring from each class, by neighbour count and in the order of `letters`.
    rings: &'static [&'static [u8]],
    /// What each bit of a ring is worth in a square's number.
    weights: &'static [usize],
    /// For each square of neighbours alone, its class's position within `rings[count]`.
    class_of_square: [u8; Table::SIZE],
}

impl Notation {
    /// The smallest turn that the tiling allows moves a ring on by `turn` places.
    fn new(
        letters: &'static [u8],
        rings: &'static [&'static [u8]],
        weights: &'static [usize],
        turn: usize,
    ) -> Self {
        let size = weights.len();
        let mut class_of_square = [0; Table::SIZE];
        for (class, &ring) in rings.iter().flat_map(|rings| rings.iter().enumerate()) {
            for first in (0..size).step_by(turn) {
                let turned = places(ring).map(|place| weights[(first + place) % size]);
                class_of_square[turned.sum::<usize>()] = class as u8;
                let mirrored = places(ring).map(|place| weights[(first + size - place) % size]);
                class_of_square[mirrored.sum::<usize>()] = class as u8;
            }
        }
        Self { letters, rings, weights, class_of_square }
    }

    /// `None` if the neighbourhood has no letters.
    pub fn of(neighbourhood: Neighbourhood) -> Option<&'static Self> {
        match neighbourhood {
            Neighbourhood::Moore => Some(&HENSEL),
            Neighbourhood::Hexagonal => Some(&HEXAGONAL),
            Neighbourhood::VonNeumann | Neighbourhood::Tripod => None,
        }
    }

    /// Reads one half of a table, where `centre` is 0 for births or `Table::CENTRE` for survivals.
    pub fn arrangements(&self, table: Table, centre: usize) -> Arrangements {
        let mut allowed = Arrangements::default();
        for (count, rings) in self.rings.iter().enumerate() {
            for (class, &ring) in rings.iter().enumerate() {
                let square: usize = places(ring).map(|place| self.weights[place]).sum();
                allowed.0[count] |= u16::from(table.get(square | centre)) << class;
            }
        }
        allowed
    }

    pub fn table(&self, birth: Arrangements, survival: Arrangements) -> Table {
        let counted: usize = self.weights.iter().sum();
        Table::from_fn(|square| {
            let allowed = if square & Table::CENTRE == 0 { birth } else { survival };
            let neighbours = square & counted;
            allowed.0[neighbours.count_ones() as usize] >> self.class_of_square[neighbours] & 1 == 1
        })
    }

    /// Some squares, with all the others of their classes.
    pub fn in_every_orientation(&self, squares: Table) -> Table {
        let counted: usize = self.weights.iter().sum();
        let [mut birth, mut survival] = [Arrangements::default(); 2];
        for square in (0..Table::SIZE).filter(|&square| squares.get(square)) {
            let half = if square & Table::CENTRE == 0 { &mut birth } else { &mut survival };
            let neighbours = square & counted;
            half.0[neighbours.count_ones() as usize] |= 1 << self.class_of_square[neighbours];
        }
        self.table(birth, survival)
    }

    /// A birth for each class, and then a survival for each, by count and then by letter.
    pub fn conditions(&self) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for centre in [0, Table::CENTRE] {
            for rings in self.rings {
                for (&ring, &letter) in rings.iter().zip(self.letters) {
                    let example = places(ring).fold(centre, |all, place| all | self.weights[place]);
                    conditions.push(Condition {
                        is_birth: centre == 0,
                        count: ring.count_ones(),
                        letter: (rings.len() > 1).then_some(letter.into()),
                        example,
                        squares: self.in_every_orientation(Table::from_fn(|it| it == example)),
                    });
                }
            }
        }
        conditions.sort_by_key(|it| (!it.is_birth, it.count, it.letter));
        conditions
    }

    /// Whether the letters can spell a table, which is then the same in every orientation.
    pub fn can_spell(&self, table: Table) -> bool {
        table == self.table(self.arrangements(table, 0), self.arrangements(table, Table::CENTRE))
    }

    /// The bits of every class with `count` neighbours.
    pub fn every_class(&self, count: usize) -> u16 {
        (1 << self.rings[count].len()) - 1
    }

    /// The bit of the class that `letter` names among those with `count` neighbours.
    pub fn class(&self, count: usize, letter: u8) -> Option<u16> {
        let classes = self.rings[count].len();
        let position = self.letters[..classes].iter().position(|&known| known == letter)?;
        (classes > 1).then_some(1 << position)
    }

    /// The letters of some classes, in alphabetical order.
    pub fn letters(&self, classes: u16) -> String {
        let position = |letter: &u8| self.letters.iter().position(|known| known == letter);
        (b'a'..=b'z')
            .filter(|letter| position(letter).is_some_and(|position| classes >> position & 1 == 1))
            .map(char::from)
            .collect()
    }
}

/// The places round a ring that hold a living neighbour.
fn places(ring: u8) -> impl Iterator<Item = usize> {
    (0..8).filter(move |place| ring >> place & 1 == 1)
}
