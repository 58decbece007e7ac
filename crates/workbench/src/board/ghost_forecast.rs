//! What placing the ghost would lead to, worked out afresh whenever it moves.

use super::{Editor, Ghost, PasteMode};
use crate::activity::finished;
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Budget, Reaction};

/// On a board with more cells than this, only those in view are taken into account.
const MAX_CELLS_OF_WHOLE_BOARD: u128 = 2000;
/// For how long the last forecast stays up while the next is worked out, so that it does not flicker.
const LINGER: Duration = Duration::from_millis(80);

pub struct GhostForecast {
    jobs: Jobs,
    budget: Budget,
    asked: Option<Question>,
    reaction: Option<Reaction>,
}

struct Question {
    world: World,
    ghost: Ghost,
    mode: PasteMode,
    job: Job<Reaction>,
    /// Ends when the forecast on show has become too stale.
    linger: Option<Job<()>>,
}

impl GhostForecast {
    pub(super) fn new(memory_mb: usize, jobs: &Jobs) -> Self {
        let budget = Budget::REACTION.with_memory(memory_mb);
        Self { jobs: jobs.clone(), budget, asked: None, reaction: None }
    }

    pub fn reaction(&self) -> Option<&Reaction> {
        self.reaction.as_ref()
    }

    pub fn forget(&mut self) {
        self.asked = None;
        self.reaction = None;
    }

    pub(super) fn poll(&mut self, editor: &Editor, world: &World, visible: Rect) {
        let Some(ghost) = &editor.ghost else { return self.forget() };
        let is_current = self.asked.as_ref().is_some_and(|asked| {
            asked.world.is_copy_of(world)
                && asked.ghost.is_copy_of(ghost)
                && asked.mode == editor.paste_mode
        });
        if !is_current {
            self.ask(editor, ghost, world, visible);
        }
        let Some(asked) = &mut self.asked else { return };
        if let Some(reaction) = asked.job.latest() {
            self.reaction = Some(reaction);
            asked.linger = None;
        } else if finished(&mut asked.linger).is_some() {
            self.reaction = None;
        }
    }

    fn ask(&mut self, editor: &Editor, ghost: &Ghost, world: &World, visible: Rect) {
        // A selection that is being carried leaves its old place, and is always simply added.
        let carried = editor.selection.map(|area| editor.lifted(world, area).beneath);
        let mode = if carried.is_some() { PasteMode::Or } else { editor.paste_mode };
        let mut beneath = carried.unwrap_or_else(|| world.pattern().clone());
        if beneath.population() > MAX_CELLS_OF_WHOLE_BOARD {
            beneath = beneath.cropped(visible);
        }
        let beneath = world.with_pattern(&beneath);
        let (held, budget) = (ghost.clone(), self.budget);
        let job = self.jobs.spawn(move |worker| {
            let placed = beneath.with_pattern(&held.placed_on(&beneath, mode));
            analysis::reaction(&placed, budget, &worker.cancel).ok_or(Cancelled)
        });
        let lingering = self.asked.take().and_then(|asked| asked.linger);
        self.asked = Some(Question {
            world: world.clone(),
            ghost: ghost.clone(),
            mode: editor.paste_mode,
            job,
            linger: lingering.or_else(|| Some(self.jobs.timer(LINGER))),
        });
    }
}
