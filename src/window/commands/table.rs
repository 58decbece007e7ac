//! The menus: each item's name, keys and command.

use super::entry::{Choices, Entry, Menu, Table, command, submenu, window};
use super::scripts;
use crate::window::dialogs::path::{self, Purpose};
use crate::window::dialogs::{self, description, modal, world};
use crate::window::language_choice;
use crate::window::panels::naming;
use crate::window::prelude::*;
use crate::window::ui::DialogKind;
use crate::window::ui::Reach::{AfterList, AnyView, Everywhere, TextFields, TextTool};
use crate::window::views::{lesson_maker, stage};
use lifeforms_core::Symmetry;
use lifeforms_render::PaletteName;
use lifeforms_workbench::Command::*;
use lifeforms_workbench::store::{Mirror, Theme};
use lifeforms_workbench::{Direction, PasteMode};

pub fn table() -> Table {
    let menu = |name, groups| Menu { name, groups, is_shown: |_| true };
    let menus = vec![
        menu(message!("File"), file_menu()),
        menu(message!("Edit"), edit_menu()),
        menu(message!("View"), view_menu()),
        menu(message!("World"), world_menu()),
        // It comes and goes, so it stands where it moves the fewest others.
        Menu { is_shown: shows_selection, ..menu(message!("Selection"), selection_menu()) },
        // After Selection, which keeps Alt+S while it is there.
        menu(message!("Scripts"), scripts::menu()),
        menu(message!("Help"), help_menu()),
    ];
    Table { menus, without_menu: super::without_menu::entries(), faults: None }
}

fn has_selection(workbench: &Workbench) -> bool {
    workbench.board.editor.selection.is_some()
}

fn shows_selection(shell: &Shell) -> bool {
    let workbench = shell.workbench();
    has_selection(&workbench) && Screen::WITH_BOARD.contains(&workbench.screen())
}

fn plays_lenia(shell: &Shell) -> bool {
    shell.workbench().board.is_lenia()
}

pub(super) fn has_whole_cells(workbench: &Workbench) -> bool {
    !workbench.board.is_lenia()
}

fn lacks_file_dialogs(shell: &Shell) -> bool {
    shell.lacks_file_dialogs.get()
}

type Groups = Vec<Vec<Entry>>;

fn file_menu() -> Groups {
    let mut opening = vec![
        command("new", message!("New"), NewBoard).key("Control+N").reach(TextTool),
        command("new-tab", message!("New Tab"), NewTab).key("Control+T").reach(TextTool),
        window("open", message!("Open…"), |shell| path::choose(shell, opening(shell)))
            .key("Control+O")
            .reach(TextFields),
        window("open-path", message!("Open by Path…"), |shell| path::ask(shell, opening(shell)))
            .key("Control+L")
            .reach(TextFields)
            .listed_if(lacks_file_dialogs),
        window("recent-boards", message!("Recent Boards…"), dialogs::recent::open)
            .key("Control+Shift+B")
            .reach(AnyView),
    ];
    let mut saving = vec![
        window("save", message!("Save"), path::save)
            .key("Control+S")
            .reach(TextTool)
            .only_in(Screen::WITH_DRAWING),
        window("save-as", message!("Save As…"), |shell| path::choose(shell, Purpose::Save))
            .key("Control+Shift+S")
            .only_in(Screen::WITH_DRAWING),
        window("save-path", message!("Save by Path…"), |shell| path::ask(shell, Purpose::Save))
            .key("Control+Shift+L")
            .listed_if(lacks_file_dialogs)
            .only_in(Screen::WITH_DRAWING),
        window("save-favourite", message!("Save Favourite"), naming::open)
            .key("Control+D")
            .only_in(&[Screen::Play]),
        window("add-to-lesson", message!("Add to Lesson"), lesson_maker::add_board)
            .only_in(&[Screen::Play]),
        window("share", message!("Share…"), dialogs::share::open)
            .key("Control+E")
            .reach(TextTool)
            .only_in(Screen::WITH_DRAWING),
    ];
    let describe = window("describe", message!("Name and Comments…"), |shell| {
        description::open(shell, None)
    })
    .key("Control+I")
    .reach(AfterList)
    .only_in(Screen::WITH_DRAWING);
    let closing = vec![
        command("close-tab", message!("Close Tab"), CloseTab).key("Control+W").reach(TextTool),
        window("quit", message!("Quit"), dialogs::quit::request)
            .key("Control+Q")
            .reach(TextFields)
            .also_during_script(),
    ];
    // With any more lines between groups, the menu would not fit a screen 600 pixels high.
    opening.push(scripts::run_entry());
    saving.push(describe);
    vec![opening, saving, closing]
}

