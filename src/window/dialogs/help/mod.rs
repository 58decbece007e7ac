//! Help: the games and keys, the manual's pages, and a search through them all.

mod rows;

use super::modal;
use crate::window::language;
use crate::window::prelude::*;
use crate::window::ui::{Commands, DialogKind, Dialogs, Help, HelpPage, ShelfRow};
use lifeforms_manual::{Manual, Page, Place, Query};
use lifeforms_workbench::Notice;
use slint::Model;
use std::cell::{Cell, RefCell};

/// Something that Help has shown, and that Back can return to.
#[derive(Default)]
struct Visit {
    /// With none, the results of the search are shown.
    place: Option<Place>,
    /// What is in the search field. A page has its words marked.
    search: SharedString,
    /// How far down the page it was, and which result was chosen, when it was last seen.
    scroll: Option<f32>,
    current_result: i32,
}

impl Visit {
    fn to(place: Place) -> Self {
        Self { place: Some(place), ..Self::default() }
    }
}

struct Reader {
    manual: Manual,
    visit: Visit,
    earlier: Vec<Visit>,
}

pub fn open(shell: &Rc<Shell>) {
    modal::show(shell, DialogKind::Help);
    shell.refresh();
}

pub fn connect(shell: &Rc<Shell>, first_page: impl Fn() -> Page + 'static) {
    let app = shell.app();
    let (help, page) = (app.global::<Help>(), app.global::<HelpPage>());
    help.set_contents(model_of([]));
    // The manual is not read until Help is first opened.
    let state = &Rc::new(RefCell::new(None::<Reader>));

    // Makes a callback that moves the reader, and shows where it has come to.
    macro_rules! moving {
        (|$reader:ident $(, $argument:ident)?| $body:expr) => {{
            let (shell, state) = (shell.clone(), state.clone());
            move |$($argument)?| {
                let mut state = state.borrow_mut();
                let Some($reader) = state.as_mut() else { return Default::default() };
                $reader.note_position(&shell);
                let outcome = $body;
                $reader.show(&shell);
                outcome
            }
        }};
    }
    let field = handler!(shell, move || shell.app().global::<Help>().get_search());
    help.on_searched(moving!(|reader| reader.search(field())));
    help.on_row_chosen(moving!(|reader, row| reader.open_row(row)));
    help.on_stepped(moving!(|reader, pages| reader.step(pages)));
    help.on_result_chosen(moving!(|reader, index| reader.open_result(index)));
    help.on_went_back(moving!(|reader| reader.go_back()));
    page.on_followed(moving!(|reader, link| reader.follow(&link)));
    page.on_copied(handler!(shell, move |text| copy(&shell, &text)));
    page.on_picture(|file, width| rows::picture(&file, width).unwrap_or_default());

    let (state, was_open, shown) = (state.clone(), Cell::new(false), LastShown::new());
    shell.on_change(move |shell| {
        let app = shell.app();
        let is_open = app.global::<Dialogs>().get_shown() == DialogKind::Help;
        let is_opening = !was_open.replace(is_open);
        // A menu can change the theme, the keys or the language while Help is open.
        let keys = app.global::<Commands>().get_table_version();
        if !shown.has_changed((is_open, shell.is_dark(), keys)) || !is_open {
            return;
        }
        let manual = Manual::new(first_page(), &*language::current());
        let mut reader = match state.take() {
            Some(last) => Reader { manual, ..last },
            None => Reader { manual, visit: Visit::to(Place::default()), earlier: Vec::new() },
        };
        reader.note_position(shell);
        if is_opening {
            // Back returns to what was being read when Help was closed.
            reader.go(Visit::to(Place::default()));
        }
        reader.show(shell);
        state.replace(Some(reader));
    });
}

