//! Rule files on their way in and out: within a pattern's text, and in the folders that hold them.

pub(super) mod blocks;
mod golly;
mod places;

pub use blocks::{RULE_EXTENSIONS, is_rule_path, read_rule_file};
pub use places::{RULES_FOLDER, RulePlaces, config_folder, split_rule_path};

#[cfg(test)]
mod tests;
