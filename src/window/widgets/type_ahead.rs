//! Typing in a list picks from it, and the arrow keys pass over what it does not offer.

use super::pattern_rows;
use crate::window::prelude::*;
use crate::window::ui::{
    DropdownFinder, DropdownItem, GameGallery, PatternFinder, ShelfFinder, ShelfKind, ShelfRow,
};
use lifeforms_analysis::classics;
use lifeforms_core::{GAMES, folded};
use slint::Model;
use std::collections::HashMap;

pub fn connect(shell: &Shell) {
    let app = shell.app();
    let dropdowns = app.global::<DropdownFinder>();
    dropdowns.on_find(|items, current, typed, is_open| {
        let title = |item: DropdownItem| match item.opens_dialog && !is_open {
            true => SharedString::new(),
            false => item.title,
        };
        find(items.iter().map(title), current, &typed)
    });
    dropdowns.on_next(|items, from, step, current, is_open| {
        let items_on = (1..)
            .map(|steps| from + steps * step)
            .map_while(|index| Some((index, items.row_data(usize::try_from(index).ok()?)?)));
        let mut shown = items_on.filter(|(index, item)| !item.is_tucked_away || *index == current);
        shown.find(|(_, item)| is_open || !item.opens_dialog).map_or(from, |(index, _)| index)
    });
    app.global::<GameGallery>().on_find(|cards, current, typed| {
        find(cards.iter().map(|card| card.title), current, &typed)
    });
    app.global::<PatternFinder>()
        .on_find(|rows, current, typed| find(pattern_rows::titles_of(&rows), current, &typed));
    app.global::<ShelfFinder>().on_find(|rows, current, typed| {
        let title = |row: ShelfRow| match row.kind {
            ShelfKind::Shelf | ShelfKind::Folder => row.title,
            ShelfKind::Heading | ShelfKind::AddFolder => SharedString::new(),
        };
        find(rows.iter().map(title), current, &typed)
    });
}

/// The first title that begins as typed, or else has a word that does. With none, `current` stays.
///
/// One letter, typed again and again, goes round the titles that begin with it.
fn find(titles: impl IntoIterator<Item = SharedString>, current: i32, typed: &str) -> i32 {
    let titles = Vec::from_iter(titles);
    let in_english = || {
        let english = english_names();
        place_among(
            titles.iter().map(|it| english.get(it).copied().unwrap_or_default()),
            current,
            typed,
        )
    };
    place_among(titles.iter().map(SharedString::as_str), current, typed)
        .or_else(in_english)
        .map_or(current, |at| at as i32)
}

/// Those of the games and the classics, by their translations. A list takes no input method's text.
fn english_names() -> HashMap<SharedString, &'static str> {
    let games = GAMES.iter().map(|game| game.name);
    let names = classics().iter().map(|classic| classic.name.as_str()).chain(games);
    names.map(|name| (translated(name), name)).collect()
}

fn place_among<'a>(
    titles: impl Iterator<Item = &'a str>,
    current: i32,
    typed: &str,
) -> Option<usize> {
    let titles = Vec::from_iter(titles.map(folded));
    let typed = folded(typed);
    let initial = &typed[..typed.ceil_char_boundary(1)];
    let search = |first: usize, fits: &dyn Fn(&str) -> bool| {
        (first..titles.len()).chain(0..first.min(titles.len())).find(|&at| fits(&titles[at]))
    };
    let next = usize::try_from(current + 1).unwrap_or(0);
    let is_one_letter = typed.chars().all(|letter| initial.starts_with(letter));
    search(if typed == initial { next } else { 0 }, &|title| title.starts_with(&typed))
        .or_else(|| search(next, &|title| is_one_letter && title.starts_with(initial)))
        .or_else(|| search(0, &|title| title.contains(&format!(" {typed}"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_finds_a_title_by_its_start_or_by_a_word() {
        let titles = ["Life", "High Life", "Life Without Death", "WireWorld", "Langton's Ant"];
        for (current, typed, expected) in [
            (0, "wIRE", 3),
            (0, "l", 2),
            (2, "li", 0),
            (2, "ll", 4),
            (4, "lll", 0),
            (0, "life w", 2),
            (0, "ant", 4),
            (1, "zebra", 1),
            (-1, "l", 0),
        ] {
            assert_eq!(find(titles.map(Into::into), current, typed), expected, "{typed}");
        }
    }
}
