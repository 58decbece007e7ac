//! The experiments that show that a classic does what it claims.

use crate::library::{Category, Claim};
use lifeforms_core::{Cancel, Pattern, Point, Rect, Simulation, Symmetry, World};

/// The periods of all that the methuselahs leave behind divide this, and a glider moves clear of
/// its own place in it.
const ASH_PERIOD: usize = 24;
/// By this generation even the puffer train's smoke has become regular.
const TRAILS_REGULAR: u64 = 6000;
/// How far around an engine its trail is compared.
const TRAIL_REACH: i64 = 60;

impl Claim {
    pub fn suits(&self, category: Category) -> bool {
        use Category::*;
        match self {
            Self::Still => category == StillLife,
            Self::Repeats(period) => category == Oscillator && *period > 1,
            Self::Flies { shift, .. } => category == Spaceship && *shift != [0, 0],
            Self::Fires(_) => category == Gun,
            Self::Weighs(_) => category == Creature,
            Self::Trails { .. } => matches!(category, Puffer | Ladder | Growth),
            Self::Settles(_) | Self::Vanishes(_) => category == Methuselah,
            Self::EatsGlider(_) => category == Eater,
            Self::Conducts(_) => category == CircuitPart,
            Self::Replicates { .. } | Self::Reproduces { .. } => category == Replicator,
            Self::LocksIn { .. } => category == Growth,
            Self::Signals { .. } => category == Oscillator,
            Self::Builds { .. } | Self::Draws(_) | Self::RowsRepeat { .. } => category == Growth,
            Self::Spreads { .. } | Self::Mirrors(_) => category == Growth,
            Self::GrowsQuadratically { .. } => matches!(category, Breeder | Growth),
        }
    }

    /// The generations and the squares travelled that a description may state.
    pub fn figures(&self) -> (Option<u64>, Option<u64>) {
        let distance = |[x, y]: [i64; 2]| x.unsigned_abs().max(y.unsigned_abs());
        match *self {
            Self::Still | Self::GrowsQuadratically { .. } | Self::Weighs(_) => (None, None),
            Self::Repeats(time)
            | Self::Fires(time)
            | Self::Settles(time)
            | Self::Vanishes(time)
            | Self::EatsGlider(time)
            | Self::Draws(time)
            | Self::LocksIn { from: time, .. }
            | Self::Mirrors(time)
            | Self::Signals { period: time, .. }
            | Self::Builds { from: time @ 1.., .. }
            | Self::Reproduces { after: time, .. }
            | Self::Replicates { after: time, .. } => (Some(time), None),
            Self::Flies { period, shift } | Self::Builds { period, shift, .. } => {
                (Some(period), Some(distance(shift)))
            }
            Self::Conducts(ref it) => (it.next_after.or(Some(it.after)), None),
            Self::RowsRepeat { period, shift } => (Some(period), Some(shift.unsigned_abs())),
            Self::Spreads { after, size } => (Some(after), Some(distance(size))),
            // A speed, in lowest terms.
            Self::Trails { period, shift } => {
                let divides = |n: &u64| period % n == 0 && distance(shift) % n == 0;
                let common = (1..=period).rfind(divides).unwrap();
                (Some(period / common), Some(distance(shift) / common))
            }
        }
    }

