//! The boxes and pictures of the rule dialog, pinning, and what lives in the rule.

use super::*;
use lifeforms_core::Rect;
use lifeforms_core::testing::GLIDER;
use slint::LogicalSize;
use std::collections::BTreeSet;

impl Form {
    fn rule_text(&self) -> String {
        self.find("rule-text").accessible_value().unwrap().into()
    }

    fn tip_of(&self, name: &str) -> String {
        self.find(name).accessible_description().unwrap().into()
    }

    fn pin(&self) -> String {
        self.click("rule-pin");
        self.wait_until(|| self.shell.workbench().identifier.description().is_some());
        self.settle();
        self.text("pin-verdict")
    }

    fn count_pictures(&self) -> usize {
        let found =
            self.all(|it| it.accessible_id().is_some_and(|id| id.starts_with("arrangement-")));
        // A query may give the same control several times.
        found.iter().filter_map(|it| it.accessible_id()).collect::<BTreeSet<_>>().len()
    }
}

#[test]
fn pictures_are_put_away_until_they_are_asked_for_or_the_rule_has_letters() {
    let form = Form::open();
    form.control('u');
    assert_eq!(form.count_pictures(), 0);
    form.type_text("tlife");
    assert_eq!(form.count_pictures(), 102);
    assert_eq!(form.tip_of("Survives with 2"), "5 of 6 arrangements · partly on");
    assert_eq!(form.find("Survives with 2i").accessible_checked(), Some(false));
    form.click("Survives with 2i");
    form.click("Born with 2k");
    assert_eq!(form.rule_text(), "B2k3/S234q");
    form.click("Survives with 4");
    assert_eq!(form.rule_text(), "B2k3/S234");
    form.press(Key::Escape);

    form.control('u');
    assert_eq!(form.count_pictures(), 0);
    form.click("rule-arrangements");
    form.press(Key::Escape);
    form.control('u');
    form.type_text("B2/S34H:T40,40");
    assert_eq!(form.count_pictures(), 26);
    form.click("Survives with 3p");
    assert_eq!(form.rule_text(), "B2/S3mo4H:T40,40");
}

#[test]
fn a_click_changes_the_rule_that_the_boxes_show_even_after_a_slip_in_the_field() {
    let form = Form::open();
    form.control('u');
    form.type_text("B36/S23?");
    form.click("Survives with 4");
    assert_eq!(form.rule_text(), "B36/S234");
    form.type_text("5");
    assert_eq!(form.rule_text(), "B36/S2345");
}

#[test]
fn a_pattern_can_be_pinned_while_there_is_a_slip_in_the_field() {
    let form = Form::with(GLIDER);
    form.control('u');
    form.type_text("B36/S23?");
    assert_eq!(form.pin(), "Glider · does the same in this rule");
}

#[test]
fn history_stays_on_while_its_rule_is_changed() {
    let form = Form::open();
    form.shell.run(Command::SetRule("LifeHistory".parse().unwrap()));
    form.control('u');
    form.click("Born with 6");
    assert_eq!(form.rule_text(), "B36/S23History");
}

#[test]
fn the_arrows_move_among_the_pictures_which_are_one_stop_for_tab() {
    let form = Form::open();
    form.control('u');
    form.click("rule-arrangements");
    // Past the nine boxes, to B0, and on to B2a and the picture under it.
    (0..10).for_each(|_| form.press(Key::Tab));
    (0..3).for_each(|_| form.press(Key::RightArrow));
    form.press(Key::Space);
    form.press(Key::DownArrow);
    form.press(Key::Space);
    assert_eq!(form.rule_text(), "B2ai3/S23");
    form.press(Key::Tab);
    form.press(Key::Space);
    assert_eq!(form.rule_text(), "B2ai3/S023");
}

#[test]
fn a_pinned_glider_shows_what_it_needs_and_which_click_breaks_it() {
    let form = Form::with(GLIDER);
    form.control('u');
    assert_eq!(form.pin(), "Glider · does the same in this rule");
    let needs = ["Born with 2", "Born with 3", "Born with 6"].map(|name| form.tip_of(name));
    assert_eq!(needs, ["forbidden", "needed", "free"]);
    form.click("Born with 6");
    assert_eq!(form.text("pin-verdict"), "Glider · does the same in this rule");
    form.click("Born with 2");
    assert_eq!(form.text("pin-verdict"), "Glider · broken: it cannot have B2");

    form.click("rule-arrangements");
    form.click("Survives with 2e");
    assert_eq!(form.text("pin-verdict"), "Glider · broken: it needs S2e, and cannot have B2ace");
    assert_eq!(form.tip_of("Born with 2i"), "B2i: north and south · free");
    form.click("Least rule");
    assert_eq!(form.rule_text(), "B3aijn/S2ae3jnr");
    form.click("Greatest rule");
    assert_eq!(form.rule_text(), "B2ikn34-r5-n678/S0234-k5678");
    assert_eq!(form.text("pin-verdict"), "Glider · does the same in this rule");
    form.find("forbidden; the rest are free");
    form.control('a');
    form.type_text("23/3/3");
    assert!(form.try_find("forbidden; the rest are free").is_none());
    assert_eq!(form.text("pin-verdict"), "Glider · was pinned in another kind of rule");
    form.control('a');
    form.type_text("B2/S013V");
    assert_eq!(form.text("pin-verdict"), "Glider · broken: it needs another neighbourhood");
    assert_eq!(form.tip_of("Born with 0"), "");
}

#[test]
fn the_selection_is_pinned_if_there_is_one_and_an_empty_board_says_why_not() {
    let form = Form::open();
    form.control('u');
    assert_eq!(form.pin(), "An empty board has no range of rules.");
    form.press(Key::Escape);
    for cell in drawn("OO.....OOO OO........").points() {
        form.click_cell(cell.x, cell.y);
    }
    let bounds = form.cells().bounds().unwrap();
    form.shell.change(|it| it.board.editor.selection = Some(Rect { width: 3, ..bounds }));
    form.control('u');
    assert_eq!(form.pin(), "Block · does the same in this rule");
}

#[test]
fn identify_gives_the_range_and_leads_to_the_rule_dialog_with_the_pattern_pinned() {
    let form = Form::with(GLIDER);
    form.chord(&[Key::Shift.into(), 'I']);
    form.wait_until(|| form.try_find("Least rule: B3aijn/S2ae3jnr").is_some());
    form.find("Greatest rule: B2ikn34-r5-n678/S0234-k5678");
    form.click("dialog-other");
    assert_eq!(form.text("pin-verdict"), "Glider · does the same in this rule");
    assert_eq!(form.count_pictures(), 102);
}

#[test]
fn what_lives_in_the_rule_follows_each_change_and_all_of_it_fits_a_low_window() {
    let form = Form::with(GLIDER);
    form.control('u');
    form.click("rule-arrangements");
    form.pin();
    form.click("rule-survey");
    form.wait_until(|| form.try_find("Blinker").is_some());
    form.app.window().set_size(LogicalSize::new(908.0, 520.0));
    form.settle();
    let accept = form.find("dialog-accept");
    assert!(accept.absolute_position().y + accept.size().height <= 510.0);

    form.click("Born with 3");
    assert!(form.try_find("Blinker").is_none());
    form.wait_until(|| form.try_find("Block").is_some());
    assert!(form.try_find("Blinker").is_none());
    assert!(!form.config.path().join("finds").exists());
}
