//! Random commands among quits, kills, restarts and failing disks. No drawing may be lost unsaid.

use super::*;
use lifeforms_core::testing::seeded;
use proptest::{collection::vec, prelude::*, sample::select};

#[derive(Clone, Debug)]
enum Event {
    Click(i64, i64),
    Run(u32),
    Seek(u64),
    Reset,
    StartFromHere,
    Clear,
    Random,
    Open,
    SaveFavourite,
    /// Long enough for the autosave to catch up.
    Pause,
    Quit,
    Kill,
    /// Something takes the place of this file or folder, so that it cannot be written.
    Break(&'static str),
    Mend,
}

fn any_event() -> impl Strategy<Value = Event> {
    use Event::*;
    prop_oneof![
        6 => (-3..3i64, -3..3i64).prop_map(|(x, y)| Click(x, y)),
        2 => (1..6u32).prop_map(Run),
        1 => (0..6u64).prop_map(Seek),
        4 => select(vec![Reset, StartFromHere, Clear, Random, Open, SaveFavourite]),
        3 => select(vec![Pause, Quit, Kill]),
        2 => select(vec![Break("board.toml"), Break("recent"), Break("patterns"), Mend, Mend]),
    ]
}

/// A desk, and what its user believes of it.
struct Story {
    desk: Desk,
    /// The cells as each click left them, if no later click was on the same board.
    drawings: Vec<Pattern>,
    /// The cells that the last click left, while they are still part of this board's history.
    latest: Option<Pattern>,
    /// The drawings as they stood when all was last known to be on disk.
    on_disk: Vec<Pattern>,
    broken: Option<&'static str>,
}

impl Story {
    fn play(mut self, event: Event) -> Self {
        let desk = &mut self.desk;
        match event {
            Event::Click(x, y) => self.click(x, y),
            Event::Run(generations) => _ = desk.run(generations),
            Event::Seek(generation) => desk.seek(generation),
            Event::Reset => desk.on_board(start::reset),
            Event::StartFromHere => desk.on_board(start::start_from_here),
            Event::Clear => desk.on_board(world::clear),
            Event::Random => desk.random(),
            Event::Open => desk.open_text("b2o$2o$bo!"),
            Event::SaveFavourite => desk.save_favourite("Mine"),
            Event::Pause => self.pause(),
            Event::Quit => return self.quit(),
            Event::Kill => return self.kill(),
            Event::Break(name) => self.break_disk(name),
            Event::Mend => self.mend_disk(),
        }
        if self.latest.as_ref().is_some_and(|latest| !self.on_board().contains(latest)) {
            self.drawings.extend(self.latest.take());
        }
        self
    }

    fn click(&mut self, x: i64, y: i64) {
        let before = self.desk.world().clone();
        let has_future = self.desk.timeline().is_drawn_after(before.generation());
        self.desk.click(x, y);
        // The last drawing goes on in this one, unless it lay in a future or had died out.
        if has_future || before.pattern().is_empty() {
            self.drawings.extend(self.latest.take());
        }
        self.latest = Some(self.desk.cells().clone()).filter(|cells| !cells.is_empty());
    }

    fn promised(&self) -> Vec<Pattern> {
        self.drawings.iter().chain(&self.latest).cloned().collect()
    }

    fn pause(&mut self) {
        self.desk.flush();
        if self.desk.warning().is_none() {
            self.on_disk = self.promised();
        }
    }

    fn quit(mut self) -> Self {
        match self.desk.ask_to_quit() {
            quit::Status::Ready => self.on_disk = self.promised(),
            // The user was told, and quit all the same.
            _ => assert!(self.broken.is_some() && self.desk.warning().is_some()),
        }
        self.kill()
    }

    /// Starts again from a copy of the disk as it is at this instant, whatever is being written.
    fn kill(self) -> Self {
        let home = tempfile::tempdir().unwrap();
        let config = home.path().join("config");
        fs::create_dir(&config).unwrap();
        // The board comes first, as a real snapshot could never have it newer than `recent/`.
        for name in ["board.toml", "recent", "patterns"] {
            let hidden = if self.broken == Some(name) { "hidden" } else { name };
            copy(&self.desk.config(hidden), &config.join(name));
        }
        let desk = Desk::in_home(home);
        let mut next =
            Self { desk, drawings: Vec::new(), latest: None, on_disk: Vec::new(), broken: None };
        let on_board = next.on_board();
        let kept = ["recent", "patterns"].map(|folder| next.desk.worlds_in(folder)).concat();
        for drawing in &self.on_disk {
            if kept.iter().any(|world| *world.pattern() == *drawing) {
                next.drawings.push(drawing.clone());
            } else {
                // The board may have been saved again since, with more clicks on it.
                let was_finished = self.drawings.contains(drawing);
                let is_latest = self.latest.as_ref() == Some(drawing);
                assert!(on_board.contains(drawing) || !(was_finished || is_latest), "{drawing:?}");
            }
        }
        next.on_disk = next.drawings.clone();
        next.latest = next
            .desk
            .board
            .history
            .summary()
            .drawings()
            .documents
            .pop()
            .map(|d| d.world.pattern().clone());
        next
    }

    fn on_board(&self) -> Vec<Pattern> {
        let drawn = self.desk.timeline().edits().filter(|edit| edit.origin == Origin::Drawn);
        drawn.map(|edit| edit.world.pattern().clone()).collect()
    }

    fn break_disk(&mut self, name: &'static str) {
        self.mend_disk();
        self.pause();
        let path = self.desk.config(name);
        _ = fs::rename(&path, self.desk.config("hidden"));
        match name {
            "board.toml" => fs::create_dir_all(path.join("in the way")).unwrap(),
            _ => fs::write(path, "in the way").unwrap(),
        }
        self.broken = Some(name);
    }

    fn mend_disk(&mut self) {
        let Some(name) = self.broken.take() else { return };
        self.desk.flush();
        let path = self.desk.config(name);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
        _ = fs::rename(self.desk.config("hidden"), path);
    }
}

/// Copies a file or a folder that may be changing, and may not be there.
fn copy(from: &Path, to: &Path) {
    if !from.is_dir() {
        _ = fs::copy(from, to);
        return;
    }
    fs::create_dir(to).unwrap();
    let mut is_whole = false;
    // A file that goes before it is copied has been replaced by one with another name.
    while !is_whole {
        is_whole = true;
        for entry in from.read_dir().unwrap().flatten() {
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                is_whole &= fs::copy(entry.path(), to.join(entry.file_name())).is_ok();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The stories are too short to fill Recent Boards, whose limit is tested on its own.
    #[test]
    fn whatever_was_drawn_is_kept_or_the_user_was_told(events in vec(any_event(), 1..40)) {
        let desk = Desk::new();
        let mut story = Story { desk, drawings: Vec::new(), latest: None, on_disk: Vec::new(), broken: None };
        for event in events {
            story = story.play(event);
        }
        story.quit();
    }
}
