//! Games in which each row makes the next.

use super::*;
use lifeforms_analysis::Ending;

fn with_a_cell(game: &str, grid: &str) -> Desk {
    let mut desk = Desk::after(Desk::set_rule, game);
    desk.choose_world(grid);
    desk.board.draw(&at("O", 0, 0));
    desk
}

fn sees_newest_row(desk: &Desk) -> bool {
    desk.viewport().visible().contains(Point::new(0, desk.world().newest_row().unwrap()))
}

#[test]
fn the_view_scrolls_with_the_newest_row_until_the_user_looks_away() {
    let mut desk = with_a_cell("Rule 30", "");
    let cell_size = desk.viewport().cell_size();
    for command in [GoTo(500), Step, GoTo(5000), GoTo(300), Back, Reset, Undo] {
        desk.give(command);
        assert!(sees_newest_row(&desk), "{}", desk.world().generation());
    }
    assert_eq!((desk.world().generation(), desk.viewport().cell_size()), (299, cell_size));

    desk.give(GoToCell(Point::new(0, 20)));
    let looked_at = desk.viewport().visible();
    desk.give(GoTo(900));
    assert_eq!(desk.viewport().visible(), looked_at);
}

#[test]
fn an_example_is_seen_from_further_off_as_it_grows() {
    let mut desk = Desk::after(Desk::set_rule, "Rule 30");
    desk.give(ShowExample);
    desk.run(60);
    assert!(desk.viewport().visible().encloses(desk.cells().bounds().unwrap()));
}

#[test]
fn only_drawing_in_the_newest_row_or_below_changes_what_comes() {
    let next_row_after_drawing = |y| {
        let mut desk = with_a_cell("Rule 90", "T100,100");
        desk.give(GoTo(2));
        let cells = desk.cells().overlaid(&at("O", 20, y));
        desk.board.draw(&cells);
        desk.give(Step);
        desk.cells().cropped(Rect::new(-50, desk.world().newest_row().unwrap(), 100, 1))
    };
    assert_eq!(next_row_after_drawing(1), at("O.O.O.O", -3, 3));
    assert_eq!(next_row_after_drawing(2), at("O.O.O.O", -3, 3).overlaid(&at("O.O", 19, 3)));
    assert_eq!(next_row_after_drawing(7), at("O.O", 19, 8));
}

#[test]
fn an_odd_rule_starts_from_nothing_and_goes_on_from_an_empty_row_after_a_restart() {
    let mut desk = Desk::after(Desk::set_rule, "Rule 7");
    let start = desk.world().clone();
    desk.run(4);
    assert!(desk.world().ends_in_empty_row());
    let mut desk = desk.restarted();
    desk.give(Step);
    assert_eq!(*desk.world(), after(&start, 5));
    desk.give(Back);
    assert_eq!(*desk.world(), after(&start, 4));
}

#[test]
fn a_run_ends_as_its_rows_die_out_and_leaves_their_picture() {
    let mut desk = Desk::with_cells("Rule 128", &at("OOOOO", 0, 0));
    desk.finish_studies();
    assert_eq!(desk.board.insight.forecast(), Some(&Ending::DiesOut { generation: 3 }));
    desk.run(50);
    assert_eq!((desk.world().generation(), desk.world().population()), (3, 9));
    assert!(desk.says("died"));
}

#[test]
fn compare_sets_games_of_rows_side_by_side_while_play_has_one() {
    let games = |desk: &Desk| {
        Vec::from_iter(desk.compare.lanes().iter().map(|lane| lane.world().rule().to_string()))
    };
    let mut desk = with_a_cell("Rule 110", "T100,100");
    desk.give(Show(Screen::Compare));
    assert_eq!(games(&desk), ["Rule 110", "Rule 30", "Rule 90", "Rule 45"]);
    desk.run(5);
    assert!(desk.compare.lanes().iter().all(|lane| lane.world().newest_row() == Some(5)));
    for game in ["WireWorld", "Life"] {
        desk.give(Show(Screen::Play));
        desk.set_rule(game);
        desk.give(Show(Screen::Compare));
    }
    assert_eq!(games(&desk)[..2], ["B3/S23", "B2/S"]);
}

#[test]
fn an_opened_row_keeps_its_width_and_begins_at_the_top_of_the_view() {
    let mut desk = Desk::after(Desk::set_rule, "Rule 45");
    desk.open_file("row.csv", "0,0,0,0,1,0,0,0,0\n");
    assert_eq!(desk.world().rule_with_grid(), "Rule 45:T9,0");
    assert!((-4..0).contains(&desk.viewport().visible().y));
    desk.give(GoTo(3));
    assert_eq!(*desk.cells(), at("....O.... OOO.O.OOO ...OOOO.. OO.O....O", -4, 0));
    desk.give(GoTo(200));
    assert!(sees_newest_row(&desk));
    desk.give(Clear);
    assert_eq!(desk.world().rule_with_grid(), "Rule 45:T100,100");
}

#[test]
fn check_my_answer_shows_a_start_at_the_top() {
    let mut desk = Desk::after(Desk::set_rule, "Rule 30");
    desk.board.draw(&Pattern::filled(Rect::new(-50, -50, 100, 1)));
    desk.give(Show(Screen::Check));
    let top = desk.checker.shown.view.viewport().visible().y;
    assert!((-54..=-50).contains(&top), "{top}");
}

#[test]
fn an_empty_newest_row_outlasts_a_change_of_edges() {
    let mut desk = Desk::after(Desk::set_rule, "Rule 7");
    desk.run(2);
    let newest = desk.world().newest_row();
    desk.set_wrap(false);
    assert_eq!((desk.world().ends_in_empty_row(), desk.world().newest_row()), (true, newest));
}

#[test]
fn a_favourite_and_its_page_in_a_lesson_keep_the_rule_and_the_world() {
    let mut desk = with_a_cell("Rule 45", "P40,30");
    desk.save_favourite("stripes");
    let start = desk.world().clone();
    desk.wait_until(|desk| desk.library.favourites().len() == 1);
    let source = Source::File(desk.library.favourites()[0].path.clone());
    desk.give(AddPage { source, heading: "Stripes".into() });
    let path = desk.file("rows.lesson");
    desk.give(SaveLesson(path.clone()));

    let mut student = Desk::new();
    student.give(Open(path));
    student.give(GoTo(50));
    assert_eq!(*student.world(), after(&start, 50));
}

#[test]
fn a_stored_board_in_gollys_rule_still_steps_every_row() {
    let stored = include_str!("../../../../tests/stored/2/board-in-w30.toml");
    let mut desk = Desk::with_config_files(&[("board.toml", stored)]);
    assert_eq!(desk.world().rule_with_grid(), "W30:T100,100");
    let start = desk.cells().clone();
    let [x, y] = start.bounds().map(|it| [it.x, it.y]).unwrap();
    assert_eq!(start, at("O . . O", x, y));
    desk.give(Step);
    assert_eq!(*desk.cells(), at(".O. OOO ... .O. OOO", x - 1, y));
}
