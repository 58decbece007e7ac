//! Each translated game against its definition, on a plain array that is laid out as MCell's board.

use super::{read, world};
use crate::tests::{reading, written};
use crate::{Document, Format};
use lifeforms_core::testing::{pattern_of, rng};
use lifeforms_core::{Pattern, Point, Rect, Simulation, World};
use rand::RngExt;

/// A board's states, with the top-left cell at the origin.
#[derive(Clone)]
struct Array {
    area: Rect,
    wraps: bool,
    states: Vec<u8>,
}

impl Array {
    /// Its last cell is alive, so that its file is as large as its board.
    fn random(width: i64, height: i64, states: u8, rng: &mut impl RngExt) -> Self {
        let area = Rect::new(0, 0, width, height);
        let mut any = |_| {
            if rng.random_bool(0.6) { rng.random_range(0..2) } else { rng.random_range(0..states) }
        };
        let mut states = Vec::from_iter(area.points().map(&mut any));
        states[area.area() as usize - 1] = 1;
        Self { area, wraps: rng.random(), states }
    }

    fn at(&self, x: i64, y: i64) -> u8 {
        let Rect { width, height, .. } = self.area;
        let is_seen = self.wraps || self.area.contains(Point::new(x, y));
        if is_seen {
            self.states[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
        } else {
            0
        }
    }

    fn map(&self, state_at: impl Fn(i64, i64) -> u8) -> Self {
        let states = self.area.points().map(|cell| state_at(cell.x, cell.y)).collect();
        Self { states, ..self.clone() }
    }

    fn pattern(&self) -> Pattern {
        let cells = pattern_of(&self.area.points().zip(self.states.clone()).collect());
        cells.translated(-self.area.centre())
    }

    /// Opens it as a file whose rule is broken into lines anywhere, as MCell breaks it.
    fn open(&self, game: &str, rule: &str) -> World {
        let pieces = rule.as_bytes().chunks(23).map(String::from_utf8_lossy);
        let rule: String = pieces.map(|piece| format!("#RULE {piece}\n")).collect();
        let symbol = |&state: &u8| if state == 0 { '.' } else { char::from(b'@' + state) };
        let rows = self.states.chunks(self.area.width as usize);
        let cells: String = rows
            .map(|row| format!("#L {}$\n", String::from_iter(row.iter().map(symbol))))
            .collect();
        let (Rect { width, height, .. }, wrap) = (self.area, u8::from(self.wraps));
        world(&format!("#GAME {game}\n{rule}#BOARD {width}x{height}\n#WRAP {wrap}\n{cells}"))
    }
}

/// The next generation, which must also come back from a file as it is.
fn stepped_and_saved(world: World) -> World {
    let mut simulation = Simulation::new(world);
    simulation.advance(1).unwrap();
    let saved = written(&Document::new(simulation.world()), Format::Rle);
    assert_eq!(reading(saved).document.world, simulation.world());
    simulation.world()
}

/// `next_state` is given a cell's 3×3 square, in reading order.
fn check(game: &str, rule: &str, states: u8, seed: u64, next_state: impl Fn([u8; 9]) -> u8) {
    let mut array = Array::random(15, 12, states, &mut rng(seed));
    let mut world = array.open(game, rule);
    for _ in 0..3 {
        let square =
            |x, y| std::array::from_fn(|i| array.at(x + i as i64 % 3 - 1, y + i as i64 / 3 - 1));
        array = array.map(|x, y| next_state(square(x, y)));
        world = stepped_and_saved(world);
        assert_eq!(world.pattern(), &array.pattern(), "{rule}");
    }
}

/// What becomes of a cell in a game with MCell's "history".
fn aged(state: u8, states: u8, is_born: bool, survives: bool) -> u8 {
    match state {
        0 => is_born.into(),
        1 if survives => 1,
        _ => (state + 1) % states,
    }
}

fn joined(numbers: &[i32], separator: &str) -> String {
    Vec::from_iter(numbers.iter().map(i32::to_string)).join(separator)
}

#[test]
fn weighted_life_runs_by_its_definition() {
    for seed in 0..30 {
        let rng = &mut rng(seed);
        let weights = [0; 9].map(|_| rng.random_range(-3..6));
        let [survival, birth] = [0, 1].map(|least| [0; 4].map(|_| rng.random_range(least..9)));
        let history = [0, 2, 3, 9][seed as usize % 4];
        let places = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"].iter().zip(weights);
        let places: String = places.map(|(place, weight)| format!("{place}{weight},")).collect();
        let rule = format!(
            "{places}HI{history},RS{},RB{}",
            joined(&survival, ",RS"),
            joined(&birth, ",RB")
        );
        check("Weighted Life", &rule, history.max(2), seed, |square| {
            let sum = (0..9).filter(|&i| square[i] == 1).map(|i| weights[i]).sum::<i32>().max(0);
            aged(square[4], history.max(2), birth.contains(&sum), survival.contains(&sum))
        });
    }
}

#[test]
fn weighted_generations_runs_by_its_definition() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let states = [2, 3, 4, 7, 16][seed as usize % 5];
        let mut worths = Vec::from_iter((0..states).map(|_| rng.random_range(0..4)));
        worths[0] = i32::from(seed % 4 == 0);
        let mut places = [0; 8].map(|_| rng.random_range(0..3));
        places[seed as usize % 8] = rng.random_range(0..=10);
        let among_dead = worths[0] * places.iter().sum::<i32>();
        let mut sums = || Vec::from_iter((0..200).filter(|_| rng.random_bool(0.3)));
        let (survival, mut birth) = (sums(), sums());
        birth.retain(|&sum| sum != among_dead);
        let [sw, pw, rs, rb] = [&worths[..], &places, &survival, &birth].map(|it| joined(it, ";"));
        let rule = format!("WeightedGen,C{states},SW{sw},PW{pw},RS{rs},RB{rb}");
        let game = if seed % 2 == 0 { "Weighted Generations" } else { "User DLL" };
        check(game, &rule, states, seed, |square| {
            let around = [0, 1, 2, 3, 5, 6, 7, 8].map(|i| worths[usize::from(square[i])]);
            let sum = around.iter().zip(places).map(|(worth, place)| worth * place).sum();
            aged(square[4], states, birth.contains(&sum), survival.contains(&sum))
        });
    }
}

