mod looks;
mod smooth;
mod tilings;

use crate::*;
use lifeforms_core::Rule;
use lifeforms_core::testing::{GLIDER, any_topology, any_world, drawn, seeded, soup_in, world};
use proptest::prelude::*;
use proptest::sample::select;

fn palette() -> Palette {
    PaletteName::Ocean.palette(false)
}

fn thinned(density: u8) -> Colour {
    palette().thinned(palette().alive, density)
}

fn pixel(picture: &Picture, x: usize, y: usize) -> Colour {
    picture.pixels[y * picture.width + x]
}

fn count(picture: &Picture, colour: Colour) -> usize {
    picture.pixels.iter().filter(|&&pixel| pixel == colour).count()
}

fn plain(world: &World, viewport: &Viewport) -> Picture {
    Scene { grid_lines: false, ..Scene::new(world, palette()) }.draw(viewport)
}

/// Several bands high, and off the grid of cells.
fn tall_viewport(scale: f64, stops: i32) -> Viewport {
    let mut viewport = Viewport { scale, ..Viewport::of(Rect::centred(24, 32), 5.0) };
    viewport.zoom(stops, [13.0, 31.0]);
    viewport.pan([0.01, 0.01]);
    viewport
}

fn pixels_in(picture: &Picture) -> impl Iterator<Item = (Point, Colour)> {
    let area = Rect::new(0, 0, picture.width as i64, picture.height as i64);
    area.points().zip(picture.pixels.iter().copied())
}

proptest! {
    #![proptest_config(seeded(40))]

    /// With no colour between two cells' colours, the picture is crisp.
    #[test]
    fn each_pixel_shows_the_cell_that_a_click_there_would_hit(
        world in any_world(any_topology()),
        scale in prop_oneof![Just(1.0), Just(1.5), Just(2.0)],
        stops in -4..6,
    ) {
        prop_assume!(world.rule().lenia().is_none());
        let viewport = tall_viewport(scale, stops);
        for (at, colour) in pixels_in(&plain(&world, &viewport)) {
            let cell = viewport.cell_at([at.x, at.y].map(|pixel| (pixel as f64 + 0.5) / scale));
            let state = world.pattern().state(cell);
            let is_icon = IconPicture::of(state, world.rule(), &palette(), &viewport).is_some();
            if world.topology().area().contains(cell) && !is_icon {
                let expected = palette().state(state, world.rule());
                prop_assert_eq!(colour, expected, "{:?}", at);
            }
        }
    }

    #[test]
    fn grid_lines_take_the_last_pixel_of_each_cell_and_every_tenth_is_stronger(
        world in any_world(any_topology()),
        stops in -1..4,
    ) {
        // An icon would shrink to make room for the lines.
        let world = World::new(world.pattern(), "/2/256".parse().unwrap(), world.topology());
        let viewport = tall_viewport(1.0, stops);
        let cell_at = |x: i64, y: i64| viewport.cell_at([x as f64 + 0.5, y as f64 + 0.5]);
        let without_lines = plain(&world, &viewport);
        for (at, colour) in pixels_in(&Scene::new(&world, palette()).draw(&viewport)) {
            let (cell, next) = (cell_at(at.x, at.y), cell_at(at.x + 1, at.y + 1));
            let lines = [(cell.x, next.x), (cell.y, next.y)].into_iter().filter(|(a, b)| a != b);
            let is_tenth = lines.map(|(_, line)| line % 10 == 0).max();
            let expected = match is_tenth.filter(|_| world.topology().area().contains(cell)) {
                Some(true) => blend(palette().grid, palette().edge, 0.25),
                Some(false) => palette().grid,
                None => pixel(&without_lines, at.x as usize, at.y as usize),
            };
            prop_assert_eq!(colour, expected, "{:?}", at);
        }
    }

    #[test]
    fn from_afar_a_pixel_shows_how_full_its_square_is(
        world in any_world(Just(Default::default())),
        level in 1..7,
        shift in (0..30i64, 0..70i64),
    ) {
        let world = world.with_rule(Rule::life());
        let side = 1i64 << level;
        let corner = world.pattern().frame().corner() - Point::new(shift.0 * side, shift.1 * side);
        let area = Rect::new(corner.x, corner.y, 30 * side, 90 * side);
        let picture = plain(&world, &Viewport::of(area, 1.0 / side as f64));
        for (at, colour) in pixels_in(&picture) {
            let square = Rect::square(corner + Point::new(at.x * side, at.y * side), side);
            let cells = world.pattern().cropped(square).population();
            let density = (cells * 255 / square.area()).max(cells.min(1));
            let expected = if cells == 0 { palette().background } else { thinned(density as u8) };
            prop_assert_eq!(colour, expected, "{:?}", at);
        }
    }

    /// What one picture has on the border between two bands, the other has within a band.
    #[test]
    fn ages_and_overlays_move_with_the_view(
        world in any_world(any_topology()),
        stops in -4..6,
        seed in 0..1000u64,
        distance in 1..BAND_HEIGHT,
        tiling in select(vec![Tiling::Square, Tiling::Hexagonal, Tiling::Triangular]),
    ) {
        // Lenia has only squares.
        let tiling = if world.rule().lenia().is_some() { Tiling::Square } else { tiling };
        let soup = |number| soup_in(&world, seed + number).limited_to(2);
        let earlier = [soup(0), soup(1), soup(2)];
        let overlays = vec![
            Overlay::Highlight(soup(3)),
            Overlay::Born(soup(4)),
            Overlay::Dying(soup(5)),
            Overlay::Neighbours(Rect::centred(3, 9).points().collect()),
            Overlay::Selection(Rect::centred(7, 12)),
            Overlay::Ghost(soup(6)),
            Overlay::Cursor(Point::new(2, -3)),
        ];
        let scene = Scene { earlier: Some(&earlier), overlays, ..Scene::new(&world, palette()) };
        let mut viewport = Viewport { tiling, ..tall_viewport(1.0, stops) };
        let before = scene.draw(&viewport);
        viewport.pan([0.0, distance as f64]);
        let after = scene.draw(&viewport);
        // A cell that is just out of sight casts no glow, so the outermost rows may differ.
        for y in 2..before.height - distance - 2 {
            let row = |picture: &Picture, y| picture.pixels[y * picture.width..][..picture.width].to_vec();
            prop_assert_eq!(row(&before, y), row(&after, y + distance), "row {}", y);
        }
    }
}

