//! Counts objects by what they are.

use crate::identity::{Identity, ObjectKind};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// How many there are of one object. Those with no apgcode are told apart by name, kind and period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub kind: ObjectKind,
    pub period: u64,
    pub count: u64,
}

impl Tally {
    /// Whether two tallies count the same object.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        (self.kind, self.period, &self.apgcode, self.name)
            == (other.kind, other.period, &other.apgcode, other.name)
    }

    /// Sorts the commonest first, and among equals the simplest.
    pub fn rank(&self) -> impl Ord + use<> {
        let code = (self.apgcode.len(), self.apgcode.clone());
        (Reverse(self.count), self.kind, self.period, code, self.name)
    }

    /// Whether an object is one of those counted here.
    pub fn includes(&self, identity: &Identity) -> bool {
        (self.kind, self.period, &self.apgcode, self.name)
            == (identity.kind, identity.period, &identity.apgcode, identity.name)
    }
}

/// Tallies in the making, by apgcode.
#[derive(Default)]
struct Counter(FxHashMap<String, Vec<Tally>>);

impl Counter {
    fn add(&mut self, identity: &Identity) {
        let mut known = self.0.get_mut(&identity.apgcode).into_iter().flatten();
        if let Some(tally) = known.find(|tally| tally.includes(identity)) {
            tally.count += 1;
        } else {
            let Identity { kind, period, apgcode, name, .. } = identity.clone();
            let tally = Tally { apgcode: apgcode.clone(), name, kind, period, count: 1 };
            self.0.entry(apgcode).or_default().push(tally);
        }
    }

    /// The tallies, commonest first.
    fn finish(self) -> Vec<Tally> {
        let mut tallies: Vec<Tally> = self.0.into_values().flatten().collect();
        tallies.sort_by_cached_key(Tally::rank);
        tallies
    }
}

pub fn tally<'a>(identities: impl IntoIterator<Item = &'a Identity>) -> Vec<Tally> {
    let mut counter = Counter::default();
    for identity in identities {
        counter.add(identity);
    }
    counter.finish()
}
