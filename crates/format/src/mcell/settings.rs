//! The lines of an MCell file that give its game, its rule and its board.

use super::games::{self, Centring};
use super::placing::{Board, centred_as_in_golly};
use crate::prelude::*;
use crate::read::draft::check_rule_length;
use crate::read::text::{after, opening, split_word, symbols, trim_end, trim_start, unexpected};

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
    /// "Diversities" add noise, streams or holes to a run. They have a main switch, and one each.
    allows_diversities: bool,
    has_active_diversity: bool,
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
                check_rule_length(self.rule.len() + value.len())?;
                self.rule.push_str(value);
                self.rule_offset.get_or_insert(line.offset);
            }
            "#WRAP" if matches!(value, "0" | "1") => self.wraps = value == "1",
            "#WRAP" => return Err(unexpected(value, message!("0 or 1 after #WRAP"))),
            "#DIV" if value.contains("act=1") => {
                let is_main = after(value, "#SYSTEM").is_some();
                self.allows_diversities |= is_main;
                self.has_active_diversity |= !is_main;
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn has_diversity(&self) -> bool {
        self.allows_diversities && self.has_active_diversity
    }

    /// Gives the draft its rule, and tells how its cells are centred. `highest_state` is theirs.
    pub fn set_rule(&self, highest_state: u8, draft: &mut Draft) -> Result<Centring, Fault> {
        if let Some(rule) = self.golly_rule {
            self.set_spelling(rule.text, draft).map_err(|cause| cause.at(rule.offset))?;
            return Ok(Centring::Golly);
        }
        let game = match self.game {
            Some(name) => games::find(name.text, &self.rule).map_err(|it| it.at(name.offset))?,
            None => games::LIFE,
        };
        let offset = self.rule_offset.or(self.game.map(|game| game.offset));
        let spelling = (game.translate)(&self.rule, highest_state, draft);
        let outcome = spelling.and_then(|rule| self.set_spelling(&rule, draft));
        outcome.map_err(|cause| Fault { offset, cause })?;
        Ok(game.centring)
    }

    /// Some rules cannot run in the plane, so a rule is not tried there if a board is to come.
    fn set_spelling(&self, spelling: &str, draft: &mut Draft) -> Result<(), Cause> {
        let grid = draft.set_rule_before_grid(spelling)?;
        if grid.is_empty() && self.board.is_some() { Ok(()) } else { draft.set_grid(&grid) }
    }

    /// Gives the draft its grid, unless the rule came with one, and puts the cells there.
    pub fn place(
        &self,
        cells: &Pattern,
        centring: Centring,
        draft: &mut Draft,
    ) -> Result<Pattern, Fault> {
        let Some(line) = self.board.filter(|_| draft.topology.is_infinite()) else {
            return Ok(centred_as_in_golly(cells, draft.topology));
        };
        let board = sides(line.text).map(|sides| Board { sides, wraps: self.wraps });
        board.and_then(|board| board.hold(cells, centring, draft)).map_err(|it| it.at(line.offset))
    }
}

/// Reads `60x40`.
fn sides(text: &str) -> Result<[u64; 2], Cause> {
    let size: String = symbols(opening(text, 100)).collect();
    let sides = size.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides.ok_or_else(|| unexpected(text, message!("a size like 60x40")))
}
