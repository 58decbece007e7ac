//! Marking a class, from a folder as a school's system hands it over.

use super::checking::{START, causes, output};
use super::*;
use crate::class::{Class, Export, Grade};
use lifeforms_render::Lettering;

fn run(wraps: bool, in_place: bool) -> String {
    output(START, 3, wraps, in_place).join("\n")
}

impl Desk {
    fn hand_in(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.file("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Two who update in place, one who is right, and one whose program crashed.
    fn with_class() -> Self {
        let mut desk = Self::new();
        desk.hand_in("pupil 10/out.txt", run(false, true));
        desk.hand_in("pupil 2/out.txt", run(false, true));
        desk.hand_in("pupil 1/out.txt", run(false, false));
        desk.hand_in("pupil 3/out.txt", "Traceback (most recent call last):\n");
        desk.give(OpenAnswers(vec![desk.file("class")]));
        desk
    }

    fn class(&self) -> &Class {
        self.checker.gradebook.class().unwrap().unwrap()
    }

    /// Each row's name and grade, in the order of the table.
    fn table(&self) -> Vec<String> {
        let rows = self.checker.gradebook.groups().iter().flat_map(|group| &group.rows);
        let rows = rows.map(|&index| &self.class().rows[index]);
        rows.map(|row| format!("{}: {}", row.name, row.grade().key())).collect()
    }

    fn student(&self) -> Option<&str> {
        self.checker.gradebook.student().map(|row| row.name.as_str())
    }
}

const TABLE: [&str; 4] = [
    "pupil 2/out.txt: wrong",
    "pupil 10/out.txt: wrong",
    "pupil 1/out.txt: right",
    "pupil 3/out.txt: unreadable",
];

#[test]
fn a_row_opens_its_board_and_the_way_back_is_one_step_at_a_time() {
    let mut desk = Desk::with_class();
    assert_eq!(desk.table(), TABLE);
    desk.give(ShowStudent(1));
    assert_eq!(desk.student(), Some("pupil 2/out.txt"));
    assert_eq!(causes(desk.checker.shown.check.as_ref().unwrap()), ["in-place"]);
    desk.give(TurnPage(2));
    assert_eq!(desk.student(), Some("pupil 1/out.txt"));
    desk.give(Correct(Correction::Wraps(Some(true))));
    assert_eq!(desk.student(), Some("pupil 1/out.txt"));
    assert_eq!(causes(desk.checker.shown.check.as_ref().unwrap()), ["edges"]);
    desk.give(Cancel);
    assert_eq!((desk.student(), desk.screen()), (None, Screen::Check));
    assert!(desk.cells().is_empty());
}

#[test]
fn only_outputs_are_marked_and_nobody_vanishes() {
    let mut desk = Desk::new();
    let utf16 = run(false, false).replace('\n', "\r\n");
    desk.hand_in("a/out", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    desk.hand_in("a/life.py", "board = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]");
    desk.hand_in("a/input.txt", START);
    desk.hand_in("b/Report.PDF", "%PDF-1.4");
    fs::File::create(desk.hand_in("c/out.txt", "")).unwrap().set_len(1 << 30).unwrap();
    for clutter in [".DS_Store", "a/.git/HEAD", "__MACOSX/a/._out", "Thumbs.db", "b/~$notes.docx"] {
        desk.hand_in(clutter, START);
    }
    desk.give(OpenAnswers(vec![desk.file("class")]));
    let marked = ["a/out: right", "b: unreadable", "c/out.txt: unreadable"];
    let skipped = ["a/input.txt: skipped", "a/life.py: skipped", "b/Report.PDF: skipped"];
    assert_eq!(desk.table(), [marked, skipped].concat());
}

#[cfg(target_os = "linux")]
#[test]
fn links_that_loop_and_names_that_are_no_text_are_rows() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let mut desk = Desk::new();
    let (right, class) = (desk.hand_in("a\n.txt", run(true, false)), desk.file("class"));
    fs::copy(right, class.join(std::ffi::OsStr::from_bytes(b"Zo\xeb.txt"))).unwrap();
    symlink("..", class.join("up")).unwrap();
    symlink("self", class.join("self")).unwrap();
    desk.give(OpenAnswers(vec![class]));
    let rows = ["a\u{fffd}.txt: right", "Zo\u{fffd}.txt: right", "self: unreadable", "up: skipped"];
    assert_eq!(desk.table(), rows);
}

#[test]
fn answers_that_are_right_in_different_worlds_are_kept_apart() {
    let mut desk = Desk::new();
    let files = [("a.txt", false), ("b.txt", true)];
    desk.give(OpenAnswers(files.map(|(name, wraps)| desk.hand_in(name, run(wraps, false))).into()));
    let titles = desk.checker.gradebook.groups().iter().map(|group| group.title.to_string());
    let expected = ["flat", "round"].map(|it| format!("Right: Life, 10 × 8, {it}, 3 generations"));
    assert_eq!(Vec::from_iter(titles), expected);
    desk.give(Correct(Correction::Wraps(Some(false))));
    assert_eq!(desk.table(), ["b.txt: wrong", "a.txt: right"]);
}

#[test]
fn exports_in_the_folder_are_not_marked_and_replace_only_themselves() {
    let mut desk = Desk::with_class();
    let class = desk.file("class");
    let own = desk.hand_in("pupil 1 out feedback.pdf", "%PDF by a pupil");
    for _ in 0..2 {
        desk.give(MarkAgain);
        desk.give(ExportClass(class.join("marks.csv"), Export::Table));
        desk.give(ExportClass(class.join("all.pdf"), Export::Printout(Lettering::default())));
        desk.give(ExportClass(class.clone(), Export::Feedback(Lettering::default())));
        desk.give(ExportClass(class.join("pages"), Export::Feedback(Lettering::default())));
        assert_eq!(desk.table(), [&TABLE[..], &["pupil 1 out feedback.pdf: skipped"]].concat());
    }
    assert_eq!(class.join("pages").read_dir().unwrap().count(), 4);
    assert!(class.join("pupil 1 out feedback (2).pdf").exists());
    assert!(!class.join("pupil 2 out feedback (2).pdf").exists());

    for path in [own.clone(), class.join("pupil 1/../pupil 2/out.txt")] {
        desk.give(ExportClass(path, Export::Table));
        assert!(desk.says("one of the class's own files"), "{}", desk.notice_text());
    }
    assert_eq!(fs::read_to_string(own).unwrap(), "%PDF by a pupil");
}

#[test]
fn a_marking_that_is_stopped_cannot_be_exported_until_it_is_done_again() {
    let mut desk = Desk::with_class();
    desk.hand_in("late.txt", run(false, false));
    desk.execute(MarkAgain).unwrap();
    desk.execute(Cancel).unwrap();
    assert_eq!((desk.activity(), desk.screen()), (None, Screen::Check));
    let export = ExportClass(desk.file("marks.csv"), Export::Table);
    assert_eq!(desk.execute(export), Err(Refusal::Unavailable));
    desk.give(MarkAgain);
    assert_eq!(desk.class().count(Grade::Right), 2);
}
