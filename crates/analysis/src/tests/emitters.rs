//! Guns, rakes and puffers.

use super::*;

const GOSPER_SUMMARY: &str = "Gosper glider gun · period 30 · fires a glider south-east";
/// It eats the gliders of a Gosper gun at the origin if its y is 14 less than its x.
const EATER: &str = "OO.. O.O. ..O. ..OO";

fn classic(name: &str) -> World {
    classics().iter().find(|classic| classic.name == name).unwrap().document().world
}

fn emitter(world: &World) -> Option<Identity> {
    match identified(world) {
        Ending::Emits(emitter) => Some(emitter.identity),
        _ => None,
    }
}

fn summary(world: &World) -> String {
    emitter(world).unwrap().summary().to_string()
}

/// The objects on a board after the longest look, and how many cells are in none.
fn seen_thoroughly(world: &World) -> (String, u128) {
    let survey = survey_thoroughly(world, Budget::STANDARD, &Cancel::never(), |_| {}).unwrap();
    (listed(&survey.census()), survey.active.population())
}

#[test]
fn a_gun_is_known_in_any_phase_and_orientation_and_with_its_stream_out() {
    assert_eq!(summary(&life(GOSPER_GUN)), GOSPER_SUMMARY);
    for (generation, turn) in [(7, Symmetry::CLOCKWISE), (311, Symmetry::FLIP_TOP_BOTTOM)] {
        let later = advanced(&life(GOSPER_GUN), generation);
        let gun = emitter(&later.with_pattern(&later.pattern().transformed(turn))).unwrap();
        assert_eq!((gun.name, gun.period), (Some("Gosper glider gun"), 30));
        assert_eq!(gun.ship_headings, [turn.apply(Point::new(1, 1))]);
    }
}

#[test]
fn a_gun_is_found_under_a_rule_that_is_not_logic_on_bits() {
    // Life, as a rule of range 2 that gives its outer ring no weight.
    let rule = "R2,C2,S2-3,B3,NW0000001110010100111000000";
    let world = scene(rule, &[(GOSPER_GUN, 0, 0)]);
    assert!(world.rule().bit_logic().is_none());
    assert_eq!(summary(&world), "Gun · period 30 · fires a spaceship south-east");
}

#[test]
fn a_rake_leaves_only_ships() {
    let puffer = summary(&classic("Blinker puffer"));
    assert_eq!(puffer, "Blinker puffer · c/2 · period 8 · leaves blinkers");
    let rake = emitter(&classic("Space rake")).unwrap();
    assert_eq!((rake.kind, &*listed(&rake.output)), (ObjectKind::Rake, "1 Glider"));
}

