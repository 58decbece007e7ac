//! How a board is run: by the user's own settings, unless it has brought a pace of its own.
//!
//! What a board brings leaves with it, as its world does, and comes back with Undo. A number that
//! the user then chooses becomes their own, unless it would ruin the next pattern, as a speed that
//! skips generations would: that stays with the board. So does a switch that the board had set.

use crate::Speed;
use crate::prelude::*;
use crate::store::{MAX_GENERATIONS, MAX_STEP};
use lifeforms_analysis::Show;
use lifeforms_render::Framing;
use serde::{Deserialize, Serialize};

/// The fewest cells across that a show begins with.
const MIN_SHOWN_SIDE: i64 = 22;

/// How a pattern or a lesson's page is best run. What it leaves out is up to the user's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Pace {
    /// In generations a second.
    pub speed: Option<u64>,
    /// How many generations Step and Back go by.
    pub step: Option<u64>,
    /// How many generations Start runs, up to 1000.
    pub generations: Option<u32>,
    /// Whether Start runs without end. If left out, it does not where `generations` is given.
    pub keep_running: Option<bool>,
    /// Whether Explain is on.
    pub explain: Option<bool>,
}

/// A [`Pace`] with its gaps filled from the user's settings: what the window shows, and Start obeys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are those of `Pace`")]
pub struct PaceInForce {
    pub speed: Speed,
    pub step: u64,
    pub generations: u32,
    pub keep_running: bool,
    pub explain: bool,
}

/// What came with a board besides its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Brought {
    /// How it is run.
    pub pace: Pace,
    /// What it showed at first, if that was not left to Fit.
    pub framing: Option<Framing>,
    /// How far that view draws back as the pattern spreads, unless the user has moved it.
    pub widens_to: Option<Framing>,
}

impl Brought {
    /// What puts on a show. A start that is much smaller than its show is seen close up at first.
    pub(crate) fn for_show(start: &World, show: Show) -> Self {
        let fits_form = u32::try_from(show.generations).ok().filter(|&it| it <= MAX_GENERATIONS);
        let pace = match show.generations {
            0 => Pace::default(),
            _ => Pace {
                speed: Some(show.speed),
                step: Some(1),
                generations: fits_form,
                keep_running: Some(fits_form.is_none()),
                explain: None,
            },
        };
        let side = |area: Rect| area.width.max(area.height);
        let with_margin = |area: Rect| {
            let roomy = area.grown((side(area) / 12 + 2).max((MIN_SHOWN_SIDE - side(area)) / 2));
            roomy.intersection(start.topology().area()).unwrap_or(roomy)
        };
        let whole = with_margin(show.area);
        let close_up = start.pattern().bounds().map_or(whole, with_margin);
        let is_small = 2 * side(whole) > 5 * side(close_up)
            || (start.population() == 1 && side(whole) > side(close_up));
        // A creature would swim out of a close view at once.
        let is_speck = is_small && start.rule().lenia().is_none();
        let (first, widens_to) =
            if is_speck { (close_up, Some(Framing::of_area(whole))) } else { (whole, None) };
        let framing = (first != start.topology().area()).then(|| Framing::of_area(first));
        Self { pace, framing, widens_to }
    }

    /// Without any view that makes no sense, as one from a file may not.
    pub(crate) fn mended(self) -> Self {
        let [framing, widens_to] =
            [self.framing, self.widens_to].map(|view| view.filter(|it| it.is_valid()));
        Self { framing, widens_to, ..self }
    }
}

impl Pace {
    /// Whether it leaves everything to the user's settings.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A number out of range, as a file may have, counts as the nearest within it.
    pub fn in_force(self, settings: &Settings) -> PaceInForce {
        let has_no_length = self.generations.is_none();
        PaceInForce {
            speed: Speed::from_per_second(self.speed.unwrap_or(settings.generations_per_second)),
            step: self.step.unwrap_or(settings.step).clamp(1, MAX_STEP),
            generations: self.generations.unwrap_or(settings.generations).clamp(1, MAX_GENERATIONS),
            keep_running: self.keep_running.unwrap_or(settings.keep_running && has_no_length),
            explain: self.explain.unwrap_or(settings.explain),
        }
    }
}

