//! Tells the second click of a double click, which may fall on whatever the first has opened.

use slint::Timer;
use slint::winit_030::winit::event::{MouseButton, WindowEvent};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

/// The longest pause within a double click is so many ticks. It is not read off the clock, since
/// a click has no time of its own, and the second waits while a slow machine is busy with the first.
const TICKS: u8 = 8;
const TICK: Duration = Duration::from_millis(50);
/// How far a hand may slip within a double click, in pixels.
const SLIP: f64 = 6.0;

#[derive(Default)]
pub struct Clicks {
    pointer: [f64; 2],
    /// Where a first click ended, and how many ticks are left for a second.
    first: Option<([f64; 2], Rc<Cell<u8>>)>,
    is_second: bool,
}

impl Clicks {
    /// Says whether the latest press is the second of a double click.
    pub fn take_event(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.pointer = [position.x, position.y],
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                if state.is_pressed() {
                    let [x, y] = self.pointer;
                    self.is_second = self.first.take().is_some_and(|(place, ticks)| {
                        ticks.get() > 0 && (x - place[0]).hypot(y - place[1]) <= SLIP
                    });
                } else if !self.is_second {
                    let ticks = Rc::new(Cell::new(TICKS));
                    count_down(ticks.clone());
                    self.first = Some((self.pointer, ticks));
                }
            }
            WindowEvent::MouseInput { .. }
            | WindowEvent::KeyboardInput { .. }
            | WindowEvent::Touch(_) => (self.first, self.is_second) = (None, false),
            _ => {}
        }
        self.is_second
    }
}

fn count_down(ticks: Rc<Cell<u8>>) {
    if ticks.get() > 0 {
        Timer::single_shot(TICK, move || {
            ticks.set(ticks.get() - 1);
            count_down(ticks);
        });
    }
}
