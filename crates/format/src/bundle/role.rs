//! Tells a bundle's patterns from its rules, its scripts and all else that people pack with them.

use super::archive::{Archive, Member};
use crate::error::Cause;
use crate::read::{decode, script, sniff, unpack};
use crate::rules::blocks;
use std::path::Path;

/// A member with such a name is listed unread, so that a damaged one gets its own message.
const PATTERN_EXTENSIONS: [&str; 6] = ["rle", "cells", "lif", "life", "mc", "mcl"];
const DOCUMENT_EXTENSIONS: [&str; 4] = ["htm", "html", "doc", "md"];

pub enum Role {
    Pattern,
    /// A picture, or a document that quotes a pattern. It counts only if there is nothing better.
    Illustration,
    Rule,
    /// With its language.
    Script(&'static str),
    /// A pattern that cannot be read, such as one in three dimensions.
    Refused(Cause),
    Other,
}

pub fn role_of(member: &Member, archive: &Archive) -> Role {
    let is_litter = |part: &str| part == "__MACOSX" || part == ".git";
    if member.path.split('/').any(is_litter) || member.file_name().starts_with('.') {
        return Role::Other;
    }
    let name = member.file_name().to_lowercase();
    if let Some(language) = script::language_of(Path::new(&name)) {
        return Role::Script(language);
    }
    let unzipped_name = name.strip_suffix(".gz").unwrap_or(&name);
    let extension = unzipped_name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if PATTERN_EXTENSIONS.contains(&extension) {
        return Role::Pattern;
    }
    if blocks::is_rule_path(Path::new(&name)) {
        return Role::Rule;
    }
    // These gave a `.table` file its looks, and could be taken for boards.
    if matches!(extension, "colors" | "icons") {
        return Role::Other;
    }
    let is_document = DOCUMENT_EXTENSIONS.contains(&extension) || name.contains("readme");
    match archive.unpack(member).and_then(|bytes| role_by_content(&bytes)) {
        Ok(Role::Pattern) if is_document => Role::Illustration,
        Ok(role) => role,
        Err(Cause::Script(language)) if !is_document => Role::Script(language),
        Err(cause) if cause.is_not_a_pattern() => Role::Other,
        Err(cause) => Role::Refused(cause),
    }
}

/// Nothing is unpacked a second time here, since the limit on a bundle's size would not cover it.
fn role_by_content(bytes: &[u8]) -> Result<Role, Cause> {
    if unpack::is_wrapped(bytes) {
        return Ok(Role::Illustration);
    }
    let text = decode::text_of(bytes)?;
    // A rule under another name, such as a backup, is not the bundle's.
    let above_rule = &text[..blocks::next_start(&text, 0).unwrap_or(text.len())];
    sniff::find(above_rule, &Default::default()).map_err(|fault| fault.cause)?;
    Ok(Role::Pattern)
}
