//! Checks the output of a student's own program, and works out the program behind a wrong one.
//!
//! A question may leave its game, its edges and the numbering of the boards open. Each way to settle
//! them is a `Case`, and an answer that is right in any case is right. Otherwise `search` looks for
//! the likeliest `program` that gives exactly the student's boards, and `words` says what it found.

mod answer;
mod layout;
mod notation;
mod numbering;
mod program;
mod question;
mod rows;
mod search;
mod test_board;
mod words;

pub use answer::{Answer, Place};
pub use notation::Notation;
pub use program::Cause;
pub use question::{Inferred, Question, Setup};
pub use test_board::{MAX_TEST_BOARD_SIDE, TEST_BOARD_SIZE, TestBoard, test_board};

use crate::objects::living;
use crate::{Budget, differing_cells};
use answer::{Submission, exact_move};
use lifeforms_core::{Cancel, Halt, Pattern, Point, Rect, Rule, Stop, World};
use numbering::{Numbering, numberings};
use program::Mistake;
use search::Nearest;
use std::cmp::Reverse;

/// A right answer of more generations is not run again in the other worlds that it may mean.
const MAX_STEPS_RUN_AGAIN: u64 = 10_000;

/// The first wrong board of an answer, or its last if all are right.
#[derive(Clone, Debug)]
pub struct Check {
    /// The start, in the game and the world that the answer was held against.
    pub start: World,
    /// Which parts of that were inferred.
    pub inferred: Inferred,
    /// The cell that the student calls (0, 0).
    pub origin: Point,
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
    /// That of the answer's last board.
    pub last_generation: u64,
    diagnosis: Diagnosis,
    /// How many boards came before this one. They are all right.
    earlier_boards: usize,
    /// By how many generations the last board falls short of the one that was asked for.
    shortfall: u64,
    /// Whether the answer left its position open, so that only shapes were compared.
    is_by_shape: bool,
    /// Whether the labels were taken to call the start generation 1.
    counts_from_one: bool,
    /// The size of the student's grid, and the part of the world that they were to print.
    grids: Option<(Rect, Rect)>,
    /// Other starts that could have been inferred, for which the answer is right too.
    also_right: Vec<World>,
    /// Whether it is right only with the living and the dead read the other way round.
    has_marks_swapped: bool,
    /// Whether rival explanations are left though the start is the test board.
    has_best_board: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Diagnosis {
    Right,
    /// The boards are right as far as they go.
    StopsEarly,
    /// Making these mistakes gives exactly the answer, and so does making any of the rival sets.
    Mistakes {
        likeliest: Vec<Mistake>,
        rivals: Vec<Vec<Mistake>>,
    },
    /// The right shape lies this far from its place.
    Moved(Point),
    /// No program that was tried gives the answer.
    Unknown {
        nearest: Option<Nearest>,
        is_cut_short: bool,
    },
}

impl Check {
    /// Whether the whole answer is right.
    pub fn matches(&self) -> bool {
        self.diagnosis == Diagnosis::Right
    }

    /// The kinds of mistake in the likeliest explanation. A right answer has none, and so has one
    /// that nothing explains.
    pub fn causes(&self) -> Vec<Cause> {
        match &self.diagnosis {
            Diagnosis::StopsEarly => vec![Cause::Generation],
            Diagnosis::Mistakes { likeliest, .. } => causes_of(likeliest),
            _ => Vec::new(),
        }
    }

    /// The same for each other explanation that this board cannot tell from the likeliest.
    pub fn rival_causes(&self) -> Vec<Vec<Cause>> {
        let Diagnosis::Mistakes { rivals, .. } = &self.diagnosis else { return Vec::new() };
        rivals.iter().map(|rival| causes_of(rival)).collect()
    }

    /// The rule that the program applies to its counts, unless nothing explains the answer.
    pub fn rule_used(&self) -> Option<Rule> {
        let mistakes = match &self.diagnosis {
            Diagnosis::Unknown { .. } => return None,
            Diagnosis::Mistakes { likeliest, .. } => &likeliest[..],
            _ => &[],
        };
        let wrong_rule = mistakes.iter().find_map(|mistake| match mistake {
            Mistake::Table(table) => Some(table.rule()),
            Mistake::Game(rule) => Some(rule.clone()),
            _ => None,
        });
        wrong_rule.or_else(|| Some(self.start.rule().clone()))
    }

    fn wrong_cells(&self) -> u128 {
        self.missing.population() + self.extra.population()
    }

