//! What a rule of sums does to a cell, and which grids it allows.

use super::sums::{Background, Totals};
use super::{Sums, Terms, words};
use crate::rule::{Behaviour, Definition, Phase, Stepping, wording};
use crate::{Message, Point, Rule, Tiling, Topology};
use std::sync::Arc;

/// Whose way with grids a notation keeps to.
#[derive(Clone, Copy, PartialEq)]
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
    Ok(RangeRule { spelling, terms, totals, grids, sums }.rule())
}

#[derive(Clone)]
pub struct RangeRule {
    spelling: String,
    pub terms: Terms,
    pub totals: Totals,
    grids: Grids,
    sums: Arc<Sums>,
}

impl RangeRule {
    fn rule(self) -> Rule {
        let Terms { states, ref neighbourhood, .. } = self.terms;
        let range = neighbourhood.reach().x as u32;
        let Sums { ref conditions, is_flipped, .. } = *self.sums;
        let period = conditions.len() as u64;
        Rule::new(Definition {
            range,
            period,
            changes_by_generation: period > 1,
            depends_on_parity: neighbourhood.tiling.has_triangles(),
            has_even_rle_corner: self.grids == Grids::LifeViewer,
            is_isotropic: neighbourhood.is_isotropic(),
            tiling: if is_flipped { Tiling::FlippedTriangular } else { neighbourhood.tiling },
            min_side: if self.grids == Grids::Golly { 2 * range } else { 0 },
            needs_plain_edges: true,
            allows_odd_sides: self.grids == Grids::Golly,
            colours: wording::colours(states),
            ..Definition::new(self.spelling.clone(), states, self)
        })
    }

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

impl Behaviour for RangeRule {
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

    fn variant_for(&self, topology: Topology) -> Option<Rule> {
        let corner = topology.area().corner();
        let counts_from_corner =
            self.terms.neighbourhood.tiling.has_triangles() && self.grids == Grids::Golly;
        let is_flipped = counts_from_corner && (corner.x + corner.y) & 1 == 1;
        if is_flipped == self.sums.is_flipped {
            return None;
        }
        let mut variant = self.clone();
        Arc::make_mut(&mut variant.sums).is_flipped = is_flipped;
        Some(variant.rule())
    }

    fn state_name(&self, state: u8) -> Message {
        wording::state_name(state, self.terms.states)
    }
}
