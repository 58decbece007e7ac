use super::*;
use crate::testing::{drawn, rng, world};
use crate::{Pattern, Rect, Simulation, World};

const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
const CRITTERS: &str = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
const CLOCKWISE: &str = "M0,2,8,10,1,3,9,11,4,6,12,14,5,7,13,15";

fn after(world: World, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(world);
    simulation.advance(generations).unwrap();
    simulation.world().pattern
}

#[test]
fn every_spelling_prints_in_one_form() {
    for text in [
        BILLIARDS,
        "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15",
        "m0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15",
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), BILLIARDS);
    }
}

#[test]
fn a_bad_table_is_named_with_its_cause() {
    for (text, cause) in [
        ("M0,8,4", "16 numbers"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,16", "0 to 15"),
        ("M1,8,4,3,2,5,9,7,1,6,10,11,12,13,14,0", "fills empty space"),
        ("M15,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "fills empty space"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn a_ball_flies_away_from_its_corner_of_the_block() {
    assert_eq!(after(world("O", BILLIARDS, ""), 3), drawn(". . . ...O"));
    assert_eq!(after(world(".O", BILLIARDS, ""), 1), drawn(". O"));
    let at_odd_generation = world(". .O", BILLIARDS, "").at_generation(1);
    assert_eq!(after(at_odd_generation, 1), drawn(". . ..O"));
}

/// Steps a torus by the table as it is written, with the background flashing in full view.
fn literally(table: [u8; 16], area: Rect, cells: &Pattern, generation: i64) -> Pattern {
    let wrapped = |point: Point| {
        let x = area.x + (point.x - area.x).rem_euclid(area.width);
        Point::new(x, area.y + (point.y - area.y).rem_euclid(area.height))
    };
    let starts_block = |p: &Point| (p.x - generation) % 2 == 0 && (p.y - generation) % 2 == 0;
    let mut next = Vec::new();
    for corner in area.points().filter(starts_block) {
        let places: Vec<Point> = Rect::square(corner, 2).points().map(wrapped).collect();
        let block: u8 = (0..4).map(|place| cells.state(places[place]) << place).sum();
        let living = (0..4).filter(|place| table[usize::from(block)] >> place & 1 == 1);
        next.extend(living.map(|place| places[place]));
    }
    next.into_iter().collect()
}

#[test]
fn critters_are_stored_as_their_difference_from_the_background() {
    let area = Rect::centred(10, 8);
    let soup = Pattern::random(area, 0.4, &mut rng(1));
    let start = world("", CRITTERS, "T10,8").with_pattern(&soup);
    let table = start.rule.downcast::<Margolus>().unwrap().table;
    let mut truth = soup;
    for generation in 0..6 {
        truth = literally(table, area, &truth, generation);
        let is_flashing = generation % 2 == 0;
        let stored =
            if is_flashing { Pattern::filled(area).without(&truth) } else { truth.clone() };
        assert_eq!(after(start.clone(), generation as u64 + 1), stored);
    }
}

#[test]
fn a_fate_is_told_by_the_cells_own_block() {
    for (rule, cells, fate) in [
        (BILLIARDS, "O", "Its block, with 1 of 4 alive, makes a half turn: becomes empty"),
        (BILLIARDS, "OO", "Its block, with 2 of 4 alive, stays as it is: lives on"),
        (BILLIARDS, ".O O", "Its block, with 2 of 4 alive, swaps living and empty: a cell is born"),
        (CLOCKWISE, ".O", "Its block, with 1 of 4 alive, turns clockwise: stays empty"),
    ] {
        assert_eq!(world(cells, rule, "").explain(Point::default()).fate.to_string(), fate);
    }
    let shifted = world("", BILLIARDS, "").at_generation(1);
    let block = [(-1, -1), (0, -1), (-1, 0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(shifted.explain(Point::default()).neighbours, block);
}
