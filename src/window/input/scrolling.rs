//! Tells a trackpad from a notched wheel.

use slint::winit_030::winit::event::MouseScrollDelta;
use std::time::{Duration, Instant};

/// A longer pause ends a gesture.
const GESTURE_GAP: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Scrolling {
    /// When a trackpad was last heard from.
    last_precise: Option<Instant>,
}

impl Scrolling {
    pub fn is_precise(&mut self, delta: MouseScrollDelta, now: Instant) -> bool {
        // A trackpad may happen to move by a whole line in the middle of a gesture.
        let is_in_gesture = self.last_precise.is_some_and(|last| now - last < GESTURE_GAP);
        let is_precise = is_in_gesture || is_from_trackpad(delta, std::env::consts::OS);
        self.last_precise = is_precise.then_some(now);
        is_precise
    }
}

/// X11 and Windows report a trackpad in parts of lines. On macOS, those come from a slow wheel.
fn is_from_trackpad(delta: MouseScrollDelta, system: &str) -> bool {
    match delta {
        MouseScrollDelta::PixelDelta(_) => true,
        MouseScrollDelta::LineDelta(x, y) => x != 0.0 || (y.fract() != 0.0 && system != "macos"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use MouseScrollDelta::{LineDelta, PixelDelta};

    #[test]
    fn a_trackpad_is_known_until_its_gesture_ends() {
        let start = Instant::now();
        let mut scrolling = Scrolling::default();
        for (millis, delta, expected) in [
            (0, LineDelta(0.0, 1.0), false),
            (10, LineDelta(1.0, 0.0), true),
            (200, LineDelta(0.0, 1.0), true),
            (400, LineDelta(0.0, -2.0), true),
            (900, LineDelta(0.0, -2.0), false),
            (910, PixelDelta((0.0, 60.0).into()), true),
        ] {
            let now = start + Duration::from_millis(millis);
            assert_eq!(scrolling.is_precise(delta, now), expected, "at {millis} ms");
        }
    }

    #[test]
    fn part_of_a_line_is_a_trackpad_except_on_macos() {
        assert!(is_from_trackpad(LineDelta(0.0, 0.1), "linux"));
        assert!(!is_from_trackpad(LineDelta(0.0, 0.1), "macos"));
    }
}
