//! The board with its past: a timeline to rewind along, and stacks to undo and redo with.

mod ledger;
mod timeline;

pub use timeline::{Origin, Sample, Timeline};

use crate::format::Document;
use crate::world::World;
use ledger::{Charge, Ledger};
use std::collections::VecDeque;

pub const DEFAULT_BUDGET_MB: usize = 256;

/// Below so many checkpoints, replays get slow enough that old undo steps go first.
const FEWEST_CHECKPOINTS: usize = 8;

/// All that Undo brings back.
#[derive(Clone)]
pub struct Board {
    pub document: Document,
    pub timeline: Timeline,
    /// Whether the cells came from a file that was written for the infinite plane.
    pub expects_plane: bool,
}

struct Saved {
    board: Board,
    has_spare_checkpoints: bool,
    _charge: Charge,
}

pub struct History {
    present: Board,
    undo: VecDeque<Saved>,
    redo: VecDeque<Saved>,
    /// Whether the latest undo step is a move in time, which further moves join.
    is_travelling: bool,
    ledger: Ledger,
    budget_bytes: usize,
}

impl History {
    pub fn new(document: Document, budget_mb: usize) -> Self {
        let ledger = Ledger::default();
        let timeline = Timeline::new(ledger.clone(), &document.world);
        Self {
            present: Board { document, timeline, expects_plane: false },
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            is_travelling: false,
            ledger,
            budget_bytes: budget_mb.saturating_mul(1 << 20),
        }
    }

    pub fn board(&self) -> &Board {
        &self.present
    }

    pub fn bytes(&self) -> usize {
        self.ledger.bytes()
    }

    fn saved(&self, board: Board) -> Saved {
        let world = &board.document.world;
        let unstored =
            world.pattern.bytes_beyond(&board.timeline.checkpoint_for(world.generation).pattern);
        let bytes = unstored + board.timeline.list_bytes() + board.document.comments.len();
        Saved { board, has_spare_checkpoints: true, _charge: self.ledger.charge(bytes) }
    }

    /// Begins an undo step: Undo will come back to the board as it is now.
    pub fn mark(&mut self) {
        self.undo.push_back(self.saved(self.present.clone()));
        self.redo.clear();
        self.is_travelling = false;
    }

    /// Changes the world, and drops the future that the old one had.
    pub fn edit(&mut self, world: World, origin: Origin) {
        self.present.timeline.branch(&world, origin);
        self.present.document.world = world;
        self.redo.clear();
        self.keep_to_budget();
    }

    /// Replaces the board with one that has no past.
    pub fn start_over(&mut self, document: Document, expects_plane: bool) {
        let timeline = Timeline::new(self.ledger.clone(), &document.world);
        self.present = Board { document, timeline, expects_plane };
        self.keep_to_budget();
    }

    /// Takes the name, author and comments of another document.
    pub fn describe(&mut self, mut description: Document) {
        description.world = self.present.document.world.clone();
        self.present.document = description;
    }

    /// Notes a generation that was passed through. Given its size, it is kept as a checkpoint.
    pub fn record(&mut self, world: &World, bytes: Option<usize>) {
        self.present.timeline.record(world, bytes);
        self.keep_to_budget();
    }

    /// Adds to the population curve, between the generations that have been seen.
    pub fn add_samples(&mut self, samples: Vec<Sample>) {
        self.present.timeline.merge_samples(samples);
    }

    /// Moves to another generation of the timeline. Moves in a row are undone together.
    pub fn travel(&mut self, world: World) {
        if !self.is_travelling {
            self.mark();
            self.is_travelling = true;
        }
        self.drift(world);
    }

