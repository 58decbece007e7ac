//! What must hold for every family.

use super::*;
use crate::Rect;
use crate::testing::{any_rule, rng, seeded};
use proptest::prelude::*;
use rand::RngExt;
use std::collections::BTreeSet;
use std::panic::{RefUnwindSafe, UnwindSafe};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_printed_rule_reads_back(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn a_rule_keeps_to_its_range_and_its_states(rule in any_rule(), x: i32, y: i32, seed: u64) {
        let definition = rule.definition();
        let phase = rule.phase_at(Point::new(x.into(), y.into()), seed);
        let offsets = definition.neighbours(phase);
        let reach = Rect::centred(1, 1).grown(definition.range().into());
        prop_assert!(offsets.iter().all(|&offset| reach.contains(offset)));
        prop_assert!(!offsets.contains(&Point::default()));
        prop_assert_eq!(definition.next_state(phase, 0, &vec![0; offsets.len()]), 0);

        let mut rng = rng(seed);
        let mut any_state = || rng.random_range(0..rule.states()) as u8;
        let neighbours: Vec<u8> = offsets.iter().map(|_| any_state()).collect();
        let next = definition.next_state(phase, any_state(), &neighbours);
        prop_assert!(u16::from(next) < rule.states());
    }

    #[test]
    fn a_pen_draws_states_that_have_names_of_their_own(rule in any_rule()) {
        let definition = rule.definition();
        let states = definition.pen_states();
        prop_assert!(states.iter().all(|&state| (1..rule.states()).contains(&state.into())));
        let names: BTreeSet<String> =
            states.iter().chain(&[0]).map(|&state| definition.state_name(state).to_string()).collect();
        prop_assert!(names.len() > 1 && names.len() == states.len() + 1);
    }
}

#[test]
fn games_are_spelled_as_they_print() {
    for game in &GAMES {
        assert_eq!(game.rule().to_string(), game.spelling);
        assert_eq!(game.name.parse(), Ok(game.rule()));
    }
}

#[test]
fn a_rule_is_a_plain_value() {
    fn distinct<T: Eq + hash::Hash + Send + Sync + UnwindSafe + RefUnwindSafe>(
        values: [T; 4],
    ) -> usize {
        std::collections::HashSet::from(values).len()
    }
    assert_eq!(distinct(["23/3", "Life", "Duel2", "Duel3"].map(|s| s.parse::<Rule>().unwrap())), 3);
}

#[test]
fn a_family_has_its_own_complaints_and_grids() {
    let complaint = "Duel99".parse::<Rule>().unwrap_err().to_string();
    assert_eq!(complaint, "the rule \"Duel99\" must have a range from 1 to 20");
    for (rule, grid, is_allowed) in [
        ("Duel2", "T5+1,5", true),
        ("Duel2", "K8*,8", false),
        ("Duel1", "K8*,8", true),
        ("Whirl", "T8,8", true),
        ("Whirl", "T8,7", false),
    ] {
        let outcome = rule.parse::<Rule>().unwrap().definition().check_grid(grid.parse().unwrap());
        assert_eq!(outcome.is_ok(), is_allowed, "{rule}:{grid}");
    }
}

#[test]
fn a_name_may_be_punctuated_unless_that_makes_another_name() {
    for (name, spelling) in [
        ("conway's_life", "B3/S23"),
        ("High-Life", "B36/S23"),
        ("Conway++", "B3/S234c"),
        ("leaplife", "B2n3/S23-q"),
        ("PedestrianLife", "B38/S23"),
        ("g4b2s345", "345/2/4"),
    ] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), spelling);
    }
    for name in ["Conway--", "Life+", "Life*"] {
        assert_eq!(name.parse::<Rule>().unwrap_err().unsupported(), Some(name));
    }
}
