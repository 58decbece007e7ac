//! The rows of the list under the tabs.

use crate::analysis::Tally;
use crate::library::{self, Classic};
use crate::render::{Palette, Thumbnail};
use crate::rule::Rule;
use crate::store::Entry;
use crate::window::language::{told, translated};
use crate::window::models::image_of;
use crate::window::phrases::{self, joined, number, one_line};
use crate::window::ui::{App, PatternRow, Words};
use crate::workbench::{Inventory, Listing};
use slint::{ComponentHandle, Model, ModelNotify, ModelTracker, SharedString};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// A thumbnail's side in logical pixels.
const THUMBNAIL: f32 = 40.0;

#[derive(Clone)]
pub enum Item {
    File(Arc<Entry>),
    Classic(&'static Classic),
    Object(Tally),
}

/// What a list holds before any search.
pub enum Contents {
    Files(Listing),
    Classics,
    Objects(Option<Arc<Inventory>>),
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Files(a), Self::Files(b)) => Arc::ptr_eq(a, b),
            (Self::Objects(Some(a)), Self::Objects(Some(b))) => a.tallies == b.tallies,
            (Self::Objects(None), Self::Objects(None)) | (Self::Classics, Self::Classics) => true,
            _ => false,
        }
    }
}

/// All that the rows depend on, so that they are made again only when it changes.
#[derive(PartialEq)]
pub struct Query {
    pub contents: Contents,
    pub search: SharedString,
    pub highlighted: Option<Tally>,
    pub palette: Palette,
    pub scale: f32,
}

impl Query {
    fn items(&self) -> Vec<Item> {
        let search = self.search.to_lowercase();
        match &self.contents {
            Contents::Files(listing) => {
                let found = listing.iter().filter(|entry| matches(&entry.search_text, &search));
                found.cloned().map(Item::File).collect()
            }
            Contents::Classics => search_classics(&search).into_iter().map(Item::Classic).collect(),
            Contents::Objects(None) => Vec::new(),
            Contents::Objects(Some(inventory)) => {
                inventory.tallies.iter().cloned().map(Item::Object).collect()
            }
        }
    }
}

/// Whether a text has every word of a search. Both are in lower case.
fn matches(text: &str, search: &str) -> bool {
    search.split_whitespace().all(|word| text.contains(word))
}

fn search_classics(search: &str) -> Vec<&'static Classic> {
    let text_of = |classic: &Classic| {
        let parts = [
            translated(&classic.name),
            phrases::category(classic.category),
            phrases::game(classic.rule()),
            classic.credit.as_str().into(),
            translated(&classic.about),
        ];
        joined(parts, " ").to_lowercase()
    };
    let is_found = |classic: &&Classic| search.is_empty() || matches(&text_of(classic), search);
    let mut found: Vec<_> = library::classics().iter().filter(is_found).collect();
    // A pattern with the words in its name comes before those that only mention it.
    found.sort_by_cached_key(|classic| {
        let name = translated(&classic.name).to_lowercase();
        (name != search, !matches(&name, search))
    });
    found
}

/// Makes a row only when it scrolls into view, so that ten thousand cost no more than ten.
pub struct Rows {
    app: slint::Weak<App>,
    query: RefCell<Option<Query>>,
    items: RefCell<Vec<Item>>,
    notify: ModelNotify,
}

impl Rows {
    pub fn new(app: &App) -> Rc<Self> {
        Rc::new(Self {
            app: app.as_weak(),
            query: RefCell::default(),
            items: RefCell::default(),
            notify: ModelNotify::default(),
        })
    }

    pub fn item(&self, index: usize) -> Option<Item> {
        self.items.borrow().get(index).cloned()
    }

    pub fn show(&self, query: Query) {
        if self.query.borrow().as_ref() != Some(&query) {
            self.items.replace(query.items());
            self.query.replace(Some(query));
            self.notify.reset();
        }
    }
}

impl Model for Rows {
    type Data = PatternRow;

    fn row_count(&self) -> usize {
        self.items.borrow().len()
    }

    fn row_data(&self, index: usize) -> Option<PatternRow> {
        let app = self.app.upgrade()?;
        let query = self.query.borrow();
        Some(row(&app.global::<Words>(), query.as_ref()?, self.items.borrow().get(index)?))
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &self.notify
    }
}

/// What one row says and shows.
#[derive(Default)]
struct Description {
    title: SharedString,
    detail: SharedString,
    notes: SharedString,
    thumbnail: Thumbnail,
    is_damaged: bool,
    is_chosen: bool,
}

fn row(words: &Words, query: &Query, item: &Item) -> PatternRow {
    let Description { title, detail, notes, thumbnail, is_damaged, is_chosen } = match item {
        Item::File(entry) => describe_file(words, entry),
        Item::Classic(classic) => describe_classic(classic),
        Item::Object(tally) => describe_object(words, query, tally),
    };
    let about = joined([&title, &detail, &notes].map(|text| phrases::wrapped(text)), "\n");
    let side = (THUMBNAIL * query.scale).round() as usize;
    let thumbnail = image_of(&thumbnail.draw(side, query.palette));
    PatternRow { title, detail, about, thumbnail, is_damaged, is_chosen }
}

fn describe_file(words: &Words, entry: &Entry) -> Description {
    let mut description = Description {
        title: one_line(&entry.title),
        notes: one_line(&entry.notes),
        ..Description::default()
    };
    match &entry.preview {
        Some(Ok(preview)) => {
            let mut details = vec![phrases::game(&preview.rule)];
            if preview.generation > 0 {
                details.push(words.invoke_at_generation(number(preview.generation)));
            }
            details.push(words.invoke_cells(number(preview.population)));
            description.detail = joined(details, " · ");
            description.thumbnail = preview.thumbnail.clone();
        }
        Some(Err(cause)) => {
            description.detail = words.invoke_damaged(one_line(&told(cause)));
            description.is_damaged = true;
        }
        None => {}
    }
    description
}

fn describe_classic(classic: &Classic) -> Description {
    let mut details = vec![phrases::category(classic.category)];
    if *classic.rule() != Rule::life() {
        details.push(phrases::game(classic.rule()));
    }
    details.push(classic.credit.as_str().into());
    Description {
        title: translated(&classic.name),
        detail: joined(details, " · "),
        notes: translated(&classic.about),
        thumbnail: Thumbnail::of(classic.document().world.pattern()),
        ..Description::default()
    }
}

fn describe_object(words: &Words, query: &Query, tally: &Tally) -> Description {
    let thumbnail = match &query.contents {
        Contents::Objects(Some(inventory)) => Thumbnail::of(&inventory.example_of(tally)),
        _ => Thumbnail::default(),
    };
    Description {
        title: phrases::tally(words, tally),
        detail: phrases::tally_detail(words, tally),
        thumbnail,
        is_chosen: query.highlighted.as_ref().is_some_and(|chosen| chosen.is_same_kind(tally)),
        ..Description::default()
    }
}
