//! The classics that other programs keep as rule files. A user's file of the same name comes first.
//!
//! Their states are numbered as in published patterns.

mod loops;
mod wireworld;

use super::Rule;
use super::ants::Ants;
use crate::Message;

pub(super) fn parse(text: &str, _: &str) -> Option<Result<Rule, Message>> {
    named(text).map(Ok)
}

/// Case, spaces and punctuation do not matter.
fn named(name: &str) -> Option<Rule> {
    match name.replace([' ', '-', '_', '\'', '’'], "").to_ascii_lowercase().as_str() {
        "wireworld" => Some(Rule::new(wireworld::definition())),
        "langtonsant" => Some(Ants::langtons()),
        "langtonsloops" | "langtonsloop" => Some(Rule::new(loops::definition())),
        _ => None,
    }
}

/// Whether a rule file may take its place, as it may that of any ant.
pub(super) fn is_supplied(rule: &Rule) -> bool {
    rule.ants().is_some() || named(&rule.to_string()).as_ref() == Some(rule)
}

#[cfg(test)]
mod tests {
    use crate::rule::{Phase, Stepping};
    use crate::testing::{Cells, cells_of, fate, oracle, pattern_of, rng};
    use crate::{Point, Rule, Topology, World};
    use rand::RngExt;

    /// A world drawn with a digit for each state.
    fn world(rule: &str, picture: &str) -> World {
        let mut cells = Cells::new();
        for (y, row) in (0..).zip(picture.split_whitespace()) {
            let states = (0..).zip(row.bytes()).filter(|&(_, digit)| digit > b'0');
            cells.extend(states.map(|(x, digit)| (Point::new(x, y), digit - b'0')));
        }
        World::new(&pattern_of(&cells), rule.parse().unwrap(), Topology::INFINITE)
    }

    #[test]
    fn each_tree_agrees_with_its_plain_definition() {
        let rng = &mut rng(1);
        for name in ["WireWorld", "Langtons-Ant", "Langtons-Loops", "JvN29", "Nobili32", "Hutton32"]
        {
            let rule: Rule = name.parse().unwrap();
            let definition = rule.definition();
            let Stepping::Lookup(lookup) = definition.stepping() else {
                panic!("{name} has no tree")
            };
            assert_eq!(lookup.offsets[1..], definition.neighbours(Phase::default()));
            for _ in 0..5000 {
                let any_state = |_| rng.random_range(0..lookup.states) as u8;
                let cells: Vec<u8> = lookup.offsets.iter().map(any_state).collect();
                let expected = definition.next_state(Phase::default(), cells[0], &cells[1..]);
                assert_eq!(lookup.walk(cells.clone()), expected, "{name} {cells:?}");
            }
        }
    }

    #[test]
    fn an_electron_goes_round_a_loop_and_an_ant_walks_a_square_and_turns_away() {
        for (rule, start, generations, end) in [
            ("wire world", ".213. 3...3 .333.", 1, ".321. 3...3 .333."),
            ("WireWorld", ".213. 3...3 .333.", 8, ".213. 3...3 .333."),
            ("Langton's Ant", "... .2. ...", 4, "... .61 .11"),
            ("Langtons-Ant", "... .2. ...", 5, "... 5.1 .11"),
        ] {
            let later = oracle::advance(&world(rule, start), generations);
            assert_eq!(later.pattern, world(rule, end).pattern, "{rule}");
        }
    }

    #[test]
    fn a_fate_is_put_into_words() {
        for (rule, state, neighbours, reason) in [
            ("WireWorld", 3, &[1, 1, 2][..], "2 heads: a wire beside 1 or 2 heads becomes a head"),
            ("WireWorld", 3, &[1; 8], "8 heads are too many: it stays wire"),
        ] {
            assert_eq!(fate(rule, state, neighbours).1, reason);
        }
    }

    #[test]
    fn langtons_loop_has_a_daughter_after_151_generations() {
        let start = world(
            "Langtons-Loops",
            ".22222222 2170140142 2022222202 272....212 212....212 202....212 272....212
        21222222122222 207107107111112 .2222222222222",
        );
        let later = cells_of(&oracle::advance(&start, 151).pattern);
        for (point, state) in cells_of(&start.pattern) {
            assert_eq!(later.get(&(point + Point::new(11, 0))), Some(&state), "{point:?}");
        }
    }
}
