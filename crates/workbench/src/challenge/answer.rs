//! The cells that a player has added to a page, and what the page lets them add.

use super::{Challenge, Goal};
use crate::commands::paint::{DEAD, in_state, with_stroke};
use crate::prelude::*;
use lifeforms_analysis::differing_cells;

/// The most cells in any answer.
pub const MAX_ADDED: u32 = 2000;
/// A click goes through no more states than this.
const MAX_PENS: usize = 8;

/// An answer that is being drawn. In a prediction its cells are marks.
pub struct Answer {
    challenge: Challenge,
    /// What the player begins with.
    start: World,
    /// The states that clicks give a cell in turn.
    pens: Vec<u8>,
    pub added: Pattern,
}

impl Answer {
    /// An empty one, for a page that has this board.
    pub fn new(challenge: &Challenge, board: &World) -> Self {
        Self {
            start: challenge.start(board),
            pens: pens(challenge, board.rule()),
            challenge: challenge.clone(),
            added: Pattern::default(),
        }
    }

    /// The board that it is seen on.
    pub fn world(&self) -> World {
        if self.challenge.is_prediction() {
            return self.start.clone();
        }
        self.start.with_pattern(&self.cells())
    }

    /// As the judge takes it: a mark is a cell that differs from the page's.
    pub fn cells(&self) -> Pattern {
        let given = self.start.pattern();
        given.without(&self.added).overlaid(&self.added.without(given))
    }

    /// What a click turns a cell into.
    pub fn next_state(&self, cell: Point) -> u8 {
        let now = self.pens.iter().position(|&pen| pen == self.added.state(cell));
        self.pens.get(now.map_or(0, |now| now + 1)).copied().unwrap_or(DEAD)
    }

    /// Gives a cell a state, or says why the page does not allow that.
    pub fn paint(&mut self, cell: Point, state: u8) -> Result<(), Message> {
        let stroke = in_state([cell], state);
        let added = with_stroke(&self.added, &stroke, state);
        if state != DEAD {
            self.check_place(&stroke)?;
            let max = self.max_cells().unwrap_or(MAX_ADDED).min(MAX_ADDED);
            if added.population() > max.into() {
                return Err(message!(
                    "You have only {n} cell. Click it to take it back."
                        | "You have only {n} cells. Click one to take it back." % max
                ));
            }
        }
        self.added = added;
        Ok(())
    }

    pub fn max_cells(&self) -> Option<u32> {
        self.challenge.limits().and(self.challenge.max_cells)
    }

    /// The page's piece, if it has one, with its middle on a cell.
    pub fn piece_at(&self, cell: Point) -> Option<Pattern> {
        let piece = self.challenge.piece.as_ref().filter(|_| !self.challenge.is_prediction())?;
        Some(piece.translated(cell - piece.bounds()?.centre()))
    }

    /// Puts the piece down, in place of where it was.
    pub fn place(&mut self, piece: Pattern) -> Result<(), Message> {
        self.check_place(&piece)?;
        self.added = piece;
        Ok(())
    }

    /// Takes up an earlier answer, unless the page has changed so as not to allow it.
    pub fn resume(&mut self, added: &Pattern) {
        let added = added.limited_to(self.start.rule().states());
        let has_pens = || added.cells().all(|(_, state)| self.pens.contains(&state));
        if self.check_place(&added).is_ok() && (self.challenge.piece.is_some() || has_pens()) {
            self.added = added;
        }
    }

    fn check_place(&self, cells: &Pattern) -> Result<(), Message> {
        self.challenge.check_place(&self.start, cells)
    }

    /// The cells by which a board differs from the start.
    pub fn changes_in(&self, board: &World) -> Pattern {
        differing_cells(self.start.pattern(), board.pattern())
    }
}

/// A signal that could be drawn beside its target would need no wire, so that goal has one pen.
fn pens(challenge: &Challenge, rule: &Rule) -> Vec<u8> {
    if challenge.is_prediction() {
        return vec![1];
    }
    let mut pens = rule.definition().pen_states();
    let known = challenge.solution.as_ref().filter(|it| it.population() <= MAX_ADDED.into());
    let needed = Vec::from_iter(known.into_iter().flat_map(Pattern::cells).map(|(_, state)| state));
    if pens.iter().any(|pen| needed.contains(pen)) {
        pens.retain(|pen| needed.contains(pen));
    } else if challenge.goal == Goal::Reach || rule.has_life() {
        pens.truncate(1);
    }
    pens.truncate(MAX_PENS);
    pens
}
