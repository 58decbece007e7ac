//! Zip bundles: patterns packed with the rule files that they need.
//!
//! Everything is read in memory, and nothing is run.

mod archive;

pub use archive::Member;

use crate::error::{Cause, ReadError};
use crate::read::coverage::Leftover;
use crate::read::{decode, sniff, unpack};
use crate::rules::blocks;
use crate::{Contents, ReadOptions, Warning, read_rule_file};
use archive::Archive;
use infer::archive::{is_gz, is_zip};
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::{Message, Worded, message};
use std::collections::BTreeMap;
use std::path::Path;

/// Word, Excel and OpenDocument files are zips that have one of these.
const OFFICE_MEMBERS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// A zip with several things to open.
#[derive(Clone, Debug)]
pub struct Bundle {
    archive: Archive,
    /// Its patterns by folder and name, or its rule files if it has no patterns.
    members: Vec<Member>,
    /// With the bundle's rules.
    options: ReadOptions,
    /// The rules that share a name. A pattern gets the one in its own folder.
    namesakes: Vec<(Member, RuleFile)>,
    unreadable_rules: Vec<(Member, Message)>,
}

/// A zip's members, by what they are for.
#[derive(Default)]
struct Sorted {
    patterns: Vec<Member>,
    illustrations: Vec<Member>,
    rules: Vec<Member>,
    /// Each with its language.
    scripts: Vec<(Member, &'static str)>,
    refused: Vec<(Member, Cause)>,
}

/// What a zip's only pattern holds, or the one that the options pick, or else the choice.
pub fn examine(bytes: &[u8], options: &ReadOptions) -> Result<Contents, Cause> {
    let (archive, members) = Archive::open(bytes)?;
    if members.iter().any(|member| OFFICE_MEMBERS.contains(&member.path.as_str())) {
        return Err(Cause::OtherKind(message!("an office document; save it as CSV or plain text")));
    }
    let sorted = Sorted::of(members, &archive);
    let Some(members) = sorted.on_offer() else { return Err(sorted.refusal()) };
    let mut bundle = Bundle {
        archive,
        members: members.to_vec(),
        options: options.clone(),
        namesakes: Vec::new(),
        unreadable_rules: Vec::new(),
    };
    bundle.take_rules(&sorted.rules);
    let member = match (&options.member, &bundle.members[..]) {
        (Some(wanted), _) => bundle.find(wanted)?,
        (None, [only]) => only,
        (None, _) => return Ok(Contents::Bundle(Box::new(bundle))),
    };
    let mut contents = bundle.examine_member(member).map_err(|error| blame(member, error))?;
    if let (Contents::Pattern(reading), [(script, _), ..]) = (&mut contents, &sorted.scripts[..]) {
        let unrun = message!(
            "the bundle also holds the script {0}, and scripts are never run",
            script.path
        );
        reading.warnings.push(Warning(unrun));
    }
    Ok(contents)
}

impl Sorted {
    fn of(mut members: Vec<Member>, archive: &Archive) -> Self {
        members.sort_by_cached_key(|it| (it.folder().to_lowercase(), it.path.to_lowercase()));
        let mut sorted = Self::default();
        for member in members {
            match role_of(&member, archive) {
                Role::Pattern => sorted.patterns.push(member),
                Role::Illustration => sorted.illustrations.push(member),
                Role::Rule => sorted.rules.push(member),
                Role::Script(language) => sorted.scripts.push((member, language)),
                Role::Refused(cause) => sorted.refused.push((member, cause)),
                Role::Other => {}
            }
        }
        sorted
    }

    /// A script's rules and pictures are no use without it.
    fn on_offer(&self) -> Option<&[Member]> {
        let kinds = [&self.patterns[..], &self.rules, &self.illustrations];
        let considered = if self.scripts.is_empty() { &kinds[..] } else { &kinds[..1] };
        considered.iter().copied().find(|members| !members.is_empty())
    }

    /// Why there is nothing on offer.
    fn refusal(self) -> Cause {
        let scripts = self.scripts.into_iter().map(|(it, language)| (it, Cause::Script(language)));
        match scripts.chain(self.refused).next() {
            Some((member, cause)) => blame(&member, cause.without_line()),
            None => Cause::OtherKind(message!("a zip archive with no pattern in it")),
        }
    }
}

fn blame(member: &Member, error: ReadError) -> Cause {
    Cause::InMember(member.path.clone(), Box::new(error))
}

impl Bundle {
    /// What can be opened, by folder and name.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The same, for listing. Its patterns are quicker to read, but cannot be run.
    pub fn giving_outlines(mut self) -> Self {
        self.options.rules = self.options.rules.giving_outlines();
        self
    }

