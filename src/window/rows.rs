//! The rows of the list under the tabs.

use super::convert::image_of;
use super::phrases::{self, joined, number, one_line, translated};
use super::ui::{App, PatternRow, Words};
use crate::analysis::Tally;
use crate::library::{self, Classic};
use crate::render::{Palette, Thumbnail};
use crate::store::Entry;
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

/// What a list is made from.
#[derive(Clone)]
pub enum Stock {
    Files(Listing),
    Classics,
    Objects(Option<Arc<Inventory>>),
}

/// All that the rows depend on, so that they are made again only when it changes.
pub struct Basis {
    pub stock: Stock,
    pub search: SharedString,
    pub highlighted: Option<Tally>,
    pub palette: Palette,
    pub scale: f32,
}

impl PartialEq for Basis {
    fn eq(&self, other: &Self) -> bool {
        let is_same_stock = match (&self.stock, &other.stock) {
            (Stock::Files(a), Stock::Files(b)) => Arc::ptr_eq(a, b),
            (Stock::Objects(a), Stock::Objects(b)) => {
                a.as_ref().map(|a| &a.tallies) == b.as_ref().map(|b| &b.tallies)
            }
            (Stock::Classics, Stock::Classics) => true,
            _ => false,
        };
        is_same_stock
            && (&self.search, &self.highlighted, self.palette, self.scale)
                == (&other.search, &other.highlighted, other.palette, other.scale)
    }
}

impl Basis {
    fn items(&self, words: &Words) -> Vec<Item> {
        let search = self.search.to_lowercase();
        let matches = |text: &str| search.split_whitespace().all(|word| text.contains(word));
        match &self.stock {
            Stock::Files(listing) => listing
                .iter()
                .filter(|entry| matches(&entry.search_text))
                .cloned()
                .map(Item::File)
                .collect(),
            Stock::Classics => {
                let text = |c: &Classic| {
                    format!(
                        "{} {} {} {} {}",
                        translated(words, &c.name),
                        phrases::category(words, c.category),
                        phrases::game(words, c.rule()),
                        c.credit,
                        translated(words, &c.about)
                    )
                };
                let mut found: Vec<_> = library::classics()
                    .iter()
                    .filter(|c| search.is_empty() || matches(&text(c).to_lowercase()))
                    .collect();
                // A pattern with the words in its name comes before those that only mention it.
                found.sort_by_cached_key(|classic| {
                    let name = translated(words, &classic.name).to_lowercase();
                    (name != search, !matches(&name))
                });
                found.into_iter().map(Item::Classic).collect()
            }
            Stock::Objects(inventory) => inventory
                .iter()
                .flat_map(|inventory| &inventory.tallies)
                .cloned()
                .map(Item::Object)
                .collect(),
        }
    }
}

/// Makes a row only when it scrolls into view, so that ten thousand cost no more than ten.
pub struct Rows {
    app: slint::Weak<App>,
    basis: RefCell<Option<Basis>>,
    items: RefCell<Vec<Item>>,
    notify: ModelNotify,
}

impl Rows {
    pub fn new(app: &App) -> Rc<Self> {
        Rc::new(Self {
            app: app.as_weak(),
            basis: RefCell::default(),
            items: RefCell::default(),
            notify: ModelNotify::default(),
        })
    }

    pub fn item(&self, index: usize) -> Option<Item> {
        self.items.borrow().get(index).cloned()
    }

    pub fn rest_on(&self, basis: Basis, words: &Words) {
        if self.basis.borrow().as_ref() != Some(&basis) {
            self.items.replace(basis.items(words));
            self.basis.replace(Some(basis));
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
        let (app, basis) = (self.app.upgrade()?, self.basis.borrow());
        Some(row(&app.global::<Words>(), basis.as_ref()?, self.items.borrow().get(index)?))
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &self.notify
    }
}

fn row(words: &Words, basis: &Basis, item: &Item) -> PatternRow {
    let mut row = PatternRow::default();
    let (mut thumbnail, mut notes) = (Thumbnail::default(), SharedString::new());
    match item {
        Item::File(entry) => {
            (row.title, notes) = (one_line(&entry.title), one_line(&entry.notes));
            match &entry.preview {
                Some(Ok(preview)) => {
                    thumbnail = preview.thumbnail.clone();
                    row.detail = joined(
                        [
                            phrases::game(words, &preview.rule),
                            words.invoke_cells(number(preview.population)),
                        ],
                        " · ",
                    );
                }
                Some(Err(cause)) => {
                    (row.detail, row.is_damaged) =
                        (words.invoke_damaged(one_line(&phrases::told(words, cause))), true)
                }
                None => {}
            }
        }
        Item::Classic(classic) => {
            let world = classic.document().world;
            let game =
                (world.rule != Default::default()).then(|| phrases::game(words, &world.rule));
            let kind = [phrases::category(words, classic.category)].into_iter().chain(game);
            (row.title, notes) =
                (translated(words, &classic.name), translated(words, &classic.about));
            row.detail = joined(kind.chain([classic.credit.as_str().into()]), " · ");
            thumbnail = Thumbnail::of(&world.pattern);
        }
        Item::Object(tally) => {
            (row.title, row.detail) =
                (phrases::tally(words, tally), phrases::tally_detail(words, tally));
            row.is_chosen =
                basis.highlighted.as_ref().is_some_and(|chosen| chosen.is_same_kind(tally));
            if let Stock::Objects(Some(inventory)) = &basis.stock {
                thumbnail = Thumbnail::of(&inventory.example_of(tally));
            }
        }
    }
    row.about = joined([&row.title, &row.detail, &notes].map(|text| phrases::wrapped(text)), "\n");
    row.thumbnail =
        image_of(&thumbnail.draw((THUMBNAIL * basis.scale).round() as usize, basis.palette));
    row
}
