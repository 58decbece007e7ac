//! A TOML file that says which version of its format it is in, and is migrated as it is read.

use super::file_name;
use crate::prelude::*;
use lifeforms_core::shortened;
use serde::{Serialize, de::DeserializeOwned};
use std::io::{BufRead, BufReader, Read};
use std::marker::PhantomData;
use std::{fs, io};

/// Turns the contents of one version into those of the next.
pub type Migration = fn(&mut toml::Table);

/// The contents of one file in the config folder.
pub trait Versioned: Serialize + DeserializeOwned {
    const FILE_NAME: &str;
    /// The first leads from version 1 to 2, and so on. Adding one is what raises the version.
    const MIGRATIONS: &[Migration] = &[];
    const VERSION: i64 = Self::MIGRATIONS.len() as i64 + 1;
}

/// Contents that several copies of the program may be changing at once.
pub trait Merging: Versioned + Clone + Default + PartialEq + Send + 'static {
    /// Stores what has changed since `before`, and keeps what other copies have changed.
    fn save_changes(self, before: &Self, config: &Path) -> Result<(), Problem>;

    /// The warning while that fails.
    fn not_saved(cause: &Message) -> Message;

    /// Without any value that makes no sense, as one from a file may not.
    fn mended(self) -> Self {
        self
    }
}

/// Why a stored file was not used.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// It was moved to this path, so that the program can start afresh.
    Damaged { set_aside: PathBuf, cause: Message },
    /// It is left as it is.
    Newer(PathBuf),
    /// It could not be read or written, and is left as it is.
    Failed(FileError),
}

impl From<FileError> for Problem {
    fn from(error: FileError) -> Self {
        Self::Failed(error)
    }
}

impl Worded for Problem {
    fn message(&self) -> Message {
        match self {
            Self::Damaged { set_aside, cause } => message!(
                "A saved file could not be read ({0}), so it was set aside as {1}",
                cause,
                set_aside.display().to_string()
            ),
            Self::Newer(path) => message!(
                "{0} is from a newer Lifeforms, so it is left as it is",
                path.display().to_string()
            ),
            Self::Failed(error) => error.message(),
        }
    }
}

pub struct VersionedFile<T> {
    pub path: PathBuf,
    contents: PhantomData<T>,
}

#[derive(Serialize)]
struct Stamped<'a, T> {
    version: i64,
    #[serde(flatten)]
    contents: &'a T,
}

impl<T: Versioned> VersionedFile<T> {
    pub(crate) fn in_config(config: &Path) -> Self {
        Self { path: config.join(T::FILE_NAME), contents: PhantomData }
    }

    /// The file's contents, or `None` if there is no file yet.
    pub(crate) fn load(&self) -> Result<Option<T>, Problem> {
        let bytes = match fs::read(&self.path) {
            Ok(bytes) => bytes,
            Err(error) if is_absent(&error) => return Ok(None),
            Err(error) => return Err(FileError::new(&self.path, error).into()),
        };
        let text = lifeforms_format::text_of(&bytes).map_err(|_| message!("it is not text"));
        let table = text.and_then(|text| parsed(&text));
        let version =
            table.as_ref().ok().and_then(version_of).or_else(|| stated_version(&bytes[..]));
        drop(bytes);
        if version > Some(T::VERSION) {
            return Err(Problem::Newer(self.path.clone()));
        }
        match table.and_then(|table| migrated(table, T::MIGRATIONS)) {
            Ok(contents) => Ok(Some(contents)),
            Err(cause) => Err(self.set_aside(cause)),
        }
    }

    /// Like `load`, for a file that is about to be replaced. A damaged one is then out of the way.
    pub(crate) fn load_to_replace(&self) -> Result<Option<T>, Problem> {
        match self.load() {
            Err(Problem::Damaged { .. }) => Ok(None),
            outcome => outcome,
        }
    }

    fn set_aside(&self, cause: Message) -> Problem {
        match file_name::move_into(&self.path.with_file_name("damaged"), &self.path) {
            Ok(set_aside) => Problem::Damaged { set_aside, cause },
            Err(error) => FileError::new(&self.path, error).into(),
        }
    }

    pub(crate) fn text_of(&self, contents: &T) -> Result<String, FileError> {
        toml::to_string(&Stamped { version: T::VERSION, contents })
            .map_err(|error| FileError::new(&self.path, error.to_string()))
    }

    /// Replaces the file all at once, unless a newer version of the program has written it.
    pub fn save(&self, contents: &T) -> Result<(), Problem> {
        let path = &self.path;
        if fs::File::open(path).ok().and_then(stated_version) > Some(T::VERSION) {
            return Err(Problem::Newer(path.clone()));
        }
        let text = self.text_of(contents)?;
        fs::create_dir_all(path.with_file_name("")).map_err(FileError::at(path))?;
        Ok(super::write_file(path, text.as_bytes())?)
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub(super) fn parsed(text: &str) -> Result<toml::Table, Message> {
    // The parser would leave Windows' line ends in a string of several lines, such as a caption.
    let text = if text.contains('\r') { &text.replace("\r\n", "\n") } else { text };
    toml::from_str(text).map_err(|error| match error.span() {
        Some(span) => {
            let line_breaks = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            message!("line {0}: {1}", line_breaks + 1, shortened(error.message()))
        }
        None => Message::Verbatim(shortened(error.message())),
    })
}

pub(super) fn migrated<T: DeserializeOwned>(
    mut table: toml::Table,
    migrations: &[Migration],
) -> Result<T, Message> {
    let version = version_of(&table).filter(|&version| version >= 1);
    let version = version.ok_or_else(|| message!("it does not give its version"))?;
    for migrate in migrations.iter().skip(version as usize - 1) {
        migrate(&mut table);
    }
    table.try_into().map_err(|error| fault(&error))
}

/// One line has the fault, which may quote a whole board, and the next names the key.
pub(super) fn fault(error: &toml::de::Error) -> Message {
    // The list of what is allowed is what mends a slip, so it is left whole.
    let fitted = |line: &str| match line.rsplit_once("`, expected one of `") {
        Some((found, allowed)) => format!("{}`, expected one of `{allowed}", shortened(found)),
        None => shortened(line),
    };
    let text = error.to_string();
    let lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty()).map(fitted));
    Message::Verbatim(lines.join(" "))
}

pub(super) fn version_of(table: &toml::Table) -> Option<i64> {
    table.get("version")?.as_integer()
}

/// The version in a file's first line, whatever follows it.
fn stated_version(file: impl Read) -> Option<i64> {
    let line = BufReader::new(file.take(64)).lines().next()?.ok()?;
    version_of(&line.parse().ok()?)
}
