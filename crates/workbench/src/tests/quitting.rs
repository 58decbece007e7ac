//! Saves that fail, overlap, or are still going when the user quits.

use super::*;
use lifeforms_render::export::{PictureKind, Request};
use quit::Status;
use std::sync::mpsc;

/// A desk with one cell, whose board cannot be stored.
fn with_failing_autosave() -> Desk {
    let mut desk = Desk::new();
    fs::create_dir_all(desk.config("board.toml/in the way")).unwrap();
    desk.click(0, 0);
    desk
}

/// Holds up the queue of saves, as a slow disk would, until the result is dropped.
fn slow_disk(desk: &mut Desk) -> mpsc::Sender<()> {
    let (hold, released) = mpsc::channel();
    desk.saves.change_stored("Slow".into(), move || {
        _ = released.recv();
        Ok(None)
    });
    hold
}

fn endless_export(desk: &mut Desk) -> PathBuf {
    let path = desk.file("long.gif");
    let seeds = Request::new(Document::new(testing::world(GLIDER, "Seeds", "")), PictureKind::Gif);
    let request = Request { grid_lines: false, generations: Some(10_000), ..seeds };
    desk.saves.export_picture(path.clone(), request);
    path
}

#[test]
fn the_warning_stays_while_autosave_fails_and_quit_asks() {
    let mut desk = with_failing_autosave();
    desk.wait_until(|desk| desk.warning().is_some());
    desk.click(1, 0);
    desk.escape();
    assert!(desk.warning().unwrap().to_string().contains("board.toml"));
    assert!(matches!(desk.ask_to_quit(), Status::Unsaved(_)));

    fs::remove_dir_all(desk.config("board.toml")).unwrap();
    assert_eq!(desk.ask_to_quit(), Status::Ready);
    assert_eq!(desk.warning(), None);
    assert_eq!(desk.restarted().cells(), &drawn("OO"));
}

#[test]
fn save_as_lets_the_user_quit_while_autosave_fails() {
    let mut desk = with_failing_autosave();
    assert!(matches!(desk.ask_to_quit(), Status::Unsaved(_)));
    desk.begin_save_as("dot.rle");
    assert_eq!(desk.ask_to_quit(), Status::Ready);
}

#[test]
fn save_as_at_quit_rescues_every_unsaved_drawing() {
    let mut desk = Desk::with_config_files(&[("recent", "in the way")]);
    desk.draw("OO");
    desk.give(Clear);
    desk.draw(GLIDER);
    desk.run(4);
    desk.begin_save_as("now.rle");
    assert!(matches!(desk.ask_to_quit(), Status::Unsaved(_)));

    fs::create_dir(desk.config("stick")).unwrap();
    let path = desk.config("stick/mine.rle");
    desk.save_and_quit(path);
    assert_eq!(desk.wait_to_quit(PATIENCE), Status::Ready);
    let saved: Vec<_> =
        desk.worlds_in("stick").into_iter().map(|world| world.pattern().clone()).collect();
    // `mine.rle` comes last, and has the first that was in no file.
    assert_eq!(saved, [at(GLIDER, 1, 1), drawn("OO"), drawn(GLIDER)]);
}

#[test]
fn giving_up_an_export_does_not_give_up_an_unsaved_board() {
    let mut desk = with_failing_autosave();
    endless_export(&mut desk);
    desk.begin_quitting();
    desk.quit_anyway();
    assert!(!desk.has_quit_anyway());
    assert!(matches!(desk.wait_to_quit(PATIENCE), Status::Unsaved(_)));
    desk.quit_anyway();
    assert!(desk.has_quit_anyway());
}

#[test]
fn a_board_from_a_newer_version_is_left_alone_and_the_user_is_warned() {
    let newer = "version = 99\nshape = 'unheard of'";
    let mut desk = Desk::with_config_files(&[("board.toml", newer)]);
    assert_eq!(desk.ask_to_quit(), Status::Ready);
    desk.click(0, 0);
    let status = desk.ask_to_quit();
    assert!(matches!(status, Status::Unsaved(why) if why.to_string().contains("newer")));
    assert_eq!(fs::read_to_string(desk.config("board.toml")).unwrap(), newer);
}

