//! F10, Alt and the sideways arrows for the menu bar that Slint draws, which only knows the mouse.

use super::{Keystroke, layouts};
use crate::window::desktop::toolkit;
use crate::window::ui::{App, Commands};
use slint::platform::{Key as SlintKey, PointerEventButton, WindowEvent as SlintEvent};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::keyboard::{Key, ModifiersState, NamedKey};
use slint::{ComponentHandle, LogicalPosition, Model, SharedString};

#[derive(Default)]
pub struct MenuKeys {
    /// Whether Alt is down and nothing else has happened since.
    is_alt_alone: bool,
    /// A menu must not open in the middle of a drag.
    is_button_down: bool,
}

impl MenuKeys {
    /// Alt with the mouse or with Tab is meant for the board or the window manager.
    pub fn note_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::MouseInput { state, .. } => self.is_button_down = state.is_pressed(),
            WindowEvent::Focused(_) => self.is_button_down = false,
            WindowEvent::MouseWheel { .. }
            | WindowEvent::CursorLeft { .. }
            | WindowEvent::Moved(_) => {}
            _ => return,
        }
        self.is_alt_alone = false;
    }

    /// Says whether the key has been used up.
    pub fn take_key(&mut self, app: &App, stroke: &Keystroke) -> bool {
        if self.is_button_down || toolkit::has_native_menus(app.window()) {
            return false;
        }
        let was_alt_alone = std::mem::take(&mut self.is_alt_alone);
        let has_only_alt = (stroke.modifiers - ModifiersState::ALT).is_empty();
        let depth = toolkit::open_menus(app.window()).len();
        match stroke.key {
            Key::Named(NamedKey::Alt) => {
                if stroke.is_press {
                    self.is_alt_alone = has_only_alt && (was_alt_alone || !stroke.is_repeat);
                } else if was_alt_alone {
                    toggle(app);
                }
                // Slint keeps track of the modifiers by their keys.
                return false;
            }
            _ if !stroke.is_press => return false,
            Key::Named(NamedKey::F10) if stroke.modifiers.is_empty() => toggle(app),
            Key::Named(NamedKey::ArrowLeft) if depth == 1 => move_along(app, -1),
            Key::Named(NamedKey::ArrowRight) if depth > 0 => {
                tap(app, SlintKey::RightArrow);
                if toolkit::open_menus(app.window()).len() > depth {
                    tap(app, SlintKey::DownArrow);
                } else {
                    move_along(app, 1);
                }
            }
            _ if stroke.modifiers == ModifiersState::ALT => return open_by_initial(app, stroke),
            _ => return false,
        }
        true
    }
}

fn titles(app: &App) -> Vec<SharedString> {
    app.global::<Commands>().get_menus().iter().map(|menu| menu.title).collect()
}

/// Where each menu's title is, from left to right.
fn places(app: &App) -> Vec<LogicalPosition> {
    titles(app).iter().filter_map(|title| toolkit::place_of_label(app.window(), title)).collect()
}

fn toggle(app: &App) {
    if toolkit::open_menus(app.window()).is_empty() {
        open(app, 0);
    } else {
        toolkit::close_popups(app.window());
    }
}

fn move_along(app: &App, steps: isize) {
    let Some(&left_edge) = toolkit::open_menus(app.window()).first() else { return };
    let places = places(app);
    let Some(index) = places.iter().position(|title| title.x > left_edge) else { return };
    open(app, (index as isize + steps).rem_euclid(places.len() as isize) as usize);
}

/// The layout's own letter comes first, for titles in its language.
fn open_by_initial(app: &App, stroke: &Keystroke) -> bool {
    let menus = app.global::<Commands>().get_menus();
    let letters = [stroke.character(), layouts::latin_character(stroke)];
    let index = letters.into_iter().flatten().find_map(|letter| {
        let initial = letter.to_lowercase().to_string();
        let by_title = menus.iter().position(|menu| menu.letters.starts_with(&initial));
        by_title.or_else(|| menus.iter().position(|menu| menu.letters.contains(&initial)))
    });
    if let Some(index) = index {
        open(app, index);
    }
    index.is_some()
}

/// Clicks a menu's title, and goes to its first item.
fn open(app: &App, index: usize) {
    let Some(&position) = places(app).get(index) else { return };
    let window = app.window();
    let button = PointerEventButton::Left;
    toolkit::close_popups(window);
    window.dispatch_event(SlintEvent::PointerPressed { position, button });
    window.dispatch_event(SlintEvent::PointerReleased { position, button });
    window.dispatch_event(SlintEvent::PointerExited);
    tap(app, SlintKey::DownArrow);
}

fn tap(app: &App, key: SlintKey) {
    app.window().dispatch_event(SlintEvent::KeyPressed { text: key.into() });
    app.window().dispatch_event(SlintEvent::KeyReleased { text: key.into() });
}
