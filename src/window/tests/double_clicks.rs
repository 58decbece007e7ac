//! Double clicks, as the system reports them.

use super::*;
use crate::window::input::Input;
use slint::winit_030::winit::event::{
    DeviceId, ElementState, MouseButton, WindowEvent as SystemEvent,
};

impl Form {
    /// Clicks twice in the place where something is at first.
    fn click_twice(&self, name: &str, between: impl Fn()) {
        let (place, device_id) = (self.place_on(name), DeviceId::dummy());
        let mut input = Input::default();
        let mut click = || {
            for state in [ElementState::Pressed, ElementState::Released] {
                let event = SystemEvent::MouseInput { device_id, state, button: MouseButton::Left };
                input.take_event(&self.app, &event);
            }
            self.drag(PointerEventButton::Left, place, place);
        };
        click();
        between();
        click();
        // The tests' other clicks go straight to Slint.
        Input::default().take_event(&self.app, &SystemEvent::Focused(true));
    }
}

#[test]
fn the_second_click_misses_what_the_first_brought_up_however_long_that_took() {
    let form = Form::open();
    form.click_twice("example", || {
        form.wait_until(|| !form.cells().is_empty());
        form.let_pass(Duration::from_secs(2));
    });
    assert_eq!(form.cells().population(), 36);
    form.click("view-learn");
    form.click_twice("challenge-1", || {});
    form.click("proceed");
    assert_eq!(form.text("remark"), "First click the cells that will change.");
}

#[test]
fn the_board_takes_both_clicks_and_hint_takes_one() {
    let form = Form::with("OOO");
    form.click_twice("board", || assert_ne!(form.cells(), drawn("OOO")));
    assert_eq!(form.cells(), drawn("OOO"));
    form.click("view-learn");
    form.click("challenge-2");
    form.click("board");
    // After two misses, the hint is followed by the answer.
    for _ in 0..2 {
        form.click("proceed");
        form.wait_until(|| form.text("proceed") == "Check");
    }
    form.click_twice("hint", || {});
    assert_eq!(form.text("hint"), "Show me");
    let hint = form.text("remark");
    form.click("hint");
    assert_ne!(form.text("remark"), hint);
}

#[test]
fn a_click_after_a_pause_is_a_new_one() {
    let form = Form::open();
    form.click_twice("example", || {
        form.wait_until(|| !form.cells().is_empty());
        (0..10).for_each(|_| form.let_pass(Duration::from_millis(60)));
    });
    assert_eq!(form.cells().population(), 37);
}
