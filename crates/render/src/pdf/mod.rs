//! Pages for paper: text, lines, grids of cells and pictures, written as a PDF file.
//!
//! Lengths are in points, from the top-left corner of an A4 page.

mod grid;

pub use grid::Grid;

use crate::fonts::{FindFont, Fonts, Run};
use crate::{Colour, Picture};
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, Paint, Stroke};
use krilla::surface::Surface;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// The width and the height of a page.
pub const PAGE: [f32; 2] = [595.0, 842.0];

/// More than a line can hold. It saves measuring all of an endless word for each of its lines.
const MAX_LINE_BYTES: usize = 1024;
/// The outline that makes letters heavy in a font that is not, as a share of their size.
const EMBOLDENING: f32 = 0.03;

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
    finished: Vec<Vec<Mark>>,
    page: Vec<Mark>,
    fonts: Fonts,
    missing: BTreeSet<char>,
}

enum Mark {
    Filled(Path, Colour),
    /// With the line's width.
    Outlined(Path, Colour, f32),
    Text(Run, TextStyle, [f32; 2]),
}

impl Pages {
    /// One empty page.
    pub fn new(find_font: FindFont) -> Self {
        let fonts = Fonts::new(find_font);
        Self { finished: Vec::new(), page: Vec::new(), fonts, missing: BTreeSet::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.finished.len() + 1
    }

    /// Begins another.
    pub fn turn(&mut self) {
        self.finished.push(std::mem::take(&mut self.page));
    }

    /// How wide a line of text is.
    pub fn width_of(&self, text: &str, style: TextStyle) -> f32 {
        self.fonts.runs(text, style.is_bold).iter().map(Run::width).sum::<f32>() * style.size
    }

    /// Breaks a paragraph into lines: where its script allows, and within a word that is longer
    /// than a line.
    pub fn wrapped(&self, text: &str, style: TextStyle, width: f32) -> Vec<String> {
        let words = text.split(|it: char| it.is_whitespace() || it.is_control());
        let paragraph = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        let (mut lines, mut rest) = (Vec::new(), paragraph.as_str());
        while let Some(first) = rest.chars().next() {
            // A line is measured whole, since a quotation mark takes the font of what is before it.
            let fits = |&end: &usize| {
                end <= MAX_LINE_BYTES && self.width_of(rest[..end].trim_end(), style) <= width
            };
            let letter_ends = rest.char_indices().map(|(start, letter)| start + letter.len_utf8());
            let end = line_ends(rest).take_while(fits).last();
            let end = end.or_else(|| letter_ends.take_while(fits).last());
            let (line, after) = rest.split_at(end.unwrap_or(first.len_utf8()));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        lines
    }

    /// Writes one line, whose letters stand on `y`.
    pub fn text(&mut self, text: &str, style: TextStyle, [mut x, y]: [f32; 2]) {
        for run in self.fonts.runs(text, style.is_bold) {
            let width = run.width() * style.size;
            match run.font.embedded() {
                Some(_) => self.missing.extend(run.missing_letters()),
                None => self.missing.extend(run.text.chars()),
            }
            self.page.push(Mark::Text(run, style, [x, y]));
            x += width;
        }
    }

    /// The same from the left margin, or from the right in a script that runs that way.
    pub fn text_between(&mut self, text: &str, style: TextStyle, [left, right]: [f32; 2], y: f32) {
        let is_reversed = unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl;
        let x = if is_reversed { right - self.width_of(text, style) } else { left };
        self.text(text, style, [x, y]);
    }

    /// Draws a straight line with round ends.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, ink: Colour) {
        let mut path = PathBuilder::new();
        path.move_to(from[0], from[1]);
        path.line_to(to[0], to[1]);
        self.page.extend(path.finish().map(|path| Mark::Outlined(path, ink, width)));
    }

    /// Draws a picture of cells, stretched to a size. As rectangles, they stay sharp in print.
    pub fn picture(&mut self, picture: &Picture, [left, top]: [f32; 2], size: [f32; 2]) {
        let [across, down] = [size[0] / picture.width as f32, size[1] / picture.height as f32];
        let rows = Vec::from_iter(picture.pixels.chunks(picture.width));
        let mut shapes = BTreeMap::<Colour, Vec<_>>::new();
        let mut y = top;
        for like_rows in rows.chunk_by(|one, other| one == other) {
            let (mut x, foot) = (left, y + like_rows.len() as f32 * down);
            for run in like_rows[0].chunk_by(|one, other| one == other) {
                let end = x + run.len() as f32 * across;
                shapes.entry(run[0]).or_default().push([[x, y], [end, y], [end, foot], [x, foot]]);
                x = end;
            }
            y = foot;
        }
        shapes.remove(&[255; 3]);
        for (colour, rectangles) in shapes {
            self.page.extend(path_round(rectangles).map(|path| Mark::Filled(path, colour)));
        }
    }

    /// The letters that no font has, which have come out as boxes.
    pub fn missing_letters(&self) -> BTreeSet<char> {
        self.missing.clone()
    }

    /// The whole file.
    pub fn finish(mut self, title: &str) -> io::Result<Vec<u8>> {
        self.turn();
        let mut document = krilla::Document::new();
        document.set_metadata(Metadata::new().title(title.into()).creator("Lifeforms".into()));
        for marks in self.finished {
            let size = PageSettings::from_wh(PAGE[0], PAGE[1]).expect("a page has a size");
            let mut page = document.start_page_with(size);
            let mut surface = page.surface();
            marks.into_iter().for_each(|mark| mark.draw(&mut surface));
        }
        document.finish().map_err(|error| io::Error::other(format!("{error:?}")))
    }
}

impl Mark {
    fn draw(self, surface: &mut Surface) {
        let paint = |[red, green, blue]: Colour| Paint::from(rgb::Color::new(red, green, blue));
        let fill = |ink| Some(Fill { paint: paint(ink), ..Fill::default() });
        let (fill, stroke) = match self {
            Self::Filled(_, ink) => (fill(ink), None),
            Self::Text(ref run, TextStyle { size, is_bold, ink }, _) => {
                let width = size * EMBOLDENING;
                let outline = Stroke { paint: paint(ink), width, ..Stroke::default() };
                (fill(ink), (is_bold && !run.font.is_bold()).then_some(outline))
            }
            Self::Outlined(_, ink, width) => {
                let line_cap = LineCap::Round;
                (None, Some(Stroke { paint: paint(ink), width, line_cap, ..Stroke::default() }))
            }
        };
        surface.set_fill(fill);
        surface.set_stroke(stroke);
        match self {
            Self::Filled(path, _) | Self::Outlined(path, ..) => surface.draw_path(&path),
            Self::Text(Run { font, text, glyphs }, style, [x, y]) => {
                let Some(font) = font.embedded() else { return };
                surface.draw_glyphs(Point::from_xy(x, y), &glyphs, font, &text, style.size, false);
            }
        }
    }
}

/// Where a line may end. Among Latin letters that is only at a space, which keeps `B3/S23` whole.
fn line_ends(text: &str) -> impl Iterator<Item = usize> {
    let is_latin = |letter: char| letter.is_ascii_graphic();
    let ends = unicode_linebreak::linebreaks(text).map(|(end, _)| end);
    ends.filter(move |&end| !(text[..end].ends_with(is_latin) && text[end..].starts_with(is_latin)))
}

/// One path round some polygons, if there are any.
fn path_round(polygons: impl IntoIterator<Item: IntoIterator<Item = [f32; 2]>>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for polygon in polygons {
        for (index, [x, y]) in polygon.into_iter().enumerate() {
            match index {
                0 => path.move_to(x, y),
                _ => path.line_to(x, y),
            }
        }
        path.close();
    }
    path.finish()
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

#[test]
fn chinese_fills_its_lines_and_keeps_punctuation_with_its_words() {
    let pages = Pages::new(|_| None);
    let style = TextStyle { size: 10.0, is_bold: false, ink: [0; 3] };
    let text =
        "第 12 代：在“种子”（规则 B2/S）中，没有细胞能存活，但两个细胞却可以一再重现。为什么？"
            .repeat(3);
    for width in (60..200).step_by(3).map(|width| width as f32) {
        let lines = pages.wrapped(&text, style, width);
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        assert_eq!(lines.iter().map(|line| line.matches("B2/S").count()).sum::<usize>(), 3);
        for (number, line) in (1..).zip(&lines) {
            assert!(!line.starts_with(['，', '。', '：', '？', '）', '”']), "{lines:?}");
            assert!(!line.ends_with(['（', '“']), "{lines:?}");
            let room = width - pages.width_of(line, style);
            assert!(room >= 0.0 && (room < 50.0 || number == lines.len()), "{lines:?}");
        }
    }
}

#[test]
fn a_letter_that_the_built_in_font_lacks_is_set_in_one_that_has_it() {
    use crate::fonts::testing::{SIGN, find_spare};
    let style = TextStyle { size: 10.0, is_bold: false, ink: [0; 3] };
    for (find, missing) in [(find_spare as FindFont, "命"), (|_| None, "\u{2350}命")] {
        let mut pages = Pages::new(find);
        pages.text(&format!("Жизнь {SIGN} חיים 命"), style, [0.0; 2]);
        assert_eq!(String::from_iter(pages.missing_letters()), missing);
        assert!(pages.finish("").unwrap().starts_with(b"%PDF"));
    }
}
