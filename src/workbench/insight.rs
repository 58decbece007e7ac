//! What is on the board and what will become of it, worked out while the user is not waiting.

use super::study::Study;
use super::{Notice, Workbench};
use crate::analysis::{self, Explanation, Forecast, Object, Survey, Tally, Verdict};
use crate::engine::{Choice, Options, Simulation};
use crate::job::Cancel;
use crate::pattern::Pattern;
use crate::render::{DETAILED, Overlay};
use crate::world::World;
use std::sync::Arc;
use std::time::Duration;

/// How long the board must stay as it is before it is studied.
const PAUSE: Duration = Duration::from_millis(50);
/// How long to wait between looks at a board that is running.
const PAUSE_IN_RUN: Duration = Duration::from_millis(300);
/// With more cells than this, studying a running board could slow it.
const MOST_CELLS_IN_RUN: u128 = 5000;

/// The objects on one board.
pub struct Inventory {
    world: World,
    pub survey: Survey,
    pub tallies: Vec<Tally>,
    /// The name of everything together, if it has one.
    pub name: Option<&'static str>,
}

impl Inventory {
    /// The cells of one of the objects in a row of the census, in one piece.
    pub fn example_of(&self, tally: &Tally) -> Pattern {
        crate::format::apgcode::decode(&tally.apgcode).unwrap_or_else(|_| {
            let example =
                self.survey.objects.iter().find(|object| tally.includes(&object.identity));
            example.iter().flat_map(|object| object.cells.iter().copied()).collect()
        })
    }
}

fn take_inventory(world: &World, cancel: &Cancel) -> Option<Inventory> {
    let survey = analysis::survey(world, cancel)?;
    let may_have_name = survey.active.is_empty() && survey.objects.len() <= 16;
    let name = match may_have_name.then(|| analysis::identify(world, cancel)).flatten() {
        Some(Verdict::Periodic(identity)) => identity.name,
        _ => None,
    };
    Some(Inventory { world: world.clone(), tallies: survey.census(), survey, name })
}

#[derive(Default)]
pub struct Insight {
    /// With the world that it is of.
    counting: Option<(Study, World)>,
    inventory: Option<Arc<Inventory>>,
    forecasting: Option<Study>,
    forecast: Option<Forecast>,
    /// The edit that the forecast follows from. It holds for as long as only time passes.
    forecast_for: World,
    highlighted: Option<Tally>,
}

impl Workbench {
    /// Starts the studies that the board now calls for, and calls off those that it does not.
    pub(super) fn study_board(&mut self) {
        let world = self.world().clone();
        let is_light =
            world.pattern.population() <= MOST_CELLS_IN_RUN && self.speed().per_frame() == 1;
        let is_running = self.is_running();
        let may_study = !is_running || (is_light && self.progress().is_none());
        let edit =
            self.timeline().edits().take_while(|edit| edit.generation <= world.generation).last();
        let edit = edit.unwrap_or(&world).clone();
        let (insight, mailbox) = (&mut self.insight, &self.mailbox);

        let is_outrun = matches!(insight.forecast, Some(Forecast::StillChanging { after }) if after < world.generation);
        if !edit.is_copy_of(&insight.forecast_for) || (is_outrun && !is_running) {
            (insight.forecast, insight.forecasting) = (None, None);
            insight.forecast_for = edit.clone();
        }
        insight.forecasting.take_if(|study| !may_study && !study.is_done());
        if may_study && insight.forecasting.is_none() {
            let from = if is_outrun { world.clone() } else { edit };
            let work = move |cancel: &_| analysis::forecast(&from, cancel);
            let finish =
                |workbench: &mut Self, forecast| workbench.insight.forecast = Some(forecast);
            insight.forecasting = Some(Study::begin(PAUSE, mailbox, work, finish));
        }

        // A running board would never be counted if each frame called the last count off.
        insight.counting.take_if(|(study, of)| {
            !of.is_copy_of(&world) && (!may_study || study.is_done() || !is_running)
        });
        if may_study && insight.counting.is_none() {
            let (pause, of) = (if is_running { PAUSE_IN_RUN } else { PAUSE }, world.clone());
            let work = move |cancel: &_| take_inventory(&world, cancel);
            insight.counting = Some((Study::begin(pause, mailbox, work, Self::keep_inventory), of));
        }
    }

    fn keep_inventory(&mut self, inventory: Inventory) {
        self.insight
            .highlighted
            .take_if(|kind| !inventory.tallies.iter().any(|tally| tally.is_same_kind(kind)));
        self.insight.inventory = Some(Arc::new(inventory));
    }

