//! The form beside the board.

use crate::window::dialogs;
use crate::window::prelude::*;
use crate::window::ui::{DropdownItem, Form};
use crate::window::widgets::game_list;
use lifeforms_core::{GAMES, Rule};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let form = app.global::<Form>();
    let custom_rule = LastShown::new();
    shell.on_change(move |shell| {
        custom_rule.update((custom_rule_of(shell), note_on_editor(shell)), |(rule, note)| {
            let mut items = game_list::items(rule.as_slice());
            items.push(DropdownItem { note: note.clone(), ..dialog_item(text!("Custom rule…")) });
            shell.app().global::<Form>().set_games(model_of(items));
        });
        show(shell);
    });

    form.on_game_chosen(handler!(shell, move |index| {
        let index = index as usize;
        let custom_rule = custom_rule_of(&shell);
        let present = shell.workbench().board.world().rule().clone();
        match game_list::rule_at(index, custom_rule.as_slice()) {
            Some(rule) if rule == present => {}
            Some(rule) => shell.run(Command::ChooseGame(rule)),
            None if index == GAMES.len() + custom_rule.as_slice().len() => {
                dialogs::games::open(&shell, &present, Command::ChooseGame);
            }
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
    game_list::place_of(&rule).is_none().then_some(rule)
}

/// What the rule dialog has for this game, where nobody would think to look.
fn note_on_editor(shell: &Shell) -> SharedString {
    let rule = shell.workbench().board.world().rule().clone();
    if rule.row_rule().is_some() {
        text!("Pick any of the 256 by its picture.")
    } else if rule.ants().is_some() {
        text!("Click together an ant of your own.")
    } else {
        SharedString::new()
    }
}

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let form = app.global::<Form>();
    let world = workbench.board.world();
    form.set_game(game_list::place_of(world.rule()).unwrap_or(GAMES.len()) as i32);
    form.set_rule_sentence(if world.has_living_background() {
        text!("An endless row would fill, so cells show where it differs.")
    } else {
        phrases::rule(world.rule())
    });
    form.set_wrap(world.topology().wraps());
    form.set_generations(workbench.pace().generations as i32);
    form.set_keep_running(workbench.pace().keep_running);
    form.set_is_running(workbench.is_running());
}
