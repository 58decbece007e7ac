use super::*;
use crate::analysis::Forecast;
use crate::render::PaletteName;

/// The colour in the middle of a cell.
fn colour_at(desk: &Desk, x: i64, y: i64) -> [u8; 3] {
    let (picture, [x, y]) = (desk.picture(false), desk.pixel(x, y));
    picture.pixels[y as usize * picture.width + x as usize]
}

#[test]
fn the_forecast_follows_the_drawing_and_leads_to_its_generation() {
    let mut desk = Desk::with("......O. OO...... .O...OOO");
    desk.wait_until(|desk| desk.forecast().is_some());
    assert_eq!(desk.forecast(), Some(&Forecast::DiesOut { generation: 130 }));
    desk.run(10);
    assert_eq!(desk.forecast_generation(), Some(130));
    desk.act(Workbench::clear);
    desk.act(|bench| bench.paste("3o!".into()));
    desk.wait_until(|desk| desk.forecast().is_some());
    assert!(matches!(desk.forecast(), Some(Forecast::Repeats { period: 2, .. })));
}

#[test]
fn objects_are_named_counted_and_highlighted_without_changing_the_board() {
    let mut desk = Desk::with("OO....OO.....OOO OO....OO");
    let board = desk.world().clone();
    desk.wait_until(|desk| desk.present_inventory().is_some());
    let pixel = desk.pixel(14, 0);
    desk.point_at(pixel);
    assert_eq!(desk.pointed_object().unwrap().identity.name, Some("Blinker"));
    let blocks = desk.present_inventory().unwrap().tallies[0].clone();
    assert_eq!((blocks.name, blocks.count), (Some("Block"), 2));
    desk.highlight(blocks);
    let palette = PaletteName::default().palette(false);
    assert_eq!([colour_at(&desk, 6, 0), colour_at(&desk, 14, 0)], [palette.accent, palette.alive]);
    assert_eq!(*desk.world(), board);
}

#[test]
fn explain_sees_neighbours_across_the_seam_that_are_out_of_view() {
    let mut desk = Desk::new();
    desk.drag(Button::Left, false, &[(49, -1), (49, 1)]);
    desk.zoom(8, Some([0.0, 250.0]));
    desk.leave();
    desk.toggle_explain();
    assert!(!desk.viewport().visible().contains(Point::new(49, 0)));
    assert_eq!(colour_at(&desk, -50, 0), PaletteName::default().palette(false).born);
    let pixel = desk.pixel(-50, 0);
    desk.point_at(pixel);
    let explanation = desk.explanation().unwrap();
    assert_eq!(explanation.fate.to_string(), "3 living neighbours: a cell is born");
}
