//! The rows of a list, a grid or a gallery of patterns.

use crate::window::prelude::*;
use crate::window::ui::PatternRow;
use lifeforms_analysis::{Classic, Tally};
use lifeforms_core::{Pattern, Rule};
use lifeforms_render::{Thumbnail, ThumbnailLook};
use lifeforms_workbench::store::{Entry, Unopened};
use lifeforms_workbench::{Inventory, Listed, notes};
use slint::{Model, ModelNotify, ModelRc, ModelTracker};
use std::cell::RefCell;
use std::rc::Weak;
use std::sync::Arc;

/// The size of a thumbnail in a list, in logical pixels.
pub const SMALL: [f64; 2] = [40.0; 2];

pub fn look(shell: &Shell, size: [f64; 2]) -> ThumbnailLook {
    let scale = shell.app().window().scale_factor().into();
    ThumbnailLook { size, scale, palette: shell.palette() }
}

pub fn showcase_look(shell: &Shell, size: [f64; 2]) -> ThumbnailLook {
    ThumbnailLook { palette: shell.showcase_palette(), ..look(shell, size) }
}

/// Tells whether a shared value is still the same one, without comparing its contents.
pub struct Same<T>(pub Arc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Something that a row can show.
pub trait Item: Clone + 'static {
    fn row(&self, look: &ThumbnailLook) -> PatternRow;

    /// The row's title. A list that can be long should give it without drawing the thumbnail.
    fn title(&self, look: &ThumbnailLook) -> SharedString {
        self.row(look).title
    }
}

/// Gives the titles of some `Rows`, whatever their items are.
struct Titles(Box<dyn Fn() -> Vec<SharedString>>);

pub fn titles_of(rows: &ModelRc<PatternRow>) -> Vec<SharedString> {
    match rows.as_any().downcast_ref() {
        Some(Titles(titles)) => titles(),
        None => rows.iter().map(|row| row.title).collect(),
    }
}

/// Makes a row only when it scrolls into view, so that ten thousand cost no more than ten.
pub struct Rows<T> {
    shown: RefCell<Option<(Vec<T>, ThumbnailLook)>>,
    notify: ModelNotify,
    titles: Titles,
}

impl<T: Item> Rows<T> {
    pub fn new() -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| {
            let this = this.clone();
            let titles = move || this.upgrade().and_then(|it| it.titles()).unwrap_or_default();
            let titles = Titles(Box::new(titles));
            Self { shown: RefCell::default(), notify: ModelNotify::default(), titles }
        })
    }

    fn titles(&self) -> Option<Vec<SharedString>> {
        let shown = self.shown.borrow();
        let (items, look) = shown.as_ref()?;
        Some(items.iter().map(|item| item.title(look)).collect())
    }

    pub fn model(self: &Rc<Self>) -> ModelRc<PatternRow> {
        ModelRc::from(self.clone())
    }

    pub fn item(&self, index: i32) -> Option<T> {
        let shown = self.shown.borrow();
        let (items, _) = shown.as_ref()?;
        items.get(usize::try_from(index).ok()?).cloned()
    }

    pub fn show(&self, items: Vec<T>, look: ThumbnailLook) {
        self.shown.replace(Some((items, look)));
        self.notify.reset();
    }
}

impl<T: Item> Model for Rows<T> {
    type Data = PatternRow;

    fn row_count(&self) -> usize {
        self.shown.borrow().as_ref().map_or(0, |(items, _)| items.len())
    }

    fn row_data(&self, index: usize) -> Option<PatternRow> {
        let shown = self.shown.borrow();
        let (items, look) = shown.as_ref()?;
        Some(items.get(index)?.row(look))
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &self.notify
    }

    fn as_any(&self) -> &dyn std::any::Any {
        &self.titles
    }
}

impl Item for Listed {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        match self {
            Self::Classic(classic) => classic_row(classic, look),
            Self::File(entry) => entry.row(look),
        }
    }

    fn title(&self, _: &ThumbnailLook) -> SharedString {
        name_of(self)
    }
}

pub fn name_of(pattern: &Listed) -> SharedString {
    match pattern {
        Listed::Classic(classic) => translated(&classic.name),
        Listed::File(entry) => name_of_file(entry),
    }
}

fn name_of_file(entry: &Entry) -> SharedString {
    one_line(&phrases::name(&entry.title, &entry.notes))
}

fn classic_row(classic: &Classic, look: &ThumbnailLook) -> PatternRow {
    let mut details = vec![phrases::category(classic.category)];
    if *classic.rule() != Rule::life() {
        details.push(phrases::game(classic.rule()));
    }
    details.push(phrases::prose(&classic.credit));
    PatternRow {
        title: translated(&classic.name),
        detail: joined(details, " · "),
        story: translated(&classic.about),
        thumbnail: image_of(&look.draw(&classic.portrait())),
        can_open: true,
        ..PatternRow::default()
    }
}

impl Item for Arc<Entry> {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        let mut row = PatternRow {
            title: name_of_file(self),
            story: one_line(&notes::story(
                &self.title,
                &phrases::prose(notes::opening(&self.notes)),
            )),
            can_open: true,
            is_favourite: self.is_favourite,
            ..PatternRow::default()
        };
        match &self.preview {
            Ok(preview) => {
                let mut details = vec![phrases::game(&preview.rule)];
                if preview.generation > 0 {
                    details.push(text!("generation {0}", grouped(preview.generation)));
                }
                details.push(phrases::population(preview.population));
                row.detail = joined(details, " · ");
                row.thumbnail = image_of(&preview.thumbnail.draw(look));
            }
            Err(Unopened::NotYet | Unopened::Unrelated) => {}
            Err(Unopened::TooLarge) => row.detail = text!("Too large for a preview"),
            Err(Unopened::NeedsChoice) => {
                row.detail = text!("Needs your choice");
                row.story = text!("Open it to say which cells are alive.");
            }
            Err(Unopened::Bundle(count)) => {
                row.detail = text!("A bundle of {n} pattern" | "A bundle of {n} patterns" % *count);
                row.story = text!("Open it to choose one.");
            }
            Err(Unopened::NeedsRule(rule)) => {
                row.detail = one_line(&text!("Needs {0}", rule));
                row.story = text!("Open or paste its rule file first.");
            }
            Err(Unopened::Damaged(cause)) => {
                row.detail = text!("Damaged");
                row.story = one_line(&sentence(cause));
                row.is_damaged = true;
                row.can_open = false;
            }
        }
        row
    }

    fn title(&self, _: &ThumbnailLook) -> SharedString {
        name_of_file(self)
    }
}

/// A line of the census.
#[derive(Clone)]
pub struct Objects {
    pub inventory: Arc<Inventory>,
    pub tally: Tally,
    pub is_highlighted: bool,
}

impl Item for Objects {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        let example: Pattern = self.inventory.example_of(&self.tally);
        PatternRow {
            title: phrases::tally(&self.tally),
            detail: phrases::tally_detail(&self.tally, example.population()),
            thumbnail: image_of(&Thumbnail::of(&example, &self.inventory.rule()).draw(look)),
            is_chosen: self.is_highlighted,
            ..PatternRow::default()
        }
    }
}
