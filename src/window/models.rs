//! Pictures and lists in the forms that Slint takes.

use super::language::{self, localised};
use super::ui::{DropdownItem, Fact};
use lifeforms_core::Message;
use lifeforms_render::{Colour, Picture};
use slint::{Color, Image, Model, ModelRc, SharedPixelBuffer, SharedString, VecModel};
use std::cell::RefCell;

pub fn colour_of([red, green, blue]: Colour) -> Color {
    Color::from_rgb_u8(red, green, blue)
}

pub fn image_of(picture: &Picture) -> Image {
    let (width, height) = (picture.width as u32, picture.height as u32);
    Image::from_rgb8(SharedPixelBuffer::clone_from_slice(
        picture.pixels.as_flattened(),
        width,
        height,
    ))
}

pub fn model_of<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(rows.into_iter().collect::<VecModel<T>>())
}

/// Changes only the rows that differ, since a new list would lose its scroll position and its focus.
pub fn update_rows<T: Clone + PartialEq + 'static>(model: &VecModel<T>, rows: Vec<T>) {
    while model.row_count() > rows.len() {
        model.remove(model.row_count() - 1);
    }
    for (index, row) in rows.into_iter().enumerate() {
        match model.row_data(index) {
            Some(old) if old == row => {}
            Some(_) => model.set_row_data(index, row),
            None => model.push(row),
        }
    }
}

/// What a picture or a model was last made from, so that it is made again only after a change.
/// A change of language counts as one.
pub struct LastShown<T>(LastSeen<(u32, T)>);

impl<T: PartialEq> LastShown<T> {
    pub fn new() -> Self {
        Self(LastSeen::new())
    }

    pub fn has_changed(&self, source: T) -> bool {
        self.0.has_changed((language::revision(), source))
    }

    pub fn update(&self, source: T, show: impl FnOnce(&T)) {
        self.0.update((language::revision(), source), |(_, source)| show(source));
    }
}

/// A value as it was the last time, so that something is done only when it changes.
pub struct LastSeen<T>(RefCell<Option<T>>);

impl<T: PartialEq> LastSeen<T> {
    pub fn new() -> Self {
        Self(RefCell::new(None))
    }

    /// Whether `source` differs from what it was the last time.
    pub fn has_changed(&self, source: T) -> bool {
        let mut has_changed = false;
        self.update(source, |_| has_changed = true);
        has_changed
    }

    /// Calls `act` unless `source` is what it was the last time.
    pub fn update(&self, source: T, act: impl FnOnce(&T)) {
        if self.0.borrow().as_ref() != Some(&source) {
            act(&source);
            self.0.replace(Some(source));
        }
    }
}

/// A list with no dividers or notes.
pub fn plain_items(titles: impl IntoIterator<Item = SharedString>) -> ModelRc<DropdownItem> {
    model_of(titles.into_iter().map(|title| DropdownItem { title, ..DropdownItem::default() }))
}

/// An item of a list that opens a dialog.
pub fn dialog_item(title: SharedString) -> DropdownItem {
    DropdownItem { title, opens_dialog: true, ..DropdownItem::default() }
}

pub fn fact_table(rows: impl IntoIterator<Item = (Message, Message)>) -> ModelRc<Fact> {
    model_of(
        rows.into_iter()
            .map(|(name, value)| Fact { name: localised(&name), value: localised(&value) }),
    )
}
