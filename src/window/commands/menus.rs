//! Draws the menu bar from the table.

use super::command::{ChoiceLook, Command, Menu, Table, next_choice};
use crate::window::desktop::toolkit;
use crate::window::language::told;
use crate::window::models::{LastShown, model_of};
use crate::window::phrases::one_line;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{Commands, MenuColumn, MenuLine, Submenu};
use i_slint_common::MENU_SEPARATOR_PLACEHOLDER_TITLE;
use lifeforms_core::message::{Message, message};
use lifeforms_workbench::Workbench;
use slint::{ComponentHandle, SharedString};
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>, table: Rc<Table>) {
    let for_choices = table.clone();
    shell.app().global::<Commands>().on_choose(handler!(shell, move |id, index| {
        if let Some(command) = for_choices.find(&id) {
            command.choose(&shell, index as usize);
        }
    }));

    let bar =
        if toolkit::has_native_menus(shell.app().window()) { Bar::Native } else { Bar::Drawn };
    let shown = LastShown::new();
    shell.on_change_throttled(move |shell| {
        let items_of = |menu: &Menu| -> Vec<ItemState> {
            let commands = menu.groups.iter().flatten();
            commands.map(|command| ItemState::of(command, &shell.workbench())).collect()
        };
        shown.update(Vec::from_iter(table.menus.iter().map(items_of)), |states| {
            let columns =
                table.menus.iter().zip(states).map(|(menu, items)| column(bar, menu, items));
            shell.app().global::<Commands>().set_menus(model_of(columns));
        });
    });
}

/// Who draws the menus. To Windows and macOS, `&` marks the letter that Alt goes with.
#[derive(Clone, Copy)]
pub enum Bar {
    Drawn,
    Native,
}

impl Bar {
    pub fn item_title(self, name: &Message) -> SharedString {
        let text = one_line(&told(name));
        match self {
            Self::Drawn => text,
            Self::Native => text.replace('&', "&&").into(),
        }
    }

    pub fn menu_title(self, name: &Message) -> SharedString {
        match self {
            Self::Drawn => self.item_title(name),
            Self::Native => slint::format!("&{}", self.item_title(name)),
        }
    }
}

/// All that can change in one item of a menu.
#[derive(PartialEq)]
struct ItemState {
    name: Message,
    is_enabled: bool,
    is_ticked: bool,
    choices: Option<Vec<ChoiceLook>>,
}

impl ItemState {
    fn of(command: &Command, workbench: &Workbench) -> Self {
        let choices = command.choices(workbench);
        let refusal = (command.suits_game)(workbench).err();
        Self {
            is_enabled: refusal.is_none() && (command.is_enabled)(workbench),
            is_ticked: refusal.is_none() && (command.is_ticked)(workbench),
            name: match refusal {
                Some(reason) => message!("{0} ({1})", command.name.clone(), reason),
                None => command.name.clone(),
            },
            choices: choices.map(|choices| choices.into_iter().map(|choice| choice.look).collect()),
        }
    }
}

fn column(bar: Bar, menu: &Menu, states: &[ItemState]) -> MenuColumn {
    let mut above = Vec::new();
    let mut submenus = Vec::new();
    let mut below = Vec::new();
    let mut states = states.iter();
    for group in &menu.groups {
        for (command, state) in group.iter().zip(&mut states) {
            match &state.choices {
                Some(choices) => submenus.push(submenu(bar, command, state, choices)),
                None if submenus.is_empty() => above.push(line(bar, command, state)),
                None => below.push(line(bar, command, state)),
            }
        }
        // Slint leaves out the one that ends a menu.
        let lines = if submenus.is_empty() { &mut above } else { &mut below };
        lines.push(separator());
    }
    MenuColumn {
        title: bar.menu_title(&menu.name),
        above: model_of(above),
        submenus: model_of(submenus),
        below: model_of(below),
    }
}

/// A `for` in a menu repeats one kind of element, and to Slint a separator is an item so titled.
fn separator() -> MenuLine {
    MenuLine { title: MENU_SEPARATOR_PLACEHOLDER_TITLE.into(), ..MenuLine::default() }
}

fn line(bar: Bar, command: &Command, state: &ItemState) -> MenuLine {
    MenuLine {
        command: command.id.into(),
        title: bar.item_title(&state.name),
        shortcut: command.keys.first().cloned().unwrap_or_default(),
        reach: command.reach,
        is_enabled: state.is_enabled,
        is_ticked: state.is_ticked,
    }
}

fn submenu(bar: Bar, command: &Command, state: &ItemState, choices: &[ChoiceLook]) -> Submenu {
    let next = next_choice(choices.iter());
    let lines = choices.iter().enumerate().map(|(index, choice)| {
        let mut line = line(bar, command, state);
        line.title = bar.item_title(&choice.name);
        line.is_ticked = choice.is_ticked;
        if index != next {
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
