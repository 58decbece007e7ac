//! A lesson as a TOML file. `docs/classroom.md` describes it.

use super::stored_challenge::StoredChallenge;
use super::{LESSON_EXTENSION, Lesson, Page, check_page_count, on_page};
use crate::prelude::*;
use crate::store::versioned::{self, Migration};
use crate::store::{MAX_GENERATIONS, MAX_STEP, PatternFile, write_file};
use crate::{Pace, Speed};
use lifeforms_format::{self as format, ReadOptions, Reading, RulePlaces};
use lifeforms_render::Framing;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};

/// The first leads from version 1 to 2, and so on. Adding one is what raises the version.
/// Version 2 only added keys: a page's pace and its challenge.
const MIGRATIONS: &[Migration] = &[|_| {}];
const VERSION: i64 = MIGRATIONS.len() as i64 + 1;
/// What tells a lesson from a pattern, whatever the file is called.
const KIND: &str = "Lifeforms lesson";
const OPENING_BYTES: u64 = 1024;
const MAX_FILE_MIB: usize = 16;
/// A short text can stand for very many cells.
const MAX_CELLS_MIB: usize = 256;
/// About what one node of a quadtree takes.
const NODE_BYTES: usize = 80;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Stored {
    version: i64,
    kind: String,
    #[serde(default)]
    title: String,
    /// Without it, a file that was cut off between two pages would seem whole.
    page_count: Option<usize>,
    #[serde(default, rename = "page")]
    pages: Vec<StoredPage>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct StoredPage {
    #[serde(default)]
    heading: String,
    #[serde(default)]
    caption: String,
    /// The text of a pattern file.
    board: String,
    view: Option<Framing>,
    widens_to: Option<Framing>,
    #[serde(default, skip_serializing_if = "Pace::is_empty")]
    pace: Pace,
    challenge: Option<StoredChallenge>,
}

impl Lesson {
    /// Whether a file is named like a lesson, or begins like one.
    pub(crate) fn is_at(path: &Path) -> bool {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(LESSON_EXTENSION)) {
            return true;
        }
        // Looking into a pipe would use it up.
        if !path.is_file() {
            return false;
        }
        let opening = first_bytes(path, OPENING_BYTES).unwrap_or_default();
        let states_kind = |line: &str| line.starts_with("kind") && line.contains(KIND);
        format::text_of(&opening).is_ok_and(|text| text.lines().any(states_kind))
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = first_bytes(path, (MAX_FILE_MIB << 20) as u64 + 1);
        Self::read(&bytes.map_err(FileError::at(path))?).map_err(FileError::at(path))
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Message> {
        check_length(bytes.len())?;
        let text =
            format::text_of(bytes).map_err(|_| message!("this is not a lesson: it is not text"))?;
        let table = versioned::parsed(&text).map_err(damaged)?;
        if table.get("kind").and_then(toml::Value::as_str) != Some(KIND) {
            return Err(message!("this is not a lesson: it lacks the line kind = \"{0}\"", KIND));
        }
        if versioned::version_of(&table) > Some(VERSION) {
            return Err(message!(
                "this lesson is from a newer Lifeforms, which is needed to open it"
            ));
        }
        check_paces(&table).map_err(damaged)?;
        let stored: Stored = versioned::migrated(table, MIGRATIONS)
            .map_err(|cause| damaged(fault_of_a_page(&text).unwrap_or(cause)))?;
        let found = stored.pages.len();
        if let Some(stated) = stored.page_count.filter(|&stated| stated > found) {
            let cause = message!("it is cut short, with {0} of its {1} pages", found, stated);
            return Err(damaged(cause));
        }
        check_page_count(found)?;
        let mut readings = read_boards(&stored.pages, RulePlaces::default())?.into_iter();
        let mut pages = Vec::new();
        for (number, page) in (1..).zip(stored.pages) {
            let page = page.with_boards(&mut readings);
            pages.push(page.map_err(|cause| damaged(on_page(number, cause)))?);
        }
        let lesson = Self { title: stored.title, pages };
        lesson.check_words()?;
        Ok(lesson)
    }

    /// Replaces a file all at once. A lesson that could not be opened again is refused.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        write_file(path, self.text().map_err(FileError::at(path))?.as_bytes())
    }

    pub(super) fn text(&self) -> Result<String, Message> {
        self.check_words()?;
        check_cells(self.pages.iter().map(|page| page.document.world.pattern().bytes()).sum())?;
        let pages = (1usize..)
            .zip(&self.pages)
            .map(|(number, page)| StoredPage::of(page).map_err(|cause| on_page(number, cause)));
        let stored = Stored {
            version: VERSION,
            kind: KIND.to_owned(),
            title: self.title.clone(),
            page_count: Some(self.pages.len()),
            pages: pages.collect::<Result<_, _>>()?,
        };
        let text = toml::to_string(&stored).map_err(|error| error.to_string().message())?;
        check_length(text.len())?;
        // Cells that share their nodes now may not once they are read.
        read_boards(&stored.pages, RulePlaces::default().giving_outlines())?;
        Ok(text)
    }
}

