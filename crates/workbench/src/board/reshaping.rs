//! Runs cells by themselves, on or back.

use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Budget};

/// This is done while the user waits, so the cells are limited.
const MAX_ADVANCED_CELLS: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

impl Direction {
    /// A step this way in generations, which are negative going back.
    ///
    /// It is rounded up to the rule's whole period, so that cells stay in time with the board's.
    pub(crate) fn generations(self, step: u64, rule: &Rule) -> i64 {
        let generations = step.next_multiple_of(rule.definition().period()) as i64;
        if self == Self::Forward { generations } else { -generations }
    }
}

/// The cells so many generations on or back, and what the user should know of them.
pub fn retimed(
    world: &World,
    generations: i64,
    budget: Budget,
) -> Result<(Pattern, Option<Message>), Message> {
    if world.pattern().population() > MAX_ADVANCED_CELLS {
        return Err(message!(
            "No more than {0} cells can be advanced apart from the rest.",
            grouped(MAX_ADVANCED_CELLS)
        ));
    }
    if generations >= 0 {
        let cells =
            analysis::advance(world, generations.unsigned_abs(), budget).ok_or(message!(
                "Advancing these cells so far is too much work. Select fewer, or choose a smaller Step Size."
            ))?;
        return Ok((cells, None));
    }
    let past = analysis::rewind(world, generations.unsigned_abs(), budget)?;
    let remark = (past.extra_output > 0).then(|| {
        message!(
            "That is before the start of its stream, so running on will make {n} extra object."
                | "That is before the start of its stream, so running on will make {n} extra objects."
                    % past.extra_output as u64
        )
    });
    Ok((past.cells, remark))
}
