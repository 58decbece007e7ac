use super::*;
use crate::window::ui::{Commands, Library, MenuColumn, WorldPrompts};
use lifeforms_core::testing::GLIDER;
use lifeforms_render::PaletteName;
use lifeforms_workbench::store::{Mirror, Theme};
use slint::Model;
use std::cell::Cell;

impl Form {
    pub(super) fn pick(&self, path: &[&str]) {
        for title in path {
            self.find(title).mock_single_click(PointerEventButton::Left);
            self.settle();
        }
    }

    pub(super) fn menu(&self, title: &str) -> MenuColumn {
        self.app.global::<Commands>().get_menus().iter().find(|menu| menu.title == title).unwrap()
    }

    /// Presses keys, with none of the refreshing that `Form::settle` does.
    fn type_unaided(&self, text: &str) {
        for key in text.chars() {
            self.app.window().dispatch_event(WindowEvent::KeyPressed { text: key.into() });
            self.app.window().dispatch_event(WindowEvent::KeyReleased { text: key.into() });
            mock_elapsed_time(Duration::ZERO);
        }
    }
}

#[test]
fn a_menu_runs_its_commands_and_shows_their_state() {
    let form = Form::open();
    let line = |menu, title| form.menu(menu).above.iter().find(|line| line.title == title).unwrap();
    assert!(!line("Edit", "Undo").is_enabled && line("View", "Grid Lines").is_ticked);
    form.click_cell(0, 0);
    // The forecast enables a command, and Slint ignores a click on a menu that has changed.
    form.finish_studies();
    form.pick(&["View", "Grid Lines"]);
    assert!(line("Edit", "Undo").is_enabled);
    assert!(!line("View", "Grid Lines").is_ticked);
    form.pick(&["View", "Palette", "Ember"]);
    assert_eq!(form.shell.workbench().settings.palette, PaletteName::Ember);
}

#[test]
fn a_submenu_s_key_takes_the_next_choice() {
    let form = Form::with(GLIDER);
    form.type_text("mmmmmp");
    form.chord(&[Key::Shift.into(), 'P']);
    let settings = form.shell.workbench().settings.clone();
    assert_eq!(settings.mirror, Mirror::LeftRight);
    assert_eq!(settings.palette, PaletteName::Meadow);
    assert_eq!(settings.theme, Theme::Light);

    let path = form.config.path().join("row.rle");
    std::fs::write(&path, "3o!").unwrap();
    form.shell.change(|workbench| workbench.settings.recent_files = vec![path]);
    form.settle();
    form.chord(&[Key::Control.into(), Key::Shift.into(), 'O']);
    assert_eq!(form.text("status"), "Generation 0 · Population 3");
}

#[test]
fn keys_that_no_menu_shows_work() {
    let form = Form::with(GLIDER);
    let speed = form.shell.workbench().pace().speed.stop();
    form.shift_control('W');
    form.type_text("  k+=-");
    form.press(Key::Backspace);
    assert_eq!(form.text("status"), "Generation 1 · Population 5");
    assert_eq!(form.text("world"), "100 × 100, flat");
    assert_eq!(form.find("keep-running").accessible_checked(), Some(true));
    assert_eq!(form.shell.workbench().pace().speed.stop(), speed + 1);
    form.press('>');
    assert_eq!(
        form.text("notice"),
        "Select some cells first, with the Select tool or Shift and a drag."
    );
    form.press(Key::Escape);
    assert!(form.try_find("notice").is_none());
    form.shift_control(Key::Delete.into());
    form.control('z');
    assert_eq!(form.cells().population(), 5);
    form.control('y');
    assert_eq!(form.cells().population(), 0);
    form.press(Key::F7);
    form.press(Key::Insert);
    assert_eq!(form.cells().population(), 1);
}

#[test]
fn a_tooltip_shows_its_command_s_key() {
    let form = Form::open();
    let tip = |name| form.find(name).accessible_description().unwrap();
    assert_eq!(tip("start"), "Start or stop (Enter)");
    assert_eq!(tip("step"), "Step one generation forward (Space)");
}

