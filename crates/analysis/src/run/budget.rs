//! What an analysis may spend, and what a run costs.
//!
//! The unit of work is one generation of Life for one node of a dense pattern's quadtree.

use super::fingerprint::Size;
use lifeforms_core::rule::life::{BitLogic, Counts, Neighbourhood};
use lifeforms_core::rule::{Marks, Phase, Stepping};
use lifeforms_core::{Choice, DEFAULT_MEMORY_MB, Options, Pattern, Rule, Simulation, World};

const LENIA_GENERATIONS: u64 = 1_200;
const LENIA_WORK: u64 = 200_000_000;

/// The limits of one analysis. None is a time, so that an answer is the same on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// How far the world is run.
    pub generations: u64,
    /// The size of the pattern, in quadtree nodes. A dense square of 1,024 cells a side has 5,461.
    pub nodes: usize,
    /// How many cells may be stepped in one attempt to part the world into objects.
    pub tracked_cells: usize,
    /// The work of the run, in generations of Life for one node.
    pub work: u64,
    /// What the user allows the engines. Each engine of an analysis takes a part of it.
    pub memory_mb: usize,
}

impl Budget {
    /// For questions that someone is waiting on. The run goes a little past 50,000 generations,
    /// since it takes a while to see that a world has settled.
    pub const STANDARD: Self = Self::new(51_200, 24_000, 2_000_000, 1_000_000_000);
    /// For the census of one pattern.
    pub const CENSUS: Self = Self::new(200_000, 400_000, 20_000_000, 12_000_000_000);
    /// Small enough for a reaction to follow the pointer.
    pub const REACTION: Self = Self::new(2_400, 1_000, 30_000, 3_000_000);
    /// For one placement of a sweep, of which there are thousands.
    pub(crate) const SWEEP: Self = Self::new(24_000, 4_000, 500_000, 50_000_000);
    /// A soup is small enough for the other limits to bound its work.
    pub(crate) const SOUP: Self = Self::new(60_000, 4_000, 1_000_000, u64::MAX);

    const fn new(generations: u64, nodes: usize, tracked_cells: usize, work: u64) -> Self {
        Self { generations, nodes, tracked_cells, work, memory_mb: DEFAULT_MEMORY_MB }
    }

    /// The same limits, inside the user's memory budget.
    pub fn with_memory(self, memory_mb: usize) -> Self {
        Self { memory_mb, ..self }
    }

    pub(crate) fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Less for Lenia, where what has not died or frozen early on hardly ever repeats.
    pub(crate) fn for_rule(self, rule: &Rule) -> Self {
        match rule.lenia() {
            Some(_) => Self {
                generations: self.generations.min(LENIA_GENERATIONS),
                work: self.work.min(LENIA_WORK),
                ..self
            },
            None => self,
        }
    }

    /// `STANDARD` with this budget's memory.
    pub(crate) fn standard(self) -> Self {
        Self::STANDARD.with_memory(self.memory_mb)
    }

    /// For a run that is the whole of a job, as in a check or an export: every core, and all the memory.
    pub fn full_options(self) -> Options {
        Options { memory_mb: self.memory_mb, ..Options::default() }
    }

    /// A simulation with the [`full_options`](Self::full_options).
    pub fn full_simulation(self, world: &World) -> Simulation {
        Simulation::with_options(world.clone(), self.full_options())
    }

    pub(crate) fn options(self, choice: Choice) -> Options {
        Options::background(choice, self.memory_mb)
    }

    /// For runs that stop to be looked at every few generations, on which HashLife gains nothing.
    pub(crate) fn simulation(self, world: &World) -> Simulation {
        Simulation::with_options(world.clone(), self.options(Choice::Direct))
    }
}

/// The work of taking one node out of the engine and looking at it.
pub const LOOK_COST: u64 = 40;
/// The work of the tracker's step of one cell.
pub const TRACKING_COST: u64 = 30;
/// How many nodes a full square of 64×64 cells has.
const NODES_IN_SQUARE: usize = 21;

/// The work of one generation of a world, which follows the engine that its rule runs on.
#[derive(Clone, Copy)]
pub struct StepCost {
    pub for_node: u64,
    /// What even the smallest pattern costs besides.
    least: u64,
    /// Whether the engine steps whole tiles, so that a lone glider costs as much as a full square.
    is_tiled: bool,
    /// What it adds, for each node, to stop at every generation and count the cells.
    counting: u64,
}

impl StepCost {
    pub fn of(world: &World) -> Self {
        let definition = world.rule().definition();
        let range = u64::from(definition.range());
        let for_twist = if world.topology().is_twisted() { 4 } else { 1 };
        let on_bits = |for_node| Self { for_node, least: 0, is_tiled: true, counting: 8 };
        let on_cells = |for_node| Self { for_node, least: 0, is_tiled: false, counting: LOOK_COST };
        match definition.stepping() {
            Stepping::Bits(logic) => on_bits(for_twist * cost_of_logic(logic)),
            Stepping::MarkedBits(logic, marks, _) => {
                let for_marks = if marks == Marks::History { 1 } else { 4 };
                on_bits(for_twist * (cost_of_logic(logic) + for_marks))
            }
            Stepping::Blocks(_) => on_bits(3),
            // Its engine sweeps the cells and a margin as wide as the range.
            Stepping::Sums(_) | Stepping::MarkedSums(_) => {
                Self { least: (64 + 2 * range).pow(2) / 3, ..on_cells(80 + 4 * range) }
            }
            // Its engine weighs a margin too, and a cell has a node in each of nine planes.
            Stepping::Lenia(_) => {
                let for_node = 20 + range.pow(2) / 8;
                Self { least: 100 * for_node, ..on_cells(for_node) }
            }
            // Only the lowest of a node's rows can be stepped.
            Stepping::Rows(_) => Self { least: 10 * range * range, ..on_cells(range * range) },
            // Whole tiles are stepped, and every neighbour is looked at.
            Stepping::Cyclic(_) => {
                let neighbours = (2 * range + 1).pow(2);
                Self { least: 200 * (16 + neighbours), ..on_cells(100 + 4 * neighbours) }
            }
            // Each bit of a state has nodes of its own.
            Stepping::Lookup(_) | Stepping::CellByCell if range <= 1 => {
                on_cells(1_200 / Pattern::planes_for(world.rule().states()) as u64)
            }
            Stepping::Lookup(_) | Stepping::CellByCell => {
                on_cells(10_000 + 500 * definition.neighbours(Phase::default()).len() as u64)
            }
        }
    }

    /// The work of running a pattern, and then looking at it.
    pub fn of_run(self, size: Size, generations: u64) -> u64 {
        self.nodes_stepped(size) * (generations * self.for_node + LOOK_COST)
            + generations * self.least
    }

    /// What it adds to that to count the cells at every generation.
    pub fn of_counting(self, size: Size, generations: u64) -> u64 {
        self.nodes_stepped(size) * generations * self.counting
    }

    fn nodes_stepped(self, size: Size) -> u64 {
        let in_tiles = if self.is_tiled { NODES_IN_SQUARE * size.squares.max(1) } else { 0 };
        size.nodes.max(in_tiles) as u64
    }
}

/// Life has a circuit of its own. Other rules that only count neighbours are the next fastest.
fn cost_of_logic(logic: &BitLogic) -> u64 {
    match Counts::of(logic.table(0)) {
        Some(Counts::LIFE) => 1,
        Some(counts) if counts.neighbourhood == Neighbourhood::Moore => 3,
        _ => 16,
    }
}
