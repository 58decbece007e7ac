use super::*;
use crate::rule::{game_name, table::RuleFile};
use crate::testing::{Cells, cells_of, check_refusals, fate, parsed, pattern_of, rng, run};
use crate::{Choice, Options, Point, Rect, Topology};
use rand::RngExt;
use std::collections::BTreeMap;

/// Ants as a list of walkers, which knows nothing of states or neighbourhoods.
struct Walkers {
    word: Vec<u8>,
    ground: BTreeMap<Point, usize>,
    /// Where each is, and the step that it last took.
    ants: Vec<(Point, Point)>,
}

const NORTH_EAST_SOUTH_WEST: [Point; 4] =
    [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];

impl Walkers {
    fn step(&mut self) {
        for (place, step) in &mut self.ants {
            let colour = self.ground.entry(*place).or_default();
            *step = match self.word[*colour] {
                b'R' => Point::new(-step.y, step.x),
                b'L' => Point::new(step.y, -step.x),
                b'U' => -*step,
                _ => *step,
            };
            *colour = (*colour + 1) % self.word.len();
            *place = *place + *step;
        }
        let places = Vec::from_iter(self.ants.iter().map(|ant| ant.0));
        self.ants.retain(|ant| places.iter().filter(|&&place| place == ant.0).count() == 1);
    }

    fn cells(&self) -> Cells {
        let mut states = self.ground.clone();
        for (place, step) in &self.ants {
            let heading = NORTH_EAST_SOUTH_WEST.iter().position(|way| way == step).unwrap();
            let state = states.entry(*place).or_default();
            *state = self.word.len() + 4 * *state + heading;
        }
        states
            .into_iter()
            .map(|(place, state)| (place, state as u8))
            .filter(|it| it.1 > 0)
            .collect()
    }
}

#[test]
fn crowds_of_any_colours_walk_and_collide_as_a_list_of_walkers_does() {
    let rng = &mut rng(29);
    for colours in [2, 2, 3, 3, 4, 5, 9, 12, 26, 51] {
        let word = Vec::from_iter((0..colours).map(|_| b"LLLRRRNU"[rng.random_range(0..8)]));
        let rule = parsed(&format!("LangtonsAnt_{}", str::from_utf8(&word).unwrap()));
        let mut walkers = Walkers { word, ground: BTreeMap::new(), ants: Vec::new() };
        for place in Rect::centred(14, 14).points() {
            walkers.ground.insert(place, rng.random_range(0..colours));
            if rng.random_bool(0.3) {
                walkers.ants.push((place, NORTH_EAST_SOUTH_WEST[rng.random_range(0..4)]));
            }
        }
        let start = World::new(&pattern_of(&walkers.cells()), rule.clone(), Topology::INFINITE);
        let crowd = walkers.ants.len();
        (0..200).for_each(|_| walkers.step());
        assert!((1..crowd).contains(&walkers.ants.len()), "{rule}");
        for choice in [Choice::Direct, Choice::HashLife] {
            let end = run(&start, Options { choice, ..Options::default() }, 200);
            assert_eq!(cells_of(end.pattern()), walkers.cells(), "{rule}");
        }
    }
}

#[test]
fn every_spelling_prints_as_golly_names_its_files() {
    for (text, printed, name) in [
        ("RLR", "LangtonsAnt_RLR", "Ant RLR"),
        ("llrr", "LangtonsAnt_LLRR", "Ant LLRR"),
        ("LR", "LangtonsAnt_LR", "Ant LR"),
        ("langtonsant_rnul", "LangtonsAnt_RNUL", "Ant RNUL"),
        ("RL", "Langtons-Ant", "Langton's Ant"),
        ("LangtonsAnt_RL", "Langtons-Ant", "Langton's Ant"),
    ] {
        let rule = parsed(text);
        assert_eq!((&*rule.to_string(), &*game_name(&rule).to_string()), (printed, name));
        assert_eq!(parsed(name), rule);
    }
    assert_eq!(parsed(&"RLR".repeat(17)).states(), 255);
}

