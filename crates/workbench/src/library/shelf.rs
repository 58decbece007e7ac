//! The shelves that the Library's patterns are sorted onto.

use super::Library;
use crate::prelude::*;
use crate::store::Entry;
use lifeforms_analysis::{Category, Classic, classics};
use lifeforms_core::GAMES;
use lifeforms_core::rule::ants::Ants;
use std::sync::LazyLock;

/// A game needs so many classics for a shelf of its own.
const MIN_ON_GAME_SHELF: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shelf {
    /// The most famous classics.
    #[default]
    StartHere,
    AllClassics,
    Favourites,
    /// One of the user's folders or a folder within it, with all that lies below.
    Folder(PathBuf),
    Kind(Category),
    Game(Rule),
    /// The games that have too few classics for a shelf each.
    OtherGames,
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

    /// A shelf for each game that has several classics, and one for the rest.
    pub fn games() -> impl Iterator<Item = Self> {
        let games = GAMES.iter().map(|game| game.rule());
        games.filter(has_own_shelf).map(Self::Game).chain([Self::OtherGames])
    }

    fn has_classic(&self, classic: &Classic) -> bool {
        match self {
            Self::StartHere => classic.is_famous,
            Self::AllClassics => true,
            Self::Kind(category) => classic.category == *category,
            Self::Game(rule) => game_of(classic).is_same_game_as(rule),
            Self::OtherGames => !has_own_shelf(&game_of(classic)),
            Self::Favourites | Self::Folder(_) => false,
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

/// Ants of all colours stand with Langton's.
fn game_of(classic: &Classic) -> Rule {
    static LANGTONS_ANT: LazyLock<Rule> = LazyLock::new(Ants::langtons);
    if classic.rule().ants().is_some() { LANGTONS_ANT.clone() } else { classic.rule().clone() }
}

fn has_own_shelf(rule: &Rule) -> bool {
    classics().iter().filter(|classic| game_of(classic).is_same_game_as(rule)).count()
        >= MIN_ON_GAME_SHELF
}