#[test]
fn general_binary_runs_by_its_definition() {
    for seed in 0..20 {
        let rng = &mut rng(seed);
        let (name, clockwise) = if seed % 2 == 0 {
            ("NM", &[1, 2, 5, 8, 7, 6, 3, 0][..])
        } else {
            ("NN", &[1, 5, 7, 3][..])
        };
        let mut list = || Vec::from_iter((0..1 << clockwise.len()).map(|_| rng.random_bool(0.4)));
        let (survival, mut birth) = (list(), list());
        birth[0] = false;
        let run = |run: &[bool]| {
            let count = if run.len() > 1 { run.len().to_string() } else { String::new() };
            count + if run[0] { "b" } else { "a" }
        };
        let [s, b] =
            [&survival, &birth].map(|it| String::from_iter(it.chunk_by(bool::eq).map(run)));
        let history = [0, 3, 20][seed as usize % 3];
        check(
            "General binary",
            &format!("C{history},{name},S{s},B{b}"),
            history.max(2),
            seed,
            |square| {
                let index: usize = clockwise
                    .iter()
                    .zip(0..)
                    .map(|(&i, bit)| usize::from(square[i] == 1) << bit)
                    .sum();
                aged(square[4], history.max(2), birth[index], survival[index])
            },
        );
    }
}

#[test]
fn neumann_binary_runs_by_its_definition() {
    for (seed, states) in (0..12).zip([2u8, 3, 4].into_iter().cycle()) {
        let rng = &mut rng(seed);
        let mut table = Vec::from_iter(
            (0..i32::from(states).pow(5)).map(|_| rng.random_range(0..i32::from(states))),
        );
        table[0] = 0;
        check(
            "Neumann binary",
            &format!("{states}{}", joined(&table, "")),
            states,
            seed,
            |square| {
                let digits = [4, 1, 5, 7, 3].map(|i| usize::from(square[i]));
                table[digits.iter().fold(0, |index, digit| index * usize::from(states) + digit)]
                    as u8
            },
        );
    }
}

#[test]
fn vote_and_cyclic_files_run_by_their_definitions() {
    for seed in 0..4 {
        check("Vote for Life", "4,6789", 2, seed, |square| {
            [4, 6, 7, 8, 9].contains(&square.iter().sum()).into()
        });
        check("Cyclic CA", "R1/T2/C5/NM/GH", 5, seed, |square| {
            aged(square[4], 5, square.iter().filter(|&&state| state == 1).count() >= 2, false)
        });
    }
}

#[test]
fn margolus_keeps_its_blocks_and_its_walls() {
    for seed in 0..24 {
        let rng = &mut rng(seed);
        let mut table = [0; 16].map(|_| rng.random_range(0..16));
        let flashes = seed % 2 == 1;
        (table[0], table[15]) = if flashes { (15, 0) } else { (0, table[15]) };
        let (width, height) = [(12, 8), (10, 8), (14, 10)][seed as usize % 3];
        let mut array = Array::random(width, height, if seed % 8 < 4 { 2 } else { 4 }, rng);
        array.wraps |= flashes || width != 12;
        let mut world = array.open("Margolus", &format!("MS,D{}", joined(&table, ";")));
        for generation in 0..4 {
            array = array.map(|x, y| {
                let (dx, dy) = ((x + generation) % 2, (y + generation) % 2);
                let block =
                    [0, 1, 2, 3].map(|i| i32::from(array.at(x - dx + i % 2, y - dy + i / 2)));
                if block.iter().any(|&state| state > 1) {
                    return array.at(x, y);
                }
                let worth = block[0] + 2 * block[1] + 4 * block[2] + 8 * block[3];
                (table[worth as usize] >> (dx + 2 * dy) & 1) as u8
            });
            world = stepped_and_saved(world);
            let shown = array.map(|x, y| match array.at(x + width / 2 % 2, y + height / 2 % 2) {
                state @ (0 | 1) => state ^ u8::from(flashes && generation % 2 == 0),
                _ => 2,
            });
            assert_eq!(world.pattern(), &shown.pattern(), "{seed} {generation}");
        }
    }
}

