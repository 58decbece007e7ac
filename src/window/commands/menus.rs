//! Draws the menu bar from the table.

use super::entry::{Action, Entry, Menu, Table, next_choice};
use super::keys;
use super::{CurrentTable, scripts};
use crate::window::desktop::toolkit;
use crate::window::prelude::*;
use crate::window::ui::{Commands, MenuColumn, MenuLine, Submenu};
use i_slint_common::MENU_SEPARATOR_PLACEHOLDER_TITLE;
use lifeforms_workbench::Refusal;
use slint::{Timer, TimerMode};
use std::time::Duration;

/// How often an open menu is looked at, since nothing tells when it closes.
const WATCH: Duration = Duration::from_millis(100);

pub fn connect(shell: &Rc<Shell>, table: CurrentTable) {
    let note_lack = shell.timer_callback(|shell| {
        shell.lacks_file_dialogs.set(true);
        shell.refresh();
    });
    shell.desktop.if_no_file_dialogs(Box::new(note_lack));

    let for_choices = table.clone();
    shell.app().global::<Commands>().on_choose(handler!(shell, move |id, index| {
        let table = for_choices.get();
        let Some(Action::Submenu(list)) = table.find(&id).map(|entry| &entry.action) else {
            return;
        };
        let choice = list(&shell.workbench()).into_iter().nth(index as usize);
        if let Some((_, command)) = choice {
            shell.run(command);
        }
    }));

    let bar =
        if toolkit::has_native_menus(shell.app().window()) { Bar::Native } else { Bar::Drawn };
    shell.app().global::<Commands>().on_is_menu_open(handler!(shell, move || is_open(&shell)));
    let (shown, watch) = (LastShown::new(), Timer::default());
    shell.on_change_throttled(move |shell| {
        // Slint ignores a menu that has changed while open.
        if is_open(shell) {
            return watch.start(TimerMode::SingleShot, WATCH, shell.timer_callback(Shell::refresh));
        }
        let items_of = |menu: &Menu| -> Option<Vec<ItemState>> {
            let entries = menu.groups.iter().flatten();
            (menu.is_shown)(shell).then(|| entries.map(|it| ItemState::of(it, shell)).collect())
        };
        let table = table.get();
        let version = shell.app().global::<Commands>().get_table_version();
        shown.update((version, Vec::from_iter(table.menus.iter().map(items_of))), |(_, states)| {
            let menus = table.menus.iter().zip(states);
            let columns =
                menus.filter_map(|(menu, items)| Some(column(bar, &table, menu, items.as_ref()?)));
            shell.app().global::<Commands>().set_menus(model_of(columns));
        });
    });
}

fn is_open(shell: &Shell) -> bool {
    !toolkit::open_menus(shell.app().window()).is_empty()
}

/// Who draws the menus. To Windows and macOS, `&` marks the letter that Alt goes with.
#[derive(Clone, Copy)]
pub enum Bar {
    Drawn,
    Native,
}

impl Bar {
    pub fn item_title(self, name: &Message) -> SharedString {
        let text = one_line(&localised(name));
        match self {
            Self::Drawn => text,
            Self::Native => text.replace('&', "&&").into(),
        }
    }

    /// A title in a script that no key types is given its English initial, in brackets.
    pub fn menu_title(self, name: &Message) -> SharedString {
        let mut title = self.item_title(name);
        let has_letter = title[mnemonic_place(&title)..].starts_with(char::is_uppercase);
        if !has_letter && let Some(initial) = name.to_string().chars().next() {
            title = slint::format!("{title}({initial})");
        }
        let (before, rest) = title.split_at(mnemonic_place(&title));
        match self {
            Self::Drawn => title.clone(),
            Self::Native => slint::format!("{before}&{rest}"),
        }
    }
}

/// Where a title has the letter that opens its menu: first, or in brackets at the end, as in 文件(F).
fn mnemonic_place(title: &str) -> usize {
    let bracketed = title.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    bracketed.filter(|(_, letter)| letter.len() == 1).map_or(0, |(name, _)| name.len() + 1)
}

/// The letter of a menu's title, unless a command has it with Alt, and then the English one.
fn letters_of(menu: &Menu, table: &Table) -> SharedString {
    let title = localised(&menu.name);
    let is_free =
        |&letter: &char| keys::with_alt(letter).is_none_or(|it| table.owner_of(&it).is_none());
    let own = title[mnemonic_place(&title)..].chars().next().filter(is_free);
    String::from_iter(own.into_iter().chain(menu.english_initial())).to_lowercase().into()
}

