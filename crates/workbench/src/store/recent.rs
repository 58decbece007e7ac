//! Recent Boards: work that has left a board, as pattern files like `0042-9f3c01ab Glider.rle`.
//!
//! The first number orders the files, and those that were set aside together share it. The second
//! is the board's id, so files that share it are stages of one drawing.

use super::PatternFile;
use super::file_name::{free_path, stem_for, title_of};
use crate::history::Drawings;
use crate::prelude::*;
use lifeforms_format::atomic_file;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::{fs, io};

/// The space for all files but the latest, which are kept however large they are.
const MAX_BYTES: u64 = 256 << 20;
/// A smaller file counts as this large, which keeps the folder quick to list.
const MIN_FILE_BYTES: u64 = 128 << 10;
/// A drawing's earlier stages are listed last, so that they do not bury other drawings.
const STAGES_LISTED_IN_ORDER: usize = 5;

pub struct RecentBoards {
    pub folder: PathBuf,
    /// The files of each board's latest provisional drawings.
    provisional: HashMap<u32, Vec<PathBuf>>,
}

/// What a file's name begins with.
#[derive(Clone, Copy)]
struct Prefix {
    number: u64,
    drawing: u64,
}

struct File {
    path: PathBuf,
    prefix: Prefix,
    bytes: u64,
}

impl RecentBoards {
    /// What the file of a drawing with no name is called, in every language.
    pub const UNNAMED: &str = "Drawing";

    pub(crate) fn in_config(config: &Path) -> Self {
        Self { folder: config.join("recent"), provisional: HashMap::new() }
    }

    /// Keeps drawings as the latest, and says whether all of them fitted a format.
    ///
    /// The caller holds the board's lock.
    pub(super) fn add(&mut self, drawings: &Drawings) -> Result<bool, FileError> {
        if drawings.is_empty() {
            return Ok(true);
        }
        let paths = self.write(drawings).map_err(FileError::at(&self.folder))?;
        let has_all = paths.len() == drawings.documents.len();
        if drawings.is_provisional {
            remove_all(self.provisional.insert(drawings.board_id, paths).iter().flatten());
        }
        Ok(has_all)
    }

    fn write(&self, drawings: &Drawings) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(&self.folder)?;
        let mut earlier = self.files()?;
        let number = earlier.last().map_or(1, |latest| latest.prefix.number.saturating_add(1));
        let id = drawings.board_id;
        let mut paths = Vec::new();
        for document in &drawings.documents {
            let Ok(file) = PatternFile::of(document) else { continue };
            let name =
                stem_for(if document.name.is_empty() { Self::UNNAMED } else { &document.name });
            let stem = format!("{number:04}-{id:08x} {name}");
            let path = free_path(&self.folder, &stem, file.extension)?;
            atomic_file::write(&path, |output| output.write_all(&file.bytes))?;
            paths.push(path);
            // A provisional file will be removed, so it cannot stand in for an equal one.
            if !drawings.is_provisional {
                remove_all(earlier.extract_if(.., |it| it.holds(&file.bytes)).map(|it| it.path));
            }
        }
        remove_all(over_budget(earlier, id.into()));
        Ok(paths)
    }

    /// Oldest first. Files with no number were put here by the user, and are left alone.
    fn files(&self) -> io::Result<Vec<File>> {
        let file = |entry: fs::DirEntry| {
            let path = entry.path();
            Some(File { prefix: Prefix::of(&path)?, bytes: entry.metadata().ok()?.len(), path })
        };
        let mut files: Vec<File> = self.folder.read_dir()?.flatten().filter_map(file).collect();
        // Of those set aside together, the start has no "(2)" in its name, and is given up last.
        files.sort_by_key(|file| (file.prefix.number, Reverse(file.path.as_os_str().len())));
        Ok(files)
    }
}

/// One file too many is no reason to fail.
fn remove_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) {
    for path in paths {
        _ = fs::remove_file(path);
    }
}

/// Those of some files, oldest first, that must go to make room for a new stage of a drawing.
///
/// Earlier stages go first, from the drawing that takes the most space. Only when each drawing is
/// down to one file does a whole drawing go: the oldest, with size counting like age.
fn over_budget(mut files: Vec<File>, new_drawing: u64) -> Vec<PathBuf> {
    let mut removed = Vec::new();
    while files.iter().map(File::space).sum::<u64>() > MAX_BYTES {
        let mut stages = HashMap::from([(new_drawing, (1, 0))]);
        for file in &files {
            let (count, space) = stages.entry(file.prefix.drawing).or_default();
            *count += 1;
            *space += file.space();
        }
        let expendability = |&index: &usize| {
            let age = (files.len() - index) as u64;
            match stages[&files[index].prefix.drawing] {
                (1, space) => (0, age.saturating_mul(space)),
                (_, space) => (space, age),
            }
        };
        let Some(index) = (0..files.len()).max_by_key(expendability) else { break };
        removed.push(files.remove(index).path);
    }
    removed
}

impl Prefix {
    fn of(path: &Path) -> Option<Self> {
        let (prefix, _) = path.file_name()?.to_str()?.split_once(' ')?;
        match prefix.split_once('-') {
            Some((number, id)) if id.len() == 8 => {
                let drawing = u32::from_str_radix(id, 16).ok()?.into();
                Some(Self { number: number.parse().ok()?, drawing })
            }
            // Earlier releases gave no id.
            _ => prefix.parse().ok().map(|number| Self { number, drawing: number }),
        }
    }
}

impl File {
    fn space(&self) -> u64 {
        self.bytes.max(MIN_FILE_BYTES)
    }

    fn holds(&self, bytes: &[u8]) -> bool {
        self.bytes == bytes.len() as u64 && fs::read(&self.path).is_ok_and(|held| held == bytes)
    }
}

/// Puts recent boards in the order of their list: latest first, but surplus stages last.
pub(super) fn sort_for_listing<T>(items: &mut [T], path_of: impl Fn(&T) -> &Path) {
    items.sort_by_cached_key(|item| Reverse(Prefix::of(path_of(item)).map(|it| it.number)));
    let mut stages = HashMap::new();
    let mut is_surplus = |prefix: Prefix| {
        let count = stages.entry(prefix.drawing).or_insert(0);
        *count += 1;
        *count > STAGES_LISTED_IN_ORDER
    };
    let surplus: HashSet<PathBuf> = (items.iter().map(&path_of))
        .filter(|path| Prefix::of(path).is_some_and(&mut is_surplus))
        .map(Path::to_owned)
        .collect();
    items.sort_by_cached_key(|item| surplus.contains(path_of(item)));
}

/// A title that is only the file's name, without the numbers that it begins with.
pub(super) fn without_prefix(title: &str, path: &Path) -> Option<String> {
    let (_, name) = title.split_once(' ')?;
    (Prefix::of(path).is_some() && title == title_of(path)).then(|| name.to_owned())
}
