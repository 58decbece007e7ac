//! A board with its past: a timeline to rewind along, and stacks to undo and redo with.

mod ledger;
mod rungs;
mod summary;
mod timeline;

pub use rungs::rungs_below;
pub use summary::{Drawings, Summary};
pub use timeline::{Edit, Origin, Sample, Timeline};

use ledger::{Charge, Ledger};
use lifeforms_core::geometry::Topology;
use lifeforms_core::world::World;
use lifeforms_format::Document;
use std::collections::VecDeque;

pub const DEFAULT_BUDGET_MB: usize = 256;

/// Below so many checkpoints, replays get slow enough that old undo steps go first.
const FEWEST_CHECKPOINTS: usize = 8;

/// Names one step of Undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepId(u64);

/// All that Undo brings back.
#[derive(Clone)]
struct State {
    id: u32,
    document: Document,
    timeline: Timeline,
    /// The world that the user last chose, as against one that came with a pattern.
    home: Topology,
}

struct Step {
    id: StepId,
    state: State,
    has_spare_checkpoints: bool,
    _charge: Charge,
}

pub struct History {
    present: State,
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
    latest_step: StepId,
    /// Whether the latest undo step is a move in time, which further moves join.
    is_travelling: bool,
    revision: u64,
    set_aside: Vec<Drawings>,
    ledger: Ledger,
    budget_bytes: usize,
}

impl History {
    pub fn new(document: Document, budget_mb: usize) -> Self {
        let ledger = Ledger::default();
        let timeline = Timeline::new(ledger.clone(), &document.world, Origin::Given);
        let home = document.world.topology();
        Self {
            present: State { id: rand::random(), document, timeline, home },
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            latest_step: StepId::default(),
            is_travelling: false,
            revision: 0,
            set_aside: Vec::new(),
            ledger,
            budget_bytes: budget_mb.saturating_mul(1 << 20),
        }
    }

    pub fn set_budget(&mut self, megabytes: usize) {
        let bytes = megabytes.saturating_mul(1 << 20);
        if std::mem::replace(&mut self.budget_bytes, bytes) > bytes {
            self.keep_to_budget();
        }
    }

    /// Tells this board from those that it replaced, through all its edits and generations.
    pub fn id(&self) -> u32 {
        self.present.id
    }

    pub fn document(&self) -> &Document {
        &self.present.document
    }

    pub fn world(&self) -> &World {
        &self.present.document.world
    }

    pub fn timeline(&self) -> &Timeline {
        &self.present.timeline
    }

    /// The world that Clear and New return to.
    pub fn home(&self) -> Topology {
        self.present.home
    }

    pub fn set_home(&mut self, home: Topology) {
        self.present.home = home;
        self.revision += 1;
    }

