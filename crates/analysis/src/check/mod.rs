//! Checks the output of a student's own program, and looks for the mistake behind a wrong one.
//!
//! `answer` works out which generation each of their boards shows and where its cells lie.
//! `mistake` runs the start again with each usual mistake, to see whether one gives those boards.

mod answer;
mod in_place;
mod mistake;
mod words;

pub use answer::{Answer, Place};
pub use in_place::Scan;
pub use mistake::Mistake;

use crate::objects::living;
use crate::{Budget, differing_cells};
use answer::{Submission, exact_move};
use lifeforms_core::{Cancel, Halt, Pattern, Point, Rect, Stop, Symmetry, World};

/// What the student was asked.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The board that was given.
    pub start: World,
    /// How many generations to advance. Without it, the answer's own labels tell.
    pub generations: Option<u64>,
    /// Where the start's rows and columns lie in the world, if it was given as a grid.
    pub grid: Option<Rect>,
    /// How far the start was moved from the position that its file states.
    pub moved: Point,
}

/// The first wrong board of an answer, or its last if all are right.
#[derive(Clone, Debug)]
pub struct Check {
    /// What that board should be.
    pub right: World,
    /// The generation before, unless this is the start.
    pub before: Option<World>,
    /// The student's cells, in the world's coordinates.
    pub given: Pattern,
    /// A cell in the wrong state of several is both missing and extra.
    pub missing: Pattern,
    /// The cells that should not be there.
    pub extra: Pattern,
    /// Whether it is right, and if not, why.
    pub diagnosis: Diagnosis,
    /// That of the answer's last board.
    pub last_generation: u64,
    /// How many boards came before this one. They are all right.
    earlier_boards: usize,
    /// Whether the answer left its position open, so that only shapes were compared.
    is_by_shape: bool,
}

/// What a check found.
#[derive(Clone, Debug, PartialEq)]
pub enum Diagnosis {
    /// Every board is right.
    Right,
    /// Making this mistake gives exactly the answer.
    Mistake(Mistake),
    /// Its boards are right, but end so many generations before the one that was asked for.
    StopsShort(u64),
    /// The right shape lies this far from its place.
    Moved(Point),
    /// It is the right shape with rows and columns swapped.
    Transposed,
    /// No usual mistake gives the answer.
    Unknown {
        /// False if some mistakes would have taken too long to try.
        tried_all: bool,
    },
}

impl Check {
    /// Whether the whole answer is right.
    pub fn matches(&self) -> bool {
        self.diagnosis == Diagnosis::Right
    }
}

/// Checks an answer of one board or more. Of the budget, only the memory counts.
pub fn check(
    question: &Question,
    answers: &[Answer],
    budget: Budget,
    cancel: &Cancel,
) -> Result<Check, Stop> {
    // A student's program is not expected to keep History's marks.
    let has_states = answers.iter().any(|answer| answer.cells.planes().len() > 1);
    let start = if has_states { question.start.clone() } else { living(&question.start) };
    let question = &Question { start, ..question.clone() };
    let start = &question.start;
    let submission = Submission::new(question, answers, budget, cancel)?;
    let mut simulation = budget.full_simulation(start);
    let mut before = None;
    let mut right = start.clone();
    let mut index = 0;
    let is_right = loop {
        let board = &submission.boards[index];
        let target = start.generation().checked_add(board.steps).ok_or(Halt::GenerationLimit)?;
        if target > right.generation() {
            before = Some(simulation.run_to(target - 1, cancel)?);
            right = simulation.run_to(target, cancel)?;
        }
        let is_right = board.shows(right.pattern());
        if !is_right || index + 1 == submission.boards.len() {
            break is_right;
        }
        index += 1;
    };
    drop(simulation);
    let board = &submission.boards[index];
    let given = board.laid_over(right.pattern());
    let diagnosis = if is_right {
        Diagnosis::Right
    } else if submission.shortfall > 0 && index + 1 == submission.boards.len() {
        Diagnosis::StopsShort(submission.shortfall)
    } else {
        match mistake::find(start, &submission, budget, cancel)? {
            unknown @ Diagnosis::Unknown { .. } => {
                likeness(&given, right.pattern()).unwrap_or(unknown)
            }
            found => found,
        }
    };
    let last_steps = submission.boards.last().map_or(0, |board| board.steps);
    let differing = differing_cells(right.pattern(), &given);
    Ok(Check {
        missing: right.pattern().within(&differing),
        extra: given.within(&differing),
        right,
        before,
        given,
        diagnosis,
        last_generation: start.generation().saturating_add(last_steps),
        earlier_boards: index,
        is_by_shape: board.is_unplaced(),
    })
}

/// How a board was printed wrongly, if its shape is right.
fn likeness(given: &Pattern, right: &Pattern) -> Option<Diagnosis> {
    if let Some(offset) = exact_move(right, given) {
        return Some(Diagnosis::Moved(offset));
    }
    let transpose = Symmetry { transpose: true, ..Symmetry::IDENTITY };
    exact_move(&given.transformed(transpose), right).map(|_| Diagnosis::Transposed)
}

#[cfg(test)]
mod tests;
