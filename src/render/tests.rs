use super::*;
use crate::testing::{GLIDER, any_topology, any_world, drawn, seeded, world};
use proptest::prelude::*;

fn palette() -> Palette {
    PaletteName::Ocean.palette(false)
}

fn pixel(picture: &Picture, x: usize, y: usize) -> Colour {
    picture.pixels[y * picture.width + x]
}

fn plain(world: &World, viewport: &Viewport) -> Picture {
    Scene { grid_lines: false, ..Scene::new(world, palette()) }.draw(viewport)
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
        let mut viewport = Viewport { scale, ..Viewport::of(Rect::centred(20, 14), 5.0) };
        viewport.zoom(stops, [13.0, 31.0]);
        viewport.pan([0.01, 0.01]);
        let picture = plain(&world, &viewport);
        for at in Rect::new(0, 0, picture.width as i64, picture.height as i64).points() {
            let cell = viewport.cell_at([at.x, at.y].map(|pixel| (pixel as f64 + 0.5) / scale));
            if world.topology.area().contains(cell) {
                let expected = palette().state(world.pattern.state(cell), world.rule);
                prop_assert_eq!(pixel(&picture, at.x as usize, at.y as usize), expected, "{:?}", at);
            }
        }
    }
}

#[test]
fn a_lone_cell_shows_at_every_distance() {
    let world = world("O", "Life", "");
    let mut viewport = Viewport::of(Rect::centred(40, 40), 1.0);
    for _ in 0..60 {
        viewport.zoom(-1, [20.0, 20.0]);
        let picture = plain(&world, &viewport);
        let is_cell =
            |colour: &&Colour| ![palette().background, palette().outside].contains(colour);
        assert_eq!(picture.pixels.iter().filter(is_cell).count(), 1, "{viewport:?}");
    }
}

#[test]
fn a_vast_pattern_is_shaded_by_density() {
    let area = Rect::centred(1 << 40, 1 << 40);
    let far_cell = drawn("O").translated(Point::new(3 << 38, 0));
    let world = World::default().with_pattern(&Pattern::filled(area).overlaid(&far_cell));
    let picture = plain(&world, &Viewport::of(area.grown(1 << 39), 0.5f64.powi(35)));
    assert_eq!(pixel(&picture, 32, 32), palette().alive);
    assert_eq!(pixel(&picture, 56, 32), palette().density(1));
    assert_eq!(pixel(&picture, 5, 5), palette().background);
}

#[test]
fn a_family_chooses_the_colours_of_its_states() {
    let colours = |rule: &str| {
        let rle = format!("x = 2, y = 1, rule = {rule}\nAB!");
        let world = crate::read(rle.as_bytes()).unwrap().document.world;
        plain(&world, &Viewport::of(world.pattern.bounds().unwrap(), 1.0)).pixels
    };
    assert_eq!(colours("/2/3"), [palette().alive, palette().fading]);
    assert_eq!(colours("Duel2"), [[255, 0, 0], [255, 255, 0]]);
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
    let [young, old, trail, never] =
        scene.draw(&Viewport::of(Rect::new(0, 0, 4, 1), 1.0)).pixels[..]
    else {
        panic!("four cells make four pixels");
    };
    assert_eq!([young, old, never], [palette().young, palette().alive, palette().background]);
    assert!(![young, old, never].contains(&trail));
}

#[test]
fn a_small_thumbnail_keeps_every_cell() {
    let picture =
        Thumbnail::of(&drawn(GLIDER).translated(Point::new(1 << 50, 3))).draw(36, palette());
    assert_eq!(
        picture.pixels.iter().filter(|&&colour| colour == palette().alive).count(),
        5 * 5 * 5
    );
}
