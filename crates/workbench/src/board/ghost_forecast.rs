//! What placing the ghost would lead to, worked out afresh whenever it moves.

use super::{Editor, Ghost, PasteMode};
use crate::activity::{Analyst, Study, finished};
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Budget, Reaction};

/// On a board with more cells than this, only those in view are taken into account.
const MAX_CELLS_OF_WHOLE_BOARD: u128 = 2000;
/// For how long the last forecast stays up while the next is worked out, so that it does not flicker.
const LINGER: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct GhostForecast {
    study: Option<Study<(World, Ghost, PasteMode), Reaction>>,
    reaction: Option<Reaction>,
    /// Ends when the forecast on show has become too stale.
    linger: Option<Job<()>>,
}

impl GhostForecast {
    pub fn reaction(&self) -> Option<&Reaction> {
        self.reaction.as_ref()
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
        let Some(ghost) = &editor.ghost else { return self.forget() };
        self.study.take_if(|Study { subject: (beneath, held, mode), .. }| {
            !beneath.is_copy_of(world) || !held.is_copy_of(ghost) || *mode != editor.paste_mode
        });
        let study = self.study.get_or_insert_with(|| {
            self.linger.get_or_insert_with(|| analyst.jobs.timer(LINGER));
            let subject = (world.clone(), ghost.clone(), editor.paste_mode);
            let (beneath, mode) = landing(editor, world, visible);
            let (held, budget) = (ghost.clone(), Budget::REACTION.with_memory(analyst.memory_mb));
            analyst.study(subject, Duration::ZERO, move |_, worker| {
                let placed = beneath.with_pattern(&held.placed_on(&beneath, mode));
                analysis::reaction(&placed, budget, &worker.cancel)
            })
        });
        if let Some(reaction) = study.job.latest() {
            self.reaction = Some(reaction);
            self.linger = None;
        } else if finished(&mut self.linger).is_some() {
            self.reaction = None;
        }
    }
}

/// What the ghost would be placed on, and how.
fn landing(editor: &Editor, world: &World, visible: Rect) -> (World, PasteMode) {
    // A selection that is being carried leaves its old place, and is always simply added.
    let carried = editor.selection.map(|area| editor.lifted(world, area).beneath);
    let mode = if carried.is_some() { PasteMode::Or } else { editor.paste_mode };
    let mut beneath = carried.unwrap_or_else(|| world.pattern().clone());
    if beneath.population() > MAX_CELLS_OF_WHOLE_BOARD {
        beneath = beneath.cropped(visible);
    }
    (world.with_pattern(&beneath), mode)
}
