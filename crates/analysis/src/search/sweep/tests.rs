use super::approach::Meeting;
use super::judge::{Effect, Judge};
use super::*;
use crate::objects::{ObjectKind, Tally};
use crate::{Ending, census, identify};
use lifeforms_core::testing::{GLIDER, cancelled, drawn, seeded, world};
use lifeforms_core::{Simulation, Symmetry, Worded};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::{BTreeMap, BTreeSet};

const BLOCK: &str = "OO OO";
const BLINKER: &str = "OOO";
const EATER: &str = "OO.. O.O. ..O. ..OO";
const LWSS: &str = ".O..O O.... O...O OOOO.";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                          2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn gosper_gun() -> World {
    lifeforms_format::read(GOSPER_GUN.as_bytes()).unwrap().document.world
}

fn sweep_of(board: &World, piece: &Pattern, reach: u32) -> Arc<Sweep> {
    let options = SweepOptions { reach, ..SweepOptions::default() };
    Sweep::new(board, piece, options, &Cancel::never()).unwrap()
}

fn findings_of(sweep: &Arc<Sweep>, threads: usize) -> SweepFindings {
    let mut findings = SweepFindings::default();
    sweep.search(threads, &Cancel::never(), |more| findings.absorb(more));
    findings
}

fn outcomes_of(sweep: &Arc<Sweep>, filter: &SweepFilter) -> Vec<Outcome> {
    findings_of(sweep, 2).outcomes(sweep, filter)
}

/// Leaves a sweep only one placement in so many.
fn thinned(sweep: Arc<Sweep>, step: usize) -> Arc<Sweep> {
    let mut sweep = Arc::into_inner(sweep).unwrap();
    sweep.placements = sweep.placements.into_iter().step_by(step).collect();
    Arc::new(sweep)
}

fn words(tallies: &[Tally]) -> String {
    let entry = |tally: &Tally| format!("{} {}", tally.count, tally.name.unwrap_or(&tally.apgcode));
    tallies.iter().map(entry).collect::<Vec<_>>().join(", ")
}

fn lists_of(outcomes: &[Outcome]) -> BTreeSet<String> {
    outcomes.iter().map(|outcome| words(&outcome.fate.products().tallies())).collect()
}

