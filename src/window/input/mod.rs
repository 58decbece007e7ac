//! Keys, buttons and wheels as the system reports them, before Slint sees them.

mod clicks;
mod layouts;
mod menu_keys;
mod repeats;
mod scrolling;

use super::ui::{App, Commands, DialogKind, Dialogs};
use clicks::Clicks;
use menu_keys::MenuKeys;
use repeats::Repeats;
use scrolling::Scrolling;
use slint::ComponentHandle;
use slint::platform::{Key as SlintKey, WindowEvent as SlintEvent};
use slint::winit_030::EventResult;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::keyboard::{Key, ModifiersState, PhysicalKey};
use std::time::Instant;

/// A key going down or up.
pub struct Keystroke {
    /// What the layout makes of it.
    pub key: Key,
    /// Where it is on the keyboard.
    pub place: PhysicalKey,
    pub modifiers: ModifiersState,
    pub is_press: bool,
    pub is_repeat: bool,
}

#[derive(Default)]
pub struct Input {
    modifiers: ModifiersState,
    clicks: Clicks,
    menu_keys: MenuKeys,
    repeats: Repeats,
    scrolling: Scrolling,
}

impl Input {
    pub fn take_event(&mut self, app: &App, event: &WindowEvent) -> EventResult {
        self.menu_keys.note_event(event);
        app.global::<Commands>().set_is_second_click(self.clicks.take_event(event));
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.take_modifiers(app, modifiers.state()),
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => count_press(app),
            WindowEvent::MouseWheel { delta, .. } => {
                let is_precise = self.scrolling.is_precise(*delta, Instant::now());
                app.global::<Commands>().set_is_scroll_precise(is_precise);
            }
            // Synthetic ones only say which keys are held as the focus comes or goes.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let stroke = Keystroke {
                    key: event.logical_key.clone(),
                    place: event.physical_key,
                    modifiers: self.modifiers,
                    is_press: event.state.is_pressed(),
                    is_repeat: event.repeat,
                };
                if stroke.is_press && self.repeats.is_stale(stroke.is_repeat, Instant::now()) {
                    return EventResult::PreventDefault;
                }
                return self.take_key(app, &stroke);
            }
            _ => {}
        }
        EventResult::Propagate
    }

    /// Slint goes by the modifiers' keys, and Wayland repeats none that is held as the focus returns.
    fn take_modifiers(&mut self, app: &App, now: ModifiersState) {
        let changed = std::mem::replace(&mut self.modifiers, now) ^ now;
        if !cfg!(target_os = "linux") {
            return;
        }
        for (modifier, key) in
            [(ModifiersState::CONTROL, SlintKey::Control), (ModifiersState::SHIFT, SlintKey::Shift)]
        {
            if changed.contains(modifier) {
                let text = key.into();
                app.window().dispatch_event(if now.contains(modifier) {
                    SlintEvent::KeyPressed { text }
                } else {
                    SlintEvent::KeyReleased { text }
                });
            }
        }
    }

    pub fn take_key(&mut self, app: &App, stroke: &Keystroke) -> EventResult {
        if stroke.is_press {
            count_press(app);
        }
        if self.menu_keys.take_key(app, stroke) {
            return EventResult::PreventDefault;
        }
        let is_asked_for = app.global::<Dialogs>().get_shown() == DialogKind::Key;
        let is_typing = !app.get_keys_reach_view() && !is_asked_for;
        let Some(character) = layouts::shortcut_character(stroke, is_typing) else {
            return EventResult::Propagate;
        };
        let text = character.into();
        app.window().dispatch_event(match stroke {
            Keystroke { is_press: false, .. } => SlintEvent::KeyReleased { text },
            Keystroke { is_repeat: true, .. } => SlintEvent::KeyPressRepeated { text },
            _ => SlintEvent::KeyPressed { text },
        });
        EventResult::PreventDefault
    }
}

fn count_press(app: &App) {
    let commands = app.global::<Commands>();
    commands.set_presses(commands.get_presses().wrapping_add(1));
}

impl Keystroke {
    /// The character that the layout gives, if it gives just one.
    fn character(&self) -> Option<char> {
        let Key::Character(text) = &self.key else { return None };
        text.parse().ok()
    }
}
