mod games;

use crate::tests::{assert_refused, reading, written};
use crate::{Document, Format, Reading};
use lifeforms_core::testing::{GLIDER, cells_of, drawn, soup_in};
use lifeforms_core::{Point, Rect, Simulation, World};

fn read(lines: &str) -> Reading {
    reading(format!("#MCell 4.20\n{lines}"))
}

fn world(lines: &str) -> World {
    let Reading { document, warnings, .. } = read(lines);
    assert_eq!(warnings, []);
    document.world
}

#[test]
fn comments_are_kept_and_other_settings_skipped() {
    let lines = "#GAME Life\n#RULE 23/36\n#SPEED 20\n#CCOLORS 9\n#DIV #NOISE,act=0\n#D A glider\n#D\n#D  flies\n#L .A$..\n#L A$3\n#L A\nThanks, Mirek!";
    let Document { world, comments, .. } = read(lines).document;
    assert_eq!((&*world.rule_with_grid(), world.pattern()), ("B36/S23", &drawn(GLIDER)));
    assert_eq!(comments, "A glider\n\n flies");
}

#[test]
fn the_first_rule_counts_and_a_board_is_a_grid() {
    for (lines, rule) in [
        ("", "B3/S23"),
        ("#BOARD 60x40", "B3/S23:P60,40"),
        ("#GAME generations\n#RULE 345/2/4\n#WRAP 1\n#BOARD 60 X 40", "345/2/4:T60,40"),
        (
            "#GAME Larger than Life\n#RULE R2,C0,M1,\n#RULE S6..10,B7..9,NM",
            "R2,C0,M1,S6..10,B7..9,NM",
        ),
        ("#GAME Vote for Life\n#RULE 46789", "B4678/S35678"),
        ("#GAME Vote\n#RULE 13579\n#BOARD 9x9", "B1357/S02468:P9,9"),
        ("#GAME Special rules\n#GOLLY B2/S\n#RULE Whatever", "B2/S"),
        ("#RULE /2\n#GOLLY B3/S23", "B2/S"),
    ] {
        assert_eq!(world(&format!("{lines}\n#L A")).rule_with_grid(), rule);
    }
}

#[test]
fn cells_lie_in_the_middle_of_the_board_as_in_golly() {
    for (cells, x, y) in [("3A$A", -1, 0), ("4$5.3A$5.A", 4, 4), ("12.3A$12.A", 7, 0)] {
        let bounds = world(&format!("#BOARD 20x21\n#L {cells}")).pattern().bounds();
        assert_eq!(bounds, Some(Rect::new(x, y, 3, 2)), "{cells}");
    }
}

#[test]
fn prefixes_give_high_states_and_a_state_that_the_rule_lacks_is_alive() {
    let states = |world: World| Vec::from_iter(cells_of(world.pattern()).into_values());
    assert_eq!(states(world("#RULE /2/256\n#L X2aA\n#L j\n#L O")), [24, 25, 25, 255]);
    assert_eq!(states(world("#RULE 23/3\n#L ABaC")), [1, 1, 1]);
    let Reading { document, warnings, .. } = read("#RULE /2/3\n#L ABC");
    assert_eq!((states(document.world), warnings.len()), (vec![1, 2, 1], 1));
}

#[test]
fn mcells_wireworld_is_the_game_of_that_name() {
    let lines = "#GAME Rules table\n#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,\n#RULE 3,3,3,3,3,0,3,1,1,3,3,3,3,3,3\n#L BAC";
    assert_eq!(world(lines).rule().clone(), "WireWorld".parse().unwrap());
}

