//! Pixel art opens cell for cell, and a photo is left to be traced.

use super::random_boards::{Grid, any_grid};
use super::*;
use crate::{Photo, Shade, Tracing};
use image::imageops::{FilterType, resize};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use proptest::sample::select;
use std::io::Cursor;

const WHITE: Rgba<u8> = Rgba([255; 4]);
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const GREY: Rgba<u8> = Rgba([200, 200, 200, 255]);

fn encoded(image: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut image = DynamicImage::from(image);
    if format == ImageFormat::Jpeg {
        image = image.to_rgb8().into();
    }
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn pixel_art(cells: &Pattern, frame: Rect, scale: u32, [dead, live]: [Rgba<u8>; 2]) -> RgbaImage {
    RgbaImage::from_fn(frame.width as u32 * scale, frame.height as u32 * scale, |x, y| {
        let cell = frame.corner() + Point::new((x / scale).into(), (y / scale).into());
        if cells.state(cell) == 1 { live } else { dead }
    })
}

/// The board with a dead cell all around it, and what it should read as.
fn with_margin(grid: &Grid, scale: u32, colours: [Rgba<u8>; 2]) -> (RgbaImage, Pattern) {
    let image = pixel_art(&grid.pattern(), grid.frame().grown(1), scale, colours);
    (image, grid.pattern().translated(Point::new(1, 1)))
}

fn photo(image: RgbaImage) -> Photo {
    match ReadOptions::default().examine(&encoded(image, ImageFormat::Png)).unwrap() {
        Contents::Photo(photo) => photo,
        other => panic!("{other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn at_any_scale_and_in_any_two_colours(
        grid in any_grid(),
        scale in 1..12u32,
        format in select(vec![ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp]),
        colours in select(vec![
            [WHITE, BLACK],
            [BLACK, WHITE],
            [Rgba([0; 4]), WHITE],
            [Rgba([200, 0, 0, 255]), Rgba([0, 100, 0, 255])],
        ]),
    ) {
        let (image, wanted) = with_margin(&grid, scale, colours);
        let reading = reading(encoded(image, format));
        prop_assert_eq!(reading.document.world.pattern().clone(), wanted);
        prop_assert_eq!(reading.frame, Some(grid.frame().grown(1).translated(Point::new(1, 1))));
    }

    #[test]
    fn as_jpeg(grid in any_grid(), scale in 3..14u32) {
        let (image, wanted) = with_margin(&grid, scale, [WHITE, BLACK]);
        prop_assert_eq!(any_cells(encoded(image, ImageFormat::Jpeg)), wanted);
    }

    #[test]
    fn stretched_by_any_amount(
        grid in any_grid(),
        scale in 6.0..13.0,
        filter in select(vec![FilterType::Nearest, FilterType::CatmullRom]),
    ) {
        let (image, wanted) = with_margin(&grid, 1, [WHITE, BLACK]);
        let stretched = |side: u32| (f64::from(side) * scale) as u32;
        let image = resize(&image, stretched(image.width()), stretched(image.height()), filter);
        prop_assert_eq!(any_cells(encoded(image, ImageFormat::Png)).centred(), wanted.centred());
    }

    #[test]
    fn with_grid_lines(grid in any_grid(), scale in 10..16u32, thickness in 1..3u32, line in select(vec![GREY, BLACK])) {
        let (mut image, wanted) = with_margin(&grid, scale, [WHITE, BLACK]);
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            if x % scale < thickness || y % scale < thickness {
                *pixel = line;
            }
        }
        prop_assert_eq!(any_cells(encoded(image, ImageFormat::Png)), wanted);
    }
}

#[test]
fn a_block_is_not_taken_for_one_large_cell() {
    let block = drawn("OO OO");
    for (margin, scale) in [(1, 1), (2, 1), (1, 10), (2, 10)] {
        let image = pixel_art(&block, Rect::new(0, 0, 2, 2).grown(margin), scale, [WHITE, BLACK]);
        let read = any_cells(encoded(image, ImageFormat::Png));
        assert_eq!(read, block.translated(Point::new(margin, margin)));
    }
}

#[test]
fn without_a_margin_the_user_says_which_shade_is_alive() {
    let image = pixel_art(&glider(), Rect::new(0, 0, 9, 9), 7, [WHITE, BLACK]);
    let png = encoded(image, ImageFormat::Png);
    assert_eq!(*both_ways(&png)[0].pattern(), glider());
    assert_refused(&png, "--alive dark or --alive light");
    let with = |shade| {
        let options = ReadOptions { alive: Some(shade), ..ReadOptions::default() };
        options.read(&png).unwrap().document.world.pattern().clone()
    };
    assert_eq!(with(Shade::Dark), glider());
    assert_eq!(with(Shade::Light), Pattern::filled(Rect::new(0, 0, 9, 9)).without(&glider()));
}

#[test]
fn in_a_graymap_with_no_margin_white_is_alive() {
    assert_eq!(cells("P2 3 3 255  0 255 0  0 0 255  255 255 255"), glider());
    assert_eq!(cells("P2 3 3 255  0 1 0  0 0 1  1 1 1"), glider());
    assert_eq!(cells("P2 3 3 1  1 1 1  1 1 1  1 0 1"), drawn("OOO OOO O.O"));
    assert_eq!(cells("P2 3 3 1  1 1 1  1 0 1  1 1 1"), at(&[(1, 1)]));
    assert!(cells("P2 2 2 255  0 0 0 0").is_empty());
}

#[test]
fn a_third_colour_is_reported() {
    let mut image = pixel_art(&glider(), Rect::new(-1, -1, 5, 5), 1, [WHITE, BLACK]);
    image.put_pixel(2, 1, Rgba([255, 0, 0, 255]));
    let warnings = reading(encoded(image, ImageFormat::Png)).warnings;
    assert!(warnings[0].to_string().contains("more than two colours"));
}

#[test]
fn a_bitmap_says_which_pixels_are_set() {
    assert_eq!(cells("P1\r\n# A glider\r\n3 3\r\n0100\r\n01111"), glider());
    assert_eq!(cells(b"P4 3 3 \x40\x20\xe0"), glider());
    assert_eq!(cells("P1 2 2 1 1 1 1"), drawn("OO OO"));
    assert!(cells("P1 2 2 0 0 0 0").is_empty());
}

#[test]
fn an_image_past_the_limits_or_damaged_is_refused() {
    assert_refused("P1 16385 1 0", "16,384 along a side");
    assert_refused("P4 9000 9000 ", "67,108,864 pixels");
    assert_refused("P1 3 3 0 1 0", "a PBM image that is damaged or cut short");
    assert_refused(encoded(RgbaImage::from_pixel(9, 9, GREY), ImageFormat::Bmp), "of one colour");
}

#[test]
fn a_photo_is_traced_at_any_size_and_threshold() {
    let fade = RgbaImage::from_fn(256, 128, |x, _| Rgba([x as u8, x as u8, x as u8, 255]));
    assert_refused(encoded(fade.clone(), ImageFormat::Jpeg), "a JPEG image that is no pixel art");
    let photo = photo(fade);
    let traced = |tracing| photo.trace(tracing).unwrap().document.world.pattern().clone();
    let plain = Tracing { threshold: 64, ..photo.suggested_tracing(32) };
    assert_eq!(photo.size_at(plain.side), (32, 16));
    assert_eq!(traced(plain), Pattern::filled(Rect::new(0, 0, 8, 16)));
    let light = traced(Tracing { is_light_alive: true, ..plain });
    assert_eq!(light, Pattern::filled(Rect::new(8, 0, 24, 16)));
    let dithered = traced(Tracing { threshold: 128, dithers: true, ..plain });
    let quarters = [0, 8, 16, 24].map(|x| dithered.cropped(Rect::new(x, 0, 8, 16)).population());
    assert!(quarters.is_sorted_by(|left, right| left > right) && quarters[3] > 0, "{quarters:?}");
}

#[test]
fn a_logo_in_two_colours_is_offered_for_tracing_but_can_be_read_as_it_is() {
    let is_in_disc = |x: u32, y: u32| x.abs_diff(100).pow(2) + y.abs_diff(100).pow(2) < 3000;
    let disc = RgbaImage::from_fn(200, 200, |x, y| if is_in_disc(x, y) { BLACK } else { WHITE });
    let area = disc.pixels().filter(|&&pixel| pixel == BLACK).count();
    assert_eq!(cells(encoded(disc.clone(), ImageFormat::Png)).population(), area as u128);
    assert_eq!(photo(disc).longest_side(), 200);
}
