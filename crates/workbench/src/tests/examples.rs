//! What is seen within seconds of Start, in every game and of every classic.

use super::*;
use lifeforms_analysis::{Category, classics};
use lifeforms_core::GAMES;

/// A slow ship's lap of the board takes the longest.
const MAX_SECONDS: u64 = 30;

#[test]
fn every_classic_puts_on_its_show_within_seconds_and_in_sight() {
    let mut desk = Desk::new();
    for classic in classics() {
        let name = &classic.name;
        desk.open_classic(name);
        let start = desk.cells().bounds().unwrap();
        assert!(desk.viewport().visible().encloses(start), "{name}");
        let across = start.width.max(start.height) as f64 * desk.viewport().cell_size();
        assert!(across >= 20.0, "{name} is a speck of {across} pixels");

        let show = classic.show(&Cancel::never());
        assert_eq!(show.generations == 0, classic.category == Category::StillLife, "{name}");
        let pace = desk.pace();
        assert!(pace.keep_running || u64::from(pace.generations) >= show.generations, "{name}");
        assert!(show.generations <= MAX_SECONDS * pace.speed.per_second(), "{name} is slow");
        // A creature is slow to run, and cannot leave the world that is shown.
        desk.give(GoTo(if classic.category == Category::Creature { 1 } else { show.generations }));
        let in_sight = desk.cells().cropped(desk.viewport().visible());
        assert_eq!(in_sight.cropped(show.area), desk.cells().cropped(show.area), "{name}");
        assert!(!in_sight.is_empty() || name == "Diehard", "{name}");
    }
}

#[test]
fn every_game_and_any_rule_has_an_example_that_is_still_going_late_in_its_run() {
    let others = ["B36/S235", "LifeHistory", "B2/S013V", "B45/S34L", "W90", "345/26/5", "B03/S23"];
    let mut desk = Desk::new();
    for game in GAMES.iter().map(|game| game.spelling).chain(others).chain(["Rule 45"]) {
        desk.give(Clear);
        desk.set_rule(game);
        let rule = desk.world().rule().clone();
        desk.give(ShowExample);
        assert_eq!(*desk.world().rule(), rule);
        let late = after(desk.world(), 90);
        let moves = |generations| after(&late, generations).pattern() != late.pattern();
        assert!(moves(2) || moves(4), "{game}");
    }
}

#[test]
fn brians_brain_grows_from_a_seed() {
    let mut desk = Desk::after(Desk::set_rule, "Brian's Brain");
    desk.give(ShowExample);
    assert!(desk.cells().bounds().unwrap().width <= 24);
    assert!(after(desk.world(), 90).population() > 5 * desk.world().population());
}

#[test]
fn where_nearly_all_dies_the_example_changes_until_its_run_ends() {
    for game in ["B/S23", "B4/S23", "B5/S4567", "B/S"] {
        let mut desk = Desk::after(Desk::set_rule, game);
        desk.give(ShowExample);
        let end = u64::from(desk.pace().generations);
        let [before, last] = [end - 1, end].map(|age| after(desk.world(), age));
        assert_ne!(before.pattern(), last.pattern(), "{game}");
    }
}

#[test]
fn the_next_example_is_another() {
    for game in ["Life", "Anneal"] {
        let mut desk = Desk::after(Desk::set_rule, game);
        desk.give(ShowExample);
        let first = desk.cells().clone();
        desk.give(Clear);
        desk.give(ShowExample);
        assert_ne!(*desk.cells(), first);
    }
}

#[test]
fn hexagons_are_large_enough_to_be_seen_and_life_gets_its_board_back() {
    let mut desk = Desk::new();
    let classic = *desk.viewport();
    desk.random();
    desk.set_rule("Hexagonal Life");
    assert!(desk.viewport().cell_size() >= 8.0);
    desk.give(NewBoard);
    assert_eq!(desk.viewport().cell_size(), 16.0);
    desk.set_rule("Life");
    assert_eq!(*desk.viewport(), classic);
}

#[test]
fn a_bare_wire_asks_for_a_head() {
    let mut desk = Desk::after(Desk::set_rule, "WireWorld");
    desk.drag(Button::Left, false, &[(0, 0), (9, 0)]);
    desk.give(StartOrStop);
    assert!(desk.says("put a head on it") && !desk.is_running());
    desk.give(AcceptOffer);
    desk.click(0, 0);
    assert!(desk.board.missing_spark().is_none());
    desk.run(5);
    assert_eq!(desk.state_at(5, 0), 1);
}

#[test]
fn bare_ground_asks_for_an_ant_and_any_word_has_one_as_its_example() {
    let mut desk = Desk::with("OOO");
    desk.set_rule("RRLRR");
    desk.give(StartOrStop);
    assert!(desk.says("without an ant") && !desk.is_running());
    desk.give(Clear);
    desk.give(ShowExample);
    assert_eq!((desk.cells().population(), desk.state_at(0, 0)), (1, 5));
    assert!(desk.pace().keep_running && desk.pace().speed.per_second() > 1000);
}

#[test]
fn the_ants_name_and_pace_leave_with_its_game_and_come_back_with_undo() {
    let mut desk = Desk::after(Desk::set_rule, "Langton's Ant");
    let own_pace = desk.pace();
    desk.give(ShowExample);
    let (name, pace) = (desk.board.document().name.clone(), desk.pace());
    assert_ne!(pace, own_pace);
    desk.give(ChooseGame(Rule::life()));
    assert_eq!((&*desk.board.document().name, desk.pace()), ("", own_pace));
    desk.give(Undo);
    assert_eq!((&desk.board.document().name, desk.pace()), (&name, pace));
}
