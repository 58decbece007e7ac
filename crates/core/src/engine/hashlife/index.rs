//! A hash index over items that are kept in a list elsewhere.

use crate::engine::kernel::prefetch;

/// An item's position in its list. Item 0 is the empty square, and is never indexed.
pub type Id = u32;

const SLOTS: usize = 8;
/// An index grows when its buckets hold more than this on average.
const MAX_LOAD: usize = 6;

/// Slots that are searched all at once. They fill from the first, and are 0 where free.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; SLOTS]);

impl Bucket {
    /// A bit for each slot that has `value` in the bits of `mask`.
    #[inline(always)]
    fn matching(&self, mask: u32, value: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = pulp::core_arch::x86::Sse2::try_new() {
            let [low, high] = bytemuck::cast(self.0);
            let (mask, value) = (sse._mm_set1_epi32(mask as i32), sse._mm_set1_epi32(value as i32));
            let low = sse._mm_cmpeq_epi32(sse._mm_and_si128(low, mask), value);
            let high = sse._mm_cmpeq_epi32(sse._mm_and_si128(high, mask), value);
            let bytes =
                sse._mm_packs_epi16(sse._mm_packs_epi32(low, high), sse._mm_setzero_si128());
            return sse._mm_movemask_epi8(bytes) as u32;
        }
        (0..SLOTS).map(|slot| u32::from(self.0[slot] & mask == value) << slot).sum()
    }
}

/// The part of an index in which to look for one hash.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    bucket: &'a Bucket,
    tag: u32,
    tag_mask: u32,
}

impl Probe<'_> {
    pub const NONE: Self = Self { bucket: &Bucket([0; SLOTS]), tag: 0, tag_mask: 0 };

    /// The item that most likely has the hash, or 0. It has no branch for the processor to guess.
    #[inline(always)]
    pub fn guess(&self) -> Id {
        let matches = self.bucket.matching(self.tag_mask, self.tag);
        let entry = self.bucket.0[(matches | 1 << SLOTS).trailing_zeros() as usize % SLOTS];
        std::hint::select_unpredictable(matches == 0, 0, entry ^ self.tag)
    }
}

/// Each slot holds an id in its low bits and, in the bits that ids do not need, part of the item's
/// hash. A wrong item is therefore seldom fetched from memory only to be compared.
pub struct Index {
    /// A power of two long. What does not fit in one goes in the next.
    buckets: Box<[Bucket]>,
    items: u32,
    /// The bits of a slot that are not part of the id.
    tag_mask: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self::with_room_for(0)
    }
}

impl Index {
    pub fn with_room_for(items: usize) -> Self {
        let buckets = items.div_ceil(MAX_LOAD).next_power_of_two();
        Self { buckets: vec![Bucket::default(); buckets].into(), items: 0, tag_mask: u32::MAX }
    }

    pub fn items(&self) -> usize {
        self.items as usize
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.buckets)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.buckets.len().wrapping_sub(1)
    }

    /// Starts to fetch the part that is for a hash.
    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Probe<'_> {
        let bucket = &self.buckets[self.home(hash)];
        prefetch(&bucket.0, 0);
        Probe { bucket, tag: hash as u32 & self.tag_mask, tag_mask: self.tag_mask }
    }

    /// The item with this hash that passes the test. If there is none, `new` is added and returned.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, new: Id, is_it: impl Fn(Id) -> bool) -> Id {
        if new & self.tag_mask != 0 {
            self.widen_ids(new);
        }
        let tag = hash as u32 & self.tag_mask;
        let mut place = self.home(hash);
        loop {
            let bucket = &mut self.buckets[place];
            let free = bucket.matching(u32::MAX, 0);
            let mut matches = bucket.matching(self.tag_mask, tag) & !free;
            while matches != 0 {
                let id = bucket.0[matches.trailing_zeros() as usize % SLOTS] & !self.tag_mask;
                if is_it(id) {
                    return id;
                }
                matches &= matches - 1;
            }
            if free != 0 {
                bucket.0[free.trailing_zeros() as usize % SLOTS] = tag | new;
                self.items += 1;
                return new;
            }
            place = (place + 1) & (self.buckets.len() - 1);
        }
    }

    #[cold]
    fn widen_ids(&mut self, largest: Id) {
        let tag_mask = u32::MAX.unbounded_shl(largest.ilog2() + 2);
        let lost = self.tag_mask & !tag_mask;
        for slot in self.buckets.iter_mut().flat_map(|bucket| &mut bucket.0) {
            *slot &= !lost;
        }
        self.tag_mask = tag_mask;
    }

    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.items as usize > self.buckets.len() * MAX_LOAD
    }

    /// Doubles the room. `fetch` asks for an item to be brought into the cache.
    #[inline(never)]
    pub fn grow(&mut self, fetch: impl Fn(Id), hash_of: impl Fn(Id) -> u64) {
        let buckets = vec![Bucket::default(); 2 * self.buckets.len()].into();
        let old = std::mem::replace(&mut self.buckets, buckets);
        let mut filled = vec![0u8; self.buckets.len()];
        for (place, bucket) in old.iter().enumerate() {
            for entry in old[(place + 4) & (old.len() - 1)].0 {
                fetch(entry & !self.tag_mask);
            }
            for entry in bucket.0.into_iter().take_while(|&entry| entry != 0) {
                let mut place = self.home(hash_of(entry & !self.tag_mask));
                while usize::from(filled[place]) == SLOTS {
                    place = (place + 1) & (filled.len() - 1);
                }
                self.buckets[place].0[usize::from(filled[place])] = entry;
                filled[place] += 1;
            }
        }
    }
}

/// Hashes two words, well enough for an index.
#[inline(always)]
pub fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// Mixes two words into one whose every bit depends on all of theirs.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    fold(a, b).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(26)
}
