//! The Discover view's three searches. None touches a board.
//!
//! Each takes every core, so it runs only while it is in sight.

mod backwards;
pub mod hunt;
mod order_form;
mod ordering;
mod replay;
mod reversal;
mod rule_survey;

pub use order_form::{Hold, OrderForm};
pub use rule_survey::RuleSurvey;

use crate::Pace;
use crate::commands::selection;
use crate::prelude::*;
use hunt::Hunt;
use lifeforms_analysis::Target;
use order_form::Drawing;
use ordering::Ordering;
use replay::Replay;
use reversal::Reversal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchKind {
    Backwards,
    Soups,
    Order,
}

pub struct Discover {
    pub reversal: Reversal,
    pub hunt: Hunt,
    pub ordering: Ordering,
    search: SearchKind,
    /// The game that Play had when this was last shown.
    rule_in_play: Rule,
}

impl Discover {
    pub(super) fn new(board: &Board, settings: &Settings, context: &Context) -> Self {
        Self {
            reversal: Reversal::new(board, &context.jobs),
            hunt: Hunt::new(settings, context),
            ordering: Ordering::new(board, &context.jobs),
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
        let shows_survey = self.search == SearchKind::Soups && self.hunt.is_survey();
        if shows_survey && *rule != self.rule() {
            self.hunt.survey_in(rule);
        }
        self.hunt.choose(rule, self.hunt.symmetry());
        let drawing = selection::excerpt(board, board.editor.selection);
        let (cells, selection) = (drawing.world.living_cells(), board.editor.selection);
        self.ordering.set_drawing(rule, Drawing { cells, selection });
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
            SearchKind::Order => self.ordering.needs_another_game(),
        }
    }

    pub fn is_searching(&self) -> bool {
        self.reversal.search.is_searching()
            || self.hunt.is_hunting()
            || self.ordering.is_searching()
    }

    pub fn start(&mut self) {
        match self.search {
            SearchKind::Backwards => self.reversal.find(),
            SearchKind::Soups => self.hunt.start(),
            SearchKind::Order => self.ordering.start(),
        }
    }

    /// That of the chosen search. The hunt has none, and shows none.
    pub fn replay(&self) -> &Replay {
        if self.search == SearchKind::Order { &self.ordering.replay } else { &self.reversal.replay }
    }

    pub(crate) fn replay_mut(&mut self) -> &mut Replay {
        let is_order = self.search == SearchKind::Order;
        if is_order { &mut self.ordering.replay } else { &mut self.reversal.replay }
    }

    /// What the chosen search has found, with the pace that suits it.
    ///
    /// The search stops, so that what is taken is what is on show.
    pub(crate) fn take_found(&mut self) -> Option<(Document, Pace)> {
        self.stop_searching();
        if self.search == SearchKind::Order {
            return Some((self.ordering.document()?, Pace::default()));
        }
        self.reversal.poll();
        // Start then stops at the target.
        let generations = Some(self.reversal.replay.depth() as u32);
        Some((self.reversal.search.document()?, Pace { generations, ..Pace::default() }))
    }

    /// What has been found so far is kept.
    pub(crate) fn stop_searching(&mut self) {
        self.reversal.search.stop();
        self.hunt.stop();
        self.ordering.stop();
    }

    pub(super) fn poll(&mut self) {
        self.reversal.poll();
        self.hunt.poll();
        self.ordering.poll();
    }
}

/// A game is still itself with its history on.
fn game_of(board: &Board) -> Rule {
    let rule = board.world().rule();
    rule.history_base().unwrap_or(rule.clone())
}
