//! Tells the program's own words from the user's, in patterns and lessons.
//!
//! Both are stored as plain text, and ours always in English, so that a file is the same whatever
//! language it was made in. They are known again by their content when they are shown. A name alone
//! proves nothing, since anyone may call a pattern "Block": it is ours only beside our comments.

use crate::challenge::ChallengePath;
use crate::prelude::*;
use crate::store::{Lesson, MAX_CAPTION_CHARS, Page};
use lifeforms_analysis::{self as analysis, ObjectKind, classics, object_names};
use lifeforms_core::{GAMES, Language, parse_number, shortened, translatable};
use lifeforms_format::Member;
use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

pub(crate) const LONE_ANT: &str = translatable("One ant, on an empty plane.");
pub(crate) const LIVELY_START: &str =
    translatable("A random start, picked for what becomes of it.");
pub(crate) const LONGEST_START: &str =
    translatable("In this game, random starts soon come to rest. This one lasted longest.");
pub(crate) const SOUP_ADVICE: &str =
    translatable("Click the forecast below to skip to the end, then look in Objects.");
pub(crate) const EMPTY_PAGE: &str =
    translatable("Draw something of your own. What do you think will become of it?");
pub(crate) const NEW_PAGE: &str = translatable("What do you think will happen?");
pub(crate) const HUNTED: &str = translatable("A random soup that a hunt picked out.");
pub(crate) const ORDERED: &str = translatable("Found to order, in Discover.");
pub(crate) const COLLECTED: &str = translatable("A creature from your collection.");
pub(crate) const ANSWER: &str = translatable("Your answer to a challenge.");
const SENTENCES: [&str; 10] = [
    LONE_ANT,
    LIVELY_START,
    LONGEST_START,
    SOUP_ADVICE,
    EMPTY_PAGE,
    NEW_PAGE,
    HUNTED,
    ORDERED,
    COLLECTED,
    ANSWER,
];

/// No text of ours is longer.
const MAX_BYTES: usize = 4 * MAX_CAPTION_CHARS;

/// Comments, a caption, a hint or a credit: translated if the text is ours, and otherwise as it is.
pub fn prose<'a>(text: &'a str, language: &dyn Language) -> Cow<'a, str> {
    if text.is_empty() || text.len() > MAX_BYTES {
        return text.into();
    }
    if let Some(sentence) = about_ancestor(text) {
        return sentence.translated(language).into();
    }
    translated_if(text, language, || is_our_prose(text)).into()
}

/// The name of a pattern, or the heading of a page, that has these comments.
pub fn name(name: &str, comments: &str, language: &dyn Language) -> String {
    match made_up_name(name, comments, &|word| translated_if(word, language, || true).message()) {
        Some(words) => words.translated(language),
        None => translated_if(name, language, || our_name(name, comments).is_some()),
    }
}

/// The same for a notice, which is kept until it is shown in some language.
pub(crate) fn name_in_notice(name: &str, comments: &str) -> Message {
    let template = |english| Message::Template(english, Vec::new());
    let word = |text: &str| {
        let game = GAMES.iter().map(|game| game.name).find(|&it| it == text);
        game.or_else(|| name_of_object(text)).map_or_else(|| shortened(text).message(), template)
    };
    made_up_name(name, comments, &word)
        .or_else(|| our_name(name, comments).map(template))
        .unwrap_or_else(|| shortened(name).message())
}

/// The name of what is on a board.
pub fn board_name(board: &Board, language: &dyn Language) -> String {
    name(&board.document().name, &board.document().comments, language)
}

/// The name of a bundle's member. A text's patterns that have none are numbered.
pub fn member_name(member: &Member) -> Message {
    let name = member.file_name();
    let number = name.strip_prefix("Pattern ").and_then(|it| it.parse::<usize>().ok());
    let numbered = number.filter(|_| member.line.is_some()).map(|it| message!("Pattern {0}", it));
    numbered.filter(|it| it.to_string() == name).unwrap_or_else(|| name.message())
}

/// A lesson's title is ours if it stands over any page of the built-in lesson that has it.
pub fn title(lesson: &Lesson, language: &dyn Language) -> String {
    let is_kept = |ours: &Page| {
        lesson.pages.iter().any(|page| page.document.comments == ours.document.comments)
    };
    let is_source = |ours: &Lesson| ours.title == lesson.title && ours.pages.iter().any(is_kept);
    translated_if(lesson.title.trim(), language, || lessons().any(is_source))
}

/// The built-in files are only read if there is a translation to give.
fn translated_if(text: &str, language: &dyn Language, is_ours: impl Fn() -> bool) -> String {
    let translation = (!text.is_empty()).then(|| language.text(text));
    translation.filter(|it| it != text && is_ours()).unwrap_or_else(|| text.to_owned())
}

