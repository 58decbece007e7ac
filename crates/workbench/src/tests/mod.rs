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
pub(crate) mod sample;
mod saving;
mod starts;
mod tabs;
mod tilings;
mod worlds;

use crate::commands::load::Source;
use crate::commands::pointer::{self, Button};
use crate::commands::start::{self, Keep};
use crate::commands::{paint, random, reshape, selection, world};
use crate::history::{History, Origin, Timeline};
use crate::store::Lesson;
use crate::*;
use lifeforms_core::testing::{GLIDER, drawn, oracle};
use lifeforms_core::{Pattern, Point, Rect, Topology, Worded, World};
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
    /// The time that the workbench was last given. It passes only when a test says so.
    now: Instant,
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
        workbench.board.rng = lifeforms_core::testing::rng(1);
        workbench.settle(PATIENCE);
        Self { workbench, home, now: Instant::now() }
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
        Self { workbench, home: tempfile::tempdir().unwrap(), now: Instant::now() }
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

    /// Turns to a screen that a command works in, gives it, and waits for it.
    fn give(&mut self, command: Command) {
        if !command.works_in(self.screen()) {
            let mut screens = Screen::ALL.iter().copied();
            _ = self.execute(Command::Show(screens.find(|&it| command.works_in(it)).unwrap()));
        }
        self.act(|bench| _ = bench.execute(command));
    }

    fn poll(&mut self) {
        self.workbench.poll(self.now);
    }

    fn on_board(&mut self, command: impl FnOnce(&mut Board)) {
        self.act(|bench| command(&mut bench.board));
    }

    /// Time skips ahead to each moment that the workbench asks for.
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.poll();
        while !is_done(self) {
            assert!(started.elapsed() < PATIENCE, "waited in vain");
            self.jobs.wait(Duration::from_millis(5));
            self.now = self.next_poll().unwrap_or(self.now).max(self.now);
            self.poll();
        }
    }

    /// Waits for the forecast and the count of objects.
    fn finish_studies(&mut self) {
        self.wait_until(|desk| {
            desk.board.insight.forecast().is_some() && !desk.board.insight.is_counting()
        });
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
        self.give(Command::PointAt(self.pixel(x, y)));
    }

    fn drag(&mut self, button: Button, shift: bool, cells: &[(i64, i64)]) {
        let pixel = self.pixel(cells[0].0, cells[0].1);
        self.give(Command::Press { board: 0, pixel, button, shift });
        for &(x, y) in cells {
            self.point_at(x, y);
        }
        self.give(Command::Release);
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
        self.give(Command::Paste(text.into()));
    }

    fn open_text(&mut self, text: &str) {
        let path = self.home.path().join("pattern.rle");
        fs::write(&path, text).unwrap();
        self.give(Command::Open(path));
    }

    fn set_rule(&mut self, rule: &str) {
        self.give(Command::SetRule(rule.parse().unwrap()));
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
        self.act(|bench| bench.playback().seek(generation));
    }

    fn go_to(&mut self, generation: u64) {
        self.give(Command::GoTo(generation));
    }

    /// Lets the time of one frame pass, without waiting for the frame.
    fn tick(&mut self) {
        self.poll();
        self.now += Speed::of(&self.settings).frame_time();
        self.poll();
    }

    fn ticks(&mut self, count: usize) {
        for _ in 0..count {
            self.tick();
            self.settle(PATIENCE);
        }
    }

    /// Presses Start, and returns every world that is shown until the run ends.
    fn run(&mut self, generations: u32) -> Vec<World> {
        self.settings.generations = generations;
        self.start_or_stop();
        let mut shown = Vec::new();
        while self.is_running() {
            self.ticks(1);
            shown.push(self.world().clone());
        }
        shown
    }

    fn save_favourite(&mut self, name: &str) {
        let keep = Keep::usual(&self.board).unwrap_or(Keep::AsNow);
        self.give(Command::SaveFavourite { keep, name: name.into(), notes: String::new() });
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
