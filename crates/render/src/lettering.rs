//! What the words in an export are set in.

use crate::fonts::FindFont;
use lifeforms_core::{English, Language, Message};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// The language and the fonts of captions and pages. By default: English, in the built-in font.
#[derive(Clone)]
pub struct Lettering {
    /// That of the program's own words.
    pub language: Arc<dyn Language + Send + Sync>,
    /// For letters that the built-in font lacks.
    pub find_font: FindFont,
}

impl Lettering {
    /// A message in the language.
    pub fn words(&self, message: &Message) -> String {
        message.translated(&*self.language)
    }
}

impl Default for Lettering {
    fn default() -> Self {
        static ENGLISH: LazyLock<Arc<English>> = LazyLock::new(|| Arc::new(English));
        Self { language: ENGLISH.clone(), find_font: |_| None }
    }
}

/// Functions cannot be compared, so the language stands for both.
impl PartialEq for Lettering {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.language, &other.language)
    }
}

impl fmt::Debug for Lettering {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Lettering")
    }
}
