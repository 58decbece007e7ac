use super::*;
use flate2::{Compression, write::GzEncoder};
use lifeforms_core::testing::{any_topology, any_world, seeded};
use lifeforms_format::read;
use proptest::prelude::*;

fn tiny(document: Document, kind: PictureKind) -> Vec<u8> {
    saved(&Request { cell_size: Some(1), ..request(document, kind) })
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
