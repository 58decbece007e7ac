//! What becomes of a cell in each of von Neumann's rules, and why.

use super::Variant;
use super::state::{
    self, Arrow, CHARGED, CHARGED_AND_FIRING, CROSSING_BOTH, CROSSING_EAST_WEST,
    CROSSING_NORTH_SOUTH, FIRING, IDLE, ORDINARY, ORDINARY_EXCITED, SPECIAL, SPECIAL_EXCITED,
};
use crate::{Message, message};

/// The next state, and the reason for it.
pub type Fate = (u8, Message);

pub fn fate(variant: Variant, seen: &Surroundings) -> Fate {
    match (Arrow::of(seen.state), variant) {
        (Some(arrow), Variant::Hutton32) if arrow.is_special => hutton_special(arrow, seen),
        (Some(arrow), Variant::Hutton32) => hutton_ordinary(arrow, seen),
        (Some(arrow), _) => of_arrow(arrow, seen),
        (None, _) if seen.state >= IDLE => of_confluent(variant, seen),
        (None, _) => of_unfinished(variant, seen),
    }
}

/// What states 0 to 8 become without a signal and with one.
const BUILDING: [[u8; 2]; 9] =
    [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];

fn of_unfinished(variant: Variant, seen: &Surroundings) -> Fate {
    let next = match variant {
        Variant::Hutton32 => hutton_building(seen),
        _ => BUILDING[usize::from(seen.state)][usize::from(seen.writer.is_some())],
    };
    match seen.writer {
        Some(_) => (next, message!("A signal arrives, and helps to spell what is built")),
        None if seen.state == 0 => (next, message!("No signal reaches it")),
        None => (next, message!("A pause helps to spell what is built")),
    }
}

/// What is built is turned to match the arrow that writes it.
fn hutton_building(seen: &Surroundings) -> u8 {
    let Some(writer) = seen.writer else {
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(seen.state)];
    };
    let turned = |first: u8, turns: u8| first + (writer.direction + turns) % 4;
    match (seen.state, seen.is_hit_by_ordinary) {
        (0..=3, true) => 2 * seen.state + 1,
        (4, true) => turned(ORDINARY, 2),
        (5, true) if writer.is_special => turned(IDLE, 0),
        (5, true) => turned(SPECIAL, 0),
        (6, true) => turned(SPECIAL, 2),
        (7, true) => IDLE,
        (_, true) => turned(ORDINARY, 1),
        (1..=4, false) => 2 * seen.state,
        (5, false) => turned(ORDINARY, 3),
        (6, false) => turned(SPECIAL, 1),
        (7, false) => turned(SPECIAL, 3),
        (_, false) => turned(ORDINARY, 0),
    }
}

fn of_arrow(arrow: Arrow, seen: &Surroundings) -> Fate {
    let is_destroyed =
        if arrow.is_special { seen.is_hit_by_ordinary } else { seen.is_hit_by_special };
    if is_destroyed {
        (0, message!("A signal of the other kind destroys it"))
    } else if seen.is_hit_by_ordinary || seen.is_hit_by_special || seen.is_fired_at {
        (arrow.state_if(true), message!("A signal enters from behind or from a side"))
    } else {
        (arrow.state_if(false), message!("No signal reaches it"))
    }
}

fn hutton_ordinary(arrow: Arrow, seen: &Surroundings) -> Fate {
    let has_signal = seen.is_hit_by_ordinary || seen.is_fired_at;
    let next = match (has_signal, arrow.is_excited, seen.ahead) {
        _ if seen.is_hit_by_special => return of_arrow(arrow, seen),
        (true, _, 8 | SPECIAL..SPECIAL_EXCITED) | (true, true, 4) | (true, false, 5) => 0,
        (true, true, 7) => 1,
        (false, true, 7) => 0,
        (false, true, 0..=3) => SPECIAL_EXCITED + arrow.direction,
        _ => return of_arrow(arrow, seen),
    };
    (next, message!("It is the tip of an arm, and acts on the cell ahead"))
}

fn hutton_special(arrow: Arrow, seen: &Surroundings) -> Fate {
    let next = match seen.ahead {
        _ if !arrow.is_excited => return of_arrow(arrow, seen),
        0 => arrow.state_if(seen.is_hit_by_special),
        _ if !seen.has_any_input() => return of_arrow(arrow, seen),
        1..=4 if seen.is_hit_by_ordinary => ORDINARY_EXCITED + arrow.direction,
        1..=4 => seen.state,
        5..=8 if seen.is_hit_by_ordinary => 0,
        5..=8 => ORDINARY + arrow.direction,
        _ => return of_arrow(arrow, seen),
    };
    (next, message!("It is the tip of an arm, and acts on the cell ahead"))
}

