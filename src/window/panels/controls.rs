//! The form beside the board.

use crate::message::message;
use crate::rule::{self, GAMES};
use crate::window::language::{told, translated};
use crate::window::models::model_of;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{Controls, Words};
use crate::window::{dialogs, phrases};
use crate::workbench::Speed;
use crate::workbench::commands::{start, world};
use slint::ComponentHandle;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let controls = app.global::<Controls>();
    shell.on_change(|shell| show(shell));
    let games = GAMES.iter().map(|game| translated(game.name));
    controls.set_games(model_of(games.chain([told(&message!("Custom…"))])));
    controls.set_last_speed(Speed::LAST_STOP as i32);

    controls.on_game_chosen(handler!(shell, move |index| {
        match GAMES.get(index as usize) {
            Some(game) => shell.act_on_board(|board| world::set_rule(board, game.rule())),
            None => dialogs::rule::open(&shell),
        }
    }));
    controls.on_wrap_toggled(
        handler!(shell, move |wrap| shell.act_on_board(|board| world::set_wrap(board, wrap)))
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

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (controls, words) = (app.global::<Controls>(), app.global::<Words>());
    let world = workbench.board.world();
    let settings = &workbench.settings;
    let speed = Speed::of(settings);
    controls.set_game(rule::place_among_games(world.rule()).unwrap_or(GAMES.len()) as i32);
    controls.set_rule_sentence(phrases::rule(world.rule()));
    controls.set_wrap(world.topology().wraps());
    controls.set_explain(settings.explain);
    controls.set_generations(settings.generations as i32);
    controls.set_keep_running(settings.keep_running);
    controls.set_speed(speed.stop() as f32);
    controls.set_speed_text(phrases::speed(&words, speed));
    controls.set_is_running(workbench.board.playback.is_running());
    controls.set_can_go_back(world.generation() > workbench.board.timeline().first());
    controls.set_can_reset(start::can_reset(&workbench.board));
}
