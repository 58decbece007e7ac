//! Cyclic rules, in which each colour is overrun by the next, and the last by the first.
//!
//! They are spelt as MCell spells them: `R3/T5/C8/NM` is the range, the threshold, the number of
//! colours and the neighbourhood. With `/GH`, for Greenberg and Hastings, only state 0 waits for
//! its neighbours, and every other moves on at once.

mod words;

use super::{Behaviour, Definition, Phase, RandomStart, Rule, StateColour, Stepping};
use crate::{Message, Point, Rect, message, shortened};
use std::ops::RangeInclusive;

/// How far a cell may look.
pub const RANGES: RangeInclusive<u32> = 1..=50;
/// How many colours there may be.
pub const COLOURS: RangeInclusive<u32> = 2..=255;

/// What lies past a flat world's edge. It cannot be state 0, which is a colour like any other.
pub(crate) const NO_COLOUR: u8 = 255;

/// The numbers of a cyclic rule.
#[derive(Clone, Copy)]
pub struct Cyclic {
    /// How far a cell looks along each axis.
    pub range: u32,
    /// How many neighbours must have the next colour.
    pub threshold: u32,
    /// How many there are, state 0 included.
    pub colours: u8,
    /// Otherwise the neighbourhood is a square.
    pub is_diamond: bool,
    /// Whether only state 0 waits for its neighbours.
    pub is_greenberg_hastings: bool,
}

impl Rule {
    /// Its numbers, if each colour is overrun by the next.
    pub fn cyclic(&self) -> Option<&Cyclic> {
        self.downcast()
    }
}

/// `None` if the notation is another's.
pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let (range, _) = text.strip_prefix(['R', 'r'])?.split_once('/')?;
    range.trim().parse::<u64>().ok()?;
    let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
    Some(parse_fields(&text, shown).map(Cyclic::rule))
}

fn parse_fields(text: &str, shown: &str) -> Result<Cyclic, Message> {
    let (mut range, mut threshold, mut colours, mut shape, mut model) = Default::default();
    for field in text.split_terminator('/') {
        let (place, value): (&mut Option<&str>, _) = match field.split_at_checked(1) {
            Some(("R", value)) => (&mut range, value),
            Some(("T", value)) => (&mut threshold, value),
            Some(("C", value)) => (&mut colours, value),
            Some(("N", value @ ("M" | "N"))) => (&mut shape, value),
            Some(("G", value @ "H")) => (&mut model, value),
            _ => {
                return Err(message!(
                    "the rule \"{0}\" has \"{1}\" where R, T, C, NM, NN or GH should be, as in R3/T5/C8/NM",
                    shown,
                    shortened(field)
                ));
            }
        };
        if place.replace(value).is_some() {
            return Err(message!("the rule \"{0}\" gives {1} twice", shown, &field[..1]));
        }
    }
    let number = |digits: Option<&str>, letter: char, allowed: RangeInclusive<u32>| {
        let number = digits.and_then(|digits| digits.parse().ok());
        number.filter(|number| allowed.contains(number)).ok_or_else(|| {
            message!(
                "the rule \"{0}\" must have {1} and a number from {2} to {3}",
                shown,
                letter,
                *allowed.start(),
                *allowed.end()
            )
        })
    };
    let rule = Cyclic {
        range: number(range, 'R', RANGES)?,
        threshold: 1,
        colours: number(colours, 'C', COLOURS)? as u8,
        is_diamond: shape == Some("N"),
        is_greenberg_hastings: model.is_some(),
    };
    Ok(Cyclic { threshold: number(threshold, 'T', 1..=rule.neighbour_count())?, ..rule })
}

impl Cyclic {
    /// The rule with these numbers, each of which is first brought within its limits.
    pub fn rule(mut self) -> Rule {
        self.range = self.range.clamp(*RANGES.start(), *RANGES.end());
        self.threshold = self.threshold.clamp(1, self.neighbour_count());
        self.colours = self.colours.max(*COLOURS.start() as u8);
        let Self { range, threshold, colours, .. } = self;
        let shape = if self.is_diamond { "NN" } else { "NM" };
        let model = if self.is_greenberg_hastings { "/GH" } else { "" };
        let spelling = format!("R{range}/T{threshold}/C{colours}/{shape}{model}");
        let on_wheel = |place| StateColour::Wheel { place, places: colours };
        Rule::new(Definition {
            range,
            is_isotropic: true,
            beyond_edge: NO_COLOUR,
            colours: (1..colours).map(on_wheel).collect(),
            random_start: RandomStart::AllStates,
            ..Definition::new(spelling, colours.into(), self)
        })
    }

    /// How far the neighbourhood reaches to each side, so many rows above or below the cell.
    #[inline]
    pub(crate) fn reach_in_row(&self, rows_away: u32) -> u32 {
        if self.is_diamond { self.range - rows_away } else { self.range }
    }

    /// How many cells are within range of one, and so the highest threshold.
    pub fn neighbour_count(&self) -> u32 {
        let in_diamond = 2 * self.range * (self.range + 1);
        if self.is_diamond { in_diamond } else { 2 * in_diamond }
    }

    #[inline]
    pub(crate) fn colour_after(&self, state: u8) -> u8 {
        if state >= self.colours - 1 { 0 } else { state + 1 }
    }

    /// Whether a cell takes the next colour whatever is around it.
    #[inline]
    pub(crate) fn moves_on_alone(&self, state: u8) -> bool {
        self.is_greenberg_hastings && state != 0
    }

    /// How many neighbours have the colour after a cell's.
    fn count_ahead(&self, state: u8, neighbours: &[u8]) -> u32 {
        neighbours.iter().filter(|&&other| other == self.colour_after(state)).count() as u32
    }
}

impl Behaviour for Cyclic {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        let is_counted = |&offset: &Point| {
            let reach = self.reach_in_row(offset.y.unsigned_abs() as u32);
            offset != Point::default() && offset.x.abs() <= reach.into()
        };
        Rect::centred(1, 1).grown(self.range.into()).points().filter(is_counted).collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let is_overrun = self.count_ahead(state, neighbours) >= self.threshold;
        if is_overrun || self.moves_on_alone(state) { self.colour_after(state) } else { state }
    }

    fn describe(&self) -> Message {
        words::describe(self)
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        words::describe_fate(self, state, neighbours)
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Cyclic(self)
    }

    fn state_name(&self, state: u8) -> Message {
        words::state_name(self, state)
    }
}

#[cfg(test)]
mod tests;
