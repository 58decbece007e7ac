//! Running backwards, from the choice of a word or a drawing to the replay of its ancestor.

use super::backwards::{Backwards, Subject};
use super::replay::Replay;
use lifeforms_analysis::Ancestor;
use lifeforms_core::{Jobs, Pattern, Topology, World};

/// What is lettered until the user types something.
const FIRST_WORD: &str = "Hello";

pub struct Reversal {
    pub search: Backwards,
    pub replay: Replay,
    jobs: Jobs,
    word: String,
    is_of_drawing: bool,
    /// Play's drawing, in the game that is chosen here. It gives a word its grid.
    drawing: World,
    drawing_name: String,
}

impl Reversal {
    pub(super) fn new(drawing: &World, jobs: &Jobs) -> Self {
        Self {
            search: Backwards::new(jobs),
            replay: Replay::of_target(drawing.clone(), jobs),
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

    pub fn set_word(&mut self, word: &str) {
        word.clone_into(&mut self.word);
        self.aim();
    }

    pub fn choose_subject(&mut self, is_of_drawing: bool) {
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
            self.search.find();
        }
    }

    pub(super) fn poll(&mut self) {
        self.search.poll();
        let best = self.search.ancestor().map_or(&[][..], Ancestor::frames);
        self.replay.poll(best, self.search.is_searching());
    }

    /// Shows the target. A search goes on for as long as that is the same.
    fn aim(&mut self) {
        let world = if self.is_of_drawing { self.drawing.clone() } else { self.world_for_word() };
        let subject = if self.is_of_drawing {
            Subject::Drawing { world: &world, name: &self.drawing_name }
        } else {
            Subject::Word { text: or_first_word(&self.word), board: &world }
        };
        if self.search.turn_to(subject) {
            let shown = self.search.target().cloned().unwrap_or(world);
            self.replay = Replay::of_target(shown, &self.jobs);
        }
    }

    /// An empty world on the drawing's grid, or in the plane if the word does not suit that.
    fn world_for_word(&self) -> World {
        let on_grid = Subject::Word { text: or_first_word(&self.word), board: &self.drawing };
        let grid =
            if on_grid.preview().is_ok() { self.drawing.topology() } else { Topology::INFINITE };
        World::new(&Pattern::default(), self.drawing.rule().clone(), grid)
    }
}

fn or_first_word(word: &str) -> &str {
    if word.trim().is_empty() { FIRST_WORD } else { word.trim() }
}
