//! The whole of a pattern as one object.

use super::creature::Creature;
use super::forecast::forecast;
use super::rule_range::rule_range;
use super::{Analyser, Ending, laid_out};
use crate::difference::differing_cells;
use crate::emitter::Emitter;
use crate::objects::{
    AGAR, Identity, Stepper, compass, enumerated, has_apgcodes, is_tiled, keep_pace, listed,
    living, survey, title,
};
use crate::run::{Budget, Motion, Runner, least_motion};
use crate::settle::{Run, close_run};
use lifeforms_core::rule::life::RuleRange;
use lifeforms_core::{Cancel, Message, Pattern, Worded, World, grouped, message, rounded};

/// The work that may go into looking at every generation of a period.
const ACTIVITY_WORK: u64 = 300_000_000;
/// `own_motion` runs while the user waits, so its cells and its work are limited.
const MAX_CELLS_STEPPED: u128 = 5_000_000;
const PHASE_WORK: u64 = 200_000_000;

/// What a world is, with its name and apgcode, or else what it turns into and when.
///
/// Unlike a forecast, it takes a ship or an emitter on any grid for what it is now, whatever the
/// edges will do to it.
pub fn identify(world: &World, budget: Budget, cancel: &Cancel) -> Option<Ending> {
    if world.rule().row_rule().is_some() {
        return forecast(world, budget, cancel);
    }
    let if_transient = |analyser: &mut Analyser, run: &Run| Some(analyser.ending_of(run, cancel));
    as_one_object(&living(world), budget, cancel, if_transient).filter(|_| !cancel.is_cancelled())
}

/// Like [`identify`], for a picture that is to loop: History's marks must repeat too, and a world
/// that turns into something else gives `None`, which saves finding out when.
pub fn repetition(world: &World, budget: Budget, cancel: &Cancel) -> Option<Ending> {
    as_one_object(world, budget, cancel, |_, _| None).filter(|_| !cancel.is_cancelled())
}

/// A world's cells one step ago, if it repeats within so many. A step is the period of its rule.
pub fn previous_phase(
    world: &World,
    max_steps: u64,
    budget: Budget,
    cancel: &Cancel,
) -> Option<Pattern> {
    let Motion { period, displacement } = own_motion(world, max_steps, budget, cancel)?;
    let step = world.rule().definition().period();
    let before = budget.simulation(world).run_for(period - step, cancel).ok()?;
    Some(before.pattern().translated(-displacement))
}

/// How a world comes back as a whole, if it does within so many steps.
pub fn own_motion(
    world: &World,
    max_steps: u64,
    budget: Budget,
    cancel: &Cancel,
) -> Option<Motion> {
    let definition = world.rule().definition();
    let cells_in_step = world.pattern().population().saturating_mul(definition.range().into());
    let affordable = 1 + (MAX_CELLS_STEPPED / cells_in_step.max(1)) as u64;
    let generations = max_steps.min(affordable) * definition.period();
    let work = budget.work.min(PHASE_WORK);
    let budget = Budget { generations, nodes: Budget::CENSUS.nodes, work, ..budget };
    close_run(world, budget, cancel).motion()
}

fn as_one_object(
    world: &World,
    budget: Budget,
    cancel: &Cancel,
    if_transient: impl FnOnce(&mut Analyser, &Run) -> Option<Ending>,
) -> Option<Ending> {
    if world.pattern().is_empty() {
        return Some(Ending::Empty);
    }
    let repeats = |motion| Some(Ending::Repeats(identity_of(world, motion, cancel)));
    let mut analyser = Analyser::new(world, budget);
    if !world.topology().is_infinite()
        && let Some(motion) = analyser.motion_on_grid(world, cancel)
    {
        return repeats(motion);
    }
    let (mut run, emitter) = analyser.run_watching_growth(world, cancel);
    if run.parts.as_ref().is_some_and(|parts| keep_pace(&parts.bodies)) {
        // The whole may repeat sooner than its bodies do, if they take each other's places.
        run = Analyser::of_whole(world, budget).run(world, cancel, |_, _| false);
    }
    if let Some(span) = run.span
        && let Some(motion) = least_motion(&mut analyser.simulation, world, span, cancel)
    {
        return repeats(motion);
    }
    match emitter.or_else(|| Emitter::on_grid(world, budget, cancel)) {
        Some(emitter) => Some(Ending::Emits(Box::new(emitter))),
        None if run.settled_by().is_some() => if_transient(&mut analyser, &run),
        None => Some(Ending::Unknown { after: run.last.generation() }),
    }
}

