//! Icons in an SVG file. Each is defined once, and then used for every cell in its state.

use super::board::{Board, short};
use super::fill;
use crate::{Colour, IconPicture, parity};
use lifeforms_core::{Point, Rect, Rule};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// The rule, state and parity of each icon that has been defined. Its place here is its number.
#[derive(Default)]
pub struct Icons(Vec<(Rule, u8, usize)>);

impl Icons {
    pub(super) fn write(
        &mut self,
        (rule, state): (Rule, u8),
        icon: &IconPicture,
        cells: impl Iterator<Item = Point>,
        board: &Board,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let has_triangles = board.viewport.tiling.has_triangles();
        for cell in cells {
            let key = (rule.clone(), state, if has_triangles { parity(cell) } else { 0 });
            let number = self.0.iter().position(|known| *known == key).unwrap_or(self.0.len());
            if number == self.0.len() {
                self.0.push(key);
                define(number, icon, cell, board, output)?;
            }
            let [x, y] = board.viewport.corner_of(cell).map(short);
            writeln!(output, r##"<use xlink:href="#icon-{number}" x="{x}" y="{y}"/>"##)?;
        }
        Ok(())
    }
}

/// The icon's pixels as a PNG would have them in a cell, with one path for each colour.
fn define(
    number: usize,
    icon: &IconPicture,
    cell: Point,
    board: &Board,
    output: &mut dyn Write,
) -> io::Result<()> {
    let pixels: Vec<(Point, Colour)> = if board.has_squares() {
        icon.filling([board.square(cell).width; 2]).collect()
    } else {
        icon.filling_polygon(board.polygon(cell)).collect()
    };
    let mut runs = BTreeMap::<Colour, Vec<Rect>>::new();
    for run in pixels.chunk_by(|left, right| left.1 == right.1 && left.0.y == right.0.y) {
        let (Point { x, y }, colour) = run[0];
        runs.entry(colour).or_default().push(Rect::new(x, y, run.len() as i64, 1));
    }
    runs.remove(&board.palette.background);
    writeln!(output, r#"<defs><g id="icon-{number}" shape-rendering="crispEdges">"#)?;
    for (colour, runs) in runs {
        fill(output, colour, runs)?;
    }
    writeln!(output, "</g></defs>")
}
