//! A line round an area of hexagons or triangles: the world's edge, a selection, or the cursor.

use crate::band::Stamp;
use crate::ruler::Ruler;
use crate::tiling::{Polygon, Side, parity, rim_cells};
use crate::{Band, Colour, Layer, Scene};
use lifeforms_core::{Point, Rect};

/// In logical pixels, a dash and the gap after it.
const DASH_PERIOD: i64 = 10;
const DASH_LENGTH: i64 = 6;

pub struct Border<'a> {
    ruler: Ruler<'a>,
    area: Rect,
    colour: Colour,
    thickness: i64,
    /// Whether dashes are cut from the line as a whole, because a side is too short to be one.
    is_cut: bool,
    /// For each parity, each side of its polygon with the neighbour beyond it.
    sides: [Vec<(Point, Stamp)>; 2],
}

impl<'a> Border<'a> {
    /// A wall round a flat world, and a dashed line round one that wraps.
    pub fn of_world(scene: &Scene, ruler: &Ruler<'a>) -> Layer<'a> {
        let Scene { world, palette, .. } = scene;
        let wraps = world.topology().wraps();
        Self::layer(world.topology().area(), 2 * ruler.line, palette.wall(wraps), wraps, ruler)
    }

    pub fn layer(
        area: Rect,
        thickness: i64,
        colour: Colour,
        is_dashed: bool,
        ruler: &Ruler<'a>,
    ) -> Layer<'a> {
        let has_long_sides = ruler.viewport.cell_size() >= 2.0 * DASH_LENGTH as f64;
        let dash_period = (is_dashed && has_long_sides).then_some(DASH_PERIOD * ruler.line);
        let sides_of = |polygon: Polygon| {
            let stamp = |side| stamp_of(&polygon, &side, thickness, dash_period);
            polygon.sides().map(|side| (side.neighbour, stamp(side))).collect()
        };
        let has_polygons = ruler.viewport.shows_polygons();
        let sides = if has_polygons { ruler.polygons().map(sides_of) } else { Default::default() };
        let is_cut = is_dashed && !has_long_sides;
        let border = Self { ruler: *ruler, area, colour, thickness, is_cut, sides };
        let paint = if has_polygons { Self::paint_along_sides } else { Self::paint_round_bricks };
        Box::new(move |band| paint(&border, band))
    }

    /// Whether there is a dash so many pixels along the line.
    fn is_drawn_at(&self, distance: i64) -> bool {
        !self.is_cut || (distance / self.ruler.line).rem_euclid(DASH_PERIOD) < DASH_LENGTH
    }

    fn paint_round_bricks(&self, band: &mut Band) {
        let inner = self.ruler.pixels_of(self.area);
        let outer = inner.grown(self.thickness);
        let shown = band.area();
        // Dashes are counted from the origin, since an endless side has no corner.
        let origin = self.ruler.pixels_of(Rect::new(0, 0, 1, 1));
        for y in outer.y.max(shown.y)..outer.bottom().min(shown.bottom()) {
            let shift = self.ruler.shift_at(y.clamp(inner.y, inner.bottom() - 1));
            let left = outer.x + shift;
            if !(inner.y..inner.bottom()).contains(&y) {
                let columns = left.max(0)..(left + outer.width).min(shown.width);
                for x in columns.filter(|x| self.is_drawn_at(x - shift - origin.x)) {
                    band.fill(Rect::new(x, y, 1, 1), self.colour);
                }
            } else if self.is_drawn_at(y - origin.y) {
                for x in [left, left + outer.width - self.thickness] {
                    band.fill(Rect::new(x, y, self.thickness, 1), self.colour);
                }
            }
        }
    }

    fn paint_along_sides(&self, band: &mut Band) {
        let viewport = self.ruler.viewport;
        let near = band.area().grown(self.ruler.overhang() + self.thickness);
        let [first, last] =
            [near.y, near.bottom()].map(|y| viewport.row_at(y as f64 / viewport.scale));
        let rows = Rect { y: first, height: last + 1 - first, ..viewport.visible() };
        let Some(shown) = rows.grown(1).intersection(self.area) else { return };
        for cell in rim_cells(self.area, shown) {
            self.paint_outer_sides(cell, band);
        }
    }

    fn paint_outer_sides(&self, cell: Point, band: &mut Band) {
        // Cells here are small, so a dash is two of them.
        if self.is_cut && (cell.x + cell.y).rem_euclid(3) == 0 {
            return;
        }
        let corner = self.ruler.viewport.physical_corner(cell);
        for (neighbour, stamp) in &self.sides[parity(cell)] {
            if !self.area.contains(cell + *neighbour) {
                band.stamp(corner, stamp, self.colour);
            }
        }
    }
}

/// A line with round ends along a side, in a whole number of dashes if it has a period.
fn stamp_of(polygon: &Polygon, side: &Side, thickness: i64, dash_period: Option<i64>) -> Stamp {
    let pieces = dash_period.map_or(1.0, |period| (side.length() / period as f64).round().max(1.0));
    let piece = side.length() / pieces;
    // The round ends make up the rest of a dash.
    let drawn = if dash_period.is_some() { 0.4 * piece } else { piece };
    Stamp::new(polygon.bounds().grown(thickness), 1.0, |point| {
        let [along, inward] = side.locate(point);
        let middle = ((along / piece).floor().clamp(0.0, pieces - 1.0) + 0.5) * piece;
        let beyond = ((along - middle).abs() - drawn / 2.0).max(0.0);
        thickness as f64 / 2.0 - (beyond * beyond + inward * inward).sqrt()
    })
}
