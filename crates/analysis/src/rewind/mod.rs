//! Takes a construction back in time: ships fly backwards, and guns take their streams in again.
//!
//! 1. The cells are cut into clusters, most of which repeat when left alone (`clusters`). Only the
//!    present is looked at, so it does not matter what will meet what.
//! 2. Round each cluster that does not, something larger is sought that does: an oscillator, a gun
//!    or a puffer (`machine`).
//! 3. Each of those goes back along its own cycle. The engine then runs them all forward together,
//!    and they must arrive at the present.
//!
//! History's marks are taken off first, and put back last (`marks`).

mod clusters;
mod machine;
mod marks;

use crate::objects::{Cell, cells_of, pattern_of, unfolded};
use crate::outcome::identify::own_motion;
use crate::run::{Budget, Runner};
use clusters::{Cluster, Plane, holds};
use lifeforms_core::{Cancel, Message, Pattern, Point, Rect, World, message};
use machine::Machine;

/// The user waits for the answer, so the work is limited to a fraction of a second.
const MAX_WORK: u64 = 100_000_000;
/// In steps. What takes longer to repeat has no known past.
const MAX_PERIOD: u64 = 4096;
/// No ship can leave the plane's coordinates in so many generations, at any range.
const MAX_GENERATIONS: u64 = 1 << 40;

/// A past of some cells.
#[derive(Clone, Debug)]
pub struct Rewound {
    /// The engine has run them forward, and they gave the present.
    pub cells: Pattern,
    /// How many more objects that gave, since a gun or a puffer went back past the start of its output.
    pub extra_output: usize,
}

/// Why cells cannot be rewound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NoPast {
    DoesNotRepeat,
    Collides,
    TooManyCells,
    TooFar,
}

/// Something that goes back by itself.
struct Part {
    now: Vec<Cell>,
    then: Vec<Cell>,
}

/// A past that has yet to be checked.
#[derive(Default)]
struct Guess {
    parts: Vec<Part>,
    /// Cells of still lifes that a machine was disturbing then, whatever another part says.
    disturbed: Vec<Cell>,
    /// The objects that the machines will make, and that the present lacks.
    extra_output: Vec<Vec<Cell>>,
}

/// A world's cells so many generations on, unless that is too much work for someone to wait for.
pub fn advance(world: &World, generations: u64, budget: Budget) -> Option<Pattern> {
    let is_one_step = generations <= world.rule().definition().period();
    let budget = budget.with_work(if is_one_step { u64::MAX } else { MAX_WORK });
    let later = Runner::new(world, budget, &Cancel::never()).advance(world, generations)?;
    Some(later.pattern().clone())
}

/// A world's cells so many generations ago, which must be a multiple of its rule's period.
pub fn rewind(world: &World, generations: u64, budget: Budget) -> Result<Rewound, Message> {
    let (rule, cancel) = (world.rule(), Cancel::never());
    let present = marks::taken_off(world).at_generation(rule.time_at(world.generation()));
    let budget = budget.with_work(budget.work.min(MAX_WORK));
    let reach = generations.min(MAX_GENERATIONS) * u64::from(rule.definition().range());
    let has_room = |bounds: Rect| Rect::EVERYWHERE.grown(-4 * reach as i64).encloses(bounds);
    let found = if generations > MAX_GENERATIONS || !world.pattern().bounds().is_none_or(has_room) {
        Err(NoPast::TooFar)
    } else if rule.lenia().is_some() || rule.row_rule().is_some() {
        // Lenia's animals never quite repeat, and a picture of rows only grows.
        Err(NoPast::DoesNotRepeat)
    } else {
        let rewinding = || Rewinding {
            present: &present,
            generations,
            plane: Plane::new(&present, Runner::new(&present, budget, &cancel)),
        };
        rewinding().part_by_part().or_else(|why| rewinding().as_a_whole().ok_or(why))
    };
    match found {
        Ok((guess, extra_output)) => {
            let cells = marks::put_back(world, guess.cells(), &guess.parts);
            Ok(Rewound { cells, extra_output })
        }
        Err(NoPast::DoesNotRepeat) => Err(message!(
            "Some of these cells were not seen to repeat, so there is no telling what came before them. Rewind before a reaction begins, or leave it out of the selection."
        )),
        Err(NoPast::Collides) => Err(message!(
            "These cells cannot go back so far: on the way, some would run into others or an edge."
        )),
        Err(NoPast::TooManyCells) => {
            Err(message!("Finding what came before so many cells is too much work. Select fewer."))
        }
        Err(NoPast::TooFar) => Err(message!(
            "Taking these cells back so far is too much work. Choose a smaller Step Size."
        )),
    }
}

