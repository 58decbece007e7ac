//! Check My Answer: which start an output is held against, and the test board.

use super::*;
use lifeforms_analysis::{Check, Notation};
use std::sync::Arc;

/// It touches every edge, so that flat and round worlds differ at once.
pub(super) const START: &str = "\
.##...#.##
#..#.##...
.#.##...#.
##....#.##
..#.##..#.
#.#...##..
.##.#...##
#...##.#..
";

/// A student's program, which prints its start and so many generations of Life after it.
pub(super) fn output(start: &str, generations: usize, wraps: bool, in_place: bool) -> Vec<String> {
    let mut board = Vec::from_iter(start.lines().map(|row| row.as_bytes().to_vec()));
    let (width, height) = (board[0].len(), board.len());
    let mut printed = vec![start.to_owned()];
    for _ in 0..generations {
        let old = board.clone();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let source = if in_place { &board } else { &old };
            let near = |at: usize, step: usize, side: usize| match wraps {
                true => Some((at + side + step - 1) % side),
                false => (at + step).checked_sub(1).filter(|&it| it < side),
            };
            let places = (0..9).filter(|&it| it != 4);
            let cells = places.filter_map(|it| near(x, it % 3, width).zip(near(y, it / 3, height)));
            let count = cells.filter(|&(x, y)| source[y][x] == b'#').count();
            board[y][x] = if count == 3 || (count == 2 && old[y][x] == b'#') { b'#' } else { b'.' };
        }
        printed.push(board.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect());
    }
    printed
}

impl Desk {
    fn checked(&mut self, boards: &[String]) -> Arc<Check> {
        self.give(Show(Screen::Check));
        self.paste(&boards.join("\n"));
        self.check_on_show()
    }

    fn check_on_show(&self) -> Arc<Check> {
        self.checker.outcome().unwrap().clone().unwrap()
    }

    fn said_of_output(&self) -> String {
        match self.checker.outcome().unwrap() {
            Ok(check) => check.verdict().to_string(),
            Err(cause) => cause.to_string(),
        }
    }

    fn copied(&mut self) -> String {
        self.give(Copy);
        self.clipboard.take_text().unwrap().to_string()
    }
}

pub(super) fn causes(check: &Check) -> Vec<&'static str> {
    check.causes().into_iter().map(|cause| cause.key()).collect()
}

#[test]
fn an_answer_is_held_against_the_generation_on_show_unless_another_is_named() {
    let mut desk = Desk::with("OOO");
    desk.run(3);
    desk.give(Show(Screen::Check));
    desk.paste(".O.\n.O.\n.O.");
    assert_eq!(desk.said_of_output(), "Generation 3 is right.");
    desk.give(Correct(Correction::Generation(4)));
    assert_eq!(desk.said_of_output(), "Generation 4 is wrong: 2 missing, 2 extra.");
    desk.paste("Segmentation fault (core dumped)");
    assert!(desk.said_of_output().contains("not a pattern"));
    assert_eq!(desk.world().generation(), 3);
}

#[test]
fn a_run_needs_no_setting_up_and_leaves_an_unrelated_drawing_alone() {
    for (drawing, wraps) in [("", false), (GLIDER, true)] {
        let mut desk = Desk::with(drawing);
        let (before, step) = (desk.document().clone(), desk.board.history.latest_step());
        let check = desk.checked(&output(START, 3, wraps, false));
        assert!(check.matches(), "{}", check.verdict());
        assert_eq!(check.start.topology(), Topology::sized(10, 8, wraps));
        assert_eq!(desk.checker.source_of_start(), Start::FirstBoard);
        assert_eq!(causes(&desk.checked(&output(START, 3, wraps, true))), ["in-place"]);
        desk.give(Correct(Correction::Size(Some([1, 1]))));
        desk.give(Correct(Correction::Game(Some("Seeds".parse().unwrap()))));
        assert_eq!((desk.document(), desk.board.history.latest_step()), (&before, step));
    }
}

