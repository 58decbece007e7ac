//! Hensel's letters for the arrangements of a cell's eight neighbours.

use super::Table;
use std::sync::LazyLock;

const LETTERS: &[u8] = b"cekainyqjrtwz";

/// One ring from each class, by neighbour count and in the order of `LETTERS`.
/// A ring has one bit for each neighbour, clockwise from north.
const RINGS: [&[u8]; 9] = [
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

/// What each bit of a ring is worth in a square's number.
const RING_WEIGHTS: [usize; 8] = [128, 64, 8, 1, 2, 4, 32, 256];

/// For each square, its class's position within `RINGS[count]`.
static CLASS_OF_SQUARE: LazyLock<[u8; Table::SIZE]> = LazyLock::new(|| {
    let mut classes = [0; Table::SIZE];
    for (class, &ring) in RINGS.iter().flat_map(|rings| rings.iter().enumerate()) {
        let mirrored = ring.reverse_bits().rotate_left(1);
        for turn in 0..4 {
            for image in [ring, mirrored] {
                let square = square_of(image.rotate_left(2 * turn));
                classes[square] = class as u8;
                classes[square | Table::CENTRE] = class as u8;
            }
        }
    }
    classes
});

fn square_of(ring: u8) -> usize {
    (0..8).filter(|bit| ring >> bit & 1 == 1).map(|bit| RING_WEIGHTS[bit]).sum()
}

/// The arrangements that allow a birth, or a survival: for each count, one bit for each class.
#[derive(Clone, Copy, Default)]
pub struct Arrangements(pub [u16; 9]);

impl Arrangements {
    /// Reads one half of a table, where `centre` is 0 for births or `Table::CENTRE` for survivals.
    pub fn of(table: Table, centre: usize) -> Self {
        Self(RINGS.map(|rings| {
            let allowed = |class: &usize| table.get(square_of(rings[*class]) | centre);
            (0..rings.len()).filter(allowed).map(|class| 1 << class).sum()
        }))
    }

    fn allows(self, square: usize) -> bool {
        let count = (square & !Table::CENTRE).count_ones() as usize;
        self.0[count] >> CLASS_OF_SQUARE[square] & 1 == 1
    }
}

pub fn table(birth: Arrangements, survival: Arrangements) -> Table {
    Table::from_fn(|square| {
        if square & Table::CENTRE == 0 { birth } else { survival }.allows(square)
    })
}

pub fn is_isotropic(original: Table) -> bool {
    original == table(Arrangements::of(original, 0), Arrangements::of(original, Table::CENTRE))
}

/// The bits of every class with `count` neighbours.
pub fn every_class(count: usize) -> u16 {
    (1 << RINGS[count].len()) - 1
}

/// The bit of the class that `letter` names among those with `count` neighbours.
pub fn class(count: usize, letter: u8) -> Option<u16> {
    let position = LETTERS[..RINGS[count].len()].iter().position(|&known| known == letter)?;
    (RINGS[count].len() > 1).then_some(1 << position)
}

/// The letters of some classes, in alphabetical order.
pub fn letters(classes: u16) -> String {
    let position = |letter: &u8| LETTERS.iter().position(|known| known == letter);
    (b'a'..=b'z')
        .filter(|letter| position(letter).is_some_and(|position| classes >> position & 1 == 1))
        .map(char::from)
        .collect()
}