#[test]
fn a_drawing_is_not_written_over_until_it_is_in_recent_boards() {
    let mut desk = Desk::with(GLIDER);
    desk.flush();
    fs::write(desk.config("recent"), "in the way").unwrap();
    desk.give(Clear);
    assert!(matches!(desk.ask_to_quit(), Status::Unsaved(_)));
    assert_eq!(desk.second_copy().cells(), &drawn(GLIDER));
    fs::remove_file(desk.config("recent")).unwrap();
    assert_eq!(desk.recent_cells(), [drawn(GLIDER)]);
}

#[test]
fn a_failed_save_outlasts_the_next_stroke_and_stops_a_quit() {
    let mut desk = Desk::with("O");
    let hold = slow_disk(&mut desk);
    desk.begin_save_as("nowhere/dot.rle");
    desk.begin_quitting();
    drop(hold);
    desk.wait_until(|desk| matches!(desk.quit_status(), Status::Unsaved(_)));
    desk.give(CancelQuit);
    desk.click(1, 0);
    assert!(desk.says("dot.rle"));
    desk.escape();
    assert!(desk.notice().is_none());
}

#[test]
fn quit_waits_for_saves_and_exports_and_each_is_cancelled_singly() {
    let mut desk = Desk::with("O");
    desk.flush();
    let export = endless_export(&mut desk);
    let hold = slow_disk(&mut desk);
    desk.start_or_stop();
    assert!(desk.escape());
    desk.begin_quitting();
    let Status::Waiting(unfinished) = desk.quit_status() else { panic!("it did not wait") };
    let tasks: Vec<_> = unfinished.into_iter().map(|activity| activity.task).collect();
    assert_eq!(tasks, [Task::Exporting("long.gif".into()), Task::Saving("Slow".into())]);

    desk.cancel_activity();
    assert_eq!(desk.notice_text(), "The export of “long.gif” was cancelled.");
    assert!(matches!(desk.quit_status(), Status::Waiting(left) if left.len() == 1));
    drop(hold);
    assert_eq!(desk.ask_to_quit(), Status::Ready);
    assert!(!export.exists());
}

#[test]
fn saves_to_one_path_land_in_order_and_before_it_is_opened() {
    let mut desk = Desk::new();
    let path = desk.file("board.rle");
    let soup = Pattern::random(Rect::centred(1024, 1024), 0.5, &mut testing::rng(1));
    let hold = slow_disk(&mut desk);
    for cells in [soup, drawn(GLIDER)] {
        desk.board.replace(Document::new(World::default().with_pattern(&cells)), Origin::Given);
        desk.begin_save_as("board.rle");
    }
    _ = desk.execute(Open(path));
    desk.poll();
    drop(hold);
    desk.settle(PATIENCE);
    assert_eq!(desk.cells(), &drawn(GLIDER));
}

#[test]
fn a_job_that_panics_gives_a_message_and_the_program_goes_on() {
    let mut desk = Desk::with("OOO");
    desk.board.incoming.start(Task::Opening, |_| panic!("a bug in a reader"));
    desk.saves.change_stored("Broken".into(), || panic!("a bug in a writer"));
    desk.wait_until(|desk| desk.activity().is_none());
    assert!(desk.says("a bug in a"));
    assert_eq!(desk.run(2).len(), 2);
    assert_eq!(desk.restarted().world().generation(), 2);
}

#[test]
fn quit_asks_about_finds_that_cannot_be_written_until_they_are_somewhere() {
    let mut desk = Desk::with_config_files(&[("finds", "in the way")]);
    desk.give(ChooseSearch(discover::SearchKind::Soups));
    desk.give(StartOrStop);
    desk.wait_until(|desk| !desk.discover.hunt.finds().is_empty());
    for _ in 0..2 {
        let status = desk.ask_to_quit();
        assert!(matches!(status, Status::Unsaved(why) if why.to_string().contains("Your finds")));
    }
    let work = desk.work_to_save();
    let name = format!("{}.{}", work.file_stem(), work.extension());
    desk.give(SaveAndQuit(desk.file(&name)));
    assert_eq!(desk.wait_to_quit(PATIENCE), Status::Ready);

    fs::remove_file(desk.config("finds")).unwrap();
    assert_eq!((desk.ask_to_quit(), desk.warning()), (Status::Ready, None));
    let [rescued, stored] = [desk.file(&name), desk.config("finds").join(&name)];
    assert_eq!(fs::read_to_string(rescued).unwrap(), fs::read_to_string(stored).unwrap());
}
