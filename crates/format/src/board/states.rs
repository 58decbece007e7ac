//! Cells that have more states than dead and alive, and the game that gives them a meaning.

use crate::prelude::*;
use lifeforms_core::Rule;

/// WireWorld's states.
pub const HEAD: u8 = 1;
pub const TAIL: u8 = 2;
pub const WIRE: u8 = 3;

/// By name, since the user may have a rule file for it.
pub fn is_wireworld(rule: &Rule) -> bool {
    rule.states() == 4 && rule.to_string().eq_ignore_ascii_case("WireWorld")
}

/// Makes WireWorld the rule, unless the text names one.
pub fn choose_wireworld(draft: &mut Draft) -> Result<(), Cause> {
    if !draft.states_rule {
        draft.set_rule("WireWorld")?;
    }
    draft.checked_state(WIRE.into()).map(drop)
}

/// The state that each number stands for, given how many cells have it. It also settles the rule.
pub fn numbering(counts: &[u64; 256], draft: &mut Draft) -> Result<[u8; 256], Cause> {
    let highest = counts.iter().rposition(|&count| count > 0).unwrap_or(0) as u8;
    let [_, ones, twos, threes, ..] = *counts;
    if draft.game().states() > 2 || draft.states_rule {
        draft.rule = draft.game().clone();
    } else if highest == WIRE && threes >= (ones + twos).max(3) {
        choose_wireworld(draft)?;
        draft.warn(message!("the cells were read as a WireWorld circuit"));
    } else {
        return Err(message!(
            "the cells have states up to {0}, but no game is named; put a line such as \"Rule: WireWorld\" above them, or give --rule",
            u32::from(highest)
        ).into());
    }
    draft.checked_state(highest.into())?;
    let mut states = std::array::from_fn(|number| number as u8);
    // A circuit is mostly wire, which many programs number first.
    if is_wireworld(&draft.rule) && ones > 2 * (twos + threes) {
        let question = Question::new(
            message!("1 is wire, 2 a head and 3 a tail"),
            message!("1 is a head, 2 a tail and 3 wire"),
        );
        if draft.takes_first_answer(question.favouring(0)) {
            states[1..4].copy_from_slice(&[WIRE, HEAD, TAIL]);
        }
    }
    Ok(states)
}
