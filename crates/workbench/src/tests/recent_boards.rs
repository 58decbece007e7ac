//! What goes to Recent Boards, and what brings cut cells back.

use super::*;

const CIRCUIT: &str = "x = 5, y = 1, rule = WireWorld:T100,100\nBA3C!";
const MARKED: &str = "x = 5, y = 1, rule = LifeHistory:T100,100\nABCDE!";

impl Desk {
    /// The cells in Recent Boards after a restart.
    fn kept(self) -> Vec<Pattern> {
        self.restarted().recent_cells()
    }

    fn pasted(text: &str) -> (Self, World) {
        let desk = Self::after(Self::paste, text);
        let world = desk.world().clone();
        (desk, world)
    }
}

#[test]
fn cells_that_a_game_lacks_are_kept_once_and_come_back_through_any_games() {
    for restarts in [false, true] {
        let (mut desk, circuit) = Desk::pasted(CIRCUIT);
        for game in ["Life", "LifeHistory", "Brian's Brain", "Seeds"] {
            desk.set_rule(game);
            assert!(desk.says("Recent Boards"), "{game}");
            assert_eq!(desk.world().living_cells().population(), 1, "{game}");
        }
        if restarts {
            desk = desk.restarted();
        }
        desk.set_rule("WireWorld");
        assert_eq!((desk.world(), desk.notice_text()), (&circuit, String::new()));
        assert_eq!(desk.kept(), [circuit.pattern().clone()]);
    }
}

#[test]
fn cells_outside_a_smaller_world_come_back_as_it_grows_until_the_user_draws() {
    let mut desk = Desk::new();
    for x in [0, 12, 40] {
        desk.click(x, 0);
    }
    let whole = desk.cells().clone();
    for (grid, population) in [("T10,10", 1), ("P30,30", 2), ("T100,100", 3), ("T10,10", 1)] {
        desk.choose_world(grid);
        assert_eq!(desk.cells().population(), population);
    }
    desk.click(1, 0);
    desk.choose_world("T100,100");
    assert_eq!(desk.cells(), &drawn("OO"));
    assert_eq!(desk.kept(), [whole]);
}

#[test]
fn turning_history_off_says_so_and_turning_it_on_brings_the_marks_back() {
    let (mut desk, marked) = Desk::pasted(MARKED);
    desk.give(ToggleHistory);
    assert!(desk.says("The marks were taken off"));
    desk.give(ToggleHistory);
    assert_eq!(desk.world(), &marked);
    assert_eq!(desk.kept(), [marked.pattern().clone()]);
}

#[test]
fn a_rule_file_with_fewer_states_keeps_the_board_and_says_so() {
    let (mut desk, circuit) = Desk::pasted(CIRCUIT);
    desk.paste(
        "@RULE Two\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n",
    );
    assert!(desk.says("Recent Boards"), "{}", desk.notice_text());
    desk.set_rule("WireWorld");
    assert_eq!(desk.world(), &circuit);
    assert_eq!(desk.kept(), [circuit.pattern().clone()]);
}

#[test]
fn reset_in_a_game_that_lacks_the_start_s_states_does_not_lose_them() {
    let (mut desk, circuit) = Desk::pasted(CIRCUIT);
    desk.run(1);
    desk.set_rule("Life");
    desk.give(Reset);
    desk.set_rule("WireWorld");
    assert_eq!(desk.world(), &circuit);
    assert!(desk.kept().contains(circuit.pattern()));
}

#[test]
fn cut_cells_do_not_overwrite_a_board_that_has_run_on() {
    let mut desk = Desk::with(GLIDER);
    desk.click(40, 40);
    desk.choose_world("T30,30");
    desk.run(4);
    desk.choose_world("T100,100");
    assert_eq!(desk.cells(), &at(GLIDER, 1, 1));
}

#[test]
fn a_pasted_board_and_a_found_one_are_kept_like_drawings() {
    let (mut desk, circuit) = Desk::pasted(CIRCUIT);
    for command in [NewTab, ShowTab(0), CloseTab] {
        desk.give(command);
    }
    desk.flush();
    let found = Document::new(World::default().with_pattern(&drawn(GLIDER)));
    desk.give(OpenListed(Source::Found(Box::new(found))));
    desk.give(Clear);
    assert_eq!(desk.kept(), [circuit.pattern().clone(), drawn(GLIDER)]);
}

