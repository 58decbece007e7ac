//! `RLR`, `Ant RLR` and Golly's `LangtonsAnt_RLR`.

use super::{Ants, COLOURS, LANGTONS, Turn};
use crate::{Message, Rule, message};

/// What Golly's names for these rules begin with.
const GOLLYS_PREFIX: &str = "LangtonsAnt_";
/// What `Ants::name` begins with.
const SHORT_PREFIX: &str = "Ant ";
const TURNS: [Turn; 4] = [Turn::Left, Turn::Right, Turn::None, Turn::Around];

impl Turn {
    fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
            Self::None => 'N',
            Self::Around => 'U',
        }
    }

    fn of(letter: char) -> Option<Self> {
        TURNS.into_iter().find(|turn| turn.letter().eq_ignore_ascii_case(&letter))
    }
}

pub(in crate::rule) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let after = |prefix: &str| {
        let (start, rest) = text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some(rest)
    };
    // With N and U as well, a bare word could be an ordinary one, such as "null".
    let is_bare = text.len() > 1 && text.bytes().all(|letter| b"LRlr".contains(&letter));
    let word = after(GOLLYS_PREFIX).or(after(SHORT_PREFIX)).or(is_bare.then_some(text))?;
    Some(rule_of(word, shown))
}

fn rule_of(word: &str, shown: &str) -> Result<Rule, Message> {
    let turn = |letter: char| {
        Turn::of(letter).ok_or_else(|| {
            message!(
                "the rule \"{0}\" has \"{1}\" where a turn should be: L, R, N for none or U for a U-turn",
                shown,
                letter.to_string()
            )
        })
    };
    let letters = word.chars().take(COLOURS.end() + 1);
    let turns = letters.map(turn).collect::<Result<Vec<_>, _>>()?;
    Ants::rule(&turns).ok_or_else(|| {
        message!(
            "the rule \"{0}\" must have from {1} to {2} turns, one for each colour",
            shown,
            *COLOURS.start(),
            *COLOURS.end()
        )
    })
}

fn word(turns: &[Turn]) -> String {
    turns.iter().map(|turn| turn.letter()).collect()
}

/// Golly comes with a file for Langton's own ant, under a name of its own.
pub(super) fn spelling(turns: &[Turn]) -> String {
    if turns == LANGTONS {
        "Langtons-Ant".into()
    } else {
        format!("{GOLLYS_PREFIX}{}", word(turns))
    }
}

impl Ants {
    /// Such as "Ant RLR".
    pub(in crate::rule) fn name(&self) -> Message {
        message!("Ant {0}", word(&self.turns))
    }
}
