//! Opening, stamping and pasting patterns, and taking them in when they arrive.

use super::{selection, world};
use crate::format::{self, Document, Reading};
use crate::history::Origin;
use crate::message::{FileError, Message, Worded, message, messages};
use crate::store::{Favourite, OpenFile, Settings};
use crate::workbench::board::{Board, Loaded};
use crate::workbench::notice::Misfit;
use crate::workbench::{Notice, Task};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a listed pattern comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    /// A file that is the user's own drawing, and should be kept again when it is replaced.
    RecentBoard(PathBuf),
    BuiltIn(Box<Document>),
}

impl Source {
    fn read(self) -> Result<Reading, FileError> {
        match self {
            Self::File(path) => Ok(Favourite::open(&path)?.reading),
            Self::RecentBoard(path) => format::open(&path),
            Self::BuiltIn(document) => Ok(Reading::of(*document)),
        }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn open(board: &mut Board, path: PathBuf) {
    board.incoming.start(Task::Opening, move || match format::open(&path) {
        Ok(reading) => Loaded::File { reading, path },
        Err(error) => could_not_open(&error),
    });
}

pub fn open_listed(board: &mut Board, source: Source) {
    let is_own = matches!(source, Source::RecentBoard(_));
    let origin = if is_own { Origin::Drawn } else { Origin::Given };
    board.incoming.start(Task::Opening, move || match source.read() {
        Ok(reading) => Loaded::Listed { reading, origin },
        Err(error) => could_not_open(&error),
    });
}

pub fn stamp_listed(board: &mut Board, source: Source) {
    board.incoming.start(Task::Opening, move || match source.read() {
        Ok(reading) => Loaded::Stamp(reading),
        Err(error) => could_not_open(&error),
    });
}

fn could_not_open(error: &FileError) -> Loaded {
    Loaded::Failed(Notice::CouldNotOpen(error.message()))
}

/// Text from elsewhere opens on an empty board as a file would. Otherwise it becomes a ghost.
///
/// `copied` is what this program last put on the clipboard.
pub fn paste(
    board: &mut Board,
    copied: Arc<str>,
    fetch: impl FnOnce() -> Result<String, Message> + Send + 'static,
) {
    let read = move || {
        let text = fetch()?;
        let reading = format::read(text.as_bytes()).map_err(|error| error.message())?;
        Ok(Loaded::Pasted { reading, was_copied_here: text == *copied })
    };
    board.incoming.start(Task::Opening, move || {
        read().unwrap_or_else(|cause| Loaded::Failed(Notice::CouldNotPaste(cause)))
    });
}

/// Puts on the board whatever has finished loading.
pub fn poll(board: &mut Board, settings: &mut Settings) {
    match board.incoming.poll() {
        None => {}
        Some(Loaded::File { reading, path }) => {
            let warnings = messages(&reading.warnings);
            let file = OpenFile::opened(&path, &reading);
            show(board, reading, Origin::Given);
            board.set_file(file);
            board.notices.post(Notice::Opened { name: file_name(&path), warnings });
            settings.remember_file(&path);
        }
        Some(Loaded::Listed { reading, origin }) => show(board, reading, origin),
        Some(Loaded::Stamp(reading)) => stamp(board, reading),
        Some(Loaded::Pasted { mut reading, was_copied_here }) => {
            if !reading.states_rule {
                reading.document.world = reading.document.world.with_rule(board.world().rule);
            }
            if board.world().pattern.is_empty() && !was_copied_here {
                show(board, reading, Origin::Given);
            } else {
                stamp(board, reading);
            }
        }
        Some(Loaded::Soup { cells, area }) => {
            world::start_over(board, &cells);
            let topology = board.world().topology;
            if topology.is_finite() && area != topology.area() {
                board.notices.post(Notice::FilledInPart(area));
            }
        }
        Some(Loaded::Fill { cells, area }) => selection::refill(board, area, &cells),
        Some(Loaded::Failed(notice)) => board.notices.post(notice),
    }
}

/// Opens a pattern in its own world, which is the plane if it names none.
pub fn show(board: &mut Board, reading: Reading, origin: Origin) {
    let name = reading.document.name.clone();
    board.replace(reading.document, origin);
    board.fit();
    if !reading.warnings.is_empty() {
        board.notices.post(Notice::Opened { name, warnings: messages(&reading.warnings) });
    }
}

/// Picks up a pattern, to be added to the board.
fn stamp(board: &mut Board, reading: Reading) {
    let given = &reading.document.world;
    let Some(bounds) = given.pattern.bounds() else {
        return board.notices.post(Notice::CouldNotPaste(message!("the pattern has no cells")));
    };
    selection::pick_up(board, &given.pattern, bounds);
    let room = board.world().topology.area();
    let fits = bounds.width <= room.width && bounds.height <= room.height;
    let is_other_game = given.rule != board.world().rule;
    let warnings = messages(&reading.warnings);
    let misfit =
        (is_other_game || !fits).then(|| Misfit { reading: Box::new(reading), is_other_game });
    board.notices.post(Notice::Placing { warnings, misfit });
}
