//! Tables and trees, their looks, and what is refused.

use super::neighbourhood::NEIGHBOURHOODS;
use super::*;
use crate::rule::{IconPixel, Phase, StateColour};
use crate::testing::{rng, seeded};
use crate::{Point, Rule, Tiling};
use proptest::prelude::*;
use rand::{RngExt, seq::SliceRandom};

fn file(text: &str) -> RuleFile {
    RuleFile::split(text, 1).unwrap()
}

/// Its lines start at line 6.
fn table(states: u16, neighbourhood: &str, symmetry: &str, lines: &str) -> String {
    let settings =
        format!("n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}");
    format!("@RULE Test\n@TABLE\n{settings}\n{lines}\n")
}

fn rule(text: &str) -> Rule {
    file(text).rule().unwrap()
}

fn next(rule: &Rule, cells: &[u8]) -> u8 {
    rule.definition().next_state(Phase::default(), cells[0], &cells[1..])
}

fn refusal(text: &str) -> String {
    RuleFile::split(text, 1).and_then(|file| file.rule()).unwrap_err().to_string()
}

/// Random transitions that leave empty space alone, with free and bound variables that overlap.
fn random_lines(states: u8, neighbours: usize, seed: u64) -> String {
    let rng = &mut rng(seed);
    let mut lines = vec![vec!["0"; neighbours + 2].join(",")];
    let names = ["b", "a", "Z", "a1", "c", "d", "e", "f", "g", "h"];
    for name in names {
        let mut values: Vec<String> = (0..states).map(|state| state.to_string()).collect();
        values.shuffle(rng);
        values.truncate(rng.random_range(1..=usize::from(states) + 1));
        lines.push(format!("var {name}={{{}}}", values.join(",")));
    }
    for _ in 0..rng.random_range(1..8) {
        let mut item = || match rng.random_range(0..names.len() + 3) {
            place if place < names.len() => names[place].to_owned(),
            _ => rng.random_range(0..states).to_string(),
        };
        let inputs: Vec<String> = (0..=neighbours).map(|_| item()).collect();
        let output = &inputs[rng.random_range(0..inputs.len())];
        lines.push(format!("{},{output}", inputs.join(",")));
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_compiled_table_gives_what_its_first_matching_line_does(states in 2..5u8, seed: u64) {
        let rng = &mut rng(seed);
        for neighbourhood in &NEIGHBOURHOODS {
            for symmetry in neighbourhood.symmetries.split(", ") {
                let count = neighbourhood.offsets.len();
                let lines = random_lines(states, count, rng.random());
                let file = file(&table(states.into(), neighbourhood.name, symmetry, &lines));
                let table = reader::read(file.behaviour().unwrap()).unwrap();
                let lookup = compile::compile(&table, &crate::Cancel::never()).unwrap();
                for _ in 0..40 {
                    let cells: Vec<u8> = (0..=count).map(|_| rng.random_range(0..states)).collect();
                    let matched = table.first_match(cells[0], &cells[1..]);
                    let expected = matched.map_or(cells[0], |(_, output)| output);
                    prop_assert_eq!(lookup.walk(cells.clone()), expected, "{:?} in {}", cells, file.text());
                }
            }
        }
    }
}

#[test]
fn a_symmetry_matches_just_its_own_images() {
    for (neighbourhood, symmetry, count, image) in [
        ("vonNeumann", "none", 1, "1200"),
        ("vonNeumann", "rotate4", 4, "2001"),
        ("vonNeumann", "reflect_horizontal", 2, "1002"),
        ("vonNeumann", "rotate4reflect", 8, "2100"),
        ("vonNeumann", "permute", 12, "1020"),
        ("Moore", "rotate4", 4, "00120000"),
        ("Moore", "rotate8", 8, "01200000"),
        ("Moore", "reflect_horizontal", 2, "10000002"),
        ("Moore", "rotate4reflect", 8, "02100000"),
        ("Moore", "rotate8reflect", 16, "21000000"),
        ("Moore", "permute", 56, "00200100"),
        ("hexagonal", "rotate2", 2, "000120"),
        ("hexagonal", "rotate3", 3, "001200"),
        ("hexagonal", "rotate6", 6, "012000"),
        ("hexagonal", "rotate6reflect", 12, "210000"),
        ("oneDimensional", "reflect", 2, "21"),
    ] {
        let line = format!("012{}1", "0".repeat(image.len() - 2));
        let rule = rule(&table(3, neighbourhood, symmetry, &line));
        let is_born = |digits: &[u8]| next(&rule, &[&[0], digits].concat()) == 1;
        let digits_of = |number: u32| -> Vec<u8> {
            (0..image.len() as u32).map(|place| (number / 3u32.pow(place) % 3) as u8).collect()
        };
        let births = (0..3u32.pow(image.len() as u32)).filter(|&it| is_born(&digits_of(it)));
        assert_eq!(births.count(), count, "{neighbourhood} {symmetry}");
        let digits: Vec<u8> = image.bytes().map(|digit| digit - b'0').collect();
        assert!(is_born(&digits), "{neighbourhood} {symmetry}");
        assert_eq!(rule.definition().tiling() == Tiling::Hexagonal, neighbourhood == "hexagonal");
    }
}

#[test]
fn the_first_binding_wins_and_the_first_name_changes_fastest() {
    let lines = "var b={2,1}\nvar a{2,1}\nvar one={3}\n0,a,b,a,b,a\n1 a b 0 0 one then a remark";
    let rule = rule(&table(4, "vonNeumann", "rotate4", lines));
    // (a, b) goes (2, 2), (1, 2), (2, 1), and the second matches both of these.
    assert_eq!([next(&rule, &[0, 1, 2, 1, 2]), next(&rule, &[0, 2, 1, 2, 1])], [1, 1]);
    assert_eq!(next(&rule, &[0, 1, 1, 2, 2]), 0);
    assert_eq!(next(&rule, &[1, 0, 2, 1, 0]), 3);
}

/// bgolly 3.3 runs each of these as it does the tidy table.
#[test]
fn the_slips_that_golly_forgives_change_nothing() {
    let tree = |lines: &str| {
        let file = file(&table(3, "vonNeumann", "permute", lines));
        let table = reader::read(file.behaviour().unwrap()).unwrap();
        compile::compile(&table, &crate::Cancel::never()).unwrap()
    };
    let tidy = tree("var a={1,2}\n0,a,0,0,0,1");
    for line in ["Var a={1,2}", "VAR a = {1,2]", "var a={1,2)", "var a={1,2", "var a=1,2}}"] {
        assert_eq!(tree(&format!("{line}\n0,a,0,0,0,1")), tidy, "{line}");
    }
    for remark in [" note: birth", ";", ".", "//birth", " a birth", " 2 is dead", " 2", ", so born"]
    {
        assert_eq!(tree(&format!("var a={{1,2}}\n0,a,0,0,0,1{remark}")), tidy, "{remark}");
        assert_eq!(tree(&format!("010001{remark}\n020001")), tidy, "{remark}");
    }
}

#[test]
fn a_table_of_256_states_may_permute() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let copies: String = "bcdefg".chars().map(|name| format!("var {name}=a\n")).collect();
    let lines = format!("var a={{{}}}\n{copies}0,255,254,a,b,c,d,e,f,200", all.join(","));
    let rule = rule(&table(256, "Moore", "permute", &lines));
    assert_eq!(next(&rule, &[0, 9, 254, 17, 0, 0, 255, 3, 3]), 200);
    assert_eq!(next(&rule, &[0, 9, 254, 17, 0, 0, 254, 3, 3]), 0);
}

