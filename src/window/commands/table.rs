//! The commands of the menus: each one's name, keys, state and action.

use super::actions::*;
use super::command::{Command, Menu, Table};
use super::submenus::{mirrors, palettes, paste_modes, recent_files, themes};
use crate::window::dialogs;
use crate::window::panels::naming;
use crate::window::ui::{Reach, View};
use crate::window::views::{self, discover, stage};
use lifeforms_core::message::message;
use lifeforms_workbench::Workbench;
use lifeforms_workbench::commands::{in_sight, random, selection, start, world};

pub fn table() -> Table {
    Table {
        menus: vec![
            file_menu(),
            edit_menu(),
            super::selection_menu::menu(),
            view_menu(),
            world_menu(),
            help_menu(),
        ],
        without_menu: super::without_menu::commands(),
    }
}

fn file_menu() -> Menu {
    let opening = vec![
        Command::board("new", message!("New"), world::new_board).key("Control+N"),
        Command::workbench("new-tab", message!("New Tab"), |bench| {
            bench.tabs.add(&mut bench.board, &bench.settings)
        })
        .key("Control+T"),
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
    let close = Command::workbench("close-tab", message!("Close Tab"), |bench| {
        bench.tabs.close(bench.tabs.shown(), &mut bench.board)
    })
    .key("Control+W")
    .enabled(|bench| bench.tabs.count() > 1);
    let quit = Command::window("quit", message!("Quit"), dialogs::quit::request)
        .key("Control+Q")
        .reach(Reach::TextFields);
    Menu {
        name: message!("File"),
        groups: vec![opening, saving, vec![describe], vec![close, quit]],
    }
}

fn edit_menu() -> Menu {
    let history = vec![
        Command::window("undo", message!("Undo"), undo)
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
        Command::workbench("copy-for-forum", message!("Copy for a Forum"), |bench| {
            bench.clipboard.copy_for_forum(&bench.board)
        })
        .key("Control+Shift+C"),
        Command::window("paste", message!("Paste"), paste).key("Control+V"),
    ];
    let erasing = vec![
        Command::board("delete", message!("Delete"), selection::delete)
            .key("Delete")
            .reach(Reach::AfterList)
            .enabled(has_selection)
            .key_works_when_disabled(),
        Command::board("select-all", message!("Select All"), selection::select_all)
            .key("Control+A"),
    ];
    let drawing = vec![
        Command::submenu("paste-mode", message!("Paste As"), paste_modes).key("Shift+M"),
        Command::submenu("mirror", message!("Mirror Drawing"), mirrors)
            .key("M")
            .only_if(has_square_cells),
        Command::board("cursor", message!("Cell Cursor"), toggle_cursor)
            .key("C")
            .reach(Reach::AfterList)
            .ticked(|bench| bench.board.editor.cursor.is_some()),
    ];
    Menu { name: message!("Edit"), groups: vec![history, clipboard, erasing, drawing] }
}

fn view_menu() -> Menu {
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
            .only_if(has_two_states)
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
    Menu { name: message!("View"), groups: vec![camera, look, screen] }
}

fn world_menu() -> Menu {
    let laws = vec![
        Command::window("size", message!("Size…"), dialogs::world::ask_for_size).key("Control+B"),
        Command::window("custom-rule", message!("Custom Rule…"), dialogs::rule::open)
            .key("Control+U"),
        Command::board("history", message!("Show History"), world::toggle_history)
            .key("H")
            .only_if(can_have_history)
            .ticked(|bench| world::has_history(&bench.board)),
    ];
    let time = vec![
        Command::window("step-size", message!("Step Size…"), dialogs::world::ask_for_step)
            .key("Shift+T"),
        Command::window("go-to", message!("Go to Generation…"), dialogs::world::ask_for_generation)
            .key("Control+G"),
        Command::window("go-to-place", message!("Go to x, y…"), dialogs::place::open)
            .key("Control+J"),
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
    let what_lives =
        Command::window("what-lives", message!("What Lives in This Rule?"), discover::survey)
            .key("Control+Shift+U")
            .reach(Reach::AnyView);
    Menu {
        name: message!("World"),
        groups: vec![laws, time, vec![random], vec![what_lives, check]],
    }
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
