//! Discover: the choice of a search and of its game.

mod backwards;
mod hunt;
mod order;
mod replay;

use crate::window::dialogs::games;
use crate::window::prelude::*;
use crate::window::ui::{self};
use crate::window::widgets::game_list;
use lifeforms_core::rule;
use lifeforms_core::{GAMES, Rule};
use lifeforms_workbench::discover::SearchKind;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<ui::Discover>();
    let listed = LastShown::new();
    shell.on_change(move |shell| {
        if !shell.shows(Screen::Discover) {
            return;
        }
        listed.update(custom_rule(shell), |rule| {
            shell
                .app()
                .global::<ui::Discover>()
                .set_games(model_of(game_list::items(rule.as_slice())));
        });
        show(shell);
    });
    view.on_search_chosen(handler!(shell, move |search| {
        let search = match search {
            ui::Search::Backwards => SearchKind::Backwards,
            ui::Search::Soups => SearchKind::Soups,
            ui::Search::Order => SearchKind::Order,
        };
        shell.run_now(Command::ChooseSearch(search));
    }));
    view.on_game_chosen(handler!(shell, move |index| {
        if let Some(rule) = game_list::rule_at(index as usize, custom_rule(&shell).as_slice()) {
            return shell.run_now(Command::SetSearchRule(rule));
        }
        let present = shell.workbench().discover.rule();
        games::open(&shell, &present, Command::SetSearchRule);
    }));
    backwards::connect(shell);
    hunt::connect(shell);
    order::connect(shell);
    replay::connect(shell);
}

fn is_shown(shell: &Shell, search: SearchKind) -> bool {
    shell.shows(Screen::Discover) && shell.workbench().discover.search() == search
}

/// Play's rule, if it is none of the games.
fn custom_rule(shell: &Shell) -> Option<Rule> {
    let rule = shell.workbench().discover.rule_in_play();
    rule::place_among_games(&rule).is_none().then_some(rule)
}

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let view = app.global::<ui::Discover>();
    let rule = workbench.discover.rule();
    view.set_search(match workbench.discover.search() {
        SearchKind::Backwards => ui::Search::Backwards,
        SearchKind::Soups => ui::Search::Soups,
        SearchKind::Order => ui::Search::Order,
    });
    view.set_game(rule::place_among_games(&rule).unwrap_or(GAMES.len()) as i32);
    view.set_needs_another_game(workbench.discover.needs_another_game());
    view.set_rule_sentence(phrases::rule(&rule));
}
