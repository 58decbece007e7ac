//! Check My Answer: one output, the test board and a class.

use super::super::desktop::Desktop;
use super::super::views::FileDrop;
use super::*;

/// A blinker along the top edge, in a world whose edges wrap.
const ROUND_RUN: &str = ".###.\n.....\n.....\n.....\n.....\n\n..#..\n..#..\n.....\n.....\n..#..\n";

impl Form {
    fn paste_output(&self, output: &str) {
        self.desktop.copy(output.into()).unwrap();
        self.control('v');
    }

    fn shown_in(&self, list: &str) -> String {
        self.find(list).accessible_description().unwrap().into()
    }
}

#[test]
fn a_pasted_answer_is_marked_and_its_cells_are_explained() {
    let form = Form::with("OOO");
    form.shift_control('A');
    form.paste_output("3o!");
    assert_eq!(form.text("check-verdict"), "Generation 1 is wrong: 2 missing, 2 extra.");
    assert!(form.text("check-advice").contains("One generation too"));
    let board = form.find("check-board");
    let (corner, size) = (board.absolute_position(), board.size());
    let above_middle =
        LogicalPosition::new(corner.x + size.width / 2.0, corner.y + size.height / 2.0 - 40.0);
    form.send([WindowEvent::PointerMoved { position: above_middle }]);
    assert!(board.accessible_description().unwrap().ends_with("a cell is born."));
    form.find("check-generation").set_accessible_value("2");
    form.settle();
    assert_eq!(form.text("check-verdict"), "Generation 2 is right.");
    form.press(Key::Escape);
    assert_eq!(form.text("status"), "Generation 0 · Population 3");
}

#[test]
fn what_is_inferred_is_shown_and_a_click_corrects_it() {
    let form = Form::open();
    form.shift_control('A');
    form.paste_output(ROUND_RUN);
    assert_eq!(form.text("check-verdict"), "Every board is right, up to generation 1.");
    let shown = ["check-game", "check-edges", "check-size"].map(|list| form.shown_in(list));
    assert_eq!(shown, ["Life (auto)", "Edges wrap (auto)", "5 × 5 (auto)"]);
    form.click("check-edges");
    form.press(Key::DownArrow);
    form.press(Key::Return);
    assert_eq!(form.shown_in("check-edges"), "Flat edges");
    assert!(form.text("check-verdict").ends_with("0 missing, 1 extra."));
}

#[test]
fn the_key_for_copy_takes_the_test_board_and_stays_on_the_page() {
    let form = Form::with("OOO");
    form.shift_control('A');
    form.click("check-test-board");
    form.control('c');
    assert!(form.text("notice").starts_with("Copied the test board"));
    assert!(form.try_find("check-copy").is_some());
    form.control('v');
    assert_eq!(form.text("check-verdict"), "Every board is right, up to generation 4.");
}

#[test]
fn files_dropped_together_are_a_class_whose_rows_open_and_close() {
    let form = Form::open();
    form.shift_control('A');
    let (folder, dropped) = (tempfile::tempdir().unwrap(), FileDrop::default());
    for (name, text) in [("a.txt", ROUND_RUN), ("b.txt", "Segmentation fault")] {
        std::fs::write(folder.path().join(name), text).unwrap();
        dropped.take(&form.shell, folder.path().join(name));
    }
    form.let_pass(Duration::from_secs(1));
    assert_eq!(form.text("check-verdict"), "1 right, 0 wrong, 1 not checked");
    form.click("a.txt");
    assert_eq!(form.text("check-board"), "Generation 1 in a.txt");
    form.press(Key::PageDown);
    assert!(form.text("check-advice").starts_with("Not a pattern"));
    form.press(Key::Escape);
    form.click("class-csv");
    form.give_path(&folder.path().join("marks"));
    assert_eq!(
        std::fs::read_to_string(folder.path().join("marks.csv")).unwrap().lines().count(),
        3
    );
}
