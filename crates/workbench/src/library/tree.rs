//! One of the user's folders as a tree.

use super::{Folder, Shelf};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A line of the tree of folders.
#[derive(Debug, PartialEq)]
pub struct Branch {
    pub path: PathBuf,
    /// 0 for the folder that the user added.
    pub depth: usize,
    /// In it and below it.
    pub pattern_count: usize,
    pub has_folders: bool,
    pub is_open: bool,
}

/// A folder and those within it that hold patterns, opened as far as the chosen shelf.
pub fn folder_tree(folder: &Folder, chosen: &Shelf) -> Vec<Branch> {
    let mut direct_counts: BTreeMap<&Path, usize> = BTreeMap::from([(&*folder.path, 0)]);
    for parent in folder.listing.iter().filter_map(|entry| entry.path.parent()) {
        *direct_counts.entry(parent).or_default() += 1;
    }
    let mut counts: BTreeMap<&Path, usize> = BTreeMap::new();
    for (parent, count) in &direct_counts {
        for above in parent.ancestors().take_while(|above| above.starts_with(&folder.path)) {
            *counts.entry(above).or_default() += count;
        }
    }

    let is_open = |path: &Path| matches!(chosen, Shelf::Folder(chosen) if chosen.starts_with(path));
    let root_depth = folder.path.components().count();
    let mut branches = Vec::new();
    for (&path, &pattern_count) in &counts {
        if path == folder.path || path.parent().is_some_and(is_open) {
            branches.push(Branch {
                path: path.to_owned(),
                depth: path.components().count() - root_depth,
                pattern_count,
                has_folders: pattern_count > direct_counts.get(path).copied().unwrap_or(0),
                is_open: is_open(path),
            });
        }
    }
    branches
}
