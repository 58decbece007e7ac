//! Reads and writes such as `Lenia,R18,T10,M0.26,S0.036,B1,2/3,K2,G2`.

use super::{Core, Growth, Parameters};
use crate::{Message, Rule, message, shortened};
use std::collections::BTreeMap;
use std::fmt;

/// A ring's height is written as a fraction if its denominator is no greater. Chan's are twelfths.
const MAX_DENOMINATOR: u32 = 24;

pub fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let (name, terms) = text.split_once(',')?;
    let is_lenia = name.trim().eq_ignore_ascii_case("Lenia");
    is_lenia.then(|| read_terms(terms, shown)?.rule_shown_as(shown))
}

/// Reads a number such as `0.5` or `2/3`.
pub fn parse_fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let number = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?;
    // Adding zero turns −0 into 0, which would otherwise be a second spelling.
    number.is_finite().then_some(number + 0.0)
}

fn read_terms(terms: &str, shown: &str) -> Result<Parameters, Message> {
    let mut numbers = BTreeMap::new();
    let mut rings = Vec::new();
    let mut letter = ' ';
    for term in terms.split(',').map(str::trim) {
        let misplaced = || {
            message!(
                "the rule \"{0}\" has \"{1}\" where R, T, M, S, B, K or G and a number should be",
                shown,
                shortened(term)
            )
        };
        let after_letter = term.strip_prefix(|first| "RTMSBKGrtmsbkg".contains(first));
        let digits = after_letter.unwrap_or(term).trim_start_matches([' ', '=']);
        let number = parse_fraction(digits).ok_or_else(misplaced)?;
        if after_letter.is_some() {
            letter = char::from(term.as_bytes()[0].to_ascii_uppercase());
            if numbers.insert(letter, number).is_some() {
                return Err(message!("the rule \"{0}\" has {1} twice", shown, letter));
            }
        } else if letter != 'B' {
            return Err(misplaced());
        }
        if letter == 'B' && rings.len() <= super::MAX_RINGS {
            rings.push(number);
        }
    }
    let required = |letter: char| {
        numbers.get(&letter).copied().ok_or_else(|| {
            let example = Parameters::default().to_string();
            message!("the rule \"{0}\" has no {1}; write one like {2}", shown, letter, example)
        })
    };
    let place_of_shape = |letter: char, shapes: usize| {
        let number = numbers.get(&letter).copied().unwrap_or(1.0);
        (1..=shapes).position(|shape| shape as f64 == number).ok_or_else(|| {
            message!("the rule \"{0}\" must have {1} from {2} to {3}", shown, letter, '1', shapes)
        })
    };
    let radius = required('R')?;
    if radius.fract() != 0.0 {
        return Err(message!("the rule \"{0}\" must have a whole number after R", shown));
    }
    Ok(Parameters {
        radius: radius as u32,
        slowness: required('T')?,
        centre: required('M')?,
        width: required('S')?,
        rings: if rings.is_empty() { vec![1.0] } else { rings },
        core: Core::ALL[place_of_shape('K', Core::ALL.len())?],
        growth: Growth::ALL[place_of_shape('G', Growth::ALL.len())?],
    })
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lenia,R{},T{},M{},S{}", self.radius, self.slowness, self.centre, self.width)?;
        if self.rings != [1.0] {
            let heights: Vec<String> = self.rings.iter().copied().map(as_fraction).collect();
            write!(f, ",B{}", heights.join(","))?;
        }
        if self.core != Core::Polynomial {
            write!(f, ",K{}", self.core as u8 + 1)?;
        }
        if self.growth != Growth::Polynomial {
            write!(f, ",G{}", self.growth as u8 + 1)?;
        }
        Ok(())
    }
}

fn as_fraction(height: f64) -> String {
    let mut fractions =
        (1..=MAX_DENOMINATOR).map(f64::from).map(|below| ((height * below).round(), below));
    match fractions.find(|&(above, below)| above / below == height) {
        Some((above, below)) if below > 1.0 => format!("{above}/{below}"),
        _ => height.to_string(),
    }
}
