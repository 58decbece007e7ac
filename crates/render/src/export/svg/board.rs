//! One board's cells, icons and grid as SVG. The corner of its viewport lies at the origin.

use super::{Output, fill, fill_paths, hex, path_round};
use crate::{Colour, DETAILED, IconPicture, Palette, Pixel, Polygon, Viewport, parity, rim_cells};
use lifeforms_core::{Point, Rect, Rule, Tiling, World};
use std::collections::BTreeMap;
use std::io;

pub struct Board {
    /// Its cells are a whole number of pixels wide.
    pub viewport: Viewport,
    pub palette: Palette,
    pub grid_lines: bool,
    /// Tells the ids of its elements from those of other boards in the file.
    pub number: usize,
}

impl Board {
    fn has_squares(&self) -> bool {
        self.viewport.tiling == Tiling::Square
    }

    fn has_grid(&self) -> bool {
        self.grid_lines && self.viewport.cell_size() >= DETAILED
    }

    /// A square cell's pixels, without its grid lines.
    fn square(&self, cell: Point) -> Rect {
        let side = self.viewport.cell_size() as i64 - i64::from(self.has_grid());
        Rect::square(self.viewport.physical_corner(cell), side)
    }

    fn polygon(&self, cell: Point) -> Polygon {
        Polygon::of(self.viewport.tiling, cell, self.viewport.pitch())
    }

    /// Where a point of a cell's polygon lies on the board.
    fn placed(&self, cell: Point, [x, y]: Pixel) -> String {
        let [left, top] = self.viewport.corner_of(cell);
        format!("{} {}", short(left + x), short(top + y))
    }

    fn path_of(&self, cell: Point) -> String {
        if self.has_squares() {
            return path_round(self.square(cell));
        }
        let polygon = self.polygon(cell);
        let corners: Vec<_> = polygon.sides().map(|side| self.placed(cell, side.from)).collect();
        format!("M{}z", corners.join("L"))
    }

    /// The middle of a cell, and the radius of the largest circle in it.
    pub fn circle_in(&self, cell: Point) -> (Pixel, f64) {
        if !self.has_squares() {
            return (self.viewport.middle_of(cell).map(short), self.polygon(cell).radius());
        }
        let square = self.square(cell);
        let middle = [square.x, square.y].map(|edge| edge as f64 + square.width as f64 / 2.0);
        (middle, self.viewport.cell_size() / 2.0)
    }

    pub fn fill_cells(
        &self,
        output: Output,
        colour: Colour,
        cells: impl Iterator<Item = Point>,
    ) -> io::Result<()> {
        fill_paths(output, colour, cells.map(|cell| self.path_of(cell)))
    }

    pub fn write(&self, world: &World, icons: &mut Icons, output: Output) -> io::Result<()> {
        if world.rule().lenia().is_some() {
            return Self { grid_lines: false, ..*self }.write_blurred(world, icons, output);
        }
        if self.has_squares() {
            self.write_square_grid(output)?;
            return self.write_cells(world, icons, output);
        }
        self.write_smoothly(output, |output| {
            self.write_cells(world, icons, output)?;
            if let Some(shown) = self.viewport.visible().intersection(world.topology().area()) {
                self.write_seams(shown, output)?;
                self.write_wall(world, shown, output)?;
            }
            Ok(())
        })
    }

