//! The board's name and story, above it, and the tabs of the other boards.

use crate::window::prelude::*;
use crate::window::ui::{BoardTabs, Views};
use lifeforms_workbench::{Board, file_name, notes};
use slint::VecModel;

pub fn connect(shell: &Rc<Shell>) {
    connect_tabs(shell);
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let views = app.global::<Views>();
        views.set_has_notes(workbench.board.has_notes());
        shown.update(Heading::of(&workbench.board), |heading| {
            views.set_title(heading.title.clone().unwrap_or_else(|| text!("Your board")));
            views.set_story(heading.story());
        });
    });
}

fn connect_tabs(shell: &Rc<Shell>) {
    let app = shell.app();
    let strip = app.global::<BoardTabs>();
    let titles = Rc::new(VecModel::default());
    strip.set_titles(titles.clone().into());
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        let tabs = &workbench.tabs;
        let boards = tabs.boards(&workbench.board).filter(|_| tabs.count() > 1);
        let title = |(board, place)| name_of(board).unwrap_or_else(|| text!("Board {0}", place));
        update_rows(&titles, boards.zip(1u32..).map(title).collect());
        shell.app().global::<BoardTabs>().set_shown(tabs.shown() as i32);
    });
    strip.on_chosen(handler!(shell, move |place| {
        shell.run(Command::ShowTab(place as usize));
    }));
}

/// The pattern's name, or else its file's.
fn name_of(board: &Board) -> Option<SharedString> {
    let name = &board.document().name;
    if name.is_empty() {
        board.file().map(|path| one_line(&file_name(path)))
    } else {
        Some(one_line(&phrases::board_name(board)))
    }
}

#[derive(PartialEq)]
struct Heading {
    name: SharedString,
    title: Option<SharedString>,
    author: SharedString,
    opening: String,
    has_cells: bool,
    has_run: bool,
    advice: Option<Message>,
}

impl Heading {
    fn of(board: &Board) -> Self {
        let document = board.document();
        Self {
            name: one_line(&phrases::board_name(board)),
            title: name_of(board),
            author: one_line(&phrases::prose(&document.author)),
            opening: phrases::prose(notes::opening(&document.comments)).into(),
            has_cells: !board.world().pattern().is_empty(),
            has_run: board.timeline().last() > board.timeline().first(),
            advice: board.missing_spark().map(|(_, advice)| advice),
        }
    }

    fn story(&self) -> SharedString {
        let story = notes::story(&self.name, &self.opening);
        if !story.is_empty() {
            one_line(&story)
        } else if self.title.is_none() && self.author.is_empty() {
            localised(&self.next_step())
        } else {
            self.author.clone()
        }
    }

    /// Stands in for the story of a board that has none.
    fn next_step(&self) -> Message {
        if let Some(advice) = &self.advice {
            message!("{0}.", advice.clone())
        } else if self.has_run {
            message!("Go back along the timeline, or draw some more.")
        } else if self.has_cells {
            message!("Press Start to see what becomes of it.")
        } else {
            message!("Draw some cells, choose a game, and see what becomes of them.")
        }
    }
}
