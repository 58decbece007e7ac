//! What a pattern brings with it, and how that leaves again.

use super::*;
use crate::store::Settings;
use lifeforms_analysis::classics;

impl Desk {
    pub(super) fn open_classic(&mut self, name: &str) {
        let classic = classics().iter().find(|classic| classic.name == name).unwrap();
        self.give(OpenListed(Source::Classic(classic)));
    }

    fn look(&self) -> (PaceInForce, Viewport) {
        (self.pace(), *self.viewport())
    }
}

#[test]
fn a_pattern_s_pace_and_zoom_leave_with_it_and_come_back_with_undo() {
    let ways_out: [fn(&mut Desk); 4] = [
        |desk| desk.give(Clear),
        |desk| desk.give(NewBoard),
        |desk| desk.give(RandomBoard),
        |desk| desk.open_text("x = 3, y = 1, rule = B3/S23:T100,100\n3o!"),
    ];
    for name in ["Lone ant", "Pulsar"] {
        for leave in ways_out {
            let mut desk = Desk::new();
            let own = desk.look();
            desk.open_classic(name);
            let brought = desk.look();
            assert!(brought.0.speed != own.0.speed && brought.1.cell_size() > 10.0);
            leave(&mut desk);
            assert_eq!(desk.look(), own);
            desk.give(Undo);
            assert_eq!(desk.look(), brought);
            desk.give(Undo);
            assert_eq!(desk.look(), own);
        }
    }
}

#[test]
fn a_pace_stays_with_its_tab_through_a_restart_and_never_reaches_the_settings() {
    let mut desk = Desk::new();
    let own = desk.pace();
    desk.open_classic("Lone ant");
    let brought = desk.board.brought();
    desk.give(NewTab);
    assert_eq!(desk.pace(), own);
    let mut desk = desk.restarted();
    assert_eq!((desk.pace(), &desk.settings), (own, &Settings::default()));
    desk.give(ShowTab(0));
    desk.wait_until(|desk| !desk.cells().is_empty());
    assert_eq!(desk.board.brought(), brought);
    desk.give(GoTo(11_000));
    assert!(desk.viewport().visible().encloses(desk.cells().bounds().unwrap()));
    desk.give(Reset);
    assert!(desk.viewport().cell_size() > 20.0);
}

#[test]
fn what_the_user_chooses_meanwhile_wins_and_only_that_is_kept() {
    let mut desk = Desk::new();
    desk.open_classic("Lone ant");
    desk.give(SetGenerations(7));
    desk.give(SetSpeed(Speed::from_per_second(5)));
    assert_eq!(desk.run(7).len(), 7);
    desk.give(ToggleKeepRunning);
    assert!(desk.pace().keep_running);
    desk.give(Clear);
    let expected = Settings { generations: 7, generations_per_second: 5, ..Settings::default() };
    assert_eq!(desk.settings, expected);
    assert_eq!(desk.pace(), Pace::default().in_force(&expected));
}

#[test]
fn a_vast_speed_or_step_stays_with_its_board() {
    let mut desk = Desk::with(GLIDER);
    let own = desk.pace();
    desk.give(SetSpeed(Speed::at_stop(Speed::LAST_STOP)));
    desk.random();
    assert_eq!(desk.pace().speed.per_frame(), 1 << 30);
    desk.give(SetStep(1 << 30));
    assert_eq!(desk.pace().step, 1 << 30);
    desk.open_text("3o!");
    assert_eq!(desk.pace(), own);
}

#[test]
fn a_view_that_the_user_has_moved_is_not_widened() {
    let mut desk = Desk::new();
    desk.open_classic("R-pentomino");
    desk.give(Zoom(1, None));
    let chosen = *desk.viewport();
    desk.give(GoTo(500));
    assert_eq!(*desk.viewport(), chosen);
}
