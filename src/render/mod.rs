//! Draws worlds into pixel buffers.

mod palette;
mod picture;
mod samples;
mod thumbnail;
mod viewport;

pub use palette::{Colour, Palette, PaletteName, blend};
pub use picture::Picture;
pub use thumbnail::Thumbnail;
pub use viewport::{Camera, Pixel, Viewport, cell_size_within};

use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::world::World;
use samples::{Lattice, physical_edge};

/// How many earlier frames age and trails are told from.
pub const REMEMBERED_FRAMES: usize = 7;
/// The cell size, in logical pixels, from which there is room for grid lines and marks.
pub const DETAILED: f64 = 4.0;

/// Something drawn over the cells.
pub enum Overlay {
    /// Cells that are not on the board yet.
    Ghost(Pattern),
    Highlight(Pattern),
    /// A dot on each cell.
    Born(Pattern),
    /// A cross on each cell.
    Dying(Pattern),
    /// A wash and a thin frame on each cell.
    Neighbours(Vec<Point>),
    Selection(Rect),
    /// A frame around one cell.
    Cursor(Point),
}

/// All that goes into a picture.
pub struct Scene<'a> {
    pub world: &'a World,
    pub palette: Palette,
    pub grid_lines: bool,
    /// To colour by age, the frames shown before this one, latest first.
    pub earlier: Option<&'a [Pattern]>,
    pub overlays: Vec<Overlay>,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a World, palette: Palette) -> Self {
        Self { world, palette, grid_lines: true, earlier: None, overlays: Vec::new() }
    }

    pub fn draw(&self, viewport: &Viewport) -> Picture {
        let picture = Picture::new(viewport.physical_size(), self.palette.outside);
        let has_grid = self.grid_lines && viewport.cell_size() >= DETAILED;
        let mut painter = Painter {
            picture,
            viewport,
            gap: if has_grid { viewport.scale.max(1.0) as i64 } else { 0 },
        };
        let world = painter.pixels_of(self.world.topology.area());
        if !self.world.topology.is_infinite() {
            painter.picture.outline(world.grown(painter.line()), painter.line(), self.palette.edge);
        }
        painter.picture.fill(world, self.palette.background);
        let lattice = Lattice::new(viewport, &self.world.pattern);
        if has_grid {
            painter.grid(&lattice, world, &self.palette);
        }
        let (samples, colours) = self.colour_cells(&lattice);
        painter.each_square(&lattice, &samples, |picture, square, value| {
            picture.fill(square, colours[usize::from(value)])
        });
        for overlay in &self.overlays {
            painter.overlay(overlay, &self.palette);
        }
        painter.picture
    }

    /// A value for each square, and the colour of each value but 0.
    fn colour_cells(&self, lattice: &Lattice) -> (Vec<u8>, [Colour; 256]) {
        let palette = &self.palette;
        let rule = self.world.rule;
        let mut samples = lattice.sample(&self.world.pattern);
        let colours = match self.earlier {
            _ if lattice.level > 0 => std::array::from_fn(|density| palette.density(density as u8)),
            Some(earlier) if rule.states() == 2 => {
                // Each value becomes a cell's history: bit n is set if it lived n frames ago.
                for (age, frame) in (1..=REMEMBERED_FRAMES).zip(earlier) {
                    for (history, was) in samples.iter_mut().zip(lattice.sample(frame)) {
                        *history |= (was & 1) << age;
                    }
                }
                std::array::from_fn(|history| aged(palette, history as u8, earlier.len()))
            }
            _ => std::array::from_fn(|state| palette.state(state as u8, rule)),
        };
        (samples, colours)
    }
}

fn aged(palette: &Palette, history: u8, frames_known: usize) -> Colour {
    let share = |frames: u32| frames as f32 / REMEMBERED_FRAMES as f32;
    match history.trailing_ones() {
        0 => blend(
            palette.young,
            palette.background,
            0.62 + 0.34 * share(history.trailing_zeros() - 1),
        ),
        lived if lived as usize > frames_known => palette.alive,
        lived => blend(palette.young, palette.alive, share(lived - 1)),
    }
}

struct Painter<'a> {
    picture: Picture,
    viewport: &'a Viewport,
    /// The width of the grid line along the right and the bottom of each cell.
    gap: i64,
}

