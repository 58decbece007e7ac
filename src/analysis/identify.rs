//! The whole of a pattern as one object.

use super::cycle::{laid_out, least_motion, motion_on_grid};
use super::identity::Identity;
use super::runner::Runner;
use super::settle::{Ending, Limits, settle};
use super::stepper::Stepper;
use super::watch::Watch;
use crate::world::World;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Empty,
    Periodic(Identity),
    /// It turns into something else, and so never comes back.
    Transient,
    /// It was not seen to come back in so many generations, which is 0 if it is too large to run.
    Unknown {
        tried: u64,
    },
}

pub fn identify(world: &World, cancel: &AtomicBool) -> Option<Verdict> {
    let watch = Watch::new(cancel);
    let verdict = if world.pattern.is_empty() { Verdict::Empty } else { judge(world, watch)? };
    watch.check().map(|()| verdict)
}

fn judge(world: &World, watch: Watch) -> Option<Verdict> {
    let runner = &mut Runner::new(world);
    let on_grid = (!world.topology.is_infinite()).then(|| motion_on_grid(runner, world, watch));
    let motion = match on_grid.flatten() {
        Some(motion) => motion,
        None => match settle(runner, None, world, Limits::PROMPT, watch.lasting(PATIENCE)) {
            (_, Ending::Recurs { span }) => match least_motion(runner, world, span, watch) {
                Some(motion) => motion,
                None => return Some(Verdict::Transient),
            },
            (last, _) => {
                return Some(Verdict::Unknown { tried: last.generation - world.generation });
            }
        },
    };
    let coded = |cells: Vec<_>| {
        Identity::of(&Stepper::new(world.rule), &cells, world.generation, motion, watch)
    };
    Some(Verdict::Periodic(laid_out(world).map_or(Identity::uncoded(motion), coded)))
}
