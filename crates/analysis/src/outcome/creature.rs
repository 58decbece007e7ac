//! One of Lenia's creatures. Few ever repeat exactly, so it is known by its steady mass and size.

use crate::objects::{alone_in_plane, cells_of};
use crate::run::{Budget, Runner};
use lifeforms_core::{Cancel, Message, Pattern, World, message, rounded};

/// How many times it is looked at. Between two looks, a cell has time to grow from empty to full.
const LOOKS: usize = 80;
/// So many of the first looks are left out, while it takes its shape.
const SETTLING_LOOKS: usize = 20;
/// How many times its least mass its greatest may be.
const MAX_MASS_RATIO: f64 = 1.5;
/// How wide or high it may be, in kernel radii.
const MAX_RADII: i64 = 12;
/// Anything larger is not laid out, nor run.
const MAX_CELLS: u128 = 100_000;
/// It stays where it is if its centre moves less than this part of the radius between looks.
const RESTING_PACE: f64 = 0.02;
/// It swims straight if it ends so large a part of its path's length from where it began.
const STRAIGHTNESS: f64 = 0.7;

/// A body that keeps its mass and holds together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Creature {
    /// The mean of the sum of its values.
    pub mass: f64,
    /// How fast its centre of mass moves along its path, in cells a generation.
    pub speed: f64,
    /// How it gets about.
    pub gait: Gait,
    /// For how long it was watched.
    pub generations: u64,
}

/// How a creature gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gait {
    /// Its centre keeps still, though it may spin or pulse.
    Stays,
    /// It keeps its heading, more or less.
    Swims,
    /// It goes in circles, or wanders.
    Turns,
}

impl Creature {
    /// The creature that a world of Lenia is or soon becomes, if left alone in the plane.
    pub fn of(world: &World, budget: Budget, cancel: &Cancel) -> Option<Self> {
        let parameters = world.rule().lenia()?.parameters();
        let radius = i64::from(parameters.radius);
        let interval = parameters.slowness.ceil().max(4.0) as u64;
        let is_small = world.pattern().population() <= MAX_CELLS;
        let mut now = is_small.then(|| alone_in_plane(world, cells_of(world.pattern())))?;
        let side_of = |world: &World| world.pattern().bounds().map(|it| it.width.max(it.height));
        // Parts that drift away from each other are no one creature.
        let max_side = (side_of(&now)? + 3 * radius).min(MAX_RADII * radius);
        let mut runner = Runner::new(&now, budget, cancel);
        let (mut masses, mut centres) = (Vec::new(), Vec::new());
        // Far from the origin, a float would be too coarse for the centre.
        now = now.with_pattern(&now.centred_cells());
        for look in 0..LOOKS {
            side_of(&now).filter(|&side| side <= max_side)?;
            if look >= SETTLING_LOOKS {
                masses.push(now.mass()?);
                centres.push(centre_of_mass(now.pattern()));
            }
            now = runner.advance(&now, interval)?;
        }
        let least = masses.iter().copied().reduce(f64::min)?;
        if masses.iter().any(|&mass| mass > MAX_MASS_RATIO * least) {
            return None;
        }
        let path: f64 = centres.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
        let pace = path / (centres.len() - 1) as f64;
        let gait = if pace < RESTING_PACE * radius as f64 {
            Gait::Stays
        } else if distance(centres[0], *centres.last()?) >= STRAIGHTNESS * path {
            Gait::Swims
        } else {
            Gait::Turns
        };
        Some(Self {
            mass: masses.iter().sum::<f64>() / masses.len() as f64,
            speed: pace / interval as f64,
            gait,
            generations: LOOKS as u64 * interval,
        })
    }

    /// Such as "swims, at 0.61 cells a generation".
    pub fn movement(&self) -> Message {
        let speed = rounded(self.speed, 2);
        match self.gait {
            Gait::Stays => message!("stays in one place"),
            Gait::Swims => message!("swims, at {0} cells a generation", speed),
            Gait::Turns => message!("circles or wanders, at {0} cells a generation", speed),
        }
    }
}

fn centre_of_mass(pattern: &Pattern) -> [f64; 2] {
    let mut moments = [0; 2];
    for plane in 0..pattern.planes().len() {
        // Planes 0 and 1 each add one to a state, and every later plane twice what the last does.
        let worth = 1 << plane.saturating_sub(1);
        pattern.for_each_block(plane, pattern.frame(), |corner, block| {
            for cell in block.points().map(|point| corner + point) {
                moments = [moments[0] + worth * cell.x, moments[1] + worth * cell.y];
            }
        });
    }
    moments.map(|moment| moment as f64 / pattern.sum_of_states() as f64)
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
