//! Steps a list of cells, and shows the caller which of them had a say in each outcome.
//!
//! The engines are far faster, but cannot tell where a cell came from.

use super::cell::{Cell, Label};
use super::orientation::{Orientation, orientations};
use lifeforms_core::{Point, Rect, Rule, Topology};
use std::hint::select_unpredictable;

/// How many squares of 3×3 cells there are. A square's number spells its living cells in reading
/// order, the top-left one being worth 256.
const SQUARES: usize = 512;
const CENTRE: usize = 16;

/// Three cells, one above another, of the rows that decide a row.
#[derive(Clone, Copy)]
struct Column {
    x: i64,
    labels: [Label; 3],
    /// The lowest and the highest label among the cells that are there.
    least: Label,
    most: Label,
    /// The living cells, as the right column of a square's number.
    living: u8,
    /// Of the middle cell.
    state: u8,
}

impl Column {
    /// Lies past every cell, and so also ends a list of columns.
    const EMPTY: Self =
        Self { x: i64::MAX, labels: [0; 3], least: Label::MAX, most: 0, living: 0, state: 0 };
    const WEIGHTS: [u8; 3] = [64, 8, 1];
}

/// One position, as it is being decided.
pub struct Site<'a> {
    pub state: u8,
    pub next: u8,
    /// The living cells that count.
    pub square: usize,
    x: i64,
    columns: [&'a Column; 3],
}

impl Site<'_> {
    /// The label and weight of each cell that has a say here.
    pub fn members(&self) -> impl Iterator<Item = (Label, usize)> {
        let mut rest = self.square | if self.state == 0 { 0 } else { CENTRE };
        std::iter::from_fn(move || {
            let bit = rest.checked_ilog2()? as usize;
            rest ^= 1 << bit;
            Some((self.columns[2 - bit % 3].labels[2 - bit / 3], 1 << bit))
        })
    }

    /// The label of the cells around, if they all have the same.
    pub fn only_label(&self) -> Option<Label> {
        let [a, b, c] = self.columns;
        let label = a.least.min(b.least).min(c.least);
        (label == a.most.max(b.most).max(c.most)).then_some(label)
    }

    /// The living cells of the square, even those that the rule does not count.
    pub fn whole_square(&self) -> usize {
        self.columns.iter().fold(0, |square, column| square << 1 | usize::from(column.living))
    }

    pub fn stays_dead(&self) -> bool {
        self.state == 0 && self.next == 0
    }
}

pub struct Stepper {
    pub rule: Rule,
    /// Those in which an object is the same object.
    pub orientations: Vec<Orientation>,
    alternates: bool,
    /// Both are for even and odd generations, with a byte to a square for quick looking up.
    tables: [[bool; SQUARES]; 2],
    hidden_births: [[bool; SQUARES]; 2],
    /// What each state becomes if its square says dead, and if it says alive.
    next_states: [[u8; 2]; 256],
    mask: usize,
}

impl Stepper {
    /// `None` unless the living cells of a 3×3 square decide everything.
    pub fn new(rule: &Rule) -> Option<Self> {
        let logic = rule.bit_logic()?;
        let tables = [0, 1].map(|generation| logic.outcomes(generation));
        let hidden_births = tables.map(|mut hides| {
            for square in 0..SQUARES {
                hides[square] = hides[square] || (0..9).any(|bit| hides[square & !(1 << bit)]);
            }
            hides
        });
        let next_states = |state| [false, true].map(|alive| logic.next_state(state as u8, alive));
        Some(Self {
            rule: rule.clone(),
            orientations: orientations(rule),
            alternates: logic.alternates,
            tables,
            hidden_births,
            next_states: std::array::from_fn(next_states),
            mask: logic.neighbourhood.mask() | CENTRE,
        })
    }

    /// 1 at the odd generations of a rule whose background flashes, and otherwise 0.
    pub fn time_at(&self, generation: u64) -> u64 {
        u64::from(self.alternates) & generation
    }

    pub fn is_alive_next(&self, square: usize, generation: u64) -> bool {
        self.tables[(generation % 2) as usize][square]
    }

    /// Whether some of these cells would cause a birth without the rest.
    pub fn hides_birth(&self, square: usize, generation: u64) -> bool {
        self.hidden_births[(generation % 2) as usize][square]
    }

    /// The next generation, with every label 0.
    pub fn step(&self, cells: &[Cell], topology: Topology, generation: u64) -> Vec<Cell> {
        self.step_labelled(cells, topology, generation, |_| 0)
    }

