//! Paints overlays. Each is turned into layers once, and every band then gets every layer.

use crate::band::{Stamp, Tint};
use crate::border::Border;
use crate::lattice::Lattice;
use crate::ruler::Ruler;
use crate::samples::Samples;
use crate::tiling::{Polygon, parity};
use crate::{Band, Colour, Overlay, Palette, Pixel, blend, smooth};
use lifeforms_core::{Pattern, Point, Rect, Tiling};
use rustc_hash::FxHashMap;

/// A smooth shape, as how far inside it each point of a square from -1 to 1 lies.
type Shape = fn(f64, f64) -> f64;

/// Paints its part of each band that it is given.
pub type Layer<'a> = Box<dyn FnMut(&mut Band) + 'a>;

/// Turns overlays into the layers that suit a picture's tiling and zoom.
pub struct LayerMaker<'a> {
    pub ruler: Ruler<'a>,
    pub palette: Palette,
}

impl<'a> LayerMaker<'a> {
    /// The lowest first.
    pub fn layers_of(&self, overlay: &Overlay) -> Vec<Layer<'a>> {
        let Self { ruler, palette } = self;
        let line = ruler.line;
        match overlay {
            Overlay::Ghost(cells) => vec![self.cell_wash(cells, 0, 0.65)],
            Overlay::SmoothGhost(cells) => vec![smooth::wash(cells, ruler, |state| {
                let opacity = (f32::from(state) / 40.0).min(0.85);
                (blend(palette.shade(state), palette.accent, 0.4), opacity)
            })],
            Overlay::Weights(cells) => {
                vec![smooth::wash(cells, ruler, |state| (palette.accent, f32::from(state) / 560.0))]
            }
            Overlay::Highlight(cells) => {
                vec![self.cell_wash(cells, 2 * line, 0.2), self.cell_wash(cells, 0, 1.0)]
            }
            Overlay::Places(cells) => vec![self.wash_in(palette.born, cells, 0, 0.4)],
            Overlay::Lane(ends) => vec![self.dashed_line(*ends)],
            Overlay::Born(cells) => vec![self.marks(cells, dot, palette.born)],
            Overlay::Dying(cells) => vec![self.marks(cells, cross, palette.dying)],
            Overlay::Neighbours(cells) => {
                let visible = ruler.viewport.visible().grown(1);
                let cells = cells.iter().copied().filter(|&cell| visible.contains(cell)).collect();
                vec![self.cell_wash(&cells, 0, 0.14), self.cell_frames(&cells)]
            }
            Overlay::Selection(area) => self.selection(*area),
            Overlay::Cursor(cell) => vec![self.cursor(*cell)],
        }
    }

    fn has_squares(&self) -> bool {
        self.ruler.viewport.tiling == Tiling::Square
    }

    /// A wash on each cell, which reaches `margin` pixels beyond it.
    fn cell_wash(&self, cells: &Pattern, margin: i64, strength: f32) -> Layer<'a> {
        self.wash_in(self.palette.accent, cells, margin, strength)
    }

    fn wash_in(&self, colour: Colour, cells: &Pattern, margin: i64, strength: f32) -> Layer<'a> {
        if !self.ruler.viewport.shows_polygons() {
            let cells = Cells::new(cells, &self.ruler);
            let tint = Tint::new(colour, strength);
            return Box::new(move |band| {
                cells.each_near(band.area().grown(margin), |_, pixels| {
                    band.tint(pixels.grown(margin), &tint)
                })
            });
        }
        let growth = margin as f64 - self.ruler.gap as f64 / 2.0;
        self.polygon_stamps(cells, colour, strength, |polygon, at| polygon.depth(at) + growth)
    }

    /// A line just outside each cell.
    fn cell_frames(&self, cells: &Pattern) -> Layer<'a> {
        let colour = blend(self.palette.accent, self.palette.background, 0.3);
        let thickness = self.ruler.line;
        if !self.ruler.viewport.shows_polygons() {
            let cells = Cells::new(cells, &self.ruler);
            return Box::new(move |band| {
                cells.each_near(band.area().grown(thickness), |_, pixels| {
                    band.outline(pixels.grown(thickness), thickness, colour)
                })
            });
        }
        let half = thickness as f64 / 2.0;
        self.polygon_stamps(cells, colour, 1.0, |polygon, at| half - polygon.depth(at).abs())
    }

    fn marks(&self, cells: &Pattern, shape: Shape, colour: Colour) -> Layer<'a> {
        if !self.ruler.viewport.shows_polygons() {
            let cells = Cells::new(cells, &self.ruler);
            // It takes a stamp for each size, since cells may differ by a pixel.
            let mut stamps = FxHashMap::default();
            return Box::new(move |band| {
                cells.each_near(band.area(), |_, pixels| {
                    let size = [pixels.width, pixels.height];
                    let stamp = stamps.entry(size).or_insert_with(|| square_stamp(shape, size));
                    band.stamp(pixels.corner(), stamp, colour);
                })
            });
        }
        self.polygon_stamps(cells, colour, 1.0, |polygon, at| {
            let radius = polygon.radius() - self.ruler.gap as f64 / 2.0;
            depth_in(shape, polygon.middle(), radius, at)
        })
    }

    fn polygon_stamps(
        &self,
        cells: &Pattern,
        colour: Colour,
        strength: f32,
        depth: impl Fn(&Polygon, Pixel) -> f64,
    ) -> Layer<'a> {
        // A highlight's glow reaches farthest: twice its own width, at the tip of a triangle.
        let margin = 4 * self.ruler.line;
        let stamps = self.ruler.polygons().map(|polygon| {
            Stamp::new(polygon.bounds().grown(margin), strength.into(), |at| depth(&polygon, at))
        });
        let reach = self.ruler.overhang() + margin;
        let cells = Cells::new(cells, &self.ruler);
        Box::new(move |band| {
            cells.each_near(band.area().grown(reach), |cell, brick| {
                band.stamp(brick.corner(), &stamps[parity(cell)], colour)
            })
        })
    }

    fn selection(&self, cells: Rect) -> Vec<Layer<'a>> {
        const STRENGTH: f32 = 0.12;
        let (colour, thickness) = (self.palette.accent, self.ruler.line);
        if self.has_squares() {
            let area = self.ruler.pixels_of(cells);
            let tint = Tint::new(colour, STRENGTH);
            return vec![Box::new(move |band| {
                band.tint(area, &tint);
                band.outline(area, thickness, colour);
            })];
        }
        let shown = cells.intersection(self.ruler.viewport.visible());
        let wash = self.cell_wash(&shown.map(Pattern::filled).unwrap_or_default(), 0, STRENGTH);
        vec![wash, Border::layer(cells, thickness, colour, false, &self.ruler)]
    }

    fn dashed_line(&self, ends: [Point; 2]) -> Layer<'a> {
        const DASH: i64 = 5;
        let Ruler { viewport, line, .. } = self.ruler;
        let [from, to] = ends.map(|cell| {
            let [x, y] = viewport.middle_of(cell).map(|at| (at * viewport.scale) as i64);
            Point::new(x, y)
        });
        let dashes =
            (0..).zip(from.line_to(to)).filter(|(along, _)| along / (DASH * line) % 2 == 0);
        let dots: Vec<Rect> = dashes.map(|(_, pixel)| Rect::square(pixel, line)).collect();
        let colour = self.palette.accent;
        Box::new(move |band| dots.iter().for_each(|&dot| band.fill(dot, colour)))
    }

    fn cursor(&self, cell: Point) -> Layer<'a> {
        let Ruler { viewport, line, .. } = self.ruler;
        let thickness = if viewport.cell_size() >= 12.0 { 3 * line } else { line };
        let colour = self.palette.accent;
        if self.has_squares() {
            let area = self.ruler.frame_of(cell);
            Box::new(move |band| band.outline(area, thickness, colour))
        } else {
            Border::layer(Rect::square(cell, 1), thickness, colour, false, &self.ruler)
        }
    }
}

