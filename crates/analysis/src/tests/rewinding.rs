//! Constructions that are taken back in time.

use super::*;
use proptest::sample::select;

const EATER: &str = "OO.. O.O. ..O. ..OO";
const LWSS: &str = ".O..O O.... O...O OOOO.";
const HWSS: &str = "xq4_27deee6";
const PENTADECATHLON: &str = "xp15_4r4z4r4";
const ABOUT_TO_MEET: &str = "bo$2bo$3o4$4b2o$4bobo$4bo!";

fn classic(name: &str) -> World {
    classics().iter().find(|it| it.name == name).unwrap().document().world.in_plane()
}

fn rewound(world: &World, generations: u64) -> Result<Rewound, String> {
    rewind(world, generations, Budget::STANDARD).map_err(|why| why.to_string())
}

/// Checks that a run comes back to where it was, at each of some ages.
#[track_caller]
fn assert_retraces(start: &World, generations: u64, steps: &[u64]) {
    let end = advanced(start, generations);
    for &step in steps {
        let past = rewound(&end, step).unwrap_or_else(|why| panic!("{generations}-{step}: {why}"));
        let expected = advanced(start, generations - step);
        assert!(past.cells == *expected.pattern(), "{generations} - {step}");
        assert_eq!(past.extra_output, 0);
    }
}

/// Checks that a past leads to the present, and gives it.
#[track_caller]
fn past_of(world: &World, generations: u64) -> World {
    let past = rewound(world, generations).unwrap_or_else(|why| panic!("{generations}: {why}"));
    let past = world.with_pattern(&past.cells);
    assert!(advanced(&past, generations).living_cells() == world.living_cells(), "{generations}");
    past
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn salvos_among_oscillators_and_still_lifes_go_back_or_are_seen_to_collide(
        pieces in proptest::collection::vec((
            select(vec![
                GLIDER, GLIDER, GLIDER, LWSS, HWSS, BLOCK, EATER, BLINKER, PULSAR, PENTADECATHLON,
                QUEEN_BEE_SHUTTLE,
            ]),
            0..8usize,
            0..30u64,
            (-45..45i64, -45..45i64),
        ), 1..8),
        rule in select(vec!["Life", "LifeHistory"]),
        generations in 1..200u64,
    ) {
        // Each piece is run by itself, from long ago to now.
        let (mut then, mut now) = (Pattern::default(), Pattern::default());
        let mut taken: Vec<Rect> = Vec::new();
        for (text, turn, phase, (x, y)) in pieces {
            let piece = life(text).with_pattern(&pattern(text).transformed(Symmetry::ALL[turn]));
            let [first, last] = [phase, phase + generations].map(|age| advanced(&piece, age));
            let offset = Point::new(x, y) - last.pattern().bounds().unwrap().corner();
            let place = last.pattern().bounds().unwrap().translated(offset);
            let room = if identity(&piece).period > 4 { place.grown(5) } else { place.grown(1) };
            if taken.iter().all(|other| other.intersection(room).is_none()) {
                taken.push(room);
                then = then.overlaid(&first.pattern().translated(offset));
                now = now.overlaid(&last.pattern().translated(offset));
            }
        }
        let world = World::new(&now, rule.parse().unwrap(), Topology::INFINITE);
        let arrives = |past: &Pattern| advanced(&world.with_pattern(past), generations).living_cells() == now;
        match rewound(&world, generations) {
            Ok(past) => prop_assert!(arrives(&past.cells) && (past.cells == then || !arrives(&then))),
            Err(why) => prop_assert!(!arrives(&then), "{}", why),
        }
    }

    #[test]
    fn no_past_is_given_that_does_not_lead_to_the_present(
        world in any_world(any_topology()),
        settling in 0..40u64,
        steps in 1..6u64,
    ) {
        // A few cells are likelier than a whole soup to have a past.
        let few = world.with_pattern(&world.pattern().cropped(Rect::centred(5, 5)));
        let world = advanced(&few, settling);
        let generations = steps * world.rule().definition().period();
        // Most have none, and use up whatever work they are allowed.
        let budget = Budget::REACTION;
        if let Ok(Rewound { cells, extra_output: 0 }) = rewind(&world, generations, budget) {
            let arrived = advanced(&world.with_pattern(&cells), generations);
            prop_assert!(arrived.without_marks().pattern() == world.without_marks().pattern());
        }
    }
}

#[test]
fn ships_go_back_from_the_last_moment_before_they_meet() {
    let gliders = life(ABOUT_TO_MEET);
    past_of(&gliders, 1000);
    let head_on = scene("Life", &[(LWSS, 20, 0), ("O..O. ....O O...O .OOOO", 0, 0)]);
    let at_eater = scene("Life", &[(GLIDER, 0, 0), (EATER, 9, 10)]);
    for start in [past_of(&gliders, 8), head_on, at_eater] {
        let objects = surveyed(&past_of(&start, 40_000)).objects;
        let alone = |it: Object| start.with_pattern(&it.cells.into_iter().collect());
        let alone: Vec<World> =
            objects.into_iter().map(|it| advanced(&alone(it), 40_000)).collect();
        assert_eq!(alone.len(), 2);
        let have_not_met = |&age: &u64| {
            let [one, other] = [0, 1].map(|index| advanced(&alone[index], age));
            one.pattern().overlaid(other.pattern()) == *advanced(&start, age).pattern()
        };
        for age in (1..).take_while(have_not_met) {
            assert_retraces(&start, age, &[1, age]);
        }
    }
}

