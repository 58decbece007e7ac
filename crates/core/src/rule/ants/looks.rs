//! The colours of the ground, and the ants' arrows.

use super::{Cell, STATES_PER_COLOUR};
use crate::rule::table::VON_NEUMANN;
use crate::rule::{Icon, StateColour};
use std::array;
use std::sync::LazyLock;

const ANT_RED: u32 = 0xe63732;
/// From blue by way of green to gold. Nothing on it is near red, so an ant always stands out.
const RAMP: [[u8; 3]; 5] =
    [[56, 104, 232], [40, 170, 240], [24, 196, 150], [150, 214, 60], [255, 205, 50]];

/// From state 1 on. A lone colour follows the palette.
pub(super) fn state_colours(colours: u8) -> Vec<StateColour> {
    let ground = (1..colours).map(|colour| match colours {
        2 => StateColour::Alive,
        _ => StateColour::Fixed(along_ramp(f32::from(colour - 1) / f32::from(colours - 2))),
    });
    let ants = std::iter::repeat_n(StateColour::hex(ANT_RED), 4 * usize::from(colours));
    ground.chain(ants).collect()
}

fn along_ramp(share: f32) -> [u8; 3] {
    let place = share * (RAMP.len() - 1) as f32;
    let [from, to] = [place.floor(), place.ceil()].map(|stop| RAMP[stop as usize].map(f32::from));
    array::from_fn(|part| (from[part] + (to[part] - from[part]) * place.fract()).round() as u8)
}

/// An arrow on an empty cell, and one that is cut out of any other.
pub(super) fn icon(state: u8, states: u16) -> Option<&'static Icon> {
    static ARROWS: LazyLock<[[Icon; 4]; 2]> = LazyLock::new(|| {
        [false, true].map(|is_cut_out| VON_NEUMANN.map(|step| Icon::arrow(step, is_cut_out)))
    });
    let Cell { colour, heading } = Cell::of(state, (states / STATES_PER_COLOUR) as u8);
    Some(&ARROWS[usize::from(colour > 0)][usize::from(heading?)])
}
