//! The states of a rule in which a cell that fails to survive fades, as in Generations.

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

pub fn state_colour(state: u8, states: u16) -> StateColour {
    match state {
        ..2 => StateColour::Alive,
        _ => StateColour::Fading { age: state - 2, ages: (states - 2) as u8 },
    }
}
