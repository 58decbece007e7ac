//! History, Super and Investigator: a two-state rule, with more states that annotate or probe it.
//!
//! They are spelt as the base rule and a suffix, such as `B36/S23History` or `LifeSuper`. History's
//! seven states are the first of Super's, so the two share `marks`.

mod investigator;
mod marks;
mod wide;

use super::life::{self, BitLogic, Neighbourhood, Table};
use super::{Behaviour, Definition, FAMILIES, Phase, Rule, StateColour, Stepping, Tiling, games};
use crate::{Message, Point, message};
use wide::WideHistory;

/// The state of a wall in History and Super, which kills the cells beside it.
pub const WALL: u8 = 6;

impl Rule {
    /// The same game with a record of where cells have lived, if it can have one.
    pub fn with_history(&self) -> Option<Rule> {
        if self.bit_logic().is_none() {
            return over_other_family(Kind::History, self.clone(), "").ok();
        }
        let spelling = format!("{self}History");
        let rule = parse(&spelling, &spelling)?.ok()?;
        (rule.history_base() == Some(self.clone())).then_some(rule)
    }

    /// Whether odd states are alive, and the others are only marks on dead cells.
    pub fn has_marks(&self) -> bool {
        self.kind_and_base().is_some_and(|(kind, _)| kind != Kind::Investigator)
    }

    /// The two-state game that the odd states play, if the others are marks.
    pub fn base_of_marks(&self) -> Option<Rule> {
        self.kind_and_base().filter(|_| self.has_marks()).map(|(_, base)| base.clone())
    }

    /// Another game with the same marks as this one, if it can have them.
    pub fn marks_over(&self, base: &Rule) -> Option<Rule> {
        let spelling = format!("{base}{:?}", self.downcast::<Extended>()?.kind);
        parse(&spelling, &spelling)?.ok()
    }

    /// The two-state game that this is the History version of, if it is one.
    pub fn history_base(&self) -> Option<Rule> {
        let (kind, base) = self.kind_and_base()?;
        (kind == Kind::History).then(|| base.clone())
    }

    fn kind_and_base(&self) -> Option<(Kind, &Rule)> {
        let wide = || self.downcast::<WideHistory>().map(|rule| (Kind::History, &rule.base));
        self.downcast::<Extended>().map(|rule| (rule.kind, &rule.base)).or_else(wide)
    }
}

/// The states that are added to a two-state rule. Each is named as its suffix is spelt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Trails, marks and walls.
    History,
    /// Those, with more trails, and labels.
    Super,
    /// Fixed cells that act on their neighbours.
    Investigator,
}

impl Kind {
    fn describe(self, base: &Rule) -> Message {
        let more = match self {
            Self::History => message!("Cells leave a trail, and can be marked or walled in."),
            Self::Super => message!("Cells leave trails of several kinds, and can be labelled."),
            Self::Investigator => message!("Fixed cells stand in for neighbours, kill or breed."),
        };
        message!("{0} {1}", games::game_sentence(base), more)
    }
}

/// A rule of Life's family with more states.
struct Extended {
    kind: Kind,
    base: Rule,
    /// The base rule's, which is the same in every generation.
    logic: BitLogic,
    /// As the base rule was spelt. A wall acts on all of it, even on cells that the base ignores.
    neighbourhood: Neighbourhood,
}

/// A cell's next state, and why, unless it is by the base rule.
type Fate = (u8, Option<Message>);

impl Extended {
    fn rule(self) -> Rule {
        let fixed = match self.kind {
            Kind::History => &marks::HISTORY_COLOURS[..],
            Kind::Super => &marks::SUPER_COLOURS,
            Kind::Investigator => &investigator::PROBE_COLOURS,
        };
        let colours = fixed.iter().copied().map(StateColour::hex);
        let (states, tiling) = (2 + fixed.len() as u16, self.neighbourhood.tiling());
        Rule::new(Definition {
            is_isotropic: tiling == Tiling::Square && self.base.definition().is_isotropic,
            tiling,
            colours: [StateColour::Alive].into_iter().chain(colours).collect(),
            ..Definition::new(print(&self), states, self)
        })
    }

    /// What the base rule has to say of a cell, given the number of its square.
    fn describe_base_fate(&self, square: usize) -> Message {
        let base = self.base.definition();
        let state_at = |offset| u8::from(square & Table::weight(offset) != 0);
        let phase = Phase::default();
        let neighbours: Vec<u8> = base.neighbours(phase).into_iter().map(state_at).collect();
        base.describe_fate(phase, state_at(Point::default()), &neighbours)
    }
}

