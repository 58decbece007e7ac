//! A state's icon in a palette's colours, at any size.

use crate::band::middle_of_pixel;
use crate::tiling::{Polygon, aspect};
use crate::{Colour, Palette, Pixel, Viewport, blend};
use lifeforms_core::rule::{Icon, IconPixel};
use lifeforms_core::{Point, Rect, Rule, Tiling};

/// The cell size, in logical pixels, from which icons can be made out.
const MIN_ICON_CELL_SIZE: f64 = 8.0;

pub struct IconPicture {
    icon: Icon,
    /// The state's own.
    colour: Colour,
    palette: Palette,
    /// An icon that points to hexagonal neighbours was drawn for squares, and must be slanted too.
    is_slanted: bool,
}

impl IconPicture {
    /// `None` if the state has no icon, or the cells are too small for one.
    pub fn of(state: u8, rule: &Rule, palette: &Palette, viewport: &Viewport) -> Option<Self> {
        if viewport.cell_size() < MIN_ICON_CELL_SIZE || !(1..rule.states()).contains(&state.into())
        {
            return None;
        }
        let icon = rule.definition().state_icon(state)?.clone();
        let is_asymmetric =
            || icon.pixels.chunks(icon.side).any(|row| row.iter().ne(row.iter().rev()));
        let is_slanted = viewport.tiling == Tiling::Hexagonal && is_asymmetric();
        Some(Self { icon, colour: palette.state(state, rule), palette: *palette, is_slanted })
    }

    fn colour_of(&self, pixel: IconPixel) -> Colour {
        match pixel {
            IconPixel::Tint(opacity) => {
                blend(self.palette.background, self.colour, f32::from(opacity) / 255.0)
            }
            IconPixel::Fixed(colour) => self.palette.legible(colour),
        }
    }

    /// The colours of the pixels that are not the state's own, with repeats.
    pub fn fixed_colours(&self) -> impl Iterator<Item = Colour> {
        let fixed = self.icon.pixels.iter().filter(|pixel| matches!(pixel, IconPixel::Fixed(_)));
        fixed.map(|&pixel| self.colour_of(pixel))
    }

    /// Every pixel of a square cell, in reading order.
    pub fn filling(&self, [width, height]: [i64; 2]) -> impl Iterator<Item = (Point, Colour)> {
        let size = [width as f64, height as f64];
        Rect::new(0, 0, width, height).points().map(move |pixel| {
            let [x, y] = middle_of_pixel(pixel);
            (pixel, self.mean([x / size[0], y / size[1]], size))
        })
    }

    /// The same for a hexagon or a triangle.
    pub fn filling_polygon(&self, polygon: Polygon) -> impl Iterator<Item = (Point, Colour)> {
        let is_inside = move |&pixel: &Point| polygon.depth(middle_of_pixel(pixel)) > 0.0;
        let pixels = polygon.bounds().points().filter(is_inside);
        pixels.map(move |pixel| (pixel, self.within(&polygon, pixel)))
    }

    /// The colour of one pixel of a hexagon or a triangle.
    pub fn within(&self, polygon: &Polygon, pixel: Point) -> Colour {
        let [x, y] = [0, 1].map(|axis| middle_of_pixel(pixel)[axis] - polygon.middle()[axis]);
        let diameter = 2.0 * polygon.radius();
        if self.is_slanted {
            // Out to the polygon's rim, the icon's outermost pixels carry on.
            let down = y / (diameter * aspect(Tiling::Hexagonal));
            let place = [0.5 + x / diameter + down / 2.0, 0.5 + down];
            let inset = 0.5 / diameter;
            self.mean(place.map(|share| share.clamp(inset, 1.0 - inset)), [diameter; 2])
        } else {
            let side = 0.9 * diameter;
            self.mean([0.5 + x / side, 0.5 + y / side], [side; 2])
        }
    }

    /// The mean colour over one pixel, when the icon is drawn at `size`. `place` runs from 0 to 1.
    fn mean(&self, place: Pixel, size: [f64; 2]) -> Colour {
        let side = self.icon.side as i64;
        let shares_along = |axis: usize| {
            let length = side as f64 / size[axis];
            let start = place[axis] * side as f64 - length / 2.0;
            (start.floor() as i64..(start + length).ceil() as i64).map(move |at| {
                (at, ((start + length).min(at as f64 + 1.0) - start.max(at as f64)) / length)
            })
        };
        let mut sums = [0.0; 3];
        for (y, share_down) in shares_along(1) {
            for (x, share_across) in shares_along(0) {
                let colour = if Rect::new(0, 0, side, side).contains(Point::new(x, y)) {
                    self.colour_of(self.icon.pixels[(y * side + x) as usize])
                } else {
                    self.palette.background
                };
                for (sum, part) in sums.iter_mut().zip(colour) {
                    *sum += f64::from(part) * share_across * share_down;
                }
            }
        }
        sums.map(|sum| (sum + 0.5) as u8)
    }
}
