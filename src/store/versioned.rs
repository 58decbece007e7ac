//! A TOML file that says which version of its format it is in.

use super::file_name;
use crate::atomic_file;
use crate::message::FileError;
use serde::{Serialize, de::DeserializeOwned};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The version of every stored format. Raising it needs a migration from each earlier one.
pub const VERSION: i64 = 1;

/// Why a stored file was not used.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// It was moved to this path, so that the program can start afresh.
    Damaged { set_aside: PathBuf },
    /// It is left as it is.
    Newer(PathBuf),
    /// It is left as it is.
    Unreadable(FileError),
}

#[derive(Clone)]
pub struct VersionedFile(pub PathBuf);

#[derive(Serialize)]
struct Stamped<'a, T> {
    version: i64,
    #[serde(flatten)]
    contents: &'a T,
}

impl VersionedFile {
    /// The file's contents, or `None` if there is no file yet.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>, Problem> {
        let path = &self.0;
        let bytes = match fs::read(path) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return Ok(None);
            }
            bytes => bytes.map_err(FileError::at(path)).map_err(Problem::Unreadable)?,
        };
        let table = toml::from_slice::<toml::Table>(&bytes).ok();
        let contents = match table.as_ref().and_then(|table| table.get("version")?.as_integer()) {
            Some(VERSION) => table.and_then(|table| table.try_into().ok()),
            version if version.or_else(|| stated_version(&bytes[..])) > Some(VERSION) => {
                return Err(Problem::Newer(path.clone()));
            }
            _ => None,
        };
        contents.map(Some).ok_or_else(|| {
            let damaged = path.with_file_name("damaged");
            match file_name::move_into(&damaged, path) {
                Ok(set_aside) => Problem::Damaged { set_aside },
                Err(error) => Problem::Unreadable(FileError::new(path, error)),
            }
        })
    }

    /// Replaces the file all at once, unless a newer version of the program has written it.
    pub fn save(&self, contents: &impl Serialize) -> Result<(), FileError> {
        let path = &self.0;
        if fs::File::open(path).ok().and_then(stated_version) > Some(VERSION) {
            return Ok(());
        }
        let text = toml::to_string(&Stamped { version: VERSION, contents })
            .map_err(|error| FileError::new(path, error.to_string()))?;
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
            .and_then(|()| atomic_file::write(path, |output| output.write_all(text.as_bytes())))
            .map_err(FileError::at(path))
    }
}

/// The version in a file's first line, whatever follows it.
fn stated_version(file: impl io::Read) -> Option<i64> {
    let line = io::BufRead::lines(io::BufReader::new(file.take(64))).next()?.ok()?;
    line.parse::<toml::Table>().ok()?.get("version")?.as_integer()
}
