//! Keeps one copy of each definition that is in use, so that rules of any size compare in one step.

use super::{Definition, Rule};
use rustc_hash::FxBuildHasher;
use std::any::Any;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, PoisonError, Weak};

static KNOWN: Mutex<Known> = Mutex::new(Known { by_hash: BTreeMap::new(), length_after_sweep: 0 });

/// The rules that have been made. A definition is freed with its last `Rule`.
struct Known {
    by_hash: BTreeMap<u64, Vec<Weak<dyn Definition>>>,
    length_after_sweep: usize,
}

impl Known {
    fn find<D: Definition>(&self, hash: u64, is_wanted: impl Fn(&D) -> bool) -> Option<Rule> {
        let mut rules = self.by_hash.get(&hash)?.iter().filter_map(Weak::upgrade).map(Rule);
        rules.find(|rule| rule.downcast().is_some_and(&is_wanted))
    }

    fn add(&mut self, hash: u64, rule: &Rule) {
        let is_in_use = |definition: &Weak<dyn Definition>| definition.strong_count() > 0;
        // Sweeping only when the table has doubled costs each rule a constant time.
        if self.by_hash.len() > 2 * self.length_after_sweep {
            self.by_hash.retain(|_, definitions| definitions.iter().any(is_in_use));
            self.length_after_sweep = self.by_hash.len();
        }
        let definitions = self.by_hash.entry(hash).or_default();
        definitions.retain(is_in_use);
        definitions.push(Arc::downgrade(&rule.0));
    }
}

impl Rule {
    /// The rule with a definition. Definitions must be equal exactly when they behave alike.
    pub(super) fn new<D: Definition + Eq + Hash>(definition: D) -> Self {
        Self::intern(FxBuildHasher.hash_one(&definition), definition, D::eq)
    }

    /// The rule with a definition that is worked out wholly from its `file_text`.
    pub(super) fn of_file<D: Definition>(definition: D) -> Self {
        let hash = FxBuildHasher.hash_one(definition.file_text());
        Self::intern(hash, definition, |a, b| a.file_text() == b.file_text())
    }

    /// The rule that `of_file` has made from this text, if it is still in use.
    pub(super) fn of_known_file<D: Definition>(text: &str) -> Option<Self> {
        let known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.find(FxBuildHasher.hash_one(Some(text)), |it: &D| it.file_text() == Some(text))
    }

    fn intern<D: Definition>(hash: u64, definition: D, are_equal: fn(&D, &D) -> bool) -> Self {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.find(hash, |other| are_equal(other, &definition)).unwrap_or_else(|| {
            let rule = Self(Arc::new(definition));
            known.add(hash, &rule);
            rule
        })
    }

    /// The definition, if it is of this type.
    pub(super) fn downcast<D: Definition>(&self) -> Option<&D> {
        let definition: &dyn Any = &*self.0;
        definition.downcast_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{drawn, run};
    use crate::{Options, Topology, World};

    #[test]
    fn a_sweep_through_many_rules_keeps_only_those_in_use() {
        let spelling = |number: u32| {
            format!("R2,C{},S{}-24,B{}-24", 3 + number / 400, number % 20, 1 + number / 20 % 20)
        };
        let kept: Rule = spelling(0).parse().unwrap();
        for number in 1..20_000 {
            let rule: Rule = spelling(number).parse().unwrap();
            assert_ne!(rule, kept);
            let definition = Arc::downgrade(&rule.0);
            let world = World::new(&drawn("OO"), rule, Topology::INFINITE);
            if number % 100 == 0 {
                run(&world, Options::default(), 1);
            }
            drop(world);
            assert_eq!(definition.strong_count(), 0);
        }
        // Other tests share the table.
        assert!(KNOWN.lock().unwrap().by_hash.len() < 5_000);
        assert_eq!(spelling(0).parse(), Ok(kept));
    }
}
