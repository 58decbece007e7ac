//! Lenia: its brush, its sliders, turning, Random, and going to and from Life.

use super::*;
use crate::commands::random::Recipe;
use crate::store::Mirror;
use lifeforms_analysis::classics;
use lifeforms_core::rule::RandomStart;
use lifeforms_core::rule::lenia::Parameters;

fn lenia() -> Desk {
    Desk::after(Desk::set_rule, "Lenia")
}

/// With Orbium in hand.
fn holding_orbium() -> Desk {
    let mut desk = lenia();
    let orbium = classics().iter().find(|it| it.rule() == desk.world().rule()).unwrap();
    desk.give(StampListed(Source::Classic(orbium)));
    desk
}

fn mass(world: &World) -> f64 {
    world.mass().unwrap()
}

/// Whether it is about as heavy after so many generations, and has left where it was.
fn swims(world: &World, generations: u64) -> bool {
    let young = after(world, 30);
    let old = after(&young, generations - 30);
    let [young_body, old_body] = [&young, &old].map(|it| it.with_rule(Rule::life()));
    (0.8..1.25).contains(&(mass(&old) / mass(&young)))
        && old_body.pattern().within(young_body.pattern()).population()
            < young_body.population() / 2
}

impl Desk {
    fn parameters(&self) -> Parameters {
        self.world().rule().lenia().unwrap().parameters().clone()
    }

    fn move_dial(&mut self, dial: Dial, stops: isize, is_dragging: bool) {
        let stop = dial.stop(&self.parameters()).strict_add_signed(stops);
        self.give(Tune { dial, stop, is_dragging });
    }
}

#[test]
fn a_click_or_a_stroke_swims_and_is_one_undo() {
    let strokes: [&[(i64, i64)]; 4] = [
        &[(0, 0)],
        &[(-49, 49)],
        &[(-40, -10), (40, 10)],
        &[(-30, -30), (30, -25), (-25, 0), (30, 20), (0, 35), (-5, -35)],
    ];
    let mut desk = lenia();
    for stroke in strokes {
        desk.drag(Button::Left, false, stroke);
        assert!(swims(desk.world(), 100), "{stroke:?}");
        desk.give(Undo);
        assert!(desk.cells().is_empty());
    }
}

#[test]
fn the_brush_is_soft_and_crosses_the_seam() {
    let mut desk = lenia();
    desk.give(ChooseBrush(Brush::Broad));
    desk.click(49, 0);
    let states: Vec<u8> = (49..59).map(|x| desk.state_at((x + 50) % 100 - 50, 0)).collect();
    assert_eq!(states, [255, 248, 227, 195, 154, 108, 63, 25, 3, 0]);
    let once = desk.cells().clone();
    desk.click(49, 0);
    assert_eq!(*desk.cells(), once);
}

#[test]
fn the_eraser_takes_away_a_touch_of_each_brush() {
    let mut desk = lenia();
    for brush in Brush::ALL {
        assert_eq!(desk.board.editor.brush(), brush);
        desk.click(5, 5);
        assert!(desk.cells().population() > 40);
        desk.drag(Button::Right, false, &[(5, 5)]);
        assert!(desk.cells().is_empty(), "{brush:?}");
        desk.give(ChooseNextState(1));
    }
}

#[test]
fn the_brush_is_mirrored() {
    let mut desk = lenia();
    desk.give(SetMirror(Mirror::LeftRight));
    desk.click(-25, 7);
    let image = desk.cells().transformed_in(Topology::CLASSIC.area(), Symmetry::FLIP_LEFT_RIGHT);
    assert!(image == *desk.cells() && !image.is_empty());
}

#[test]
fn paint_that_dies_gets_a_hint() {
    let mut desk = lenia();
    desk.give(ChooseBrush(Brush::Fine));
    desk.click(0, 0);
    desk.run(100);
    assert!(desk.says("Creatures brush"), "{}", desk.notice_text());
}

#[test]
fn random_starts_live() {
    let rule: Rule = "Lenia".parse().unwrap();
    let lives = |&seed: &u64| {
        let (start, area) = (RandomStart::SmoothBlobs, Topology::CLASSIC.area());
        let recipe =
            Recipe { start, rule: rule.clone(), area, density: 0.5, mirror: Mirror::Off, seed };
        swims(&World::new(&recipe.cells(), recipe.rule, Topology::CLASSIC), 100)
    };
    assert!((0..5).filter(lives).count() >= 4);
}

#[test]
fn each_example_is_another_animal_with_its_own_numbers() {
    let mut desk = lenia();
    desk.give(ShowExample);
    assert!(swims(desk.world(), 100));
    assert!(desk.viewport().visible().encloses(desk.world().topology().area()));
    let first = desk.document().name.clone();
    desk.give(Clear);
    desk.give(ShowExample);
    let animal = classics().iter().find(|it| it.name == desk.document().name).unwrap();
    assert!(animal.name != first && animal.rule() == desk.world().rule());
}

