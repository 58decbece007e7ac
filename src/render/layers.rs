//! Paints overlays. Each is turned into layers once, and every band then gets every layer.

use super::band::{Shape, Stamp, Tint};
use super::lattice::Lattice;
use super::ruler::Ruler;
use super::samples::Samples;
use super::{Band, Colour, Overlay, Palette, blend};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use rustc_hash::FxHashMap;

pub enum Layer<'a> {
    Wash {
        area: Rect,
        tint: Tint,
    },
    Outline {
        area: Rect,
        thickness: i64,
        colour: Colour,
    },
    /// A wash on each cell, which reaches `margin` pixels beyond it.
    CellWash {
        cells: Cells<'a>,
        margin: i64,
        tint: Tint,
    },
    /// A shape on each cell. It takes a stamp for each size, since cells may differ by a pixel.
    Marks {
        cells: Cells<'a>,
        shape: Shape,
        colour: Colour,
        stamps: FxHashMap<[i64; 2], Stamp>,
    },
}

impl<'a> Layer<'a> {
    /// The layers of an overlay, the lowest first.
    pub fn all_of(overlay: &'a Overlay, ruler: &Ruler, palette: &Palette) -> Vec<Self> {
        let accent = palette.accent;
        let line = ruler.line;
        let wash = |area, strength| Self::Wash { area, tint: Tint::new(accent, strength) };
        let cell_wash = |pattern, margin, strength| Self::CellWash {
            cells: Cells::new(pattern, ruler),
            margin,
            tint: Tint::new(accent, strength),
        };
        let marks = |pattern, shape, colour| Self::Marks {
            cells: Cells::new(pattern, ruler),
            shape,
            colour,
            stamps: FxHashMap::default(),
        };
        match overlay {
            Overlay::Ghost(cells) => vec![cell_wash(cells, 0, 0.65)],
            Overlay::Highlight(cells) => {
                vec![cell_wash(cells, 2 * line, 0.2), cell_wash(cells, 0, 1.0)]
            }
            Overlay::Born(cells) => vec![marks(cells, dot, palette.born)],
            Overlay::Dying(cells) => vec![marks(cells, cross, palette.dying)],
            Overlay::Neighbours(cells) => {
                let colour = blend(accent, palette.background, 0.3);
                (cells.iter().map(|&cell| ruler.frame_of(cell)))
                    .flat_map(|area| {
                        [wash(area, 0.14), Self::Outline { area, thickness: line, colour }]
                    })
                    .collect()
            }
            Overlay::Selection(cells) => {
                let area = ruler.pixels_of(*cells);
                vec![wash(area, 0.12), Self::Outline { area, thickness: line, colour: accent }]
            }
            Overlay::Cursor(cell) => {
                let thickness = if ruler.viewport.cell_size() >= 12.0 { 3 * line } else { line };
                vec![Self::Outline { area: ruler.frame_of(*cell), thickness, colour: accent }]
            }
        }
    }

    pub fn paint(&mut self, band: &mut Band) {
        match self {
            Self::Wash { area, tint } => band.tint(*area, tint),
            Self::Outline { area, thickness, colour } => band.outline(*area, *thickness, *colour),
            Self::CellWash { cells, margin, tint } => {
                cells.each_near(band.area().grown(*margin), |cell| {
                    band.tint(cell.grown(*margin), tint)
                });
            }
            Self::Marks { cells, shape, colour, stamps } => cells.each_near(band.area(), |cell| {
                let size = [cell.width, cell.height];
                let stamp = stamps.entry(size).or_insert_with(|| Stamp::new(*shape, size));
                band.stamp(cell.corner(), stamp, *colour);
            }),
        }
    }
}

fn dot(x: f32, y: f32) -> f32 {
    0.6 - x.hypot(y)
}

fn cross(x: f32, y: f32) -> f32 {
    (0.17 - (x.abs() - y.abs()).abs() * 0.7).min(0.95 - x.hypot(y))
}

/// A pattern, and where its cells fall in the picture.
pub struct Cells<'a> {
    pattern: &'a Pattern,
    lattice: Lattice,
    gap: i64,
}

impl<'a> Cells<'a> {
    fn new(pattern: &'a Pattern, ruler: &Ruler) -> Self {
        Self { pattern, lattice: Lattice::new(ruler.viewport, pattern), gap: ruler.gap }
    }

    /// Calls `visit` with the pixels of each square that has cells, in the rows that meet an area.
    fn each_near(&self, pixels: Rect, mut visit: impl FnMut(Rect)) {
        let samples = Samples::of(self.pattern, &self.lattice, self.lattice.rows_meeting(pixels));
        for square in samples.occupied() {
            visit(self.lattice.pixels_of(square, self.gap));
        }
    }
}
