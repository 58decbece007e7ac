//! The Library: shelves beside a gallery of cards.

pub mod search;
mod shelves;

use crate::window::dialogs;
use crate::window::prelude::*;
use crate::window::ui::{self, DialogKind, Dialogs};
use crate::window::widgets::pattern_rows::{self, Rows, Same};
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::store::Entry;
use lifeforms_workbench::{Library, Listed, Shelf};
use shelves::ShelfList;
use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

/// The size of a card's picture, in logical pixels.
const PICTURE: [f64; 2] = [192.0, 96.0];

type Listing = Same<Vec<Arc<Entry>>>;

struct Gallery {
    cards: Rc<Rows<Listed>>,
    shelves: ShelfList,
    filled: LastShown<Contents>,
    turned_to: LastSeen<(Shelf, SharedString)>,
    /// The card that is pointed at, or -1.
    pointed: Cell<i32>,
}

/// All that the shelves and the cards depend on.
#[derive(PartialEq)]
struct Contents {
    shelf: Shelf,
    search: SharedString,
    favourites: Listing,
    /// With whether each has been read to its end.
    folders: Vec<(PathBuf, Listing, bool)>,
    look: ThumbnailLook,
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<ui::Library>();
    let gallery = &Rc::new(Gallery {
        cards: Rows::new(),
        shelves: ShelfList::default(),
        filled: LastShown::new(),
        turned_to: LastSeen::new(),
        pointed: Cell::new(-1),
    });
    view.set_cards(gallery.cards.model());
    shell.on_change(handler!(gallery, move |shell| gallery.show(shell)));

    // Typing changes nothing in the workbench, and so nothing but the gallery.
    let on_searched = gallery.clone();
    view.on_searched(handler!(shell, move || on_searched.show(&shell)));
    let on_chosen = gallery.clone();
    view.on_shelf_chosen(handler!(shell, move |row| turn_to(&shell, on_chosen.shelves.at(row))));
    let on_stepped = gallery.clone();
    view.on_shelf_stepped(handler!(shell, move |direction| {
        let next = on_stepped.shelves.next(&shell.workbench().library.shelf, direction);
        turn_to(&shell, next);
    }));
    let on_pointed = gallery.clone();
    view.on_pointed(handler!(shell, move |card| on_pointed.point_at(&shell, card)));
    let cards = gallery.cards.clone();
    view.on_act(handler!(shell, move |card, action| {
        if let Some(pattern) = cards.item(card) {
            dialogs::pattern::act_on(&shell, pattern, action);
        }
    }));
}

pub fn focus_search(shell: &Rc<Shell>) {
    shell.app().global::<ui::Library>().set_wants_search(true);
    shell.run_now(Command::Show(Screen::Library));
}

/// Shows the Library with nothing searched for.
pub fn show_shelves(shell: &Rc<Shell>) {
    shell.app().global::<ui::Library>().set_search(SharedString::new());
    shell.run_now(Command::Show(Screen::Library));
}

fn turn_to(shell: &Rc<Shell>, shelf: Option<Shelf>) {
    let Some(shelf) = shelf else { return };
    show_shelves(shell);
    shell.run_now(Command::ShowShelf(shelf));
}

impl Gallery {
    fn show(&self, shell: &Shell) {
        let app = shell.app();
        let view = app.global::<ui::Library>();
        let is_shown = shell.shows(Screen::Library);
        let is_covered = app.global::<Dialogs>().get_shown() != DialogKind::None;
        if !is_shown || is_covered {
            self.point_at(shell, -1);
        }
        if !is_shown {
            return;
        }
        if self.filled.has_changed(Contents::of(shell)) {
            self.point_at(shell, -1);
            self.fill(shell);
        }
        if let Some(frame) = shell.change(|workbench| workbench.library.on_card.take_frame()) {
            view.set_frame(image_of(&frame));
            view.set_animated(self.pointed.get());
        }
    }

    fn fill(&self, shell: &Shell) {
        let (app, workbench) = (shell.app(), shell.workbench());
        let view = app.global::<ui::Library>();
        let library = &workbench.library;
        let search = view.get_search();
        let is_searching = !search.trim().is_empty();
        let search::Results { patterns, are_close } = if is_searching {
            search::results(library, &search)
        } else {
            search::Results { patterns: library.shelf.patterns(library), are_close: false }
        };
        if is_searching {
            view.set_title(one_line(&text!("Results for “{0}”", search.trim())));
            let count = grouped(patterns.len() as u64);
            view.set_story(if are_close && !patterns.is_empty() {
                text!("Nothing is spelt just so. These come close: {0}", count)
            } else {
                text!("Found on all the shelves: {0}", count)
            });
            view.set_when_empty(text!("Nothing matches."));
        } else {
            view.set_title(shelves::title(&library.shelf));
            view.set_story(shelves::story(&library.shelf));
            view.set_when_empty(when_empty(library));
        }
        self.shelves.show(&view, library, is_searching);
        self.cards.show(patterns, pattern_rows::showcase_look(shell, PICTURE));
        if self.turned_to.has_changed((library.shelf.clone(), search)) {
            view.set_turns(view.get_turns().wrapping_add(1));
        }
    }

    /// Plays a card, and stops the one before.
    fn point_at(&self, shell: &Shell, card: i32) {
        if self.pointed.replace(card) == card {
            return;
        }
        shell.app().global::<ui::Library>().set_animated(-1);
        let look = pattern_rows::showcase_look(shell, PICTURE);
        shell.change(|workbench| match self.cards.item(card).filter(Listed::can_be_played) {
            Some(pattern) => workbench.library.on_card.play(pattern, look),
            None => workbench.library.on_card.stop(),
        });
    }
}

impl Contents {
    fn of(shell: &Shell) -> Self {
        let workbench = shell.workbench();
        let library = &workbench.library;
        let folders = library.folders().iter();
        Self {
            shelf: library.shelf.clone(),
            search: shell.app().global::<ui::Library>().get_search(),
            favourites: Same(library.favourites().clone()),
            folders: folders
                .map(|folder| (folder.path.clone(), Same(folder.listing.clone()), folder.is_read()))
                .collect(),
            look: pattern_rows::showcase_look(shell, PICTURE),
        }
    }
}

fn when_empty(library: &Library) -> SharedString {
    let Shelf::Folder(path) = &library.shelf else {
        return text!(
            "Made something you like? Press Save beside the board, and it will wait for you here."
        );
    };
    let Some(folder) = library.folder_holding(path) else { return SharedString::new() };
    let words: Message = match &folder.failure {
        Some(cause) => return one_line(&sentence(&message!("Could not open {0}", cause))),
        None if folder.is_read() => message!("This folder has no pattern files yet."),
        None => message!("Looking for patterns…"),
    };
    localised(&words)
}
