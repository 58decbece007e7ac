//! What a reader learns about a pattern besides its cells, and how that becomes a reading.

use super::canvas::Canvas;
use super::figure::{Figure, more_figures};
use super::limits::NodeBudget;
use super::lines::{Line, Lines, line_number};
use super::text::{is_integer, unexpected, words};
use crate::board::{WIRE, is_wireworld};
use crate::error::Cause;
use crate::notes::Notes;
use crate::write::losses::losses;
use crate::{Document, Format, ReadOptions, Warning};
use lifeforms_core::rule::meaning_in_lifeviewer;
use lifeforms_core::{
    COORDINATE_LIMIT, Message, Pattern, Point, Rect, Rule, Topology, Worded, World, game_name,
    grouped, message,
};
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

/// No rule with its grid is longer, in bytes. Weights at range 500 take two million digits.
pub const MAX_RULE_BYTES: usize = 2_100_000;

pub fn check_rule_length(bytes: usize) -> Result<(), Cause> {
    if bytes > MAX_RULE_BYTES {
        let most = grouped(MAX_RULE_BYTES as u64);
        return Err(message!("the rule is longer than {0} bytes", most).into());
    }
    Ok(())
}

/// A document as it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// What the text held.
    pub document: Document,
    /// What was dropped or guessed at. Show these to the user.
    pub warnings: Vec<Warning>,
    /// Whether the text named a rule, as a pasted fragment often does not.
    pub states_rule: bool,
    /// Whether the text said where its cells lie.
    pub states_position: bool,
    /// Whether it is an animal in Lenia's own notation, which names no world but assumes a round one.
    pub is_animal: bool,
    /// The grid that the cells were drawn on, with its dead margin, in a format that has no world.
    pub frame: Option<Rect>,
    /// The area whose size an RLE header states, grown to hold any cells beyond it.
    pub stated_area: Option<Rect>,
    captioned_generation: Option<u64>,
    later_figures: Vec<Figure>,
    leftover: Option<Message>,
}

impl Reading {
    /// Why writing the document over its own file, in `format`, would destroy something.
    ///
    /// That may be text or members that were not read, a guess, or what the format cannot hold.
    pub fn loss_if_overwritten(&self, format: Format) -> Option<Message> {
        let has_margin =
            self.frame.is_some() && self.frame != self.document.world.pattern().bounds();
        let margin = (has_margin && format != Format::Csv)
            .then(|| message!("{0} cannot hold the dead margin of its grid", format));
        let warning = self.warnings.first().map(Warning::message);
        let unwritable = || losses(&self.document, format).into_iter().next();
        warning.or_else(unwritable).or(self.leftover.clone()).or(margin)
    }

    /// A document that needed no reading.
    pub fn of(document: Document) -> Self {
        Self {
            document,
            warnings: Vec::new(),
            states_rule: true,
            states_position: true,
            is_animal: false,
            frame: None,
            stated_area: None,
            captioned_generation: None,
            later_figures: Vec::new(),
            leftover: None,
        }
    }

    /// Every figure of the text, the first included, for a caller that needs no warning of them.
    pub fn take_figures(&mut self) -> Vec<Figure> {
        let needless = more_figures(1 + self.later_figures.len());
        self.warnings.retain(|warning| warning.0 != needless);
        let cells = Ok(self.document.world.pattern().clone());
        let mut figures = std::mem::take(&mut self.later_figures);
        figures
            .insert(0, Figure { generation: self.captioned_generation, frame: self.frame, cells });
        figures
    }

    /// The cells where they belong on a grid. Those that have no place of their own are centred.
    pub fn pattern_in(&self, grid: Topology) -> Pattern {
        let (pattern, topology) = (self.document.world.pattern(), self.document.world.topology());
        let fits =
            |cells: &Pattern| cells.bounds().is_none_or(|bounds| grid.area().encloses(bounds));
        let placed = match self.frame {
            _ if grid.is_infinite() || !topology.is_infinite() => Some(pattern.clone()),
            Some(frame) => Some(pattern.translated(-frame.centre())),
            None => self.states_position.then(|| pattern.clone()),
        };
        placed.filter(fits).unwrap_or_else(|| pattern.centred())
    }
}

