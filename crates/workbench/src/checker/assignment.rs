//! What an output is held against: which start, and in which game and world.
//!
//! Play's board may be the program's start, or a drawing that has nothing to do with it. It is
//! taken as the start if the output begins with it, or follows from it rightly or by some mistake.

use crate::activity::lock;
use crate::commands::start;
use crate::prelude::*;
use lifeforms_analysis::{
    self as analysis, Answer, Budget, Cause, Check, MAX_TEST_BOARD_SIDE, Place, Question, Setup,
    TEST_BOARD_SIZE, TestBoard,
};
use lifeforms_core::{Cancel, Stop};
use std::sync::Mutex;

/// Where the board that a program was given comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The drawing in Play.
    Drawing,
    /// The output's own first board.
    FirstBoard,
    /// The test board.
    TestBoard,
}

/// What the user has chosen. All that is `None` is worked out.
#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    /// Which board is the start.
    pub start: Option<Start>,
    /// The game, the world and the length of the run.
    pub setup: Setup,
}

/// A change to one of the [`Choices`].
#[derive(Clone, Debug)]
#[cfg_attr(test, macro_rules_attribute::derive(crate::tests::sample::derive_sample!))]
#[allow(missing_docs, reason = "each sets the choice of its name")]
pub enum Correction {
    Start(Option<Start>),
    Game(Option<Rule>),
    Wraps(Option<bool>),
    /// `[0, 0]` is the infinite plane.
    Size(Option<[u32; 2]>),
    /// The one that the output ends with.
    Generation(u64),
}

/// The latest test board, which is slow to make.
pub type KeptTestBoard = Arc<Mutex<Option<Arc<TestBoard>>>>;

#[derive(Clone)]
pub struct Assignment {
    pub drawing: World,
    /// How many generations Play has run on from the drawing, or else 1.
    pub generations_on_show: u64,
    pub choices: Choices,
    budget: Budget,
    test_board: KeptTestBoard,
}

impl Assignment {
    pub fn new(board: &Board, choices: &Choices, test_board: &KeptTestBoard) -> Self {
        let drawing = start::drawing(board);
        let generations = board.world().generation().saturating_sub(drawing.generation());
        Self {
            drawing,
            generations_on_show: generations.max(1),
            choices: choices.clone(),
            budget: board.analyst.budget(),
            test_board: test_board.clone(),
        }
    }

