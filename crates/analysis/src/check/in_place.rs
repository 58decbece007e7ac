//! The commonest bug: one array, so that cells count neighbours that have already changed.

use lifeforms_core::rule::Phase;
use lifeforms_core::{Builder, Cancel, Cancelled, Pattern, Point, Rect, World};

/// The order in which a program's two loops visit the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// Row by row.
    Rows,
    /// Column by column.
    Columns,
}

/// A finite world that is updated in place.
pub struct InPlace {
    start: World,
    scan: Scan,
    area: Rect,
    /// Row by row.
    states: Vec<u8>,
    generation: u64,
}

impl InPlace {
    pub fn new(start: &World, scan: Scan) -> Self {
        let area = start.topology().area();
        let states = area.points().map(|cell| start.pattern().state(cell)).collect();
        Self { start: start.clone(), scan, area, states, generation: start.generation() }
    }

    pub fn run_to(&mut self, generation: u64, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        while self.generation < generation {
            self.step(cancel)?;
        }
        let mut builder = Builder::default();
        for (cell, &state) in self.area.points().zip(&self.states) {
            builder.add_cell(cell, state);
        }
        Ok(builder.finish())
    }

    fn index(&self, cell: Point) -> usize {
        ((cell.y - self.area.y) * self.area.width + cell.x - self.area.x) as usize
    }

    fn step(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        let (rule, topology) = (self.start.rule(), self.start.topology());
        let Rect { x, y, width, height } = self.area;
        let definition = rule.definition();
        let mut known_phase = Phase::default();
        let mut offsets = definition.neighbours(known_phase);
        let mut neighbours = Vec::new();
        for place in 0..width * height {
            cancel.check()?;
            let cell = match self.scan {
                Scan::Rows => Point::new(x + place % width, y + place / width),
                Scan::Columns => Point::new(x + place / height, y + place % height),
            };
            let phase = rule.phase_at(cell, self.generation);
            if phase != known_phase {
                known_phase = phase;
                offsets = definition.neighbours(phase);
            }
            neighbours.clear();
            for &offset in &offsets {
                let seen = topology.resolve(cell + offset);
                neighbours.push(seen.map_or(0, |seen| self.states[self.index(seen)]));
            }
            let index = self.index(cell);
            self.states[index] = definition.next_state(phase, self.states[index], &neighbours);
        }
        self.generation += 1;
        Ok(())
    }
}
