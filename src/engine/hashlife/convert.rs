//! Carries squares between the store and patterns, without unfolding what they share.

use super::index::Id;
use super::store::{EMPTY, FIRST_LEVEL, MAX_PLANES, Store};
use crate::pattern::{Block, Tree, block, branch, children, identity, leaf};
use rustc_hash::FxHashMap;
use std::{array, sync::Arc};

/// Interns the square whose planes are these trees.
pub fn import(store: &mut Store, level: u32, planes: &[&Tree]) -> Id {
    // One plane is by far the commonest case, and the only one that needs no lists.
    match planes {
        [plane] => import_planes(store, level, [*plane], &mut FxHashMap::default()),
        _ => {
            let padded: [&Tree; MAX_PLANES] =
                array::from_fn(|index| *planes.get(index).unwrap_or(&&None));
            import_planes(store, level, padded, &mut FxHashMap::default())
        }
    }
}

fn import_planes<const N: usize>(
    store: &mut Store,
    level: u32,
    planes: [&Tree; N],
    known: &mut FxHashMap<[usize; N], Id>,
) -> Id {
    let Some(node) = planes[0] else { return EMPTY };
    if level < FIRST_LEVEL {
        let blocks: [Block; N] = planes.map(|plane| *block(plane));
        return store.leaves.intern(&blocks[..store.leaves.planes]);
    }
    let key = (Arc::strong_count(node) > 1).then(|| planes.map(identity));
    if let Some(&id) = key.and_then(|key| known.get(&key)) {
        return id;
    }
    let quadrants = array::from_fn(|i| {
        import_planes(store, level - 1, planes.map(|plane| &children(plane)[i]), known)
    });
    let id = store.layer(level).intern(quadrants);
    known.extend(key.map(|key| (key, id)));
    id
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
    pub fn export(&mut self, store: &Store, level: u32, id: Id) -> Vec<Tree> {
        if self.known.len() > 3 * self.baseline + 10_000 {
            *self = Self::default();
        }
        let planes =
            (0..store.leaves.planes).map(|plane| self.tree(store, plane, level, id)).collect();
        if self.baseline == 0 {
            self.baseline = self.known.len();
        }
        planes
    }

    fn tree(&mut self, store: &Store, plane: usize, level: u32, id: Id) -> Tree {
        let key = (plane as u8, level as u8, id);
        if id == EMPTY {
            return None;
        }
        if let Some(tree) = self.known.get(&key) {
            return tree.clone();
        }
        let tree = if level < FIRST_LEVEL {
            leaf(store.leaves.get(id)[plane])
        } else {
            branch(
                store.branch(level, id).quadrants.map(|id| self.tree(store, plane, level - 1, id)),
            )
        };
        self.known.insert(key, tree.clone());
        tree
    }
}
