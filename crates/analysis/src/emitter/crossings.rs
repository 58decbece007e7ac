//! When objects, and endless streams of them, pass each other.
//!
//! Take an object, and the copy of another that an emitter makes after a delay. The distance between
//! them is linear in both the time and the delay. So the pairs of time and delay at which they are
//! close make a convex polygon. If it has an end, so do the encounters. If not, they recur.

use crate::run::Motion;
use lifeforms_core::{Point, Rect};
use num_integer::gcd;

/// A time that stands for never.
const ENDLESS: f64 = 1e12;

/// A rectangle that holds an object and the cells beside it at all times, as it glides along.
#[derive(Clone, Copy)]
pub struct Path {
    area: Rect,
    motion: Motion,
    /// That of the emitter, if this is the first of a stream of copies.
    source: Option<Motion>,
}

#[derive(Clone, Copy)]
struct Corner {
    time: f64,
    delay: f64,
}

impl Path {
    /// From a rectangle that holds an object throughout its first period.
    pub fn new(envelope: Rect, motion: Motion) -> Self {
        let area = envelope.union(envelope.translated(-motion.displacement));
        Self { area, motion, source: None }
    }

    /// The stream of an emitter, of whose output this is the path from the end of the first period.
    pub fn repeated(self, source: Motion) -> Self {
        let Motion { period, displacement } = self.motion;
        let travel = |cells: i64| (cells as f64 / period as f64 * source.period as f64) as i64;
        let (x, y) = (travel(displacement.x), travel(displacement.y));
        let area = self.area.translated(-Point::new(x, y)).grown(1);
        Self { area, source: Some(source), ..self }
    }
}

/// The time after which any encounter between two paths is like an earlier one.
///
/// `common_period` is a multiple of their periods and of the emitter's.
pub fn last_new_encounter(one: &Path, other: &Path, common_period: u64) -> u64 {
    let with_copies = with_later_copies(one, other, common_period);
    match one.source {
        Some(_) => with_copies.max(with_later_copies(other, one, common_period)),
        None => with_copies,
    }
}

/// The same for the first object of one path, and all those of the other.
fn with_later_copies(one: &Path, other: &Path, common_period: u64) -> u64 {
    let in_common_period = |motion: Motion| motion.travel(common_period / motion.period);
    // How far the other gets ahead as time passes, and how far ahead a later copy of it is.
    let by_time = in_common_period(other.motion) - in_common_period(one.motion);
    let by_delay = match other.source {
        Some(source) => in_common_period(source) - in_common_period(other.motion),
        None => Point::default(),
    };
    let (a, b) = (one.area, other.area);
    let axes = [
        (by_time.x, by_delay.x, a.x - b.right(), a.right() - b.x),
        (by_time.y, by_delay.y, a.y - b.bottom(), a.bottom() - b.y),
    ];
    let corners = [(0.0, 0.0), (ENDLESS, 0.0), (ENDLESS, ENDLESS)];
    let mut polygon = corners.map(|(time, delay)| Corner { time, delay }).to_vec();
    for (by_time, by_delay, least, most) in axes {
        let lead = |corner: Corner| {
            (corner.time * by_time as f64 + corner.delay * by_delay as f64) / common_period as f64
        };
        polygon = clipped(&polygon, |corner| lead(corner) - least as f64);
        polygon = clipped(&polygon, |corner| most as f64 - lead(corner));
    }
    let times = polygon.iter().map(|corner| corner.time);
    let last_corner = times.clone().filter(|&time| time < ENDLESS / 2.0).fold(0.0, f64::max) as u64;
    if times.clone().all(|time| time < ENDLESS / 2.0) {
        return last_corner;
    }
    if times.clone().all(|time| time >= ENDLESS / 2.0) {
        return u64::MAX;
    }
    // The two moves lie along one line. Encounters recur once time has made up for whole delays.
    let length = |step: Point| step.x.unsigned_abs().max(step.y.unsigned_abs());
    let common_factor = gcd(length(by_delay), length(by_time));
    let common_periods = length(by_delay).checked_div(common_factor).unwrap_or(1).max(1);
    last_corner.saturating_add(common_periods.saturating_mul(common_period))
}

/// The part of a convex polygon where a linear function is not negative.
fn clipped(polygon: &[Corner], height: impl Fn(Corner) -> f64) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        if height(from) >= 0.0 {
            kept.push(from);
        }
        if (height(from) >= 0.0) != (height(to) >= 0.0) {
            // Measuring from the earlier end keeps the digits that matter.
            let (near, far) = if from.time <= to.time { (from, to) } else { (to, from) };
            let share = height(near) / (height(near) - height(far));
            kept.push(Corner {
                time: near.time + share * (far.time - near.time),
                delay: near.delay + share * (far.delay - near.delay),
            });
        }
    }
    kept
}