fn dot(x: f64, y: f64) -> f64 {
    0.6 - x.hypot(y)
}

fn cross(x: f64, y: f64) -> f64 {
    (0.17 - (x.abs() - y.abs()).abs() * 0.7).min(0.95 - x.hypot(y))
}

/// How many pixels inside a shape of some radius a point lies.
fn depth_in(shape: Shape, middle: Pixel, radius: f64, [x, y]: Pixel) -> f64 {
    radius * shape((x - middle[0]) / radius, (y - middle[1]) / radius)
}

fn square_stamp(shape: Shape, [width, height]: [i64; 2]) -> Stamp {
    let radius = width as f64 / 2.0;
    Stamp::new(Rect::new(0, 0, width, height), 1.0, |at| depth_in(shape, [radius; 2], radius, at))
}

/// A pattern, and where its cells fall in the picture.
struct Cells {
    pattern: Pattern,
    lattice: Lattice,
    gap: i64,
}

impl Cells {
    fn new(pattern: &Pattern, ruler: &Ruler) -> Self {
        let lattice = Lattice::new(ruler.viewport, pattern);
        Self { pattern: pattern.clone(), lattice, gap: ruler.gap }
    }

    /// Calls `visit` with each square that has cells, and its pixels, in the rows that meet an area.
    fn each_near(&self, pixels: Rect, mut visit: impl FnMut(Point, Rect)) {
        let samples = Samples::of(&self.pattern, &self.lattice, self.lattice.rows_meeting(pixels));
        for square in samples.occupied() {
            visit(self.lattice.cell_of(square), self.lattice.pixels_of(square, self.gap));
        }
    }
}
