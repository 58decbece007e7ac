//! Grids, texts that can be read in two ways, and photos, on their way to the board.

use super::*;
use lifeforms_format::Tracing;

const GRID: &str = "0,0,0,0\n0,0,1,0\n0,0,0,1\n0,1,1,1\n";
const STARS_OR_CIRCLES: &str = "o*o\noo*\n***";
/// Four shades side by side, from black to white.
const FADE: &str = "P2 8 2 255  0 0 90 90 150 150 255 255  0 0 90 90 150 150 255 255";

#[test]
fn a_grid_lands_in_the_users_world_and_game_if_it_fits() {
    for bring in [Desk::open_text, Desk::paste] {
        let mut desk = Desk::after(Desk::set_rule, "Seeds");
        desk.choose_world("P4,4");
        bring(&mut desk, GRID);
        assert_eq!(desk.world().rule_with_grid(), "B2/S:P4,4");
        assert_eq!(*desk.cells(), at(GLIDER, -1, -1));

        let mut desk = Desk::after(Desk::choose_world, "T3,9");
        bring(&mut desk, GRID);
        assert_eq!((&*desk.grid(), desk.cells()), ("", &at(GLIDER, 1, 1)));
    }
}

#[test]
fn a_grid_keeps_a_rule_of_its_own() {
    let desk = Desk::after(Desk::open_text, &format!("Rule: HighLife\n{GRID}"));
    assert_eq!(desk.world().rule_with_grid(), "B36/S23:T100,100");
}

#[test]
fn an_unclear_text_waits_for_the_users_answer() {
    for bring in [Desk::open_text, Desk::paste] {
        let mut desk = Desk::new();
        bring(&mut desk, STARS_OR_CIRCLES);
        assert!(desk.cells().is_empty() && desk.notice().is_none());
        let Some(Choice::Reading(choice)) = desk.board.incoming.take_choice() else { panic!() };
        assert_eq!(choice.doubt.question.answers[1].to_string(), "\"*\" is alive");
        let chosen = Chosen::Reading(Box::new(choice.doubt.readings[1].clone()));
        desk.give(OpenChosen(chosen, choice.purpose));
        assert_eq!(*desk.cells(), at(GLIDER, -1, -1));
        assert!(!desk.says("assumed"));
    }
}

#[test]
fn a_later_command_withdraws_the_question() {
    let mut desk = Desk::after(Desk::open_text, STARS_OR_CIRCLES);
    desk.open_text(GRID);
    assert!(desk.board.incoming.take_choice().is_none());
}

#[test]
fn a_photo_is_previewed_and_then_traced() {
    let mut desk = Desk::after(Desk::open_text, FADE);
    let Some(Choice::Tracing(mut choice)) = desk.board.incoming.take_choice() else { panic!() };
    let tracing = |threshold| Tracing { side: 8, threshold, dithers: false, is_light_alive: false };
    for (threshold, population) in [(50, 4), (200, 12)] {
        let wanted = tracing(threshold);
        while choice.preview(wanted).is_none_or(|(traced, _)| *traced != wanted) {
            desk.jobs.wait(PATIENCE);
        }
        let (_, reading) = choice.preview(wanted).unwrap();
        assert_eq!(reading.as_ref().unwrap().document.world.pattern().population(), population);
    }
    assert!(desk.cells().is_empty());
    desk.give(OpenChosen(Chosen::Tracing(choice.photo, tracing(100)), choice.purpose));
    assert_eq!(*desk.cells(), at("OOOO OOOO", -4, -1));
    assert_eq!(desk.grid(), "T100,100");
}

#[test]
fn a_bounded_world_is_saved_whole_as_csv() {
    let mut desk = Desk::after(Desk::choose_world, "P4,4");
    desk.paste(GRID);
    desk.give(SaveAs(desk.file("board.csv")));
    assert_eq!(fs::read_to_string(desk.file("board.csv")).unwrap(), GRID);
}
