//! The rules in which a pattern does the same.

use super::*;
use lifeforms_core::rule::life::{Condition, RuleRange};
use rand::RngExt;

const GLIDER_RANGE: [&str; 2] = ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"];

fn range_of(world: &World) -> Result<RuleRange, String> {
    let range = rule_range(world, &identified(world), Budget::STANDARD, &Cancel::never());
    range.map_err(|reason| reason.to_string())
}

fn spelt(world: &World) -> [String; 2] {
    let range = range_of(world).unwrap();
    [range.min, range.max].map(|rule| rule.to_string())
}

/// Whether the ordinary engine gives the same cells in another rule, at each of so many generations.
fn does_the_same(world: &World, rule: &Rule, generations: u64) -> bool {
    let mut pair = [world.clone(), world.with_rule(rule.clone())].map(Simulation::new);
    (0..generations).all(|_| {
        let [one, other] = pair.each_mut().map(|it| it.run_for(1, &Cancel::never()).unwrap());
        one.pattern() == other.pattern()
    })
}

/// Runs a world in both ends of its range, in random rules between, and in every rule one step outside.
#[track_caller]
fn check_range(world: &World, range: &RuleRange, generations: u64, seed: u64) {
    let rule = world.rule();
    let conditions = match rule.definition().tiling() {
        Tiling::Hexagonal => Condition::arrangements(&"B2/S34H".parse().unwrap()),
        _ => Condition::arrangements(&Rule::life()),
    };
    let (fixed, free): (Vec<Condition>, _) =
        conditions.into_iter().partition(|it| range.needs(it) || range.forbids(it));
    let mut rng = rng(seed);
    let mut with_share = |share| {
        let chosen = free.iter().filter(|_| rng.random_bool(share));
        chosen.fold(range.min.clone(), |rule, it| it.toggled_in(&rule).unwrap())
    };
    let inside = [0.0, 0.3, 0.7, 1.0].map(&mut with_share);
    assert_eq!(inside[3].written_table(), range.max.written_table());
    for other in &inside {
        assert_eq!(range.admits(other), Some(true));
        assert!(does_the_same(world, other, generations), "{other} is inside, for {world:?}");
    }
    // B0, and with it S8, change what the stored cells mean, so those cannot be compared.
    let has_b0 = rule.written_table().unwrap().get(0);
    let is_background = |it: &Condition| match it.is_birth {
        true => it.count == 0,
        false => has_b0 && it.count == neighbour_count(rule),
    };
    for condition in fixed.iter().filter(|it| !is_background(it)) {
        let other = condition.toggled_in(&inside[1]).unwrap();
        assert!(range.admits(&other) == Some(false) && range.is_broken_by(condition, &other));
        assert!(!does_the_same(world, &other, generations), "{condition} is free, for {world:?}");
    }
}

fn neighbour_count(rule: &Rule) -> u32 {
    if rule.definition().tiling() == Tiling::Hexagonal { 6 } else { 8 }
}

#[test]
fn the_glider_has_its_published_range_wherever_it_flies() {
    for game in ["Life", "B36/S23", "LifeHistory", "LifeSuper", "Life:T20,20", "Life:K20*,20"] {
        assert_eq!(spelt(&scene(game, &[(GLIDER, 0, 0)])), GLIDER_RANGE, "{game}");
    }
    assert_eq!(spelt(&scene("Life:P20,20", &[(GLIDER, -10, -10)])), GLIDER_RANGE);
    assert_eq!(spelt(&advanced(&life(GLIDER), 3)), GLIDER_RANGE);
}

#[test]
fn small_patterns_have_the_ranges_that_their_squares_give() {
    assert_eq!(spelt(&life(BLOCK)), ["B/S3a", "B1e2-a345678/S012345678"]);
    assert_eq!(spelt(&life("O")), ["B/S", "B2345678/S12345678"]);
    assert_eq!(spelt(&scene("23/3/4", &[(BLOCK, 0, 0)])), ["3a//4", "012345678/1e2-a345678/4"]);
    assert_eq!(spelt(&scene("B2/S0H", &[("O", 0, 0)])), ["B/S0H", "B23456/S0123456H"]);
    // Nothing is beside this block, so nothing there can be born.
    assert_eq!(spelt(&scene("Life:P2,2", &[(BLOCK, -1, -1)])), ["B/S3a", "B12345678/S012345678"]);
}

