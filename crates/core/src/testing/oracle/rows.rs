//! The naive automaton for rules of one row, which it reads from their printed form.

use super::Grid;
use crate::testing::{Cells, cells_of, pattern_of};
use crate::{Point, World};

/// The state below the middle of a window of cells.
fn state_below(spelling: &str, window: &[u8]) -> u8 {
    let digits: String = window.iter().map(|&state| if state == 1 { '1' } else { '0' }).collect();
    let index = || usize::from_str_radix(&digits, 2).unwrap();
    if let Some(number) = spelling.strip_prefix("Rule ") {
        return number.parse::<u8>().unwrap() >> index() & 1;
    }
    if let Some((_, code)) = spelling.split_once('W') {
        let digit = code.chars().rev().nth(index() / 4).unwrap().to_digit(16).unwrap();
        return (digit >> (index() % 4) & 1) as u8;
    }
    let parts: Vec<&str> = spelling.split(',').collect();
    let own = window[window.len() / 2];
    let count = digits.matches('1').count() - usize::from(own == 1 && parts[3] == "M0");
    let lists = |letter: char| parts.contains(&format!("{letter}{count}").as_str());
    match own {
        0 => lists('B').into(),
        1 if lists('S') => 1,
        _ if u16::from(own) + 1 < parts[2][1..].parse().unwrap() => own + 1,
        _ => 0,
    }
}

pub fn advance(world: &World, grid: &Grid, generations: u64) -> World {
    let spelling = world.rule.to_string();
    let range = i64::from(world.rule.definition().range());
    let area = world.topology.area();
    let is_endless = grid.across.length == 0;
    let next_background = |background: u8| match is_endless {
        true => state_below(&spelling, &vec![background; 2 * range as usize + 1]),
        false => 0,
    };
    let mut background = (0..world.generation).fold(0, |state, _| next_background(state));
    let mut cells = cells_of(&world.pattern);
    let top = if grid.down.length == 0 { 0 } else { area.y };
    let lowest = |cells: &Cells| cells.keys().map(|cell| cell.y).max();
    let mut y = lowest(&cells).map_or(top, |y| y + i64::from(world.ends_in_empty_row));
    for _ in 0..generations {
        let in_row: Vec<i64> = cells.keys().filter(|cell| cell.y == y).map(|cell| cell.x).collect();
        let columns = match (in_row.first(), in_row.last()) {
            _ if !is_endless => area.x..area.right(),
            (Some(first), Some(last)) => first - range..last + range + 1,
            _ => 0..0,
        };
        let state_at = |x| {
            let cell = grid.cell_at(Point::new(x, y));
            cell.and_then(|cell| cells.get(&cell)).unwrap_or(&0) ^ background
        };
        let below =
            |x: i64| state_below(&spelling, &Vec::from_iter((x - range..=x + range).map(state_at)));
        let far_below = next_background(background);
        let row = columns.map(|x| (Point::new(x, y + 1), below(x) ^ far_below));
        let row: Cells = row.filter(|&(_, state)| state != 0).collect();
        background = far_below;
        if in_row.is_empty() && row.is_empty() {
            continue;
        }
        cells.extend(row);
        if y + 1 < area.bottom() {
            y += 1;
        } else {
            let moved = cells.into_iter().map(|(cell, state)| (cell - Point::new(0, 1), state));
            cells = moved.filter(|(cell, _)| cell.y >= area.y).collect();
        }
    }
    World {
        pattern: pattern_of(&cells),
        generation: world.generation + generations,
        ends_in_empty_row: lowest(&cells).is_some_and(|lowest| lowest < y),
        ..world.clone()
    }
}
