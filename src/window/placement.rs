//! The window's size and place: what the user last chose, as far as the screen has room for it.

use super::desktop::toolkit;
use super::shell::Shell;
use lifeforms_workbench::Command;
use slint::winit_030::WinitWindowAccessor;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::{self, monitor::MonitorHandle};
use slint::{ComponentHandle, LogicalSize, PhysicalPosition, Timer};
use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

/// Width and height in logical pixels.
type Size = [u32; 2];

/// Room for the frame, the title bar and a task bar, none of which winit can measure beforehand.
/// On Windows the menu bar is outside the window too.
const SURROUNDINGS: Size = [16, if cfg!(windows) { 100 } else { 80 }];
/// The heights that a menu bar can have on Windows.
const MENU_BAR_HEIGHTS: RangeInclusive<u32> = 15..=45;

pub struct Placement {
    shell: Rc<Shell>,
    /// The size that the window was last given or seen to have, other than when maximised.
    size: Cell<Size>,
    /// The size that a larger window is squeezed to.
    limit: Cell<Size>,
    /// Until the user has reached the window, a change of size is the window manager's doing.
    is_reached: Cell<bool>,
    /// Windows adds the menu bar to a window that is already open, and takes its room from inside.
    is_menu_bar_due: Cell<bool>,
}

impl Placement {
    pub fn new(shell: &Rc<Shell>) -> Result<Rc<Self>, slint::EventLoopError> {
        let app = shell.app();
        let placement = Rc::new(Self {
            shell: shell.clone(),
            size: Cell::default(),
            limit: Cell::default(),
            is_reached: Cell::new(false),
            is_menu_bar_due: Cell::new(cfg!(windows)),
        });
        if shell.workbench().settings.window_size.is_some() {
            app.window().set_size(logical(placement.wanted_size()));
        }
        // The screen is known only once the system's window exists.
        let when_open = placement.clone();
        slint::spawn_local(async move {
            if app.window().winit_window().await.is_ok() {
                when_open.fit(true);
            }
        })?;
        Ok(placement)
    }

    pub fn take_event(self: &Rc<Self>, event: &WindowEvent) {
        match event {
            WindowEvent::Focused(true) | WindowEvent::CursorEntered { .. } => {
                self.is_reached.set(true);
            }
            WindowEvent::Resized(size) => self.note_size(*size),
            // Wayland tells the scale late. Slint has yet to take it in.
            WindowEvent::ScaleFactorChanged { .. } => {
                let placement = self.clone();
                Timer::single_shot(Duration::ZERO, move || placement.fit(false));
            }
            _ => {}
        }
    }

    fn wanted_size(&self) -> Size {
        let stored = self.shell.workbench().settings.window_size;
        match stored {
            Some(size) => size.map(|side| side.clamp(400, 8000)),
            None => toolkit::preferred_size(self.shell.app().window()),
        }
    }

    fn fills_screen(&self) -> bool {
        let app = self.shell.app();
        let is_maximised = app.window().with_winit_window(winit::window::Window::is_maximized);
        app.window().is_fullscreen() || is_maximised == Some(true)
    }

    fn fit(&self, is_opening: bool) {
        let app = self.shell.app();
        let window = app.window();
        let screen = window.with_winit_window(|it| Screen::of(it, window.scale_factor())).flatten();
        let Some(screen) = screen.filter(|_| !self.fills_screen()) else { return };
        let wanted = self.wanted_size();
        let limit = screen.limit(toolkit::least_size(window));
        let size = [0, 1].map(|axis| wanted[axis].min(limit[axis]));
        self.limit.set(limit);
        self.size.set(size);
        // winit would scale a logical size by its own factor, which SLINT_SCALE_FACTOR overrides.
        window.set_size(logical(size).to_physical(window.scale_factor()));
        // Windows puts new windows in a cascade, which runs off the screen.
        if is_opening && (size != wanted || cfg!(windows)) {
            window.set_position(screen.place_for(size));
        }
    }

