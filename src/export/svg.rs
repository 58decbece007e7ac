//! SVG files, with the same geometry as the PNG and one path for each colour.

use super::storyboard::Storyboard;
use crate::format::Document;
use crate::geometry::{Point, Rect};
use crate::render::{Colour, DETAILED, Palette};
use crate::world::World;
use std::io::{self, Write};

pub fn write(
    storyboard: &Storyboard,
    document: &Document,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Storyboard { area, cell_size, palette, grid_lines, .. } = *storyboard;
    begin(storyboard.size(), document, palette.background, output)?;
    Board { area, cell_size, palette, grid_lines }.write(&storyboard.first, output)?;
    writeln!(output, "</svg>")
}

/// Opens the `svg` element, names it, and paints its background.
pub fn begin(
    [width, height]: [usize; 2],
    document: &Document,
    background: Colour,
    output: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#
    )?;
    for (tag, text) in [("title", &document.name), ("desc", &document.comments)] {
        if !text.is_empty() {
            writeln!(output, "<{tag}>{}</{tag}>", escaped(text))?;
        }
    }
    fill(output, background, [Rect::new(0, 0, width as i64, height as i64)])
}

/// How an area of cells is drawn. Its corner lies at the origin.
pub struct Board {
    pub area: Rect,
    /// A whole number of pixels.
    pub cell_size: f64,
    pub palette: Palette,
    pub grid_lines: bool,
}

impl Board {
    fn has_grid(&self) -> bool {
        self.grid_lines && self.cell_size >= DETAILED
    }

    /// A cell's pixels, without its grid lines.
    pub fn square(&self, cell: Point) -> Rect {
        let side = self.cell_size as i64;
        let Point { x, y } = cell - self.area.corner();
        Rect::square(Point::new(x * side, y * side), side - i64::from(self.has_grid()))
    }

    pub fn write(&self, world: &World, output: &mut dyn Write) -> io::Result<()> {
        let Rect { width, height, .. } = self.area;
        let side = self.cell_size as i64;
        if self.has_grid() {
            let columns = (1..=width).map(|x| Rect::new(x * side - 1, 0, 1, height * side));
            let rows = (1..=height).map(|y| Rect::new(0, y * side - 1, width * side, 1));
            fill(output, self.palette.grid, columns.chain(rows))?;
        }
        let shown = world.pattern.cropped(self.area);
        let mut cells: Vec<_> =
            shown.points().into_iter().map(|cell| (shown.state(cell), cell)).collect();
        cells.sort_unstable();
        for alike in cells.chunk_by(|a, b| a.0 == b.0) {
            let squares = alike.iter().map(|&(_, cell)| self.square(cell));
            fill(output, self.palette.state(alike[0].0, world.rule), squares)?;
        }
        Ok(())
    }
}

/// ImageMagick outlines a path in black unless it is told not to.
pub fn fill(
    output: &mut dyn Write,
    colour: Colour,
    rectangles: impl IntoIterator<Item = Rect>,
) -> io::Result<()> {
    write!(output, r#"<path stroke="none" fill="{}" d=""#, hex(colour))?;
    for Rect { x, y, width, height } in rectangles {
        write!(output, "M{x} {y}h{width}v{height}h-{width}z")?;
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
