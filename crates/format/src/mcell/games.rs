//! MCell's games, and how the rule of each becomes one of ours.

use super::{binary, rules_table, weighted};
use crate::prelude::*;
use crate::read::text::{after, is_digit, opening, symbols, unexpected, words};

/// Gives our spelling of a `#RULE`, given also the highest state among the file's cells.
///
/// A rule file that the spelling names is left with the draft.
type Translation = fn(rule: &str, highest_state: u8, draft: &mut Draft) -> Result<String, Cause>;

/// Whose way a game's cells are put in the middle of their board.
#[derive(Clone, Copy, PartialEq)]
pub enum Centring {
    Golly,
    MCell,
}

#[derive(Clone, Copy)]
pub struct Game {
    name: &'static str,
    pub translate: Translation,
    pub centring: Centring,
}

const fn game(name: &'static str, translate: Translation, centring: Centring) -> Game {
    Game { name, translate, centring }
}

/// That of a file which names none.
pub const LIFE: Game = game("Life", as_in_golly, Centring::Golly);
const WEIGHTED_GENERATIONS: Game =
    game("Weighted Generations", weighted::generations, Centring::MCell);

const GAMES: &[Game] = &[
    LIFE,
    game("Generations", as_in_golly, Centring::Golly),
    game("Larger than Life", as_in_golly, Centring::Golly),
    game("Vote for Life", vote, Centring::Golly),
    game("Vote", vote, Centring::Golly),
    game("Rules table", rules_table::translate, Centring::Golly),
    game("Weighted Life", weighted::life, Centring::MCell),
    WEIGHTED_GENERATIONS,
    game("General binary", binary::general, Centring::MCell),
    game("Neumann binary", binary::neumann, Centring::MCell),
    game("Cyclic CA", cyclic, Centring::MCell),
    game("Margolus", margolus, Centring::MCell),
    game("1-D binary", one_row, Centring::MCell),
    game("1-D totalistic", one_row, Centring::MCell),
];

/// Under these, the rule starts with the name of a program that MCell runs.
const PROGRAMS: [&str; 5] =
    ["User DLL", "User DLLs", "Special rules", "Custom rules 1D", "Custom rules 2D"];

/// The game that `#GAME` names, in any letter case.
pub fn find(name: &str, rule: &str) -> Result<Game, Cause> {
    let name = words(opening(name, 40)).collect::<Vec<_>>().join(" ");
    if let Some(game) = GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(&name)) {
        return Ok(*game);
    }
    if !PROGRAMS.iter().any(|program| program.eq_ignore_ascii_case(&name)) {
        return Err(message!("the MCell game \"{0}\" is not supported", name).into());
    }
    if after(rule, "WeightedGen,").is_some() {
        return Ok(WEIGHTED_GENERATIONS);
    }
    let program = opening(rule, 40).split(',').next().unwrap_or_default();
    Err(message!(
        "the MCell game \"{0}\" is not supported: its rule \"{1}\" is a program of its own",
        name,
        program
    )
    .into())
}

fn as_in_golly(rule: &str, _: u8, _: &mut Draft) -> Result<String, Cause> {
    Ok(if rule.is_empty() { "B3/S23" } else { rule }.to_owned())
}

/// Vote lists the counts that make a cell alive, and a cell counts itself.
fn vote(counts: &str, _: u8, _: &mut Draft) -> Result<String, Cause> {
    if counts.is_empty() || !symbols(counts).all(|it| is_digit(it) || it == ',' || it == '/') {
        return Err(unexpected(counts, message!("a rule of digits, like 56789")));
    }
    let listing = |own: u8| -> String {
        let is_alive = |digit: &u8| counts.contains(char::from(digit + own));
        (b'0'..=b'8').filter(is_alive).map(char::from).collect()
    };
    Ok(format!("B{}/S{}", listing(0), listing(1)))
}

fn cyclic(rule: &str, _: u8, _: &mut Draft) -> Result<String, Cause> {
    match after(rule, "R") {
        Some(rest) if rest.contains('/') => Ok(rule.to_owned()),
        _ => Err(unexpected(rule, message!("a rule like R3/T5/C8/NM"))),
    }
}

/// Without its prefix, a totalistic rule would be read as Larger than Life.
fn one_row(rule: &str, _: u8, _: &mut Draft) -> Result<String, Cause> {
    match after(rule, "R") {
        Some(rest) if rest.contains(',') => Ok(format!("1D,{rule}")),
        _ => Err(unexpected(rule, message!("a rule like R2,W6C1E53A8 or R2,C0,M1,S2,B3"))),
    }
}

/// A cell in any state above 1 is a wall.
fn margolus(rule: &str, highest_state: u8, _: &mut Draft) -> Result<String, Cause> {
    match after(rule, "M") {
        Some(rest) if rest.contains(',') && highest_state > 1 => Ok(format!("{rule}Walls")),
        Some(rest) if rest.contains(',') => Ok(rule.to_owned()),
        _ => {
            Err(unexpected(rule, message!("a rule like MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15")))
        }
    }
}