impl Behaviour for Extended {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        self.neighbourhood.offsets().collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        match self.kind {
            Kind::History | Kind::Super => marks::fate(self, state, neighbours).0,
            Kind::Investigator => investigator::fate(self, state, neighbours).0,
        }
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        match self.kind {
            Kind::History | Kind::Super => marks::describe_fate(self, state, neighbours),
            Kind::Investigator => investigator::describe_fate(self, state, neighbours),
        }
    }

    fn describe(&self) -> Message {
        self.kind.describe(&self.base)
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::MarkedBits(&self.logic, self.kind, self.neighbourhood)
    }

    fn state_name(&self, state: u8) -> Message {
        match self.kind {
            Kind::History | Kind::Super => marks::name_of_mark(state),
            Kind::Investigator => investigator::name_of_probe(state),
        }
    }
}

/// `None` unless the text is a rule with one of the suffixes.
pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    // A base has no suffix of its own, so a long run of them does not recurse.
    let (kind, spelling) = split(text).filter(|(_, base)| split(base).is_none())?;
    let readings = Vec::from_iter(FAMILIES.iter().filter_map(|family| family(spelling, shown)));
    Some(readings.into_iter().min_by_key(Result::is_err)?.and_then(|base| match base.bit_logic() {
        Some(logic) if base.written_table().is_some() => {
            check_base(kind, &base, shown)?;
            let neighbourhood = match neighbourhood_of(spelling) {
                // No MAP has this one, so it can be kept only if the base rule keeps it.
                Neighbourhood::Tripod => logic.neighbourhood,
                named => named,
            };
            Ok(Extended { kind, logic: logic.clone(), base, neighbourhood }.rule())
        }
        _ => over_other_family(kind, base, shown),
    }))
}

/// Outside Life's family there is only History, over a rule of sums.
fn over_other_family(kind: Kind, base: Rule, shown: &str) -> Result<Rule, Message> {
    match (kind, base.definition().stepping()) {
        (Kind::History, Stepping::Sums(_)) => {
            check_base(kind, &base, shown)?;
            Ok(WideHistory { base }.rule())
        }
        (Kind::History, _) => Err(message!(
            "the rule \"{0}\" has History, which goes only with Life's kin and Larger than Life",
            shown
        )),
        _ => Err(message!(
            "the rule \"{0}\" has {1}, which goes only with Life's kin, whose cells see one cell away",
            shown,
            format!("{kind:?}")
        )),
    }
}

/// Refuses a base rule whose cells fade, or whose empty space flashes.
fn check_base(kind: Kind, base: &Rule, shown: &str) -> Result<(), Message> {
    let suffix = format!("{kind:?}");
    if base.states() > 2 {
        Err(message!("the rule \"{0}\" must have a two-state rule before {1}", shown, suffix))
    } else if base.definition().period > 1 {
        Err(message!(
            "the rule \"{0}\" has B0, so to go with {1} it must survive with every neighbour alive",
            shown,
            suffix
        ))
    } else {
        Ok(())
    }
}

/// The suffix in any letter case, and the base rule's spelling, for which a game's name may stand.
fn split(text: &str) -> Option<(Kind, &str)> {
    [Kind::History, Kind::Super, Kind::Investigator].into_iter().find_map(|kind| {
        let name = format!("{kind:?}");
        let (base, suffix) = text.split_at_checked(text.len().checked_sub(name.len())?)?;
        let base = base.trim();
        let spelling = games::spelling_of(base).unwrap_or(base);
        (suffix.eq_ignore_ascii_case(&name) && !base.is_empty()).then_some((kind, spelling))
    })
}

/// The neighbourhood that a sound spelling of a two-state rule names.
fn neighbourhood_of(spelling: &str) -> Neighbourhood {
    let text = spelling.split_whitespace().collect::<String>().to_ascii_lowercase();
    match text.strip_prefix("map").map(str::len) {
        Some(86..) => Neighbourhood::Moore,
        Some(22..) => Neighbourhood::Hexagonal,
        Some(_) => Neighbourhood::VonNeumann,
        None if text.ends_with("ht") => Neighbourhood::Tripod,
        None if text.ends_with('h') => Neighbourhood::Hexagonal,
        None if text.ends_with('v') => Neighbourhood::VonNeumann,
        None => Neighbourhood::Moore,
    }
}

fn print(rule: &Extended) -> String {
    let mut base = rule.base.to_string();
    if neighbourhood_of(&base) != rule.neighbourhood {
        // The base rule's own spelling would lose the neighbourhood. A MAP's length tells it.
        let table = rule.base.written_table().expect("the base is of Life's family");
        base = format!("MAP{}", life::spelling::map_digits(table, rule.neighbourhood));
    } else if rule.base == Rule::life() {
        base = "Life".into();
    }
    format!("{base}{:?}", rule.kind)
}

#[cfg(test)]
mod tests;
