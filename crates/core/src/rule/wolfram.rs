//! Golly's two-dimensional form of Wolfram's rules, such as `W30`. `Rule 30` is in `rows`.
//!
//! A living cell never dies, and an empty one is born or not by the three cells above it. So a
//! single row draws its own history downward.

use super::life::{BitLogic, Neighbourhood, Table};
use super::{Behaviour, Definition, Phase, RandomStart, Rule, Stepping};
use crate::{Message, Point, message};

/// The cells that count, from left to right. They are worth 4, 2 and 1.
const ABOVE: [Point; 3] = [Point::new(-1, -1), Point::new(0, -1), Point::new(1, -1)];

pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let text = text.to_ascii_lowercase();
    let digits = text.strip_prefix('w')?;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(match digits.parse::<u8>() {
        Ok(number) if number % 2 == 0 => Ok(Wolfram::rule(number)),
        Ok(number) => Err(message!(
            "the rule \"{0}\" must have an even number, as in Golly; \"Rule {1}\" runs row by row",
            shown,
            u32::from(number)
        )),
        Err(_) => Err(message!("the rule \"{0}\" must have a number from 0 to 254", shown)),
    })
}

impl Rule {
    /// Whether each generation adds a row below the last, as in Wolfram's rules.
    pub fn adds_rows(&self) -> bool {
        self.downcast::<Wolfram>().is_some() || self.row_rule().is_some()
    }
}

struct Wolfram {
    /// Bit n tells whether a cell is born under three that are worth n.
    number: u8,
    logic: BitLogic,
}

impl Wolfram {
    fn rule(number: u8) -> Rule {
        // The top row of a square is the highest three bits of its number.
        let table = Table::from_fn(|square| {
            square & Table::CENTRE != 0 || number >> (square >> 6) & 1 == 1
        });
        let wolfram = Self { number, logic: BitLogic::new(table, 2, Neighbourhood::Moore) };
        let definition = Definition::new(format!("W{number}"), 2, wolfram);
        Rule::new(Definition { random_start: RandomStart::TopRow, ..definition })
    }

    fn gives_birth(&self, above: &[u8]) -> bool {
        self.number >> (4 * above[0] + 2 * above[1] + above[2]) & 1 == 1
    }
}

impl Behaviour for Wolfram {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        ABOVE.to_vec()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        u8::from(state == 1 || self.gives_birth(neighbours))
    }

    fn describe(&self) -> Message {
        message!("The three cells above decide who is born. Nothing dies.")
    }

    fn describe_fate(&self, _: Phase, state: u8, neighbours: &[u8]) -> Message {
        if state == 1 {
            return message!("A living cell never dies in this game");
        }
        let [left, middle, right] = [0, 1, 2].map(|index| self.state_name(neighbours[index]));
        let above = message!("The cells above are {0}, {1}, {2}", left, middle, right);
        if self.gives_birth(neighbours) {
            message!("{0}: a cell is born", above)
        } else {
            message!("{0}: stays empty", above)
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Bits(&self.logic)
    }

    fn state_name(&self, state: u8) -> Message {
        if state == 0 { message!("empty") } else { message!("alive") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::testing::{drawn, run, world};

    #[test]
    fn one_cell_draws_the_published_rows() {
        for (rule, rows) in [
            ("W30", "....O.... ...OOO... ..OO..O.. .OO.OOOO. OO..O...O"),
            ("W110", "....O ...OO ..OOO .OO.O OOOOO"),
        ] {
            let end = run(&world("....O", rule, ""), Options::default(), 4);
            assert_eq!(end.pattern, drawn(rows), "{rule}");
        }
    }

    #[test]
    fn a_fate_is_explained_by_the_three_cells_above() {
        let board = world("OO.", "W30", "");
        let fate = |x, y| board.explain(Point::new(x, y)).fate.to_string();
        assert_eq!(fate(0, 1), "The cells above are empty, alive, alive: a cell is born");
        assert_eq!(fate(1, 1), "The cells above are alive, alive, empty: stays empty");
        assert_eq!(fate(0, 0), "A living cell never dies in this game");
        assert_eq!(board.explain(Point::default()).neighbours, ABOVE);
    }
}
