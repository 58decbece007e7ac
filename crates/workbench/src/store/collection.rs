//! Lists a folder of pattern files, with a preview of each.

use super::file_name::title_of;
use super::{Favourite, recent};
use crate::prelude::*;
use lifeforms_core::{Cancel, folded};
use lifeforms_format::{Contents, Format, ReadError, ReadOptions};
use lifeforms_render::Thumbnail;
use std::collections::HashMap;
use std::fs;
use std::time::SystemTime;
use walkdir::WalkDir;

const MAX_FILES: usize = 200_000;
const MAX_DEPTH: usize = 8;
/// Files with these names are boards only now and then.
const GENERAL_EXTENSIONS: [&str; 11] =
    ["txt", "csv", "tsv", "json", "png", "gif", "jpg", "jpeg", "bmp", "pbm", "zip"];
const READ_ONLY_EXTENSIONS: [&str; 1] = ["mcl"];
const REPORT_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub path: PathBuf,
    /// The pattern's name once it has been read, and until then the file's.
    pub title: String,
    pub author: String,
    pub notes: String,
    pub preview: Result<Preview, Unopened>,
    pub is_favourite: bool,
    /// What a search looks in, in lower case: its folders' names and its own, and what it says.
    pub search_text: String,
    version: Version,
}

/// A file's length and time, by which a change is noticed.
type Version = (u64, Option<SystemTime>);

/// Why a file has no preview.
#[derive(Clone, Debug, PartialEq)]
pub enum Unopened {
    NotYet,
    TooLarge,
    /// It is a photo, or can be read in two ways.
    NeedsChoice,
    /// It is a zip of so many patterns.
    Bundle(usize),
    /// With the rule's spelling.
    NeedsRule(String),
    /// It is something else, such as a README, and is not listed.
    Unrelated,
    Damaged(Message),
}

impl Unopened {
    fn of(error: &ReadError, entry: &Entry) -> Self {
        let may_be_unrelated =
            !entry.is_favourite && has_extension(&entry.path, &GENERAL_EXTENSIONS);
        if let Some(paths) = error.bundle_paths() {
            return Self::Bundle(paths.len());
        }
        match error.unsupported_rule() {
            Some(rule) => Self::NeedsRule(rule.to_owned()),
            None if error.needs_choice() => Self::NeedsChoice,
            None if may_be_unrelated && error.is_not_a_pattern() => Self::Unrelated,
            None => Self::Damaged(error.message()),
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub thumbnail: Thumbnail,
    /// For a rule file it is only an outline, which cannot be run.
    pub rule: Rule,
    pub generation: u64,
    pub population: u128,
}

impl Preview {
    pub fn of(world: &World) -> Self {
        Self {
            thumbnail: Thumbnail::of(world.pattern(), world.rule()),
            rule: world.rule().clone(),
            generation: world.generation(),
            population: world.population(),
        }
    }
}

impl Entry {
    /// A file that is in no listed folder. Nothing is read of it yet.
    pub(crate) fn of_file(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            title: title_of(path),
            author: String::new(),
            notes: String::new(),
            preview: Err(Unopened::NotYet),
            is_favourite: false,
            search_text: String::new(),
            version: (0, None),
        }
    }

    /// Gives it a preview, if it is a pattern of no great size.
    pub(crate) fn add_preview(&mut self, options: &ReadOptions) {
        let max_bytes = FolderKind::Collection.max_previewed_bytes();
        if self.path.metadata().is_ok_and(|it| it.is_file() && it.len() <= max_bytes) {
            self.read(options);
        }
    }

    /// When its file was last written.
    pub(crate) fn modified(&self) -> Option<SystemTime> {
        self.version.1
    }

    fn read(&mut self, options: &ReadOptions) {
        let document = match options.examine_file(&self.path).and_then(Contents::settle) {
            Ok(reading) => Favourite::of(reading, &self.path).reading.document,
            Err(error) => return self.preview = Err(Unopened::of(&error, self)),
        };
        self.preview = Ok(Preview::of(&document.world));
        let opening = &document.comments[..document.comments.floor_char_boundary(2000)];
        self.search_text += &folded(&format!(" {} {} {opening}", document.name, document.author));
        self.title = document.name;
        self.author = document.author;
        self.notes = document.comments;
    }
}

/// Which of a folder's files are listed, and in what order.
#[derive(Clone, Copy, PartialEq)]
pub enum FolderKind {
    /// Every file, by name.
    Favourites,
    /// Those named like patterns, by name.
    Collection,
    /// Those named like patterns, latest first.
    RecentBoards,
}

impl FolderKind {
    /// Larger files are listed without being read.
    fn max_previewed_bytes(self) -> u64 {
        if self == Self::Favourites { 16 << 20 } else { 4 << 20 }
    }
}

fn listed(entries: &[Arc<Entry>]) -> Vec<Arc<Entry>> {
    entries.iter().filter(|entry| entry.preview != Err(Unopened::Unrelated)).cloned().collect()
}

/// Scans one folder, again and again, reading only the files that have changed.
pub struct Scanner {
    folder: PathBuf,
    kind: FolderKind,
    options: ReadOptions,
    known: HashMap<PathBuf, Arc<Entry>>,
}

impl Scanner {
    pub fn new(folder: PathBuf, kind: FolderKind, options: &ReadOptions) -> Self {
        let rules = options.rules.clone().giving_outlines();
        let options = ReadOptions { rules, ..options.clone() };
        Self { folder, kind, options, known: HashMap::new() }
    }

