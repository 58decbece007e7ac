//! What each format means.

use super::*;
use crate::apgcode;
use lifeforms_core::Simulation;
use lifeforms_core::testing::{Cells, cells_of};

#[test]
fn every_format_holds_the_same_glider() {
    for text in GLIDERS {
        assert_eq!(cells(text), glider(), "{text}");
    }
}

#[test]
fn counts_apply_to_rows_and_cross_line_breaks() {
    assert_eq!(cells("x = 1, y = 4\no3$o!"), at(&[(0, 0), (0, 3)]));
    assert_eq!(cells("x = 300, y = 1\no298bo!"), at(&[(0, 0), (299, 0)]));
    assert_eq!(cells("x = 12, y = 1\n1\n2o!"), Pattern::filled(Rect::new(0, 0, 12, 1)));
    assert_eq!(cells("x = 1, y = 3\n2$o9999$!"), at(&[(0, 2)]));
    assert!(cells("x = 0, y = 0\n!").is_empty());
}

#[test]
fn a_header_is_optional_and_may_share_a_line_with_the_body() {
    assert_eq!(cells("bo$2bo$3o!"), glider());
    assert_eq!(cells("x = 3, y = 3, rule = B3/S23 bo$2bo$3o! #C [[ ZOOM 48 ]]"), glider());
    assert_eq!(cells("x = 3, y = 3 bo$2bo$3o!"), glider());
    assert_eq!(cells("x = 3, y = 3, rule = Day & Night bo $2bo$3o!"), glider());
    for blinker in ["3o!", "ooo!", "3o\n!", "A blinker:\n3o! Nice."] {
        assert_eq!(cells(blinker), drawn("OOO"));
    }
}

#[test]
fn the_rule_is_found_wherever_it_is_given() {
    for (header, rule) in [
        ("x = 2, y = 1, rule = B2/S", "B2/S"),
        ("x = 3, y = 3, rule = 23/36", "B36/S23"),
        ("x=3,y=3,rule=HighLife", "B36/S23"),
        ("X = 3, Y = 3, RULE = seeds,", "B2/S"),
        ("x = 3, y = 3, rule = Day & Night", "B3678/S34678"),
        ("x = 3, y = 3, rule = Life:T10, 8", "B3/S23:T10,8"),
        ("x = 3, y = 3, h = -1, v = 2, rule = b36 / s23", "B36/S23"),
        ("x = 3, y = 3,\nrule = B2/S", "B2/S"),
        ("rule = B2/S\nx = 3, y = 3", "B2/S"),
        ("rule = B2/S, y = 3, x = 3", "B2/S"),
        ("= 3, y = 3, rule = B2/S", "B2/S"),
        ("Code: Select all x = 3, y = 3, rule = B2/S", "B2/S"),
        ("#r 23/36\nx = 3, y = 3", "B36/S23"),
        ("#r 23/36", "B36/S23"),
        ("#r 23/36\nx = 3, y = 3, rule = B2/S", "B2/S"),
    ] {
        let reading = reading(format!("{header}\nbo$2bo$3o!"));
        assert_eq!(reading.document.world.rule_with_grid(), rule, "{header}");
        assert_eq!((reading.document.world.pattern().population(), reading.states_rule), (5, true));
    }
    assert_eq!(cells_despite("mentions a rule", "Rule: B36/S23\nbo$2bo$3o!"), glider());
    assert!(!reading("#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!").states_rule);
}

#[test]
fn extended_rle_gives_position_and_generation() {
    let world = document("#CXRLE Pos=-3,5 Gen=5000000000\nx = 1, y = 1\no!").world;
    assert_eq!((world.pattern().clone(), world.generation()), (at(&[(-3, 5)]), 5_000_000_000));
}

#[test]
fn a_pattern_is_centred_on_a_grid_that_it_fits() {
    for (size, corner) in
        [("x = 3, y = 3", (-1, -1)), ("x = 1, y = 1", (-1, -1)), ("x = 11, y = 3", (-5, -4))]
    {
        let placed = cells(format!("{size}, rule = B3/S23:T10,8\nbo$2bo$3o!"));
        assert_eq!(placed, glider().translated(Point::new(corner.0, corner.1)), "{size}");
    }
    let kept = cells_despite("2 cells were dropped", "x = 6, y = 1, rule = B3/S23:P4,4\n6o!");
    assert_eq!(kept.population(), 4);
}

#[test]
fn letters_are_states() {
    let read = cells("x = 5, y = 1, rule = /2/256\nAX.2pAyO!");
    let states = [(0, 1), (1, 24), (3, 25), (4, 25), (5, 255)];
    assert_eq!(cells_of(&read), Cells::from(states.map(|(x, state)| (Point::new(x, 0), state))));
    assert_eq!(cells_despite("read as live", "x = 3, y = 3\nbx$2bo$3y!"), glider());
}

#[test]
fn marks_are_kept() {
    let world = document("x = 6, y = 1, rule = 23/3history:T8,8\nABCDEF!").world;
    let states: Vec<u8> = cells_of(world.pattern()).into_values().collect();
    assert_eq!((&*world.rule_with_grid(), states), ("LifeHistory:T8,8", vec![1, 2, 3, 4, 5, 6]));
    assert_eq!(cells("[M2]\n#R LifeHistory\n1 2 3 4 5\n").population(), 4);
}

