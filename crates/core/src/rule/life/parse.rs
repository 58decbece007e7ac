//! Reads B/S, Hensel, hexagonal, MAP and Generations spellings.

use super::arrangements::{Arrangements, Notation};
use super::{Counts, Neighbourhood, Table};
use crate::{Message, message};
use base64::{Engine, alphabet, engine};

pub enum Cause {
    Unsupported,
    TooManyNeighbours { count: u32, most: u32 },
    UnknownLetter { count: usize, letter: char },
    LoneMinus,
    NoLetters(Neighbourhood),
    Shape,
    States,
    FadingWithB0,
    Map,
}

impl Cause {
    /// `None` if the text was not meant as a rule of this family.
    pub fn message(self, text: &str) -> Option<Message> {
        Some(match self {
            Cause::Unsupported => return None,
            Cause::TooManyNeighbours { count, most } => message!(
                "the rule \"{0}\" counts {1} neighbours, but a cell has only {2}",
                text,
                count,
                most
            ),
            Cause::UnknownLetter { count, letter } => message!(
                "the rule \"{0}\" has the letter {2} after {1}, which names no arrangement of {1} cells",
                text,
                count,
                letter
            ),
            Cause::LoneMinus => {
                message!("the rule \"{0}\" has a minus with no letters after it", text)
            }
            Cause::NoLetters(neighbourhood) => message!(
                "the rule \"{0}\" has letters, which do not go with {1}",
                text,
                neighbourhood.suffix()
            ),
            Cause::Shape => message!(
                "the rule \"{0}\" must give birth and survival once each, like B3/S23",
                text
            ),
            Cause::States => message!("the rule \"{0}\" must have from 2 to 256 states", text),
            Cause::FadingWithB0 => message!(
                "the rule \"{0}\" has B0, which a rule with more than two states cannot have",
                text
            ),
            Cause::Map => {
                message!("the rule \"{0}\" must have 86, 22 or 6 base64 characters after MAP", text)
            }
        })
    }
}

/// The table, the number of states, and the neighbourhood that a suffix names.
type Parsed = (Table, u16, Neighbourhood);

pub fn parse(text: &str) -> Result<Parsed, Cause> {
    let text: String = text.split_whitespace().collect();
    let (table, states, neighbourhood) = match text.split_at_checked(3) {
        Some((prefix, map)) if prefix.eq_ignore_ascii_case("MAP") => parse_map(map)?,
        _ => parse_conditions(&text.to_ascii_lowercase())?,
    };
    if states > 2 && table.get(0) {
        return Err(Cause::FadingWithB0);
    }
    Ok((table, states, neighbourhood))
}

fn parse_states(text: &str) -> Result<u16, Cause> {
    let digits = text.strip_prefix(['c', 'g']).unwrap_or(text);
    digits.parse().ok().filter(|states| (2..=256).contains(states)).ok_or(Cause::States)
}

fn parse_map(text: &str) -> Result<Parsed, Cause> {
    use Neighbourhood::{Hexagonal, Moore, VonNeumann};
    let decoder = engine::GeneralPurpose::new(
        &alphabet::STANDARD,
        engine::general_purpose::NO_PAD.with_decode_allow_trailing_bits(true),
    );
    // A slash is a base64 digit too, so only the length tells where a state count starts.
    for (neighbourhood, length) in [(Moore, 86), (Hexagonal, 22), (VonNeumann, 6)] {
        let Some((digits, rest)) = text.split_at_checked(length) else { continue };
        let states = match rest.trim_start_matches('=') {
            "" => 2,
            rest => parse_states(rest.strip_prefix('/').ok_or(Cause::Map)?)?,
        };
        let bytes = decoder.decode(digits).map_err(|_| Cause::Map)?;
        let cells = neighbourhood.mask() | Table::CENTRE;
        let table = Table::from_fn(|square| {
            let counted = (0..9).rev().filter(|bit| cells >> bit & 1 == 1);
            let index = counted.fold(0, |index, bit| index << 1 | square >> bit & 1);
            bytes[index / 8] >> (7 - index % 8) & 1 == 1
        });
        return Ok((table, states, Moore));
    }
    Err(Cause::Map)
}

