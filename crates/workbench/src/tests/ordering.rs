//! Ordering a ship or an oscillator.

use super::*;
use crate::Marks;
use crate::discover::{Hold, OrderForm, SearchKind};
use lifeforms_analysis::differing_cells;

impl Desk {
    fn order(&mut self, form: OrderForm) -> String {
        self.give(ChooseSearch(SearchKind::Order));
        self.give(SetOrder(form));
        self.give(StartOrStop);
        self.wait_until(|desk| !desk.is_running());
        self.discover.ordering.status().map_or_else(|cause| cause, |it| it.0).to_string()
    }

    fn order_detail(&self) -> String {
        self.discover.ordering.status().unwrap().1.unwrap().to_string()
    }

    fn tinted_in_order(&self) -> Pattern {
        let ordering = &self.discover.ordering;
        let Some(Marks::DifferencesFrom(other)) = ordering.marks() else { panic!("no tint") };
        differing_cells(ordering.replay.world().pattern(), other.pattern())
    }
}

#[test]
fn an_ordered_ship_opens_in_play_and_undo_brings_the_drawing_back() {
    let mut desk = Desk::after(Desk::paste, "3o!");
    let drawing = desk.board.world().clone();
    let (_, half_light) = OrderForm::presets()[1].clone();
    let verdict = desk.order(half_light);
    assert_eq!(desk.order_detail(), "It has a name: Lightweight spaceship.");
    desk.give(OpenFound);
    let ship = desk.board.world();
    assert_eq!(verdict, format!("Found one, of {} cells.", ship.population()));
    assert_eq!(*after(ship, 4).pattern(), ship.pattern().translated(Point::new(0, -2)));
    assert_eq!(desk.screen(), Screen::Play);
    desk.give(Undo);
    assert_eq!(desk.board.world(), &drawing);
}

#[test]
fn a_result_goes_when_the_order_changes_and_a_full_search_says_that_there_is_none() {
    let mut desk = Desk::after(Desk::paste, "3o!");
    let (_, ship) = OrderForm::presets()[1].clone();
    desk.order(ship);
    assert_eq!(desk.order(OrderForm { size: [3, 3], ..ship }), "There is none in this box.");
    assert_eq!(desk.discover.ordering.document(), None);
    // A period of 12 is typed by way of 1, which must not make the ship an oscillator.
    assert!(desk.order(OrderForm { period: 1, ..ship }).contains("faster than light"));
    assert_eq!(desk.discover.ordering.form().shift, ship.shift);
    // A ship has no such symmetry.
    desk.give(SetOrder(OrderForm { symmetry: "D8_1".parse().unwrap(), ..ship }));
    assert_eq!(desk.discover.ordering.form(), ship);
}

#[test]
fn a_still_life_is_completed_round_the_drawing_in_a_box_that_grows_to_hold_it() {
    let mut desk = Desk::after(Desk::paste, "3o12b2o!");
    let (_, still_life) = OrderForm::presets().pop().unwrap();
    assert!(desk.order(OrderForm { hold: Hold::AllCells, ..still_life }).starts_with("Found"));
    assert_eq!(desk.discover.ordering.form().size, [29, 20]);
    let world = desk.discover.ordering.document().unwrap().world;
    assert_eq!(oracle::advance(&world, 1).pattern(), world.pattern());
    let row = Rect::centred(17, 1).points().map(|cell| world.pattern().state(cell).to_string());
    assert_eq!(row.collect::<String>(), "11100000000000011");
    assert_eq!(desk.tinted_in_order().population(), world.population() - 5);
    let again = desk.discover.ordering.preset(OrderForm::presets().len() - 1);
    assert_eq!(again.unwrap().size, [29, 20]);
}

#[test]
fn a_drawing_that_no_still_life_can_hold_shows_the_cell_at_fault() {
    let mut desk = Desk::after(Desk::paste, "bo$3o$bo!");
    let (_, still_life) = OrderForm::presets().pop().unwrap();
    assert_eq!(desk.order(still_life), "There is none in this box.");
    assert!(desk.order_detail().starts_with("Nor in any other"));
    assert_eq!(desk.tinted_in_order().points(), [Point::default()]);
}
