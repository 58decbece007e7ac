//! One board: its history, and the parts that show, edit, run and study it.
//!
//! A board owns its jobs and shares nothing with another, so there can be any number of them.

mod choice;
mod curve;
mod editor;
mod frame;
mod ghost;
mod ghost_forecast;
mod incoming;
mod insight;
mod inventory;
mod ladder;
mod playback;
mod reshaping;
mod runner;
mod sweep_gallery;
mod sweeper;
mod view;

pub use choice::{Choice, Chosen, ListedMember, MemberChoice, ReadingChoice, TracingChoice};
pub(super) use curve::CurveFiller;
pub use editor::{Drag, Editor, Tool, Writing, cells_between};
pub use frame::{Frame, Marks};
pub use ghost::{Floating, Ghost, PasteMode};
pub use incoming::{Incoming, Loaded, Loader, Purpose};
pub use insight::Insight;
pub use inventory::Inventory;
pub use playback::Playback;
pub(crate) use playback::{Controls, Load, span};
pub use reshaping::Direction;
pub use sweep_gallery::{Card, Gallery};
pub use sweeper::{MIN_REACH, Sweeper};
pub use view::View;

use crate::Brought;
use crate::activity::Analyst;
use crate::history::{Edit, Timeline};
use crate::prelude::*;
use crate::store::OpenFile;
use lifeforms_analysis::Object;
use lifeforms_core::Simulation;
use lifeforms_core::rule::{RandomStart, random_start};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::HashMap;

/// A drawing that is gone by this generation has died at once.
const MAX_QUICK_DEATH: u64 = 3;

/// Tells a board from those in other tabs, wherever its own is moved to.
pub(crate) type BoardKey = u64;

pub struct Board {
    pub(crate) key: BoardKey,
    pub history: History,
    pub view: View,
    pub editor: Editor,
    pub playback: Playback,
    pub insight: Insight,
    pub ghost_forecast: ghost_forecast::GhostForecast,
    pub sweeper: Sweeper,
    pub incoming: Incoming,
    /// By the history's id, so that Clear leaves a file behind and Undo comes back to it.
    pub(super) files: HashMap<u32, OpenFile>,
    /// Likewise.
    pub(super) brought_by_id: HashMap<u32, Brought>,
    /// The game in which an example was last shown, and which of its examples that was.
    pub(super) last_example: Option<(Rule, usize)>,
    curve: CurveFiller,
    pub(crate) analyst: Analyst,
    /// Seeds the soups.
    pub(crate) rng: Xoshiro256PlusPlus,
    pub(super) notices: Notices,
}

