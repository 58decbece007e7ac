//! A pattern reduced to one value for each square of a lattice.

use crate::lattice::Lattice;
use lifeforms_core::pattern::{Block, Content, Tree, block, children, quadrant};
use lifeforms_core::{Pattern, Point, Rect};
use std::array;
use std::ops::Range;

/// Each byte with its bits spread out, one to a byte, the lowest first.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < table.len() {
        table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

/// The values of some rows of squares. Each is a cell's state, or a density from 1 to 255.
pub struct Samples {
    level: u32,
    /// The cells that the rows cover.
    area: Rect,
    rows: Range<usize>,
    columns: usize,
    /// Row by row.
    values: Vec<u8>,
}

impl Samples {
    fn blank(lattice: &Lattice, rows: Range<usize>) -> Self {
        let level = lattice.level;
        let y = lattice.area.y + ((rows.start as i64) << level);
        Self {
            level,
            area: Rect { y, height: (rows.len() as i64) << level, ..lattice.area },
            columns: lattice.columns(),
            values: vec![0; lattice.columns() * rows.len()],
            rows,
        }
    }

    /// States close up, and densities from afar.
    pub fn of(pattern: &Pattern, lattice: &Lattice, rows: Range<usize>) -> Self {
        let mut samples = Self::blank(lattice, rows);
        let level = lattice.level;
        if level > 0 {
            samples.add_densities(pattern.plane(0), pattern.frame(), &Densities::at(level));
        } else {
            for plane in 0..pattern.planes().len() {
                samples.add_cells(pattern, plane, 1 << plane.saturating_sub(1));
            }
        }
        samples
    }

    /// States at any distance. From afar, one stands for all the cells of its square.
    pub fn states_of(pattern: &Pattern, lattice: &Lattice, rows: Range<usize>) -> Self {
        if lattice.level == 0 {
            return Self::of(pattern, lattice, rows);
        }
        let mut samples = Self::blank(lattice, rows);
        let planes: Vec<&Tree> = pattern.planes().iter().collect();
        samples.add_states(&planes, pattern.frame());
        samples
    }

    /// States close up. From afar, the mean of a square's states, though no creature fades away.
    pub fn means_of(pattern: &Pattern, lattice: &Lattice, rows: Range<usize>) -> Self {
        let mut means = Self::of(pattern, lattice, rows.clone());
        if lattice.level == 0 {
            return means;
        }
        let densities = Densities::at(lattice.level);
        let mut sums: Vec<u32> = means.values.iter().map(|&density| density.into()).collect();
        for (bit, plane) in pattern.planes()[1..].iter().enumerate() {
            let mut samples = Self::blank(lattice, rows.clone());
            samples.add_densities(plane, pattern.frame(), &densities);
            for (sum, &density) in sums.iter_mut().zip(&samples.values) {
                *sum += u32::from(density) << bit;
            }
        }
        let faintest = (16 * (lattice.level - 1)).min(128);
        for (mean, sum) in means.values.iter_mut().zip(sums).filter(|(_, sum)| *sum > 0) {
            *mean = (sum / 255).clamp(faintest, 255) as u8;
        }
        means
    }

    /// Merges each value with that of the same square in other samples.
    pub fn combine(&mut self, other: &Self, merged: impl Fn(u8, u8) -> u8) {
        for (ours, &theirs) in self.values.iter_mut().zip(&other.values) {
            *ours = merged(*ours, theirs);
        }
    }

    pub fn at(&self, [column, row]: [usize; 2]) -> u8 {
        self.row(row)[column]
    }

    /// The values of one of the lattice's rows.
    pub fn row(&self, row: usize) -> &[u8] {
        &self.values[(row - self.rows.start) * self.columns..][..self.columns]
    }

    /// The column and the row of every square whose value is not 0.
    pub fn occupied(&self) -> impl Iterator<Item = [usize; 2]> {
        self.rows.clone().flat_map(|row| {
            let occupied = self.row(row).iter().enumerate().filter(|(_, value)| **value != 0);
            occupied.map(move |(column, _)| [column, row])
        })
    }

    /// Adds `increment` for each cell in one plane of a pattern. The squares must be single cells.
    pub fn add_cells(&mut self, pattern: &Pattern, plane: usize, increment: u8) {
        pattern.for_each_block(plane, self.area, |corner, block| {
            self.change(corner, |row, values: &mut [u8; 16]| {
                let [left, right] = block.0[row].to_le_bytes();
                let spread =
                    |half: u8| u128::from(SPREAD[usize::from(half)] * u64::from(increment));
                // No value passes 255, so all sixteen can be added as one number.
                let sums = u128::from_le_bytes(*values) + (spread(left) | spread(right) << 64);
                *values = sums.to_le_bytes();
            });
        });
    }

    fn add_densities(&mut self, tree: &Tree, square: Rect, densities: &Densities) {
        let Some(node) = tree.as_ref().filter(|_| square.intersection(self.area).is_some()) else {
            return;
        };
        let corner = square.corner();
        match node.content() {
            _ if square.width <= 1 << self.level => {
                self.change(corner, |_, value| *value = [densities.of(node.population())]);
            }
            Content::Leaf(block) => match self.level {
                1 => self.change(corner, |row, out| *out = densities.in_block::<8>(block, row)),
                2 => self.change(corner, |row, out| *out = densities.in_block::<4>(block, row)),
                _ => self.change(corner, |row, out| *out = densities.in_block::<2>(block, row)),
            },
            Content::Branch(quadrants) => {
                for (index, child) in quadrants.iter().enumerate() {
                    self.add_densities(child, quadrant(square, index), densities);
                }
            }
        }
    }

