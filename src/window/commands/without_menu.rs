//! The entries that only a button or a key gives.

use super::entry::{Entry, command, window};
use super::table::has_whole_cells;
use crate::window::dialogs::path::{self, Purpose};
use crate::window::panels::tabs;
use crate::window::prelude::*;
use crate::window::ui::Reach::{AnyView, Everywhere, TextFields};
use crate::window::ui::{Commands, Form, Tab};
use crate::window::views::{library, stage};
use lifeforms_core::Point;
use lifeforms_workbench::Command::*;
use lifeforms_workbench::LearnSection;
use lifeforms_workbench::{CheckPage, Outcome, Tool};

pub fn entries() -> Vec<Entry> {
    let groups = [
        form(),
        board(),
        looking(),
        tools(),
        board_tabs(),
        screens(),
        lists(),
        lessons(),
        challenges(),
        checking(),
    ];
    groups.into_iter().flatten().collect()
}

fn form() -> Vec<Entry> {
    vec![
        command("start-or-stop", message!("Start or Stop"), StartOrStop),
        command("step", message!("Step"), Step).key("Shift?+Space"),
        command("back", message!("Back"), Back).key("Shift?+Backspace"),
        command("clear", message!("Clear"), Clear).key("Control+Shift+Delete"),
        command("example", message!("Show me an example"), ShowExample),
        command("faster", message!("Faster"), ChangeSpeed(1)).key("Plus").key("Equals"),
        command("slower", message!("Slower"), ChangeSpeed(-1)).key("HyphenMinus"),
        command("wrap", message!("Wrap edges"), ToggleWrap).key("Control+Shift+W"),
        command("keep-running", message!("Keep running"), ToggleKeepRunning).key("Shift?+K"),
        window("focus-game", message!("Game"), |shell| {
            shell.app().global::<Form>().invoke_focus_game()
        })
        .key("F6")
        .only_in(&[Screen::Play]),
        window("focus-generations", message!("Generations"), |shell| {
            shell.app().global::<Form>().invoke_focus_generations()
        })
        .key("Shift?+N")
        .only_in(&[Screen::Play, Screen::Compare]),
    ]
}

fn board() -> Vec<Entry> {
    vec![
        command("enter", message!("Place, Start or Stop"), PlaceOrStart).key("Shift?+Return"),
        window("escape", message!("Cancel"), escape)
            .key("Shift?+Escape")
            .reach(Everywhere)
            .also_during_script(),
        command("cancel", message!("Cancel the Work in Hand"), CancelActivity),
        command("deselect", message!("Remove the Selection"), Deselect),
        command("toggle-cell", message!("Toggle Cell"), ToggleCell)
            .key("Shift?+D")
            .key("Shift?+Insert"),
        command("first", message!("First Generation"), GoToFirst).key("Shift?+Home"),
        command("last", message!("Last Generation"), GoToLast).key("Shift?+End"),
        command("accept-offer", message!("Accept Offer"), AcceptOffer)
            .key("Control+Shift?+Return")
            .reach(AnyView),
        command("stop-script", message!("Stop the Script"), StopScript),
        command("copy-script-output", message!("Copy the Script's Output"), CopyScriptOutput),
        command("dismiss-notice", message!("Dismiss"), DismissNotice),
    ]
}

/// In a text field, Esc leaves the field and stops a run, but keeps a selection or a notice.
fn escape(shell: &Rc<Shell>) {
    let app = shell.app();
    let reaches_view = app.get_keys_reach_view();
    app.global::<Commands>().invoke_release_focus();
    let is_running = shell.workbench().is_running() || shell.workbench().scripting.is_running();
    // The text tool's field is part of the board.
    let is_writing = shell.workbench().board.editor.writing.is_some();
    if (reaches_view || is_running || is_writing)
        && shell.try_run(Cancel) == Ok(Outcome::NothingToCancel)
    {
        stage::back_out(shell);
    }
}

/// Only Golly's keymap has keys for these.
fn looking() -> Vec<Entry> {
    let scale = |pixels: u8| {
        let name = message!("Zoom to 1:{0}", u32::from(pixels));
        command(&format!("scale-{pixels}"), name, ZoomTo(pixels))
    };
    let middle = command("middle", message!("Go to the Middle"), CentreOn(Point::new(0, 0)));
    [1, 2, 4, 8, 16, 32].map(scale).into_iter().chain([middle]).collect()
}

fn take_next_tool(shell: &Rc<Shell>) {
    let tool = match shell.workbench().board.editor.tool {
        Tool::Select => Tool::Move,
        Tool::Move => Tool::Draw,
        _ => Tool::Select,
    };
    shell.run(ChooseTool(tool));
}

/// The function keys are Golly's, which has no eraser.
fn tools() -> Vec<Entry> {
    vec![
        command("tool-draw", message!("Draw"), ChooseTool(Tool::Draw)).key("F2"),
        command("tool-erase", message!("Erase"), ChooseTool(Tool::Erase)).key("Shift+F2"),
        command("tool-line", message!("Line"), ChooseTool(Tool::Line)).key("U"),
        command("tool-fill", message!("Fill"), ChooseTool(Tool::Fill)).key("B"),
        command("tool-text", message!("Text"), ChooseTool(Tool::Text)).key("F8"),
        command("finish-writing", message!("Keep the Text"), FinishWriting),
        command("tool-pick", message!("Eyedropper"), ChooseTool(Tool::Pick)).key("F3"),
        command("next-state", message!("Next State"), ChooseNextState(1)).key("S"),
        command("previous-state", message!("Previous State"), ChooseNextState(-1)).key("Shift+S"),
        command("tool-select", message!("Select"), ChooseTool(Tool::Select)).key("F4"),
        command("tool-move", message!("Move"), ChooseTool(Tool::Move)).key("F5"),
        window("next-tool", message!("Next Tool"), take_next_tool).only_in(&[Screen::Play]),
    ]
}

