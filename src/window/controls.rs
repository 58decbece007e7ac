//! The form beside the board.

use super::shell::{Shell, handler};
use super::ui::{Controls, Words};
use super::{dialogs, phrases};
use crate::rule::{self, GAMES};
use crate::workbench::Speed;
use slint::{ComponentHandle, Model, ModelRc, VecModel};
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let controls = app.global::<Controls>();
    let words = app.global::<Words>();
    let names: VecModel<_> = words.get_games().iter().chain([words.invoke_custom_game()]).collect();
    controls.set_games(ModelRc::new(names));
    controls.set_last_speed(Speed::LAST_STOP as i32);

    controls.on_game_chosen(handler!(shell, move |index| {
        match GAMES.get(index as usize) {
            Some(game) => shell.act(|workbench| workbench.set_rule(game.rule())),
            None => dialogs::ask_for_rule(&shell),
        }
    }));
    controls.on_wrap_toggled(
        handler!(shell, move |wrap| shell.act(|workbench| workbench.set_wrap(wrap)))
    );
    controls.on_generations_edited(handler!(shell, move |generations| {
        shell.act_now(|workbench| {
            workbench.settings.generations = generations.clamp(1, 1000) as u32
        });
    }));
    controls.on_keep_running_toggled(
        handler!(shell, move |keep| shell.act(|workbench| workbench.set_keep_running(keep)))
    );
    controls.on_speed_changed(handler!(shell, move |stop| {
        shell.act_now(|workbench| workbench.set_speed(Speed::at_stop(stop as usize)));
    }));
}

pub fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (controls, words) = (app.global::<Controls>(), app.global::<Words>());
    let (world, settings, speed) = (workbench.world(), &workbench.settings, workbench.speed());
    controls.set_game(rule::place_among_games(world.rule()).unwrap_or(GAMES.len()) as i32);
    controls.set_rule_sentence(phrases::rule(&words, world.rule()));
    controls.set_wrap(world.topology().wraps());
    controls.set_has_edges(!world.topology().is_infinite());
    controls.set_explain(settings.explain);
    controls.set_generations(settings.generations as i32);
    controls.set_keep_running(settings.keep_running);
    controls.set_speed(speed.stop() as f32);
    controls.set_speed_text(phrases::speed(&words, speed));
    controls.set_is_running(workbench.is_running());
    controls.set_can_go_back(workbench.can_go_back());
}
