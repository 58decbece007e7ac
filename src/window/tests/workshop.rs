//! Swatches, tabs, coordinates, the step and Identify.

use super::*;
use lifeforms_core::Point;
use lifeforms_core::testing::GLIDER;

impl Form {
    fn answer(&self, text: &str) {
        self.type_text(text);
        self.press(Key::Return);
    }

    fn shifted(&self, key: char) {
        self.chord(&[Key::Shift.into(), key]);
    }
}

#[test]
fn swatches_are_there_only_in_a_game_with_more_than_two_states() {
    let form = Form::open();
    assert!(form.try_find("state-1").is_none());
    form.press(Key::F3);
    assert_eq!(form.text("notice"), "Eyedropper: only with more than two states.");

    form.control('u');
    form.answer("WireWorld");
    assert_eq!(form.find("wire").accessible_checked(), Some(true));
    form.click("tail");
    form.press(Key::F7);
    form.type_text("d");
    assert_eq!(form.cells().state(Point::default()), 2);
}

#[test]
fn the_strip_of_tabs_comes_with_the_second_and_goes_with_it() {
    let form = Form::with(GLIDER);
    assert!(form.try_find("board-tab-0").is_none());
    form.control('t');
    assert!(form.cells().is_empty());
    form.click("board-tab-0");
    assert_eq!(form.cells(), drawn(GLIDER));
    form.click("close-tab");
    assert!(form.cells().is_empty() && form.try_find("board-tab-0").is_none());
}

#[test]
fn the_status_line_says_where_the_pointer_is_and_go_to_moves_the_view() {
    let form = Form::open();
    form.click_cell(4, -7);
    assert_eq!(form.text("pointer"), "x 4, y −7");
    form.control('j');
    form.answer("70, 0");
    assert!(form.text("dialog-remark").contains("outside the world"));
    form.control('a');
    form.answer("-20, 30");
    assert_eq!(
        form.shell.workbench().board.view.viewport().visible().centre(),
        Point::new(-20, 30)
    );
    assert_eq!([form.text("pointer"), form.text("scale")], ["x −20, y 30", "5:1"]);
}

#[test]
fn a_typed_step_is_shown_and_taken() {
    let form = Form::with(GLIDER);
    form.shifted('T');
    form.answer("2^10");
    assert_eq!(form.text("step-badge"), "× 1,024");
    form.click("step");
    assert_eq!(form.text("status"), "Generation 1024 · Population 5");
}

#[test]
fn identify_gives_the_facts_and_copies_the_apgcode() {
    let form = Form::with(GLIDER);
    form.shifted('I');
    form.wait_until(|| form.try_find("Speed: c/4").is_some());
    form.click("dialog-accept");
    assert_eq!(form.text("notice"), "Copied its apgcode, xq4_153");
}
