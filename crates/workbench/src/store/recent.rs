//! The last boards that were drawn on and then replaced, as pattern files like `0042 Glider.rle`.
//!
//! The number orders the boards. One that was drawn on during its run has several files with it.

use super::file_name::{free_path, stem_for, title_of};
use super::pattern_file::PatternFile;
use lifeforms_core::message::FileError;
use lifeforms_format::Document;
use lifeforms_format::atomic_file;
use std::path::{Path, PathBuf};
use std::{fs, io};

const MAX_BOARDS: usize = 20;

pub struct RecentBoards {
    pub folder: PathBuf,
}

impl RecentBoards {
    pub fn in_config(config: &Path) -> Self {
        Self { folder: config.join("recent") }
    }

    /// Keeps one board's drawings as the latest, and gives their files. Needs the board's lock.
    ///
    /// A drawing that is too large for any format is left out.
    pub(super) fn add(&self, drawings: &[Document]) -> Result<Vec<PathBuf>, FileError> {
        if drawings.is_empty() {
            return Ok(Vec::new());
        }
        self.write(drawings).map_err(FileError::at(&self.folder))
    }

    fn write(&self, drawings: &[Document]) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(&self.folder)?;
        let earlier = self.latest_first()?;
        let number = earlier.first().map_or(1, |(latest, _)| latest.saturating_add(1));
        let mut paths = Vec::new();
        for drawing in drawings {
            let Ok(file) = PatternFile::of(drawing) else { continue };
            let name = stem_for(if drawing.name.is_empty() { "Drawing" } else { &drawing.name });
            let path = free_path(&self.folder, &format!("{number:04} {name}"), file.extension)?;
            atomic_file::write(&path, |output| output.write_all(&file.bytes))?;
            paths.push(path);
            for (_, twin) in earlier.iter().filter(|(_, other)| holds(other, &file.bytes)) {
                // One file too many is no reason to fail.
                _ = fs::remove_file(twin);
            }
        }
        let files = self.latest_first()?;
        for (_, oldest) in files.chunk_by(|a, b| a.0 == b.0).skip(MAX_BOARDS).flatten() {
            _ = fs::remove_file(oldest);
        }
        Ok(paths)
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
