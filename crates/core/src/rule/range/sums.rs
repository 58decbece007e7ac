//! A rule as its spelling states it, and in the form that the range engine runs.

use super::{Neighbourhood, Shape, Spans};
use crate::rule::wording;
use crate::{Message, Point, message};
use std::ops::RangeInclusive;

/// What empty space does. Cells are stored as their difference from it.
#[derive(Clone, Copy, PartialEq)]
pub enum Background {
    Dead,
    Alive,
    /// Alive in odd generations.
    Alternating,
}

impl Background {
    pub fn of(terms: &Terms, totals: Totals) -> Self {
        if !terms.birth.contains(0) {
            Self::Dead
        } else if terms.survival.contains(totals.positive + totals.negative) {
            Self::Alive
        } else {
            Self::Alternating
        }
    }

    pub fn is_alive_at(self, generation: u64) -> bool {
        self == Self::Alive || (self == Self::Alternating && generation % 2 == 1)
    }
}

/// The sums with which a cell in state 0, and one in state 1, is in state 1 next.
#[derive(Clone)]
pub struct Conditions {
    pub birth: Spans,
    pub survival: Spans,
}

/// A cell's sum is each weight of the neighbourhood, centre included, times its cell's worth.
#[derive(Clone)]
pub struct Sums {
    /// Those from 2 up are fading.
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    /// What each state is worth. Without these, state 1 is worth 1 and the others nothing.
    pub state_weights: Option<Vec<u8>>,
    /// No sum, and no condition, lies outside this.
    pub possible: RangeInclusive<i64>,
    /// For each generation of the rule's period.
    pub conditions: Vec<Conditions>,
    /// On triangles, whether it is the cells with x + y odd that point down.
    pub is_flipped: bool,
}

impl Sums {
    pub(super) fn new(terms: &Terms, totals: Totals) -> Self {
        let counts = totals.negative..=totals.positive;
        let full = totals.positive + totals.negative;
        let Terms { birth, survival, .. } = terms;
        // Birth and survival for the cells as they are stored, in each generation of the period.
        let stored = match Background::of(terms, totals) {
            Background::Dead => vec![[birth.clone(), survival.clone()]],
            Background::Alive => {
                vec![[survival, birth].map(|it| it.taken_from(full).complement(&counts))]
            }
            Background::Alternating => vec![
                [birth, survival].map(|it| it.complement(&counts)),
                [survival, birth].map(|it| it.taken_from(full)),
            ],
        };
        // A shape with its centre filled in is quicker to add up, and survival allows for that.
        let extra = i64::from(terms.neighbourhood.weight(Point::default()) - terms.own_weight);
        let possible = totals.negative..=totals.positive + extra;
        let allowing_for_centre = |[birth, survival]: [Spans; 2]| Conditions {
            birth: birth.within(&possible),
            survival: survival.shifted(extra).within(&possible),
        };
        Self {
            states: terms.states,
            neighbourhood: terms.neighbourhood.clone(),
            state_weights: terms.state_weights.clone(),
            conditions: stored.into_iter().map(allowing_for_centre).collect(),
            possible,
            is_flipped: false,
        }
    }

    /// The two-state rule in which a cell is alive next if any that it counts is alive now.
    pub fn of_any_neighbour(&self) -> Self {
        let mut neighbourhood = self.neighbourhood.clone();
        if let Shape::Listed(weights) = &mut neighbourhood.shape {
            *weights = weights.iter().map(|&weight| i8::from(weight != 0)).collect();
        }
        let any = Spans::from_iter([1..=i64::from(u32::MAX)]);
        let terms = Terms {
            states: 2,
            own_weight: neighbourhood.weight(Point::default()),
            neighbourhood,
            state_weights: None,
            birth: any.clone(),
            survival: any,
        };
        Self { is_flipped: self.is_flipped, ..Self::new(&terms, terms.totals()) }
    }
}

/// A rule as its spelling states it, whatever the notation.
#[derive(Clone)]
pub struct Terms {
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    /// The weight with which a cell counts itself.
    pub own_weight: i32,
    /// What each state is worth. Without these, state 1 is worth 1 and the others nothing.
    pub state_weights: Option<Vec<u8>>,
    pub birth: Spans,
    pub survival: Spans,
}

/// The weights of the cells that are counted, added up by sign.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub positive: i64,
    pub negative: i64,
    /// Whether any cell is worth other than 1.
    pub is_weighted: bool,
}

impl Terms {
    pub fn state_weight(&self, state: u8) -> i64 {
        match &self.state_weights {
            Some(weights) => weights[usize::from(state)].into(),
            None => (state == 1).into(),
        }
    }

    /// The totals when every cell is in the state that is worth most.
    pub fn totals(&self) -> Totals {
        let max_weight = self.state_weights.iter().flatten().max().map_or(1, |&most| most.into());
        let mut totals = Totals { is_weighted: self.state_weights.is_some(), ..Totals::default() };
        for weight in self.neighbourhood.others().map(|(_, weight)| weight).chain([self.own_weight])
        {
            totals.positive += i64::from(weight.max(0)) * max_weight;
            totals.negative += i64::from(weight.min(0)) * max_weight;
            totals.is_weighted |= !matches!(weight, 0 | 1);
        }
        totals
    }

    /// Refuses conditions that have no meaning. The message names the rule as `shown`.
    pub fn check(&self, totals: Totals, shown: &str) -> Result<(), Message> {
        let highest = self.birth.highest().max(self.survival.highest()).unwrap_or(0);
        if highest > totals.positive {
            return Err(message!(
                "the rule \"{0}\" counts up to {1}, but its neighbourhood adds up to only {2}",
                shown,
                highest as u64,
                totals.positive as u64
            ));
        }
        if self.states > 2 && self.birth.contains(0) {
            return Err(wording::fading_with_b0(shown));
        }
        Ok(())
    }
}