    /// Rises whenever the summary changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn summary(&self) -> Summary {
        let State { id, document, timeline, home } = &self.present;
        let start = timeline.start();
        let has_gap = start.world.generation() < timeline.first();
        let mut edits: Vec<Edit> = timeline.edits().collect();
        if has_gap {
            edits.insert(0, start);
        }
        Summary { id: *id, document: document.clone(), home: *home, edits, has_gap }
    }

    /// Replaces the board with one from an earlier start of the program. Undo cannot take that back.
    pub fn resume(&mut self, summary: Summary) {
        let Summary { document, home, mut edits, has_gap, .. } = summary;
        self.undo.clear();
        self.redo.clear();
        self.is_travelling = false;
        let present = document.world.clone();
        let start = edits.remove(0);
        let is_in_gap = has_gap
            && present.generation() > start.world.generation()
            && edits.first().is_none_or(|next| present.generation() < next.world.generation());
        if is_in_gap {
            edits.insert(0, Edit { world: present.clone(), origin: Origin::Given });
        }
        self.start_over(Document { world: start.world, ..document }, start.origin);
        let timeline = &mut self.present.timeline;
        for edit in edits {
            timeline.branch(&edit.world, edit.origin);
        }
        if has_gap {
            timeline.forget_earliest(present.generation());
        }
        self.set_home(home);
        self.note_passed(&present, Some(present.pattern().bytes()));
        self.travel_within_step(present);
    }

    /// The drawings that have left the board since the last call, other than by Undo or erasing.
    pub fn take_set_aside(&mut self) -> Vec<Drawings> {
        std::mem::take(&mut self.set_aside)
    }

    fn step_back_to(&self, id: StepId, state: State) -> Step {
        let world = &state.document.world;
        let checkpoint = state.timeline.checkpoint_for(world.generation());
        let bytes = world.pattern().bytes_beyond(checkpoint.pattern())
            + state.timeline.list_bytes()
            + state.document.comments.len();
        Step { id, state, has_spare_checkpoints: true, _charge: self.ledger.charge(bytes) }
    }

    /// Begins an undo step: Undo will come back to the board as it is now.
    pub fn begin_step(&mut self) {
        self.latest_step.0 += 1;
        self.undo.push_back(self.step_back_to(self.latest_step, self.present.clone()));
        self.redo.clear();
        self.is_travelling = false;
    }

    pub fn latest_step(&self) -> StepId {
        self.latest_step
    }

    /// Changes the world, and drops the future that the old one had.
    pub fn edit(&mut self, world: World, origin: Origin) {
        self.set_aside_after(world.generation());
        self.present.timeline.branch(&world, origin);
        self.present.document.world = world;
        self.redo.clear();
        self.revision += 1;
        self.keep_to_budget();
    }

    /// Goes back to the start, which becomes this world, and drops every later edit.
    pub fn restart(&mut self, world: World) {
        let start = self.timeline().start();
        if !self.timeline().has_later_edits() {
            // The run would be the same again, so its curve and checkpoints stay.
            return self.travel_within_step(start.world);
        }
        self.set_aside_after(start.world.generation());
        self.present.timeline = Timeline::new(self.ledger.clone(), &world, start.origin);
        self.travel_within_step(world);
    }

    fn set_aside_after(&mut self, generation: u64) {
        if self.timeline().is_drawn_after(generation) {
            self.set_aside(self.summary().drawings_after(generation));
        }
    }

    fn set_aside(&mut self, drawings: Drawings) {
        if !drawings.is_empty() {
            self.set_aside.push(drawings);
        }
    }

    /// Sets aside drawings that were made elsewhere, so that they are saved with this board's own.
    pub fn keep_with_own(&mut self, drawings: Drawings) {
        self.set_aside(drawings);
        self.revision += 1;
    }

    /// Replaces the board with one that has no past.
    pub fn start_over(&mut self, document: Document, origin: Origin) {
        self.set_aside(self.summary().drawings());
        let timeline = Timeline::new(self.ledger.clone(), &document.world, origin);
        self.present = State { id: rand::random(), document, timeline, home: self.home() };
        self.revision += 1;
        self.keep_to_budget();
    }

    /// Takes the name, author and comments of another document. That makes the board the user's work.
    pub fn describe(&mut self, description: Document) {
        self.present.timeline.mark_start_as_drawn();
        self.present.document = Document { world: self.world().clone(), ..description };
        self.revision += 1;
    }

    /// Notes a generation that was passed through. Given its size, it is kept as a checkpoint.
    pub fn note_passed(&mut self, world: &World, bytes: Option<usize>) {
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
            self.begin_step();
            self.is_travelling = true;
        }
        self.travel_within_step(world);
    }

    /// Moves to another generation as part of the latest undo step.
    pub fn travel_within_step(&mut self, world: World) {
        self.present.timeline.record(&world, None);
        self.present.document.world = world;
        self.revision += 1;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_undo_step(&self, id: StepId) -> bool {
        self.undo.iter().rev().any(|step| step.id == id)
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.undo.pop_back() {
            let inverse = self.take_step(step);
            self.redo.push_back(inverse);
        }
    }

    /// Takes back one step, and all that came after it.
    pub fn undo_step(&mut self, id: StepId) {
        while self.can_undo_step(id) {
            self.undo();
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.redo.pop_back() {
            let inverse = self.take_step(step);
            self.undo.push_back(inverse);
        }
    }

    /// Goes to a step's state, and gives the step that leads back again.
    fn take_step(&mut self, step: Step) -> Step {
        self.is_travelling = false;
        self.revision += 1;
        let left = std::mem::replace(&mut self.present, step.state);
        self.step_back_to(step.id, left)
    }

    /// Gives up first what only costs time to get back, and then what is oldest.
    fn keep_to_budget(&mut self) {
        let present = self.world().generation();
        while self.ledger.bytes() > self.budget_bytes {
            let timeline = &mut self.present.timeline;
            let spare = timeline.spare_checkpoints();
            // Undo has a claim to half the budget, however large the present board is.
            let undo_bytes = self.ledger.bytes().saturating_sub(timeline.bytes());
            let undo_can_give = self.undo.len() > 1 && undo_bytes > self.budget_bytes / 2;
            let mut steps = self.undo.iter_mut().chain(&mut self.redo);
            if let Some(step) = steps.find(|step| step.has_spare_checkpoints) {
                step.state.timeline.drop_spare_checkpoints();
                step.has_spare_checkpoints = false;
            } else if spare > FEWEST_CHECKPOINTS || (spare > 0 && !undo_can_give) {
                timeline.thin(present);
            } else if undo_can_give {
                self.undo.pop_front();
            } else if timeline.edits().count() <= FEWEST_CHECKPOINTS
                || !timeline.forget_earliest(present)
            {
                // A few boards that alone exceed the budget are kept, and so is one step of Undo.
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests;
