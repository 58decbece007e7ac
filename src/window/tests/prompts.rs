use super::*;
use lifeforms_core::testing::GLIDER;

#[test]
fn a_custom_rule_is_ticked_or_typed_and_errors_are_explained() {
    let form = Form::with(GLIDER);
    form.control('u');
    form.type_text("B9/S");
    assert_eq!(
        form.text("dialog-remark"),
        "The rule \"B9/S\" counts 9 neighbours, but a cell has only 8."
    );
    form.press(Key::Return);
    form.control('a');
    form.type_text("B3/S2");
    form.click("Born with 7");
    assert_eq!(form.find("rule-text").accessible_value().unwrap(), "B37/S2");
    form.press(Key::Return);
    assert_eq!(form.find("game").accessible_value().unwrap(), "B37/S2");
    assert_eq!(form.text("rule"), "Born with 3 or 7 neighbours, survives with 2.");
}

#[test]
fn a_vast_text_in_a_field_is_cut_short_and_is_no_rule() {
    let form = Form::open();
    form.control('u');
    form.find("rule-text").set_accessible_value(format!("B3/S23{}x", " ".repeat(30_000)));
    form.press(Key::Return);
    let text = form.find("rule-text").accessible_value().unwrap();
    assert_eq!((text.chars().count(), text.chars().last()), (20_001, Some('…')));
}

#[test]
fn shrinking_says_what_would_be_cut_off_before_it_does() {
    let form = Form::with("O.......OO");
    form.control('b');
    form.type_text("10");
    assert_eq!(form.text("dialog-remark"), "This would cut off 2 of the 3 cells.");
    assert_eq!(form.cells().population(), 3);
    form.press(Key::Return);
    assert_eq!((form.cells(), &*form.text("world")), (drawn("O"), "10 × 100, round"));
}

#[test]
fn go_to_takes_a_power() {
    let form = Form::with(GLIDER);
    form.control('g');
    form.type_text("2^40");
    form.press(Key::Return);
    assert_eq!(form.text("status"), "Generation 1099511627776 · Population 5");
}

#[test]
fn files_are_saved_exported_and_opened_by_typed_path() {
    let form = Form::with(GLIDER);
    let enter = |name: &str| {
        form.find("path").set_accessible_value(form.config.path().join(name).to_str().unwrap());
        form.press(Key::Return);
    };
    form.control('s');
    enter("ship");
    assert_eq!(form.text("notice"), "Saved “ship.rle”.");
    form.chord(&[Key::Control.into(), Key::Shift.into(), 'S']);
    assert_eq!(form.text("dialog-accept"), "Replace");
    form.press(Key::Escape);
    form.control('e');
    form.click("share-picture");
    form.click("dialog-accept");
    enter("ship");
    for name in ["ship.rle", "ship.png"] {
        form.click("clear");
        form.control('o');
        enter(name);
        assert_eq!(form.cells(), drawn(GLIDER), "{name}");
    }
    form.control('o');
    enter("missing.rle");
    assert!(form.text("dialog-remark").ends_with("missing.rle"));
    enter("");
    assert!(form.text("notice").starts_with("Could not open"));
    assert_eq!(form.cells(), drawn(GLIDER));
}

#[test]
fn a_rule_with_a_grid_is_one_step_of_undo() {
    let form = Form::with(GLIDER);
    form.control('u');
    form.type_text("B2/S:P30,20");
    form.press(Key::Return);
    let shown = || (form.find("game").accessible_value().unwrap(), form.text("world"));
    assert_eq!(shown(), ("Seeds".into(), "30 × 20, flat".into()));
    form.control('z');
    assert_eq!(shown(), ("Life".into(), "100 × 100, round".into()));
}

#[test]
fn a_file_manager_s_address_opens_its_file() {
    let form = Form::open();
    let path = form.config.path().join("my 100% bête.rle");
    std::fs::write(&path, "3o!").unwrap();
    form.control('l');
    form.find("path").set_accessible_value(url::Url::from_file_path(path).unwrap().as_str());
    form.press(Key::Return);
    assert_eq!(form.text("notice"), "Opened “my 100% bête.rle”.");
}
