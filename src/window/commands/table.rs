//! The commands: each one's name, keys, menu, state and action.

use super::actions::*;
use super::command::{Command, Menu, Table};
use super::submenus::{mirrors, palettes, recent_files, themes};
use crate::geometry::Symmetry;
use crate::message::message;
use crate::window::dialogs;
use crate::window::panels::{naming, tabs, timeline};
use crate::window::ui::{Reach, Tab, View};
use crate::window::views::{self, lesson_maker, library, stage};
use crate::workbench::commands::{in_sight, random, selection, start, world};
use crate::workbench::{Tool, Workbench};

pub fn table() -> Table {
    let mut without_menu = form_commands();
    without_menu.extend(board_commands());
    without_menu.extend(tool_commands());
    without_menu.extend(list_commands());
    without_menu.extend(lesson_commands());
    Table {
        menus: vec![file_menu(), edit_menu(), view_menu(), world_menu(), help_menu()],
        without_menu,
    }
}

fn file_menu() -> Menu {
    let opening = vec![
        Command::board("new", message!("New"), world::new_board).key("Control+N"),
        Command::window("open", message!("Open…"), open).key("Control+O").reach(Reach::TextFields),
        Command::window("open-path", message!("Open by Path…"), open_by_path)
            .key("Control+L")
            .reach(Reach::TextFields),
        Command::submenu("open-recent", message!("Open Recent"), recent_files)
            .key("Control+Shift+O")
            .reach(Reach::TextFields),
        Command::window("recent-boards", message!("Recent Boards…"), dialogs::recent::open)
            .key("Control+Shift+B")
            .reach(Reach::AnyView),
    ];
    let saving = vec![
        Command::window("save", message!("Save"), dialogs::path::save).key("Control+S"),
        Command::window("save-as", message!("Save As…"), save_as).key("Control+Shift+S"),
        Command::window("save-path", message!("Save by Path…"), save_by_path)
            .key("Control+Shift+L"),
        Command::window("save-favourite", message!("Save Favourite"), naming::open)
            .key("Control+D"),
        Command::window("export", message!("Export…"), dialogs::export::open).key("Control+E"),
    ];
    let describe =
        Command::window("describe", message!("Name and Comments…"), describe).key("Control+I");
    let quit = Command::window("quit", message!("Quit"), dialogs::quit::request)
        .key("Control+Q")
        .reach(Reach::TextFields);
    Menu { name: message!("File"), groups: vec![opening, saving, vec![describe], vec![quit]] }
}

fn edit_menu() -> Menu {
    let history = vec![
        Command::workbench("undo", message!("Undo"), Workbench::undo)
            .key("Control+Z")
            .reach(Reach::AnyView)
            .enabled(Workbench::can_undo),
        Command::workbench("redo", message!("Redo"), Workbench::redo)
            .key("Control+Shift+Z")
            .key("Control+Y")
            .enabled(Workbench::can_redo),
    ];
    let clipboard = vec![
        Command::workbench("cut", message!("Cut"), |bench| bench.clipboard.cut(&mut bench.board))
            .key("Control+X"),
        Command::workbench("copy", message!("Copy"), |bench| bench.clipboard.copy(&bench.board))
            .key("Control+C"),
        Command::window("paste", message!("Paste"), paste).key("Control+V"),
        Command::board("delete", message!("Delete"), selection::delete)
            .key("Delete")
            .reach(Reach::AfterList)
            .enabled(has_selection)
            .key_works_when_disabled(),
        Command::board("select-all", message!("Select All"), selection::select_all)
            .key("Control+A"),
    ];
    let reshaping = vec![
        Command::board("rotate-clockwise", message!("Rotate Clockwise"), |board| {
            selection::turn(board, Symmetry::CLOCKWISE)
        })
        .key("GreaterThan")
        .enabled(can_turn)
        .key_works_when_disabled(),
        Command::board("rotate-anticlockwise", message!("Rotate Anticlockwise"), |board| {
            selection::turn(board, Symmetry::ANTICLOCKWISE)
        })
        .key("LessThan")
        .enabled(can_turn)
        .key_works_when_disabled(),
        Command::board("flip-left-right", message!("Flip Left to Right"), |board| {
            selection::turn(board, Symmetry::FLIP_LEFT_RIGHT)
        })
        .key("X")
        .enabled(can_turn),
        Command::board("flip-top-bottom", message!("Flip Top to Bottom"), |board| {
            selection::turn(board, Symmetry::FLIP_TOP_BOTTOM)
        })
        .key("Y")
        .enabled(can_turn),
        Command::board("invert", message!("Invert"), selection::invert)
            .key("I")
            .reach(Reach::AfterList)
            .enabled(has_selection),
        Command::window("fill", message!("Fill at Random…"), dialogs::world::ask_for_density)
            .key("Shift+R"),
    ];
    let drawing = vec![
        Command::submenu("mirror", message!("Mirror Drawing"), mirrors).key("M"),
        Command::board("cursor", message!("Cell Cursor"), toggle_cursor)
            .key("C")
            .reach(Reach::AfterList)
            .ticked(|bench| bench.board.editor.cursor.is_some()),
    ];
    Menu { name: message!("Edit"), groups: vec![history, clipboard, reshaping, drawing] }
}

