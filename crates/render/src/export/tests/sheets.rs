//! Filmstrips and comparisons, and pictures of hexagons and icons.

use super::*;

fn strip(world: World, steps: u64, kind: PictureKind) -> Request {
    let layout = Layout::Filmstrip(Filmstrip { steps, columns: None, explains: false });
    Request { layout, grid_lines: false, ..sized(Document::new(world), kind, 10) }
}

#[test]
fn a_filmstrips_panels_share_one_frame_so_that_a_glider_moves() {
    let start = world(GLIDER, "Life", "");
    let svg = svg_of(&strip(start.clone(), 4, PictureKind::Svg));
    let panels: Vec<&str> = svg.split("<g transform").skip(1).collect();
    assert_eq!(panels.len(), 5);
    for (generation, panel) in (0..).zip(panels) {
        assert!(panel.contains(&format!(">Generation {generation}</text>")));
        for cell in oracle::advance(&start, generation).pattern().points() {
            let square = format!("M{} {}h10v10", 10 * (cell.x + 1), 10 * (cell.y + 1));
            assert!(panel.contains(&square), "{square} in {panel}");
        }
    }
}

#[test]
fn a_filmstrips_png_has_every_cell_its_captions_as_text_and_the_pattern() {
    let request = strip(world("OOOO", "Life", "P9,9"), 2, PictureKind::Png);
    let picture = previewed(&request);
    assert_eq!(count(&picture.pixels, request.palette.alive), (4 + 6 + 6) * 100);
    let png = saved(&request);
    let reader = png::Decoder::new(std::io::Cursor::new(&png)).read_info().unwrap();
    let captions = reader.info().utf8_text[0].get_text().unwrap();
    assert_eq!(captions.lines().last(), Some("Generation 2: Population 6"));
    assert_eq!(read(&png).unwrap().document, request.document);
}

#[test]
fn a_caption_counts_living_cells_and_not_marks() {
    let blinker = world("OOO", "LifeHistory", "");
    assert_eq!(svg_of(&strip(blinker, 2, PictureKind::Svg)).matches(">Population 3<").count(), 3);
}

#[test]
fn marks_are_shapes_and_a_users_words_stay_text() {
    let mut request = strip(world("OOO", "Life", ""), 1, PictureKind::Svg);
    request.layout = Layout::Filmstrip(Filmstrip { steps: 1, columns: Some(1), explains: true });
    request.document.comments = "</desc><script>&".into();
    let svg = svg_of(&request);
    // Two of each in both panels, and one in the legend.
    assert_eq!((svg.matches("<circle").count(), svg.matches("m0 -").count()), (5, 5));
    assert!(svg.contains("<desc>&lt;/desc&gt;&lt;script&gt;&amp;</desc>"));
}

#[test]
fn marks_have_a_legend_wherever_they_are_drawn() {
    let marked = |rule, kind, cell_size| Request {
        layout: Layout::Filmstrip(Filmstrip { steps: 0, columns: None, explains: true }),
        cell_size: Some(cell_size),
        ..strip(world("OO\nOO", rule, ""), 0, kind)
    };
    let svg = svg_of(&marked("Life", PictureKind::Svg, 10));
    assert!(svg.contains(">About to be born<") && svg.contains(">About to die<"));
    assert!(svg_of(&marked("WireWorld", PictureKind::Svg, 10)).contains(">About to change<"));
    // A block has no marks of its own.
    for (cell_size, has_legend) in [(10, true), (2, false)] {
        let request = marked("Life", PictureKind::Png, cell_size);
        let pixels = previewed(&request).pixels;
        for colour in [request.palette.born, request.palette.dying] {
            assert_eq!(count(&pixels, colour) > 0, has_legend);
        }
    }
    assert!(!svg_of(&strip(world("OOO", "Life", ""), 1, PictureKind::Svg)).contains("About to"));
}

#[test]
fn the_longest_filmstrip_of_a_full_board_wraps_to_stay_within_the_limits() {
    let request =
        Request { cell_size: None, ..strip(classic("Acorn").world, 200, PictureKind::Png) };
    let picture = previewed(&request);
    assert!(picture.width <= 16_384 && picture.height > 600, "{}", picture.height);
}

