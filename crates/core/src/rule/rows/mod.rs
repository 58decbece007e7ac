//! Rules for one row of cells: Wolfram's 256, such as `Rule 30`, and MCell's wider ones.
//!
//! A world in such a rule is a picture of the row's history. Only its newest row is alive to the
//! rule, and each generation adds one below it. `picture` says which row that is.

mod explain;
mod picture;
mod spelling;

pub(crate) use picture::whole_row;
pub(super) use spelling::parse;

use super::{Behaviour, Definition, Phase, RandomStart, Rule, Stepping, wording};
use crate::{Message, Point, Topology, message};
use std::sync::Arc;

/// What a row of cells becomes.
#[derive(Debug)]
pub struct RowRule {
    /// How many cells count on each side.
    pub(crate) range: u32,
    /// Those from 2 up are fading.
    pub(crate) states: u16,
    pub(crate) index: Index,
    /// Whether a cell that is not fading is alive next, by its `index`. The length is a power of 2.
    pub(crate) outcomes: Vec<bool>,
}

/// How the living cells within range make a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Index {
    /// They are its binary digits, the leftmost being the highest.
    Binary,
    /// Twice their count, and one more if the cell itself is alive.
    Totalistic { counts_itself: bool },
}

impl RowRule {
    /// The state below the middle of `window`, which has every cell within range from left to right.
    fn state_below(&self, window: &[u8]) -> u8 {
        let own = window[self.range as usize];
        let is_alive = usize::from(own == 1);
        let living = window.iter().map(|&state| usize::from(state == 1));
        let index = match self.index {
            Index::Binary => living.fold(0, |number, digit| 2 * number + digit),
            Index::Totalistic { counts_itself: true } => 2 * living.sum::<usize>() + is_alive,
            Index::Totalistic { counts_itself: false } => 2 * living.sum::<usize>() - is_alive,
        };
        match own {
            0 | 1 if self.outcomes[index] => 1,
            0 => 0,
            _ => ((u16::from(own) + 1) % self.states) as u8,
        }
    }

    /// Whether an empty row makes a full one, as under Wolfram's odd numbers.
    fn fills_empty_row(&self) -> bool {
        self.outcomes[0]
    }

    /// Whether empty space is alive at every other generation.
    fn flashes(&self) -> bool {
        self.fills_empty_row() && self.state_below(&vec![1; 2 * self.range as usize + 1]) == 0
    }

    /// Whether the far reaches of a row are alive, so that cells mark the dead instead.
    ///
    /// That is only ever so on an endless line, whose living cells could not be stored.
    pub(crate) fn is_inverted(&self, topology: Topology, generation: u64) -> bool {
        let is_filled = is_endless(topology) && self.fills_empty_row() && generation > 0;
        is_filled && (generation % 2 == 1 || !self.flashes())
    }

    /// Refuses an endless line if empty space would fade, which one inversion cannot follow.
    pub(super) fn check_grid(&self, topology: Topology) -> Result<(), Message> {
        if is_endless(topology) && self.fills_empty_row() && self.states > 2 {
            return Err(message!("this game fills empty space, so it needs a world with a width"));
        }
        Ok(())
    }

    /// Wolfram's number, if it is one of his 256.
    pub fn number(&self) -> Option<u8> {
        let digits = self.outcomes.iter().rev();
        (self.index == Index::Binary && self.range == 1)
            .then(|| digits.fold(0, |number, &digit| number << 1 | u8::from(digit)))
    }
}

fn is_endless(topology: Topology) -> bool {
    topology.size().0 == 0
}

impl Rule {
    /// One of Wolfram's 256 rules for a row of cells.
    pub fn elementary(number: u8) -> Self {
        let outcomes = (0..8).map(|index| number >> index & 1 == 1).collect();
        Rows::rule(RowRule { range: 1, states: 2, index: Index::Binary, outcomes }.into(), 1)
    }

    /// What a row becomes, if only the newest row makes the next.
    #[inline]
    pub fn row_rule(&self) -> Option<&RowRule> {
        self.downcast::<Rows>().map(|rows| &*rows.0)
    }
}

struct Rows(Arc<RowRule>);

impl Rows {
    fn rule(rule: Arc<RowRule>, period: u64) -> Rule {
        let (spelling, range, states) = (rule.to_string(), rule.range, rule.states);
        let key = format!("{spelling} with period {period}");
        let definition = Definition {
            range,
            period,
            colours: wording::colours(states),
            needs_plain_edges: true,
            random_start: RandomStart::TopRow,
            ..Definition::new(spelling, states, Self(rule))
        };
        Rule::with_key(key.into(), definition)
    }
}

/// One cell cannot tell which row is the newest, so this is what it does if the row above it is.
impl Behaviour for Rows {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        let range = i64::from(self.0.range);
        (-range..=range).map(|x| Point::new(x, -1)).collect()
    }

    fn next_state(&self, _: Phase, state: u8, above: &[u8]) -> u8 {
        let is_reached = above.iter().any(|&state| state != 0);
        if state == 0 && is_reached { self.0.state_below(above) } else { state }
    }

    fn describe(&self) -> Message {
        let cells = 2 * self.0.range + 1;
        match self.0.index {
            Index::Binary => {
                message!("The lowest row makes the next: each cell goes by the {0} above.", cells)
            }
            Index::Totalistic { .. } => {
                message!("The lowest row makes the next: each cell counts the {0} above.", cells)
            }
        }
    }

    fn describe_fate(&self, _: Phase, _: u8, above: &[u8]) -> Message {
        self.0.describe_cell_below(above)
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Rows(&self.0)
    }

    fn variant_for(&self, topology: Topology) -> Option<Rule> {
        let period = if is_endless(topology) { 2 } else { 1 };
        self.0.flashes().then(|| Self::rule(self.0.clone(), period))
    }

    fn state_name(&self, state: u8) -> Message {
        wording::state_name(state, self.0.states)
    }
}

#[cfg(test)]
mod tests;
