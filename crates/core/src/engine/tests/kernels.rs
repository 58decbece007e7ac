//! The bit kernels of Margolus, Super and Investigator rules.

use super::*;
use crate::Rule;
use crate::pattern::Builder;
use proptest::sample::{select, subsequence};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn on_grid(rule: Rule, topology: Topology) -> World {
    let is_allowed = rule.definition().check_grid(topology).is_ok();
    let topology = if is_allowed { topology } else { "T66+3,30".parse().unwrap() };
    World::new(&Pattern::default(), rule, topology)
}

fn any_margolus_rule() -> impl Strategy<Value = Rule> {
    (vec(0..16u8, 16), any::<bool>()).prop_map(|(mut table, flashes)| {
        table[0] = 0;
        if flashes {
            (table[0], table[15]) = (15, 0);
        }
        let entries: Vec<String> = table.iter().map(u8::to_string).collect();
        format!("M{}", entries.join(",")).parse().unwrap()
    })
}

fn any_grid() -> impl Strategy<Value = Topology> {
    prop_oneof![Just(Topology::INFINITE), any_topology()]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn blocks_line_up_at_any_place_and_time(
        rule in any_margolus_rule(), topology in any_grid(), seed: u64, legs in any_legs(),
    ) {
        let empty = on_grid(rule, topology).at_generation(seed % 2);
        let start = empty.with_pattern(&soup_in(&empty, seed));
        check_legs(&start, Choice::Direct, &legs)?;
        check_legs(&start, Choice::HashLife, &legs)?;
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Few states at a time, so that each meets its own kind as well as the others.
    #[test]
    fn every_mark_acts_on_every_other(
        base in select(vec!["Life", "B2/S34H", "B12/S1V", "B2ce3/S23-q"]),
        kind in select(vec!["Super", "Super", "Investigator"]),
        states in subsequence((1..26u8).collect::<Vec<_>>(), 1..8),
        topology in any_grid(),
        seed: u64,
    ) {
        let empty = on_grid(format!("{base}{kind}").parse().unwrap(), topology);
        let (rng, mut cells) = (&mut rng(seed), Builder::default());
        let share_of_ones = rng.random_range(0.0..0.6);
        let area = empty.topology.area().intersection(Rect::centred(24, 24)).unwrap();
        for point in Pattern::random(area, 0.45, rng).points() {
            let state = states.choose(rng).unwrap() % empty.rule.states() as u8;
            cells.add_cell(point, if rng.random_bool(share_of_ones) { 1 } else { state });
        }
        let start = empty.with_pattern(&cells.finish());
        let choice = if seed.is_multiple_of(2) { Choice::Direct } else { Choice::HashLife };
        check_legs(&start, choice, &[1, 1, 4])?;
    }
}
