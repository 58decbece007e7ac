//! Changes of game and of world, and emptying the board.
//!
//! The world that the user last chose is the board's home. One that came with a pattern is not.

use crate::Tool;
use crate::prelude::*;
use lifeforms_core::MAX_SIDE;

/// The least room that wrapping the plane leaves on each side of a pattern.
const WRAP_MARGIN: u32 = 20;

/// Replaces the board with these cells, in the same game and in the world that the user last chose.
pub fn start_over(board: &mut Board, cells: &Pattern) {
    let old = board.world();
    let world = World::new(cells, old.rule().clone(), board.playable_home());
    let is_view_outdated = world.topology() != old.topology() || board.brought().framing.is_some();
    board.replace(Document::new(world), Origin::Given);
    if is_view_outdated {
        board.fit();
    }
}

pub fn clear(board: &mut Board) {
    start_over(board, &Pattern::default());
    // There is nothing else to do on an empty board.
    board.editor.take_up(Tool::Draw);
    // An empty plane seen from afar could not be drawn on.
    if board.view.viewport().cell_size() < 1.0 && !board.world().topology().is_finite() {
        board.fit();
    }
}

/// Like Clear, but the view starts afresh too.
pub fn new_board(board: &mut Board) {
    clear(board);
    board.fit();
}

pub fn set_rule(board: &mut Board, rule: &Rule) {
    if rule != board.world().rule() && is_playable(board, rule, board.world().topology()) {
        if is_show_lost_in(board, rule) {
            let home =
                Some(board.history.home()).filter(|&it| rule.definition().check_grid(it).is_ok());
            let topology = home.unwrap_or(board.world().topology());
            board.replace(
                Document::new(World::new(&Pattern::default(), rule.clone(), topology)),
                Origin::Given,
            );
            return board.fit();
        }
        board.reconfigure(rule, board.world().topology(), false);
    }
}

/// Whether the board is an example that another game has no cells for, as with an ant. Its name
/// and its pace would then mislead whoever draws there next.
fn is_show_lost_in(board: &Board, rule: &Rule) -> bool {
    let is_example =
        board.brought().pace.generations.is_some() || board.brought().pace.keep_running.is_some();
    let start = board.timeline().start().world;
    let is_lost =
        !start.pattern().is_empty() && start.moved_to_game(rule.clone()).pattern().is_empty();
    is_example && is_lost && board.history.summary().drawings().is_empty()
}

/// Changes the game, and leaves its history on if the new one can have one.
pub fn choose_game(board: &mut Board, game: &Rule) {
    let with_history = game.with_history().filter(|_| has_history(board));
    let rule = with_history.unwrap_or_else(|| with_own_numbers(board, game));
    set_rule(board, &rule);
}

/// The game as the board's cells last had it, be they on show or cut. Lenia's usual numbers would
/// be the end of a creature that needs others.
fn with_own_numbers(board: &Board, game: &Rule) -> Rule {
    let present = board.history.present_as_edit();
    let mut worlds = std::iter::once(&present.world).chain(&present.uncut);
    let own = worlds.find(|it| it.rule().is_same_game_as(game) && !it.pattern().is_empty());
    own.map_or(game, World::rule).clone()
}

pub fn has_history(board: &Board) -> bool {
    board.world().rule().history_base().is_some()
}

/// The board's game with its history turned on if it is off, and off if it is on.
pub fn with_history_toggled(board: &Board) -> Option<Rule> {
    let rule = board.world().rule();
    rule.history_base().or_else(|| rule.with_history())
}

pub fn toggle_history(board: &mut Board) {
    if let Some(rule) = with_history_toggled(board) {
        set_rule(board, &rule);
    }
}

/// How many of the board's cells another grid has no room for.
pub fn cells_cut_by(board: &Board, topology: Topology, centred: bool) -> u128 {
    let now = board.world();
    let moved = board.history.present_as_edit().converted(now.rule(), topology, centred).world;
    now.pattern().population().saturating_sub(moved.pattern().population())
}

/// Changes the game and the world in one step of Undo. The world becomes the user's own.
pub fn choose(board: &mut Board, rule: &Rule, topology: Topology, centred: bool) {
    if !is_playable(board, rule, topology) {
        return;
    }
    let old = board.world();
    if topology != old.topology() || rule != old.rule() || centred {
        move_to(board, rule, topology, centred);
    }
    board.history.set_home(topology);
}

pub fn set_wrap(board: &mut Board, wrap: bool) {
    let old = board.world().clone();
    if wrap == old.topology().wraps() {
        return;
    }
    let home = board.history.home();
    let (topology, centred) = if old.topology().is_infinite() {
        let Some(wrapped) = wrapped_plane(&old, home) else {
            return board.notices.refuse(message!(
                "The pattern is too large for a round world, which is at most 65,536 cells a side."
            ));
        };
        wrapped
    } else {
        (old.topology().with_wrap(wrap), false)
    };
    // In a world that came with a pattern, the user has chosen the edges but not the size.
    let new_home = if old.topology() == home { topology } else { with_edges(home, wrap) };
    move_to(board, old.rule(), topology, centred);
    board.history.set_home(new_home);
}

/// A world as it is if it has that kind of edge, and otherwise one of its size that has.
pub fn with_edges(topology: Topology, wrap: bool) -> Topology {
    if topology.wraps() == wrap { topology } else { topology.with_wrap(wrap) }
}

/// Whether a game can be played in a world. If not, the user is told why.
pub fn is_playable(board: &Board, rule: &Rule, topology: Topology) -> bool {
    let Err(cause) = rule.definition().check_grid(topology) else { return true };
    board.notices.refuse(message!("Nothing was changed: {0}.", cause));
    false
}

fn move_to(board: &mut Board, rule: &Rule, topology: Topology, centred: bool) {
    let is_resized = topology.size() != board.world().topology().size();
    // A soup or a fill that is on its way was made for the old grid.
    board.incoming.cancel();
    board.reconfigure(rule, topology, centred);
    if is_resized && topology.is_finite() {
        board.view.fit_world();
    }
}

/// A round world that holds all the cells of the plane: the user's own size, or larger if need be.
///
/// With it comes whether the cells must move to its middle.
fn wrapped_plane(world: &World, home: Topology) -> Option<(Topology, bool)> {
    let (width, height) = if home.is_finite() { home.size() } else { Topology::CLASSIC.size() };
    let cells = world.pattern().bounds().unwrap_or(Rect::centred(1, 1));
    let side = |usual: u32, needed: i64| {
        let needed = u32::try_from(needed).ok().filter(|&needed| needed <= MAX_SIDE)?;
        // Cells on opposite edges would be neighbours.
        let roomy = (needed + 2 * WRAP_MARGIN).next_multiple_of(100);
        Some(if needed + 2 <= usual { usual } else { roomy })
    };
    let topology = Topology::sized(side(width, cells.width)?, side(height, cells.height)?, true);
    Some((topology, !topology.area().encloses(cells)))
}
