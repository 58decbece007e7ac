//! In a rule of rows, a program prints one picture, and each of its rows is a generation.

use super::answer::{Answer, Place, is_same_size};
use super::layout::unstacked;
use super::question::Question;
use lifeforms_core::{Rect, Rule};

/// The same questions in worlds that are one cell high, and the answer's rows as their boards.
///
/// `None` unless the starts are single rows in a rule of rows, and the answer was printed as rows.
pub fn row_by_row(
    questions: &[Question],
    answers: &[Answer],
) -> Option<(Vec<Question>, Vec<Answer>)> {
    let in_one_row = |question: &Question| {
        let start = &question.start;
        let is_one_row = start.pattern().bounds().is_none_or(|cells| cells.height == 1);
        let grid = question.grid.map(|grid| Rect { y: 0, height: 1, ..grid });
        let start = start.newest_row_alone().filter(|_| is_one_row)?;
        Some(Question { start, grid, ..question.clone() })
    };
    let in_rows: Vec<Question> = questions.iter().map(in_one_row).collect::<Option<_>>()?;
    let is_row = |answer: &Answer| matches!(answer.place, Place::Grid(grid) if grid.height == 1);
    let rows = match answers {
        _ if answers.iter().all(is_row) => answers.to_vec(),
        [picture] if !is_unfilled_world(picture, &questions[0]) => rows_of(answers)?,
        _ => return None,
    };
    Some((in_rows, rows))
}

/// The rows of an answer that is one grid, if it has several.
pub fn rows_of(answers: &[Answer]) -> Option<Vec<Answer>> {
    let Place::Grid(grid) = answers.first()?.place else { return None };
    unstacked(answers, Rect { height: 1, ..grid })
}

/// Whether it shows a whole world with blank rows, which need not be generations.
fn is_unfilled_world(picture: &Answer, question: &Question) -> bool {
    let world = question.start.topology().area();
    matches!(picture.place, Place::Grid(grid) if is_same_size(grid, world))
        && picture.cells.bounds().is_none_or(|cells| cells.height < world.height)
}

/// The other elementary rules, the likeliest first: the number read backwards, and then near misses.
pub fn other_rules(right: u8) -> Vec<Rule> {
    let mut numbers = Vec::from_iter((0..=u8::MAX).filter(|&number| number != right));
    numbers.sort_by_key(|&number| (number != right.reverse_bits(), (number ^ right).count_ones()));
    numbers.into_iter().map(Rule::elementary).collect()
}
