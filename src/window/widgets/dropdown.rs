//! The items of a drop-down list.

use crate::window::models::model_of;
use crate::window::ui::DropdownItem;
use slint::{ModelRc, SharedString};

/// A list with no dividers, headings or notes.
pub fn plain_items(titles: impl IntoIterator<Item = SharedString>) -> ModelRc<DropdownItem> {
    model_of(titles.into_iter().map(|title| DropdownItem { title, ..DropdownItem::default() }))
}
