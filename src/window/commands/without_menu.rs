//! The commands that only a button or a key gives.

use super::actions::*;
use super::command::Command;
use crate::window::panels::{tabs, timeline};
use crate::window::ui::{Reach, Tab, View};
use crate::window::views::{self, lesson_maker, library, stage};
use lifeforms_core::message::message;
use lifeforms_workbench::commands::{in_sight, paint, world};
use lifeforms_workbench::{Tool, Workbench};

pub fn commands() -> Vec<Command> {
    let groups = [
        form_commands(),
        board_commands(),
        tool_commands(),
        tab_commands(),
        view_commands(),
        list_commands(),
        lesson_commands(),
    ];
    groups.into_iter().flatten().collect()
}

fn form_commands() -> Vec<Command> {
    vec![
        Command::workbench("start-or-stop", message!("Start or Stop"), Workbench::start_or_stop),
        Command::workbench("step", message!("Step"), in_sight::step).key("Shift?+Space"),
        Command::workbench("back", message!("Back"), in_sight::back).key("Shift?+Backspace"),
        Command::board("clear", message!("Clear"), world::clear).key("Shift+Delete"),
        Command::workbench("faster", message!("Faster"), |bench| change_speed(bench, 1))
            .key("Plus")
            .key("Equals"),
        Command::workbench("slower", message!("Slower"), |bench| change_speed(bench, -1))
            .key("HyphenMinus"),
        Command::board("wrap", message!("Wrap edges"), toggle_wrap).key("Shift?+W"),
        Command::workbench("keep-running", message!("Keep running"), toggle_keep_running)
            .key("Shift?+K"),
        Command::window("focus-game", message!("Game"), focus_game).key("Shift?+L"),
        Command::window("focus-generations", message!("Generations"), focus_generations)
            .key("Shift?+N"),
    ]
}

fn board_commands() -> Vec<Command> {
    vec![
        Command::workbench("enter", message!("Place, Start or Stop"), place_or_start)
            .key("Shift?+Return"),
        Command::window("escape", message!("Cancel"), escape)
            .key("Shift?+Escape")
            .reach(Reach::Everywhere),
        Command::workbench("cancel", message!("Cancel"), Workbench::cancel_activity)
            .reach(Reach::AnyView),
        Command::workbench("toggle-cell", message!("Toggle Cell"), toggle_cell)
            .key("Shift?+D")
            .key("Shift?+Insert"),
        Command::window("first", message!("First Generation"), |shell| timeline::scrub(shell, 0.0))
            .key("Shift?+Home")
            .enabled(timeline::has_past),
        Command::window("last", message!("Last Generation"), |shell| timeline::scrub(shell, 1.0))
            .key("Shift?+End")
            .enabled(timeline::has_past),
        Command::workbench("accept-offer", message!("Accept Offer"), Workbench::accept_offer)
            .key("Control+Shift?+Return")
            .reach(Reach::AnyView),
        Command::workbench("dismiss-notice", message!("Dismiss"), |bench| {
            _ = bench.notices.dismiss()
        })
        .reach(Reach::AnyView),
    ]
}

/// The function keys are Golly's, which has no eraser.
fn tool_commands() -> Vec<Command> {
    vec![
        Command::board("tool-draw", message!("Draw"), |board| board.editor.take_up(Tool::Draw))
            .key("F2"),
        Command::board("tool-erase", message!("Erase"), |board| board.editor.take_up(Tool::Erase))
            .key("Shift+F2"),
        Command::board("tool-line", message!("Line"), |board| board.editor.take_up(Tool::Line))
            .key("U"),
        Command::board("tool-fill", message!("Fill"), |board| board.editor.take_up(Tool::Fill))
            .key("B"),
        Command::board("tool-pick", message!("Eyedropper"), |board| {
            board.editor.take_up(Tool::Pick)
        })
        .key("F3")
        .only_if(has_many_states),
        Command::board("next-state", message!("Next State"), |board| {
            paint::step_through_states(board, 1)
        })
        .key("S")
        .reach(Reach::AfterList)
        .only_if(has_many_states),
        Command::board("previous-state", message!("Previous State"), |board| {
            paint::step_through_states(board, -1)
        })
        .key("Shift+S")
        .reach(Reach::AfterList)
        .only_if(has_many_states),
        Command::board("tool-select", message!("Select"), |board| {
            board.editor.take_up(Tool::Select)
        })
        .key("F4"),
        Command::board("tool-move", message!("Move"), |board| board.editor.take_up(Tool::Move))
            .key("F5"),
    ]
}

