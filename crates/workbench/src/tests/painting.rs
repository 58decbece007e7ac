//! The pen's states, lines, fills and the eyedropper.

use super::*;

fn outline(desk: &mut Desk, corners: &[(i64, i64)]) {
    desk.board.editor.take_up(Tool::Line);
    for (index, &corner) in corners.iter().enumerate() {
        desk.drag(Button::Left, false, &[corner, corners[(index + 1) % corners.len()]]);
    }
}

fn fill_at(desk: &mut Desk, x: i64, y: i64) {
    desk.board.editor.take_up(Tool::Fill);
    desk.click(x, y);
}

#[test]
fn a_line_joins_its_ends_whatever_way_the_mouse_went_and_is_one_undo_step() {
    let mut desk = Desk::new();
    desk.board.editor.take_up(Tool::Line);
    desk.drag(Button::Left, false, &[(0, 0), (9, -20), (3, 3)]);
    assert_eq!(desk.cells(), &(0..4).map(|along| Point::new(along, along)).collect());
    desk.undo();
    assert!(desk.cells().is_empty());
}

#[test]
fn escape_drops_a_line_that_is_being_dragged_out() {
    let mut desk = Desk::new();
    desk.board.editor.take_up(Tool::Line);
    desk.give(Press { board: 0, pixel: desk.pixel(0, 0), button: Button::Left, shift: false });
    desk.point_at(5, 0);
    assert!(desk.escape());
    desk.give(Release);
    assert!(desk.cells().is_empty());
}

#[test]
fn a_fill_stays_inside_slanting_lines() {
    let mut desk = Desk::new();
    outline(&mut desk, &[(0, -4), (4, 0), (0, 4), (-4, 0)]);
    fill_at(&mut desk, 0, 0);
    let diamond = Rect::centred(9, 9).points().filter(|cell| cell.x.abs() + cell.y.abs() <= 4);
    assert_eq!(desk.cells(), &diamond.collect());
}

#[test]
fn a_fill_crosses_the_seam_of_a_round_world_but_not_the_edge_of_a_flat_one() {
    for (wrap, population) in [(true, 100 * 100), (false, 100 * 51)] {
        let mut desk = Desk::new();
        desk.set_wrap(wrap);
        outline(&mut desk, &[(-50, 0), (49, 0)]);
        fill_at(&mut desk, 0, -5);
        assert_eq!(desk.cells().population(), population);
    }
}

#[test]
fn a_fill_of_the_open_plane_is_refused() {
    let mut desk = Desk::with("O");
    desk.choose_world("P0,0");
    fill_at(&mut desk, 2, 2);
    assert!(desk.says("Nothing was filled"));
    assert_eq!(desk.cells().population(), 1);
}

#[test]
fn a_fill_recolours_a_slanting_line_and_nothing_else() {
    let mut desk = Desk::after(Desk::set_rule, "Star Wars");
    outline(&mut desk, &[(0, 0), (3, 3)]);
    outline(&mut desk, &[(5, 5), (6, 6)]);
    desk.give(ChooseState(2));
    fill_at(&mut desk, 1, 1);
    assert_eq!([0, 3, 4, 5].map(|along| desk.state_at(along, along)), [2, 2, 0, 1]);
}

#[test]
fn the_eyedropper_loads_the_pen_and_gives_back_the_tool() {
    let mut desk = Desk::after(Desk::set_rule, "Star Wars");
    desk.give(ChooseState(3));
    desk.click(0, 0);
    desk.give(ChooseNextState(1));
    assert_eq!(desk.board.pen(), 1);

    desk.board.editor.take_up(Tool::Line);
    desk.board.editor.take_up(Tool::Pick);
    desk.click(0, 0);
    assert_eq!((desk.board.pen(), desk.board.editor.tool), (3, Tool::Line));

    desk.board.editor.take_up(Tool::Pick);
    desk.click(4, 4);
    assert_eq!(desk.board.editor.tool, Tool::Erase);
    assert_eq!(desk.cells().population(), 1);
}
