//! Putting a construction together: nudging, advancing a part, and the ways of pasting.

use super::*;
use crate::Direction::Forward;

const BLINKER: &str = "OOO";
const BLOCK: &str = "OO OO";

fn later(cells: &Pattern, generations: u64) -> Pattern {
    let world = World::new(cells, Default::default(), Topology::INFINITE);
    after(&world, generations).pattern().clone()
}

#[test]
fn a_nudged_selection_passes_over_other_cells_and_leaves_them() {
    let block = at(BLOCK, 6, 0);
    let mut desk = Desk::with_cells("Life", &drawn(GLIDER).overlaid(&block));
    selection::select(&mut desk.board, Rect::new(0, 0, 3, 3));
    for _ in 0..12 {
        desk.give(Arrow { direction: Point::new(1, 0), shift: false, far: false });
    }
    assert_eq!(desk.cells(), &at(GLIDER, 12, 0).overlaid(&block));
    assert_eq!(desk.board.editor.selection, Some(Rect::new(12, 0, 3, 3)));
    desk.undo();
    assert_eq!(desk.cells(), &at(GLIDER, 11, 0).overlaid(&block));
}

#[test]
fn a_selected_glider_goes_through_its_phases_both_ways_while_the_rest_waits() {
    let blinker = at(BLINKER, 20, 0);
    let mut desk = Desk::with_cells("Life", &later(&drawn(GLIDER), 8).overlaid(&blinker));
    selection::select(&mut desk.board, Rect::new(0, 0, 8, 8));
    for (direction, generation) in [
        (Forward, 9),
        (Direction::Back, 8),
        (Direction::Back, 7),
        (Direction::Back, 6),
        (Forward, 7),
    ] {
        desk.give(Advance(direction));
        assert_eq!(desk.cells(), &later(&drawn(GLIDER), generation).overlaid(&blinker));
    }
    assert_eq!(desk.world().generation(), 0);
}

#[test]
fn the_rest_goes_both_ways_while_the_selection_waits() {
    let leftward = drawn(GLIDER).transformed(Symmetry::FLIP_LEFT_RIGHT);
    let gliders = at(GLIDER, -20, -20).overlaid(&leftward.translated(Point::new(20, -20)));
    let blinker = at(BLINKER, 0, 20);
    let mut desk = Desk::with_cells("Life", &later(&gliders, 4).overlaid(&blinker));
    selection::select(&mut desk.board, Rect::new(0, 20, 3, 1));
    for (direction, generation) in [(Forward, 5), (Direction::Back, 4), (Direction::Back, 3)] {
        desk.give(AdvanceRest(direction));
        assert_eq!(desk.cells(), &later(&gliders, generation).overlaid(&blinker));
    }
}

#[test]
fn a_ghost_that_does_not_repeat_goes_back_only_as_far_as_it_was_advanced() {
    let mut desk = Desk::with("O");
    desk.paste("b2o$2o$bo!");
    let cells = |desk: &Desk| desk.board.editor.ghost.as_ref().unwrap().laid_on(Topology::CLASSIC);
    let start = cells(&desk);
    desk.give(Advance(Forward));
    assert_eq!(cells(&desk), later(&start, 1));
    for _ in 0..2 {
        desk.give(Advance(Direction::Back));
        assert_eq!(cells(&desk), start);
    }
    assert!(desk.says("not seen to repeat"));
}

#[test]
fn a_reaction_goes_back_through_more_ages_than_a_ghost_remembers() {
    let mut desk = Desk::with("O");
    desk.paste("b2o$2o$bo!");
    let start = desk.ghost_cells();
    (0..130).for_each(|_| desk.give(Advance(Forward)));
    for age in (0..130).rev() {
        desk.give(Advance(Direction::Back));
        assert!(desk.ghost_cells().centred() == later(&start.centred(), age).centred(), "{age}");
    }
    assert_eq!(desk.ghost_cells(), start);
}