    pub fn holds_for(&self, world: &World) -> bool {
        let start = world.pattern();
        match *self {
            Self::Still => returns(world, 1, [0, 0]),
            Self::Repeats(period) => returns(world, period, [0, 0]),
            Self::Flies { period, shift } => {
                let lap = period * u64::from(world.topology().size().0);
                returns(world, period, shift) && at(world, lap) == *start
            }
            Self::Fires(period) => fires(world, period),
            Self::Trails { period, shift } => trails(world, period, shift),
            Self::Settles(lifespan) => settles(world, lifespan),
            Self::Vanishes(time) => !at(world, time - 1).is_empty() && at(world, time).is_empty(),
            Self::EatsGlider(time) => {
                let eater = at(world, time);
                let glider = world.with_pattern(&start.without(&eater));
                let diagonals = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
                diagonals.into_iter().any(|shift| returns(&glider, 4, shift))
                    && eater.without(start).is_empty()
                    && returns(&world.with_pattern(&eater), 1, [0, 0])
                    && at(world, time - 1) != eater
            }
            Self::Conducts(ref conduction) => conduction.holds_for(start),
            Self::Replicates { after, ref copies } => {
                let copies = copies.iter().map(|&[x, y]| start.translated(Point::new(x, y)));
                at(world, after) == copies.fold(Pattern::default(), |all, one| all.overlaid(&one))
            }
            // Doubling the time doubles a steady gain, and quadruples a quadratic one.
            Self::GrowsQuadratically { from } => {
                let counts: Vec<_> = history(world, from, from).take(4).collect();
                let [a, b, c] = [0, 1, 3].map(|index| counts[index].population());
                a < b && c > b + 3 * (b - a)
            }
            Self::Signals { period, ref electrons } => {
                returns(world, period, [0, 0]) && passes(world, period, electrons)
            }
            Self::Builds { from, period, shift } => builds(world, from, period, shift),
            Self::Spreads { after, size } => {
                at(world, after).bounds().map(|area| [area.width, area.height]) == Some(size)
            }
            Self::Mirrors(time) => mirrors(world, time),
            Self::Reproduces { after, copy: [x, y] } => {
                let later = at(world, after);
                let copy = start.translated(Point::new(x, y));
                let parent = later.without(&copy).centred();
                let turned = start.transformed(Symmetry::ANTICLOCKWISE).centred();
                later.cropped(copy.bounds().unwrap()) == copy && parent.bounds() == turned.bounds()
            }
            Self::LocksIn { from, period } => {
                at(world, from - 1) != at(world, from - 1 + period)
                    && returns(&world.with_pattern(&at(world, from)), period, [0, 0])
            }
            Self::Draws(time) => draws(world, time),
            Self::Weighs(mass) => {
                let later = world.with_pattern(&at(world, 100)).mass().unwrap();
                (0.85..1.15).contains(&(later / f64::from(mass)))
            }
            Self::RowsRepeat { period, shift } => rows_repeat(world, period, shift),
        }
    }
}

/// The cells at generation `first`, and after every `step` more.
fn history(world: &World, first: u64, step: u64) -> impl Iterator<Item = Pattern> {
    let mut simulation = Simulation::new(world.clone());
    std::iter::once(first).chain(std::iter::repeat(step)).map(move |generations| {
        simulation.run_for(generations, &Cancel::never()).unwrap().pattern().clone()
    })
}

fn at(world: &World, generation: u64) -> Pattern {
    history(world, generation, 0).next().unwrap()
}

/// Whether the shape first comes back after `period`, and has then moved by `shift`.
fn returns(world: &World, period: u64, [x, y]: [i64; 2]) -> bool {
    let shape = world.pattern().centred();
    // In a game of blocks, the same shape among shifted blocks is another thing.
    let step = world.rule().definition().period();
    let times = (step..=period).step_by(step as usize);
    let first = times.zip(history(world, step, step)).find(|(_, cells)| cells.centred() == shape);
    first == Some((period, world.pattern().translated(Point::new(x, y))))
}

/// Whether the gun and its nearest shots first repeat after `period`, while the shots mount up.
fn fires(world: &World, period: u64) -> bool {
    let near = world.pattern().bounds().unwrap().grown(10);
    let phases: Vec<_> = history(world, 10 * period, 1).take(period as usize + 1).collect();
    let first = phases[1..].iter().position(|cells| cells.cropped(near) == phases[0].cropped(near));
    first == Some(period as usize - 1)
        && phases[period as usize].population() > phases[0].population()
}

