//! Picks out the longest-lived soups.
//!
//! A soup's exact lifespan costs many times as much as its census, but the census gives an upper
//! bound for nothing. So soups wait as candidates, and are measured from the highest bound down,
//! until no other could enter the list.

use super::findings::{LongLived, MOST_LONG_LIVED};
use super::{SoupId, Soups};
use crate::analysis::SoupAnalyser;
use crate::job::Cancel;

const MOST_CANDIDATES: usize = 1 << 16;
/// A candidate that is within so many generations of missing the list gets a cheap test first.
const NARROW_LEAD: u64 = 120;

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
        self.candidates.len() >= MOST_CANDIDATES
    }

    /// Measures the candidates that matter. If it is cancelled, the rest go on waiting.
    pub fn measure(&mut self, soups: Soups, analyser: &mut SoupAnalyser, cancel: &Cancel) {
        self.candidates.sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.rank()));
        while let Some(&candidate) = self.candidates.last()
            && self.has_place_for(candidate)
        {
            let LongLived { soup, generations: bound } = candidate;
            let world = soups.world(soup.number);
            let too_short = self.too_short_for(soup).filter(|&span| bound <= span + NARROW_LEAD);
            if !too_short.is_some_and(|span| analyser.has_settled_by(&world, span, cancel))
                && let Some(generations) = analyser.lifespan(&world, bound, cancel)
            {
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
        let last = self.measured.get(MOST_LONG_LIVED - 1)?;
        last.generations.checked_sub(u64::from(soup < last.soup))
    }
}