#[test]
fn a_rules_table_runs_by_its_counts_and_is_saved_with_its_pattern() {
    let entries: Vec<u8> = (0..36u32).map(|place| (place * place / 3 % 4) as u8).collect();
    let listed = entries.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    for flags in 0..8 {
        let [is_cross, counts_centre, counts_odd] = [4, 2, 1].map(|bit| flags & bit != 0);
        let rule = format!("{},{},{},{listed}", 1 + flags / 4, flags / 2 % 2, flags % 2);
        let empty = world(&format!("#GAME Rules table\n#RULE {rule}\n#BOARD 12x12\n#L E"));
        assert_eq!(empty.rule().states(), 6);
        let start = empty.with_pattern(&soup_in(&empty, flags));
        let mut simulation = Simulation::new(start.clone());
        simulation.advance(1).unwrap();
        let next = simulation.world();

        let is_counted = |offset: &Point| match offset.x.abs() + offset.y.abs() {
            0 => counts_centre,
            distance => distance == 1 || !is_cross,
        };
        for cell in start.topology().area().points() {
            let around = Rect::centred(3, 3).points().filter(is_counted);
            let states = around.map(|offset| start.pattern().state(cell + offset));
            let count = states.filter(|&state| state == 1 || counts_odd && state % 2 == 1).count();
            let expected = entries.get(10 * usize::from(start.pattern().state(cell)) + count);
            assert_eq!(next.pattern().state(cell), expected.copied().unwrap_or(0), "{rule}");
        }

        let saved = written(&Document::new(next.clone()), Format::Rle);
        assert_eq!(reading(saved).document.world, next);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (lines, words) in [
        ("#GAME Sandpile\n#RULE 4", "line 2: the MCell game \"Sandpile\""),
        ("#GAME User DLL\n#RULE Hodge,3", "its rule \"Hodge\" is a program of its own"),
        ("#GAME Cyclic CA\n#RULE 23/3", "line 3: expected a rule like R3/T5"),
        ("#GAME Cyclic CA\n#RULE R1/T9/C3/NM", "T and a number from 1 to 8"),
        ("#GAME Margolus", "line 2: expected a rule like MS,D"),
        ("#GAME Margolus\n#RULE MS,D0;1\n#L B", "16 numbers"),
        ("#GAME 1-D binary\n#RULE 30", "line 3: expected a rule like R2,W"),
        ("#GAME 1-D binary\n#RULE R5,W1", "from R1 to R4"),
        ("#GAME 1-D totalistic\n#RULE R2,C3,B0", "needs a world with a width"),
        ("#GAME Weighted Life", "line 2: expected one of NW NN"),
        ("#GAME Weighted Life\n#RULE NW1,XX2", "but found \"XX2\""),
        ("#GAME Weighted Life\n#RULE NW10000", "from -9999 to 9999 after NW"),
        ("#GAME Weighted Life\n#RULE HI257", "from 0 to 256 after HI"),
        ("#GAME Weighted Generations\n#RULE WeightedGen,C33", "from 2 to 32 after C"),
        ("#GAME Weighted Generations\n#RULE C3,SW0;16", "from 0 to 15 after SW"),
        ("#GAME Weighted Generations\n#RULE C3,PW1;1", "8 weights after PW"),
        ("#GAME Weighted Generations\n#RULE C3,SW1;2;0,RB8", "fills empty space"),
        ("#GAME General binary\n#RULE C3,NN,Bb", "fills empty space"),
        ("#GAME General binary\n#RULE S99999999999a", "up to 256 of a and b after S"),
        ("#GAME General binary\n#RULE Sab3", "up to 256 of a and b after S"),
        ("#GAME General binary\n#RULE NH", "M or N after N"),
        ("#GAME Neumann binary\n#RULE 5000", "starts with 2, 3 or 4"),
        ("#GAME Neumann binary\n#RULE 3003", "a state from 0 to 2"),
        ("#GAME Neumann binary\n#RULE 31", "fills empty space"),
        ("#GAME Life\n#RULE 9/3", "line 3: the rule \"9/3\""),
        ("#BOARD large", "line 2: expected a size"),
        ("#BOARD 70000x9", "line 2: "),
        ("#WRAP yes", "line 2: expected 0 or 1"),
        ("#L 2A\n#L 3o", "line 3: 'o' does not belong"),
        ("#L 2A$\n.A$3A", "line 3: expected #L"),
        ("#L 2A$12", "line 2: the cells end in the middle of a run"),
        ("#L jX", "line 2: a cell has state 264"),
        ("#L 99999999999999999999A", "line 2: too large"),
        ("#GAME Rules table\n#RULE 3,0,0,0,1", "line 3: expected a rules table that starts"),
        ("#GAME Rules table\n#RULE 1,0,0,0,x", "line 3: expected a number"),
        ("#GAME Rules table\n#RULE 1,0,0,1", "line 3: this rules table fills empty space"),
    ] {
        assert_refused(format!("#MCell 4.20\n{lines}"), words);
    }
}
