//! Reads and writes B/S, Hensel, hexagonal, MAP and Generations spellings.

use super::arrangements::{Arrangements, Notation};
use super::{BitLogic, Counts, LifeRule, Neighbourhood, Table};
use crate::rule::wording::{bad_state_count, fading_with_b0};
use crate::{Message, message};
use base64::engine::general_purpose::STANDARD_NO_PAD;
use base64::{Engine, alphabet, engine};

/// Why a text was refused, or `None` if it was not meant as a rule of this family.
type Cause = Option<Message>;

fn misshapen(shown: &str) -> Cause {
    Some(message!("the rule \"{0}\" must give birth and survival once each, like B3/S23", shown))
}

/// The table, the number of states, and the neighbourhood that a suffix names.
type Parsed = (Table, u16, Neighbourhood);

pub fn parse(text: &str, shown: &str) -> Result<Parsed, Cause> {
    let text: String = text.split_whitespace().collect();
    let (table, states, neighbourhood) = match text.split_at_checked(3) {
        Some((prefix, map)) if prefix.eq_ignore_ascii_case("MAP") => parse_map(map, shown)?,
        _ => parse_conditions(&text.to_ascii_lowercase(), shown)?,
    };
    if states > 2 && table.get(0) {
        return Err(Some(fading_with_b0(shown)));
    }
    Ok((table, states, neighbourhood))
}

pub fn parse_states(text: &str, shown: &str) -> Result<u16, Message> {
    let digits = text.strip_prefix(['c', 'g']).unwrap_or(text);
    let states = digits.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| bad_state_count(shown))
}

fn parse_map(text: &str, shown: &str) -> Result<Parsed, Message> {
    use Neighbourhood::{Hexagonal, Moore, VonNeumann};
    let decoder = engine::GeneralPurpose::new(
        &alphabet::STANDARD,
        engine::general_purpose::NO_PAD.with_decode_allow_trailing_bits(true),
    );
    let faulty =
        || message!("the rule \"{0}\" must have 86, 22 or 6 base64 characters after MAP", shown);
    // A slash is a base64 digit too, so only the length tells where a state count starts.
    for (neighbourhood, length) in [(Moore, 86), (Hexagonal, 22), (VonNeumann, 6)] {
        let Some((digits, rest)) = text.split_at_checked(length) else { continue };
        let states = match rest.trim_start_matches('=') {
            "" => 2,
            rest => parse_states(rest.strip_prefix('/').ok_or_else(faulty)?, shown)?,
        };
        let bytes = decoder.decode(digits).map_err(|_| faulty())?;
        let cells = neighbourhood.mask() | Table::CENTRE;
        let table = Table::from_fn(|square| {
            let counted = (0..9).rev().filter(|bit| cells >> bit & 1 == 1);
            let index = counted.fold(0, |index, bit| index << 1 | square >> bit & 1);
            bytes[index / 8] >> (7 - index % 8) & 1 == 1
        });
        return Ok((table, states, Moore));
    }
    Err(faulty())
}

/// Reads every lower-case spelling that lists birth and survival conditions.
fn parse_conditions(text: &str, shown: &str) -> Result<Parsed, Cause> {
    // Catagolue puts the states first, as in `g4b2s345`.
    if let Some(rest) = text.strip_prefix('g')
        && let Some(end) = rest.find('b').filter(|&end| end > 0)
        && rest[..end].bytes().all(|byte| byte.is_ascii_digit())
    {
        let (table, _, neighbourhood) = parse_conditions(&rest[end..], shown)?;
        return Ok((table, parse_states(&rest[..end], shown)?, neighbourhood));
    }
    // The name of a rule table, such as `Turmite_10n`, is no misspelt list of conditions.
    if text.bytes().take_while(u8::is_ascii_lowercase).count() > 2 {
        return Err(None);
    }
    let (text, neighbourhood) = split_neighbourhood(text);
    let mut parts: Vec<&str> = text.split(['/', '_']).collect();
    let states = if parts.len() == 3 { parts.pop() } else { None };
    let (birth, survival) = match parts[..] {
        [both] => match both.rfind(['b', 's']) {
            Some(0) if both.starts_with('b') => (both, ""),
            Some(0) => ("", both),
            Some(second) => birth_then_survival(&both[..second], &both[second..]),
            None => return Err(None),
        },
        [first, second] => birth_then_survival(first, second),
        _ => return Err(misshapen(shown)),
    };
    if parts.len() == 2 && (birth.starts_with('s') || survival.starts_with('b')) {
        return Err(misshapen(shown));
    }
    let birth = parse_list(birth.strip_prefix('b').unwrap_or(birth), neighbourhood, shown)?;
    let survival =
        parse_list(survival.strip_prefix('s').unwrap_or(survival), neighbourhood, shown)?;
    let table = if let Some(notation) = Notation::of(neighbourhood) {
        notation.table(birth, survival)
    } else {
        let mask = |list: Arrangements| (0..9).filter(|&n| list.0[n] != 0).map(|n| 1 << n).sum();
        Counts { birth: mask(birth), survival: mask(survival), neighbourhood }.table()
    };
    Ok((table, states.map_or(Ok(2), |states| parse_states(states, shown))?, neighbourhood))
}

