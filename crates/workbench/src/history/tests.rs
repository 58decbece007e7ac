use super::*;
use lifeforms_core::testing::{rng, world};
use lifeforms_core::{Pattern, Rect, Simulation};

fn soup(side: i64, seed: u64) -> World {
    World::default().with_pattern(&Pattern::random(Rect::centred(side, side), 0.5, &mut rng(seed)))
}

fn seething() -> World {
    let empty = world("", "Seeds", "T100,100");
    empty.with_pattern(&Pattern::random(Rect::centred(100, 100), 0.2, &mut rng(3)))
}

#[test]
fn a_long_run_keeps_to_the_budget_with_no_long_gaps() {
    let mut history = History::new(Document::new(seething()), 1);
    let mut simulation = Simulation::new(seething());
    for _ in 0..5000 {
        simulation.advance(20).unwrap();
        let world = simulation.world();
        history.note_passed(&world, Some(world.pattern().bytes()));
        history.travel(world);
        assert!(history.memory.bytes() <= 1 << 20);
    }
    let timeline = history.timeline();
    assert_eq!((timeline.first(), timeline.last()), (0, 100_000));
    let replay = |generation| generation - timeline.checkpoint_for(generation).generation();
    assert!((0..100_000).step_by(7).all(|generation| replay(generation) < 2000));
    assert!((99_900..100_000).all(|generation| replay(generation) < 100));
    assert!((500..2048).contains(&timeline.samples().len()));
}

#[test]
fn running_a_board_larger_than_the_budget_costs_no_small_undo_step() {
    let drawing = Document::new(seething());
    let mut history = History::new(drawing.clone(), 1);
    let huge = |seed| soup(1600, seed).at_generation(seed);
    history.begin_step();
    history.start_over(Document::new(huge(0)), Origin::Given);
    for world in (1..4).map(huge) {
        history.travel(world.clone());
        history.note_passed(&world, Some(world.pattern().bytes()));
    }
    history.undo();
    history.undo();
    assert_eq!(*history.document(), drawing);
}

#[test]
fn the_oldest_undo_steps_go_when_the_budget_is_spent() {
    let mut history = History::new(Document::default(), 1);
    let soup = |seed| soup(300, seed);
    for seed in 0..100 {
        history.begin_step();
        history.start_over(Document::new(soup(seed)), Origin::Given);
        assert!(history.memory.bytes() <= 1 << 20);
    }
    let mut seed = 99;
    while history.can_undo() {
        history.undo();
        seed -= 1;
        assert_eq!(*history.world(), soup(seed));
    }
    assert!((60..90).contains(&seed), "{seed}");
}

#[test]
fn the_start_outlasts_any_number_of_edits() {
    let soup = |generation| soup(600, generation).at_generation(generation);
    let mut history = History::new(Document::new(soup(0)), 1);
    for generation in 1..40 {
        history.edit(soup(generation));
    }
    assert!(history.timeline().first() > 0);
    assert_eq!(history.timeline().start().world, soup(0));

    let mut resumed = History::new(Document::default(), 256);
    resumed.resume(history.summary());
    assert_eq!(resumed.timeline().first(), history.timeline().first());
    assert_eq!(resumed.timeline().start().world, soup(0));
}