    pub fn is_counting(&self) -> bool {
        self.insight.counting.is_some()
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.insight.forecast.as_ref()
    }

    /// The generation that the forecast speaks of, if it is not this one.
    pub fn forecast_generation(&self) -> Option<u64> {
        let now = self.world().generation;
        let generation = match *self.forecast()? {
            Forecast::DiesOut { generation } | Forecast::Settles { generation, .. } => generation,
            Forecast::StillChanging { after } => after.max(now),
            Forecast::Repeats { period: 2.., .. } if self.is_running() => now,
            Forecast::Repeats { period: period @ 2.., .. } => now.saturating_add(period),
            Forecast::Repeats { .. } | Forecast::Empty => now,
        };
        (generation != now).then_some(generation)
    }

    /// The latest count, which may be of an earlier board.
    pub fn inventory(&self) -> Option<&Arc<Inventory>> {
        self.insight.inventory.as_ref()
    }

    /// The count of this very board, once there is one.
    pub fn present_inventory(&self) -> Option<&Inventory> {
        self.insight
            .inventory
            .as_deref()
            .filter(|inventory| inventory.world.is_copy_of(self.world()))
    }

    pub fn highlighted(&self) -> Option<&Tally> {
        self.insight.highlighted.as_ref()
    }

    /// Highlights the objects of one row of the census, or stops if they are highlighted already.
    pub fn highlight(&mut self, tally: Tally) {
        let was = self.insight.highlighted.take();
        let is_same = was.is_some_and(|was| was.is_same_kind(&tally));
        self.insight.highlighted = (!is_same).then_some(tally);
    }

    pub fn pointed_object(&self) -> Option<&Object> {
        let cell = self.pointed_cell().filter(|_| self.drag.is_none() && self.ghost.is_none())?;
        self.present_inventory()?.survey.object_at(cell)
    }

    pub fn toggle_explain(&mut self) {
        self.settings.explain ^= true;
        let is_small =
            self.viewport().cell_size() < 3.0 * DETAILED && !self.world().pattern.is_empty();
        let notice = if self.can_explain() {
            Notice::ExplainKey { is_small }
        } else {
            Notice::ZoomInToExplain
        };
        self.notice = self.settings.explain.then_some(notice);
    }

    fn can_explain(&self) -> bool {
        self.viewport().cell_size() >= DETAILED
    }

    pub fn explanation(&self) -> Option<Explanation> {
        let is_wanted = self.settings.explain && self.can_explain() && self.ghost.is_none();
        Some(analysis::explain(self.world(), self.pointed_cell().filter(|_| is_wanted)?))
    }

    pub(super) fn insight_overlays(&self) -> Vec<Overlay> {
        let mut overlays = Vec::new();
        if let Some((tally, inventory)) = self.highlighted().zip(self.present_inventory()) {
            let objects =
                inventory.survey.objects.iter().filter(|object| tally.includes(&object.identity));
            overlays.push(Overlay::Highlight(
                objects.flat_map(|object| object.cells.iter().copied()).collect(),
            ));
        }
        if self.settings.explain && self.can_explain() {
            overlays.extend(self.coming_changes().into_iter().flatten());
        }
        if let Some((explanation, cell)) = self.explanation().zip(self.pointed_cell()) {
            overlays.extend([Overlay::Neighbours(explanation.neighbours), Overlay::Cursor(cell)]);
        }
        overlays
    }

    /// Steps only what is in view, and the rim of the world that may lie next to it.
    fn coming_changes(&self) -> Option<[Overlay; 2]> {
        let (world, near) = (self.world(), self.viewport().visible().grown(1));
        let mut now = world.pattern.cropped(near);
        let area = world.topology.area();
        if world.topology.wraps() && !area.encloses(near) && !near.encloses(area) {
            let rim: Pattern = near
                .points()
                .filter_map(|cell| world.topology.resolve(cell).filter(|&seen| seen != cell))
                .collect();
            now = now.overlaid(&world.pattern.within(&rim));
        }
        let options = Options { choice: Choice::Direct, threads: 1, ..Options::default() };
        let mut simulation = Simulation::with_options(world.with_pattern(&now), options);
        simulation.advance(1).ok()?;
        let next_alive = simulation.world().pattern.limited_to(2);
        Some([
            Overlay::Born(next_alive.without(&now)),
            Overlay::Dying(now.limited_to(2).without(&next_alive)),
        ])
    }
}
