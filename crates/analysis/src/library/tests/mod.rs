mod circuit;
mod claim;

use super::*;
use crate::{Budget, Ending, identify};
use lifeforms_core::GAMES;
use lifeforms_core::rule::life::Ticks;
use std::collections::BTreeSet;

/// Every classic, with what its file claims of it.
fn claimed() -> impl Iterator<Item = (&'static Classic, &'static Claim)> {
    classics().iter().map(|classic| (classic, &classic.claim))
}

fn named(name: &str) -> &'static Classic {
    classics().iter().find(|classic| classic.name == name).unwrap()
}

#[test]
fn every_classic_does_what_it_claims_in_its_own_world() {
    let is_true = |(classic, claim): &(&Classic, &Claim)| {
        claim.suits(classic.category) && claim.holds_for(&classic.document().world)
    };
    let untrue = claimed().filter(|entry| !is_true(entry));
    assert_eq!(untrue.map(|(classic, _)| &*classic.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn guns_and_puffers_are_recognised_with_the_periods_that_they_claim() {
    for (Classic { name, category, world, .. }, claim) in claimed() {
        let (period, [x, y]) = match (category, claim) {
            (Category::Gun, &Claim::Fires(period)) => (period, [0, 0]),
            (Category::Puffer, &Claim::Trails { period, shift }) => (period, shift),
            _ => continue,
        };
        let verdict = identify(world, Budget::STANDARD, &Cancel::never());
        let Some(Ending::Emits(emitter)) = verdict else { panic!("{name}: {verdict:?}") };
        let found = emitter.identity;
        assert_eq!((found.period, found.displacement), (period, Point::new(x, y)), "{name}");
        // A seed need not lend its name to what it grows into.
        assert!(found.name == Some(name) || !emitter.is_present, "{name}");
    }
}

#[test]
fn a_claim_that_is_nearly_true_fails() {
    for (name, claim) in [
        ("Blinker", Claim::Still),
        ("Pulsar", Claim::Repeats(6)),
        ("Glider", Claim::Flies { period: 4, shift: [0, 1] }),
        ("Gosper glider gun", Claim::Fires(60)),
        ("Queen bee shuttle", Claim::Fires(30)),
        ("Gosper glider gun", Claim::GrowsQuadratically { from: 300 }),
        ("Blinker puffer", Claim::Trails { period: 8, shift: [0, -3] }),
        ("R-pentomino", Claim::Settles(1102)),
        ("R-pentomino", Claim::Settles(1104)),
        ("Diehard", Claim::Vanishes(131)),
        ("Whirlpool", Claim::LocksIn { from: 28, period: 8 }),
        ("One-way wires", Claim::Signals { period: 12, electrons: vec![[40, 9, 1]] }),
        ("Road builder", Claim::Builds { from: 1, period: 104, shift: [-2, 2] }),
        ("Langton's loop", Claim::Reproduces { after: 150, copy: [11, 0] }),
        ("Orbium unicaudatus", Claim::Weighs(60)),
        ("Rule 30 pyramid", Claim::Draws(98)),
        ("Rule 30 wallpaper", Claim::RowsRepeat { period: 30, shift: 0 }),
    ] {
        assert!(!claim.holds_for(&named(name).world), "{name}: {claim:?}");
    }
}

#[test]
fn a_circuit_part_fails_with_another_time_another_output_or_a_cell_missing() {
    use show::Conduction;
    let claim_of = |name| match &named(name).claim {
        Claim::Conducts(conduction) => conduction.clone(),
        claim => panic!("{claim:?}"),
    };
    for (name, claim) in [
        ("Fx77", Conduction { after: 76, ..claim_of("Fx77") }),
        ("Fx77", Conduction { herschel_out: Some("F".into()), ..claim_of("Fx77") }),
        ("Snark", Conduction { after: 60, ..claim_of("Snark") }),
        ("Snark", Conduction { gliders_out: vec![[-1, 1]], ..claim_of("Snark") }),
        ("Snark", Conduction { next_after: Some(42), ..claim_of("Snark") }),
    ] {
        assert!(!claim.holds_for(named(name).world.pattern()), "{name}: {claim:?}");
    }
    let snark = named("Snark").world.pattern();
    let lowest = snark.points().into_iter().max_by_key(|point| point.y);
    assert!(!claim_of("Snark").holds_for(&snark.without(&lowest.into_iter().collect())));
}

#[test]
fn a_conduit_is_named_after_its_turn_and_its_time() {
    for (Classic { name, about, .. }, claim) in claimed() {
        if let Claim::Conducts(conduction) = claim
            && let Some(letters) = conduction.herschel_out.as_ref().filter(|_| name != "Syringe")
        {
            let head_start = if about.contains("three steps early") { 3 } else { 0 };
            assert_eq!(*name, format!("{letters}{}", conduction.after - head_start));
        }
    }
}

#[test]
fn every_number_in_a_description_is_one_that_was_checked() {
    for (Classic { name, about, world, .. }, claim) in claimed() {
        let (generations, squares) = claim.figures();
        let words: Vec<_> =
            about.split(' ').map(|word| word.replace([',', '.', ':'], "")).collect();
        for (index, word) in words.iter().enumerate() {
            let Ok(number) = word.parse::<u64>() else { continue };
            let checked = match words[index + 1].trim_end_matches('s') {
                "generation" => generations,
                "square" => squares,
                "cell" => Some(world.pattern().population() as u64),
                _ => None,
            };
            assert_eq!(Some(number), checked, "{name}: {about}");
        }
    }
}

#[test]
fn there_are_over_a_hundred_and_some_for_every_game() {
    let names: BTreeSet<_> = classics().iter().map(|classic| &classic.name).collect();
    assert!(names.len() >= 100 && names.len() == classics().len());
    for (index, game) in GAMES.iter().enumerate() {
        let rule = game.rule();
        let count = classics().iter().filter(|it| it.rule().is_same_game_as(&rule)).count();
        let is_unlike_life = Ticks::of(&game.rule()).is_none() && game.name != "tlife";
        let needs_two = is_unlike_life && game.rule().ants().is_none();
        let least = if index < 4 { 3 } else { 1 + usize::from(needs_two) };
        assert!(count >= least, "{}", game.name);
    }
}

#[test]
fn a_document_is_centred_and_credited() {
    let Document { world, name, author, comments } = classics()[1].document();
    assert_eq!((&*name, &*author), ("Gosper glider gun", "Bill Gosper, 1970"));
    assert!(comments.contains("every 30 generations"));
    assert_eq!(world.pattern().bounds(), Some(lifeforms_core::Rect::centred(36, 9)));
    assert_eq!(world.rule_with_grid(), "B3/S23");
    assert_eq!(named("Bomber").document().world.rule_with_grid(), "B36/S23:T100,100");
}

#[test]
fn an_eater_is_stamped_without_its_glider() {
    for eater in classics().iter().filter(|classic| classic.category == Category::Eater) {
        let [shown, stamped] = [eater.document(), eater.stamp()].map(|it| it.world);
        assert_eq!(shown.pattern().without(stamped.pattern()).population(), 5);
        assert!(stamped.pattern().without(shown.pattern()).is_empty());
    }
}

#[test]
fn a_card_may_show_a_later_generation_than_the_one_that_opens() {
    let height = |world: World| world.pattern().bounds().unwrap().height;
    let pyramid = named("Rule 30 pyramid");
    assert_eq!([height(pyramid.document().world), height(pyramid.portrait())], [1, 37]);
    assert_eq!(named("Glider").portrait(), named("Glider").document().world);
}
