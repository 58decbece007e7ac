//! The objects that a world settles into.

use super::Analyser;
use crate::objects::{Tally, TrackLimits, has_apgcodes, living, tally};
use crate::run::Budget;
use lifeforms_core::{Cancel, Message, Rule, World, grouped, message};

/// The most cells among which objects are counted. Each takes about 200 bytes meanwhile.
const MAX_CELLS: u128 = 2_000_000;
/// For how many generations the objects of a large or unsettled world are looked for.
const LAST_LOOK: u64 = 64;

/// The objects that a world leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Commonest first, escaped ships included. If it has not settled, those that there are so far.
    pub objects: Vec<Tally>,
    /// Whether these objects are all that there will ever be.
    pub is_settled: bool,
    /// The generation at which the objects were counted.
    pub generation: u64,
    /// How many cells were in none of them.
    pub other_cells: u128,
}

/// Says why not, if objects cannot be told apart under a rule.
pub fn check_census_rule(rule: &Rule) -> Result<(), Message> {
    let is_supported = has_apgcodes(rule.base_of_marks().as_ref().unwrap_or(rule));
    if is_supported { Ok(()) } else { Err(unsupported(rule)) }
}

fn unsupported(rule: &Rule) -> Message {
    message!(
        "a census needs a Life-like, Generations or hexagonal rule that is the same in \
         every direction, and {0} is not one",
        rule.to_string()
    )
}

/// Runs a world until it settles, and counts what is left.
pub fn census(world: &World, budget: Budget, cancel: &Cancel) -> Result<Census, Message> {
    let world = &living(world);
    if !has_apgcodes(world.rule()) {
        return Err(unsupported(world.rule()));
    }
    let mut analyser = Analyser::new(world, budget);
    let mut run = analyser.run(world, cancel, |_, _| false);
    let is_settled = run.settled_by().is_some();
    let (generation, population) = (run.last.generation(), run.last.pattern().population());
    let parts = analyser.take_parts(&mut run, cancel).or_else(|| {
        // It has not settled, or was too large to take apart on the way.
        let cells = LAST_LOOK as usize * population.min(MAX_CELLS) as usize;
        let limits = TrackLimits {
            generations: if is_settled { u64::MAX } else { LAST_LOOK },
            cells: cells.max(budget.tracked_cells),
            population: MAX_CELLS,
        };
        // Every cell of a settled world is in some object, so any left over were out of reach.
        analyser.track(&run.last, limits, cancel).filter(|it| !is_settled || it.loose.is_empty())
    });
    cancel.check().map_err(|_| message!("the census was cancelled"))?;
    let parts = parts.ok_or_else(|| {
        message!(
            "the pattern is too large for a census: it has {0} cells at generation {1}",
            grouped(population),
            grouped(generation)
        )
    })?;
    let (objects, other_cells) = (tally(parts.identities()), parts.loose.len() as u128);
    Ok(Census { objects, is_settled: is_settled || parts.is_final, generation, other_cells })
}
