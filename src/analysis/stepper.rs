//! Steps a list of cells, and shows the caller which of them had a say in each outcome.
//!
//! The engines are far faster, but cannot tell where a cell came from.

use super::groups::Label;
use crate::geometry::{Point, Rect, Topology};
use crate::pattern::Pattern;
use crate::rule::{Neighbourhood, Rule, Table};

/// A cell that is not dead. Lists of them are kept in reading order, which is how they sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    y: i64,
    x: i64,
    pub state: u8,
    pub label: Label,
}

impl Cell {
    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn at(self, point: Point) -> Self {
        Self { x: point.x, y: point.y, ..self }
    }

    pub fn moved(self, offset: Point) -> Self {
        self.at(self.point() + offset)
    }

    pub fn labelled(self, label: Label) -> Self {
        Self { label, ..self }
    }
}

/// The cells of a small pattern, all with label 0.
pub fn cells_of(pattern: &Pattern) -> Vec<Cell> {
    let state = |point| if pattern.planes().len() == 1 { 1 } else { pattern.state(point) };
    let cell = |point: Point| Cell { x: point.x, y: point.y, state: state(point), label: 0 };
    let mut cells: Vec<Cell> = pattern.points().into_iter().map(cell).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

/// The same cells, each labelled with its place in the list.
pub fn numbered(cells: &[Cell]) -> Vec<Cell> {
    (0..).zip(cells).map(|(label, cell)| cell.labelled(label)).collect()
}

pub fn bounds(cells: &[Cell]) -> Option<Rect> {
    cells.iter().map(|cell| Rect::square(cell.point(), 1)).reduce(Rect::union)
}

/// The cells that count as neighbours under a rule, as a square's number.
pub fn neighbour_mask(rule: Rule) -> usize {
    rule.counts().map_or(Neighbourhood::Moore, |counts| counts.neighbourhood).mask()
}

/// A cell in one of the three rows that decide a row.
#[derive(Clone, Copy)]
struct Entry {
    x: i64,
    label: Label,
    /// Its worth in a square's right column.
    weight: u8,
    state: u8,
}

const ROW_WEIGHTS: [u8; 3] = [64, 8, 1];

/// One position, as it is being decided.
pub struct Site<'a> {
    pub state: u8,
    pub next: u8,
    /// The living cells that count.
    pub square: usize,
    x: i64,
    entries: &'a [Entry],
}

impl Site<'_> {
    /// The label and weight of each cell that has a say here.
    pub fn members(&self) -> impl Iterator<Item = (Label, usize)> {
        let weighed =
            self.entries.iter().map(|e| (e.label, usize::from(e.weight) << (self.x + 1 - e.x)));
        weighed.filter(|(_, weight)| weight & (self.square | Table::CENTRE) != 0)
    }

    /// The label of the cells around, if they all have the same.
    pub fn only_label(&self) -> Option<Label> {
        let label = self.entries[0].label;
        self.entries.iter().all(|entry| entry.label == label).then_some(label)
    }

    pub fn stays_dead(&self) -> bool {
        self.state == 0 && self.next == 0
    }
}

pub struct Stepper {
    pub rule: Rule,
    /// For even and odd generations.
    tables: [Table; 2],
    mask: usize,
}

impl Stepper {
    pub fn new(rule: Rule) -> Self {
        let tables = [0, 1].map(|generation| rule.stored_table(generation));
        Self { rule, tables, mask: neighbour_mask(rule) | Table::CENTRE }
    }

    /// 1 at the odd generations of a rule whose background flashes, and otherwise 0.
    pub fn beat(&self, generation: u64) -> u64 {
        u64::from(self.rule.alternates()) & generation
    }

    pub fn is_alive_next(&self, square: usize, generation: u64) -> bool {
        self.tables[(generation % 2) as usize].get(square)
    }

    /// Whether some of these cells would cause a birth without the rest.
    pub fn hides_birth(&self, square: usize, generation: u64) -> bool {
        let smaller = |&part: &usize| Some(part.checked_sub(1)? & square);
        std::iter::successors(Some(square), smaller)
            .any(|part| self.is_alive_next(part, generation))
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
        let (area, mut next) = (topology.area(), Vec::with_capacity(cells.len() * 5 / 4 + 8));
        let (mut rows, mut band): ([&[Cell]; 3], _) = ([&[]; 3], Vec::with_capacity(64));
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
    fn scan(&self, band: &[Entry], generation: u64, mut visit: impl FnMut(&Site)) {
        let table = &self.tables[(generation % 2) as usize];
        let (mut first, mut end, mut x) = (0, 0, 0);
        let (mut living, mut state_ahead) = (0, 0);
        while first < band.len() {
            x = if first == end { band[first].x - 1 } else { x + 1 };
            living = if first == end { 0 } else { living << 1 & 0b110_110_110 };
            let state = std::mem::take(&mut state_ahead);
            while let Some(entry) = band.get(end).filter(|entry| entry.x == x + 1) {
                living |= usize::from(entry.weight) * usize::from(entry.state == 1);
                state_ahead |= entry.state * u8::from(entry.weight == ROW_WEIGHTS[1]);
                end += 1;
            }
            let next = match (state, table.get(living)) {
                (0, is_born) => u8::from(is_born),
                (1, true) => 1,
                _ if u16::from(state) + 1 == self.rule.states() => 0,
                _ => state + 1,
            };
            visit(&Site { state, next, square: living & self.mask, x, entries: &band[first..end] });
            while first < end && band[first].x < x {
                first += 1;
            }
        }
    }
}

/// Lists the cells of three rows from left to right.
fn interleave(mut rows: [&[Cell]; 3], band: &mut Vec<Entry>) {
    band.clear();
    while let Some(x) = rows.iter().filter_map(|row| Some(row.first()?.x)).min() {
        for (row, weight) in rows.iter_mut().zip(ROW_WEIGHTS) {
            if let Some((cell, rest)) = row.split_first().filter(|(cell, _)| cell.x == x) {
                band.push(Entry { x, label: cell.label, weight, state: cell.state });
                *row = rest;
            }
        }
    }
}

/// The cells, with a copy of each wherever it is seen just beyond an edge.
fn with_images(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    let area = topology.area();
    let beyond = |point| Rect::square(point, 1).grown(1).points().filter(|&p| !area.contains(p));
    let mut padded = cells.to_vec();
    for cell in cells.iter().filter(|cell| !area.grown(-1).contains(cell.point())) {
        // Seeing is mutual, so its images lie beside the cells that it sees across the edge.
        let seen = beyond(cell.point()).filter_map(|point| topology.resolve(point));
        let images = seen.flat_map(beyond).filter(|&p| topology.resolve(p) == Some(cell.point()));
        padded.extend(images.map(|point| cell.at(point)));
    }
    padded.sort();
    padded.dedup();
    padded
}