/// Each cell takes the state of the one to its west.
const DRIFT: &str = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n\
    1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

#[test]
fn a_tree_reads_north_west_east_south_and_wins_if_it_comes_first() {
    let rule = rule(&format!("{DRIFT}@TABLE\nnot one\n"));
    let neighbours = rule.definition().neighbours(Phase::default());
    assert_eq!(neighbours, [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(x, y)| Point::new(x, y)));
    assert_eq!([next(&rule, &[0, 0, 1, 0, 0]), next(&rule, &[1, 1, 0, 1, 1])], [1, 0]);
}

#[test]
fn a_fault_is_given_with_its_line() {
    let lines = |lines| table(3, "vonNeumann", "none", lines);
    for (text, expected) in [
        (lines("\n# remark\n0,1,0,0,1"), "line 8: expected 6 items"),
        (lines("0,1,0,0,0,1,2"), "line 6: expected 6 items"),
        (lines("0100011"), "line 6: expected 6 items"),
        (lines("0,1,0,0,0,3"), "line 6: there is no state \"3\""),
        (lines("0,x,0,0,0,1"), "line 6: \"x\" is neither"),
        (lines("var a={1,2}\n0,1,0,0,0,a"), "line 7: the new state is the variable \"a\""),
        (lines("var a={1.2}"), "line 6: \"1.2\" is neither"),
        (lines("var a={}"), "line 6: the variable \"a\" has no states"),
        (lines("010001\nsymmetries:rotate4"), "line 7: a setting cannot change"),
        (lines("010001\n000002"), "line 7: an empty cell among empty cells"),
        (table(257, "Moore", "none", ""), "line 3: a rule has from 2 to 256 states"),
        (table(2, "Margolus", "none", ""), "line 4: \"Margolus\" is not one of"),
        (table(2, "hexagonal", "rotate4", ""), "line 5: \"rotate4\" is not one of"),
        ("@RULE A\n@TABLE\nn_states:2\n010001".into(), "line 4: the table must begin"),
        ("@RULE\n@TABLE".into(), "line 1: @RULE must be followed by a name"),
        (DRIFT.replace("1 1 1", "1 1 2"), "line 7: there is no state 2"),
        (DRIFT.replace("4 4 5", "4 4 3"), "line 12: node 3 is not an earlier node of level 3"),
        (DRIFT.replace("4 4 5", "4 4"), "line 12: a node must have"),
        (DRIFT.replace("5 6 6\n", ""), "line 12: num_nodes is 8, but the tree has 7"),
        (DRIFT.replace("5 6 6", "4 4 4"), "line 13: the last node must be of level 5"),
        (DRIFT.replace("Drift", "JvN29"), "line 1: JvN29 is a built-in rule"),
    ] {
        let refusal = refusal(&text);
        assert!(refusal.starts_with(expected), "{refusal} for {text}");
    }
}

