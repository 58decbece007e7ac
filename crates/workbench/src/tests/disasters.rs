//! Random commands from the whole table, among quits, kills, restarts and failing disks.
//!
//! The test knows nothing of how work is kept. It remembers what the user saw after drawing, pasting
//! or writing a lesson, and after a restart looks for that in the files and on the boards. Only the
//! commands in `is_correction` may change a drawing for good, so a new one is held to losing nothing.

use super::*;
use crate::store::read_options;
use lifeforms_core::testing::seeded;
use proptest::{collection::vec, prelude::*, sample::select};

#[derive(Clone, Debug)]
enum Event {
    /// Random commands, until one changes the cells or the lesson.
    Commands(u64),
    /// These make sure that there is often something to lose.
    Draw(Vec<(i64, i64)>),
    Give(Box<Command>),
    Frames(usize),
    /// Long enough for the autosave to catch up.
    Pause,
    Kill,
    /// Something takes the place of this file or folder, so that it cannot be written.
    Break(&'static str),
    Mend,
}

/// A real disk could never have a board that is newer than `recent/`, so that is copied last.
const STORED: [&str; 5] = ["board.toml", "tabs", "lessons", "patterns", "recent"];

fn any_event() -> impl Strategy<Value = Event> {
    let usual = vec![
        Step,
        Step,
        SelectAll,
        NewTab,
        PlayChallenge(5),
        Quit,
        Show(Screen::Compare),
        Paste("x = 6, y = 2, rule = WireWorld:T100,100\nBA4C$.C2.2C!".into()),
        Paste("x = 5, y = 2, rule = LifeHistory\nABCDE$2A.2D!".into()),
        EditLesson(Lesson::built_in()[0].clone()),
        RemovePage(0),
    ];
    prop_oneof![
        10 => any::<u64>().prop_map(Event::Commands),
        4 => vec((-9..9i64, -9..9i64), 3).prop_map(Event::Draw),
        6 => select(usual).prop_map(|command| Event::Give(Box::new(command))),
        1 => (1..4usize).prop_map(Event::Frames),
        3 => select(vec![Event::Pause, Event::Pause, Event::Kill, Event::Mend]),
        1 => select(STORED.to_vec()).prop_map(Event::Break),
    ]
}

/// The pen and moving the selection, whose results are the user's work.
fn is_drawing(command: &Command) -> bool {
    matches!(command, Press { .. } | PointAt(_) | Release | ToggleCell | Arrow { .. })
        || matches!(command, Turn(_) | Advance(_) | AdvanceRest(_))
}

fn is_correction(command: &Command) -> bool {
    is_drawing(command) || matches!(command, Undo | Redo | AcceptOffer)
}

#[derive(Clone, Debug)]
enum Made {
    /// The boards that were on show. In Compare, any one of them will do.
    Cells(Vec<World>),
    Lesson(Lesson),
}

/// A desk, and what its user expects of it.
struct Story {
    desk: Desk,
    /// Each with whether it has had time to reach the disk.
    made: Vec<(Made, bool)>,
    /// Lessons that the user opened or saved, which need no keeping.
    lessons_in_files: Vec<Lesson>,
    broken: Option<&'static str>,
}

impl Story {
    fn new(desk: Desk) -> Self {
        Self { desk, made: Vec::new(), lessons_in_files: Vec::new(), broken: None }
    }

    fn play(&mut self, event: Event) {
        match event {
            Event::Commands(seed) => {
                let before = (self.on_show(), self.lesson());
                for next in 0..12 {
                    self.give(self.desk.random_command(seed.wrapping_add(next)));
                    if (self.on_show(), self.lesson()) != before {
                        break;
                    }
                }
            }
            Event::Draw(cells) => {
                for (x, y) in cells {
                    let (pixel, button) = (self.desk.pixel(x, y), Button::Left);
                    self.give(Press { board: 0, pixel, button, shift: false });
                    self.give(Release);
                }
            }
            Event::Give(command) => self.give(*command),
            Event::Frames(count) => self.desk.ticks(count),
            Event::Pause => self.pause(),
            Event::Kill => self.restart(),
            Event::Break(name) => self.break_disk(name),
            Event::Mend => self.mend_disk(),
        }
    }

