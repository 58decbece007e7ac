use super::pictures::played;
use super::*;
use crate::Colour;
use lifeforms_core::Rect;
use lifeforms_core::testing::{GLIDER, oracle, world};

fn strip(world: World, steps: u64, kind: PictureKind) -> Request {
    let layout = Layout::Filmstrip(Filmstrip { steps, columns: None, explains: false });
    let plain = Request::new(Document::new(world), kind);
    Request { layout, grid_lines: false, cell_size: Some(10), ..plain }
}

fn svg_of(request: &Request) -> String {
    String::from_utf8(saved(request)).unwrap()
}

fn count(pixels: &[Colour], colour: Colour) -> u128 {
    pixels.iter().filter(|&&pixel| pixel == colour).count() as u128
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
    let picture = preview(&request, &NEVER_CANCELLED).unwrap().picture;
    assert_eq!(count(&picture.pixels, request.palette.alive), (4 + 6 + 6) * 100);
    let png = saved(&request);
    let reader = png::Decoder::new(std::io::Cursor::new(&png)).read_info().unwrap();
    let captions = reader.info().utf8_text[0].get_text().unwrap();
    assert_eq!(captions.lines().last(), Some("Generation 2: Population 6"));
    assert_eq!(lifeforms_format::read(&png).unwrap().document, request.document);
}

#[test]
fn marks_are_shapes_and_a_users_words_stay_text() {
    let mut request = strip(world("OOO", "Life", ""), 1, PictureKind::Svg);
    request.layout = Layout::Filmstrip(Filmstrip { steps: 1, columns: Some(1), explains: true });
    request.document.comments = "</desc><script>&".into();
    let svg = svg_of(&request);
    assert_eq!((svg.matches("<circle").count(), svg.matches("m0 -").count()), (4, 4));
    assert!(svg.contains("<desc>&lt;/desc&gt;&lt;script&gt;&amp;</desc>"));
}

#[test]
fn the_longest_filmstrip_of_a_full_board_wraps_to_stay_within_the_limits() {
    let request =
        Request { cell_size: None, ..strip(classic("Acorn").world, 200, PictureKind::Png) };
    let picture = preview(&request, &NEVER_CANCELLED).unwrap().picture;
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
        assert_eq!(count(&frame, request.palette.alive), 100 * cells.sum::<u128>());
    }
}