/// Every view shows these at its top, and the View menu has no room for them on a small screen.
fn view_commands() -> Vec<Command> {
    vec![
        Command::window("view-play", message!("Play"), |shell| views::show(shell, View::Play))
            .key("Control+Digit1")
            .reach(Reach::TextFields),
        Command::window("view-compare", message!("Compare"), |shell| {
            views::show(shell, View::Compare)
        })
        .key("Control+Digit2")
        .reach(Reach::TextFields),
        Command::window("view-library", message!("Library"), |shell| {
            views::show(shell, View::Library)
        })
        .key("Control+Digit3")
        .reach(Reach::TextFields),
        Command::window("view-discover", message!("Discover"), |shell| {
            views::show(shell, View::Discover)
        })
        .key("Control+Digit4")
        .reach(Reach::TextFields),
    ]
}

fn tab_commands() -> Vec<Command> {
    vec![
        Command::workbench("next-tab", message!("Next Tab"), |bench| {
            bench.tabs.show_next(1, &mut bench.board)
        })
        .key("Control+PageDown")
        .key("Control+Tab"),
        Command::workbench("previous-tab", message!("Previous Tab"), |bench| {
            bench.tabs.show_next(-1, &mut bench.board)
        })
        .key("Control+PageUp")
        .key("Control+Shift+Tab"),
        Command::workbench("reopen-tab", message!("Reopen Tab"), |bench| {
            bench.tabs.reopen(&mut bench.board)
        })
        .key("Control+Shift+T")
        .enabled(|bench| bench.tabs.can_reopen()),
    ]
}

fn lesson_commands() -> Vec<Command> {
    vec![
        Command::workbench("next-page", message!("Next Page"), |bench| {
            bench.presenter.turn(1, &mut bench.board)
        })
        .key("PageDown")
        .enabled(has_lesson),
        Command::workbench("previous-page", message!("Previous Page"), |bench| {
            bench.presenter.turn(-1, &mut bench.board)
        })
        .key("PageUp")
        .enabled(has_lesson),
        Command::workbench("reveal-forecast", message!("Show the Forecast"), |bench| {
            bench.presenter.reveal_forecast(&bench.board)
        })
        .key("Q"),
        Command::window("stop-presenting", message!("Stop Presenting"), stage::stop_presenting),
        Command::window(
            "edit-lesson",
            message!("Edit This Lesson"),
            lesson_maker::edit_open_lesson,
        ),
        Command::window("make-lesson", message!("Make a Lesson"), |shell| {
            views::show(shell, View::LessonMaker)
        })
        .reach(Reach::AnyView),
    ]
}

fn list_commands() -> Vec<Command> {
    vec![
        Command::window("favourites", message!("Favourites"), |shell| {
            tabs::focus(shell, Tab::Favourites)
        })
        .key("Control+Shift+D"),
        Command::window("objects", message!("Objects"), |shell| tabs::focus(shell, Tab::Objects))
            .key("O"),
        Command::window("notes", message!("Notes"), |shell| tabs::focus(shell, Tab::Notes))
            .key("Control+Shift+I")
            .enabled(|bench| bench.board.has_notes()),
        Command::window("search", message!("Search"), library::focus_search)
            .key("Control+Shift?+F")
            .reach(Reach::TextFields),
        Command::window("add-folder", message!("Add folder"), add_folder)
            .key("Control+K")
            .reach(Reach::TextFields),
        Command::window("forget-folder", message!("Remove folder"), forget_folder)
            .key("Control+Shift+K")
            .reach(Reach::TextFields),
    ]
}
