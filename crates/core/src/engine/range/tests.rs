use super::stencil::Stencil;
use super::*;
use crate::engine::kernel::Level;
use crate::rule::Stepping;
use crate::testing::{cells_of, oracle, rng, run, soup_over, world};
use crate::{Point, Rule, Simulation};
use rand::RngExt;
use rand::seq::IndexedRandom;

const BUGS: &str = "R5,C0,M1,S34..58,B34..45,NM";
const LIFE: &str = "R1,C0,S2-3,B3";
const LETTERS: &str = "MNC2BD+X*#HA3LG";

fn sums_of(rule: &Rule) -> &std::sync::Arc<Sums> {
    match rule.definition().stepping() {
        Stepping::Sums(sums) => sums,
        _ => panic!("{rule} is no rule of sums"),
    }
}

fn with_soup(empty: &World, area: Rect, density: f64, seed: u64) -> World {
    empty.with_pattern(&soup_over(empty, area, density, &mut rng(seed)))
}

/// Conditions that change so often along the counts that a wrong sum soon shows.
fn striped(total: u32, stripes: u32) -> String {
    let width = (total / stripes / 2).max(1);
    let list = |first: u32| {
        let starts = (first..=total).step_by(2 * width as usize);
        starts.map(|low| format!("{low}-{}", total.min(low + width - 1))).collect::<Vec<_>>()
    };
    format!("S{},B{}", list(width / 2).join(","), list(1).join(","))
}

/// An HROT rule with striped conditions. `name` is what follows the N.
fn striped_rule(range: u32, states: u16, name: &str, stripes: u32) -> String {
    let idle = format!("R{range},C{states},S,B,N{name}").parse::<Rule>().unwrap();
    let total = (sums_of(&idle).possible.end() - 1).max(0) as u32;
    format!("R{range},C{states},{},N{name}", striped(total, stripes))
}

fn check_at_every_level(start: &World, generations: u64) {
    let expected = oracle::advance(start, generations);
    for level in Level::available() {
        let end = run(start, Options { level, ..Options::default() }, generations);
        assert_eq!(end, expected, "{} at {level:?}", start.rule_with_grid());
    }
}

/// Where the oracle would take too long, checks one generation at some cells.
fn check_some_cells(start: &World, area: Rect, count: usize) {
    let ends =
        Level::available().map(|level| run(start, Options { level, ..Options::default() }, 1));
    let ends: Vec<World> = ends.collect();
    assert!(ends.iter().all(|end| *end == ends[0]), "{}", start.rule_with_grid());
    let rng = &mut rng(1);
    let definition = start.rule.definition();
    let state_at =
        |point| start.topology.resolve(point).map_or(0, |cell| start.pattern.state(cell));
    for _ in 0..count {
        let x = rng.random_range(area.x..area.right());
        let cell = Point::new(x, rng.random_range(area.y..area.bottom()));
        let phase = start.rule.phase_at(cell, start.generation);
        let offsets = definition.neighbours(phase);
        let around: Vec<u8> = offsets.iter().map(|&offset| state_at(cell + offset)).collect();
        let expected = definition.next_state(phase, state_at(cell), &around);
        assert_eq!(ends[0].pattern.state(cell), expected, "{} {cell:?}", start.rule_with_grid());
    }
}

#[test]
fn every_shape_agrees_with_the_oracle_on_every_grid() {
    let grids = ["", "T12,12", "P13,15", "T66,13", "T13,130", "P70,12", "T14,12"];
    for (seed, letter) in (0..).zip(LETTERS.chars().cycle().take(2 * LETTERS.len())) {
        let rng = &mut rng(seed);
        let range = rng.random_range(1..=if letter == 'L' { 3 } else { 6 });
        let states = *[2, 2, 3, 5, 256].choose(rng).unwrap();
        let rule = striped_rule(range, states, &letter.to_string(), 5);
        let empty = world("", &rule, grids[seed as usize % grids.len()]);
        let corner = if empty.topology.is_finite() {
            empty.topology.area().corner()
        } else {
            Point::new(-5, -7)
        };
        check_at_every_level(&with_soup(&empty, Rect::square(corner, 13), 0.5, seed), 2);
    }
}

#[test]
fn masks_and_weights_agree_with_the_oracle() {
    for seed in 0..24 {
        let rng = &mut rng(seed);
        let range = rng.random_range(1..=3u32);
        let states = *[2, 3, 6].choose(rng).unwrap();
        let cells = (2 * range + 1).pow(2);
        let mut digits = |count, symbols: &[u8]| -> String {
            (0..count).map(|_| char::from(*symbols.choose(rng).unwrap())).collect()
        };
        let tiling = ["", "L", "H"][seed as usize % 3];
        let name = match seed % 4 {
            0 => format!("@{}{tiling}", digits(cells / 4, b"0123456789abcdef")),
            1 => format!("W{}{tiling}", digits(cells, b"00112379a")),
            2 => format!("W{}{tiling}", digits(2 * cells, b"0123456789f")),
            _ => format!(
                "W{}{tiling},0{}",
                digits(cells, b"1111279"),
                digits(u32::from(states) - 1, b"0123f")
            ),
        };
        let rule = striped_rule(range, states, &name, [4, 90][seed as usize / 12]);
        let empty = world("", &rule, ["", "T14,12", "P9,10", "T6,6", "T7,65"][seed as usize % 5]);
        check_at_every_level(&with_soup(&empty, Rect::centred(12, 12), 0.5, seed), 2);
    }
}