/// All that can change in one item of a menu.
#[derive(PartialEq)]
struct ItemState {
    name: Message,
    is_listed: bool,
    is_enabled: bool,
    is_ticked: bool,
    choices: Option<Vec<ChoiceState>>,
}

#[derive(PartialEq)]
struct ChoiceState {
    name: Message,
    is_ticked: bool,
    /// A script has an entry of its own, whose key is shown beside it.
    entry_id: Option<String>,
}

impl ItemState {
    fn of(entry: &Entry, shell: &Shell) -> Self {
        let workbench = &*shell.workbench();
        let availability = entry.check(workbench);
        let look = |(name, command)| ChoiceState {
            name,
            is_ticked: workbench.is_on(&command),
            entry_id: scripts::id_of(&command, workbench),
        };
        // Elsewhere an item turns to Play first. Here the user would take it to be for the challenge.
        let is_barred =
            workbench.screen() == Screen::Challenge && !entry.works_in_shown_screen(workbench);
        Self {
            is_listed: (entry.is_listed)(shell),
            is_enabled: availability.is_ok() && !is_barred,
            is_ticked: availability.is_ok()
                && matches!(&entry.action, Action::Command(it) if workbench.is_on(it)),
            name: match availability {
                Err(Refusal::WrongGame(games)) => message!("{0} ({1})", entry.name.clone(), games),
                _ => entry.name.clone(),
            },
            choices: match entry.action {
                Action::Submenu(list) => Some(list(workbench).into_iter().map(look).collect()),
                _ => None,
            },
        }
    }
}

fn column(bar: Bar, table: &Table, menu: &Menu, states: &[ItemState]) -> MenuColumn {
    let mut above = Vec::new();
    let mut submenus = Vec::new();
    let mut below = Vec::new();
    let mut states = states.iter();
    for group in &menu.groups {
        for (entry, state) in group.iter().zip(&mut states).filter(|(_, state)| state.is_listed) {
            match &state.choices {
                Some(choices) => submenus.push(submenu(bar, table, entry, state, choices)),
                None if submenus.is_empty() => above.push(line(bar, entry, state)),
                None => below.push(line(bar, entry, state)),
            }
        }
        // Slint leaves out the one that ends a menu.
        let lines = if submenus.is_empty() { &mut above } else { &mut below };
        lines.push(separator());
    }
    MenuColumn {
        title: bar.menu_title(&menu.name),
        letters: letters_of(menu, table),
        above: model_of(above),
        submenus: model_of(submenus),
        below: model_of(below),
    }
}

/// A `for` in a menu repeats one kind of element, and to Slint a separator is an item so titled.
fn separator() -> MenuLine {
    MenuLine { title: MENU_SEPARATOR_PLACEHOLDER_TITLE.into(), ..MenuLine::default() }
}

fn line(bar: Bar, entry: &Entry, state: &ItemState) -> MenuLine {
    let shortcut = entry.keys.first();
    MenuLine {
        command: entry.id.clone(),
        title: bar.item_title(&state.name),
        shortcut: shortcut.cloned().unwrap_or_default(),
        reach: shortcut.map_or(entry.reach, |keys| entry.reach_of(keys)),
        is_enabled: state.is_enabled,
        is_ticked: state.is_ticked,
    }
}

fn submenu(
    bar: Bar,
    table: &Table,
    entry: &Entry,
    state: &ItemState,
    choices: &[ChoiceState],
) -> Submenu {
    let next = next_choice(choices.iter().map(|choice| choice.is_ticked));
    let lines = choices.iter().enumerate().map(|(index, choice)| {
        let own_entry = choice.entry_id.as_ref().and_then(|id| table.find(id));
        let own_entry = own_entry.filter(|own| !own.keys.is_empty());
        let mut line = line(bar, own_entry.unwrap_or(entry), state);
        line.command = entry.id.clone();
        line.title = bar.item_title(&choice.name);
        line.is_ticked = choice.is_ticked;
        if index != next && own_entry.is_none() {
            line.shortcut = slint::Keys::default();
        }
        line
    });
    Submenu {
        title: bar.item_title(&state.name),
        is_enabled: state.is_enabled && !choices.is_empty(),
        choices: model_of(lines),
    }
}
