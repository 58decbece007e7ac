//! All that can be said of a pattern as one object, in words.

use crate::difference::differing_cells;
use crate::identify::{Verdict, identify};
use crate::identity::{Identity, has_apgcodes};
use crate::living::living;
use crate::runner::Runner;
use crate::words::{compass, enumerated, listed, title};
use lifeforms_core::job::Cancel;
use lifeforms_core::message::{Message, Worded, message};
use lifeforms_core::number::grouped;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::world::World;

/// The work that may go into looking at every generation of a period.
const WORK: u64 = 300_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The object's name or kind, or else what is known instead.
    pub title: Message,
    /// Labels and values, such as "Period" and "4". Only those that apply are here.
    pub facts: Vec<(Message, Message)>,
    /// The apgcode, or a sentence on why there is none.
    pub apgcode: Result<String, Message>,
}

/// How much of a periodic pattern changes.
struct Activity {
    /// The mean number of cells that change in a generation.
    heat: f64,
    /// Of the cells that are ever in use, the share that change.
    volatility: f64,
}

pub fn describe(world: &World, cancel: &Cancel) -> Option<Description> {
    let world = &living(world);
    let (title, reason) = match identify(world, cancel)? {
        Verdict::Periodic(identity) => {
            let activity = activity(world, identity.period, cancel);
            cancel.check().ok()?;
            return Some(description_of(world, &identity, activity));
        }
        Verdict::Emits(emitter) => return Some(description_of(world, &emitter.identity, None)),
        Verdict::Empty => (message!("Empty"), message!("There are no living cells.")),
        Verdict::Transient => (message!("Not periodic"), message!("It turns into something else.")),
        Verdict::Unknown { tried: 0 } => (message!("Unknown"), message!("It is too large to run.")),
        Verdict::Unknown { tried } => (
            message!("Unknown"),
            message!("It was not seen to repeat in {0} generations.", grouped(tried)),
        ),
    };
    Some(Description { title, facts: Vec::new(), apgcode: Err(reason) })
}

fn description_of(world: &World, identity: &Identity, activity: Option<Activity>) -> Description {
    let mut facts = vec![
        (message!("Kind"), title(None, identity.kind)),
        (message!("Period"), grouped(identity.period).message()),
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
    if !identity.aims.is_empty() {
        facts.push((
            message!("Fires"),
            enumerated(identity.aims.iter().copied().map(compass).collect()),
        ));
    }
    if let Some(Activity { heat, volatility }) = activity {
        facts.push((message!("Heat"), format!("{heat:.1}").message()));
        if !identity.is_moving() {
            facts.push((message!("Volatility"), format!("{volatility:.2}").message()));
        }
    }
    let apgcode = if !identity.apgcode.is_empty() {
        Ok(identity.apgcode.clone())
    } else if !identity.output.is_empty() {
        Err(message!("Only still lifes, oscillators and spaceships have an apgcode."))
    } else if !has_apgcodes(world.rule()) {
        Err(message!("Objects in this game have no apgcodes."))
    } else if world.topology().is_infinite() {
        Err(message!("It is too large to have an apgcode."))
    } else {
        Err(message!("It has no apgcode: it needs the world's edges, or is too large."))
    };
    Description { title: identity.title(), facts, apgcode }
}

/// `None` if a whole period is too much work.
fn activity(world: &World, period: u64, cancel: &Cancel) -> Option<Activity> {
    let mut runner = Runner::new(world, WORK, cancel);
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
