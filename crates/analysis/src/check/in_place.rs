//! The commonest bug: one array, so that cells count neighbours that have already changed.

use lifeforms_core::rule::Phase;
use lifeforms_core::{Builder, Cancel, Cancelled, Point, Rect, World};

/// The order in which a program's two loops visit the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// Row by row.
    Rows,
    /// Column by column.
    Columns,
}

/// A finite world at a later generation, if it is updated in place.
pub fn run_in_place(
    start: &World,
    scan: Scan,
    until: u64,
    cancel: &Cancel,
) -> Result<World, Cancelled> {
    let (rule, topology) = (start.rule(), start.topology());
    let area @ Rect { x, y, width, height } = topology.area();
    let index = |cell: Point| ((cell.y - y) * width + cell.x - x) as usize;
    let mut states: Vec<u8> = area.points().map(|cell| start.pattern().state(cell)).collect();
    let definition = rule.definition();
    let mut known_phase = Phase::default();
    let mut offsets = definition.neighbours(known_phase);
    let mut neighbours = Vec::new();
    for generation in start.generation()..until {
        for place in 0..width * height {
            cancel.check()?;
            let cell = match scan {
                Scan::Rows => Point::new(x + place % width, y + place / width),
                Scan::Columns => Point::new(x + place / height, y + place % height),
            };
            let phase = rule.phase_at(cell, generation);
            if phase != known_phase {
                known_phase = phase;
                offsets = definition.neighbours(phase);
            }
            neighbours.clear();
            for &offset in &offsets {
                let seen = topology.resolve(cell + offset);
                neighbours.push(seen.map_or(0, |seen| states[index(seen)]));
            }
            states[index(cell)] = definition.next_state(phase, states[index(cell)], &neighbours);
        }
    }
    let mut builder = Builder::default();
    for (cell, state) in area.points().zip(states) {
        builder.add_cell(cell, state);
    }
    Ok(start.with_pattern(&builder.finish()).at_generation(until))
}
