//! The Discover view's two searches. Neither touches a board.
//!
//! Each takes every core, so it runs only while it is in sight.

mod backwards;
pub mod hunt;
mod replay;
mod reversal;

use crate::commands::selection;
use crate::prelude::*;
use hunt::Hunt;
use lifeforms_analysis::Target;
use reversal::Reversal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchKind {
    Backwards,
    Soups,
}

pub struct Discover {
    pub reversal: Reversal,
    pub hunt: Hunt,
    search: SearchKind,
    /// The game that Play had when this was last shown.
    rule_in_play: Rule,
}

impl Discover {
    pub(super) fn new(board: &Board, settings: &Settings, context: &Context) -> Self {
        Self {
            reversal: Reversal::new(board, &context.jobs),
            hunt: Hunt::new(settings, context),
            search: SearchKind::Backwards,
            rule_in_play: game_of(board),
        }
    }

    /// Discover has been turned to. The game chosen here stays, until another is chosen in Play.
    pub(crate) fn enter(&mut self, board: &Board) {
        let before = std::mem::replace(&mut self.rule_in_play, game_of(board));
        let rule = if before == self.rule_in_play { self.rule() } else { game_of(board) };
        self.choose_game(&rule, board);
    }

    pub fn search(&self) -> SearchKind {
        self.search
    }

    pub(crate) fn choose_search(&mut self, search: SearchKind) {
        if search != self.search {
            self.stop_searching();
            self.search = search;
        }
    }

    pub fn rule(&self) -> Rule {
        self.hunt.rule()
    }

    pub fn rule_in_play(&self) -> Rule {
        self.rule_in_play.clone()
    }

    pub(crate) fn choose_game(&mut self, rule: &Rule, board: &Board) {
        self.hunt.choose(rule, self.hunt.symmetry());
        let drawing = selection::excerpt(board, board.editor.selection);
        self.reversal.set_drawing(drawing.world.with_rule(rule.clone()), &drawing.name);
    }

    /// Whether the chosen search is impossible in the chosen game, whatever else is chosen.
    pub fn needs_another_game(&self) -> bool {
        match self.search {
            SearchKind::Backwards => {
                let cell = Pattern::filled(Rect::centred(1, 1));
                Target::new(&World::new(&cell, self.rule(), Topology::INFINITE)).is_err()
            }
            SearchKind::Soups => !self.hunt.can_hunt(),
        }
    }

    pub fn is_searching(&self) -> bool {
        self.reversal.search.is_searching() || self.hunt.is_hunting()
    }

    pub fn start(&mut self) {
        match self.search {
            SearchKind::Backwards => self.reversal.find(),
            SearchKind::Soups => self.hunt.start(),
        }
    }

    /// The ancestor and its depth. The search stops, so that what is taken is what is on show.
    pub(crate) fn take_ancestor(&mut self) -> Option<(Document, usize)> {
        self.stop_searching();
        self.reversal.poll();
        Some((self.reversal.search.document()?, self.reversal.replay.depth()))
    }

    /// What has been found so far is kept.
    pub(crate) fn stop_searching(&mut self) {
        self.reversal.search.stop();
        self.hunt.stop();
    }

    pub(super) fn poll(&mut self) {
        self.reversal.poll();
        self.hunt.poll();
    }
}

/// A game is still itself with its history on.
fn game_of(board: &Board) -> Rule {
    let rule = board.world().rule();
    rule.history_base().unwrap_or(rule.clone())
}
