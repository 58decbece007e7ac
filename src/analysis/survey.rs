//! The objects on a board as it is now.

use super::catalogue::Catalogue;
use super::cell::{Cell, bounds};
use super::identity::{Identity, has_apgcodes};
use super::tally::{Tally, tally};
use super::tracker::{TrackLimits, track};
use crate::geometry::{Point, Rect, Topology};
use crate::job::Cancel;
use crate::pattern::Pattern;
use crate::world::World;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// An object shows itself within two periods, so these bound the periods that are found: the most
/// generations to run, how many cells to step in all, and the least run however many cells that is.
const LONGEST_RUN: u64 = 2048;
const EFFORT: usize = 100_000;
const LEAST_RUN: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    #[default]
    Whole,
    TooLarge,
    UnsupportedRule,
}

#[derive(Clone, Debug)]
pub struct Object {
    /// Where its cells are on the board, which may be on both sides of a seam.
    pub cells: Vec<Point>,
    pub identity: Arc<Identity>,
    /// Reaches past the right or bottom edge if the object straddles a seam.
    bounds: Rect,
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub objects: Vec<Object>,
    /// The cells that belong to no periodic object: all of them unless the coverage is whole.
    pub active: Pattern,
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub coverage: Coverage,
    topology: Topology,
    /// The object that each cell is in.
    index: FxHashMap<Point, u32>,
}

pub fn survey(world: &World, cancel: &Cancel) -> Option<Survey> {
    cancel.check().ok()?;
    let topology = world.topology;
    let mut survey = Survey { active: world.pattern.clone(), topology, ..Survey::default() };
    let Some(mut catalogue) = Catalogue::new(world.rule).filter(|_| has_apgcodes(world.rule))
    else {
        return Some(Survey { coverage: Coverage::UnsupportedRule, ..survey });
    };
    let cells = LEAST_RUN.saturating_mul(world.pattern.population() as usize).max(EFFORT);
    let parts = track(&mut catalogue, world, TrackLimits::new(LONGEST_RUN, cells), cancel);
    cancel.check().ok()?;
    let Some(parts) = parts else {
        return Some(Survey { coverage: Coverage::TooLarge, ..survey });
    };
    survey.active = parts.loose.into_iter().map(Cell::point).collect();
    for body in &parts.bodies {
        cancel.check().ok()?;
        for (part, identity) in &body.shape.parts {
            let cells: Vec<Point> = body.place(part, topology).map(Cell::point).collect();
            survey.index.extend(cells.iter().map(|&cell| (cell, survey.objects.len() as u32)));
            let bounds = body.place_rect(bounds(part)?);
            survey.objects.push(Object { cells, identity: identity.clone(), bounds });
        }
    }
    Some(survey)
}

impl Survey {
    /// The object that has this cell, or else one right beside it, or else one around it.
    pub fn object_at(&self, point: Point) -> Option<&Object> {
        const NEAREST_FIRST: [(i64, i64); 9] =
            [(0, 0), (0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let area = self.topology.area();
        if !area.contains(point) || self.active.state(point) != 0 {
            return None;
        }
        let owner = |(x, y)| self.index.get(&self.topology.resolve(point + Point::new(x, y))?);
        if let Some(&index) = NEAREST_FIRST.into_iter().find_map(owner) {
            return Some(&self.objects[index as usize]);
        }
        let laps = [(0, 0), (area.width, 0), (0, area.height), (area.width, area.height)];
        let images = laps.map(|(x, y)| point + Point::new(x, y)).into_iter();
        let images: Vec<Point> =
            images.filter(|&p| self.topology.resolve(p) == Some(point)).collect();
        // An object that depends on a seam cannot be laid out flat, so it has no inside.
        let surrounds = |object: &&Object| {
            images.iter().any(|&p| object.bounds.contains(p)) && !object.identity.apgcode.is_empty()
        };
        self.objects.iter().filter(surrounds).min_by_key(|object| object.bounds.area())
    }

    /// How many there are of each object, commonest first.
    pub fn census(&self) -> Vec<Tally> {
        tally(self.objects.iter().map(|object| &*object.identity))
    }
}
