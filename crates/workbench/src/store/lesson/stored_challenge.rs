//! A page's challenge, as a lesson's file has it.

use crate::challenge::{Challenge, Goal};
use crate::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct StoredChallenge {
    #[serde(deserialize_with = "whole_goal")]
    goal: Goal,
    #[serde(default)]
    hint: String,
    min_cells: Option<u32>,
    max_cells: Option<u32>,
    area: Option<Area>,
    target: Option<Area>,
    avoid: Option<Area>,
    /// These two are the texts of pattern files.
    piece: Option<String>,
    solution: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Area {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

/// Serde would pass over a number beside a kind that has none.
fn whole_goal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Goal, D::Error> {
    let table = toml::Table::deserialize(deserializer)?;
    let goal = Goal::deserialize(table.clone()).map_err(Error::custom)?;
    match table.keys().find(|key| *key != "kind") {
        Some(key) if goal.number().is_none() => Err(Error::unknown_field(key, &["kind"])),
        _ => Ok(goal),
    }
}

impl Area {
    fn of(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }

    fn rect(self) -> Result<Rect, Message> {
        let Self { x, y, width, height } = self;
        let last = Point::new(x.saturating_add(width), y.saturating_add(height));
        let is_valid = width > 0
            && height > 0
            && [Point::new(x, y), last].iter().all(|&it| Rect::EVERYWHERE.contains(it));
        is_valid.then(|| Rect::new(x, y, width, height)).ok_or_else(|| {
            message!("an area of its challenge has no size, or lies outside every world")
        })
    }
}

impl StoredChallenge {
    pub fn of(
        challenge: &Challenge,
        write: impl Fn(&Pattern) -> Result<String, Message>,
    ) -> Result<Self, Message> {
        Ok(Self {
            goal: challenge.goal,
            hint: challenge.hint.clone(),
            min_cells: challenge.min_cells,
            max_cells: challenge.max_cells,
            area: challenge.area.map(Area::of),
            target: challenge.target.map(Area::of),
            avoid: challenge.avoid.map(Area::of),
            piece: challenge.piece.as_ref().map(&write).transpose()?,
            solution: challenge.solution.as_ref().map(&write).transpose()?,
        })
    }

    /// The pattern files in it.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.piece.iter().chain(&self.solution)
    }

    /// `next_cells` gives what has been read from each of `texts`, in order.
    pub fn with_cells(
        self,
        mut next_cells: impl FnMut() -> Result<Pattern, Message>,
    ) -> Result<Challenge, Message> {
        Ok(Challenge {
            goal: self.goal,
            hint: self.hint,
            min_cells: self.min_cells,
            max_cells: self.max_cells,
            area: self.area.map(Area::rect).transpose()?,
            target: self.target.map(Area::rect).transpose()?,
            avoid: self.avoid.map(Area::rect).transpose()?,
            piece: self.piece.map(|_| next_cells()).transpose()?,
            solution: self.solution.map(|_| next_cells()).transpose()?,
        })
    }
}