#[test]
fn a_pasted_animal_gets_a_round_world_and_a_stamped_one_is_warned_of_other_numbers() {
    let animal = r#"{"params": {"R": 50, "T": 10, "m": 0.2, "s": 0.02}, "cells": "40yO!"}"#;
    let mut desk = Desk::new();
    desk.paste(animal);
    assert_eq!(desk.world().rule_with_grid(), "Lenia,R50,T10,M0.2,S0.02:T160,160");
    assert_eq!(mass(desk.world()), 40.0);
    desk.paste(&animal.replace("0.2,", "0.3,"));
    assert!(desk.says("made for other numbers"), "{}", desk.notice_text());
}

#[test]
fn turning_wears_nothing_out() {
    let mut desk = holding_orbium();
    let original = desk.ghost_cells();
    desk.give(Rotate(35));
    let turned_once = desk.ghost_cells();
    desk.give(Rotate(-35));
    assert_eq!(desk.ghost_cells(), original);
    (0..7).for_each(|_| desk.give(Rotate(5)));
    assert_eq!(desk.ghost_cells(), turned_once);

    let at = desk.board.editor.ghost.as_ref().unwrap().at;
    for symmetry in [Symmetry::FLIP_LEFT_RIGHT, Symmetry::CLOCKWISE] {
        let expected = desk.ghost_cells().translated(-at).transformed(symmetry).translated(at);
        desk.give(Turn(symmetry));
        assert_eq!(desk.ghost_cells(), expected);
    }
    desk.click(0, 0);
    assert!(swims(desk.world(), 100));
}

#[test]
fn an_animal_goes_back_as_far_as_it_was_advanced_and_keeps_its_angle() {
    let mut desk = holding_orbium();
    let original = desk.ghost_cells();
    desk.give(Rotate(35));
    desk.give(SetStep(3));
    desk.give(Advance(Direction::Forward));
    desk.give(SetStep(5));
    desk.give(Advance(Direction::Back));
    assert!(desk.says("not seen to repeat"));
    desk.give(SetStep(1));
    (0..3).for_each(|_| desk.give(Advance(Direction::Back)));
    desk.give(Rotate(-35));
    assert_eq!(desk.ghost_cells(), original);
}

#[test]
fn a_quarter_turn_by_degrees_is_clockwise_and_exact() {
    let mut desk = holding_orbium();
    let expected = desk.ghost_cells().transformed(Symmetry::CLOCKWISE).centred();
    desk.give(Rotate(90));
    assert_eq!(desk.ghost_cells().centred(), expected);
}

#[test]
fn a_selection_turns_from_its_original_too_and_fills_no_recent_boards() {
    let mut desk = holding_orbium();
    desk.click(0, 0);
    let original = desk.cells().clone();
    desk.drag(Button::Left, true, &[(-20, -20), (20, 20)]);
    (0..8).for_each(|_| desk.give(Rotate(45)));
    assert_eq!(*desk.cells(), original);
    assert_eq!(desk.recent_cells(), []);
}

#[test]
fn a_drag_acts_during_a_run_is_one_undo_and_replays() {
    let mut desk = lenia();
    desk.click(0, 0);
    desk.give(StartOrStop);
    desk.ticks(3);
    let before = desk.world().clone();
    let mut seen = Vec::new();
    for _ in 0..4 {
        desk.move_dial(Dial::Width, 1, true);
        for _ in 0..2 {
            seen.push(desk.world().clone());
            desk.ticks(1);
        }
    }
    desk.give(Release);
    assert!(desk.is_running());
    assert_eq!((desk.world().generation(), desk.parameters().width), (11, 0.017));

    desk.give(Undo);
    assert_eq!(*desk.world(), before);
    desk.give(Redo);
    for world in seen.iter().rev() {
        desk.give(Back);
        assert_eq!(desk.world(), world);
    }
}

#[test]
fn keys_make_a_step_each_and_an_impossible_rule_is_refused() {
    let mut desk = lenia();
    desk.move_dial(Dial::Centre, 1, false);
    desk.move_dial(Dial::Centre, 1, false);
    desk.give(Undo);
    assert_eq!(desk.parameters().centre, 0.152);
    let stop = Dial::Width.stops().len() - 1;
    let refusal = desk.execute(Tune { dial: Dial::Width, stop, is_dragging: true });
    assert!(matches!(refusal, Err(Refusal::Failed(_))) && desk.says("empty space would grow"));
}

#[test]
fn a_drawing_goes_to_lenia_and_back() {
    let mut desk = Desk::with(GLIDER);
    let glider = desk.cells().clone();
    desk.set_rule("Lenia");
    assert_eq!((mass(desk.world()), desk.notice_text()), (5.0, String::new()));
    desk.run(20);
    desk.set_rule("Life");
    desk.give(Reset);
    assert_eq!(*desk.cells(), glider);
}

