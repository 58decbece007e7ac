//! The classic patterns that are built in. `assets/library/README.md` describes their files.

mod show;

pub use show::{Show, area_covered};

use lifeforms_core::{Cancel, Point, Rule, Simulation, Topology, World};
use lifeforms_format::{self as format, Document};
use serde::Deserialize;
use show::Claim;
use std::sync::LazyLock;

/// In the order they are shown. The first holds the most famous.
const FILES: [&str; 12] = [
    include_str!("../../../../assets/library/famous.toml"),
    include_str!("../../../../assets/library/spaceships.toml"),
    include_str!("../../../../assets/library/guns-and-puffers.toml"),
    include_str!("../../../../assets/library/oscillators.toml"),
    include_str!("../../../../assets/library/methuselahs.toml"),
    include_str!("../../../../assets/library/still-lifes.toml"),
    include_str!("../../../../assets/library/circuit-parts.toml"),
    include_str!("../../../../assets/library/other-games.toml"),
    include_str!("../../../../assets/library/lenia.toml"),
    include_str!("../../../../assets/library/spirals.toml"),
    include_str!("../../../../assets/library/other-automata.toml"),
    include_str!("../../../../assets/library/ants.toml"),
];

/// Every built-in pattern, the most famous first.
pub fn classics() -> &'static [Classic] {
    static CLASSICS: LazyLock<Vec<Classic>> = LazyLock::new(|| {
        let files = FILES.map(|text| toml::from_str::<File>(text).expect("every file is tested"));
        let mut classics = Vec::new();
        for (index, file) in files.into_iter().enumerate() {
            classics.extend(file.classic.into_iter().map(|entry| entry.into_classic(index == 0)));
        }
        classics
    });
    &CLASSICS
}

/// A well-known pattern.
#[derive(Debug)]
pub struct Classic {
    /// In English. No two have the same.
    pub name: String,
    /// The shelf that it is on.
    pub category: Category,
    /// Who found it and when, as far as either is known: "Bill Gosper, 1970".
    pub credit: String,
    /// A sentence or two on what it does.
    pub about: String,
    /// Whether it is among the few that are shown first.
    pub is_famous: bool,
    /// Whether an empty board in its game offers it as an example.
    pub is_example: bool,
    claim: Claim,
    world: World,
    /// The generation that its card shows.
    pictured_at: u64,
}

impl Classic {
    /// What is added to a board. An eater is shown with a glider to eat, which this leaves out.
    pub fn stamp(&self) -> Document {
        const GENERATIONS_TO_EAT: u64 = 100;
        match self.category {
            Category::Eater => Document::new(self.after(GENERATIONS_TO_EAT).at_generation(0)),
            _ => self.document(),
        }
    }

    /// What its card shows. A start of one cell or one row says little, so that is run for a while.
    pub fn portrait(&self) -> World {
        if self.pictured_at == 0 { self.world.clone() } else { self.after(self.pictured_at) }
    }

    fn after(&self, generations: u64) -> World {
        let later = Simulation::new(self.world.clone()).run_for(generations, &Cancel::never());
        later.unwrap_or_else(|_| self.world.clone())
    }

    /// The game that it belongs to.
    pub fn rule(&self) -> &Rule {
        self.world.rule()
    }

    /// The pattern, centred in the game and the world that it needs.
    pub fn document(&self) -> Document {
        Document {
            world: self.world.clone(),
            name: self.name.clone(),
            author: self.credit.clone(),
            comments: self.about.clone(),
        }
    }
}

/// What a classic does. [`ObjectKind`](crate::ObjectKind) explains the kinds that it shares.
#[expect(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    StillLife,
    Eater,
    CircuitPart,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
    Breeder,
    Growth,
    Replicator,
    Ladder,
    Creature,
}

impl Category {
    /// The simplest first.
    pub const ALL: [Self; 13] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Gun,
        Self::Puffer,
        Self::Methuselah,
        Self::Eater,
        Self::CircuitPart,
        Self::Breeder,
        Self::Growth,
        Self::Replicator,
        Self::Ladder,
        Self::Creature,
    ];
}

#[derive(Deserialize)]
struct File {
    classic: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    category: Category,
    #[serde(default)]
    credit: String,
    about: String,
    game: Option<String>,
    /// A grid or "infinite". If left out, it is the round board that the window opens with.
    world: Option<String>,
    /// Where the top-left corner of the cells lies, if they are not centred.
    corner: Option<[i64; 2]>,
    #[serde(default, rename = "pictured-at")]
    pictured_at: u64,
    #[serde(default, rename = "is-example")]
    is_example: bool,
    claim: Claim,
    cells: String,
}

impl Entry {
    fn into_classic(self, is_famous: bool) -> Classic {
        let rule = self.game.map_or(Ok(Rule::life()), |game| game.parse());
        let rule = rule.expect("every game is tested");
        let rle = format!("x = 0, y = 0, rule = {rule}\n{}", self.cells);
        let read = format::read(rle.as_bytes()).expect("every pattern is tested").document.world;
        let topology = match self.world.as_deref() {
            None => Topology::CLASSIC,
            Some("infinite") => Topology::INFINITE,
            Some(grid) => grid.parse().expect("every world is tested"),
        };
        let cells = match self.corner {
            Some([x, y]) => read.pattern().translated(Point::new(x, y)),
            None => read.centred_cells(),
        };
        Classic {
            name: self.name,
            category: self.category,
            credit: self.credit,
            about: self.about,
            is_famous,
            is_example: self.is_example,
            claim: self.claim,
            pictured_at: self.pictured_at,
            world: World::new(&cells, rule, topology),
        }
    }
}

#[cfg(test)]
mod tests;
