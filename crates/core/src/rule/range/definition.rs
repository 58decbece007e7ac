//! What a rule of sums does to a cell, and which grids it allows.

use super::sums::{Background, Totals};
use super::{Sums, Terms, words};
use crate::rule::{Definition, Phase, StateColour, Stepping, wording};
use crate::{Message, Point, Rule, Surface, Tiling, Topology, message};
use std::sync::Arc;

/// Whose way with grids a notation keeps to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grids {
    /// Each side is finite and at least twice the reach, and the top-left triangle points down.
    Golly,
    /// Each side is even, and the first triangle of an RLE file points down.
    LifeViewer,
}

/// The rule with some terms, which prints as `spelling`. A message names it as `shown`.
pub fn rule(spelling: String, terms: Terms, grids: Grids, shown: &str) -> Result<Rule, Message> {
    let totals = terms.totals();
    terms.check(totals, shown)?;
    let sums = Arc::new(Sums::new(&terms, totals));
    Ok(Rule::new(RangeRule { spelling, terms, totals, grids, sums }))
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeRule {
    spelling: String,
    pub terms: Terms,
    pub totals: Totals,
    grids: Grids,
    sums: Arc<Sums>,
}

impl RangeRule {
    pub fn background(&self) -> Background {
        Background::of(&self.terms, self.totals)
    }

    /// The state that a stored one stands for, and the other way round.
    pub fn true_state(&self, generation: u64, stored: u8) -> u8 {
        stored ^ u8::from(self.background().is_alive_at(generation))
    }

    /// What the cells truly add up to.
    pub fn count(&self, phase: Phase, state: u8, neighbours: &[u8]) -> i64 {
        let terms = &self.terms;
        let background = self.true_state(phase.time, 0);
        let weights = terms.neighbourhood.others().map(|(_, weight)| weight);
        let cells = weights.zip(neighbours).chain([(terms.own_weight, &state)]);
        cells
            .map(|(weight, state)| i64::from(weight) * terms.state_weight(state ^ background))
            .sum()
    }

    /// What a cell truly becomes, given its true state.
    pub fn fate(&self, state: u8, count: i64) -> u8 {
        match state {
            0 => self.terms.birth.contains(count).into(),
            1 if self.terms.survival.contains(count) => 1,
            _ => ((u16::from(state) + 1) % self.terms.states) as u8,
        }
    }
}

impl Definition for RangeRule {
    fn spelling(&self) -> String {
        self.spelling.clone()
    }

    fn states(&self) -> u16 {
        self.terms.states
    }

    fn range(&self) -> u32 {
        self.terms.neighbourhood.reach().x as u32
    }

    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        let points_up = phase.is_odd_column ^ phase.is_odd_row ^ self.sums.is_flipped;
        let turned = |Point { x, y }| Point::new(x, if points_up { -y } else { y });
        self.terms.neighbourhood.others().map(|(offset, _)| turned(offset)).collect()
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let count = self.count(phase, state, neighbours);
        let next = self.fate(self.true_state(phase.time, state), count);
        self.true_state(phase.time + 1, next)
    }

    fn describe(&self) -> Message {
        words::describe(self)
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        words::describe_fate(self, phase, state, neighbours)
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Sums(&self.sums)
    }

    fn period(&self) -> u64 {
        self.sums.conditions.len() as u64
    }

    fn depends_on_parity(&self) -> bool {
        self.tiling().has_triangles()
    }

    fn has_even_rle_corner(&self) -> bool {
        self.grids == Grids::LifeViewer
    }

    fn is_isotropic(&self) -> bool {
        self.terms.neighbourhood.is_isotropic()
    }

    fn tiling(&self) -> Tiling {
        if self.sums.is_flipped {
            Tiling::FlippedTriangular
        } else {
            self.terms.neighbourhood.tiling
        }
    }

    fn min_side(&self) -> u32 {
        match self.grids {
            Grids::Golly => 2 * self.range(),
            Grids::LifeViewer => 0,
        }
    }

    fn check_grid(&self, topology: Topology) -> Result<(), Message> {
        let (width, height) = topology.size();
        if topology.is_infinite() {
            Ok(())
        } else if topology.surface() != Surface::Flat && !topology.is_plain_torus() {
            Err(message!("this game needs a flat or a plain round world, or the infinite plane"))
        } else if width.min(height) < self.min_side() {
            Err(message!(
                "this game needs a world of at least {0} × {0} cells, or the infinite plane",
                self.min_side()
            ))
        } else if self.grids == Grids::LifeViewer && (width % 2 == 1 || height % 2 == 1) {
            Err(message!("this game needs a world whose sides are even"))
        } else {
            Ok(())
        }
    }

    fn variant_for(&self, topology: Topology) -> Option<Rule> {
        let corner = topology.area().corner();
        let counts_from_corner = self.depends_on_parity() && self.grids == Grids::Golly;
        let is_flipped = counts_from_corner && (corner.x + corner.y) & 1 == 1;
        if is_flipped == self.sums.is_flipped {
            return None;
        }
        let mut variant = self.clone();
        Arc::make_mut(&mut variant.sums).is_flipped = is_flipped;
        Some(Rule::new(variant))
    }

    fn state_name(&self, state: u8) -> Message {
        wording::state_name(state, self.states())
    }

    fn state_colour(&self, state: u8) -> StateColour {
        wording::state_colour(state, self.states())
    }
}
