use super::*;
use crate::store::Mirror;

#[test]
fn a_click_toggles_but_a_drag_only_paints() {
    let mut desk = Desk::with("O.O");
    desk.click(2, 0);
    assert_eq!(desk.cells(), &drawn("O"));
    desk.drag(Button::Left, false, &[(0, 0), (7, 0), (2, 0)]);
    assert_eq!(desk.cells(), &drawn("OOOOOOOO"));
    desk.drag(Button::Right, false, &[(2, 0), (5, 0)]);
    assert_eq!(desk.cells(), &drawn("OO....OO"));
    desk.undo();
    assert_eq!(desk.cells(), &drawn("OOOOOOOO"));
}

#[test]
fn a_drag_off_the_board_stops_at_its_edge() {
    let mut desk = Desk::new();
    desk.drag(Button::Left, false, &[(47, 0), (900, 0)]);
    assert_eq!(desk.cells(), &at("OOO", 47, 0));
}

#[test]
fn mirrors_apply_to_the_pen_and_to_random() {
    for (mirror, images) in [(Mirror::LeftRight, 2), (Mirror::FourWay, 4), (Mirror::EightWay, 8)] {
        let mut desk = Desk::new();
        desk.settings.mirror = mirror;
        desk.click(-50, 3);
        assert_eq!(desk.cells().population(), images as u128);
        assert_eq!(desk.state_at(49, 3), 1);
        desk.random();
        let board = desk.world().topology().area();
        for &symmetry in &Symmetry::ALL[..images] {
            assert!(desk.cells().transformed_in(board, symmetry) == *desk.cells());
        }
        assert!((2200..3800).contains(&desk.cells().population()));
    }
}

#[test]
fn a_selection_moves_turns_inverts_and_goes() {
    let mut desk = Desk::with("OOO.....O O..");
    let bystander = at("O", 8, 0);
    desk.drag(Button::Left, true, &[(0, 0), (2, 1)]);
    desk.drag(Button::Left, false, &[(1, 1), (11, 21)]);
    assert_eq!(desk.cells().without(&bystander), at("OOO O..", 10, 20));
    desk.give(Turn(Symmetry::CLOCKWISE));
    assert_eq!(desk.cells().without(&bystander), at("OO .O .O", 10, 20));
    for _ in 0..3 {
        desk.give(Turn(Symmetry::CLOCKWISE));
    }
    desk.give(Invert);
    assert_eq!(desk.cells().without(&bystander), at("... .OO", 10, 20));
    desk.give(Delete);
    assert_eq!(desk.cells(), &bystander);
}

#[test]
fn a_cut_comes_back_as_a_ghost_that_can_land_across_the_seam() {
    let mut desk = Desk::with("OOOO O...");
    desk.give(SelectAll);
    desk.give(Cut);
    let text = desk.clipboard.take_text().unwrap();
    assert!(text.ends_with("x = 4, y = 2, rule = B3/S23\n4o$o!\n"), "{text}");
    desk.paste(&text);
    desk.give(Turn(Symmetry::FLIP_LEFT_RIGHT));
    assert!(desk.cells().is_empty());
    desk.click(-50, -50);
    let row = at("OO", 48, 49).overlaid(&at("OO", -50, 49));
    assert_eq!(*desk.cells(), row.overlaid(&at("O", -49, -50)));
}

#[test]
fn cells_are_never_dropped_without_a_word() {
    let mut desk = Desk::with("O");
    desk.set_wrap(false);
    desk.paste("5o!");
    desk.click(49, 9);
    assert!(desk.says("were dropped: 2."));
    desk.choose_world("P10,10");
    assert!(desk.says("game or world: 3."));
    desk.accept_offer();
    assert_eq!(desk.cells().population(), 4);
}

#[test]
fn a_paste_in_another_rule_offers_to_open_it_whole() {
    let mut desk = Desk::with("O");
    desk.paste("x = 2, y = 1, rule = B2/S\n2o!");
    assert!(desk.board.editor.ghost.is_some());
    desk.accept_offer();
    assert_eq!((desk.world().rule().to_string(), desk.cells()), ("B2/S".into(), &drawn("OO")));
}

