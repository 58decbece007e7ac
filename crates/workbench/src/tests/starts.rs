//! Generation 0: Reset goes there, and a favourite keeps it.

use super::*;

const DIAGONAL: &str = "O.. .O. ..O";

/// A glider that was given a stray cell at generation 26, and has run on to 27.
fn with_stray_click() -> Desk {
    let mut desk = Desk::with(GLIDER);
    desk.run(26);
    desk.click(-20, -20);
    desk.run(1);
    desk
}

#[test]
fn a_favourite_keeps_the_drawing_even_after_it_has_died() {
    let mut desk = Desk::with(DIAGONAL);
    let drawing = desk.world().clone();
    assert_eq!(Keep::choices(&desk.board), [Keep::AsDrawn]);
    desk.run(100);
    assert!(desk.cells().is_empty());
    assert_eq!(Keep::choices(&desk.board), [Keep::AsDrawn]);
    desk.save_favourite("Diagonal");
    assert_eq!(desk.worlds_in("patterns"), [drawing]);
}

#[test]
fn the_drawing_is_the_usual_choice_unless_the_user_drew_during_the_run() {
    let mut desk = Desk::with(GLIDER);
    desk.run(8);
    assert_eq!(Keep::choices(&desk.board), [Keep::AsDrawn, Keep::AsNow]);
    assert_eq!(Keep::usual(&desk.board), Some(Keep::AsDrawn));
    desk.set_rule("High Life");
    assert_eq!(Keep::usual(&desk.board), Some(Keep::AsDrawn));
    assert_eq!(Keep::AsDrawn.world(&desk.board), testing::world(GLIDER, "High Life", "T100,100"));
    desk.click(-20, -20);
    assert_eq!(Keep::usual(&desk.board), Some(Keep::AsNow));
    desk.seek(4);
    assert_eq!(Keep::usual(&desk.board), Some(Keep::AsDrawn));
}

#[test]
fn an_empty_board_is_refused_as_a_favourite() {
    let mut desk = Desk::new();
    assert_eq!(Keep::usual(&desk.board), None);
    desk.save_favourite("Nothing");
    assert!(desk.says("Draw something, then save"));
    assert_eq!(desk.worlds_in("patterns"), []);
}

#[test]
fn reset_brings_back_the_drawing_in_the_present_game() {
    let mut desk = Desk::with(GLIDER);
    desk.run(9);
    desk.set_rule("Seeds");
    desk.set_wrap(false);
    desk.run(2);
    desk.give(Reset);
    assert_eq!(*desk.world(), testing::world(GLIDER, "Seeds", "P100,100"));
    assert!(desk.notice().is_none());
}

#[test]
fn reset_goes_past_a_stray_click_to_generation_0_and_offers_undo() {
    for restarts in [false, true] {
        let mut desk = with_stray_click();
        if restarts {
            desk = desk.restarted();
        }
        let before = desk.world().clone();
        desk.give(Reset);
        desk.give(Reset);
        assert_eq!(*desk.world(), testing::world(GLIDER, "Life", "T100,100"));
        assert!(desk.says("What you drew during the run"));
        assert!(!start::can_reset(&desk.board));
        assert_eq!(desk.recent_cells().iter().map(Pattern::population).collect::<Vec<_>>(), [6]);

        desk.give(AcceptOffer);
        assert_eq!(*desk.world(), before);
        desk.seek(26);
        assert_eq!(desk.cells().population(), 6);
    }
}

#[test]
fn reset_works_after_a_restart_that_came_straight_after_an_edit() {
    let mut desk = Desk::with(GLIDER);
    desk.run(26);
    desk.click(-20, -20);
    let mut desk = desk.restarted();
    desk.give(Reset);
    assert_eq!((desk.world().generation(), desk.cells()), (0, &drawn(GLIDER)));
}

#[test]
fn an_edit_that_lies_ahead_outlasts_a_restart() {
    let mut desk = with_stray_click();
    desk.seek(3);
    let mut desk = desk.restarted();
    assert_eq!(desk.world().generation(), 3);
    desk.seek(26);
    assert_eq!(desk.cells().population(), 6);
}

#[test]
fn drawing_in_the_past_keeps_what_was_drawn_in_the_future() {
    let mut desk = with_stray_click();
    desk.seek(26);
    let future = desk.cells().clone();
    desk.seek(3);
    desk.click(30, 30);
    assert_eq!(desk.recent_cells(), [future]);
}

#[test]
fn reset_never_cuts_the_drawing_to_fit_a_later_world() {
    let mut desk = Desk::new();
    desk.drag(Button::Left, false, &[(30, 30), (39, 30)]);
    let line = desk.cells().clone();
    desk.run(1);
    desk.choose_world("T20,20");
    desk.give(Reset);
    assert_eq!((desk.cells(), &*desk.grid()), (&line.centred(), "T20,20"));
    desk.run(1);
    desk.choose_world("T6,6");
    desk.give(Reset);
    assert_eq!((desk.cells(), &*desk.grid()), (&line.centred(), "T20,20"));
}

#[test]
fn drawing_on_a_dead_board_makes_a_new_generation_0() {
    let mut desk = Desk::with(DIAGONAL);
    desk.run(100);
    desk.drag(Button::Left, false, &[(10, 0), (12, 0)]);
    assert_eq!((desk.world().generation(), desk.cells()), (0, &at("OOO", 10, 0)));
    desk.run(3);
    desk.give(Reset);
    assert_eq!(desk.cells(), &at("OOO", 10, 0));
    assert_eq!(desk.recent_cells(), [drawn(DIAGONAL)]);
}

#[test]
fn start_from_here_makes_a_new_generation_0() {
    let mut desk = Desk::with(GLIDER);
    desk.run(8);
    desk.give(StartFromHere);
    desk.run(5);
    let mut desk = desk.restarted();
    desk.give(Reset);
    assert_eq!((desk.world().generation(), desk.cells()), (0, &at(GLIDER, 2, 2)));
    assert_eq!(desk.recent_cells(), [drawn(GLIDER)]);
}

#[test]
fn start_from_here_does_not_change_the_future_of_a_flashing_rule() {
    let mut desk = Desk::with(GLIDER);
    desk.set_rule("B013/S23");
    desk.run(3);
    let future = oracle::advance(desk.world(), 3).pattern().clone();
    desk.give(StartFromHere);
    desk.run(3);
    assert_eq!(*desk.cells(), future);
}

#[test]
fn a_drawing_made_during_a_run_is_not_hidden_by_later_clicks() {
    let mut desk = Desk::with("OOO");
    desk.run(20);
    desk.drag(Button::Left, false, &[(20, 20), (29, 20)]);
    let careful = desk.cells().clone();
    desk.run(100);
    for _ in 0..24 {
        desk.click(-30, -30);
        desk.run(1);
    }
    desk.give(Clear);
    let kept = desk.recent_cells();
    assert!(kept.contains(&drawn("OOO")) && kept.contains(&careful));
    assert_eq!(kept.len(), 21);
}

#[test]
fn cutting_everything_and_pasting_it_is_a_move_and_not_a_new_drawing() {
    let mut desk = Desk::after(Desk::open_text, "#N Blinker\n3o!");
    desk.run(50);
    desk.give(SelectAll);
    desk.give(Cut);
    let text = desk.clipboard.take_text().unwrap();
    desk.paste(&text);
    desk.click(5, 5);
    assert_eq!((desk.world().generation(), &*desk.document().name), (50, "Blinker"));
    assert_eq!(desk.cells(), &at("OOO", 4, 5));
}
