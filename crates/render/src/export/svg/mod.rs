//! SVG files, with the same geometry as the PNG and one path for each colour.

mod board;

pub use board::{Board, Icons};

use super::storyboard::Storyboard;
use crate::Colour;
use lifeforms_core::Rect;
use lifeforms_format::Document;
use std::io::{self, Write};

pub type Output<'a> = &'a mut dyn Write;

pub fn write(storyboard: &Storyboard, document: &Document, output: Output) -> io::Result<()> {
    let Storyboard { palette, grid_lines, .. } = *storyboard;
    let viewport = storyboard.viewport();
    begin(viewport.physical_size(), document, palette.background, output)?;
    let board = Board { viewport, palette, grid_lines, number: 0 };
    board.write(&storyboard.first.in_plane(), &mut Icons::default(), output)?;
    writeln!(output, "</svg>")
}

/// Opens the `svg` element, names it, and paints its background.
pub fn begin(
    [width, height]: [usize; 2],
    document: &Document,
    background: Colour,
    output: Output,
) -> io::Result<()> {
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#
    )?;
    for (tag, text) in [("title", &document.name), ("desc", &document.comments)] {
        if !text.is_empty() {
            writeln!(output, "<{tag}>{}</{tag}>", escaped(text))?;
        }
    }
    fill(output, background, [Rect::new(0, 0, width as i64, height as i64)])
}

pub fn fill(
    output: Output,
    colour: Colour,
    rectangles: impl IntoIterator<Item = Rect>,
) -> io::Result<()> {
    fill_paths(output, colour, rectangles.into_iter().map(path_round))
}

fn path_round(Rect { x, y, width, height }: Rect) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

/// ImageMagick outlines a path in black unless it is told not to.
fn fill_paths(
    output: Output,
    colour: Colour,
    paths: impl Iterator<Item = String>,
) -> io::Result<()> {
    write!(output, r#"<path stroke="none" fill="{}" d=""#, hex(colour))?;
    for path in paths {
        output.write_all(path.as_bytes())?;
    }
    writeln!(output, r#""/>"#)
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text that can only be read as text. XML has no way at all to write some characters.
pub fn escaped(text: &str) -> String {
    let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