#[test]
fn deleting_a_selection_keeps_the_drawing_but_erasing_and_moving_do_not() {
    let mut desk = Desk::with("OOOO");
    desk.click(3, 0);
    selection::select(&mut desk.board, Rect::new(0, 0, 3, 1));
    desk.give(Arrow { direction: Point::new(0, 2), shift: false, far: false });
    desk.give(Delete);
    assert_eq!(desk.kept(), [at("OOO", 0, 2)]);
}

#[test]
fn one_undo_is_a_correction_but_what_more_take_back_is_kept() {
    let mut desk = Desk::with("OOOO");
    desk.board.revisit(History::undo);
    assert_eq!(desk.recent_cells(), []);
    for _ in 0..3 {
        desk.board.revisit(History::undo);
    }
    assert_eq!(desk.kept(), [drawn("OOOO")]);
}

#[test]
fn undo_and_redo_move_the_selection_with_its_cells() {
    let mut desk = Desk::with("OOO");
    let [before, after] = [0, 2].map(|y| Some(Rect::new(0, y, 3, 1)));
    selection::select(&mut desk.board, before.unwrap());
    desk.give(Arrow { direction: Point::new(0, 2), shift: false, far: false });
    let [undo, redo] = [History::undo, History::redo];
    for (go, selection) in [(undo, before), (redo, after), (undo, before), (undo, before)] {
        desk.board.revisit(go);
        assert_eq!(desk.board.editor.selection, selection);
    }
}

#[test]
fn many_stages_of_one_drawing_neither_remove_nor_bury_another() {
    let mut desk = Desk::with(GLIDER);
    desk.give(Clear);
    desk.draw("OO OO");
    for x in 10..35 {
        desk.run(1);
        desk.click(x, 9);
        desk.give(Reset);
    }
    assert_eq!(desk.recent_cells().len(), 26);
    desk.wait_until(|desk| {
        let listing = desk.library.recent_boards();
        listing.len() == 26 && listing.iter().all(|entry| entry.preview.is_ok())
    });
    let sixth = &desk.library.recent_boards()[5];
    assert_eq!((&*sixth.title, sixth.preview.as_ref().unwrap().generation), ("Drawing", 0));
}

#[test]
fn a_full_folder_gives_up_stages_first_and_then_the_oldest_large_drawing() {
    let mut desk = Desk::new();
    fs::create_dir(desk.config("recent")).unwrap();
    let files = [
        ("0001 Old.rle", 0),
        ("0002-0000000a Big.rle", 100),
        ("0003-0000000b Stage.rle", 70),
        ("0004-0000000b Stage.rle", 70),
        ("0005-0000000b Stage.rle", 70),
        ("Mine.rle", 500),
    ];
    let add = |desk: &mut Desk, files: &[(&str, u64)]| {
        for (name, mib) in files {
            let file = fs::File::create(desk.config("recent").join(name)).unwrap();
            file.set_len(mib << 20).unwrap();
        }
        desk.click(0, 0);
        desk.give(Clear);
        desk.flush();
    };
    let left = |desk: &Desk| files.map(|(name, _)| desk.config("recent").join(name).exists());
    add(&mut desk, &files);
    assert_eq!(left(&desk), [true, true, false, true, true, true]);
    add(&mut desk, &[("0009-0000000c Bigger.rle", 120)]);
    assert_eq!(left(&desk), [true, false, false, false, true, true]);
}

#[test]
fn only_copy_lets_pasted_marks_erase_living_cells() {
    for (mode, states) in [
        (PasteMode::Or, [1, 3, 1, 2]),
        (PasteMode::Xor, [1, 0, 1, 2]),
        (PasteMode::Copy, [2, 3, 1, 2]),
    ] {
        let (mut desk, _) = Desk::pasted("#CXRLE Pos=0,0\nx = 3, y = 1, rule = LifeHistory\nAAD!");
        desk.board.editor.paste_mode = mode;
        desk.paste("x = 4, y = 1, rule = LifeHistory\nBCAB!");
        desk.click(2, 0);
        assert_eq!([0, 1, 2, 3].map(|x| desk.state_at(x, 0)), states, "{mode:?}");
    }
}

#[test]
fn what_is_drawn_during_a_run_in_compare_outlasts_a_kill() {
    let mut desk = Desk::with("OO OO");
    desk.give(Show(Screen::Compare));
    desk.run(2);
    desk.click_in_lane(0, Point::new(9, 9));
    desk.wait_for_autosave();
    assert_eq!(desk.worlds_in("recent"), [desk.compare.lanes()[0].world().clone()]);
}
