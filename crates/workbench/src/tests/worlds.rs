//! A world that came with a pattern leaves with it.

use super::*;

const IN_KLEIN_BOTTLE: &str = "x = 3, y = 1, rule = B3/S23:K30*,20\n3o!";
const ACORN: &str = "x = 7, y = 3\nbo$3bo$2o2b3o!";

#[test]
fn a_file_that_names_no_grid_opens_in_the_plane() {
    let mut desk = Desk::after(Desk::open_text, IN_KLEIN_BOTTLE);
    desk.open_text(ACORN);
    assert_eq!(desk.world().topology(), Topology::INFINITE);
    desk.give(GoTo(5206));
    assert_eq!(desk.cells().population(), 633);
    assert!(!desk.settings.follow);
}

#[test]
fn clear_new_and_random_return_to_the_world_that_the_user_chose() {
    for command in [Clear, NewBoard, RandomBoard] {
        let mut desk = Desk::new();
        for chosen in ["T100,100", "P40,30", ""] {
            if desk.grid() != chosen {
                desk.choose_world(chosen);
            }
            desk.open_text(IN_KLEIN_BOTTLE);
            desk = desk.restarted();
            desk.give(command.clone());
            assert_eq!(desk.grid(), chosen);
            assert!(desk.viewport().visible().encloses(Rect::centred(30, 30)));
        }
    }
}

#[test]
fn a_world_that_was_undone_is_not_the_chosen_one() {
    let mut desk = Desk::after(Desk::choose_world, "T10,10");
    desk.give(Undo);
    desk.give(Clear);
    assert_eq!(desk.grid(), "T100,100");
}

#[test]
fn wrap_in_a_pattern_s_world_chooses_the_edges_but_not_the_size() {
    let mut desk = Desk::after(Desk::open_text, IN_KLEIN_BOTTLE);
    desk.set_wrap(false);
    assert_eq!(desk.grid(), "P30,20");
    desk.give(Clear);
    assert_eq!(desk.grid(), "P100,100");

    desk.choose_world("K40*,40");
    desk.open_text(ACORN);
    desk.set_wrap(true);
    desk.give(Clear);
    assert_eq!(desk.grid(), "K40*,40");
}

#[test]
fn wrap_in_the_plane_makes_a_round_world_that_holds_the_pattern() {
    for (text, grid) in [
        (ACORN, "T100,100"),
        ("#CXRLE Pos=90000,-7\nx = 3, y = 1\n3o!", "T100,100"),
        ("o98bo!", "T200,100"),
        ("o65534bo!", "T65536,100"),
    ] {
        let mut desk = Desk::after(Desk::open_text, text);
        let cells = desk.cells().centred();
        desk.set_wrap(true);
        assert_eq!((&*desk.grid(), desk.cells().centred()), (grid, cells));
    }
    let mut desk = Desk::after(Desk::open_text, "o65535bo!");
    desk.set_wrap(true);
    assert!(desk.says("too large for a round world"));
    assert_eq!((&*desk.grid(), desk.cells().population()), ("", 2));
}

#[test]
fn the_notice_s_undo_brings_back_cells_cut_from_a_running_world() {
    let mut desk = Desk::new();
    desk.drag(Button::Left, false, &[(30, 0), (32, 0)]);
    desk.draw("OOO");
    desk.start_or_stop();
    desk.ticks(2);
    let whole = desk.world().clone();
    desk.choose_world("T10,10");
    desk.ticks(3);
    desk.give(AcceptOffer);
    assert_eq!(*desk.world(), whole);
}

#[test]
fn a_game_is_never_put_in_a_world_that_it_cannot_be_played_in() {
    let mut desk = Desk::with(GLIDER);
    desk.choose_world("K30*,20");
    desk.set_rule("Duel2");
    assert!(desk.says("Nothing was changed"));
    desk.open_text("x = 1, y = 1, rule = Duel2:K30*,20\nA!");
    assert!(desk.says("needs a flat or a round world"));
    assert_eq!((desk.world().rule(), desk.cells()), (&Rule::life(), &drawn(GLIDER)));
    desk.open_text("x = 1, y = 1, rule = Duel2\nA!");
    desk.give(Clear);
    assert_eq!(desk.grid(), "T100,100");
}

#[test]
fn history_marks_where_cells_have_lived_and_leaves_the_game_as_it_is() {
    let mut desk = Desk::with("OOO");
    desk.give(ToggleHistory);
    desk.give(GoTo(1));
    assert_eq!((desk.cells().population(), desk.world().population()), (5, 3));
    assert_eq!(desk.timeline().samples()[1].population, 3);
    assert_eq!(store::Preview::of(desk.world()).population, 3);
    desk.give(ChooseGame("High Life".parse().unwrap()));
    assert_eq!(desk.world().rule().to_string(), "B36/S23History");

    let mut desk = desk.restarted();
    assert_eq!(desk.state_at(0, 0), 2);
    desk.give(ToggleHistory);
    assert_eq!(desk.cells(), &at("O O O", 1, -1));
}

#[test]
fn explain_leaves_the_colours_of_a_cyclic_rule_unmarked() {
    let has_marks = |desk: &mut Desk| {
        let overlays = desk.frame(false).scene().overlays;
        overlays.iter().any(|overlay| matches!(overlay, lifeforms_render::Overlay::Born(_)))
    };
    let mut desk = Desk::with("OOOOOO");
    desk.give(ToggleExplain);
    assert!(has_marks(&mut desk));
    desk.set_rule("Cyclic spirals");
    assert!(!has_marks(&mut desk));
    desk.point_at(1, 2);
    assert_eq!(desk.frame(false).explanation().unwrap().neighbours.len(), 48);
}

#[test]
fn history_goes_on_in_a_game_with_a_wide_neighbourhood() {
    let mut desk = Desk::with("OOO");
    desk.give(ToggleHistory);
    desk.give(ChooseGame("Bugs".parse().unwrap()));
    desk.give(GoTo(1));
    assert_eq!((desk.cells().population(), desk.world().population()), (3, 0));
    assert_eq!(desk.restarted().world().rule(), &"BugsHistory".parse().unwrap());
}

#[test]
fn marked_cells_pasted_into_plain_life_are_alive_or_not_there() {
    let mut desk = Desk::with("O");
    desk.paste("x = 5, y = 1, rule = LifeHistory\nABCDE!");
    assert!(desk.says("Click to place it, or Esc"));
    assert!(desk.says("marks that this game lacks were left out"));
    desk.click(2, 2);
    assert_eq!(desk.cells(), &drawn("O.... ..... O.O.O"));
}
