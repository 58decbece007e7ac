//! What an entry of the table is made of.

use super::keys;
use crate::window::shell::Shell;
use crate::window::ui::Reach;
use lifeforms_core::message::Message;
use lifeforms_workbench::{Board, Workbench};
use slint::{Keys, SharedString};
use std::rc::Rc;

pub struct Table {
    pub menus: Vec<Menu>,
    /// Those that only a button or a key gives.
    pub without_menu: Vec<Command>,
}

pub struct Menu {
    pub name: Message,
    /// A line is drawn between groups. Slint needs a menu's submenus to follow one another.
    pub groups: Vec<Vec<Command>>,
}

impl Table {
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        let in_menus = self.menus.iter().flat_map(|menu| menu.groups.iter().flatten());
        in_menus.chain(&self.without_menu)
    }

    pub fn find(&self, id: &str) -> Option<&Command> {
        self.commands().find(|command| command.id == id)
    }
}

type Condition = fn(&Workbench) -> bool;
/// Fails with a few words on which games a command is for.
type Requirement = fn(&Workbench) -> Result<(), Message>;

pub struct Command {
    /// What `ui/` and Help call it.
    pub id: &'static str,
    pub name: Message,
    /// The first is the one that menus, tooltips and Help show.
    pub keys: Vec<Keys>,
    pub reach: Reach,
    pub is_enabled: Condition,
    pub is_ticked: Condition,
    pub suits_game: Requirement,
    key_works_when_disabled: bool,
    action: Action,
}

enum Action {
    OnBoard(fn(&mut Board)),
    OnWorkbench(fn(&mut Workbench)),
    OnWindow(fn(&Rc<Shell>)),
    Submenu(fn(&Workbench) -> Vec<Choice>),
}

impl Command {
    /// A command that needs only the board.
    pub fn board(id: &'static str, name: Message, action: fn(&mut Board)) -> Self {
        Self::new(id, name, Action::OnBoard(action))
    }

    /// A command that the workbench carries out.
    pub fn workbench(id: &'static str, name: Message, action: fn(&mut Workbench)) -> Self {
        Self::new(id, name, Action::OnWorkbench(action))
    }

    /// A command that needs the window, to open a dialog for example.
    pub fn window(id: &'static str, name: Message, action: fn(&Rc<Shell>)) -> Self {
        Self::new(id, name, Action::OnWindow(action))
    }

    /// A submenu. Its key takes the choice after the ticked one, or else the first.
    pub fn submenu(id: &'static str, name: Message, list: fn(&Workbench) -> Vec<Choice>) -> Self {
        Self::new(id, name, Action::Submenu(list))
    }

    fn new(id: &'static str, name: Message, action: Action) -> Self {
        Self {
            id,
            name,
            keys: Vec::new(),
            reach: Reach::Board,
            is_enabled: |_| true,
            is_ticked: |_| false,
            suits_game: |_| Ok(()),
            key_works_when_disabled: false,
            action,
        }
    }

    pub fn key(mut self, spelling: &str) -> Self {
        self.keys.push(keys::parse(spelling));
        self
    }

    /// Where the keys work, if that is not wherever the user is neither typing nor in a dialog.
    pub fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub fn enabled(self, is_enabled: Condition) -> Self {
        Self { is_enabled, ..self }
    }

    /// For a command that some games lack. Its menu item and its key then give the reason.
    pub fn only_if(self, suits_game: Requirement) -> Self {
        Self { suits_game, ..self }
    }

    pub fn ticked(self, is_ticked: Condition) -> Self {
        Self { is_ticked, ..self }
    }

    /// For a command that tells the user what is missing.
    pub fn key_works_when_disabled(self) -> Self {
        Self { key_works_when_disabled: true, ..self }
    }

    pub fn key_label(&self) -> Option<SharedString> {
        self.keys.first().map(keys::label)
    }

    pub fn answers_key(&self, workbench: &Workbench) -> bool {
        self.key_works_when_disabled || (self.is_enabled)(workbench)
    }

    /// `None` unless this is a submenu.
    pub fn choices(&self, workbench: &Workbench) -> Option<Vec<Choice>> {
        match self.action {
            Action::Submenu(list) => Some(list(workbench)),
            Action::OnBoard(_) | Action::OnWorkbench(_) | Action::OnWindow(_) => None,
        }
    }

    pub fn run(&self, shell: &Rc<Shell>) {
        match self.action {
            Action::OnBoard(action) => shell.act_on_board(action),
            Action::OnWorkbench(action) => shell.act(action),
            Action::OnWindow(action) => action(shell),
            Action::Submenu(list) => {
                let choices = list(&shell.workbench());
                self.choose(shell, next_choice(choices.iter().map(|choice| &choice.look)));
            }
        }
    }

    /// Takes one of a submenu's choices.
    pub fn choose(&self, shell: &Rc<Shell>, index: usize) {
        let choices = self.choices(&shell.workbench()).unwrap_or_default();
        if let Some(choice) = choices.into_iter().nth(index) {
            shell.act(choice.action);
        }
    }
}

/// An item of a submenu.
pub struct Choice {
    pub look: ChoiceLook,
    action: Box<dyn FnOnce(&mut Workbench)>,
}

#[derive(PartialEq)]
pub struct ChoiceLook {
    pub name: Message,
    pub is_ticked: bool,
}

impl Choice {
    pub fn new(name: Message, action: impl FnOnce(&mut Workbench) + 'static) -> Self {
        Self { look: ChoiceLook { name, is_ticked: false }, action: Box::new(action) }
    }

    pub fn ticked(mut self, is_ticked: bool) -> Self {
        self.look.is_ticked = is_ticked;
        self
    }
}

/// The index of the choice that a submenu's key takes.
pub fn next_choice<'a>(mut choices: impl ExactSizeIterator<Item = &'a ChoiceLook>) -> usize {
    let count = choices.len();
    choices.position(|choice| choice.is_ticked).map_or(0, |ticked| (ticked + 1) % count)
}
