//! Reads and writes a base rule with its suffix.

use super::{Extended, Kind};
use crate::rule::life::{LifeFamily, Neighbourhood, Table};
use crate::rule::{Family, games};
use crate::{Message, Rule, message};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use std::fmt;

/// `None` unless the text is a rule of Life's family with one of the suffixes.
pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Extended, Message>> {
    let (kind, spelling) = split(text)?;
    let base = match LifeFamily.parse(spelling, shown)? {
        Ok(base) => base,
        Err(complaint) => return Some(Err(complaint)),
    };
    let logic = base.bit_logic()?.clone();
    Some(if logic.states > 2 {
        Err(message!(
            "the rule \"{0}\" must have a two-state rule before {1}",
            shown,
            kind.suffix()
        ))
    } else if logic.alternates {
        Err(message!(
            "the rule \"{0}\" has B0, so to go with {1} it must survive with every neighbour alive",
            shown,
            kind.suffix()
        ))
    } else {
        let neighbourhood = match neighbourhood_of(spelling) {
            // No MAP has this one, so it can be kept only if the base rule keeps it.
            Neighbourhood::Tripod => logic.neighbourhood,
            named => named,
        };
        Ok(Extended { kind, base, logic, neighbourhood })
    })
}

/// The suffix in any letter case, and the base rule's spelling, for which a game's name may stand.
fn split(text: &str) -> Option<(Kind, &str)> {
    Kind::ALL.into_iter().find_map(|kind| {
        let (base, suffix) = text.split_at_checked(text.len().checked_sub(kind.suffix().len())?)?;
        let base = base.trim();
        let spelling = games::spelling_of(base).unwrap_or(base);
        (suffix.eq_ignore_ascii_case(kind.suffix()) && !base.is_empty()).then_some((kind, spelling))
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

impl fmt::Display for Extended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = self.base.to_string();
        if neighbourhood_of(&base) != self.neighbourhood {
            // The base rule's own spelling would lose the neighbourhood. A MAP's length tells it.
            write!(f, "MAP{}", self.map_digits())?;
        } else if self.base == Rule::life() {
            f.write_str("Life")?;
        } else {
            f.write_str(&base)?;
        }
        f.write_str(self.kind.suffix())
    }
}

impl Extended {
    /// The base rule as it was written, with a bit for each way of filling the neighbourhood.
    fn map_digits(&self) -> String {
        let table = self.base.written_table().expect("the base is of Life's family");
        let cells = self.neighbourhood.mask() | Table::CENTRE;
        let squares: Vec<usize> = (0..Table::SIZE).filter(|square| square & !cells == 0).collect();
        let byte = |eight: &[usize]| {
            eight.iter().fold(0, |byte: u8, &square| byte << 1 | u8::from(table.get(square)))
        };
        STANDARD_NO_PAD.encode(squares.chunks(8).map(byte).collect::<Vec<_>>())
    }
}
