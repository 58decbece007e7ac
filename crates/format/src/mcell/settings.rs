//! The lines of an MCell file that give its game, its rule and its board.

use super::rules_table::RulesTable;
use crate::prelude::*;
use crate::read::text::{
    is_digit, opening, split_word, symbols, trim_end, trim_start, unexpected, words,
};

/// The games whose `#RULE` is spelt as Golly spells it.
const GOLLYS_GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Each line is cut down to its value.
#[derive(Default)]
pub struct Settings<'a> {
    game: Option<Line<'a>>,
    /// A rule that Golly's users have added above MCell's own, and which replaces it.
    golly_rule: Option<Line<'a>>,
    /// Every `#RULE` line, joined.
    rule: String,
    rule_offset: Option<usize>,
    board: Option<Line<'a>>,
    wraps: bool,
}

impl<'a> Settings<'a> {
    /// Tells whether the line was used. Those with other tags are about speed and colours.
    pub fn take(&mut self, line: Line<'a>) -> Result<bool, Cause> {
        let (tag, value) = split_word(line.text);
        let value = trim_end(trim_start(value));
        let stated = Some(line.with_text(value));
        match opening(tag, 10).to_ascii_uppercase().as_str() {
            _ if value.is_empty() => return Ok(false),
            "#GAME" if self.game.is_none() => self.game = stated,
            "#BOARD" if self.board.is_none() => self.board = stated,
            "#GOLLY" if self.golly_rule.is_none() && self.rule_offset.is_none() => {
                self.golly_rule = stated;
            }
            "#RULE" if self.golly_rule.is_none() => {
                memory::check(self.rule.len() + value.len())?;
                self.rule.push_str(value);
                self.rule_offset.get_or_insert(line.offset);
            }
            "#WRAP" if matches!(value, "0" | "1") => self.wraps = value == "1",
            "#WRAP" => return Err(unexpected(value, message!("0 or 1 after #WRAP"))),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Gives the draft its rule and its grid. `highest_state` is that of the file's cells.
    pub fn apply(&self, highest_state: u8, draft: &mut Draft) -> Result<(), Fault> {
        let rule = self.spelling(highest_state, draft)?;
        let rule_offset = self.golly_rule.map(|rule| rule.offset).or(self.rule_offset);
        draft.set_rule(&rule).map_err(|cause| Fault { offset: rule_offset, cause })?;
        let Some(board) = self.board.filter(|_| draft.topology.is_infinite()) else {
            return Ok(());
        };
        draft.set_grid(&self.grid(board)?).map_err(|cause| cause.at(board.offset))
    }

    fn spelling(&self, highest_state: u8, draft: &mut Draft) -> Result<String, Fault> {
        if let Some(rule) = self.golly_rule {
            return Ok(rule.text.to_owned());
        }
        let is_named = |game: Line<'_>, name: &str| {
            words(game.text).map(str::to_lowercase).eq(words(&name.to_lowercase()))
        };
        let offset = self.rule_offset.or(self.game.map(|game| game.offset));
        let at_rule = |cause| Fault { offset, cause };
        match self.game {
            Some(game) if is_named(game, "Rules table") => {
                let table = RulesTable::parse(&self.rule, highest_state);
                table.and_then(|table| table.supply_to(draft)).map_err(at_rule)
            }
            Some(game) if is_named(game, "Vote for Life") || is_named(game, "Vote") => {
                vote_as_life(&self.rule).map_err(at_rule)
            }
            Some(game) if !GOLLYS_GAMES.iter().any(|name| is_named(game, name)) => {
                let cause = message!(
                    "the MCell game \"{0}\" is not supported; Life, Vote for Life, Generations, Larger than Life and Rules table are",
                    opening(game.text, 40)
                );
                Err(Cause::Malformed(cause).at(game.offset))
            }
            _ if self.rule.is_empty() => Ok("B3/S23".to_owned()),
            _ => Ok(self.rule.clone()),
        }
    }

    /// `#BOARD 60x40` as a grid such as `P60,40`.
    fn grid(&self, board: Line<'_>) -> Result<String, Fault> {
        let size: String = symbols(opening(board.text, 100)).collect();
        let sides = size.split_once(['x', 'X', '×']);
        let sides = sides.and_then(|(w, h)| w.parse::<u64>().ok().zip(h.parse::<u64>().ok()));
        let Some((width, height)) = sides else {
            return Err(unexpected(board.text, message!("a size like 60x40")).at(board.offset));
        };
        Ok(format!("{}{width},{height}", if self.wraps { 'T' } else { 'P' }))
    }
}

/// Vote lists the counts that make a cell alive, and a cell counts itself.
fn vote_as_life(counts: &str) -> Result<String, Cause> {
    if counts.is_empty() || !counts.chars().all(is_digit) {
        return Err(unexpected(counts, message!("a rule of digits, like 56789")));
    }
    let listing = |own: u8| -> String {
        let is_alive = |digit: &u8| counts.contains(char::from(digit + own));
        (b'0'..=b'8').filter(is_alive).map(char::from).collect()
    };
    Ok(format!("B{}/S{}", listing(0), listing(1)))
}
