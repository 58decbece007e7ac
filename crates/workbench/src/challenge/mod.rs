//! Challenges: lesson pages with a goal that the program judges.
//!
//! The page's board is what is given. The player adds cells to it, and `judge` runs the result, so
//! any right answer passes. `attempt` is one page being played, and `path` has those built in.

mod answer;
mod attempt;
mod goal;
mod guides;
mod judge;
mod path;

#[cfg(test)]
mod tests;

pub(crate) use answer::MAX_ADDED;
pub use attempt::{Attempt, NextMove, Remark};
pub use goal::Goal;
pub use guides::Guides;
pub use judge::Verdict;
pub use path::{ChallengePath, Chapter};

use crate::prelude::*;
use crate::store::MAX_CAPTION_CHARS;
use lifeforms_analysis::Budget;
use lifeforms_core::Cancel;

/// What a page asks of the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub goal: Goal,
    pub hint: String,
    /// How many cells the player must add, and may add.
    pub min_cells: Option<u32>,
    pub max_cells: Option<u32>,
    /// Where the player may draw, if not everywhere.
    pub area: Option<Rect>,
    /// What the player puts down, in place of drawing.
    pub piece: Option<Pattern>,
    /// Where [`Goal::Reach`] must get to. Without it, that is the board's rightmost cells.
    pub target: Option<Rect>,
    /// Where [`Goal::Reach`] must not get to.
    pub avoid: Option<Rect>,
    /// The cells that one right answer adds. [`Goal::Predict`] needs none.
    pub solution: Option<Pattern>,
}

impl Challenge {
    /// One with no hint, limit or solution.
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            hint: String::new(),
            min_cells: None,
            max_cells: None,
            area: None,
            piece: None,
            target: None,
            avoid: None,
            solution: None,
        }
    }

    fn is_prediction(&self) -> bool {
        matches!(self.goal, Goal::Predict { .. })
    }

    /// What the player begins with, on a page that has this board.
    pub fn start(&self, board: &World) -> World {
        match self.goal {
            Goal::Before { .. } => board.with_pattern(&Pattern::default()),
            _ => board.clone(),
        }
    }

    /// The board with a right answer on it, if one is known. A prediction is run, so this may be slow.
    pub fn answer(&self, board: &World, budget: Budget, cancel: &Cancel) -> Option<World> {
        let cells = match self.goal {
            Goal::Predict { generations } => {
                let later = budget.full_simulation(board).run_for(generations.into(), cancel);
                later.ok()?.pattern().clone()
            }
            _ => self.start(board).pattern().overlaid(self.solution.as_ref()?),
        };
        Some(board.with_pattern(&cells))
    }

    /// Where a signal must get to, if that is the goal.
    pub fn target_on(&self, board: &World) -> Option<Rect> {
        let far_end = || {
            let bounds = board.pattern().bounds()?;
            board.pattern().cropped(Rect { x: bounds.right() - 1, width: 1, ..bounds }).bounds()
        };
        (self.goal == Goal::Reach).then(|| self.target.or_else(far_end)).flatten()
    }

    /// The limits on the player's cells as a sentence, if there are any.
    pub fn limits(&self) -> Option<Message> {
        Some(match (self.min_cells, self.max_cells) {
            _ if self.piece.is_some() || self.is_prediction() => return None,
            (None, None) => return None,
            (Some(min), Some(max)) if min == max => {
                message!("Add {n} cell." | "Add {n} cells." % max)
            }
            (Some(min), Some(max)) => message!("Add from {0} to {1} cells.", min, max),
            (Some(min), None) => message!("Add {n} cell or more." | "Add {n} cells or more." % min),
            (None, Some(max)) => {
                message!("Add no more than {n} cell." | "Add no more than {n} cells." % max)
            }
        })
    }

    /// Refuses a change to cells of the player's `start` that are not theirs to change.
    fn check_place(&self, start: &World, cells: &Pattern) -> Result<(), Message> {
        let is_within = |area: Rect| cells.cropped(area) == *cells;
        let touches = |area: Option<Rect>| area.is_some_and(|it| !cells.cropped(it).is_empty());
        Err(if !is_within(start.topology().area()) {
            message!("That is beyond the edge of the world.")
        } else if self.is_prediction() {
            return Ok(());
        } else if !cells.within(start.pattern()).is_empty() {
            message!("The cells that were here must stay as they are.")
        } else if !self.area.is_none_or(is_within) {
            message!("Keep your cells inside the box.")
        } else if touches(self.target_on(start)) || touches(self.avoid) {
            message!("Leave the target as it is.")
        } else {
            return Ok(());
        })
    }

    /// Refuses what nobody could play.
    pub(crate) fn check(&self) -> Result<(), Message> {
        if self.hint.chars().nth(MAX_CAPTION_CHARS).is_some() {
            return Err(message!("a hint can be at most {0} characters long", MAX_CAPTION_CHARS));
        }
        if self.goal.number().is_some_and(|number| !(1..=Goal::MAX_NUMBER).contains(&number)) {
            return Err(message!("a goal's number is from 1 to {0}", Goal::MAX_NUMBER));
        }
        if self.max_cells.is_some_and(|max| max < self.min_cells.unwrap_or(0).max(1)) {
            return Err(message!("its limits allow no number of cells"));
        }
        let piece = self.piece.as_ref().map(Pattern::population);
        if piece == Some(0) {
            return Err(message!("its piece has no cells"));
        }
        if piece.max(self.min_cells.map(u128::from)) > Some(MAX_ADDED.into()) {
            return Err(message!("an answer can have at most {0} cells", MAX_ADDED));
        }
        Ok(())
    }
}
