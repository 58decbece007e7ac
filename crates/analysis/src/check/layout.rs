//! Ways of printing boards that are no mistake, but that only the question can see through.

use super::answer::{Answer, Place};
use super::question::Question;
use lifeforms_core::{Point, Rect, Symmetry};

/// The boards as the student meant them.
pub fn tidied(answers: &[Answer], question: &Question) -> Vec<Answer> {
    if question.start.rule().adds_rows() {
        // Here one board grows taller than its start.
        return answers.to_vec();
    }
    // In the plane, one board may have grown to just twice the height.
    let is_likely = |boards: &Vec<Answer>| {
        question.start.topology().is_finite() || question.is_begun_by(boards)
    };
    let boards = question.expected_grid().and_then(|expected| unstacked(answers, expected));
    boards.filter(is_likely).unwrap_or_else(|| answers.to_vec())
}

/// Boards with nothing between them are read as one tall board. `expected` has the size of each.
pub fn unstacked(answers: &[Answer], expected: Rect) -> Option<Vec<Answer>> {
    let [Answer { cells, place: Place::Grid(stack), .. }] = answers else { return None };
    let boards = stack.height / expected.height;
    let is_stack =
        stack.width == expected.width && stack.height % expected.height == 0 && boards > 1;
    let board = |index| {
        let grid =
            Rect::new(stack.x, stack.y + index * expected.height, stack.width, expected.height);
        Answer { cells: cells.cropped(grid), place: Place::Grid(grid), generation: None }
    };
    is_stack.then(|| (0..boards).map(board).collect())
}

/// Pairs may as well be a row and a column, if the start is listed in that way too.
pub fn as_x_and_y(answers: Vec<Answer>, questions: &[Question]) -> Vec<Answer> {
    let begin = |answers: &[Answer]| questions.iter().any(|question| question.is_begun_by(answers));
    if answers.len() < 2 || !are_listed(&answers) || begin(&answers) {
        return answers;
    }
    let transpose = Symmetry { transpose: true, ..Symmetry::IDENTITY };
    let swapped: Vec<_> = answers.iter().map(|answer| answer.turned(transpose)).collect();
    if begin(&swapped) { swapped } else { answers }
}

pub fn are_listed(answers: &[Answer]) -> bool {
    answers.iter().all(|answer| answer.place == Place::Listed)
}

/// The least array that could hold all the pairs, unless some are negative.
pub fn array_of_pairs(answers: &[Answer]) -> Option<Rect> {
    let all = answers.iter().filter_map(|answer| answer.cells.bounds()).reduce(Rect::union)?;
    (are_listed(answers) && all.x.min(all.y) >= 0)
        .then(|| all.union(Rect::square(Point::default(), 1)))
}
