//! SVG files, with the same geometry as the PNG and one path for each colour.

use super::storyboard::Storyboard;
use crate::format::Document;
use crate::render::{Colour, DETAILED};
use std::io::{self, Write};

pub fn write(
    storyboard: &Storyboard,
    document: &Document,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Storyboard { first: world, area, palette, .. } = storyboard;
    let [width, height] = storyboard.size();
    let cell = storyboard.cell_size as i64;
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#
    )?;
    for (tag, text) in [("title", &document.name), ("desc", &document.comments)] {
        if !text.is_empty() {
            writeln!(output, "<{tag}>{}</{tag}>", escaped(text))?;
        }
    }
    fill(output, palette.background, [[0, 0, width as i64, height as i64]])?;
    let has_grid = storyboard.grid_lines && storyboard.cell_size >= DETAILED;
    if has_grid {
        let columns = (1..=area.width).map(|x| [x * cell - 1, 0, 1, height as i64]);
        let rows = (1..=area.height).map(|y| [0, y * cell - 1, width as i64, 1]);
        fill(output, palette.grid, columns.chain(rows))?;
    }
    let side = cell - i64::from(has_grid);
    let mut cells: Vec<_> = (world.pattern.points().into_iter())
        .map(|point| (world.pattern.state(point), point - area.corner()))
        .collect();
    cells.sort_unstable();
    for alike in cells.chunk_by(|a, b| a.0 == b.0) {
        let squares = alike.iter().map(|(_, at)| [at.x * cell, at.y * cell, side, side]);
        fill(output, palette.state(alike[0].0, world.rule), squares)?;
    }
    writeln!(output, "</svg>")
}

/// ImageMagick outlines a path in black unless it is told not to.
fn fill(
    output: &mut dyn Write,
    [red, green, blue]: Colour,
    rectangles: impl IntoIterator<Item = [i64; 4]>,
) -> io::Result<()> {
    write!(output, r##"<path stroke="none" fill="#{red:02x}{green:02x}{blue:02x}" d=""##)?;
    for [x, y, width, height] in rectangles {
        write!(output, "M{x} {y}h{width}v{height}h-{width}z")?;
    }
    writeln!(output, r#""/>"#)
}

/// Text that can only be read as text. XML has no way at all to write some characters.
fn escaped(text: &str) -> String {
    let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
