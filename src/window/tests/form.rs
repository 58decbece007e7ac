use super::*;
use i_slint_backend_testing::AccessibleRole;
use lifeforms_core::Point;
use lifeforms_core::testing::GLIDER;

#[test]
fn three_cells_turn_upright_and_back() {
    let form = Form::with("OOO");
    form.find("generations").set_accessible_value("1");
    form.click("start");
    assert_eq!(form.text("start"), "Stop");
    assert_eq!(form.finish_run(), ["Generation 1 · Population 3"]);
    assert_eq!(
        (form.cells(), &*form.text("start")),
        (drawn("O O O").translated(Point::new(1, -1)), "Start")
    );
    form.press(Key::Return);
    assert_eq!(form.finish_run(), ["Generation 2 · Population 3"]);
    assert_eq!(form.cells(), drawn("OOO"));
}

#[test]
fn whatever_is_typed_is_clamped_and_the_number_shown_is_the_number_run() {
    let form = Form::with("OOO");
    let shown = || form.find("generations").accessible_value().unwrap().to_string();
    for (typed, expected) in [
        ("5000", "1000"),
        ("0", "1"),
        ("1001", "1000"),
        ("-5", "1"),
        ("99999999999999999999999", "1000"),
        ("2.6", "3"),
        ("1,000", "1000"),
        ("7", "7"),
        ("12x", "7"),
        (" ", "7"),
    ] {
        form.click("generations");
        form.control('a');
        form.type_text(typed);
        form.click("start");
        assert_eq!(shown(), expected, "{typed}");
        if expected == "1000" {
            form.click("start");
        } else {
            assert_eq!(form.finish_run().len().to_string(), expected);
        }
    }
    form.press('n');
    form.press(Key::UpArrow);
    assert_eq!(shown(), "8");
    form.find("generations").set_accessible_value("4000");
    assert_eq!(shown(), "1000");
}

#[test]
fn a_click_on_a_label_works_its_control() {
    let form = Form::open();
    let click_label = |control: &str| {
        let on_control = form.place_on(control);
        let position = LogicalPosition::new(on_control.x - 90.0, on_control.y);
        form.drag(PointerEventButton::Left, position, position);
    };
    click_label("wrap");
    assert_eq!(form.text("world"), "100 × 100, flat");
    click_label("generations");
    form.type_text("42");
    assert_eq!(form.shell.workbench().settings.generations, 42);
    click_label("game");
    form.press(Key::DownArrow);
    form.press(Key::Return);
    assert_eq!(form.find("game").accessible_value().unwrap(), "Seeds");
    assert_eq!(form.text("start"), "Start");
}

#[test]
fn the_name_and_the_story_stand_above_the_board_and_the_notes_beside_it() {
    let form = Form::open();
    assert_eq!(form.text("title"), "Your board");
    assert!(form.try_find("Notes").is_none());
    let path = form.config.path().join("row.rle");
    std::fs::write(&path, "#N Three\n#C www.example.org\n#C It turns.\n#C Twice.\n3o!").unwrap();
    form.shell.run(Command::Open(path));
    form.settle();
    assert_eq!((&*form.text("title"), &*form.text("story")), ("Three", "It turns."));
    form.click("more-notes");
    form.find("Twice.");
    form.click("clear");
    assert!(form.try_find("Twice.").is_none() && form.try_find("Notes").is_none());
}

#[test]
fn the_four_games_come_first_and_each_is_put_in_a_sentence() {
    let form = Form::with(GLIDER);
    for (game, sentence) in [
        ("Seeds", "Born with 2 neighbours, and never survives."),
        ("High Life", "Born with 3 or 6 neighbours, survives with 2 or 3."),
        ("Life Without Death", "Born with 3 neighbours, and never dies."),
    ] {
        form.click("game");
        form.find(game).mock_single_click(PointerEventButton::Left);
        form.settle();
        assert_eq!((&*form.text("rule"), form.cells()), (sentence, drawn(GLIDER)));
        assert_eq!(form.find("wrap").accessible_checked(), Some(true));
    }
    form.control('z');
    assert_eq!(form.find("game").accessible_value().unwrap(), "High Life");
}

#[test]
fn a_run_says_why_it_ended_early() {
    let form = Form::with(
        "O........ .O....... ..O...... ...O..... ....O.... .....O... ......O.. .......O. ........O",
    );
    form.click("start");
    assert_eq!(form.finish_run().len(), 5);
    assert_eq!(form.text("notice"), "Stopped: all life has died.");
}

