//! Running backwards, and hunting soups.

use super::*;
use crate::window::ui::{Hunt, Tabs};
use lifeforms_core::testing::GLIDER;
use slint::Model;

impl Form {
    fn stop_at_first_ancestor(&self) {
        self.wait_until(|| self.try_find("discover-open").is_some());
        self.shell.run_now(Command::Stop);
    }

    fn find_count(&self) -> usize {
        self.app.global::<Hunt>().get_cards().row_count()
    }
}

#[test]
fn the_ancestor_of_a_typed_word_opens_in_play_and_start_turns_it_into_the_word() {
    let form = Form::with(GLIDER);
    let drawing = form.cells();
    form.click("view-discover");
    // The field takes the keyboard by itself.
    form.type_text("Hi");
    let word = form.shell.workbench().discover.reversal.replay.world().pattern().clone();
    form.press(Key::Return);
    form.stop_at_first_ancestor();
    assert_eq!(form.cells(), drawing);

    form.click("discover-save");
    form.wait_until(|| form.app.global::<Tabs>().get_favourites().row_count() == 1);
    form.click("discover-open");
    assert_eq!(form.text("title"), "Ancestor of Hi");
    assert_ne!(form.cells(), word);
    form.click("start");
    form.finish_run();
    assert_eq!(form.cells(), word);
    form.click("clear");
    assert_eq!(form.find("generations").accessible_value().unwrap(), "100");
}

#[test]
fn no_key_changes_the_board_out_of_sight() {
    let form = Form::with(GLIDER);
    let drawing = form.cells();
    form.click("view-discover");
    form.click("discover-soups");
    form.type_text("rh ");
    assert_eq!(form.text("title"), "Hunt soups");
    assert_eq!(form.cells(), drawing);

    form.control('z');
    assert_eq!(form.text("status"), "Generation 0 · Population 4");
}

#[test]
fn what_cannot_be_run_backwards_is_named_before_find_is_pressed() {
    let form = Form::open();
    form.control('4');
    form.click("backwards-word");
    form.type_text("@");
    assert!(form.text("discover-status").contains("no letter for '@'"));
    form.click("backwards-of-drawing");
    assert!(form.text("discover-status").contains("no cells"));
    assert_eq!(form.find("find").accessible_enabled(), Some(false));
    form.press(Key::Return);
    assert!(!form.shell.workbench().discover.is_searching());
}

#[test]
fn a_search_ends_with_its_view_and_keeps_what_it_found_for_that_drawing() {
    let form = Form::with("OOO O.. .OO");
    form.click("view-discover");
    form.click("backwards-of-drawing");
    form.click("find");
    form.wait_until(|| form.try_find("discover-open").is_some());
    form.click("view-play");
    assert!(!form.shell.workbench().discover.is_searching());
    form.click("view-discover");
    assert!(form.text("discover-status").starts_with("Found"));

    form.click("view-play");
    form.click_cell(9, 9);
    form.click("view-discover");
    assert!(form.try_find("discover-open").is_none());
}

#[test]
fn a_ship_is_ordered_and_opens_in_play_under_its_name() {
    let form = Form::open();
    form.click("view-discover");
    form.click("discover-order");
    form.click("order-preset");
    form.pick(&["A ship that flies diagonally"]);
    form.click("find");
    form.wait_until(|| form.try_find("discover-open").is_some());
    form.click("discover-open");
    assert_eq!(form.text("title"), "Glider");
    assert_eq!(form.cells().population(), 5);
}

#[test]
fn a_hunt_fills_the_gallery_and_a_find_opens_its_soup_in_play() {
    let form = Form::open();
    form.click("view-discover");
    form.click("discover-soups");
    form.click("hunt");
    form.wait_until(|| form.find_count() > 0);
    form.press(Key::Escape);
    form.wait_until(|| form.shell.workbench().discover.hunt.unsaved().is_none());
    assert!(form.cells().is_empty());

    let first = form.shell.workbench().discover.hunt.finds()[0].clone();
    form.click(&first.title.to_string());
    assert_eq!(form.cells(), first.soup.world.pattern().clone());
    assert!(form.text("status").starts_with("Generation 0"));

    form.click("view-discover");
    form.click("what-lives");
    form.click("hunt-close-survey");
    form.wait_until(|| form.try_find("hunt-forget").is_some());
    form.click("hunt-forget");
    assert!(form.find_count() > 0);
    form.click("hunt-forget-for-good");
    assert_eq!(form.find_count(), 0);
}

#[test]
fn what_lives_in_this_rule_gives_objects_to_stamp() {
    let form = Form::open();
    form.shift_control('U');
    form.wait_until(|| form.try_find("Stamp Glider").is_some());

    form.find("Stamp Glider").invoke_accessible_default_action();
    form.settle();
    form.click_cell(0, 0);
    assert_eq!(form.text("status"), "Generation 0 · Population 5");
}

#[test]
fn a_game_that_cannot_be_searched_offers_life() {
    let form = Form::open();
    for (game, search) in [("WireWorld", "discover-backwards"), ("Rule 30", "discover-soups")] {
        form.click("view-play");
        form.shell.run(Command::ChooseGame(game.parse().unwrap()));
        form.click("view-discover");
        form.click(search);
        form.click("discover-in-life");
        assert_eq!(form.find("discover-game").accessible_value().unwrap(), "Life");
        assert!(form.try_find("discover-in-life").is_none());
    }
}
