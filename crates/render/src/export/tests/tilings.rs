//! Pictures of hexagons, triangles and icons.

use super::pictures::played;
use super::*;
use crate::Colour;
use lifeforms_core::rule::pictured_rule;
use lifeforms_core::testing::world;
use lifeforms_core::{Pattern, Point, Rect};

const HEXAGONAL: &str = "B2/S34H";

fn live_pixels(pixels: &[Colour], request: &Request) -> usize {
    pixels.iter().filter(|&&pixel| pixel == request.palette.alive).count()
}

fn picture_of(world: World, kind: PictureKind) -> Request {
    Request { cell_size: Some(16), ..Request::new(Document::new(world), kind) }
}

#[test]
fn a_picture_is_cropped_to_where_hexagons_lie() {
    let lone = picture_of(world("O", HEXAGONAL, ""), PictureKind::Png);
    let upright_line: Pattern = (0..10).map(|step| Point::new(step, 2 * step)).collect();
    let line = picture_of(lone.document.world.with_pattern(&upright_line), PictureKind::Png);
    let [one, ten] = [&lone, &line].map(|it| preview(it, &NEVER_CANCELLED).unwrap().picture);
    assert_eq!(ten.width, one.width);
    assert_eq!(live_pixels(&ten.pixels, &line), 10 * live_pixels(&one.pixels, &lone));
}

#[test]
fn an_svg_has_a_six_sided_path_for_a_hexagon() {
    let svg = saved(&picture_of(world("O", HEXAGONAL, ""), PictureKind::Svg));
    let svg = String::from_utf8(svg).unwrap();
    let hexagon = "M40 28.17L48 32.83L48 42.17L40 46.83L32 42.17L32 32.83z";
    assert!(svg.contains(&format!(r##"fill="#14508c" d="{hexagon}""##)), "{svg}");
}

#[test]
fn a_filmstrips_svg_defines_an_icon_once_and_uses_it_for_every_cell() {
    let cells = world("OOO", "Life", "").with_rule(pictured_rule());
    let layout = Layout::Filmstrip(Filmstrip { steps: 1, columns: None, explains: false });
    let svg = saved(&Request { layout, ..picture_of(cells, PictureKind::Svg) });
    let svg = String::from_utf8(svg).unwrap();
    assert_eq!((svg.matches("<defs>").count(), svg.matches("#icon-0").count()), (1, 6));
}

#[test]
fn a_gif_keeps_the_soft_edges_of_hexagons() {
    let request = Request {
        generations: Some(1),
        ..picture_of(world("OO", HEXAGONAL, ""), PictureKind::Gif)
    };
    let expected = preview(&request, &NEVER_CANCELLED).unwrap().picture.pixels;
    for (shown, drawn) in played(&saved(&request))[0].iter().zip(expected) {
        assert!((0..3).all(|part| shown[part].abs_diff(drawn[part]) <= 20), "{shown:?} {drawn:?}");
    }
}

#[test]
fn a_comparison_draws_each_board_whole_in_its_own_tiling() {
    let area = Rect::centred(6, 6);
    let full = |rule| world("", rule, "P6,6").with_pattern(&Pattern::filled(area));
    let worlds = vec![full("Life"), full(HEXAGONAL)];
    let comparison = Comparison { worlds, area, marks_differences: false };
    let lone = picture_of(world("O", HEXAGONAL, ""), PictureKind::Png);
    let hexagon = live_pixels(&preview(&lone, &NEVER_CANCELLED).unwrap().picture.pixels, &lone);
    let both = Request { layout: Layout::Comparison(comparison), ..lone };
    let live = live_pixels(&preview(&both, &NEVER_CANCELLED).unwrap().picture.pixels, &both);
    // The wall takes a little from the outermost hexagons.
    assert!((34 * hexagon..=36 * hexagon).contains(&(live - 36 * 15 * 15)), "{live} {hexagon}");
}
