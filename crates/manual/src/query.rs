//! What is typed into the search field, and how it is matched.

use lifeforms_core::folded;
use std::cmp::Reverse;
use std::ops::Range;

/// A shorter word is found only where a word begins, or "ant" would find every "want".
const MIN_LETTERS_WITHIN: usize = 4;
/// Words within so many letters of each other are read together.
const NEAR_LETTERS: usize = 30;

/// Words to find, whatever their case and accents.
pub struct Query {
    /// All that was typed, folded.
    pub(crate) phrase: String,
    pub(crate) words: Vec<String>,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        let typed = folded(typed);
        let typed_words = Vec::from_iter(typed.split_whitespace().map(unquoted));
        let mut words = Vec::from_iter(typed_words.iter().map(|word| singular(word).to_owned()));
        words.sort();
        words.dedup();
        Self { phrase: typed_words.join(" "), words }
    }

    /// Where its words are in a text, in order of their starts.
    pub fn marks(&self, text: &str) -> Vec<Range<usize>> {
        if self.words.is_empty() {
            return Vec::new();
        }
        // For each byte of the folded text, the character that it came from.
        let (mut plain, mut sources) = (String::new(), Vec::new());
        for (at, character) in text.char_indices() {
            let source = at..at + character.len_utf8();
            plain.push_str(&folded(&text[source.clone()]));
            sources.resize(plain.len(), source);
        }
        let found = self.words.iter().flat_map(|word| occurrences(&plain, word));
        let mut marks =
            Vec::from_iter(found.map(|it| sources[it.start].start..sources[it.end - 1].end));
        marks.sort_by_key(|mark| mark.start);
        marks
    }

    /// The first of the marks that have the most of its words close behind them.
    pub fn best_mark(&self, text: &str) -> Option<Range<usize>> {
        let words_near = |mark: &Range<usize>| {
            let near = folded(&String::from_iter(text[mark.start..].chars().take(NEAR_LETTERS)));
            self.words.iter().filter(|word| occurrences(&near, word).next().is_some()).count()
        };
        self.marks(text).into_iter().min_by_key(|mark| Reverse(words_near(mark)))
    }
}

/// Without the marks of a quotation or a sentence, unless it is nothing else.
fn unquoted(word: &str) -> &str {
    let bare = word.trim_matches(['"', '\'', '?', ',']);
    if bare.is_empty() { word } else { bare }
}

/// So that "gliders" finds a glider.
fn singular(word: &str) -> &str {
    let stem = word.strip_suffix('s');
    stem.filter(|stem| stem.len() >= MIN_LETTERS_WITHIN && !stem.ends_with('s')).unwrap_or(word)
}

/// Where a folded word is in a folded text, with any plural ending.
pub(crate) fn occurrences(text: &str, word: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |character: char| character.is_ascii_alphabetic();
    let may_be_within = word.len() >= MIN_LETTERS_WITHIN || !word.starts_with(is_letter);
    let starts = text.match_indices(word).map(|(start, _)| start);
    starts.filter(move |&start| may_be_within || !text[..start].ends_with(is_letter)).map(
        move |start| {
            let end = start + word.len();
            let after_plural = text[end..].strip_prefix('s');
            start..end + usize::from(after_plural.is_some_and(|rest| !rest.starts_with(is_letter)))
        },
    )
}
