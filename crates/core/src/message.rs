//! Sentences for the user, kept apart from their figures and names so that they can be translated.

use std::io;
use std::path::{Path, PathBuf};

/// Makes a `Message` from English text with the places `{0}`, `{1}`… and what goes in them.
///
/// `translations/update-template` lists the text of these calls, and the window translates it.
#[doc(hidden)]
#[macro_export]
macro_rules! make_message {
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::message::Message::Template(
            $template,
            vec![$($crate::message::Worded::message(&$part)),*],
        )
    };
}
#[doc(inline)]
pub use make_message as message;

/// It prints in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.translated(&str::to_owned))]
pub enum Message {
    Template(&'static str, Vec<Message>),
    /// A figure, a name, or what the system said: the same in every language.
    Verbatim(String),
}

impl Message {
    pub fn translated(&self, translate: &impl Fn(&str) -> String) -> String {
        let (template, parts) = match self {
            Self::Verbatim(text) => return text.clone(),
            Self::Template(template, parts) => (translate(template), parts),
        };
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let place = piece.split_once('}');
            match place
                .and_then(|(index, rest)| Some((parts.get(index.parse::<usize>().ok()?)?, rest)))
            {
                Some((part, rest)) => text.extend([&part.translated(translate), rest]),
                None => text.extend(["{", piece]),
            }
        }
        text
    }
}

/// A name cut to what a sentence can carry.
pub fn shortened(name: &str) -> String {
    const LONGEST_NAME: usize = 60;
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// For passing through code that only knows `io::Error`, whose `message` gives it back.
pub fn as_io_error(error: impl Worded) -> io::Error {
    io::Error::other(error.message())
}

/// Something that can be told to the user.
pub trait Worded {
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

pub fn messages(items: &[impl Worded]) -> Vec<Message> {
    items.iter().map(Worded::message).collect()
}

/// Why a file could not be opened or saved. The message names the file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
pub struct FileError {
    path: PathBuf,
    pub cause: Message,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Worded) -> Self {
        Self { path: path.to_owned(), cause: cause.message() }
    }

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
        let translate = |english: &str| match english {
            "{0}: {1}" => "{1} ({0}) {7} {".to_owned(),
            _ => english.to_uppercase(),
        };
        assert_eq!(
            message.translated(&translate),
            "THE FILE IS READ-ONLY ({1} the file is read-only) {7} {"
        );
    }
}
