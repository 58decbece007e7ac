//! Favourites' views, and the lessons that are made from them.

use super::*;
use crate::store::Lesson;

impl Desk {
    fn favourite_path(&mut self, name: &str) -> PathBuf {
        let find = |desk: &Self| {
            let mut entries = desk.library.favourites().iter();
            entries.find(|entry| entry.title == name).map(|entry| entry.path.clone())
        };
        self.wait_until(|desk| find(desk).is_some());
        find(self).unwrap()
    }

    fn turn(&mut self, pages: isize) {
        self.give(Command::TurnPage(pages));
    }

    fn begin_built_in(&mut self) {
        let lesson = Lesson::built_in()[0].clone();
        self.give(Command::Present(lesson));
    }
}

#[test]
fn a_blinker_saved_close_up_returns_close_up() {
    let mut desk = Desk::with("OOO");
    desk.board.view.zoom(8, None);
    let cell_size = desk.viewport().cell_size();
    desk.save_favourite("Blinker");
    desk.on_board(world::new_board);
    assert_eq!(desk.viewport().cell_size(), 5.0);
    let path = desk.favourite_path("Blinker");
    desk.on_board(|board| load::open_listed(board, Source::File(path)));
    assert_eq!((desk.viewport().cell_size(), &*desk.document().comments), (cell_size, ""));
    assert!(desk.viewport().visible().encloses(desk.cells().bounds().unwrap()));
}

#[test]
fn a_lesson_made_from_favourites_is_presented_on_another_computer() {
    let mut teacher = Desk::new();
    for (name, picture, rule) in [("A", "OOO", "Life"), ("B", "OO", "Seeds"), ("C", GLIDER, "Life")]
    {
        teacher.on_board(world::new_board);
        teacher.set_rule(rule);
        teacher.draw(picture);
        teacher.board.view.zoom(5, None);
        teacher.save_favourite(name);
        let path = teacher.favourite_path(name);
        teacher.act(|bench| bench.lesson_maker.add_favourite(path));
    }
    teacher.lesson_maker.move_down(0);
    teacher.lesson_maker.set_words(0, "Two seeds", "What comes next?");
    let path = teacher.home.path().join("Monday.lesson");
    teacher
        .act(|bench| bench.lesson_maker.save(path.clone(), &mut bench.saves, &mut bench.settings));

    let mut student = Desk::new();
    student.act(|bench| bench.open(path));
    assert_eq!(student.screen(), Screen::Stage);
    assert_eq!(student.document().comments, "What comes next?");
    assert_eq!(student.world().rule_with_grid(), "B2/S:T100,100");
    let cell_size = teacher.viewport().cell_size();
    assert_eq!(student.viewport().cell_size(), cell_size);
    student.board.view.resize([1000.0, 1000.0], 1.0);
    assert_eq!(student.viewport().cell_size(), 2.0 * cell_size);
    for (pages, picture) in [(1, "OOO"), (1, GLIDER), (1, GLIDER), (-1, "OOO")] {
        student.turn(pages);
        assert_eq!(student.cells(), &drawn(picture));
    }
}

#[test]
fn a_lesson_gives_the_drawing_back_and_keeps_what_was_drawn_on_its_pages() {
    let mut desk = Desk::with(GLIDER);
    desk.begin_built_in();
    desk.click(2, 2);
    let on_page = desk.cells().clone();
    desk.turn(1);
    desk.give(Command::StopPresenting);
    assert_eq!((desk.cells(), desk.viewport().cell_size()), (&drawn(GLIDER), 5.0));
    assert_eq!(desk.recent_cells(), [drawn(GLIDER), on_page]);
}

#[test]
fn a_lesson_that_was_never_saved_is_among_the_recent_files_after_quitting() {
    let mut desk = Desk::new();
    let lesson = Lesson::built_in()[0].clone();
    desk.act(|it| it.lesson_maker.start_from(lesson, &mut it.saves, &mut it.settings));
    desk.lesson_maker.set_words(1, "Mine", "An evening's work");
    let draft = desk.lesson_maker.draft().clone();
    let desk = desk.restarted();
    assert_eq!(Lesson::open(&desk.settings.recent_files[0]), Ok(draft));
}

#[test]
fn each_pages_forecast_waits_to_be_asked_for() {
    let mut desk = Desk::new();
    assert!(!desk.hides_forecast());
    desk.begin_built_in();
    assert!(desk.hides_forecast());
    desk.give(Command::RevealForecast);
    assert!(!desk.hides_forecast());
    desk.turn(1);
    assert!(desk.hides_forecast());
}

#[test]
fn a_damaged_lesson_changes_nothing() {
    let mut desk = Desk::with(GLIDER);
    desk.open_text("version = 1\nkind = \"Lifeforms lesson\"\n[[page]]\nboard = '3o!'\n[[page]]\n");
    assert!(desk.notice_text().contains("missing field `board`"), "{}", desk.notice_text());
    assert_eq!((desk.cells(), desk.screen()), (&drawn(GLIDER), Screen::Play));
}
