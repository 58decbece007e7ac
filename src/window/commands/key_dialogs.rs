//! The list of every command with its keys, and the dialog that gives one another key.

use super::entry::{Entry, Table};
use super::keymap::FIXED_COMMAND;
use super::{CurrentTable, keys};
use crate::window::dialogs::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, KeyEditor, KeyRow};
use lifeforms_core::folded;
use slint::{Keys, VecModel};
use std::cell::RefCell;

/// The entry whose key is being asked for, and the key that has been pressed for it.
type Asked = RefCell<Option<(SharedString, Option<Keys>)>>;

pub fn open(shell: &Rc<Shell>) {
    let app = shell.app();
    app.global::<KeyEditor>().set_search(SharedString::new());
    app.global::<KeyEditor>().set_current(0);
    modal::show(shell, DialogKind::Keys);
    shell.refresh();
}

pub fn connect(shell: &Rc<Shell>, table: &CurrentTable) {
    let app = shell.app();
    let editor = app.global::<KeyEditor>();
    let rows = Rc::new(VecModel::default());
    editor.set_rows(rows.clone().into());
    let asked = Rc::new(Asked::default());

    editor.on_searched(handler!(shell, move || shell.refresh()));
    let (current, chosen) = (table.clone(), asked.clone());
    editor.on_chosen(handler!(shell, move |id| ask(&shell, current.get(), id, &chosen)));
    let pressed = asked.clone();
    editor.on_pressed(handler!(shell, move |text, held| {
        let Some(keys) = keys::of_event(&text, &held) else { return };
        if let Some((_, slot)) = &mut *pressed.borrow_mut() {
            *slot = Some(keys);
        }
        modal::check(&shell);
    }));
    let replace_keys = |keys: Option<Vec<String>>| {
        let asked = asked.clone();
        handler!(shell, move || {
            let Some((id, _)) = asked.borrow().clone() else { return };
            shell.app().global::<Dialogs>().invoke_closed();
            shell.run(Command::SetKeys { name: id.into(), keys: keys.clone() });
        })
    };
    editor.on_removed(replace_keys(Some(Vec::new())));
    editor.on_restored(replace_keys(None));

    let table = table.clone();
    shell.on_change(move |shell| {
        let app = shell.app();
        let dialogs = app.global::<Dialogs>();
        if dialogs.get_shown() == DialogKind::None && asked.take().is_some() {
            modal::show(shell, DialogKind::Keys);
        }
        if dialogs.get_shown() == DialogKind::Keys {
            let editor = app.global::<KeyEditor>();
            let table = table.get();
            editor.set_is_golly(shell.workbench().is_on(&Command::ToggleGollyKeys));
            editor.set_faults(table.faults.as_ref().map(localised).unwrap_or_default());
            update_rows(&rows, list(&table, &shell.workbench(), &editor.get_search()));
        }
    });
}

fn list(table: &Table, workbench: &Workbench, search: &str) -> Vec<KeyRow> {
    let search = folded(search.trim());
    let is_found = |row: &KeyRow| {
        [&row.name, &row.command, &row.keys].iter().any(|it| folded(it).contains(&search))
    };
    let entries = table.entries().filter(|entry| entry.id != FIXED_COMMAND);
    entries.map(|entry| row(entry, workbench)).filter(is_found).collect()
}

fn row(entry: &Entry, workbench: &Workbench) -> KeyRow {
    KeyRow {
        command: entry.id.clone(),
        name: one_line(&localised(&entry.name)),
        keys: entry.all_key_labels(),
        is_own: workbench.settings.keys.has(&entry.id),
    }
}

fn ask(shell: &Rc<Shell>, table: Rc<Table>, id: SharedString, asked: &Rc<Asked>) {
    let app = shell.app();
    app.global::<KeyEditor>().set_keeps_others(false);
    asked.replace(Some((id, None)));
    let asked = asked.clone();
    modal::open(shell, DialogKind::Key, move |shell| {
        let app = shell.app();
        let editor = app.global::<KeyEditor>();
        let Some((id, new)) = asked.borrow().clone() else { return Err(SharedString::new()) };
        let row = table.find(&id).map(|entry| row(entry, &shell.workbench()));
        editor.set_asked(row.unwrap_or_default());
        editor.set_new_key(new.as_ref().map(keys::label).unwrap_or_default());
        read(shell, &table, &id, &new.ok_or_else(SharedString::new)?)
    });
}

fn read(shell: &Shell, table: &Table, id: &str, new: &Keys) -> Result<Answer, SharedString> {
    table.check_free(new).map_err(|cause| sentence(&cause))?;
    let kept = |entry: &Entry| -> Vec<String> {
        let kept = entry.keys.iter().filter_map(|keys| keys::without(keys, new));
        kept.map(|keys| keys::written(&keys)).collect()
    };
    let mut commands = Vec::new();
    let owner = table.owner_of(new).filter(|owner| owner.id != id);
    // A keymap's key only gives way, and comes back when it is free again.
    if let Some(owner) = owner.filter(|owner| shell.workbench().settings.keys.has(&owner.id)) {
        commands.push(Command::SetKeys { name: owner.id.to_string(), keys: Some(kept(owner)) });
    }
    let mut written = vec![keys::written(new)];
    if shell.app().global::<KeyEditor>().get_keeps_others() {
        written.extend(table.find(id).map(kept).unwrap_or_default());
    }
    commands.push(Command::SetKeys { name: id.into(), keys: Some(written) });
    let label = keys::label(new).to_string();
    let remark = match owner {
        Some(owner) => {
            text!("{0} is in use for “{1}”, which would lose it.", label, owner.name)
        }
        None => SharedString::new(),
    };
    let on_accept = |shell: &Rc<Shell>| commands.into_iter().for_each(|it| shell.run(it));
    Ok(Answer { remark, on_accept: Box::new(on_accept) })
}
