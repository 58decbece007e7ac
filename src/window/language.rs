//! The language that the window is in, for the text that Rust makes.

use lifeforms_core::{English, Language, Message};
use slint::SharedString;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

thread_local! {
    /// Like Slint's own translator, this belongs to the window's thread.
    static LANGUAGE: RefCell<Arc<dyn Language + Send + Sync>> = RefCell::new(Arc::new(English));
    static REVISION: Cell<u32> = const { Cell::new(0) };
}

/// Words all that follows in this language.
pub fn set(language: Arc<dyn Language + Send + Sync>) {
    LANGUAGE.set(language);
    REVISION.set(REVISION.get() + 1);
}

/// Rises with each change of language.
pub fn revision() -> u32 {
    REVISION.get()
}

/// For a job that writes text.
pub fn current() -> Arc<dyn Language + Send + Sync> {
    LANGUAGE.with_borrow(Arc::clone)
}

/// A game's or a pattern's name, a description, or a message's template, in the user's language.
pub fn translated(english: &str) -> SharedString {
    LANGUAGE.with_borrow(|language| language.text(english).into())
}

/// `message!`, in the user's language.
macro_rules! text {
    ($($message:tt)*) => {
        $crate::window::language::localised(&lifeforms_core::message!($($message)*))
    };
}
pub(super) use text;

/// A message in the user's language.
pub fn localised(message: &Message) -> SharedString {
    LANGUAGE.with_borrow(|language| message.translated(&**language).into())
}
