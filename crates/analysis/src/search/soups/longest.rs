//! Picks out the longest-lived soups.
//!
//! A soup's exact lifespan costs several times as much as its census, but the census gives an upper
//! bound for nothing. So soups wait as candidates, and are measured from the highest bound down,
//! until no other could enter the list.

use super::SoupId;
use super::findings::{LongLived, MAX_LONG_LIVED};
use lifeforms_core::Cancel;

const MAX_CANDIDATES: usize = 1 << 16;

#[derive(Default)]
pub struct LongestLived {
    /// The longest first.
    pub measured: Vec<LongLived>,
    /// Each with the most generations that it may have lived.
    candidates: Vec<LongLived>,
}

impl LongestLived {
    pub fn consider(&mut self, soup: SoupId, settled_by: u64) {
        let candidate = LongLived { soup, generations: settled_by };
        if self.has_place_for(candidate) {
            self.candidates.push(candidate);
        }
    }

    pub fn is_full(&self) -> bool {
        self.candidates.len() >= MAX_CANDIDATES
    }

    /// Measures the candidates that matter. If it is cancelled, the rest go on waiting.
    ///
    /// `lifespan` is given a candidate and a lifespan, if there is one, that is too short to matter.
    pub fn measure(
        &mut self,
        cancel: &Cancel,
        mut lifespan: impl FnMut(LongLived, Option<u64>) -> Option<u64>,
    ) {
        self.candidates.sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.rank()));
        while let Some(&candidate) = self.candidates.last()
            && self.has_place_for(candidate)
        {
            let soup = candidate.soup;
            if let Some(generations) = lifespan(candidate, self.too_short_for(soup)) {
                LongLived { soup, generations }.enter(&mut self.measured);
            }
            if cancel.is_cancelled() {
                return;
            }
            self.candidates.pop();
        }
        self.candidates.clear();
    }

    fn has_place_for(&self, candidate: LongLived) -> bool {
        self.too_short_for(candidate.soup).is_none_or(|span| candidate.generations > span)
    }

    /// The longest lifespan that would keep a soup out of the list, if any would.
    fn too_short_for(&self, soup: SoupId) -> Option<u64> {
        let last = self.measured.get(MAX_LONG_LIVED - 1)?;
        last.generations.checked_sub(u64::from(soup < last.soup))
    }
}