fn split_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    use Neighbourhood::{Hexagonal, Moore, Tripod, VonNeumann};
    [("v", VonNeumann), ("h", Hexagonal), ("ht", Tripod)]
        .into_iter()
        .find_map(|(suffix, neighbourhood)| Some((text.strip_suffix(suffix)?, neighbourhood)))
        .unwrap_or((text, Moore))
}

/// With no B or S to say otherwise, survival comes first.
pub fn birth_then_survival<'a>(first: &'a str, second: &'a str) -> (&'a str, &'a str) {
    if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    }
}

/// Reads a list such as `2-ak34q`.
fn parse_list(
    text: &str,
    neighbourhood: Neighbourhood,
    shown: &str,
) -> Result<Arrangements, Cause> {
    let mut list = Arrangements::default();
    let mut rest = text;
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(10).ok_or(None)?;
        if count > neighbourhood.size() {
            return Err(Some(message!(
                "the rule \"{0}\" counts {1} neighbours, but a cell has only {2}",
                shown,
                count,
                neighbourhood.size()
            )));
        }
        let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |end| end + 1);
        list.0[count as usize] |= match Notation::of(neighbourhood) {
            Some(notation) => parse_letters(notation, count as usize, &rest[1..end], shown)?,
            None if end == 1 => 1,
            None => {
                return Err(Some(message!(
                    "the rule \"{0}\" has letters, which do not go with {1}",
                    shown,
                    neighbourhood.suffix()
                )));
            }
        };
        rest = &rest[end..];
    }
    Ok(list)
}

fn parse_letters(notation: &Notation, count: usize, text: &str, shown: &str) -> Result<u16, Cause> {
    let letters = text.strip_prefix('-').unwrap_or(text);
    let mut classes = 0;
    for letter in letters.chars() {
        if !letter.is_ascii_lowercase() {
            return Err(misshapen(shown));
        }
        classes |= notation.class(count, letter as u8).ok_or_else(|| {
            message!(
                "the rule \"{0}\" has the letter {2} after {1}, which names no arrangement of {1} cells",
                shown,
                count,
                letter
            )
        })?;
    }
    match text {
        "-" => Err(Some(message!("the rule \"{0}\" has a minus with no letters after it", shown))),
        _ if text.is_empty() || text.starts_with('-') => Ok(notation.every_class(count) & !classes),
        _ => Ok(classes),
    }
}

/// The spelling that Golly uses, or LifeViewer's for what Golly lacks.
pub(super) fn print(rule: &LifeRule) -> String {
    let BitLogic { states, neighbourhood, .. } = rule.logic;
    let table = rule.table;
    let (birth, survival) = match (rule.counts, Notation::of(neighbourhood)) {
        (Some(counts), _) => (digits(counts.birth), digits(counts.survival)),
        (None, Some(notation)) if notation.can_spell(table) => {
            (lettered(notation, table, 0), lettered(notation, table, Table::CENTRE))
        }
        _ if states == 2 => return format!("MAP{}", map_digits(table, Neighbourhood::Moore)),
        _ => return table.spelling(states),
    };
    match states {
        2 => format!("B{birth}/S{survival}{}", neighbourhood.suffix()),
        _ => format!("{survival}/{birth}/{states}{}", neighbourhood.suffix()),
    }
}

fn digits(counts: u16) -> String {
    (0..9).filter(|count| counts >> count & 1 == 1).map(|count| char::from(b'0' + count)).collect()
}

fn lettered(notation: &Notation, table: Table, centre: usize) -> String {
    let mut text = String::new();
    for (count, classes) in notation.arrangements(table, centre).0.into_iter().enumerate() {
        if classes == 0 {
            continue;
        }
        let listed = notation.letters(classes);
        let excluded = notation.letters(notation.every_class(count) & !classes);
        text += &match (listed.len(), excluded.len()) {
            (_, 0) => count.to_string(),
            (kept, left_out) if left_out + 1 < kept => format!("{count}-{excluded}"),
            _ => format!("{count}{listed}"),
        };
    }
    text
}

impl Table {
    /// A spelling of the rule with this table and so many states, though not always the shortest.
    pub fn spelling(self, states: u16) -> String {
        format!("MAP{}/{states}", map_digits(self, Neighbourhood::Moore))
    }
}

/// The digits of a MAP, with a bit for each way of filling a cell and a neighbourhood.
pub fn map_digits(table: Table, neighbourhood: Neighbourhood) -> String {
    let cells = neighbourhood.mask() | Table::CENTRE;
    let squares: Vec<usize> = (0..Table::SIZE).filter(|square| square & !cells == 0).collect();
    let byte = |eight: &[usize]| {
        eight.iter().fold(0, |byte: u8, &square| byte << 1 | u8::from(table.get(square)))
    };
    STANDARD_NO_PAD.encode(squares.chunks(8).map(byte).collect::<Vec<_>>())
}
