//! The rule and the grid of the current layer.

use super::prelude::*;
use crate::board::Board;
use lifeforms_core::{Pattern, Rule, Topology, Worded, World, parse_grid_for, split_rule_and_grid};

pub const CALLS: &[Call] = &[
    action("setrule", &[Text], set_rule),
    query("getrule", &[], |session, _| Ok(session.board().rule_text().into())),
    query("numstates", &[], |session, _| {
        Ok(Value::Integer(session.board().cells.rule().states().into()))
    }),
    query("getwidth", &[], |session, _| {
        Ok(Value::Integer(session.board().cells.topology().size().0.into()))
    }),
    query("getheight", &[], |session, _| {
        Ok(Value::Integer(session.board().cells.topology().size().1.into()))
    }),
];

/// As in Golly, a rule that names no grid brings the infinite plane.
fn set_rule(session: &mut Session, arguments: Arguments) -> Result<(), Fault> {
    let default = session.board().settings.algorithm.default_rule();
    let (name, grid) = split_rule_and_grid(arguments.text(0).trim());
    let name = if name.is_empty() { default } else { name };
    let rule = find(session, name)?;
    let grid = parse_grid_for(&rule, grid)?.unwrap_or(Topology::INFINITE);
    let spelling = spelling_in_golly(name, &rule);
    session.has_form_grid = false;
    take_up(session.board(), rule, grid, spelling);
    Ok(())
}

fn find(session: &Session, name: &str) -> Result<Rule, Fault> {
    // Searches set thousands of rules, so a notation is not kept waiting for the folders.
    if let Some(rule) = Rule::built_in(name) {
        return Ok(rule);
    }
    let found = session.folders.rule_places().cancelled_by(session.cancel()).find(name);
    session.check_running()?;
    let carried = || session.carried_rules.iter().rfind(|rule| rule.to_string() == name).cloned();
    found.or_else(|error| carried().ok_or(error.message().into()))
}

/// The name as it was given, if Golly would give that back where Lifeforms has another.
pub fn spelling_in_golly(name: &str, rule: &Rule) -> Option<String> {
    let is_kept = name == "Life" || name.starts_with("MAP") && rule.states() == 2;
    is_kept.then(|| name.trim_end_matches('=').to_owned())
}

pub fn take_up(board: &mut Board, rule: Rule, grid: Topology, spelling: Option<String>) {
    board.settings.suit(&rule, spelling);
    if (board.cells.rule(), board.cells.topology()) == (&rule, grid) {
        return;
    }
    let old = board.cells.world();
    let cells = clamped(old.pattern(), rule.states());
    let world = World::new(&cells, rule, grid).at_generation(old.generation());
    board.cells.set_world(world);
    board.settings.selection = board.settings.selection.and_then(|it| it.intersection(grid.area()));
}

/// The cells, with any state that a rule of so many lacks lowered to its highest.
pub fn clamped(cells: &Pattern, states: u16) -> Pattern {
    let known = cells.limited_to(states);
    if known.population() == cells.population() {
        return known;
    }
    known.overlaid(&cells.without(&known).in_state((states - 1) as u8))
}
