//! The whole of a pattern as one object.

use super::catalogue::Catalogue;
use super::cycle::{laid_out, least_motion, motion_on_grid};
use super::identity::Identity;
use super::orbit::Motion;
use super::paths::keep_pace;
use super::runner::Runner;
use super::settle::{Ending, Limits, settle};
use super::watch::Watch;
use crate::job::Cancel;
use crate::world::World;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(5);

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

pub fn identify(world: &World, cancel: &Cancel) -> Option<Verdict> {
    let (watch, mut catalogue) = (Watch::new(cancel), Catalogue::new(world.rule));
    let verdict = match motion_of(world, &mut catalogue, watch) {
        Ok(motion) => Verdict::Periodic(match laid_out(world) {
            Some(cells) => {
                Identity::of(&catalogue.stepper, &cells, world.generation, motion, watch)
            }
            None => Identity::uncoded(motion),
        }),
        Err(verdict) => verdict,
    };
    watch.check().map(|()| verdict)
}

fn motion_of(world: &World, catalogue: &mut Catalogue, watch: Watch) -> Result<Motion, Verdict> {
    if world.pattern.is_empty() {
        return Err(Verdict::Empty);
    }
    let runner = &mut Runner::new(world);
    if !world.topology.is_infinite()
        && let Some(motion) = motion_on_grid(runner, world, watch)
    {
        return Ok(motion);
    }
    let (mut catalogue, brief) = (Some(catalogue), watch.lasting(PATIENCE));
    loop {
        return match settle(runner, catalogue.take(), world, Limits::PROMPT, brief) {
            // Pieces that stay together may well be periodic, so look again at the whole alone.
            (_, Ending::Scatters(sighting)) if keep_pace(&sighting.bodies) => continue,
            (_, Ending::Scatters(_)) => Err(Verdict::Transient),
            (_, Ending::Recurs { span }) => {
                least_motion(runner, world, span, watch).ok_or(Verdict::Transient)
            }
            (last, Ending::Unsettled) => {
                Err(Verdict::Unknown { tried: last.generation - world.generation })
            }
        };
    }
}
