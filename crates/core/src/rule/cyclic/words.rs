//! Puts a cyclic rule, and a cell's fate under it, into plain words.

use super::Cyclic;
use crate::{Message, message};

pub fn describe(rule: &Cyclic) -> Message {
    let (needed, around) = (rule.threshold, rule.neighbour_count());
    if rule.is_greenberg_hastings {
        message!(
            "A resting cell is excited by {0} of its {1} neighbours, and rests again after {n} generation."
                | "A resting cell is excited by {0} of its {1} neighbours, and rests again after {n} generations."
                    % u32::from(rule.colours - 1),
            needed,
            around
        )
    } else {
        message!(
            "{0} colours chase each other. A cell takes the next once {n} of its {1} neighbours has it."
                | "{0} colours chase each other. A cell takes the next once {n} of its {1} neighbours have it."
                    % needed,
            u32::from(rule.colours),
            around
        )
    }
}

pub fn describe_fate(rule: &Cyclic, state: u8, neighbours: &[u8]) -> Message {
    let next = state_name(rule, rule.colour_after(state));
    if rule.moves_on_alone(state) {
        return message!("Whatever is around it, it is {0} next", next);
    }
    let (count, needed) = (rule.count_ahead(state, neighbours), rule.threshold);
    let counted = match rule.is_greenberg_hastings {
        true => message!("{n} neighbour is excited" | "{n} neighbours are excited" % count),
        false => message!(
            "{n} neighbour has the next colour" | "{n} neighbours have the next colour" % count
        ),
    };
    if count >= needed {
        message!("{0}, and it needs {1}: becomes {2}", counted, needed, next)
    } else {
        message!("{0}, but it needs {1}: stays {2}", counted, needed, state_name(rule, state))
    }
}

pub fn state_name(rule: &Cyclic, state: u8) -> Message {
    match (rule.is_greenberg_hastings, state) {
        (false, _) => message!("colour {0}", u32::from(state)),
        (true, 0) => message!("resting"),
        (true, 1) => message!("excited"),
        (true, _) => message!("recovering, step {0}", u32::from(state - 1)),
    }
}
