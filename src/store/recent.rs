//! The last boards that were drawn on and then replaced, as pattern files like `0042 Glider.rle`.

use super::file_name::{stem_for, title_of};
use super::pattern_file::PatternFile;
use crate::atomic_file;
use crate::format::Document;
use crate::message::FileError;
use std::path::{Path, PathBuf};
use std::{fs, io};

const MOST_BOARDS: usize = 20;

pub struct RecentBoards {
    pub folder: PathBuf,
}

impl RecentBoards {
    pub fn in_config(config: &Path) -> Self {
        Self { folder: config.join("recent") }
    }

    /// Keeps a drawing as the latest, unless it is too large for any format. Needs the board's lock.
    pub(super) fn add(&self, drawing: &Document) -> Result<Option<PathBuf>, FileError> {
        let Ok(file) = PatternFile::of(drawing) else { return Ok(None) };
        let stem = stem_for(if drawing.name.is_empty() { "Drawing" } else { &drawing.name });
        self.add_file(&stem, &file).map(Some).map_err(FileError::at(&self.folder))
    }

    fn add_file(&self, stem: &str, file: &PatternFile) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let earlier = self.latest_first()?;
        let number = earlier.first().map_or(1, |(latest, _)| latest.saturating_add(1));
        let path = self.folder.join(format!("{number:04} {stem}.{}", file.extension));
        atomic_file::write(&path, |output| output.write_all(&file.bytes))?;
        let mut kept = 1;
        for (_, other) in earlier.iter().filter(|(_, other)| *other != path) {
            if kept < MOST_BOARDS && !holds(other, &file.bytes) {
                kept += 1;
            } else {
                // One file too many is no reason to fail.
                _ = fs::remove_file(other);
            }
        }
        Ok(path)
    }

    /// Files with no number were put here by the user, and are left alone.
    fn latest_first(&self) -> io::Result<Vec<(u64, PathBuf)>> {
        let paths = self.folder.read_dir()?.flatten().map(|entry| entry.path());
        let mut files: Vec<_> = paths.filter_map(|path| Some((number_of(&path)?, path))).collect();
        files.sort_by(|a, b| b.cmp(a));
        Ok(files)
    }
}

/// The number that a recent board's file begins with. The latest has the highest.
pub(super) fn number_of(path: &Path) -> Option<u64> {
    let (number, _) = path.file_name()?.to_str()?.split_once(' ')?;
    number.parse().ok()
}

/// A title that is only the file's name, without the number that it begins with.
pub(super) fn without_number(title: &str, path: &Path) -> Option<String> {
    let (_, name) = title.split_once(' ')?;
    (number_of(path).is_some() && title == title_of(path)).then(|| name.to_owned())
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|held| held == bytes)
}