#[test]
fn a_comparisons_gif_shows_every_game_at_every_generation() {
    let worlds = ["Life", "Seeds", "High Life", "LWoD"].map(|game| world(GLIDER, game, "T20,20"));
    let area = Rect::centred(20, 20);
    let comparison = Comparison { worlds: worlds.to_vec(), area, marks_differences: false };
    let request = Request {
        layout: Layout::Comparison(comparison),
        generations: Some(6),
        ..strip(worlds[0].clone(), 0, PictureKind::Gif)
    };
    let frames = played(&saved(&request));
    assert_eq!(frames.len(), 6);
    for (generation, frame) in (0..).zip(frames) {
        let cells = worlds.iter().map(|it| oracle::advance(it, generation).pattern().population());
        assert_eq!(count(&frame, request.palette.alive), 100 * cells.sum::<u128>() as usize);
    }
}

const HEXAGONAL: &str = "B2/S34H";

fn live_pixels(request: &Request) -> usize {
    count(&previewed(request).pixels, request.palette.alive)
}

fn picture_of(world: World, kind: PictureKind) -> Request {
    sized(Document::new(world), kind, 16)
}

#[test]
fn a_picture_is_cropped_to_where_hexagons_lie() {
    let lone = picture_of(world("O", HEXAGONAL, ""), PictureKind::Png);
    let upright_line: Pattern = (0..10).map(|step| Point::new(step, 2 * step)).collect();
    let line = picture_of(lone.document.world.with_pattern(&upright_line), PictureKind::Png);
    assert_eq!(previewed(&line).width, previewed(&lone).width);
    assert_eq!(live_pixels(&line), 10 * live_pixels(&lone));
}

#[test]
fn an_svg_has_a_six_sided_path_for_a_hexagon() {
    let svg = svg_of(&picture_of(world("O", HEXAGONAL, ""), PictureKind::Svg));
    let hexagon = "M40 28.17L48 32.83L48 42.17L40 46.83L32 42.17L32 32.83z";
    assert!(svg.contains(&format!(r##"fill="#14508c" d="{hexagon}""##)), "{svg}");
}

#[test]
fn a_filmstrips_svg_defines_an_icon_once_and_uses_it_for_every_cell() {
    let cells = world("OOO", "Life", "").with_rule(lifeforms_core::rule::pictured_rule());
    let layout = Layout::Filmstrip(Filmstrip { steps: 1, columns: None, explains: false });
    let svg = svg_of(&Request { layout, ..picture_of(cells, PictureKind::Svg) });
    assert_eq!((svg.matches("<defs>").count(), svg.matches("#icon-0").count()), (1, 6));
}

#[test]
fn a_gif_keeps_the_soft_edges_of_hexagons() {
    let mut request = picture_of(world("OO", HEXAGONAL, ""), PictureKind::Gif);
    request.generations = Some(1);
    let expected = previewed(&request).pixels;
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
    let hexagon = live_pixels(&lone);
    let both = Request { layout: Layout::Comparison(comparison), ..lone };
    let live = live_pixels(&both);
    // The wall takes a little from the outermost hexagons.
    assert!((34 * hexagon..=36 * hexagon).contains(&(live - 36 * 15 * 15)), "{live} {hexagon}");
}

#[test]
fn captions_are_in_the_request_s_language_and_fonts() {
    use crate::fonts::testing::{SIGN, find_spare};
    struct Signs;
    impl lifeforms_core::Language for Signs {
        fn text(&self, english: &str) -> String {
            english.replace("Generation", SIGN)
        }

        fn plural(&self, english: &[&str; 2], _: u64) -> String {
            english[1].into()
        }
    }
    let world = lifeforms_format::read(b"3o!").unwrap().document.world;
    let area = lifeforms_core::Rect::centred(8, 8);
    let comparison = Comparison { worlds: vec![world; 2], area, marks_differences: false };
    let shown = |find_font| {
        let request = Request {
            layout: Layout::Comparison(comparison.clone()),
            lettering: crate::Lettering { language: std::sync::Arc::new(Signs), find_font },
            ..Request::new(Default::default(), PictureKind::Png)
        };
        preview(&request, &Cancel::never()).unwrap()
    };
    let (lettered, boxed) = (shown(find_spare), shown(|_| None));
    assert!(lettered.warning.is_none() && lettered.picture.pixels != boxed.picture.pixels);
    assert!(boxed.warning.unwrap().to_string().contains("in no font"));
}
