//! Makes the cells of a random start.

use super::{circuit, figures};
use crate::commands::paint::mirrored;
use crate::lenia::random_blobs;
use crate::store::Mirror;
use lifeforms_core::rule::RandomStart;
use lifeforms_core::{Builder, Pattern, Rect, Rule};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub struct Recipe {
    pub start: RandomStart,
    pub rule: Rule,
    pub area: Rect,
    pub density: f64,
    pub mirror: Mirror,
    pub seed: u64,
}

impl Recipe {
    pub fn cells(&self) -> Pattern {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed);
        match self.start {
            RandomStart::Soup | RandomStart::Patch | RandomStart::TopRow => {
                self.symmetric(|part| Pattern::random(part, self.density, rng))
            }
            RandomStart::Blobs { side, density } => {
                self.symmetric(|part| blobs(part, side, density, rng))
            }
            RandomStart::MixedStates => self.symmetric(|part| {
                let soup = Pattern::random(part, self.density, rng);
                Pattern::random_states(part, 1..self.rule.states(), rng).within(&soup)
            }),
            RandomStart::AllStates => {
                self.symmetric(|part| Pattern::random_states(part, 0..self.rule.states(), rng))
            }
            // A mirror would cut these in two.
            RandomStart::Figures { bodies, ref copies } => {
                let copies = rng.random_range(copies.clone());
                figures::scatter(&figures::figures(&self.rule, bodies), copies, self.area, rng)
            }
            RandomStart::SmoothBlobs => random_blobs(&self.rule, self.area, rng),
            RandomStart::Ants(states) => figures::ants(states, self.area, rng),
            RandomStart::Circuit { head, tail, wire } => {
                circuit::random(circuit::States { head, tail, wire }, self.area, rng)
            }
        }
    }

    /// Fills the part of the area that the mirrors do not repeat, and adds its images.
    fn symmetric(&self, fill: impl FnOnce(Rect) -> Pattern) -> Pattern {
        let Self { area, mirror, .. } = *self;
        let half = |side: i64| (side + 1) / 2;
        let unique = match mirror {
            Mirror::Off => area,
            Mirror::LeftRight => Rect { width: half(area.width), ..area },
            Mirror::FourWay | Mirror::EightWay => {
                Rect { width: half(area.width), height: half(area.height), ..area }
            }
        };
        let mut cells = fill(unique);
        if mirror == Mirror::EightWay {
            cells = cells.within(&Pattern::triangle(unique));
        }
        mirrored(&cells, area, mirror)
    }
}

/// Squares of `side`, each alive with the chance `density`.
fn blobs(area: Rect, side: i64, density: f64, rng: &mut impl Rng) -> Pattern {
    let mut builder = Builder::default();
    for top in (0..area.height).step_by(side as usize) {
        let mut words = vec![0u64; (area.width + side) as usize / 64 + 1];
        for left in (0..area.width).step_by(side as usize).filter(|_| rng.random_bool(density)) {
            for x in left..left + side {
                words[x as usize / 64] |= 1 << (x % 64);
            }
        }
        for y in top..top + side {
            for (word, &bits) in (0..).zip(&words) {
                builder.add_word(0, word, y, bits);
            }
        }
    }
    builder.finish().translated(area.corner()).cropped(area)
}
