//! The small pictures that a rule may give its states.

use crate::Point;

/// A square picture, which is scaled to fill a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    pub side: usize,
    /// Row by row.
    pub pixels: Vec<IconPixel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IconPixel {
    /// The state's own colour, from transparent at 0 to opaque at 255.
    Tint(u8),
    /// Red, green and blue.
    Fixed([u8; 3]),
}

impl Icon {
    /// The shape in which `covers(x, y)` holds. Both run from −1 to 1, with y downward.
    pub fn drawn(covers: impl Fn(f32, f32) -> bool) -> Self {
        const SIDE: usize = 31;
        /// Each pixel is sampled so many times along each axis, which smooths the edges.
        const SAMPLES: usize = 3;
        let coordinate = |sample: usize| (2 * sample + 1) as f32 / (SIDE * SAMPLES) as f32 - 1.0;
        let mut coverage = vec![0; SIDE * SIDE];
        for y in 0..SIDE * SAMPLES {
            for x in (0..SIDE * SAMPLES).filter(|&x| covers(coordinate(x), coordinate(y))) {
                coverage[y / SAMPLES * SIDE + x / SAMPLES] += 1;
            }
        }
        let pixel = |covered: usize| IconPixel::Tint((255 * covered / (SAMPLES * SAMPLES)) as u8);
        Self { side: SIDE, pixels: coverage.into_iter().map(pixel).collect() }
    }

    /// One of the shapes that a rule file may ask for by name.
    pub fn stock(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "circles" => Self::drawn(|x, y| x.hypot(y) < 0.9),
            "diamonds" => Self::drawn(|x, y| x.abs() + y.abs() < 0.95),
            // It is slanted to touch the six neighbours that a hexagon has among squares.
            "hexagons" => Self::drawn(|x, y| x.abs().max(y.abs()).max((x - y).abs()) < 0.95),
            "triangles" => Self::drawn(|x, y| x < y),
            _ => return None,
        })
    }

    /// An arrow that points along a step to one of the four side cells.
    ///
    /// It is either drawn in the state's colour, or cut out of a cell of that colour.
    pub fn arrow(direction: Point, is_cut_out: bool) -> Self {
        let (dx, dy) = (direction.x as f32, direction.y as f32);
        let size = if is_cut_out { 0.8 } else { 0.95 };
        Self::drawn(|x, y| {
            let along = (x * dx + y * dy) / size;
            let across = (x * dy - y * dx).abs() / size;
            let in_head = along >= 0.0 && across < 0.85 * (1.0 - along);
            let in_shaft = (-1.0..0.0).contains(&along) && across < 0.3;
            (in_head || in_shaft) != is_cut_out
        })
    }
}
