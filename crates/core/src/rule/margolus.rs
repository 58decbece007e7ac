//! Margolus rules, which cut the world into blocks of 2×2 cells and replace each block by a table.
//!
//! The blocks start at even x and y in even generations, and at odd ones in odd generations. A
//! block is worth the sum of its living cells: 1 and 2 in the top row, 4 and 8 in the bottom one.

use super::{Behaviour, Definition, Phase, RandomStart, Rule, Stepping, wording};
use crate::{Message, Point, message};

/// What each block becomes, in even and in odd generations.
pub type BlockTables = [[u8; 16]; 2];

/// What a block is worth when all four of its cells are alive.
const FULL: u8 = 15;

pub(super) fn parse(text: &str, shown: &str) -> Option<Result<Rule, Message>> {
    let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let list = text.strip_prefix("ms,d").or(text.strip_prefix('m'))?;
    let is_list = list.contains([',', ';'])
        && list.bytes().all(|byte| byte.is_ascii_digit() || b",;".contains(&byte));
    is_list.then(|| parse_list(list, shown))
}

fn parse_list(list: &str, shown: &str) -> Result<Rule, Message> {
    let entry = |digits: &str| digits.parse().ok().filter(|&block: &u8| block <= FULL);
    let entries: Option<Vec<u8>> = list.split_terminator([',', ';']).map(entry).collect();
    match entries.and_then(|entries| <[u8; 16]>::try_from(entries).ok()) {
        Some(table @ ([0, ..] | [FULL, .., 0])) => Ok(Margolus { table }.rule()),
        Some(_) => Err(message!(
            "the rule \"{0}\" fills empty space; it must start with 0, or start with 15 and end with 0",
            shown
        )),
        None => Err(message!("the rule \"{0}\" must have 16 numbers, each from 0 to 15", shown)),
    }
}

/// Whether a rule is one of these, in which empty space flashes.
pub(super) fn flashes(rule: &Rule) -> bool {
    rule.downcast::<Margolus>().is_some_and(Margolus::flashes)
}

struct Margolus {
    /// What each block becomes, as the rule is written.
    table: [u8; 16],
}

/// Which of its block's cells one is, from 0 to 3 in reading order.
fn place_in_block(phase: Phase) -> usize {
    let is_shifted = phase.time == 1;
    usize::from(phase.is_odd_column != is_shifted) + 2 * usize::from(phase.is_odd_row != is_shifted)
}

/// The other three places in a cell's block, in reading order.
fn other_places(phase: Phase) -> impl Iterator<Item = usize> {
    (0..4).filter(move |&place| place != place_in_block(phase))
}

/// What a cell's block is worth.
fn block_of(phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
    let others = other_places(phase).zip(neighbours).map(|(place, state)| state << place);
    (state << place_in_block(phase)) + others.sum::<u8>()
}

impl Margolus {
    fn rule(self) -> Rule {
        let spelling = format!("M{}", self.table.map(|block| block.to_string()).join(","));
        let changes = |block| self.next_block(0, block) != self.next_block(1, block);
        Rule::new(Definition {
            period: 2,
            changes_by_generation: (0..=FULL).any(changes),
            depends_on_parity: true,
            has_even_rle_corner: true,
            // Most of these rules can run backwards, so a world full of noise stays noise.
            random_start: RandomStart::Patch,
            ..Definition::new(spelling, 2, self)
        })
    }

    /// Whether empty space is full in odd generations, as in Critters.
    fn flashes(&self) -> bool {
        self.table[0] == FULL
    }

    /// Where empty space flashes, blocks are stored as their difference from it.
    fn next_block(&self, time: u64, block: u8) -> u8 {
        match (self.flashes(), time) {
            (false, _) => self.table[usize::from(block)],
            (true, 0) => FULL - self.table[usize::from(block)],
            (true, _) => self.table[usize::from(FULL - block)],
        }
    }
}

impl Behaviour for Margolus {
    fn neighbours(&self, phase: Phase) -> Vec<Point> {
        let position = |place: usize| Point::new(place as i64 % 2, place as i64 / 2);
        other_places(phase).map(|place| position(place) - position(place_in_block(phase))).collect()
    }

    fn next_state(&self, phase: Phase, state: u8, neighbours: &[u8]) -> u8 {
        self.next_block(phase.time, block_of(phase, state, neighbours)) >> place_in_block(phase) & 1
    }