/// Every view shows these at its top, and the View menu has no room for them on a small screen.
fn screens() -> Vec<Entry> {
    let show = |id, name, screen| command(id, name, Show(screen)).reach(TextFields);
    vec![
        show("view-play", message!("Play"), Screen::Play).key("Control+Digit1"),
        // Second in the header, but the other views had their keys first.
        show("view-learn", message!("Learn"), Screen::Learn).key("Control+Digit5"),
        show("view-compare", message!("Compare"), Screen::Compare).key("Control+Digit2"),
        show("view-library", message!("Library"), Screen::Library).key("Control+Digit3"),
        show("view-discover", message!("Discover"), Screen::Discover).key("Control+Digit4"),
    ]
}

fn board_tabs() -> Vec<Entry> {
    vec![
        command("next-tab", message!("Next Tab"), ShowNextTab(1))
            .key("Control+PageDown")
            .key("Control+Tab"),
        command("previous-tab", message!("Previous Tab"), ShowNextTab(-1))
            .key("Control+PageUp")
            .key("Control+Shift+Tab"),
        command("reopen-tab", message!("Reopen Tab"), ReopenTab).key("Control+Shift+T"),
    ]
}

fn lessons() -> Vec<Entry> {
    vec![
        command("next-page", message!("Next Page"), TurnPage(1)).key("PageDown"),
        command("previous-page", message!("Previous Page"), TurnPage(-1)).key("PageUp"),
        command("reveal-forecast", message!("Show the Forecast"), RevealForecast).key("Q"),
        command("stop-presenting", message!("Stop Presenting"), StopPresenting),
        command("edit-lesson", message!("Edit This Lesson"), EditPresentedLesson),
        command("show-lessons", message!("All Lessons"), ShowInLearn(LearnSection::Lessons)),
        command("make-lesson", message!("Make a Lesson"), Show(Screen::LessonMaker)),
    ]
}

fn challenges() -> Vec<Entry> {
    vec![
        command("proceed", message!("Check"), Proceed),
        command("hint", message!("Hint"), ShowHint),
        command("recall-answer", message!("Show My Answer"), RecallAnswer),
        command("answer-to-play", message!("Open This Board in Play"), TakeAnswerToPlay),
        command("forget-progress", message!("Start Again"), ForgetProgress),
    ]
}

fn checking() -> Vec<Entry> {
    let page = |id, name, page| command(id, name, ShowCheckPage(page));
    let dialog = |id, name, open| window(id, name, open).only_in(&[Screen::Check]);
    vec![
        page("check-output", message!("My Output"), CheckPage::Output),
        page("check-test-board", message!("Test Board"), CheckPage::TestBoard),
        page("check-class", message!("Class"), CheckPage::Class),
        command("class-again", message!("Mark Again"), MarkAgain),
        dialog("class-open", message!("Mark a Folder…"), |it| {
            path::choose(it, Purpose::OpenClass)
        }),
        dialog("class-csv", message!("Table…"), |it| path::choose(it, Purpose::ClassTable)),
        dialog("class-feedback", message!("Feedback…"), |it| path::choose(it, Purpose::Feedback)),
        dialog("class-print", message!("Print…"), |it| {
            path::choose(it, Purpose::FeedbackToPrint)
        }),
    ]
}

fn lists() -> Vec<Entry> {
    let panel = |id, name, focus| window(id, name, focus).only_in(&[Screen::Play]);
    vec![
        panel("favourites", message!("Favourites"), |shell| tabs::focus(shell, Tab::Favourites))
            .key("Control+Shift+D"),
        panel("objects", message!("Objects"), |shell| tabs::focus(shell, Tab::Objects))
            .key("O")
            .enabled(has_whole_cells),
        panel("notes", message!("Notes"), |shell| tabs::focus(shell, Tab::Notes))
            .key("Control+Shift+I")
            .enabled(|workbench| workbench.board.has_notes()),
        window("search", message!("Search"), library::focus_search)
            .key("Control+Shift?+F")
            .reach(TextFields),
        window("open-recent", message!("Open the Latest File"), open_latest_file)
            .key("Control+Shift+O")
            .reach(TextFields),
        window("add-folder", message!("Add folder"), add_folder).key("Control+K").reach(TextFields),
        window("forget-folder", message!("Remove folder"), forget_folder)
            .key("Control+Shift+K")
            .reach(TextFields),
    ]
}

fn open_latest_file(shell: &Rc<Shell>) {
    let latest = shell.workbench().settings.recent_files.first().cloned();
    if let Some(path) = latest {
        shell.run(Open(path));
    }
}

fn add_folder(shell: &Rc<Shell>) {
    library::show_shelves(shell);
    path::choose(shell, Purpose::AddFolder);
}

fn forget_folder(shell: &Rc<Shell>) {
    library::show_shelves(shell);
    shell.run(ForgetFolder);
}
