//! How much room the boards get.

use super::*;
use lifeforms_core::GAMES;
use slint::LogicalSize;

#[test]
fn no_game_takes_room_from_the_board() {
    let form = Form::open();
    for game in GAMES {
        form.shell.run(Command::ChooseGame(game.rule()));
        form.settle();
        assert_eq!(form.find("board").size(), LogicalSize::new(500.0, 500.0), "{}", game.rule());
    }
}

#[test]
fn longer_words_widen_the_views_tabs_and_leave_the_board_its_size() {
    let form = Form::open();
    let tabs_start = || form.find("view-play").absolute_position().x;
    let in_english = tabs_start();
    form.shell.run(Command::SetLanguage(Some("es".into())));
    form.settle();
    assert!(tabs_start() < in_english);
    assert_eq!(form.find("board").size(), LogicalSize::new(500.0, 500.0));
}

#[test]
fn the_status_line_stays_within_a_low_window_in_every_game() {
    let form = Form::open();
    form.app.window().set_size(LogicalSize::new(908.0, 520.0));
    for game in GAMES {
        form.shell.run(Command::ChooseGame(game.rule()));
        form.settle();
        let status = form.find("status");
        assert!(status.absolute_position().y + status.size().height <= 520.0, "{}", game.rule());
    }
}

#[test]
fn a_favourite_s_name_has_the_width_of_its_card() {
    let form = Form::with("OOO");
    form.click("save-favourite");
    assert!(form.find("favourite-name").size().width > form.find("start").size().width - 16.0);
    form.type_text("rod");
    form.click("Save");
    form.wait_until(|| form.try_find("rod").is_some());
}

#[test]
fn compare_s_boards_are_as_large_as_whole_pixels_allow() {
    let form = Form::open();
    form.click("view-compare");
    for (width, height, four, two) in
        [(908.0, 676.0, 200.0, 400.0), (908.0, 520.0, 200.0, 300.0), (1350.0, 688.0, 300.0, 400.0)]
    {
        form.app.window().set_size(LogicalSize::new(width, height));
        for (count, side) in [("compare-four", four), ("compare-two", two)] {
            form.settle();
            form.click(count);
            assert_eq!(form.find("compare-1").size().width, side, "{count} in {width} × {height}");
        }
    }
}