    /// `planes` has the node of each plane that covers a square.
    fn add_states(&mut self, planes: &[&Tree], square: Rect) {
        if planes[0].is_none() || square.intersection(self.area).is_none() {
            return;
        }
        let corner = square.corner();
        if square.width <= 1 << self.level {
            self.change(corner, |_, value| *value = [prevailing_state(planes)]);
        } else if square.width == Block::SIDE {
            match self.level {
                1 => self.change(corner, |row, values| *values = lowest_states::<8>(planes, row)),
                2 => self.change(corner, |row, values| *values = lowest_states::<4>(planes, row)),
                _ => self.change(corner, |row, values| *values = lowest_states::<2>(planes, row)),
            }
        } else {
            for index in 0..4 {
                let below: Vec<&Tree> =
                    planes.iter().map(|plane| &children(plane)[index]).collect();
                self.add_states(&below, quadrant(square, index));
            }
        }
    }

    /// Changes `N` rows of `N` values, whose first cell is `corner`, as far as they are in the area.
    fn change<const N: usize>(&mut self, corner: Point, change_row: impl Fn(usize, &mut [u8; N])) {
        let offset = corner - self.area.corner();
        let (left, top) = (offset.x >> self.level, offset.y >> self.level);
        let columns = left.max(0) as usize..((left + N as i64) as usize).min(self.columns);
        for row in top.max(0)..(top + N as i64).min(self.rows.len() as i64) {
            let values = &mut self.values[row as usize * self.columns..][columns.clone()];
            let row = (row - top) as usize;
            if let Ok(whole) = values.try_into() {
                change_row(row, whole);
            } else {
                let mut whole = [0; N];
                let kept =
                    (columns.start as i64 - left) as usize..(columns.end as i64 - left) as usize;
                whole[kept.clone()].copy_from_slice(values);
                change_row(row, &mut whole);
                values.copy_from_slice(&whole[kept]);
            }
        }
    }
}

/// Turns the population of a square into its density.
struct Densities {
    per_cell: f32,
    /// The density of each small population, which is all that the squares within a block can have.
    of_few: [u8; 256],
}

impl Densities {
    fn at(level: u32) -> Self {
        let per_cell = 255.0 / 4f32.powi(level as i32);
        Self { per_cell, of_few: array::from_fn(|cells| density(cells as f32, per_cell)) }
    }

    fn of(&self, population: u128) -> u8 {
        match u8::try_from(population) {
            Ok(few) => self.of_few[usize::from(few)],
            Err(_) => density(population as f32, self.per_cell),
        }
    }

    /// The densities along one row of a block that is cut into `N` by `N` squares.
    fn in_block<const N: usize>(&self, block: &Block, row: usize) -> [u8; N] {
        let side = block.0.len() / N;
        let counts = block.0[row * side..][..side].iter().map(|&cells| counts_by::<N>(cells));
        let populations = counts.sum::<u64>().to_le_bytes();
        array::from_fn(|column| self.of_few[usize::from(populations[column])])
    }
}

/// A square with any cell in it has a density of at least 1.
fn density(cells: f32, per_cell: f32) -> u8 {
    ((cells * per_cell) as u8).max(u8::from(cells > 0.0))
}

/// How many cells each of `N` equal parts of a row has, one count to a byte.
fn counts_by<const N: usize>(row: u16) -> u64 {
    let table = const { &counts_in_half_row(16 / N) };
    let [left, right] = row.to_le_bytes().map(|half| u64::from(table[usize::from(half)]));
    left | right << (4 * N)
}

/// For each byte, how many bits are set in each run of `side` bits, one count to a byte.
const fn counts_in_half_row(side: usize) -> [u32; 256] {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < table.len() {
        table[byte] = table[byte >> side] << 8 | (byte % (1 << side)).count_ones();
        byte += 1;
    }
    table
}

/// The lowest state in each square along one row of a leaf that is cut into `N` by `N` squares.
///
/// Most rules number their lively states first, so signals show on their wires and cells on their trails.
fn lowest_states<const N: usize>(planes: &[&Tree], row: usize) -> [u8; N] {
    let side = 16 / N;
    let squares_of = |plane: &Tree| -> [u64; N] {
        let rows = &block(plane).0[row * side..][..side];
        array::from_fn(|column| {
            let part = |cells: &u16| u64::from(cells >> (column * side)) & ((1 << side) - 1);
            rows.iter().fold(0, |square, cells| square << side | part(cells))
        })
    };
    let mut candidates = squares_of(planes[0]);
    let mut states = candidates.map(|cells| u8::from(cells != 0));
    for (bit, plane) in planes[1..].iter().enumerate().rev() {
        for (column, set) in squares_of(plane).into_iter().enumerate() {
            match candidates[column] & !set {
                0 if candidates[column] != 0 => states[column] += 1 << bit,
                lower => candidates[column] = lower,
            }
        }
    }
    states
}

/// The state of three quarters of the cells, if there is one, and otherwise a low one.
fn prevailing_state(planes: &[&Tree]) -> u8 {
    let population = |plane: &Tree| plane.as_ref().map_or(0, |node| node.population());
    let cells = population(planes[0]);
    let is_set = |plane: &Tree| population(plane) >= cells - cells / 4;
    let bits = planes[1..].iter().enumerate().map(|(bit, plane)| u8::from(is_set(plane)) << bit);
    bits.sum::<u8>().saturating_add(1)
}
