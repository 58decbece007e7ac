//! All that a cell can tell of its four neighbours.

use super::Variant;
use super::state::{self, Arrow, IDLE, ORDINARY};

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