#[derive(Default)]
pub struct Draft {
    pub options: ReadOptions,
    pub notes: Notes,
    pub rule: Rule,
    pub topology: Topology,
    pub states_rule: bool,
    pub states_position: bool,
    pub is_animal: bool,
    /// Whether the text has a single mark for all cells, which under WireWorld is wire.
    pub has_one_mark: bool,
    /// As [`World::ends_in_empty_row`].
    pub ends_in_empty_row: bool,
    pub frame: Option<Rect>,
    pub stated_area: Option<Rect>,
    pub captioned_generation: Option<u64>,
    pub later_figures: Vec<Figure>,
    /// The first thing that the reader could not tell, and which answer it was given.
    pub question: Option<Question>,
    /// Set for the second reading of a text that raised a question.
    pub takes_second_answer: bool,
    pub generation: u64,
    /// What the file holds besides its document.
    pub leftover: Option<Message>,
    /// Whether the reader worked on a spelling of the text, so that its places are of no use.
    pub is_source_code: bool,
    /// Set if the nodes are known to be within the limit.
    pub is_trusting: bool,
    pub spent_nodes: Rc<Cell<usize>>,
    pub has_second_pattern: bool,
    /// The rows that were taken out of an RLE text, from the top of its body.
    pub rows_above: Option<Canvas>,
    /// How many lines of its file come before the text.
    pub lines_above: usize,
    pub warnings: Vec<Message>,
}

impl Draft {
    /// Whether to read on as if a question's first answer were right.
    ///
    /// Only one question goes to the user. Any other gets its likelier answer, and a warning.
    pub fn takes_first_answer(&mut self, question: Question) -> bool {
        if self.question.is_none() {
            self.question = Some(question);
            return !self.takes_second_answer;
        }
        let answer = question.favourite.unwrap_or(0);
        self.warn(question.guess(answer));
        answer == 0
    }

    /// The rule that the text names, or else the one that the cells will be run in.
    pub fn game(&self) -> &Rule {
        self.options.game.as_ref().filter(|_| !self.states_rule).unwrap_or(&self.rule)
    }

    /// Records a column that gave neither cells, nor notes, nor a warning, though its lines did.
    pub fn skip_column(&mut self) {
        self.leftover = Some(message!("it has columns that are no part of the pattern"));
    }

    /// An empty canvas for the states of the rule.
    pub fn canvas(&self) -> Canvas {
        let budget =
            NodeBudget::new(self.options.node_limit(), self.spent_nodes.clone(), self.is_trusting);
        Canvas::new(self.rule.states(), budget)
    }

    /// Takes a rule with an optional grid, such as `B3/S23:T10,8` or `LifeHistory`.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        let grid = self.set_rule_before_grid(text)?;
        self.set_grid(&grid)
    }

    /// Takes only the rule, and gives back its grid, which may be empty. `set_grid` must follow.
    pub fn set_rule_before_grid(&mut self, text: &str) -> Result<String, Cause> {
        check_rule_length(text.len())?;
        let text = words(text).collect::<Vec<_>>().join(" ");
        let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
        let mut rule = self.options.rules.find(name)?;
        if let Some(other) = meaning_in_lifeviewer(name).filter(|_| !self.options.is_own_text)
            && name.parse().as_ref() == Ok(&rule)
        {
            let question = Question::new(
                message!("\"{0}\", a name with two meanings, is {1}", name, rule.to_string()),
                message!("\"{0}\" is {1}, as in LifeViewer", name, other.to_string()),
            );
            if !self.takes_first_answer(question.favouring(0)) {
                rule = other;
            }
        }
        if self.states_rule && rule != self.rule {
            let [skipped, used] = [&self.rule, &rule].map(game_name);
            self.warn(message!(
                "the text gives two rules, {0} and {1}, and the last was used",
                skipped,
                used
            ));
        }
        self.rule = rule;
        self.states_rule = true;
        Ok(grid.to_owned())
    }

    /// Takes a grid such as `T10,8`, or none, for the rule that has been set.
    pub fn set_grid(&mut self, text: &str) -> Result<(), Cause> {
        self.topology = self.rule.parse_grid(text).map_err(|error| error.message())?;
        self.rule.definition().check_grid(self.topology).map_err(Cause::Malformed)
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        if text.starts_with('-') && is_integer(text) {
            self.warn(message!("the generation is negative, so it opens at 0"));
            return Ok(());
        }
        self.generation =
            text.parse().map_err(|_| unexpected(text, message!("a generation below 2^64")))?;
        Ok(())
    }

    /// Refuses a state that the rule lacks.
    pub fn checked_state(&self, state: u64) -> Result<u8, Cause> {
        let highest = u64::from(self.rule.states() - 1);
        if state > highest { Err(Cause::State(state, highest)) } else { Ok(state as u8) }
    }

    /// Records that all the meaning of some bytes of the text is in the cells or the settings.
    pub fn mark_used(&mut self, range: Range<usize>) -> Result<(), Cause> {
        self.notes.coverage.add(range)
    }

    /// Finds the lines that the reader left unused, and warns if any of them `is_cells`.
    pub fn account_for(&mut self, text: &str, is_cells: impl Fn(&str) -> bool) {
        let mut coverage = std::mem::take(&mut self.notes.coverage);
        coverage.0.sort_unstable_by_key(|range| range.start);
        let mut unused = coverage.uncovered_lines(text).peekable();
        let lines_above = self.lines_above;
        let number = |line: &Line<'_>| lines_above + line_number(text, line.start);
        if let (None, Some(line)) = (&self.leftover, unused.peek()) {
            self.leftover = Some(message!("line {0} holds more than the pattern", number(line)));
        }
        if !self.has_second_pattern
            && let Some(line) = unused.find(|line| is_cells(line.text))
        {
            self.warn(message!(
                "line {0} looks like cells, but lies outside the pattern and was skipped",
                number(&line)
            ));
        }
    }

    pub fn warn(&mut self, warning: Message) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warn_of_second_pattern(&mut self) {
        self.has_second_pattern = true;
        self.warn(message!("only the first of several patterns was read"));
    }

    /// Warns if the lines below the pattern's end have more of what `is_data`.
    pub fn warn_of_more(&mut self, below: &Lines<'_>, is_data: impl Fn(&str) -> bool) {
        if below.has_ahead(is_data) {
            self.warn_of_second_pattern();
        }
    }

    pub fn finish(mut self, pattern: &Pattern) -> Result<Reading, Cause> {
        if pattern.bounds().is_some_and(|bounds| !Rect::EVERYWHERE.encloses(bounds)) {
            return Err(Cause::TooFar);
        }
        // A grid that the rule names is the one that the cells were drawn on.
        let is_bounded = !self.topology.is_infinite();
        let mut pattern = match self.frame.take_if(|_| is_bounded) {
            Some(frame) => pattern.translated(-frame.centre()),
            None => pattern.clone(),
        };
        if self.has_one_mark && is_wireworld(self.game()) {
            self.rule = self.game().clone();
            let later = self.later_figures.iter_mut().flat_map(|figure| &mut figure.cells);
            for cells in later.chain([&mut pattern]) {
                *cells = cells.in_state(WIRE);
            }
        }
        let world = World::new(&pattern, self.rule.clone(), self.topology)
            .at_generation(self.generation)
            .ending_in_empty_row(self.ends_in_empty_row);
        let dropped = pattern.population() - world.pattern().population();
        if dropped > 0 {
            self.warn(message!(
                "{n} cell was dropped for lying outside the grid {0}"
                    | "{n} cells were dropped for lying outside the grid {0}" % dropped,
                self.topology.to_string()
            ));
        }
        let mut document = Document::new(world);
        self.notes.fill_in(&mut document);
        Ok(Reading {
            document,
            warnings: self.warnings.into_iter().map(Warning).collect(),
            states_rule: self.states_rule,
            states_position: self.states_position,
            is_animal: self.is_animal,
            frame: self.frame,
            stated_area: self.stated_area,
            captioned_generation: self.captioned_generation,
            later_figures: self.later_figures,
            leftover: self.leftover,
        })
    }
}

