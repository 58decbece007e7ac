//! Searches every shelf at once.

use super::shelves;
use crate::window::prelude::*;
use lifeforms_analysis::Classic;
use lifeforms_workbench::{Library, Listed, Shelf};
use std::collections::HashSet;

/// The patterns that have every word of a search. Those with the words in their name come first.
pub fn results(library: &Library, search: &str) -> Vec<Listed> {
    let search = search.trim().to_lowercase();
    let matches = |text: &str| search.split_whitespace().all(|word| text.contains(word));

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
            Listed::File(entry) => matches(&entry.search_text) && seen.insert(entry.path.clone()),
        };
        if is_found {
            found.push(pattern);
        }
    }
    found.sort_by_cached_key(|pattern| {
        let name = match pattern {
            Listed::Classic(classic) => translated(&classic.name).to_lowercase(),
            Listed::File(entry) => entry.title.to_lowercase(),
        };
        (name != search, !matches(&name))
    });
    found
}

fn search_text(classic: &Classic) -> String {
    let parts = [
        translated(&classic.name),
        phrases::category(classic.category),
        shelves::title(&Shelf::Kind(classic.category)),
        phrases::game(classic.rule()),
        classic.credit.as_str().into(),
        translated(&classic.about),
    ];
    joined(parts, " ").to_lowercase()
}
