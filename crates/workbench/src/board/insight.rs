//! What is on a board and what will become of it, worked out while the user is not waiting.

use super::inventory::{Effort, Inventory};
use super::playback::Load;
use crate::activity::{Analyst, Study};
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Ending, Tally};

/// How long the board must stay as it is before it is studied.
const PAUSE: Duration = Duration::from_millis(50);
/// How long to wait between looks at a board that is running.
const PAUSE_IN_RUN: Duration = Duration::from_millis(300);
/// With more cells than this, studying a running board could slow it.
const MAX_CELLS_IN_RUN: u128 = 5000;

#[derive(Default)]
pub struct Insight {
    /// Of the edit that it follows from, and the generation that it looks ahead from. It says
    /// nothing true of earlier ones.
    forecasting: Option<Study<(World, u64), Ending>>,
    counting: Option<Study<(World, Effort), Inventory>>,
    inventory: Option<Arc<Inventory>>,
    highlighted: Option<Tally>,
    /// While the list of objects is out of sight, a board that is still changing is only counted.
    /// It takes effect at the next poll.
    pub is_list_hidden: bool,
}

impl Insight {
    /// Takes in results, starts the work that the board now calls for, and calls off the rest.
    pub(super) fn poll(&mut self, history: &History, load: Load, analyst: &Analyst) {
        let is_small = history.world().pattern().population() <= MAX_CELLS_IN_RUN;
        let load = if load == Load::Light && !is_small { Load::Heavy } else { load };
        self.poll_forecast(history, load, analyst);
        if history.world().rule().lenia().is_some() {
            (self.counting, self.inventory, self.highlighted) = (None, None, None);
        } else {
            self.poll_count(history.world(), load, analyst);
        }
    }

    pub(crate) fn poll_forecast(&mut self, history: &History, load: Load, analyst: &Analyst) {
        let now = history.world();
        // Lenia's creatures never quite repeat, so a long look ahead would find nothing to say.
        if now.rule().lenia().is_some() {
            self.forecasting = None;
            return;
        }
        let edit = history.timeline().edit_for(now.generation());
        let mut from = edit;
        if let Some(known) = &mut self.forecasting {
            known.poll();
            let applies = known.subject.0.is_copy_of(edit) && known.subject.1 <= now.generation();
            let is_outrun = matches!(known.result.as_ref().map(|it| it.as_of(now.generation())),
                Some(&Ending::Unknown { after }) if after < now.generation());
            if !applies || (load == Load::Heavy && !known.job.is_over()) {
                self.forecasting = None;
            } else if is_outrun && load == Load::Resting {
                self.forecasting = None;
                from = now;
            }
        }
        if self.forecasting.is_none() && load != Load::Heavy {
            let (world, subject) = (from.clone(), (edit.clone(), from.generation()));
            self.forecasting = Some(analyst.study(subject, PAUSE, move |budget, worker| {
                analysis::forecast(&world, budget, &worker.cancel)
            }));
        }
    }

    fn poll_count(&mut self, now: &World, load: Load, analyst: &Analyst) {
        let effort = self.effort_for(now, load);
        if let Some(Study { subject: (counted, made), job, .. }) = &mut self.counting {
            let inventory = job.latest();
            let is_working = !job.is_over();
            // A running board would never be counted if each frame called the last count off.
            let may_finish = load == Load::Light && *made == Effort::Count && is_working;
            let suits = *made == effort || (*made > effort && !is_working);
            let is_current = counted.is_copy_of(now) && suits;
            if !is_current && !may_finish {
                self.counting = None;
            }
            if let Some(inventory) = inventory {
                self.keep(inventory);
            }
        }
        if self.counting.is_none() && load != Load::Heavy {
            let pause = if effort == Effort::Count { PAUSE_IN_RUN } else { PAUSE };
            let world = now.clone();
            self.counting =
                Some(analyst.study((now.clone(), effort), pause, move |budget, worker| {
                    Inventory::take(&world, effort, budget, worker)
                }));
        }
    }

    fn effort_for(&self, now: &World, load: Load) -> Effort {
        // The status line names what the pointer is on, so guns and slow oscillators must be known.
        let is_regular = self.forecast().is_some_and(|forecast| {
            let emits = matches!(
                forecast.as_of(now.generation()),
                Ending::Emits(_) | Ending::BreaksDown { .. }
            );
            emits || forecast.has_settled_by(now.generation())
        });
        match load {
            Load::Light | Load::Heavy => Effort::Count,
            Load::Resting if self.is_list_hidden && !is_regular => Effort::Name,
            Load::Resting => Effort::Thorough,
        }
    }

    fn keep(&mut self, inventory: Inventory) {
        let is_listed = |kind: &Tally| inventory.tallies.iter().any(|row| row.is_same_kind(kind));
        self.highlighted = self.highlighted.take().filter(is_listed);
        self.inventory = Some(Arc::new(inventory));
    }

    pub(crate) fn drop_unfinished_forecast(&mut self) {
        self.forecasting.take_if(|study| study.result.is_none());
    }

    pub fn is_counting(&self) -> bool {
        self.counting.as_ref().is_some_and(|counting| !counting.job.is_over())
    }

    pub fn forecast(&self) -> Option<&Ending> {
        self.forecasting.as_ref()?.result.as_ref()
    }

    /// The forecast, if it looks ahead from this very generation.
    pub fn forecast_from(&self, generation: u64) -> Option<&Ending> {
        self.forecasting.as_ref().filter(|known| known.subject.1 == generation)?.result.as_ref()
    }

    /// The generation that the forecast speaks of, if it is not `now`.
    pub(super) fn forecast_generation(&self, now: u64, is_running: bool) -> Option<u64> {
        let generation = match *self.forecast()?.as_of(now) {
            Ending::DiesOut { generation } | Ending::Settles { generation, .. } => generation,
            Ending::Repeats(ref whole) if whole.period > 1 && !is_running => {
                now.saturating_add(whole.period)
            }
            Ending::BreaksDown { after, .. } => after,
            Ending::Repeats(_) | Ending::Emits(_) | Ending::Empty | Ending::Unknown { .. } => now,
        };
        (generation != now).then_some(generation)
    }

    /// The latest count, which may be of an earlier world.
    pub fn inventory(&self) -> Option<&Arc<Inventory>> {
        self.inventory.as_ref()
    }

    /// The count of this very world, once there is one.
    pub fn inventory_of(&self, world: &World) -> Option<&Arc<Inventory>> {
        self.inventory().filter(|inventory| inventory.world.is_copy_of(world))
    }

    pub fn highlighted(&self) -> Option<&Tally> {
        self.highlighted.as_ref()
    }

    /// Highlights the objects of one row of the census, or stops if they are highlighted already.
    pub(crate) fn highlight(&mut self, tally: Tally) {
        let is_same = self.highlighted().is_some_and(|old| old.is_same_kind(&tally));
        self.highlighted = if is_same { None } else { Some(tally) };
    }
}
