//! What a reader learns about a pattern besides its cells, and how that becomes a reading.

use super::Document;
use super::error::{Cause, Fault};
use super::notes::Notes;
use super::text::{decoded, number, unexpected, words};
use super::warning::{Concern, Warning};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect, Topology};
use crate::message::message;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

/// A History rule's odd states are alive. This one, its last, kills its neighbours.
const HISTORY_BOUNDARY: u64 = 6;

/// A document as it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// What the text held.
    pub document: Document,
    /// What was dropped or guessed at. Show these to the user.
    pub warnings: Vec<Warning>,
    /// Whether the text named a rule, as a pasted fragment often does not.
    pub(crate) states_rule: bool,
    /// Whether the text said where its cells lie.
    pub(crate) states_position: bool,
}

impl Reading {
    /// A document that needed no reading.
    pub(crate) fn of(document: Document) -> Self {
        Self { document, warnings: Vec::new(), states_rule: true, states_position: true }
    }
}

#[derive(Default)]
pub struct Draft {
    pub notes: Notes,
    pub rule: Rule,
    pub topology: Topology,
    pub states_position: bool,
    generation: u64,
    states_rule: bool,
    is_history: bool,
    concerns: Vec<Concern>,
}

impl Draft {
    /// Takes a rule with an optional grid, such as `B3/S23:T10,8` or `LifeHistory`.
    pub fn set_rule(&mut self, text: &[u8]) -> Result<(), Cause> {
        let words: Vec<_> = words(&text[..text.len().min(1000)]).map(decoded).collect();
        let text = words.join(" ");
        let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
        let lower_case = name.trim().to_ascii_lowercase();
        let marked = lower_case.strip_suffix("history").and_then(|base| base.parse::<Rule>().ok());
        let marked = marked.filter(|rule| rule.states() == 2);
        self.rule = marked.map_or_else(|| name.parse(), Ok)?;
        self.topology = grid.parse()?;
        (self.states_rule, self.is_history) = (true, marked.is_some());
        if self.is_history {
            self.warn(Concern::HistoryMarks);
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &[u8]) -> Result<(), Cause> {
        self.generation =
            number(text).ok_or_else(|| unexpected(text, message!("a generation below 2^64")))?;
        Ok(())
    }

    /// The highest state that the file may use.
    pub fn highest_state(&self) -> u64 {
        if self.is_history { HISTORY_BOUNDARY } else { u64::from(self.rule.states() - 1) }
    }

    /// The state to keep for a cell that the file gives as `state`.
    pub fn kept_state(&mut self, state: u64) -> Result<u8, Cause> {
        if state > self.highest_state() {
            return Err(Cause::State { state, highest: self.highest_state() });
        }
        if self.is_history && state == HISTORY_BOUNDARY {
            self.warn(Concern::HistoryBoundary);
        }
        Ok(if self.is_history { state % 2 } else { state } as u8)
    }

    pub fn warn(&mut self, concern: impl Into<Option<Concern>>) {
        let concern = concern.into().filter(|concern| !self.concerns.contains(concern));
        self.concerns.extend(concern);
    }

    pub fn finish(mut self, pattern: &Pattern) -> Result<Reading, Fault> {
        if pattern.bounds().is_some_and(|bounds| !Rect::EVERYWHERE.encloses(bounds)) {
            return Err(Cause::TooFar.into());
        }
        let world = World::new(pattern, self.rule, self.topology).at_generation(self.generation);
        let cells = pattern.population() - world.pattern.population();
        self.warn((cells > 0).then_some(Concern::OutsideGrid { cells, grid: self.topology }));
        let mut document = Document::new(world);
        self.notes.fill_in(&mut document);
        let warnings = self.concerns.into_iter().map(Warning).collect();
        let Self { states_rule, states_position, .. } = self;
        Ok(Reading { document, warnings, states_rule, states_position })
    }
}

/// The position that two whole numbers give, if a cell may lie there.
pub fn position([x, y]: [&[u8]; 2]) -> Result<Point, Cause> {
    let allowed = -COORDINATE_LIMIT..COORDINATE_LIMIT;
    let coordinate = |word| number(word).filter(|n| allowed.contains(n)).ok_or(Cause::TooFar);
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}
