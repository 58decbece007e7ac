//! Reads and prints `Rule 45`, `1D,R2,W6C1E53A8` and `1D,R2,C10,M1,S0,S1,B0,B3`.
//!
//! After `1D,` comes MCell's own spelling, which alone could be taken for Larger than Life.

use super::{Index, RowRule, Rows};
use crate::rule::wording;
use crate::{Message, Rule, message};
use std::fmt;

/// The widest rules, as in MCell.
const MAX_BINARY_RANGE: u32 = 4;
const MAX_TOTALISTIC_RANGE: u32 = 10;
/// A power of 2 that has room for both outcomes of every count.
const TOTALISTIC_OUTCOMES: usize = 64;

pub(in crate::rule) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let text = text.to_ascii_uppercase();
    if is_number(&text) {
        return text.parse::<u8>().ok().map(|number| Err(question(number)));
    }
    if let Some(rest) = text.strip_prefix("RULE") {
        let digits = rest.trim_start_matches([' ', '-', '_']);
        let too_high = |_| message!("the rule \"{0}\" must have a number from 0 to 255", shown);
        return is_number(digits).then(|| digits.parse().map(Rule::elementary).map_err(too_high));
    }
    let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    let rule = match parts.collect::<Vec<_>>()[..] {
        ["1D", range, code] | [range, code] if range.starts_with('R') && code.starts_with('W') => {
            binary(range, &code[1..], shown)
        }
        ["1D", ref parts @ ..] => totalistic(parts, shown),
        _ => return None,
    };
    Some(rule.map(|rule| Rows::rule(rule.into(), 1)))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A bare number may as well be a slip for a rule like Life's, such as 23/3.
fn question(number: u8) -> Message {
    message!(
        "the rule \"{0}\" is only a number: do you mean \"Rule {0}\", in which each row makes the next?",
        u32::from(number)
    )
}

fn range_in(part: Option<&str>, max: u32, shown: &str) -> Result<u32, Message> {
    let range = part.and_then(|part| part.strip_prefix('R')?.parse().ok());
    range.filter(|range| (1..=max).contains(range)).ok_or_else(|| {
        message!("the rule \"{0}\" must start with a range from R1 to R{1}", shown, max)
    })
}

/// `code` is Wolfram's number in hexadecimal.
fn binary(range: &str, code: &str, shown: &str) -> Result<RowRule, Message> {
    let range = range_in(Some(range), MAX_BINARY_RANGE, shown)?;
    let mut outcomes = vec![false; 2 << (2 * range)];
    let max_digits = outcomes.len() / 4;
    let digits: Option<Vec<u32>> =
        code.trim_start_matches('0').chars().rev().map(|digit| digit.to_digit(16)).collect();
    let Some(digits) = digits.filter(|it| !code.is_empty() && it.len() <= max_digits) else {
        return Err(message!(
            "the rule \"{0}\" must have from 1 to {1} hexadecimal digits after W",
            shown,
            max_digits
        ));
    };
    for (index, outcome) in outcomes.iter_mut().enumerate().take(4 * digits.len()) {
        *outcome = digits[index / 4] >> (index % 4) & 1 == 1;
    }
    Ok(RowRule { range, states: 2, index: Index::Binary, outcomes })
}

fn totalistic(parts: &[&str], shown: &str) -> Result<RowRule, Message> {
    let range = range_in(parts.first().copied(), MAX_TOTALISTIC_RANGE, shown)?;
    let (mut states, mut counts_itself) = (2, true);
    let mut outcomes = vec![false; TOTALISTIC_OUTCOMES];
    for part in &parts[1..] {
        let setting = part.split_at_checked(1).filter(|(_, digits)| is_number(digits));
        match setting.and_then(|(letter, digits)| Some((letter, digits.parse::<usize>().ok()?))) {
            Some(("C", count @ ..=256)) => states = count.max(2) as u16,
            Some(("C", _)) => return Err(wording::bad_state_count(shown)),
            Some(("M", flag @ ..=1)) => counts_itself = flag == 1,
            // As in MCell, a count may be more than this range can reach.
            Some((letter @ ("S" | "B"), count))
                if count <= 2 * MAX_TOTALISTIC_RANGE as usize + 1 =>
            {
                outcomes[2 * count + usize::from(letter == "S")] = true;
            }
            _ => {
                return Err(message!(
                    "the rule \"{0}\" must be written like 1D,R2,C0,M1,S2,S4,B2,B4, with counts up to 21",
                    shown
                ));
            }
        }
    }
    Ok(RowRule { range, states, index: Index::Totalistic { counts_itself }, outcomes })
}

impl fmt::Display for RowRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.number() {
            return write!(f, "Rule {number}");
        }
        write!(f, "1D,R{}", self.range)?;
        let Index::Totalistic { counts_itself } = self.index else {
            let digit = |four: &[bool]| four.iter().rev().fold(0, |n, &bit| 2 * n + u8::from(bit));
            f.write_str(",W")?;
            return self.outcomes.rchunks(4).try_for_each(|four| write!(f, "{:X}", digit(four)));
        };
        let states = if self.states == 2 { 0 } else { self.states };
        write!(f, ",C{states},M{}", u8::from(counts_itself))?;
        for (letter, own) in [('S', 1), ('B', 0)] {
            for count in (0..TOTALISTIC_OUTCOMES / 2).filter(|it| self.outcomes[2 * it + own]) {
                write!(f, ",{letter}{count}")?;
            }
        }
        Ok(())
    }
}
