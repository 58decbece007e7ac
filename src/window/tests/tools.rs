//! The tools beside the board, and the ways to move its view.

use super::*;
use crate::window::ui::{Board, Commands};
use lifeforms_core::testing::GLIDER;
use lifeforms_core::{Point, Rect};

impl Form {
    fn drag_cells(&self, from: (i64, i64), to: (i64, i64)) {
        let (from, to) = (self.place_of(from.0, from.1), self.place_of(to.0, to.1));
        self.drag(PointerEventButton::Left, from, to);
    }

    fn scroll(&self, delta_x: f32, delta_y: f32) {
        let position = self.place_of(0, 0);
        self.send([WindowEvent::PointerScrolled { position, delta_x, delta_y }]);
    }

    fn visible(&self) -> Rect {
        self.shell.workbench().board.view.viewport().visible()
    }

    fn cell_size(&self) -> f64 {
        self.shell.workbench().board.view.viewport().cell_size()
    }
}

#[test]
fn each_tool_gives_the_left_button_its_job() {
    let form = Form::with("OOOOO");
    form.click("tool-erase");
    form.drag_cells((3, 0), (9, 0));
    form.click_cell(20, 20);
    assert_eq!(form.cells(), drawn("OOO"));

    form.click("tool-select");
    form.drag_cells((0, 0), (2, 1));
    assert!(form.text("world").starts_with("Selected: 3 × 2 from x "));
    form.drag_cells((1, 0), (1, 10));
    let moved = drawn("OOO").translated(Point::new(0, 10));
    form.click_cell(-20, -20);
    assert_eq!((&*form.text("world"), &form.cells()), ("100 × 100, round", &moved));

    form.click("tool-move");
    form.drag_cells((0, 0), (4, -2));
    assert_eq!((form.visible(), form.cells()), (Rect::new(-54, -48, 100, 100), moved));

    form.click("clear");
    assert_eq!(form.find("tool-draw").accessible_checked(), Some(true));
}

#[test]
fn a_wheel_zooms_and_a_trackpad_pans() {
    let form = Form::with(GLIDER);
    form.scroll(0.0, 60.0);
    assert_eq!(form.cell_size(), 6.0);
    form.click("fit");
    form.app.global::<Commands>().set_is_scroll_precise(true);
    form.scroll(0.0, 60.0);
    form.scroll(-10.0, 5.0);
    assert_eq!(form.visible(), Rect::new(-48, -63, 100, 100));
    form.send([WindowEvent::KeyPressed { text: Key::Control.into() }]);
    form.scroll(0.0, 30.0);
    form.scroll(0.0, 30.0);
    assert_eq!(form.cell_size(), 6.0);
}

#[test]
fn buttons_and_control_keys_zoom() {
    let form = Form::with(GLIDER);
    form.click("zoom-in");
    form.control('+');
    form.control('=');
    assert_eq!(form.cell_size(), 10.0);
    form.control('-');
    form.click("zoom-out");
    assert_eq!(form.cell_size(), 6.0);
    form.control('0');
    assert_eq!(form.visible(), Rect::centred(100, 100));
}

#[test]
fn the_edge_follows_the_world_and_says_whether_it_wraps() {
    let form = Form::open();
    let edge = || form.app.global::<Board>().get_edge();
    assert!(edge().wraps && (edge().left, edge().right) == (0.0, 500.0));
    form.click("wrap");
    form.click("zoom-out");
    assert!(!edge().wraps && (edge().top, edge().bottom) == (50.0, 450.0));
}

#[test]
fn an_apgcode_is_out_of_sight_until_it_is_asked_for() {
    let form = Form::with("OO.. O.O. ..O. ..OO");
    form.click("Objects");
    form.finish_studies();
    form.send([WindowEvent::PointerMoved { position: form.place_of(0, 0) }]);
    let shows_code = |element: &ElementHandle| {
        let texts = [element.accessible_label(), element.accessible_description()];
        texts.into_iter().flatten().any(|text| text.contains("xs7"))
    };
    assert!(form.all(shows_code).is_empty());
    form.press('o');
    form.control('c');
    assert_eq!(form.text("notice"), "Copied its apgcode, xs7_178c");
}
