//! The words and colours that Life's family and Larger than Life share, as for fading states.

use super::StateColour;
use crate::{Message, message};

pub fn state_name(state: u8, states: u16) -> Message {
    match state {
        0 => message!("dead"),
        1 => message!("alive"),
        _ if states == 3 => message!("dying"),
        _ => message!("dying, step {0}", u32::from(state - 1)),
    }
}

pub fn colours(states: u16) -> Vec<StateColour> {
    let ages = (states - 2) as u8;
    let fading = (0..ages).map(|age| StateColour::Fading { age, ages });
    [StateColour::Alive].into_iter().chain(fading).collect()
}

/// A first sentence, followed by what cells count, how they fade and whether empty space comes alive.
pub fn description(first: Message, counted: Option<Message>, states: u16, has_b0: bool) -> Message {
    let ages = states - 2;
    let fading = (ages > 0).then(|| {
        message!(
            "Dying cells fade for {n} generation." | "Dying cells fade for {n} generations." % ages
        )
    });
    let background = has_b0.then(|| message!("Cells show where they differ from empty space."));
    let others = [counted, fading, background].into_iter().flatten();
    others.fold(first, |earlier, sentence| message!("{0} {1}", earlier, sentence))
}

pub fn bad_state_count(shown: &str) -> Message {
    message!("the rule \"{0}\" must have from 2 to 256 states", shown)
}

pub fn fading_with_b0(shown: &str) -> Message {
    message!("the rule \"{0}\" has B0, which a rule with more than two states cannot have", shown)
}

/// Why a living cell dies, given its count and the lowest and highest with which any survives.
pub fn describe_death(counted: Message, count: i64, survivable: [Option<i64>; 2]) -> Message {
    match survivable {
        [Some(lowest), _] if count < lowest => message!("{0}: lonely, dies", counted),
        [_, Some(highest)] if count > highest => message!("{0}: overcrowded, dies", counted),
        _ => message!("{0}: dies in this game", counted),
    }
}
