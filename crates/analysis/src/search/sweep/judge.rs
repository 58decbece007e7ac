//! Runs one collision to its end: by the quick census if that can, and otherwise by the analysis.

use super::Sweep;
use super::approach::{Collision, Meeting};
use super::fate::{Analysis, Fate, SpeciesPool};
use super::placements::Placement;
use crate::objects::{Cell, ObjectKind, cells_of, state_in};
use crate::outcome::solo::Solo;
use crate::run::{Budget, common_period};
use crate::search::quick::{self, QuickCensus, Steady};
use crate::settle::Analyser;
use lifeforms_core::{Cancel, Point, World};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// For how long a placement that never touches is run, to check that it does not.
const LENGTH_OF_MISS: u64 = 240;
/// How many cells of the board and the piece by themselves are remembered.
const MAX_REMEMBERED: usize = 1_000_000;

/// What a placement does to the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// It takes part, and then goes on just as it would have.
    Survives,
    /// It is gone, or changed, or delayed.
    Lost,
    /// Both it and the board go on just as they would have.
    Misses,
}

pub struct Verdict {
    pub fate: Fate,
    pub effect: Effect,
    pub check: Check,
}

/// What the ordinary engine must find, for a placement to stand for its outcome.
#[derive(Clone, Copy)]
pub struct Check {
    /// How far the collision was run.
    pub generations: u64,
    method: Method,
}

#[derive(Clone, Copy)]
enum Method {
    /// Cells with this hash.
    Cells(u64),
    /// The same fate, by the analysis.
    Prove,
    /// Likewise, but the analysis has run the collision already.
    Analysed,
    /// The board and the piece as they would be by themselves.
    Apart,
}

impl Check {
    pub const OF_MISS: Self = Self { generations: LENGTH_OF_MISS, method: Method::Apart };
}

pub struct Judge {
    sweep: Arc<Sweep>,
    analyser: Analyser,
    quick: Option<QuickCensus>,
    species: SpeciesPool,
    /// The later cells of the board by itself, and those of the piece.
    alone: [Futures; 2],
}

/// The cells of one pattern, by their age.
#[derive(Default)]
struct Futures {
    cells: FxHashMap<u64, Vec<Cell>>,
    remembered: usize,
}

impl Judge {
    pub fn new(sweep: Arc<Sweep>) -> Self {
        Self {
            analyser: Analyser::new(&sweep.empty, sweep.budget),
            quick: sweep.quick_census(),
            species: SpeciesPool::default(),
            alone: Default::default(),
            sweep,
        }
    }

    /// It is void once `cancel` is set.
    pub fn judge(&mut self, collision: Collision, cancel: &Cancel) -> Verdict {
        self.quickly(collision, cancel).unwrap_or_else(|| self.by_analysis(collision, cancel))
    }

    fn quickly(&mut self, collision: Collision, cancel: &Cancel) -> Option<Verdict> {
        let Self { sweep, analyser, quick, species, alone } = self;
        let quick = quick.as_mut()?;
        let cells: Vec<Point> = sweep.cells_of(collision).map(Cell::point).collect();
        let mut survives = false;
        let watch = |census: &QuickCensus| {
            let age = u64::from(collision.piece.phase) + census.generation();
            let state_of = |cell| u8::from(census.has(sweep.place(collision.piece, cell)));
            survives = survives || sweep.piece.is_intact(age, state_of);
        };
        let steady = match sweep.gun_interval {
            Some(interval) => quick.take_with_guns(&cells, interval, cancel, watch)?,
            None => Steady::Ash(quick.take_watching(&cells, cancel, watch)?),
        };
        let (fate, method) = match steady {
            Steady::Ash(ash) => {
                (Fate::Settles(species.count(ash.objects())), Method::Cells(quick.hash()))
            }
            Steady::Gun { period, output } => {
                let output = species.count(&output);
                (Fate::Emits { kind: ObjectKind::Gun, period, output }, Method::Prove)
            }
            Steady::Unsettled => (Fate::Unknown, Method::Cells(quick.hash())),
        };
        let generations = quick.generation();
        let state_of = |cell| u8::from(quick.has(cell));
        let misses = sweep.apart.as_ref() == Some(&fate)
            && are_as_alone(sweep, alone, analyser, collision, generations, state_of, cancel);
        let effect = Effect::of(misses, survives);
        Some(Verdict { fate, effect, check: Check { generations, method } })
    }