/// The fate and the effect that a sweep gives each placement.
fn verdicts(sweep: &Arc<Sweep>) -> BTreeMap<u32, (Arc<Fate>, Effect)> {
    let findings = findings_of(sweep, 2);
    let mut verdicts = BTreeMap::new();
    let all = SweepFilter::default();
    for (filter, effect) in [
        (all.clone(), Effect::Misses),
        (SweepFilter { meets: true, ..all.clone() }, Effect::Lost),
        (SweepFilter { survives: true, ..all }, Effect::Survives),
    ] {
        for Outcome { fate, .. } in findings.outcomes(sweep, &filter) {
            for number in findings.placements(sweep, &filter, &fate) {
                verdicts.insert(number, (fate.clone(), effect));
            }
        }
    }
    verdicts
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_outcomes_are_those_of_trying_each_placement_alone(
        rule in select(&["Life", "Life", "Life", "B36/S23", "B3/S2-i34q", "B3/S23/3", "B2/S34H"][..]),
        grid in select(&["", "", "", "T16,14", "P18,18"][..]),
        board in select(&[GLIDER, BLOCK, BLINKER, LWSS, "OOO .O.", "OO....O OO....O ......O"][..]),
        piece in select(&[GLIDER, GLIDER, EATER, BLINKER, LWSS, "OO O."][..]),
        reach in 3..8u32,
    ) {
        let board = world(board, rule, grid);
        let sweep = sweep_of(&board.with_pattern(&board.centred_cells()), &drawn(piece), reach);
        let step = (sweep.count() as usize / 40) | 1;
        let sweep = thinned(sweep, step);
        let (verdicts, cancel) = (verdicts(&sweep), &Cancel::never());
        prop_assert_eq!(verdicts.len() as u64, sweep.count());
        let mut judge = Judge::new(sweep.clone());
        for (number, (fate, effect)) in verdicts {
            let start = sweep.start(number);
            if let Fate::Settles(objects) = &*fate {
                let census = census(&start, Budget::CENSUS, cancel).unwrap();
                prop_assert!(census.is_settled);
                prop_assert_eq!(objects.tallies(), census.objects, "{:?}", start);
            }
            let collision = Meeting::at_start(sweep.placements[number as usize]).collision;
            let alone = judge.by_analysis(collision, cancel);
            prop_assert_eq!((&*fate, effect), (&alone.fate, alone.effect), "{:?}", start);
        }
    }

    #[test]
    fn the_placements_are_all_those_within_reach_that_do_not_touch(
        grid in select(&["", "T13,12", "P14,11"][..]),
        board in select(&[GLIDER, BLOCK, "OO....O OO....O ......O"][..]),
        piece in select(&[GLIDER, BLOCK, BLINKER, EATER][..]),
        reach in 0..6i64,
    ) {
        let board = world(board, "Life", grid);
        let board = board.with_pattern(&board.centred_cells());
        let sweep = sweep_of(&board, &drawn(piece), reach as u32);
        let sorted = |cells: &Pattern| BTreeSet::from_iter(cells.points());
        let found = (0..sweep.count() as u32).map(|number| sorted(&sweep.placed(number).cells));
        let found: BTreeSet<_> = found.collect();
        prop_assert_eq!(found.len() as u64, sweep.count());

        let (grid, mut expected) = (board.topology(), BTreeSet::new());
        let is_within = |cells: &Pattern, distance: i64| {
            let near = |cell| Rect::square(cell, 1).grown(distance).points();
            let mut near = cells.points().into_iter().flat_map(near).filter_map(|it| grid.resolve(it));
            near.any(|cell| board.pattern().state(cell) != 0)
        };
        let middle = board.pattern().bounds().unwrap().centre();
        let room = if grid.wraps() { grid.area().translated(middle) } else { grid.area() };
        let mut phases = Simulation::new(world(piece, "Life", ""));
        for _ in 0..4 {
            let phase = phases.run_for(1, &Cancel::never()).unwrap();
            for turn in Symmetry::ALL {
                for offset in Rect::centred(25, 21).points() {
                    let cells = phase.pattern().transformed(turn).centred().translated(offset);
                    if room.encloses(cells.bounds().unwrap()) && is_within(&cells, reach) && !is_within(&cells, 2) {
                        expected.insert(sorted(&cells));
                    }
                }
            }
        }
        prop_assert!(found == expected, "{} for {}", found.len(), expected.len());
    }
}

#[test]
fn two_gliders_give_all_the_known_collisions() {
    let known = [
        "",
        "1 Beehive",
        "1 Blinker",
        "1 Block",
        "1 Boat",
        "1 Eater 1",
        "1 Glider",
        "1 Loaf",
        "1 Pond",
        "1 Loaf, 1 Blinker",
        "1 Block, 1 Tub, 1 Loaf, 1 Blinker",
        "2 Block",
        "4 Block",
        "4 Blinker, 1 Glider",
        // The teardrop, the honey farm, the traffic light and the interchange.
        "2 Beehive",
        "4 Beehive",
        "4 Blinker",
        "6 Blinker",
        // The B-heptomino, the pi-heptomino, the two-glider octomino and the two-glider mess.
        "3 Block, 2 Glider, 1 Ship",
        "6 Block, 5 Blinker, 2 Pond",
        "8 Blinker, 4 Beehive",
        "8 Blinker, 4 Block, 4 Glider, 1 Ship, 1 Beehive",
    ];
    let known = BTreeSet::from(known.map(String::from));
    let gliders = |reach| sweep_of(&world(GLIDER, "Life", ""), &drawn(GLIDER), reach);
    let meets = SweepFilter { meets: true, ..SweepFilter::default() };
    assert!(lists_of(&outcomes_of(&gliders(DEFAULT_REACH), &meets)).is_superset(&known));
    // Close up there are others, between gliders that could not have flown there.
    let mut from_afar = Arc::into_inner(gliders(10)).unwrap();
    from_afar.placements.drain(..gliders(6).count() as usize);
    assert_eq!(lists_of(&outcomes_of(&Arc::new(from_afar), &meets)), known);
}

