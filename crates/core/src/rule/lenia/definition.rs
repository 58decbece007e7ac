//! What Lenia does to a cell, in whole numbers, and the words for it.

use super::{MAX_WEIGHT, Parameters};
use crate::rule::{Behaviour, Definition, Phase, RandomStart, StateColour, Stepping};
use crate::{Message, Point, Rect, Rule, fraction, message, rounded};
use std::cmp::Ordering;
use std::sync::Arc;

/// The state that stands for the value 1.
const FULL: f64 = u8::MAX as f64;

/// One rule of Lenia, with its kernel in whole numbers.
pub struct Lenia {
    parameters: Parameters,
    /// Those that have weight, in reading order.
    neighbours: Vec<(Point, u8)>,
    own_weight: u8,
    max_sum: u32,
}

pub(super) fn rule(lenia: Lenia) -> Rule {
    let fading = |state| StateColour::Fading { age: u8::MAX - state, ages: u8::MAX };
    Rule::new(Definition {
        range: lenia.reach(),
        is_isotropic: true,
        needs_plain_edges: true,
        colours: (1..=u8::MAX).map(fading).collect(),
        random_start: RandomStart::SmoothBlobs,
        pen_states: vec![u8::MAX],
        ..Definition::new(lenia.parameters.to_string(), 256, Arc::new(lenia))
    })
}

fn weight_at(parameters: &Parameters, Point { x, y }: Point) -> u8 {
    let (x, y) = (x as f64, y as f64);
    let r = (x * x + y * y).sqrt() / f64::from(parameters.radius);
    (f64::from(MAX_WEIGHT) * parameters.kernel_at(r)).round_ties_even() as u8
}

/// The state that is nearest to one with so many halves added. A tie goes to the even one.
#[inline(always)]
pub fn changed(state: u8, half_states: i32) -> u8 {
    let halves = 2 * i32::from(state) + half_states;
    ((halves + (halves >> 1 & 1)) >> 1).clamp(0, 255) as u8
}

impl Lenia {
    /// The parameters must be within their limits.
    pub(super) fn new(parameters: Parameters) -> Self {
        let square = Rect::centred(1, 1).grown(parameters.radius.into());
        let weighted = square.points().map(|offset| (offset, weight_at(&parameters, offset)));
        let mut neighbours: Vec<_> = weighted.filter(|&(_, weight)| weight > 0).collect();
        let max_sum = neighbours.iter().map(|&(_, weight)| 255 * u32::from(weight)).sum();
        neighbours.retain(|&(offset, _)| offset != Point::default());
        let own_weight = weight_at(&parameters, Point::default());
        Self { parameters, neighbours, own_weight, max_sum }
    }

    /// The rule's numbers.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// How much a cell counts for one that is so far from it, up to [`MAX_WEIGHT`].
    pub fn weight(&self, offset: Point) -> u8 {
        weight_at(&self.parameters, offset)
    }

    /// The weighted mean of the values, given the states as `Definition::next_state` is.
    pub fn mean(&self, state: u8, neighbours: &[u8]) -> f64 {
        f64::from(self.sum(state, neighbours)) / f64::from(self.max_sum)
    }

    /// A short name, with the two numbers that most often tell one creature's rule from another's.
    pub(crate) fn name(&self) -> Message {
        let Parameters { centre, width, .. } = self.parameters;
        message!("Lenia {0} ± {1}", fraction(centre), fraction(width))
    }

    /// How far a neighbour with weight can be along either axis.
    pub(crate) fn reach(&self) -> u32 {
        self.neighbours.first().map_or(1, |(topmost, _)| topmost.y.unsigned_abs() as u32)
    }

    /// The weighted sum where every cell is full.
    pub(crate) fn max_sum(&self) -> u32 {
        self.max_sum
    }

    /// What a cell gains at a weighted sum, for [`changed`]. It is odd only for an exact tie.
    ///
    /// It rises up to the sum at the curve's centre, and falls after that.
    pub(crate) fn half_states_gained(&self, sum: u32) -> i32 {
        let growth = self.parameters.growth_at(f64::from(sum) / f64::from(self.max_sum));
        let gain = FULL * growth / self.parameters.slowness;
        (2.0 * if gain.fract().abs() == 0.5 { gain } else { gain.round() }) as i32
    }

    fn sum(&self, state: u8, neighbours: &[u8]) -> u32 {
        let weights = self.neighbours.iter().map(|&(_, weight)| weight);
        let cells = weights.zip(neighbours).chain([(self.own_weight, &state)]);
        cells.map(|(weight, &state)| u32::from(weight) * u32::from(state)).sum()
    }
}

/// A state's value, in enough digits to tell it from the next.
fn value_of(state: u8) -> Message {
    rounded(f64::from(state) / FULL, 3)
}

impl Behaviour for Arc<Lenia> {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        self.neighbours.iter().map(|&(offset, _)| offset).collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        changed(state, self.half_states_gained(self.sum(state, neighbours)))
    }

    fn describe(&self) -> Message {
        message!(
            "A cell grows if those around it average near {0}.",
            fraction(self.parameters.centre)
        )
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        let next = self.next_state(phase, state, neighbours);
        let (before, after) = (value_of(state), value_of(next));
        let fate = match (next.cmp(&state), state) {
            (Ordering::Greater, _) => message!("the cell grows from {0} to {1}", before, after),
            (Ordering::Less, _) => message!("the cell fades from {0} to {1}", before, after),
            (Ordering::Equal, 0) => message!("the cell stays empty"),
            (Ordering::Equal, u8::MAX) => message!("the cell stays full"),
            (Ordering::Equal, _) => message!("the cell stays at {0}", before),
        };
        let mean = self.mean(state, neighbours);
        let (figure, centre) = (rounded(mean, 3), fraction(self.parameters.centre));
        if self.parameters.growth_at(mean) >= 0.0 {
            message!("The neighbours average {0}, which is near {1}: {2}", figure, centre, fate)
        } else if mean < self.parameters.centre {
            message!("The neighbours average {0}, too far below {1}: {2}", figure, centre, fate)
        } else {
            message!("The neighbours average {0}, too far above {1}: {2}", figure, centre, fate)
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Lenia(self)
    }

    fn state_name(&self, state: u8) -> Message {
        match state {
            0 => message!("empty"),
            u8::MAX => message!("full"),
            _ => message!("value {0}", value_of(state)),
        }
    }
}