#[test]
fn back_clear_and_undo() {
    let form = Form::with(GLIDER);
    form.find("generations").set_accessible_value("78");
    form.click("start");
    form.finish_run();
    form.click("back");
    form.click("clear");
    assert_eq!(form.text("status"), "Generation 0 · Population 0");
    form.control('z');
    assert_eq!(form.text("status"), "Generation 77 · Population 5");
    form.find("timeline").set_accessible_value("50");
    form.settle();
    assert_eq!(form.text("status"), "Generation 39 · Population 5");
}

#[test]
fn a_favourite_is_named_without_any_key_reaching_the_board() {
    let form = Form::with(GLIDER);
    form.finish_studies();
    form.click("save-favourite");
    assert_eq!(form.find("favourite-name").accessible_value().unwrap(), "Glider");
    form.type_text("rex f[x]");
    form.press(Key::Return);
    form.wait_until(|| form.try_find("rex f[x]").is_some());
    assert_eq!(form.text("status"), "Generation 0 · Population 5");
    form.click("clear");
    form.click("rex f[x]");
    assert_eq!(form.cells(), drawn(GLIDER));
    assert!(form.config.path().join("patterns/rex f x.rle").exists());
}

#[test]
fn pointing_names_an_object_and_explains_a_cell() {
    let form = Form::with(GLIDER);
    form.click("explain");
    form.finish_studies();
    form.send([WindowEvent::PointerMoved { position: form.place_of(1, 0) }]);
    form.find("1 living neighbour: lonely, dies\nGlider · spaceship, c/4, heading south-east");
}

#[test]
fn copy_and_paste_go_through_a_ghost() {
    let form = Form::with(GLIDER);
    for key in "acv".chars() {
        form.control(key);
    }
    form.press('x');
    form.click_cell(11, 1);
    assert_eq!(form.cells(), drawn(".O.........O. ..O.......O.. OOO.......OOO"));
}

#[test]
fn every_control_has_a_name_and_its_value() {
    use AccessibleRole::{
        Button, Checkbox, Combobox, ListItem, Slider, Spinbox, Switch, Tab, TextInput,
    };
    let form = Form::with(GLIDER);
    for key in "beguils21".chars() {
        form.control(key);
        let is_control = |element: &ElementHandle| {
            matches!(
                element.accessible_role(),
                Some(
                    Button
                        | Checkbox
                        | Combobox
                        | ListItem
                        | Slider
                        | Spinbox
                        | Switch
                        | Tab
                        | TextInput
                )
            )
        };
        let controls = form.all(is_control);
        assert!(controls.len() > 12);
        for control in controls {
            assert!(
                control.accessible_label().is_some_and(|label| !label.is_empty()),
                "{key}: {:?}",
                control.id()
            );
            let has_value = match control.accessible_role() {
                Some(Checkbox | Switch) => control.accessible_checked().is_some(),
                Some(ListItem | Tab) => control.accessible_item_selected().is_some(),
                Some(Button) => true,
                _ => control.accessible_value().is_some(),
            };
            assert!(has_value, "{key}: {:?}", control.accessible_label());
        }
        form.press(Key::Escape);
    }
}

#[test]
fn the_keys_in_the_tooltips_reach_their_controls() {
    let form = Form::with(GLIDER);
    form.type_text("n");
    form.type_text("8");
    form.press(Key::Return);
    form.press(Key::Return);
    form.finish_run();
    assert_eq!(form.text("status"), "Generation 8 · Population 5");
    form.press(Key::Home);
    assert_eq!(form.text("status"), "Generation 0 · Population 5");
    form.press(Key::End);
    assert_eq!(form.text("status"), "Generation 8 · Population 5");
    form.press(Key::F6);
    form.press(Key::DownArrow);
    assert_eq!(form.find("game").accessible_value().unwrap(), "Seeds");
}

#[test]
fn a_list_that_empties_gives_up_the_focus() {
    let form = Form::with(GLIDER);
    form.control('d');
    form.type_text("Ship");
    form.press(Key::Return);
    form.wait_until(|| form.try_find("Ship").is_some());
    form.shift_control('D');
    assert_eq!(form.find("Ship").accessible_item_selected(), Some(true));
    form.press(Key::Delete);
    form.wait_until(|| form.try_find("Ship").is_none());
    form.press(' ');
    assert_eq!(form.text("status"), "Generation 1 · Population 5");
}

#[test]
fn the_edge_of_the_world_goes_round_the_board() {
    let form = Form::open();
    let edge = form.all(|element| element.type_name().is_some_and(|name| name == "EdgeView"));
    assert_eq!(edge[0].size(), form.find("board").size());
}