fn of_confluent(variant: Variant, seen: &Surroundings) -> Fate {
    if seen.is_hit_by_special {
        return (0, message!("A signal of the other kind destroys it"));
    }
    let was_crossing = seen.state >= CROSSING_EAST_WEST;
    let is_crossing = match variant {
        Variant::JvN29 => false,
        Variant::Nobili32 => seen.has_input == [true; 2] && seen.has_output == [true; 2],
        Variant::Hutton32 => {
            was_crossing || seen.state == IDLE && seen.inward_arrows == 2 && seen.other_arrows == 2
        }
    };
    if is_crossing {
        let next = match seen.has_excited_input {
            [false, false] => IDLE,
            [true, false] => CROSSING_EAST_WEST,
            [false, true] => CROSSING_NORTH_SOUTH,
            [true, true] => CROSSING_BOTH,
        };
        return (next, message!("Two wires cross here, and each signal goes straight on"));
    }
    let state = if was_crossing { IDLE } else { seen.state };
    if variant == Variant::Nobili32 && seen.has_output == [false; 2] && !seen.is_fed() {
        return (state, message!("With no wire out of it, it keeps what it holds"));
    }
    let fed = message!("All of the wires into it are excited");
    match (matches!(state, CHARGED | CHARGED_AND_FIRING), seen.is_fed()) {
        (false, false) => (IDLE, message!("It charges only when every wire into it is excited")),
        (false, true) => (CHARGED, fed),
        (true, false) => (FIRING, message!("It fires one generation after it is charged")),
        (true, true) => (CHARGED_AND_FIRING, fed),
    }
}

/// The sides in the order that they are looked at, which decides the `writer`.
pub const SIDES: [u8; 4] = [2, 3, 0, 1];

/// A cell, and what its neighbours do to it.
///
/// Each kind of cell fills in only what it heeds, so that few of these differ.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Surroundings {
    pub state: u8,
    /// To be hit is to have an excited arrow pointing at it.
    pub is_hit_by_ordinary: bool,
    pub is_hit_by_special: bool,
    /// For a cell that is being built: the first arrow that hits it.
    pub writer: Option<Arrow>,
    /// For an arrow: whether a confluent cell or a crossing excites it.
    pub is_fired_at: bool,
    /// For an arrow in Hutton32: the state that it points at.
    pub ahead: u8,
    /// Along each axis, whether an ordinary arrow points at it, and whether an excited one does.
    pub has_input: [bool; 2],
    pub has_excited_input: [bool; 2],
    pub has_quiet_input: bool,
    /// Along each axis, whether there is an arrow that does not point at it.
    pub has_output: [bool; 2],
    /// For a confluent cell in Hutton32: how many arrows do and do not point at it.
    pub inward_arrows: u8,
    pub other_arrows: u8,
}

impl Surroundings {
    pub fn alone(state: u8) -> Self {
        Self { state, ..Self::default() }
    }

    pub fn of(variant: Variant, state: u8, neighbours: &[u8]) -> Self {
        let sides = SIDES.into_iter().zip(neighbours);
        sides.fold(Self::alone(state), |seen, (side, &it)| seen.with(variant, side, it))
    }

    pub fn with(mut self, variant: Variant, side: u8, neighbour: u8) -> Self {
        let axis = usize::from(side % 2);
        let own_arrow = Arrow::of(self.state);
        let is_ahead = own_arrow.is_some_and(|own| own.direction == side);
        let arrow = Arrow::of(neighbour);
        let inward = arrow.filter(|arrow| arrow.direction == (side + 2) % 4);
        let is_input = inward.is_some_and(|arrow| !arrow.is_special);
        // No signal runs backwards into an arrow of the same kind.
        let is_head_on = |arrow: &Arrow| {
            is_ahead && own_arrow.is_some_and(|own| own.is_special == arrow.is_special)
        };
        let hitter = inward.filter(|arrow| arrow.is_excited && !is_head_on(arrow));
        self.is_hit_by_ordinary |= hitter.is_some_and(|arrow| !arrow.is_special);
        self.is_hit_by_special |= hitter.is_some_and(|arrow| arrow.is_special);
        let is_hutton = variant == Variant::Hutton32;
        match self.state {
            ..ORDINARY => self.writer = self.writer.or(hitter),
            ORDINARY..IDLE => {
                self.is_fired_at |= !is_ahead && state::fires(neighbour, axis);
                if is_hutton {
                    self.has_input[axis] |= is_input;
                }
                if is_hutton && is_ahead {
                    self.ahead = neighbour;
                }
            }
            IDLE.. => {
                let is_output = arrow.is_some() && inward.is_none();
                self.has_input[axis] |= is_input;
                self.has_excited_input[axis] |= is_input && hitter.is_some();
                self.has_quiet_input |= is_input && hitter.is_none();
                self.has_output[axis] |= is_output && variant == Variant::Nobili32;
                self.inward_arrows += u8::from(is_hutton && inward.is_some());
                self.other_arrows += u8::from(is_hutton && is_output);
            }
        }
        self
    }

    pub fn has_any_input(&self) -> bool {
        self.has_input.contains(&true)
    }

    /// Whether it has inputs, and all of them are excited.
    pub fn is_fed(&self) -> bool {
        self.has_any_input() && !self.has_quiet_input
    }
}
