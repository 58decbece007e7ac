//! Draws the menu bar from the table.

use super::command::{ChoiceLook, Command, Menu, Table, next_choice};
use crate::render::Palette;
use crate::window::language::told;
use crate::window::models::{LastShown, image_of, model_of};
use crate::window::phrases::one_line;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{Commands, MenuColumn, MenuLine, Submenu};
use crate::workbench::Workbench;
use i_slint_common::MENU_SEPARATOR_PLACEHOLDER_TITLE;
use slint::ComponentHandle;
use std::rc::Rc;

/// An icon's side in logical pixels.
const ICON: f32 = 20.0;

pub fn connect(shell: &Rc<Shell>, table: Rc<Table>) {
    let for_choices = table.clone();
    shell.app().global::<Commands>().on_choose(handler!(shell, move |id, index| {
        if let Some(command) = for_choices.find(&id) {
            command.choose(&shell, index as usize);
        }
    }));

    let shown = LastShown::new();
    shell.on_change(move |shell| {
        shown.update(BarState::of(&table, shell), |state| {
            let menus = table.menus.iter().zip(&state.menus);
            let columns = menus.map(|(menu, items)| column(menu, items, state.icons));
            shell.app().global::<Commands>().set_menus(model_of(columns));
        });
    });
}

/// All that can change in the menus.
#[derive(PartialEq)]
struct BarState {
    /// For each menu, its commands in order.
    menus: Vec<Vec<ItemState>>,
    icons: IconStyle,
}

#[derive(PartialEq)]
struct ItemState {
    is_enabled: bool,
    is_ticked: bool,
    choices: Option<Vec<ChoiceLook>>,
}

#[derive(Clone, Copy, PartialEq)]
struct IconStyle {
    palette: Palette,
    /// In physical pixels.
    side: usize,
}

impl BarState {
    fn of(table: &Table, shell: &Shell) -> Self {
        let workbench = shell.workbench();
        let items_of = |menu: &Menu| {
            menu.groups.iter().flatten().map(|command| ItemState::of(command, &workbench)).collect()
        };
        let side = (ICON * shell.app().window().scale_factor()).round() as usize;
        Self {
            menus: table.menus.iter().map(items_of).collect(),
            icons: IconStyle { palette: shell.palette(), side },
        }
    }
}

impl ItemState {
    fn of(command: &Command, workbench: &Workbench) -> Self {
        let choices = command.choices(workbench);
        Self {
            is_enabled: (command.is_enabled)(workbench),
            is_ticked: (command.is_ticked)(workbench),
            choices: choices.map(|choices| choices.into_iter().map(|choice| choice.look).collect()),
        }
    }
}

fn column(menu: &Menu, states: &[ItemState], icons: IconStyle) -> MenuColumn {
    let mut above = Vec::new();
    let mut submenus = Vec::new();
    let mut below = Vec::new();
    let mut states = states.iter();
    for group in &menu.groups {
        for (command, state) in group.iter().zip(&mut states) {
            match &state.choices {
                Some(choices) => submenus.push(submenu(command, state, choices, icons)),
                None if submenus.is_empty() => above.push(line(command, state)),
                None => below.push(line(command, state)),
            }
        }
        // Slint leaves out the one that ends a menu.
        let lines = if submenus.is_empty() { &mut above } else { &mut below };
        lines.push(separator());
    }
    MenuColumn {
        title: told(&menu.name),
        above: model_of(above),
        submenus: model_of(submenus),
        below: model_of(below),
    }
}

/// A `for` in a menu repeats one kind of element, and to Slint a separator is an item so titled.
fn separator() -> MenuLine {
    MenuLine { title: MENU_SEPARATOR_PLACEHOLDER_TITLE.into(), ..MenuLine::default() }
}

fn line(command: &Command, state: &ItemState) -> MenuLine {
    MenuLine {
        command: command.id.into(),
        title: told(&command.name),
        shortcut: command.keys.first().cloned().unwrap_or_default(),
        reach: command.reach,
        is_enabled: state.is_enabled,
        is_ticked: state.is_ticked,
        ..MenuLine::default()
    }
}

fn submenu(
    command: &Command,
    state: &ItemState,
    choices: &[ChoiceLook],
    icons: IconStyle,
) -> Submenu {
    let next = next_choice(choices.iter());
    let lines = choices.iter().enumerate().map(|(index, choice)| {
        let mut line = line(command, state);
        line.title = one_line(&told(&choice.name));
        line.is_ticked = choice.is_ticked;
        if index != next {
            line.shortcut = slint::Keys::default();
        }
        if let Some(icon) = &choice.icon {
            line.icon = image_of(&icon.draw(icons.side, icons.palette));
        }
        line
    });
    Submenu {
        title: told(&command.name),
        is_enabled: state.is_enabled && !choices.is_empty(),
        choices: model_of(lines),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::Worded;
    use crate::render::{PaletteName, Thumbnail};
    use crate::testing::{GLIDER, drawn};
    use slint::Model;

    #[test]
    fn a_choice_has_an_icon_if_it_has_a_thumbnail() {
        let command = Command::submenu("boards", "Boards".message(), |_| Vec::new());
        let state = ItemState { is_enabled: true, is_ticked: false, choices: None };
        let look = |icon| ChoiceLook { name: "Board".message(), is_ticked: false, icon };
        let choices = [look(Some(Thumbnail::of(&drawn(GLIDER)))), look(None)];
        let icons = IconStyle { palette: PaletteName::default().palette(false), side: 20 };
        let lines = submenu(&command, &state, &choices, icons).choices;
        assert_eq!(lines.iter().map(|line| line.icon.size().width).collect::<Vec<_>>(), [20, 0]);
    }
}