#[test]
fn a_glider_in_play_does_not_make_another_glider_s_run_wrong() {
    let start = "........\n..#.....\n...#....\n.###....\n........\n........\n........\n";
    let run = output(start, 8, false, false);
    for first in 0..5 {
        let check = Desk::with(GLIDER).checked(&run[first..]);
        assert!(check.matches(), "from {first}: {}", check.title());
    }
}

#[test]
fn a_correction_holds_until_it_is_taken_back() {
    let mut desk = Desk::new();
    desk.checked(&output(START, 3, true, false));
    desk.give(Correct(Correction::Wraps(Some(false))));
    assert_eq!(causes(&desk.check_on_show()), ["edges"]);
    assert!(desk.checked(&output(START, 3, false, false)).matches());
    desk.give(Correct(Correction::Wraps(None)));
    assert!(desk.checked(&output(START, 3, true, false)).matches());
}

#[test]
fn a_start_pasted_into_play_serves_an_output_that_leaves_it_out() {
    for wraps in [false, true] {
        let mut desk = Desk::after(Desk::paste, START);
        let (right, wrong) = (output(START, 3, wraps, false), output(START, 3, wraps, true));
        for boards in [0..4, 1..4, 1..2] {
            assert!(desk.checked(&right[boards.clone()]).matches(), "{boards:?}");
            assert_eq!(causes(&desk.checked(&wrong[boards])), ["in-place"]);
            assert_eq!(desk.checker.source_of_start(), Start::Drawing);
        }
    }
}

#[test]
fn a_world_that_was_set_in_play_is_held_to() {
    let mut desk = Desk::after(Desk::paste, START);
    desk.choose_world("P10,8");
    assert_eq!(causes(&desk.checked(&output(START, 3, true, false))), ["edges"]);
    desk.give(Correct(Correction::Start(Some(Start::FirstBoard))));
    assert!(desk.check_on_show().matches());
}

#[test]
fn one_board_and_no_start_says_what_to_do() {
    let mut desk = Desk::new();
    desk.give(Show(Screen::Check));
    desk.paste(START);
    assert!(desk.said_of_output().contains("put the start in Play"));
}

#[test]
fn one_board_is_a_whole_run_in_a_game_of_rows_be_it_plays_or_chosen() {
    let rows = ["0,0,0,1,0,0,0\n1,1,0,1,0,1,1\n1,0,1,1,1,1,0\n1,1,1,0,0,0,0\n".to_owned()];
    assert!(Desk::after(Desk::set_rule, "Rule 45").checked(&rows).matches());
    let mut desk = Desk::new();
    desk.give(Show(Screen::Check));
    desk.give(Correct(Correction::Game(Some("Rule 45".parse().unwrap()))));
    assert!(desk.checked(&rows).matches());
}

#[test]
fn the_test_board_is_copied_in_place_and_known_by_its_next_generation_alone() {
    let mut desk = Desk::with(GLIDER);
    desk.give(ShowCheckPage(CheckPage::TestBoard));
    desk.give(SetCopiedAnswers(0));
    let rows = desk.copied();
    desk.give(SetNotation(Notation::Python));
    assert!(desk.copied().contains('['));
    assert_eq!((desk.screen(), desk.checker.page), (Screen::Check, CheckPage::TestBoard));

    let cell = |mark| if mark == '.' || mark == '0' { '.' } else { '#' };
    let start = String::from_iter(rows.lines().flat_map(|row| row.chars().map(cell).chain(['\n'])));
    assert!(desk.checked(&output(&start, 1, true, false)[1..]).matches());
    assert_eq!(causes(&desk.checked(&output(&start, 1, false, true)[1..])), ["in-place"]);
    assert_eq!(desk.checker.source_of_start(), Start::TestBoard);
}

#[test]
fn undo_in_check_my_answer_shows_the_board_that_it_changes() {
    let mut desk = Desk::with("OOO");
    desk.give(Show(Screen::Check));
    desk.give(Undo);
    assert_eq!(desk.screen(), Screen::Play);
}
