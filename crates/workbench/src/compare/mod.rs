//! One drawing in two or four games at once.
//!
//! The drawing is Play's own: Compare follows it, and draws on it. So Open, Random, Clear, Undo and
//! the autosave work here as they do there. Only what is drawn in the middle of a run belongs to
//! Compare, and a copy of that goes to Recent Boards after each stroke.

mod lane;
mod lockstep;
pub mod pen;

pub use lane::Lane;
pub use lockstep::Lockstep;

use crate::board::{Board, View};
use crate::commands::{start, world};
use crate::history::{History, Origin};
use crate::store::Settings;
use crate::{Notice, Notices};
use lifeforms_core::geometry::Topology;
use lifeforms_core::job::Jobs;
use lifeforms_core::rule::{Rule, Tiling};
use lifeforms_core::world::World;
use lifeforms_format::Document;
use lifeforms_render::Viewport;
use lifeforms_render::export::Comparison;
use std::cmp::Reverse;

/// The most generations in an animation.
const LONGEST_ANIMATION: u64 = 1000;
const USUAL_GAMES: [&str; 4] = ["Life", "Seeds", "High Life", "Life Without Death"];

/// What one board makes of the drawing.
#[derive(Clone, PartialEq)]
struct Setup {
    rule: Rule,
    topology: Topology,
}

pub struct Compare {
    pub boards: Lockstep,
    /// Shared by all the boards.
    pub view: View,
    pub marks_differences: bool,
    jobs: Jobs,
    notices: Notices,
    is_shown: bool,
    setups: Vec<Setup>,
    /// The four boards, while only two are on show.
    set_aside: Vec<Setup>,
    drawing: World,
    /// The id and the revision of Play's history when `drawing` was taken from it.
    followed: (u32, u64),
    drag: Option<pen::Drag>,
    /// Whether something drawn during the run has yet to be sent to Recent Boards.
    has_unkept_drawing: bool,
}