fn lessons() -> impl Iterator<Item = &'static Lesson> {
    Lesson::built_in().iter().chain([&ChallengePath::get().lesson])
}

fn pages() -> impl Iterator<Item = &'static Page> {
    lessons().flat_map(|lesson| &lesson.pages)
}

fn is_our_prose(text: &str) -> bool {
    let has_it = |page: &Page| {
        page.document.comments == text || page.challenge.as_ref().is_some_and(|it| it.hint == text)
    };
    SENTENCES.contains(&text)
        || classics().iter().any(|classic| classic.about == text || classic.credit == text)
        || pages().any(has_it)
}

/// The name as the translations know it, if it is ours beside these comments.
fn our_name(name: &str, comments: &str) -> Option<&'static str> {
    let page_name = |is_ours: &dyn Fn(&Document) -> bool| {
        let mut documents = pages().map(|page| &page.document);
        documents.find(|it| it.name == name && is_ours(it)).map(|it| it.name.as_str())
    };
    match comments {
        "" => None,
        ORDERED | COLLECTED => name_of_object(name),
        ANSWER => page_name(&|_| true),
        _ => {
            let classic = classics().iter().find(|it| it.name == name && it.about == comments);
            classic.map(|it| it.name.as_str()).or_else(|| page_name(&|it| it.comments == comments))
        }
    }
}

/// Likewise for the name of an object, or of a kind of them.
fn name_of_object(name: &str) -> Option<&'static str> {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let kinds = [ObjectKind::StillLife, ObjectKind::Oscillator, ObjectKind::Spaceship];
        let titles = kinds.into_iter().filter_map(|kind| match analysis::title(None, kind) {
            Message::Template(title, _) => Some(title),
            _ => None,
        });
        object_names().map(|(.., name)| name).chain(titles).collect()
    });
    NAMES.get(name).copied()
}

fn about_ancestor(text: &str) -> Option<Message> {
    let blanks = [
        message!("Becomes the drawing at generation {0}."),
        message!("Becomes \"{0}\" at generation {1}."),
    ];
    filled_from(text, &blanks, Worded::message)
}

/// The name of an example, or of what a search has found. `word` translates each of our own in it.
fn made_up_name(name: &str, comments: &str, word: &dyn Fn(&str) -> Message) -> Option<Message> {
    if !SENTENCES.contains(&comments) && about_ancestor(comments).is_none() {
        return None;
    }
    let of_users_words = [message!("Ancestor"), message!("Ancestor of {0}")];
    let of_our_words = [
        message!("An example of {0}"),
        message!("Soup: {0}"),
        message!("Period-{0} oscillator"),
        message!("Period-{0} spaceship"),
    ];
    filled_from(name, &of_users_words, Worded::message)
        .or_else(|| filled_from(name, &of_our_words, |part| our_words(part, word)))
}

/// A game, a number, or what a soup gives.
fn our_words(text: &str, word: &dyn Fn(&str) -> Message) -> Message {
    if let Some(number) = parse_number(text).map(grouped).filter(|it| it.to_string() == text) {
        return number;
    }
    if let Some(count) = text.strip_suffix(" generations").and_then(parse_number) {
        return message!("{n} generation" | "{n} generations" % count);
    }
    let blanks = [
        message!("Still life, {0} cells"),
        message!("{0}, {1}, period {2}"),
        message!("{0}, period {1}"),
    ];
    filled_from(text, &blanks, |part| our_words(part, word)).unwrap_or_else(|| word(text))
}

/// The first of some messages with empty places that prints as `text` once those are filled.
fn filled_from(text: &str, blanks: &[Message], part: impl Fn(&str) -> Message) -> Option<Message> {
    blanks.iter().find_map(|blank| {
        let &Message::Template(template, _) = blank else { return None };
        let parts = places_in(text, template)?.into_iter().map(&part);
        Some(Message::Template(template, parts.collect()))
    })
}

/// What a text has in each place of a template, from left to right.
fn places_in<'a>(text: &'a str, template: &str) -> Option<Vec<&'a str>> {
    let mut fixed = template.split(['{', '}']).step_by(2).peekable();
    let mut rest = text.strip_prefix(fixed.next()?)?;
    let mut places = Vec::new();
    while let Some(words) = fixed.next() {
        let (place, after) = match fixed.peek() {
            Some(_) => rest.split_once(words)?,
            None => (rest.strip_suffix(words)?, ""),
        };
        places.push(place);
        rest = after;
    }
    rest.is_empty().then_some(places)
}
