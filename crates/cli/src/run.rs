//! `lifeforms-cli run`

use crate::arguments::WorldFlags;
use crate::interrupt::Progress;
use crate::{Failure, arguments, files, interrupt};
use clap::{ValueEnum, value_parser};
use lifeforms_core::{Choice, DEFAULT_MEMORY_MB, Halt, Options, Rect, Simulation, Stop, World};
use serde::Serialize;
use std::ops::ControlFlow;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The pattern to run
    file: PathBuf,
    /// How many generations to advance from the file's own, like 1000 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = arguments::generations)]
    generations: u64,
    #[command(flatten)]
    world: WorldFlags,
    /// HashLife runs the plane and tori; streams is HashLife for streams of gliders that pass
    #[arg(long, default_value = "auto")]
    engine: Engine,
    /// How many threads the direct engine uses [default: one on every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The engine's memory budget
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEMORY_MB as u32, value_parser = value_parser!(u32).range(1..))]
    memory: u32,
    /// Write the result to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    Auto,
    Direct,
    Hashlife,
    Streams,
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u128,
    /// Marks on dead cells count here too.
    cells: u128,
    /// Only Lenia has this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    mass: Option<f64>,
    rule: String,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let output = arguments.output.as_deref();
    let prints_pattern = files::prints_pattern(output, arguments.json)?;
    if let Some(path) = output {
        files::check_output(path)?;
    }
    let read_options = arguments.world.game.read_options(&arguments.file)?;
    let mut reading = files::read(&arguments.file, &read_options, output)?;
    let generations = Some(arguments.generations);
    let world = arguments.world.world_from(&reading, &read_options, generations)?;
    if let Some(path) = output {
        files::check_holds(path, world.topology())?;
    }
    if world.has_living_background() {
        let note = "this rule fills an endless row, so cells mark where they differ from empty space; --edges keeps the start's width";
        files::tell("note", note);
    }
    // The engine may then free the first generation.
    reading.document.world = World::default();
    let target =
        world.generation().checked_add(arguments.generations).ok_or(Halt::GenerationLimit)?;
    let rule = world.rule_with_grid();
    let mut simulation = Simulation::with_options(world, arguments.options());
    if matches!(arguments.engine, Engine::Hashlife | Engine::Streams) && !simulation.can_leap() {
        files::tell("note", "HashLife cannot run this world, so the direct engine does");
    }
    let outcome = advance(&mut simulation, target);
    if let Some((cells, bounds)) = simulation.outline().filter(|_| output.is_none()) {
        let (generation, bounds) = (simulation.generation(), bounds.map(Bounds::from));
        Report { generation, population: cells, cells, mass: None, rule, bounds }
            .print(arguments.json)?;
        return outcome;
    }
    // A run that ends early still hands over the last whole generation.
    reading.document.world = simulation.world();
    if let Some(path) = output {
        files::write(path, &reading.document)?;
    }
    if !prints_pattern {
        report(&reading.document.world, arguments.json)?;
    }
    // The process is about to end, which frees millions of nodes faster than dropping them would.
    std::mem::forget((simulation, reading));
    outcome
}

impl Arguments {
    fn options(&self) -> Options {
        let choice = match self.engine {
            Engine::Auto => Choice::Auto,
            Engine::Direct => Choice::Direct,
            Engine::Hashlife => Choice::HashLife,
            Engine::Streams => Choice::Streams,
        };
        let threads = self.threads.map_or(0, usize::from);
        Options { choice, threads, memory_mb: self.memory as usize, ..Options::default() }
    }
}

/// Runs to a generation, with a progress bar, unless Ctrl+C comes first.
pub fn advance(simulation: &mut Simulation, target: u64) -> Result<(), Failure> {
    let start = simulation.generation();
    let mut progress = Progress::start(target - start, "generations");
    let outcome = simulation.run_until(target, interrupt::catch(), |simulation| {
        progress.show(simulation.generation() - start);
        ControlFlow::Continue(())
    });
    let reached = simulation.generation();
    outcome.map_err(|stop| match stop {
        Stop::Cancelled => Failure::Interrupted(format!("interrupted at generation {reached}")),
        Stop::Halted(halt) => Failure::Input(format!("stopped at generation {reached}: {halt}")),
    })
}

pub fn report(world: &World, json: bool) -> Result<(), Failure> {
    let report = Report {
        generation: world.generation(),
        population: world.population(),
        cells: world.pattern().population(),
        mass: world.mass(),
        rule: world.rule_with_grid(),
        bounds: world.pattern().bounds().map(Bounds::from),
    };
    report.print(json)
}

impl Report {
    fn print(&self, json: bool) -> Result<(), Failure> {
        if json {
            return files::report_json(self);
        }
        let Self { generation, population, mass, rule, .. } = self;
        let mass = mass.map(|mass| format!(", mass {mass:.1}")).unwrap_or_default();
        files::report(format!(
            "Generation {generation}, population {population}{mass}, rule {rule}"
        ))
    }
}

impl From<Rect> for Bounds {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}
