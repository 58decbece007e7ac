use super::*;
use crate::engine::kernel::Level;
use crate::testing::{oracle, rng, run, seeded, world};
use proptest::prelude::*;
use proptest::sample::select;

fn soup(rule: &str, grid: &str, seed: u64) -> World {
    let empty = world("", rule, grid);
    empty.with_pattern(&Pattern::random(empty.topology.area(), 0.4, &mut rng(seed)))
}

fn kernel_of(world: &World, level: Level) -> Arc<Kernel> {
    Arc::new(Kernel::new(world.rule.bit_logic().unwrap(), level))
}

fn cells_at(engine: &mut dyn Engine, generation: u64) -> Pattern {
    while engine.generation() < generation {
        engine.advance(generation, Instant::now(), &Cancel::never()).unwrap();
    }
    engine.snapshot(&Cancel::never()).unwrap()
}

fn direct(start: &World) -> Direct {
    let kernel = kernel_of(start, Level::fastest());
    Direct::new(start, kernel, Options::default(), &Cancel::never()).unwrap()
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The oracle would take too long over so many cells, so the direct engine stands in for it.
    #[test]
    fn it_agrees_with_the_direct_engine(
        rule in select(vec!["Life", "Seeds", "B3678/S34678", "B013/S23"]),
        surface in select(vec!['P', 'T']),
        width in select(vec![512, 513, 520, 777, 1023, 1024, 1041]),
        height in select(vec![512, 515, 1024, 1103]),
        legs in proptest::collection::vec(64..90u64, 2),
        seed: u64,
    ) {
        let start = soup(rule, &format!("{surface}{width},{height}"), seed).at_generation(seed % 2);
        let mut direct = direct(&start);
        let ends = [legs[0], legs[0] + legs[1]].map(|leg| start.generation + leg);
        let expected = ends.map(|end| cells_at(&mut direct, end));
        for (level, threads) in Level::available().zip([3, 1, 2]) {
            let options = Options { threads, ..Options::default() };
            let mut dense = Dense::new(&start, kernel_of(&start, level), options);
            for (end, expected) in ends.iter().zip(&expected) {
                prop_assert!(cells_at(&mut dense, *end) == *expected, "{:?}", level);
                prop_assert_eq!(dense.outline(), Some((expected.population(), expected.bounds())));
            }
        }
    }
}

#[test]
fn its_edges_agree_with_the_oracle() {
    for grid in ["P515,513", "T515,513"] {
        let full = soup("Life", grid, 1);
        let inside = Pattern::filled(full.topology.area().grown(-3));
        let start = full.with_pattern(&full.pattern.without(&inside));
        let expected = oracle::advance(&start, 3).pattern;
        for level in Level::available() {
            let (kernel, go_on) = (kernel_of(&start, level), &Cancel::never());
            let options = Options { threads: 1, ..Options::default() };
            let mut bands = Bands::new(&start, &kernel, options, go_on).unwrap();
            bands.advance(&kernel, 0, 3);
            assert!(bands.pattern(go_on).unwrap() == expected, "{grid} {level:?}");
            assert_eq!(bands.outline(), (expected.population(), expected.bounds()));
        }
    }
}

#[test]
fn it_hands_over_a_world_that_has_settled_or_is_watched() {
    let start = soup("Life", "T512,512", 2);
    for ends in [&[6000][..], &[100, 101], &[1]] {
        let mut dense = Dense::new(&start, kernel_of(&start, Level::fastest()), Options::default());
        let mut direct = direct(&start);
        for &end in ends {
            assert!(cells_at(&mut dense, end) == cells_at(&mut direct, end));
        }
        assert!(matches!(dense.stage, Stage::HandedOver(_)), "{ends:?}");
    }
}

#[test]
fn a_busy_world_that_repeats_reaches_any_generation() {
    let glider = world(crate::testing::GLIDER, "Life", "T512,512");
    let corners = glider.topology.area().points().filter(|at| at.x % 16 == 0 && at.y % 16 == 0);
    let fleet = corners.flat_map(|at| glider.pattern.translated(at).points()).collect();
    let start = glider.with_pattern(&fleet);
    assert!(Dense::suits(&start, &kernel_of(&start, Level::fastest()), Options::default()));
    assert!(run(&start, Options::default(), 1 << 50).pattern == start.pattern);
}