    fn note_size(self: &Rc<Self>, size: winit::dpi::PhysicalSize<u32>) {
        let size: Size =
            size.to_logical::<u32>(self.shell.app().window().scale_factor().into()).into();
        // A minimised window has no size.
        if self.fills_screen() || size.contains(&0) {
            return;
        }
        let before = self.size.replace(size);
        let has_lost_a_bar =
            size[0] == before[0] && MENU_BAR_HEIGHTS.contains(&before[1].saturating_sub(size[1]));
        if has_lost_a_bar && self.is_menu_bar_due.replace(false) {
            let placement = self.clone();
            return Timer::single_shot(Duration::ZERO, move || placement.fit(false));
        }
        let wanted = self.wanted_size();
        let chosen = chosen_size(wanted, self.limit.get(), before, size);
        if self.is_reached.get() && chosen != wanted {
            self.shell.run_now(Command::SetWindowSize(chosen));
        }
    }
}

fn logical([width, height]: Size) -> LogicalSize {
    LogicalSize::new(width as f32, height as f32)
}

/// A side that has not moved, or has only been squeezed, keeps the length that was wanted.
fn chosen_size(wanted: Size, limit: Size, before: Size, now: Size) -> Size {
    [0, 1].map(|axis| {
        let is_squeezed = now[axis] == limit[axis] && wanted[axis] > limit[axis];
        if is_squeezed || now[axis] == before[axis] { wanted[axis] } else { now[axis] }
    })
}

struct Screen {
    corner: [i32; 2],
    pixels: [u32; 2],
    scale: f32,
}

impl Screen {
    fn of(window: &winit::window::Window, window_scale: f32) -> Option<Self> {
        let screen = |monitor: MonitorHandle, scale| Self {
            corner: monitor.position().into(),
            pixels: monitor.size().into(),
            scale,
        };
        let screen = match window.current_monitor() {
            Some(monitor) => Some(screen(monitor, window_scale)),
            // Wayland does not say where a window will open, so it must fit anywhere.
            None => window
                .available_monitors()
                .map(|it| screen(it.clone(), window_scale.max(it.scale_factor() as f32)))
                .min_by_key(|screen| screen.room()[1]),
        };
        screen.filter(|screen| !screen.room().contains(&0))
    }

    fn room(&self) -> Size {
        let side = |axis: usize| (self.pixels[axis] as f32 / self.scale) as u32;
        [0, 1].map(|axis| side(axis).saturating_sub(SURROUNDINGS[axis]))
    }

    /// The largest that a window should open, given the least that it can be.
    fn limit(&self, least: Size) -> Size {
        [0, 1].map(|axis| least[axis].max(self.room()[axis]))
    }

    /// The frame's corner, for a window in the middle of the room above the task bar.
    fn place_for(&self, size: Size) -> PhysicalPosition {
        let margin =
            |axis: usize| self.room()[axis].saturating_sub(size[axis]) as f32 / 2.0 * self.scale;
        let [x, y] = [0, 1].map(|axis| self.corner[axis] + margin(axis) as i32);
        PhysicalPosition::new(x, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(not(windows))]
    fn the_window_leaves_room_for_its_frame_and_a_task_bar() {
        for (pixels, scale, limit, size, (x, y)) in [
            ([1366, 768], 1.0, [1350, 688], [930, 680], (2210, 4)),
            ([1024, 600], 1.0, [1008, 520], [930, 520], (2039, 0)),
            ([1920, 1200], 2.0, [944, 520], [930, 520], (2014, 0)),
            ([640, 480], 1.0, [720, 480], [720, 480], (2000, 0)),
        ] {
            let screen = Screen { corner: [2000, 0], pixels, scale };
            assert_eq!(screen.limit([720, 480]), limit);
            assert_eq!(screen.place_for(size), PhysicalPosition::new(x, y));
        }
    }

    #[test]
    fn being_squeezed_is_not_a_choice() {
        let chosen = |before, now| chosen_size([930, 680], [1008, 520], before, now);
        assert_eq!(chosen([930, 680], [930, 520]), [930, 680]);
        assert_eq!(chosen([930, 520], [1000, 520]), [1000, 680]);
        assert_eq!(chosen([930, 520], [930, 500]), [930, 500]);
    }
}
