//! The oracle's own reading of B/S, Hensel, MAP and Generations spellings.

use crate::{Point, Rect, Symmetry};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use std::collections::BTreeSet;

/// One arrangement for each Hensel letter. Those for 5 to 7 are the gaps of those for 3 to 1.
const LETTERS: &str = "
    1c ..O/.../...  1e .O./.../...
    2c ..O/.../..O  2e .O./..O/...  2k .O./.../..O  2a .OO/.../...  2i .O./.../.O.  2n ..O/.../O..
    3c ..O/.../O.O  3e .O./..O/.O.  3k .O./..O/O..  3a .OO/..O/...  3i ..O/..O/..O  3n .OO/.../..O
    3y .O./.../O.O  3q .OO/.../O..  3j .O./..O/..O  3r .OO/.../.O.
    4c O.O/.../O.O  4e .O./O.O/.O.  4k .O./..O/O.O  4a .OO/..O/..O  4i .OO/.../.OO  4n ..O/..O/O.O
    4y .OO/.../O.O  4q .OO/..O/O..  4j .O./..O/OO.  4r .OO/..O/.O.  4t .O./.../OOO  4w ..O/..O/OO.
    4z .OO/.../OO.";

pub struct SpelledRule {
    /// Whether the middle cell is alive next, by the nine cells read as a binary number.
    outcomes: Vec<bool>,
    states: u16,
}

fn square() -> impl Iterator<Item = Point> {
    Rect::centred(3, 3).points()
}

impl SpelledRule {
    /// Reads a rule as it prints, if it is of Life's family.
    pub fn read(text: &str) -> Option<Self> {
        if let Some(map) = text.strip_prefix("MAP") {
            let (digits, states) = map.split_at_checked(86)?;
            let bytes = STANDARD_NO_PAD.decode(digits).ok()?;
            let outcomes = (0..512).map(|index| bytes[index / 8] << (index % 8) >= 128).collect();
            let states = if states.is_empty() { 2 } else { states[1..].parse().ok()? };
            return Some(Self { outcomes, states });
        }
        let is_counted = |offset: &Point| match text.chars().last() {
            _ if *offset == Point::default() => false,
            Some('V') => offset.x == 0 || offset.y == 0,
            Some('H') => offset.x != -offset.y,
            _ => true,
        };
        let parts: Vec<&str> = text.trim_end_matches(['V', 'H']).split('/').collect();
        let (birth, survival, states) = match parts[..] {
            [birth, survival] => (birth.strip_prefix('B')?, survival.strip_prefix('S')?, 2),
            [survival, birth, states] => (birth, survival, states.parse().ok()?),
            _ => return None,
        };
        let is_list = |list: &str| list.chars().all(|c| "012345678-cekainyqjrtwz".contains(c));
        if !is_list(birth) || !is_list(survival) {
            return None;
        }
        let outcome = |number: usize| {
            let cells = square().zip((0..9).rev()).filter(|(_, bit)| number >> bit & 1 == 1);
            let neighbours = cells.map(|(offset, _)| offset).filter(is_counted).collect();
            allows(if number & 16 == 0 { birth } else { survival }, &neighbours)
        };
        Some(Self { outcomes: (0..512).map(outcome).collect(), states })
    }

    /// What a cell becomes, given the state at each offset from it.
    pub fn next_state(&self, generation: u64, state_at: impl Fn(Point) -> u8) -> u8 {
        // Cells are stored as their difference from the background, which only B0 brings to life.
        let background =
            |generation: u64| self.outcomes[0] && (self.outcomes[511] || generation % 2 == 1);
        let alive = square().map(|offset| (state_at(offset) == 1) != background(generation));
        let number = alive.fold(0, |number, alive| number << 1 | usize::from(alive));
        match (state_at(Point::default()), self.outcomes[number] != background(generation + 1)) {
            (0 | 1, true) => 1,
            (0, false) => 0,
            (state, _) => ((u16::from(state) + 1) % self.states) as u8,
        }
    }
}

/// Whether a list such as `2-ak34q` has an arrangement of living neighbours.
fn allows(list: &str, neighbours: &BTreeSet<Point>) -> bool {
    let Some((_, after)) = list.split_once(&neighbours.len().to_string()) else { return false };
    let letters = after.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    letters.is_empty() || letters.contains(letter_of(neighbours)) != letters.starts_with('-')
}

fn letter_of(neighbours: &BTreeSet<Point>) -> char {
    if neighbours.len() > 4 {
        let is_gap = |offset: &Point| *offset != Point::default() && !neighbours.contains(offset);
        return letter_of(&square().filter(is_gap).collect());
    }
    let words: Vec<&str> = LETTERS.split_whitespace().collect();
    let of_this_count =
        words.chunks(2).filter(|entry| entry[0][..1].parse() == Ok(neighbours.len()));
    for entry in of_this_count {
        let marks = entry[1].replace('/', "");
        let drawn: Vec<Point> =
            square().zip(marks.chars()).filter(|&(_, mark)| mark == 'O').map(|(p, _)| p).collect();
        let fits =
            |symmetry: Symmetry| drawn.iter().all(|&p| neighbours.contains(&symmetry.apply(p)));
        if Symmetry::ALL.into_iter().any(fits) {
            return entry[0].chars().last().unwrap();
        }
    }
    panic!("no letter is drawn for {neighbours:?}");
}