    /// Whether the other would give every output the same mark.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.drawing, self.generations_on_show, &self.choices)
            == (&other.drawing, other.generations_on_show, &other.choices)
    }

    /// The drawing in the game and the world that have been chosen.
    pub fn drawing_as_chosen(&self) -> Result<World, Message> {
        let own = self.drawing.topology();
        let Setup { size, wraps, .. } = self.choices.setup;
        let (width, height) = size.unwrap_or(own.size());
        let wraps = wraps.unwrap_or(own.wraps());
        let is_own = (width, height) == own.size() && wraps == own.wraps();
        self.drawing_in(if is_own { own } else { Topology::sized(width, height, wraps) })
    }

    fn drawing_in(&self, topology: Topology) -> Result<World, Message> {
        let drawing = self.drawing.with_rule(self.rule_or(self.drawing.rule()));
        drawing.rule().definition().check_grid(topology)?;
        let fits = |cells: &Pattern| cells.bounds().is_none_or(|it| topology.area().encloses(it));
        let in_place = Some(drawing.pattern().clone()).filter(fits);
        let cells = in_place.or_else(|| Some(drawing.pattern().centred()).filter(fits));
        let cells = cells.ok_or(message!("the board in Play does not fit a world of that size"))?;
        Ok(World::new(&cells, drawing.rule().clone(), topology).at_generation(drawing.generation()))
    }

    fn rule_or(&self, usual: &Rule) -> Rule {
        self.choices.setup.rule.as_ref().unwrap_or(usual).clone()
    }

    fn test_board_size(&self) -> (u32, u32) {
        let size = self.choices.setup.size.filter(|&(width, height)| width > 0 && height > 0);
        size.unwrap_or(TEST_BOARD_SIZE)
    }

    /// The test board's world: Life with flat edges, unless something else has been chosen.
    pub fn blank_test_board(&self) -> World {
        let (width, height) = self.test_board_size();
        let topology = Topology::sized(width, height, self.choices.setup.wraps == Some(true));
        World::new(&Pattern::default(), self.rule_or(&Rule::life()), topology)
    }

    /// It may be slow.
    pub fn test_board(&self, cancel: &Cancel) -> Result<Arc<TestBoard>, Message> {
        let (width, height) = self.test_board_size();
        if width.max(height) > MAX_TEST_BOARD_SIDE {
            return Err(message!("a test board's side may be {0} cells", MAX_TEST_BOARD_SIDE));
        }
        let blank = self.blank_test_board();
        let (rule, topology) = (blank.rule(), blank.topology());
        rule.definition().check_grid(topology)?;
        let mut kept = lock(&self.test_board);
        // Its cells are the same whether the edges wrap or not.
        let is_wanted = |it: &Arc<TestBoard>| {
            it.world.rule() == rule && it.world.topology().size() == (width, height)
        };
        let board = match kept.clone().filter(is_wanted) {
            Some(it) => TestBoard { world: it.world.with_topology(topology), ..*it },
            None => analysis::test_board(rule, topology, cancel)
                .map_err(|cancelled| Stop::from(cancelled).message())?,
        };
        Ok(kept.insert(Arc::new(board)).clone())
    }

    /// Whether some cells are those of the latest test board. It never waits for one.
    pub fn is_test_board(&self, cells: &Pattern) -> bool {
        let kept = self.test_board.try_lock();
        kept.is_ok_and(|kept| kept.as_ref().is_some_and(|it| it.world.pattern() == cells))
    }

    pub fn check(&self, answers: &[Answer], cancel: &Cancel) -> Result<Check, Message> {
        match self.choices.start {
            Some(Start::Drawing) if self.drawing.pattern().is_empty() => {
                Err(message!("the board in Play is empty"))
            }
            Some(Start::Drawing) => self.check_against_drawing(answers, cancel),
            Some(Start::FirstBoard) => self.check_against_first_board(answers, cancel),
            Some(Start::TestBoard) => self.check_against_test_board(answers, cancel),
            None => self.check_against_likeliest(answers, cancel),
        }
    }

    fn check_against_likeliest(
        &self,
        answers: &[Answer],
        cancel: &Cancel,
    ) -> Result<Check, Message> {
        let has_drawing = !self.drawing.pattern().is_empty();
        let is_run = answers.len() > 1;
        if has_drawing && is_run && Question::new(self.drawing.clone()).is_begun_by(answers) {
            return self.check_against_drawing(answers, cancel);
        }
        if is_run && answers[0].generation == Some(0) {
            return self.check_against_first_board(answers, cancel);
        }
        let grid = grid_size(answers);
        // A shape alone can follow from a drawing by chance, as one glider does from any other.
        let follows = |check: &Check| {
            let is_placed = grid.is_none_or(|size| size == check.start.topology().size());
            check.matches() || (is_placed && !check.causes().is_empty())
        };
        let mut tried = Vec::new();
        if has_drawing {
            tried.push(self.check_against_drawing(answers, cancel));
        }
        if grid == Some(self.test_board_size()) && !tried.iter().flatten().any(follows) {
            let check = self.check_against_test_board(answers, cancel);
            if self.choices.setup.size.is_none() || check.as_ref().is_ok_and(follows) {
                tried.push(check);
            }
        }
        match tried.iter().position(|check| check.as_ref().is_ok_and(follows)) {
            // One phase of a glider is another, printed late or the wrong way round.
            Some(index) if is_run && tried[index].as_ref().is_ok_and(is_far_fetched) => {
                let own = self.check_against_first_board(answers, cancel);
                if own.as_ref().is_ok_and(Check::matches) { own } else { tried.swap_remove(index) }
            }
            Some(index) => tried.swap_remove(index),
            None if is_run => self.check_against_first_board(answers, cancel),
            None if !has_drawing && self.game_of_rows().is_some() => {
                self.check_against_first_board(answers, cancel)
            }
            None => tried.into_iter().next().unwrap_or(Err(message!(
                "the output has only one board; print the start before it, or put the start in Play"
            ))),
        }
    }

    fn check_against_first_board(
        &self,
        answers: &[Answer],
        cancel: &Cancel,
    ) -> Result<Check, Message> {
        let mut setup = self.choices.setup.clone();
        if answers.len() == 1 && setup.rule.is_none() {
            setup.rule = self.game_of_rows();
        }
        self.check_among(&[Question::from_output(answers, &setup)?], answers, cancel)
    }

    /// The chosen game, or else Play's, if it is one in which a single board is a whole run.
    fn game_of_rows(&self) -> Option<Rule> {
        let rule = self.rule_or(self.drawing.rule());
        rule.row_rule()?;
        Some(rule)
    }

    fn check_against_test_board(
        &self,
        answers: &[Answer],
        cancel: &Cancel,
    ) -> Result<Check, Message> {
        let question = self.question(self.test_board(cancel)?.world.clone(), 1, answers);
        self.check_among(&[self.with_open_edges(question)], answers, cancel)
    }

    fn check_against_drawing(&self, answers: &[Answer], cancel: &Cancel) -> Result<Check, Message> {
        let ask = |start| self.question(start, self.generations_on_show, answers);
        let as_chosen = ask(self.drawing_as_chosen()?);
        // A board opens in the classic world or in the plane, so neither says what the program had.
        let own_size = self.drawing.topology().size();
        let is_unset = [Topology::CLASSIC.size(), (0, 0)].contains(&own_size);
        let size = self.choices.setup.size.or(grid_size(answers).filter(|_| is_unset));
        let in_own_world = size.filter(|&size| size != own_size).and_then(|(width, height)| {
            if answers.len() > 1 && as_chosen.is_begun_by(answers) {
                // Only the output tells where in its own world the drawing lies.
                let rule = Some(as_chosen.start.rule().clone());
                let setup = Setup { rule, ..self.choices.setup.clone() };
                return Question::from_output(answers, &setup).ok();
            }
            let wraps = self.choices.setup.wraps == Some(true);
            let start = self.drawing_in(Topology::sized(width, height, wraps)).ok()?;
            Some(self.with_open_edges(ask(start)))
        });
        // One grid may be a pattern cropped to its cells. Several of one size are a world.
        let is_world = in_own_world.is_some() && answers.len() > 1;
        let questions =
            Vec::from_iter(in_own_world.into_iter().chain((!is_world).then_some(as_chosen)));
        self.check_among(&questions, answers, cancel)
    }

    /// Lets the answer tell whether a finite world is flat or round, unless the user has.
    fn with_open_edges(&self, mut question: Question) -> Question {
        question.inferred.edges =
            self.choices.setup.wraps.is_none() && question.start.topology().is_finite();
        question
    }

    /// One board without a label is so many generations on, unless the user has said otherwise.
    fn question(&self, start: World, usual_generations: u64, answers: &[Answer]) -> Question {
        let is_unlabelled = matches!(answers, [Answer { generation: None, .. }]);
        let usual = is_unlabelled.then_some(usual_generations);
        Question { generations: self.choices.setup.generations.or(usual), ..Question::new(start) }
    }

    fn check_among(
        &self,
        questions: &[Question],
        answers: &[Answer],
        cancel: &Cancel,
    ) -> Result<Check, Message> {
        analysis::check_among(questions, answers, self.budget, cancel).map_err(|it| it.message())
    }
}

/// Whether its explanation could also lead from a drawing to a run that has nothing to do with it.
fn is_far_fetched(check: &Check) -> bool {
    matches!(check.causes()[..], [Cause::Generation | Cause::Transposed] | [_, _, ..])
}

/// That of the boards, if all were printed as rows of one size.
fn grid_size(answers: &[Answer]) -> Option<(u32, u32)> {
    let side = |cells: i64| u32::try_from(cells).ok().filter(|&it| it <= lifeforms_core::MAX_SIDE);
    let size_of = |answer: &Answer| match answer.place {
        Place::Grid(grid) => side(grid.width).zip(side(grid.height)),
        _ => None,
    };
    size_of(answers.first()?).filter(|&size| answers.iter().all(|it| size_of(it) == Some(size)))
}
