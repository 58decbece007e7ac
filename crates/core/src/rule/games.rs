//! Rules that have names.

use super::{RandomStart, Rule};
use crate::{Message, shortened};
use std::sync::OnceLock;

/// A named rule.
#[derive(Debug)]
pub struct Game {
    /// Its English name.
    pub name: &'static str,
    /// Its rule, as that prints.
    pub spelling: &'static str,
    /// Whether it is in the Game list, and not only in the gallery of all games.
    pub is_featured: bool,
    /// The name of the group that begins with this game.
    pub heading: Option<&'static str>,
    /// What the list says under the name.
    pub note: Option<&'static str>,
    /// What the form says of it, where its family's description would be too general or too long.
    sentence: Option<&'static str>,
    /// A livelier start than its family's.
    start: Option<&'static RandomStart>,
}

impl Game {
    /// The rule that it names.
    pub fn rule(&self) -> Rule {
        self.spelling.parse().expect("every game's spelling is tested")
    }

    const fn featured(self) -> Self {
        Self { is_featured: true, ..self }
    }

    const fn heading(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    const fn noting(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }

    const fn saying(self, sentence: &'static str) -> Self {
        Self { sentence: Some(sentence), ..self }
    }

    const fn starting(self, start: &'static RandomStart) -> Self {
        Self { start: Some(start), ..self }
    }
}

const fn game(name: &'static str, spelling: &'static str) -> Game {
    Game {
        name,
        spelling,
        is_featured: false,
        heading: None,
        note: None,
        sentence: None,
        start: None,
    }
}

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// As Langton drew it in 1984.
const LOOPS: RandomStart = RandomStart::Figures {
    bodies: &[
        ".8B$BAG.AD.ADB$B.6B.B$BGB4.BAB$BAB4.BAB$B.B4.BAB$BGB4.BAB$BA6BA5B$B.GA.GA.G5AB$.13B!",
    ],
    copies: 1..=2,
};

/// The games on offer, in the order they are listed.
pub const GAMES: &[Game] = &[
    game("Life", "B3/S23").featured(),
    game("Seeds", "B2/S").featured(),
    game("High Life", "B36/S23").featured(),
    game("Life Without Death", "B3/S012345678").featured(),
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
    game("Brian's Brain", "/2/3").featured().heading("With many shades"),
    game("Star Wars", "345/2/4"),
    game("Lenia", "Lenia,R13,T10,M0.15,S0.015")
        .saying("Cells grow and fade smoothly, and creatures swim.")
        .featured(),
    game("Cyclic spirals", "R3/T5/C8/NM")
        .saying("Each colour eats the one before, and noise curls into spirals.")
        .featured(),
    game("Hexagonal Life", "B2/S34H")
        .heading("With other neighbours")
        .saying("On a honeycomb: born with 2, survives with 3 or 4."),
    game("Bugs", BOSCO)
        .saying("Cells count a wide square, so blobs crawl like bugs.")
        .starting(&RandomStart::Blobs { side: 4, density: 0.45 }),
    game("Critters", "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0")
        .saying("Cells hop and bounce, and none is ever lost."),
    game("WireWorld", "WireWorld")
        .featured()
        .heading("Machines")
        .saying("Electrons run along the wires that you draw.")
        .starting(&RandomStart::Circuit { head: 1, tail: 2, wire: 3 }),
    game("Langton's Loops", "Langtons-Loops")
        .saying("Loops grow arms, and build copies of themselves.")
        .starting(&LOOPS),
    game("Langton's Ant", "Langtons-Ant")
        .featured()
        .heading("Ants")
        .saying("An ant turns right on empty cells, left on full ones."),
    game("Ant LLRR", "LangtonsAnt_LLRR").saying("With four colours, an ant paints a mirror image."),
    game("Ant LRRRRRLLR", "LangtonsAnt_LRRRRRLLR")
        .saying("With nine colours, an ant paves a growing square."),
    game("Rule 30", "Rule 30")
        .featured()
        .heading("Row by row")
        .saying("Each row makes the next, and order turns to chaos."),
    game("Rule 110", "Rule 110").saying("Each row makes the next, and shapes drift and crash."),
    game("Seeds, survivors too", "B2/S2").heading("As some textbooks word them").noting(
        "“A cell with 2 neighbours is alive next”, even if it is alive now. In Seeds it would die.",
    ),
    game("High Life, survive on two", "B36/S2").noting(
        "“A living cell survives with 2 neighbours”, and no more. In High Life, 3 would do too.",
    ),
];

/// Other names that files use.
const ALIASES: &[Game] = &[
    game("Bosco's Rule", BOSCO),
    game("Bosco", BOSCO),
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
    // Each is built only when it is asked about.
    static RULES: [OnceLock<Rule>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];
    let place = GAMES.iter().position(|game| game.spelling == rule.definition().spelling)?;
    // A rule file may have a game's name, and be something else.
    (RULES[place].get_or_init(|| GAMES[place].rule()) == rule).then_some(place)
}

/// A rule in a plain sentence or two.
pub fn game_sentence(rule: &Rule) -> Message {
    match place_among_games(rule).and_then(|place| GAMES[place].sentence) {
        Some(sentence) => Message::Template(sentence, Vec::new()),
        None => rule.definition().describe(),
    }
}

/// What Random makes in a rule.
pub fn random_start(rule: &Rule) -> RandomStart {
    let game = rule.base_of_marks().unwrap_or_else(|| rule.clone());
    let own = place_among_games(&game).and_then(|place| GAMES[place].start);
    own.unwrap_or(&rule.definition().random_start).clone()
}

/// A game's name, or the spelling of a rule that has none.
pub fn game_name(rule: &Rule) -> Message {
    match (place_among_games(rule), rule.ants()) {
        (Some(place), _) => Message::Template(GAMES[place].name, Vec::new()),
        (None, Some(ants)) => ants.name(),
        (None, None) => match rule.lenia() {
            Some(lenia) => lenia.name(),
            None => Message::Verbatim(shortened(&rule.to_string())),
        },
    }
}

/// The rule that LifeViewer means by a game's name, if that is another rule.
pub fn meaning_in_lifeviewer(name: &str) -> Option<Rule> {
    name.trim().eq_ignore_ascii_case("Bugs").then(|| "B3567/S15678".parse().ok())?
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
    let mut known = GAMES.iter().chain(ALIASES);
    known.find(|game| letters(game.name).eq(letters(name))).map(|game| game.spelling)
}
