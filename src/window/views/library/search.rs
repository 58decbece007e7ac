//! Searches every shelf at once.

use super::shelves;
use crate::window::prelude::*;
use crate::window::widgets::pattern_rows::name_of;
use lifeforms_analysis::Classic;
use lifeforms_core::folded;
use lifeforms_workbench::{Library, Listed, Shelf};
use std::collections::HashSet;

/// A shorter word is found only where a word begins, or "ant" would find every giant.
const MIN_LETTERS_WITHIN: usize = 4;
/// A word may have one slip from this length, and two from twice that.
const LETTERS_PER_SLIP: usize = 4;

pub struct Results {
    pub patterns: Vec<Listed>,
    /// Whether nothing was spelt as it was typed, and these only come close.
    pub are_close: bool,
}

/// The patterns that have every word of a search. Those with the words in their name come first.
pub fn results(library: &Library, search: &str) -> Results {
    let search = folded(search.trim());
    let exact = matching(library, &search, has_word);
    let are_close = exact.is_empty();
    let is_close = |text: &str, word: &str| has_word(text, word) || has_word_like(text, word);
    Results {
        patterns: if are_close { matching(library, &search, is_close) } else { exact },
        are_close,
    }
}

fn matching(library: &Library, search: &str, has: impl Fn(&str, &str) -> bool) -> Vec<Listed> {
    let matches = |text: &str| search.split_whitespace().all(|word| has(text, word));

    let mut shelves = vec![Shelf::Favourites, Shelf::AllClassics];
    shelves.extend(library.folders().iter().map(|folder| Shelf::Folder(folder.path.clone())));
    if let Shelf::Folder(_) = library.shelf {
        shelves.insert(0, library.shelf.clone());
    }
    // One folder may lie within another.
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for pattern in shelves.iter().flat_map(|shelf| shelf.patterns(library)) {
        let is_found = match &pattern {
            Listed::Classic(classic) => matches(&search_text(classic)),
            Listed::File(entry) => {
                matches(&format!("{} {}", entry.search_text, folded(&name_of(&pattern))))
                    && seen.insert(entry.path.clone())
            }
        };
        if is_found {
            found.push(pattern);
        }
    }
    found.sort_by_cached_key(|pattern| {
        let name = folded(&name_of(pattern));
        let is_just_that = name.split(' ').count() == search.split(' ').count() && matches(&name);
        let is_english_name = matches!(pattern, Listed::Classic(it) if folded(&it.name) == search);
        (name != search && !is_english_name, !is_just_that, !matches(&name))
    });
    found
}

fn has_word(text: &str, word: &str) -> bool {
    // Only in the Latin alphabet is it sure that words have gaps between them.
    let may_be_within = word.len() >= MIN_LETTERS_WITHIN
        || !word.starts_with(|first: char| first.is_ascii_alphabetic());
    let begins_word = |at: usize| !text[..at].ends_with(|before: char| before.is_lowercase());
    text.match_indices(word).any(|(at, _)| may_be_within || begins_word(at))
}

fn has_word_like(text: &str, word: &str) -> bool {
    let letters = word.chars().count();
    let slips = (letters / LETTERS_PER_SLIP).min(2);
    let is_like = |other: &str| {
        other.chars().count().abs_diff(letters) <= slips
            && strsim::osa_distance(word, other) <= slips
    };
    slips > 0 && text.split(|it: char| !it.is_alphanumeric()).any(is_like)
}

fn search_text(classic: &Classic) -> String {
    let parts = [
        translated(&classic.name),
        phrases::category(classic.category),
        shelves::title(&Shelf::Kind(classic.category)),
        phrases::game(classic.rule()),
        classic.name.as_str().into(),
        phrases::prose(&classic.credit),
        translated(&classic.about),
    ];
    folded(&joined(parts, " "))
}
