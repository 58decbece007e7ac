//! Hexagons and triangles.

use super::*;

fn any_polygons() -> impl Strategy<Value = Tiling> {
    select(vec![Tiling::Hexagonal, Tiling::Triangular, Tiling::FlippedTriangular])
}

fn any_scale() -> impl Strategy<Value = f64> {
    select(vec![1.0, 1.25, 1.5, 2.0])
}

fn cell_under(viewport: &Viewport, pixel: Point) -> Point {
    viewport.cell_at([pixel.x, pixel.y].map(|at| (at as f64 + 0.5) / viewport.scale))
}

/// Whether a pixel is clear of the soft seam round its cell.
fn is_well_inside(viewport: &Viewport, pixel: Point) -> bool {
    let cell = cell_under(viewport, pixel);
    let reach = viewport.scale as i64 + 1;
    let steps = [-reach, 0, reach].map(|x| [-reach, 0, reach].map(|y| Point::new(x, y)));
    steps.as_flattened().iter().all(|&step| cell_under(viewport, pixel + step) == cell)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn each_pixel_shows_the_cell_that_a_click_there_would_hit(
        seed in any::<u64>(),
        tiling in any_polygons(),
        scale in any_scale(),
        cell_size in select(vec![2.0, 3.0, 4.0, 5.0, 7.0, 12.0, 21.0]),
        place in select(vec![0, 1 << 57]),
        pan in [-30.0..30.0, -30.0..30.0],
    ) {
        let area = Rect::new(place, -place, 40, 40);
        let mut rng = lifeforms_core::testing::rng(seed);
        let cells: Pattern = area.points().filter(|_| rand::RngExt::random_bool(&mut rng, 0.5)).collect();
        let world = World::default().with_pattern(&cells);
        let camera = Camera::over(area, cell_size);
        let mut viewport = Viewport { camera, size: [30.0, 70.0], scale, tiling };
        viewport.pan(pan);
        let mut painted = [0; 2];
        for (at, colour) in pixels_in(&Scene::new(&world, palette()).draw(&viewport)) {
            let cell = cell_under(&viewport, at);
            prop_assert!(viewport.visible().contains(cell));
            match [palette().background, palette().alive].iter().position(|&plain| plain == colour) {
                Some(state) => {
                    prop_assert_eq!(state, usize::from(cells.state(cell)), "{:?}", at);
                    painted[state] += 1;
                }
                None => prop_assert!(viewport.shows_polygons() && !is_well_inside(&viewport, at), "{:?}", at),
            }
        }
        prop_assert_ne!(painted, [0; 2]);
    }

    #[test]
    fn zooming_and_panning_carry_a_cell_with_the_pointer(
        tiling in any_polygons(),
        scale in any_scale(),
        stops in -4..9,
        pan in [-300.0..300.0, -300.0..300.0],
    ) {
        let cell = Point::new(7, -12);
        let mut viewport = Viewport { tiling, scale, ..Viewport::of(Rect::centred(60, 60), 8.0) };
        let pointer = viewport.middle_of(cell);
        viewport.zoom(stops, pointer);
        viewport.pan(pan);
        let middle = viewport.middle_of(cell);
        // Bricks are shifted by whole pixels.
        prop_assert!((0..2).all(|axis| (middle[axis] - pointer[axis] - pan[axis]).abs() <= 0.51));
        prop_assert_eq!(viewport.cell_at(middle), cell);
    }

    #[test]
    fn fitting_shows_a_whole_area_in_the_middle(
        tiling in any_polygons(),
        scale in any_scale(),
        corner in (-99..99i64, -99..99i64),
        size in (1..300i64, 1..300i64),
    ) {
        let area = Rect::new(corner.0, corner.1, size.0, size.1);
        let mut viewport = Viewport { tiling, scale, ..Viewport::of(Rect::centred(100, 80), 5.0) };
        viewport.fit(area, 64.0);
        let [left, top, right, bottom] = viewport.sides_of(area);
        prop_assert!(left >= 0.0 && top >= 0.0 && right <= 500.0 && bottom <= 400.0);
        prop_assert!((left + right - 500.0).abs() <= viewport.cell_size() + 1.0);
        prop_assert!(right - left > 240.0 || bottom - top > 190.0 || viewport.cell_size() == 64.0);
    }
}