#[test]
fn a_gun_takes_its_stream_in_again_from_every_phase() {
    for phase in 0..30 {
        assert_retraces(&life(GOSPER_GUN), 150 + phase, &[1, 7, 30, 100, 150 + phase]);
    }
}

#[test]
fn guns_rakes_and_puffers_retrace_their_runs() {
    for name in ["Simkin glider gun", "New gun", "AK-94", "Space rake", "Blinker puffer"] {
        println!("{name}");
        assert_retraces(&classic(name), 500, &[1, 13, 250]);
    }
}

#[test]
fn a_large_gun_is_found_with_a_tenth_of_the_work() {
    for name in ["B-52 bomber", "Eppstein's gun", "Middleweight spaceship gun"] {
        let start = classic(name);
        let past = rewind(&advanced(&start, 500), 1, Budget::STANDARD.with_work(10_000_000));
        assert!(past.is_ok_and(|it| it.cells == *advanced(&start, 499).pattern()), "{name}");
    }
}

#[test]
fn a_gun_with_no_stream_goes_round_its_phases_and_says_what_more_it_will_fire() {
    let gun = life(GOSPER_GUN);
    assert_eq!(past_of(&gun, 1).population(), advanced(&gun, 29).population() - 5);
    let past = rewound(&gun, 90).unwrap();
    assert_eq!((&past.cells, past.extra_output), (gun.pattern(), 3));
    let mut world = gun.clone();
    for _ in 0..60 {
        world = world.with_pattern(&rewound(&world, 1).unwrap().cells);
    }
    assert_eq!(world, gun);
}

#[test]
fn guns_go_back_beside_each_other_and_beside_what_will_wreck_them() {
    let beside = classic("New gun").pattern().translated(Point::new(-40, -30));
    let gun = life(GOSPER_GUN).with_pattern(&pattern(GOSPER_GUN).overlaid(&beside));
    assert_retraces(&gun, 100, &[1, 45]);
    let doomed = scene("Life", &[(GOSPER_GUN, 0, 0), (GLIDER, -25, -24)]);
    assert_retraces(&doomed, 70, &[1, 70]);
}

#[test]
fn a_stream_that_is_being_eaten_or_goes_round_a_loop_goes_back() {
    let gun = pattern(GOSPER_GUN);
    let with_eater = |x| gun.overlaid(&pattern(EATER).translated(Point::new(x, 40)));
    let is_oscillator =
        |world: &World| advanced(world, 300).pattern() == advanced(world, 330).pattern();
    let mut eaten =
        (45..60).map(|x| life(BLOCK).with_pattern(&with_eater(x))).filter(is_oscillator);
    let eaten = eaten.find(|it| advanced(it, 300).population() > 55).unwrap();
    // The glider keeps the whole from repeating.
    let passer_by = pattern(GLIDER).translated(Point::new(-200, 0));
    let eaten = eaten.with_pattern(&eaten.pattern().overlaid(&passer_by));
    for phase in (0..30).step_by(3) {
        past_of(&advanced(&eaten, 300 + phase), 17);
    }
    let snark_loop = "29b2o$28bobo$22b2o4bo$20bo2bo2b2ob4o$20b2obobobobo2bo$23bobobobo$23bobob2o$24bo2$\
        37b2o$28b2o7bo$28b2o5bobo$9bo25b2o$9b3o$12bo8bo$11b2o7bo$20b3o2$3b2o$3bo21b2o$2obo22bo$\
        o2b3o4b2o11b3o$b2o3bo3b2o11bo22bo$3b4o21b2o14b5o$3bo15b2o8bo13bo5bo$4b3o12bobo7bobo12b3o2bo$\
        7bo13bo8b2o15bob2o$2b5o14b2o21b4o2bo$bo2bo22bo11b2o3bo3b2o$b2o22b3o11b2o4b3o$24bo22bo$\
        24b2o21bob2o$46b2ob2o3$38b2o$38bo$39b3o$14b2o25bo$13bobo5b2o$13bo7b2o$12b2o2$26bo$\
        16b2o4b2obobo$15bo2bo2bobobobo$16b2o3bobobob2o$18b4ob2o2bo$18bo3bo4bo$19bo2bob3o$20bobobo$21bo!";
    past_of(&scene("Life", &[(snark_loop, 0, 0), (GLIDER, -200, 0)]), 100);
}

