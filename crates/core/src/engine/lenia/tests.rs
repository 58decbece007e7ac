use super::convolution::RowSums;
use super::growth::GrowthCurve;
use super::*;
use crate::engine::kernel::{Level, Portable};
use crate::rule::Stepping;
use crate::rule::lenia::{Lenia, changed};
use crate::testing::{cancelled, oracle, parsed, rng, run, world};
use crate::{Builder, COORDINATE_LIMIT, Halt, Point, Rule, Simulation};
use rand::RngExt;

/// Its soups live, and spread.
const LIVELY: &str = "Lenia,R5,T3,M0.3,S0.09";

fn lenia_of(rule: &Rule) -> &Arc<Lenia> {
    match rule.definition().stepping() {
        Stepping::Lenia(lenia) => lenia,
        _ => panic!("{rule} is not Lenia"),
    }
}

/// Cells of every state, whose mean is about that at which they grow.
fn soup(rule: &str, grid: &str, area: Rect, seed: u64) -> World {
    let (empty, rng) = (world("", rule, grid), &mut rng(seed));
    let density = (2.0 * lenia_of(&empty.rule).parameters().centre).min(1.0);
    let mut cells = Builder::default();
    for point in area.points() {
        cells.add_cell(point, if rng.random_bool(density) { rng.random() } else { 0 });
    }
    empty.with_pattern(&cells.finish())
}

/// The cells some generations on, by each instruction set.
fn by_every_stepper(start: &World, generations: u64) -> Vec<Pattern> {
    let stepper_at = |level| Stepper::new(lenia_of(&start.rule), level);
    let steppers = Level::available().map(stepper_at);
    #[cfg(target_arch = "x86_64")]
    let steppers = steppers.chain([{
        let mut without_vnni = stepper_at(Level::fastest());
        without_vnni.vnni = None;
        without_vnni
    }]);
    let end_by = |stepper| {
        let go_on = &Cancel::never();
        let mut engine =
            LeniaEngine::new(start, Arc::new(stepper), Options::default(), go_on).unwrap();
        while engine.generation() < generations {
            engine.advance(generations, Instant::now(), go_on).unwrap();
        }
        let end = engine.snapshot(go_on).unwrap();
        assert_eq!(engine.population(go_on), Ok(end.population()));
        end
    };
    steppers.map(end_by).collect()
}

#[test]
fn every_shape_agrees_with_the_oracle_on_every_grid() {
    let grids = ["", "T3,2", "T40,33", "P21,30", "T66,13", "T13,130", "P70,12", "T0,9", "P9,0"];
    for (seed, grid) in (0..36).zip(grids.iter().cycle()) {
        let (radius, slowness) = (3 + seed % 7, [1.0, 2.5, 10.0, 3.0, 255.0][seed as usize % 5]);
        let rings = ["1", "1/2,1", "1,0,2/3"][seed as usize / 12];
        let (core, growth) = (1 + seed % 4, 1 + seed / 4 % 3);
        let rule = format!("Lenia,R{radius},T{slowness},M0.25,S0.06,B{rings},K{core},G{growth}");
        let area = if seed % 2 == 0 { Rect::centred(70, 14) } else { Rect::centred(14, 132) };
        let start = soup(&rule, grid, area, seed);
        let expected = oracle::advance(&start, 3).pattern;
        for end in by_every_stepper(&start, 3) {
            assert_eq!(end, expected, "{}", start.rule_with_grid());
        }
    }
}

#[test]
fn wide_kernels_agree_with_the_rule_at_some_cells() {
    for (rule, grid) in [
        ("Lenia", "T130,270"),
        ("Lenia,R27,T10,M0.26,S0.036,B1,1/3,2/3", ""),
        ("Lenia,R70,T1,M0.4,S0.004,K2,G2", "P90,60"),
        ("Lenia,R128,T1,M0.5,S0.01,K4", "T40,30"),
    ] {
        let area = Rect::centred(130, 270);
        let start = soup(rule, grid, area, 1);
        let ends = by_every_stepper(&start, 1);
        assert!(ends.iter().all(|end| *end == ends[0]), "{rule}");
        let definition = start.rule.definition();
        let offsets = definition.neighbours(Default::default());
        let state_at =
            |point| start.topology.resolve(point).map_or(0, |cell| start.pattern.state(cell));
        let area = area.intersection(start.topology.area()).unwrap();
        for cell in area.points().step_by(area.area() as usize / 23) {
            let around: Vec<u8> = offsets.iter().map(|&offset| state_at(cell + offset)).collect();
            let expected = definition.next_state(Default::default(), state_at(cell), &around);
            assert_eq!(ends[0].state(cell), expected, "{rule} {cell:?}");
        }
    }
}

