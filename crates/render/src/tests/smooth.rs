//! Lenia, whose cells are drawn as one field.

use super::*;
use crate::palette::brightness;
use lifeforms_core::{Builder, Topology};

fn lenia(area: Rect, state: impl Fn(Point) -> u8, grid: &str) -> World {
    let mut builder = Builder::default();
    area.points().for_each(|cell| builder.add_cell(cell, state(cell)));
    World::new(&builder.finish(), "Lenia".parse().unwrap(), grid.parse().unwrap())
}

#[test]
fn an_even_world_is_one_colour_to_its_edge_at_any_zoom_and_has_no_grid() {
    let area = Rect::centred(128, 128);
    let world = lenia(area, |_| 170, "T128,128");
    for cell_size in [0.125, 0.5, 1.0, 2.0, 5.0] {
        let picture = Scene::new(&world, palette()).draw(&Viewport::of(area, cell_size));
        assert_eq!(count(&picture, palette().shade(170)), picture.pixels.len(), "{cell_size}");
    }
}

#[test]
fn a_slope_rises_evenly_between_cells_and_across_bands() {
    let world = lenia(Rect::new(-4, 0, 16, 16), |cell| 16 * cell.y as u8, "");
    let picture = plain(&world, &Viewport::of(Rect::new(0, 1, 4, 14), 8.0));
    for y in 0..picture.height {
        assert_eq!(pixel(&picture, 9, y), palette().shade(9 + 2 * y as u8), "{y}");
    }
}

#[test]
fn a_cell_is_drawn_where_it_lies() {
    let world = lenia(Rect::new(3, 2, 1, 1), |_| 255, "");
    let picture = plain(&world, &Viewport::of(Rect::new(0, 0, 8, 8), 9.0));
    let darkest = pixels_in(&picture).min_by(|a, b| brightness(a.1).total_cmp(&brightness(b.1)));
    assert_eq!(darkest.unwrap().0, Point::new(31, 22));
}

#[test]
fn a_creature_stays_in_sight_from_afar() {
    let world = lenia(Rect::centred(20, 20), |_| 60, "");
    for side in [1 << 10, 1 << 14, 1 << 40] {
        let picture = plain(&world, &Viewport::of(Rect::centred(side, side), 256.0 / side as f64));
        let darkest = picture.pixels.iter().copied().map(brightness).fold(1.0, f32::min);
        assert!(darkest < 0.85, "{side}");
    }
}

#[test]
fn a_ghost_is_drawn_in_its_own_shades() {
    let empty = World::new(&Pattern::default(), "Lenia".parse().unwrap(), Topology::INFINITE);
    let cells = lenia(Rect::new(0, 0, 12, 6), |cell| if cell.x < 6 { 30 } else { 250 }, "");
    let overlays = vec![Overlay::SmoothGhost(cells.pattern().clone())];
    let scene = Scene { overlays, ..Scene::new(&empty, palette()) };
    let picture = scene.draw(&Viewport::of(Rect::new(0, 0, 18, 6), 4.0));
    let [faint, full, none] = [12, 36, 60].map(|x| brightness(pixel(&picture, x, 12)));
    assert!(full < faint && faint < none && none == brightness(palette().background));
}

#[test]
fn in_every_palette_a_fuller_cell_stands_out_more() {
    for palette in PaletteName::ALL.iter().flat_map(|it| [it.palette(false), it.palette(true)]) {
        let contrast =
            |state| (brightness(palette.shade(state)) - brightness(palette.background)).abs();
        assert_eq!(palette.shade(0), palette.background);
        assert!((0..=250).all(|state| contrast(state) < contrast(state + 5)), "{palette:?}");
        assert!(contrast(25) > 0.05 && contrast(255) > 0.7, "{palette:?}");
    }
}
