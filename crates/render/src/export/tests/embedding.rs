use super::*;
use flate2::{Compression, write::GzEncoder};
use lifeforms_format::picture;
use proptest::prelude::*;

fn tiny(document: Document, kind: PictureKind) -> Vec<u8> {
    saved(&sized(document, kind, 1))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_png_opens_as_its_document(world in any_world(any_topology()), name: String, comments: String) {
        let document = Document { world, name, author: "Zoë".into(), comments };
        let png = tiny(document.clone(), PictureKind::Png);
        prop_assert_eq!(read(&png).unwrap().document, document);
    }
}

#[test]
fn a_gif_opens_as_its_document() {
    for name in ["Pulsar", "Sir Robin", "Photon"] {
        let mut document = classic(name);
        document.world = document.world.at_generation(77);
        assert_eq!(read(&tiny(document.clone(), PictureKind::Gif)).unwrap().document, document);
    }
}

/// A picture of an R-pentomino, encoded again after an edit to its rows, with its pattern kept.
fn edited(kind: PictureKind, edit: fn(&mut [u8])) -> Vec<u8> {
    let request = Request { generations: Some(1), ..sized(classic("R-pentomino"), kind, 8) };
    let original = previewed(&request);
    let (width, height) = (original.width as u32, original.height as u32);
    let packed = picture::packed(&request.document, width, original.pixels.as_flattened()).unwrap();
    let mut colours = original.pixels.clone();
    colours.sort_unstable();
    colours.dedup();
    let mut indices: Vec<u8> =
        original.pixels.iter().map(|pixel| colours.binary_search(pixel).unwrap() as u8).collect();
    indices.chunks_mut(original.width).for_each(edit);
    let mut file = Vec::new();
    if kind == PictureKind::Png {
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours.as_flattened());
        let mut writer = encoder.write_header().unwrap();
        writer.write_chunk(png::chunk::ChunkType(*b"liFE"), &packed).unwrap();
        writer.write_image_data(&indices).unwrap();
    } else {
        let (width, height) = (width as u16, height as u16);
        let mut encoder =
            gif::Encoder::new(&mut file, width, height, colours.as_flattened()).unwrap();
        let frame = gif::Frame::from_indexed_pixels(width, height, indices, None);
        encoder.write_frame(&frame).unwrap();
        let (label, name) = picture::GIF_EXTENSION;
        encoder.write_raw_extension(gif::AnyExtension(label), &[name, &packed]).unwrap();
    }
    file
}

#[test]
fn a_mirrored_picture_opens_as_its_pixels_and_one_that_was_only_encoded_again_opens_whole() {
    let original = classic("R-pentomino");
    let mirrored = original.world.pattern().points().into_iter().map(|it| Point::new(-it.x, it.y));
    let mirrored: Pattern = mirrored.collect();
    for kind in [PictureKind::Png, PictureKind::Gif] {
        assert_eq!(read(&edited(kind, |_| {})).unwrap().document, original);
        let found = read(&edited(kind, <[u8]>::reverse)).unwrap().document.world.pattern().clone();
        assert_eq!(found.centred(), mirrored.centred());
    }
}

#[test]
fn pictures_from_the_first_release_open_whole() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/1");
    for name in ["picture.png", "picture.gif"] {
        let document = read(&std::fs::read(stored.join(name)).unwrap()).unwrap().document;
        let Document { world, name, author, comments } = document;
        assert_eq!([name, author, comments], ["Glider", "Zoë", "In High Life"]);
        assert_eq!([world.rule().to_string(), world.topology().to_string()], ["B36/S23", "T20,20"]);
        let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point::new(x + 3, y - 4));
        assert_eq!((world.pattern(), world.generation()), (&cells.into_iter().collect(), 7));
    }
}

#[test]
fn a_damaged_picture_gives_the_right_pattern_or_none() {
    let glider = classic("Glider");
    for kind in [PictureKind::Png, PictureKind::Gif] {
        let picture = tiny(glider.clone(), kind);
        let mut refusals = 0;
        for at in 8..picture.len() {
            let mut altered = picture.clone();
            altered[at] ^= 0xa5;
            for damaged in [&altered[..], &picture[..at]] {
                match read(damaged) {
                    // Without its pattern, a picture is read by its pixels like any other.
                    Ok(reading) if reading.frame.is_some() => {}
                    Ok(reading) => assert_eq!(reading.document, glider),
                    Err(_) => refusals += 1,
                }
            }
        }
        assert!(refusals > 300, "{refusals}");
    }
}

#[test]
fn a_gif_is_searched_past_its_frames_and_a_bomb_is_refused() {
    let refusal = |packed: Option<&[u8]>| {
        let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[]).unwrap();
        encoder.write_frame(&gif::Frame::from_rgb(1, 1, &[9, 9, 9])).unwrap();
        if let Some(packed) = packed {
            let (label, name) = picture::GIF_EXTENSION;
            encoder.write_raw_extension(gif::AnyExtension(label), &[name, packed]).unwrap();
        }
        read(&encoder.into_inner().unwrap()).unwrap_err().to_string()
    };
    assert_eq!(refusal(None), "not a pattern: it is a GIF image of one colour");
    assert_eq!(refusal(Some(b"junk")), "the pattern in the picture is damaged or cut short");
    let mut bomb = GzEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![b' '; 33 << 20]).unwrap();
    let expected = "too large: a picture may hold 32 MiB of pattern text";
    assert_eq!(refusal(Some(&bomb.finish().unwrap())), expected);
}
