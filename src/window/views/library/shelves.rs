//! The list of the Library's shelves, and what each is called.

use crate::window::prelude::*;
use crate::window::ui::{self, ShelfKind, ShelfRow};
use lifeforms_analysis::Category;
use lifeforms_workbench::{Branch, Library, Shelf, file_name, folder_tree};
use slint::{ModelRc, VecModel};
use std::cell::RefCell;

#[derive(Default)]
pub struct ShelfList {
    rows: Rc<VecModel<ShelfRow>>,
    /// The shelf that each row stands for, if any.
    shelves: RefCell<Vec<Option<Shelf>>>,
}

impl ShelfList {
    pub fn at(&self, row: i32) -> Option<Shelf> {
        self.shelves.borrow().get(usize::try_from(row).ok()?)?.clone()
    }

    /// The shelf below (1) or above (-1) another.
    pub fn next(&self, shelf: &Shelf, direction: i32) -> Option<Shelf> {
        let shelves: Vec<Shelf> = self.shelves.borrow().iter().flatten().cloned().collect();
        let place = shelves.iter().position(|other| other == shelf)?;
        shelves.get(place.checked_add_signed(direction as isize)?).cloned()
    }

    pub fn show(&self, view: &ui::Library, library: &Library, is_searching: bool) {
        let (shelves, mut rows): (Vec<_>, Vec<_>) = lines(library).into_iter().unzip();
        let is_chosen = |shelf: &Option<Shelf>| shelf.as_ref() == Some(&library.shelf);
        let chosen = shelves.iter().position(is_chosen).filter(|_| !is_searching);
        if let Some(chosen) = chosen {
            rows[chosen].is_chosen = true;
        }
        self.shelves.replace(shelves);
        update_rows(&self.rows, rows);
        view.set_shelves(ModelRc::from(self.rows.clone()));
        view.set_shelf(chosen.map_or(-1, |row| row as i32));
    }
}

type Line = (Option<Shelf>, ShelfRow);

fn lines(library: &Library) -> Vec<Line> {
    let plain = |shelf: Shelf| {
        let count = number(shelf.patterns(library).len() as u64);
        let row =
            ShelfRow { kind: ShelfKind::Shelf, title: title(&shelf), count, ..ShelfRow::default() };
        (Some(shelf), row)
    };
    let mut lines = Vec::from([Shelf::StartHere, Shelf::AllClassics, Shelf::Favourites].map(plain));
    lines.push(without_shelf(ShelfKind::Heading, message!("Your folders")));
    for folder in library.folders() {
        lines.extend(folder_tree(folder, &library.shelf).into_iter().map(folder_line));
    }
    lines.push(without_shelf(ShelfKind::AddFolder, message!("Add a folder…")));
    lines.push(without_shelf(ShelfKind::Heading, message!("Kinds")));
    lines.extend(Shelf::kinds().map(plain));
    lines.push(without_shelf(ShelfKind::Heading, message!("Games")));
    lines.extend(Shelf::games().map(plain));
    lines
}

fn without_shelf(kind: ShelfKind, title: Message) -> Line {
    (None, ShelfRow { kind, title: localised(&title), ..ShelfRow::default() })
}

fn folder_line(branch: Branch) -> Line {
    let shelf = Shelf::Folder(branch.path);
    let row = ShelfRow {
        kind: ShelfKind::Folder,
        title: title(&shelf),
        tip: story(&shelf),
        count: number(branch.pattern_count as u64),
        is_chosen: false,
        depth: branch.depth as i32,
        has_folders: branch.has_folders,
        is_open: branch.is_open,
    };
    (Some(shelf), row)
}

pub fn title(shelf: &Shelf) -> SharedString {
    match shelf {
        Shelf::StartHere => text!("Start here"),
        Shelf::AllClassics => text!("All the classics"),
        Shelf::Favourites => text!("Favourites"),
        Shelf::Folder(path) => one_line(&file_name(path)),
        Shelf::Kind(category) => localised(&kind(*category).0),
        Shelf::Game(rule) => phrases::game(rule),
        Shelf::OtherGames => text!("Other games"),
    }
}

pub fn story(shelf: &Shelf) -> SharedString {
    match shelf {
        Shelf::StartHere => text!("The most famous. Point at one to see it run."),
        Shelf::AllClassics => text!("Every pattern that comes with Lifeforms."),
        Shelf::Favourites => text!("The boards that you have saved."),
        Shelf::Folder(path) => one_line(&path.to_string_lossy()),
        Shelf::Kind(category) => localised(&kind(*category).1),
        Shelf::Game(rule) => phrases::rule(rule),
        Shelf::OtherGames => text!("A pattern or two from each of the other games."),
    }
}

/// What patterns of a kind are called, and what they have in common.
fn kind(category: Category) -> (Message, Message) {
    match category {
        Category::StillLife => (message!("Still lifes"), message!("They never change.")),
        Category::Oscillator => {
            (message!("Oscillators"), message!("They come back to how they began."))
        }
        Category::Spaceship => {
            (message!("Spaceships"), message!("They come back in another place."))
        }
        Category::Gun => (message!("Guns"), message!("They stay put, and fire spaceships.")),
        Category::Puffer => (message!("Puffers"), message!("They fly, and leave a trail behind.")),
        Category::Methuselah => {
            (message!("Methuselahs"), message!("They start tiny, and live for ages."))
        }
        Category::Eater => (message!("Eaters"), message!("They swallow a glider, and heal.")),
        Category::CircuitPart => (
            message!("Circuit parts"),
            message!("They pass a signal on, and are ready for the next."),
        ),
        Category::Breeder => (message!("Breeders"), message!("They make things that make things.")),
        Category::Growth => (message!("Growers"), message!("They spread without end.")),
        Category::Replicator => {
            (message!("Replicators"), message!("They make copies of themselves."))
        }
        Category::Ladder => (message!("Ladders"), message!("They grow in a straight line.")),
        Category::Creature => {
            (message!("Creatures"), message!("They swim, spin and breathe, in Bert Chan's Lenia."))
        }
    }
}
