//! Edits, the states that Undo brings back, and what one state has that another lacks.

use super::{Drawings, Summary, Timeline};
use crate::prelude::*;

/// What led to a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The rule, from the generation before.
    Run,
    /// A file, Random, or a change of rule or grid: all of which can be had again.
    Given,
    /// The user drew, pasted or found the cells, so this may be their only copy.
    Drawn,
}

/// A world that the rule alone would not have led to.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub world: World,
    pub origin: Origin,
    /// The world before a change of rule or grid cut cells from it. The next change starts from
    /// this, which is what brings those cells back.
    pub uncut: Option<World>,
}

impl Edit {
    pub fn new(world: World, origin: Origin) -> Self {
        Self { world, origin, uncut: None }
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.origin == Origin::Drawn && !self.world.pattern().is_empty()
    }

    /// The same cells under another rule and on another grid, where they are or in its middle.
    pub(crate) fn converted(&self, rule: &Rule, topology: Topology, centred: bool) -> Self {
        let source = self.uncut.as_ref().unwrap_or(&self.world);
        let cells = if centred { source.centred_cells() } else { source.pattern().clone() };
        let mut world =
            World::new(&cells, source.rule().clone(), topology).at_generation(source.generation());
        // Turning History on must not turn another game's hidden states into marks.
        if let Some(base) = rule.base_of_marks()
            && self.uncut.is_some()
            && !source.rule().has_marks()
        {
            world = world.with_rule(base);
        }
        let keeps_empty_row = source.ends_in_empty_row() && rule == source.rule();
        let world = world.moved_to_game(rule.clone()).ending_in_empty_row(keeps_empty_row);
        // Cells are in other states in Lenia, or under another ant, but none is lost by that.
        let comes_back = || *world.moved_to_game(source.rule().clone()).pattern() == cells;
        let uncut = (*world.pattern() != cells && !comes_back())
            .then(|| if centred { source.with_pattern(&cells) } else { source.clone() });
        Self { world, origin: self.origin, uncut }
    }

    /// Whether it has every cell of a world, in the same place and state.
    fn contains(&self, other: &World) -> bool {
        let cells = self.world.pattern();
        cells.is_copy_of(other.pattern()) || cells.overlaid(other.pattern()) == *cells
    }
}

#[derive(Clone)]
pub(super) struct State {
    pub id: u32,
    pub document: Document,
    pub timeline: Timeline,
    /// The world that the user last chose, as against one that came with a pattern.
    pub home: Topology,
    pub selection: Option<Rect>,
}

impl State {
    /// A board with a new id.
    pub fn new(document: Document, timeline: Timeline, home: Topology) -> Self {
        Self { id: rand::random(), document, timeline, home, selection: None }
    }

    /// The same board, with an edit as its present and no future.
    pub(crate) fn edited(&self, edit: Edit) -> Self {
        let mut state = self.clone();
        state.document.world = edit.world.clone();
        state.timeline.branch(edit);
        state
    }

    pub fn summary(&self) -> Summary {
        let edits: Vec<Edit> = self.timeline.all_edits().cloned().collect();
        let has_gap = edits[0].world.generation() < self.timeline.first();
        Summary { id: self.id, document: self.document.clone(), home: self.home, edits, has_gap }
    }

    /// The present world as an edit. Cut cells can still return to it if that overwrites nothing new.
    pub(crate) fn as_edit(&self) -> Edit {
        let world = &self.document.world;
        let latest = self.timeline.latest_edit(world.generation());
        let uncut = (latest.uncut.clone())
            .filter(|_| world.pattern().is_empty() || world.pattern() == latest.world.pattern())
            .map(|uncut| uncut.at_generation(world.generation()));
        Edit { world: world.clone(), origin: Origin::Given, uncut }
    }

    /// What going from this state to another would lose: the user's drawings that do not survive
    /// whole, and any world that a change of rule or grid has just cut.
    ///
    /// The drawing at the `continued` generation does not count, since its next version is there.
    pub(crate) fn lost_in(&self, next: &Self, continued: Option<u64>) -> Drawings {
        let next_edits: Vec<&Edit> =
            next.timeline.all_edits().filter(|_| next.id == self.id).collect();
        let next_edit_at = |generation: u64| {
            let index =
                next_edits.binary_search_by_key(&generation, |edit| edit.world.generation());
            index.ok().map(|index| next_edits[index])
        };
        let survives = |world: &&World| {
            continued == Some(world.generation())
                || next_edit_at(world.generation()).is_some_and(|edit| edit.contains(world))
        };
        let was_cut_before = |uncut: &&World| {
            let mut earlier = self.timeline.all_edits().flat_map(|edit| &edit.uncut);
            earlier.any(|earlier| earlier.pattern().is_copy_of(uncut.pattern()))
        };
        let newly_cut = (continued.and_then(next_edit_at).and_then(|edit| edit.uncut.as_ref()))
            .filter(|uncut| !was_cut_before(uncut));
        let drawn = self.timeline.all_edits().filter(|edit| edit.is_drawing());
        let lost = drawn.map(|edit| &edit.world).filter(|world| !survives(world));
        Drawings::new(self.id, &self.document, newly_cut.into_iter().chain(lost).collect())
    }
}
