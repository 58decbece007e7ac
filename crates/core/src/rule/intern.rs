//! Keeps one copy of each definition that is in use, so that rules of any size compare in one step.

use super::{Behaviour, Definition, Rule};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A definition that is in use. It is freed with its last `Rule`.
pub struct Interned {
    /// What tells it from every other.
    key: Arc<str>,
    pub definition: Definition,
}

fn known() -> MutexGuard<'static, BTreeMap<Arc<str>, Weak<Interned>>> {
    static KNOWN: Mutex<BTreeMap<Arc<str>, Weak<Interned>>> = Mutex::new(BTreeMap::new());
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Interned {
    fn drop(&mut self) {
        let mut known = known();
        // Another thread may have made the same rule again by now.
        if known.get(&self.key).is_some_and(|entry| entry.strong_count() == 0) {
            known.remove(&self.key);
        }
    }
}

impl Rule {
    /// The rule with a definition that follows wholly from its spelling and its tiling.
    pub(super) fn new(definition: Definition) -> Self {
        let key = format!("{} {:?}", definition.spelling, definition.tiling);
        Self::with_key(key.into(), definition)
    }

    /// The rule with a definition that follows wholly from a key, such as the text of its file.
    pub(super) fn with_key(key: Arc<str>, definition: Definition) -> Self {
        let mut known = known();
        // A definition may hold another rule, so an unused one must be dropped after the lock is.
        if let Some(interned) = known.get(&key).and_then(Weak::upgrade) {
            return Self(interned);
        }
        let interned = Arc::new(Interned { key: key.clone(), definition });
        known.insert(key, Arc::downgrade(&interned));
        Self(interned)
    }

    /// The rule that was made with a key, if it is still in use.
    pub(super) fn known_by(key: &str) -> Option<Self> {
        known().get(key)?.upgrade().map(Self)
    }

    /// The behaviour, if it is of this type.
    pub(super) fn downcast<B: Behaviour>(&self) -> Option<&B> {
        let behaviour: &dyn Any = &*self.definition().behaviour;
        behaviour.downcast_ref()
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
        assert!(known().len() < 5_000);
        assert_eq!(spelling(0).parse(), Ok(kept));
    }
}