    /// The next generation. `visit` sees every position near a cell, and labels what is there next.
    pub fn step_labelled(
        &self,
        cells: &[Cell],
        topology: Topology,
        generation: u64,
        mut visit: impl FnMut(&Site) -> Label,
    ) -> Vec<Cell> {
        let padded = topology.wraps().then(|| with_images(cells, topology));
        let mut rest = padded.as_deref().unwrap_or(cells);
        let area = topology.area();
        let mut next = Vec::with_capacity(cells.len() * 5 / 4 + 8);
        let mut rows: [&[Cell]; 3] = [&[]; 3];
        let mut band = Vec::with_capacity(64);
        let mut y = 0;
        loop {
            y = match rest.first() {
                _ if !rows[1].is_empty() || !rows[2].is_empty() => y + 1,
                Some(cell) => cell.y - 1,
                None => return next,
            };
            let below;
            (below, rest) = rest.split_at(rest.iter().take_while(|cell| cell.y == y + 1).count());
            rows = [rows[1], rows[2], below];
            interleave(rows, &mut band);
            self.scan(&band, generation, |site| {
                if area.contains(Point::new(site.x, y)) {
                    let label = visit(site);
                    if site.next != 0 {
                        next.push(Cell { x: site.x, y, state: site.next, label });
                    }
                }
            });
        }
    }

    /// Slides a square along three rows, leaping over the gaps.
    fn scan(&self, band: &[Column], generation: u64, mut visit: impl FnMut(&Site)) {
        let table = &self.tables[(generation % 2) as usize];
        let mut index = 0;
        while index + 1 < band.len() {
            let mut x = band[index].x - 1;
            let mut columns = [&Column::EMPTY; 3];
            let mut living = 0;
            let mut last_x = x;
            while x <= last_x {
                let has_cells = band[index].x == x + 1;
                let column = select_unpredictable(has_cells, &band[index], &Column::EMPTY);
                last_x = select_unpredictable(has_cells, x + 2, last_x);
                index += usize::from(has_cells);
                columns = [columns[1], columns[2], column];
                living = (living << 1 & 0b110_110_110) | usize::from(column.living);
                let state = columns[1].state;
                let next = self.next_states[usize::from(state)][usize::from(table[living])];
                visit(&Site { state, next, square: living & self.mask, x, columns });
                x += 1;
            }
        }
    }
}

/// Lists the columns of three rows that have cells, from left to right, and then an empty one.
fn interleave(rows: [&[Cell]; 3], band: &mut Vec<Column>) {
    const PAST: Cell = Cell { x: Column::EMPTY.x, y: 0, state: 0, label: 0 };
    band.clear();
    let mut taken = [0; 3];
    loop {
        let cells: [&Cell; 3] =
            std::array::from_fn(|row| rows[row].get(taken[row]).unwrap_or(&PAST));
        let mut column = Column { x: cells[0].x.min(cells[1].x).min(cells[2].x), ..Column::EMPTY };
        if column.x == PAST.x {
            return band.push(column);
        }
        // Which rows have a cell here is too random to branch on.
        for (row, cell) in cells.into_iter().enumerate() {
            let is_here = cell.x == column.x;
            taken[row] += usize::from(is_here);
            column.labels[row] = cell.label;
            column.least = column.least.min(select_unpredictable(is_here, cell.label, Label::MAX));
            column.most = column.most.max(select_unpredictable(is_here, cell.label, 0));
            column.living |= Column::WEIGHTS[row] * u8::from(is_here & (cell.state == 1));
        }
        column.state = cells[1].state * u8::from(cells[1].x == column.x);
        band.push(column);
    }
}

/// The cells, with a copy of each wherever it is seen just beyond an edge.
fn with_images(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    let area = topology.area();
    let beyond = |point| Rect::square(point, 1).grown(1).points().filter(|&p| !area.contains(p));
    let mut padded = cells.to_vec();
    for cell in cells.iter().filter(|cell| !area.grown(-1).contains(cell.point())) {
        // A cell is a neighbour of each of its own neighbours. So to find where it shows beyond the
        // edge, look outward from the cells that it has as neighbours across the edge.
        let seen = beyond(cell.point()).filter_map(|point| topology.resolve(point));
        let images = seen.flat_map(beyond).filter(|&p| topology.resolve(p) == Some(cell.point()));
        padded.extend(images.map(|point| cell.at(point)));
    }
    padded.sort();
    padded.dedup();
    padded
}
