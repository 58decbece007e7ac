//! A rectangle of a parent to be chosen at one go, turned so that it is swept from left to right.

use super::naturalness::Costs;
use super::patch::{Outcomes, PATCHES};

/// How many cells around a window's free ones are fixed.
pub const BORDER: usize = 2;
/// The most rows, with the border, of which the beam can hold two columns.
pub const MAX_ROWS: usize = 62;
/// What one natural logarithm of cost is worth in the whole numbers used here.
pub const UNIT: f32 = 64.0;
/// A cost that no choice may have. It is above any real cost, and leaves room in 16 bits.
pub const FORBIDDEN: i32 = 20_000;

/// What a cell must become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Dead,
    Alive,
    Either,
}

impl Wanted {
    pub const ALL: [Self; 3] = [Self::Dead, Self::Alive, Self::Either];

    pub fn allows(self, is_alive: bool) -> bool {
        self != if is_alive { Self::Dead } else { Self::Alive }
    }
}

/// One cell of the parent.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub is_alive: bool,
    pub wanted: Wanted,
    /// What it costs for this very cell to be alive, on top of the patches.
    pub live_cost: i32,
}

pub struct Window {
    pub columns: usize,
    pub rows: usize,
    /// Column by column.
    pub sites: Vec<Site>,
    /// What each patch costs, for each kind of `Wanted`.
    prices: [[i32; PATCHES]; 3],
}

impl Window {
    /// A window of dead cells, in which a cell that becomes the wrong thing costs `penalty`.
    pub fn new(columns: usize, rows: usize, rule: &Outcomes, costs: &Costs, penalty: i32) -> Self {
        let prices = Wanted::ALL.map(|wanted| {
            std::array::from_fn(|patch| {
                let fine = if wanted.allows(rule[patch]) { 0 } else { penalty };
                if fine == FORBIDDEN { fine } else { (costs[patch] * UNIT) as i32 + fine }
            })
        });
        Self { columns, rows, sites: vec![Site::default(); columns * rows], prices }
    }

    pub fn site(&self, x: usize, y: usize) -> Site {
        self.sites[x * self.rows + y]
    }

    pub fn is_free(&self, x: usize, y: usize) -> bool {
        (BORDER..self.columns - BORDER).contains(&x) && (BORDER..self.rows - BORDER).contains(&y)
    }

    /// What each patch costs around a cell, leaving out the cell's own `live_cost`.
    pub fn prices(&self, wanted: Wanted) -> &[i32; PATCHES] {
        &self.prices[wanted as usize]
    }
}
