use super::*;
use crate::store::Problem;
use std::fs;

#[test]
fn a_favourite_brings_back_its_cells_game_and_wrap() {
    let mut desk = Desk::with(GLIDER);
    desk.set_rule("High Life".parse().unwrap());
    desk.set_wrap(false);
    let saved = desk.world().clone();
    desk.act(|bench| bench.save_favourite("a/b".into(), String::new()));
    desk.new_board();
    desk.set_rule("Seeds".parse().unwrap());
    let mut desk = desk.restarted();
    desk.wait_until(|desk| desk.favourites().len() == 1);
    let entry = desk.favourites()[0].clone();
    desk.act(|bench| bench.open_listed(Source::File(entry.path.clone())));
    assert_eq!((&*entry.title, desk.world()), ("a/b", &saved));

    desk.act(|bench| bench.delete_favourite(entry.path.clone(), entry.title.clone()));
    desk.wait_until(|desk| desk.favourites().is_empty());
    desk.act(Workbench::undo);
    desk.wait_until(|desk| desk.favourites().len() == 1);
}

#[test]
fn a_file_dropped_into_the_folder_appears() {
    let mut desk = Desk::with("O");
    desk.act(|bench| bench.save_favourite("A".into(), String::new()));
    desk.wait_until(|desk| desk.favourites().len() == 1);
    fs::write(desk.config.path().join("patterns/blinker.cells"), "OOO").unwrap();
    desk.wait_until(|desk| desk.favourites().len() == 2);
    assert_eq!(desk.favourites()[1].title, "blinker");
}

#[test]
fn a_disk_that_cannot_be_written_gives_a_message_and_keeps_the_board() {
    let config = tempfile::tempdir().unwrap();
    fs::write(config.path().join("patterns"), "in the way").unwrap();
    let mut desk = Desk::in_config(config);
    desk.click(0, 0);
    desk.act(|bench| bench.save_favourite("Dot".into(), String::new()));
    assert!(
        matches!(&desk.notice, Some(Notice::CouldNotSave(why)) if why.to_string().contains("patterns"))
    );
    assert_eq!(desk.cells(), &drawn("O"));
}

#[test]
fn everything_comes_back_at_the_next_start() {
    let mut desk = Desk::with(GLIDER);
    let mut shown = desk.run(5);
    desk.set_rule("Star Wars".parse().unwrap());
    shown[4] = desk.world().clone();
    shown.extend(desk.run(3));
    desk.describe("Name \"quoted\"", "Me", "'''\nline two");
    desk.zoom(3, Some([40.0, 70.0]));
    let (document, viewport, settings) =
        (desk.document().clone(), *desk.viewport(), desk.settings.clone());

    let mut desk = desk.restarted();
    assert_eq!(
        (desk.document(), desk.viewport(), &desk.settings),
        (&document, &viewport, &settings)
    );
    for world in shown {
        desk.act(|bench| bench.seek(world.generation));
        assert_eq!(*desk.world(), world);
    }
}

#[test]
fn the_board_is_saved_without_waiting_for_the_program_to_close() {
    let mut desk = Desk::with(GLIDER);
    let file = desk.config.path().join("board.toml");
    desk.wait_until(|_| file.exists());
    let mut second = Workbench::new(desk.config.path(), None, || {});
    second.settle(PATIENCE);
    assert_eq!(second.world(), desk.world());
}

#[test]
fn a_damaged_board_is_set_aside_with_a_message() {
    let config = tempfile::tempdir().unwrap();
    fs::write(config.path().join("board.toml"), "version = 1\nboard = 7").unwrap();
    let mut desk = Desk::in_config(config);
    assert!(
        matches!(&desk.notice, Some(Notice::Stored(Problem::Damaged { set_aside })) if set_aside.exists())
    );
    desk.click(0, 0);
    assert_eq!(desk.restarted().cells(), &drawn("O"));
}

#[test]
fn a_board_that_could_not_be_saved_is_saved_once_it_can_be() {
    let mut desk = Desk::new();
    let file = desk.config.path().join("board.toml");
    fs::create_dir_all(file.join("in the way")).unwrap();
    desk.click(0, 0);
    desk.wait_until(|desk| matches!(desk.notice, Some(Notice::CouldNotSave(_))));
    fs::remove_dir_all(file).unwrap();
    assert_eq!(desk.restarted().cells(), &drawn("O"));
}
