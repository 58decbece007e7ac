//! A change that the user made to a board, and what it becomes in another game or world.

use lifeforms_core::{Rule, Topology, World};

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
    pub fn converted(&self, rule: &Rule, topology: Topology, centred: bool) -> Self {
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
        let world = world.with_rule(rule.clone());
        let uncut = (*world.pattern() != cells)
            .then(|| if centred { source.with_pattern(&cells) } else { source.clone() });
        Self { world, origin: self.origin, uncut }
    }

    /// Whether it has every cell of a world, in the same place and state.
    pub(super) fn contains(&self, other: &World) -> bool {
        let cells = self.world.pattern();
        cells.is_copy_of(other.pattern()) || cells.overlaid(other.pattern()) == *cells
    }
}