    /// Moves to another generation within the undo step in hand.
    pub fn drift(&mut self, world: World) {
        self.present.timeline.record(&world, None);
        self.present.document.world = world;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(saved) = self.undo.pop_back() {
            let left = self.return_to(saved);
            self.redo.push_back(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(saved) = self.redo.pop_back() {
            let left = self.return_to(saved);
            self.undo.push_back(left);
        }
    }

    fn return_to(&mut self, saved: Saved) -> Saved {
        self.is_travelling = false;
        let left = std::mem::replace(&mut self.present, saved.board);
        self.saved(left)
    }

    /// Gives up first what only costs time to get back, and then what is oldest.
    fn keep_to_budget(&mut self) {
        let present = self.present.document.world.generation;
        while self.bytes() > self.budget_bytes {
            let timeline = &mut self.present.timeline;
            let spare = timeline.spare_checkpoints();
            // Undo has a claim to half the budget, however large the present board is.
            let undo_bytes = self.ledger.bytes().saturating_sub(timeline.bytes());
            let undo_can_give = self.undo.len() > 1 && undo_bytes > self.budget_bytes / 2;
            if let Some(saved) =
                self.undo.iter_mut().chain(&mut self.redo).find(|s| s.has_spare_checkpoints)
            {
                saved.board.timeline.drop_spare_checkpoints();
                saved.has_spare_checkpoints = false;
            } else if spare > FEWEST_CHECKPOINTS || (spare > 0 && !undo_can_give) {
                timeline.thin(present);
            } else if undo_can_give {
                self.undo.pop_front();
            } else if timeline.edits().count() <= FEWEST_CHECKPOINTS
                || !timeline.forget_start(present)
            {
                // A few boards that alone exceed the budget are kept, and so is one step of Undo.
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Simulation;
    use crate::geometry::Rect;
    use crate::pattern::Pattern;
    use crate::testing::{rng, world};

    fn seething() -> World {
        let empty = world("", "Seeds", "T100,100");
        empty.with_pattern(&Pattern::random(Rect::centred(100, 100), 0.2, &mut rng(3)))
    }

    #[test]
    fn a_long_run_keeps_to_the_budget_with_no_long_gaps() {
        let mut history = History::new(Document::new(seething()), 1);
        let mut simulation = Simulation::new(seething());
        for _ in 0..5000 {
            simulation.advance(20).unwrap();
            let world = simulation.world();
            history.record(&world, Some(world.pattern.bytes()));
            history.travel(world);
            assert!(history.bytes() <= 1 << 20);
        }
        let timeline = &history.board().timeline;
        assert_eq!((timeline.first(), timeline.last()), (0, 100_000));
        let replay = |generation| generation - timeline.checkpoint_for(generation).generation;
        assert!((0..100_000).step_by(7).all(|generation| replay(generation) < 2000));
        assert!((99_900..100_000).all(|generation| replay(generation) < 100));
        assert!((500..2048).contains(&timeline.samples().len()));
    }

    #[test]
    fn running_a_board_larger_than_the_budget_costs_no_small_undo_step() {
        let drawing = Document::new(seething());
        let mut history = History::new(drawing.clone(), 1);
        let huge = |seed| {
            let soup = Pattern::random(Rect::centred(1600, 1600), 0.5, &mut rng(seed));
            World::default().with_pattern(&soup).at_generation(seed)
        };
        history.mark();
        history.start_over(Document::new(huge(0)), false);
        for world in (1..4).map(huge) {
            history.travel(world.clone());
            history.record(&world, Some(world.pattern.bytes()));
        }
        history.undo();
        history.undo();
        assert_eq!(history.board().document, drawing);
    }

    #[test]
    fn the_oldest_undo_steps_go_when_the_budget_is_spent() {
        let mut history = History::new(Document::default(), 1);
        let soup = |seed| {
            World::default().with_pattern(&Pattern::random(
                Rect::centred(300, 300),
                0.5,
                &mut rng(seed),
            ))
        };
        for seed in 0..100 {
            history.mark();
            history.start_over(Document::new(soup(seed)), false);
            assert!(history.bytes() <= 1 << 20);
        }
        let mut seed = 99;
        while history.can_undo() {
            history.undo();
            seed -= 1;
            assert_eq!(history.board().document.world, soup(seed));
        }
        assert!((60..90).contains(&seed), "{seed}");
    }
}
