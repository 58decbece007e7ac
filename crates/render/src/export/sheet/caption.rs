//! Letters captions in an embedded font, so that they look the same on a machine with no fonts.

use crate::export::svg::escaped;
use crate::{Colour, Picture, blend};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Tree};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

/// In pixels.
pub const FONT_SIZE: usize = 16;
pub const LINE_HEIGHT: usize = 22;
/// From the top of a line to where its letters stand.
pub const BASELINE: usize = 15;
/// The strengths of ink at a letter's edge. They are few, so that a GIF has room for them all.
pub const SHADES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pixels a letter may reach beyond its place, as the hook of a J does.
const OVERHANG: usize = 2;
const SPACE_WIDTH: u32 = 5;

static FONT: LazyLock<usvg::Options> = LazyLock::new(|| {
    let mut options = usvg::Options { font_family: "DejaVu Sans".into(), ..Default::default() };
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    options
});

/// Remembers each digit, and each run of text between digits, once it has been drawn.
///
/// Only figures change from frame to frame, so a long GIF needs no more lettering than a short one.
#[derive(Default)]
pub struct Lettering(RefCell<FxHashMap<String, Option<Rc<Pixmap>>>>);

impl Lettering {
    /// The pieces of a line from left to right, each with the pixels by which it moves the pen.
    fn pieces(&self, text: &str) -> Vec<(Rc<Pixmap>, usize)> {
        let characters: Vec<char> = text.chars().collect();
        let mut known = self.0.borrow_mut();
        let runs = characters.chunk_by(|a, b| !a.is_ascii_digit() && !b.is_ascii_digit());
        runs.filter_map(|run| {
            known.entry(run.iter().collect()).or_insert_with_key(|it| mask_of(it)).clone()
        })
        .map(|mask| (mask.clone(), mask.width() as usize - 2 * OVERHANG))
        .collect()
    }

    /// In pixels.
    pub fn width(&self, text: &str) -> usize {
        self.pieces(text).iter().map(|(_, advance)| advance).sum()
    }

    /// A line of text in the middle of a strip that is so many pixels wide.
    pub fn draw(&self, text: &str, width: usize, ink: Colour, background: Colour) -> Picture {
        let colours = SHADES.map(|shade| blend(background, ink, shade));
        let mut strip = Picture::new([width, LINE_HEIGHT], background);
        let mut pen = width.saturating_sub(self.width(text)) / 2;
        for (mask, advance) in self.pieces(text) {
            let rows = mask.pixels().chunks_exact(mask.width() as usize);
            for (from, to) in rows.zip(strip.pixels.chunks_exact_mut(width)) {
                let to = to.iter_mut().skip(pen.saturating_sub(OVERHANG));
                for (from, to) in from[OVERHANG.saturating_sub(pen)..].iter().zip(to) {
                    let shade = (usize::from(from.alpha()) * (SHADES.len() - 1) + 127) / 255;
                    if shade > 0 {
                        *to = colours[shade];
                    }
                }
            }
            pen += advance;
        }
        strip
    }
}

/// The ink of some text, with room for its overhang at both ends.
fn mask_of(text: &str) -> Option<Rc<Pixmap>> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text x="{OVERHANG}" y="{BASELINE}" font-size="{FONT_SIZE}" xml:space="preserve">{}</text></svg>"#,
        escaped(text)
    );
    let tree = Tree::from_str(&svg, &FONT).ok()?;
    // Spaces alone have no outline, and so no bounds.
    let measured = tree.root().bounding_box().width().round() as u32;
    let advance = if text.trim().is_empty() { SPACE_WIDTH * text.len() as u32 } else { measured };
    let mut mask = Pixmap::new(advance + 2 * OVERHANG as u32, LINE_HEIGHT as u32)?;
    resvg::render(&tree, Transform::identity(), &mut mask.as_mut());
    Some(Rc::new(mask))
}

#[test]
fn letters_of_other_alphabets_are_drawn_as_themselves_and_no_piece_twice() {
    let lettering = Lettering::default();
    let draw = |text: &str| lettering.draw(text, 20, [0; 3], [255; 3]).pixels;
    let drawn = ["?", "é", "e", "Ж", "λ", "<"].map(draw);
    for (index, letter) in drawn.iter().enumerate() {
        assert!(letter.iter().any(|pixel| pixel[0] < 128) && !drawn[..index].contains(letter));
    }
    for generation in 0..200 {
        draw(&format!("Generation {generation}"));
    }
    assert_eq!(lettering.0.borrow().len(), drawn.len() + 1 + 10);
    assert_eq!(lettering.width("1 1"), 25);
}
