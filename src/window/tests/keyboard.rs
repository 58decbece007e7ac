//! Keys as the system reports them.

use super::*;
use crate::window::desktop::toolkit;
use crate::window::input::{Input, Keystroke};
use crate::window::ui::Commands;
use lifeforms_core::testing::GLIDER;
use slint::winit_030::EventResult;
use slint::winit_030::winit::event::WindowEvent as SystemEvent;
use slint::winit_030::winit::keyboard::{Key as SystemKey, KeyCode, ModifiersState, NamedKey};

struct Keyboard {
    form: Form,
    input: Input,
    modifiers: ModifiersState,
}

impl Keyboard {
    fn new() -> Self {
        let form = Form::with(GLIDER);
        Self { form, input: Input::default(), modifiers: ModifiersState::empty() }
    }

    /// Says whether Slint would get the key as it is.
    fn send(&mut self, key: SystemKey, place: KeyCode, is_press: bool) -> bool {
        let modifiers = self.modifiers;
        let stroke = Keystroke { key, place: place.into(), modifiers, is_press, is_repeat: false };
        let result = self.input.take_key(&self.form.app, &stroke);
        self.form.settle();
        matches!(result, EventResult::Propagate)
    }

    fn tap(&mut self, key: NamedKey) {
        for is_press in [true, false] {
            self.send(key.into(), KeyCode::Fn, is_press);
        }
    }

    fn open_menus(&self) -> usize {
        toolkit::open_menus(self.form.app.window()).len()
    }

    fn shows(&self, item: &str) -> bool {
        self.form.try_find(item).is_some()
    }
}

#[test]
fn f10_opens_the_menus_and_the_arrows_go_round_them() {
    let mut keyboard = Keyboard::new();
    keyboard.tap(NamedKey::F10);
    assert!(keyboard.shows("Save As…"));
    keyboard.tap(NamedKey::ArrowLeft);
    assert!(keyboard.shows("About") && !keyboard.shows("Save As…"));
    keyboard.tap(NamedKey::ArrowRight);
    keyboard.tap(NamedKey::ArrowRight);
    assert!(keyboard.shows("Select All"));
    // The first item is Undo.
    keyboard.form.press(Key::Return);
    assert_eq!((keyboard.open_menus(), keyboard.form.cells().population()), (0, 4));
}

#[test]
fn a_menu_works_though_it_took_the_focus_from_a_field_and_its_commands_have_changed() {
    let mut keyboard = Keyboard::new();
    keyboard.form.press('n');
    assert!(!keyboard.form.app.get_keys_reach_view());
    keyboard.tap(NamedKey::F10);
    keyboard.tap(NamedKey::ArrowRight);
    keyboard.form.shell.run(Command::ToggleGridLines);
    // The first item is Undo.
    keyboard.form.press(Key::Return);
    assert_eq!(keyboard.form.cells().population(), 4);
}

#[test]
fn a_dialog_has_the_keyboard_again_after_a_choice_in_a_submenu() {
    let mut keyboard = Keyboard::new();
    keyboard.form.control('g');
    keyboard.tap(NamedKey::F10);
    keyboard.tap(NamedKey::ArrowRight);
    keyboard.tap(NamedKey::ArrowRight);
    // Language is the second item from the end of View.
    keyboard.form.press(Key::UpArrow);
    keyboard.form.press(Key::UpArrow);
    keyboard.tap(NamedKey::ArrowRight);
    assert!(keyboard.shows("Español"));
    keyboard.form.press(Key::Return);
    keyboard.form.type_text("7");
    keyboard.form.press(Key::Return);
    assert_eq!(keyboard.form.shell.workbench().generation(), 7);
}

#[test]
fn alt_opens_and_closes_the_menus_only_when_it_is_alone() {
    let mut keyboard = Keyboard::new();
    for expected in [1, 0] {
        keyboard.tap(NamedKey::Alt);
        assert_eq!(keyboard.open_menus(), expected);
    }
    keyboard.send(NamedKey::Alt.into(), KeyCode::AltLeft, true);
    keyboard.input.take_event(&keyboard.form.app, &SystemEvent::Focused(false));
    keyboard.send(NamedKey::Alt.into(), KeyCode::AltLeft, false);
    assert_eq!(keyboard.open_menus(), 0);

    keyboard.send(NamedKey::Alt.into(), KeyCode::AltLeft, true);
    keyboard.modifiers = ModifiersState::ALT;
    keyboard.send(SystemKey::Character("у".into()), KeyCode::KeyE, true);
    keyboard.send(NamedKey::Alt.into(), KeyCode::AltLeft, false);
    assert!(keyboard.shows("Select All"));
}

#[test]
fn a_russian_key_gives_its_command_and_counts_as_a_press() {
    let mut keyboard = Keyboard::new();
    let presses = keyboard.form.app.global::<Commands>().get_presses();
    assert!(!keyboard.send(SystemKey::Character("п".into()), KeyCode::KeyG, true));
    assert!(!keyboard.form.shell.workbench().settings.grid_lines);
    assert_eq!(keyboard.form.app.global::<Commands>().get_presses(), presses + 1);
    keyboard.form.control('o');
    assert!(keyboard.send(SystemKey::Character("п".into()), KeyCode::KeyG, true));
}

#[test]
#[cfg(target_os = "linux")]
fn control_counts_when_it_was_held_before_the_focus_came() {
    let mut keyboard = Keyboard::new();
    for modifiers in [ModifiersState::CONTROL, ModifiersState::empty()] {
        let event = SystemEvent::ModifiersChanged(modifiers.into());
        keyboard.input.take_event(&keyboard.form.app, &event);
        keyboard.form.press('z');
        assert_eq!(keyboard.form.cells().population(), 4);
    }
}

#[test]
fn choosing_the_ticked_choice_again_leaves_it_ticked() {
    let mut keyboard = Keyboard::new();
    for _ in 0..2 {
        keyboard.tap(NamedKey::F10);
        keyboard.tap(NamedKey::ArrowRight);
        // Mirror Drawing is the fourth item from the end.
        for _ in 0..4 {
            keyboard.form.press(Key::UpArrow);
        }
        keyboard.tap(NamedKey::ArrowRight);
        assert!(keyboard.shows("✓"));
        keyboard.form.press(Key::Return);
        assert_eq!(keyboard.open_menus(), 0);
    }
}
