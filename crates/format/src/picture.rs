//! Patterns carried inside PNG and GIF pictures, as gzipped macrocell text.
//!
//! An editor may change the pixels and keep the pattern. So the gzip header's comment has a checksum
//! of the first frame, and the pattern counts only while the pixels match it.

use crate::prelude::*;
use crate::raster::{self, Kind};
use crate::read::gzip;
use crate::read::limits::MAX_EMBEDDED_BYTES;
use crate::{Document, Format, write};
use flate2::{Compression, Crc, GzBuilder, bufread::GzDecoder};
use std::io::{Cursor, Write};

/// The letters' cases mark the chunk as optional, private, and to be dropped if the pixels change.
pub const PNG_CHUNK: [u8; 4] = *b"liFE";
/// The chunk in pictures from version 0.1, which have no checksum.
const FIRST_PNG_CHUNK: [u8; 4] = *b"liFe";
/// The label of a GIF's application extensions, and the name of ours.
pub const GIF_EXTENSION: (u8, &[u8; 11]) = (0xff, b"LIFEFORM1.0");

/// What a picture must carry to be read as `document`, unless that is too much.
///
/// `rgb` is the first frame as a viewer will show it, in rows of `width` pixels.
pub fn packed(document: &Document, width: u32, rgb: &[u8]) -> Option<Vec<u8>> {
    memory::check(MAX_EMBEDDED_BYTES).ok()?;
    let mut text = Cursor::new(vec![0; MAX_EMBEDDED_BYTES].into_boxed_slice());
    write(document, Format::Macrocell, &mut text).ok()?;
    let header = GzBuilder::new().comment(checksum(width, rgb));
    let mut packer = header.write(Vec::new(), Compression::default());
    packer.write_all(&text.get_ref()[..text.position() as usize]).ok()?;
    packer.finish().ok()
}

fn checksum(width: u32, rgb: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(&width.to_be_bytes());
    crc.update(rgb);
    format!("{:08x}", crc.sum()).into_bytes()
}

fn has_been_edited(picture: &[u8], kind: Kind, packed: &[u8]) -> Result<bool, Cause> {
    let unpacker = GzDecoder::new(packed);
    let Some(expected) = unpacker.header().and_then(|header| header.comment()) else {
        return Ok(false);
    };
    match raster::pixels(picture, kind) {
        Ok(image) => Ok(checksum(image.width(), &image.into_rgb8()) != expected),
        Err(limit @ (Cause::TooManyPixels | Cause::OutOfMemory)) => Err(limit),
        // No editor leaves pixels that cannot be decoded, and the pattern has a checksum of its own.
        Err(_) => Ok(false),
    }
}

/// The text of the pattern that a picture carries, if it has one and its pixels are unchanged.
pub(crate) fn unpacked(picture: &[u8], kind: Kind) -> Result<Option<Vec<u8>>, Cause> {
    memory::check(picture.len())?;
    let packed = match kind {
        Kind::Gif => in_gif(picture),
        Kind::Png => in_png(picture),
        _ => None,
    };
    let Some(packed) = packed else { return Ok(None) };
    if has_been_edited(picture, kind, &packed)? {
        return Ok(None);
    }
    gzip::unpacked(&packed, MAX_EMBEDDED_BYTES).map(Some).map_err(|cause| match cause {
        Cause::TooLong => message!(
            "too large: a picture may hold {0} MiB of pattern text",
            MAX_EMBEDDED_BYTES >> 20
        )
        .into(),
        Cause::Gzip(_) => {
            Cause::Malformed(message!("the pattern in the picture is damaged or cut short"))
        }
        other => other,
    })
}

fn in_png(png: &[u8]) -> Option<Vec<u8>> {
    let mut rest = png.get(8..)?;
    loop {
        let (&length, after_length) = rest.split_first_chunk()?;
        let (&kind, after_kind) = after_length.split_first_chunk()?;
        let length = after_kind.len().min(u32::from_be_bytes(length) as usize);
        let (data, checksum_onward) = after_kind.split_at(length);
        if kind == PNG_CHUNK || kind == FIRST_PNG_CHUNK {
            return Some(data.to_vec());
        }
        rest = checksum_onward.get(4..)?;
    }
}

fn in_gif(gif: &[u8]) -> Option<Vec<u8>> {
    const EXTENSION: u8 = b'!';
    const IMAGE: u8 = b',';
    let colour_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6usize << (flags & 7) };
    let mut rest = gif.get(13 + colour_bytes(*gif.get(10)?)..)?;
    loop {
        let (label, header_length) = match *rest {
            [EXTENSION, label, ..] => (Some(label), 2),
            [IMAGE, ..] => (None, 11 + colour_bytes(*rest.get(9)?)),
            _ => return None,
        };
        rest = rest.get(header_length..)?;
        let mut blocks = std::iter::from_fn(|| next_sub_block(&mut rest)).fuse();
        if label == Some(GIF_EXTENSION.0) && blocks.next() == Some(GIF_EXTENSION.1) {
            return Some(blocks.flatten().copied().collect());
        }
        for _skipped in blocks {}
    }
}

/// A GIF's data comes in pieces that each start with their length, and ends with an empty one.
fn next_sub_block<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::from(*rest.split_off_first()?).min(rest.len());
    rest.split_off(..length).filter(|block| !block.is_empty())
}
