//! The pages of `docs/` that are for users, built into the program for its Help.
//!
//! A [`Page`] is a flat list of [`Block`]s, one for each heading, paragraph, list item or row of a
//! table. So a link and a search both lead to a [`Place`], which is a page and a block.
//!
//! ```
//! use lifeforms_manual::{Manual, Page, Query};
//!
//! let manual = Manual::new(Page::of_terms("Keys", "", []), &lifeforms_core::English);
//! let best = &manual.search(&Query::new("RECENT boards"))[0];
//! assert_eq!(Some(best.place), manual.place_of("guide.md#recent-boards"));
//! ```

mod columns;
mod contents;
mod markdown;
mod page;
mod picture;
mod query;
mod search;
mod text;

pub use columns::Column;
pub use page::{Block, Kind, Page, Term, TermList};
pub use picture::Picture;
pub use query::Query;
pub use search::Hit;
pub use text::Text;

use lifeforms_core::Language;

/// A block of a page, by their indices. The default is the top of the first page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub page: usize,
    pub block: usize,
}

pub struct Manual {
    pub pages: Vec<Page>,
    /// The title of each group of pages, and the index of its first.
    pub groups: Vec<(String, usize)>,
    sections: Vec<search::Section>,
}

impl Manual {
    /// The manual's pages, after one of the caller's. Only their titles are translated.
    pub fn new(first_page: Page, language: &dyn Language) -> Self {
        let (mut pages, mut groups) = (vec![first_page], Vec::new());
        for (title, sources) in contents::groups() {
            groups.push((title.translated(language), pages.len()));
            pages.extend(sources.into_iter().map(|source| Page {
                file: source.file,
                title: source.title.translated(language),
                blocks: markdown::parse(source.file, source.markdown),
            }));
        }
        let files = Vec::from_iter(pages.iter().map(|page| page.file));
        let blocks = pages.iter_mut().flat_map(|page| &mut page.blocks);
        for cell in blocks.flat_map(|block| &mut block.cells) {
            cell.keep_links(|link| is_web_link(link) || files.contains(&split_link(link).0));
        }
        Self { sections: search::sections(&pages), pages, groups }
    }

    /// Where a link such as `guide.md#keys` leads, unless that is out of the manual.
    pub fn place_of(&self, link: &str) -> Option<Place> {
        let (file, anchor) = split_link(link);
        let page = self.pages.iter().position(|page| page.file == file)?;
        let block = page::find_anchor(&self.pages[page].blocks, anchor).unwrap_or_default();
        Some(Place { page, block })
    }

    /// The sections that have every word of a query, the best first.
    pub fn search(&self, query: &Query) -> Vec<Hit> {
        search::hits(&self.pages, &self.sections, query)
    }
}

fn is_web_link(link: &str) -> bool {
    link.starts_with("https://") || link.starts_with("http://")
}

/// A link's file, and its anchor, which may be empty.
fn split_link(link: &str) -> (&str, &str) {
    link.split_once('#').unwrap_or((link, ""))
}

#[cfg(test)]
mod tests;
