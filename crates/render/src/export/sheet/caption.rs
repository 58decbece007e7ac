//! Letters captions in an embedded font, so that they look the same on a machine with no fonts.

use crate::export::svg::escaped;
use crate::{Colour, Picture, blend};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Tree};
use std::sync::LazyLock;

/// In pixels.
pub const FONT_SIZE: usize = 16;
pub const LINE_HEIGHT: usize = 22;
/// From the top of a line to where its letters stand.
pub const BASELINE: usize = 15;
/// The strengths of ink at a letter's edge. They are few, so that a GIF has room for them all.
pub const SHADES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

static FONT: LazyLock<usvg::Options> = LazyLock::new(|| {
    let mut options = usvg::Options { font_family: "DejaVu Sans".into(), ..Default::default() };
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    options
});

/// A line of text that is centred on x = 0.
fn laid_out(text: &str) -> Option<Tree> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text y="{BASELINE}" font-size="{FONT_SIZE}" text-anchor="middle">{}</text></svg>"#,
        escaped(text)
    );
    Tree::from_str(&svg, &FONT).ok()
}

/// In pixels.
pub fn width(text: &str) -> usize {
    laid_out(text).map_or(0, |tree| tree.root().bounding_box().width().ceil() as usize)
}

/// A line of text in the middle of a strip that is so many pixels wide.
pub fn draw(text: &str, width: usize, ink: Colour, background: Colour) -> Option<Picture> {
    let mut mask = Pixmap::new(width as u32, LINE_HEIGHT as u32)?;
    let to_middle = Transform::from_translate((width / 2) as f32, 0.0);
    resvg::render(&laid_out(text)?, to_middle, &mut mask.as_mut());
    let shade = |alpha: u8| SHADES[(usize::from(alpha) * (SHADES.len() - 1) + 127) / 255];
    let pixels = mask.pixels().iter().map(|pixel| blend(background, ink, shade(pixel.alpha())));
    Some(Picture { width, height: LINE_HEIGHT, pixels: pixels.collect() })
}

#[test]
fn letters_of_other_alphabets_are_drawn_as_themselves() {
    let drawn =
        ["?", "é", "e", "Ж", "λ", "<"].map(|text| draw(text, 20, [0; 3], [255; 3]).unwrap());
    for (index, letter) in drawn.iter().enumerate() {
        assert!(letter.pixels.iter().any(|pixel| pixel[0] < 128));
        assert!(drawn[..index].iter().all(|other| other.pixels != letter.pixels));
    }
}