#[test]
fn a_hexagon_touches_its_six_neighbours() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    let viewport = Viewport::of_upright(Tiling::Hexagonal, Rect::centred(5, 5), 32.0);
    let [x, y] = viewport.middle_of(Point::default());
    let turns = (0..6).map(|sixth| f64::from(sixth * 60).to_radians());
    let mut touched: Vec<_> = turns
        .map(|turn| viewport.cell_at([x + 18.0 * turn.cos(), y + 18.0 * turn.sin()]))
        .collect();
    let mut neighbours = rule.definition().neighbours(Default::default());
    touched.sort();
    neighbours.sort();
    assert_eq!(touched, neighbours);
}

#[test]
fn a_triangles_neighbours_are_the_twelve_that_it_touches_on_any_grid() {
    for grid in ["", "T20,20", "T22,20"] {
        let rule = world("", "R1,C0,S3,B4,NL", grid).rule().clone();
        let tiling = rule.definition().tiling();
        let viewport = Viewport::of_upright(tiling, Rect::centred(9, 9), 32.0);
        for cell in [Point::new(0, 0), Point::new(1, 0)] {
            let [x, y] = viewport.middle_of(cell);
            let is_near = |other: &Point| {
                let [other_x, other_y] = viewport.middle_of(*other);
                *other != cell && (other_x - x).hypot(other_y - y) < 80.0
            };
            let touched: Pattern = Rect::centred(9, 9).points().filter(is_near).collect();
            let offsets = rule.definition().neighbours(rule.phase_at(cell, 0));
            let neighbours = offsets.into_iter().map(|offset| cell + offset).collect();
            assert_eq!(touched, neighbours, "{grid}");
        }
    }
}

#[test]
fn an_even_triangle_points_down() {
    let viewport = Viewport::of_upright(Tiling::Triangular, Rect::new(0, 0, 1, 1), 4.0);
    let picture = plain(&world("O", "Life", ""), &viewport);
    let width_of_row =
        |y| (0..picture.width).filter(|&x| pixel(&picture, x, y) == palette().alive).count();
    assert!(width_of_row(0) > width_of_row(3) && width_of_row(picture.height - 1) == 0);
}

#[test]
fn a_selection_tints_its_own_cells_and_the_world_ends_with_its_last() {
    let world = world("", "Life", "P7,6");
    let selection = Rect::new(-2, -1, 3, 2);
    let scene =
        Scene { overlays: vec![Overlay::Selection(selection)], ..Scene::new(&world, palette()) };
    for tiling in [Tiling::Hexagonal, Tiling::Triangular] {
        for cell_size in [3.0, 12.0] {
            let viewport = Viewport::of_upright(tiling, Rect::centred(20, 14), cell_size);
            let picture = scene.draw(&viewport);
            let colour_of = |cell| {
                let [x, y] = viewport.middle_of(cell);
                pixel(&picture, x as usize, y as usize)
            };
            let tinted = colour_of(selection.centre());
            assert_ne!(tinted, palette().background);
            for cell in Rect::centred(11, 10).points() {
                let is_in = |area: Rect| area.contains(cell);
                // Round small cells, a line covers the next ones.
                let is_beside = |area: Rect| !is_in(area) && is_in(area.grown(1));
                if cell_size < DETAILED
                    && (is_beside(selection) || is_beside(world.topology().area()))
                {
                    continue;
                }
                let expected = match (is_in(selection), is_in(world.topology().area())) {
                    (true, _) => tinted,
                    (false, true) => palette().background,
                    (false, false) => palette().outside,
                };
                assert_eq!(colour_of(cell), expected, "{cell:?} in {viewport:?}");
            }
        }
    }
}