    /// Writes a part whose slanted edges are smoothed, and which ends where the board does.
    pub fn write_smoothly(
        &self,
        output: Output,
        content: impl FnOnce(Output) -> io::Result<()>,
    ) -> io::Result<()> {
        let [width, height] = self.viewport.physical_size();
        // Only polygons reach beyond the board, and an inner `svg` element cuts them off.
        let (element, size) = match self.has_squares() {
            true => ("g", String::new()),
            false => ("svg", format!(r#" width="{width}" height="{height}""#)),
        };
        writeln!(output, r#"<{element}{size} shape-rendering="geometricPrecision">"#)?;
        content(output)?;
        writeln!(output, "</{element}>")
    }

    /// Half a cell's blur is as smooth as a PNG's interpolation. Where it is not shown, squares are.
    fn write_blurred(&self, world: &World, icons: &mut Icons, output: Output) -> io::Result<()> {
        let [width, height] = self.viewport.physical_size();
        let (id, blur) = (format!("blur-{}", self.number), self.viewport.cell_size() / 2.0);
        writeln!(
            output,
            r#"<filter id="{id}" filterUnits="userSpaceOnUse" x="0" y="0" width="{width}" height="{height}" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="{blur}"/></filter>"#
        )?;
        writeln!(output, r#"<g filter="url(#{id})">"#)?;
        self.write_cells(world, icons, output)?;
        writeln!(output, "</g>")
    }

    fn write_cells(&self, world: &World, icons: &mut Icons, output: Output) -> io::Result<()> {
        let shown = world.pattern().cropped(self.viewport.visible());
        let mut cells: Vec<_> =
            shown.points().into_iter().map(|cell| (shown.state(cell), cell)).collect();
        cells.sort_unstable();
        for alike in cells.chunk_by(|a, b| a.0 == b.0) {
            let state = alike[0].0;
            let cells = alike.iter().map(|&(_, cell)| cell);
            match IconPicture::of(state, world.rule(), &self.palette, &self.viewport) {
                Some(icon) => {
                    icons.write((world.rule().clone(), state), &icon, cells, self, output)?
                }
                None => self.fill_cells(output, self.palette.state(state, world.rule()), cells)?,
            }
        }
        Ok(())
    }

    fn write_square_grid(&self, output: Output) -> io::Result<()> {
        if !self.has_grid() {
            return Ok(());
        }
        let Rect { width, height, .. } = self.viewport.visible();
        let side = self.viewport.cell_size() as i64;
        let columns = (1..=width).map(|x| Rect::new(x * side - 1, 0, 1, height * side));
        let rows = (1..=height).map(|y| Rect::new(0, y * side - 1, width * side, 1));
        fill(output, self.palette.grid, columns.chain(rows))
    }

    /// The outlines of the first two rows, which the other rows repeat.
    fn write_seams(&self, shown: Rect, output: Output) -> io::Result<()> {
        if !self.viewport.shows_polygons() {
            return Ok(());
        }
        let colour = hex(self.palette.seam(self.grid_lines));
        writeln!(output, r#"<g fill="none" stroke="{colour}">"#)?;
        let corner_of_row = |row| self.viewport.corner_of(Point::new(shown.x, shown.y + row));
        for row in 0..shown.height {
            let id = format!("row-{}-{}", self.number, row % 2);
            if row < 2 {
                let cells = Rect { y: shown.y + row, height: 1, ..shown }.points();
                let path: String = cells.map(|cell| self.path_of(cell)).collect();
                writeln!(output, r#"<path id="{id}" d="{path}"/>"#)?;
            } else {
                let [x, y] = [0, 1]
                    .map(|axis| short(corner_of_row(row)[axis] - corner_of_row(row % 2)[axis]));
                writeln!(output, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##)?;
            }
        }
        writeln!(output, "</g>")
    }

    fn write_wall(&self, world: &World, shown: Rect, output: Output) -> io::Result<()> {
        let area = world.topology().area();
        let mut path = String::new();
        for cell in rim_cells(area, shown) {
            for side in self.polygon(cell).sides() {
                if !area.contains(cell + side.neighbour) {
                    let [from, to] = [side.from, side.to].map(|end| self.placed(cell, end));
                    path += &format!("M{from}L{to}");
                }
            }
        }
        if path.is_empty() {
            return Ok(());
        }
        let wraps = world.topology().wraps();
        let colour = hex(self.palette.wall(wraps));
        let style = if wraps { r#"stroke-dasharray="3""# } else { r#"stroke-linecap="round""# };
        writeln!(
            output,
            r#"<path fill="none" stroke="{colour}" stroke-width="2" {style} d="{path}"/>"#
        )
    }
}

/// To a hundredth of a pixel, which keeps the number short.
fn short(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}

/// The rule, state and parity of each icon that has been defined. Its place here is its number.
#[derive(Default)]
pub struct Icons(Vec<(Rule, u8, usize)>);

impl Icons {
    fn write(
        &mut self,
        (rule, state): (Rule, u8),
        icon: &IconPicture,
        cells: impl Iterator<Item = Point>,
        board: &Board,
        output: Output,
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
    output: Output,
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