#[test]
fn the_estimates_give_what_the_rule_does_at_every_sum() {
    for terms in [
        "T10,M0.15,S0.015",
        "T1,M0.5,S0.2,G2",
        "T7,M1,S0.3",
        "T2,M0.3,S0.0001,G3",
        "T255,M0.2,S0.1",
        "T10,M0.15,S0.017,G2",
        "T1,M0.3,S0.0001,G2",
        "T1,M0.31,S0.05",
        "T10,M0.3,S0.05,G3",
        "T10,M0.9,S0.2,G3",
    ] {
        let rule = parsed(&format!("Lenia,R4,{terms}"));
        let lenia = lenia_of(&rule);
        let curve = GrowthCurve::new(lenia.clone());
        for first in (0..=lenia.max_sum()).step_by(tiles::WIDTH) {
            let sum_at = |x: usize| (first + x as u32).min(lenia.max_sum());
            let mut sums = RowSums([0; tiles::WIDTH]);
            for x in 0..tiles::WIDTH {
                // Each of four vectors of four lanes has every fourth cell.
                sums.0[x / 16 * 16 + x % 4 * 4 + x % 16 / 4] = sum_at(x) as i32;
            }
            let expected =
                std::array::from_fn(|x| changed(127, lenia.half_states_gained(sum_at(x))));
            assert_eq!(curve.next_row::<Portable>(&[127; _], &sums), expected, "{rule} {first}");
        }
    }
}

#[test]
fn every_thread_count_gives_the_same() {
    let start = soup(LIVELY, "T300,280", Rect::centred(300, 280), 2);
    let ends = [1, 2, 5].map(|threads| run(&start, Options { threads, ..Options::default() }, 4));
    assert!(!ends[0].pattern.is_empty() && ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn a_repeating_or_dead_world_reaches_any_generation() {
    let mut blinker = Builder::default();
    (0..3).for_each(|x| blinker.add_cell(Point::new(x, 0), 255));
    let start = world("", "Lenia,R2,T1,M0.35,S0.07,K4,G3", "").with_pattern(&blinker.finish());
    let end = run(&start, Options::default(), u64::MAX);
    assert_eq!((end.pattern.population(), end.pattern), (3, oracle::advance(&start, 1).pattern));
    assert!(run(&world("O", "Lenia", ""), Options::default(), u64::MAX).pattern.is_empty());
}

#[test]
fn a_halt_leaves_a_whole_generation() {
    let spreading = soup(LIVELY, "", Rect::centred(30, 30), 3);
    let near_limit = spreading.pattern.translated(Point::new(COORDINATE_LIMIT - 40, 0));
    for (start, memory_mb, halt) in [
        (spreading.clone(), 1, Halt::MemoryBudget { megabytes: 1 }),
        (spreading.with_pattern(&near_limit), 100, Halt::CoordinateLimit),
    ] {
        let options = Options { memory_mb, ..Options::default() };
        let mut simulation = Simulation::with_options(start.clone(), options);
        assert_eq!(simulation.advance(2000), Err(halt));
        assert!(simulation.generation() > 5);
        assert_eq!(simulation.world(), run(&start, Options::default(), simulation.generation()));
    }
    let empty = world("", "Lenia", "T65536,65536");
    let mut full = Simulation::new(empty.with_pattern(&Pattern::filled(empty.topology.area())));
    assert!(matches!(full.advance(1), Err(Halt::MemoryBudget { .. })));
}

#[test]
fn cancelled_work_leaves_the_generation_before_it() {
    let (stop, go_on) = (&cancelled(), &Cancel::never());
    let start = soup(LIVELY, "T40,40", Rect::centred(40, 40), 4);
    let stepper = Arc::new(Stepper::new(lenia_of(&start.rule), Level::fastest()));
    let mut engine = LeniaEngine::new(&start, stepper, Options::default(), go_on).unwrap();
    assert_eq!(engine.advance(1, Instant::now(), stop), Err(Stop::Cancelled));
    assert_eq!(engine.snapshot(stop), Err(Cancelled));
    assert_eq!(engine.snapshot(go_on), Ok(start.pattern.clone()));
    engine.advance(1, Instant::now(), go_on).unwrap();
    assert_eq!(engine.snapshot(go_on), Ok(oracle::advance(&start, 1).pattern));
}