impl Compare {
    pub(super) fn new(play: &Board, settings: &Settings, jobs: &Jobs) -> Self {
        let drawing = play.world().clone();
        let setup = |game: &str| Setup {
            rule: game.parse().expect("every game's name is tested"),
            topology: drawing.topology(),
        };
        let setups = USUAL_GAMES.map(setup).to_vec();
        Self {
            boards: Lockstep::new(lanes(&drawing, &setups, settings, jobs), &play.notices),
            view: View::new(&drawing.with_rule(setups[0].rule.clone())),
            marks_differences: false,
            jobs: jobs.clone(),
            notices: play.notices.clone(),
            is_shown: false,
            setups,
            set_aside: Vec::new(),
            drawing,
            followed: (play.history.id(), play.history.revision()),
            drag: None,
            has_unkept_drawing: false,
        }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Only one of Play and Compare runs at a time.
    pub fn set_shown(&mut self, is_shown: bool, play: &mut Board, settings: &Settings) {
        if is_shown == self.is_shown {
            return;
        }
        self.is_shown = is_shown;
        self.drag = None;
        if is_shown {
            play.editor.let_go();
            play.playback.stop();
            if self.follow(play, settings) {
                self.look_as(play);
            }
        } else {
            self.put_away(play);
        }
    }

    /// Stops all work, and sees that nothing drawn here will be lost.
    pub(super) fn put_away(&mut self, play: &mut Board) {
        self.boards.stop();
        for lane in &mut self.boards.lanes {
            lane.stop_studying();
        }
        self.keep_later_drawing(play);
    }

    pub(super) fn poll(&mut self, play: &mut Board, settings: &Settings) {
        let (id, _) = self.followed;
        let size = self.drawing.topology().size();
        if self.is_shown && self.follow(play, settings) {
            // The view stays put under a stroke, but not for another pattern or world.
            if id != play.history.id() || size != self.drawing.topology().size() {
                self.look_as(play);
            }
        }
        if self.drag.is_none() {
            self.keep_later_drawing(play);
        }
        self.boards.poll(settings);
        if self.is_shown {
            self.boards.study();
        }
    }

    fn look_as(&mut self, play: &Board) {
        let framing = play.view.framing_of(self.drawing.pattern());
        self.view.show(framing, &self.drawing);
    }

    /// Starts afresh if Play's drawing has changed, and says whether it has.
    fn follow(&mut self, play: &mut Board, settings: &Settings) -> bool {
        let version = (play.history.id(), play.history.revision());
        if std::mem::replace(&mut self.followed, version) == version {
            return false;
        }
        let drawing = start::drawing(play);
        let is_led = drawing.rule() != self.drawing.rule() && self.lead_with(drawing.rule());
        let is_same = (drawing.pattern(), drawing.topology(), drawing.generation())
            == (self.drawing.pattern(), self.drawing.topology(), self.drawing.generation());
        if is_same && !is_led {
            self.drawing = drawing;
            return false;
        }
        if drawing.topology() != self.drawing.topology() {
            self.move_to(drawing.topology());
        }
        self.drawing = drawing;
        self.restart(play, settings);
        true
    }

    /// Gives the first board Play's new game, if a drawing for it means nothing in the usual ones.
    ///
    /// Says whether that board has changed. It goes back to Life when Play leaves such a game.
    fn lead_with(&mut self, rule: &Rule) -> bool {
        let was_led =
            self.setups[0].rule == *self.drawing.rule() && !is_like_life(self.drawing.rule());
        let is_there = self.setups.iter().any(|setup| setup.rule == *rule);
        if is_like_life(rule) && was_led {
            self.setups[0].rule = Rule::life();
        } else if !is_like_life(rule) && !is_there {
            self.setups[0] = Setup { rule: rule.clone(), topology: self.drawing.topology() };
        } else {
            return false;
        }
        true
    }

    /// Boards that have had the other kind of edge than Play's keep theirs, if only its size changed.
    fn move_to(&mut self, topology: Topology) {
        let wrapped = self.drawing.topology().wraps();
        for setup in self.setups.iter_mut().chain(&mut self.set_aside) {
            let keeps_edges = setup.topology.wraps() != wrapped && topology.wraps() == wrapped;
            setup.topology = if keeps_edges { topology.with_wrap(!wrapped) } else { topology };
            if setup.rule.definition().check_grid(setup.topology).is_err() {
                setup.rule = Rule::life();
            }
        }
        self.view.set_topology(topology);
    }

    fn restart(&mut self, play: &mut Board, settings: &Settings) {
        self.keep_later_drawing(play);
        let lanes = lanes(&self.drawing, &self.setups, settings, &self.jobs);
        self.boards = Lockstep::new(lanes, &self.notices);
        self.view.set_tiling(self.tiling_of(0));
    }

    /// The shared view, in the tiling of one board.
    pub fn viewport_of(&self, index: usize) -> Viewport {
        self.view.viewport_in(self.tiling_of(index))
    }

    fn tiling_of(&self, index: usize) -> Tiling {
        self.boards.lanes[index].world().rule().definition().tiling()
    }

    fn keep_later_drawing(&mut self, play: &mut Board) {
        if !std::mem::take(&mut self.has_unkept_drawing) {
            return;
        }
        // Only a game with all the pen's states has all of what was drawn.
        let lane =
            self.boards.lanes.iter_mut().min_by_key(|it| Reverse(it.world().rule().states()));
        let history = &mut lane.expect("there are always boards").history;
        for drawings in history.take_set_aside() {
            play.history.set_aside(drawings);
        }
        play.history.set_aside(history.summary().drawings().provisional());
    }

    fn has_later_drawing(&self) -> bool {
        self.boards.lanes[0].timeline().has_later_edits()
    }

    pub fn can_reset(&self) -> bool {
        self.boards.generation() > self.drawing.generation() || self.has_later_drawing()
    }

    pub fn reset(&mut self, play: &mut Board, settings: &Settings) {
        if self.has_later_drawing() {
            self.restart(play, settings);
        } else {
            self.boards.seek(self.drawing.generation());
        }
    }

    /// Whether the boards have an undo step of their own. If not, Undo is Play's.
    pub(super) fn can_revisit(&self, can_go: fn(&History) -> bool) -> bool {
        self.is_shown && self.boards.lanes.iter().all(|lane| can_go(&lane.history))
    }

    pub(super) fn revisit(&mut self, go: fn(&mut History)) {
        self.boards.stop();
        self.drag = None;
        self.has_unkept_drawing = true;
        for lane in &mut self.boards.lanes {
            go(&mut lane.history);
        }
    }

    pub fn set_rule(&mut self, index: usize, rule: &Rule, play: &mut Board, settings: &Settings) {
        self.set_up(index, Setup { rule: rule.clone(), ..self.setups[index] }, play, settings);
    }

    pub fn set_wrap(&mut self, index: usize, wrap: bool, play: &mut Board, settings: &Settings) {
        let setup = Setup { topology: self.with_wrap(wrap), ..self.setups[index].clone() };
        self.set_up(index, setup, play, settings);
    }

    /// Play's world, or one of its size with the other kind of edge.
    fn with_wrap(&self, wrap: bool) -> Topology {
        let topology = self.drawing.topology();
        if topology.wraps() == wrap { topology } else { topology.with_wrap(wrap) }
    }

    fn set_up(&mut self, index: usize, setup: Setup, play: &mut Board, settings: &Settings) {
        if let Err(cause) = setup.rule.definition().check_grid(setup.topology) {
            return self.notices.post(Notice::WrongWorld(cause));
        }
        if std::mem::replace(&mut self.setups[index], setup.clone()) != setup {
            self.replay(play, settings);
        }
    }

    /// Two boards begin as the first one beside itself with the other kind of edge, if it has edges.
    pub fn set_paired(&mut self, is_paired: bool, play: &mut Board, settings: &Settings) {
        if is_paired == (self.setups.len() == 2) {
            return;
        }
        if is_paired {
            let first = self.setups[0].clone();
            let twin = Setup { topology: self.with_wrap(!first.topology.wraps()), ..first.clone() };
            let second = if twin == first { self.setups[1].clone() } else { twin };
            let pair = vec![first, second];
            self.set_aside = std::mem::replace(&mut self.setups, pair);
        } else {
            self.setups = std::mem::take(&mut self.set_aside);
        }
        self.replay(play, settings);
    }

    /// Runs the drawing again to the present generation, as if the boards had always been so.
    fn replay(&mut self, play: &mut Board, settings: &Settings) {
        let generation = self.boards.heading();
        self.restart(play, settings);
        self.boards.seek(generation);
    }

    /// Gives Play one board's game, edges and generation. Undo takes that back.
    pub fn take_to_play(&mut self, index: usize, play: &mut Board) {
        let present = self.boards.lanes[index].world().clone();
        if self.has_later_drawing() {
            play.replace(Document { world: present, ..play.document().clone() }, Origin::Drawn);
        } else {
            start::return_to_drawing(play);
            world::set_rule(play, present.rule());
            world::set_wrap(play, present.topology().wraps());
            play.playback.go_to(&play.history, present.generation());
            // The other boards keep their edges.
            self.drawing = self.drawing.with_topology(play.world().topology());
        }
        play.view.show(self.view.framing(), play.history.world());
    }

    /// The boards as they are now, or for an animation as they were last drawn on.
    ///
    /// With them comes how many frames lead to the end of the run, or of the one that Start would make.
    pub fn excerpt(&self, is_animated: bool, settings: &Settings) -> (Comparison, u64) {
        let now = self.boards.generation();
        let first_frame = |lane: &Lane| {
            if is_animated { lane.timeline().edit_for(now) } else { lane.world() }.clone()
        };
        let worlds: Vec<World> = self.boards.lanes.iter().map(first_frame).collect();
        let (_, last) = self.boards.span();
        let steps = match last.saturating_sub(worlds[0].generation()) {
            0 => settings.generations.into(),
            seen => seen,
        };
        let area = self.view.visible_world();
        let marks_differences = self.marks_differences;
        (Comparison { worlds, area, marks_differences }, steps.min(LONGEST_ANIMATION) + 1)
    }
}

fn is_like_life(rule: &Rule) -> bool {
    rule.states() == 2 && rule.bit_logic().is_some() && rule.definition().tiling() == Tiling::Square
}

fn lanes(drawing: &World, setups: &[Setup], settings: &Settings, jobs: &Jobs) -> Vec<Lane> {
    let lane = |setup: &Setup| {
        let start = drawing.with_rule(setup.rule.clone()).with_topology(setup.topology);
        Lane::new(start, setups.len(), settings, jobs)
    };
    setups.iter().map(lane).collect()
}
