//! Names and keys for the workbench's commands, and for the dialogs that lead to them.
//!
//! The menus, the key bindings, the keys in tooltips and Help are all drawn from `table`, so a new
//! command is one entry there. A button in `ui/` names its entry by id.

mod entry;
mod help;
mod keys;
mod menus;
mod table;
mod without_menu;

use super::panels::naming;
use super::ui::{Binding, Commands, Help};
use crate::window::prelude::*;
use entry::{Action, Entry, Table};
use lifeforms_workbench::{Notice, Refusal};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let commands = app.global::<Commands>();
    let table = &Rc::new(table::table());
    commands.set_bindings(model_of(bindings(table)));
    app.global::<Help>().set_sections(model_of(help::sections(table)));
    menus::connect(shell, table.clone());

    commands.on_keys_of(handler!(table, move |id| {
        table.find(&id).and_then(Entry::key_label).unwrap_or_default()
    }));
    let for_buttons = table.clone();
    commands.on_run(handler!(shell, move |id| {
        if let Some(entry) = for_buttons.find(&id) {
            run(&shell, entry);
        }
    }));
    let for_keys = table.clone();
    commands.on_key_pressed(handler!(shell, move |id| {
        let id = keys::meant(&id, std::env::consts::OS, can_delete(&shell.workbench()));
        if let Some(entry) = for_keys.find(id).filter(|entry| answers_key(&shell, entry)) {
            run(&shell, entry);
        }
    }));
}

fn can_delete(workbench: &Workbench) -> bool {
    Command::Delete.works_in(workbench.screen()) && workbench.check(&Command::Delete).is_ok()
}

fn answers_key(shell: &Shell, entry: &Entry) -> bool {
    let workbench = shell.workbench();
    entry.works_in_shown_screen(&workbench)
        && match entry.check(&workbench) {
            Ok(()) | Err(Refusal::WrongGame(_)) => true,
            Err(Refusal::NeedsSelection) => entry.asks_for_selection,
            Err(_) => false,
        }
}

fn run(shell: &Rc<Shell>, entry: &Entry) {
    naming::close(shell);
    if !entry.works_in_shown_screen(&shell.workbench()) {
        shell.run_now(Command::Show(Screen::Play));
    }
    if let Action::Window(action) = entry.action {
        return action(shell);
    }
    let Some(command) = entry.command(&shell.workbench()) else { return };
    match shell.try_run(command) {
        Err(Refusal::WrongGame(reason)) => {
            shell.notify(Notice::brief(message!("{0}: {1}.", entry.name, reason)));
        }
        Err(Refusal::NeedsSelection) => shell.notify(Notice::select_first()),
        _ => {}
    }
}

fn bindings(table: &Table) -> impl Iterator<Item = Binding> {
    table.entries().flat_map(|entry| {
        entry.keys.iter().map(|shortcut| Binding {
            command: entry.id.into(),
            shortcut: shortcut.clone(),
            reach: entry.reach,
        })
    })
}

#[cfg(test)]
mod tests;