    /// The refusal for when there is nobody to ask.
    pub(super) fn unchosen(&self, wanted: Option<&str>) -> Cause {
        let paths = self.members().iter().map(|member| member.path.clone()).collect();
        Cause::Unchosen { paths, wanted: wanted.map(str::to_owned) }
    }

    fn take_rules(&mut self, members: &[Member]) {
        let mut by_name: BTreeMap<String, Vec<(Member, RuleFile)>> = BTreeMap::new();
        // The last that is added comes first, so of namesakes the outermost wins.
        for member in members.iter().rev() {
            let bytes = self.archive.unpack(member).map_err(|cause| cause.message());
            match bytes.and_then(|bytes| read_rule_file(Path::new(&member.path), &bytes)) {
                Ok(file) => {
                    self.options.rules.add(file.clone(), Some(Path::new(&member.path)));
                    by_name.entry(file.name().to_owned()).or_default().push((member.clone(), file));
                }
                Err(cause) => self.unreadable_rules.push((member.clone(), cause)),
            }
        }
        self.namesakes = by_name.into_values().filter(|files| files.len() > 1).flatten().collect();
    }

    /// The member that a path, a file name, a number from 1 or a name without its extension means.
    fn find(&self, wanted: &str) -> Result<&Member, Cause> {
        let only = |is_meant: &dyn Fn(&Member) -> bool| {
            let mut meant = self.members.iter().filter(|member| is_meant(member));
            meant.next().filter(|_| meant.next().is_none())
        };
        let numbered = || self.members.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        only(&|member| member.path == wanted)
            .or_else(|| only(&|member| member.file_name().eq_ignore_ascii_case(wanted)))
            .or_else(numbered)
            .or_else(|| only(&|member| member.stem().eq_ignore_ascii_case(wanted)))
            .ok_or_else(|| self.unchosen(Some(wanted)))
    }

    /// What one member holds, which is never another bundle.
    pub fn examine_member(&self, member: &Member) -> Result<Contents, ReadError> {
        let packed = self.archive.unpack(member).map_err(Cause::without_line)?;
        let bytes = unpack::without_gzip(&packed).map_err(Cause::without_line)?;
        // An archive can be made to hold itself.
        if is_zip(&bytes) || is_gz(&bytes) {
            let kind = message!("another archive; unpack it first");
            return Err(Cause::OtherKind(kind).without_line());
        }
        let mut options = self.options.clone();
        for (rule, file) in self.namesakes.iter().filter(|(it, _)| it.folder() == member.folder()) {
            options.rules.add(file.clone(), Some(Path::new(&rule.path)));
        }
        let outcome = options.examine_named(Path::new(&member.path), &bytes, Leftover::Zip);
        outcome.map_err(|error| self.blaming_rule(error))
    }

    /// A rule that seems to be missing may be there, and unreadable.
    fn blaming_rule(&self, error: ReadError) -> ReadError {
        let is_needed = |rule: &Member| error.unsupported_rule() == Some(rule.stem());
        match self.unreadable_rules.iter().find(|(rule, _)| is_needed(rule)) {
            Some((rule, cause)) => {
                Cause::Malformed(message!("{0}: {1}", rule.path, cause)).without_line()
            }
            None => error,
        }
    }
}

/// A member with such a name is listed unread, so that a damaged one gets its own message.
const PATTERN_EXTENSIONS: [&str; 6] = ["rle", "cells", "lif", "life", "mc", "mcl"];
const DOCUMENT_EXTENSIONS: [&str; 4] = ["htm", "html", "doc", "md"];

enum Role {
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

fn role_of(member: &Member, archive: &Archive) -> Role {
    let is_litter = |part: &str| part == "__MACOSX" || part == ".git";
    if member.path.split('/').any(is_litter) || member.file_name().starts_with('.') {
        return Role::Other;
    }
    let name = member.file_name().to_lowercase();
    if let Some(language) = sniff::script_language(Path::new(&name)) {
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

#[cfg(test)]
mod tests;
