//! The soft brush and eraser. A stroke never lowers a cell, and going over it again adds nothing.

use super::creature::Creature;
use crate::prelude::*;
use lifeforms_core::rule::lenia::Parameters;
use lifeforms_core::{Builder, Symmetry};
use std::collections::BTreeMap;

/// The state at the middle of the trail between creatures. It is too faint to harm them.
const TRAIL: u8 = 25;

/// What a stroke leaves in Lenia.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    /// A faint trail, with a creature wherever there is room for one.
    #[default]
    Creatures,
    /// A thin line with soft edges.
    Fine,
    /// A wide one.
    Broad,
}

impl Brush {
    /// In the order that they are offered.
    pub const ALL: [Self; 3] = [Self::Creatures, Self::Fine, Self::Broad];

    /// A world with nothing but one touch of it, at the origin.
    pub fn sample(self) -> World {
        let empty = World::plane_in(Parameters::default().rule().expect("it is a game"));
        let brush = LoadedBrush { brush: self, heading: 0.0 };
        empty.with_pattern(&brush.paint(&empty, &[(Point::default(), Symmetry::IDENTITY)]))
    }
}

impl Worded for Brush {
    fn message(&self) -> Message {
        match self {
            Self::Creatures => message!("Creatures"),
            Self::Fine => message!("Fine"),
            Self::Broad => message!("Broad"),
        }
    }
}

/// A brush during one stroke.
#[derive(Clone, Copy, Default)]
pub struct LoadedBrush {
    pub brush: Brush,
    /// In degrees. A stroke's creatures all swim the same way, so that they do not run into each other.
    pub heading: f64,
}

/// The cells that a stroke passes through, each with the mirror that it is seen in.
type Trace = [(Point, Symmetry)];

impl LoadedBrush {
    /// The cells of a world of Lenia after a stroke.
    pub fn stroke(self, world: &World, path: &Trace, erases: bool) -> Pattern {
        if erases { self.erase(world, path) } else { self.paint(world, path) }
    }

    fn paint(self, world: &World, path: &Trace) -> Pattern {
        let (world, share, peak) = match self.brush {
            Brush::Creatures => (self.sow(world.clone(), path), 0.35, TRAIL),
            Brush::Fine => (world.clone(), 0.35, u8::MAX),
            Brush::Broad => (world.clone(), 0.65, u8::MAX),
        };
        merged(&world, dabs(path, radius(&world, share), peak.into()), u8::max)
    }

    /// One touch takes away one touch of the brush.
    fn erase(self, world: &World, path: &Trace) -> Pattern {
        let share = match self.brush {
            Brush::Creatures => 1.4,
            Brush::Fine => 0.5,
            Brush::Broad => 0.9,
        };
        // Overdriven, so that its middle is flat and only its rim is soft.
        let strengths = dabs(path, radius(world, share), 8.0 * f64::from(u8::MAX));
        merged(world, strengths, |state, strength| state.min(u8::MAX - strength))
    }

    fn sow(self, mut world: World, path: &Trace) -> World {
        let rule = world.rule().clone();
        let Some(lenia) = rule.lenia() else { return world };
        let creature = Creature::suiting(lenia.parameters());
        let clearance = creature.radius() + i64::from(lenia.parameters().radius);
        let mut turned = None;
        for &(cell, mirror) in path {
            let middle = clear_of_edges(cell, creature.radius(), world.topology());
            if is_vacant(&world, middle, clearance) {
                let cells = turned.get_or_insert_with(|| creature.turned(self.heading));
                let placed = cells.transformed(mirror).translated(middle);
                world = world.with_pattern(&merged(&world, placed.cells(), u8::max));
            }
        }
        world
    }
}

/// So much of the rule's own, since that sets the size of all that lives.
fn radius(world: &World, share: f64) -> f64 {
    let reach = world.rule().lenia().map_or(0, |lenia| lenia.parameters().radius);
    (share * f64::from(reach)).max(1.5)
}

/// The nearest cell at which no flat edge would cut a disc.
fn clear_of_edges(cell: Point, radius: i64, topology: Topology) -> Point {
    let area = topology.area();
    let has_room = area.width.min(area.height) > 2 * radius;
    if topology.wraps() || !has_room { cell } else { area.grown(-radius).nearest(cell) }
}

/// Whether a disc has nothing in it but trails.
fn is_vacant(world: &World, middle: Point, radius: i64) -> bool {
    let near = world.cells_in(Rect::square(middle, 1).grown(radius));
    let strong = near.without(&near.limited_to(u16::from(TRAIL) + 1));
    let mut offsets = strong.points().into_iter().map(|cell| cell - middle);
    offsets.all(|Point { x, y }| x * x + y * y > radius * radius)
}

/// Discs along a path, whose states fall smoothly from `peak` in the middle to 0 at the rim.
fn dabs(path: &Trace, radius: f64, peak: f64) -> impl Iterator<Item = (Point, u8)> {
    let state = |Point { x, y }: Point| {
        let inside = (1.0 - (x * x + y * y) as f64 / (radius * radius)).max(0.0);
        (peak * inside * inside).round() as u8
    };
    let square = Rect::centred(1, 1).grown(radius as i64);
    let disc: Vec<_> = square.points().map(|at| (at, state(at))).filter(|it| it.1 > 0).collect();
    // Dabs this far apart still make an even line, and a wide one takes far less work.
    let spacing = (radius / 5.0) as usize;
    let spaced = path
        .chunk_by(|a, b| a.1 == b.1)
        .flat_map(move |line| line.iter().step_by(spacing.max(1)).chain(line.last()));
    let at = move |&(cell, _): &(Point, Symmetry)| {
        disc.clone().into_iter().map(move |(offset, state)| (cell + offset, state))
    };
    spaced.flat_map(at)
}

/// A world's cells, each combined with the strongest that falls on it, across any seam.
fn merged(
    world: &World,
    strokes: impl Iterator<Item = (Point, u8)>,
    combine: impl Fn(u8, u8) -> u8,
) -> Pattern {
    let mut strongest = BTreeMap::<Point, u8>::new();
    for (cell, strength) in strokes {
        if let Some(cell) = world.topology().resolve(cell) {
            let known = strongest.entry(cell).or_default();
            *known = strength.max(*known);
        }
    }
    let (mut touched, mut painted) = (Builder::default(), Builder::default());
    for (cell, strength) in strongest {
        touched.add_cell(cell, 1);
        painted.add_cell(cell, combine(world.pattern().state(cell), strength));
    }
    world.pattern().without(&touched.finish()).overlaid(&painted.finish())
}