/// Whether a view that moves by `shift` each `period` stays the same, while the trail lengthens.
fn trails(world: &World, period: u64, [x, y]: [i64; 2]) -> bool {
    let view: Rect = world.pattern().bounds().unwrap().grown(TRAIL_REACH);
    let laps = TRAILS_REGULAR.div_ceil(period);
    let seen: Vec<_> = (laps as i64..)
        .zip(history(world, laps * period, period).take(2))
        .map(|(lap, cells)| cells.translated(Point::new(-x * lap, -y * lap)))
        .collect();
    !seen[0].cropped(view).is_empty()
        && seen[0].cropped(view) == seen[1].cropped(view)
        && seen[0].population() < seen[1].population()
}

/// Whether the population, and how much of it is changing, repeat from `lifespan` and no sooner.
///
/// The cells themselves never repeat while gliders are escaping.
fn settles(world: &World, lifespan: u64) -> bool {
    let phases: Vec<_> = history(world, lifespan - 1, 1).take(4 * ASH_PERIOD).collect();
    let counts: Vec<_> = (phases.iter().zip(&phases[ASH_PERIOD..]))
        .map(|(now, later)| (now.population(), now.without(later).population()))
        .collect();
    let mut recurs = counts.iter().zip(&counts[ASH_PERIOD..]).map(|(now, later)| now == later);
    recurs.next() == Some(false) && recurs.all(|same| same)
}

/// Whether so many electrons' heads pass each `[x, y, count]`, measured from the top-left corner.
fn passes(world: &World, period: u64, electrons: &[[i64; 3]]) -> bool {
    let corner = world.pattern().bounds().unwrap().corner();
    let phases: Vec<_> = history(world, 0, 1).take(period as usize).collect();
    electrons.iter().all(|&[x, y, count]| {
        let heads = phases.iter().filter(|cells| cells.state(corner + Point::new(x, y)) == 1);
        heads.count() as i64 == count
    })
}

/// Whether an ant's turns repeat from generation `from` and no sooner, and take it `shift` further.
fn builds(world: &World, from: u64, period: u64, [x, y]: [i64; 2]) -> bool {
    const LAPS: usize = 5;
    let period = period as usize;
    let phases = history(world, from.saturating_sub(1), 1).take(LAPS * period);
    let ants: Vec<_> = phases.map(|cells| world.rule().ants().unwrap().among(&cells)).collect();
    let mut recurs = (ants.iter().zip(&ants[period..]))
        .map(|(now, later)| !now.is_empty() && now.translated(Point::new(x, y)) == *later);
    (from == 0 || recurs.next() == Some(false)) && recurs.all(|same| same)
}

/// Whether the colours are the same left and right, apart from the one that an ant hides.
fn mirrors(world: &World, time: u64) -> bool {
    let cells = at(world, time);
    let ant = world.rule().ants().unwrap().among(&cells);
    let area = cells.bounds().unwrap();
    let mirrored = |cell: Point| Point::new(area.x + area.right() - 1 - cell.x, cell.y);
    let is_matched = |cell: Point| {
        cells.state(cell) == cells.state(mirrored(cell))
            || ant.state(cell) > 0
            || ant.state(mirrored(cell)) > 0
    };
    area.points().all(is_matched)
}

/// Whether the rows reach the bottom of their world at generation `time`.
fn draws(world: &World, time: u64) -> bool {
    let bottom = world.topology().area().bottom();
    let gaps = history(world, time - 1, 1).take(2).map(|it| bottom - it.bounds().unwrap().bottom());
    gaps.eq([1, 0])
}

/// Whether the top row first comes back `period` rows down, and the picture fills its world.
fn rows_repeat(world: &World, period: u64, shift: i64) -> bool {
    let area = world.topology().area();
    let finished = area.height as u64 - 1;
    let picture = at(world, finished);
    let row = |down: u64| -> Vec<u8> {
        let cells = Rect { y: area.y + down as i64, height: 1, ..area }.points();
        cells.map(|cell| picture.state(cell)).collect()
    };
    let mut moved = row(0);
    moved.rotate_right(shift.rem_euclid(area.width) as usize);
    (1..=period).find(|&down| row(down) == moved) == Some(period) && draws(world, finished)
}