#[test]
fn a_creature_goes_to_life_and_back_even_over_a_restart() {
    let mut desk = lenia();
    desk.click(0, 0);
    let creature = desk.cells().clone();
    desk.set_rule("Life");
    assert_eq!(*desk.cells(), creature.cells().filter(|it| it.1 > 128).map(|it| it.0).collect());
    assert!(desk.says("Change back"));
    let mut desk = desk.restarted();
    desk.set_rule("Lenia");
    assert_eq!(*desk.cells(), creature);
}

#[test]
fn choosing_lenia_gives_a_creature_its_own_numbers_and_an_empty_board_the_usual_ones() {
    let usual: Rule = "Lenia".parse().unwrap();
    let mut desk = lenia();
    desk.click(0, 0);
    desk.move_dial(Dial::Width, 2, false);
    let creature = desk.world().clone();
    assert_ne!(*creature.rule(), usual);
    for game in [usual.clone(), Rule::life()] {
        desk.give(ChooseGame(game));
        desk.give(ChooseGame(usual.clone()));
        assert_eq!(*desk.world(), creature);
    }
    desk.give(Clear);
    desk.give(ChooseGame(usual.clone()));
    assert_eq!(*desk.world().rule(), usual);
}

#[test]
fn a_glider_that_is_pasted_into_lenia_can_be_seen() {
    for text in ["bo$2bo$3o!", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"] {
        let mut desk = lenia();
        desk.click(30, 30);
        desk.paste(text);
        assert!(desk.ghost_cells().is_all(u8::MAX), "{text}");
    }
}

#[test]
fn compare_varies_the_numbers_and_gets_its_games_back() {
    let games = |desk: &Desk| -> Vec<String> {
        desk.compare.lanes().iter().map(|lane| lane.world().title(false).to_string()).collect()
    };
    let mut desk = lenia();
    desk.click(0, 0);
    let mut desk = desk.restarted();
    desk.give(Show(Screen::Compare));
    let varied = ["Lenia", "Lenia 0.15 ± 0.0188", "Lenia 0.15 ± 0.0127", "Lenia 0.165 ± 0.015"];
    assert_eq!(games(&desk), varied);
    desk.give(Show(Screen::Play));
    desk.set_rule("Life");
    desk.give(Show(Screen::Compare));
    assert_eq!(games(&desk), ["Life", "Seeds", "High Life", "Life Without Death"]);
}

#[test]
fn compare_paints_each_board_in_its_own_way() {
    let mut desk = lenia();
    desk.give(Show(Screen::Compare));
    desk.give(SetLaneRule(1, Rule::life()));
    desk.click_in_lane(0, Point::new(-25, 0));
    desk.give(Step);
    desk.click_in_lane(0, Point::new(25, 0));
    let [smooth, plain] = [0, 1].map(|lane| desk.compare.lanes()[lane].world());
    assert!((130.0..170.0).contains(&mass(smooth)), "{}", mass(smooth));
    assert_eq!(plain.pattern().state(Point::new(25, 0)), 1);
}

#[test]
fn explain_tells_where_a_cell_lies_on_the_curve() {
    let mut desk = lenia();
    desk.click(0, 0);
    desk.give(ToggleExplain);
    desk.point_at(1, 2);
    let frame = desk.frame(false);
    let mean = format!("{:.3}", frame.explained_mean().unwrap());
    assert!(frame.explanation().unwrap().fate.to_string().contains(&mean));
    let overlays = frame.scene().overlays;
    let [lifeforms_render::Overlay::Weights(weights), _] = &overlays[..] else {
        panic!("a ring and a cursor")
    };
    assert_eq!([1, 7, 14].map(|x| weights.state(Point::new(x, 2)) / 50), [0, 4, 0]);
}

#[test]
fn nothing_meaningless_is_offered() {
    let mut desk = Desk::with(GLIDER);
    desk.finish_studies();
    desk.give(ChooseTool(Tool::Fill));
    desk.set_rule("Lenia");
    desk.give(SelectAll);
    assert_eq!(desk.board.editor.tool, Tool::Draw);
    assert!(desk.board.insight.forecast().is_none() && desk.board.insight.inventory().is_none());
    let back = Advance(Direction::Back);
    for command in [ChooseTool(Tool::Text), ToggleColourByAge, ToggleGridLines, Invert, back] {
        assert!(matches!(desk.check(&command), Err(Refusal::WrongGame(_))), "{command:?}");
    }
    desk.set_rule("Life");
    assert!(matches!(desk.check(&Rotate(5)), Err(Refusal::WrongGame(_))));
}

#[test]
fn identify_tells_how_a_creature_gets_about() {
    let mut desk = lenia();
    desk.board.draw(&holding_orbium().ghost_cells());
    desk.give(Identify);
    desk.wait_until(|desk| desk.identifier.description().is_some());
    let description = desk.identifier.description().unwrap();
    assert_eq!(description.title.to_string(), "Creature");
    assert!(description.facts[1].1.to_string().starts_with("swims, at 0.6"));
}
