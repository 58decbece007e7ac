use super::*;

const DIEHARD: &str = "......O. OO...... .O...OOO";

#[test]
fn start_shows_exactly_so_many_generations_and_then_carries_on() {
    let mut desk = Desk::with(GLIDER);
    let start = desk.world().clone();
    let expected: Vec<_> =
        (1..=10).map(|generations| oracle::advance(&start, generations)).collect();
    assert_eq!([desk.run(7), desk.run(3)].concat(), expected);
}

#[test]
fn a_fast_run_ends_on_the_generation_asked_for() {
    let mut desk = Desk::with(GLIDER);
    desk.set_speed(Speed::from_per_second(60 * 256));
    let shown: Vec<_> = desk.run(1000).iter().map(World::generation).collect();
    assert_eq!(shown, [256, 512, 768, 1000]);
}

#[test]
fn a_run_ends_at_the_moment_of_death_at_any_speed() {
    for stop in [0, 15, Speed::LAST_STOP] {
        let mut desk = Desk::with(DIEHARD);
        desk.set_speed(Speed::at_stop(stop));
        desk.run(1000);
        assert_eq!(desk.world().generation, 130);
        assert!(matches!(desk.notice, Some(Notice::AllDied)));
    }
}

#[test]
fn only_an_endless_run_ends_when_nothing_changes() {
    let mut desk = Desk::with("OO O.");
    assert_eq!(desk.run(20).len(), 20);
    desk.set_keep_running(true);
    assert_eq!(desk.run(20).len(), 1);
    assert!(matches!(desk.notice, Some(Notice::NothingChanges)));
}

#[test]
fn a_blinker_seen_every_second_generation_is_not_taken_for_still() {
    let mut desk = Desk::with("OOO");
    desk.set_keep_running(true);
    desk.set_speed(Speed::from_per_second(120));
    desk.start();
    (0..5).for_each(|_| desk.act(Workbench::tick));
    assert_eq!((desk.is_running(), desk.world().generation), (true, 10));
}

#[test]
fn drawing_during_a_run_joins_it_and_is_kept_in_its_history() {
    let mut desk = Desk::with("OOO");
    desk.settings.generations = 6;
    desk.start();
    (0..2).for_each(|_| desk.act(Workbench::tick));
    desk.tick();
    desk.drag(Button::Left, false, &[(10, 0), (12, 0)]);
    (0..9).for_each(|_| desk.act(Workbench::tick));
    let both = drawn("OOO.......OOO");
    assert_eq!((desk.world().generation, desk.cells()), (6, &both));
    desk.act(|bench| bench.seek(0));
    assert_eq!(desk.cells(), &drawn("OOO"));
    assert_eq!(desk.run(4)[3].pattern, both);
}

#[test]
fn reset_brings_back_the_drawing_in_the_present_game() {
    let mut desk = Desk::with(GLIDER);
    desk.run(9);
    desk.set_rule("Seeds".parse().unwrap());
    desk.set_wrap(false);
    desk.run(2);
    desk.reset();
    assert_eq!(*desk.world(), crate::testing::world(GLIDER, "Seeds", "P100,100"));
}

#[test]
fn quick_steps_all_count() {
    let mut desk = Desk::with(GLIDER);
    desk.act(|bench| (0..9).for_each(|_| bench.step()));
    desk.act(|bench| (0..5).for_each(|_| bench.back()));
    assert_eq!((desk.world().generation, desk.cells()), (4, &at(GLIDER, 1, 1)));
}

#[test]
fn back_works_after_a_leap_of_any_length() {
    let mut desk = Desk::with(GLIDER);
    desk.set_topology(Topology::INFINITE, false);
    desk.act(|bench| bench.go_to((1 << 40) + 1));
    desk.act(Workbench::back);
    assert_eq!((desk.world().generation, desk.cells()), (1 << 40, &at(GLIDER, 1 << 38, 1 << 38)));
}

#[test]
fn stopping_an_endless_leap_leaves_a_whole_generation() {
    let mut desk = Desk::new();
    desk.set_rule("Seeds".parse().unwrap());
    desk.act(Workbench::random);
    let start = desk.world().clone();
    desk.go_to(1 << 50);
    desk.wait_until(|desk| desk.world().generation > 0);
    desk.escape();
    assert!(!desk.is_running());
    let mut simulation = crate::Simulation::new(start);
    simulation.advance(desk.world().generation).unwrap();
    assert_eq!(*desk.world(), simulation.world());
}

#[test]
fn a_published_pattern_that_reaches_the_edge_is_offered_the_plane() {
    let mut desk = Desk::new();
    desk.act(|bench| bench.paste("bo$2bo$3o!".into()));
    assert_eq!(desk.cells(), &at(GLIDER, -1, -1));
    desk.wait_until(|desk| desk.forecast().is_some());
    desk.run(100);
    assert!(desk.notice.is_none());
    desk.run(140);
    assert!(matches!(desk.notice, Some(Notice::ReachedEdge)));
    desk.act(Workbench::accept_offer);
    assert_eq!((desk.world().topology, desk.cells()), (Topology::INFINITE, &at(GLIDER, 59, 59)));
    assert!(desk.viewport().visible().encloses(Rect::new(59, 59, 3, 3)));
    desk.clear();
    assert!(!desk.settings.follow);
}

#[test]
fn the_curve_is_filled_in_after_a_leap() {
    let mut desk = Desk::with(DIEHARD);
    let start = desk.world().clone();
    desk.act(|bench| bench.go_to(100));
    desk.wait_until(|desk| desk.timeline().samples().len() == 101);
    assert_eq!(
        desk.timeline().samples()[57].population,
        oracle::advance(&start, 57).pattern.population()
    );
}

#[test]
fn a_leap_past_the_edge_is_offered_the_plane_too() {
    let mut desk = Desk::new();
    desk.act(|bench| bench.paste("bo$2bo$3o!".into()));
    desk.act(|bench| bench.go_to(400));
    desk.wait_until(|desk| matches!(desk.notice, Some(Notice::ReachedEdge)));
    desk.act(Workbench::accept_offer);
    assert_eq!(desk.cells(), &at(GLIDER, 99, 99));
}