impl Board {
    /// An empty board of the classic size.
    pub(crate) fn new(settings: &Settings, context: &Context) -> Self {
        let world = World::default().with_topology(Topology::CLASSIC);
        Self {
            key: rand::random(),
            view: View::new(&world),
            history: History::new(Document::new(world), settings.history_memory_mb),
            editor: Editor::default(),
            playback: Playback::new(1, settings, context),
            insight: Insight::default(),
            ghost_forecast: Default::default(),
            sweeper: Sweeper::default(),
            incoming: Incoming::new(context),
            files: HashMap::new(),
            brought_by_id: HashMap::new(),
            last_example: None,
            curve: CurveFiller::default(),
            analyst: Analyst { jobs: context.jobs.clone(), memory_mb: settings.engine_memory_mb },
            rng: Xoshiro256PlusPlus::seed_from_u64(rand::random()),
            notices: context.notices.clone(),
        }
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn is_lenia(&self) -> bool {
        self.world().rule().lenia().is_some()
    }

    /// The state that drawing gives a cell.
    pub fn pen(&self) -> u8 {
        self.editor.pen(self.world().rule())
    }

    /// The states on offer: the game's own choice, and any other that the eyedropper has picked.
    pub fn pen_states(&self) -> Vec<u8> {
        let mut states = self.world().rule().definition().pen_states();
        if !states.contains(&self.pen()) {
            states.push(self.pen());
        }
        states
    }

    /// The world that the user last chose, or else the classic one or the plane, as this game allows.
    pub(crate) fn playable_home(&self) -> Topology {
        let definition = self.world().rule().definition();
        let mut grids = [self.history.home(), Topology::CLASSIC].into_iter();
        grids.find(|&grid| definition.check_grid(grid).is_ok()).unwrap_or(Topology::INFINITE)
    }

    /// What to add, if the board has only wires or only ground for ants: a state, and the advice.
    pub fn missing_spark(&self) -> Option<(u8, Message)> {
        let cells = self.world().pattern();
        if let Some(ants) = self.world().rule().ants() {
            // Looking for one in every frame of a run would slow it.
            let is_at_start = self.world().generation() == self.timeline().first();
            let has_no_ant = is_at_start && !cells.is_empty() && ants.among(cells).is_empty();
            let advice = message!("Nothing moves without an ant: put one on the board");
            return has_no_ant.then_some((ants.on_empty_cells()[0], advice));
        }
        let RandomStart::Circuit { head, wire, .. } = random_start(self.world().rule()) else {
            return None;
        };
        let is_all_wire = !cells.is_empty() && cells.is_all(wire);
        is_all_wire.then(|| (head, message!("A wire needs an electron: put a head on it")))
    }

    pub fn has_notes(&self) -> bool {
        !self.document().comments.is_empty() || !self.document().author.is_empty()
    }

    pub fn timeline(&self) -> &Timeline {
        self.history.timeline()
    }

    /// The file that this board was opened from or last saved to.
    pub fn file(&self) -> Option<&Path> {
        self.open_file().map(|file| file.path.as_path())
    }

    pub fn open_file(&self) -> Option<&OpenFile> {
        self.files.get(&self.history.id())
    }

    pub(super) fn set_file(&mut self, file: OpenFile) {
        self.files.insert(self.history.id(), file);
    }

    /// Takes in the generations that have been worked out, and brings every part up to date.
    pub fn poll(&mut self, settings: &Settings) {
        // A stroke or a slider's drag is one undo step, with the generations that pass meanwhile.
        let is_in_stroke =
            matches!(self.editor.drag, Some(Drag::Stroke { has_undo_step: true, .. } | Drag::Dial));
        let pace = self.pace(settings);
        while let Some(mut worlds) = self.playback.next_worlds(&mut [&mut self.history], pace) {
            let world = worlds.remove(0);
            let before = self.world().clone();
            if is_in_stroke {
                self.history.travel_within_step(world);
            } else {
                self.history.note_selection(self.editor.selection);
                self.history.travel(world);
            }
            self.after_time_passed(&before, settings);
            self.hint_at_quick_death(&before);
        }
        self.check_writing();
        let load = self.playback.load(pace);
        self.insight.poll(&self.history, load, &self.analyst);
        self.sweeper.poll(&mut self.editor, self.history.world(), &self.analyst);
        if self.playback.is_running() || self.is_lenia() {
            self.ghost_forecast.forget();
        } else {
            let visible = self.view.visible_world();
            self.ghost_forecast.poll(&self.editor, self.history.world(), visible, &self.analyst);
        }
        self.curve.poll(&mut self.history, self.playback.is_running(), &self.analyst);
    }

    /// A text is finished by whatever else is done to the board, since it could not be retyped then.
    pub(crate) fn check_writing(&mut self) {
        let Some(writing) = &self.editor.writing else { return };
        let is_in_hand = self.editor.ghost.is_some() || self.editor.selection.is_some();
        let is_as_left =
            writing.step == self.history.latest_step() && writing.result.is_copy_of(self.world());
        if is_in_hand || self.playback.is_running() || !is_as_left {
            self.editor.stop_writing();
        }
    }

    /// Has a word for the beginner whose drawing, alive as `before`, has just vanished.
    fn hint_at_quick_death(&self, before: &World) {
        let now = self.world();
        let has_died = now.pattern().is_empty() && !before.pattern().is_empty();
        // Lenia's cells take about T generations to fade.
        let slowness = now.rule().lenia().map_or(1, |it| it.parameters().slowness as u64);
        let is_early =
            (before.generation()..=MAX_QUICK_DEATH * slowness).contains(&now.generation());
        if has_died && is_early && self.timeline().start().origin == Origin::Drawn {
            if self.is_lenia() {
                let hint = message!(
                    "All life has died. Few shapes live in Lenia. Try the Creatures brush, or Random."
                );
                return self.notices.offer(Offer::Reset, hint);
            }
            let row = Pattern::filled(Rect::centred(3, 1));
            let mut row = Simulation::new(World::new(&row, now.rule().clone(), Topology::CLASSIC));
            let would_row_live =
                row.advance(2 * MAX_QUICK_DEATH).is_ok() && !row.world().pattern().is_empty();
            let hint = if would_row_live {
                message!(
                    "All life has died. Cells need neighbours, so draw them side by side. Try three in a row."
                )
            } else {
                message!(
                    "All life has died. In this game cells need more company. Draw more, or try Random."
                )
            };
            self.notices.offer(Offer::Reset, hint);
        }
    }

    /// The object under the cursor or the mouse, while nothing is being dragged or placed.
    pub fn pointed_object(&self) -> Option<&Object> {
        if self.editor.is_holding() {
            return None;
        }
        let cell = self.editor.pointed_cell(self.world().topology())?;
        self.insight.inventory_of(self.world())?.survey.object_at(cell)
    }

    /// The generation that the forecast speaks of, if it is not this one.
    pub fn forecast_generation(&self) -> Option<u64> {
        self.insight.forecast_generation(self.world().generation(), self.playback.is_running())
    }

    pub fn activity(&self) -> Option<Activity> {
        self.incoming.activity().or_else(|| self.playback.activity())
    }

    /// Begins something that Undo will take back.
    pub(crate) fn begin_step(&mut self) {
        self.playback.drop_request();
        self.history.note_selection(self.editor.selection);
        self.history.begin_step();
        self.notices.clear_passing();
    }

    /// Changes the cells within the latest undo step. The rule must have all their states.
    ///
    /// If the user's drawing loses cells by it, that drawing goes to Recent Boards.
    pub fn draw(&mut self, cells: &Pattern) {
        self.change_cells(cells, History::edit);
    }

    /// Like `draw`, for the pen and for moves, whose result supersedes the drawing.
    pub(crate) fn retouch(&mut self, cells: &Pattern) {
        self.change_cells(cells, History::retouch);
    }

    /// Like `draw`, but cells that were cut from this generation go back into it.
    pub(crate) fn put_down(&mut self, cells: &Pattern) {
        let now = self.world();
        let loses_nothing = match now.mass().zip(now.with_pattern(cells).mass()) {
            // Turning Lenia's cells spreads them a little.
            Some((before, after)) => after > 0.98 * before,
            None => cells.population() == now.pattern().population(),
        };
        let is_move = self.editor.selection.is_some() && loses_nothing;
        if is_move {
            self.retouch(cells);
        } else if self.timeline().edit_for(now.generation()).generation() == now.generation() {
            self.playback.drop_request();
            self.history.edit(self.world().with_pattern(cells));
        } else {
            self.draw(cells);
        }
    }

    /// On a board where nothing is left alive, the cells are a new drawing at generation 0.
    fn change_cells(&mut self, cells: &Pattern, edit: fn(&mut History, World)) {
        let old = self.world();
        let world = old.with_pattern(cells);
        if old.pattern().is_empty() && old.generation() > 0 && !cells.is_empty() {
            self.playback.stop();
            self.history.start_over(Document::new(world.at_generation(0)), Origin::Drawn);
            self.view.forget_ages();
        } else {
            self.playback.drop_request();
            edit(&mut self.history, world);
        }
        self.view.note_newest_row(self.history.world());
    }

    /// Makes one undo step of a change of rule or grid, with the cells in place or centred.
    pub(crate) fn reconfigure(&mut self, rule: &Rule, topology: Topology, centred: bool) {
        self.begin_step();
        self.history.reconfigure(rule, topology, centred);
        self.after_jump();
        self.report_cut_cells();
    }

    /// Says so if this game or world has no place for some of the board's cells or marks.
    pub(crate) fn report_cut_cells(&self) {
        let Edit { world, uncut: Some(uncut), .. } = self.history.present_as_edit() else { return };
        if uncut.rule().lenia().is_some() != world.rule().lenia().is_some() {
            return self.offer_undo(message!(
                "The cells were made plain for this game. Change back before you draw, or find them as they were in File > Recent Boards."
            ));
        }
        let lost = uncut.pattern().population() - world.pattern().population();
        if lost == 0 && world.rule().ants().is_some() {
            return self.offer_undo(message!("This game lacks the colour that an ant stood on."));
        }
        let only_lacks_marks = uncut.rule().has_marks() && uncut.population() == world.population();
        self.offer_undo(if only_lacks_marks { message!(
                "The marks were taken off. Change back before you draw, or find the marked board in File > Recent Boards."
            ) } else { message!(
                "Cells that do not fit this game or world: {0}. Change back before you draw, or find the whole board in File > Recent Boards.",
                grouped(lost)
            ) });
    }

    /// Says what the latest step did, with a button that takes it back.
    pub(crate) fn offer_undo(&self, words: Message) {
        self.notices.offer(Offer::Undo(self.history.latest_step()), words);
    }

    /// Makes one undo step of putting another pattern in this one's place.
    pub fn replace(&mut self, document: Document, origin: Origin) {
        self.interrupt();
        self.begin_step();
        self.history.start_over(document, origin);
        self.editor.let_go();
        self.after_jump();
    }

    /// Moves through the undo steps. The selection goes back with the cells, or else stays.
    pub(crate) fn revisit(&mut self, go: impl FnOnce(&mut History)) {
        self.interrupt();
        let size = self.world().topology().size();
        let framing = self.brought().framing;
        self.history.note_selection(self.editor.selection);
        go(&mut self.history);
        self.notices.clear_passing();
        self.editor.selection = self.history.selection().or(self.editor.selection);
        self.editor.drag = None;
        self.after_jump();
        if framing != self.brought().framing {
            self.view.show(self.brought().framing, self.history.world());
        } else if size != self.world().topology().size() {
            self.fit();
        }
        self.keep_show_in_view();
    }

    /// Stops the run, and whatever was on its way to the board, so that the latest command wins.
    pub(crate) fn interrupt(&mut self) {
        self.incoming.cancel();
        self.playback.stop();
    }

    /// The user has turned to another view, and nothing should go on behind their back.
    pub(crate) fn leave(&mut self) {
        self.playback.stop();
        self.editor.stop_writing();
        self.editor.ghost = None;
        self.editor.drag = None;
        self.editor.hover = None;
        self.notices.clear_passing();
    }

    /// Another tab has been shown. This one gives up its work and its engine's memory.
    pub(super) fn park(&mut self) {
        self.leave();
        self.playback.release_engines();
        self.insight = Insight::default();
        self.sweeper = Sweeper::default();
        self.curve = CurveFiller::default();
    }

    /// Gives a new board the game and the home world of another.
    pub(super) fn begin_like(&mut self, other: &Self) {
        let home = other.playable_home();
        let empty = World::new(&Pattern::default(), other.world().rule().clone(), home);
        self.history.start_over(Document::new(empty), Origin::Given);
        self.history.set_home(home);
        self.after_jump();
        self.fit();
    }

    /// Gives the board the view that it would be opened with.
    pub fn fit(&mut self) {
        self.view.show(None, self.history.world());
    }

    /// To be called when the world has changed other than by a stroke or by one generation.
    pub(crate) fn after_jump(&mut self) {
        let topology = self.world().topology();
        self.editor.suit(self.history.world());
        self.view.forget_ages();
        let tiling = self.world().rule().definition().tiling();
        let is_retiled = tiling != self.view.viewport().tiling;
        self.view.set_tiling(tiling);
        self.view.set_topology(topology);
        if is_retiled {
            self.view.fit(self.history.world());
            self.view.reveal_shapes(self.history.world(), true);
        }
        self.follow_newest_row();
    }

    fn follow_newest_row(&mut self) {
        // The view of a show draws back instead.
        if self.brought().widens_to.is_some() && self.view.held().is_some() {
            self.view.note_newest_row(self.history.world());
        } else if self.editor.drag.is_none() {
            self.view.follow_newest_row(self.history.world());
        }
    }

    fn after_time_passed(&mut self, before: &World, settings: &Settings) {
        let now = self.world();
        let is_next = before.generation().checked_add(1) == Some(now.generation());
        // Ages are true only if every generation has been seen.
        if settings.colour_by_age && is_next && now.topology() == before.topology() {
            self.view.remember_age(before.pattern());
            self.follow_newest_row();
        } else {
            self.after_jump();
        }
        if self.editor.drag.is_none() {
            self.keep_show_in_view();
        }
        if settings.follow && self.editor.drag.is_none() {
            self.view.follow(self.history.world());
        }
    }
}
