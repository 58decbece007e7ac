//! Reads Markdown into blocks.

use crate::page::find_anchor;
use crate::text::Style;
use crate::{Block, Column, Kind, Text, columns};
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};
use std::mem::take;

/// A link within the page gets the file's name, so that all links have one form.
pub fn parse(file: &str, markdown: &str) -> Vec<Block> {
    let mut reader = Reader { file, ..Reader::default() };
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(words) => reader.text.push(&words, &reader.style),
            Event::Code(words) => {
                reader.text.push(&words, &Style { is_code: true, ..reader.style.clone() });
            }
            Event::SoftBreak | Event::HardBreak => reader.text.push(" ", &reader.style),
            _ => {}
        }
    }
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    file: &'a str,
    blocks: Vec<Block>,
    /// The words since the last block or cell, and the style of the next.
    text: Text,
    style: Style,
    /// The lists that are open, each with its next number if it has numbers.
    lists: Vec<Option<u64>>,
    marker: String,
    picture: String,
    alignments: Vec<Alignment>,
    rows: Vec<Vec<Text>>,
    cells: Vec<Text>,
}

impl Reader<'_> {
    fn start(&mut self, tag: Tag) {
        if matches!(tag, Tag::List(_) | Tag::CodeBlock(_) | Tag::Table(_) | Tag::Image { .. }) {
            self.end_paragraph();
        }
        match tag {
            Tag::Strong | Tag::Heading { .. } | Tag::TableHead => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_emphasised = true,
            Tag::Link { dest_url, .. } => {
                let file = if dest_url.starts_with('#') { self.file } else { "" };
                self.style.link = Some(format!("{file}{dest_url}"));
            }
            Tag::Image { dest_url, .. } => self.picture = dest_url.into_string(),
            Tag::Table(alignments) => self.alignments = alignments,
            Tag::List(first_number) => self.lists.push(first_number),
            Tag::Item => {
                self.marker = "•".into();
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.marker = format!("{number}.");
                    *number += 1;
                }
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        if matches!(tag, TagEnd::Strong | TagEnd::Heading(_) | TagEnd::TableHead) {
            self.style.is_strong = false;
        }
        match tag {
            TagEnd::Emphasis => self.style.is_emphasised = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::Heading(level) => {
                self.end_block(Kind::Heading { level: level as u8, anchor: self.anchor() });
            }
            TagEnd::CodeBlock => {
                self.text = Text::unstyled(self.text.plain().trim_end());
                self.end_block(Kind::Code);
            }
            TagEnd::Image => {
                let file = take(&mut self.picture);
                self.end_block(Kind::Picture { file });
            }
            TagEnd::TableCell => self.cells.push(take(&mut self.text)),
            TagEnd::TableHead | TagEnd::TableRow => self.rows.push(take(&mut self.cells)),
            TagEnd::Table => self.end_table(),
            _ => {}
        }
    }

    fn end_block(&mut self, kind: Kind) {
        self.blocks.push(Block::of(kind, take(&mut self.text)));
    }

    fn end_paragraph(&mut self) {
        if self.text.plain().is_empty() {
            return;
        }
        let kind = match self.lists.len() {
            0 => Kind::Paragraph,
            depth => Kind::Item { depth, marker: take(&mut self.marker) },
        };
        self.end_block(kind);
    }

    fn end_table(&mut self) {
        let shares = columns::shares(&self.rows, self.alignments.len());
        let columns =
            Vec::from_iter(shares.into_iter().zip(&self.alignments).map(|(share, alignment)| {
                Column { share, is_right_aligned: *alignment == Alignment::Right }
            }));
        for (index, cells) in take(&mut self.rows).into_iter().enumerate() {
            // Markdown has no table without a head, only one whose head is empty.
            if cells.iter().any(|cell| !cell.plain().is_empty()) {
                let kind = Kind::TableRow { columns: columns.clone(), is_head: index == 0 };
                self.blocks.push(Block { kind, cells });
            }
        }
    }

    /// The anchor that GitHub gives the heading in hand.
    fn anchor(&self) -> String {
        let mut stem = self.text.plain().to_lowercase().replace(' ', "-");
        stem.retain(|character| character.is_alphanumeric() || "-_".contains(character));
        let (mut anchor, mut repeats) = (stem.clone(), 0);
        while find_anchor(&self.blocks, &anchor).is_some() {
            repeats += 1;
            anchor = format!("{stem}-{repeats}");
        }
        anchor
    }
}
