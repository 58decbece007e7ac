//! Compare.

use super::*;
use lifeforms_analysis::Divergence;
use lifeforms_core::GAMES;
use lifeforms_core::testing::{rng, seeded};
use proptest::prelude::*;
use rand::RngExt;

impl Desk {
    fn lanes(&self) -> Vec<World> {
        self.compare.lanes().iter().map(|lane| lane.world().clone()).collect()
    }
}

/// What each board should show, from its edits alone.
struct Model {
    /// For each board, its start and then its later edits.
    edits: Vec<Vec<World>>,
}

impl Model {
    fn starting_from(drawing: &Pattern, boards: &[World]) -> Self {
        let start = |it: &World| vec![World::new(drawing, it.rule().clone(), it.topology())];
        Self { edits: boards.iter().map(start).collect() }
    }

    fn at(&self, generation: u64) -> Vec<World> {
        let board = |edits: &Vec<World>| {
            let edit = edits.iter().rfind(|edit| edit.generation() <= generation).unwrap();
            oracle::advance(edit, generation - edit.generation())
        };
        self.edits.iter().map(board).collect()
    }

    fn toggle(&mut self, index: usize, cell: Point, generation: u64) {
        let worlds = self.at(generation);
        let was_alive = worlds[index].pattern().state(cell) == 1;
        let only: Pattern = [cell].into_iter().collect();
        for (edits, world) in self.edits.iter_mut().zip(worlds) {
            let old = world.pattern();
            let cells = if was_alive { old.without(&only) } else { old.overlaid(&only) };
            edits.retain(|edit| edit.generation() < generation);
            edits.push(world.with_pattern(&cells));
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn every_board_equals_the_oracle_whatever_the_user_does(seed: u64) {
        let mut rng = rng(seed);
        let mut desk = Desk::after(Desk::choose_world, ["T14,11", "P14,11", "K14*,11"][rng.random_range(0..3)]);
        let area = desk.world().topology().area();
        let soup: Pattern = area.points().filter(|_| rng.random_bool(0.35)).collect();
        desk.board.draw(&soup);
        desk.give(Show(Screen::Compare));
        let mut model = Model::starting_from(&soup, &desk.lanes());
        // In Lenia a click is a dab of the brush, which the model does not have.
        let games = Vec::from_iter(GAMES.iter().map(|it| it.rule()).filter(|it| it.lenia().is_none()));
        for _ in 0..25 {
            let before = desk.lanes();
            let index = rng.random_range(0..before.len());
            let now = before[0].generation();
            let mut expected = now;
            match rng.random_range(0..8) {
                0 | 1 => {
                    let generations = rng.random_range(1..6);
                    desk.run(generations);
                    expected += u64::from(generations);
                }
                2 => {
                    expected = rng.random_range(0..=now + 3);
                    desk.give(GoTo(expected));
                }
                3 | 4 => {
                    let cell = Point::new(rng.random_range(-7..7), rng.random_range(-5..5));
                    desk.click_in_lane(index, cell);
                    model.toggle(index, cell, now);
                }
                change => {
                    let rule = games[rng.random_range(0..games.len())].clone();
                    let flag = rng.random();
                    desk.give(match change {
                        5 => SetLaneRule(index, rule),
                        6 => SetLaneWrap(index, flag),
                        _ => SetPaired(flag),
                    });
                    let setups = |worlds: &[World]| -> Vec<_> {
                        worlds.iter().map(|world| (world.rule().clone(), world.topology())).collect()
                    };
                    if setups(&desk.lanes()) != setups(&before) {
                        model = Model::starting_from(desk.cells(), &desk.lanes());
                    }
                }
            }
            let shown = desk.lanes();
            if shown.iter().any(|world| !world.pattern().is_empty()) {
                prop_assert_eq!(shown[0].generation(), expected);
            }
            prop_assert_eq!(&shown, &model.at(shown[0].generation()));
        }
    }
}

#[test]
fn the_four_games_share_plays_drawing_and_its_undo() {
    let mut desk = Desk::with("OO");
    desk.give(Show(Screen::Compare));
    let rules: Vec<_> = desk.lanes().iter().map(World::rule_with_grid).collect();
    let games = ["B3/S23", "B2/S", "B36/S23", "B3/S012345678"];
    assert_eq!(rules, games.map(|it| format!("{it}:T100,100")));
    desk.click_in_lane(2, Point::new(2, 0));
    assert_eq!(desk.cells(), &drawn("OOO"));
    desk.give(Undo);
    assert!(desk.lanes().iter().all(|world| *world.pattern() == drawn("OO")));
}

#[test]
fn the_first_generation_that_differs_is_exact_even_between_frames() {
    let mut desk = Desk::with(GLIDER);
    desk.give(Show(Screen::Compare));
    desk.give(SetPaired(true));
    let [mut round, mut flat] = desk.lanes().try_into().unwrap();
    assert_eq!(flat.rule_with_grid(), "B3/S23:P100,100");
    while round.pattern() == flat.pattern() {
        round = oracle::advance(&round, 1);
        flat = oracle::advance(&flat, 1);
    }
    desk.wait_until(|desk| desk.compare.lanes()[1].divergence().is_some());
    assert_eq!(desk.compare.lanes()[1].divergence(), Some(Divergence::At(flat.generation())));
}

#[test]
fn a_board_goes_to_play_with_its_game_edges_and_generation() {
    let mut desk = Desk::with(GLIDER);
    desk.give(Show(Screen::Compare));
    desk.give(SetLaneWrap(1, false));
    desk.run(7);
    let lanes = desk.lanes();
    desk.give(TakeLaneToPlay(1));
    assert_eq!(desk.world(), &lanes[1]);
    assert_eq!(*Keep::AsDrawn.world(&desk.board).pattern(), drawn(GLIDER));
    desk.give(Show(Screen::Compare));
    assert_eq!(desk.lanes(), lanes);
}

#[test]
fn what_is_drawn_during_a_run_can_be_undone_and_is_kept_on_quitting() {
    let mut desk = Desk::with("OO OO");
    desk.give(Show(Screen::Compare));
    desk.run(2);
    let before = desk.lanes();
    desk.click_in_lane(0, Point::new(9, 9));
    let drawn_on = desk.lanes();
    desk.give(Undo);
    assert_eq!(desk.lanes(), before);
    desk.give(Redo);
    assert_eq!(desk.lanes(), drawn_on);
    let mut desk = desk.restarted();
    assert_eq!(desk.cells(), &drawn("OO OO"));
    assert_eq!(desk.recent_cells(), [drawn_on[0].pattern().clone()]);
}

#[test]
fn a_board_of_hexagons_is_fitted_and_clicked_as_such_among_squares() {
    let mut desk = Desk::new();
    desk.give(Show(Screen::Compare));
    desk.give(SetLaneRule(1, "B2/S34H".parse().unwrap()));
    let [squares, hexagons] = [0, 1].map(|index| desk.compare.viewport_of(index));
    assert_eq!([squares.cell_size(), hexagons.cell_size()], [5.0, 3.0]);
    let cells = [Point::new(-50, 49), Point::new(49, -50)];
    for (index, cell) in cells.into_iter().enumerate() {
        desk.click_in_lane(index, cell);
    }
    assert_eq!(desk.lanes()[1].pattern().clone(), cells.into_iter().collect());
}
