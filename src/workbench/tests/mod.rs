//! The workbench, driven as the window drives it.

mod editing;
mod insight;
mod keeping;
mod monkey;
mod running;

use super::*;
use crate::pattern::Pattern;
use crate::render::Pixel;
use crate::testing::{GLIDER, drawn, oracle};
use std::ops::{Deref, DerefMut};
use tempfile::TempDir;

/// Long enough for any machine. Nothing waits this long unless it is broken.
const PATIENCE: Duration = Duration::from_secs(120);

/// A workbench with a config folder of its own.
struct Desk {
    workbench: Workbench,
    config: TempDir,
}

impl Deref for Desk {
    type Target = Workbench;
    fn deref(&self) -> &Workbench {
        &self.workbench
    }
}

impl DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Workbench {
        &mut self.workbench
    }
}

impl Workbench {
    fn paste(&mut self, text: String) {
        self.paste_from(|| Ok(text));
    }
}

impl Desk {
    fn new() -> Self {
        Self::in_config(tempfile::tempdir().unwrap())
    }

    fn in_config(config: TempDir) -> Self {
        let mut workbench = Workbench::new(config.path(), None, || {});
        workbench.settle(PATIENCE);
        Self { workbench, config }
    }

    fn with(picture: &str) -> Self {
        let mut desk = Self::new();
        drawn(picture).points().into_iter().for_each(|cell| desk.click(cell.x, cell.y));
        desk
    }

    fn restarted(mut self) -> Self {
        self.close();
        Self::in_config(self.config)
    }

    /// Gives a command and waits for it.
    fn act(&mut self, command: impl FnOnce(&mut Workbench)) {
        command(self);
        self.settle(PATIENCE);
    }

    fn pixel(&self, x: i64, y: i64) -> Pixel {
        let viewport = self.viewport();
        [viewport.edge(0, x), viewport.edge(1, y)].map(|edge| edge + viewport.cell_size() / 2.0)
    }

    fn drag(&mut self, button: Button, shift: bool, cells: &[(i64, i64)]) {
        let pixels: Vec<_> = cells.iter().map(|&(x, y)| self.pixel(x, y)).collect();
        self.press(pixels[0], button, shift);
        pixels.into_iter().for_each(|pixel| self.point_at(pixel));
        self.release();
    }

    fn click(&mut self, x: i64, y: i64) {
        self.drag(Button::Left, false, &[(x, y)]);
    }

    /// Presses Start, and returns every world that is shown until the run ends.
    fn run(&mut self, generations: u32) -> Vec<World> {
        self.settings.generations = generations;
        self.start();
        let frame = || {
            self.is_running().then(|| {
                self.act(Workbench::tick);
                self.world().clone()
            })
        };
        std::iter::from_fn(frame).collect()
    }

    fn cells(&self) -> &Pattern {
        &self.world().pattern
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(self) {
            assert!(Instant::now() < deadline, "waited in vain");
            std::thread::sleep(Duration::from_millis(5));
            self.poll();
        }
    }
}

fn at(picture: &str, x: i64, y: i64) -> Pattern {
    drawn(picture).translated(Point::new(x, y))
}
