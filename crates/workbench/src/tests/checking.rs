//! Check My Answer.

use super::*;

impl Desk {
    fn verdict(&mut self) -> String {
        self.wait_until(|desk| !desk.checker.is_working());
        match self.checker.outcome().unwrap() {
            Ok(check) => check.verdict().to_string(),
            Err(cause) => cause.to_string(),
        }
    }
}

#[test]
fn an_answer_is_held_against_the_generation_on_show_unless_another_is_named() {
    let mut desk = Desk::with("OOO");
    desk.run(3);
    desk.checker.paste(|| Ok(".O.\n.O.\n.O.".into()));
    assert_eq!(desk.verdict(), "Generation 3 is right.");
    desk.act(|bench| bench.checker.set_generation(4, &bench.board));
    assert_eq!(desk.verdict(), "Generation 4 is wrong: 2 missing, 2 extra.");
    desk.checker.paste(|| Ok("Segmentation fault (core dumped)".into()));
    assert!(desk.verdict().contains("not a pattern"));
    assert_eq!(desk.world().generation(), 3);
}
