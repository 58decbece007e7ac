//! Carries squares between the store and patterns, without unfolding what they share.

use super::base::Leaf;
use super::index::Id;
use super::lookup::Lookup;
use super::store::{EMPTY, MAX_PLANES, Store};
use crate::pattern::{Block, NODE_BYTES, Tree, block, branch, children, identity, leaf};
use crate::{Cancel, Cancelled, Options, Pattern, Stop};
use rustc_hash::FxHashMap;
use std::array;
use std::sync::Arc;

/// What one plane of one square takes once exported: its node, and its entry in a growing map.
pub const EXPORTED_BYTES: usize = NODE_BYTES + 64;
const SQUARES_BETWEEN_CHECKS: u64 = 4096;

/// Interns the square that is a pattern's frame, under a rule whose states take so many planes.
/// Gives its id, and how many branches the pattern has.
pub fn import<L: Leaf>(
    store: &mut Store<L>,
    planes: usize,
    pattern: &Pattern,
    options: Options,
    cancel: &Cancel,
) -> Result<(Id, u64), Stop> {
    // One plane is by far the commonest case, and worth code of its own.
    if planes == 1 {
        Importer::<L, 1>::import(store, pattern, options, cancel)
    } else {
        Importer::<L, MAX_PLANES>::import(store, pattern, options, cancel)
    }
}

struct Importer<'a, L, const PLANES: usize> {
    store: &'a mut Store<L>,
    options: Options,
    cancel: &'a Cancel,
    /// The squares that may be met again, by the identity of each plane.
    known: FxHashMap<[usize; PLANES], Id>,
    visited: u64,
}

impl<'a, L: Leaf, const PLANES: usize> Importer<'a, L, PLANES> {
    fn import(
        store: &'a mut Store<L>,
        pattern: &Pattern,
        options: Options,
        cancel: &'a Cancel,
    ) -> Result<(Id, u64), Stop> {
        let mut importer = Self { store, options, cancel, known: FxHashMap::default(), visited: 0 };
        let id = importer.square(pattern.level(), array::from_fn(|index| pattern.plane(index)))?;
        Ok((id, importer.visited))
    }

    fn square(&mut self, level: u32, planes: [&Tree; PLANES]) -> Result<Id, Stop> {
        let Some(node) = planes[0] else { return Ok(EMPTY) };
        if level == Block::LEVEL {
            let blocks: [Block; PLANES] = planes.map(|plane| *block(plane));
            return Ok(L::import(self.store, &blocks));
        }
        let key = (Arc::strong_count(node) > 1).then(|| planes.map(identity));
        if let Some(&id) = key.and_then(|key| self.known.get(&key)) {
            return Ok(id);
        }
        self.check_limits()?;
        let mut quadrants = [EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            *quadrant = self.square(level - 1, planes.map(|plane| &children(plane)[index]))?;
        }
        let id = self.store.layer(level).intern(&quadrants);
        if let Some(key) = key {
            self.known.insert(key, id);
        }
        Ok(id)
    }

    fn check_limits(&mut self) -> Result<(), Stop> {
        self.cancel.check()?;
        self.visited += 1;
        if self.visited.is_multiple_of(SQUARES_BETWEEN_CHECKS)
            && self.store.bytes() > self.options.memory_bytes()
        {
            return Err(self.options.out_of_memory().into());
        }
        Ok(())
    }
}

/// Makes trees of squares, and remembers them so that one snapshot shares nodes with the next.
#[derive(Default)]
pub struct Exporter {
    /// By plane, level and id.
    known: FxHashMap<(u8, u8, Id), Tree>,
    /// How many were known after the first export.
    baseline: usize,
}

impl Exporter {
    pub fn export(
        &mut self,
        store: &Store<impl Leaf>,
        planes: usize,
        level: u32,
        id: Id,
        cancel: &Cancel,
    ) -> Result<Vec<Tree>, Cancelled> {
        if self.known.len() > 3 * self.baseline + 10_000 {
            *self = Self::default();
        }
        let planes = (0..planes).map(|plane| self.tree(store, plane, level, id, cancel));
        let planes = planes.collect::<Result<_, _>>()?;
        if self.baseline == 0 {
            self.baseline = self.known.len();
        }
        Ok(planes)
    }

    /// The memory that the cached trees hold.
    pub fn bytes(&self) -> usize {
        self.known.len() * EXPORTED_BYTES
    }

    fn tree<L: Leaf>(
        &mut self,
        store: &Store<L>,
        plane: usize,
        level: u32,
        id: Id,
        cancel: &Cancel,
    ) -> Result<Tree, Cancelled> {
        let key = (plane as u8, level as u8, id);
        if id == EMPTY {
            return Ok(None);
        }
        if let Some(tree) = self.known.get(&key) {
            return Ok(tree.clone());
        }
        let tree = if level == Block::LEVEL {
            leaf(L::export(store, id, plane))
        } else {
            cancel.check()?;
            let mut quadrants = [None, None, None, None];
            for (tree, id) in quadrants.iter_mut().zip(store.branch(level, id).quadrants) {
                *tree = self.tree(store, plane, level - 1, id, cancel)?;
            }
            branch(quadrants)
        };
        self.known.insert(key, tree.clone());
        Ok(tree)
    }
}
