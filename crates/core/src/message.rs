//! Sentences for the user, kept apart from their figures and names so that they can be translated.

use crate::{NumberStyle, grouped};
use std::io;
use std::path::{Path, PathBuf};

/// Makes a `Message` from English text with the places `{0}`, `{1}`… and what goes in them.
///
/// `translations/update-template` lists the text of these calls, and the window translates it.
/// A plural is written as in Slint, and `{n}` is the count with its digits grouped:
///
/// ```
/// # use lifeforms_core::message;
/// let removed = |count: u32| message!("{n} cell left {0}" | "{n} cells left {0}" % count, "Life");
/// assert_eq!(removed(1).to_string(), "1 cell left Life");
/// assert_eq!(removed(2000).to_string(), "2,000 cells left Life");
/// ```
#[macro_export]
macro_rules! message {
    ($singular:literal | $plural:literal % $count:expr $(, $part:expr)* $(,)?) => {
        $crate::Message::plural(
            &[$singular, $plural],
            $count,
            vec![$($crate::Worded::message(&$part)),*],
        )
    };
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::Message::Template(
            $template,
            vec![$($crate::Worded::message(&$part)),*],
        )
    };
}

/// Text for the user that can still be translated. It prints in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.translated(&English))]
pub enum Message {
    /// English text, and what goes in its places.
    Template(&'static str, Vec<Message>),
    /// The English singular and plural, the count that chooses between a language's forms, and what
    /// goes in the places. The last of those is for `{n}`.
    Plural(&'static [&'static str; 2], u64, Box<[Message]>),
    /// A number whose digits each language groups in its own way. [`grouped`] makes one.
    Whole {
        /// Its distance from 0.
        size: u128,
        /// Whether it has a minus sign.
        is_negative: bool,
    },
    /// A number's digits around a point, for which each language puts its own decimal mark.
    Fraction(String),
    /// A code, a name, or what the system said: the same in every language.
    Verbatim(String),
}

/// Looks up English text in some language, as gettext does.
pub trait Language {
    /// The translation, or else the text itself.
    fn text(&self, english: &str) -> String;
    /// The form that goes with a count, given the English singular and plural.
    fn plural(&self, english: &[&str; 2], count: u64) -> String;
    /// How its numbers are written and typed.
    fn numbers(&self) -> NumberStyle {
        NumberStyle::ENGLISH
    }
}

/// The language of the source, which needs no lookup.
pub struct English;

impl Language for English {
    fn text(&self, english: &str) -> String {
        english.to_owned()
    }

    fn plural(&self, english: &[&str; 2], count: u64) -> String {
        english[usize::from(count != 1)].to_owned()
    }
}

impl Message {
    /// What [`message!`] calls for a plural.
    pub fn plural(
        english: &'static [&'static str; 2],
        count: impl TryInto<u128>,
        mut parts: Vec<Self>,
    ) -> Self {
        let count = count.try_into().unwrap_or_default();
        parts.push(grouped(count));
        // As gettext advises: plural rules look at no more than the last six digits of a large count.
        let count = u64::try_from(count).unwrap_or((count % 1_000_000) as u64 + 1_000_000);
        Self::Plural(english, count, parts.into())
    }

    /// The text in a language, with its places filled in.
    pub fn translated(&self, language: &dyn Language) -> String {
        let (template, parts) = match self {
            Self::Verbatim(text) => return text.clone(),
            Self::Whole { size, is_negative } => {
                let sign = if *is_negative { "−" } else { "" };
                return format!("{sign}{}", language.numbers().write_whole(*size));
            }
            Self::Fraction(digits) => return language.numbers().write_fraction(digits),
            Self::Template(english, parts) => (language.text(english), &parts[..]),
            Self::Plural(english, count, parts) => (language.plural(english, *count), &parts[..]),
        };
        let part_at = |place: &str| match place {
            "n" => parts.last(),
            index => parts.get(index.parse::<usize>().ok()?),
        };
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(place, rest)| Some((part_at(place)?, rest))) {
                Some((part, rest)) => text.extend([&part.translated(language), rest]),
                None => text.extend(["{", piece]),
            }
        }
        text
    }
}

