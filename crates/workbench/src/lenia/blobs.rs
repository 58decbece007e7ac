//! Random's start: a few blobs, picked by trial for living on.
//!
//! A blob is the rule's likeliest creature, roughened and blurred, or else a cloud of noise. The
//! trials are limited by their work, so a seed gives the same start on every machine.

use super::Resampling;
use super::creature::Creature;
use crate::prelude::*;
use lifeforms_core::rule::lenia::Parameters;
use lifeforms_core::{Builder, Cancel, Simulation, Symmetry};
use rand::seq::{IndexedRandom, index};
use rand::{Rng, RngExt};

/// In units of the rule's T: how long a blob has to take shape, and how long it is then watched.
const HATCHING: u32 = 3;
const WATCHING: u32 = 12;
const MAX_TRIALS: usize = 10;
/// Of one choice's trials, in cells times the square of the rule's radius. It takes a blink.
const MAX_WORK: f64 = 1.5e9;
const MAX_BLOBS: usize = 24;
/// More are turned copies of these.
const MAX_KINDS: usize = 3;

/// Nothing, unless the rule is Lenia's.
pub fn random_blobs(rule: &Rule, area: Rect, rng: &mut impl Rng) -> Pattern {
    let Some(parameters) = rule.lenia().map(|it| it.parameters()) else {
        return Pattern::default();
    };
    let creature = Creature::suiting(parameters);
    let reach = i64::from(parameters.radius);
    let plot = 2 * creature.radius() + reach;
    let plots = [area.width, area.height].map(|side| (side / plot).max(1));
    let count = (plots[0] * plots[1] / 3).clamp(1, MAX_BLOBS as i64) as usize;
    let generations = f64::from(HATCHING + WATCHING) * parameters.slowness;
    let affordable = MAX_WORK / (generations * (((plot + reach) * reach) as f64).powi(2));

    let plane = World::plane_in(rule.clone());
    let trials = (affordable as usize).clamp(1, MAX_TRIALS);
    let mut kind = |_| {
        let blobs = (0..trials).map(|trial| match trial % 4 {
            3 => cloud(parameters, rng),
            // The last is the creature as it is.
            _ => roughened(&creature, (trials - 1 - trial) as f64 / MAX_TRIALS as f64, rng),
        });
        longest_lived(blobs, &plane, parameters)
    };
    let kinds: Vec<Pattern> = (0..count.min(MAX_KINDS)).map(&mut kind).collect();

    let side = |cells: i64| cells.try_into().unwrap_or(0);
    let round = plane.with_topology(Topology::sized(side(area.width), side(area.height), true));
    let trials = ((affordable / count as f64) as usize).clamp(1, MAX_TRIALS);
    let starts = (0..trials).map(|_| scattered(&kinds, count, plots, round.topology().area(), rng));
    let offset = area.corner() - round.topology().area().corner();
    longest_lived(starts, &round, parameters).translated(offset).cropped(area)
}

/// `roughness` is from 0 to 1.
fn roughened(creature: &Creature, roughness: f64, rng: &mut impl Rng) -> Pattern {
    let mut builder = Builder::default();
    for (cell, state) in creature.cells.cells() {
        let grain = 1.0 + roughness * rng.random_range(-0.5..0.6);
        builder.add_cell(cell, (f64::from(state) * grain).round() as u8);
    }
    let degrees = rng.random_range(0.0..360.0);
    let softness = 1.0 + 2.5 * roughness;
    Resampling { degrees, scale: creature.scale, softness }.apply(&builder.finish())
}

/// A disc of smooth noise, about as dense as the rule likes.
fn cloud(parameters: &Parameters, rng: &mut impl Rng) -> Pattern {
    const GRAINS: i64 = 5;
    let peak = 255.0 * parameters.centre * rng.random_range(2.0..4.0);
    let mut builder = Builder::default();
    for grain in Rect::centred(1, 1).grown(GRAINS).points() {
        if grain.x * grain.x + grain.y * grain.y < GRAINS * GRAINS {
            builder.add_cell(grain, (peak * rng.random::<f64>()) as u8);
        }
    }
    let scale = f64::from(parameters.radius) / 4.0;
    Resampling { scale, ..Resampling::turning(0.0) }.apply(&builder.finish())
}

/// Each blob lies in the middle of a plot of its own.
fn scattered(
    kinds: &[Pattern],
    count: usize,
    [columns, rows]: [i64; 2],
    area: Rect,
    rng: &mut impl Rng,
) -> Pattern {
    let places = index::sample(rng, (columns * rows) as usize, count);
    let mut cells = Pattern::default();
    for (place, kind) in places.into_iter().zip(kinds.iter().cycle()) {
        let (column, row) = (place as i64 % columns, place as i64 / columns);
        let x = area.x + (2 * column + 1) * area.width / (2 * columns);
        let y = area.y + (2 * row + 1) * area.height / (2 * rows);
        let turn = *Symmetry::ALL.choose(rng).unwrap_or(&Symmetry::IDENTITY);
        cells = cells.overlaid(&kind.transformed(turn).translated(Point::new(x, y)));
    }
    cells
}

/// The first that lives through its trial, or else the last of those that come nearest.
fn longest_lived(
    candidates: impl ExactSizeIterator<Item = Pattern>,
    empty: &World,
    parameters: &Parameters,
) -> Pattern {
    let has_choice = candidates.len() > 1;
    let mut best = (0, Pattern::default());
    for cells in candidates {
        let life = if has_choice { lifespan(empty.with_pattern(&cells), parameters) } else { 0 };
        if life >= best.0 {
            best = (life, cells);
        }
        if life > WATCHING {
            break;
        }
    }
    best.1
}

/// At how many looks, from its hatching on, a world's mass is about what it was then.
fn lifespan(world: World, parameters: &Parameters) -> u32 {
    let mut simulation = Simulation::new(world);
    let mut mass_after = |time: u32| {
        let generations = (f64::from(time) * parameters.slowness) as u64;
        simulation.run_for(generations, &Cancel::never()).ok()?.mass().filter(|&mass| mass > 0.0)
    };
    let Some(hatched) = mass_after(HATCHING) else { return 0 };
    let is_steady = |mass: f64| (0.8..1.25).contains(&(mass / hatched));
    1 + (0..WATCHING).take_while(|_| mass_after(1).is_some_and(is_steady)).count() as u32
}
