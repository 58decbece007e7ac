//! Weighted Life and Weighted Generations, in which some neighbours count for more than others.

use super::fields::{self, number};
use super::tree::SumRule;
use crate::prelude::*;
use crate::read::text::unexpected;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The cell and its neighbours, in reading order.
const PLACES: [&str; 9] = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];
const LIFE_WEIGHTS: RangeInclusive<i32> = -9_999..=9_999;
const SUMS: RangeInclusive<i32> = -99_999..=99_999;

const GENERATIONS_STATES: RangeInclusive<i32> = 2..=32;
const GENERATIONS_WEIGHTS: RangeInclusive<i32> = 0..=15;

/// `NW1,NN2,…,SE1,HI0,RS2,RS3,RB3` is a rule of Life's family, whatever its weights.
pub fn life(rule: &str, _: u8, draft: &mut Draft) -> Result<String, Cause> {
    let mut weights = [1, 1, 1, 1, 0, 1, 1, 1, 1];
    let mut states = 2;
    let (mut birth, mut survival) = (BTreeSet::new(), BTreeSet::new());
    fields::for_each(rule, &[&PLACES[..], &["HI", "RS", "RB"]].concat(), |tag, value| {
        match (tag, PLACES.iter().position(|&place| place == tag)) {
            (_, Some(place)) => weights[place] = number(tag, value, LIFE_WEIGHTS)?,
            ("RS", _) => _ = survival.insert(number(tag, value, SUMS)?),
            ("RB", _) => _ = birth.insert(number(tag, value, SUMS)?),
            _ => states = fields::states(tag, value)?,
        }
        Ok(())
    })?;
    if birth.remove(&0) {
        draft.warn(message!("RB0 was left out of the rule, as MCell leaves it out"));
    }
    // MCell takes a negative sum for 0.
    let lives =
        |sum: i32, is_alive| if is_alive { &survival } else { &birth }.contains(&sum.max(0));
    let weights = Vec::from_iter(Rect::centred(3, 3).points().zip(weights));
    fields::by_weights(&weights, lives, states, draft)
}

/// Each neighbour adds its place's weight times its state's, fading or not.
struct Generations {
    state_weights: Vec<i32>,
    /// In reading order.
    place_weights: [i32; 8],
    birth: BTreeSet<i32>,
    survival: BTreeSet<i32>,
}

/// Reads `WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS6;7,RB4`.
pub fn generations(rule: &str, _: u8, draft: &mut Draft) -> Result<String, Cause> {
    let mut states = 2;
    let mut read = Generations {
        state_weights: Vec::new(),
        place_weights: [1; 8],
        birth: BTreeSet::new(),
        survival: BTreeSet::new(),
    };
    fields::for_each(rule, &["WeightedGen", "C", "SW", "PW", "RS", "RB"], |tag, value| {
        let list = |allowed: RangeInclusive<i32>| -> Result<Vec<i32>, Cause> {
            value.split_terminator(';').map(|item| number(tag, item, allowed.clone())).collect()
        };
        match tag {
            "C" => states = number(tag, value, GENERATIONS_STATES)?,
            "SW" => read.state_weights = list(GENERATIONS_WEIGHTS)?,
            "PW" => {
                let eight = list(GENERATIONS_WEIGHTS)?.try_into();
                read.place_weights =
                    eight.map_err(|_| unexpected(value, message!("8 weights after PW")))?;
            }
            "RS" => read.survival.extend(list(SUMS)?),
            "RB" => read.birth.extend(list(SUMS)?),
            _ if value.is_empty() => {}
            _ => return Err(unexpected(value, message!("a comma after WeightedGen"))),
        }
        Ok(())
    })?;
    read.state_weights.resize(states as usize, 0);
    if read.birth.contains(&read.sum_among(read.state_weights[0])) && states > 2 {
        return Err(fields::fills_empty_space());
    }
    match read.state_weights[..] {
        [dead, alive] => read.as_life(dead, alive, draft),
        [0, ..] => Ok(read.as_larger_than_life()),
        _ => read.as_rule_file(draft),
    }
}

impl Generations {
    /// The sum when every neighbour is in a state of this weight.
    fn sum_among(&self, state_weight: i32) -> i32 {
        state_weight * self.place_weights.iter().sum::<i32>()
    }

    fn sums_for(&self, is_alive: bool) -> &BTreeSet<i32> {
        if is_alive { &self.survival } else { &self.birth }
    }

    fn as_life(&self, dead: i32, alive: i32, draft: &mut Draft) -> Result<String, Cause> {
        let around = Rect::centred(3, 3).points().filter(|&offset| offset != Point::default());
        let gains = Vec::from_iter(around.zip(self.place_weights.map(|it| it * (alive - dead))));
        let lives =
            |gain, is_alive| self.sums_for(is_alive).contains(&(self.sum_among(dead) + gain));
        fields::by_weights(&gains, lives, 2, draft)
    }

    fn as_larger_than_life(&self) -> String {
        // The notation refuses a sum that cannot come about.
        let highest = self.sum_among(self.state_weights.iter().copied().fold(0, i32::max));
        let [survival, birth] = [&self.survival, &self.birth]
            .map(|sums| Vec::from_iter(sums.range(0..=highest).map(i32::to_string)).join(","));
        // The top bit of a place's weight is a sign.
        let width = if self.place_weights.iter().all(|&weight| weight < 8) { 1 } else { 2 };
        let (before, after) = self.place_weights.split_at(4);
        let places = [before, &[0], after].concat();
        let places: String = places.iter().map(|weight| format!("{weight:0width$x}")).collect();
        let weights: String = self.state_weights.iter().map(|it| format!("{it:x}")).collect();
        format!("R1,C{},S{survival},B{birth},NW{places},{weights}", self.state_weights.len())
    }

    /// No notation gives empty cells a weight.
    fn as_rule_file(&self, draft: &mut Draft) -> Result<String, Cause> {
        let [nw, n, ne, w, e, sw, s, se] = self.place_weights;
        let next_state = |state: usize, sum| match state {
            0 | 1 if self.sums_for(state == 1).contains(&sum) => 1,
            0 => 0,
            _ => ((state + 1) % self.state_weights.len()) as u8,
        };
        let rule = SumRule {
            state_weights: &self.state_weights,
            place_weights: &[nw, ne, sw, se, n, w, e, s],
            next_state: &next_state,
        };
        rule.supply_to(draft, "Weighted Generations rule")
    }
}
