//! A page, as a flat list of blocks.

use crate::{Column, Text};

pub struct Page {
    /// Its name in `docs/`, by which links know it.
    pub(crate) file: &'static str,
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq)]
pub struct Block {
    pub kind: Kind,
    /// Only a table's row has more than one.
    pub cells: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The page's own is of level 1.
    Heading {
        level: u8,
        anchor: String,
    },
    Paragraph,
    /// The outermost list has depth 1. An item's later paragraphs have no marker.
    Item {
        depth: usize,
        marker: String,
    },
    Code,
    /// Its text is the caption.
    Picture {
        file: String,
    },
    TableRow {
        columns: Vec<Column>,
        is_head: bool,
    },
}

/// Terms that are explained under one heading.
pub struct TermList {
    pub title: String,
    pub terms: Vec<Term>,
}

pub struct Term {
    pub term: String,
    pub meaning: String,
}

impl Page {
    /// A page that is made as the program runs, such as that of the keys in force.
    pub fn of_terms(title: &str, opening: &str, lists: impl IntoIterator<Item = TermList>) -> Self {
        let heading = |level, words: &str| {
            Block::of(Kind::Heading { level, anchor: String::new() }, Text::strong(words))
        };
        let columns = [0.3, 0.7].map(|share| Column { share, is_right_aligned: false });
        let row = |term: &Term| Block {
            kind: Kind::TableRow { columns: columns.into(), is_head: false },
            cells: vec![Text::strong(&term.term), Text::unstyled(&term.meaning)],
        };
        let mut blocks =
            vec![heading(1, title), Block::of(Kind::Paragraph, Text::unstyled(opening))];
        for list in lists {
            blocks.push(heading(2, &list.title));
            blocks.extend(list.terms.iter().map(row));
        }
        Self { file: "", title: title.into(), blocks }
    }
}

impl Block {
    pub(crate) fn of(kind: Kind, text: Text) -> Self {
        Self { kind, cells: vec![text] }
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading { .. })
    }

    /// All its words, without their styles.
    pub fn plain(&self) -> String {
        let cells = self.cells.iter().map(Text::plain).filter(|cell| !cell.is_empty());
        Vec::from_iter(cells).join(" · ")
    }
}

pub(crate) fn find_anchor(blocks: &[Block], wanted: &str) -> Option<usize> {
    (blocks.iter())
        .position(|block| matches!(&block.kind, Kind::Heading { anchor, .. } if anchor == wanted))
}
