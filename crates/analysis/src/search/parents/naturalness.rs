//! What each patch costs: the rarer it is in a soup that has run for a while, the more.
//!
//! Most parents have no parent themselves. One that looks like the work of the rule usually has.

use super::patch::{self, CENTRE, Outcomes, PATCHES};
use lifeforms_core::{Rect, Symmetry};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// In natural logarithms of probability, with the empty patch at zero.
pub type Costs = [f32; PATCHES];

const SOUP_SIDE: usize = 256;

pub struct Naturalness {
    young: Costs,
    old: Costs,
}

impl Naturalness {
    pub fn of(rule: &Outcomes) -> Self {
        // A random torus, stored column by column.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let column = |_| std::array::from_fn(|_| rng.random_bool(0.5).into());
        let mut soup: Vec<_> = (0..SOUP_SIDE).map(column).collect();
        // The patches of generations 8 to 15 are counted, and those of 30 to 59.
        let [_, young, _, old] = [8, 8, 14, 30].map(|generations| {
            let mut counts = [0; PATCHES];
            for _ in 0..generations {
                step(&mut soup, rule, &mut counts);
            }
            counts.map(|count| count as f32)
        });
        Self { young: costs_from(&young, rule), old: costs_from(&old, rule) }
    }

    /// The costs by which ancestors are ranked.
    pub fn standard(&self) -> Costs {
        self.blend(0.5, 0.4)
    }

    /// Costs for one attempt. Each attempt has its own, and so finds another parent.
    pub fn varied(&self, rng: &mut impl Rng) -> Costs {
        self.blend(rng.random(), rng.random_range(0.15..0.7))
    }

    fn blend(&self, age: f32, live_cost: f32) -> Costs {
        std::array::from_fn(|patch| {
            let blended = (1.0 - age) * self.young[patch] + age * self.old[patch];
            if patch & CENTRE == 0 { blended } else { blended + live_cost }
        })
    }
}

/// Costs that care less for naturalness, for when any parent will do.
pub fn lenient(costs: &Costs) -> Costs {
    costs.map(|cost| 0.25 * cost)
}

/// Neighbouring patches overlap, so what they share is divided out, as Kikuchi did for magnets.
fn costs_from(counts: &[f32; PATCHES], rule: &Outcomes) -> Costs {
    // Every patch is taken to have been seen, so that none costs infinitely much.
    let mut pooled = [0.5; PATCHES];
    for symmetry in Symmetry::ALL.into_iter().filter(|&s| patch::turned(rule, s) == *rule) {
        for (sum, count) in pooled.iter_mut().zip(patch::turned(counts, symmetry)) {
            *sum += count;
        }
    }
    let mut costs = pooled.map(|count| -count.ln());
    let sides = [(-1, -1, 2, 3), (0, -1, 2, 3), (-1, -1, 3, 2), (-1, 0, 3, 2)];
    let corners = [(-1, -1, 2, 2), (0, -1, 2, 2), (-1, 0, 2, 2), (0, 0, 2, 2)];
    for (parts, share) in [(sides, 0.5), (corners, -0.25)] {
        for (x, y, width, height) in parts {
            let mask = patch::number(|offset| Rect::new(x, y, width, height).contains(offset));
            let mut totals = [0.0_f32; PATCHES];
            for (patch, count) in pooled.iter().enumerate() {
                totals[patch & mask] += count;
            }
            for (patch, cost) in costs.iter_mut().enumerate() {
                *cost += share * totals[patch & mask].ln();
            }
        }
    }
    costs.map(|cost| cost - costs[0])
}

/// Steps a soup, and adds up the patches that it had.
fn step(soup: &mut [[u8; SOUP_SIDE]], rule: &Outcomes, counts: &mut [u32; PATCHES]) {
    const UPPER_TWO_ROWS: usize = 0b011_011_011;
    let before = soup.to_vec();
    for (x, column) in soup.iter_mut().enumerate() {
        let [left, middle, right] = [SOUP_SIDE - 1, 0, 1].map(|d| &before[(x + d) % SOUP_SIDE]);
        let moved_down = |patch: usize, y: usize| {
            let row = usize::from(middle[y] | left[y] << 3 | right[y] << 6);
            (patch >> 1 & UPPER_TWO_ROWS | row << 2) % PATCHES
        };
        let mut patch = moved_down(moved_down(0, SOUP_SIDE - 1), 0);
        for (y, cell) in column.iter_mut().enumerate() {
            patch = moved_down(patch, (y + 1) % SOUP_SIDE);
            counts[patch] += 1;
            *cell = rule[patch].into();
        }
    }
}
