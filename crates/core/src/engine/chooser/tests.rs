use super::*;
use crate::Rect;
use crate::testing::{GLIDER, rng, world};

const REMAINING: u64 = 10_240;

fn race_in(world: &World, has_many_states: bool) -> Race {
    let mut race = Race::new(3, world, has_many_states);
    race.enter(1, true);
    race
}

fn next(race: &Race, running: usize) -> usize {
    race.next_turn(REMAINING, Some(running)).place
}

/// One of many states, whose steady engine has taken a millisecond for each generation.
fn after_a_steady_turn() -> Race {
    let mut race = race_in(&World::default(), true);
    assert_eq!(next(&race, 0), 0);
    race.record(0, 20, 0.02);
    assert_eq!(next(&race, 0), 1);
    race
}

/// The seconds that a run takes, if each engine has a steady pace.
fn seconds_for(mut race: Race, mut remaining: u64, paces: [f64; 3]) -> f64 {
    let (mut running, mut seconds) = (None, 0.0);
    while remaining > 0 {
        let Turn { place, time, generations } = race.next_turn(remaining, running);
        let done = ((time.as_secs_f64().min(0.02) / paces[place]) as u64).clamp(1, generations);
        race.record(place, done, done as f64 * paces[place]);
        (running, remaining) = (Some(place), remaining - done);
        seconds += done as f64 * paces[place];
    }
    seconds
}

#[test]
fn the_race_costs_under_a_tenth_beside_the_best_engine() {
    let generations = 1 << 24;
    for paces in [[1e-6, 1e-4, 1e-3], [1e-4, 1e-6, 1e-5], [1e-3, 1e-5, 1e-6], [1e-6, 2e-6, 4e-6]] {
        let mut race = race_in(&world(GLIDER, "Life", ""), false);
        race.enter(2, true);
        let best = paces.into_iter().fold(f64::MAX, f64::min) * generations as f64;
        let ratio = seconds_for(race, generations, paces) / best;
        assert!(ratio < 1.1, "{paces:?}: {ratio}");
    }
}

#[test]
fn a_soup_begins_on_the_steady_engine() {
    let glider = world(GLIDER, "Life", "");
    let soup = glider.with_pattern(&Pattern::random(Rect::centred(200, 200), 0.5, &mut rng(1)));
    let first = |world| race_in(world, false).next_turn(1 << 40, None).place;
    assert_eq!([first(&glider), first(&soup)], [1, 0]);
}

#[test]
fn a_leaper_takes_over_with_a_round_number_of_generations_left() {
    let mut race = race_in(&world(GLIDER, "Life", ""), false);
    race.record(0, 1000, 0.001);
    let turn = race.next_turn((1 << 30) + 77, Some(0));
    assert_eq!((turn.place, turn.generations), (0, 77));
    assert_eq!(race.next_turn(1 << 30, Some(0)).place, 1);
}

#[test]
fn a_trial_that_is_put_off_comes_again_later() {
    let mut race = after_a_steady_turn();
    race.put_off(1, REMAINING);
    assert_eq!(next(&race, 0), 0);
    race.record(0, 1000, 1.0);
    assert_eq!(next(&race, 0), 1);
}

#[test]
fn the_last_entrant_stays_in() {
    let mut race = after_a_steady_turn();
    race.enter(2, true);
    assert!(race.withdraw(0) && race.withdraw(1));
    race.enter(1, true);
    race.enter(2, false);
    assert!(!race.withdraw(2));
    assert_eq!(next(&race, 1), 2);
}

#[test]
fn a_slow_first_generation_is_not_taken_for_the_pace() {
    let mut race = race_in(&World::default(), true);
    race.record(0, 1, 0.02);
    assert_eq!(next(&race, 0), 0);
}

#[test]
fn a_leaper_that_is_ahead_may_finish_a_long_step() {
    for (generations, place) in [(60, 1), (10, 0)] {
        let mut race = after_a_steady_turn();
        race.record(1, generations, 0.1);
        race.record(1, 0, 0.6);
        assert_eq!(next(&race, 1), place);
    }
}

#[test]
fn a_leaper_that_only_seemed_slow_because_the_pattern_grew_is_taken_back() {
    for (generations, place) in [(4, 1), (20, 0)] {
        let mut race = after_a_steady_turn();
        race.record(1, 500, 2.0);
        assert_eq!(next(&race, 1), 0);
        race.record(0, generations, 0.02);
        assert_eq!(next(&race, 0), place);
    }
}
