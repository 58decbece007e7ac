//! Why a cell in the picture of a row's history is, or will be, what it is.

use super::{Index, RowRule};
use crate::rule::wording::state_name;
use crate::{Explanation, Message, Point, World, message};

impl RowRule {
    /// A cell of the newest row is explained by what it makes, and any other by the row above it.
    pub(crate) fn explain(&self, world: &World, cell: Point, newest: i64) -> Explanation {
        let plain = |fate| Explanation { neighbours: Vec::new(), fate };
        if cell.y > newest + 1 || !world.topology.area().contains(cell) {
            return plain(message!("Rows are made one at a time, and this one is yet to come"));
        }
        let y = if cell.y == newest { newest } else { cell.y - 1 };
        let range = i64::from(self.range);
        let place = |x| world.topology.resolve(Point::new(x, y));
        let places: Vec<Option<Point>> = (cell.x - range..=cell.x + range).map(place).collect();
        let is_inverted = self.is_inverted(world.topology, world.generation);
        let state = |at: &Option<Point>| at.map_or(0, |at| world.pattern.state(at));
        let window: Vec<u8> = places.iter().map(|at| state(at) ^ u8::from(is_inverted)).collect();
        let has_background = world.has_living_background();

        let fate = if cell.y < newest {
            let is_made = y >= world.topology.area().y
                && !has_background
                && self.state_below(&window) == world.pattern.state(cell);
            if !is_made {
                return plain(message!("Only the lowest row makes the next, so this one stays"));
            }
            message!("Above it, {0}: so it is {1}", self.listed(&window), self.outcome(&window))
        } else if cell.y == newest {
            message!(
                "Here, {0}: the cell below will be {1}",
                self.listed(&window),
                self.outcome(&window)
            )
        } else {
            self.describe_cell_below(&window)
        };
        let fate = match has_background {
            true => message!("{0}. Cells show where they differ from empty space", fate),
            false => fate,
        };
        Explanation { neighbours: places.into_iter().flatten().collect(), fate }
    }

    pub(super) fn describe_cell_below(&self, window: &[u8]) -> Message {
        message!("Above it, {0}: it will be {1}", self.listed(window), self.outcome(window))
    }

    fn outcome(&self, window: &[u8]) -> Message {
        state_name(self.state_below(window), self.states)
    }

    /// What the rule sees of some cells.
    fn listed(&self, window: &[u8]) -> Message {
        let name = |&state: &u8| state_name(state, self.states);
        let Index::Totalistic { counts_itself } = self.index else {
            let later = window[1..].iter().map(name);
            return later.fold(name(&window[0]), |all, next| message!("{0}, {1}", all, next));
        };
        let own = window[self.range as usize];
        let living = window.iter().filter(|&&state| state == 1).count();
        let count = (living - usize::from(own == 1 && !counts_itself)) as u64;
        message!("the middle cell is {0} and the count is {1}", name(&own), count)
    }
}