#[test]
fn two_gosper_guns_give_a_gun_of_period_60() {
    let sweep = thinned(sweep_of(&gosper_gun(), gosper_gun().pattern(), DEFAULT_REACH), 199);
    let outcomes = outcomes_of(&sweep, &SweepFilter { period: Some(60), ..SweepFilter::default() });
    let gun = outcomes.iter().find(|it| matches!(*it.fate, Fate::Emits { .. })).unwrap();
    let ending = identify(&sweep.start(gun.example), Budget::STANDARD, &Cancel::never());
    let Some(Ending::Emits(emitter)) = ending else { panic!("{ending:?}") };
    assert_eq!((emitter.identity.kind, emitter.identity.period), (ObjectKind::Gun, 60));
    assert_eq!(emitter.identity.output, gun.fate.products().tallies());
}

#[test]
fn among_guns_the_outcomes_are_those_of_the_analysis() {
    for (piece, step) in [(gosper_gun().pattern().clone(), 2_003), (drawn(EATER), 61)] {
        let sweep = thinned(sweep_of(&gosper_gun(), &piece, DEFAULT_REACH), step);
        let verdicts = verdicts(&sweep);
        let mut sweep = Arc::into_inner(sweep).unwrap();
        sweep.budget = Budget::STANDARD;
        let sweep = Arc::new(sweep);
        let mut judge = Judge::new(sweep.clone());
        let known = verdicts.iter().filter(|(_, (fate, _))| **fate != Fate::Unknown);
        assert!(10 * known.clone().count() > 8 * verdicts.len());
        for (&number, (fate, effect)) in known {
            let collision = Meeting::at_start(sweep.placements[number as usize]).collision;
            let alone = judge.by_analysis(collision, &Cancel::never());
            assert_eq!(
                (&**fate, *effect),
                (&alone.fate, alone.effect),
                "{:?}",
                sweep.start(number)
            );
        }
    }
}

#[test]
fn the_outcomes_do_not_depend_on_the_threads() {
    let sweep = sweep_of(&world(LWSS, "Life", ""), &drawn(BLINKER), 6);
    let outcomes = |threads| findings_of(&sweep, threads).outcomes(&sweep, &SweepFilter::default());
    assert_eq!(outcomes(1), outcomes(5));
    assert_eq!(outcomes(2).iter().map(|outcome| outcome.count).sum::<u64>(), sweep.count());
}

#[test]
fn each_filter_answers_its_question() {
    let passing = |board, piece, filter: SweepFilter| {
        let sweep = sweep_of(&world(board, "Life", ""), &drawn(piece), DEFAULT_REACH);
        lists_of(&outcomes_of(&sweep, &filter))
    };
    let only = |list: &str| BTreeSet::from([list.to_owned()]);
    let all = SweepFilter::default;
    let eats = || SweepFilter { survives: true, vanishes: true, ..all() };
    assert_eq!(passing(GLIDER, EATER, eats()), only("1 Eater 1"));
    assert_eq!(passing(GLIDER, BLINKER, eats()), BTreeSet::new());
    assert_eq!(passing(GLIDER, BLOCK, SweepFilter { vanishes: true, ..all() }), only(""));
    assert_eq!(passing(GLIDER, BLOCK, SweepFilter { emits: true, ..all() }), BTreeSet::new());
    assert!(passing(GLIDER, GLIDER, SweepFilter { emits: true, ..all() }).contains("1 Glider"));
    for wanted in ["eater 1", "xs7_178c"] {
        let filter = SweepFilter { makes: Some(wanted.into()), ..all() };
        assert_eq!(passing(GLIDER, GLIDER, filter), only("1 Eater 1"));
    }
    let blinking = passing(GLIDER, GLIDER, SweepFilter { period: Some(2), ..all() });
    assert!(blinking.contains("1 Blinker") && blinking.iter().all(|it| it.contains("Blinker")));
}

