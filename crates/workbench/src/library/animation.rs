//! Plays a listed pattern in its thumbnail.

use super::Listed;
use crate::prelude::*;
use crate::store::Favourite;
use lifeforms_core::{Choice, Options, Simulation};
use lifeforms_format::ReadOptions;
use lifeforms_render::{Picture, ThumbnailLook};

/// The pointer may be only passing, so nothing is read until it has rested this long.
const PAUSE: Duration = Duration::from_millis(200);
const FRAME_TIME: Duration = Duration::from_millis(100);
/// A pointer that is left on a card should not keep the processor busy.
const MAX_FRAMES: usize = 600;

pub struct Animation {
    jobs: Jobs,
    reading: ReadOptions,
    options: Options,
    playing: Option<Job<Picture>>,
}

impl Animation {
    pub(super) fn new(reading: &ReadOptions, memory_mb: usize, jobs: &Jobs) -> Self {
        let options = Options::background(Choice::Auto, memory_mb);
        Self { jobs: jobs.clone(), reading: reading.clone(), options, playing: None }
    }

    pub fn play(&mut self, pattern: Listed, look: ThumbnailLook) {
        let (reading, options) = (self.reading.clone(), self.options);
        self.playing = Some(self.jobs.spawn_after(PAUSE, move |worker| {
            send_frames(&pattern, &look, &reading, options, worker)
        }));
    }

    pub fn stop(&mut self) {
        self.playing = None;
    }

    /// The latest frame, if there is a new one.
    pub fn take_frame(&mut self) -> Option<Picture> {
        self.playing.as_mut()?.latest()
    }
}

/// Sends a frame for each generation, and starts again whenever nothing is left in view.
fn send_frames(
    pattern: &Listed,
    look: &ThumbnailLook,
    reading: &ReadOptions,
    options: Options,
    worker: &Worker<Picture>,
) -> Result<Picture, Cancelled> {
    let start = match pattern {
        Listed::Classic(classic) => classic.document().world,
        Listed::File(entry) => {
            // The card already says what is wrong with a file.
            Favourite::open(&entry.path, reading).map_err(|_| Cancelled)?.reading.document.world
        }
    };
    let viewport = look.viewport_on(&start);

    let mut simulation = Simulation::with_options(start.clone(), options);
    let mut world = start.clone();
    for _ in 0..MAX_FRAMES {
        worker.send_partial(look.draw_through(&viewport, &world));
        worker.pause(FRAME_TIME)?;
        if world.pattern().cropped(viewport.visible()).is_empty() {
            simulation.set_world(start.clone());
            world = start.clone();
            continue;
        }
        match simulation.run_for(1, &worker.cancel) {
            Ok(next) if next.pattern() != world.pattern() => world = next,
            _ => break,
        }
    }
    Ok(look.draw_through(&viewport, &world))
}