    fn describe(&self) -> Message {
        let blocks = message!("Cells change in blocks of four, which shift every generation.");
        wording::description(blocks, None, 2, self.flashes())
    }

    /// Where empty space flashes, this is about the cells as they are shown.
    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        let block = block_of(phase, state, neighbours);
        let change = describe_change(block, self.next_block(phase.time, block));
        match (state, self.next_state(phase, state, neighbours)) {
            (0, 0) => message!("{0}: stays empty", change),
            (0, _) => message!("{0}: a cell is born", change),
            (_, 0) => message!("{0}: becomes empty", change),
            _ => message!("{0}: lives on", change),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        let table = |time| std::array::from_fn(|block| self.next_block(time, block as u8));
        Stepping::Blocks([0, 1].map(table))
    }

    fn state_name(&self, state: u8) -> Message {
        if state == 0 { message!("empty") } else { message!("alive") }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{drawn, rng, run, world};
    use crate::{Options, Pattern, Rect, World};

    const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
    const CRITTERS: &str = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
    const CLOCKWISE: &str = "M0,2,8,10,1,3,9,11,4,6,12,14,5,7,13,15";

    fn after(world: World, generations: u64) -> Pattern {
        run(&world, Options::default(), generations).pattern
    }

    #[test]
    fn a_ball_flies_away_from_its_corner_of_the_block() {
        assert_eq!(after(world("O", BILLIARDS, ""), 3), drawn(". . . ...O"));
        assert_eq!(after(world(".O", BILLIARDS, ""), 1), drawn(". O"));
        let at_odd_generation = world(". .O", BILLIARDS, "").at_generation(1);
        assert_eq!(after(at_odd_generation, 1), drawn(". . ..O"));
    }

    /// Steps a torus by the table as it is written, with the background flashing in full view.
    fn literally(table: [u8; 16], area: Rect, cells: &Pattern, generation: i64) -> Pattern {
        let wrapped = |point: Point| {
            let x = area.x + (point.x - area.x).rem_euclid(area.width);
            Point::new(x, area.y + (point.y - area.y).rem_euclid(area.height))
        };
        let starts_block = |p: &Point| (p.x - generation) % 2 == 0 && (p.y - generation) % 2 == 0;
        let mut next = Vec::new();
        for corner in area.points().filter(starts_block) {
            let places: Vec<Point> = Rect::square(corner, 2).points().map(wrapped).collect();
            let block: u8 = (0..4).map(|place| cells.state(places[place]) << place).sum();
            let living = (0..4).filter(|place| table[usize::from(block)] >> place & 1 == 1);
            next.extend(living.map(|place| places[place]));
        }
        next.into_iter().collect()
    }

    #[test]
    fn critters_are_stored_as_their_difference_from_the_background() {
        let area = Rect::centred(10, 8);
        let soup = Pattern::random(area, 0.4, &mut rng(1));
        let start = world("", CRITTERS, "T10,8").with_pattern(&soup);
        let table = start.rule.downcast::<Margolus>().unwrap().table;
        let mut truth = soup;
        for generation in 0..6 {
            truth = literally(table, area, &truth, generation);
            let is_flashing = generation % 2 == 0;
            let stored =
                if is_flashing { Pattern::filled(area).without(&truth) } else { truth.clone() };
            assert_eq!(after(start.clone(), generation as u64 + 1), stored);
        }
    }

    #[test]
    fn a_fate_is_explained_by_the_cells_own_block() {
        for (rule, cells, fate) in [
            (BILLIARDS, "O", "Its block, with 1 of 4 alive, makes a half turn: becomes empty"),
            (BILLIARDS, "OO", "Its block, with 2 of 4 alive, stays as it is: lives on"),
            (
                BILLIARDS,
                ".O O",
                "Its block, with 2 of 4 alive, swaps living and empty: a cell is born",
            ),
            (CLOCKWISE, ".O", "Its block, with 1 of 4 alive, turns clockwise: stays empty"),
        ] {
            assert_eq!(world(cells, rule, "").explain(Point::default()).fate.to_string(), fate);
        }
        let shifted = world("", BILLIARDS, "").at_generation(1);
        let block = [(-1, -1), (0, -1), (-1, 0)].map(|(x, y)| Point::new(x, y));
        assert_eq!(shifted.explain(Point::default()).neighbours, block);
    }
}
