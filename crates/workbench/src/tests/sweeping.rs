//! A sweep of the ghost, and the ghost's caption.

use super::*;
use lifeforms_analysis::SweepFilter;

const EATER: &str = "2o$obo$2bo$2b2o!";

impl Desk {
    /// With a glider on the board, and the finished sweep of a paste.
    fn sweeping(piece: &str) -> Self {
        let mut desk = Self::with_cells("Life", &drawn(GLIDER));
        desk.paste(piece);
        desk.give_to_sweep(Sweep);
        desk
    }

    fn give_to_sweep(&mut self, command: Command) {
        self.give(command);
        self.wait_until(|desk| !desk.board.sweeper.is_working());
    }

    fn outcomes(&self) -> Vec<String> {
        let cards = &self.board.sweeper.gallery().unwrap().cards;
        cards.iter().map(|card| card.outcome.fate.message().to_string()).collect()
    }

    pub(super) fn ghost_cells(&self) -> Pattern {
        self.board.editor.ghost.as_ref().unwrap().cells()
    }
}

#[test]
fn a_chosen_outcome_is_what_placing_the_ghost_gives() {
    let mut desk = Desk::sweeping("bo$2bo$3o!");
    let place = desk.outcomes().iter().position(|words| words == "a pond").unwrap();
    desk.give_to_sweep(ChooseOutcome(place));
    desk.point_at(30, 30);
    desk.give(PlaceOrStart);
    assert!(!desk.board.sweeper.is_open());
    assert_eq!(
        after(desk.world(), 100).pattern().centred(),
        drawn(".OO. O..O O..O .OO.").centred()
    );

    // The same sweep is not made twice.
    desk.give(Undo);
    desk.paste("bo$2bo$3o!");
    _ = desk.execute(Sweep);
    assert!(desk.board.sweeper.is_open() && !desk.board.sweeper.is_searching());
}

#[test]
fn a_click_on_the_tint_takes_another_placement_with_the_same_outcome() {
    let mut desk = Desk::sweeping(EATER);
    let eats = SweepFilter { survives: true, vanishes: true, ..SweepFilter::default() };
    desk.give_to_sweep(FilterSweep(eats));
    assert_eq!(desk.outcomes(), ["1 × Eater 1"]);
    desk.give_to_sweep(ChooseOutcome(0));
    let tinted = desk.board.sweeper.gallery().unwrap().tint.points();
    assert!(tinted.len() > 3);
    for cell in tinted {
        desk.click(cell.x, cell.y);
        let placed = desk.world().with_pattern(&desk.cells().overlaid(&desk.ghost_cells()));
        assert_eq!(*after(&placed, 100).pattern(), desk.ghost_cells());
    }
    desk.board.ghost_forecast.forget();
    desk.wait_until(|desk| {
        desk.board.ghost_forecast.reaction().is_some_and(|it| it.piece_survives == Some(true))
    });
}

#[test]
fn escape_closes_a_sweep_and_frees_the_ghost_and_so_does_a_change_of_the_board() {
    let mut desk = Desk::sweeping(EATER);
    let pinned = desk.ghost_cells();
    desk.point_at(20, 20);
    assert_eq!(desk.ghost_cells(), pinned);
    desk.give(Command::Cancel);
    desk.point_at(20, 20);
    assert!(!desk.board.sweeper.is_open() && desk.ghost_cells() != pinned);
    desk.give_to_sweep(Sweep);
    desk.give(Step);
    assert!(!desk.board.sweeper.is_open());
}

#[test]
fn a_sweep_says_why_it_cannot_be_made() {
    let mut desk = Desk::new();
    assert_eq!(desk.execute(Sweep), Err(Refusal::Unavailable));
    selection::pick_up(&mut desk.board, &testing::world(GLIDER, "Life", ""), Rect::new(0, 0, 3, 3));
    desk.give_to_sweep(Sweep);
    assert!(desk.board.sweeper.problem().unwrap().to_string().contains("no cells"));
}

#[test]
fn a_ship_in_hand_has_a_phase_and_a_lane() {
    let mut desk = Desk::with_cells("Life", &drawn("OO OO"));
    desk.paste("bo$2bo$3o!");
    desk.give(Advance(Direction::Forward));
    desk.give(Turn(Symmetry::FLIP_LEFT_RIGHT));
    desk.wait_until(|desk| desk.board.ghost_forecast.lane() == Some(Point::new(-1, 1)));
    assert_eq!(desk.board.ghost_forecast.period(), Some(4));
    assert_eq!(desk.board.editor.ghost.as_ref().unwrap().age, 1);
}