    fn on_show(&self) -> Vec<World> {
        // An answer to a challenge is no drawing, and must leave the user's own board alone.
        if self.desk.screen() == Screen::Challenge {
            let own = self.desk.tabs.boards(&self.desk.board).nth(self.desk.tabs.shown());
            return vec![own.unwrap().world().clone()];
        }
        self.desk.histories().into_iter().map(|history| history.world().clone()).collect()
    }

    fn lesson(&self) -> Lesson {
        self.desk.lesson_maker.draft().clone()
    }

    fn give(&mut self, command: Command) {
        if !command.works_in(self.desk.screen()) {
            let screen = Screen::ALL.iter().find(|&&screen| command.works_in(screen));
            self.give(Show(*screen.unwrap()));
        }
        // It is shown if the test fails.
        println!("{:.100}", format!("{command:?}"));
        let (before, lesson_before) = (self.on_show(), self.lesson());
        self.desk.give(command.clone());
        // A search would take every core.
        self.desk.discover.stop_searching();
        self.note_cells(&command, &before);
        self.note_lesson(&command, lesson_before);
        if self.desk.is_quitting() {
            match self.desk.wait_to_quit(PATIENCE) {
                quit::Status::Ready => self.expect_all_on_disk(),
                _ => return self.desk.give(CancelQuit),
            }
            self.restart();
        } else if self.desk.has_quit_anyway() {
            self.restart();
        }
    }

    fn note_cells(&mut self, command: &Command, before: &[World]) {
        let after = self.on_show();
        if after == before {
            return;
        }
        let shows = |boards: &[World], drawn: &World| {
            boards.iter().any(|it| it.generation() == drawn.generation() && has(it, drawn))
        };
        let is_corrected = |drawn: &World| shows(before, drawn) && !shows(&after, drawn);
        // `has` follows only a whole drawing to another place, and that holds its earlier stages.
        let is_moved_whole =
            matches!(command, SetWorld { centres_cells: true, .. }) && has(&after[0], &before[0]);
        if is_correction(command) || is_moved_whole {
            self.made
                .retain(|(it, _)| !matches!(it, Made::Cells(it) if it.iter().any(is_corrected)));
        }
        // Text that became a ghost is not on the board yet, though it may have changed the screen.
        let is_pasted =
            matches!(command, Paste(_) | PlaceOrStart) && self.desk.board.editor.ghost.is_none();
        let is_found = matches!(command, OpenFound | OpenListed(Source::Found(_)));
        if is_drawing(command) || is_pasted || is_found {
            self.made.push((Made::Cells(self.on_show()), false));
        }
    }

    fn note_lesson(&mut self, command: &Command, before: Lesson) {
        let after = self.lesson();
        if matches!(command, EditLesson(_) | EditPresentedLesson) {
            return self.lessons_in_files.push(after);
        }
        if matches!(command, SaveLesson(_)) {
            self.lessons_in_files.push(after.clone());
        } else if after == before {
            return;
        }
        self.made.retain(|(made, _)| !matches!(made, Made::Lesson(lesson) if *lesson == before));
        if !after.pages.is_empty() && !self.lessons_in_files.contains(&after) {
            self.made.push((Made::Lesson(after), false));
        }
    }

    fn pause(&mut self) {
        if Release.works_in(self.desk.screen()) {
            self.give(Release);
        }
        self.give(Stop);
        self.desk.wait_for_autosave();
        if self.desk.warning().is_none() {
            self.expect_all_on_disk();
        }
    }

    fn expect_all_on_disk(&mut self) {
        for (_, is_on_disk) in &mut self.made {
            *is_on_disk = true;
        }
    }