    /// The folder's files. A long scan reports the list as it fills in. Cancelling leaves it unfilled.
    pub(crate) fn scan(
        &mut self,
        cancel: &Cancel,
        report: impl Fn(Vec<Arc<Entry>>),
    ) -> Result<Vec<Arc<Entry>>, FileError> {
        self.folder.read_dir().map_err(FileError::at(&self.folder))?;
        let mut entries = self.list(cancel);
        entries
            .sort_by_cached_key(|entry| (title_of(&entry.path).to_lowercase(), entry.path.clone()));
        if self.kind == FolderKind::RecentBoards {
            recent::sort_for_listing(&mut entries, |entry| &entry.path);
        }
        let mut reported = Instant::now();
        for index in (0..entries.len()).take_while(|_| !cancel.is_cancelled()) {
            let entry = &mut entries[index];
            if entry.preview == Err(Unopened::NotYet) {
                Arc::make_mut(entry).read(&self.options);
            }
            if self.kind == FolderKind::RecentBoards
                && let Some(title) = recent::without_prefix(&entry.title, &entry.path)
            {
                Arc::make_mut(entry).title = title;
            }
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                report(listed(&entries));
            }
        }
        self.known = entries.iter().map(|entry| (entry.path.clone(), entry.clone())).collect();
        Ok(listed(&entries))
    }

    /// A subfolder that cannot be read is left out, and so is a link to one.
    fn list(&self, cancel: &Cancel) -> Vec<Arc<Entry>> {
        let walk = WalkDir::new(&self.folder).min_depth(1).max_depth(MAX_DEPTH + 1).into_iter();
        walk.filter_entry(|item| !item.file_name().as_encoded_bytes().starts_with(b"."))
            .flatten()
            .take_while(|_| !cancel.is_cancelled())
            .filter_map(|item| self.entry_for(item.into_path()))
            .take(MAX_FILES)
            .collect()
    }

    fn entry_for(&self, path: PathBuf) -> Option<Arc<Entry>> {
        let is_named_so = Format::for_path(&path).is_ok()
            || has_extension(&path, &READ_ONLY_EXTENSIONS)
            || has_extension(&path, &GENERAL_EXTENSIONS);
        if self.kind != FolderKind::Favourites && !is_named_so || has_extension(&path, &["rule"]) {
            return None;
        }
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let version = (metadata.len(), metadata.modified().ok());
        // A rule that was missing may have arrived since.
        let known = self.known.get(&path).filter(|known| {
            known.version == version && !matches!(known.preview, Err(Unopened::NeedsRule(_)))
        });
        Some(known.cloned().unwrap_or_else(|| Arc::new(self.unread(path, version))))
    }

    fn unread(&self, path: PathBuf, version: Version) -> Entry {
        let (length, _) = version;
        let is_too_large = length > self.kind.max_previewed_bytes();
        let title = title_of(&path);
        // The user named a collection's own folder, but not that of the favourites.
        let unnamed = match self.kind {
            FolderKind::Collection => self.folder.parent().unwrap_or(&self.folder),
            FolderKind::Favourites | FolderKind::RecentBoards => &self.folder,
        };
        let folders = path.parent().and_then(|parent| parent.strip_prefix(unnamed).ok());
        let folders = folders.unwrap_or(Path::new("")).display();
        Entry {
            search_text: folded(&format!("{folders} {title}")),
            preview: Err(if is_too_large { Unopened::TooLarge } else { Unopened::NotYet }),
            is_favourite: self.kind == FolderKind::Favourites,
            version,
            ..Entry::of_file(&path)
        }
    }
}
