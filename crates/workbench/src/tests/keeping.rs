//! Favourites, recent boards, and what comes back at the next start.

use super::*;
use crate::store::Theme;

fn titles(listing: &[std::sync::Arc<crate::store::Entry>]) -> Vec<&str> {
    listing.iter().map(|entry| &*entry.title).collect()
}

#[test]
fn a_favourite_brings_back_its_cells_game_and_wrap() {
    let mut desk = Desk::with(GLIDER);
    desk.set_rule("High Life");
    desk.set_wrap(false);
    let saved = desk.world().clone();
    desk.save_favourite("a/b");
    desk.give(NewBoard);
    desk.set_rule("Seeds");
    let mut desk = desk.restarted();
    desk.wait_until(|desk| desk.library.favourites().len() == 1);
    let entry = desk.library.favourites()[0].clone();
    desk.give(OpenListed(Source::File(entry.path.clone())));
    assert_eq!((&*entry.title, desk.world()), ("a/b", &saved));

    desk.give(DeleteFavourite(entry));
    desk.wait_until(|desk| desk.library.favourites().is_empty());
    desk.give(Undo);
    desk.wait_until(|desk| desk.library.favourites().len() == 1);
}

#[test]
fn the_favourites_follow_their_folder_even_when_it_is_made_again() {
    let mut desk = Desk::with("O");
    desk.save_favourite("A");
    desk.wait_until(|desk| desk.library.favourites().len() == 1);
    fs::write(desk.config("patterns/blinker.cells"), "OOO").unwrap();
    desk.wait_until(|desk| titles(desk.library.favourites()) == ["A", "blinker"]);

    fs::remove_dir_all(desk.config("patterns")).unwrap();
    desk.wait_until(|desk| desk.library.favourites().is_empty());
    fs::create_dir(desk.config("patterns")).unwrap();
    for (count, name) in [(1, "patterns/one.cells"), (2, "patterns/two.cells")] {
        fs::write(desk.config(name), "OO").unwrap();
        desk.wait_until(|desk| desk.library.favourites().len() == count);
    }
}

#[test]
fn an_added_folder_is_followed_into_its_subfolders() {
    let mut desk = Desk::new();
    let folder = desk.file("mine");
    fs::create_dir_all(folder.join("a/b")).unwrap();
    fs::write(folder.join("a/b/x.rle"), "#N Old\no!").unwrap();
    desk.give(AddFolder(folder.clone()));
    desk.wait_until(|desk| titles(&desk.library.folders()[0].listing) == ["Old"]);
    fs::write(folder.join("a/b/x.rle"), "#N Newer\no!").unwrap();
    desk.wait_until(|desk| titles(&desk.library.folders()[0].listing) == ["Newer"]);
}

#[test]
fn a_disk_that_cannot_be_written_gives_a_message_and_keeps_the_board() {
    let mut desk = Desk::with_config_files(&[("patterns", "in the way")]);
    desk.click(0, 0);
    desk.save_favourite("Dot");
    assert!(desk.says("Could not save"));
    assert!(desk.says("patterns"));
    assert_eq!(desk.cells(), &drawn("O"));
}

#[test]
fn everything_comes_back_at_the_next_start() {
    let mut desk = Desk::with(GLIDER);
    let mut shown = desk.run(5);
    desk.set_rule("Star Wars");
    shown[4] = desk.world().clone();
    shown.extend(desk.run(3));
    let [name, author, comments] = ["Name \"quoted\"", "Me", "'''\nline two"].map(String::from);
    desk.give(Describe { name, author, comments });
    desk.board.view.zoom(3, Some([40.0, 70.0]));
    let before = (desk.document().clone(), *desk.viewport(), desk.settings.clone());

    let mut desk = desk.restarted().restarted();
    assert_eq!((desk.document().clone(), *desk.viewport(), desk.settings.clone()), before);
    for world in shown {
        desk.seek(world.generation());
        assert_eq!(*desk.world(), world);
    }
}

#[test]
fn neither_zooming_nor_starting_the_program_rewrites_the_cells() {
    let mut desk = Desk::with(GLIDER);
    desk.flush();
    let marked = fs::read_to_string(desk.config("board.toml")).unwrap() + "# untouched";
    fs::write(desk.config("board.toml"), &marked).unwrap();
    let mut desk = desk.restarted();
    desk.board.view.zoom(2, None);
    let viewport = *desk.viewport();
    let desk = desk.restarted();
    assert_eq!(*desk.viewport(), viewport);
    assert_eq!(fs::read_to_string(desk.config("board.toml")).unwrap(), marked);
}