#[test]
fn an_eater_survives_in_the_stream_of_a_gun() {
    let sweep = sweep_of(&gosper_gun(), &drawn(EATER), DEFAULT_REACH);
    let outcomes = outcomes_of(&sweep, &SweepFilter { survives: true, ..SweepFilter::default() });
    let words: Vec<String> = outcomes.iter().map(|it| it.fate.message().to_string()).collect();
    assert!(words.contains(&"an oscillator (period 30)".to_owned()), "{words:?}");
}

#[test]
fn on_a_grid_a_ship_that_goes_by_meets_nothing_and_does_not_count_as_surviving() {
    for grid in ["T20,20", "P20,20"] {
        let board = world(BLOCK, "Life", grid);
        let sweep = thinned(sweep_of(&board, &drawn(GLIDER), 3), 5);
        assert!(findings_of(&sweep, 1).misses() > 0, "{grid}");
        let survives = SweepFilter { survives: true, ..SweepFilter::default() };
        assert_eq!(outcomes_of(&sweep, &survives), [], "{grid}");
    }
}

#[test]
fn without_its_edges_a_round_world_gives_what_the_plane_does() {
    let across_seam = drawn(GLIDER).translated(Point::new(49, 49)).points().into_iter();
    let round = world("", "LifeHistory", "T100,100");
    let cells = across_seam.filter_map(|cell| round.topology().resolve(cell)).collect();
    let options = SweepOptions { ignores_edges: true, ..SweepOptions::default() };
    let sweep = Sweep::new(&round.with_pattern(&cells), &drawn(BLOCK), options, &Cancel::never());
    let in_plane = sweep_of(&world(GLIDER, "Life", ""), &drawn(BLOCK), DEFAULT_REACH);
    let sweep = sweep.unwrap();
    assert_eq!(
        outcomes_of(&sweep, &Default::default()),
        outcomes_of(&in_plane, &Default::default())
    );
    assert_eq!(sweep.start(0).pattern().population(), 9);
}

#[test]
fn a_sweep_that_cannot_be_made_says_why() {
    let refusal = |board: World, piece: Pattern, reach| {
        let options = SweepOptions { reach, ..SweepOptions::default() };
        Sweep::new(&board, &piece, options, &Cancel::never()).err().unwrap().to_string()
    };
    let life = |cells| world(cells, "Life", "");
    assert!(refusal(life(""), drawn(GLIDER), 8).contains("board has no cells"));
    assert!(refusal(life(BLOCK), drawn(""), 8).contains("piece has no living"));
    assert!(refusal(world(BLOCK, "WireWorld", ""), drawn(GLIDER), 8).contains("Life-like"));
    assert!(
        refusal(life(BLOCK), Pattern::filled(Rect::centred(99, 99)), 8).contains("1,000 cells")
    );
    assert!(refusal(gosper_gun(), gosper_gun().pattern().clone(), 200).contains("placements"));
}

#[test]
fn a_cancelled_sweep_gives_only_what_it_has_finished() {
    let sweep = sweep_of(&gosper_gun(), gosper_gun().pattern(), 3);
    let mut findings = SweepFindings::default();
    sweep.search(2, &cancelled(), |more| findings.absorb(more));
    assert!(findings.tried() < sweep.count());
}
