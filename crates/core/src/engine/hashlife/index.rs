//! An open-addressed hash index over items that are kept in a list elsewhere.

use crate::engine::kernel::prefetch;

/// An item's position in its list. Item 0 is the empty square, and is never indexed.
pub type Id = u32;

/// Each slot holds an id in its low bits and, in the bits that ids do not need, part of the item's
/// hash. A wrong item is therefore seldom fetched from memory only to be compared.
pub struct Index {
    /// A power of two long, and 0 where free.
    slots: Vec<u32>,
}

impl Index {
    /// An index of the items with these hashes, from item 1 on, with room for as many again.
    pub fn of(hashes: impl ExactSizeIterator<Item = u64>) -> Self {
        let mut index = Self { slots: vec![0; Self::slots_for(hashes.len())] };
        // Slots are fetched some items ahead, so that the cache misses overlap.
        let mut waiting = [(0, 0); 16];
        let padding = [(0, 0); 16];
        for (turn, (id, hash)) in (1..).zip(hashes).chain(padding).enumerate() {
            index.prefetch(hash);
            let (id, hash) = std::mem::replace(&mut waiting[turn % 16], (id, hash));
            if let (1.., Err(slot)) = (id, index.find(hash, |_| false)) {
                index.fill(slot, hash, id);
            }
        }
        index
    }

    fn slots_for(items: usize) -> usize {
        (2 * items + 1).next_power_of_two().max(64)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    /// Whether an index of so many items should be rebuilt larger.
    #[inline]
    pub fn is_crowded(&self, items: usize) -> bool {
        items > self.slots.len() / 8 * 5
    }

    #[inline]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    /// The item with this hash that passes the test, or else the free slot where it belongs.
    #[inline]
    pub fn find(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mask = self.mask();
        let mut slot = self.home(hash);
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(slot);
            }
            if (entry ^ hash as u32) & !mask == 0 && is_it(entry & mask) {
                return Ok(entry & mask);
            }
            slot = (slot + 1) & mask as usize;
        }
    }

    #[inline]
    pub fn fill(&mut self, slot: usize, hash: u64, id: Id) {
        self.slots[slot] = hash as u32 & !self.mask() | id;
    }
}

/// Mixes two words into one whose every bit depends on all of theirs.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    let folded = (product >> 64) as u64 ^ product as u64;
    folded.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(26)
}
