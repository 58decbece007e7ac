use crate::testing::{check_refusals, drawn, parsed, run, world};
use crate::{Options, Point, Rule, World};

fn later(start: &World, generations: u64) -> World {
    run(start, Options::default(), generations)
}

/// A picture that begins at the top left of its world.
fn from_top(picture: &str, rule: &str, grid: &str) -> World {
    let empty = world("", rule, grid);
    empty.with_pattern(&drawn(picture).translated(empty.topology().area().corner()))
}

#[test]
fn spellings_print_in_one_form() {
    for (text, printed) in [
        ("rule 45", "Rule 45"),
        ("Rule045", "Rule 45"),
        ("RULE-255", "Rule 255"),
        ("R1,W6E", "Rule 110"),
        ("1d, r1, w0", "Rule 0"),
        ("R2,W1c", "1D,R2,W0000001C"),
        ("1D,R2,C10,M1,B3,S0,S1,B0,", "1D,R2,C10,M1,S0,S1,B0,B3"),
        ("1D,R3,C2,M0,,B3", "1D,R3,C0,M0,B3"),
        ("W30", "W30"),
    ] {
        assert_eq!(parsed(text).to_string(), printed);
    }
    for number in 0..=255 {
        assert_eq!(Rule::elementary(number).row_rule().unwrap().number(), Some(number));
    }
}

#[test]
fn a_bad_rule_is_refused_with_its_cause() {
    check_refusals::<Rule>(&[
        ("30", "do you mean \"Rule 30\""),
        ("Rule 256", "0 to 255"),
        ("W45", "\"Rule 45\""),
        ("R5,W1", "R1 to R4"),
        ("R1,W123", "1 to 2 hexadecimal"),
        ("R2,WG", "hexadecimal"),
        ("1D,R11,B1", "R1 to R10"),
        ("1D", "R1 to R10"),
        ("1D,R2,C257", "256 states"),
        ("1D,R2,B22", "up to 21"),
        ("1D,R2,é", "written like"),
    ]);
}

#[test]
fn a_rule_file_may_have_a_name_like_a_number_but_not_its_spelling() {
    assert_eq!(Rule::built_in("Rule 45"), Some(Rule::elementary(45)));
    assert_eq!(Rule::built_in("Rule45"), None);
}

#[test]
fn one_cell_draws_the_published_rows() {
    for (rule, rows) in [
        ("Rule 30", "....O.... ...OOO... ..OO..O.. .OO.OOOO. OO..O...O"),
        ("Rule 110", "....O.... ...OO.... ..OOO.... .OO.O.... OOOOO...."),
        ("Rule 45", "....O.... OOO.O.OOO ...OOOO.. OO.O....O ..OO.OO.O"),
        ("Rule 1", "....O.... OOO...OOO ....O.... OOO...OOO ....O...."),
    ] {
        assert_eq!(
            later(&from_top("....O", rule, "T9,5"), 4),
            from_top(rows, rule, "T9,5").at_generation(4)
        );
    }
}

#[test]
fn a_full_world_scrolls_and_never_meets_its_top_row() {
    let end = later(&from_top("....O", "Rule 30", "T9,3"), 4);
    assert_eq!(end.pattern, from_top("..OO..O.. .OO.OOOO. OO..O...O", "Rule 30", "T9,3").pattern);
}

#[test]
fn only_the_lowest_row_makes_the_next() {
    let end = later(&from_top("O.... ..... ...O.", "Rule 90", "P5,5"), 1);
    assert_eq!(end.pattern, from_top("O.... ..... ...O. ..O.O", "Rule 90", "P5,5").pattern);
}

#[test]
fn an_empty_row_is_a_generation_too() {
    let mut now = from_top("", "Rule 7", "T3,6");
    for _ in 0..4 {
        now = later(&now, 1);
    }
    assert_eq!(now.pattern, from_top("... OOO ... OOO", "Rule 7", "T3,6").pattern);
    assert_eq!((now.newest_row(), now.has_died_out()), (Some(1), false));

    let drawn_above =
        now.with_pattern(&now.pattern.overlaid(&drawn("O").translated(Point::new(0, -3))));
    assert_eq!(drawn_above.newest_row(), Some(1));
    assert_eq!(now.with_pattern(&now.pattern.without(&drawn("O"))).newest_row(), Some(0));
}

#[test]
fn a_row_that_dies_leaves_its_picture() {
    let end = later(&from_top(".OOO.", "Rule 128", "P5,4"), 1 << 50);
    assert_eq!(end.pattern, from_top(".OOO. ..O..", "Rule 128", "P5,4").pattern);
    assert!(end.has_died_out());
}

#[test]
fn an_endless_line_shows_where_it_differs_from_empty_space() {
    for (rule, rows) in [("Rule 45", "..O.. .O.O. .OOOO"), ("Rule 129", "..O.. .OOO. OO.OO")] {
        assert_eq!(later(&world("..O", rule, ""), 2).pattern, drawn(rows), "{rule}");
    }
    let first_alike = |rule, grid| world("O", rule, grid).at_generation(6).first_generation_alike();
    assert_eq!(
        [first_alike("Rule 45", ""), first_alike("Rule 129", ""), first_alike("Rule 129", "T9,9")],
        [0, 1, 0]
    );
    let fading = parsed("1D,R2,C10,M1,S0,B0");
    assert!(fading.definition().check_grid("T0,9".parse().unwrap()).is_err());
    assert!(fading.definition().check_grid("T9,0".parse().unwrap()).is_ok());
}

#[test]
fn each_row_is_explained_in_its_own_way() {
    let board = later(&world(".O", "Rule 30", ""), 2);
    for (y, fate) in [
        (0, "Only the lowest row makes the next, so this one stays"),
        (1, "Above it, dead, alive, dead: so it is alive"),
        (2, "Here, alive, dead, dead: the cell below will be alive"),
        (3, "Above it, alive, dead, dead: it will be alive"),
        (4, "Rows are made one at a time, and this one is yet to come"),
    ] {
        assert_eq!(board.explain(Point::new(1, y)).fate.to_string(), fate);
    }
}
