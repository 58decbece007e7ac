//! The workbench, driven as the window drives it.

mod ants;
mod boards;
mod building;
mod challenges;
mod checking;
mod classes;
mod collecting;
mod comparing;
mod disasters;
mod discovering;
mod editing;
mod examples;
mod games;
mod insight;
mod keeping;
mod keymaps;
mod lenia;
mod lessons;
mod monkey;
mod ordering;
mod paces;
mod painting;
mod quitting;
mod recent_boards;
mod rows;
mod rule_files;
mod running;
pub(crate) mod sample;
mod saving;
mod scripts;
mod sharing;
mod starts;
mod sweeping;
mod tabs;
mod tilings;
mod wording;
mod worlds;
mod writing;

use crate::Command::*;
use crate::commands::{selection, start, world};
use crate::history::{History, Origin, Timeline};
use crate::store::Lesson;
use crate::*;
use lifeforms_core::testing::{self, GLIDER, drawn, oracle};
use lifeforms_core::{
    Cancel, Pattern, Point, Rect, Rule, Simulation, Symmetry, Topology, Worded, World,
};
use lifeforms_format::Document;
use lifeforms_render::{Pixel, Viewport};
use std::fs;
use std::ops::{Deref, DerefMut};
use tempfile::TempDir;

/// Long enough for any machine. Nothing waits this long unless it is broken.
const PATIENCE: Duration = Duration::from_secs(300);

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
        Self::using(&home.path().join("config"), home)
    }

    fn using(config: &Path, home: TempDir) -> Self {
        let mut workbench = Workbench::new(config, || {});
        workbench.board.rng = testing::rng(1);
        workbench.settle(PATIENCE);
        // `settle` waits only for the tab on show.
        workbench.poll_while(|it| it.tabs.is_any_restoring(), PATIENCE);
        Self { workbench, home, now: Instant::now() }
    }

    /// A new desk, after one step such as `Desk::set_rule` or `Desk::open_text`.
    fn after(step: fn(&mut Self, &str), text: &str) -> Self {
        let mut desk = Self::new();
        step(&mut desk, text);
        desk
    }

    fn with(picture: &str) -> Self {
        Self::after(Self::draw, picture)
    }

    /// The cells are drawn in one stroke.
    fn with_cells(game: &str, cells: &Pattern) -> Self {
        let mut desk = Self::after(Self::set_rule, game);
        desk.board.begin_step();
        desk.board.draw(cells);
        desk
    }

    /// Another copy of the program, with the same config folder.
    fn second_copy(&self) -> Self {
        Self::using(&self.config(""), tempfile::tempdir().unwrap())
    }

    fn restarted(mut self) -> Self {
        self.save_now();
        Self::in_home(self.home)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Opens a file that has this name and these contents.
    fn open_file(&mut self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.file(name), contents).unwrap();
        self.give(Open(self.file(name)));
        self.file(name)
    }

    fn config(&self, name: &str) -> PathBuf {
        self.home.path().join("config").join(name)
    }

    /// Turns to a screen that a command works in, gives it, and waits for it.
    fn give(&mut self, command: Command) {
        if !command.works_in(self.screen()) {
            let mut screens = Screen::ALL.iter().copied();
            _ = self.execute(Show(screens.find(|&it| command.works_in(it)).unwrap()));
        }
        _ = self.execute(command);
        self.settle(PATIENCE);
    }

    fn poll(&mut self) {
        self.workbench.poll(self.now);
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

    /// Lets the autosave catch up by itself.
    fn wait_for_autosave(&mut self) {
        self.wait_until(|desk| !matches!(desk.quit_status(), quit::Status::Waiting(_)));
    }

    /// Asks to quit, and waits for the answer.
    fn ask_to_quit(&mut self) -> quit::Status {
        self.begin_quitting();
        self.wait_to_quit(PATIENCE)
    }

    /// Has the autosave catch up, without its usual rests.
    fn flush(&mut self) {
        self.ask_to_quit();
        _ = self.execute(CancelQuit);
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

    fn state_at(&self, x: i64, y: i64) -> u8 {
        self.cells().state(Point::new(x, y))
    }

    fn grid(&self) -> String {
        self.world().topology().to_string()
    }

    fn notice(&self) -> Option<Notice> {
        self.notices.current()
    }

    fn notice_text(&self) -> String {
        self.notice().map(|notice| notice.words.to_string()).unwrap_or_default()
    }

    /// Whether the notice on show has these words in it.
    fn says(&self, words: &str) -> bool {
        self.notice_text().contains(words)
    }

    fn pixel(&self, x: i64, y: i64) -> Pixel {
        self.viewport().middle_of(Point::new(x, y))
    }

    fn point_at(&mut self, x: i64, y: i64) {
        self.give(PointAt(self.pixel(x, y)));
    }

    fn drag_commands(&self, button: Button, shift: bool, cells: &[(i64, i64)]) -> Vec<Command> {
        let press = Press { board: 0, pixel: self.pixel(cells[0].0, cells[0].1), button, shift };
        let moves = cells.iter().map(|&(x, y)| PointAt(self.pixel(x, y)));
        [press].into_iter().chain(moves).chain([Release]).collect()
    }

    fn drag(&mut self, button: Button, shift: bool, cells: &[(i64, i64)]) {
        for command in self.drag_commands(button, shift, cells) {
            self.give(command);
        }
    }

    fn click_in_lane(&mut self, index: usize, cell: Point) {
        let pixel = self.compare.viewport_of(index).middle_of(cell);
        self.give(Press { board: index, pixel, button: Button::Left, shift: false });
        self.give(Release);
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
        self.give(Paste(text.into()));
    }

    fn open_text(&mut self, text: &str) {
        self.open_file("pattern.rle", text);
    }

    fn set_rule(&mut self, rule: &str) {
        self.give(SetRule(rule.parse().unwrap()));
    }

    fn set_wrap(&mut self, wrap: bool) {
        world::set_wrap(&mut self.board, wrap);
        self.settle(PATIENCE);
    }

    fn choose_world(&mut self, grid: &str) {
        let (rule, topology) = (self.world().rule().clone(), grid.parse().unwrap());
        self.give(SetWorld { rule, topology, centres_cells: false });
    }

    fn random(&mut self) {
        self.give(FillAtRandom(self.settings.density_percent));
    }

    fn seek(&mut self, generation: u64) {
        self.playback().seek(generation);
        self.settle(PATIENCE);
    }

    /// Lets the time of one frame pass, without waiting for the frame.
    fn tick(&mut self) {
        self.poll();
        self.now += self.pace().speed.frame_time();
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
        self.set_generations(generations);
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
        self.give(SaveFavourite { keep, name: name.into(), notes: String::new() });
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

fn after(world: &World, generations: u64) -> World {
    Simulation::new(world.clone()).run_for(generations, &Cancel::never()).unwrap()
}

fn at(picture: &str, x: i64, y: i64) -> Pattern {
    drawn(picture).translated(Point::new(x, y))
}