struct Rewinding<'a> {
    /// Without marks.
    present: &'a World,
    generations: u64,
    plane: Plane<'a>,
}

impl Rewinding<'_> {
    /// A checked past, and its extra output.
    fn part_by_part(&mut self) -> Result<(Guess, usize), NoPast> {
        let cells = self.plane.list(self.present.pattern()).ok_or(NoPast::TooManyCells)?;
        let laid_out = pattern_of(&unfolded(self.present.topology(), cells));
        let clusters = self.plane.clusters(&laid_out).ok_or(NoPast::TooManyCells)?;
        let reserve = self.plane.runner.budget.work / 2;
        let mut machines: Vec<Machine> = Vec::new();
        let is_free = |cluster: &Cluster, machines: &[Machine]| {
            !machines.iter().any(|machine| holds(&machine.cells, &cluster.cells))
        };
        // A large cluster seldom comes back by chance, so those are the best to watch for.
        let mut active: Vec<&Cluster> = clusters.iter().filter(|it| it.cycle.is_none()).collect();
        active.sort_by_key(|cluster| std::cmp::Reverse(cluster.cells.len()));
        for seed in active {
            if is_free(seed, &machines) {
                let machine = Machine::around(seed, &clusters, reserve, &mut self.plane);
                machine.ok_or(NoPast::DoesNotRepeat)?.add_to(&mut machines);
            }
        }
        loop {
            let mut arrived = Pattern::default();
            // A ship that has only just formed may still have a part to play in its gun.
            for drops_output in [true, false].into_iter().take(1 + machines.len()) {
                let guess = self.guess(&laid_out, &clusters, &machines, drops_output);
                let guess = guess.ok_or_else(|| self.why_it_stopped())?;
                arrived = self.run_forward(&guess).ok_or_else(|| self.why_it_stopped())?;
                if let Some(extra_output) = self.check(&guess, &arrived) {
                    return Ok((guess, extra_output));
                }
            }
            // A ship that went astray may be one of those that go round a loop, or through a circuit.
            let is_astray = |cluster: &&Cluster| {
                cluster.is_ship()
                    && !holds(&arrived, &self.on_grid(&cluster.cells))
                    && is_free(cluster, &machines)
            };
            let seed = clusters.iter().find(is_astray).ok_or(NoPast::Collides)?;
            let machine = Machine::around(seed, &clusters, reserve, &mut self.plane);
            machine.ok_or(NoPast::Collides)?.add_to(&mut machines);
        }
    }

    /// Why a guess could not be made or run.
    fn why_it_stopped(&self) -> NoPast {
        match (self.plane.runner.is_spent(), self.generations <= self.plane.step()) {
            (false, _) => NoPast::Collides,
            (true, true) => NoPast::TooManyCells,
            (true, false) => NoPast::TooFar,
        }
    }

    /// Takes back each machine, and each cluster that belongs to none.
    fn guess(
        &mut self,
        laid_out: &Pattern,
        clusters: &[Cluster],
        machines: &[Machine],
        drops_output: bool,
    ) -> Option<Guess> {
        let mut guess = Guess::default();
        let mut rest = laid_out.clone();
        let still = pattern_of(clusters.iter().filter(|it| it.is_still()).flat_map(|it| &it.cells));
        for machine in machines {
            let past = machine.past(self.generations, laid_out, drops_output, &mut self.plane)?;
            rest = rest.without(&past.now);
            guess.disturbed.extend(cells_of(&machine.cells.within(&still).without(&past.then)));
            let (now, then) = (self.plane.list(&past.now)?, self.plane.list(&past.then)?);
            guess.parts.push(Part { now, then });
            guess.extra_output.extend(past.extra_output);
        }
        let recut;
        let rest = if machines.is_empty() {
            clusters
        } else {
            recut = self.plane.clusters(&rest)?;
            &recut
        };
        for Cluster { cells, cycle } in rest {
            let then = cycle.as_ref()?.at(-(self.generations as i64));
            guess.parts.push(Part { now: cells.clone(), then });
        }
        let of_parts = guess.parts.iter_mut().flat_map(|part| [&mut part.now, &mut part.then]);
        for cells in of_parts.chain(&mut guess.extra_output).chain([&mut guess.disturbed]) {
            *cells = self.on_grid(cells);
        }
        Some(guess)
    }

    /// For what needs the grid's edges, as an agar does, or has too many cells to be cut up.
    fn as_a_whole(&mut self) -> Option<(Guess, usize)> {
        let runner = &mut self.plane.runner;
        let motion = own_motion(self.present, MAX_PERIOD, runner.budget, runner.cancel)?;
        let periods = self.generations.div_ceil(motion.period);
        let later = runner.advance(self.present, periods * motion.period - self.generations)?;
        let then = cells_of(marks::taken_off(&later).pattern());
        let then: Vec<Cell> = then.iter().map(|it| it.moved(-motion.travel(periods))).collect();
        let part = Part { now: cells_of(self.present.pattern()), then: self.on_grid(&then) };
        let guess = Guess { parts: vec![part], ..Guess::default() };
        // The run that found the period has shown that a whole one changes nothing but the place.
        let is_in_place = motion.displacement == Point::default();
        if is_in_place {
            self.generations %= motion.period;
        }
        let arrived = self.run_forward(&guess)?;
        self.check(&guess, &arrived).map(|extra_output| (guess, extra_output))
    }

    /// Cells of the plane, carried across the seams, and without any that lie past an edge.
    fn on_grid(&self, cells: &[Cell]) -> Vec<Cell> {
        let topology = self.present.topology();
        cells.iter().filter_map(|cell| Some(cell.at(topology.fold(cell.point())?))).collect()
    }

    fn run_forward(&mut self, guess: &Guess) -> Option<Pattern> {
        let past = self.present.with_pattern(&guess.cells());
        let runner = &mut self.plane.runner;
        let is_one_step = self.generations <= past.rule().definition().period();
        let arrived = if is_one_step {
            past.with_pattern(&advance(&past, self.generations, runner.budget)?)
        } else {
            runner.advance(&past, self.generations)?
        };
        Some(marks::taken_off(&arrived).pattern().clone())
    }

    /// If a guess has arrived at the present, with how many extra objects.
    fn check(&self, guess: &Guess, arrived: &Pattern) -> Option<usize> {
        let made = guess.extra_output.iter().filter(|it| !it.is_empty() && holds(arrived, it));
        let mut made: Vec<&Vec<Cell>> = made.collect();
        // Two machines may have the same gun in them.
        made.sort_unstable();
        made.dedup();
        let expected = pattern_of(made.iter().copied().flatten()).overlaid(self.present.pattern());
        (expected == *arrived).then_some(made.len())
    }
}

impl Guess {
    fn cells(&self) -> Pattern {
        let of_parts = pattern_of(self.parts.iter().flat_map(|part| &part.then));
        of_parts.without(&pattern_of(&self.disturbed))
    }
}