fn view_menu() -> Menu {
    let views = vec![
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
    ];
    let camera = vec![
        Command::workbench("zoom-in", message!("Zoom In"), |bench| in_sight::zoom(bench, 1))
            .key("Control+Plus")
            .key("Control+Equals")
            .key("CloseBracket"),
        Command::workbench("zoom-out", message!("Zoom Out"), |bench| in_sight::zoom(bench, -1))
            .key("Control+HyphenMinus")
            .key("OpenBracket"),
        Command::workbench("fit", message!("Fit"), in_sight::fit).key("Control+Digit0").key("F"),
        Command::workbench(
            "zoom-to-pattern",
            message!("Zoom to Pattern"),
            in_sight::zoom_to_pattern,
        )
        .key("Shift+F"),
        Command::workbench("follow", message!("Follow"), toggle_follow)
            .key("T")
            .ticked(|bench| bench.settings.follow),
    ];
    let look = vec![
        Command::workbench("explain", message!("Explain"), Workbench::toggle_explain)
            .key("E")
            .ticked(|bench| bench.settings.explain),
        Command::workbench("grid", message!("Grid Lines"), toggle_grid_lines)
            .key("G")
            .ticked(|bench| bench.settings.grid_lines),
        Command::workbench("age", message!("Colour by Age"), toggle_colour_by_age)
            .key("A")
            .ticked(|bench| bench.settings.colour_by_age),
        Command::workbench("hide-forecast", message!("Hide Forecast"), |bench| {
            bench.presenter.toggle_hiding(&mut bench.settings)
        })
        .key("Shift+Q")
        .ticked(|bench| bench.settings.hide_forecast),
        Command::submenu("palette", message!("Palette"), palettes).key("P"),
        Command::submenu("theme", message!("Theme"), themes).key("Shift+P"),
    ];
    let screen = vec![
        Command::window(
            "full-screen",
            message!("Present in Full Screen"),
            stage::toggle_full_screen,
        )
        .key("F11")
        .reach(Reach::Everywhere),
    ];
    Menu { name: message!("View"), groups: vec![views, camera, look, screen] }
}

fn world_menu() -> Menu {
    let laws = vec![
        Command::window("size", message!("Size…"), dialogs::world::ask_for_size).key("Control+B"),
        Command::window("custom-rule", message!("Custom Rule…"), dialogs::rule::open)
            .key("Control+U"),
    ];
    let time = vec![
        Command::window("go-to", message!("Go to Generation…"), dialogs::world::ask_for_generation)
            .key("Control+G"),
        Command::board("go-to-forecast", message!("Go to the Forecast"), go_to_forecast)
            .key("Control+Shift+G")
            .enabled(|bench| bench.board.forecast_generation().is_some()),
        Command::workbench("reset", message!("Reset"), in_sight::reset)
            .key("Control+R")
            .enabled(in_sight::can_reset),
        Command::board("start-from-here", message!("Start from Here"), start::start_from_here)
            .key("Control+Shift+R")
            .enabled(|bench| start::can_start_from_here(&bench.board)),
    ];
    let random = Command::workbench("random", message!("Random Board"), |bench| {
        random::random_board(&mut bench.board, &bench.settings)
    })
    .key("R");
    let check = Command::window("check", message!("Check My Answer…"), |shell| {
        views::show(shell, View::Check)
    })
    .key("Control+Shift+A")
    .reach(Reach::AnyView);
    Menu { name: message!("World"), groups: vec![laws, time, vec![random], vec![check]] }
}

fn help_menu() -> Menu {
    let help = vec![
        Command::window("help", message!("Games and Keys"), show_help)
            .key("F1")
            .reach(Reach::TextFields),
        Command::window("about", message!("About"), show_about)
            .key("Shift+F1")
            .reach(Reach::TextFields),
    ];
    Menu { name: message!("Help"), groups: vec![help] }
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

/// The keys are Golly's, which has no eraser.
fn tool_commands() -> Vec<Command> {
    vec![
        Command::board("tool-draw", message!("Draw"), |board| board.editor.take_up(Tool::Draw))
            .key("F2"),
        Command::board("tool-erase", message!("Erase"), |board| board.editor.take_up(Tool::Erase))
            .key("Shift+F2"),
        Command::board("tool-select", message!("Select"), |board| {
            board.editor.take_up(Tool::Select)
        })
        .key("F4"),
        Command::board("tool-move", message!("Move"), |board| board.editor.take_up(Tool::Move))
            .key("F5"),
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
