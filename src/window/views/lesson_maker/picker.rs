//! What can become a page: Play's board, an empty one, a favourite or any pattern of the Library's.

use crate::window::panels::naming;
use crate::window::prelude::*;
use crate::window::ui::{LessonMaker, PatternRow};
use crate::window::views::library::search;
use crate::window::widgets::pattern_rows::{self, Item, Rows, Same};
use lifeforms_core::{Pattern, World};
use lifeforms_format::Document;
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::{Keep, Listed, Shelf, Source};

#[derive(Clone)]
enum Pick {
    Board(Keep, World),
    Empty(World),
    Listed(Listed),
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<LessonMaker>();
    let rows = Rows::<Pick>::new();
    view.set_patterns(rows.model());
    let listed = rows.clone();
    view.on_added(handler!(shell, move |index| {
        listed.item(index).into_iter().for_each(|pick| add(&shell, pick));
    }));
    view.on_searched(handler!(shell, move || shell.refresh()));
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if !shell.shows(Screen::LessonMaker) {
            // An old search would hide the board that the user has just drawn.
            return shell.app().global::<LessonMaker>().set_search(SharedString::new());
        }
        let workbench = shell.workbench();
        let search = shell.app().global::<LessonMaker>().get_search();
        let favourites = Same(workbench.library.favourites().clone());
        let board = (workbench.board.history.id(), workbench.board.history.revision());
        let look = pattern_rows::look(shell, pattern_rows::SMALL);
        shown.update((search, favourites, board, look), |(search, ..)| {
            rows.show(picks(&workbench, search), look);
        });
    });
}

fn picks(Workbench { board, library, .. }: &Workbench, search: &str) -> Vec<Pick> {
    if !search.trim().is_empty() {
        return Vec::from_iter(
            search::results(library, search).patterns.into_iter().map(Pick::Listed),
        );
    }
    let boards = Keep::choices(board).into_iter().map(|keep| Pick::Board(keep, keep.world(board)));
    let empty = Pick::Empty(board.world().with_pattern(&Pattern::default()).at_generation(0));
    let shelves = [Shelf::Favourites, Shelf::AllClassics];
    let listed = shelves.iter().flat_map(|shelf| shelf.patterns(library)).map(Pick::Listed);
    Vec::from_iter(boards.chain([empty]).chain(listed))
}

/// Adds Play's drawing, and turns to the lesson.
pub fn add_board(shell: &Rc<Shell>) {
    let keep = Keep::usual(&shell.workbench().board).unwrap_or(Keep::AsDrawn);
    add_version(shell, keep);
}

fn add_version(shell: &Rc<Shell>, keep: Keep) {
    let heading = heading_from(&phrases::board_name(&shell.workbench().board));
    shell.run(Command::AddBoardAsPage { keep, heading });
}

fn add(shell: &Rc<Shell>, pick: Pick) {
    let (source, name) = match &pick {
        Pick::Board(keep, _) => return add_version(shell, *keep),
        Pick::Empty(world) => (Source::Found(Box::new(Document::new(world.clone()))), "".into()),
        Pick::Listed(it @ Listed::Classic(classic)) => {
            (Source::Classic(classic), pattern_rows::name_of(it))
        }
        Pick::Listed(it @ Listed::File(entry)) => {
            (Source::File(entry.path.clone()), pattern_rows::name_of(it))
        }
    };
    shell.run(Command::AddPage { source, heading: heading_from(&name) });
}

fn heading_from(name: &str) -> String {
    if naming::tells_forecast(name) { String::new() } else { name.to_owned() }
}

impl Item for Pick {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        let (title, world) = match self {
            Self::Listed(listed) => return listed.row(look),
            Self::Empty(world) => (text!("An empty board"), world),
            Self::Board(Keep::AsDrawn, world) => (text!("Your board in Play"), world),
            Self::Board(Keep::AsNow, world) => {
                (text!("Your board at generation {0}", grouped(world.generation())), world)
            }
        };
        let detail = match self {
            Self::Empty(_) => text!("for pupils to draw on"),
            _ => phrases::population(world.population()),
        };
        PatternRow {
            title,
            detail: joined([phrases::game(world.rule()), detail], " · "),
            thumbnail: image_of(&look.draw(world)),
            can_open: true,
            ..PatternRow::default()
        }
    }
}
