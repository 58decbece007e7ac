//! A hash of the cells, whatever trees hold them.

use super::tree::{Content, Tree, identity};
use super::{Block, Pattern};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash, Hasher};

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Some(bounds) = self.bounds() else { return };
        bounds.hash(state);
        // Equal patterns have equal trees once both are framed by their bounds.
        let side = bounds.width.max(bounds.height).max(Block::SIDE) as u64;
        let framed = self.reframed(bounds.corner(), side.next_power_of_two().ilog2());
        let mut known = FxHashMap::default();
        for plane in framed.planes() {
            hash_of(plane, &mut known).hash(state);
        }
    }
}

fn hash_of(tree: &Tree, known: &mut FxHashMap<usize, u64>) -> u64 {
    let quadrants = match tree.as_deref().map(|node| node.content()) {
        None => return 0,
        Some(Content::Leaf(block)) => return FxBuildHasher.hash_one(block),
        Some(Content::Branch(quadrants)) => quadrants,
    };
    if let Some(&hash) = known.get(&identity(tree)) {
        return hash;
    }
    let hash = FxBuildHasher.hash_one(quadrants.each_ref().map(|part| hash_of(part, known)));
    known.insert(identity(tree), hash);
    hash
}
