//! The shelves that the Library's patterns are sorted onto.

use super::Library;
use crate::prelude::*;
use crate::store::Entry;
use lifeforms_analysis::{Category, Classic, classics};
use lifeforms_core::GAMES;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shelf {
    /// The most famous classics.
    #[default]
    StartHere,
    AllClassics,
    Favourites,
    /// It has lessons in place of patterns.
    Lessons,
    /// One of the user's folders or a folder within it, with all that lies below.
    Folder(PathBuf),
    Kind(Category),
    Game(Rule),
}

/// A pattern on a shelf.
#[derive(Clone)]
pub enum Listed {
    Classic(&'static Classic),
    File(Arc<Entry>),
}

impl Listed {
    /// Whether its cells are known to be there, and quick to read.
    pub fn can_be_played(&self) -> bool {
        match self {
            Self::Classic(_) => true,
            Self::File(entry) => entry.preview.is_ok(),
        }
    }
}

impl Shelf {
    /// A shelf for each kind of classic.
    pub fn kinds() -> impl Iterator<Item = Self> {
        Category::ALL.into_iter().map(Self::Kind)
    }

    /// A shelf for each game that has a classic.
    pub fn games() -> impl Iterator<Item = Self> {
        let shelves = GAMES.iter().map(|game| Self::Game(game.rule()));
        shelves.filter(|shelf| classics().iter().any(|it| shelf.has_classic(it)))
    }

    fn has_classic(&self, classic: &Classic) -> bool {
        match self {
            Self::StartHere => classic.is_famous,
            Self::AllClassics => true,
            Self::Kind(category) => classic.category == *category,
            Self::Game(rule) => classic.rule() == rule,
            Self::Favourites | Self::Lessons | Self::Folder(_) => false,
        }
    }

    pub fn patterns(&self, library: &Library) -> Vec<Listed> {
        match self {
            Self::Favourites => library.favourites().iter().cloned().map(Listed::File).collect(),
            Self::Folder(path) => {
                let files = library.folder_holding(path).into_iter().flat_map(|it| &*it.listing);
                let within = files.filter(|entry| entry.path.starts_with(path));
                within.cloned().map(Listed::File).collect()
            }
            _ => {
                let classics = classics().iter();
                classics.filter(|classic| self.has_classic(classic)).map(Listed::Classic).collect()
            }
        }
    }
}
