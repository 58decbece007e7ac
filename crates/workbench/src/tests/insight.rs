use super::*;
use lifeforms_analysis::{Budget, Ending, census};
use lifeforms_render::PaletteName;

fn frame(desk: &Desk) -> Frame {
    Frame::of(&desk.board, &desk.settings, false)
}

/// The colour in the middle of a cell.
fn colour_at(desk: &Desk, x: i64, y: i64) -> [u8; 3] {
    let (picture, [x, y]) = (frame(desk).draw(), desk.pixel(x, y));
    picture.pixels[y as usize * picture.width + x as usize]
}

#[test]
fn the_forecast_follows_the_drawing_and_leads_to_its_generation() {
    let mut desk = Desk::with("......O. OO...... .O...OOO");
    desk.finish_studies();
    assert_eq!(desk.board.insight.forecast(), Some(&Ending::DiesOut { generation: 130 }));
    desk.run(10);
    assert_eq!(desk.board.forecast_generation(), Some(130));
    desk.give(Clear);
    desk.paste("3o!");
    desk.finish_studies();
    assert!(matches!(desk.board.insight.forecast(), Some(Ending::Repeats(it)) if it.period == 2));
}

#[test]
fn objects_are_named_counted_and_highlighted_without_changing_the_board() {
    let mut desk = Desk::with("OO....OO.....OOO OO....OO");
    let board = desk.world().clone();
    desk.finish_studies();
    desk.point_at(14, 0);
    assert_eq!(desk.board.pointed_object().unwrap().identity.name, Some("Blinker"));
    let blocks = desk.board.insight.inventory_of(desk.world()).unwrap().tallies[0].clone();
    assert_eq!((blocks.name, blocks.count), (Some("Block"), 2));
    desk.board.insight.highlight(blocks);
    let palette = PaletteName::default().palette(false);
    assert_eq!([colour_at(&desk, 6, 0), colour_at(&desk, 14, 0)], [palette.accent, palette.alive]);
    assert_eq!(*desk.world(), board);
}

#[test]
fn explain_sees_neighbours_across_the_seam_that_are_out_of_view() {
    let mut desk = Desk::new();
    desk.drag(Button::Left, false, &[(49, -1), (49, 1)]);
    desk.board.view.zoom(8, Some([0.0, 250.0]));
    desk.board.editor.hover = None;
    desk.toggle_explain();
    assert!(!desk.viewport().visible().contains(Point::new(49, 0)));
    assert_eq!(colour_at(&desk, -50, 0), PaletteName::default().palette(false).born);
    desk.point_at(-50, 0);
    let explanation = frame(&desk).explanation().unwrap();
    assert_eq!(explanation.fate.to_string(), "3 living neighbours: a cell is born");
}

#[test]
fn a_forecast_made_late_in_a_run_is_not_shown_for_its_start() {
    let mut desk = Desk::after(Desk::open_text, "bo$2bo$3o20000$20002b2o$20002b2o$100b2o$100b2o!");
    desk.finish_studies();
    let from_start = desk.board.insight.forecast().cloned();
    assert!(matches!(from_start, Some(Ending::Unknown { .. })));
    desk.give(GoTo(200_000));
    desk.finish_studies();
    assert_ne!(desk.board.insight.forecast_from(200_000).unwrap(), from_start.as_ref().unwrap());
    desk.seek(0);
    desk.finish_studies();
    assert_eq!(desk.board.insight.forecast(), from_start.as_ref());
}

#[test]
fn ages_are_shown_only_when_every_generation_was_seen() {
    let mut desk = Desk::with(GLIDER);
    desk.settings.colour_by_age = true;
    let palette = PaletteName::default().palette(false);
    desk.seek(1);
    assert_eq!(colour_at(&desk, 0, 1), palette.young);
    assert_ne!(colour_at(&desk, 1, 0), palette.background);
    desk.give(GoTo(301));
    let by_age = frame(&desk).draw();
    desk.settings.colour_by_age = false;
    assert!(by_age == frame(&desk).draw());
}

#[test]
fn a_frame_changes_with_all_that_its_picture_shows_and_nothing_else() {
    let mut desk = Desk::with(GLIDER);
    let changes: [fn(&mut Desk); 7] = [
        |desk| desk.click(9, 9),
        |desk| desk.board.view.zoom(1, None),
        |desk| desk.settings.grid_lines = false,
        |desk| desk.toggle_explain(),
        |desk| desk.point_at(5, 5),
        |desk| desk.paste("3o!"),
        |desk| desk.give(Turn(Symmetry::CLOCKWISE)),
    ];
    for change in changes {
        let before = frame(&desk);
        desk.settings.generations += 1;
        assert!(frame(&desk) == before);
        change(&mut desk);
        assert!(frame(&desk) != before && frame(&desk).draw() != before.draw());
    }
}

/// A queen bee shuttle, beside so many blocks that a quick count stops short of its period.
fn slow_oscillator_among_blocks() -> Pattern {
    let shuttle = lifeforms_format::apgcode::decode("xp30_w33z8kqrqk8zzzx33").unwrap();
    let blocks = (0..1500).map(|index| at("OO OO", index % 40 * 5, 40 + index / 40 * 5));
    blocks.fold(shuttle, |cells, block| cells.overlaid(&block))
}

fn open_cells(desk: &mut Desk, cells: &Pattern) {
    let lines: Vec<String> =
        cells.points().iter().map(|it| format!("{} {}\n", it.x, it.y)).collect();
    desk.open_text(&format!("#Life 1.06\n{}", lines.concat()));
    desk.finish_studies();
}

#[test]
fn a_settled_board_has_the_objects_of_its_census_even_while_their_list_is_hidden() {
    for is_list_hidden in [false, true] {
        let mut desk = Desk::new();
        desk.board.insight.is_list_hidden = is_list_hidden;
        open_cells(&mut desk, &slow_oscillator_among_blocks());
        assert!(desk.board.insight.forecast().unwrap().has_settled_by(0));
        let census = census(desk.world(), Budget::CENSUS, &Cancel::never()).unwrap();
        let inventory = desk.board.insight.inventory_of(desk.world()).unwrap();
        assert_eq!(inventory.tallies, census.objects);
        assert!(inventory.survey.active.is_empty() && !inventory.is_partial);
    }
}

#[test]
fn a_changing_board_is_looked_at_for_longer_once_its_objects_are_shown() {
    let mut desk = Desk::new();
    desk.board.insight.is_list_hidden = true;
    open_cells(&mut desk, &slow_oscillator_among_blocks().overlaid(&at("OOO .O.", -40, 0)));
    let kinds = |desk: &Desk| desk.board.insight.inventory_of(desk.world()).unwrap().tallies.len();
    assert_eq!(kinds(&desk), 1);
    desk.board.insight.is_list_hidden = false;
    desk.finish_studies();
    assert_eq!(kinds(&desk), 2);
}