    /// Starts again from a copy of the disk as it is at this instant, whatever is being written.
    fn restart(&mut self) {
        let home = tempfile::tempdir().unwrap();
        let config = home.path().join("config");
        fs::create_dir(&config).unwrap();
        for name in STORED {
            let place = if self.broken == Some(name) { "hidden" } else { name };
            copy(&self.desk.config(place), &config.join(name));
        }
        let old = std::mem::replace(self, Self::new(Desk::in_home(home)));
        self.desk.flush();
        let kept = ["recent", "lessons", "lessons/removed"].map(|folder| config.join(folder));
        let kept: Vec<Made> = kept.iter().flat_map(|folder| made_in(folder)).collect();
        for (made, _) in old.made.into_iter().filter(|(_, is_on_disk)| *is_on_disk) {
            if kept.iter().any(|kept| kept.has(&made)) || self.is_on_a_board(&made) {
                self.made.push((made, true));
            } else {
                // Quit lets the user go once Save As has put it somewhere else.
                let elsewhere = made_in(&old.desk.file("files"));
                let is_elsewhere = old.broken.is_some() && elsewhere.iter().any(|it| it.has(&made));
                assert!(is_elsewhere, "lost {made:?}");
            }
        }
    }

    fn is_on_a_board(&mut self, made: &Made) -> bool {
        let Made::Cells(boards) = made else { return false };
        (0..self.desk.tabs.count()).any(|tab| {
            self.desk.give(ShowTab(tab));
            let present = self.desk.world().generation();
            self.desk.seek(boards[0].generation());
            let is_there = Made::Cells(vec![self.desk.world().clone()]).has(made);
            self.desk.seek(present);
            is_there
        })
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
        let Some(name) = self.broken else { return };
        self.pause();
        let path = self.desk.config(name);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
        _ = fs::rename(self.desk.config("hidden"), path);
        self.broken = None;
    }
}

impl Made {
    fn has(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cells(ours), Self::Cells(theirs)) => theirs.iter().any(|it| has(&ours[0], it)),
            (Self::Lesson(ours), Self::Lesson(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

/// Whether a board has all the cells of a drawing. A change of world may have moved them together.
fn has(board: &World, drawing: &World) -> bool {
    // Lenia has the same cells in other states, and gives them back with the game.
    let is_converted = board.rule().lenia().is_some() != drawing.rule().lenia().is_some();
    let board = if is_converted { &board.moved_to_game(drawing.rule().clone()) } else { board };
    let (board, drawing) = (board.pattern(), drawing.pattern());
    let cells = drawing.points();
    let is_at =
        |offset| cells.iter().all(|&cell| board.state(cell + offset) == drawing.state(cell));
    // A soup has every small shape somewhere.
    let is_like_it = board.population() <= 2 * drawing.population() + 10;
    is_at(Point::default()) || is_like_it && board.points().iter().any(|&it| is_at(it - cells[0]))
}

/// What a folder's files hold.
fn made_in(folder: &Path) -> Vec<Made> {
    let read = |path: PathBuf| {
        let cells = || read_options(folder).open(&path).map(|it| vec![it.document.world]);
        Lesson::open(&path).map(Made::Lesson).or_else(|_| cells().map(Made::Cells)).ok()
    };
    folder.read_dir().into_iter().flatten().filter_map(|entry| read(entry.ok()?.path())).collect()
}

/// Copies a file or a folder that may be changing, and says whether it was there.
fn copy(from: &Path, to: &Path) -> bool {
    let Ok(entries) = from.read_dir() else { return fs::copy(from, to).is_ok() };
    fs::create_dir_all(to).unwrap();
    let names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    let mut visible = names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    // A file that goes before it is copied has been replaced by one with another name.
    visible.all(|name| copy(&from.join(name), &to.join(name))) || copy(from, to)
}

proptest! {
    #![proptest_config(seeded(80))]

    /// The stories are too short to fill Recent Boards, whose limit is tested on its own.
    #[test]
    fn whatever_was_made_is_kept_or_the_user_was_told(events in vec(any_event(), 10..40)) {
        let mut story = Story::new(Desk::new());
        for event in events {
            story.play(event);
        }
        story.give(Quit);
    }
}
