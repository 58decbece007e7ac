//! All that a menu, a button or a key can ask for.
//!
//! `table` gathers the commands. The menus, the key bindings, the keys in tooltips and Help are all
//! drawn from it, so a new command is one entry there. A button in `ui/` names its command by id.

mod actions;
mod command;
mod help;
mod keys;
mod menus;
mod routing;
mod selection_menu;
mod submenus;
mod table;
mod without_menu;

use super::models::model_of;
use super::panels::naming;
use super::shell::{Shell, handler};
use super::ui::{Binding, Commands, Help, Reach, View};
use super::views;
use command::{Command, Table};
use lifeforms_workbench::Notice;
use slint::ComponentHandle;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let commands = app.global::<Commands>();
    let table = &Rc::new(table::table());
    commands.set_bindings(model_of(bindings(table)));
    app.global::<Help>().set_sections(model_of(help::sections(table)));
    menus::connect(shell, table.clone());

    commands.on_keys_of(handler!(table, move |id| {
        table.find(&id).and_then(|command| command.key_label()).unwrap_or_default()
    }));
    let for_buttons = table.clone();
    commands.on_run(handler!(shell, move |id| {
        if let Some(command) = for_buttons.find(&id) {
            run(&shell, command);
        }
    }));
    let for_keys = table.clone();
    commands.on_key_pressed(handler!(shell, move |id| {
        let Some(command) = for_keys.find(&id) else { return };
        if command.answers_key(&shell.workbench()) && !needs_play(&shell, command) {
            run(&shell, command);
        }
    }));
}

fn run(shell: &Rc<Shell>, command: &Command) {
    naming::close(shell);
    // A menu can give a command for the board while another view hides it.
    if needs_play(shell, command) {
        views::show(shell, View::Play);
    }
    let refusal = (command.suits_game)(&shell.workbench());
    match refusal {
        Ok(()) => command.run(shell),
        Err(reason) => {
            let notice = Notice::Unavailable { command: command.name.clone(), reason };
            shell.act_now(|workbench| workbench.notices.post(notice));
        }
    }
}

fn needs_play(shell: &Shell, command: &Command) -> bool {
    let is_for_board = matches!(command.reach, Reach::Board | Reach::AfterList);
    is_for_board && !routing::works_in(views::shown(shell), command.id)
}

fn bindings(table: &Table) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for command in table.commands() {
        for shortcut in &command.keys {
            bindings.push(Binding {
                command: command.id.into(),
                shortcut: shortcut.clone(),
                reach: command.reach,
            });
        }
    }
    bindings
}

#[cfg(test)]
mod tests;
