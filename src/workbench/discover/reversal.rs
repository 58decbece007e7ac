//! Running backwards, from the choice of a word or a drawing to the replay of its ancestor.

use super::backwards::{Backwards, Subject};
use super::replay::Replay;
use crate::geometry::Topology;
use crate::job::Jobs;
use crate::message::Message;
use crate::pattern::Pattern;
use crate::search::parents::Ancestor;
use crate::world::World;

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
    refusal: Option<Message>,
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
            refusal: None,
        }
    }

    pub fn is_of_drawing(&self) -> bool {
        self.is_of_drawing
    }

    /// Why there can be no search, if there cannot.
    pub fn refusal(&self) -> Option<&Message> {
        self.refusal.as_ref()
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
        let (text, world) = self.text_and_world();
        let subject = subject(self.is_of_drawing, &text, &world);
        if let Ok(target) = subject.preview() {
            self.search.find(subject);
            self.replay = Replay::of_target(target, &self.jobs);
        }
    }

    pub(super) fn poll(&mut self) {
        self.search.poll();
        let best = self.search.ancestor().map_or(&[][..], Ancestor::frames);
        self.replay.poll(best, self.search.is_searching());
    }

    /// Shows the target. A search goes on for as long as that is the same.
    fn aim(&mut self) {
        let (text, world) = self.text_and_world();
        let target = subject(self.is_of_drawing, &text, &world).preview();
        self.refusal = target.as_ref().err().cloned();
        if target.as_ref().is_ok_and(|target| self.search.target() == Some(target)) {
            return;
        }
        self.search.turn_to(subject(self.is_of_drawing, &text, &world));
        let refused =
            if self.is_of_drawing { world } else { world.with_pattern(&Pattern::default()) };
        self.replay = Replay::of_target(target.unwrap_or(refused), &self.jobs);
    }

    /// The drawing with its name, or the word with a world to letter it in.
    fn text_and_world(&self) -> (String, World) {
        if self.is_of_drawing {
            return (self.drawing_name.clone(), self.drawing.clone());
        }
        let word = if self.word.trim().is_empty() { FIRST_WORD } else { self.word.trim() };
        let suits_grid = Subject::Word { text: word, board: &self.drawing }.preview().is_ok();
        let grid = if suits_grid { self.drawing.topology } else { Topology::INFINITE };
        (word.to_owned(), World::new(&Pattern::default(), self.drawing.rule, grid))
    }
}

fn subject<'a>(is_of_drawing: bool, text: &'a str, world: &'a World) -> Subject<'a> {
    if is_of_drawing {
        Subject::Drawing { world, name: text }
    } else {
        Subject::Word { text, board: world }
    }
}
