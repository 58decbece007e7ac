//! Knows an image by its first bytes, and decodes it if it is within the limits.

use crate::prelude::*;
use crate::read::limits::{MAX_IMAGE_SIDE, MAX_PIXELS};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use lifeforms_core::{Message, Worded};
use std::io::Cursor;

/// Messages name it by its variant, in capitals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Png,
    Gif,
    Jpeg,
    Bmp,
    /// Netpbm's formats for black and white, for grey, and for colour.
    Pbm,
    Pgm,
    Ppm,
}

impl Kind {
    /// This asks for more than `infer` does, since prose may start with "GIF", "BM" or "P2" too.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if infer::image::is_png(bytes) => Some(Self::Png),
            _ if infer::image::is_jpeg(bytes) => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(Self::Bmp),
            [b'P', version @ b'1'..=b'6', rest @ ..] if is_netpbm(*version, rest) => {
                Some([Self::Pbm, Self::Pgm, Self::Ppm][usize::from(version - b'1') % 3])
            }
            _ => None,
        }
    }

    fn format(self) -> ImageFormat {
        match self {
            Self::Png => ImageFormat::Png,
            Self::Gif => ImageFormat::Gif,
            Self::Jpeg => ImageFormat::Jpeg,
            Self::Bmp => ImageFormat::Bmp,
            Self::Pbm | Self::Pgm | Self::Ppm => ImageFormat::Pnm,
        }
    }
}

/// Whether numbers follow the version: the two sides, and the first pixel if pixels are text.
fn is_netpbm(version: u8, rest: &[u8]) -> bool {
    let lines = rest[..rest.len().min(1000)].split(|byte| b"\r\n".contains(byte));
    let words = lines.flat_map(|line| {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.take_while(|word| !word.starts_with(b"#"))
    });
    let needed = if version <= b'3' { 3 } else { 2 };
    let numbers = words.take(needed).filter(|word| word.iter().all(u8::is_ascii_digit));
    rest.first().is_some_and(u8::is_ascii_whitespace) && numbers.count() == needed
}

impl Worded for Kind {
    fn message(&self) -> Message {
        format!("{self:?}").to_uppercase().message()
    }
}

/// The image the right way up. Its size is checked before any memory is taken for it.
pub fn pixels(bytes: &[u8], kind: Kind) -> Result<DynamicImage, Cause> {
    let failed = |error: ImageError| match error {
        ImageError::Limits(_) => Cause::TooManyPixels,
        _ => Cause::OtherKind(message!(
            "a {0} image that is damaged or cut short ({1})",
            kind,
            error.to_string().trim_end()
        )),
    };
    let reader = ImageReader::with_format(Cursor::new(bytes), kind.format());
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_IMAGE_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Cause::TooManyPixels);
    }
    if width == 0 || height == 0 {
        return Err(Cause::Empty);
    }
    memory::check(2 * decoder.total_bytes() as usize)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    // Programs write cells as 0 and 1 under a maximum of 255.
    if let (Kind::Pgm, Some(grey)) = (kind, image.as_mut_luma8())
        && grey.iter().all(|&shade| shade <= 1)
    {
        grey.iter_mut().for_each(|shade| *shade *= 255);
    }
    Ok(image)
}