impl StoredPage {
    fn of(page: &Page) -> Result<Self, Message> {
        let Document { world, name, author, comments } = page.document.clone();
        let text_of = |document: Document| {
            let file = PatternFile::of(&document).map_err(|error| error.message())?;
            Ok(String::from_utf8_lossy(&file.bytes).into_owned())
        };
        let write = |cells: &Pattern| text_of(Document::new(world.in_plane().with_pattern(cells)));
        let challenge = page.challenge.as_ref().map(|it| StoredChallenge::of(it, write));
        Ok(Self {
            heading: name,
            caption: comments,
            challenge: challenge.transpose()?,
            board: text_of(Document { author, ..Document::new(world) })?,
            view: page.framing,
            widens_to: page.widens_to,
            pace: page.pace,
        })
    }

    /// The pattern files in it, its board first.
    fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.board].into_iter().chain(self.challenge.iter().flat_map(StoredChallenge::texts))
    }

    /// Takes a reading for each of its `texts`.
    fn with_boards(self, readings: &mut impl Iterator<Item = Reading>) -> Result<Page, Message> {
        let mut next = || {
            let reading = readings.next().expect("every text has been read");
            // Nobody would see a warning in the middle of a class.
            reading.warnings.first().map(in_board).map_or(Ok(reading.document), Err)
        };
        let document = Document { name: self.heading, comments: self.caption, ..next()? };
        let mut next_cells = || Ok(next()?.world.pattern().clone());
        let challenge = self.challenge.map(|it| it.with_cells(&mut next_cells)).transpose()?;
        if self.view.iter().chain(&self.widens_to).any(|view| !view.is_valid()) {
            return Err(message!("its view has no size, or lies outside every world"));
        }
        Ok(Page {
            document,
            framing: self.view,
            widens_to: self.widens_to,
            pace: self.pace,
            challenge,
        })
    }
}

/// Reading stops as soon as the boards take too much memory together, whatever their formats.
fn read_boards(pages: &[StoredPage], rules: RulePlaces) -> Result<Vec<Reading>, Message> {
    let mut options = ReadOptions { rules, ..ReadOptions::for_own_text() };
    let mut readings = Vec::new();
    let mut bytes = 0;
    let texts =
        (1..).zip(pages).flat_map(|(number, page)| page.texts().map(move |it| (number, it)));
    for (number, text) in texts {
        options.max_nodes = Some(((MAX_CELLS_MIB << 20) - bytes) / NODE_BYTES);
        let reading = match options.read(text.as_bytes()) {
            Ok(reading) => reading,
            Err(error) if error.has_too_many_nodes() => return Err(too_many_cells()),
            Err(error) => return Err(damaged(on_page(number, in_board(error)))),
        };
        bytes += reading.document.world.pattern().bytes();
        check_cells(bytes)?;
        readings.push(reading);
    }
    Ok(readings)
}

/// Looks at the numbers as they are written, since some would not even fit into a `Pace`.
fn check_paces(lesson: &toml::Table) -> Result<(), Message> {
    let fastest = Speed::at_stop(Speed::LAST_STOP).per_second();
    let limits = [("speed", fastest), ("step", MAX_STEP), ("generations", MAX_GENERATIONS.into())];
    let pages = lesson.get("page").and_then(toml::Value::as_array).into_iter().flatten();
    for (number, page) in (1..).zip(pages) {
        for (key, most) in limits {
            let found = page.get("pace").and_then(|pace| pace.get(key)?.as_integer());
            let is_allowed = |it: i64| u64::try_from(it).is_ok_and(|it| (1..=most).contains(&it));
            if !found.is_none_or(is_allowed) {
                let cause = message!("`{0}` in its pace must be from 1 to {1}", key, most);
                return Err(on_page(number, cause));
            }
        }
    }
    Ok(())
}

/// The first fault in a page's keys. Read as a whole, the file would not say which page has it.
fn fault_of_a_page(text: &str) -> Option<Message> {
    let table = versioned::parsed(text).ok()?;
    (1..).zip(table.get("page")?.as_array()?).find_map(|(number, page)| {
        let error = StoredPage::deserialize(page.clone()).err()?;
        Some(on_page(number, versioned::fault(&error)))
    })
}

fn damaged(cause: Message) -> Message {
    message!("the lesson is damaged: {0}", cause)
}

fn in_board(cause: impl Worded) -> Message {
    message!("its board: {0}", cause)
}

fn first_bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_length(bytes: usize) -> Result<(), Message> {
    if bytes > MAX_FILE_MIB << 20 {
        return Err(message!("a lesson's file can be at most {0} MiB", MAX_FILE_MIB));
    }
    Ok(())
}

fn check_cells(bytes: usize) -> Result<(), Message> {
    if bytes > MAX_CELLS_MIB << 20 { Err(too_many_cells()) } else { Ok(()) }
}

fn too_many_cells() -> Message {
    message!("a lesson's boards can take at most {0} MiB of memory", MAX_CELLS_MIB)
}
