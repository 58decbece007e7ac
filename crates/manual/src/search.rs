//! Finds the sections that have a query's words, and ranks them.

use crate::query::occurrences;
use crate::{Page, Place, Query};
use lifeforms_core::folded;
use std::cmp::Reverse;

/// How many letters a snippet may have before its first match, and in all.
const SNIPPET_LEAD: usize = 40;
const SNIPPET_LETTERS: usize = 130;

pub struct Hit {
    /// The block of the section that matches best.
    pub place: Place,
    /// The section's heading. What comes before a page's first section has none.
    pub heading: Option<String>,
    pub snippet: String,
}

/// A heading and what follows it, folded for matching.
pub struct Section {
    start: Place,
    page_title: String,
    blocks: Vec<String>,
}

/// How well a block matches. An earlier field outweighs the later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    words: usize,
    whole_words: usize,
    is_heading: bool,
    has_phrase: bool,
}

pub fn sections(pages: &[Page]) -> Vec<Section> {
    let mut sections = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        let mut start = Place { page: index, block: 0 };
        for blocks in page.blocks.chunk_by(|_, next| !next.is_heading()) {
            let texts = blocks.iter().map(|block| folded(&block.plain())).collect();
            sections.push(Section { start, page_title: folded(&page.title), blocks: texts });
            start.block += blocks.len();
        }
    }
    sections
}

pub fn hits(pages: &[Page], sections: &[Section], query: &Query) -> Vec<Hit> {
    let mut ranked = Vec::from_iter(sections.iter().filter_map(|section| {
        let (rank, Reverse(offset)) = section.best_block(query)?;
        Some((rank, section, offset))
    }));
    // Among equals the earlier page comes first, which is the one for beginners.
    ranked.sort_by(|a, b| b.0.cmp(&a.0));
    ranked.into_iter().map(|(_, section, offset)| section.hit(pages, offset, query)).collect()
}

impl Section {
    /// The rank and offset of the first of its best blocks, if it has all the words.
    fn best_block(&self, query: &Query) -> Option<(Rank, Reverse<usize>)> {
        let is_in_section = |word: &String| {
            has_word(&self.page_title, word) || self.blocks.iter().any(|text| has_word(text, word))
        };
        if !query.words.iter().all(is_in_section) {
            return None;
        }
        let ranked = self.blocks.iter().enumerate().map(|(offset, text)| {
            // The title in the list may be a translation of the page's own heading.
            let is_top = self.start.block + offset == 0;
            let text = if is_top { &format!("{text} {}", self.page_title) } else { text };
            (rank(text, offset == 0, query), Reverse(offset))
        });
        ranked.max().filter(|(rank, _)| rank.words > 0)
    }

    fn hit(&self, pages: &[Page], offset: usize, query: &Query) -> Hit {
        let blocks = &pages[self.start.page].blocks[self.start.block..][..self.blocks.len()];
        // The heading is shown anyway, so its snippet is what follows it.
        let quoted = blocks.get(offset.max(1)).map(|block| block.plain()).unwrap_or_default();
        Hit {
            place: Place { block: self.start.block + offset, ..self.start },
            heading: (self.start.block > 0).then(|| blocks[0].plain()),
            snippet: snippet(&quoted, query),
        }
    }
}

fn has_word(text: &str, word: &str) -> bool {
    occurrences(text, word).next().is_some()
}

fn rank(text: &str, is_heading: bool, query: &Query) -> Rank {
    let is_letter = |character: char| character.is_ascii_alphanumeric();
    let has_whole = |word: &&String| {
        occurrences(text, word).any(|it| {
            !text[..it.start].ends_with(is_letter) && !text[it.end..].starts_with(is_letter)
        })
    };
    Rank {
        words: query.words.iter().filter(|word| has_word(text, word)).count(),
        whole_words: query.words.iter().filter(has_whole).count(),
        is_heading,
        has_phrase: query.words.len() > 1 && text.contains(&query.phrase),
    }
}

/// The whole words round the best match, on one line.
fn snippet(text: &str, query: &Query) -> String {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let first_match = query.best_mark(&text).map_or(0, |mark| mark.start);
    let start = match text[..first_match].char_indices().nth_back(SNIPPET_LEAD) {
        Some((at, _)) => text[at..first_match].find(' ').map_or(at, |space| at + space + 1),
        None => 0,
    };
    let (opening, rest) = (if start > 0 { "…" } else { "" }, &text[start..]);
    let Some((limit, _)) = rest.char_indices().nth(SNIPPET_LETTERS) else {
        return format!("{opening}{rest}");
    };
    let end = rest[..limit].rfind(' ').filter(|&space| start + space > first_match);
    format!("{opening}{}…", &rest[..end.unwrap_or(limit)])
}