#[test]
fn a_ship_that_passes_a_block_long_after_settling_narrows_the_range() {
    let mut narrowed = 0;
    for lane in 5..10 {
        let world = scene("Life", &[(GLIDER, 0, 0), (BLOCK, 150 + lane, 150)]);
        if matches!(identified(&world), Ending::Settles { generation: 0, .. }) {
            let range = range_of(&world).unwrap();
            narrowed += u32::from(range.max.to_string() != GLIDER_RANGE[1]);
            assert!(does_the_same(&world, &range.max, 800), "{lane}");
        }
    }
    assert!(narrowed > 0);
}

#[test]
fn a_gun_has_one_range_in_the_plane_and_on_a_grid() {
    let gun = life(GOSPER_GUN);
    check_range(&gun, &range_of(&gun).unwrap(), 300, 0);
    assert_eq!(spelt(&scene("Life:T100,100", &[(GOSPER_GUN, -18, -4)])), spelt(&gun));
}

#[test]
fn where_there_is_no_range_the_reason_is_given() {
    // A cell is born to the right of a living one, and nothing survives.
    let drift =
        "MAPAAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////w";
    let wall = read("x = 4, y = 2, rule = LifeHistory\n2A.F$2A!");
    for (world, reason) in [
        (World::plane_in(Rule::life()), "An empty board has no range of rules."),
        (scene("WireWorld", &[(BLOCK, 0, 0)]), "Only Life and its kin have ranges of rules."),
        (wall, "A pattern with walls has no range of rules."),
        (
            scene(drift, &[("O", 0, 0)]),
            "It does the same in no rule that treats all directions alike.",
        ),
    ] {
        assert_eq!(range_of(&world).unwrap_err(), reason);
    }
    let world = life(R_PENTOMINO);
    let within = |ending: &Ending, budget, cancel: &Cancel| {
        rule_range(&world, ending, budget, cancel).unwrap_err().to_string()
    };
    let (ending, never) = (identified(&world), Cancel::never());
    assert!(within(&Ending::Unknown { after: 9 }, Budget::STANDARD, &never).contains("not known"));
    assert!(within(&ending, Budget::STANDARD.with_work(9_000), &never).contains("too large"));
    assert!(within(&ending, Budget::STANDARD, &cancelled()).contains("too large"));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_pattern_does_the_same_inside_its_range_and_not_one_step_outside(
        rule in prop::sample::select(&[
            "Life", "B36/S125", "tlife", "B2-a/S12", "23/3/3", "B2/S34H", "B2o/S2m34H", "B2/S013V",
            "B0123478/S01234678", "B01245/S0125", "B0124/S024H",
        ][..]),
        grid in prop::sample::select(&["", "", "", "T7,6", "P6,6", "K6*,6"][..]),
        generation in 0..2u64,
        seed: u64,
    ) {
        let cells = Pattern::random(Rect::centred(4, 4), 0.5, &mut rng(seed));
        let world = World::new(&cells, rule.parse().unwrap(), grid.parse().unwrap());
        let world = world.at_generation(generation);
        let budget = Budget { generations: 600, ..Budget::STANDARD };
        let ending = identify(&world, budget, &Cancel::never()).unwrap();
        let is_taken_in_plane = !grid.is_empty() && ending.identity().is_some_and(|it| it.is_moving());
        prop_assume!(!is_taken_in_plane && !matches!(ending, Ending::Empty | Ending::Unknown { .. }));
        let range = rule_range(&world, &ending, budget, &Cancel::never()).unwrap();
        check_range(&world, &range, ending.lifespan(generation).unwrap_or(0) + 200, seed);
    }
}
