//! One drawing in two or four games at once.
//!
//! The drawing is Play's own: Compare follows it, and draws on it. So Open, Random, Clear, Undo and
//! the autosave work here as they do there. Only what is drawn in the middle of a run belongs to
//! Compare, and a copy of that goes to Recent Boards after each stroke.

mod lane;
pub(crate) mod pen;
mod variations;

pub use lane::Lane;

use crate::PaceInForce;
use crate::board::{self, Controls, Playback, View};
use crate::commands::{start, world};
use crate::prelude::*;
use lifeforms_core::Tiling;
use lifeforms_render::Viewport;
use lifeforms_render::export::Comparison;
use std::cmp::Reverse;

/// The most generations in an animation.
const MAX_ANIMATED_GENERATIONS: u64 = 1000;
const USUAL_GAMES: [&str; 4] = ["Life", "Seeds", "High Life", "Life Without Death"];
const USUAL_ROW_GAMES: [&str; 4] = ["Rule 30", "Rule 90", "Rule 110", "Rule 45"];
const USUAL_ANTS: [&str; 4] = ["RL", "RLR", "LLRR", "LRRRRRLLR"];
const USUAL_CYCLIC_GAMES: [&str; 4] =
    ["R3/T5/C8/NM", "R1/T1/C8/NN", "R2/T5/C8/NM", "R3/T5/C8/NM/GH"];

/// What one board makes of the drawing.
#[derive(Clone, PartialEq)]
struct Setup {
    rule: Rule,
    topology: Topology,
}

pub struct Compare {
    /// Never empty.
    pub(crate) lanes: Vec<Lane>,
    pub(crate) playback: Playback,
    /// Shared by all the boards.
    pub view: View,
    pub marks_differences: bool,
    context: Context,
    setups: Vec<Setup>,
    /// The four boards, while only two are on show.
    set_aside: Vec<Setup>,
    drawing: World,
    /// The id and the revision of Play's history when `drawing` was taken from it.
    followed: (u32, u64),
    pub(crate) drag: Option<pen::Drag>,
    /// Whether something drawn during the run has yet to be sent to Recent Boards.
    has_unkept_drawing: bool,
}

impl Compare {
    pub(super) fn new(play: &Board, settings: &Settings, context: &Context) -> Self {
        let drawing = play.world().clone();
        let setup = |game: &str| Setup {
            rule: game.parse().expect("every game's name is tested"),
            topology: drawing.topology(),
        };
        let setups = USUAL_GAMES.map(setup).to_vec();
        Self {
            lanes: lanes(&drawing, &setups, settings, &context.jobs),
            playback: Playback::new(setups.len(), settings, context),
            view: View::new(&drawing.with_rule(setups[0].rule.clone())),
            marks_differences: false,
            context: context.clone(),
            setups,
            set_aside: Vec::new(),
            drawing,
            followed: (play.history.id(), play.history.revision()),
            drag: None,
            has_unkept_drawing: false,
        }
    }