#[test]
fn marks_are_a_dot_and_a_cross_with_soft_edges() {
    let world = world(".O", "Life", "");
    let overlays = vec![Overlay::Born(drawn("O.")), Overlay::Dying(drawn(".O"))];
    let scene = Scene { grid_lines: false, overlays, ..Scene::new(&world, palette()) };
    let picture = scene.draw(&Viewport::of(Rect::new(0, 0, 2, 1), 7.0));
    let Palette { background, alive, born, dying, .. } = palette();
    let symbol = |&colour: &Colour| match colour {
        _ if colour == background || colour == alive => '.',
        _ if colour == born || colour == dying => '#',
        _ => '+',
    };
    let rows: Vec<String> =
        picture.pixels.chunks(picture.width).map(|row| row.iter().map(symbol).collect()).collect();
    let expected = [
        "........+...+.",
        "..+++..+++.+++",
        ".+###+..+#+#+.",
        ".+###+...+#+..",
        ".+###+..+#+#+.",
        "..+++..+++.+++",
        "........+...+.",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_lone_cell_shows_at_every_distance() {
    for tiling in [Tiling::Square, Tiling::Hexagonal, Tiling::Triangular] {
        for row in 0..8 {
            let world = World::default().with_pattern(&drawn("O").translated(Point::new(0, row)));
            let mut viewport = Viewport { tiling, ..Viewport::of(Rect::centred(20, 20), 2.0) };
            for _ in 0..61 {
                viewport.zoom(-1, [20.0, 20.0]);
                let picture = plain(&world, &viewport);
                let empty =
                    count(&picture, palette().background) + count(&picture, palette().outside);
                let shown = picture.pixels.len() - empty;
                assert!(shown == 1 || (shown > 1 && tiling != Tiling::Square), "{viewport:?}");
            }
        }
    }
}

#[test]
fn a_vast_pattern_is_shaded_by_density() {
    let area = Rect::centred(1 << 40, 1 << 40);
    let far_cell = drawn("O").translated(Point::new(3 << 38, 0));
    let world = World::default().with_pattern(&Pattern::filled(area).overlaid(&far_cell));
    let picture = plain(&world, &Viewport::of(area.grown(1 << 39), 0.5f64.powi(35)));
    assert_eq!(pixel(&picture, 32, 32), palette().alive);
    assert_eq!(pixel(&picture, 56, 32), thinned(1));
    assert_eq!(pixel(&picture, 5, 5), palette().background);
}

#[test]
fn a_family_chooses_the_colours_of_its_states() {
    let colours = |rule: &str| {
        let rle = format!("x = 2, y = 1, rule = {rule}\nAB!");
        let world = lifeforms_format::read(rle.as_bytes()).unwrap().document.world;
        plain(&world, &Viewport::of(world.pattern().bounds().unwrap(), 1.0)).pixels
    };
    assert_eq!(colours("/2/3"), [palette().alive, palette().fading]);
    assert_eq!(colours("Duel2"), [[255, 0, 0], palette().legible([255, 255, 0])]);
}

#[test]
fn the_edge_of_a_world_is_drawn() {
    let picture = plain(&world("", "Life", "P10,10"), &Viewport::of(Rect::centred(14, 14), 5.0));
    let colours = [8, 9, 10].map(|x| pixel(&picture, x, 35));
    assert_eq!(colours, [palette().outside, palette().edge, palette().background]);
}

#[test]
fn age_tells_young_from_old_and_leaves_a_trail() {
    let (now, earlier) = (world("OO..", "Life", ""), [drawn(".OO.")]);
    let scene = Scene { earlier: Some(&earlier), ..Scene::new(&now, palette()) };
    let picture = scene.draw(&Viewport::of(Rect::new(0, 0, 4, 1), 1.0));
    let [young, old, trail, never] = [0, 1, 2, 3].map(|x| pixel(&picture, x, 0));
    assert_eq!([young, old, never], [palette().young, palette().alive, palette().background]);
    assert!(![young, old, never].contains(&trail));
}

#[test]
fn a_small_thumbnail_keeps_every_cell() {
    let picture = Thumbnail::of(&drawn(GLIDER).translated(Point::new(1 << 50, 3)), &Rule::life())
        .draw(&ThumbnailLook { size: [36.0; 2], scale: 1.0, palette: palette() });
    assert_eq!(count(&picture, palette().alive), 5 * 5 * 5);
}
