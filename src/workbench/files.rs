//! Opening and saving patterns.

use super::{Chore, Notice, Workbench};
use crate::format::{self, Document, Reading};
use crate::geometry::Rect;
use crate::message::{Message, Worded, message, messages};
use crate::world::World;
use std::path::{Path, PathBuf};

const MOST_RECENT_FILES: usize = 10;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Workbench {
    pub fn open(&mut self, path: PathBuf) {
        let source = path.clone();
        self.in_background(
            Chore::Opening,
            move |_| format::open(&source),
            move |workbench, reading| match reading {
                Ok(reading) => {
                    let warnings = messages(&reading.warnings);
                    workbench.take_in(reading);
                    workbench.notice = Some(Notice::Opened { name: file_name(&path), warnings });
                    workbench.remember(&path);
                }
                Err(error) => workbench.notice = Some(Notice::CouldNotOpen(error.message())),
            },
        );
    }

    fn fits_board(&self, bounds: Option<Rect>) -> bool {
        let board = self.world().topology.area();
        bounds.is_none_or(|bounds| bounds.width <= board.width && bounds.height <= board.height)
    }

    /// Opens a pattern from elsewhere. With no grid of its own, it lands on the board if it fits.
    pub(super) fn take_in(&mut self, reading: Reading) {
        let Reading { mut document, warnings, .. } = reading;
        let (given, board) = (&document.world, self.world().topology);
        let lands = given.topology.is_infinite()
            && !board.is_infinite()
            && self.fits_board(given.pattern.bounds());
        if lands {
            document.world = World::new(&given.pattern.centred(), given.rule, board)
                .at_generation(given.generation);
        }
        self.show(document, lands, messages(&warnings));
    }

    /// Opens a pattern exactly as it is.
    pub(super) fn show(&mut self, document: Document, expects_plane: bool, warnings: Vec<Message>) {
        let name = document.name.clone();
        self.replace_board(document, expects_plane);
        self.fit();
        self.notice = (!warnings.is_empty()).then_some(Notice::Opened { name, warnings });
    }

    /// Picks up a pattern, to be added to the board.
    pub(super) fn stamp(&mut self, reading: Reading) {
        let given = &reading.document.world;
        if given.pattern.is_empty() {
            self.notice = Some(Notice::CouldNotPaste(message!("the pattern has no cells")));
            return;
        }
        self.hold(&given.pattern);
        let suits_board =
            given.rule == self.world().rule && self.fits_board(given.pattern.bounds());
        let warnings = messages(&reading.warnings);
        self.notice =
            Some(Notice::Placing { warnings, whole: (!suits_board).then(|| Box::new(reading)) });
    }

    pub fn save_as(&mut self, path: PathBuf) {
        let (document, target) = (self.document().clone(), path.clone());
        self.in_background(
            Chore::Saving,
            move |_| format::save(&target, &document),
            move |workbench, saved| {
                workbench.notice = Some(match saved {
                    Ok(warnings) => {
                        workbench.remember(&path);
                        Notice::Saved { name: file_name(&path), warnings: messages(&warnings) }
                    }
                    Err(error) => Notice::CouldNotSave(error.message()),
                });
            },
        );
    }

    fn remember(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let recent = &mut self.settings.recent_files;
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(MOST_RECENT_FILES);
    }
}
