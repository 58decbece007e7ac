//! Moving and turning cells where they are hexagons, triangles or parts of 2×2 blocks.

use super::*;

/// Each is the same in every orientation of its grid.
const RULES: [&str; 3] = ["B2/S34H", "B45/S34L", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"];
const SOUP: &str = "OO.OO.O .OOO..O O.OOOO. OOO.O.O ..OOO.O";
const TURNS: [Symmetry; 4] = [
    Symmetry::CLOCKWISE,
    Symmetry::ANTICLOCKWISE,
    Symmetry::FLIP_LEFT_RIGHT,
    Symmetry::FLIP_TOP_BOTTOM,
];

fn select_cells(desk: &mut Desk) {
    let bounds = desk.cells().bounds().unwrap();
    selection::select(&mut desk.board, bounds);
}

/// For the next few generations, how many cells there are, and how many of those were there before.
fn future(world: &World) -> Vec<(u128, u128)> {
    let mut simulation = Simulation::new(world.clone());
    let look = |_| {
        let before = simulation.world().pattern().clone();
        simulation.advance(1).unwrap();
        let cells = simulation.world().pattern().clone();
        (cells.population(), cells.within(&before).population())
    };
    (0..12).map(look).collect()
}

#[test]
fn a_turned_pattern_has_the_same_future() {
    for rule in RULES {
        let mut desk = Desk::with_cells(rule, &drawn(SOUP));
        let expected = future(desk.world());
        for turn in TURNS.into_iter().chain(TURNS) {
            let before = desk.cells().clone();
            select_cells(&mut desk);
            desk.give(Turn(turn));
            assert_ne!(desk.cells().centred(), before.centred(), "{rule} {turn:?}");
            assert_eq!(future(desk.world()), expected, "{rule} {turn:?}");
        }
    }
}

#[test]
fn six_turns_bring_hexagons_and_triangles_round() {
    for rule in &RULES[..2] {
        let mut desk = Desk::with_cells(rule, &drawn(SOUP));
        select_cells(&mut desk);
        for _ in 0..6 {
            desk.give(Turn(Symmetry::CLOCKWISE));
        }
        assert_eq!(desk.cells().centred(), drawn(SOUP).centred(), "{rule}");
    }
}

#[test]
fn a_carried_pattern_has_the_same_future() {
    for rule in RULES {
        let mut desk = Desk::with_cells(rule, &drawn(SOUP));
        let expected = future(desk.world());
        for (right, down) in [(3, 0), (0, 5), (-7, -3)] {
            let before = desk.cells().clone();
            select_cells(&mut desk);
            let Point { x, y } = before.bounds().unwrap().centre();
            desk.drag(Button::Left, false, &[(x, y), (x + right, y + down)]);
            assert_ne!(desk.cells(), &before, "{rule}");
            assert_eq!(future(desk.world()), expected, "{rule}");
        }
    }
}

#[test]
fn blocks_copied_in_one_generation_go_on_alike_when_pasted_in_another() {
    let mut desk = Desk::with_cells(RULES[2], &drawn(SOUP));
    desk.give(GoTo(1));
    let expected = future(desk.world());
    select_cells(&mut desk);
    desk.give(Copy);
    let text = desk.clipboard.take_text().unwrap();
    desk.give(Clear);
    desk.point_at(3, 8);
    desk.paste(&text);
    desk.click(4, 7);
    assert_eq!(desk.world().generation(), 0);
    assert_eq!(future(desk.world()), expected);
}
