//! Reads and replaces `board.toml`, without ever writing over the only copy of a drawing.

use super::open_file::Stamp;
use super::tabs::folder_of_tab;
use super::versioned::Versioned;
use super::{LastBoard, LastView, Lock, Problem, RecentBoards, VersionedFile};
use crate::history::{Drawings, Summary};
use crate::prelude::*;
use std::fs;

pub struct BoardFile {
    config: PathBuf,
    file: VersionedFile<LastBoard>,
    recent: RecentBoards,
    /// The file as this program last read or wrote it. If it differs, another copy has been at it.
    known: Option<Stamp>,
    added: Added,
}

/// What has happened to `recent/`.
#[derive(Default)]
pub struct Added {
    /// How many of the replaced boards, from the first on, have been dealt with.
    pub boards: usize,
    /// Whether a drawing was too large for it.
    pub left_one_out: bool,
}

impl BoardFile {
    pub(crate) fn of_tab(config: &Path, number: u32) -> Self {
        Self {
            config: config.to_owned(),
            file: VersionedFile::in_config(&folder_of_tab(config, number)),
            recent: RecentBoards::in_config(config),
            known: None,
            added: Added::default(),
        }
    }

    /// The stored board, once any other copy of the program has finished saving it.
    pub(crate) fn load(&mut self) -> Result<Option<LastBoard>, Problem> {
        let _lock = Lock::Board.wait_for(&self.config);
        let board = self.file.load()?;
        self.known = Stamp::of(&self.file.path);
        Ok(board)
    }

    /// Puts replaced drawings in `recent/`, and only then stores the board.
    pub fn save(&mut self, replaced: &[Drawings], board: Summary) -> Result<(), Problem> {
        let _lock = Lock::Board.wait_for(&self.config);
        self.keep(replaced)?;
        self.file.save(&board.into())?;
        self.known = Stamp::of(&self.file.path);
        Ok(())
    }

    /// Puts replaced drawings in `recent/`, and only then removes the board and its view.
    pub fn remove(&mut self, replaced: &[Drawings]) -> Result<(), Problem> {
        let _lock = Lock::Board.wait_for(&self.config);
        self.keep(replaced)?;
        let path = &self.file.path;
        if path.exists() {
            fs::remove_file(path).map_err(FileError::at(path))?;
        }
        // What is left does no harm, and a folder that holds anything else stays.
        _ = fs::remove_file(path.with_file_name(LastView::FILE_NAME));
        _ = fs::remove_dir(path.with_file_name(""));
        Ok(())
    }

    fn keep(&mut self, replaced: &[Drawings]) -> Result<(), Problem> {
        self.rescue_other_board()?;
        for drawings in replaced {
            self.added.left_one_out |= !self.recent.add(drawings)?;
            self.added.boards += 1;
        }
        Ok(())
    }

    /// What the saves since the last call have added to `recent/`.
    pub(crate) fn take_added(&mut self) -> Added {
        std::mem::take(&mut self.added)
    }

    /// Moves the drawings of a board that this program has not seen to `recent/`.
    fn rescue_other_board(&mut self) -> Result<(), Problem> {
        let stamp = Stamp::of(&self.file.path);
        if stamp == self.known {
            return Ok(());
        }
        if let Some(board) = self.file.load_to_replace()? {
            // Two copies at work would otherwise fill the folder with stages of one drawing.
            self.recent.add(&Summary::from(board).drawings().provisional())?;
        }
        self.known = stamp;
        Ok(())
    }
}
