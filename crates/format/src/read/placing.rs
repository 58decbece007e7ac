//! Puts what was read into the game and the world that the user asks for.

use crate::{ReadOptions, Reading, Warning, split_rule_path};
use lifeforms_core::{
    MAX_SIDE, Message, Pattern, Point, Rect, Rule, Topology, Worded, World, message,
};

/// How the user would have a grid differ from the one that is stated.
#[derive(Clone, Copy, Debug, Default)]
pub struct GridChoice {
    /// Width and height, with zero for an endless side.
    pub size: Option<(u32, u32)>,
    /// Whether the edges join. With no size, a grid of cells keeps its own.
    pub wraps: Option<bool>,
    /// Where rows grow downward, they get room for so many.
    pub generations: Option<u64>,
}

/// Why there is no such world.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum PlacingError {
    /// Edges were asked for, but nothing gives a size.
    NoSize,
    /// The grid is too large, or does not suit the rule.
    Refused(#[from] Message),
}

impl Worded for PlacingError {
    fn message(&self) -> Message {
        match self {
            Self::NoSize => message!("the infinite plane has no edges"),
            Self::Refused(cause) => cause.clone(),
        }
    }
}

impl ReadOptions {
    /// The same, for cells that will run in a rule as a user typed it.
    ///
    /// If that gives a rule file, the pattern may name that one too.
    pub fn for_game(mut self, rule: &str) -> Result<Self, Message> {
        if let Some((path, _)) = split_rule_path(rule) {
            self.rules.add_path(path)?;
        }
        // A rule that is not found here may yet be one that the pattern carries.
        self.game = self.rules.rule_and_grid(rule).ok().map(|(game, _)| game);
        Ok(self)
    }

    /// The rule that a user typed in place of a world's, and its grid or else that world's.
    pub fn rule_instead_of(&self, given: &World, rule: &str) -> Result<(Rule, Topology), Message> {
        let (rule, grid) = self.rules.clone().knowing(given.rule()).rule_and_grid(rule)?;
        Ok((rule, grid.unwrap_or(given.topology())))
    }
}

impl Reading {
    /// The width and height of a world that is just as large as its grid of cells, if it has one.
    pub fn frame_size(&self) -> Result<Option<(u32, u32)>, Message> {
        self.frame.map(size_of_world).transpose()
    }

    /// The rows that a rule will add to, with their dead margins, unless they have a world already.
    fn start_of_rows(&self, rule: &Rule) -> Option<Rect> {
        let given = &self.document.world;
        if rule.row_rule().is_none() {
            return self.frame.filter(|frame| rule.adds_rows() && frame.height == 1);
        }
        let start = self.frame.or(self.stated_area).or(given.pattern().bounds());
        start.filter(|_| given.topology().is_infinite())
    }

    /// The cells of `start` in the middle of a grid's top rows, unless they would not all fit there.
    fn pattern_at_top(&self, start: Rect, grid: Topology) -> Pattern {
        let top = if grid.size().1 == 0 { 0 } else { grid.area().y };
        let offset = Point::new(-start.centre().x, top - start.y);
        if grid.area().encloses(start.translated(offset)) {
            self.document.world.pattern().translated(offset)
        } else {
            self.pattern_in(grid)
        }
    }

    /// The cells under a rule and on a grid, with a warning if some of them do not fit those.
    pub fn world_in(
        &self,
        rule: Rule,
        stated: Topology,
        choice: GridChoice,
    ) -> Result<(World, Option<Warning>), PlacingError> {
        let given = &self.document.world;
        let takes_frame = choice.wraps.is_some() && choice.size.is_none() && stated.is_infinite();
        let start_of_rows =
            self.start_of_rows(&rule).filter(|_| takes_frame || rule.row_rule().is_some());
        let board_size = match start_of_rows {
            _ if !takes_frame => None,
            Some(start) => Some(room_for_rows(start, choice.generations)?),
            None => self.frame_size()?,
        };
        let (width, height) = choice.size.or(board_size).unwrap_or(stated.size());
        let topology = match choice.wraps {
            None if (width, height) == stated.size() => stated,
            Some(_) if (width, height) == (0, 0) => return Err(PlacingError::NoSize),
            wraps => Topology::sized(width, height, wraps.unwrap_or(stated.wraps())),
        };
        rule.definition().check_grid(topology)?;
        let mut pattern = match start_of_rows.filter(|_| !topology.is_infinite()) {
            Some(start) => self.pattern_at_top(start, topology),
            None => self.pattern_in(topology),
        };
        if given.rule().lenia().is_some() != rule.lenia().is_some() {
            pattern =
                given.in_plane().with_pattern(&pattern).with_rule(rule.clone()).pattern().clone();
        } else if given.rule().has_marks() && !rule.has_marks() {
            pattern = pattern.odd_cells();
        }
        let world = World::new(&pattern, rule, topology)
            .at_generation(given.generation())
            .ending_in_empty_row(given.ends_in_empty_row());
        let dropped = pattern.population() - world.pattern().population();
        let warning = (dropped > 0).then(|| {
            let rule = world.rule_with_grid();
            Warning(message!("{0} of the cells do not fit {1}, and were dropped", dropped, rule))
        });
        Ok((world, warning))
    }
}

fn size_of_world(frame: Rect) -> Result<(u32, u32), Message> {
    if frame.width.max(frame.height) > MAX_SIDE.into() {
        return Err(message!("the grid is too large: a world's side may be {0}", MAX_SIDE));
    }
    Ok((frame.width as u32, frame.height as u32))
}

/// A world as wide as some rows, with one more for each generation. A height of 0 is endless.
fn room_for_rows(start: Rect, generations: Option<u64>) -> Result<(u32, u32), Message> {
    let (width, rows) = size_of_world(start)?;
    let generations = generations.filter(|&n| n <= (MAX_SIDE - rows).into());
    Ok((width, generations.map_or(0, |n| rows + n as u32)))
}
