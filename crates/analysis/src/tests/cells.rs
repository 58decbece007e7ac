//! The stepper, fingerprints and explanations, against the oracle.

use super::*;
use crate::objects::{Stepper, cells_of};
use crate::run::fingerprint;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_stepper_agrees_with_the_oracle(world in any_world(any_topology())) {
        prop_assume!(world.rule().bit_logic().is_some());
        let stepper = Stepper::new(world.rule()).unwrap();
        let mut cells = cells_of(world.pattern());
        for age in 0..3 {
            cells = stepper.step(&cells, world.topology(), world.generation() + age);
        }
        prop_assert_eq!(cells, cells_of(oracle::advance(&world, 3).pattern()));
    }

    #[test]
    fn an_explanation_foretells_the_next_generation(world in any_world(any_topology())) {
        // Wolfram's rules are logic on bits too, but have words of their own.
        prop_assume!(world.rule().bit_logic().is_some() && !world.rule().to_string().starts_with('W'));
        let next = oracle::advance(&world, 1).pattern().clone();
        let some_cells = [world.pattern(), &next].map(|p| p.points().into_iter().step_by(23));
        for point in some_cells.into_iter().flatten() {
            let explanation = world.explain(point);
            let fate = explanation.fate.to_string();
            let lives = fate.ends_with("is born") || fate.ends_with("lives on");
            prop_assert_eq!(lives, next.state(point) == 1);
            let living = explanation.neighbours.iter().filter(|&&p| world.pattern().state(p) == 1);
            let opening = match world.pattern().state(point) {
                0 | 1 => format!("{} living neighbour", living.count()),
                _ => "A dying cell".to_owned(),
            };
            prop_assert!(fate.starts_with(&opening), "{}", fate);
        }
    }
}

#[test]
fn a_death_is_put_down_to_its_cause() {
    for (rule, picture, fate) in [
        ("Life", "... .OO ...", "1 living neighbour: lonely, dies"),
        ("Life", "OOO OO. ...", "4 living neighbours: overcrowded, dies"),
        ("Life", "OOO ... ...", "3 living neighbours: a cell is born"),
        ("Life", "OO. ... ...", "2 living neighbours: stays empty"),
        ("Seeds", "... .OO ...", "1 living neighbour: dies in this game"),
        ("B3/S24", "OOO .O. ...", "3 living neighbours: dies in this game"),
        ("tlife", "... OOO ...", "2 living neighbours: dies in this game"),
        ("Duel1", "... ... OO.", "Side 1 leads by 2"),
    ] {
        let world = scene(rule, &[(picture, 0, 0)]);
        assert_eq!(world.explain(Point::new(1, 1)).fate.to_string(), fate, "{rule} {picture}");
    }
    let fading = advanced(&scene("/2/3", &[("O", 0, 0)]), 1);
    let fate = fading.explain(Point::default()).fate.to_string();
    assert_eq!(fate, "A dying cell: it fades, and counts as no neighbour");
}

#[test]
fn neighbours_follow_the_rule_and_the_grid() {
    let neighbours = |rule| scene(rule, &[]).explain(Point::new(-5, -5)).neighbours;
    assert!(neighbours("Life:T10,10").contains(&Point::new(4, 4)));
    let counts = ["Life:P10,10", "B2/S1V", "B2/S34H", "Life:P4,4"].map(|r| neighbours(r).len());
    assert_eq!(counts, [3, 4, 6, 0]);
}

#[test]
fn a_fingerprint_ignores_position_only_in_the_plane() {
    let print = |rule, x| {
        fingerprint(&scene(rule, &[(GLIDER, x, 3), (BLOCK, x - 40, 9)]), 99).unwrap().hash
    };
    assert_eq!(print("Life", 0), print("Life", -(1 << 40) + 7));
    assert_ne!(print("Life:T200,200", 0), print("Life:T200,200", 1));
    assert_eq!(print("Whirl", 0), print("Whirl", 2));
    assert_ne!(print("Whirl", 0), print("Whirl", 1));
    let huge = life("").with_pattern(&Pattern::filled(Rect::centred(1 << 30, 1 << 30)));
    assert_eq!(fingerprint(&huge, 1000), None);
}
