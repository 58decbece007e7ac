//! What floats over the window: toasts and tooltips.

use super::*;
use crate::window::ui::Commands;
use lifeforms_core::testing::GLIDER;

const A_WHILE: Duration = Duration::from_secs(1);
const LONG_AFTER: Duration = Duration::from_secs(60);

#[test]
fn a_drawing_that_dies_at_once_gets_a_hint_and_can_be_brought_back() {
    let form = Form::with("O.O");
    form.click("start");
    form.finish_run();
    assert!(form.text("notice").ends_with("Try three in a row."));
    form.let_pass(LONG_AFTER);
    form.click("offer");
    assert_eq!(form.cells(), drawn("O.O"));
    assert!(form.try_find("notice").is_none());
}

#[test]
fn plain_news_goes_by_itself_and_an_error_stays() {
    let form = Form::with(GLIDER);
    form.control('c');
    form.let_pass(A_WHILE);
    assert!(form.text("notice").starts_with("Copied"));
    form.let_pass(LONG_AFTER);
    assert!(form.try_find("notice").is_none());

    form.shell.run(Command::Open(form.config.path().join("missing.rle")));
    form.let_pass(LONG_AFTER);
    form.let_pass(LONG_AFTER);
    assert!(form.text("notice").starts_with("Could not open"));
}

#[test]
fn one_can_draw_through_a_toast() {
    let form = Form::open();
    form.click("start");
    form.click("notice");
    assert_eq!(form.cells().population(), 1);
}

#[test]
fn a_toast_neither_moves_nor_covers_the_offer_of_an_example() {
    let form = Form::open();
    let place = form.find("example").absolute_position();
    form.click("start");
    let example = form.find("example");
    assert_eq!(example.absolute_position(), place);
    assert!(place.y + example.size().height < form.find("notice").absolute_position().y);
}

#[test]
fn a_tooltip_goes_at_a_click_or_a_key_and_stays_away() {
    let form = Form::with(GLIDER);
    let commands = form.app.global::<Commands>();
    let presses: [&dyn Fn(); 2] =
        [&|| form.click("start"), &|| commands.set_presses(commands.get_presses() + 1)];
    for press in presses {
        form.point_at("board");
        form.point_at("start");
        assert!(form.try_find("tooltip").is_none());
        form.let_pass(A_WHILE);
        assert_eq!(form.text("tooltip"), "Start or stop (Enter)");
        let (start, tip) = (form.find("start"), form.find("tooltip"));
        assert!(tip.absolute_position().y > start.absolute_position().y + start.size().height);
        press();
        form.settle();
        assert!(form.try_find("tooltip").is_none());
        form.let_pass(A_WHILE);
        assert!(form.try_find("tooltip").is_none());
    }
}
