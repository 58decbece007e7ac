//! Favourites, Reset, Recent Boards and Quit, as the user meets them.

use super::*;
use lifeforms_core::testing::GLIDER;
use std::fs;

impl Form {
    fn run(&self, generations: &str) {
        self.find("generations").set_accessible_value(generations);
        self.click("start");
        self.finish_run();
    }

    fn favourite(&self, name: &str) -> lifeforms_core::World {
        let path = self.config.path().join("patterns").join(name);
        lifeforms_format::open(&path).unwrap().document.world
    }
}

#[test]
fn click_type_and_enter_save_the_drawing_even_after_it_has_died() {
    let form = Form::with("O.. .O. ..O");
    form.run("100");
    form.click("save-favourite");
    assert_eq!(form.find("As I drew it").accessible_checked(), Some(true));
    assert_eq!(form.find("As it is now").accessible_enabled(), Some(false));
    form.type_text("slope");
    form.press(Key::Return);
    assert_eq!(form.favourite("slope.rle").pattern().clone(), drawn("O.. .O. ..O"));
}

#[test]
fn the_board_as_it_is_now_is_one_click_or_key_away() {
    let form = Form::with(GLIDER);
    form.run("8");
    let choices: [fn(&Form); 2] =
        [|form| form.click("As it is now"), |form| form.press(Key::DownArrow)];
    for (name, choose) in ["a", "b"].into_iter().zip(choices) {
        form.click("save-favourite");
        form.type_text(name);
        choose(&form);
        form.press(Key::Return);
        let saved = form.favourite(&format!("{name}.rle"));
        assert_eq!((saved.generation(), saved.pattern().clone()), (8, form.cells()));
    }
}

#[test]
fn an_empty_board_is_refused_before_a_name_is_asked_for() {
    let form = Form::open();
    form.click("save-favourite");
    assert!(form.try_find("favourite-name").is_none());
    assert_eq!(form.text("notice"), "The board is empty. Draw something, then save it.");
}

#[test]
fn reset_offers_undo_and_start_from_here_moves_generation_0() {
    let form = Form::with(GLIDER);
    form.run("26");
    form.click_cell(-20, -20);
    form.click("reset");
    assert_eq!(form.text("status"), "Generation 0 · Population 5");
    form.click("offer");
    assert_eq!(form.text("status"), "Generation 26 · Population 6");
    form.shift_control('R');
    assert_eq!(form.text("status"), "Generation 0 · Population 6");
}

#[test]
fn a_cleared_drawing_comes_back_from_recent_boards() {
    let form = Form::with(GLIDER);
    form.click("clear");
    form.wait_until(|| !form.shell.workbench().library.recent_boards().is_empty());
    form.shift_control('B');
    assert_eq!(
        form.find("Unnamed drawing").accessible_description().unwrap(),
        "Life · population 5"
    );
    form.press(Key::Return);
    assert!(form.try_find("dialog-close").is_none());
    assert_eq!(form.cells(), drawn(GLIDER));
}

#[test]
fn wrap_works_in_the_plane() {
    let form = Form::open();
    let path = form.config.path().join("acorn.rle");
    fs::write(&path, "bo$3bo$2o2b3o!").unwrap();
    form.shell.run(Command::Open(path));
    form.settle();
    assert_eq!(form.text("world"), "Infinite plane");
    form.click("wrap");
    assert_eq!((&*form.text("world"), form.cells().population()), ("100 × 100, round", 7));
}

#[test]
fn quit_asks_while_the_board_cannot_be_saved_and_goes_on_after_save_as() {
    let form = Form::open();
    fs::create_dir_all(form.config.path().join("board.toml/in the way")).unwrap();
    form.click_cell(0, 0);
    form.wait_until(|| form.try_find("warning").is_some());
    form.click_cell(1, 0);
    assert!(form.text("warning").contains("board.toml"));

    for answer in ["dialog-close", "dialog-accept"] {
        form.control('q');
        form.wait_until(|| form.try_find("quit-problem").is_some());
        form.click(answer);
        assert!(!form.desktop.has_quit.get());
    }
    let path = form.config.path().join("rescued.rle");
    form.find("path").set_accessible_value(path.to_str().unwrap());
    form.press(Key::Return);
    form.wait_until(|| form.desktop.has_quit.get());
    assert_eq!(
        lifeforms_format::open(&path).unwrap().document.world.pattern().clone(),
        drawn("OO")
    );
}

#[test]
fn closing_the_window_saves_and_then_quits() {
    let form = Form::with(GLIDER);
    form.send([WindowEvent::CloseRequested]);
    form.wait_until(|| form.desktop.has_quit.get());
    let mut next = lifeforms_workbench::Workbench::new(form.config.path(), || {});
    next.settle(PATIENCE);
    assert_eq!(*next.board.world().pattern(), drawn(GLIDER));
}
