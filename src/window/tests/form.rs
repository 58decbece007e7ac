use super::*;
use crate::geometry::Point;
use crate::testing::GLIDER;
use i_slint_backend_testing::AccessibleRole;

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
fn the_number_shown_is_the_number_run_whatever_was_typed() {
    let form = Form::with("OOO");
    for typed in ["7", "2000", "0", "-5", "1.5", "x"] {
        form.click("generations");
        form.control('a');
        form.type_text(typed);
        form.click("start");
        let shown: usize = form.find("generations").accessible_value().unwrap().parse().unwrap();
        assert_eq!(form.finish_run().len(), shown, "{typed}");
    }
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
    let form = Form::with("OO");
    form.click("start");
    assert_eq!(form.finish_run().len(), 1);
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
    form.shell.act_now(|workbench| workbench.finish_background_work(PATIENCE));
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
fn the_library_is_searched_opened_and_stamped() {
    let form = Form::open();
    form.click("Library");
    form.click("search");
    form.type_text("pulsar");
    form.click("Pulsar");
    form.click("Stamp Pulsar");
    form.click_cell(30, 30);
    assert_eq!(form.text("status"), "Generation 0 · Population 96");
    form.click("Objects");
    form.wait_until(|| form.try_find("2 × Pulsar").is_some());
    form.wait_until(|| form.text("forecast") == "Repeats every 3");
}

#[test]
fn pointing_names_an_object_and_explains_a_cell() {
    let form = Form::with(GLIDER);
    form.click("explain");
    form.shell.act_now(|workbench| workbench.finish_background_work(PATIENCE));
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
    for key in "123beguils".chars() {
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
        assert!(controls.len() > 15);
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
    form.type_text("l");
    form.press(Key::DownArrow);
    assert_eq!(form.find("game").accessible_value().unwrap(), "Seeds");

    let folder = form.config.path().join("mine");
    std::fs::create_dir(&folder).unwrap();
    form.control('k');
    form.find("path").set_accessible_value(folder.to_str().unwrap());
    form.press(Key::Return);
    for next in ["Built in", "mine"] {
        form.control('j');
        assert_eq!(form.find("Collection").accessible_value().unwrap(), next);
    }
    form.chord(&[Key::Control.into(), Key::Shift.into(), 'K']);
    assert!(form.try_find("Collection").is_none() && folder.exists());
}

#[test]
fn a_list_that_empties_gives_up_the_focus() {
    let form = Form::with(GLIDER);
    form.control('d');
    form.type_text("Ship");
    form.press(Key::Return);
    form.wait_until(|| form.try_find("Ship").is_some());
    form.control('1');
    form.press(Key::DownArrow);
    assert_eq!(form.find("Ship").accessible_item_selected(), Some(true));
    form.press(Key::Delete);
    form.wait_until(|| form.try_find("Ship").is_none());
    form.press(Key::Escape);
    form.control('2');
    assert_eq!(form.find("Glider").accessible_item_selected(), Some(false));
}
