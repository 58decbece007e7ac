//! General binary and Neumann binary, which list what comes of every arrangement of neighbours.

use super::fields;
use super::tree::SumRule;
use crate::prelude::*;
use crate::read::text::{is_digit, symbols, unexpected};

/// From north. In General binary the first is worth 1, and each other twice the one before.
const CLOCKWISE: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Reads `C0,NN,S3babbabbabba3b,B7ab3aba3b`, in whose runs `b` is an arrangement that gives life.
pub fn general(rule: &str, _: u8, draft: &mut Draft) -> Result<String, Cause> {
    let (mut states, mut has_corners) = (2, true);
    let (mut birth, mut survival) = (Vec::new(), Vec::new());
    fields::for_each(rule, &["C", "N", "S", "B"], |tag, value| {
        match (tag, value) {
            ("C", _) => states = fields::states(tag, value)?,
            ("S", _) => survival = expanded(tag, value)?,
            ("B", _) => birth = expanded(tag, value)?,
            (_, "M" | "m" | "N" | "n") => has_corners = value.eq_ignore_ascii_case("M"),
            _ => return Err(unexpected(value, message!("M or N after N"))),
        }
        Ok(())
    })?;
    let around = CLOCKWISE.into_iter().step_by(if has_corners { 1 } else { 2 });
    let weights = Vec::from_iter(around.zip(0..).map(|((x, y), bit)| (Point::new(x, y), 1 << bit)));
    if [&birth, &survival].iter().any(|list| list.iter().skip(1 << weights.len()).any(|&it| it)) {
        warn_of_surplus(1 << weights.len(), draft);
    }
    let lives = |arrangement: i32, is_alive| {
        if is_alive { &survival } else { &birth }.get(arrangement as usize) == Some(&true)
    };
    fields::by_weights(&weights, lives, states, draft)
}

/// Reads runs such as `3ab`.
fn expanded(tag: &str, runs: &str) -> Result<Vec<bool>, Cause> {
    /// MCell passes over a list that is a little too long.
    const MAX_LENGTH: usize = 1024;
    let faulty = |run| unexpected(run, message!("up to 256 of a and b after {0}, like 3ab", tag));
    let mut list = Vec::new();
    for run in runs.split_inclusive(|symbol| !is_digit(symbol)) {
        let count = run.strip_suffix(['a', 'b', 'A', 'B']).ok_or_else(|| faulty(run))?;
        let count = if count.is_empty() { Some(1) } else { count.parse().ok() };
        let count = count.filter(|count| (1..=MAX_LENGTH - list.len()).contains(count));
        list.resize(list.len() + count.ok_or_else(|| faulty(run))?, run.ends_with(['b', 'B']));
    }
    Ok(list)
}

fn warn_of_surplus(arrangements: usize, draft: &mut Draft) {
    draft.warn(message!(
        "the rule lists more than its {0} arrangements, and the rest were left out",
        arrangements
    ));
}

/// Reads the number of states, and then a next state for each arrangement. Missing ones are 0.
///
/// An arrangement's number has a digit for the cell itself, and then for N, E, S and W.
pub fn neumann(rule: &str, _: u8, draft: &mut Draft) -> Result<String, Cause> {
    let mut digits = symbols(rule);
    let Some(states @ 2..=4) = digits.next().and_then(|digit| digit.to_digit(10)) else {
        return Err(unexpected(rule, message!("a rule that starts with 2, 3 or 4")));
    };
    let state = |digit: char| {
        let faulty =
            || unexpected(&digit.to_string(), message!("a state from 0 to {0}", states - 1));
        digit.to_digit(states).map(|state| state as u8).ok_or_else(faulty)
    };
    let mut table = digits.map(state).collect::<Result<Vec<u8>, Cause>>()?;
    let [west, south, east, north, own, all] = [0, 1, 2, 3, 4, 5].map(|at| states.pow(at) as i32);
    if table.len() > all as usize {
        warn_of_surplus(all as usize, draft);
    }
    table.resize(all as usize, 0);
    let next_state = |state: usize, sum: i32| table[state * own as usize + sum as usize];
    if states == 2 {
        let sides = CLOCKWISE.into_iter().step_by(2).map(|(x, y)| Point::new(x, y));
        let weights = Vec::from_iter(sides.zip([north, east, south, west]));
        let lives = |sum, is_alive: bool| next_state(is_alive.into(), sum) == 1;
        return fields::by_weights(&weights, lives, 2, draft);
    }
    if table[0] != 0 {
        return Err(fields::fills_empty_space());
    }
    let rule = SumRule {
        state_weights: &[0, 1, 2, 3][..states as usize],
        place_weights: &[north, west, east, south],
        next_state: &next_state,
    };
    rule.supply_to(draft, "Neumann binary rule")
}