#[test]
fn every_circuit_part_that_takes_gliders_goes_back_with_them_on_their_way_in() {
    let parts = classics().iter().filter(|it| it.category == Category::CircuitPart);
    let takes_gliders = parts.filter(|it| !it.about.contains("conduit") || it.name == "Syringe");
    let names: Vec<&str> = takes_gliders.map(|it| &*it.name).collect();
    assert!(names.len() >= 10);
    for name in names {
        println!("{name}");
        let start = classic(name);
        assert_retraces(&past_of(&start, 500), 500, &[1, 64]);
    }
}

#[test]
fn a_reaction_and_a_glider_that_it_has_made_are_refused() {
    let why = |world: &World, generations| rewound(world, generations).unwrap_err();
    assert!(why(&life(R_PENTOMINO), 1).contains("not seen to repeat"));
    assert!(why(&advanced(&classic("Snark"), 50), 1).contains("not seen to repeat"));
    let reflected = advanced(&classic("Snark"), 120);
    assert_retraces(&classic("Snark"), 120, &[20]);
    assert!(why(&reflected, 120).contains("run into"));
    assert!(why(&life(GLIDER), 1 << 62).contains("Step Size"));
    assert!(why(&life(GOSPER_GUN), 1 << 30).contains("Step Size"));
}

#[test]
fn a_refusal_for_want_of_work_blames_the_step_only_if_that_is_the_cause() {
    let why = |world: &World| rewind(world, 1, Budget::REACTION).unwrap_err().to_string();
    let explosive = scene("B2/S", &[(BLOCK, 0, 0)]);
    assert!(why(&explosive).contains("not seen to repeat"));
    let full: Pattern = Rect::centred(400, 400).points().collect();
    assert!(why(&life(BLOCK).with_pattern(&full)).contains("Select fewer"));
}

#[test]
fn a_ship_goes_back_a_long_way_at_once() {
    let past = rewound(&life(GLIDER), 4 << 30).unwrap().cells;
    assert_eq!(past, pattern(GLIDER).translated(Point::new(-1 << 30, -1 << 30)));
}

#[test]
fn ships_go_back_across_seams_but_not_past_an_edge() {
    for grid in ["T30,30", "K30*,30", "T30+3,30", "T0,30"] {
        let start = scene(&format!("Life:{grid}"), &[(GLIDER, 8, 10), (BLINKER, 0, -6)]);
        for generations in (10..30).step_by(3) {
            assert_retraces(&start, generations, &[1, generations]);
        }
    }
    let flat = scene("Life:P30,30", &[(GLIDER, 0, 0)]);
    past_of(&flat, 40);
    assert!(rewound(&flat, 80).unwrap_err().contains("edge"));
}

#[test]
fn ships_of_other_families_go_back_side_by_side() {
    for name in ["Bug", "Critter", "Bomber"] {
        println!("{name}");
        let ship = classic(name);
        let other = ship.pattern().transformed(Symmetry::FLIP_LEFT_RIGHT);
        let other = if name == "Critter" { ship.pattern() } else { &other };
        let both = ship.pattern().overlaid(&other.translated(Point::new(0, 200)));
        assert_retraces(&ship.with_pattern(&both), 60, &[2, 10]);
    }
}

#[test]
fn marks_stay_where_they_lie_and_the_living_move_over_them() {
    let in_rule = |rule: &str, body: &str| read(&format!("x = 0, y = 0, rule = {rule}\n{body}"));
    let states = |world: &World| {
        let mut states: Vec<u8> = world.pattern().cells().map(|(_, state)| state).collect();
        states.sort_unstable();
        states
    };
    let fresh = in_rule("LifeHistory", ".A$2.A$3A!");
    assert_eq!(states(&past_of(&fresh, 40)), [1; 5]);

    let flown = advanced(&fresh, 40);
    let back = past_of(&flown, 20);
    assert!(back.pattern().without(flown.pattern()).is_empty());
    assert!(flown.pattern().without(back.pattern()).is_empty(), "the trail has a hole");

    let marked = in_rule("LifeHistory", ".C5.F$2.C4.F$3C!");
    let back = past_of(&marked, 40);
    assert_eq!(states(&back), [1, 1, 1, 1, 1, 4, 4, 4, 4, 4, 6, 6]);
    assert_eq!(advanced(&back, 40).pattern().within(marked.pattern()), *marked.pattern());

    let coloured = in_rule("LifeSuper", ".I7.M$2.I7.M$3I5.3M2$20.T!");
    assert_eq!(states(&past_of(&coloured, 40)), states(&coloured));
}

#[test]
fn a_gun_that_fires_into_a_wall_goes_back() {
    let mut wall = Builder::default();
    Rect::new(20, 30, 50, 1).points().for_each(|point| wall.add_cell(point, 6));
    let gun = scene("LifeHistory", &[(GOSPER_GUN, 0, 0)]);
    let gun = gun.with_pattern(&gun.pattern().overlaid(&wall.finish()));
    for phase in (0..30).step_by(4) {
        past_of(&advanced(&gun, 200 + phase), 9);
    }
}
