//! What the states of von Neumann's rules stand for, and how they look.

use crate::rule::Icon;
use crate::{Message, Point, message};

/// East, north, west and south: the order in which each kind of arrow is numbered.
pub const DIRECTIONS: [Point; 4] =
    [Point::new(1, 0), Point::new(0, -1), Point::new(-1, 0), Point::new(0, 1)];

/// States 1 to 8 are being built. Each of these is the first of four arrows.
pub const ORDINARY: u8 = 9;
pub const ORDINARY_EXCITED: u8 = 13;
pub const SPECIAL: u8 = 17;
pub const SPECIAL_EXCITED: u8 = 21;

/// A confluent cell is charged for one generation, and fires in the next.
pub const IDLE: u8 = 25;
pub const CHARGED: u8 = 26;
pub const FIRING: u8 = 27;
pub const CHARGED_AND_FIRING: u8 = 28;

pub const CROSSING_EAST_WEST: u8 = 29;
pub const CROSSING_NORTH_SOUTH: u8 = 30;
pub const CROSSING_BOTH: u8 = 31;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Arrow {
    /// A place in `DIRECTIONS`.
    pub direction: u8,
    pub is_special: bool,
    pub is_excited: bool,
}

impl Arrow {
    pub fn of(state: u8) -> Option<Self> {
        (ORDINARY..IDLE).contains(&state).then(|| Self {
            direction: (state - ORDINARY) % 4,
            is_special: state >= SPECIAL,
            is_excited: (state - ORDINARY) % 8 >= 4,
        })
    }

    /// The state of the same arrow, excited or not.
    pub fn state_if(self, is_excited: bool) -> u8 {
        let first = if self.is_special { SPECIAL } else { ORDINARY };
        first + 4 * u8::from(is_excited) + self.direction
    }
}

/// Whether a cell fires at those beside it along an axis: 0 for east and west, or 1.
pub fn fires(state: u8, axis: usize) -> bool {
    match state {
        FIRING | CHARGED_AND_FIRING | CROSSING_BOTH => true,
        CROSSING_EAST_WEST => axis == 0,
        CROSSING_NORTH_SOUTH => axis == 1,
        _ => false,
    }
}

pub fn name(state: u8) -> Message {
    if let Some(arrow) = Arrow::of(state) {
        let symbol = ['→', '↑', '←', '↓'][usize::from(arrow.direction)];
        return match (arrow.is_special, arrow.is_excited) {
            (false, false) => message!("wire {0}", symbol),
            (false, true) => message!("excited wire {0}", symbol),
            (true, false) => message!("special wire {0}", symbol),
            (true, true) => message!("excited special wire {0}", symbol),
        };
    }
    match state {
        0 => message!("empty"),
        IDLE => message!("junction"),
        CHARGED => message!("charged junction"),
        FIRING => message!("firing junction"),
        CHARGED_AND_FIRING => message!("charged and firing junction"),
        CROSSING_EAST_WEST => message!("crossing that fires east and west"),
        CROSSING_NORTH_SOUTH => message!("crossing that fires north and south"),
        CROSSING_BOTH => message!("crossing that fires all ways"),
        _ => message!("unfinished cell {0}", u32::from(state)),
    }
}

pub fn colour(state: u8) -> [u8; 3] {
    match state {
        ..ORDINARY => [150 + 5 * state, 130, 115],
        ORDINARY..ORDINARY_EXCITED => [85, 115, 215],
        ORDINARY_EXCITED..SPECIAL => [30, 185, 85],
        SPECIAL..SPECIAL_EXCITED => [200, 70, 70],
        SPECIAL_EXCITED..IDLE => [220, 85, 225],
        IDLE => [150, 130, 45],
        CHARGED => [225, 175, 20],
        FIRING | CHARGED_AND_FIRING => [245, 125, 20],
        _ => [20, 175, 190],
    }
}

/// What carries a signal fills its cell, with its shape cut out.
pub fn icon(state: u8) -> Icon {
    if let Some(arrow) = Arrow::of(state) {
        return Icon::arrow(DIRECTIONS[usize::from(arrow.direction)], arrow.is_excited);
    }
    Icon::drawn(|x, y| {
        let from_middle = x.abs() + y.abs();
        match state {
            ..ORDINARY => x.hypot(y) < 0.4 + 0.06 * f32::from(state),
            IDLE => (0.5..0.95).contains(&from_middle),
            CHARGED => from_middle < 0.95,
            FIRING => from_middle > 0.8,
            CHARGED_AND_FIRING => !(0.45..0.8).contains(&from_middle),
            _ => fires(state, 0) && y.abs() < 0.35 || fires(state, 1) && x.abs() < 0.35,
        }
    })
}