    /// How far the right shape lies from its place. A slip of one cell may push some off the board.
    fn misplacement(&self) -> Option<Point> {
        const MIN_CELLS_LEFT: u128 = 5;
        let (right, area) = (self.right.pattern(), self.right.topology().area());
        let is_clipped =
            self.right.topology().is_finite() && self.given.population() >= MIN_CELLS_LEFT;
        let mut slips = Rect::centred(3, 3).points().filter(|_| is_clipped);
        exact_move(right, &self.given)
            .or_else(|| slips.find(|&it| right.translated(it).cropped(area) == self.given))
    }
}

fn causes_of(mistakes: &[Mistake]) -> Vec<Cause> {
    let mut causes: Vec<_> = mistakes.iter().map(Mistake::cause).collect();
    causes.dedup();
    causes
}

/// One way to settle what a question leaves open.
struct Case<'a> {
    question: Question,
    submission: Submission<'a>,
    /// How unlikely it is, on the scale of a mistake's cost.
    cost: u32,
    /// A wrong answer is not yet explained in it.
    check: Check,
}

/// Checks an answer of one board or more. Of the budget, only the memory counts.
pub fn check(
    question: &Question,
    answers: &[Answer],
    budget: Budget,
    cancel: &Cancel,
) -> Result<Check, Stop> {
    check_among(std::slice::from_ref(question), answers, budget, cancel)
}

/// As [`check`], under whichever of one question or more the answer is right, or else least wrong.
pub fn check_among(
    questions: &[Question],
    answers: &[Answer],
    budget: Budget,
    cancel: &Cancel,
) -> Result<Check, Stop> {
    let in_rows = rows::row_by_row(questions, answers);
    let (questions, answers) = match &in_rows {
        Some((questions, answers)) => (&questions[..], &answers[..]),
        None => (questions, answers),
    };
    let answers = &layout::as_x_and_y(layout::tidied(answers, &questions[0]), questions)[..];
    let questions = &Vec::from_iter(questions.iter().map(Question::knowing_test_board));
    // A student's program is not expected to keep History's marks.
    let has_states = answers.iter().any(|answer| answer.cells.planes().len() > 1);
    let mut cases = Vec::new();
    let mut right: Option<Check> = None;
    for (mut question, cost) in questions.iter().flat_map(|it| it.variants(answers)) {
        if !has_states {
            question.start = living(&question.start);
        }
        let mut own = cases_of(&question, cost, answers, budget, cancel)?;
        match (own.pop_if(|case| case.check.matches()), &mut right) {
            (Some(case), Some(right)) => right.also_right.push(case.check.start),
            (Some(case), None) => {
                let is_long = case.submission.last().steps > MAX_STEPS_RUN_AGAIN;
                right = Some(case.check);
                if is_long {
                    break;
                }
            }
            (None, _) => cases.append(&mut own),
        }
    }
    if let Some(right) = right {
        return Ok(right);
    }
    if let Some(right) = right_with_marks_swapped(questions, answers, budget, cancel)? {
        return Ok(right);
    }
    cases.sort_by_key(|Case { check, cost, .. }| {
        let weighted = check.wrong_cells().saturating_mul(u128::from(4 + cost));
        (check.diagnosis != Diagnosis::StopsEarly, Reverse(check.earlier_boards), weighted)
    });
    if cases[0].check.diagnosis == Diagnosis::StopsEarly {
        return Ok(cases.swap_remove(0).check);
    }
    // A game or a world that is far from the boards is no likelier for having a mistake in it too.
    let (least_wrong, most_boards) = (cases[0].check.wrong_cells(), cases[0].check.earlier_boards);
    cases.retain(|Case { check, .. }| {
        let is_near =
            check.earlier_boards == most_boards && check.wrong_cells() / 3 <= least_wrong / 2 + 3;
        let is_usual_game = !check.inferred.game || *check.start.rule() == Rule::life();
        let is_usual_world = !check.inferred.start || check.start.topology().is_finite();
        (is_near || is_usual_game) && (is_usual_world || check.wrong_cells() <= least_wrong)
    });
    let (index, diagnosis) = search::explain(&cases, budget, cancel)?;
    let check = cases.swap_remove(index).check;
    let moved = check.misplacement().map(Diagnosis::Moved);
    let moved = moved.filter(|_| matches!(diagnosis, Diagnosis::Unknown { .. }));
    let has_rivals = matches!(&diagnosis, Diagnosis::Mistakes { rivals, .. } if !rivals.is_empty());
    let has_best_board = has_rivals && test_board::is_usual(&check.start);
    Ok(Check { diagnosis: moved.unwrap_or(diagnosis), has_best_board, ..check })
}

