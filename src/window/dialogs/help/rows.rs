//! The manual's contents, pages and search results, in the forms that Slint takes.

use crate::window::prelude::*;
use crate::window::ui::{BlockCell, BlockKind, HelpResult, PageBlock, ShelfKind, ShelfRow, Theme};
use lifeforms_manual::{Block, Column, Hit, Kind, Manual, Page, Picture, Query, Text};
use slint::{Image, SharedPixelBuffer, StyledText};

const WHOLE_WIDTH: Column = Column { share: 1.0, is_right_aligned: false };

/// Marks the words of a search.
pub struct Marker {
    query: Query,
    colour: String,
}

impl Marker {
    pub fn new(shell: &Shell, search: &str) -> Self {
        let colour = shell.app().global::<Theme>().get_caution().as_argb_encoded();
        Self { query: Query::new(search), colour: format!("#{:06x}", colour & 0xff_ffff) }
    }

    fn styled(&self, text: &Text) -> StyledText {
        let markdown = text.to_markdown(&self.query.marks(text.plain()), &self.colour);
        StyledText::from_markdown(&markdown)
            .unwrap_or_else(|_| StyledText::from_plain_text(text.plain()))
    }

    fn cell(&self, text: &Text, column: &Column) -> BlockCell {
        BlockCell {
            text: self.styled(text),
            plain: text.plain().into(),
            share: column.share,
            is_right_aligned: column.is_right_aligned,
        }
    }
}

/// The list of pages. Each row comes with its page, unless it is a group's heading.
pub fn contents(manual: &Manual) -> Vec<(Option<usize>, ShelfRow)> {
    let row = |kind, title: &str| ShelfRow { kind, title: title.into(), ..ShelfRow::default() };
    let mut rows = Vec::new();
    for (index, page) in manual.pages.iter().enumerate() {
        if let Some((title, _)) = manual.groups.iter().find(|(_, first)| *first == index) {
            rows.push((None, row(ShelfKind::Heading, title)));
        }
        rows.push((Some(index), row(ShelfKind::Shelf, &page.title)));
    }
    rows
}

pub fn results(manual: &Manual, marker: &Marker) -> Vec<HelpResult> {
    let result = |hit: Hit| {
        let page = &manual.pages[hit.place.page].title;
        let title = hit.heading.map_or_else(|| page.clone(), |it| format!("{page} › {it}"));
        let snippet = marker.styled(&Text::unstyled(&hit.snippet));
        HelpResult { title: title.into(), snippet, plain: hit.snippet.into() }
    };
    manual.search(&marker.query).into_iter().map(result).collect()
}

/// A page's blocks, of which one may be what a search has found.
pub fn blocks(page: &Page, found: Option<usize>, marker: &Marker) -> Vec<PageBlock> {
    let mut rows: Vec<PageBlock> = Vec::new();
    for (index, block) in page.blocks.iter().enumerate() {
        let row = block_row(block, marker);
        let is_first = match (rows.last().map(|last| last.kind), row.kind) {
            (Some(BlockKind::TableHead), BlockKind::TableRow) => false,
            (last, kind) => last != Some(kind),
        };
        rows.push(PageBlock { is_first, is_found: found == Some(index), ..row });
    }
    rows
}

fn block_row(block: &Block, marker: &Marker) -> PageBlock {
    let of_cells = |kind, cells: &[Text], columns: &[Column]| PageBlock {
        kind,
        cells: model_of(cells.iter().zip(columns).map(|(text, column)| marker.cell(text, column))),
        ..PageBlock::default()
    };
    let of_words = |kind| of_cells(kind, &block.cells, &[WHOLE_WIDTH]);
    let of_plain = |kind| PageBlock { kind, plain: block.plain().into(), ..PageBlock::default() };
    match &block.kind {
        Kind::Heading { level: 1, .. } => of_words(BlockKind::Title),
        Kind::Heading { level: 2, .. } => of_words(BlockKind::Heading),
        Kind::Heading { .. } => of_words(BlockKind::Subheading),
        Kind::Paragraph => of_words(BlockKind::Paragraph),
        Kind::Item { depth, marker } => {
            PageBlock { depth: *depth as i32, marker: marker.into(), ..of_words(BlockKind::Item) }
        }
        Kind::TableRow { columns, is_head } => {
            let kind = if *is_head { BlockKind::TableHead } else { BlockKind::TableRow };
            of_cells(kind, &block.cells, columns)
        }
        Kind::Code => {
            let mark = marker.query.best_mark(&block.plain()).unwrap_or_default();
            let (mark_start, mark_end) = (mark.start as i32, mark.end as i32);
            PageBlock { mark_start, mark_end, ..of_plain(BlockKind::Code) }
        }
        Kind::Picture { file } => match Picture::named(file) {
            Some(picture) => PageBlock {
                picture: file.into(),
                picture_shape: picture.height as f32 / picture.width as f32,
                ..of_plain(BlockKind::Picture)
            },
            None => {
                let caption = Text::unstyled(&text!("Picture: {0}", block.plain()));
                of_cells(BlockKind::Paragraph, &[caption], &[WHOLE_WIDTH])
            }
        },
    }
}

/// Where the view begins when a block is gone to, in pixels below the block's top. A match has some
/// of the page above it, and may lie far down a long example.
pub fn reading_offset(block: &PageBlock) -> f32 {
    const LEAD: f32 = 70.0;
    const CODE_LINE_HEIGHT: f32 = 14.0;
    const CODE_LINE_LETTERS: usize = 80;
    if matches!(block.kind, BlockKind::Title | BlockKind::Heading | BlockKind::Subheading) {
        return 0.0;
    }
    let above = block.plain[..block.mark_start as usize].lines();
    let lines: usize = above.map(|line| 1 + line.len() / CODE_LINE_LETTERS).sum();
    lines as f32 * CODE_LINE_HEIGHT - LEAD
}

/// The software renderer scales by dropping pixels, so a picture is made at the size that it is shown.
pub fn picture(file: &str, width: i32) -> Option<Image> {
    let pixels = Picture::named(file)?.scaled(width.try_into().ok()?)?;
    let (width, height) = pixels.dimensions();
    Some(Image::from_rgb8(SharedPixelBuffer::clone_from_slice(pixels.as_raw(), width, height)))
}
