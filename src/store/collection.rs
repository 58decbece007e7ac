//! Lists a folder of pattern files, with a preview of each.

use super::file_name::title_of;
use super::{Favourite, recent};
use crate::format::Format;
use crate::job::Cancel;
use crate::message::{FileError, Message};
use crate::render::Thumbnail;
use crate::rule::Rule;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{cmp::Reverse, fs};
use walkdir::WalkDir;

const MOST_FILES: usize = 200_000;
const DEEPEST: usize = 8;
const REPORT_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub path: PathBuf,
    /// The pattern's name once it has been read, and until then the file's.
    pub title: String,
    pub notes: String,
    /// `None` if the file has not been read, and the cause if it is damaged.
    pub preview: Option<Result<Preview, Message>>,
    /// What a search looks in, in lower case.
    pub search_text: String,
    /// The file's length and time, by which a change is noticed.
    version: (u64, Option<SystemTime>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub thumbnail: Thumbnail,
    pub rule: Rule,
    pub generation: u64,
    pub population: u128,
}

impl Entry {
    fn unread(path: PathBuf, metadata: &fs::Metadata) -> Self {
        let (title, version) = (title_of(&path), (metadata.len(), metadata.modified().ok()));
        Self {
            search_text: title.to_lowercase(),
            path,
            title,
            notes: String::new(),
            preview: None,
            version,
        }
    }

    fn read(&mut self) {
        let document = match Favourite::open(&self.path) {
            Ok(favourite) => favourite.reading.document,
            Err(error) => return self.preview = Some(Err(error.cause)),
        };
        let world = &document.world;
        self.preview = Some(Ok(Preview {
            thumbnail: Thumbnail::of(&world.pattern),
            rule: world.rule,
            generation: world.generation,
            population: world.pattern.population(),
        }));
        let opening = &document.comments[..document.comments.floor_char_boundary(2000)];
        self.search_text =
            format!("{} {} {} {opening}", self.title, document.name, document.author)
                .to_lowercase();
        (self.title, self.notes) = (document.name, document.comments);
    }
}

/// Which of a folder's files are listed, and in what order.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// Every file, by name.
    Favourites,
    /// Those named like patterns, by name.
    Collection,
    /// Those named like patterns, latest first.
    RecentBoards,
}

impl Selection {
    /// Larger files are listed without being read.
    fn largest_previewed(self) -> u64 {
        if self == Self::Collection { 4 << 20 } else { 16 << 20 }
    }
}

/// Scans one folder, again and again, reading only the files that have changed.
pub struct Scanner {
    folder: PathBuf,
    selection: Selection,
    known: HashMap<PathBuf, Arc<Entry>>,
}

impl Scanner {
    pub fn new(folder: PathBuf, selection: Selection) -> Self {
        Self { folder, selection, known: HashMap::new() }
    }

    /// The folder's files. A long scan reports the list as it fills in. Cancelling leaves it unfilled.
    pub fn scan(
        &mut self,
        cancel: &Cancel,
        report: impl Fn(Vec<Arc<Entry>>),
    ) -> Result<Vec<Arc<Entry>>, FileError> {
        self.folder.read_dir().map_err(FileError::at(&self.folder))?;
        let mut entries = self.list(cancel);
        entries
            .sort_by_cached_key(|entry| (title_of(&entry.path).to_lowercase(), entry.path.clone()));
        if self.selection == Selection::RecentBoards {
            entries.sort_by_key(|entry| Reverse(recent::number_of(&entry.path)));
        }
        let mut reported = Instant::now();
        for index in (0..entries.len()).take_while(|_| !cancel.is_cancelled()) {
            let entry = &mut entries[index];
            let (length, _) = entry.version;
            if entry.preview.is_none() && length <= self.selection.largest_previewed() {
                Arc::make_mut(entry).read();
            }
            if self.selection == Selection::RecentBoards
                && let Some(title) = recent::without_number(&entry.title, &entry.path)
            {
                Arc::make_mut(entry).title = title;
            }
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                report(entries.clone());
            }
        }
        self.known = entries.iter().map(|entry| (entry.path.clone(), entry.clone())).collect();
        Ok(entries)
    }

    /// A subfolder that cannot be read is left out, and so is a link to one.
    fn list(&self, cancel: &Cancel) -> Vec<Arc<Entry>> {
        let walk = WalkDir::new(&self.folder).min_depth(1).max_depth(DEEPEST + 1).into_iter();
        walk.filter_entry(|item| !item.file_name().as_encoded_bytes().starts_with(b"."))
            .flatten()
            .take_while(|_| !cancel.is_cancelled())
            .filter_map(|item| self.entry_for(item.into_path()))
            .take(MOST_FILES)
            .collect()
    }

    fn entry_for(&self, path: PathBuf) -> Option<Arc<Entry>> {
        if self.selection != Selection::Favourites && Format::for_path(&path).is_err() {
            return None;
        }
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let entry = Entry::unread(path, &metadata);
        let known = self.known.get(&entry.path).filter(|known| known.version == entry.version);
        Some(known.cloned().unwrap_or_else(|| Arc::new(entry)))
    }
}