/// `next_state` is given a cell with two on each side. The board is one row high.
fn check_row(game: &str, rule: &str, states: u8, seed: u64, next_state: impl Fn([u8; 5]) -> u8) {
    let mut row = Array::random(31, 1, states, &mut rng(seed));
    let mut world = row.open(game, rule);
    for _ in 0..4 {
        row = row.map(|x, _| next_state([-2, -1, 0, 1, 2].map(|dx| row.at(x + dx, 0))));
        world = stepped_and_saved(world);
        assert_eq!(world.pattern(), &row.pattern(), "{rule}");
    }
}

#[test]
fn games_of_one_row_run_by_their_definitions() {
    for seed in 0..8 {
        let code: u32 = rng(seed).random();
        check_row("1-D binary", &format!("R2,W{code:X}"), 2, seed, |cells| {
            (code >> cells.iter().fold(0, |index, cell| 2 * index + cell) & 1) as u8
        });
        let (history, middle) = ([0, 5][seed as usize % 2], seed as usize / 2 % 2);
        let rule = format!("R2,C{history},M{middle},S1,S2,B0,B3");
        check_row("1-D totalistic", &rule, history.max(2), seed, |cells| {
            let count = (0..5).filter(|&i| cells[i] == 1 && (i != 2 || middle == 1)).count();
            aged(cells[2], history.max(2), [0, 3].contains(&count), [1, 2].contains(&count))
        });
    }
}

#[test]
fn cells_lie_where_mcell_puts_them() {
    const BLOCKS: &str = "Margolus\n#RULE MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15";
    for (game, board, grid, x, y) in [
        ("Weighted Life\n#RULE RB3", "#BOARD 20x21", "P20,21", -2, -1),
        ("1-D binary\n#RULE R1,W1E", "#BOARD 20x21", "P20,21", -2, -10),
        ("1-D binary\n#RULE R1,W1E", "", "", 0, 0),
        (BLOCKS, "", "", 0, 0),
        (BLOCKS, "#BOARD 20x20", "P20,20", -2, -1),
        (BLOCKS, "#BOARD 22x22", "P22,22", -3, -2),
        (BLOCKS, "#BOARD 19x21", "P20,22", -2, -3),
        (BLOCKS, "#BOARD 4x2", "P4,4", -2, -2),
    ] {
        let read = read(&format!("#GAME {game}\n{board}\n#L 3A$A"));
        let world = read.document.world;
        assert_eq!(world.pattern().bounds(), Some(Rect::new(x, y, 3, 2)), "{board}");
        assert_eq!(world.topology().to_string(), grid);
        let is_as_stated = board.replace('x', ",").ends_with(grid.trim_start_matches('P'));
        assert_eq!(read.warnings.is_empty(), is_as_stated, "{board}");
    }
}

#[test]
fn a_rule_that_has_a_short_spelling_gets_it() {
    for (game, rule, spelling) in [
        ("weighted  life", "rs2, rs3, RB3,", "B3/S23"),
        ("Weighted Life", "NW0,NE0,SW0,SE0,HI25,RB1", "/1/25V"),
        ("Weighted Life", "NW5,NE5,SW5,SE5,RS1,RS5,RB2,RB10", "B2cein/S1"),
        ("General binary", "C0,NN,S16b,B15ab", "B4/S01234V"),
        ("Neumann binary", "201101001100101101001011001101001", "B13/S024V"),
        ("1-D binary", "R1,W1E", "Rule 30"),
        ("1-D totalistic", "R2,C0,M1,S2,B3", "1D,R2,C0,M1,S2,B3"),
        ("Weighted Generations", "C4,SW0;2;0;1,RS,RB4;5;99", "R1,C4,S,B4-5,NW111101111,0201"),
    ] {
        let world = world(&format!("#GAME {game}\n#RULE {rule}\n#L A"));
        assert_eq!(world.rule(), &spelling.parse().unwrap());
    }
}

#[test]
fn what_does_not_run_as_it_is_written_is_warned_of() {
    for (lines, words) in [
        ("#DIV #SYSTEM,act=1\n#DIV #NOISE,act=1,cycl=1", "#DIV lines were skipped"),
        ("#GAME Weighted Life\n#RULE RB0,RB3", "RB0 was left out"),
        ("#GAME General binary\n#RULE NN,Ba16b", "more than its 16 arrangements"),
        ("#GAME Neumann binary\n#RULE 21", "difference from it"),
    ] {
        let warnings = read(&format!("{lines}\n#L A")).warnings;
        assert!(
            matches!(&warnings[..], [only] if only.to_string().contains(words)),
            "{warnings:?}"
        );
    }
}