#[test]
fn births_from_nothing_and_tiny_triangular_worlds_agree_with_the_oracle() {
    for (rule, grid) in [
        ("R2,C0,S4-7,10,B0-3,7-8", ""),
        ("R2,C0,S2,4-5,12,B0-2,5,NN", "P11,9"),
        ("R2,C0,M1,S3..13,B0..4,NB", "T4,4"),
        ("R1,C0,M1,S4..12,B0..6,NG", "T9,9"),
        ("R1,C0,S1-3,B0,2,NWa1219b121", "T10,10"),
        ("R1,C0,S1,B0,NW999999991", "T10,10"),
        ("B03/S234L", "T2,2"),
        ("B46/S345L", "T0,4"),
        ("12/2/4LI", "P6,0"),
    ] {
        let start = with_soup(&world("", rule, grid), Rect::centred(9, 9), 0.5, 2);
        check_at_every_level(&start, 5);
        check_at_every_level(&start.at_generation(1), 2);
    }
}

#[test]
fn wide_ranges_agree_with_next_state() {
    let mut widths = std::collections::BTreeSet::new();
    let wide = [(130, 'M'), (70, 'C'), (190, 'N'), (20, 'G')];
    for (range, letter) in LETTERS.chars().map(|letter| (17, letter)).chain(wide) {
        let empty = world("", &striped_rule(range, 2, &letter.to_string(), 20), "");
        let stencil = Stencil::new(sums_of(&empty.rule));
        widths.insert((stencil.table_bytes, stencil.sum_bytes));
        let area = Rect::centred(1, 1).grown(i64::from(range) + 9);
        let start = empty.with_pattern(&Pattern::random(area, 0.9, &mut rng(4)));
        check_some_cells(&start, area, if range > 20 { 8 } else { 40 });
    }
    assert_eq!(Vec::from_iter(widths), [(1, 1), (1, 2), (2, 2), (2, 4), (4, 4)]);
}

#[test]
fn a_shape_with_straight_sides_has_as_many_taps_at_any_range() {
    let taps = |range: u32, letter: char| {
        let rule = format!("R{range},C0,S,B,N{letter}").parse::<Rule>().unwrap();
        let groups = &Stencil::new(sums_of(&rule)).orientations[0];
        groups.iter().map(|group| group.added.len() + group.subtracted.len()).sum::<usize>()
    };
    for letter in LETTERS.chars().filter(|letter| !"C2".contains(*letter)) {
        assert_eq!(taps(30, letter), taps(50, letter), "{letter}");
    }
    assert_eq!(taps(50, 'M'), 4);
    assert_eq!(taps(50, 'C'), 2 * 101);
}

/// Life's own engine is the judge, since it can run long enough for tiles to fall asleep and wake.
#[test]
fn long_runs_agree_with_the_direct_engine_on_any_number_of_threads() {
    for (rule, same, grid, side, legs) in [
        (LIFE, "Life", "T70,140", 70, [1, 60, 200]),
        (LIFE, "Life", "", 30, [100, 1, 100]),
        ("R1,C4,S3-5,B2", "345/2/4", "P1100,140", 1100, [1, 2, 1]),
    ] {
        let soup = Pattern::random(Rect::centred(side, side.min(140)), 0.4, &mut rng(6));
        for threads in [1, 3] {
            let simulate = |rule| {
                let options = Options { threads, ..Options::default() };
                Simulation::with_options(world("", rule, grid).with_pattern(&soup), options)
            };
            let mut simulations = [rule, same].map(simulate);
            for leg in legs {
                let [ours, theirs] = simulations.each_mut().map(|simulation| {
                    simulation.advance(leg).unwrap();
                    simulation.world().pattern
                });
                assert_eq!(ours, theirs, "{rule}:{grid}");
            }
        }
    }
}

#[test]
fn far_apart_objects_cost_only_their_surroundings() {
    let one = with_soup(&world("", BUGS, ""), Rect::centred(12, 12), 0.6, 1);
    let doubled =
        |cells: &Pattern| cells.overlaid(&cells.translated(Point::new(1 << 50, -(1 << 40))));
    let tight = Options { memory_mb: 1, ..Options::default() };
    let end = run(&one.with_pattern(&doubled(&one.pattern)), tight, 3);
    assert!(!end.pattern.is_empty());
    assert_eq!(cells_of(&end.pattern), cells_of(&doubled(&oracle::advance(&one, 3).pattern)));
}