/// A run of grids may have been read with its marks the wrong way round, as white squares for the living.
fn right_with_marks_swapped(
    questions: &[Question],
    answers: &[Answer],
    budget: Budget,
    cancel: &Cancel,
) -> Result<Option<Check>, Stop> {
    let swapped: Option<Vec<_>> = answers.iter().map(Answer::with_marks_swapped).collect();
    let Some(answers) = swapped.filter(|it| it.len() > 1) else { return Ok(None) };
    let questions = questions.iter().filter_map(|it| it.with_marks_swapped(&answers[0]));
    for (question, cost) in questions.flat_map(|it| it.variants(&answers)) {
        let last = cases_of(&question, cost, &answers, budget, cancel)?.pop();
        if let Some(Case { check, .. }) = last.filter(|case| case.check.matches()) {
            return Ok(Some(Check { has_marks_swapped: true, ..check }));
        }
    }
    Ok(None)
}

/// A case for each numbering that is worth a search. A right one is the last.
fn cases_of<'a>(
    question: &Question,
    cost: u32,
    answers: &'a [Answer],
    budget: Budget,
    cancel: &Cancel,
) -> Result<Vec<Case<'a>>, Stop> {
    let mut cases = Vec::new();
    for numbering in numberings(question, answers) {
        let submission = Submission::new(question, answers, &numbering.steps);
        let check = compare(question, &numbering, &submission, answers, budget, cancel)?;
        let is_right = check.matches();
        let is_only_start = cases.len() == 1 && numbering.steps == [0];
        if is_right || !is_only_start {
            let question = Question { start: check.start.clone(), ..question.clone() };
            cases.push(Case { question, submission, cost: cost + numbering.cost, check });
        }
        if is_right {
            return Ok(cases);
        }
    }
    let begins_right = |case: &Case| case.check.earlier_boards > 0;
    if cases.iter().any(begins_right) {
        cases.retain(begins_right);
        let least = cases[0].cost - cost;
        cases.iter_mut().for_each(|case| case.cost -= least);
    }
    Ok(cases)
}

/// Runs the start as far as the first wrong board.
fn compare(
    question: &Question,
    numbering: &Numbering,
    submission: &Submission,
    answers: &[Answer],
    budget: Budget,
    cancel: &Cancel,
) -> Result<Check, Stop> {
    // Generations are called what the student calls them, unless that would change the game.
    let mut start = question.start.clone();
    let is_renamed = start.generation() == 0 && start.rule().definition().period() == 1;
    if let Some(label) = numbering.start_label.filter(|_| is_renamed) {
        start = start.at_generation(label);
    }
    let generation = |steps| start.generation().checked_add(steps).ok_or(Halt::GenerationLimit);
    let mut simulation = budget.full_simulation(&start);
    let (mut before, mut right) = (None, start.clone());
    let mut index = 0;
    let is_right = loop {
        let board = &submission.boards[index];
        let target = generation(board.steps)?;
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
    let (board, last) = (&submission.boards[index], submission.last());
    // To print the start is no answer, unless just that was asked for.
    let asked = question.generations.unwrap_or(1).max(last.steps);
    let diagnosis = if !is_right {
        Diagnosis::Unknown { nearest: None, is_cut_short: false }
    } else if asked == last.steps
        || last.shows(simulation.run_to(generation(asked)?, cancel)?.pattern())
    {
        // A program may stop when nothing changes any more.
        Diagnosis::Right
    } else {
        Diagnosis::StopsEarly
    };
    let shown = board.part_shown(right.pattern());
    let given = board.laid_over(&shown);
    let differing = differing_cells(&shown, &given);
    let topology = start.topology();
    let grid = if topology.is_finite() { Some(topology.area()) } else { question.grid };
    Ok(Check {
        inferred: question.inferred,
        origin: grid.map(Rect::corner).unwrap_or_default(),
        missing: shown.within(&differing),
        extra: given.within(&differing),
        right,
        before,
        given,
        last_generation: start.generation().saturating_add(last.steps),
        diagnosis,
        earlier_boards: index,
        shortfall: asked - last.steps,
        is_by_shape: board.is_unplaced(),
        counts_from_one: numbering.start_label == Some(1) && question.start.generation() != 1,
        grids: answer::shared_grid(answers).zip(question.expected_grid()),
        also_right: Vec::new(),
        has_marks_swapped: false,
        has_best_board: false,
        start,
    })
}

#[cfg(test)]
mod tests;
