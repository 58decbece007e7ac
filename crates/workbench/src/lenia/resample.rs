//! Turns, scales and blurs Lenia's cells, by reading between them.

use lifeforms_core::{Builder, Pattern, Point, Rect};

/// What is done to cells, about the one at the origin. Its time and memory go by their bounds.
#[derive(Clone, Copy)]
pub struct Resampling {
    /// Clockwise.
    pub degrees: f64,
    pub scale: f64,
    /// From 1, which keeps all the detail, up. It is about how many cells are blurred together.
    pub softness: f64,
}

impl Resampling {
    pub fn turning(degrees: f64) -> Self {
        Self { degrees, scale: 1.0, softness: 1.0 }
    }

    pub fn apply(self, cells: &Pattern) -> Pattern {
        let Some(bounds) = cells.bounds() else { return Pattern::default() };
        let source = Dense::of(cells, bounds);
        // Cells that are shrunk must be blurred too, or some would be skipped.
        let softness = self.softness.max(self.scale.recip());
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let reach = bounds.grown((2.0 * softness).ceil() as i64);
        let corners = [reach.x, reach.right()].map(|x| [reach.y, reach.bottom()].map(|y| (x, y)));
        let images = corners.into_iter().flatten().map(|(x, y)| {
            let [x, y] = [x, y].map(|at| at as f64 * self.scale);
            Point::new((x * cos - y * sin).round() as i64, (x * sin + y * cos).round() as i64)
        });
        let mut builder = Builder::default();
        for cell in Rect::around(images).into_iter().flat_map(Rect::points) {
            let [x, y] = [cell.x, cell.y].map(|at| at as f64 / self.scale);
            builder.add_cell(cell, source.state_at(x * cos + y * sin, y * cos - x * sin, softness));
        }
        builder.finish()
    }
}

/// The states of an area, row by row.
struct Dense {
    area: Rect,
    states: Vec<u8>,
}

impl Dense {
    fn of(cells: &Pattern, area: Rect) -> Self {
        let mut states = vec![0; area.area() as usize];
        for (cell, state) in cells.cells() {
            states[((cell.y - area.y) * area.width + cell.x - area.x) as usize] = state;
        }
        Self { area, states }
    }

    fn state_at(&self, x: f64, y: f64, softness: f64) -> u8 {
        let Self { area, states } = self;
        let near = |at: f64, start: i64, end: i64| {
            ((at - 2.0 * softness).ceil() as i64).max(start)
                ..((at + 2.0 * softness).ceil() as i64).min(end)
        };
        let weight = |cell: i64, at: f64| catmull_rom((cell as f64 - at) / softness) / softness;
        let mut sum = 0.0;
        for row in near(y, area.y, area.bottom()) {
            let states = &states[((row - area.y) * area.width) as usize..];
            let weighted = near(x, area.x, area.right())
                .map(|column| f64::from(states[(column - area.x) as usize]) * weight(column, x));
            sum += weighted.sum::<f64>() * weight(row, y);
        }
        sum.round() as u8
    }
}

/// The weight of a cell at some distance. Straight lines would blur a creature enough to harm it.
fn catmull_rom(distance: f64) -> f64 {
    match distance.abs() {
        d if d < 1.0 => (1.5 * d - 2.5) * d * d + 1.0,
        d => ((2.5 - 0.5 * d) * d - 4.0) * d + 2.0,
    }
}