#[test]
fn a_table_that_would_expand_without_end_is_refused() {
    let all = (1..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables = format!("var a={{{all}}}\nvar b=a\nvar c=a\n");
    let bound = table(256, "Moore", "none", &format!("{variables}0,a,a,b,b,c,c,0,0,1"));
    assert!(refusal(&bound).starts_with("line 9: too large"), "{}", refusal(&bound));
    let long = format!("@RULE Long{}", "\n".repeat(limits::MAX_LINES + 2));
    assert_eq!(refusal(&long), "too large: a rule file may have 500,000 lines");
}

#[test]
fn a_file_explains_itself_in_its_own_words() {
    let text = table(3, "oneDimensional", "none", "0,1,0,2\n@NAMES\n2 hot  spark\n9 unknown");
    let text = text.replace("Test\n", "Sparks\n\n# Sparks fly\neast.\n\nBy whom.\n");
    let sparks = RuleFile::split(&text, 30).unwrap().rule().unwrap();
    let sparks = sparks.definition();
    assert_eq!(sparks.describe().to_string(), "Sparks fly east.");
    let fate = |neighbours| sparks.describe_fate(Phase::default(), 0, neighbours).to_string();
    assert_eq!(fate(&[1, 0]), "Line 11 of Sparks.rule matches: empty becomes hot  spark");
    assert_eq!(fate(&[0, 1]), "No line of the table matches: stays empty");
}

#[test]
fn later_colours_override_a_gradient_and_a_faulty_one_is_only_noted() {
    let colours = "@COLORS\n0 0 200 100 0 0 dark\n4 1 2 3 grey\n9 9 9 9\n2 300 0 0";
    let file = file(&table(6, "Moore", "none", colours));
    let rule = file.rule().unwrap();
    let definition = rule.definition();
    let expected = [[0, 0, 200], [25, 0, 150], [50, 0, 100], [1, 2, 3], [100, 0, 0]];
    assert_eq!(
        [1, 2, 3, 4, 5].map(|it| definition.state_colour(it)),
        expected.map(StateColour::Fixed)
    );
    assert!(file.flaw_in_looks().unwrap().to_string().starts_with("line 10: expected a state"));
    let outline = file.outline().unwrap();
    assert_eq!(outline.definition().colours, definition.colours);
    assert_eq!((outline.states(), outline.definition().file_text()), (6, None));
}

#[test]
fn the_largest_icons_are_used_and_the_last_repeats() {
    let with_icons = |icons: &str| rule(&table(4, "Moore", "none", &format!("@ICONS\n{icons}")));
    let small = "XPM\n\"1 1 1 1\"\n\"A c #FFFFFF\"\n\"A\"";
    let large = "XPM\n/* size */\n\"2 4 2 2\",\n\".. c #000000\"\n\"#x c #808080808080\"\n\
        \"..#x\"\n\"....\"\n\"#x#x\"\n\"#x..\"";
    let grey = with_icons(&format!("{large}\n{small}"));
    let grey = grey.definition();
    assert_eq!(grey.state_icon(1).unwrap().pixels, [0, 128, 0, 0].map(IconPixel::Tint));
    assert_eq!(grey.state_icon(3).unwrap().pixels, [128, 128, 128, 0].map(IconPixel::Tint));

    let red = with_icons(&large.replace("808080808080", "C00000"));
    let red = red.definition();
    let pixels = &red.state_icon(1).unwrap().pixels;
    assert_eq!(pixels[..2], [IconPixel::Tint(0), IconPixel::Fixed([192, 0, 0])]);
    assert_eq!(red.state_colour(1), StateColour::Fixed([192, 0, 0]));
    assert_eq!(with_icons(&large.replace("2 4", "2 40")).definition().state_icon(1), None);

    for shape in ["circles", "diamonds", "hexagons", "triangles"] {
        let rule = with_icons(shape);
        let icon = rule.definition().state_icon(2).unwrap();
        let below_middle = icon.pixels[icon.pixels.len() / 2 + 3 * icon.side];
        let top_right = icon.pixels[icon.side - 1];
        assert_eq!([below_middle, top_right], [255, 0].map(IconPixel::Tint), "{shape}");
    }
}

#[test]
fn a_file_that_spells_out_its_namesake_gives_that_rule() {
    let any: String = "abcdefgh".chars().map(|name| format!("var {name}={{0,1}}\n")).collect();
    let life = format!("{any}0111000001\n1110000001\n1111000001\n1,a,b,c,d,e,f,g,h,0");
    let text = table(2, "Moore", "permute", &life).replace("Test", "Life");
    assert_eq!(rule(&text), Rule::life());
    assert_eq!(file(&text).outline(), Ok(Rule::life()));
    assert_ne!(rule(&text.replace("1110000001", "1100000001")), Rule::life());
}