#[test]
fn a_selection_a_ghost_and_the_rest_go_by_the_step_size() {
    let glider = drawn(GLIDER);
    let block = at(BLOCK, 30, -30);
    let mut desk = Desk::with_cells("Life", &later(&glider, 40).overlaid(&block));
    desk.give(SetStep(30));
    selection::select(&mut desk.board, Rect::new(5, 5, 10, 10));
    desk.give(Advance(Direction::Back));
    assert_eq!(desk.cells(), &later(&glider, 10).overlaid(&block));
    desk.give(SetStep(7));
    desk.give(Advance(Forward));
    assert_eq!(desk.cells(), &later(&glider, 17).overlaid(&block));
    selection::select(&mut desk.board, Rect::new(30, -30, 2, 2));
    desk.give(AdvanceRest(Direction::Back));
    assert_eq!(desk.cells(), &later(&glider, 10).overlaid(&block));
    desk.undo();
    assert_eq!(desk.cells(), &later(&glider, 17).overlaid(&block));

    desk.paste("bo$2bo$3o!");
    let held = |desk: &Desk| desk.board.editor.ghost.as_ref().unwrap().cells();
    let pasted = held(&desk);
    desk.give(Advance(Direction::Back));
    assert_eq!(later(&held(&desk), 7), pasted);
}

#[test]
fn a_reaction_that_was_advanced_goes_back_by_any_step_even_as_the_rest() {
    let pentomino = drawn(".OO OO. .O.");
    let block = at(BLOCK, 40, 40);
    let mut desk = Desk::with_cells("Life", &pentomino.overlaid(&block));
    selection::select(&mut desk.board, Rect::new(40, 40, 2, 2));
    for (step, direction, generation) in
        [(10, Forward, 10), (10, Forward, 20), (13, Direction::Back, 7), (7, Direction::Back, 0)]
    {
        desk.give(SetStep(step));
        desk.give(AdvanceRest(direction));
        assert_eq!(desk.cells(), &later(&pentomino, generation).overlaid(&block));
    }
}

#[test]
fn all_of_a_round_world_goes_back_across_its_seam_in_history_and_returns_with_its_marks() {
    let mut desk = Desk::with_cells("LifeHistory", &at(GLIDER, 44, 0));
    let start = desk.world().clone();
    desk.give(GoTo(20));
    let flown = desk.cells().clone();
    desk.give(SelectAll);
    for generation in [19, 18] {
        desk.give(Advance(Direction::Back));
        assert_eq!(desk.world().living_cells(), after(&start, generation).living_cells());
    }
    desk.give(SetStep(2));
    desk.give(Advance(Forward));
    assert_eq!(desk.cells(), &flown);
}

#[test]
fn a_selected_glider_goes_round_a_round_world_by_many_laps() {
    let glider = drawn(GLIDER);
    // Ten laps, and ten cells more.
    for (direction, place) in [(Forward, 10), (Direction::Back, -10)] {
        let mut desk = Desk::with_cells("Life", &glider);
        selection::select(&mut desk.board, Rect::new(0, 0, 3, 3));
        desk.give(SetStep(4040));
        desk.give(Advance(direction));
        assert_eq!(desk.cells(), &at(GLIDER, place, place));
        assert_eq!(desk.board.editor.selection, Some(Rect::new(place, place, 3, 3)));
    }
}

#[test]
fn a_selected_glider_is_not_rewound_over_a_flat_edge() {
    let glider = drawn(GLIDER);
    let mut desk = Desk::with_cells("Life", &glider);
    let topology = Topology::sized(40, 40, false);
    desk.give(SetWorld { rule: Default::default(), topology, centres_cells: false });
    selection::select(&mut desk.board, Rect::new(0, 0, 3, 3));
    desk.give(SetStep(60));
    for _ in 0..2 {
        desk.give(Advance(Direction::Back));
        assert_eq!(desk.cells(), &at(GLIDER, -15, -15));
    }
    assert!(desk.says("would not fit in this world"));
}

#[test]
fn a_gun_that_goes_back_past_its_stream_says_so() {
    let mut desk = Desk::new();
    desk.open_classic("Gosper glider gun");
    let gun = desk.cells().clone();
    desk.give(SelectAll);
    desk.give(SetStep(60));
    desk.give(Advance(Direction::Back));
    assert_eq!(desk.cells(), &gun);
    assert!(desk.says("2 extra objects"));
}

