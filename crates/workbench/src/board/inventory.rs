//! The objects that a board holds at one generation.

use lifeforms_analysis::{self as analysis, Budget, Survey, Tally};
use lifeforms_core::{Cancel, Pattern, Rule, Worker, World};
use lifeforms_format::apgcode;

/// With more objects than this, a board is not looked up as one named thing.
const MAX_NAMED_TOGETHER: usize = 16;

/// How hard to look, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// A quick count, for a board that is running.
    Count,
    /// The same, and the name of everything together.
    Name,
    /// That, after looking for long periods and for guns. On a soup it takes seconds.
    Thorough,
}

/// The objects in one world.
pub struct Inventory {
    pub(super) world: World,
    pub survey: Survey,
    pub tallies: Vec<Tally>,
    /// The name of everything together, if it has one.
    pub name: Option<&'static str>,
    /// Whether more may yet be found.
    pub is_partial: bool,
}

impl Inventory {
    /// A thorough look sends what it has so far on the way.
    pub(super) fn take(
        world: &World,
        effort: Effort,
        budget: Budget,
        worker: &Worker<Self>,
    ) -> Option<Self> {
        let cancel = &worker.cancel;
        let survey = if effort == Effort::Thorough {
            let so_far = |survey| worker.send_partial(Self::of(world, survey, true));
            analysis::survey_thoroughly(world, budget, cancel, so_far)?
        } else {
            analysis::survey(world, cancel)?
        };
        let mut inventory = Self::of(world, survey, false);
        if effort >= Effort::Name {
            inventory.name = inventory.name_of_all(budget, cancel);
        }
        cancel.check().ok()?;
        Some(inventory)
    }

    fn name_of_all(&self, budget: Budget, cancel: &Cancel) -> Option<&'static str> {
        match &self.survey.objects[..] {
            _ if !self.survey.active.is_empty() => None,
            [only] => only.identity.name,
            many if many.len() > MAX_NAMED_TOGETHER => None,
            _ => analysis::identify(&self.world, budget, cancel)?.identity()?.name,
        }
    }

    fn of(world: &World, survey: Survey, is_partial: bool) -> Self {
        Self { world: world.clone(), tallies: survey.census(), survey, name: None, is_partial }
    }

    /// The cells of one of the objects in a row of the census, in one piece.
    pub fn example_of(&self, tally: &Tally) -> Pattern {
        apgcode::decode_states(&tally.apgcode, self.world.rule().states()).unwrap_or_else(|_| {
            let example =
                self.survey.objects.iter().find(|object| tally.includes(&object.identity));
            let cells = example.map(|object| object.cells.clone()).unwrap_or_default();
            self.world.topology().unfold(cells).into_iter().collect()
        })
    }

    pub fn rule(&self) -> Rule {
        self.world.rule().clone()
    }

    /// The cells of all the objects in a row of the census.
    pub(crate) fn cells_of(&self, tally: &Tally) -> Pattern {
        let objects = self.survey.objects.iter().filter(|object| tally.includes(&object.identity));
        objects.flat_map(|object| object.cells.iter().copied()).collect()
    }
}
