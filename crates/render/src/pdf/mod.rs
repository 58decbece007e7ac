//! Pages for paper: text, lines, grids of cells and pictures, written as a PDF file.
//!
//! Lengths are in points, from the top-left corner of an A4 page.

mod font;
mod grid;
mod text;

pub use grid::Grid;
pub use text::FindFont;

use crate::{Colour, Picture};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use std::collections::BTreeSet;
use std::io::{self, Write};
use text::Fonts;

/// The width and the height of a page.
pub const PAGE: [f32; 2] = [595.0, 842.0];

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// In points.
    pub size: f32,
    /// Whether it is heavy, as a heading is.
    pub is_bold: bool,
    /// The colour.
    pub ink: Colour,
}

/// The pages so far. All drawing goes onto the last.
pub struct Pages {
    finished: Vec<Vec<u8>>,
    page: Content,
    fonts: Fonts,
    pictures: Vec<Picture>,
}

impl Pages {
    /// One empty page.
    pub fn new(find_font: FindFont) -> Self {
        let fonts = Fonts::new(find_font);
        Self { finished: Vec::new(), page: blank_page(), fonts, pictures: Vec::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.finished.len() + 1
    }

    /// Begins another.
    pub fn turn(&mut self) {
        self.finished.push(std::mem::replace(&mut self.page, blank_page()).finish().to_vec());
    }

    /// How wide a line of text is.
    pub fn width_of(&self, text: &str, style: TextStyle) -> f32 {
        self.fonts.width_of(text, style)
    }

    /// Breaks a paragraph into lines: between words, and within one that is longer than a line.
    pub fn wrapped(&self, text: &str, style: TextStyle, width: f32) -> Vec<String> {
        let space = self.width_of(" ", style);
        let mut lines: Vec<String> = Vec::new();
        let mut used = f32::INFINITY;
        let mut add = |piece: &str, gap: f32| {
            let piece_width = self.width_of(piece, style);
            used += gap + piece_width;
            match lines.last_mut().filter(|_| used <= width) {
                Some(line) => line.extend([if gap > 0.0 { " " } else { "" }, piece]),
                None => {
                    lines.push(piece.to_owned());
                    used = piece_width;
                }
            }
        };
        let words = text.split(|it: char| it.is_whitespace() || it.is_control());
        for word in words.filter(|word| !word.is_empty()) {
            if self.width_of(word, style) <= width {
                add(word, space);
                continue;
            }
            for (start, letter) in word.char_indices() {
                add(letter.encode_utf8(&mut [0; 4]), if start == 0 { space } else { 0.0 });
            }
        }
        lines
    }

    /// Writes one line, whose letters stand on `y`.
    pub fn text(&mut self, text: &str, style: TextStyle, at: [f32; 2]) {
        self.fill_with(style.ink);
        self.fonts.show(text, style, at, &mut self.page);
    }

    /// The same from the left margin, or from the right in a script that runs that way.
    pub fn text_between(&mut self, text: &str, style: TextStyle, [left, right]: [f32; 2], y: f32) {
        let is_reversed = unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl;
        let x = if is_reversed { right - self.width_of(text, style) } else { left };
        self.text(text, style, [x, y]);
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, ink: Colour) {
        self.stroke_with(ink, width);
        self.page.move_to(from[0], from[1]).line_to(to[0], to[1]).stroke();
    }

    /// Draws a picture, stretched to a size.
    pub fn picture(&mut self, picture: Picture, [x, y]: [f32; 2], [width, height]: [f32; 2]) {
        let name = picture_name(self.pictures.len());
        self.pictures.push(picture);
        self.page.save_state().transform([width, 0.0, 0.0, -height, x, y + height]);
        self.page.x_object(Name(name.as_bytes())).restore_state();
    }

    /// The letters that no font has, which have come out as boxes.
    pub fn missing_letters(&self) -> BTreeSet<char> {
        self.fonts.missing_letters()
    }

    /// The whole file.
    pub fn finish(mut self, title: &str) -> io::Result<Vec<u8>> {
        self.turn();
        let mut pdf = Pdf::new();
        let mut next = Ref::new(1);
        let [catalogue, tree, info] = [(); 3].map(|()| next.bump());
        pdf.catalog(catalogue).pages(tree);
        pdf.document_info(info).title(TextStr(title)).creator(TextStr("Lifeforms"));
        let fonts = self.fonts.embed(&mut pdf, &mut next)?;
        let mut pictures = Vec::new();
        for (index, picture) in self.pictures.iter().enumerate() {
            let (id, pixels) = (next.bump(), deflated(picture.pixels.as_flattened())?);
            let mut image = pdf.image_xobject(id, &pixels);
            image.filter(Filter::FlateDecode);
            image.width(picture.width as i32).height(picture.height as i32).bits_per_component(8);
            image.color_space().device_rgb();
            pictures.push((picture_name(index), id));
        }
        let mut pages = Vec::new();
        for content in &self.finished {
            let [page, stream] = [(); 2].map(|()| next.bump());
            pdf.stream(stream, &deflated(content)?).filter(Filter::FlateDecode);
            pdf.page(page).parent(tree).contents(stream);
            pages.push(page);
        }
        let mut root = pdf.pages(tree);
        root.count(pages.len() as i32).kids(pages);
        root.media_box(Rect::new(0.0, 0.0, PAGE[0], PAGE[1]));
        let mut resources = root.resources();
        resources.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        resources.x_objects().pairs(pictures.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        resources.finish();
        root.finish();
        Ok(pdf.finish())
    }

    fn fill_with(&mut self, colour: Colour) {
        let [red, green, blue] = shares(colour);
        self.page.set_fill_rgb(red, green, blue);
    }

    fn stroke_with(&mut self, colour: Colour, width: f32) {
        let [red, green, blue] = shares(colour);
        self.page.set_stroke_rgb(red, green, blue).set_line_width(width);
    }
}

/// PDF counts upwards from the foot of the page, so each page begins by turning that round.
fn blank_page() -> Content {
    let mut page = Content::new();
    page.transform([1.0, 0.0, 0.0, -1.0, 0.0, PAGE[1]]);
    page
}

fn picture_name(index: usize) -> String {
    format!("Picture{index}")
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|channel| f32::from(channel) / 255.0)
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

#[test]
fn no_line_is_too_wide_and_no_letter_is_lost() {
    let pages = Pages::new(|_| None);
    let style = TextStyle { size: 10.0, is_bold: false, ink: [0; 3] };
    let text = format!("Two\n\nwords\0 (and) \\ {} Ж end", "W".repeat(40));
    let lines = pages.wrapped(&text, style, 100.0);
    assert!(lines[0].starts_with("Two words (and) \\"), "{lines:?}");
    assert!(lines.iter().all(|line| pages.width_of(line, style) <= 100.5));
    assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n', '\0'], ""));
}
