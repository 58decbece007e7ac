//! The kinds of goal, and their words.

use crate::prelude::*;
use serde::{Deserialize, Serialize};

/// What the board must do. Each kind has at most one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Goal {
    /// The player marks the cells that will have changed.
    Predict {
        generations: u32,
    },
    /// The page's board is the target, and the player draws what turns into it.
    Before {
        generations: u32,
    },
    StillLife,
    Oscillator {
        period: u32,
    },
    Spaceship,
    Gun,
    /// It has not settled before then.
    Lasts {
        generations: u32,
    },
    DiesOut,
    /// In the end only what the player added is left, as it was.
    Catch,
    Grows {
        cells: u32,
    },
    /// Something changes the cells of the challenge's target.
    Reach,
}

impl Goal {
    /// The most that a goal's number may be.
    pub const MAX_NUMBER: u32 = 10_000;

    /// One of each kind, with a number to begin from.
    pub const KINDS: [Self; 11] = [
        Self::Predict { generations: 1 },
        Self::Before { generations: 1 },
        Self::StillLife,
        Self::Oscillator { period: 2 },
        Self::Spaceship,
        Self::Gun,
        Self::Lasts { generations: 100 },
        Self::DiesOut,
        Self::Catch,
        Self::Grows { cells: 100 },
        Self::Reach,
    ];

    /// The name of its kind, for a list to choose from.
    pub fn name(self) -> Message {
        match self {
            Self::Predict { .. } => message!("Predict what changes"),
            Self::Before { .. } => message!("Draw what comes before"),
            Self::StillLife => message!("Make a still life"),
            Self::Oscillator { .. } => message!("Make an oscillator"),
            Self::Spaceship => message!("Make a spaceship"),
            Self::Gun => message!("Make a gun"),
            Self::Lasts { .. } => message!("Keep changing"),
            Self::DiesOut => message!("Leave nothing"),
            Self::Catch => message!("Catch it"),
            Self::Grows { .. } => message!("Grow"),
            Self::Reach => message!("Reach the far end"),
        }
    }

    pub fn number(mut self) -> Option<u32> {
        self.number_mut().copied()
    }

    /// What its number counts, as a field's label.
    pub fn number_name(self) -> Option<Message> {
        self.number().map(|_| match self {
            Self::Oscillator { .. } => message!("Period"),
            Self::Grows { .. } => message!("Population"),
            _ => message!("Generations"),
        })
    }

    /// The same kind with the nearest number that is allowed, if it has one.
    pub fn with_number(mut self, number: u32) -> Self {
        if let Some(own) = self.number_mut() {
            *own = number.clamp(1, Self::MAX_NUMBER);
        }
        self
    }

    /// Whether a right answer is still worth watching once it has been shown to be right.
    pub(super) fn goes_on(self) -> bool {
        use Goal::*;
        matches!(self, Oscillator { .. } | Spaceship | Gun | Lasts { .. } | Grows { .. } | Reach)
    }

    fn number_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Predict { generations: number }
            | Self::Before { generations: number }
            | Self::Lasts { generations: number }
            | Self::Oscillator { period: number }
            | Self::Grows { cells: number } => Some(number),
            _ => None,
        }
    }
}

/// The task as a sentence, for the screen and for paper.
impl Worded for Goal {
    fn message(&self) -> Message {
        match *self {
            Self::Predict { generations: 1 } => message!("Mark every cell that changes next."),
            Self::Predict { generations } => message!(
                "Mark every cell that is different after {n} generation."
                    | "Mark every cell that is different after {n} generations." % generations
            ),
            Self::Before { generations } => message!(
                "Draw something that turns into this shape in {n} generation."
                    | "Draw something that turns into this shape in {n} generations." % generations
            ),
            Self::StillLife => message!("Make something that never changes."),
            Self::Oscillator { period } => message!(
                "Make something that comes back after {n} generation."
                    | "Make something that comes back every {n} generations." % period
            ),
            Self::Spaceship => message!("Make something that keeps its shape and travels."),
            Self::Gun => message!("Make something that fires spaceships for ever."),
            Self::Lasts { generations } => message!(
                "Make something that does new things for {n} generation."
                    | "Make something that does new things for {n} generations." % generations
            ),
            Self::DiesOut => message!("Make everything vanish."),
            Self::Catch => message!("Catch it, so that only your piece is left."),
            Self::Grows { cells } => message!(
                "Make something that grows to {n} cell."
                    | "Make something that grows to {n} cells." % cells
            ),
            Self::Reach => message!("Get a signal to the target."),
        }
    }
}
