//! Lists a folder of pattern files, with a preview of each.

use super::favourites::{Favourite, title_of};
use crate::format::Format;
use crate::geometry::Topology;
use crate::message::{FileError, Message};
use crate::render::Thumbnail;
use crate::rule::Rule;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

/// Larger files are listed without being read.
const LARGEST_PREVIEWED: u64 = 4 << 20;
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
    pub topology: Topology,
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
        let (thumbnail, population) = (Thumbnail::of(&world.pattern), world.pattern.population());
        self.preview =
            Some(Ok(Preview { thumbnail, rule: world.rule, topology: world.topology, population }));
        let opening = &document.comments[..document.comments.floor_char_boundary(2000)];
        self.search_text =
            format!("{} {} {} {opening}", self.title, document.name, document.author)
                .to_lowercase();
        (self.title, self.notes) = (document.name, document.comments);
    }
}

/// Scans one folder, again and again, reading only the files that have changed.
pub struct Scanner {
    folder: PathBuf,
    /// Among favourites every file is listed and read, whatever its name and size.
    is_favourites: bool,
    known: HashMap<PathBuf, Arc<Entry>>,
}

impl Scanner {
    pub fn new(folder: PathBuf, is_favourites: bool) -> Self {
        Self { folder, is_favourites, known: HashMap::new() }
    }

    /// Reports the list, in order of file name, as it fills in. Stops if `report` returns false.
    pub fn scan(
        &mut self,
        mut report: impl FnMut(Vec<Arc<Entry>>) -> bool,
    ) -> Result<(), FileError> {
        let mut entries = Vec::new();
        self.list(&self.folder, 0, &mut entries).map_err(FileError::at(&self.folder))?;
        entries
            .sort_by_cached_key(|entry| (title_of(&entry.path).to_lowercase(), entry.path.clone()));
        let mut reported = Instant::now();
        for index in 0..entries.len() {
            let is_wanted = self.is_favourites || entries[index].version.0 <= LARGEST_PREVIEWED;
            if is_wanted && entries[index].preview.is_none() {
                Arc::make_mut(&mut entries[index]).read();
            }
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                if !report(entries.clone()) {
                    return Ok(());
                }
            }
        }
        self.known = entries.iter().map(|entry| (entry.path.clone(), entry.clone())).collect();
        report(entries);
        Ok(())
    }

    fn list(&self, folder: &Path, depth: usize, entries: &mut Vec<Arc<Entry>>) -> io::Result<()> {
        for item in folder.read_dir()?.flatten() {
            if item.file_name().as_encoded_bytes().starts_with(b".") || entries.len() >= MOST_FILES
            {
                continue;
            }
            let path = item.path();
            // Links to folders are not followed, since they can lead in circles.
            if item.file_type().is_ok_and(|kind| kind.is_dir()) && depth < DEEPEST {
                // One folder that cannot be read is no reason to hide the rest.
                let _ = self.list(&path, depth + 1, entries);
            } else if let Some(metadata) = path.metadata().ok().filter(fs::Metadata::is_file)
                && (self.is_favourites || Format::for_path(&path).is_ok())
            {
                let entry = Entry::unread(path, &metadata);
                let known =
                    self.known.get(&entry.path).filter(|known| known.version == entry.version);
                entries.push(known.cloned().unwrap_or_else(|| Arc::new(entry)));
            }
        }
        Ok(())
    }
}
