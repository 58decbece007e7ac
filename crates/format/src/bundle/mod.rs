//! Bundles: several patterns in a zip or a text, with the rule files that they need.
//!
//! Everything is read in memory, and nothing is run.

mod archive;
mod member;
pub mod text;

pub use member::Member;

use crate::error::{Cause, ReadError};
use crate::read::{decode, sniff, unpack};
use crate::rules::blocks;
use crate::{Contents, ReadOptions, Warning, read_rule_file};
use archive::Archive;
use infer::archive::{is_gz, is_zip};
use lifeforms_core::rule::table::RuleFile;
use lifeforms_core::{Message, Worded, grouped, message};
use std::collections::BTreeMap;
use std::path::Path;

/// Word, Excel and OpenDocument files are zips that have one of these.
const OFFICE_MEMBERS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// A zip or a text with several things to open.
#[derive(Clone, Debug)]
pub struct Bundle {
    source: Source,
    /// A text's patterns in order, a zip's by folder and name, or its rule files if it has no patterns.
    members: Vec<Member>,
    /// With the bundle's rules.
    options: ReadOptions,
    /// The rules that share a name. A pattern gets the one in its own folder.
    namesakes: Vec<(Member, RuleFile)>,
    unreadable_rules: Vec<(Member, Message)>,
}

#[derive(Clone, Debug)]
enum Source {
    Zip(Archive),
    Text(text::Parts),
}

/// What a zip's only pattern holds, or the one that the options pick, or else the choice.
pub fn examine(bytes: &[u8], options: &ReadOptions) -> Result<Contents, Cause> {
    let (archive, mut members) = Archive::open(bytes)?;
    if members.iter().any(|member| OFFICE_MEMBERS.contains(&member.path.as_str())) {
        return Err(Cause::OtherKind(message!("an office document; save it as CSV or plain text")));
    }
    members.sort_by_cached_key(|it| (it.folder().to_lowercase(), it.path.to_lowercase()));
    let [mut patterns, mut illustrations, mut rules] = [const { Vec::new() }; 3];
    // The first script, and the first pattern that cannot be read, such as one in three dimensions.
    let (mut script, mut refused) = (None, None);
    for member in members {
        match role_of(&member, &archive) {
            Ok(Role::Pattern) => patterns.push(member),
            Ok(Role::Illustration) => illustrations.push(member),
            Ok(Role::Rule) => rules.push(member),
            Ok(Role::Other) => {}
            Err(cause @ Cause::Script(_)) => script = script.or(Some((member, cause))),
            Err(cause) => refused = refused.or(Some((member, cause))),
        }
    }
    // A script's rules and pictures are no use without it.
    let kinds = [&patterns, &rules, &illustrations];
    let considered = if script.is_none() { &kinds[..] } else { &kinds[..1] };
    let Some(on_offer) = considered.iter().find(|members| !members.is_empty()) else {
        return Err(match script.or(refused) {
            Some((member, cause)) => blame(&member, cause.into()),
            None => Cause::OtherKind(message!("a zip archive with no pattern in it")),
        });
    };
    let mut bundle = Bundle::new(Source::Zip(archive.clone()), on_offer.to_vec(), options);
    bundle.take_rules(&archive, &rules);
    let member = match (&options.member, &bundle.members[..]) {
        (Some(wanted), _) => bundle.find(wanted)?,
        (None, [only]) => only,
        (None, _) => return Ok(Contents::Bundle(Box::new(bundle))),
    };
    let mut contents = bundle.examine_member(member).map_err(|error| blame(member, error))?;
    if let (Contents::Pattern(reading), Some((script, _))) = (&mut contents, script) {
        let unrun =
            message!("the bundle also holds the script {0}, which was not run", script.path);
        reading.warnings.push(Warning(unrun));
    }
    Ok(contents)
}

fn blame(member: &Member, error: ReadError) -> Cause {
    Cause::InMember(member.path.clone(), Box::new(error))
}

impl Bundle {
    fn new(source: Source, members: Vec<Member>, options: &ReadOptions) -> Self {
        // A member is never another bundle.
        let options = ReadOptions { member: None, offers_all: false, ..options.clone() };
        Self { source, members, options, namesakes: Vec::new(), unreadable_rules: Vec::new() }
    }

