use super::*;
use crate::Simulation;
use crate::testing::{drawn, world};

#[test]
fn every_spelling_prints_in_one_form() {
    for (text, printed) in [("w22", "W22"), ("W030", "W30"), ("Rule 90", "W90"), ("W0", "W0")] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), printed);
    }
}

#[test]
fn a_bad_number_is_named_with_its_cause() {
    for (text, cause) in [("W31", "even"), ("W256", "0 to 254"), ("W30x", "W30x")] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn one_cell_draws_the_published_rows() {
    for (rule, rows) in [
        ("W30", "....O.... ...OOO... ..OO..O.. .OO.OOOO. OO..O...O"),
        ("W110", "....O ...OO ..OOO .OO.O OOOOO"),
    ] {
        let mut simulation = Simulation::new(world("....O", rule, ""));
        simulation.advance(4).unwrap();
        assert_eq!(simulation.world().pattern, drawn(rows), "{rule}");
    }
}

#[test]
fn a_fate_is_told_by_the_three_cells_above() {
    let board = world("OO.", "W30", "");
    let fate = |x, y| board.explain(Point::new(x, y)).fate.to_string();
    assert_eq!(fate(0, 1), "The cells above are empty, alive, alive: a cell is born");
    assert_eq!(fate(1, 1), "The cells above are alive, alive, empty: stays empty");
    assert_eq!(fate(0, 0), "A living cell never dies in this game");
    assert_eq!(board.explain(Point::default()).neighbours, ABOVE);
}
