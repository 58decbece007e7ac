//! The analyses of one world. Each report becomes a dictionary of a dataclass's fields.

use crate::work::{interruptible, refusal, stopped};
use crate::world::World;
use lifeforms_analysis::{
    self as analysis, Budget, DEFAULT_DEPTH, Ending, StopReason, Tally, Target, find_ancestors,
};
use lifeforms_core::Stop;
use pyo3::prelude::*;
use std::time::Duration;

#[derive(IntoPyObject)]
pub struct TallyReport {
    count: u64,
    name: Option<&'static str>,
    apgcode: Option<String>,
    kind: &'static str,
    period: u64,
}

pub fn tally_reports(tallies: &[Tally]) -> Vec<TallyReport> {
    let report = |tally: &Tally| TallyReport {
        count: tally.count,
        name: tally.name,
        apgcode: known_code(&tally.apgcode),
        kind: tally.kind.code(),
        period: tally.period,
    };
    tallies.iter().map(report).collect()
}

fn known_code(apgcode: &str) -> Option<String> {
    (!apgcode.is_empty()).then(|| apgcode.to_owned())
}

#[derive(IntoPyObject)]
pub struct IdentityReport {
    kind: &'static str,
    name: Option<&'static str>,
    apgcode: Option<String>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    lifespan: Option<u64>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    output: Vec<TallyReport>,
    copies: u32,
}

#[pyfunction]
pub fn identify(py: Python<'_>, world: &World) -> PyResult<IdentityReport> {
    let world = world.world();
    interruptible(py, move |worker| {
        let ending = analysis::identify(&world, Budget::STANDARD, &worker.cancel);
        let ending = ending.unwrap_or(Ending::Unknown { after: world.generation() });
        let identity = ending.identity();
        let range = analysis::rule_range(&world, &ending, Budget::STANDARD, &worker.cancel).ok();
        Ok(IdentityReport {
            kind: ending.kind_code(),
            name: identity.and_then(|it| it.name),
            apgcode: identity.and_then(|it| known_code(&it.apgcode)),
            period: identity.map(|it| it.period),
            dx: identity.map(|it| it.displacement.x),
            dy: identity.map(|it| it.displacement.y),
            speed: identity.filter(|it| it.is_moving()).map(|it| it.speed()),
            lifespan: ending.lifespan(world.generation()),
            min_rule: range.as_ref().map(|it| it.min.to_string()),
            max_rule: range.as_ref().map(|it| it.max.to_string()),
            output: identity.map(|it| tally_reports(&it.output)).unwrap_or_default(),
            copies: identity.map_or(1, |it| it.copies),
        })
    })
}

#[derive(IntoPyObject)]
pub struct ForecastReport {
    ending: &'static str,
    generation: Option<u64>,
    period: Option<u64>,
    escaping: Vec<TallyReport>,
}

#[pyfunction]
pub fn forecast(py: Python<'_>, world: &World) -> PyResult<ForecastReport> {
    let world = world.world();
    interruptible(py, move |worker| {
        let ending = analysis::forecast(&world, Budget::STANDARD, &worker.cancel);
        let ending = ending.ok_or_else(|| stopped(Stop::Cancelled))?;
        let report = |code, generation| ForecastReport {
            ending: code,
            generation,
            period: ending.identity().map(|it| it.period),
            escaping: ending.identity().map(|it| tally_reports(&it.output)).unwrap_or_default(),
        };
        let lifespan = ending.lifespan(world.generation());
        Ok(match &ending {
            Ending::Empty => report("empty", lifespan),
            Ending::Repeats(_) => report("repeats", lifespan),
            Ending::DiesOut { .. } => report("dies out", lifespan),
            Ending::Settles { remainder, escaping, .. } => ForecastReport {
                period: remainder.as_ref().map(|it| it.period),
                escaping: tally_reports(escaping),
                ..report("settles", lifespan)
            },
            Ending::Emits(_) => report("emits", None),
            Ending::BreaksDown { after, .. } => report("breaks down", Some(*after)),
            Ending::Unknown { after } => report("unknown", Some(*after)),
        })
    })
}

#[derive(IntoPyObject)]
pub struct CensusReport {
    objects: Vec<TallyReport>,
    settled: bool,
    generation: u64,
    other_cells: u128,
}

#[pyfunction]
pub fn census(py: Python<'_>, world: &World) -> PyResult<CensusReport> {
    let world = world.world();
    interruptible(py, move |worker| {
        let census = analysis::census(&world, Budget::CENSUS, &worker.cancel).map_err(refusal)?;
        Ok(CensusReport {
            objects: tally_reports(&census.objects),
            settled: census.is_settled,
            generation: census.generation,
            other_cells: census.other_cells,
        })
    })
}

#[derive(IntoPyObject)]
pub struct PastReport {
    ancestor: Option<World>,
    depth: usize,
    garden_of_eden: bool,
    no_past: bool,
}

#[pyfunction]
pub fn reverse(
    py: Python<'_>,
    world: &World,
    seconds: f64,
    depth: Option<usize>,
    seed: u64,
) -> PyResult<PastReport> {
    let time = Duration::try_from_secs_f64(seconds).map_err(refusal)?;
    let target = Target::new(&world.0.world.without_marks()).map_err(refusal)?;
    let name = world.0.name.clone();
    interruptible(py, move |worker| {
        let _timer = worker.cancel_after(time);
        let (depth, mut deepest) = (depth.unwrap_or(DEFAULT_DEPTH), None);
        let keep = |ancestor| deepest = Some(ancestor);
        let reason = find_ancestors(&target, depth, seed, Budget::STANDARD, &worker.cancel, keep);
        Ok(PastReport {
            depth: deepest.as_ref().map_or(0, |it| it.depth()),
            ancestor: deepest.map(|it| World(it.document(&name))),
            garden_of_eden: reason == StopReason::GardenOfEden,
            no_past: matches!(reason, StopReason::GardenOfEden | StopReason::NoPast),
        })
    })
}
