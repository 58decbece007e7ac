//! The workbench, driven as the window drives it.

mod boards;
mod building;
mod checking;
mod comparing;
mod disasters;
mod editing;
mod games;
mod insight;
mod keeping;
mod lessons;
mod monkey;
mod painting;
mod quitting;
mod recent_boards;
mod rule_files;
mod running;
mod saving;
mod starts;
mod tabs;
mod tilings;
mod worlds;

use crate::commands::load::Source;
use crate::commands::pointer::{self, Button};
use crate::commands::start::{self, Keep};
use crate::commands::{paint, random, reshape, selection, world};
use crate::history::Origin;
use crate::history::Timeline;
use crate::*;
use lifeforms_core::geometry::{Point, Rect, Topology};
use lifeforms_core::message::Worded;
use lifeforms_core::pattern::Pattern;
use lifeforms_core::testing::{GLIDER, drawn, oracle};
use lifeforms_core::world::World;
use lifeforms_format::Document;
use lifeforms_render::{Pixel, Viewport};
use std::fs;
use std::ops::{Deref, DerefMut};
use tempfile::TempDir;

/// Long enough for any machine. Nothing waits this long unless it is broken.
const PATIENCE: Duration = Duration::from_secs(120);

/// A workbench with a config folder of its own.
struct Desk {
    workbench: Workbench,
    home: TempDir,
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

impl Desk {
    fn new() -> Self {
        Self::with_config_files(&[])
    }

    fn with_config_files(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("config")).unwrap();
        for (name, text) in files {
            fs::write(home.path().join("config").join(name), text).unwrap();
        }
        Self::in_home(home)
    }

    fn in_home(home: TempDir) -> Self {
        let mut workbench = Workbench::new(&home.path().join("config"), || {});
        workbench.settle(PATIENCE);
        Self { workbench, home }
    }

    fn with(picture: &str) -> Self {
        let mut desk = Self::new();
        desk.draw(picture);
        desk
    }

    /// Another copy of the program, with the same config folder.
    fn second_copy(&self) -> Self {
        let mut workbench = Workbench::new(&self.config(""), || {});
        workbench.settle(PATIENCE);
        Self { workbench, home: tempfile::tempdir().unwrap() }
    }

    fn restarted(mut self) -> Self {
        quit::save_now(&mut self);
        Self::in_home(self.home)
    }

    fn config(&self, name: &str) -> PathBuf {
        self.home.path().join("config").join(name)
    }

    /// Gives a command and waits for it.
    fn act(&mut self, command: impl FnOnce(&mut Workbench)) {
        command(self);
        self.settle(PATIENCE);
    }

    fn on_board(&mut self, command: impl FnOnce(&mut Board)) {
        self.act(|bench| command(&mut bench.board));
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.poll();
        while !is_done(self) {
            self.jobs.wait(PATIENCE.checked_sub(started.elapsed()).expect("waited in vain"));
            self.poll();
        }
    }

    /// Asks to quit, and waits for the answer.
    fn ask_to_quit(&mut self) -> quit::Status {
        quit::begin(self);
        quit::wait(self, PATIENCE)
    }

    /// Has the autosave catch up, without its usual rests.
    fn flush(&mut self) {
        self.ask_to_quit();
        quit::cancel(self);
    }

    fn world(&self) -> &World {
        self.board.world()
    }

    fn document(&self) -> &Document {
        self.board.document()
    }

    fn timeline(&self) -> &Timeline {
        self.board.timeline()
    }

    fn viewport(&self) -> &Viewport {
        self.board.view.viewport()
    }

    fn cells(&self) -> &Pattern {
        self.world().pattern()
    }

    fn grid(&self) -> String {
        self.world().topology().to_string()
    }

    fn notice(&self) -> Option<Notice> {
        self.notices.current()
    }

    fn notice_text(&self) -> String {
        self.notice().map(|notice| notice.message().to_string()).unwrap_or_default()
    }

    fn pixel(&self, x: i64, y: i64) -> Pixel {
        self.viewport().middle_of(Point::new(x, y))
    }

    fn point_at(&mut self, x: i64, y: i64) {
        let pixel = self.pixel(x, y);
        let mirror = self.settings.mirror;
        pointer::point_at(&mut self.board, pixel, mirror);
    }

    fn drag(&mut self, button: Button, shift: bool, cells: &[(i64, i64)]) {
        let first = self.pixel(cells[0].0, cells[0].1);
        let mirror = self.settings.mirror;
        pointer::press(&mut self.board, first, button, shift, mirror);
        for &(x, y) in cells {
            self.point_at(x, y);
        }
        self.on_board(pointer::release);
    }

    fn click(&mut self, x: i64, y: i64) {
        self.drag(Button::Left, false, &[(x, y)]);
    }

    fn draw(&mut self, picture: &str) {
        for cell in drawn(picture).points() {
            self.click(cell.x, cell.y);
        }
    }

    fn paste(&mut self, text: &str) {
        let text = text.to_owned();
        self.act(|bench| load::paste(&mut bench.board, bench.clipboard.copied(), || Ok(text)));
    }

    fn open_text(&mut self, text: &str) {
        let path = self.home.path().join("pattern.rle");
        fs::write(&path, text).unwrap();
        self.act(|bench| bench.open(path));
    }

    fn set_rule(&mut self, rule: &str) {
        self.on_board(|board| world::set_rule(board, &rule.parse().unwrap()));
    }

    fn set_wrap(&mut self, wrap: bool) {
        self.on_board(|board| world::set_wrap(board, wrap));
    }

    fn choose_world(&mut self, grid: &str) {
        let rule = self.world().rule().clone();
        self.on_board(|board| world::choose(board, &rule, grid.parse().unwrap(), false));
    }

    fn random(&mut self) {
        self.act(|bench| random::fill(&mut bench.board, &bench.settings));
    }

    fn seek(&mut self, generation: u64) {
        self.on_board(|board| board.playback.seek(&board.history, generation));
    }

    fn go_to(&mut self, generation: u64) {
        self.on_board(|board| board.playback.go_to(&board.history, generation));
    }

    fn ticks(&mut self, count: usize) {
        for _ in 0..count {
            self.act(Workbench::tick);
        }
    }

    /// Presses Start, and returns every world that is shown until the run ends.
    fn run(&mut self, generations: u32) -> Vec<World> {
        self.settings.generations = generations;
        self.start_or_stop();
        let mut shown = Vec::new();
        while self.board.playback.is_running() {
            self.ticks(1);
            shown.push(self.world().clone());
        }
        shown
    }

    fn save_favourite(&mut self, name: &str) {
        let keep = Keep::usual(&self.board).unwrap_or(Keep::AsNow);
        let document = keep.document(&self.board, name.into(), String::new());
        let framing = self.board.view.framing_of(document.world.pattern());
        self.act(|bench| bench.library.add_favourite(document, framing, &mut bench.saves));
    }

    /// The worlds in a folder's pattern files, in order of file name.
    fn worlds_in(&self, folder: &str) -> Vec<World> {
        let entries = self.config(folder).read_dir().into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let options = crate::store::read_options(&self.config(""));
        paths.iter().map(|path| options.open(path).unwrap().document.world).collect()
    }

    fn recent_cells(&mut self) -> Vec<Pattern> {
        self.flush();
        self.worlds_in("recent").into_iter().map(|world| world.pattern().clone()).collect()
    }
}

fn at(picture: &str, x: i64, y: i64) -> Pattern {
    drawn(picture).translated(Point::new(x, y))
}