    /// What can be opened: a text's patterns in order, or a zip's by folder and name.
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
        const MAX_NAMED: usize = 3;
        let paths = Vec::from_iter(self.members.iter().map(|member| member.path.clone()));
        let more = if paths.len() > MAX_NAMED { ", …" } else { "" };
        let named = paths[..paths.len().min(MAX_NAMED)].join(", ") + more;
        let refusal = match wanted {
            Some(wanted) => message!("\"{0}\" does not pick one of the bundle's patterns", wanted),
            None => {
                message!("it is a bundle of {0} patterns: {1}", grouped(paths.len() as u64), named)
            }
        };
        Cause::Unchosen(refusal, paths)
    }

    fn take_rules(&mut self, archive: &Archive, members: &[Member]) {
        let mut by_name: BTreeMap<String, Vec<(Member, RuleFile)>> = BTreeMap::new();
        // The last that is added comes first, so of namesakes the outermost wins.
        for member in members.iter().rev() {
            let bytes = archive.unpack(member).map_err(|cause| cause.message());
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

    /// The member that a path, a file name, a number from 1, a code or a name without its extension means.
    fn find(&self, wanted: &str) -> Result<&Member, Cause> {
        let only = |is_meant: &dyn Fn(&Member) -> bool| {
            let mut meant = self.members.iter().filter(|member| is_meant(member));
            meant.next().filter(|_| meant.next().is_none())
        };
        let numbered = || self.members.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        only(&|member| member.path == wanted)
            .or_else(|| only(&|member| member.file_name().eq_ignore_ascii_case(wanted)))
            .or_else(numbered)
            .or_else(|| only(&|member| !wanted.is_empty() && member.code == wanted))
            .or_else(|| only(&|member| member.stem().eq_ignore_ascii_case(wanted)))
            .ok_or_else(|| self.unchosen(Some(wanted)))
    }

    /// What one member holds, which is never another bundle.
    pub fn examine_member(&self, member: &Member) -> Result<Contents, ReadError> {
        let packed = match &self.source {
            Source::Zip(archive) => archive.unpack(member)?,
            Source::Text(parts) => return parts.examine(member, &self.options),
        };
        let bytes = unpack::without_gzip(&packed)?;
        // An archive can be made to hold itself.
        if is_zip(&bytes) || is_gz(&bytes) {
            return Err(Cause::OtherKind(message!("another archive; unpack it first")).into());
        }
        let mut options = self.options.clone();
        for (rule, file) in self.namesakes.iter().filter(|(it, _)| it.folder() == member.folder()) {
            options.rules.add(file.clone(), Some(Path::new(&rule.path)));
        }
        let outside = Some(message!("it is a zip archive"));
        let outcome = options.examine_named(Path::new(&member.path), &bytes, outside);
        outcome.map_err(|error| self.blaming_rule(error))
    }

    /// A rule that seems to be missing may be there, and unreadable.
    fn blaming_rule(&self, error: ReadError) -> ReadError {
        let is_needed = |rule: &Member| error.unsupported_rule() == Some(rule.stem());
        match self.unreadable_rules.iter().find(|(rule, _)| is_needed(rule)) {
            Some((rule, cause)) => Cause::Malformed(message!("{0}: {1}", rule.path, cause)).into(),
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
    Other,
}

fn role_of(member: &Member, archive: &Archive) -> Result<Role, Cause> {
    let is_litter = |part: &str| part == "__MACOSX" || part == ".git";
    if member.path.split('/').any(is_litter) || member.file_name().starts_with('.') {
        return Ok(Role::Other);
    }
    let name = member.file_name().to_lowercase();
    if let Some(language) = sniff::script_language(Path::new(&name)) {
        return Err(Cause::Script(language));
    }
    let unzipped_name = name.strip_suffix(".gz").unwrap_or(&name);
    let extension = unzipped_name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if PATTERN_EXTENSIONS.contains(&extension) {
        return Ok(Role::Pattern);
    }
    if blocks::is_rule_path(Path::new(&name)) {
        return Ok(Role::Rule);
    }
    // These gave a `.table` file its looks, and could be taken for boards.
    if matches!(extension, "colors" | "icons") {
        return Ok(Role::Other);
    }
    let is_document = DOCUMENT_EXTENSIONS.contains(&extension) || name.contains("readme");
    match archive.unpack(member).and_then(|bytes| role_by_content(&bytes)) {
        Ok(Role::Pattern) if is_document => Ok(Role::Illustration),
        Err(script @ Cause::Script(_)) if !is_document => Err(script),
        Err(cause) if cause.is_not_a_pattern() => Ok(Role::Other),
        outcome => outcome,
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