#[test]
fn bugs_has_two_meanings_and_boscos_rule_one() {
    const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
    let text = "x = 1, y = 1, rule = Bugs\no!";
    assert_eq!(both_ways(text).map(|world| world.rule_with_grid()), [BOSCO, "B3567/S15678"]);
    cells_despite("two meanings", text);
    let own = ReadOptions::for_own_text().read(text.as_bytes()).unwrap();
    assert_eq!((&*own.document.world.rule_with_grid(), own.warnings), (BOSCO, vec![]));
    assert_eq!(document(text.replace("Bugs", "Bosco's Rule")).world.rule_with_grid(), BOSCO);
}

#[test]
fn earlier_versions_of_life_draw_or_list_their_cells() {
    let pairs = "1 0\n2 1\n0 2\n1 2\n2 2";
    for header in ["#Life 1.03", "#Life 1.05b\n#N", "#R", "#C Xlife\n#A"] {
        assert_eq!(cells(format!("{header}\n{pairs}")), glider(), "{header}");
    }
    assert_eq!(cells("#Life 1.02\n#P 0 0\n.*\n..*\n***"), glider());
    assert_eq!(cells("#R 1 0\n0 0\n 1 1\n#P 0 2\n***"), glider());
}

#[test]
fn a_map_keeps_its_letter_case_before_history() {
    let life =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for suffix in ["History", "==HISTORY", "history:T20,20"] {
        let world =
            reading(format!("x = 3, y = 3, rule = {life}{suffix}\n.A$2.A$3A!")).document.world;
        assert_eq!(world.rule().to_string(), "LifeHistory");
        let mut simulation = Simulation::new(world);
        simulation.advance(4).unwrap();
        assert_eq!(simulation.world().population(), 5);
    }
}

#[test]
fn a_file_that_may_be_cut_short_says_so() {
    assert_eq!(cells_despite("cut short", "x = 3, y = 3\nbo$2bo$3o"), glider());
    assert_eq!(cells_despite("cut short", "[code]bo$2bo$3o[/code]"), glider());
    cells_despite("cut short", "[M2]\n*$\n4 1 0 0 0\n**$\n");
}

#[test]
fn a_second_pattern_is_not_dropped_in_silence() {
    for text in [GLIDERS[0], GLIDERS[1], GLIDERS[2], GLIDERS[6], GLIDERS[7]] {
        let twice = format!("```\n{text}```\nand\n```\n{text}```");
        assert_eq!(cells_despite("only the first", &twice), glider());
    }
}

#[test]
fn an_empty_line_is_a_row_in_plaintext_but_not_in_life_105() {
    assert_eq!(cells("!\n\nO\n\nO\n"), at(&[(0, 0), (0, 2)]));
    assert_eq!(cells("#Life 1.05\n*\n\n*\n.\n*"), at(&[(0, 0), (0, 1), (0, 3)]));
}

#[test]
fn plaintext_may_be_drawn_with_spaces() {
    assert_eq!(cells_despite("spaces", "   O\n    O\n  OOO"), glider());
}

#[test]
fn life_105_blocks_make_a_union() {
    let world = document("#R 23/36\n#P -2 -1\n**\n#P -1 -1\n*.*\n").world;
    assert_eq!(*world.pattern(), at(&[(-2, -1), (-1, -1), (1, -1)]));
    assert_eq!(world.rule_with_grid(), "B36/S23");
}

#[test]
fn life_106_keeps_its_coordinates() {
    let row = at(&[(5, -2), (6, -2), (7, -2)]);
    assert_eq!(cells("#Life 1.06\n5 -2\n6 -2\n7 -2"), row);
    assert_eq!(cells("7\t-2\n5, -2\n6 -2\n7 -2"), row);
}

#[test]
fn a_macrocell_root_is_centred_one_row_down() {
    assert_eq!(cells("[M2]\n.*$..*$***$\n4 0 0 0 1"), glider().translated(Point::new(0, 1)));
    let world = document("[M2]\n#R /2/3\n#G 7\n1 0 0 2 0\n2 0 0 0 1").world;
    assert_eq!((world.pattern().state(Point::new(0, 2)), world.generation()), (2, 7));
}

#[test]
fn notes_are_read_in_each_dialect() {
    for text in [
        "#N A\\n\n#O B\n#C one\nx = 1, y = 1\n#C  two\\\no!",
        "!Name: A\\n\n!Author: B\n!one\n!  two\\\nO",
        "#Life 1.05\n#D Name: A\\n\n#D Author: B\n#D one\n#C  two\\\n*",
    ] {
        let Document { name, author, comments, .. } = document(text);
        assert_eq!([name, author, comments], ["A\\n", "B", "one\n two\\"]);
    }
}

#[test]
fn apgcodes_decode_and_encode() {
    assert_eq!(cells(" XQ4_153\n"), at(&[(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]));
    for body in ["33", "7", "4r4z4r4", "101w1x1y01yz1yz01", "1zzzy5v"] {
        let pattern = apgcode::decode(&format!("xp2_{body}")).unwrap();
        let cells = pattern.translated(Point::new(-7, 3)).points();
        assert_eq!(apgcode::encode_states(cells.iter().map(|&cell| (cell, 1)), 2), body);
    }
}
