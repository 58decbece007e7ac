//! The short list of games, the gallery of them all, and the editor for ants.

use super::*;
use crate::window::ui::{GameGallery, RuleFilm};
use lifeforms_core::GAMES;
use slint::Model;

impl Form {
    fn game(&self) -> SharedString {
        self.find("game").accessible_value().unwrap()
    }

    fn pick_from(&self, list: &str, item: &str) {
        self.click(list);
        self.find(item).invoke_accessible_default_action();
        self.let_pass(Duration::from_millis(5));
    }
}

#[test]
fn the_list_has_only_the_featured_games_and_the_present_one() {
    let form = Form::open();
    form.shell.run(Command::ChooseGame("Coral".parse().unwrap()));
    form.click("game");
    for game in GAMES {
        let is_listed = form.try_find(game.name).is_some();
        assert_eq!(is_listed, game.is_featured || game.name == "Coral", "{}", game.name);
    }
}

#[test]
fn keys_on_the_closed_list_go_through_its_games_and_open_nothing() {
    let form = Form::open();
    form.press(Key::F6);
    let featured = Vec::from_iter(GAMES.iter().filter(|game| game.is_featured));
    for game in featured[1..].iter().chain([featured.last().unwrap(); 2]) {
        form.press(Key::DownArrow);
        assert_eq!(form.game(), game.name);
    }
    form.type_text("more g");
    assert!(form.try_find("dialog-close").is_none());
}

#[test]
fn the_gallery_opens_at_lenia_whatever_its_numbers() {
    let form = Form::open();
    form.shell.run(Command::ChooseGame("Lenia,R18,T10,M0.26,S0.036".parse().unwrap()));
    form.pick_from("game", "More games…");
    let present = form.app.global::<GameGallery>().get_present();
    assert_eq!(GAMES[present as usize].name, "Lenia");
}

#[test]
fn the_gallery_plays_what_is_in_view_and_nothing_once_a_game_is_chosen() {
    let form = Form::open();
    let gallery = form.app.global::<GameGallery>();
    let picture = |index: usize| gallery.get_pictures().row_data(index).unwrap().to_rgb8();
    let pixels = |index: usize| picture(index).map(|it| it.as_bytes().to_vec()).unwrap_or_default();
    let last = GAMES.len() - 1;
    form.pick_from("game", "More games…");
    assert_eq!(form.game(), "Life");
    form.wait_until(|| !pixels(0).is_empty());
    let first_frame = pixels(0);
    form.wait_until(|| pixels(0) != first_frame);
    assert!(pixels(last).is_empty());

    form.press(Key::End);
    form.wait_until(|| !pixels(last).is_empty());
    form.press(Key::Home);
    form.click("Day & Night");
    assert_eq!(form.game(), "Day & Night");
    assert!(!form.shell.workbench().previewer.gallery.is_playing());

    form.pick_from("game", "More games…");
    form.press(Key::RightArrow);
    form.press(Key::Return);
    assert_eq!(form.game(), "Morley");
}

#[test]
fn compare_and_discover_reach_every_game_through_the_gallery() {
    let form = Form::open();
    for (view, list) in [("view-compare", "compare-game-1"), ("view-discover", "discover-game")] {
        form.click(view);
        form.pick_from(list, "More games…");
        form.type_text("diam");
        form.press(Key::Return);
        assert_eq!(form.find(list).accessible_value().unwrap(), "Diamoeba");
    }
    form.click("view-play");
    assert_eq!(form.game(), "Life");
}

#[test]
fn an_ant_is_clicked_together_and_the_one_on_the_board_stays_an_ant() {
    let form = Form::open();
    form.pick_from("game", "Langton's Ant");
    form.click_cell(0, 0);
    form.control('u');
    assert_eq!(form.find("ant-remove").accessible_enabled(), Some(false));
    for button in ["ant-add", "ant-add", "ant-add", "ant-remove", "ant-colour-0"] {
        form.click(button);
    }
    assert_eq!(form.find("rule-text").accessible_value().unwrap(), "LangtonsAnt_LLRR");
    form.wait_until(|| form.app.global::<RuleFilm>().get_picture().size().width > 0);
    form.click("dialog-accept");
    assert_eq!(form.game(), "Ant LLRR");
    assert_eq!(Vec::from_iter(form.cells().cells().map(|(_, state)| state)), [4]);
    assert!(form.try_find("notice").is_none());
    assert!(!form.shell.workbench().previewer.edited_rule.is_playing());
}

#[test]
fn a_cyclic_rule_is_changed_by_its_numbers() {
    let form = Form::open();
    form.pick_from("game", "Cyclic spirals");
    form.control('u');
    form.find("cyclic-colours").set_accessible_value("14");
    form.settle();
    form.click("cyclic-diamond");
    form.find("cyclic-range").set_accessible_value("1");
    form.settle();
    form.click("cyclic-waiting");
    assert_eq!(form.find("cyclic-threshold").accessible_value().unwrap(), "4");
    form.wait_until(|| form.app.global::<RuleFilm>().get_picture().size().width > 0);
    form.click("dialog-accept");
    assert_eq!(form.game(), "R1/T4/C14/NN/GH");
}
