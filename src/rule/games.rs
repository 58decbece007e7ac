//! Rules that have names.

use super::Rule;
use crate::message::{Message, shortened};
use std::sync::LazyLock;

/// A named rule.
#[derive(Debug)]
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub struct Game {
    pub name: &'static str,
    pub spelling: &'static str,
    /// In the list of games, the name of the group that begins with this one.
    pub heading: Option<&'static str>,
    /// What the list says under the name.
    pub note: Option<&'static str>,
}

impl Game {
    pub fn rule(&self) -> Rule {
        self.spelling.parse().expect("every game's spelling is tested")
    }

    const fn heading(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    const fn noting(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }
}

const fn game(name: &'static str, spelling: &'static str) -> Game {
    Game { name, spelling, heading: None, note: None }
}

/// The games on offer, in the order they are listed.
pub const GAMES: [Game; 18] = [
    game("Life", "B3/S23"),
    game("Seeds", "B2/S"),
    game("High Life", "B36/S23"),
    game("Life Without Death", "B3/S012345678"),
    game("Day & Night", "B3678/S34678").heading("Relatives of Life"),
    game("Morley", "B368/S245"),
    game("2x2", "B36/S125"),
    game("34 Life", "B34/S34"),
    game("tlife", "B3/S2-i34q"),
    game("Maze", "B3/S12345").heading("Growths and textures"),
    game("Coral", "B3/S45678"),
    game("Diamoeba", "B35678/S5678"),
    game("Anneal", "B4678/S35678"),
    game("Replicator", "B1357/S1357"),
    game("Brian's Brain", "/2/3").heading("With cells that fade"),
    game("Star Wars", "345/2/4"),
    game("Seeds, survivors too", "B2/S2").heading("As some textbooks word them").noting(
        "“A cell with 2 neighbours is alive next”, even if it is alive now. In Seeds it would die.",
    ),
    game("High Life, survive on two", "B36/S2").noting(
        "“A living cell survives with 2 neighbours”, and no more. In High Life, 3 would do too.",
    ),
];

/// Other names that files use.
const ALIASES: [Game; 36] = [
    game("Conway", "B3/S23"),
    game("Conway's Life", "B3/S23"),
    game("Conway's Game of Life", "B3/S23"),
    game("Game of Life", "B3/S23"),
    game("Day and Night", "B3678/S34678"),
    game("Move", "B368/S245"),
    game("LWoD", "B3/S012345678"),
    game("Mazectric", "B3/S1234"),
    game("DryLife", "B37/S23"),
    game("Pedestrian Life", "B38/S23"),
    game("Live Free or Die", "B2/S0"),
    game("Conway++", "B3/S234c"),
    game("LeapLife", "B2n3/S23-q"),
    game("Just Friends", "B2-a/S12"),
    game("DotLife", "B3/S023"),
    game("EightLife", "B3/S238"),
    game("HoneyLife", "B38/S238"),
    game("LowLife", "B3/S13"),
    game("LowDeath", "B368/S238"),
    game("Long Life", "B345/S5"),
    game("Pseudo Life", "B357/S238"),
    game("Grounded Life", "B35/S23"),
    game("AntiLife", "B0123478/S01234678"),
    game("Amoeba", "B357/S1358"),
    game("Assimilation", "B345/S4567"),
    game("Coagulations", "B378/S235678"),
    game("Flakes", "B3/S012345678"),
    game("Flock", "B3/S12"),
    game("Fredkin", "B1357/S02468"),
    game("Gnarl", "B1/S1"),
    game("Holstein", "B35678/S4678"),
    game("Persian Rug", "B234/S"),
    game("Serviettes", "B234/S"),
    game("Stains", "B3678/S235678"),
    game("Vote", "B5678/S45678"),
    game("Walled Cities", "B45678/S2345"),
];

/// Where a rule comes in `GAMES`, if it is there.
pub fn place_among_games(rule: &Rule) -> Option<usize> {
    static RULES: LazyLock<[Rule; GAMES.len()]> = LazyLock::new(|| GAMES.map(|game| game.rule()));
    RULES.iter().position(|known| known == rule)
}

/// A game's name, or the spelling of a rule that has none.
pub fn game_name(rule: &Rule) -> Message {
    match place_among_games(rule) {
        Some(place) => Message::Template(GAMES[place].name, Vec::new()),
        None => Message::Verbatim(shortened(&rule.to_string())),
    }
}

/// The rule string for a name, whatever its case, spaces and mere punctuation.
///
/// A plus, a star or a final minus makes another name: Conway++ and Conway-- are not Conway.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let (stem, minuses) = name.split_at(name.trim_end_matches('-').len());
        let kept = stem.chars().filter(|&c| c.is_alphanumeric() || c == '+' || c == '*');
        kept.chain(minuses.chars()).map(|c| c.to_ascii_lowercase())
    }
    let mut known = GAMES.iter().chain(&ALIASES);
    known.find(|game| letters(game.name).eq(letters(name))).map(|game| game.spelling)
}
