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
        assert_eq!(desk.world().generation(), 130);
        assert!(desk.says("all life has died"));
    }
}

#[test]
fn only_an_endless_run_ends_when_nothing_changes() {
    let mut desk = Desk::with("OO O.");
    assert_eq!(desk.run(20).len(), 20);
    desk.give(ToggleKeepRunning);
    assert_eq!(desk.run(20).len(), 1);
    assert!(desk.says("nothing changes any more"));
}

#[test]
fn a_blinker_seen_every_second_generation_is_not_taken_for_still() {
    let mut desk = Desk::with("OOO");
    desk.give(ToggleKeepRunning);
    desk.set_speed(Speed::from_per_second(120));
    desk.start_or_stop();
    desk.ticks(5);
    assert_eq!((desk.board.playback.is_running(), desk.world().generation()), (true, 10));
}

#[test]
fn drawing_during_a_run_joins_it_and_is_kept_in_its_history() {
    let mut desk = Desk::with("OOO");
    desk.settings.generations = 6;
    desk.start_or_stop();
    desk.ticks(2);
    desk.tick();
    // A block is the same whether or not the frame that was asked for has come.
    desk.drag(Button::Left, false, &[(10, 0), (11, 0), (11, 1), (10, 1)]);
    desk.ticks(9);
    let both = drawn("OOO").overlaid(&at("OO OO", 10, 0));
    assert_eq!((desk.world().generation(), desk.cells()), (6, &both));
    desk.seek(0);
    assert_eq!(desk.cells(), &drawn("OOO"));
    assert_eq!(desk.run(4)[3].pattern().clone(), both);
}

#[test]
fn quick_steps_all_count() {
    let mut desk = Desk::with(GLIDER);
    for (command, count) in [(Step, 9), (Back, 5)] {
        for _ in 0..count {
            _ = desk.execute(command.clone());
        }
        desk.settle(PATIENCE);
    }
    assert_eq!((desk.world().generation(), desk.cells()), (4, &at(GLIDER, 1, 1)));
}

#[test]
fn the_first_step_back_in_a_large_sparse_world_keeps_the_next_hundred() {
    let mut desk = Desk::new();
    let rows = ["bo198b", "2bo197b", "3o197b"].map(|row| row.repeat(25)).join("$");
    desk.open_text(&format!("x = 0, y = 0\n{}!", format!("{rows}198$\n").repeat(25)));
    let start = desk.world().clone();
    desk.give(GoTo(1 << 30));
    desk.give(Back);
    for _ in 0..99 {
        let next = desk.world().generation() - 1;
        assert_eq!(desk.timeline().checkpoint_for(next).generation(), next);
        desk.give(Back);
    }
    let distance = ((1 << 30) - 100) / 4;
    assert_eq!(*desk.cells(), start.pattern().translated(Point::new(distance, distance)));
}

#[test]
fn stopping_an_endless_leap_leaves_a_whole_generation() {
    let mut desk = Desk::after(Desk::set_rule, "Seeds");
    desk.random();
    let start = desk.world().clone();
    desk.playback().go_to(1 << 50);
    desk.wait_until(|desk| desk.world().generation() > 0);
    desk.escape();
    assert!(!desk.board.playback.is_running());
    assert_eq!(*desk.world(), after(&start, desk.world().generation()));
}

#[test]
fn the_curve_is_filled_in_after_a_leap() {
    let mut desk = Desk::with(DIEHARD);
    let start = desk.world().clone();
    desk.give(GoTo(100));
    desk.wait_until(|desk| desk.timeline().samples().len() == 101);
    assert_eq!(desk.timeline().samples()[57].population, oracle::advance(&start, 57).population());
}

#[test]
fn a_world_too_large_for_the_budget_does_not_hold_up_the_next_board() {
    let mut desk = Desk::after(Desk::choose_world, "P65536,65536");
    desk.give(SelectAll);
    desk.give(Invert);
    desk.set_rule("Life Without Death");
    desk.give(Step);
    assert!(desk.says("more than the memory budget"));
    desk.escape();
    desk.give(NewBoard);
    desk.random();
    desk.give(Step);
    assert_eq!(desk.world().generation(), 1);
}
