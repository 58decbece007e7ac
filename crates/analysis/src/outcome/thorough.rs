//! A survey that goes on looking: for long periods, and for guns, rakes and puffers.

use super::{Analyser, Ending};
use crate::emitter::Emitter;
use crate::objects::{
    Catalogue, Cell, Decomposition, PlacedEmitter, Survey, TrackLimits, catalogue_for, cells_of,
    first_look, living, survey, track,
};
use crate::run::Budget;
use lifeforms_core::{Cancel, Point, World};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::sync::Arc;

/// The first look is short, so that a gun is seen before its gliders hit anything.
const FIRST_GENERATIONS: u64 = 256;
/// For the later looks: the most generations, and the cells to step for each cell and in all.
/// The last is as long as that of a census.
const SECOND_LOOK: (u64, usize, usize) = (4_096, 1_000, 2_000_000);
const LAST_LOOK: (u64, usize, usize) = (65_536, 20_000, 20_000_000);
/// The work of asking whether one group is an emitter, for each of its cells, and for all groups.
const WORK_FOR_CELL: u64 = 400_000;
const WORK_FOR_GROUPS: u64 = 600_000_000;
/// That of asking the same of the whole world.
const WORK_FOR_WORLD: u64 = 1_000_000_000;
const EMITTER_GENERATIONS: u64 = 20_000;

struct EmitterSearch<'a> {
    world: &'a World,
    budget: Budget,
    cancel: &'a Cancel,
    emitters: Vec<PlacedEmitter>,
    /// The first cell and the size of each group that has been asked about.
    tried: FxHashSet<(Cell, usize)>,
    work_left: u64,
}

/// The objects on a board. `on_progress` is given what has been found before each longer look.
pub fn survey_thoroughly(
    world: &World,
    budget: Budget,
    cancel: &Cancel,
    mut on_progress: impl FnMut(Survey),
) -> Option<Survey> {
    let world = &living(world);
    let Some(mut catalogue) = catalogue_for(world) else { return survey(world, cancel) };
    let limits = TrackLimits { generations: FIRST_GENERATIONS, ..first_look(world) };
    let Some(mut parts) = track(&mut catalogue, world, limits, cancel) else {
        return survey(world, cancel);
    };
    let (emitters, tried) = Default::default();
    let mut search =
        EmitterSearch { world, budget, cancel, emitters, tried, work_left: WORK_FOR_GROUPS };
    for look in [SECOND_LOOK, LAST_LOOK] {
        if parts.is_final
            || (look == LAST_LOOK && is_mostly_transient(world, &parts, budget, cancel))
        {
            return search.survey(&parts);
        }
        on_progress(search.survey(&parts)?);
        if search.look_at_groups(&parts) {
            on_progress(search.survey(&parts)?);
        }
        let (generations, for_cell, in_all) = look;
        let cells = (for_cell * world.pattern().population() as usize)
            .clamp(limits.cells, in_all.max(limits.cells));
        parts = search.look_longer(&mut catalogue, TrackLimits::new(generations, cells))?;
    }
    search.look_at_groups(&parts);
    let survey = search.survey(&parts)?;
    if survey.active.is_empty() || !search.emitters.is_empty() || !world.topology().is_infinite() {
        return Some(survey);
    }
    on_progress(survey);
    search.look_at(cells_of(world.pattern()), &parts, WORK_FOR_WORLD);
    search.survey(&parts)
}

/// Whether most of a world is one group that turns into something else, as a soup does.
fn is_mostly_transient(
    world: &World,
    parts: &Decomposition,
    budget: Budget,
    cancel: &Cancel,
) -> bool {
    let is_most = |group: &Vec<Cell>| 2 * group.len() as u128 > world.pattern().population();
    let budget = budget.with_work(WORK_FOR_GROUPS / 4);
    if !parts.active_groups.iter().any(is_most) {
        return false;
    }
    match Analyser::new(world, budget).ending(world, cancel) {
        Ending::DiesOut { .. } => true,
        Ending::Settles { generation, .. } => generation - world.generation() > FIRST_GENERATIONS,
        _ => false,
    }
}

impl EmitterSearch<'_> {
    fn survey(&self, parts: &Decomposition) -> Option<Survey> {
        Survey::of(self.world, parts, &self.emitters, self.cancel)
    }

    fn look_longer(
        &mut self,
        catalogue: &mut Catalogue,
        limits: TrackLimits,
    ) -> Option<Decomposition> {
        let parts = track(catalogue, self.world, limits, self.cancel)?;
        // A gun may turn out to be part of an oscillator, as it is when its gliders are eaten.
        for body in &parts.bodies {
            let phase = &body.shape.orbit.phase;
            self.emitters.retain(|found| {
                let cells = body.place(phase, self.world.topology());
                phase.len() < found.cells.len()
                    || cells.filter(|it| found.cells.contains(&it.point())).count()
                        < found.cells.len()
            });
        }
        Some(parts)
    }

    /// Says whether any group that does not repeat has proved to be an emitter.
    fn look_at_groups(&mut self, parts: &Decomposition) -> bool {
        let mut groups: Vec<&Vec<Cell>> = parts.active_groups.iter().collect();
        groups.sort_by_key(|group| Reverse(group.len()));
        let mut has_found = false;
        for group in groups {
            let work = WORK_FOR_CELL * group.len() as u64;
            let is_known =
                |found: &PlacedEmitter| group.iter().all(|it| found.cells.contains(&it.point()));
            if work > self.work_left
                || self.emitters.iter().any(is_known)
                || !self.tried.insert((group[0], group.len()))
            {
                continue;
            }
            self.work_left -= work;
            has_found |= self.look_at(group.clone(), parts, work);
        }
        has_found
    }

    /// Records some cells, which are in reading order, as an emitter if they are one.
    fn look_at(&mut self, group: Vec<Cell>, parts: &Decomposition, work: u64) -> bool {
        let budget = Budget { generations: EMITTER_GENERATIONS, work, ..self.budget };
        let Some(emitter) = Emitter::among(self.world, group.clone(), budget, self.cancel) else {
            return false;
        };
        // Its sparks are in groups of their own, and its smoke may not yet be as it will become.
        let topology = self.world.topology();
        let in_phase = emitter.cells_in(self.world).into_iter();
        let mut cells: FxHashSet<Point> =
            in_phase.filter_map(|it| topology.fold(it.point())).collect();
        let is_in_group = |cell: &Cell| group.binary_search(cell).is_ok();
        cells.extend(parts.loose.iter().filter(|it| is_in_group(it)).map(|it| it.point()));
        // The newest of its output is free already.
        for body in &parts.bodies {
            for cell in body.place(&body.shape.orbit.phase, topology) {
                if body.motion().is_moving() && !is_in_group(&cell) {
                    cells.remove(&cell.point());
                }
            }
        }
        self.emitters.retain(|found| found.cells.is_disjoint(&cells));
        self.emitters.push(PlacedEmitter { identity: Arc::new(emitter.identity), cells });
        true
    }
}
