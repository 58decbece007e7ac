//! The paragraphs of a pattern's notes.

use crate::window::prelude::*;
use lifeforms_workbench::notes::{self, MAX_BYTES};
use slint::ModelRc;

/// What is shown of an author's name and comments.
#[derive(PartialEq)]
pub struct Notes {
    author: SharedString,
    comments: String,
    is_cut: bool,
}

impl Notes {
    pub fn new(author: &str, comments: &str) -> Self {
        let shown = &comments[..comments.floor_char_boundary(MAX_BYTES)];
        Self {
            author: one_line(&phrases::prose(author)),
            comments: phrases::prose(shown).into(),
            is_cut: shown.len() < comments.len(),
        }
    }

    pub fn paragraphs(&self) -> ModelRc<SharedString> {
        let mut paragraphs = Vec::new();
        if !self.author.is_empty() {
            paragraphs.push(self.author.clone());
        }
        paragraphs.extend(notes::paragraphs(&self.comments).into_iter().map(SharedString::from));
        if self.is_cut {
            paragraphs.push(text!("… The rest is too long to show here."));
        }
        if paragraphs.is_empty() {
            paragraphs.push(text!("This pattern has no notes."));
        }
        model_of(paragraphs)
    }
}
