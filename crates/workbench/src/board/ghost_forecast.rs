//! What placing the ghost would lead to, worked out afresh whenever it moves.

use super::{Editor, Ghost, PasteMode};
use crate::activity::{Analyst, Study, finished};
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Budget, Ending, Reaction, Solo};

/// On a board with more cells than this, only those in view are taken into account.
const MAX_CELLS_OF_WHOLE_BOARD: u128 = 2000;
/// A larger ghost is not studied for its period.
const MAX_CELLS_OF_PIECE: u128 = 2000;
/// For how long the last forecast stays up while the next is worked out, so that it does not flicker.
const LINGER: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct GhostForecast {
    /// The ghost by itself, as it was held over a world.
    solo: Option<Study<(World, Ghost), Arc<Solo>>>,
    study: Option<Study<(World, Ghost, PasteMode), Reaction>>,
    reaction: Option<Reaction>,
    /// Ends when the forecast on show has become too stale.
    linger: Option<Job<()>>,
}

impl GhostForecast {
    pub fn reaction(&self) -> Option<&Reaction> {
        self.reaction.as_ref()
    }

    /// That of the ghost by itself, if it repeats.
    pub fn period(&self) -> Option<u64> {
        self.solo()?.period()
    }

    /// The shortest step along its lane, if it moves.
    pub fn lane(&self) -> Option<Point> {
        self.solo()?.lane()
    }

    fn solo(&self) -> Option<&Arc<Solo>> {
        self.solo.as_ref()?.result.as_ref()
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub(super) fn poll(
        &mut self,
        editor: &Editor,
        world: &World,
        visible: Rect,
        analyst: &Analyst,
    ) {
        // In a picture of rows, a piece meets nothing.
        let ghost = editor.ghost.as_ref().filter(|_| world.rule().row_rule().is_none());
        let Some(ghost) = ghost else { return self.forget() };
        let has_new_solo = self.poll_solo(ghost, world, analyst);
        let mode = editor.landing_mode();
        let moved = self.solo.as_ref().map(|study| ghost.at - study.subject.1.at);
        let solo = self.solo().cloned().zip(moved);
        self.study.take_if(|Study { subject: (beneath, held, old_mode), .. }| {
            has_new_solo
                || !beneath.is_copy_of(world)
                || !held.is_copy_of(ghost)
                || *old_mode != mode
        });
        let study = self.study.get_or_insert_with(|| {
            self.linger.get_or_insert_with(|| analyst.jobs.timer(LINGER));
            let subject = (world.clone(), ghost.clone(), mode);
            let (beneath, held) = (beneath(editor, world, visible), ghost.clone());
            analyst.study(subject, Duration::ZERO, move |budget, worker| {
                let placed = beneath.with_pattern(&held.placed_on(&beneath, mode));
                let piece = solo.as_ref().map(|(solo, moved)| (&**solo, *moved));
                let brief = Budget::REACTION.with_memory(budget.memory_mb);
                let reaction = analysis::reaction(&placed, piece, brief, &worker.cancel)?;
                if !held.is_pinned || !matches!(reaction.ending, Ending::Unknown { .. }) {
                    return Some(reaction);
                }
                // It is not following the pointer, so there is time for a longer look.
                analysis::reaction(&placed, piece, budget, &worker.cancel)
            })
        });
        if let Some(reaction) = study.job.latest() {
            self.reaction = Some(reaction);
            self.linger = None;
        } else if finished(&mut self.linger).is_some() {
            self.reaction = None;
        }
    }

    /// Says whether what the ghost is has just been found out.
    fn poll_solo(&mut self, ghost: &Ghost, world: &World, analyst: &Analyst) -> bool {
        self.solo.take_if(|Study { subject: (beneath, held), .. }| {
            !held.has_shape_of(ghost) || !beneath.is_copy_of(world)
        });
        if ghost.population() > MAX_CELLS_OF_PIECE {
            return false;
        }
        let study = self.solo.get_or_insert_with(|| {
            let subject = (world.clone(), ghost.clone());
            let alone = ghost.alone_in(world);
            analyst.study(subject, Duration::ZERO, move |budget, worker| {
                Solo::of(&alone, budget, &worker.cancel).map(Arc::new)
            })
        });
        let was_known = study.result.is_some();
        study.poll();
        !was_known && study.result.is_some()
    }
}

/// What the ghost would be placed on.
fn beneath(editor: &Editor, world: &World, visible: Rect) -> World {
    // A selection that is being carried leaves its old place.
    let carried = editor.selection.map(|area| editor.lifted(world, area).beneath);
    world.with_pattern(&cells_that_count(carried.as_ref().unwrap_or(world.pattern()), visible))
}

/// A board's cells, or of a large board those in view.
pub(super) fn cells_that_count(cells: &Pattern, visible: Rect) -> Pattern {
    if cells.population() > MAX_CELLS_OF_WHOLE_BOARD {
        cells.cropped(visible)
    } else {
        cells.clone()
    }
}