impl Painter<'_> {
    fn line(&self) -> i64 {
        (self.viewport.scale.round() as i64).max(1)
    }

    fn pixels_of(&self, area: Rect) -> Rect {
        let edge = |axis, cell| physical_edge(self.viewport, axis, cell);
        let (x, y) = (edge(0, area.x), edge(1, area.y));
        Rect::new(x, y, (edge(0, area.right()) - x).max(1), (edge(1, area.bottom()) - y).max(1))
    }

    /// Every tenth line is stronger, for counting by.
    fn grid(&mut self, lattice: &Lattice, world: Rect, palette: &Palette) {
        for (is_tenth, colour) in
            [(false, palette.grid), (true, blend(palette.grid, palette.edge, 0.25))]
        {
            for (axis, first) in [lattice.area.x, lattice.area.y].into_iter().enumerate() {
                for (_, &edge) in (first..)
                    .zip(&lattice.edges[axis])
                    .filter(|(cell, _)| (cell % 10 == 0) == is_tenth)
                {
                    let line = match axis {
                        0 => Rect { x: edge - self.gap, width: self.gap, ..world },
                        _ => Rect { y: edge - self.gap, height: self.gap, ..world },
                    };
                    if let Some(line) = line.intersection(world) {
                        self.picture.fill(line, colour);
                    }
                }
            }
        }
    }

    /// Calls `paint` with the pixels and the value of every square whose value is not 0.
    fn each_square(
        &mut self,
        lattice: &Lattice,
        samples: &[u8],
        paint: impl Fn(&mut Picture, Rect, u8),
    ) {
        for (values, y) in samples.chunks_exact(lattice.columns()).zip(lattice.edges[1].windows(2))
        {
            for (&value, x) in
                values.iter().zip(lattice.edges[0].windows(2)).filter(|(value, _)| **value != 0)
            {
                let square = Rect::new(x[0], y[0], x[1] - x[0] - self.gap, y[1] - y[0] - self.gap);
                paint(&mut self.picture, square, value);
            }
        }
    }

    fn each_cell(&mut self, pattern: &Pattern, paint: impl Fn(&mut Picture, Rect)) {
        let lattice = Lattice::new(self.viewport, pattern);
        self.each_square(&lattice, &lattice.sample(pattern), |picture, square, _| {
            paint(picture, square)
        });
    }

    fn overlay(&mut self, overlay: &Overlay, palette: &Palette) {
        let accent = palette.accent;
        let line = self.line();
        match overlay {
            Overlay::Ghost(cells) => {
                self.each_cell(cells, |picture, cell| picture.tint(cell, accent, 0.65))
            }
            Overlay::Highlight(cells) => {
                self.each_cell(cells, |picture, cell| {
                    picture.tint(cell.grown(2 * line), accent, 0.2)
                });
                self.each_cell(cells, |picture, cell| picture.fill(cell, accent));
            }
            Overlay::Born(cells) => {
                self.each_cell(cells, |picture, cell| {
                    picture.shape(cell, palette.born, |x, y| 0.6 - x.hypot(y))
                });
            }
            Overlay::Dying(cells) => self.each_cell(cells, |picture, cell| {
                let cross = |x: f32, y: f32| {
                    (0.17 - (x.abs() - y.abs()).abs() * 0.7).min(0.95 - x.hypot(y))
                };
                picture.shape(cell, palette.dying, cross);
            }),
            Overlay::Neighbours(cells) => {
                for &cell in cells {
                    let pixels = self.frame_of(cell);
                    self.picture.tint(pixels, accent, 0.14);
                    self.picture.outline(pixels, line, blend(accent, palette.background, 0.3));
                }
            }
            Overlay::Selection(area) => {
                let pixels = self.pixels_of(*area);
                self.picture.tint(pixels, accent, 0.12);
                self.picture.outline(pixels, line, accent);
            }
            Overlay::Cursor(cell) => {
                let thickness = if self.viewport.cell_size() >= 12.0 { 3 * line } else { line };
                self.picture.outline(self.frame_of(*cell), thickness, accent);
            }
        }
    }

    /// A cell's pixels, with the lines on all four sides of it.
    fn frame_of(&self, cell: Point) -> Rect {
        let pixels = self.pixels_of(Rect::square(cell, 1));
        Rect { width: pixels.width - self.gap, height: pixels.height - self.gap, ..pixels }
            .grown(self.line())
    }
}

#[cfg(test)]
mod tests;
