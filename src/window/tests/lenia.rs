//! Lenia's brushes, sliders and status.

use super::*;
use crate::window::ui::Lenia;

fn lenia() -> Form {
    let form = Form::open();
    form.shell.run(Command::ChooseGame("Lenia".parse().unwrap()));
    form.settle();
    form
}

fn number(form: &Form, dial: &str) -> String {
    form.find(dial).accessible_description().unwrap().into()
}

/// Where a slider's knob is, and so many pixels to its right.
fn knob(form: &Form, dial: &str, right: f32) -> LogicalPosition {
    let slider = form.find(dial);
    let stop: f32 = slider.accessible_value().unwrap().parse().unwrap();
    let (corner, size) = (slider.absolute_position(), slider.size());
    let along = (size.width - 16.0) * stop / slider.accessible_value_maximum().unwrap();
    LogicalPosition::new(corner.x + 8.0 + along + right, corner.y + size.height / 2.0)
}

#[test]
fn brushes_and_sliders_come_and_go_with_the_game() {
    let form = lenia();
    assert!(form.try_find("Objects").is_none() && form.try_find("state-255").is_none());
    assert_eq!(number(&form, "lenia-centre"), "0.15");
    form.click("brush-1");
    form.click_cell(0, 0);
    assert_eq!(form.text("status"), "Generation 0 · Population 61 · Mass 21.6");

    form.shell.run(Command::ChooseGame("Life".parse().unwrap()));
    form.settle();
    assert!(form.try_find("lenia-centre").is_none() && form.try_find("brush-1").is_none());
    assert!(form.try_find("Objects").is_some() && !form.text("status").contains("Mass"));
}

#[test]
fn a_knob_moves_only_when_dragged_and_a_drag_is_one_undo() {
    let form = lenia();
    let button = PointerEventButton::Left;
    let [held, near, far] = [5.0, 15.0, 30.0].map(|right| knob(&form, "lenia-width", right));
    form.send([
        WindowEvent::PointerMoved { position: held },
        WindowEvent::PointerPressed { position: held, button },
    ]);
    assert_eq!(number(&form, "lenia-width"), "0.015");
    form.send([near, far].map(|position| WindowEvent::PointerMoved { position }));
    form.send([WindowEvent::PointerReleased { position: far, button }]);
    assert!(number(&form, "lenia-width").parse::<f64>().unwrap() > 0.02);
    form.control('z');
    assert_eq!(number(&form, "lenia-width"), "0.015");
}

#[test]
fn several_rings_have_a_slider_each() {
    let form = lenia();
    assert!(form.try_find("lenia-ring-0").is_none());
    form.shell.run(Command::SetRule("Lenia,R18,T10,M0.26,S0.036,B1/2,1,2/3".parse().unwrap()));
    form.settle();
    assert_eq!(form.find("game").accessible_value().unwrap(), "Lenia");
    form.find("lenia-ring-2").set_accessible_value("3");
    form.settle();
    assert_eq!(["lenia-ring-0", "lenia-ring-2"].map(|it| number(&form, it)), ["0.5", "0.25"]);
}

#[test]
fn the_wheel_and_the_keys_turn_what_is_in_hand() {
    let form = lenia();
    form.click_cell(0, 0);
    form.control('c');
    form.control('v');
    let position = form.place_of(20, 20);
    form.send([
        WindowEvent::PointerMoved { position },
        WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -120.0 },
    ]);
    form.type_text("..,");
    assert!(form.text("ghost-forecast").ends_with("turned 25°"), "{}", form.text("ghost-forecast"));
}

#[test]
fn explain_puts_the_cell_on_the_growth_curve() {
    let form = lenia();
    form.click_cell(0, 0);
    let panel = form.app.global::<Lenia>();
    assert!(!panel.get_has_cell());
    form.press('e');
    form.send([WindowEvent::PointerMoved { position: form.place_of(40, 40) }]);
    assert_eq!((panel.get_has_cell(), panel.get_cell_x(), panel.get_cell_y()), (true, 0.0, 100.0));
    form.send([WindowEvent::PointerMoved { position: form.place_of(0, 0) }]);
    assert!((20.0..45.0).contains(&panel.get_cell_x()));
}
