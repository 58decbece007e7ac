//! Puts a Margolus rule, and a cell's fate under it, into plain words.

use super::{FULL, Margolus, block_of};
use crate::rule::{Definition, Phase};
use crate::{Message, message};

pub fn describe(rule: &Margolus) -> Message {
    let blocks = message!("Cells change in blocks of four, which shift every generation.");
    if rule.flashes() {
        message!("{0} {1}", blocks, message!("Cells show where they differ from empty space."))
    } else {
        blocks
    }
}

/// Where empty space flashes, this is about the cells as they are shown.
pub fn describe_fate(rule: &Margolus, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
    let block = block_of(phase, state, neighbours);
    let change = describe_change(block, rule.next_block(phase.time, block));
    match (state, rule.next_state(phase, state, neighbours)) {
        (0, 0) => message!("{0}: stays empty", change),
        (0, _) => message!("{0}: a cell is born", change),
        (_, 0) => message!("{0}: becomes empty", change),
        _ => message!("{0}: lives on", change),
    }
}

fn describe_change(block: u8, next: u8) -> Message {
    let living = block.count_ones();
    let quarter_turn = turned_clockwise(block);
    let half_turn = turned_clockwise(quarter_turn);
    if next == block {
        message!("Its block, with {0} of 4 alive, stays as it is", living)
    } else if next == half_turn {
        message!("Its block, with {0} of 4 alive, makes a half turn", living)
    } else if next == FULL - block {
        message!("Its block, with {0} of 4 alive, swaps living and empty", living)
    } else if next == quarter_turn {
        message!("Its block, with {0} of 4 alive, turns clockwise", living)
    } else if next == turned_clockwise(half_turn) {
        message!("Its block, with {0} of 4 alive, turns anticlockwise", living)
    } else {
        message!("Its block, with {0} of 4 alive, becomes one with {1}", living, next.count_ones())
    }
}

fn turned_clockwise(block: u8) -> u8 {
    const NEXT_PLACES: [u8; 4] = [1, 3, 0, 2];
    (0..4).map(|place| (block >> place & 1) << NEXT_PLACES[place]).sum()
}