#[test]
fn typing_gives_no_command_and_touches_no_other_panel() {
    let form = Form::with(GLIDER);
    let refreshes = Rc::new(Cell::new(0));
    let counter = refreshes.clone();
    form.shell.on_change(move |_| counter.set(counter.get() + 1));
    let text: String = (' '..='~').collect();

    form.control('f');
    refreshes.set(0);
    form.type_unaided(&text);
    assert_eq!(form.find("search").accessible_value().unwrap(), text);
    assert_eq!(form.app.global::<Library>().get_cards().row_count(), 0);
    assert_eq!(refreshes.get(), 0);

    form.control('1');
    form.control('u');
    refreshes.set(0);
    form.type_unaided(&text);
    assert_eq!(form.find("rule-text").accessible_value().unwrap(), text);
    assert_eq!(refreshes.get(), 0);
}

#[test]
fn menus_and_lists_are_made_again_only_after_a_change() {
    let form = Form::with(GLIDER);
    form.finish_studies();
    let menus = || form.app.global::<Commands>().get_menus();
    let games = || form.app.global::<crate::window::ui::Form>().get_games();
    let (first_menus, first_games) = (menus(), games());
    form.press(']');
    assert!(menus() == first_menus && games() == first_games);
    form.press('g');
    assert!(menus() != first_menus && games() == first_games);
}

#[test]
fn the_lists_in_dialogs_come_filled() {
    let form = Form::with(GLIDER);
    form.control('b');
    assert_eq!(form.find("Shape").accessible_value().unwrap(), "Round, with wrapped edges");
    form.pick(&["Shape", "Infinite plane"]);
    assert!(form.app.global::<WorldPrompts>().get_is_infinite());
    form.click("dialog-accept");
    assert_eq!(form.text("world"), "Infinite plane");
    form.control('e');
    assert_eq!(form.find("share-cell-size").accessible_value().unwrap(), "Best size");
    form.click("share-table");
    assert!(form.try_find("share-cell-size").is_none());
}

#[test]
fn the_board_is_drawn_again_only_when_its_picture_would_change() {
    let form = Form::with(GLIDER);
    let board = form.app.global::<crate::window::ui::BoardPicture>();
    let pixels = || board.get_tiles().row_data(0).unwrap().pixels.to_rgb8().unwrap();
    let first = pixels();
    form.press('+');
    form.click("Objects");
    assert_eq!(pixels().as_bytes().as_ptr(), first.as_bytes().as_ptr());
    form.press('g');
    assert_ne!(pixels().as_bytes(), first.as_bytes());
}

#[test]
fn menus_list_only_what_is_of_use() {
    let form = Form::with(GLIDER);
    let has_selection_menu =
        || form.app.global::<Commands>().get_menus().iter().any(|menu| menu.title == "Selection");
    assert!(!has_selection_menu());
    form.control('a');
    assert!(has_selection_menu());
    form.press(Key::Escape);
    assert!(!has_selection_menu());

    let by_path = || {
        let MenuColumn { above, below, .. } = form.menu("File");
        above.iter().chain(below.iter()).filter(|it| it.title.contains("Path")).count()
    };
    assert_eq!(by_path(), 0);
    form.desktop.on_no_file_dialogs.take().unwrap()();
    assert_eq!(by_path(), 2);
}

#[test]
fn recent_boards_lists_files_beside_drawings() {
    let form = Form::with(GLIDER);
    let path = form.config.path().join("row.rle");
    std::fs::write(&path, "3o!").unwrap();
    form.shell.run(Command::Open(path));
    form.settle();
    form.click("clear");
    form.wait_until(|| !form.shell.workbench().library.recent_boards().is_empty());
    form.shift_control('B');
    assert!(form.try_find("Unnamed drawing").is_some());
    form.click("row.rle");
    assert_eq!(form.text("status"), "Generation 0 · Population 3");
}