/// The position that two whole numbers give, if a cell may lie there.
pub fn position([x, y]: [&str; 2]) -> Result<Point, Cause> {
    let allowed = -COORDINATE_LIMIT..COORDINATE_LIMIT;
    let coordinate = |word: &str| match word.parse() {
        Ok(number) if allowed.contains(&number) => Ok(number),
        _ => Err(Cause::TooFar),
    };
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}

/// Two things that a file may mean.
#[derive(Clone, Debug)]
pub struct Question {
    /// Each is a clause such as "X is alive".
    pub answers: [Message; 2],
    /// Which answer is much the likelier, if one is.
    pub favourite: Option<usize>,
    /// How to change the file so that it says which.
    remedy: Option<Message>,
}

impl Question {
    pub(crate) fn new(first: Message, second: Message) -> Self {
        Self { answers: [first, second], favourite: None, remedy: None }
    }

    pub(crate) fn favouring(self, answer: usize) -> Self {
        Self { favourite: Some(answer), ..self }
    }

    pub(crate) fn settled_by(self, remedy: Message) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// What to tell the user who was not asked, once `answer` has been taken.
    pub(crate) fn guess(&self, answer: usize) -> Message {
        let [taken, other] = [answer, 1 - answer].map(|at| &self.answers[at]);
        message!("it was assumed that {0}, but it may be that {1}", taken, other)
    }
}

/// A question with the reading that each answer gives.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// What is unclear.
    pub question: Question,
    /// In the order of the answers.
    pub readings: [Reading; 2],
}

impl Doubt {
    /// The likelier reading with a warning, for when there is nobody to ask.
    pub(crate) fn guess(self) -> Result<Reading, Cause> {
        let Some(answer) = self.question.favourite else {
            let Question { answers: [first, second], remedy, .. } = self.question;
            let unclear = message!("it is unclear whether {0} or {1}", first, second);
            let advised = remedy.map(|remedy| message!("{0}; {1}", unclear, remedy));
            return Err(Cause::Unclear(advised.unwrap_or(unclear)));
        };
        let mut reading = self.readings[answer].clone();
        reading.warnings.insert(0, Warning(self.question.guess(answer)));
        Ok(reading)
    }
}
