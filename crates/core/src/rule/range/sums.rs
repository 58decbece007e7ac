//! A rule in the form that the range engine runs.

use super::terms::Totals;
use super::{Neighbourhood, Spans, Terms};
use crate::Point;
use std::ops::RangeInclusive;

/// What empty space does. Cells are stored as their difference from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conditions {
    pub birth: Spans,
    pub survival: Spans,
}

/// A cell's sum is each weight of the neighbourhood, centre included, times its cell's worth.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
        let stored = match Background::of(terms, totals) {
            Background::Dead => {
                vec![Conditions { birth: birth.clone(), survival: survival.clone() }]
            }
            Background::Alive => vec![Conditions {
                birth: survival.taken_from(full).complement(&counts),
                survival: birth.taken_from(full).complement(&counts),
            }],
            Background::Alternating => vec![
                Conditions {
                    birth: birth.complement(&counts),
                    survival: survival.complement(&counts),
                },
                Conditions { birth: survival.taken_from(full), survival: birth.taken_from(full) },
            ],
        };
        // A shape with its centre filled in is quicker to add up, and survival allows for that.
        let extra = i64::from(terms.neighbourhood.weight(Point::default()) - terms.own_weight);
        let possible = totals.negative..=totals.positive + extra;
        let allowing_for_centre = |Conditions { birth, survival }| Conditions {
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
}
