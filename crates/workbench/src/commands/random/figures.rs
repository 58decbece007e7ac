//! A few ready-made figures, such as ants, scattered about the middle of an area.

use super::middle_of;
use crate::commands::paint::in_state;
use lifeforms_core::{Pattern, Point, Rect, Rule, Symmetry};
use lifeforms_format as format;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

/// They lie this near each other, so that they meet.
const SPREAD: i64 = 50;
/// How much larger than a figure its plot is.
const GAP: i64 = 9;
const MAX_ANTS: usize = 5;

pub fn figures(rule: &Rule, bodies: &[&str]) -> Vec<Pattern> {
    let read = |body: &&str| {
        let rle = format!("x = 0, y = 0, rule = {rule}\n{body}");
        let reading = format::read(rle.as_bytes()).expect("every game's figures are tested");
        reading.document.world.pattern().clone()
    };
    bodies.iter().map(read).collect()
}

fn longest_side(figures: &[Pattern]) -> i64 {
    let sides = figures.iter().filter_map(Pattern::bounds).map(|area| area.width.max(area.height));
    sides.max().unwrap_or(1)
}

/// The side of the smallest area that has room for any of the figures.
pub fn min_side(rule: &Rule, bodies: &[&str]) -> i64 {
    longest_side(&figures(rule, bodies))
}

/// A few ants, each in any of some states.
pub fn ants(states: [u8; 4], area: Rect, rng: &mut impl Rng) -> Pattern {
    let ants = states.map(|state| in_state([Point::default()], state));
    scatter(&ants, rng.random_range(1..=MAX_ANTS), area, rng)
}

/// Each copy has a square plot to itself, so a small area gets fewer.
pub fn scatter(figures: &[Pattern], copies: usize, area: Rect, rng: &mut impl Rng) -> Pattern {
    let side = longest_side(figures);
    let field = middle_of(area, SPREAD.max(side));
    let plot = (side + GAP).min(field.width).min(field.height);
    // Half of the gap stays clear.
    let play = (plot - side) / 2;
    let plots = Rect::new(0, 0, field.width / plot, field.height / plot);
    let mut cells = Pattern::default();
    for place in plots.points().sample(rng, copies) {
        let mut figure = figures.choose(rng).cloned().unwrap_or_default();
        // Some games tell left from right, so figures are turned but never mirrored.
        for _ in 0..rng.random_range(0..4) {
            figure = figure.transformed(Symmetry::CLOCKWISE);
        }
        let x = field.x + place.x * plot + rng.random_range(0..=play);
        let y = field.y + place.y * plot + rng.random_range(0..=play);
        let corner = figure.bounds().map(Rect::corner).unwrap_or_default();
        cells = cells.overlaid(&figure.translated(Point::new(x, y) - corner));
    }
    cells
}
