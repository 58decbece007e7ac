//! A rule's own colours and icons.

use super::*;
use crate::palette::brightness;
use lifeforms_core::Builder;
use lifeforms_core::rule::{ICON_RED, pictured_rule};

fn world_of(cells: impl Iterator<Item = (Point, u8)>) -> World {
    let mut builder = Builder::default();
    for (cell, state) in cells {
        builder.add_cell(cell, state);
    }
    World::new(&builder.finish(), pictured_rule(), Default::default())
}

#[test]
fn an_icon_takes_its_cells_place_where_there_is_room() {
    let world = world_of([(Point::new(0, 0), 1), (Point::new(1, 0), 2)].into_iter());
    let [first, second] = [1, 2].map(|state| palette().state(state, world.rule()));
    let quarters = |cell_size: usize| {
        let picture = plain(&world, &Viewport::of(Rect::new(0, 0, 2, 1), cell_size as f64));
        let last = cell_size - 1;
        [[0, 0], [last, 0], [last, last], [cell_size, last]].map(|[x, y]| pixel(&picture, x, y))
    };
    assert_eq!(quarters(10), [first, palette().background, palette().legible(ICON_RED), second]);
    assert_eq!(quarters(6), [first, first, first, second]);
}

#[test]
fn an_icon_in_a_hexagon_points_to_the_same_neighbour() {
    let world = world_of([(Point::default(), 1)].into_iter());
    let viewport = Viewport::of_upright(Tiling::Hexagonal, Rect::centred(3, 3), 32.0);
    let picture = plain(&world, &viewport);
    let toward = |x, y| {
        let [from, to] = [Point::default(), Point::new(x, y)].map(|cell| viewport.middle_of(cell));
        let [x, y] = [0, 1].map(|axis| 0.7 * from[axis] + 0.3 * to[axis]);
        pixel(&picture, x as usize, y as usize)
    };
    assert_eq!(toward(-1, -1), palette().state(1, world.rule()));
    assert_eq!(toward(1, 1), palette().legible(ICON_RED));
}

#[test]
fn from_afar_a_region_keeps_the_colour_of_its_state() {
    let area = Rect::new(0, 0, 320, 64);
    let world = world_of(area.points().map(|cell| (cell, 1 + (cell.x / 64) as u8)));
    for level in 1..=5 {
        let picture = plain(&world, &Viewport::of(area, 0.5f64.powi(level)));
        for state in 1..=5 {
            let x = (64 * usize::from(state) - 32) >> level;
            assert_eq!(pixel(&picture, x, 32 >> level), palette().state(state, world.rule()));
        }
    }
}

#[test]
fn from_afar_a_low_state_shows_among_higher_ones() {
    let area = Rect::new(0, 0, 16, 16);
    let state_of = |cell: Point| if cell == Point::new(5, 5) { 3 } else { 4 + (cell.x % 2) as u8 };
    let world = world_of(area.points().map(|cell| (cell, state_of(cell))));
    for level in 1..=3 {
        let picture = plain(&world, &Viewport::of(area, 0.5f64.powi(level)));
        let counts = [3, 4].map(|state| count(&picture, palette().state(state, world.rule())));
        assert_eq!(counts, [1, picture.pixels.len() - 1]);
    }
}

#[test]
fn a_thumbnail_keeps_its_states() {
    let world = world_of((2..6).map(|state| (Point::new(state.into(), 0), state)));
    let look = ThumbnailLook { size: [36.0; 2], scale: 1.0, palette: palette() };
    assert!(Thumbnail::of(world.pattern(), world.rule()).draw(&look) == look.draw(&world));
}

#[test]
fn a_rules_colours_stand_out_from_the_background_and_from_each_other() {
    let parts = [0, 128, 255];
    let given = parts.map(|red| parts.map(|green| parts.map(|blue| [red, green, blue])));
    let given = given.as_flattened().as_flattened();
    for palette in PaletteName::ALL.iter().flat_map(|it| [it.palette(false), it.palette(true)]) {
        let shown: Vec<Colour> = given.iter().map(|&colour| palette.legible(colour)).collect();
        for (index, colour) in shown.iter().enumerate() {
            let contrast = (brightness(*colour) - brightness(palette.background)).abs();
            assert!(contrast > 0.14, "{colour:?} on {:?}", palette.background);
            for other in &shown[..index] {
                let distance: u32 = (0..3).map(|i| u32::from(colour[i].abs_diff(other[i]))).sum();
                assert!(distance >= 40, "{colour:?} and {other:?}");
            }
        }
    }
}
