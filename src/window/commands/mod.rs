//! Names and keys for the workbench's commands, and for the dialogs that lead to them.
//!
//! The menus, the key bindings, the keys in tooltips and Help are all drawn from `table`, so a new
//! command is one entry there. A button in `ui/` names its entry by id. `keymap` lays the
//! keys that the user has chosen over the table's.

mod entry;
mod help;
mod key_dialogs;
mod keymap;
mod keys;
mod menus;
mod script_keys;
mod scripts;
mod table;
mod without_menu;

use super::panels::naming;
use super::ui::{Binding, Commands};
use crate::window::prelude::*;
use entry::{Action, Entry, Table};
use lifeforms_workbench::{Notice, Refusal};
use std::cell::RefCell;

/// The table with the keys in force. It is made again when those change.
#[derive(Clone)]
struct CurrentTable(Rc<RefCell<Rc<Table>>>);

impl CurrentTable {
    fn get(&self) -> Rc<Table> {
        self.0.borrow().clone()
    }
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let commands = app.global::<Commands>();
    let table = CurrentTable(Rc::new(RefCell::new(Rc::new(table::table()))));
    follow_settings(shell, table.clone());
    menus::connect(shell, table.clone());
    key_dialogs::connect(shell, &table);
    script_keys::connect(shell, table.clone());
    let for_help = table.clone();
    super::dialogs::help::connect(shell, move || help::page(&for_help.get()));

    let for_tips = table.clone();
    commands.on_key_label(move |id, _| {
        for_tips.get().find(&id).and_then(Entry::key_label).unwrap_or_else(|| text!("no key"))
    });
    let for_buttons = table.clone();
    commands.on_run(handler!(shell, move |id| {
        if let Some(entry) = for_buttons.get().find(&id) {
            run(&shell, entry);
        }
    }));
    commands.on_key_pressed(handler!(shell, move |id| {
        let id = keys::meant(&id, std::env::consts::OS, can_delete(&shell.workbench()));
        if let Some(entry) = table.get().find(id).filter(|entry| answers_key(&shell, entry)) {
            run(&shell, entry);
        }
    }));
}

fn follow_settings(shell: &Shell, current: CurrentTable) {
    let (shown, told) = (LastShown::new(), LastSeen::new());
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let settings = &workbench.settings;
        let scripts =
            [&workbench.scripting.folder.scripts, &settings.recent_scripts].map(Vec::clone);
        if !shown.has_changed((settings.keymap, settings.keys.clone(), scripts)) {
            return;
        }
        let mut table = table::table();
        table.without_menu.extend(scripts::entries(&workbench));
        table.faults = summary_of(table.bind(settings.keymap, &settings.keys));
        told.update(table.faults.clone(), |faults| {
            faults.iter().for_each(|it| workbench.notices.post(Notice::error(it.clone())));
        });
        let commands = app.global::<Commands>();
        commands.set_bindings(model_of(bindings(&table)));
        current.0.replace(Rc::new(table));
        commands.set_table_version(commands.get_table_version() + 1);
    });
}

/// The first few faults. The next show once those are mended.
fn summary_of(faults: Vec<Message>) -> Option<Message> {
    let list = faults.into_iter().take(3).reduce(|list, next| message!("{0}; {1}", list, next))?;
    Some(message!("Some keys in settings.toml are not used. {0}.", list))
}

fn can_delete(workbench: &Workbench) -> bool {
    Command::Delete.works_in(workbench.screen()) && workbench.check(&Command::Delete).is_ok()
}

fn answers_key(shell: &Shell, entry: &Entry) -> bool {
    let workbench = shell.workbench();
    entry.works_in_shown_screen(&workbench)
        && match entry.check(&workbench) {
            Ok(()) | Err(Refusal::WrongGame(_) | Refusal::ScriptRunning) => true,
            Err(Refusal::NeedsSelection) => entry.asks_for_selection,
            Err(_) => false,
        }
}

fn run(shell: &Rc<Shell>, entry: &Entry) {
    naming::close(shell);
    if !entry.works_in_shown_screen(&shell.workbench()) {
        shell.run_now(Command::Show(Screen::Play));
    }
    if entry.check(&shell.workbench()) == Err(Refusal::ScriptRunning) {
        return shell.notify(Notice::script_is_running());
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
            command: entry.id.clone(),
            shortcut: shortcut.clone(),
            reach: entry.reach_of(shortcut),
        })
    })
}

#[cfg(test)]
mod tests;
