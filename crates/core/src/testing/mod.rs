//! Fixtures and strategies for the tests.

pub mod oracle;

use crate::rule::FAMILIES;
use crate::{Builder, Cancel, GAMES, Pattern, Point, Rect, Rule, Topology, World};
use proptest::{
    prelude::*, sample::select, strategy::Union, string::string_regex, test_runner::RngSeed,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};

/// The state of every cell that is not dead.
pub type Cells = BTreeMap<Point, u8>;

pub const GLIDER: &str = ".O. ..O OOO";

/// Settings under which a property test tries the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, max_shrink_iters: 200, ..ProptestConfig::default() }
}

pub fn cancelled() -> Cancel {
    let cancel = Cancel::default();
    cancel.cancel();
    cancel
}

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A pattern drawn from the origin, with `O` for alive and white space between the rows.
pub fn drawn(picture: &str) -> Pattern {
    let rows = (0..).zip(picture.split_whitespace());
    rows.flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| Point::new(x as i64, y)))
        .collect()
}

/// A drawn pattern under a rule, on a grid such as `T10,10`, or `""` for the infinite plane.
pub fn world(picture: &str, rule: &str, grid: &str) -> World {
    World::new(&drawn(picture), rule.parse().unwrap(), grid.parse().unwrap())
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.points().into_iter().map(|point| (point, pattern.state(point))).collect()
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    let mut builder = Builder::default();
    for (&point, &state) in cells {
        builder.add_cell(point, state);
    }
    builder.finish()
}

/// A zip of files, each given as its path and its contents.
pub fn zipped(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in members {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(contents.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// The games, and the samples of every family.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let samples = FAMILIES.iter().flat_map(|family| family.samples());
    let mut spellings: Vec<_> =
        samples.map(|regex| string_regex(&regex).unwrap().boxed()).collect();
    spellings.push(select(GAMES.map(|game| game.spelling.to_owned()).to_vec()).boxed());
    Union::new(spellings).prop_map(|text| text.parse().unwrap())
}

/// Grids of every kind, with sides that fall awkwardly on words, blocks and tiles.
pub fn any_topology() -> impl Strategy<Value = Topology> {
    let side = || select(vec![1, 2, 3, 7, 16, 47, 48, 49, 63, 64, 65, 100]);
    (0..14usize, side(), side(), -9..10).prop_map(|(kind, w, h, shift)| {
        let grid = match kind {
            0 | 1 => format!("P{w},{h}"),
            2 | 3 => format!("T{w},{h}"),
            4 => format!("T{w}{shift:+},{h}"),
            5 => format!("T{w},{h}{shift:+}"),
            6 => format!("{}{w},0", if shift < 0 { 'P' } else { 'T' }),
            7 => format!("{}0,{h}", if shift < 0 { 'P' } else { 'T' }),
            8 => format!("K{w}*+{},{h}", shift & 1),
            9 => format!("K{w},{h}*+{}", shift & 1),
            10 => format!("C{w},{h}"),
            11 => format!("S{w}"),
            _ => String::new(),
        };
        grid.parse().unwrap()
    })
}

/// A random patch somewhere near the middle or an edge of a world, in all of its rule's states.
pub fn soup_in(world: &World, seed: u64) -> Pattern {
    let rng = &mut rng(seed);
    let near = world.topology.area().intersection(Rect::centred(110, 110)).unwrap();
    let corner =
        Point::new(rng.random_range(near.x..near.right()), rng.random_range(near.y..near.bottom()));
    let patch = Rect::square(corner, 1).grown(rng.random_range(2..30));
    let density = rng.random_range(0.1..0.7);
    let mut cells = Cells::new();
    for point in patch.points().filter(|&point| world.topology.area().contains(point)) {
        let any_state = rng.random_range(1..world.rule.states()) as u8;
        let state = if rng.random_bool(0.3) { any_state } else { 1 };
        if rng.random_bool(density) {
            cells.insert(point, state);
        }
    }
    pattern_of(&cells)
}

/// A soup under any rule, at an even or odd generation, on a given grid that it allows.
pub fn any_world(topology: impl Strategy<Value = Topology>) -> impl Strategy<Value = World> {
    let is_allowed =
        |(rule, topology): &(Rule, Topology)| rule.definition().check_grid(*topology).is_ok();
    let rule_and_grid =
        (any_rule(), topology).prop_filter("the rule must allow the grid", is_allowed);
    (rule_and_grid, any::<u64>(), 0..4u64).prop_map(|((rule, topology), seed, generation)| {
        let empty = World::new(&Pattern::default(), rule, topology).at_generation(generation);
        empty.with_pattern(&soup_in(&empty, seed))
    })
}
