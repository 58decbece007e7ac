//! History, Super and Investigator: a two-state rule, with more states that annotate or probe it.
//!
//! They are spelt as the base rule and a suffix, such as `B36/S23History` or `LifeSuper`. History's
//! seven states are the first of Super's, so the two share `marks`.

mod investigator;
mod looks;
mod marks;
mod spelling;

use super::life::{BitLogic, Neighbourhood, Table};
use super::{Definition, Family, Phase, Rule, StateColour, Stepping, Tiling};
use crate::{Message, Point, Rect, message};

/// The state of a wall in History and Super, which kills the cells beside it.
pub const WALL: u8 = 6;

pub struct HistoryFamily;

impl Family for HistoryFamily {
    fn parse(&self, text: &str, shown: &str) -> Option<Result<Rule, Message>> {
        Some(spelling::parse(text, shown)?.map(Rule::new))
    }

    #[cfg(any(test, feature = "testing"))]
    fn samples(&self) -> Vec<String> {
        let bases = "Life|B[1-8]{1,3}/S[0-8]{0,5}|B0[1-7]{0,4}/S[0-7]{0,4}8|B2-a3/S12ce\
            |B[1-4]{1,2}/S[0-4]{0,3}V|B[1-6]{1,3}/S[0-6]{0,4}H|B12?/S2?HT\
            |MAP[A-Z]([a-z]{5}|[a-z]{21})";
        vec![format!("({bases})History"), format!("({bases})(Super|Investigator)")]
    }
}

impl Rule {
    /// The same game with a record of where cells have lived, if it can have one.
    pub fn with_history(&self) -> Option<Rule> {
        let spelling = format!("{self}{}", Kind::History.suffix());
        let rule = HistoryFamily.parse(&spelling, &spelling)?.ok()?;
        (rule.history_base() == Some(self.clone())).then_some(rule)
    }

    /// Whether odd states are alive, and the others are only marks on dead cells.
    pub fn has_marks(&self) -> bool {
        self.downcast::<Extended>().is_some_and(|rule| rule.kind != Kind::Investigator)
    }

    /// The two-state game that the odd states play, if the others are marks.
    pub fn base_of_marks(&self) -> Option<Rule> {
        self.downcast::<Extended>().filter(|_| self.has_marks()).map(|rule| rule.base.clone())
    }

    /// The two-state game that this is the History version of, if it is one.
    pub fn history_base(&self) -> Option<Rule> {
        let rule = self.downcast::<Extended>()?;
        (rule.kind == Kind::History).then_some(rule.base.clone())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    History,
    Super,
    Investigator,
}

impl Kind {
    const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }
}

/// A two-state rule with more states.
#[derive(PartialEq, Eq, Hash)]
struct Extended {
    kind: Kind,
    base: Rule,
    /// The base rule's, which is the same in every generation.
    logic: BitLogic,
    /// As the base rule was spelt. A wall acts on all of it, even on cells that the base ignores.
    neighbourhood: Neighbourhood,
}

/// A cell as the base rule sees it.
struct Square {
    /// As in `Table`.
    number: usize,
    is_alive_next: bool,
}

impl Extended {
    fn square(&self, is_alive: bool, neighbours: &[u8], counts: impl Fn(u8) -> bool) -> Square {
        let mask = self.neighbourhood.mask();
        let weights = (0..9).rev().map(|bit| 1 << bit).filter(|weight| mask & weight != 0);
        let mut number = if is_alive { Table::CENTRE } else { 0 };
        for (weight, &state) in weights.zip(neighbours) {
            number += weight * usize::from(counts(state));
        }
        Square { number, is_alive_next: self.logic.table(0).get(number) }
    }

    /// What the base rule has to say of a cell.
    fn describe_base_fate(&self, square: &Square) -> Message {
        let base = self.base.definition();
        let state_at = |offset| u8::from(square.number & Table::weight(offset) != 0);
        let phase = Phase::default();
        let neighbours: Vec<u8> = base.neighbours(phase).into_iter().map(state_at).collect();
        base.describe_fate(phase, state_at(Point::default()), &neighbours)
    }
}

impl Definition for Extended {
    fn states(&self) -> u16 {
        match self.kind {
            Kind::History => 7,
            Kind::Super => 26,
            Kind::Investigator => 21,
        }
    }

    fn range(&self) -> u32 {
        1
    }

    fn neighbours(&self, _: Phase) -> Vec<Point> {
        let mask = self.neighbourhood.mask();
        Rect::centred(3, 3).points().filter(|&offset| Table::weight(offset) & mask != 0).collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        match self.kind {
            Kind::History | Kind::Super => marks::next_state(self, state, neighbours),
            Kind::Investigator => investigator::next_state(self, state, neighbours),
        }
    }

    fn describe(&self) -> Message {
        let more = match self.kind {
            Kind::History => message!("Cells leave a trail, and can be marked or walled in."),
            Kind::Super => message!("Cells leave trails of several kinds, and can be labelled."),
            Kind::Investigator => message!("Fixed cells stand in for neighbours, kill or breed."),
        };
        message!("{0} {1}", self.base.definition().describe(), more)
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        match self.kind {
            Kind::History | Kind::Super => marks::describe_fate(self, state, neighbours),
            Kind::Investigator => investigator::describe_fate(self, state, neighbours),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        match self.kind {
            Kind::History => Stepping::MarkedBits(&self.logic, self.neighbourhood),
            Kind::Super | Kind::Investigator => Stepping::CellByCell,
        }
    }

    fn is_isotropic(&self) -> bool {
        self.tiling() == Tiling::Square && self.base.definition().is_isotropic()
    }

    fn tiling(&self) -> Tiling {
        match self.neighbourhood {
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Tiling::Square,
            Neighbourhood::Hexagonal | Neighbourhood::Tripod => Tiling::Hexagonal,
        }
    }

    fn state_name(&self, state: u8) -> Message {
        match self.kind {
            Kind::History | Kind::Super => looks::name_of_mark(state),
            Kind::Investigator => looks::name_of_probe(state),
        }
    }

    fn state_colour(&self, state: u8) -> StateColour {
        match (self.kind, usize::from(state)) {
            (_, 0 | 1) => StateColour::Alive,
            (Kind::Super, 3) => StateColour::Fixed(looks::SUPER_MARKED_COLOUR),
            (Kind::Investigator, state) => StateColour::Fixed(looks::PROBE_COLOURS[state - 2]),
            (_, state) => StateColour::Fixed(looks::MARK_COLOURS[state - 2]),
        }
    }
}

#[cfg(test)]
mod tests;
