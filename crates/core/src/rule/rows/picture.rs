//! A world as the picture of a row's history.
//!
//! The newest row is the lowest that has cells, so it is wherever the user last drew lowest. Cells
//! cannot show that the rule has made an empty row below that one, so the world remembers it. There
//! is never a second: an empty row either makes a full one, or is the end of the picture.

use super::is_endless;
use crate::{Pattern, Point, Rect, Topology, World};

impl World {
    /// The row that makes the next, in a rule of rows. On an empty board it is the top one.
    pub fn newest_row(&self) -> Option<i64> {
        self.rule.row_rule()?;
        Some(match self.pattern.bounds() {
            Some(bounds) => bounds.bottom() - 1 + i64::from(self.ends_in_empty_row),
            None if self.topology.size().1 == 0 => 0,
            None => self.topology.area().y,
        })
    }

    /// The newest row in a world that is one cell high, where each generation replaces the last.
    pub fn newest_row_alone(&self) -> Option<Self> {
        let y = self.newest_row()?;
        let line = Topology::sized(self.topology.size().0, 1, self.topology.wraps());
        let cells = self.pattern.cropped(whole_row(y)).translated(Point::new(0, -y));
        Some(Self::new(&cells, self.rule.clone(), line).at_generation(self.generation))
    }

    /// Whether the newest row is an empty one below the lowest cells.
    pub fn ends_in_empty_row(&self) -> bool {
        self.ends_in_empty_row
    }

    /// The same world, told whether it [ends in an empty row](Self::ends_in_empty_row), if it can.
    pub fn ending_in_empty_row(self, is_so: bool) -> Self {
        let has_room = |bounds: Rect| bounds.bottom() < self.topology.area().bottom();
        let ends_in_empty_row =
            is_so && self.rule.row_rule().is_some() && self.pattern.bounds().is_some_and(has_room);
        Self { ends_in_empty_row, ..self }
    }

    /// Whether an edit leaves an empty newest row as it is. Drawing in the row above revives that.
    pub(crate) fn keeps_empty_row_with(&self, edited: &Pattern) -> bool {
        let lowest_row =
            |cells: &Pattern| Some(cells.cropped(whole_row(cells.bounds()?.bottom() - 1)));
        self.ends_in_empty_row && lowest_row(&self.pattern) == lowest_row(edited)
    }

    /// Whether the rule will never make another cell, because none is left to make it from.
    pub fn has_died_out(&self) -> bool {
        let revives = self.rule.row_rule().is_some_and(|rule| rule.fills_empty_row());
        (self.pattern.is_empty() || self.ends_in_empty_row)
            && (!revives || is_endless(self.topology))
    }

    /// Whether the rule fills an endless row, so that cells mark where they differ from empty space.
    pub fn has_living_background(&self) -> bool {
        is_endless(self.topology) && self.rule.row_rule().is_some_and(|it| it.fills_empty_row())
    }

    /// Generation 0, or else the first from which the rule would step these cells as it does now.
    pub fn first_generation_alike(&self) -> u64 {
        match self.rule.row_rule() {
            Some(rule) => rule.is_inverted(self.topology, self.generation).into(),
            None => self.rule.time_at(self.generation),
        }
    }
}

/// Every cell of a row.
pub(crate) fn whole_row(y: i64) -> Rect {
    Rect { y, height: 1, ..Rect::EVERYWHERE }
}