fn copy(shell: &Shell, text: &str) {
    let remark = match shell.desktop.copy(text.into()) {
        Ok(()) => text!("Copied."),
        Err(cause) => localised(&Notice::could_not_copy(cause).words),
    };
    shell.app().global::<HelpPage>().set_remark(remark);
}

impl Reader {
    fn go(&mut self, visit: Visit) {
        let left = std::mem::replace(&mut self.visit, visit);
        if left.place != self.visit.place {
            self.earlier.push(left);
        }
    }

    fn go_back(&mut self) {
        if let Some(visit) = self.earlier.pop() {
            self.visit = visit;
        }
    }

    fn search(&mut self, search: SharedString) {
        if !search.trim().is_empty() {
            return self.go(Visit { search, ..Visit::default() });
        }
        if self.visit.place.is_none() {
            self.go_back();
        }
        self.visit.search = search;
    }

    fn open_row(&mut self, row: i32) {
        if let Some(&(Some(page), _)) = rows::contents(&self.manual).get(row as usize) {
            self.go(Visit::to(Place { page, block: 0 }));
        }
    }

    fn step(&mut self, pages: i32) {
        let next = |place: Place| place.page.saturating_add_signed(pages as isize);
        let page = self.visit.place.map_or(0, next).min(self.manual.pages.len() - 1);
        self.go(Visit::to(Place { page, block: 0 }));
    }

    fn open_result(&mut self, index: i32) {
        let search = self.visit.search.clone();
        if let Some(hit) = self.manual.search(&Query::new(&search)).get(index as usize) {
            self.visit.current_result = index;
            self.go(Visit { search, ..Visit::to(hit.place) });
        }
    }

    /// Says whether the link is within Help.
    fn follow(&mut self, link: &str) -> bool {
        self.manual.place_of(link).map(|place| self.go(Visit::to(place))).is_some()
    }

    fn note_position(&mut self, shell: &Shell) {
        let app = shell.app();
        let page = app.global::<HelpPage>();
        if !page.get_is_arriving() {
            self.visit.scroll = Some(-page.get_content_y());
        }
        self.visit.current_result = app.global::<Help>().get_current_result();
    }

    fn show(&self, shell: &Shell) {
        let app = shell.app();
        let (help, page) = (app.global::<Help>(), app.global::<HelpPage>());
        let Visit { place, search, scroll, current_result } = &self.visit;
        let marker = rows::Marker::new(shell, search);
        let contents = rows::contents(&self.manual);
        let is_shown = |page: Option<usize>| place.is_some_and(|place| Some(place.page) == page);
        let row = contents.iter().position(|(page, _)| is_shown(*page));
        help.set_current_row(row.map_or(-1, |row| row as i32));
        let list =
            contents.into_iter().map(|(page, row)| ShelfRow { is_chosen: is_shown(page), ..row });
        if let Some(model) = help.get_contents().as_any().downcast_ref() {
            update_rows(model, list.collect());
        }
        help.set_can_go_back(!self.earlier.is_empty());
        help.set_search(search.clone());
        help.set_shows_results(place.is_none());
        help.set_current_result(*current_result);
        page.set_remark(SharedString::new());
        let Some(place) = place else {
            let results = rows::results(&self.manual, &marker);
            if !results.is_empty() {
                page.set_remark(text!("{n} result" | "{n} results" % results.len()));
            }
            return help.set_results(model_of(results));
        };
        let shown = &self.manual.pages[place.page];
        let found = (!search.trim().is_empty()).then_some(place.block);
        let mut above = rows::blocks(shown, found, &marker);
        let (cut, offset) = match (scroll, above.get(place.block)) {
            (None, Some(block)) => (place.block, rows::reading_offset(block)),
            _ => (0, scroll.unwrap_or_default()),
        };
        page.set_title(shown.title.as_str().into());
        page.set_blocks(model_of(above.split_off(cut)));
        page.set_blocks_above(model_of(above));
        page.set_offset(offset);
        page.set_is_arriving(true);
    }
}
