//! Drops the repeats of a held key that piled up while the window was busy with the one before.
//!
//! Otherwise a slow command, such as rewinding a large gun, would go on long after the key is let go.

use std::time::{Duration, Instant};

/// Keys repeat faster than this, so a longer silence means that the window was busy.
const BUSY: Duration = Duration::from_millis(120);
/// What has piled up comes within this time.
const BURST: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Repeats {
    /// When the last press was let through, unless a repeat has been dropped since.
    passed: Option<Instant>,
    drops_until: Option<Instant>,
}

impl Repeats {
    /// Takes note of a key going down, and says whether to drop it.
    pub fn is_stale(&mut self, is_repeat: bool, now: Instant) -> bool {
        if self.passed.take().is_some_and(|then| now - then > BUSY) {
            self.drops_until = Some(now + BURST);
        }
        let is_stale = is_repeat && self.drops_until.is_some_and(|end| now < end);
        self.passed = (!is_stale).then_some(now);
        is_stale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of presses at so many milliseconds, the times of those that are let through.
    fn passed(is_repeat: bool, times: &[u64]) -> Vec<u64> {
        let (mut repeats, start) = (Repeats::default(), Instant::now());
        let passes =
            |&time: &u64| !repeats.is_stale(is_repeat, start + Duration::from_millis(time));
        times.iter().copied().filter(passes).collect()
    }

    #[test]
    fn only_repeats_that_waited_are_dropped() {
        assert_eq!(passed(true, &[0, 40, 80, 120]), [0, 40, 80, 120]);
        assert_eq!(passed(true, &[0, 500, 500, 501, 540, 580]), [0, 540, 580]);
        assert_eq!(passed(false, &[0, 500, 500, 501]), [0, 500, 500, 501]);
    }
}