impl PaceInForce {
    /// How many generations a frame of a run goes by: always a whole number of steps.
    pub(crate) fn stride(self) -> u64 {
        self.speed.per_frame().saturating_mul(self.step)
    }
}

/// The pace that runs a board in just this way, whatever the settings.
impl From<PaceInForce> for Pace {
    fn from(pace: PaceInForce) -> Self {
        Self {
            speed: Some(pace.speed.per_second()),
            step: Some(pace.step),
            generations: Some(pace.generations),
            keep_running: Some(pace.keep_running),
            explain: Some(pace.explain),
        }
    }
}

impl Board {
    /// Gives the board a pace, and a view or else Fit's. Call it after `replace`.
    pub(crate) fn bring(&mut self, pace: Pace, framing: Option<Framing>) {
        self.bring_all(Brought { pace, framing, widens_to: None });
    }

    pub(crate) fn bring_all(&mut self, brought: Brought) {
        *self.brought_mut() = brought;
        self.view.show(brought.framing, self.history.world());
    }

    /// Draws back to keep a show in sight, and comes close again when it is back at its start.
    pub(crate) fn keep_show_in_view(&mut self) {
        let Brought { framing: Some(first), widens_to: Some(limit), .. } = self.brought() else {
            return;
        };
        // Having drawn back to the whole world, the view is fitted.
        if self.view.held().is_none() && self.view.camera().is_some() {
            return;
        }
        if self.world().generation() == self.timeline().first() {
            self.view.hold(first);
        } else if self.view.held().is_some() {
            self.view.widen(self.history.world(), limit.area());
        }
    }

    /// What came with the board, less what the user has changed since.
    pub fn brought(&self) -> Brought {
        self.brought_by_id.get(&self.history.id()).copied().unwrap_or_default()
    }

    pub(crate) fn brought_mut(&mut self) -> &mut Brought {
        self.brought_by_id.entry(self.history.id()).or_default()
    }

    /// How the board is run now.
    pub fn pace(&self, settings: &Settings) -> PaceInForce {
        self.brought().pace.in_force(settings)
    }
}

impl Workbench {
    /// How Play's board is run now, and Compare's with it.
    pub fn pace(&self) -> PaceInForce {
        self.board.pace(&self.settings)
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        let skips_generations = speed.per_frame() > 1;
        self.board.brought_mut().pace.speed = skips_generations.then_some(speed.per_second());
        if !skips_generations {
            self.settings.generations_per_second = speed.per_second();
        }
        self.playback().drop_frame();
    }

    pub(crate) fn set_step(&mut self, step: u64) {
        let outlasts_any_run = step > MAX_GENERATIONS.into();
        self.board.brought_mut().pace.step = outlasts_any_run.then_some(step.min(MAX_STEP));
        if !outlasts_any_run {
            self.settings.step = step.max(1);
        }
    }

    pub(crate) fn set_generations(&mut self, generations: u32) {
        let pace = &mut self.board.brought_mut().pace;
        // Whoever types a number wants the run to end there.
        if pace.generations.take().is_some() || pace.keep_running.is_some() {
            pace.keep_running = Some(false);
        }
        self.settings.generations = generations.clamp(1, MAX_GENERATIONS);
    }

    pub(crate) fn toggle_keep_running(&mut self) {
        let keeps_running = !self.pace().keep_running;
        let pace = &mut self.board.brought_mut().pace;
        if pace.generations.is_some() || pace.keep_running.is_some() {
            // This says only that the pattern's own run is too long or too short.
            pace.keep_running = Some(keeps_running);
        } else {
            self.settings.keep_running = keeps_running;
        }
        let mut playback = self.playback();
        if playback.has_run() {
            playback.start();
        }
    }

    pub(crate) fn set_explain(&mut self, explains: bool) {
        match &mut self.board.brought_mut().pace.explain {
            Some(brought) => *brought = explains,
            None => self.settings.explain = explains,
        }
    }
}
