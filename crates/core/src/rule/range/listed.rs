//! Reads the neighbourhoods that are spelt cell by cell in hexadecimal: `N@` and `NW`.

use super::parse::Cause;
use super::{Neighbourhood, Shape};
use crate::Tiling;

/// Reads a bit for each cell but the centre.
pub fn mask(text: &str, range: u32) -> Result<Neighbourhood, Cause> {
    let (text, tiling) = split_tiling(text);
    let digits = digits(text)?;
    let wanted = cells_within(range) / 4;
    if digits.len() != wanted {
        return Err(Cause::MaskLength { wanted, found: digits.len() });
    }
    let bits = digits.into_iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit as i8 >> bit & 1));
    let mut weights: Vec<i8> = bits.collect();
    weights.insert(weights.len() / 2, 1);
    Ok(Neighbourhood { shape: Shape::Listed(weights), range, tiling })
}

/// Reads one digit for each cell, or two. The top bit is a sign.
pub fn weights(text: &str, range: u32) -> Result<Neighbourhood, Cause> {
    let (text, tiling) = split_tiling(text);
    let digits = digits(text)?;
    let signed =
        |value: u8, sign: u8| if value < sign { value as i8 } else { -((value - sign) as i8) };
    let cells = cells_within(range);
    let weights = if digits.len() == cells {
        digits.into_iter().map(|digit| signed(digit, 0x8)).collect()
    } else if digits.len() == 2 * cells {
        digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 0x80)).collect()
    } else {
        return Err(Cause::WeightsLength { cells, found: digits.len() });
    };
    Ok(Neighbourhood { shape: Shape::Listed(weights), range, tiling })
}

/// Reads one digit for each state.
pub fn state_weights(text: &str, states: u16) -> Result<Vec<u8>, Cause> {
    let weights = digits(text)?;
    if weights.len() != usize::from(states) {
        Err(Cause::StateWeightsLength { states: states.into(), found: weights.len() })
    } else if weights[0] != 0 {
        Err(Cause::WeightOfEmptySpace)
    } else {
        Ok(weights)
    }
}

/// What follows the N, with any digits in lower case, so that they stand apart from the letters.
pub fn spelling(name: &str) -> String {
    let (letter, rest) = name.split_at(1);
    let (digits, _) = split_tiling(rest);
    format!("{letter}{}{}", digits.to_ascii_lowercase(), &rest[digits.len()..])
}

fn cells_within(range: u32) -> usize {
    (2 * range as usize + 1).pow(2)
}

fn split_tiling(text: &str) -> (&str, Tiling) {
    match (text.strip_suffix('H'), text.strip_suffix('L')) {
        (Some(digits), _) => (digits, Tiling::Hexagonal),
        (_, Some(digits)) => (digits, Tiling::Triangular),
        _ => (text, Tiling::Square),
    }
}

fn digits(text: &str) -> Result<Vec<u8>, Cause> {
    let digit = |symbol: char| symbol.to_digit(16).ok_or(Cause::NotHexadecimal(symbol));
    text.chars().map(|symbol| Ok(digit(symbol)? as u8)).collect()
}
