//! The rule dialog's editor for rules of one row.

use super::*;

fn typing(rule: &str) -> Form {
    let form = Form::open();
    form.control('u');
    form.type_text(rule);
    form
}

fn typed(form: &Form) -> SharedString {
    form.find("rule-text").accessible_value().unwrap()
}

#[test]
fn a_rule_is_changed_by_its_eight_pictures_and_picked_from_the_sheet() {
    let form = typing("Rule 30:T50,40");
    let is_alive = |above| form.find(&format!("rule-outcome-{above}")).accessible_checked();
    assert_eq!([0, 1, 4, 5].map(is_alive), [false, true, true, false].map(Some));
    form.click("Alive below dead, dead, dead");
    form.click("Alive below alive, dead, dead");
    assert_eq!(typed(&form), "Rule 15:T50,40");
    form.click("Rule 45");
    assert_eq!(typed(&form), "Rule 45:T50,40");
    form.click("dialog-accept");
    assert_eq!(form.find("game").accessible_value().unwrap(), "Rule 45");
}

#[test]
fn a_bare_number_is_asked_about() {
    let form = typing("45");
    assert!(form.text("dialog-remark").ends_with("in which each row makes the next?"));
    form.click("Yes, Rule 45");
    assert_eq!(typed(&form), "Rule 45");
    assert!(form.try_find("dialog-other").is_none());
}

#[test]
fn a_wider_rule_has_the_sheet_but_no_pictures() {
    let form = typing("R2,W6C1E53A8");
    assert!(form.try_find("rule-outcome-0").is_none());
    form.click("Rule 18");
    assert_eq!(form.find("rule-outcome-4").accessible_checked(), Some(true));
}

#[test]
fn the_editors_for_rows_and_ants_leave_the_buttons_in_a_low_window() {
    let form = typing("");
    form.app.window().set_size(slint::LogicalSize::new(908.0, 520.0));
    for (rule, control) in [("Rule 255", "rule-sheet"), ("LRRRRRLLR", "ant-add")] {
        form.control('a');
        form.type_text(rule);
        form.wait_until(|| form.try_find(control).is_some());
        form.settle();
        let button = form.find("dialog-accept");
        assert!(button.absolute_position().y + button.size().height <= 500.0, "{rule}");
    }
}
