//! Looks up many items at once, so that their waits for memory overlap.

use super::index::{Id, Probe};
use super::store::EMPTY;

/// How many keys go through the stages of a lookup together.
const LONG_RUN: usize = 128;
/// Fewer keys than this are common, and are spared clearing the room for a long run.
const SHORT_RUN: usize = 32;

/// A list of distinct items with an index. A lookup in it waits first for the one, then the other.
pub trait Lookup {
    type Key: ?Sized;

    fn is_empty(key: &Self::Key) -> bool;
    /// Hashes a key, and starts to fetch its part of the index.
    fn probe(&self, key: &Self::Key) -> Probe<'_>;
    /// Starts to fetch an item.
    fn prefetch(&self, id: Id);
    fn is(&self, id: Id, key: &Self::Key) -> bool;
    /// Gives the key's id, which is a new one if need be.
    fn intern(&mut self, key: &Self::Key) -> Id;
}

/// Interns a key for each of `ids`. `expect_new` is told early of those that are probably new.
#[inline(always)]
pub fn intern_each<'a, L: Lookup<Key: 'a>>(
    list: &mut L,
    ids: &mut [Id],
    key: impl Fn(usize) -> &'a L::Key,
    expect_new: impl Fn(&L::Key),
) {
    if ids.len() <= SHORT_RUN {
        return intern_run::<L, SHORT_RUN>(list, ids, key, expect_new);
    }
    // The runs are equal, since a short one at the end would have little to overlap.
    let length = ids.len().div_ceil(ids.len().div_ceil(LONG_RUN));
    for (run, ids) in ids.chunks_mut(length).enumerate() {
        intern_run::<L, LONG_RUN>(list, ids, |place| key(run * length + place), &expect_new);
    }
}

/// Interns at most `N` keys. It counts instead of branching wherever the processor would guess wrong.
#[inline(always)]
fn intern_run<'a, L: Lookup<Key: 'a>, const N: usize>(
    list: &mut L,
    ids: &mut [Id],
    key: impl Fn(usize) -> &'a L::Key,
    expect_new: impl Fn(&L::Key),
) {
    let (mut places, mut probes, mut count) = ([0u8; N], [Probe::NONE; N], 0);
    for (place, id) in ids.iter_mut().enumerate() {
        *id = EMPTY;
        places[count % N] = place as u8;
        count += usize::from(!L::is_empty(key(place)));
    }
    for (probe, &place) in probes.iter_mut().zip(&places[..count]) {
        *probe = list.probe(key(place.into()));
    }
    let mut missing = 0;
    for (turn, probe) in probes[..count].iter().enumerate() {
        let (place, id) = (places[turn], probe.guess());
        list.prefetch(id);
        ids[usize::from(place)] = id;
        places[missing % N] = place;
        missing += usize::from(id == EMPTY);
    }
    // The new items are added while the others are on their way.
    for &place in &places[..missing] {
        expect_new(key(place.into()));
        ids[usize::from(place)] = list.intern(key(place.into()));
    }
    for (place, id) in ids.iter_mut().enumerate() {
        if !list.is(*id, key(place)) {
            *id = list.intern(key(place));
        }
    }
}