#[test]
fn the_keyboard_alone_can_draw_and_select() {
    let mut desk = Desk::new();
    let arrow = |x, shift| Arrow { direction: Point::new(x, 0), shift, far: false };
    desk.give(ShowCursor);
    for _ in 0..3 {
        desk.give(ToggleCell);
        desk.give(arrow(1, false));
    }
    desk.give(arrow(-2, true));
    assert_eq!(desk.cells(), &drawn("OOO"));
    assert_eq!(desk.board.editor.selection, Some(Rect::new(1, 0, 3, 1)));
}

#[test]
fn a_wide_file_is_fitted_and_a_bad_one_changes_nothing() {
    let mut desk = Desk::new();
    let path = desk.open_file("wide.rle", "#N Wide\no5000bo!");
    assert_eq!((desk.world().topology(), &*desk.document().name), (Topology::INFINITE, "Wide"));
    assert!(desk.viewport().visible().encloses(Rect::new(0, 0, 5002, 1)));
    assert_eq!(desk.settings.recent_files, std::slice::from_ref(&path));

    desk.open_file("wide.rle", "x = 1, y = 1, rule = B9/S\no!");
    assert!(["Could not open", "wide.rle", "B9/S"].iter().all(|it| desk.says(it)));
    assert_eq!(desk.cells().population(), 2);
}

#[test]
fn a_stroke_that_changes_nothing_is_no_undo_step() {
    let mut desk = Desk::with("O");
    desk.drag(Button::Right, false, &[(5, 5), (9, 9)]);
    desk.undo();
    assert!(desk.cells().is_empty());
}

#[test]
fn work_that_finishes_late_does_not_override_a_later_command() {
    let mut desk = Desk::with("OO");
    desk.give(SelectAll);
    _ = desk.execute(Cut);
    desk.undo();
    desk.settle(PATIENCE);
    assert_eq!(desk.cells().population(), 1);
    _ = desk.execute(RandomBoard);
    desk.give(Clear);
    assert!(desk.cells().is_empty());
}

#[test]
fn a_selection_stays_whole_across_the_seam() {
    let mut desk = Desk::new();
    desk.drag(Button::Left, false, &[(-48, -10), (-48, 10)]);
    let line = desk.cells().clone();
    desk.drag(Button::Left, true, &[(-50, -10), (-46, 10)]);
    desk.give(Turn(Symmetry::CLOCKWISE));
    assert_eq!((desk.cells().population(), desk.state_at(42, 0)), (21, 1));
    desk.drag(Button::Left, false, &[(45, 0), (45, 7)]);
    desk.drag(Button::Left, false, &[(-45, 7), (-45, 0)]);
    for _ in 0..3 {
        desk.give(Turn(Symmetry::CLOCKWISE));
    }
    assert_eq!(desk.cells(), &line);
}

#[test]
fn zooming_out_never_loses_a_finite_world() {
    let mut desk = Desk::new();
    desk.board.view.zoom(-40, None);
    assert_eq!(desk.viewport().cell_size(), 2.0);
}

#[test]
fn fill_at_random_fills_all_of_the_selection_or_touches_none_of_it() {
    for mirror in [Mirror::Off, Mirror::EightWay] {
        let mut desk = Desk::new();
        desk.settings.mirror = mirror;
        desk.settings.density_percent = 50;
        desk.choose_world("T20000,100");
        desk.give(SelectAll);
        desk.random();
        assert_eq!(desk.cells().bounds(), Some(desk.world().topology().area()));
        assert!((990_000..1_010_000).contains(&desk.cells().population()));
    }
    let mut desk = Desk::with(GLIDER);
    desk.choose_world("T65536,65536");
    desk.give(SelectAll);
    desk.random();
    assert!(desk.says("too large to fill at random"));
    assert_eq!(desk.cells(), &drawn(GLIDER));
}

#[test]
fn the_pen_draws_its_own_state() {
    let mut desk = Desk::with("O");
    desk.set_rule("Star Wars");
    desk.give(ChooseState(3));
    desk.drag(Button::Left, false, &[(0, 0), (2, 0)]);
    desk.click(1, 0);
    assert_eq!([0, 1, 2].map(|x| desk.state_at(x, 0)), [3, 0, 3]);
    desk.set_rule("Life");
    desk.click(0, 0);
    assert_eq!(desk.cells(), &drawn("O"));
}