#[test]
fn a_paste_adds_replaces_or_toggles() {
    let outcomes =
        [(PasteMode::Or, "OOOOO"), (PasteMode::Copy, "OO.OO"), (PasteMode::Xor, "O.OOO")];
    for (mode, expected) in outcomes {
        let mut desk = Desk::with_cells("Life", &drawn("OOO.O"));
        desk.give(SetPasteMode(mode));
        desk.paste("obo!");
        desk.click(2, 0);
        assert_eq!(desk.cells(), &drawn(expected), "{mode:?}");
    }
}

#[test]
fn a_selection_shrinks_to_its_cells_and_all_else_can_be_cleared() {
    let mut desk = Desk::with_cells("Life", &drawn(GLIDER).overlaid(&at(BLOCK, 30, 30)));
    selection::select(&mut desk.board, Rect::centred(20, 20));
    desk.give(ShrinkSelection);
    assert_eq!(desk.board.editor.selection, Some(Rect::new(0, 0, 3, 3)));
    desk.give(ClearOutside);
    assert_eq!(desk.cells(), &drawn(GLIDER));
}

#[test]
fn a_copy_for_a_forum_has_no_place_grid_or_generation() {
    let mut desk = Desk::with_cells("Life", &at(BLOCK, -7, 12));
    desk.give(GoTo(60));
    desk.give(CopyForForum);
    assert_eq!(&*desk.clipboard.copied(), "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
}

#[test]
fn a_typed_step_is_taken_by_step_back_and_a_run() {
    let mut desk = Desk::with(BLINKER);
    desk.settings.step = 46;
    desk.give(Step);
    desk.give(Step);
    desk.give(Back);
    assert_eq!(desk.world().generation(), 46);
    let shown: Vec<u64> = desk.run(100).iter().map(World::generation).collect();
    assert_eq!(shown, [92, 138, 146]);
}

#[test]
fn a_step_back_after_a_leap_leaves_checkpoints_for_the_next_ones() {
    let mut desk = Desk::with(GLIDER);
    desk.choose_world("P0,0");
    desk.give(GoTo(1 << 40));
    desk.give(Back);
    for generation in (1 << 40) - 128..1 << 40 {
        assert!(generation - desk.timeline().checkpoint_for(generation).generation() < 16);
    }
    desk.give(Back);
    assert_eq!(desk.world().generation(), (1 << 40) - 2);
    assert_eq!(desk.cells(), &later(&at(GLIDER, (1 << 38) - 1, (1 << 38) - 1), 2));
}

#[test]
fn the_ghost_is_forecast_wherever_it_is_held() {
    let mut desk = Desk::with_cells("Life", &drawn(GLIDER));
    desk.paste("3o$o$bo!");
    let mut makes_block = None;
    for x in 8..16 {
        desk.point_at(x, 12);
        desk.board.ghost_forecast.forget();
        desk.wait_until(|desk| desk.board.ghost_forecast.reaction().is_some());
        let said = desk.board.ghost_forecast.reaction().unwrap().message().to_string();
        if let Some(generation) = said.strip_prefix("gives a block, at generation ") {
            // The verdict on the piece follows, once the ghost has been studied by itself.
            let generation = generation.trim_end_matches("; the piece does not survive");
            makes_block = Some((x, generation.parse().unwrap()));
        }
    }
    let (x, generation) = makes_block.expect("one of these collisions makes a block");
    desk.click(x, 12);
    assert!(desk.board.ghost_forecast.reaction().is_none());
    desk.give(GoTo(generation));
    assert_eq!(desk.cells().centred(), drawn(BLOCK).centred());
}

#[test]
fn identify_studies_the_selection_alone() {
    let mut desk = Desk::with_cells("Life", &drawn(GLIDER).overlaid(&at(BLOCK, 9, 9)));
    selection::select(&mut desk.board, Rect::centred(9, 9));
    desk.give(Identify);
    desk.wait_until(|desk| desk.identifier.description().is_some());
    assert_eq!(desk.identifier.description().unwrap().apgcode, Ok("xq4_153".to_owned()));
}
