//! The form beside the board.

use crate::window::dialogs;
use crate::window::prelude::*;
use crate::window::ui::{DropdownItem, Form};
use lifeforms_core::rule;
use lifeforms_core::{GAMES, Game, Rule};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let form = app.global::<Form>();
    let custom_rule = LastShown::new();
    shell.on_change(move |shell| {
        custom_rule.update(custom_rule_of(shell), |rule| {
            let mut items = game_items(rule.as_slice());
            let title = text!("Custom rule…");
            items.push(DropdownItem {
                title,
                has_divider: rule.is_none(),
                ..DropdownItem::default()
            });
            shell.app().global::<Form>().set_games(model_of(items));
        });
        show(shell);
    });

    form.on_game_chosen(handler!(shell, move |index| {
        let index = index as usize;
        match GAMES.get(index) {
            Some(game) => shell.run(Command::ChooseGame(game.rule())),
            None if index == GAMES.len() && custom_rule_of(&shell).is_some() => {}
            None => dialogs::rule::open(&shell),
        }
    }));
    form.on_generations_edited(handler!(shell, move |generations| {
        shell.run_now(Command::SetGenerations(generations.unsigned_abs()));
    }));
}

/// The board's rule, if it is none of the games.
fn custom_rule_of(shell: &Shell) -> Option<Rule> {
    let rule = shell.workbench().board.world().rule().clone();
    place_of(&rule).is_none().then_some(rule)
}

/// A game is still itself with its history on.
fn place_of(rule: &Rule) -> Option<usize> {
    rule::place_among_games(&rule.history_base().unwrap_or(rule.clone()))
}

/// The games in their groups, and then some other rules.
pub fn game_items(custom_rules: &[Rule]) -> Vec<DropdownItem> {
    let mut items: Vec<_> = GAMES.iter().map(game_item).collect();
    if let Some(first_group) = items.iter_mut().find(|item| !item.heading.is_empty()) {
        first_group.has_divider = true;
    }
    let titles = custom_rules.iter().map(phrases::game);
    items.extend(titles.map(|title| DropdownItem { title, ..DropdownItem::default() }));
    if let Some(first_custom) = items.get_mut(GAMES.len()) {
        first_custom.has_divider = true;
    }
    items
}

fn game_item(game: &Game) -> DropdownItem {
    DropdownItem {
        title: translated(game.name),
        note: game.note.map(translated).unwrap_or_default(),
        heading: game.heading.map(translated).unwrap_or_default(),
        has_divider: false,
    }
}

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let form = app.global::<Form>();
    let world = workbench.board.world();
    form.set_game(place_of(world.rule()).unwrap_or(GAMES.len()) as i32);
    form.set_rule_sentence(phrases::rule(world.rule()));
    form.set_wrap(world.topology().wraps());
    form.set_generations(workbench.pace().generations as i32);
    form.set_keep_running(workbench.pace().keep_running);
    form.set_is_running(workbench.is_running());
}