fn identity_of(world: &World, motion: Motion, cancel: &Cancel) -> Identity {
    let mut identity = match Stepper::new(world.rule()).zip(laid_out(world)) {
        Some((stepper, cells)) => {
            Identity::of(&stepper, &cells, world.generation(), motion, cancel)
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

/// All that can be said of a pattern as one object, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The object's name or kind, or else what is known instead.
    pub title: Message,
    /// Labels and values, such as "Period" and "4". Only those that apply are here.
    pub facts: Vec<(Message, Message)>,
    /// The apgcode, or a sentence on why there is none.
    pub apgcode: Result<String, Message>,
    /// The rules in which it does the same, or a sentence on why there are none.
    pub rule_range: Result<RuleRange, Message>,
}

/// How much of a periodic pattern changes.
struct Activity {
    /// The mean number of cells that change in a generation.
    heat: f64,
    /// Of the cells that are ever in use, the share that change.
    volatility: f64,
}

/// Identifies a world, measures its heat and volatility, and finds its range of rules.
///
/// `None` if it is cancelled.
pub fn describe(world: &World, budget: Budget, cancel: &Cancel) -> Option<Description> {
    let ending = identify(world, budget, cancel)?;
    let world = &world.newest_row_alone().unwrap_or_else(|| living(world));
    let rule_range = rule_range(world, &ending, budget, cancel);
    if ending.identity().is_none()
        && let Some(creature) = Creature::of(world, budget, cancel)
    {
        let mass = (message!("Mass"), rounded(creature.mass, 1));
        let facts = vec![mass, (message!("Movement"), creature.movement())];
        let apgcode = Err(message!("Objects in this game have no apgcodes."));
        return Some(Description { title: message!("Creature"), facts, apgcode, rule_range });
    }
    let only = |title, reason| (title, Vec::new(), Err(reason));
    let (title, facts, apgcode) = match ending {
        Ending::Repeats(identity) => {
            let mut runner = Runner::new(world, budget.with_work(ACTIVITY_WORK), cancel);
            let activity = activity(world, identity.period, &mut runner);
            (identity.title(), facts_of(&identity, activity), apgcode_of(world, &identity))
        }
        Ending::Emits(emitter) => {
            let identity = emitter.identity;
            (identity.title(), facts_of(&identity, None), apgcode_of(world, &identity))
        }
        Ending::Empty => only(message!("Empty"), message!("There are no living cells.")),
        Ending::Unknown { after } => {
            let reason = match after - world.generation() {
                0 => message!("It is too large to run."),
                tried => message!(
                    "It was not seen to repeat in {n} generation."
                        | "It was not seen to repeat in {n} generations." % tried
                ),
            };
            only(message!("Unknown"), reason)
        }
        _ => only(message!("Not periodic"), message!("It turns into something else.")),
    };
    cancel.check().ok()?;
    Some(Description { title, facts, apgcode, rule_range })
}

fn facts_of(identity: &Identity, activity: Option<Activity>) -> Vec<(Message, Message)> {
    let mut facts = vec![
        (message!("Kind"), title(None, identity.kind)),
        (message!("Period"), grouped(identity.period)),
    ];
    if identity.is_moving() {
        facts.push((message!("Speed"), identity.speed().message()));
    }
    if identity.is_moving() && identity.copies == 1 {
        facts.push((message!("Heading"), compass(identity.heading())));
    }
    if !identity.output.is_empty() {
        facts.push((message!("Each period"), listed(&identity.output)));
    }
    if !identity.ship_headings.is_empty() {
        let headings = identity.ship_headings.iter().copied().map(compass).collect();
        facts.push((message!("Fires"), enumerated(headings)));
    }
    if let Some(Activity { heat, volatility }) = activity {
        facts.push((message!("Heat"), rounded(heat, 1)));
        if !identity.is_moving() {
            facts.push((message!("Volatility"), rounded(volatility, 2)));
        }
    }
    facts
}

fn apgcode_of(world: &World, identity: &Identity) -> Result<String, Message> {
    if !identity.apgcode.is_empty() {
        Ok(identity.apgcode.clone())
    } else if !identity.output.is_empty() {
        Err(message!("Only still lifes, oscillators and spaceships have an apgcode."))
    } else if !has_apgcodes(world.rule()) {
        Err(message!("Objects in this game have no apgcodes."))
    } else if world.topology().is_infinite() {
        Err(message!("It is too large to have an apgcode."))
    } else {
        Err(message!("It has no apgcode: it needs the world's edges, or is too large."))
    }
}

/// `None` if a whole period is too much work.
fn activity(world: &World, period: u64, runner: &mut Runner) -> Option<Activity> {
    let mut now = world.clone();
    let mut changes = 0;
    let mut rotor = Pattern::default();
    for _ in 0..period {
        let next = runner.advance(&now, 1)?;
        let changed = differing_cells(now.pattern(), next.pattern());
        changes += changed.population();
        rotor = rotor.overlaid(&changed);
        now = next;
    }
    let stator = world.pattern().without(&rotor).population();
    Some(Activity {
        heat: changes as f64 / period as f64,
        volatility: rotor.population() as f64 / (rotor.population() + stator) as f64,
    })
}
