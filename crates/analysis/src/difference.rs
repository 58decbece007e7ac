//! Where two worlds or two generations differ, and when two histories first do.

use crate::run::Budget;
use lifeforms_core::{Cancel, Pattern, Stop, World};

/// How many cells, over all generations, are compared in looking for a first difference.
const MAX_CELLS_COMPARED: u128 = 100_000_000;

/// The cells whose state is not the same in both patterns, as living cells.
pub fn differing_cells(one: &Pattern, other: &Pattern) -> Pattern {
    let plane_of = |pattern: &Pattern, index: usize| {
        let tree = pattern.plane(index).clone();
        Pattern::from_trees(pattern.frame().corner(), pattern.level(), vec![tree])
    };
    let mut differing = Pattern::default();
    for index in 0..one.planes().len().max(other.planes().len()) {
        let ours = plane_of(one, index);
        let theirs = plane_of(other, index);
        differing = differing.overlaid(&ours.without(&theirs)).overlaid(&theirs.without(&ours));
    }
    differing
}

/// As [`differing_cells`], of two games. An ant is the same in both, however each numbers it,
/// and a living cell is the same as a full one of Lenia's.
pub fn differences_between(one: &World, other: &World) -> Pattern {
    let [ours, theirs] = numbered_alike([one, other]);
    differing_cells(&ours, &theirs)
}

fn numbered_alike(worlds @ [one, other]: [&World; 2]) -> [Pattern; 2] {
    let are_ants = worlds.iter().all(|world| world.rule().ants().is_some());
    let has_lenia = worlds.iter().any(|world| world.rule().lenia().is_some());
    let richer = std::cmp::max_by_key(one.rule(), other.rule(), |rule| rule.states());
    worlds.map(|world| match are_ants || has_lenia {
        true => world.moved_to_game(richer.clone()).pattern().clone(),
        false => world.pattern().clone(),
    })
}

/// The cells that Explain marks.
pub struct Changes {
    /// Those that come alive. In a game without life, those that take another state than empty.
    pub born: Pattern,
    /// Those that die. In a game without life, those that become empty.
    pub dying: Pattern,
}

/// What one step does to a world.
pub fn changes(now: &World, next: &World) -> Changes {
    if now.rule().has_life() {
        let [now, next] = [now, next].map(World::living_cells);
        Changes { born: next.without(&now), dying: now.without(&next) }
    } else {
        let changed = differing_cells(now.pattern(), next.pattern());
        Changes { born: changed.within(next.pattern()), dying: changed.without(next.pattern()) }
    }
}

/// When two histories first differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divergence {
    /// The first generation in which the cells differ.
    At(u64),
    /// They are the same up to and including this generation, and were followed no further.
    NotBy(u64),
}

/// Follows two histories side by side, up to generation `last` at most.
///
/// Each is a list of edits, from its start on.
/// Worlds that have parted can meet again, so every generation is looked at.
pub fn divergence(
    histories: [&[World]; 2],
    last: u64,
    budget: Budget,
    cancel: &Cancel,
) -> Result<Divergence, Stop> {
    let mut runs = histories.map(|edits| budget.simulation(&edits[0]));
    let mut generation = histories[0][0].generation().max(histories[1][0].generation());
    let mut compared = 0;
    loop {
        for (run, edits) in runs.iter_mut().zip(histories) {
            if let Ok(index) = edits.binary_search_by_key(&generation, World::generation) {
                run.set_world(edits[index].clone());
            }
        }
        let [one, other] = runs.each_mut().map(|run| run.run_to(generation, cancel));
        let [cells, others] = numbered_alike([&one?, &other?]);
        if cells != others {
            return Ok(Divergence::At(generation));
        }
        compared += cells.population() + 100;
        if generation >= last || compared > MAX_CELLS_COMPARED {
            return Ok(Divergence::NotBy(generation));
        }
        generation += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_core::{Rect, Rule, Topology};

    #[test]
    fn a_drawing_is_the_same_in_lenia_until_it_fades() {
        let block = Pattern::filled(Rect::centred(2, 2));
        let plain = World::new(&block, Rule::life(), Topology::CLASSIC);
        let full = plain.with_rule("Lenia".parse().unwrap());
        assert!(differences_between(&plain, &full).is_empty());
        assert_eq!(differences_between(&plain, &full.with_pattern(&block.in_state(200))), block);
    }
}
