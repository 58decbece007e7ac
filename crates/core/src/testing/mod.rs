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

/// A world so many generations on.
#[cfg(test)]
pub fn run(start: &World, options: crate::Options, generations: u64) -> World {
    crate::Simulation::with_options(start.clone(), options)
        .run_for(generations, &Cancel::never())
        .unwrap()
}

#[cfg(test)]
pub fn parsed(rule: &str) -> Rule {
    rule.parse().unwrap()
}

/// The next state and the reason for it, of a cell whose other neighbours are empty.
#[cfg(test)]
pub fn fate(rule: &str, state: u8, neighbours: &[u8]) -> (u8, String) {
    let (rule, phase) = (parsed(rule), Default::default());
    let definition = rule.definition();
    let mut neighbours = neighbours.to_vec();
    neighbours.resize(definition.neighbours(phase).len(), 0);
    let reason = definition.describe_fate(phase, state, &neighbours).to_string();
    (definition.next_state(phase, state, &neighbours), reason)
}

/// Checks that each text is refused in words that quote it and give the cause.
#[cfg(test)]
pub fn check_refusals<T: std::str::FromStr<Err: ToString>>(causes: &[(&str, &str)]) {
    for (text, cause) in causes {
        let message = text.parse::<T>().err().expect(text).to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells().collect()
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

const ROW_SPELLINGS: &str = "Rule (1?[0-9]{1,2}|2[0-4][0-9])|R2,W[0-9A-F]{8}|R3,W[0-9A-F]{32}\
    |R4,W[0-9A-F]{128}|1D,R([1-4]|10),C(0|3|4|10|256),M[01](,S1?[0-9]){0,9}(,B1?[0-5]){1,6}";

/// Rules of one row, of every kind.
pub fn any_row_rule() -> impl Strategy<Value = Rule> {
    string_regex(ROW_SPELLINGS).unwrap().prop_map(|text| text.parse().unwrap())
}

/// For each family, regular expressions for spellings. The property tests draw from each equally often.
fn sample_spellings() -> [Vec<String>; FAMILIES.len()] {
    let bases = "Life|B[1-8]{1,3}/S[0-8]{0,5}|B0[1-7]{0,4}/S[0-7]{0,4}8|B2-a3/S12ce\
        |B[1-4]{1,2}/S[0-4]{0,3}V|B[1-6]{1,3}/S[0-6]{0,4}H|B12?/S2?HT\
        |MAP[A-Z]([a-z]{5}|[a-z]{21})";
    let lettered =
        "(1[ce])?(2-?[cekain]{1,3})?(3-?[cekainyqjr]{1,4})?(4-?[qjrtwz]{1,3})?5?(6[ak])?";
    [
vec![ROW_SPELLINGS.into()],
vec![format!("({bases})History"), format!("({bases})(Super|Investigator)"),
    "(R2,C0,M[01],S[4-7]\\.\\.1[0-2],B[6-8]\\.\\.9,N[MNH]|R1,C0,S[12],3,B[23],N([+LG]|W[1-3]{4}[0-39][1-3a]{4})|R1,C0,S2-8,B0-3,NM|B4/S345L)History".into()],
// These are tame, since the oracle is slow. The range engine's own tests go further.
vec![
            "R2,C[0-4],M[01],S[4-7]\\.\\.1[0-2],B[6-8]\\.\\.9,N[MNC2BD*#H]|1,3,[34],[23],[4-6]"
                .into(),
            "R1,C[23],S[12],3,B[23],N([+XA3LG]|@[7bdef]{2}[HL]?|W[1-3]{4}[0-39][1-3a]{4}[HL]?)"
                .into(),
        ],
vec![
            "B[4-6][7-9xyz]?/S[0-9xyz]{0,5}L|B0?[23]/S[0-3]{0,3}L[EROVIB]|[0-6]{0,3}/[3-6]/[3-5]L[OVIB]"
                .into(),
        ],
vec![
            "B3/S23".into(),
            "B[0-8]{0,4}/S[0-8]{0,6}".into(),
            "B[0-4]{1,2}/S[0-4]{0,3}V|B[0-6]{1,3}/S[0-6]{0,4}H".into(),
            "B0?(2-?[omp]{1,2})(3-?[omp])?/S1?(2-?[omp])?(4-?[omp]{1,2})?6?H".into(),
            "B[0-3]{1,2}/S[0-3]{0,3}HT|[0-3]{0,3}/[1-3]/4HT|(3[omp])?/2[omp]/3H".into(),
            format!("B0?{lettered}/S{lettered}8?"),
            format!("([0-8]{{0,4}}/[1-8]{{1,3}}|{lettered}/{lettered})/([3-9]|17|18|256)"),
            "MAP[A-Za-z0-9+/]{86}".into(),
        ],
vec!["W(1?[0-9]|2[0-4])?[02468]".into()],
vec!["M0(,([0-9]|1[0-5])){15}|MS,D15(;([0-9]|1[0-5])){14};0".into()],
vec!["R1/T[1-3]/C([2-5]|17|255)/N[MN](/GH)?|R[23]/T[4-7]/C[2-5]/N[MN](/GH)?".into()],
vec!["M0(,([0-9]|1[0-5])){15}Walls|M15(,([0-9]|1[0-5])){14},0Walls".into()],
vec!["WireWorld|Langtons-Ant|Langtons-Loops".into()],
vec!["JvN29|Nobili32|Hutton32".into()],
vec![r"Lenia,R[23],T(1|2|10),M0\.[12],S0\.0[2-6](,B1,1/2)?(,K[2-4])?(,G[23])?".into()],
vec!["[LR]{2,12}|LangtonsAnt_[LRNU]{2,5}".into()],
vec!["Duel[12]|Whirl".into()],
    ]
}

/// The games, and the samples of every family.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let samples = sample_spellings().into_iter().flatten();
    let mut spellings: Vec<_> =
        samples.map(|regex| string_regex(&regex).unwrap().boxed()).collect();
    spellings
        .push(select(Vec::from_iter(GAMES.iter().map(|game| game.spelling.to_owned()))).boxed());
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
    soup_over(world, patch, density, rng)
}

/// Random cells where an area lies in a world, in any of its states, most of them alive.
pub fn soup_over(world: &World, area: Rect, density: f64, rng: &mut impl RngExt) -> Pattern {
    let mut cells = Cells::new();
    for point in area.points().filter(|&point| world.topology.area().contains(point)) {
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