/// Reads every lower-case spelling that lists birth and survival conditions.
fn parse_conditions(text: &str) -> Result<Parsed, Cause> {
    // Catagolue puts the states first, as in `g4b2s345`.
    if let Some(rest) = text.strip_prefix('g')
        && let Some(end) = rest.find('b').filter(|&end| end > 0)
        && rest[..end].bytes().all(|byte| byte.is_ascii_digit())
    {
        let (table, _, neighbourhood) = parse_conditions(&rest[end..])?;
        return Ok((table, parse_states(&rest[..end])?, neighbourhood));
    }
    // The name of a rule table, such as `Turmite_10n`, is no misspelt list of conditions.
    if text.bytes().take_while(u8::is_ascii_lowercase).count() > 2 {
        return Err(Cause::Unsupported);
    }
    let (text, neighbourhood) = split_neighbourhood(text);
    let mut parts: Vec<&str> = text.split(['/', '_']).collect();
    let states = if parts.len() == 3 { parts.pop() } else { None };
    let (birth, survival) = match parts[..] {
        [both] => match both.rfind(['b', 's']) {
            Some(0) if both.starts_with('b') => (both, ""),
            Some(0) => ("", both),
            Some(second) => birth_then_survival(&both[..second], &both[second..]),
            None => return Err(Cause::Unsupported),
        },
        [first, second] => birth_then_survival(first, second),
        _ => return Err(Cause::Shape),
    };
    if parts.len() == 2 && (birth.starts_with('s') || survival.starts_with('b')) {
        return Err(Cause::Shape);
    }
    let birth = parse_list(birth.strip_prefix('b').unwrap_or(birth), neighbourhood)?;
    let survival = parse_list(survival.strip_prefix('s').unwrap_or(survival), neighbourhood)?;
    let table = if let Some(notation) = Notation::of(neighbourhood) {
        notation.table(birth, survival)
    } else {
        let mask = |list: Arrangements| (0..9).filter(|&n| list.0[n] != 0).map(|n| 1 << n).sum();
        Counts { birth: mask(birth), survival: mask(survival), neighbourhood }.table()
    };
    Ok((table, states.map_or(Ok(2), parse_states)?, neighbourhood))
}

fn split_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    use Neighbourhood::{Hexagonal, Moore, Tripod, VonNeumann};
    [("v", VonNeumann), ("h", Hexagonal), ("ht", Tripod)]
        .into_iter()
        .find_map(|(suffix, neighbourhood)| Some((text.strip_suffix(suffix)?, neighbourhood)))
        .unwrap_or((text, Moore))
}

/// With no B or S to say otherwise, survival comes first.
fn birth_then_survival<'a>(first: &'a str, second: &'a str) -> (&'a str, &'a str) {
    if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    }
}

/// Reads a list such as `2-ak34q`.
fn parse_list(text: &str, neighbourhood: Neighbourhood) -> Result<Arrangements, Cause> {
    let mut list = Arrangements::default();
    let mut rest = text;
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(10).ok_or(Cause::Unsupported)?;
        if count > neighbourhood.size() {
            return Err(Cause::TooManyNeighbours { count, most: neighbourhood.size() });
        }
        let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |end| end + 1);
        list.0[count as usize] |= match Notation::of(neighbourhood) {
            Some(notation) => parse_letters(notation, count as usize, &rest[1..end])?,
            None if end == 1 => 1,
            None => return Err(Cause::NoLetters(neighbourhood)),
        };
        rest = &rest[end..];
    }
    Ok(list)
}

fn parse_letters(notation: &Notation, count: usize, text: &str) -> Result<u16, Cause> {
    let letters = text.strip_prefix('-').unwrap_or(text);
    let mut classes = 0;
    for letter in letters.chars() {
        if !letter.is_ascii_lowercase() {
            return Err(Cause::Shape);
        }
        classes |=
            notation.class(count, letter as u8).ok_or(Cause::UnknownLetter { count, letter })?;
    }
    match text {
        "-" => Err(Cause::LoneMinus),
        _ if text.is_empty() || text.starts_with('-') => Ok(notation.every_class(count) & !classes),
        _ => Ok(classes),
    }
}
