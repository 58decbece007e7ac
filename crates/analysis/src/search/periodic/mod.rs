//! Finds a still life, an oscillator or a spaceship to order, or proves that a box holds none.
//!
//! A `puzzle` has a variable for each cell in each generation. The `solver` guesses them line by
//! line, and the `assignment` fills in what follows, from a table of `deductions`. The `schedule`
//! shares the work among threads, and between the whole box and smaller ones, each a `layout`.

mod assignment;
mod deductions;
mod layout;
mod puzzle;
mod schedule;
mod solver;

use crate::run::Motion;
use crate::search::square_rule::{Unsuited, square_table};
use crate::{Budget, Identity, SoupSymmetry};
use assignment::Assignment;
use deductions::{Deduction, Wide, deductions};
use layout::Layout;
use lifeforms_core::rule::life::Table;
use lifeforms_core::{
    Cancel, Cancelled, Job, Jobs, Message, Pattern, Point, Rect, Rule, Symmetry, Worded, World,
    grouped, message,
};
use lifeforms_format::Document;
use rustc_hash::FxHashMap;
use schedule::{MAX_TURNS, Schedule};
use solver::Solver;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How often the caller hears of progress, and `Cancel` is looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// What is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// Any of two states in which a cell looks at its 3×3 square, without B0.
    pub rule: Rule,
    /// The pattern is back after so many generations, and no sooner.
    pub period: u32,
    /// How far it has moved by then.
    pub shift: Point,
    /// It stays in this box until then.
    pub area: Rect,
    /// It may lie either way round in the box. A ship's mirror lies along its path.
    pub symmetry: SoupSymmetry,
    /// Cells of generation 0 that are fixed, each with whether it is alive.
    pub held: Vec<(Point, bool)>,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    /// The pattern, in the infinite plane. The ordinary engine has run it.
    Found(World),
    /// The whole box was searched, and it holds none.
    Exhausted,
    /// It was cancelled first.
    Stopped,
}