/// Check My Answer takes a file as the answer, and a typed folder as a class.
fn opening(shell: &Shell) -> Purpose {
    if shell.shows(Screen::Check) { Purpose::OpenAnswer } else { Purpose::Open }
}

fn edit_menu() -> Groups {
    let history = vec![
        command("undo", message!("Undo"), Undo).key("Control+Z").reach(AnyView),
        command("redo", message!("Redo"), Redo).key("Control+Shift+Z").key("Control+Y"),
    ];
    let clipboard = vec![
        command("cut", message!("Cut"), Cut).key("Control+X"),
        command("copy", message!("Copy"), Copy).key("Control+C").reach(AfterList),
        command("copy-for-forum", message!("Copy for a Forum"), CopyForForum)
            .key("Control+Shift+C"),
        window("paste", message!("Paste"), |shell| shell.run(Paste(shell.desktop.clipboard())))
            .key("Control+V")
            .only_in(Screen::WITH_VIEW),
        command("sweep", message!("Sweep the Paste"), Sweep).key("Shift+E"),
    ];
    let erasing = vec![
        command("delete", message!("Delete"), Delete)
            .key("Delete")
            .reach(AfterList)
            .asks_for_selection(),
        command("select-all", message!("Select All"), SelectAll).key("Control+A"),
    ];
    let drawing = vec![
        submenu("paste-mode", message!("Paste As"), paste_modes)
            .key("Shift+M")
            .only_in(Screen::WITH_BOARD),
        submenu("mirror", message!("Mirror Drawing"), mirrors).key("M").only_in(Screen::WITH_BOARD),
        command("cursor", message!("Cell Cursor"), ToggleCursor).key("F7"),
    ];
    let keys = vec![
        window("keys", message!("Keys…"), super::key_dialogs::open)
            .key("Control+Comma")
            .reach(TextFields),
        command("golly-keys", message!("Golly's Keys"), ToggleGollyKeys),
    ];
    vec![history, clipboard, erasing, drawing, keys]
}

fn selection_menu() -> Groups {
    let contents = vec![
        command("shrink", message!("Shrink to Fit"), ShrinkSelection).key("J").asks_for_selection(),
        command("clear-outside", message!("Clear Outside"), ClearOutside)
            .key(if cfg!(target_os = "macos") { "Control+Backspace" } else { "Control+Delete" })
            .key("Shift+Delete")
            .asks_for_selection(),
        command("invert", message!("Invert"), Invert).key("Control+Shift+X").asks_for_selection(),
        window("fill", message!("Fill at Random…"), world::ask_for_density)
            .key("Shift+R")
            .enabled(has_selection),
    ];
    let turn = |id, name, symmetry| command(id, name, Turn(symmetry));
    let turning = vec![
        turn("rotate-clockwise", message!("Rotate Clockwise"), Symmetry::CLOCKWISE)
            .key("GreaterThan")
            .asks_for_selection(),
        turn("rotate-anticlockwise", message!("Rotate Anticlockwise"), Symmetry::ANTICLOCKWISE)
            .key("LessThan")
            .asks_for_selection(),
        command("nudge-clockwise", message!("Rotate 5° Clockwise"), Rotate(5))
            .key("Period")
            .listed_if(plays_lenia),
        command("nudge-anticlockwise", message!("Rotate 5° Anticlockwise"), Rotate(-5))
            .key("Comma")
            .listed_if(plays_lenia),
        turn("flip-left-right", message!("Flip Left to Right"), Symmetry::FLIP_LEFT_RIGHT).key("X"),
        turn("flip-top-bottom", message!("Flip Top to Bottom"), Symmetry::FLIP_TOP_BOTTOM).key("Y"),
    ];
    let (forward, back) = (Direction::Forward, Direction::Back);
    let advancing = [
        command("advance", message!("Advance"), Advance(forward)).key("V").key("Control+Space"),
        command("rewind", message!("Rewind"), Advance(back)).key("Shift+V"),
        command("advance-rest", message!("Advance the Rest"), AdvanceRest(forward)).key("W"),
        command("rewind-rest", message!("Rewind the Rest"), AdvanceRest(back)).key("Shift+W"),
    ];
    vec![contents, turning, advancing.map(Entry::asks_for_selection).into()]
}

