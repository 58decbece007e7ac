//! The numbers of a rule, their limits, and the two curves that they give.

use super::{Lenia, definition};
use crate::{Message, Rule, message, shortened};
use std::ops::RangeInclusive;

/// What R may be. At the greatest, a sum still fits in 31 bits.
pub const RADII: RangeInclusive<u32> = 2..=128;
/// What T may be. At the greatest, the fastest growth is one state a generation.
pub const SLOWNESSES: RangeInclusive<f64> = 1.0..=255.0;
/// How many rings a kernel may have.
pub const MAX_RINGS: usize = 8;
const WIDTHS: RangeInclusive<f64> = 0.0001..=1.0;

/// The numbers that make a rule of Lenia. The default is Orbium's.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// Chan's R: a cell weighs those that are nearer than this.
    pub radius: u32,
    /// Chan's T: the fastest growth fills an empty cell in so many generations.
    pub slowness: f64,
    /// Chan's m: the mean at which a cell grows fastest.
    pub centre: f64,
    /// Chan's s: how far from that it still grows.
    pub width: f64,
    /// Chan's b: the heights of the kernel's rings from the middle out, each from 0 to 1.
    pub rings: Vec<f64>,
    /// Chan's kn.
    pub core: Core,
    /// Chan's gn.
    pub growth: Growth,
}

/// The shape of each ring of the kernel, at the place q from 0 to 1 across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    /// (4q(1 − q))⁴
    Polynomial,
    /// exp(4 − 1 / (q(1 − q)))
    Exponential,
    /// 1 from ¼ to ¾.
    Step,
    /// That, and ½ before it.
    Staircase,
}

/// The shape of the growth curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// max(0, 1 − (u − m)² / 9s²)⁴
    Polynomial,
    /// exp(−(u − m)² / 2s²)
    Gaussian,
    /// 1 within s of m.
    Step,
}

impl Core {
    /// In the order in which Chan numbers them from 1.
    pub const ALL: [Self; 4] = [Self::Polynomial, Self::Exponential, Self::Step, Self::Staircase];

    fn at(self, q: f64) -> f64 {
        match self {
            Self::Polynomial => fourth_power(4.0 * q * (1.0 - q)),
            Self::Exponential => libm::exp(4.0 - 1.0 / (q * (1.0 - q))),
            Self::Step | Self::Staircase if (0.25..=0.75).contains(&q) => 1.0,
            Self::Staircase if q < 0.25 => 0.5,
            Self::Step | Self::Staircase => 0.0,
        }
    }
}

impl Growth {
    /// In the order in which Chan numbers them from 1.
    pub const ALL: [Self; 3] = [Self::Polynomial, Self::Gaussian, Self::Step];
}

/// Unlike `powi`, it rounds in the same way everywhere.
fn fourth_power(number: f64) -> f64 {
    let square = number * number;
    square * square
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            radius: 13,
            slowness: 10.0,
            centre: 0.15,
            width: 0.015,
            rings: vec![1.0],
            core: Core::Polynomial,
            growth: Growth::Polynomial,
        }
    }
}

impl Parameters {
    /// The rule with these numbers, or why there can be none.
    pub fn rule(&self) -> Result<Rule, Message> {
        self.rule_shown_as(&shortened(&self.to_string()))
    }

    pub(super) fn rule_shown_as(&self, shown: &str) -> Result<Rule, Message> {
        self.check_limits(shown)?;
        let lenia = Lenia::new(self.clone());
        if lenia.max_sum() == 0 {
            Err(message!(
                "the rule \"{0}\" gives no neighbour any weight; raise R, or a ring",
                shown
            ))
        } else if super::changed(0, lenia.half_states_gained(0)) > 0 {
            Err(message!("in the rule \"{0}\", empty space would grow; raise M, or lower S", shown))
        } else {
            Ok(definition::rule(lenia))
        }
    }

    fn check_limits(&self, shown: &str) -> Result<(), Message> {
        let needs = |letter: char, limits: RangeInclusive<f64>| {
            let (least, most) = (limits.start().to_string(), limits.end().to_string());
            Err(message!(
                "the rule \"{0}\" must have {1} from {2} to {3}",
                shown,
                letter,
                least,
                most
            ))
        };
        let is_fraction = |number: &f64| (0.0..=1.0).contains(number);
        if !RADII.contains(&self.radius) {
            needs('R', f64::from(*RADII.start())..=f64::from(*RADII.end()))
        } else if self.slowness > *SLOWNESSES.end() {
            Err(message!(
                "the rule \"{0}\" is too slow for cells of 256 states; T can be at most {1}",
                shown,
                SLOWNESSES.end().to_string()
            ))
        } else if !SLOWNESSES.contains(&self.slowness) {
            needs('T', SLOWNESSES)
        } else if !is_fraction(&self.centre) {
            needs('M', 0.0..=1.0)
        } else if !WIDTHS.contains(&self.width) {
            needs('S', WIDTHS)
        } else if !(1..=MAX_RINGS).contains(&self.rings.len())
            || !self.rings.iter().all(is_fraction)
        {
            Err(message!(
                "the rule \"{0}\" must have 1 to {1} rings after B, each of a height from 0 to 1",
                shown,
                MAX_RINGS
            ))
        } else {
            Ok(())
        }
    }

    /// The kernel's height at a distance that is given as a part of R. Its highest ring peaks at 1.
    pub fn kernel_at(&self, r: f64) -> f64 {
        let place = self.rings.len() as f64 * r;
        let highest = self.rings.iter().copied().fold(0.0, f64::max);
        match self.rings.get(place as usize) {
            Some(&height) if height > 0.0 => height / highest * self.core.at(place.fract()),
            _ => 0.0,
        }
    }

    /// The growth curve, from −1 to 1, at a weighted mean. A cell's value gains this over T.
    pub fn growth_at(&self, mean: f64) -> f64 {
        let distance = mean - self.centre;
        let (square, variance) = (distance * distance, self.width * self.width);
        let bump = match self.growth {
            Growth::Polynomial => fourth_power((1.0 - square / (9.0 * variance)).max(0.0)),
            Growth::Gaussian => libm::exp(-square / (2.0 * variance)),
            Growth::Step => f64::from(distance.abs() <= self.width),
        };
        2.0 * bump - 1.0
    }
}
