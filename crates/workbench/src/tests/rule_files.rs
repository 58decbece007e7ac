//! Installing rule files, and keeping a board's rule with it.

use super::*;
use crate::store::{FolderKind, Page, Scanner, Unopened, read_options};

const DRIFT: &str = "@RULE Test-Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
    symmetries:none\n0102\n";
const PATTERN: &str = "x = 2, y = 1, rule = Test-Drift\nBA!\n";

#[test]
fn a_pasted_rule_is_installed_and_its_namesake_is_kept() {
    let mut desk = Desk::with("OO");
    desk.paste(DRIFT);
    assert_eq!(desk.notice_text(), "Installed the rule “Test-Drift”.");
    assert_eq!(desk.world().rule().to_string(), "Test-Drift");
    assert_eq!(desk.cells(), &drawn("OO"));
    desk.open_text(&DRIFT.replace('\n', "\r\n"));
    assert!(!desk.config("rules/replaced").exists());

    desk.paste(&DRIFT.replace("0102", "0109"));
    assert!(desk.notice_text().starts_with("Could not paste: line 6"), "{}", desk.notice_text());
    desk.open_text(&DRIFT.replace(":3", ":4"));
    assert!(desk.says("was moved to"), "{}", desk.notice_text());
    assert_eq!(fs::read_to_string(desk.config("rules/replaced/Test-Drift.rule")).unwrap(), DRIFT);
    desk.set_rule("Life");
    desk.open_text(PATTERN);
    assert_eq!(desk.world().rule().states(), 4);
}

#[test]
fn a_board_a_favourite_and_a_lesson_carry_a_rule_that_is_not_installed() {
    let mut desk = Desk::after(Desk::open_text, PATTERN);
    assert!(desk.says("put Test-Drift.rule beside"), "{}", desk.notice_text());
    desk.open_text(&format!("{PATTERN}{DRIFT}"));
    let world = desk.world().clone();
    desk.save_favourite("Mine");
    let desk = desk.restarted();
    assert_eq!(desk.world(), &world);
    assert_eq!(desk.worlds_in("patterns"), std::slice::from_ref(&world));
    assert!(!desk.config("rules").exists());

    let page = Page::new(Document::new(world));
    let lesson = Lesson { title: "Drift".into(), pages: vec![page] };
    lesson.save(&desk.config("drift.lesson")).unwrap();
    assert_eq!(Lesson::open(&desk.config("drift.lesson")), Ok(lesson));
}

#[test]
fn a_listed_pattern_finds_its_rule_once_that_arrives_and_keeps_none_of_its_text() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("ship.rle"), PATTERN).unwrap();
    let options = read_options(&home.path().join("config"));
    let mut scanner = Scanner::new(home.path().to_owned(), FolderKind::Favourites, &options);
    let mut previews = || {
        let entries = scanner.scan(&Cancel::never(), |_| {}).unwrap();
        entries.iter().map(|entry| entry.preview.clone()).collect::<Vec<_>>()
    };
    assert_eq!(previews(), [Err(Unopened::NeedsRule("Test-Drift".into()))]);
    fs::write(home.path().join("Test-Drift.rule"), DRIFT).unwrap();
    let [Ok(preview)] = &previews()[..] else { panic!("only the pattern should be listed") };
    assert_eq!((preview.population, preview.rule.definition().file_text()), (2, None));
}

#[test]
fn a_typed_rule_is_read_by_a_job_and_only_the_latest_text_is_answered() {
    let mut desk = Desk::after(Desk::paste, DRIFT);
    desk.set_rule("Life");
    let world = desk.world().clone();
    let mut read = |text: &str| {
        for text in ["B2/S", text] {
            desk.previewer.read_rule(&text.into(), &world);
        }
        desk.settle(PATIENCE);
        let typed = desk.previewer.read_rule(&text.into(), &world).unwrap().clone();
        typed.map(|(rule, grid)| (rule.to_string(), grid.map(|grid| grid.to_string())))
    };
    assert_eq!(read("HighLife:T30,20"), Ok(("B36/S23".into(), Some("T30,20".into()))));
    assert_eq!(read("Test-Drift"), Ok(("Test-Drift".into(), None)));
    assert!(read("B9/S").is_err() && read(&"o$".repeat(750_000)).is_err());
}
