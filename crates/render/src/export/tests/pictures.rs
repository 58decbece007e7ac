use super::*;
use crate::Colour;
use crate::export::storyboard::Storyboard;
use lifeforms_core::testing::{GLIDER, world};
use lifeforms_core::{Pattern, Point, Rect, Rule, Topology};

/// What a viewer shows at each frame.
pub fn played(gif: &[u8]) -> Vec<Vec<Colour>> {
    let mut decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    let colours: Vec<Colour> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let mut screen = vec![[1, 2, 3]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch =
            Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
        for (Point { x, y }, &place) in patch.points().zip(&*frame.buffer) {
            if Some(place) != frame.transparent {
                screen[y as usize * width + x as usize] = colours[usize::from(place)];
            }
        }
        frames.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

fn count(pixels: &[Colour], colour: Colour) -> usize {
    pixels.iter().filter(|&&pixel| pixel == colour).count()
}

fn small_gif(document: Document, generations: Option<u64>) -> Request {
    Request { cell_size: Some(5), generations, ..Request::new(document, PictureKind::Gif) }
}

#[test]
fn a_png_is_its_preview_and_a_glider_is_readable() {
    for name in ["Glider", "Space station", "Breeder"] {
        let request = Request::new(classic(name), PictureKind::Png);
        let mut decoder = png::Decoder::new(std::io::Cursor::new(saved(&request)));
        decoder.set_transformations(png::Transformations::EXPAND);
        let expected = preview(&request, &NEVER_CANCELLED).unwrap().picture.pixels;
        let mut pixels = vec![0; 3 * expected.len()];
        decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
        assert!(pixels == expected.as_flattened(), "{name}");
    }
    let request = Request::new(classic("Glider"), PictureKind::Png);
    let Preview { picture, frames, .. } = preview(&request, &NEVER_CANCELLED).unwrap();
    let cell_size = Storyboard::new(&request, &NEVER_CANCELLED).unwrap().cell_size;
    assert_eq!((picture.width, picture.height, frames, cell_size), (280, 280, 1, 40.0));
    assert_eq!(count(&picture.pixels, request.palette.alive), 5 * 39 * 39);
}

#[test]
fn a_pulsar_has_three_whole_frames() {
    let request = small_gif(classic("Pulsar"), None);
    let frames = played(&saved(&request));
    let cells: Vec<_> =
        frames.iter().map(|frame| count(frame, request.palette.alive) / 16).collect();
    assert_eq!(cells, [48, 56, 72]);
    assert!(frames[0] == preview(&request, &NEVER_CANCELLED).unwrap().picture.pixels);
}

#[test]
fn the_frame_after_a_loop_would_be_its_first() {
    for (name, period) in [("Glider", 4), ("Sir Robin", 6), ("Bomber", 48), ("Diagonal thought", 4)]
    {
        let looped = played(&saved(&small_gif(classic(name), None)));
        let longer = played(&saved(&small_gif(classic(name), Some(period + 1))));
        assert_eq!(looped.len() as u64, period, "{name}");
        assert!(longer == [&looped[..], &looped[..1]].concat(), "{name}");
    }
}

#[test]
fn the_camera_glides_with_a_ship() {
    let request =
        Request { cell_size: Some(8), ..Request::new(classic("Glider"), PictureKind::Gif) };
    let grid_line = |frame: &Vec<Colour>| frame.iter().position(|&c| c == request.palette.grid);
    let lines: Vec<_> = played(&saved(&request)).iter().filter_map(grid_line).collect();
    assert_eq!(lines, [7, 5, 3, 1]);
}

#[test]
fn an_object_across_the_seam_is_shown_whole() {
    for name in ["Glider", "Pulsar", "Sir Robin"] {
        let whole = classic(name);
        let to_corner = |point| whole.world.topology().resolve(point + Point::new(50, 50));
        let split: Pattern =
            whole.world.pattern().points().into_iter().filter_map(to_corner).collect();
        let split = Document::new(whole.world.with_pattern(&split));
        let [split, whole] = [split, whole].map(|it| played(&saved(&small_gif(it, None))));
        assert!(split == whole, "{name}");
    }
}

#[test]
fn a_ship_is_seen_to_crash_into_a_wall() {
    let request = small_gif(Document::new(world(GLIDER, "Life", "P12,12")), Some(40));
    assert_eq!(count(&played(&saved(&request))[39], request.palette.alive), 4 * 16);
}

#[test]
fn what_never_repeats_gets_a_set_length_and_what_never_changes_one_frame() {
    for (document, frames) in
        [(classic("Diehard"), 120), (classic("Block"), 1), (Document::default(), 1)]
    {
        assert_eq!(played(&saved(&small_gif(document, None))).len(), frames);
    }
}

#[test]
fn a_vast_pattern_is_shaded_or_refused() {
    let cells = Pattern::filled(Rect::centred(1 << 40, 1 << 39));
    let vast = Request::new(
        Document::new(World::new(&cells, Rule::life(), Topology::INFINITE)),
        PictureKind::Png,
    );
    let picture = preview(&vast, &NEVER_CANCELLED).unwrap().picture;
    assert_eq!((picture.width, count(&picture.pixels, vast.palette.alive)), (1076, 1024 * 512));
    let refusal = |request| preview(&request, &NEVER_CANCELLED).err().unwrap().to_string();
    assert!(refusal(Request { kind: PictureKind::Svg, ..vast.clone() }).contains("save it as PNG"));
    assert!(refusal(Request { cell_size: Some(u32::MAX), ..vast }).contains("smaller cells"));
}

#[test]
fn an_svg_has_the_cells_and_keeps_a_name_as_text() {
    let mut document = Document::new(world("OO", "Life", ""));
    document.name = "</title><script>&\0\u{ffff}é".into();
    let request = Request {
        grid_lines: false,
        cell_size: Some(10),
        ..Request::new(document, PictureKind::Svg)
    };
    let svg = String::from_utf8(saved(&request)).unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;\u{fffd}\u{fffd}é</title>"));
    assert!(svg.contains(r#"viewBox="0 0 60 50""#));
    assert!(svg.contains(r##"fill="#14508c" d="M20 20h10v10h-10zM30 20h10v10h-10z""##));
}

#[test]
fn cancelling_or_failing_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for kind in [PictureKind::Png, PictureKind::Svg, PictureKind::Gif] {
        let request = Request::new(classic("Pulsar"), kind);
        let outcome = save(
            &folder.path().join("a"),
            &request,
            &lifeforms_core::testing::cancelled(),
            &|_| {},
        );
        assert!(matches!(outcome, Err(ExportError::Cancelled)));
    }
    let path = folder.path().join("a.gif");
    let error =
        save(&path, &small_gif(classic("Pulsar"), Some(0)), &NEVER_CANCELLED, &|_| {}).unwrap_err();
    let expected = format!("{}: a GIF can have from 1 to 10000 frames", path.display());
    assert_eq!(error.to_string(), expected);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_gun_s_gif_is_one_period_that_loops() {
    let request = small_gif(classic("Gosper glider gun"), None);
    let storyboard =
        crate::export::storyboard::Storyboard::new(&request, &NEVER_CANCELLED).unwrap();
    assert_eq!(storyboard.frames, 30);
    let first = &storyboard.first;
    let after_last = lifeforms_core::engine::Simulation::new(first.clone())
        .run_for(30, &NEVER_CANCELLED)
        .unwrap();
    assert!(storyboard.draw(&after_last, 30) == storyboard.draw(first, 0));
    assert!(first.pattern().population() > 36);
}
