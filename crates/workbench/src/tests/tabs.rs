//! Several boards at once.

use super::*;

impl Desk {
    fn add_tab(&mut self, picture: &str) {
        self.give(NewTab);
        self.draw(picture);
    }

    fn close_tab(&mut self, place: usize) {
        self.give(ShowTab(place));
        self.give(CloseTab);
    }

    /// The cells of every tab, once they have all been restored.
    fn all_cells(&mut self) -> Vec<Pattern> {
        self.flush();
        self.tabs.boards(&self.board).map(|board| board.world().pattern().clone()).collect()
    }
}

fn three_tabs() -> Desk {
    let mut desk = Desk::with("O");
    desk.add_tab("OO");
    desk.add_tab("OOO");
    desk
}

#[test]
fn each_tab_has_its_own_undo_and_game() {
    let mut desk = three_tabs();
    desk.set_rule("Seeds");
    desk.give(ShowTab(1));
    desk.undo();
    assert_eq!(desk.world().rule(), &Default::default());
    assert_eq!(desk.all_cells(), ["O", "O", "OOO"].map(drawn));
}

#[test]
fn tabs_come_back_in_order_with_the_same_one_on_show() {
    let mut desk = three_tabs();
    desk.close_tab(0);
    desk.flush();
    desk.add_tab("OOOO");
    desk.give(ShowTab(1));
    desk.board.view.zoom(2, None);
    let cell_size = desk.viewport().cell_size();
    let mut desk = desk.restarted();
    assert_eq!(desk.all_cells(), ["OO", "OOO", "OOOO"].map(drawn));
    assert_eq!((desk.tabs.shown(), desk.viewport().cell_size()), (1, cell_size));
}

#[test]
fn a_closed_tab_stays_closed_and_its_drawing_is_in_recent_boards() {
    for place in 0..3 {
        let mut desk = three_tabs();
        desk.flush();
        desk.close_tab(place);
        let mut expected = ["O", "OO", "OOO"].map(drawn).to_vec();
        let closed = expected.remove(place);
        let mut desk = desk.restarted();
        assert_eq!(desk.all_cells(), expected);
        assert_eq!(desk.recent_cells(), [closed]);
    }
}

#[test]
fn a_closed_tab_can_be_reopened_with_its_undo() {
    let mut desk = three_tabs();
    desk.close_tab(1);
    desk.give(AcceptOffer);
    desk.undo();
    assert_eq!(desk.restarted().all_cells(), ["O", "O", "OOO"].map(drawn));
}

#[test]
fn no_board_is_lost_with_the_list_of_tabs() {
    let mut desk = three_tabs();
    desk.save_now();
    fs::write(desk.config("tabs.toml"), "not a list").unwrap();
    assert_eq!(Desk::in_home(desk.home).all_cells(), ["O", "OO", "OOO"].map(drawn));
}

#[test]
fn a_run_stops_when_its_tab_is_left() {
    let mut desk = three_tabs();
    desk.start_or_stop();
    desk.ticks(3);
    desk.give(ShowTab(0));
    desk.ticks(3);
    desk.give(ShowTab(2));
    assert_eq!((desk.world().generation(), desk.is_running()), (3, false));
}

#[test]
fn a_file_saved_while_another_tab_is_shown_belongs_to_its_own_board() {
    let mut desk = three_tabs();
    let path = desk.file("row.rle");
    desk.begin_save_as("row.rle");
    desk.give(ShowTab(0));
    let files: Vec<_> = desk.tabs.boards(&desk.board).map(Board::file).collect();
    assert_eq!(files, [None, None, Some(&*path)]);
}