#[test]
fn a_faulty_word_is_refused_with_its_cause() {
    check_refusals::<Rule>(&[
        (&"RL".repeat(26), "from 2 to 51 turns"),
        ("LangtonsAnt_R", "from 2 to 51 turns"),
        ("LangtonsAnt_RéL", "\"é\" where a turn should be"),
        ("null", "is not supported"),
    ]);
}

#[test]
fn a_fate_names_the_turn_and_the_colours() {
    for (rule, state, neighbours, next, reason) in [
        ("RL", 0, &[0, 0, 0, 2][..], 3, "An ant heads east and steps onto this cell"),
        ("RL", 1, &[3, 0, 0, 2], 1, "Ants meet on this cell, and all of them vanish"),
        ("RL", 2, &[], 1, "On an empty cell the ant turns right, fills it and moves on"),
        ("RL", 6, &[], 0, "On a filled cell the ant turns left, empties it and moves on"),
        ("RLR", 7, &[], 2, "On colour 1 the ant turns left, paints it colour 2 and moves on"),
        ("RLR", 11, &[], 0, "On colour 2 the ant turns right, empties it and moves on"),
        ("RLR", 2, &[], 2, "No ant comes: it stays colour 2"),
    ] {
        assert_eq!(fate(rule, state, neighbours), (next, reason.into()));
    }
}

#[test]
fn ants_keep_their_headings_in_a_game_of_other_colours() {
    let row = |states: &[u8]| {
        pattern_of(&(0..).map(|x| Point::new(x, 0)).zip(states.iter().copied()).collect())
    };
    let start = World::new(&row(&[1, 2, 3, 8, 14]), parsed("RLR"), Topology::INFINITE);
    let moved = |rule: &str| start.moved_to_game(parsed(rule)).pattern().clone();
    assert_eq!(moved("LLRR"), row(&[1, 2, 4, 9, 15]));
    assert_eq!(moved("RL"), row(&[1, 0, 2, 7, 5]));
    assert_eq!(moved(&"R".repeat(51)), row(&[1, 2, 51, 56, 62]));
    assert_eq!(moved("LRL"), *start.pattern());
    assert_eq!(moved("Life"), row(&[1]));
}

/// The file's colours would be lost with it, and Golly could not run what is saved without it.
#[test]
fn a_rule_file_stays_a_file_even_if_it_behaves_as_its_name_says() {
    let mut text = "@RULE LangtonsAnt_NN\n@TABLE\nn_states:10\nneighborhood:vonNeumann\n\
        symmetries:none\n"
        .to_owned();
    // The sets are of the states that an ant leaves empty or filled, and of those that come or not.
    text += "var e={0,6,7,8,9}\nvar f={1,2,3,4,5}\n";
    for (side, heading) in [2, 3, 0, 1].into_iter().enumerate() {
        let (comes, stays): (Vec<u8>, Vec<u8>) =
            (0..10).partition(|state| [2 + heading, 6 + heading].contains(state));
        for (name, states) in [("c", comes), ("s", stays), ("a", (0..10).collect())] {
            let list = Vec::from_iter(states.iter().map(u8::to_string)).join(",");
            text += &format!("var {name}{side}={{{list}}}\n");
        }
    }
    for (ground, colour) in [("e", 0), ("f", 1)] {
        let sides = ["c0,s1,s2,s3", "s0,c1,s2,s3", "s0,s1,c2,s3", "s0,s1,s2,c3"];
        for (sides, heading) in sides.into_iter().zip([2, 3, 0, 1]) {
            text += &format!("{ground},{sides},{}\n", 2 + 4 * colour + heading);
        }
        text += &format!("{ground},a0,a1,a2,a3,{colour}\n");
    }
    let from_file = RuleFile::split(&text, 1).unwrap().rule().unwrap();
    assert!(from_file.ants().is_none() && from_file.definition().file_text().is_some());

    let rng = &mut rng(1);
    let cells = Rect::centred(20, 20).points().map(|place| (place, rng.random_range(0..10)));
    let cells = pattern_of(&cells.collect());
    let [by_file, by_name] = [from_file, parsed("LangtonsAnt_NN")]
        .map(|rule| run(&World::new(&cells, rule, Topology::INFINITE), Options::default(), 9));
    assert_eq!(by_file.pattern(), by_name.pattern());
}