    /// The same by the analysis alone.
    pub fn by_analysis(&mut self, collision: Collision, cancel: &Cancel) -> Verdict {
        let Self { sweep, analyser, species, alone, .. } = self;
        let start = sweep.world_of(collision);
        let Analysis { fate, last } = species.analyse(analyser, &start, cancel);
        let generations = last.generation() - start.generation();
        let state_of = |cell| state_in(&last, cell);
        let misses = if start.topology().is_infinite() {
            sweep.apart.as_ref() == Some(&fate)
                && are_as_alone(sweep, alone, analyser, collision, generations, state_of, cancel)
        } else {
            fate != Fate::Unknown && are_as_alone_on_grid(sweep, analyser, collision, &last, cancel)
        };
        let (period, age) =
            (common_period(fate.periods()), u64::from(collision.piece.phase) + generations);
        let place = |cell| sweep.place(collision.piece, cell);
        let survives = fate != Fate::Unknown
            && sweep.piece.survives_in(&last, period, age, place, &mut analyser.simulation, cancel);
        let effect = Effect::of(misses, survives);
        Verdict { fate, effect, check: Check { generations, method: Method::Analysed } }
    }

    /// Runs a placement by the ordinary engine, and says whether that bears out its verdict.
    pub fn confirms(
        &mut self,
        placement: Placement,
        meeting: &Meeting,
        fate: &Fate,
        check: Check,
        cancel: &Cancel,
    ) -> bool {
        let Self { sweep, analyser, species, alone, .. } = self;
        let at_start = Meeting::at_start(placement).collision;
        let start = sweep.world_of(at_start);
        let generations = meeting.age + check.generations;
        let mut last = || analyser.simulation.run_from(&start, generations, cancel).ok();
        match check.method {
            Method::Analysed if meeting.age == 0 => true,
            Method::Analysed | Method::Prove => {
                analyser.budget = sweep.budget.standard().with_work(Budget::SWEEP.work * 4);
                let analysis = species.analyse(analyser, &start, cancel);
                analyser.budget = sweep.budget;
                analysis.fate == *fate
            }
            Method::Cells(hash) => last().is_some_and(|last| {
                quick::hash_of_cells(&last.pattern().points(), -meeting.travel) == hash
            }),
            Method::Apart => last().is_some_and(|last| {
                let state_of = |cell| last.pattern().state(cell);
                are_as_alone(sweep, alone, analyser, at_start, generations, state_of, cancel)
            }),
        }
    }
}

/// Whether some generations after a collision, every cell is there that would be without it.
fn are_as_alone(
    sweep: &Sweep,
    [board, piece]: &mut [Futures; 2],
    analyser: &mut Analyser,
    collision: Collision,
    generations: u64,
    state_of: impl Fn(Point) -> u8,
    cancel: &Cancel,
) -> bool {
    let piece_age = u64::from(collision.piece.phase) + generations;
    let is_placed =
        |cell: &Cell| state_of(sweep.place(collision.piece, cell.point())) == cell.state;
    let is_there = |cell: &Cell| state_of(cell.point()) == cell.state;
    let board_age = collision.board_phase + generations;
    piece.at(&sweep.piece, piece_age, analyser, cancel).iter().all(is_placed)
        && board.at(&sweep.board, board_age, analyser, cancel).iter().all(is_there)
}

/// The same on a grid, where what each does by itself depends on where it lies.
fn are_as_alone_on_grid(
    sweep: &Sweep,
    analyser: &mut Analyser,
    collision: Collision,
    last: &World,
    cancel: &Cancel,
) -> bool {
    let start = sweep.world_of(collision);
    let piece = super::with_cells(&start, sweep.cells_at(collision.piece));
    let board = start.with_pattern(&start.pattern().without(piece.pattern()));
    let mut rest = last.pattern().clone();
    for alone in [board, piece] {
        let generations = last.generation() - start.generation();
        let Ok(later) = analyser.simulation.run_from(&alone, generations, cancel) else {
            return false;
        };
        if rest.within(later.pattern()) != *later.pattern() {
            return false;
        }
        rest = rest.without(later.pattern());
    }
    rest.is_empty()
}

impl Futures {
    fn at(&mut self, solo: &Solo, age: u64, analyser: &mut Analyser, cancel: &Cancel) -> &[Cell] {
        if self.remembered > MAX_REMEMBERED {
            *self = Self::default();
        }
        self.cells.entry(age).or_insert_with(|| {
            let later = analyser.simulation.run_from(&solo.start, age, cancel);
            let cells = later.map(|later| cells_of(later.pattern())).unwrap_or_default();
            self.remembered += cells.len();
            cells
        })
    }
}

impl Effect {
    fn of(misses: bool, survives: bool) -> Self {
        match (misses, survives) {
            (true, _) => Self::Misses,
            (false, true) => Self::Survives,
            (false, false) => Self::Lost,
        }
    }
}

impl Sweep {
    pub(super) fn cells_of(&self, collision: Collision) -> impl Iterator<Item = Cell> {
        let board = self.board.phases[collision.board_phase as usize].iter().copied();
        board.chain(self.cells_at(collision.piece))
    }

    pub(super) fn world_of(&self, collision: Collision) -> World {
        let generation = self.empty.generation() + collision.board_phase;
        super::with_cells(&self.empty, self.cells_of(collision)).at_generation(generation)
    }
}
