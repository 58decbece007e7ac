//! The stops of the speed slider.

use crate::prelude::*;

const FRAMES_PER_SECOND: u64 = 60;
/// Generations a second, each of them shown.
const SHOWN: [u64; 10] = [1, 2, 3, 5, 8, 10, 15, 20, 30, FRAMES_PER_SECOND];
/// After those, generations a frame as powers of two, which suit HashLife.
const LEAPS: [u32; 14] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 30];
/// The slider runs from 0 to 100. These are the distances between its stops, so that most of it is
/// for speeds that an eye can follow.
const SHOWN_SPACING: usize = 8;
const LEAP_SPACING: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Speed {
    pub const LAST_STOP: usize = SHOWN.len() + LEAPS.len() - 1;

    /// One past the last counts as the last.
    pub fn at_stop(stop: usize) -> Self {
        Self(stop.min(Self::LAST_STOP))
    }

    /// The fastest stop that is no faster than this.
    pub(crate) fn from_per_second(generations: u64) -> Self {
        (0..=Self::LAST_STOP)
            .map(Self)
            .rfind(|speed| speed.per_second() <= generations)
            .unwrap_or(Self(0))
    }

    pub fn stop(self) -> usize {
        self.0
    }

    /// Where it lies on the slider.
    pub fn place(self) -> u32 {
        let shown = self.0.min(SHOWN.len() - 1);
        (shown * SHOWN_SPACING + (self.0 - shown) * LEAP_SPACING) as u32
    }

    /// The stop nearest to a place on the slider.
    pub fn nearest(place: u32) -> Self {
        let stops = (0..=Self::LAST_STOP).map(Self);
        stops.min_by_key(|speed| speed.place().abs_diff(place)).unwrap_or(Self(0))
    }

    pub fn per_frame(self) -> u64 {
        self.0.checked_sub(SHOWN.len()).map_or(1, |leap| 1 << LEAPS[leap])
    }

    fn frames_per_second(self) -> u64 {
        *SHOWN.get(self.0).unwrap_or(&FRAMES_PER_SECOND)
    }

    pub fn per_second(self) -> u64 {
        self.per_frame() * self.frames_per_second()
    }

    /// In whole milliseconds, which is what the window's timers count in.
    pub fn frame_time(self) -> Duration {
        Duration::from_millis(1000 / self.frames_per_second())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_of_the_slider_shows_every_generation_and_every_stop_can_be_reached() {
        let shown = (0..=100).filter(|&place| Speed::nearest(place).per_frame() == 1);
        assert!(shown.count() > 70);
        for speed in (0..=Speed::LAST_STOP).map(Speed) {
            assert_eq!(Speed::nearest(speed.place()), speed);
        }
        assert_eq!(Speed(Speed::LAST_STOP).place(), 100);
    }
}
