//! Fixtures that the analysis tests share.

mod cells;
mod emitters;
mod endings;
mod objects;
mod rewinding;
mod rule_ranges;
mod wording;

use crate::*;
use lifeforms_core::testing::{
    self, GLIDER, any_topology, any_world, cancelled, drawn, oracle, rng, seeded,
};
use lifeforms_core::{
    Builder, Cancel, Pattern, Point, Rect, Rule, Simulation, Symmetry, Tiling, Topology, Worded,
    World,
};
use lifeforms_format::apgcode;
use proptest::prelude::*;

const BLOCK: &str = "OO OO";
const BLINKER: &str = "OOO";
const R_PENTOMINO: &str = ".OO OO. .O.";
const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const QUEEN_BEE_SHUTTLE: &str = "xp30_w33z8kqrqk8zzzx33";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                          2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn read(text: &str) -> World {
    lifeforms_format::read(text.as_bytes()).unwrap().document.world
}

/// A pattern from an apgcode, the body of an RLE file or a drawing.
fn pattern(text: &str) -> Pattern {
    match text {
        _ if text.starts_with('x') => apgcode::decode(text).unwrap(),
        _ if text.ends_with('!') => read(text).pattern().clone(),
        _ => drawn(text),
    }
}

/// Patterns laid at the given places, under a rule such as `B3/S23:T20,20`.
fn scene(rule_and_grid: &str, pieces: &[(&str, i64, i64)]) -> World {
    let (rule, grid) = rule_and_grid.split_once(':').unwrap_or((rule_and_grid, ""));
    let topology: Topology = grid.parse().unwrap();
    let cells = pieces.iter().flat_map(|&(text, x, y)| {
        let points = pattern(text).points().into_iter();
        points.map(move |point| topology.fold(point + Point::new(x, y)).unwrap())
    });
    World::new(&cells.collect(), rule.parse().unwrap(), topology)
}

fn life(text: &str) -> World {
    scene("Life", &[(text, 0, 0)])
}

fn advanced(world: &World, generations: u64) -> World {
    Simulation::new(world.clone()).run_for(generations, &Cancel::never()).unwrap()
}

fn identified(world: &World) -> Ending {
    identify(world, Budget::STANDARD, &Cancel::never()).unwrap()
}

fn foreseen(world: &World) -> Ending {
    forecast(world, Budget::STANDARD, &Cancel::never()).unwrap()
}

fn surveyed(world: &World) -> Survey {
    survey(world, &Cancel::never()).unwrap()
}

fn counted(world: &World) -> Census {
    census(world, Budget::CENSUS, &Cancel::never()).unwrap()
}

fn identity(world: &World) -> Identity {
    let Ending::Repeats(identity) = identified(world) else { panic!("{world:?}") };
    identity
}

/// Such as `2 Block, 1 Glider`.
fn listed(tallies: &[Tally]) -> String {
    let entry = |tally: &Tally| format!("{} {}", tally.count, tally.name.unwrap_or(&tally.apgcode));
    tallies.iter().map(entry).collect::<Vec<_>>().join(", ")
}