impl Worded for Delivery {
    fn message(&self) -> Message {
        match self {
            Self::Found(world) => {
                message!(
                    "Found one, of {n} cell." | "Found one, of {n} cells." % world.population()
                )
            }
            Self::Exhausted => message!("There is none in this box."),
            Self::Stopped => message!("None found so far. There may still be one in this box."),
        }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OrderProgress {
    /// The largest beginning of a pattern so far.
    pub partial: Pattern,
    /// How many times a cell has been given a state.
    pub cells_tried: u64,
}

impl Order {
    /// The most cells in all generations together, counting a ring round the box and the shift.
    pub const MAX_CELLS: u64 = 65_000;

    /// Says what is wrong with the order, if anything. It takes no time to speak of.
    pub fn check(&self) -> Result<(), Message> {
        self.prepare().map(drop)
    }

    /// Searches on so many threads, or on every core for 0. Any number finds the same pattern.
    pub fn search(
        &self,
        threads: usize,
        cancel: &Cancel,
        mut on_progress: impl FnMut(OrderProgress),
    ) -> Result<Delivery, Message> {
        let (rule, layouts) = self.prepare()?;
        let team = Arc::new(Team {
            order: self.clone(),
            deductions: deductions(rule),
            schedule: Mutex::new(Schedule::new(self, &layouts)),
            has_news: Condvar::new(),
        });
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if threads == 0 { cores() } else { threads };
        let jobs = Jobs::new(|| {});
        let spawn = |_| {
            let team = team.clone();
            jobs.spawn(move |worker| team.work(&worker.cancel))
        };
        let _workers: Vec<Job<()>> = (0..threads.min(MAX_TURNS)).map(spawn).collect();
        while !cancel.is_cancelled() {
            jobs.wait(POLL_INTERVAL);
            if let Some(cause) = jobs.take_panic() {
                return Err(message!("the search failed: {0}", cause));
            }
            let schedule = team.schedule();
            let progress =
                OrderProgress { partial: schedule.partial.clone(), cells_tried: schedule.work };
            let (found, is_over) = (schedule.found.clone(), schedule.is_over());
            drop(schedule);
            on_progress(progress);
            if is_over {
                return found.map_or(Ok(Delivery::Exhausted), |cells| self.deliver(&cells));
            }
        }
        Ok(Delivery::Stopped)
    }

    /// What is wanted, such as "Period-3 spaceship".
    pub fn title(&self) -> Message {
        match (self.period, self.shift == Point::default()) {
            (1, true) => message!("Still life"),
            (period, true) => message!("Period-{0} oscillator", period),
            (period, false) => message!("Period-{0} spaceship", period),
        }
    }

    /// A pattern that was found, under the order's title.
    pub fn document(&self, world: &World) -> Document {
        Document { name: self.title().to_string(), ..Document::new(world.clone()) }
    }

    /// Whether a pattern with this shift can have the symmetry: a ship has one mirror at the most.
    pub fn allows(symmetry: SoupSymmetry, shift: Point) -> bool {
        let keeps = |turn: &Symmetry| {
            symmetry.moves().iter().all(|it| it.apply(turn.apply(shift)) == turn.apply(shift))
        };
        symmetry.suits_any_box() && Symmetry::ALL.iter().any(keeps)
    }

    /// The speed of a ship that goes so far in a period, such as "c/3".
    pub fn speed(rule: &Rule, period: u32, shift: Point) -> String {
        Identity::uncoded(rule, Motion { period: period.into(), displacement: shift }).speed()
    }

    /// In an order for a still life, the held cells that must change whatever is added.
    ///
    /// If there are any, no box is large enough.
    pub fn unstable_cells(&self) -> Pattern {
        let is_still_life = self.period == 1 && self.shift == Point::default();
        let Some(rule) = square_table(&self.rule).ok().filter(|_| is_still_life) else {
            return Pattern::default();
        };
        let held: FxHashMap<Point, bool> = self.held.iter().copied().collect();
        let can_stay = |cell: Point, is_alive: bool| {
            let (mut known, mut living) = (0, 0);
            for offset in Rect::centred(3, 3).points() {
                if let Some(&is_set) = held.get(&(cell + offset)) {
                    known |= Table::weight(offset);
                    living |= Table::weight(offset) * usize::from(is_set);
                }
            }
            (0..Table::SIZE).any(|square| square & known == living && rule.get(square) == is_alive)
        };
        let unstable = self.held.iter().filter(|&&(cell, is_alive)| !can_stay(cell, is_alive));
        unstable.map(|&(cell, _)| cell).collect()
    }

    fn held_alive(&self) -> impl Iterator<Item = Point> {
        self.held.iter().filter(|(_, is_alive)| *is_alive).map(|(cell, _)| *cell)
    }

    fn prepare(&self) -> Result<(Table, Vec<Layout>), Message> {
        let rule = square_table(&self.rule).map_err(|why| match why {
            Unsuited::States => message!("only a game with two states, alive and dead, can be searched"),
            Unsuited::Range => message!(
                "only a game in which each cell looks at the 3 by 3 square around it can be searched"
            ),
            Unsuited::Rows => message!("a game in which each row makes the next cannot be searched"),
            Unsuited::B0 => message!("a game in which empty space comes alive (B0) cannot be searched"),
        })?;
        let period = u64::from(self.period);
        if period == 0 {
            return Err(message!("the period must be at least 1"));
        }
        if self.shift.x.unsigned_abs().max(self.shift.y.unsigned_abs()) > period {
            return Err(message!(
                "nothing moves faster than light, which is one cell a generation"
            ));
        }
        let reach = self.area.grown(1).union(self.area.translated(self.shift));
        if reach.area().saturating_mul(period.into()) > Self::MAX_CELLS.into() {
            return Err(message!(
                "the box is too large for that period: with a ring round it, its cells times the period may come to {0}",
                grouped(Self::MAX_CELLS)
            ));
        }
        if !self.symmetry.suits_any_box() {
            return Err(message!(
                "{0} is a shape of soup, and not a symmetry",
                self.symmetry.code()
            ));
        }
        if !Self::allows(self.symmetry, self.shift) {
            return Err(message!(
                "a ship can have only one mirror, along its path: D2_+1 or D2_+2 if it flies straight, and D2_x if it flies diagonally"
            ));
        }
        if !self.held.is_empty() && self.symmetry != SoupSymmetry::default() {
            return Err(message!("cells can be held fixed only in a search with no symmetry"));
        }
        if self.held_alive().any(|cell| !self.area.contains(cell)) {
            return Err(message!("the box is too small for the cells that are held fixed"));
        }
        Ok((rule, Layout::all(self, rule)?))
    }

    /// Has the ordinary engine confirm what the solver found.
    fn deliver(&self, cells: &Pattern) -> Result<Delivery, Message> {
        let world = World::plane_in(self.rule.clone()).with_pattern(cells);
        let later =
            Budget::STANDARD.simulation(&world).run_for(self.period.into(), &Cancel::never());
        if later.is_ok_and(|later| *later.pattern() == cells.translated(self.shift)) {
            Ok(Delivery::Found(world))
        } else {
            Err(message!("the search failed: {0}", "the engine does not agree with what it found"))
        }
    }
}

/// What the threads of a search share.
struct Team {
    order: Order,
    deductions: Wide<Deduction>,
    schedule: Mutex<Schedule>,
    has_news: Condvar,
}

impl Team {
    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, cancel: &Cancel) -> Result<(), Cancelled> {
        let mut assignment = Assignment::new(&self.deductions);
        let mut schedule = self.schedule();
        while !schedule.is_over() {
            cancel.check()?;
            let Some(ticket) = schedule.claim() else {
                let woken = self.has_news.wait_timeout(schedule, POLL_INTERVAL);
                schedule = woken.unwrap_or_else(PoisonError::into_inner).0;
                continue;
            };
            drop(schedule);
            let puzzle = ticket.puzzle.get(&self.order);
            let turn = Solver::new(puzzle, &mut assignment).take_turn(&ticket.branch);
            schedule = self.schedule();
            schedule.hand_in(&ticket, turn);
            self.has_news.notify_all();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
