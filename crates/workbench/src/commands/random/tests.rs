use super::*;
use lifeforms_core::testing::cells_of;
use lifeforms_core::{Point, Simulation, Topology, World};
use std::collections::BTreeSet;

fn made(game: &str, area: Rect, seed: u64) -> World {
    let rule = game.parse::<Rule>().unwrap();
    let start = start_in(&rule, area);
    let recipe =
        Recipe { start, rule: rule.clone(), area, density: 0.3, mirror: Mirror::Off, seed };
    let cells = recipe.cells();
    assert!(cells.bounds().is_none_or(|bounds| area.encloses(bounds)), "{game} in {area:?}");
    World::new(&cells, rule.clone(), Topology::sized(area.width as u32, area.height as u32, true))
}

fn after(world: &World, generations: u64) -> World {
    let mut simulation = Simulation::new(world.clone());
    simulation.advance(generations).unwrap();
    simulation.world()
}

fn count(world: &World, is_counted: impl Fn(u8) -> bool) -> usize {
    cells_of(world.pattern()).into_values().filter(|&state| is_counted(state)).count()
}

#[test]
fn the_games_that_a_soup_does_not_suit_are_still_busy_after_a_while() {
    for game in ["Bugs", "WireWorld", "Langton's Ant", "Langton's Loops"] {
        let later = after(&made(game, Rect::centred(100, 100), 1), 60);
        assert!(after(&later, 2).pattern() != later.pattern(), "{game}");
    }
}

#[test]
fn blobs_are_solid() {
    let area = Rect::centred(70, 30);
    let cells = made("Bugs", area, 1).pattern().clone();
    let corner_of_blob = |cell: Point| {
        let Point { x, y } = cell - area.corner();
        area.corner() + Point::new(x / 4 * 4, y / 4 * 4)
    };
    assert!(area.points().all(|cell| cells.state(cell) == cells.state(corner_of_blob(cell))));
    assert!((700..1200).contains(&cells.population()));
}

#[test]
fn figures_are_whole_in_any_area_that_has_room() {
    for (side, seed) in [15, 16, 24, 49, 100].into_iter().zip(0..) {
        let area = Rect::centred(side, side + 3);
        assert!([86, 172].contains(&made("Langton's Loops", area, seed).pattern().population()));
        let ants = made("Langton's Ant", area, seed);
        assert!((1..=5).contains(&count(&ants, |state| state > 1)));
        assert_eq!(count(&ants, |state| state == 1), 0);
        let ants = made("LRRRRRLLR", area, seed);
        assert!((1..=5).contains(&count(&ants, |state| (9..13).contains(&state))));
        assert_eq!(count(&ants, |state| !(9..13).contains(&state)), 0);
    }
}

#[test]
fn electrons_keep_going_round_and_reach_every_wire() {
    for (side, seed) in [8, 13, 32].into_iter().zip(0..) {
        let start = made("WireWorld", Rect::centred(side, side + 5), seed);
        let mut idle = cells_of(start.pattern());
        let mut simulation = Simulation::new(after(&start, 300));
        for _ in 0..50 {
            simulation.advance(1).unwrap();
            let now = simulation.world().pattern().clone();
            idle.retain(|&cell, _| now.state(cell) != 1);
        }
        assert!(idle.is_empty() && !start.pattern().is_empty(), "{side}: {idle:?}");
    }
}

#[test]
fn mixed_states_have_every_state_and_the_users_density() {
    let wide = made("JvN29", Rect::centred(700, 20), 1);
    assert!((3900..4500).contains(&wide.pattern().population()));
    let states: BTreeSet<u8> = cells_of(wide.pattern()).into_values().collect();
    assert!(states.into_iter().eq(1..29));
}
