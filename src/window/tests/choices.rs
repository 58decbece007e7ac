//! The dialogs that ask how to read a file.

use super::*;
use lifeforms_core::testing::GLIDER;
use std::fs;

impl Form {
    fn open_file_of(&self, name: &str, text: &str) {
        let path = self.config.path().join(name);
        fs::write(&path, text).unwrap();
        self.shell.run(Command::Open(path));
        self.settle();
    }
}

#[test]
fn an_unclear_board_is_shown_both_ways() {
    let form = Form::open();
    let stars_or_circles = "o*o\noo*\n***";
    form.open_file_of("glider.txt", stars_or_circles);
    form.find("glider.txt can be read in two ways.");
    form.press(Key::Escape);
    assert!(form.cells().is_empty() && form.try_find("dialog-accept").is_none());

    form.open_file_of("glider.txt", stars_or_circles);
    form.click("If \"*\" is alive");
    form.click("dialog-accept");
    assert_eq!(form.cells(), drawn(GLIDER).centred());
    assert_eq!(form.text("world"), "100 × 100, round");

    form.open_file_of("glider.txt", stars_or_circles);
    for key in [Key::RightArrow, Key::LeftArrow, Key::Return] {
        form.press(key);
    }
    assert_eq!(form.cells().population(), 4);
}

#[test]
fn a_photo_is_traced_with_a_live_preview() {
    let form = Form::open();
    let row: Vec<String> = (0..20).map(|x| (x * 13).to_string()).collect();
    form.open_file_of("fade.pgm", &format!("P2 20 10 255\n{}", (row.join(" ") + "\n").repeat(10)));
    let wait_for = |population: u32| {
        let remark = format!("Population {population}. It fits your world.");
        form.wait_until(|| form.text("dialog-remark") == remark);
    };
    wait_for(100);
    form.find("Threshold").set_accessible_value("50");
    wait_for(40);
    form.press(Key::LeftArrow);
    form.press(Key::LeftArrow);
    form.find("10 × 5 cells");
    wait_for(10);
    form.click("Light parts are alive");
    wait_for(40);
    form.click("dialog-accept");
    assert_eq!(form.text("status"), "Generation 0 · Population 40");
}
