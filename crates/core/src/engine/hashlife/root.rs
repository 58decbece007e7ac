//! The square that holds a whole world.

use super::MIN_ROOT_LEVEL;
use super::base::Leaf;
use super::evolve::middle;
use super::index::Id;
use super::lookup::Lookup;
use super::store::{EMPTY, Store};

/// A square around the engine's centre.
#[derive(Clone, Copy, PartialEq)]
pub struct Root {
    pub level: u32,
    /// The world is their union. The second is empty unless streams are being kept apart.
    pub trees: [Id; 2],
}

impl Root {
    pub fn of(level: u32, id: Id) -> Self {
        Self { level, trees: [id, EMPTY] }
    }

    /// The same cells with empty space around them, one level up.
    pub fn padded(self, store: &mut Store<impl Leaf>) -> Self {
        let trees = self.trees.map(|id| {
            let quadrants = store.branch(self.level, id).quadrants;
            let padded = std::array::from_fn(|index| {
                let mut corner = [EMPTY; 4];
                corner[3 - index] = quadrants[index];
                store.layer(self.level).intern(&corner)
            });
            store.layer(self.level + 1).intern(&padded)
        });
        Self { level: self.level + 1, trees }
    }

    /// The smallest root with the same cells.
    pub fn trimmed(mut self, store: &mut Store<impl Leaf>) -> Self {
        while self.level > MIN_ROOT_LEVEL {
            let level = self.level - 1;
            let quadrants = self.trees.map(|id| store.branch(self.level, id).quadrants);
            let has_outer_cells = |(index, &id): (usize, &Id)| {
                let sixteenths = store.branch(level, id).quadrants;
                (0..4).any(|part| index % 4 + part != 3 && sixteenths[part] != EMPTY)
            };
            if quadrants.as_flattened().iter().enumerate().any(has_outer_cells) {
                break;
            }
            self = Self { level, trees: quadrants.map(|four| middle(store, level, four)) };
        }
        self
    }
}
