//! The isotropic rules in which a pattern does the same.
//!
//! Its ending tells by which generation nothing new can happen. It is stepped that far, and every
//! square of 3×3 cells that decides a cell is noted. A rule that agrees on those does the same for ever.

use super::{Analyser, Ending};
use crate::objects::{Stepper, alone_in_plane, cells_of, living};
use crate::run::{Budget, TRACKING_COST};
use lifeforms_core::rule::life::{RuleRange, Table};
use lifeforms_core::{Cancel, Message, Surface, World, message};

/// From this age on, whenever the age doubles, the range is looked at in case it can narrow no more.
const FIRST_LOOK: u64 = 64;

/// The rules in which a world does the same, given what [`identify`](crate::identify) says of it.
///
/// The error is a sentence on why there is no range. The answer is void once `cancel` is set.
pub fn rule_range(
    world: &World,
    ending: &Ending,
    budget: Budget,
    cancel: &Cancel,
) -> Result<RuleRange, Message> {
    let world = &living(world);
    let rule = world.rule();
    if rule.has_marks() {
        return Err(message!("A pattern with walls has no range of rules."));
    }
    let stepper = rule.written_table().and_then(|_| Stepper::new(rule));
    let stepper = stepper.ok_or(message!("Only Life and its kin have ranges of rules."))?;
    let too_much = || message!("It is too large or too long-lived to find its range of rules.");
    if world.pattern().population() > budget.tracked_cells as u128 {
        return Err(too_much());
    }
    let start = &as_identified(world, ending);
    let horizon = match ending {
        Ending::Empty => return Err(message!("An empty board has no range of rules.")),
        Ending::Unknown { .. } | Ending::BreaksDown { .. } => {
            return Err(message!("Its range of rules is not known, since its end is not."));
        }
        Ending::Repeats(whole) => start.generation().saturating_add(whole.period),
        Ending::DiesOut { generation } => *generation,
        Ending::Settles { generation, remainder: Some(whole), escaping }
            if whole.is_moving() || escaping.is_empty() =>
        {
            generation.saturating_add(whole.period)
        }
        Ending::Settles { .. } => last_passing(start, budget, cancel).ok_or_else(too_much)?,
        Ending::Emits(emitter) => emitter.nothing_new_after.ok_or_else(too_much)?,
    };

    let range_of = |seen: &[[bool; Table::SIZE]; 2]| {
        RuleRange::new(rule, seen.each_ref().map(|seen| Table::from_fn(|square| seen[square])))
            .ok_or(message!("It does the same in no rule that treats all directions alike."))
    };
    let mut seen = [[false; Table::SIZE]; 2];
    let mut cells = cells_of(start.pattern());
    let mut work = 0;
    for generation in start.generation()..horizon {
        let age = generation - start.generation();
        work += TRACKING_COST * cells.len() as u64;
        let is_spent = work > budget.work || cancel.is_cancelled();
        if is_spent || (age >= FIRST_LOOK && age.is_power_of_two()) {
            let range = range_of(&seen)?;
            if range.min == range.max {
                return Ok(range);
            } else if is_spent {
                return Err(too_much());
            }
        }
        let seen_now = &mut seen[(generation % 2) as usize];
        cells = stepper.step_labelled(&cells, start.topology(), generation, |site| {
            // A fading cell fades whatever is around it.
            seen_now[site.whole_square()] |= site.state <= 1;
            0
        });
    }
    range_of(&seen)
}

/// `identify` takes a ship or an emitter on a grid for what it is in the plane.
///
/// A ship on a round world stays there, where it may be near enough to feel its own wake.
fn as_identified(world: &World, ending: &Ending) -> World {
    let is_taken_in_plane = match ending {
        Ending::Emits(_) => true,
        Ending::Repeats(whole) => {
            let is_round = world.topology().surface() == Surface::Torus;
            whole.is_moving() && !whole.apgcode.is_empty() && !is_round
        }
        _ => false,
    };
    if is_taken_in_plane { alone_in_plane(world, cells_of(world.pattern())) } else { world.clone() }
}

/// A generation by which the objects that a world settles into have passed each other in every way.
///
/// A ship that goes by a block may share an empty neighbour with it, long after both have settled.
fn last_passing(world: &World, budget: Budget, cancel: &Cancel) -> Option<u64> {
    let run = Analyser::new(world, budget).run(world, cancel, |_, _| false);
    run.settled_by()?;
    Some(run.last.generation() + run.parts.map_or(0, |parts| parts.generations))
}
