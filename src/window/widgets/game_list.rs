//! The list that a game is chosen from: a few games, and a way to the gallery of them all.
//!
//! Every game has an item, at its place in `GAMES`. One that is not featured is tucked away, so it
//! shows only while it is chosen or typed for.

use crate::window::prelude::*;
use crate::window::ui::DropdownItem;
use lifeforms_core::{GAMES, Game, Rule, game_name, rule};

/// The games, some other rules, and "More games…".
pub fn items(custom_rules: &[Rule]) -> Vec<DropdownItem> {
    let mut items: Vec<_> = GAMES.iter().map(game_item).collect();
    if let Some(first_group) = GAMES.iter().position(|game| game.heading.is_some()) {
        items[first_group].has_divider = true;
    }
    let titles = custom_rules.iter().map(|rule| localised(&game_name(rule)));
    items.extend(titles.map(|title| DropdownItem { title, ..DropdownItem::default() }));
    items.push(DropdownItem { has_divider: true, ..dialog_item(text!("More games…")) });
    items
}

/// The rule of one of the `items`. "More games…" has none.
pub fn rule_at(index: usize, custom_rules: &[Rule]) -> Option<Rule> {
    match GAMES.get(index) {
        Some(game) => Some(game.rule()),
        None => custom_rules.get(index - GAMES.len()).cloned(),
    }
}

/// A rule's place in `GAMES`. A game is still itself with its history on, and Lenia with other numbers.
pub fn place_of(rule: &Rule) -> Option<usize> {
    if rule.lenia().is_some() {
        return GAMES.iter().position(|game| game.name == "Lenia");
    }
    rule::place_among_games(&rule.history_base().unwrap_or(rule.clone()))
}

fn game_item(game: &Game) -> DropdownItem {
    DropdownItem {
        title: translated(game.name),
        note: game.note.map(translated).unwrap_or_default(),
        is_tucked_away: !game.is_featured,
        ..DropdownItem::default()
    }
}
