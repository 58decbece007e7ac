//! Running backwards, from the choice of a word or a drawing to the replay of its ancestor.

use super::backwards::Backwards;
use super::replay::Replay;
use crate::prelude::*;
use lifeforms_analysis::{Ancestor, Budget, Target, lettered};

/// What is lettered until the user types something.
const FIRST_WORD: &str = "Hello";

pub struct Reversal {
    pub search: Backwards,
    pub replay: Replay,
    budget: Budget,
    jobs: Jobs,
    word: String,
    is_of_drawing: bool,
    /// Play's drawing, in the game that is chosen here. It gives a word its grid.
    drawing: World,
    drawing_name: String,
}

impl Reversal {
    pub(super) fn new(board: &Board, jobs: &Jobs) -> Self {
        let drawing = board.world();
        Self {
            search: Backwards::default(),
            replay: Replay::of_target(drawing.clone(), jobs),
            budget: board.analyst.budget(),
            jobs: jobs.clone(),
            word: String::new(),
            is_of_drawing: false,
            drawing: drawing.clone(),
            drawing_name: String::new(),
        }
    }

    pub fn is_of_drawing(&self) -> bool {
        self.is_of_drawing
    }

    pub(crate) fn set_word(&mut self, word: &str) {
        word.clone_into(&mut self.word);
        self.aim();
    }

    pub(crate) fn choose_subject(&mut self, is_of_drawing: bool) {
        self.is_of_drawing = is_of_drawing;
        self.aim();
    }

    pub(super) fn set_drawing(&mut self, drawing: World, name: &str) {
        self.drawing = drawing;
        name.clone_into(&mut self.drawing_name);
        self.aim();
    }

    pub(super) fn find(&mut self) {
        if let Some(target) = self.search.target() {
            self.replay = Replay::of_target(target.clone(), &self.jobs);
            self.search.find(self.budget, &self.jobs);
        }
    }

    pub(super) fn poll(&mut self) {
        self.search.poll();
        let best = self.search.ancestor().map_or(&[][..], Ancestor::frames);
        self.replay.poll(best, self.search.is_searching());
    }

    /// Shows the target. A search goes on for as long as that is the same.
    fn aim(&mut self) {
        let drawing = self.drawing.without_marks();
        let (target, name, without_target) = if self.is_of_drawing {
            (Target::new(&drawing), &*self.drawing_name, self.drawing.clone())
        } else {
            let word = if self.word.trim().is_empty() { FIRST_WORD } else { self.word.trim() };
            // A word that does not suit the drawing's grid goes in the plane.
            let on = |grid| Target::new(&lettered(word, drawing.rule(), grid)?);
            let empty =
                World::new(&Pattern::default(), self.drawing.rule().clone(), Topology::INFINITE);
            (on(drawing.topology()).or_else(|_| on(Topology::INFINITE)), word, empty)
        };
        if self.search.turn_to(target, name) {
            let shown = self.search.target().cloned().unwrap_or(without_target);
            self.replay = Replay::of_target(shown, &self.jobs);
        }
    }
}
