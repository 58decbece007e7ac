//! Draws a caption as pixels.

use crate::fonts::{FindFont, Fonts, Run};
use crate::{Colour, Picture, blend};
use skrifa::outline::OutlinePen;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

/// In pixels.
pub const FONT_SIZE: usize = 16;
pub const LINE_HEIGHT: usize = 22;
/// From the top of a line to where its letters stand.
pub const BASELINE: usize = 15;
/// The strengths of ink at a letter's edge. They are few, so that a GIF has room for them all.
pub const SHADES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub struct Captions(Fonts);

impl Captions {
    pub fn new(find_font: FindFont) -> Self {
        Self(Fonts::new(find_font))
    }

    /// In pixels.
    pub fn width(&self, text: &str) -> usize {
        width_of(&self.0.runs(text, false))
    }

    /// Whether some letter is in no font, and so comes out as a box.
    pub fn lacks_letters(&self, text: &str) -> bool {
        self.0.runs(text, false).iter().any(|run| run.missing_letters().next().is_some())
    }

    /// A line of text in the middle of a strip that is so many pixels wide.
    pub fn draw(&self, text: &str, width: usize, ink: Colour, background: Colour) -> Picture {
        let mut strip = Picture::new([width, LINE_HEIGHT], background);
        let colours = SHADES.map(|shade| blend(background, ink, shade));
        if let Some(mask) = self.mask_of(text, width) {
            for (pixel, &strength) in strip.pixels.iter_mut().zip(mask.data()) {
                *pixel = colours[(usize::from(strength) * (SHADES.len() - 1) + 127) / 255];
            }
        }
        strip
    }

    fn mask_of(&self, text: &str, width: usize) -> Option<Mask> {
        let runs = self.0.runs(text, false);
        let size = FONT_SIZE as f32;
        let mut left = (width.saturating_sub(width_of(&runs)) / 2) as f32;
        let mut pen = Pen::default();
        for run in &runs {
            for glyph in &run.glyphs {
                pen.origin =
                    [left + glyph.x_offset * size, BASELINE as f32 - glyph.y_offset * size];
                run.font.trace(glyph, size, &mut pen);
                left += glyph.x_advance * size;
            }
        }
        let mut mask = Mask::new(width as u32, LINE_HEIGHT as u32)?;
        mask.fill_path(&pen.path.finish()?, FillRule::Winding, true, Transform::identity());
        Some(mask)
    }
}

fn width_of(runs: &[Run]) -> usize {
    (runs.iter().map(Run::width).sum::<f32>() * FONT_SIZE as f32).ceil() as usize
}

/// Gathers outlines into one path. A font's y runs upwards from a letter's origin.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    origin: [f32; 2],
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.move_to(left + x, base - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.line_to(left + x, base - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.quad_to(left + x1, base - y1, left + x, base - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.cubic_to(left + x1, base - y1, left + x2, base - y2, left + x, base - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[test]
fn letters_of_other_alphabets_are_drawn_as_themselves() {
    use crate::fonts::testing::{SIGN, find_spare};
    let (plain, with_spare) = (Captions::new(|_| None), Captions::new(find_spare));
    let draw = |captions: &Captions, text| captions.draw(text, 20, [0; 3], [255; 3]).pixels;
    let drawn = ["?", "é", "e", "Ж", "λ", "<", "命", SIGN].map(|text| draw(&with_spare, text));
    for (index, letter) in drawn.iter().enumerate() {
        assert!(letter.iter().any(|pixel| pixel[0] < 128) && !drawn[..index].contains(letter));
    }
    assert_eq!(draw(&plain, SIGN), draw(&plain, "命"));
    assert!(plain.lacks_letters(SIGN) && !with_spare.lacks_letters(SIGN));
    assert_eq!(plain.width("1 1"), 26);
}
