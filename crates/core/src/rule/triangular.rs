//! Rules on triangles that count the nearest cells, such as `B4x/S34yzL` and `34/45/5LE`.
//!
//! They are sums over a small neighbourhood, so only their notation is their own.

use super::range::{self, Grids, Neighbourhood, Shape, Spans, Terms};
use super::{Rule, Tiling, life};
use crate::{Message, Point, Rect, message};

/// The counts from 0 to 12.
const DIGITS: &str = "0123456789xyz";

/// Of the twelve cells that touch a triangle that points down, those that share an edge with it,
const EDGE: &[(i64, i64)] = &[(-1, 0), (1, 0), (0, -1)];
/// those that lie straight across a corner,
const FAR: &[(i64, i64)] = &[(-2, -1), (2, -1), (0, 1)];
/// and the rest.
const OUTER: &[(i64, i64)] = &[(-1, -1), (1, -1), (-1, 1), (1, 1), (-2, 0), (2, 0)];

type Groups = &'static [&'static [(i64, i64)]];

const SUFFIXES: [(&str, Groups); 7] = [
    ("L", &[EDGE, FAR, OUTER]),
    ("LE", &[EDGE]),
    ("LR", &[FAR]),
    ("LO", &[OUTER]),
    ("LV", &[FAR, OUTER]),
    ("LI", &[EDGE, FAR]),
    ("LB", &[EDGE, OUTER]),
];

pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let (lists, suffix) = text.split_at(text.find('l')?);
    let is_lists = lists.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '/')
        && lists.chars().all(|symbol| DIGITS.contains(symbol) || "bscg/_".contains(symbol));
    (is_lists && suffix.len() <= 2).then(|| parse_lists(lists, suffix, shown))
}

fn parse_lists(lists: &str, suffix: &str, shown: &str) -> Result<Rule, Message> {
    let known = SUFFIXES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(suffix));
    let (suffix, groups) = known.ok_or_else(|| {
        message!("the rule \"{0}\" must end in L, LE, LR, LO, LV, LI or LB", shown)
    })?;
    let (lists, states) = split_states(lists);
    let states = life::spelling::parse_states(states, shown)?;
    let [birth, survival] = birth_and_survival(lists).ok_or_else(|| {
        message!("the rule \"{0}\" must give birth and survival once each, like B45/S34L", shown)
    })?;
    let spelling = match states {
        2 => format!("B{}/S{}{suffix}", digits_of(&birth), digits_of(&survival)),
        _ => format!("{}/{}/{states}{suffix}", digits_of(&survival), digits_of(&birth)),
    };
    let neighbourhood = neighbourhood(groups);
    let terms =
        Terms { states, neighbourhood, own_weight: 0, state_weights: None, birth, survival };
    range::rule(spelling, terms, Grids::LifeViewer, shown)
}

/// The two lists, and the number of states, which may be a third part or lead as in `g4b2s3`.
fn split_states(text: &str) -> (&str, &str) {
    if let Some(rest) = text.strip_prefix('g') {
        let (states, lists) = rest.split_at(rest.find('b').unwrap_or(0));
        return (lists, states);
    }
    match text.match_indices(['/', '_']).nth(1) {
        Some((at, _)) => (&text[..at], text[at + 1..].trim_start_matches(['c', 'g'])),
        None => (text, "2"),
    }
}

fn birth_and_survival(text: &str) -> Option<[Spans; 2]> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(parts) => parts,
        None => text.split_at(text.rfind(['b', 's'])?),
    };
    let (birth, survival) = life::spelling::birth_then_survival(first, second);
    Some([counts(birth, 'b')?, counts(survival, 's')?])
}

fn counts(list: &str, letter: char) -> Option<Spans> {
    let digits = list.strip_prefix(letter).unwrap_or(list).chars();
    digits.map(|digit| DIGITS.find(digit).map(|count| count as i64..=count as i64)).collect()
}

fn digits_of(counts: &Spans) -> String {
    let digits = (0..).zip(DIGITS.chars());
    digits.filter(|&(count, _)| counts.contains(count)).map(|(_, digit)| digit).collect()
}

fn neighbourhood(groups: Groups) -> Neighbourhood {
    let weight = |Point { x, y }| i8::from(groups.iter().any(|group| group.contains(&(x, y))));
    let weights = Rect::centred(5, 5).points().map(weight).collect();
    Neighbourhood { shape: Shape::Listed(weights), range: 2, tiling: Tiling::Triangular }
}

#[cfg(test)]
mod tests {
    use crate::rule::Phase;
    use crate::{Point, Rule};
    use std::collections::BTreeSet;

    fn neighbours(rule: &str, phase: Phase) -> BTreeSet<Point> {
        rule.parse::<Rule>().unwrap().definition().neighbours(phase).into_iter().collect()
    }

    #[test]
    fn all_twelve_cells_are_those_of_larger_than_life() {
        for is_odd_row in [false, true] {
            let phase = Phase { is_odd_row, ..Phase::default() };
            assert_eq!(neighbours("B1/SL", phase), neighbours("R1,C0,S,B1,NL", phase));
        }
    }

    #[test]
    fn a_triangle_is_a_neighbour_of_its_neighbours() {
        for (suffix, cells) in
            [("E", 3), ("R", 3), ("O", 6), ("V", 9), ("I", 6), ("B", 9), ("", 12)]
        {
            let spelling = format!("B1/SL{suffix}");
            let rule: Rule = spelling.parse().unwrap();
            let offsets = neighbours(&spelling, Phase::default());
            assert_eq!(offsets.len(), cells);
            for offset in offsets {
                assert!(neighbours(&spelling, rule.phase_at(offset, 0)).contains(&-offset));
            }
        }
    }
}
