//! Works out for how long periodic bodies must be watched to be sure that they never meet.

use super::catalogue::Body;
use crate::run::{Motion, common_period};
use lifeforms_core::{Cancel, Point, Rect, Topology};

/// The most pairs of bodies that are compared, since their number can grow as the square.
const MAX_PAIRS: usize = 100_000_000;

/// Bodies that have left each other alone for this long always will.
#[derive(Clone, Copy)]
pub struct RequiredRun {
    /// Generations in a row in which close companions go through every combination of phases.
    pub undisturbed: u64,
    /// Generations from the start until every ship is past all that it comes near.
    pub last_passing: u64,
}

/// A rectangle that holds a body and the cells beside it at all times, as it glides along.
struct Path {
    area: Rect,
    motion: Motion,
}

/// `None` if no time would be enough, as when a ship goes round and round among other things, or
/// if there are too many bodies to tell.
pub fn required_run(bodies: &[&Body], topology: Topology, cancel: &Cancel) -> Option<RequiredRun> {
    let path_of = |body: &&Body| {
        let envelope = body.place_rect(body.shape.orbit.envelope);
        let motion = body.motion();
        Path { area: envelope.union(envelope.translated(-motion.displacement)).grown(1), motion }
    };
    let mut paths: Vec<Path> = bodies.iter().map(path_of).collect();
    paths.sort_unstable_by_key(|path| path.area.x);
    let widest = paths.iter().map(|path| path.area.width).max().unwrap_or(0);
    let mut required = RequiredRun { undisturbed: 1, last_passing: 0 };
    if topology.wraps() {
        // Anything may be beside anything across a seam.
        required.undisturbed = common_period(paths.iter().map(|path| path.motion.period));
    }
    let may_disturb_others =
        |path: &&Path| path.motion.is_moving() || (path.motion.period > 1 && !topology.wraps());
    let all_keep_pace = keep_pace(bodies.iter().copied());
    let mut pairs_left = MAX_PAIRS;
    for path in paths.iter().filter(may_disturb_others) {
        cancel.check().ok()?;
        let (width, height) = topology.size();
        let step = path.motion.displacement;
        let reaches_edge = (width != 0 && step.x != 0) || (height != 0 && step.y != 0);
        if reaches_edge && (!topology.wraps() || topology.is_twisted()) {
            return None;
        }
        let mut undisturbed = path.motion.period;
        let before = |x: i64| paths.partition_point(|other| other.area.x < x);
        let nearby = || &paths[before(path.area.x - widest)..before(path.area.right())];
        let others = if path.motion.is_moving() && !all_keep_pace { &paths[..] } else { nearby() };
        pairs_left = pairs_left.checked_sub(others.len())?;
        for other in others {
            match path.encounter(other, topology) {
                Encounter::Never => {}
                Encounter::Until(age) => required.last_passing = required.last_passing.max(age),
                Encounter::Alongside => {
                    undisturbed = common_period([undisturbed, other.motion.period])
                }
                Encounter::Recurring => return None,
            }
        }
        required.undisturbed = required.undisturbed.max(undisturbed);
    }
    Some(required)
}

/// Whether the bodies all have one speed and direction.
pub fn keep_pace<'a>(bodies: impl IntoIterator<Item = &'a Body>) -> bool {
    let mut motions = bodies.into_iter().map(Body::motion);
    let Some(first) = motions.next() else { return true };
    motions.all(|motion| motion.gain_on(first) == Point::default())
}

enum Encounter {
    Never,
    Until(u64),
    Alongside,
    Recurring,
}

impl Path {
    fn encounter(&self, other: &Self, topology: Topology) -> Encounter {
        let gain = self.motion.gain_on(other.motion);
        let (a, b) = (self.area, other.area);
        let (width, height) = topology.size();
        let axes = [
            (width, gain.x, b.x - a.right(), b.right() - a.x),
            (height, gain.y, b.y - a.bottom(), b.bottom() - a.y),
        ];
        let (mut from, mut until) = (0.0, f64::INFINITY);
        // They overlap while the distance gained is between `near` and `far`, or may at any time
        // along an axis that is joined up.
        for (_, gain, near, far) in axes.into_iter().filter(|axis| axis.0 == 0 || !topology.wraps())
        {
            if gain != 0 {
                let pace = (self.motion.period * other.motion.period) as f64 / gain as f64;
                let (near, far) = (near as f64 * pace, far as f64 * pace);
                from = near.min(far).max(from);
                until = near.max(far).min(until);
            } else if near >= 0 || far <= 0 {
                return Encounter::Never;
            }
        }
        match (gain.x, gain.y) {
            (0, 0) => Encounter::Alongside,
            _ if from > until => Encounter::Never,
            _ if until.is_finite() => Encounter::Until(until.ceil() as u64),
            _ => Encounter::Recurring,
        }
    }
}