/// Puts English text in the translators' template, where it is looked up by other means than [`message!`].
pub const fn translatable(english: &'static str) -> &'static str {
    english
}

/// Sentences one after another, unless there are none.
pub fn sentences(all: impl IntoIterator<Item = Message>) -> Option<Message> {
    // Translators: two whole sentences, one after the other.
    all.into_iter().reduce(|earlier, sentence| message!("{0} {1}", earlier, sentence))
}

/// Such as "a, b, c", unless there are no items.
pub fn with_commas(items: impl IntoIterator<Item = Message>) -> Option<Message> {
    // Translators: items in a list.
    items.into_iter().reduce(|list, item| message!("{0}, {1}", list, item))
}

/// A name cut to what a sentence can carry.
pub fn shortened(name: &str) -> String {
    const MAX_NAME_CHARS: usize = 60;
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// For passing through code that only knows `io::Error`, whose `message` gives it back.
pub fn as_io_error(error: impl Worded) -> io::Error {
    io::Error::other(error.message())
}

/// Something that can be put into words for the user.
pub trait Worded {
    /// The words.
    fn message(&self) -> Message;
}

impl Worded for Message {
    fn message(&self) -> Message {
        self.clone()
    }
}

impl<T: Worded + ?Sized> Worded for &T {
    fn message(&self) -> Message {
        T::message(self)
    }
}

impl Worded for io::Error {
    fn message(&self) -> Message {
        let inner = self.get_ref().and_then(|inner| inner.downcast_ref::<Message>());
        inner.cloned().unwrap_or_else(|| self.to_string().message())
    }
}

macro_rules! verbatim {
    ($($kind:ty),*) => {$(
        impl Worded for $kind {
            fn message(&self) -> Message {
                Message::Verbatim(self.to_string())
            }
        }
    )*};
}
verbatim!(str, String, char, u32, u64, u128, usize);

/// The words for each item.
pub fn messages(items: &[impl Worded]) -> Vec<Message> {
    items.iter().map(Worded::message).collect()
}

/// Why a file could not be opened or saved. The message names the file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
pub struct FileError {
    path: PathBuf,
    /// The reason alone, without the name.
    pub cause: Message,
}

impl FileError {
    /// An error about the file at `path`.
    pub fn new(path: &Path, cause: impl Worded) -> Self {
        Self { path: path.to_owned(), cause: cause.message() }
    }

    /// [`FileError::new`] in the form that `map_err` takes.
    pub fn at<E: Worded>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::new(path, cause)
    }
}

impl Worded for FileError {
    fn message(&self) -> Message {
        message!("{0}: {1}", self.path.display().to_string(), self.cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_may_reorder_the_parts_but_never_touches_a_name() {
        let cause = as_io_error(message!("the file is read-only"));
        let message = FileError::new(Path::new("{1} the file is read-only"), cause).message();
        assert_eq!(message.to_string(), "{1} the file is read-only: the file is read-only");
        assert_eq!(
            message.translated(&Capitals),
            "THE FILE IS READ-ONLY ({1} the file is read-only) {7} {"
        );
    }

    #[test]
    fn a_count_too_large_for_a_plural_rule_keeps_its_last_digits() {
        let cells = message!("{n} cell" | "{n} cells" % 100_000_000_000_000_000_001u128);
        assert_eq!(cells.to_string(), "100,000,000,000,000,000,001 cells");
        assert_eq!(cells.translated(&Capitals), "FORM 1000001");
    }

    #[test]
    fn one_message_has_the_numbers_of_whichever_language_words_it() {
        let (half, share) = (crate::fraction(0.15), crate::rounded(12.46, 1));
        let message = message!(
            "{n} {0} {1} {2}" | "{n} {0} {1} {2}" % 12_345,
            crate::signed(-1024),
            half,
            share
        );
        assert_eq!(message.translated(&SpanishNumbers), "12.345 −1.024 0,15 12,5");
        assert_eq!(message.to_string(), "12,345 −1,024 0.15 12.5");
    }

    struct SpanishNumbers;

    impl Language for SpanishNumbers {
        fn text(&self, english: &str) -> String {
            English.text(english)
        }

        fn plural(&self, english: &[&str; 2], count: u64) -> String {
            English.plural(english, count)
        }

        fn numbers(&self) -> NumberStyle {
            NumberStyle::of("es")
        }
    }

    struct Capitals;

    impl Language for Capitals {
        fn text(&self, english: &str) -> String {
            english.replace("{0}: {1}", "{1} ({0}) {7} {").to_uppercase()
        }

        fn plural(&self, _: &[&str; 2], count: u64) -> String {
            format!("FORM {count}")
        }
    }
}