#[test]
fn what_lies_around_a_gun_does_not_lengthen_its_period() {
    let world = scene("Life", &[(GOSPER_GUN, 0, 0), ("xp4_37bkic", -40, 0), (GLIDER, 0, 60)]);
    let gun = emitter(&world).unwrap();
    assert_eq!((gun.kind, gun.period, &*listed(&gun.output)), (ObjectKind::Gun, 30, "1 Glider"));
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_is_no_gun() {
    let world = scene("Life", &[(GOSPER_GUN, 0, 0), (EATER, 535, 521)]);
    assert!(matches!(identified(&world), Ending::Settles { .. }));
}

#[test]
fn a_forecast_tells_a_gun_from_what_becomes_one() {
    for (world, is_present) in
        [(life(GOSPER_GUN), true), (classic("Block-laying switch engine"), false)]
    {
        assert!(matches!(foreseen(&world), Ending::Emits(it) if it.is_present == is_present));
    }
}

#[test]
fn a_gun_in_a_round_world_is_a_gun_until_its_gliders_come_round() {
    let world = scene("Life:T100,100", &[(GOSPER_GUN, 30, 45)]);
    assert_eq!(summary(&world), GOSPER_SUMMARY);
    let foreseen = foreseen(&world);
    let Ending::BreaksDown { after, ref ending, .. } = foreseen else { panic!("{foreseen:?}") };
    let is_whole =
        |generation| world.pattern().without(advanced(&world, generation).pattern()).is_empty();
    assert_eq!([after, after + 30].map(is_whole), [true, false]);
    assert_eq!(foreseen.as_of(after), &**ending);
}

#[test]
fn a_long_look_finds_guns_among_other_objects() {
    for rule in ["Life", "Life:T200,200"] {
        let world = advanced(&scene(rule, &[(GOSPER_GUN, 0, 0), (BLOCK, 0, -30)]), 101);
        let objects = "3 Glider, 1 Block, 1 Gosper glider gun".to_owned();
        assert_eq!(seen_thoroughly(&world), (objects, 0), "{rule}");
    }
}

#[test]
fn a_long_look_finds_periods_that_a_quick_one_misses() {
    let mut pieces = vec![(QUEEN_BEE_SHUTTLE, 0, -40)];
    pieces.extend((0..1500).map(|index| (BLOCK, index % 40 * 5, index / 40 * 5)));
    let world = scene("Life", &pieces);
    assert!(!surveyed(&world).active.is_empty());
    assert_eq!(seen_thoroughly(&world), ("1500 Block, 1 Trans-queen bee shuttle".to_owned(), 0));
}

#[test]
fn marks_are_looked_past_unless_there_is_a_wall() {
    let marked = |world: &World| advanced(&world.with_rule("LifeHistory".parse().unwrap()), 60);
    assert_eq!(summary(&marked(&life(GOSPER_GUN))), GOSPER_SUMMARY);
    assert_eq!(seen_thoroughly(&marked(&life(GLIDER))), ("1 Glider".to_owned(), 0));
    let walled = read("x = 9, y = 2, rule = LifeHistory\n2A6.F$2A!");
    let survey = survey_thoroughly(&walled, Budget::STANDARD, &Cancel::never(), |_| {});
    assert_eq!(survey.unwrap().coverage, Coverage::Walls);
}

#[test]
fn a_seed_is_named_after_what_it_becomes() {
    assert_eq!(emitter(&classic("Time bomb")).unwrap().name, None);
    assert_eq!(
        summary(&classic("One-line growth")),
        "2 × Block-laying switch engine · c/12 · period 288 · leaves blocks"
    );
}

#[test]
fn like_puffers_are_counted_unless_one_will_run_into_the_other() {
    let puffer = classic("Blinker puffer");
    let ahead = emitter(&puffer).unwrap().displacement;
    let pair = |distance: i64| {
        let one = puffer.pattern().translated(Point::new(ahead.x * distance, ahead.y * distance));
        let other = one.transformed(Symmetry::CLOCKWISE).transformed(Symmetry::CLOCKWISE);
        puffer.with_pattern(&one.overlaid(&other))
    };
    assert_eq!(summary(&pair(20)), "2 × Blinker puffer · c/2 · period 8 · leaves blinkers");
    assert_eq!(seen_thoroughly(&pair(20)), ("2 Blinker puffer".to_owned(), 0));
    assert_eq!(emitter(&pair(-300)), None);
}

#[test]
fn guns_whose_common_period_is_long_are_one_gun() {
    let slower = classic("AK-94").pattern().translated(Point::new(300, -900));
    let world = classic("New gun");
    let gun = emitter(&world.with_pattern(&world.pattern().overlaid(&slower))).unwrap();
    assert_eq!((gun.kind, gun.period), (ObjectKind::Gun, 2162));
}

#[test]
fn a_ship_of_switch_engines_with_no_name_of_its_own_is_a_cordership() {
    let one = classic("Two-engine Cordership");
    assert_eq!(identity(&one).name, Some("2-engine Cordership"));
    let beside = one.pattern().translated(Point::new(200, 0));
    let pair = World::new(&one.pattern().overlaid(&beside), one.rule().clone(), Topology::INFINITE);
    assert_eq!(identity(&pair).name, Some("Cordership"));
}