fn view_menu() -> Groups {
    let camera = vec![
        command("zoom-in", message!("Zoom In"), Zoom(1, None))
            .key("Control+Plus")
            .key("Control+Equals")
            .key("CloseBracket"),
        command("zoom-out", message!("Zoom Out"), Zoom(-1, None))
            .key("Control+HyphenMinus")
            .key("OpenBracket"),
        command("fit", message!("Fit"), Fit).key("Control+Digit0").key("F"),
        command("zoom-to-pattern", message!("Zoom to Pattern"), ZoomToPattern).key("Shift+F"),
        command("follow", message!("Follow"), ToggleFollow).key("T"),
    ];
    let look = vec![
        command("explain", message!("Explain"), ToggleExplain).key("E"),
        command("grid", message!("Grid Lines"), ToggleGridLines).key("G"),
        command("age", message!("Colour by Age"), ToggleColourByAge).key("A"),
        command("hide-forecast", message!("Hide Forecast"), ToggleHideForecast).key("Shift+Q"),
        submenu("palette", message!("Palette"), palettes).key("P"),
        submenu("theme", message!("Theme"), themes).key("Shift+P"),
        submenu("language", message!("Language"), language_choice::choices),
    ];
    let present =
        window("full-screen", message!("Present in Full Screen"), stage::toggle_full_screen);
    vec![camera, look, vec![scripts::output_entry(), present.key("F11").reach(Everywhere)]]
}

fn world_menu() -> Groups {
    let laws = vec![
        window("size", message!("Size…"), world::ask_for_size)
            .key("Control+B")
            .only_in(Screen::WITH_DRAWING),
        window("custom-rule", message!("Custom Rule…"), dialogs::rule::open).key("Control+U"),
        command("history", message!("Show History"), ToggleHistory).key("Control+Shift+H"),
    ];
    let time = vec![
        window("step-size", message!("Step Size…"), world::ask_for_step)
            .key("Shift+T")
            .only_in(Screen::WITH_DRAWING),
        window("go-to", message!("Go to Generation…"), world::ask_for_generation).key("Control+G"),
        window("go-to-place", message!("Go to x, y…"), dialogs::place::open).key("Control+J"),
        command("go-to-forecast", message!("Go to the Forecast"), GoToForecast)
            .key("Control+Shift+G"),
        command("reset", message!("Reset"), Reset).key("Control+R"),
        command("start-from-here", message!("Start from Here"), StartFromHere)
            .key("Control+Shift+R"),
    ];
    let random = vec![
        command("random", message!("Random Board"), RandomBoard).key("Control+Shift+N"),
        window("density", message!("Random Density…"), world::ask_for_density)
            .enabled(has_whole_cells),
    ];
    let questions = vec![
        window("identify", message!("Identify…"), dialogs::identify::open).key("Shift+I"),
        command("what-lives", message!("What Lives in This Rule?"), Survey)
            .key("Control+Shift+U")
            .reach(AnyView),
        command("check", message!("Check My Answer…"), Show(Screen::Check))
            .key("Control+Shift+A")
            .reach(AnyView),
    ];
    vec![laws, time, random, questions]
}

fn help_menu() -> Groups {
    vec![vec![
        window("help", message!("Games, Keys and Manual"), dialogs::help::open)
            .key("F1")
            .reach(TextFields)
            .also_during_script(),
        window("about", message!("About"), |shell| modal::show(shell, DialogKind::About))
            .key("Shift+F1")
            .reach(TextFields)
            .also_during_script(),
    ]]
}

fn mirrors(_: &Workbench) -> Choices {
    vec![
        (message!("Off"), SetMirror(Mirror::Off)),
        (message!("Left and Right"), SetMirror(Mirror::LeftRight)),
        (message!("Four-Way"), SetMirror(Mirror::FourWay)),
        (message!("Eight-Way"), SetMirror(Mirror::EightWay)),
    ]
}

fn paste_modes(_: &Workbench) -> Choices {
    vec![
        (message!("Or: Add"), SetPasteMode(PasteMode::Or)),
        (message!("Copy: Replace"), SetPasteMode(PasteMode::Copy)),
        (message!("Xor: Toggle"), SetPasteMode(PasteMode::Xor)),
    ]
}

fn palettes(_: &Workbench) -> Choices {
    let name = |palette| match palette {
        PaletteName::Ocean => message!("Ocean"),
        PaletteName::Meadow => message!("Meadow"),
        PaletteName::Ember => message!("Ember"),
        PaletteName::Ink => message!("Ink"),
        PaletteName::ColourBlind => message!("Colour-Blind Safe"),
    };
    PaletteName::ALL.map(|palette| (name(palette), SetPalette(palette))).into()
}

fn themes(_: &Workbench) -> Choices {
    vec![
        (message!("System"), SetTheme(Theme::System)),
        (message!("Light"), SetTheme(Theme::Light)),
        (message!("Dark"), SetTheme(Theme::Dark)),
    ]
}