    /// The boards, from the first.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    fn generation(&self) -> u64 {
        self.lanes[0].world().generation()
    }

    /// Whether no board has a cell.
    pub fn is_lifeless(&self) -> bool {
        self.lanes.iter().all(|lane| lane.world().pattern().is_empty())
    }

    /// Whether a button is held on one of the boards.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(crate) fn controls(&mut self, pace: PaceInForce) -> Controls<'_> {
        let boards = self.lanes.iter().map(|lane| &lane.history).collect();
        Controls { playback: &mut self.playback, boards, pace }
    }

    /// Compare has been turned to. Only one of it and Play runs at a time.
    pub(crate) fn enter(&mut self, play: &mut Board, settings: &Settings) {
        self.drag = None;
        play.editor.let_go();
        play.playback.stop();
        if self.follow(play, settings) {
            self.look_as(play);
        }
    }

    /// Stops all work, and sees that nothing drawn here will be lost.
    pub(super) fn put_away(&mut self, play: &mut Board) {
        self.playback.stop();
        for lane in &mut self.lanes {
            lane.stop_studying();
        }
        self.keep_later_drawing(play);
    }

    pub(crate) fn follow_play(&mut self, play: &mut Board, settings: &Settings) {
        let (id, _) = self.followed;
        let size = self.drawing.topology().size();
        // The view stays put under a stroke, but not for another pattern or world.
        if self.follow(play, settings)
            && (id != play.history.id() || size != self.drawing.topology().size())
        {
            self.look_as(play);
        }
        if self.drag.is_none() {
            self.keep_later_drawing(play);
        }
    }

    /// Moves the boards to the generations that have been worked out.
    pub(crate) fn poll(&mut self, pace: PaceInForce) {
        let mut boards = Vec::from_iter(self.lanes.iter_mut().map(|lane| &mut lane.history));
        while let Some(worlds) = self.playback.next_worlds(&mut boards, pace) {
            for (board, world) in boards.iter_mut().zip(worlds) {
                board.travel_within_step(world);
            }
        }
        if self.drag.is_none() {
            self.view.follow_newest_row(self.lanes[0].world());
        }
    }

    /// Keeps the curves, the forecasts and the first differences up to date.
    pub(crate) fn study(&mut self) {
        let is_running = self.playback.is_running();
        for lane in &mut self.lanes {
            lane.study(is_running);
        }
        if let Some((first, others)) = self.lanes.split_first_mut() {
            for lane in others {
                lane.compare_with(first, is_running);
            }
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
        let is_led = drawing.rule() != self.drawing.rule()
            && (self.vary_lenia(drawing.rule())
                | (self.change_kind_of_games(drawing.rule()) || self.lead_with(drawing.rule())));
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

    /// Sets a family's games side by side when Play turns to it, and the usual games when it leaves.
    ///
    /// Says whether it has, since a drawing for one kind of game means little in another.
    fn change_kind_of_games(&mut self, rule: &Rule) -> bool {
        let usual = usual_games_beside(rule);
        if [self.drawing.rule(), &self.setups[0].rule].map(usual_games_beside).contains(&usual) {
            return false;
        }
        let mut games: [Rule; 4] = usual.map(|game| game.parse().expect("every name is tested"));
        if !is_like_life(rule) {
            let place = games.iter().position(|game| game.to_string() == rule.to_string());
            games[..=place.unwrap_or(0)].rotate_right(1);
            games[0] = rule.clone();
        }
        self.set_all_games(&games);
        true
    }

    /// Of the boards that are set aside, too.
    fn set_all_games(&mut self, games: &[Rule; 4]) {
        for setups in [&mut self.setups, &mut self.set_aside] {
            for (setup, game) in setups.iter_mut().zip(games) {
                *setup = Setup { rule: game.clone(), topology: self.drawing.topology() };
            }
        }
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
        self.lanes = lanes(&self.drawing, &self.setups, settings, &self.context.jobs);
        self.playback = Playback::new(self.lanes.len(), settings, &self.context);
        self.view.set_tiling(self.tiling_of(0));
    }

    /// The shared view, in the tiling of one board.
    pub fn viewport_of(&self, index: usize) -> Viewport {
        self.view.viewport_in(self.tiling_of(index))
    }

    fn tiling_of(&self, index: usize) -> Tiling {
        self.lanes[index].world().rule().definition().tiling()
    }

    fn keep_later_drawing(&mut self, play: &mut Board) {
        if !std::mem::take(&mut self.has_unkept_drawing) {
            return;
        }
        // Only a game with all the pen's states has all of what was drawn.
        let lane = self.lanes.iter_mut().min_by_key(|it| Reverse(it.world().rule().states()));
        let history = &mut lane.expect("there are always boards").history;
        for drawings in history.take_set_aside() {
            play.history.set_aside(drawings);
        }
        play.history.set_aside(history.summary().drawings().provisional());
    }

    fn has_later_drawing(&self) -> bool {
        self.lanes[0].timeline().has_later_edits()
    }

    pub fn can_reset(&self) -> bool {
        self.generation() > self.drawing.generation() || self.has_later_drawing()
    }

    pub fn reset(&mut self, play: &mut Board, settings: &Settings) {
        if self.has_later_drawing() {
            self.restart(play, settings);
        } else {
            let start = self.drawing.generation();
            self.controls(play.pace(settings)).seek(start);
        }
    }

    pub(super) fn revisit(&mut self, go: fn(&mut History)) {
        self.playback.stop();
        self.drag = None;
        self.has_unkept_drawing = true;
        for lane in &mut self.lanes {
            go(&mut lane.history);
        }
    }

    pub fn set_rule(&mut self, index: usize, rule: &Rule, play: &mut Board, settings: &Settings) {
        self.set_up(index, Setup { rule: rule.clone(), ..self.setups[index] }, play, settings);
    }

    pub fn set_wrap(&mut self, index: usize, wrap: bool, play: &mut Board, settings: &Settings) {
        let topology = world::with_edges(self.drawing.topology(), wrap);
        let setup = Setup { topology, ..self.setups[index].clone() };
        self.set_up(index, setup, play, settings);
    }

    fn set_up(&mut self, index: usize, setup: Setup, play: &mut Board, settings: &Settings) {
        if setup != self.setups[index] && world::is_playable(play, &setup.rule, setup.topology) {
            self.setups[index] = setup;
            self.replay(play, settings);
        }
    }

    /// Two boards begin as the first one beside itself with the other kind of edge, if it has edges.
    pub(crate) fn set_paired(&mut self, is_paired: bool, play: &mut Board, settings: &Settings) {
        if is_paired == (self.setups.len() == 2) {
            return;
        }
        if is_paired {
            let first = self.setups[0].clone();
            let topology = world::with_edges(self.drawing.topology(), !first.topology.wraps());
            let twin = Setup { topology, ..first.clone() };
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
        let generation = self.controls(play.pace(settings)).heading();
        self.restart(play, settings);
        self.controls(play.pace(settings)).seek(generation);
    }

    /// Gives Play one board's game, edges and generation. Undo takes that back.
    pub(crate) fn take_to_play(&mut self, index: usize, play: &mut Board, settings: &Settings) {
        let present = self.lanes[index].world().clone();
        if self.has_later_drawing() {
            play.replace(Document { world: present, ..play.document().clone() }, Origin::Drawn);
        } else {
            start::return_to_drawing(play);
            world::set_rule(play, present.rule());
            world::set_wrap(play, present.topology().wraps());
            play.controls(settings).go_to(present.generation());
            // The other boards keep their edges.
            self.drawing = self.drawing.with_topology(play.world().topology());
        }
        play.view.show(self.view.framing(), play.history.world());
    }

    /// The boards as they are now, or for an animation as they were last drawn on.
    ///
    /// With them comes how many frames lead to the end of the run, or of the one that Start would make.
    pub fn excerpt(&self, is_animated: bool, pace: PaceInForce) -> (Comparison, u64) {
        let now = self.generation();
        let first_frame = |lane: &Lane| {
            if is_animated { lane.timeline().edit_for(now) } else { lane.world() }.clone()
        };
        let worlds: Vec<World> = self.lanes.iter().map(first_frame).collect();
        let (_, last) = board::span(&Vec::from_iter(self.lanes.iter().map(|lane| &lane.history)));
        let steps = match last.saturating_sub(worlds[0].generation()) {
            0 => pace.generations.into(),
            seen => seen,
        };
        let area = self.view.visible_world();
        let marks_differences = self.marks_differences;
        (Comparison { worlds, area, marks_differences }, steps.min(MAX_ANIMATED_GENERATIONS) + 1)
    }
}

fn usual_games_beside(rule: &Rule) -> [&'static str; 4] {
    if rule.row_rule().is_some() {
        USUAL_ROW_GAMES
    } else if rule.ants().is_some() {
        USUAL_ANTS
    } else if rule.cyclic().is_some() {
        USUAL_CYCLIC_GAMES
    } else {
        USUAL_GAMES
    }
}

fn is_like_life(rule: &Rule) -> bool {
    rule.states() == 2 && rule.bit_logic().is_some() && rule.definition().tiling() == Tiling::Square
}

fn lanes(drawing: &World, setups: &[Setup], settings: &Settings, jobs: &Jobs) -> Vec<Lane> {
    let lane = |setup: &Setup| {
        let start = drawing.moved_to_game(setup.rule.clone()).with_topology(setup.topology);
        Lane::new(start, setups.len(), settings, jobs)
    };
    setups.iter().map(lane).collect()
}
