//! The whole of a pattern as one object.

use crate::agar::{AGAR, is_tiled};
use crate::catalogue::Catalogue;
use crate::cycle::{laid_out, least_motion, motion_on_grid};
use crate::emitter::{self, Emitter, Lookout};
use crate::identity::Identity;
use crate::living::living;
use crate::orbit::Motion;
use crate::paths::keep_pace;
use crate::runner::simulation_of;
use crate::settle::{Ending, Limits, settle};
use crate::survey::survey;
use lifeforms_core::job::Cancel;
use lifeforms_core::world::World;

const LIMITS: Limits = Limits::PROMPT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Empty,
    Periodic(Identity),
    /// It is a gun, a rake or a puffer, or turns into one.
    Emits(Box<Emitter>),
    /// It turns into something else, and so never comes back.
    Transient,
    /// It was not seen to come back in so many generations, which is 0 if it is too large to run.
    Unknown {
        tried: u64,
    },
}

pub fn identify(world: &World, cancel: &Cancel) -> Option<Verdict> {
    identify_with_marks(&living(world), cancel)
}

/// The same, but History's marks must repeat too.
pub fn identify_with_marks(world: &World, cancel: &Cancel) -> Option<Verdict> {
    let mut catalogue = Catalogue::new(world.rule());
    let verdict = match motion_of(world, catalogue.as_mut(), cancel) {
        Ok(motion) => Verdict::Periodic(identity_of(world, motion, catalogue, cancel)),
        Err(verdict) => match emitter::on_grid(world, cancel) {
            Some(emitter) => Verdict::Emits(Box::new(emitter)),
            None => verdict,
        },
    };
    cancel.check().ok()?;
    Some(verdict)
}

fn identity_of(
    world: &World,
    motion: Motion,
    catalogue: Option<Catalogue>,
    cancel: &Cancel,
) -> Identity {
    let mut identity = match catalogue.zip(laid_out(world)) {
        Some((catalogue, cells)) => {
            Identity::of(&catalogue.stepper, &cells, world.generation(), motion, cancel)
        }
        None => Identity::uncoded(world.rule(), motion),
    };
    let is_one_agar = || {
        let Some(survey) = survey(world, cancel) else { return false };
        matches!(&survey.objects[..], [only] if only.identity.name == Some(AGAR))
    };
    if is_tiled(world) || (world.topology().wraps() && identity.apgcode.is_empty() && is_one_agar())
    {
        identity.name = Some(AGAR);
    }
    identity
}

/// How a world repeats, or else the verdict on it.
fn motion_of(
    world: &World,
    catalogue: Option<&mut Catalogue>,
    cancel: &Cancel,
) -> Result<Motion, Verdict> {
    if world.pattern().is_empty() {
        return Err(Verdict::Empty);
    }
    let simulation = &mut simulation_of(world);
    if !world.topology().is_infinite()
        && let Some(motion) = motion_on_grid(simulation, world, cancel)
    {
        return Ok(motion);
    }
    let mut lookout = Lookout::new(world, LIMITS, cancel);
    let mut outcome = settle(simulation, catalogue, world, LIMITS, cancel, |now| lookout.look(now));
    if matches!(&outcome.1, Ending::Scatters(parts) if keep_pace(&parts.bodies)) {
        // Pieces that stay together may well be periodic, so look again at the whole alone.
        outcome = settle(simulation, None, world, LIMITS, cancel, |_| false);
    }
    match outcome {
        (_, Ending::Scatters(_)) => Err(Verdict::Transient),
        (_, Ending::Recurs { span }) => {
            least_motion(simulation, world, span, cancel).ok_or(Verdict::Transient)
        }
        (last, Ending::Unsettled) => Err(match lookout.finish() {
            Some(emitter) => Verdict::Emits(Box::new(emitter)),
            None => Verdict::Unknown { tried: last.generation() - world.generation() },
        }),
    }
}
