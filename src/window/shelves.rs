//! The tabs: favourites, the library and the objects on the board.

use super::dialogs;
use super::menus::changed_list;
use super::phrases::{self, joined, number, one_line};
use super::shell::{Shell, handler, image_of};
use super::ui::{App, PatternRow, RowAction, Shelf, Shelves, Words};
use crate::analysis::{Coverage, Tally};
use crate::library::{self, Classic};
use crate::render::{Palette, Thumbnail};
use crate::store::Entry;
use crate::workbench::{Inventory, Listing, Source, Workbench, file_name};
use slint::{ComponentHandle, Model, ModelNotify, ModelRc, ModelTracker, SharedString};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// A thumbnail's side in logical pixels.
const THUMBNAIL: f32 = 40.0;

#[derive(Clone)]
enum Item {
    File(Arc<Entry>),
    Classic(&'static Classic),
    Object(Tally),
}

/// What a list is made from.
#[derive(Clone)]
enum Stock {
    Files(Listing),
    Classics,
    Objects(Option<Arc<Inventory>>),
}

/// All that the rows depend on, so that they are made again only when it changes.
struct Basis {
    stock: Stock,
    search: SharedString,
    highlighted: Option<Tally>,
    palette: Palette,
    scale: f32,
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
                        c.name,
                        phrases::category(words, c.category),
                        phrases::game(words, c.rule()),
                        c.credit,
                        c.about
                    )
                };
                let mut found: Vec<_> = library::classics()
                    .iter()
                    .filter(|c| search.is_empty() || matches(&text(c).to_lowercase()))
                    .collect();
                // A pattern with the words in its name comes before those that only mention it.
                found.sort_by_key(|classic| {
                    (classic.name.to_lowercase() != search, !matches(&classic.name.to_lowercase()))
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
struct Rows {
    app: slint::Weak<App>,
    basis: RefCell<Option<Basis>>,
    items: RefCell<Vec<Item>>,
    notify: ModelNotify,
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
                    (row.detail, row.is_damaged) = (words.invoke_damaged(one_line(cause)), true)
                }
                None => {}
            }
        }
        Item::Classic(classic) => {
            let world = classic.document().world;
            let game =
                (world.rule != Default::default()).then(|| phrases::game(words, &world.rule));
            let kind = [phrases::category(words, classic.category)].into_iter().chain(game);
            (row.title, notes) = (classic.name.as_str().into(), classic.about.as_str().into());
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

pub struct State(Rc<Rows>);

impl State {
    pub fn new(app: &App) -> Self {
        Self(Rc::new(Rows {
            app: app.as_weak(),
            basis: RefCell::default(),
            items: RefCell::default(),
            notify: ModelNotify::default(),
        }))
    }
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let shelves = app.global::<Shelves>();
    shelves.set_rows(ModelRc::from(shell.shelves.0.clone()));
    shelves.on_filtered(handler!(shell, move || shell.act_now(|_| {})));
    shelves.on_collection_chosen(handler!(shell, move |index| {
        let place = (index as usize).checked_sub(1);
        shell.act(|workbench| {
            workbench.browse(place.and_then(|place| workbench.settings.folders.get(place).cloned()))
        });
    }));
    shelves.on_act(handler!(shell, move |index, action| {
        let item = shell.shelves.0.items.borrow().get(index as usize).cloned();
        item.into_iter().for_each(|item| act(&shell, item, action));
    }));
    shelves.on_named(handler!(shell, move || {
        let app = shell.app();
        let (suggested, notes) = phrases::suggestion(&app.global::<Words>(), &shell.workbench());
        let name = Some(app.global::<Shelves>().get_name())
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(suggested);
        stop_naming(&shell);
        shell.act(|workbench| workbench.save_favourite(name.into(), notes.into()));
    }));
}

fn act(shell: &Rc<Shell>, item: Item, action: RowAction) {
    let source = match (item, action) {
        (Item::Object(tally), _) => return shell.act(|workbench| workbench.highlight(tally)),
        (Item::File(entry), RowAction::Rename) => {
            return dialogs::ask_for_description(shell, Some(entry));
        }
        (Item::File(entry), RowAction::Delete) => {
            return shell.act(|workbench| {
                workbench.delete_favourite(entry.path.clone(), entry.title.clone())
            });
        }
        (Item::File(entry), _) => Source::File(entry.path.clone()),
        (Item::Classic(classic), RowAction::Stamp) => Source::BuiltIn(Box::new(classic.stamp())),
        (Item::Classic(classic), _) => Source::BuiltIn(Box::new(classic.document())),
    };
    shell.act(|workbench| {
        if action == RowAction::Stamp {
            workbench.stamp_listed(source)
        } else {
            workbench.open_listed(source)
        }
    });
}

pub fn ask_for_name(shell: &Rc<Shell>) {
    let app = shell.app();
    let shelves = app.global::<Shelves>();
    shelves.invoke_show(Shelf::Favourites);
    shelves.set_name(phrases::suggestion(&app.global::<Words>(), &shell.workbench()).0);
    shelves.set_is_naming(true);
}

pub fn stop_naming(shell: &Shell) {
    shell.app().global::<Shelves>().set_is_naming(false);
}

pub fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (shelves, words, folders) =
        (app.global::<Shelves>(), app.global::<Words>(), &workbench.settings.folders);
    let names = folders.iter().map(|folder| one_line(&file_name(folder)));
    if let Some(list) = changed_list(
        &shelves.get_collections(),
        [words.invoke_built_in()].into_iter().chain(names).collect(),
    ) {
        shelves.set_collections(list);
    }
    let browsed = workbench.browsed();
    shelves.set_collection(
        browsed
            .and_then(|(browsed, _)| folders.iter().position(|f| f == browsed))
            .map_or(0, |place| place as i32 + 1),
    );
    shelves.set_has_favourites(!workbench.favourites().is_empty());
    shelves.set_objects_note(objects_note(&words, &workbench));

    let stock = match shelves.get_shown() {
        Shelf::Favourites => Stock::Files(workbench.favourites().clone()),
        Shelf::Library => {
            browsed.map_or(Stock::Classics, |(_, listing)| Stock::Files(listing.clone()))
        }
        Shelf::Objects => Stock::Objects(workbench.inventory().cloned()),
    };
    let (search, highlighted) = (shelves.get_search(), workbench.highlighted().cloned());
    let basis = Basis {
        stock,
        search,
        highlighted,
        palette: shell.palette(),
        scale: app.window().scale_factor(),
    };
    let rows = &shell.shelves.0;
    if rows.basis.borrow().as_ref() != Some(&basis) {
        rows.items.replace(basis.items(&words));
        rows.basis.replace(Some(basis));
        rows.notify.reset();
    }
}

fn objects_note(words: &Words, workbench: &Workbench) -> SharedString {
    let survey = match (workbench.present_inventory(), workbench.inventory()) {
        _ if workbench.world().pattern().is_empty() => return words.invoke_nothing_to_count(),
        (Some(inventory), _) => &inventory.survey,
        (None, _) if !workbench.is_counting() => return words.invoke_count_paused(),
        (None, Some(inventory)) if workbench.is_running() => &inventory.survey,
        (None, _) => return words.invoke_counting(),
    };
    match survey.coverage {
        Coverage::TooLarge => words.invoke_too_large_to_count(),
        Coverage::UnsupportedRule => words.invoke_rule_has_no_objects(),
        Coverage::Whole if survey.active.is_empty() => words.invoke_all_settled(),
        Coverage::Whole => words.invoke_still_active(number(survey.active.population())),
    }
}
