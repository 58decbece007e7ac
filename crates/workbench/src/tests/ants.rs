//! Ants, whose states are numbered by how many colours they have.

use super::*;
use lifeforms_analysis::Divergence;

fn with_an_ant(game: &str) -> Desk {
    let mut desk = Desk::after(Desk::set_rule, game);
    desk.click(0, 0);
    desk
}

#[test]
fn an_ant_stays_an_ant_under_other_colours_and_nothing_is_said_to_be_lost() {
    let mut desk = with_an_ant("RLR");
    for (game, ant) in [("LLRR", 4), ("RL", 2), ("LRRRRRLLR", 9)] {
        desk.set_rule(game);
        assert_eq!((desk.state_at(0, 0), &*desk.notice_text()), (ant, ""), "{game}");
    }
    desk.give(Undo);
    assert_eq!(desk.state_at(0, 0), 2);
}

#[test]
fn a_pasted_ant_of_other_colours_is_still_an_ant() {
    let mut desk = with_an_ant("LLRR");
    desk.paste("x = 1, y = 1, rule = RLR\nD!");
    desk.click(9, 9);
    assert_eq!(desk.state_at(9, 9), 5);
}

#[test]
fn compare_sets_ants_side_by_side_and_draws_one_on_each_board() {
    let mut desk = with_an_ant("LLRR");
    desk.give(Show(Screen::Compare));
    let states = |desk: &Desk, cell| {
        Vec::from_iter(desk.compare.lanes().iter().map(|lane| lane.world().pattern().state(cell)))
    };
    assert_eq!(states(&desk, Point::default()), [4, 2, 3, 9]);
    desk.wait_until(|desk| desk.compare.lanes()[1..].iter().all(|it| it.divergence().is_some()));
    // It turns left where Langton's turns right, and so does the ant of nine colours.
    let first_difference = |lane: usize| desk.compare.lanes()[lane].divergence();
    assert_eq!(first_difference(1), Some(Divergence::At(1)));
    assert!(matches!(first_difference(3), Some(Divergence::At(2..))));
    desk.give(Step);
    desk.click_in_lane(1, Point::new(9, 9));
    assert_eq!(states(&desk, Point::new(9, 9)), [4, 2, 3, 9]);
}
