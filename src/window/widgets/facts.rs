//! A small table of names and values.

use crate::window::language::told;
use crate::window::models::model_of;
use crate::window::ui::Fact;
use lifeforms_core::Message;
use slint::ModelRc;

pub fn table_of(rows: impl IntoIterator<Item = (Message, Message)>) -> ModelRc<Fact> {
    model_of(rows.into_iter().map(|(name, value)| Fact { name: told(&name), value: told(&value) }))
}
