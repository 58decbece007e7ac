//! The Library view.

use super::*;
use crate::window::ui::Library;
use lifeforms_core::testing::GLIDER;
use slint::Model;
use std::fs;
use std::path::Path;

impl Form {
    fn card_titles(&self) -> Vec<String> {
        self.app.global::<Library>().get_cards().iter().map(|card| card.title.into()).collect()
    }

    fn add_folder(&self, folder: &Path) {
        self.control('k');
        self.find("path").set_accessible_value(folder.to_str().unwrap());
        self.press(Key::Return);
        self.wait_until(|| self.shell.workbench().library.folders().iter().all(|it| it.is_read()));
    }
}

#[test]
fn the_library_is_searched_opened_and_stamped() {
    let form = Form::open();
    form.click("view-library");
    form.type_text("pulsar");
    assert_eq!(form.card_titles()[0], "Pulsar");
    form.click("Open Pulsar");
    assert_eq!(form.text("title"), "Pulsar");
    form.click("fit");
    form.click("view-library");
    form.click("Stamp Pulsar");
    form.click_cell(30, 30);
    assert_eq!(form.text("status"), "Generation 0 · Population 96");
    form.click("Objects");
    form.wait_until(|| form.try_find("2 × Pulsar").is_some());
    form.wait_until(|| form.text("forecast") == "Repeats every 3");
}

#[test]
fn every_classic_is_on_the_shelf_of_its_kind_and_of_its_game() {
    use lifeforms_workbench::Shelf;
    let form = Form::open();
    let count = |shelf: Shelf| shelf.patterns(&form.shell.workbench().library).len();
    let all = lifeforms_analysis::classics().len();
    assert_eq!(Shelf::kinds().map(count).sum::<usize>(), all);
    assert_eq!(Shelf::games().map(count).sum::<usize>(), all);
    form.control('3');
    assert_eq!(form.card_titles()[..2], ["Glider", "Gosper glider gun"]);
    form.click("Guns");
    assert_eq!(form.card_titles()[0], "Gosper glider gun");
}

#[test]
fn folders_are_a_tree_and_are_searched_by_name() {
    let form = Form::open();
    let root = form.config.path().join("coursework");
    for path in ["a.rle", "week 1/b.rle", "week 1/spare/c.rle", "week 2/d.rle"] {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), "3o!").unwrap();
    }
    form.add_folder(&root);
    assert_eq!(form.card_titles(), ["a", "b", "c", "d"]);
    assert!(form.try_find("spare").is_none());
    form.click("week 1");
    assert_eq!(form.card_titles(), ["b", "c"]);
    form.click("spare");
    assert_eq!(form.card_titles(), ["c"]);

    form.click("Start here");
    form.type_text("coursework week 2");
    assert_eq!(form.card_titles(), ["d"]);
    form.click("coursework");
    form.click("Remove folder");
    assert!(form.try_find("coursework").is_none() && root.exists());
    assert!(form.shell.workbench().settings.folders.is_empty());
}

#[test]
fn a_card_says_what_is_wrong_with_its_file() {
    let form = Form::open();
    let root = form.config.path().join("mine");
    fs::create_dir(&root).unwrap();
    fs::write(root.join("broken.rle"), "x = 3, y = 1, rule = B3/S23\n3o$?!").unwrap();
    fs::write(root.join("clock.rle"), "x = 3, y = 1, rule = NoSuchRule\n3A!").unwrap();
    fs::write(root.join("either.txt"), "o*o\noo*\n***").unwrap();
    fs::write(root.join("grid.json"), "[[0, 1, 0], [0, 1, 1]]").unwrap();
    fs::write(root.join("README.txt"), "These are my boards.").unwrap();
    form.add_folder(&root);
    let cards: Vec<_> = form.app.global::<Library>().get_cards().iter().collect();
    let others: Vec<_> =
        cards[1..].iter().map(|it| (&*it.detail, it.can_open, it.is_damaged)).collect();
    assert_eq!(
        others,
        [
            ("Needs NoSuchRule", true, false),
            ("Needs your choice", true, false),
            ("Life · population 3", true, false)
        ]
    );
    let card = &cards[0];
    assert_eq!((&*card.detail, card.can_open), ("Damaged", false));
    assert!(card.story.starts_with("Line 2"), "{}", card.story);
}

#[test]
fn a_card_plays_while_it_is_pointed_at() {
    let form = Form::open();
    let library = form.app.global::<Library>();
    form.click("view-library");
    form.point_at("Pulsar");
    form.wait_until(|| library.get_animated() == 2);
    let pixels = || library.get_frame().to_rgba8().unwrap().as_bytes().to_vec();
    let first = pixels();
    form.wait_until(|| pixels() != first);
    form.point_at("Guns");
    assert_eq!(library.get_animated(), -1);
}

#[test]
fn the_notes_are_read_beside_the_pattern_which_then_opens() {
    let form = Form::open();
    form.click("view-library");
    form.click("About Glider");
    form.find(&lifeforms_analysis::classics()[0].about);
    form.press(Key::Return);
    assert_eq!(form.text("status"), "Generation 0 · Population 5");
}

#[test]
fn nothing_happens_to_the_board_while_the_library_hides_it() {
    let form = Form::with(GLIDER);
    form.click("start");
    form.click("view-library");
    form.press(Key::DownArrow);
    form.type_text("rw");
    form.shift_control(Key::Delete.into());
    form.press(Key::Escape);
    assert_eq!((&*form.text("start"), form.cells()), ("Start", drawn(GLIDER)));
    assert_eq!(form.text("world"), "100 × 100, round");
}

#[test]
fn a_search_forgives_a_slip_and_finds_short_words_only_whole() {
    let form = Form::open();
    let found = |text| {
        form.control('f');
        form.type_text(text);
        form.card_titles()
    };
    assert_eq!(found("glidder")[0], "Glider");
    assert_eq!(found("gosper glidre")[0], "Gosper glider gun");
    let ants = found("ant");
    assert!(ants.contains(&"Lone ant".into()) && ants.contains(&"Chaotic ant".into()));
    assert!(ants.iter().all(|title| title.contains(" ant") || title == "Road builder"), "{ants:?}");
    assert!(found("ship").contains(&"Lightweight spaceship".into()));
    assert_eq!(found("xylophone"), [""; 0]);
}

#[test]
fn an_empty_board_offers_an_example_and_still_takes_a_click() {
    let form = Form::open();
    form.click("example");
    assert_eq!(form.text("title"), "Gosper glider gun");
    assert!(form.try_find("example").is_none());
    form.click("clear");
    form.click_cell(0, 0);
    assert_eq!(form.text("status"), "Generation 0 · Population 1");
}
