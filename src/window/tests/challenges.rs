//! Playing a challenge, and the keys and the controls of a presentation.

use super::*;
use lifeforms_core::Point;
use lifeforms_core::testing::GLIDER;

impl Form {
    fn click_square(&self, x: i64, y: i64) {
        let corner = self.find("board").absolute_position();
        let [x, y] = self.shell.workbench().board.view.viewport().middle_of(Point::new(x, y));
        let place = LogicalPosition::new(corner.x + x as f32, corner.y + y as f32);
        self.drag(PointerEventButton::Left, place, place);
    }
}

#[test]
fn the_first_challenge_is_missed_hinted_at_and_solved_and_the_drawing_is_still_there() {
    let form = Form::with(GLIDER);
    form.click("view-learn");
    form.click("next-challenge");
    form.click_square(2, 2);
    form.click("proceed");
    assert!(form.text("remark").starts_with("Not that one."));
    form.click("hint");
    assert!(form.text("remark").contains("touches all three"));
    // These would be for the user's own board.
    form.control('n');
    form.shift_control('N');
    form.click("clear");
    form.click_square(0, 0);
    form.press(Key::Return);
    form.wait_until(|| form.text("proceed") == "Next");
    assert_eq!(form.text("status"), "Generation 1 · Population 4");
    form.click("proceed");
    assert_eq!(form.text("title"), "Too lonely");
    form.press(Key::RightArrow);
    assert_eq!(form.text("title"), "Too crowded");
    for _ in 0..3 {
        form.let_pass(Duration::from_secs(4));
    }
    assert_eq!(form.find("stage-controls").computed_opacity(), 1.0);
    form.press(Key::Escape);
    assert!(form.text("progress").starts_with("1 of "));
    form.click("view-play");
    assert_eq!(form.cells(), drawn(GLIDER));
}
