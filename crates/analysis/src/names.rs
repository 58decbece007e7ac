//! The names that objects are known by.

use crate::orbit::Motion;
use lifeforms_core::rule::Rule;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Lines of an apgcode, a tab and a name, under the rule that they belong to in brackets.
const LIST: &str = include_str!("../../../assets/object-names.tsv");

/// Every rule, apgcode and name in the list.
pub fn all() -> impl Iterator<Item = (Rule, &'static str, &'static str)> {
    let mut rule = Rule::life();
    LIST.lines().filter_map(move |line| {
        if let Some(heading) = line.strip_prefix('[') {
            rule = heading.trim_end_matches(']').parse().expect("every heading is tested");
        }
        line.split_once('\t').map(|(apgcode, name)| (rule.clone(), apgcode, name))
    })
}

/// The name that all ships with a motion share. Only switch engines go at c/12 diagonally in Life.
pub fn family_of(rule: Rule, Motion { period, displacement }: Motion) -> Option<&'static str> {
    let goes_at_c12 = |cells: i64| cells.unsigned_abs().checked_mul(12) == Some(period);
    let is_cordership = rule == Rule::life()
        && period.is_multiple_of(96)
        && goes_at_c12(displacement.x)
        && goes_at_c12(displacement.y);
    is_cordership.then_some("Cordership")
}

pub fn name_of(rule: &Rule, apgcode: &str) -> Option<&'static str> {
    type Names = FxHashMap<&'static str, &'static str>;
    static NAMES: LazyLock<FxHashMap<Rule, Names>> = LazyLock::new(|| {
        let mut names = FxHashMap::<Rule, Names>::default();
        for (rule, apgcode, name) in all() {
            names.entry(rule).or_default().insert(apgcode, name);
        }
        names
    });
    NAMES.get(rule)?.get(apgcode).copied()
}
