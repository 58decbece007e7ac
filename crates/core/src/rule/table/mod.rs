//! Rules that are given as a file, in Golly's `.rule` format. `docs/rule-files.md` describes it.
//!
//! `file` splits the text into sections. A `@TABLE` is read by `reader` into `transitions`, which
//! `compile` turns into a decision tree, and a `@TREE` is one already. `looks` reads the rest.
//! Nothing here touches the disk: the format crate's `RulePlaces` finds the files.

mod compile;
mod definition;
mod file;
pub mod limits;
mod looks;
mod neighbourhood;
mod reader;
mod transitions;
mod tree;
mod xpm;

pub use file::{RuleFile, clean_name};
pub(super) use looks::Looks;
pub(crate) use neighbourhood::{MOORE, VON_NEUMANN};

#[cfg(test)]
mod tests;