#[test]
fn a_damaged_board_is_set_aside_with_a_message() {
    let mut desk = Desk::with_config_files(&[("board.toml", "version = 1\nboard = 7")]);
    assert!(desk.says("set aside as") && desk.config("damaged/board.toml").exists());
    desk.click(0, 0);
    assert_eq!(desk.restarted().cells(), &drawn("O"));
}

#[test]
fn a_board_in_format_1_comes_back_with_its_view_and_its_start() {
    let stored = include_str!("../../../../tests/stored/1/board.toml");
    let mut desk = Desk::with_config_files(&[("board.toml", stored)]);
    assert_eq!((desk.world().generation(), desk.viewport().cell_size()), (5, 16.0));
    desk.run(1);
    let mut desk = desk.restarted();
    assert_eq!((desk.world().generation(), desk.viewport().cell_size()), (6, 16.0));
    desk.give(Reset);
    assert_eq!((desk.world().generation(), desk.cells()), (0, &at(GLIDER, -41, 17)));
    assert!(!desk.config("damaged").exists());
}

#[test]
fn stale_temporary_files_are_removed_at_the_start() {
    let desk = Desk::with_config_files(&[(".unfinished-save-aB3dE9", "half a board")]);
    assert!(!desk.config(".unfinished-save-aB3dE9").exists());
}

#[test]
fn a_drawing_replaced_by_a_file_at_the_next_start_is_in_recent_boards() {
    let mut desk = Desk::with(GLIDER);
    let drawing = desk.world().clone();
    desk.run(12);
    desk.save_now();
    desk.workbench = Workbench::new(&desk.config(""), || {});
    desk.open_text("3o!");
    assert_eq!(desk.cells(), &drawn("OOO"));

    let mut desk = desk.restarted();
    desk.wait_until(|desk| desk.library.recent_boards().len() == 1);
    let path = desk.library.recent_boards()[0].path.clone();
    desk.give(OpenListed(Source::RecentBoard(path)));
    assert_eq!(*desk.world(), drawing);
}

#[test]
fn drawings_are_kept_once_each_and_nothing_else_is() {
    let mut desk = Desk::new();
    for x in 0..25 {
        desk.click(x, 0);
        desk.random();
        desk.open_text("3o!");
        desk.give(Clear);
    }
    desk.click(7, 0);
    desk.give(Clear);
    let expected: Vec<_> = (0..25).filter(|&x| x != 7).chain([7]).map(|x| at("O", x, 0)).collect();
    assert_eq!(desk.recent_cells(), expected);
}

#[test]
fn two_copies_keep_each_other_s_settings_and_drawings() {
    let mut first = Desk::new();
    let mut second = first.second_copy();
    first.settings.theme = Theme::Dark;
    first.settings.folders.push("ours".into());
    second.settings.generations = 7;
    second.settings.folders.push("theirs".into());
    for x in 0..4 {
        first.click(x, 0);
        first.flush();
        second.click(x, 9);
        second.flush();
    }
    assert_eq!(first.recent_cells(), [at("OOO", 0, 9), drawn("OOOO")]);

    let third = first.second_copy();
    assert_eq!(third.cells(), &at("OOOO", 0, 9));
    assert_eq!((third.settings.theme, third.settings.generations), (Theme::Dark, 7));
    assert_eq!(third.settings.folders, [Path::new("theirs"), Path::new("ours")]);
}

#[test]
fn drawing_before_the_stored_board_is_back_loses_neither() {
    let mut desk = Desk::with(GLIDER);
    desk.save_now();
    desk.workbench = Workbench::new(&desk.config(""), || {});
    desk.click(9, 9);
    assert!(desk.says("Your last board is back"));
    desk.give(Undo);
    let mut desk = desk.restarted();
    assert_eq!(desk.cells(), &drawn(GLIDER));
    assert_eq!(desk.recent_cells(), [at("O", 9, 9)]);
}

#[test]
fn a_pattern_that_the_user_has_named_is_kept_like_a_drawing() {
    let mut desk = Desk::after(Desk::open_text, "3o!");
    let [name, author, comments] = ["Mine", "", "An hour's notes"].map(String::from);
    desk.give(Describe { name, author, comments });
    desk.give(Clear);
    desk.flush();
    let path = desk.config("recent").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(path.to_str().unwrap().ends_with(" Mine.rle"));
    let kept = lifeforms_format::open(&path).unwrap();
    assert_eq!(kept.document.comments, "An hour's notes");
}
