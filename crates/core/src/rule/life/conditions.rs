//! The switches of a rule of Life's family: a birth or a survival with so many neighbours, or with
//! one arrangement of them.

use super::arrangements::Notation;
use super::{LifeRule, Neighbourhood, Table};
use crate::Rule;
use std::fmt;

/// A birth or a survival that a rule may have, such as B3 or S2a.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub is_birth: bool,
    /// Of the living neighbours.
    pub count: u32,
    /// Names the arrangement, if the condition is one of several with its count.
    pub letter: Option<char>,
    /// The number of one square that meets it, to draw it by.
    pub example: usize,
    pub(super) squares: Table,
}

/// Whether a rule has a condition. It may have only some of its arrangements, or of their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Off,
    Partly,
    On,
}

impl Condition {
    /// The births and then the survivals of a rule's neighbourhood, one for each count.
    ///
    /// There are none for another family's rule.
    pub fn counts(rule: &Rule) -> Vec<Self> {
        let Some(neighbourhood) = neighbourhood_of(rule) else { return Vec::new() };
        let with_count = |is_birth, count| {
            let is_met = |square: usize| {
                (square & Table::CENTRE == 0) == is_birth
                    && (square & neighbourhood.mask()).count_ones() == count
            };
            let example = (0..Table::SIZE).find(|&square| is_met(square)).unwrap_or_default();
            Self { is_birth, count, letter: None, example, squares: Table::from_fn(is_met) }
        };
        let half = |is_birth| (0..=neighbourhood.size()).map(move |it| with_count(is_birth, it));
        half(true).chain(half(false)).collect()
    }

    /// The same, one for each arrangement, in alphabetical order within a count.
    ///
    /// There are none unless the neighbourhood has letters.
    pub fn arrangements(rule: &Rule) -> Vec<Self> {
        neighbourhood_of(rule).and_then(Notation::of).map(Notation::conditions).unwrap_or_default()
    }

    /// Whether this is an arrangement of the other, or the same.
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.squares.without(other.squares).is_empty()
    }

    /// It is off in another family's rule.
    pub fn setting_in(&self, rule: &Rule) -> Setting {
        let table = rule.written_table().unwrap_or_default();
        if self.squares.without(table).is_empty() {
            Setting::On
        } else if self.squares.within(table).is_empty() {
            Setting::Off
        } else {
            Setting::Partly
        }
    }

    /// The rule with this off if it was wholly on, and otherwise wholly on.
    ///
    /// One with B0 has two states, whatever it had before. `None` for another family's rule.
    pub fn toggled_in(&self, rule: &Rule) -> Option<Rule> {
        let table = match self.setting_in(rule) {
            Setting::On => rule.written_table()?.without(self.squares),
            Setting::Off | Setting::Partly => rule.written_table()?.with(self.squares),
        };
        let states = if table.get(0) { 2 } else { rule.states() };
        Some(super::rule(table, states, neighbourhood_of(rule)?))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_birth { 'B' } else { 'S' }, self.count)?;
        self.letter.map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}

fn neighbourhood_of(rule: &Rule) -> Option<Neighbourhood> {
    Some(rule.downcast::<LifeRule>()?.logic.neighbourhood)
}
