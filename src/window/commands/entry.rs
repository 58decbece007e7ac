//! An entry of the table: a name and keys for a command of the workbench, or for a dialog.

use super::keys;
use crate::window::prelude::*;
use crate::window::ui::Reach;
use lifeforms_workbench::Refusal;
use slint::Keys;

pub struct Table {
    pub menus: Vec<Menu>,
    /// Those that only a button or a key gives.
    pub without_menu: Vec<Entry>,
    /// What is wrong with the keys in the settings.
    pub faults: Option<Message>,
}

pub struct Menu {
    pub name: Message,
    pub is_shown: fn(&Shell) -> bool,
    /// A line is drawn between groups. Slint needs a menu's submenus to follow one another.
    pub groups: Vec<Vec<Entry>>,
}

impl Menu {
    pub fn english_initial(&self) -> Option<char> {
        self.name.to_string().chars().next()
    }
}

impl Table {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let in_menus = self.menus.iter().flat_map(|menu| menu.groups.iter().flatten());
        in_menus.chain(&self.without_menu)
    }

    pub fn for_each_entry(&mut self, change: &mut dyn FnMut(&mut Entry)) {
        let in_menus = self.menus.iter_mut().flat_map(|menu| menu.groups.iter_mut().flatten());
        in_menus.chain(&mut self.without_menu).for_each(change);
    }

    /// The entry that a press of these keys would give.
    pub fn owner_of(&self, pressed: &Keys) -> Option<&Entry> {
        self.entries().find(|entry| entry.keys.iter().any(|keys| keys::clash(keys, pressed)))
    }

    pub fn find(&self, id: &str) -> Option<&Entry> {
        self.entries().find(|entry| entry.id == id)
    }
}

pub struct Entry {
    /// What `ui/`, Help and the user's settings call it. So it never changes.
    pub id: SharedString,
    pub name: Message,
    /// Those in force. The first is the one that menus and tooltips show.
    pub keys: Vec<Keys>,
    /// Those of the standard keymap.
    pub usual_keys: Vec<Keys>,
    pub reach: Reach,
    pub action: Action,
    /// Whether its key says so when there is no selection to act on.
    pub asks_for_selection: bool,
    /// Whether its menu lists it now. Its keys work either way.
    pub is_listed: fn(&Shell) -> bool,
    screens: &'static [Screen],
    /// For an action of the window's. Of a command, the workbench says that.
    works_during_script: bool,
    is_enabled: fn(&Workbench) -> bool,
}

/// The names and the commands of a submenu.
pub type Choices = Vec<(Message, Command)>;

#[allow(clippy::large_enum_variant, reason = "most entries are commands")]
pub enum Action {
    Command(Command),
    Window(fn(&Rc<Shell>)),
    Submenu(fn(&Workbench) -> Choices),
}

/// The workbench says where and when the command works, and whether it has a tick.
pub fn command(id: &str, name: Message, command: Command) -> Entry {
    Entry::new(id, name, Action::Command(command), Screen::ALL)
}

/// Something that only the window can do, such as opening a dialog. By default it is for the board.
pub fn window(id: &'static str, name: Message, action: fn(&Rc<Shell>)) -> Entry {
    Entry::new(id, name, Action::Window(action), Screen::WITH_BOARD)
}

/// Its key takes the choice after the ticked one, or else the first.
pub fn submenu(id: &'static str, name: Message, choices: fn(&Workbench) -> Choices) -> Entry {
    Entry::new(id, name, Action::Submenu(choices), Screen::ALL)
}

impl Entry {
    fn new(id: &str, name: Message, action: Action, screens: &'static [Screen]) -> Self {
        Self {
            id: id.into(),
            name,
            keys: Vec::new(),
            usual_keys: Vec::new(),
            reach: Reach::Board,
            action,
            asks_for_selection: false,
            is_listed: |_| true,
            screens,
            works_during_script: false,
            is_enabled: |_| true,
        }
    }

    /// A key that types a character is only for what is safe to type.
    pub fn key(mut self, spelling: &str) -> Self {
        let keys = keys::parse(spelling);
        if let Action::Command(command) = &self.action {
            let is_safe = !keys::is_typed(&keys) || command.is_safe_to_type();
            assert!(is_safe, "{spelling} would rewrite the board");
        }
        self.usual_keys.push(keys.clone());
        self.keys.push(keys);
        self
    }

    /// Where the keys work, if that is not wherever the user is neither typing nor in a dialog.
    pub fn reach(self, reach: Reach) -> Self {
        let screens = if reach == Reach::AfterList { self.screens } else { Screen::ALL };
        Self { reach, screens, ..self }
    }

    /// In any other screen its keys do nothing, and its menu item turns to Play first.
    pub fn only_in(self, screens: &'static [Screen]) -> Self {
        Self { screens, ..self }
    }

    pub fn enabled(self, is_enabled: fn(&Workbench) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn also_during_script(self) -> Self {
        Self { works_during_script: true, ..self }
    }

    pub fn listed_if(self, is_listed: fn(&Shell) -> bool) -> Self {
        Self { is_listed, ..self }
    }

    pub fn asks_for_selection(self) -> Self {
        Self { asks_for_selection: true, ..self }
    }

    /// Where one of its keys works. Whatever the user has bound, fields and lists keep their own.
    pub fn reach_of(&self, keys: &Keys) -> Reach {
        match self.reach {
            _ if keys::is_bare(keys) => Reach::AfterList,
            Reach::TextTool if keys::edits_text(keys) => Reach::Board,
            Reach::TextFields | Reach::Everywhere if keys::edits_text(keys) => Reach::AnyView,
            reach => reach,
        }
    }

    pub fn all_key_labels(&self) -> SharedString {
        joined(self.keys.iter().map(keys::label), " · ")
    }

    pub fn key_label(&self) -> Option<SharedString> {
        self.keys.first().map(keys::label)
    }

    /// The command that it would give now.
    pub fn command(&self, workbench: &Workbench) -> Option<Command> {
        match &self.action {
            Action::Command(command) => Some(command.clone()),
            Action::Window(_) => None,
            Action::Submenu(list) => {
                let choices = list(workbench);
                let next = next_choice(choices.iter().map(|(_, it)| workbench.is_on(it)));
                choices.into_iter().nth(next).map(|(_, command)| command)
            }
        }
    }

    pub fn works_in_shown_screen(&self, workbench: &Workbench) -> bool {
        let screen = workbench.screen();
        self.screens.contains(&screen)
            && self.command(workbench).is_none_or(|it| it.works_in(screen))
    }

    pub fn check(&self, workbench: &Workbench) -> Result<(), Refusal> {
        match self.command(workbench) {
            Some(command) => workbench.check(&command),
            None if workbench.scripting.is_running() && !self.works_during_script => {
                Err(Refusal::ScriptRunning)
            }
            None if (self.is_enabled)(workbench) => Ok(()),
            None => Err(Refusal::Unavailable),
        }
    }
}

/// The index of the choice that a submenu's key takes, given which have a tick.
pub fn next_choice(mut ticks: impl ExactSizeIterator<Item = bool>) -> usize {
    let count = ticks.len();
    ticks.position(|is_ticked| is_ticked).map_or(0, |ticked| (ticked + 1) % count)
}
