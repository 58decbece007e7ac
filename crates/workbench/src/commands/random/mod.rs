//! Random cells, for a new board or for the selection.

mod circuit;
mod figures;
mod recipe;

pub use recipe::Recipe;

use super::world::start_over;
use crate::board::Loaded;
use crate::prelude::*;
use crate::store::Mirror;
use lifeforms_core::pattern::Block;
use lifeforms_core::rule::{RandomStart, random_start};
use rand::Rng;

/// The most blocks of 16×16 cells that Random fills. In a larger world it fills what is in view.
const MAX_SOUP_BLOCKS: u128 = 1 << 18;
const MAX_SOUP_SIDE: i64 = 2048;
/// The side of a soup in a world that is not in view yet, and has no end.
const CLASSIC_SOUP: i64 = 100;
/// The most blocks of a selection that are filled.
const MAX_FILLED_BLOCKS: u128 = 1 << 20;

/// Replaces the board with a random start for its game, in the world that the user last chose.
pub fn random_board(board: &mut Board, settings: &Settings) {
    let home = board.playable_home();
    let offered = if blocks_in(home.area()) <= MAX_SOUP_BLOCKS {
        home.area()
    } else if home == board.world().topology() {
        middle_of(board.view.visible_world(), MAX_SOUP_SIDE)
    } else {
        middle_of(home.area(), if home.is_finite() { MAX_SOUP_SIDE } else { CLASSIC_SOUP })
    };
    let start = start_in(board.world().rule(), offered);
    let shorter_side = offered.width.min(offered.height);
    let area = match start {
        RandomStart::Patch => middle_of(offered, (shorter_side + 2) / 3),
        RandomStart::TopRow => Rect { height: 1, ..offered },
        _ if settings.mirror == Mirror::EightWay => middle_of(offered, shorter_side),
        _ => offered,
    };
    let recipe = recipe_for(board, settings, start, area);
    board.incoming.start(Task::Scattering, move |_| Loaded::Soup(recipe.cells(), offered));
}

/// Puts on the board what `random_board` made for an area.
pub fn take_in(board: &mut Board, cells: &Pattern, area: Rect) {
    // Whoever tries soup after soup at a high speed has chosen it for them all.
    let brought = board.brought().pace;
    let is_unnamed = board.document().name.is_empty() && board.file().is_none();
    start_over(board, cells);
    board.brought_mut().pace.speed = brought.speed.filter(|_| is_unnamed);
    let world = board.world();
    if start_in(world.rule(), area) == RandomStart::MixedStates {
        board.notices.tell(message!(
            "Random knows no lively start for this game and world, so it mixed all the states."
        ));
    } else if world.topology().is_finite() && area != world.topology().area() {
        board.notices.tell(message!(
            "This world is too large to fill, so Random filled {0} × {1} cells in view.",
            grouped(area.width.unsigned_abs()),
            grouped(area.height.unsigned_abs())
        ));
    }
}

/// Fills the selection at random, or else the whole board.
pub fn fill(board: &mut Board, settings: &Settings) {
    let Some(area) = board.editor.selection else { return random_board(board, settings) };
    if blocks_in(area) > MAX_FILLED_BLOCKS {
        return board.notices.refuse(message!(
                "The selection is too large to fill at random. The limit is about 16,384 × 16,384 cells."
            ));
    }
    let start = start_in(board.world().rule(), area);
    let recipe = recipe_for(board, settings, start, area);
    board.incoming.start(Task::Scattering, move |_| Loaded::Fill(recipe.cells(), area));
}

/// The game's own start, unless the area is too small for it.
fn start_in(rule: &Rule, area: Rect) -> RandomStart {
    let start = random_start(rule);
    let min_side = match &start {
        RandomStart::Figures { bodies, .. } => figures::min_side(rule, bodies),
        RandomStart::Circuit { .. } => circuit::MIN_SIDE,
        _ => 0,
    };
    if area.width.min(area.height) < min_side { RandomStart::MixedStates } else { start }
}

fn recipe_for(board: &mut Board, settings: &Settings, start: RandomStart, area: Rect) -> Recipe {
    let mirror = match settings.mirror {
        // Diagonal mirrors need a square.
        Mirror::EightWay if area.width != area.height => Mirror::FourWay,
        mirror => mirror,
    };
    let density = f64::from(settings.density_percent) / 100.0;
    let rule = board.world().rule().clone();
    Recipe { start, rule, area, density, mirror, seed: board.rng.next_u64() }
}

fn blocks_in(area: Rect) -> u128 {
    let along = |cells: i64| (cells as u128).div_ceil(Block::SIDE as u128);
    along(area.width) * along(area.height)
}

/// The middle of an area, at most so many cells each way.
fn middle_of(area: Rect, side: i64) -> Rect {
    Rect::centred(area.width.min(side), area.height.min(side)).translated(area.centre())
}

#[cfg(test)]
mod tests;
