//! Patterns carried inside PNG and GIF pictures, as gzipped macrocell text.
//!
//! Reading steps from block to block and never decodes a pixel, so the size that a picture claims
//! costs nothing. Gzip's checksum catches damage to the pattern.

use super::error::Cause;
use super::limits::MAX_EMBEDDED_BYTES;
use super::{Document, Format, write};
use crate::message::message;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use std::io::{Cursor, Read, Write};

/// The letters' cases mark the chunk as optional, private, and safe for an editor to keep.
pub const PNG_CHUNK: [u8; 4] = *b"liFe";
/// The label of a GIF's application extensions, and the name of ours.
pub const GIF_EXTENSION: (u8, &[u8; 11]) = (0xff, b"LIFEFORM1.0");

/// What a picture must carry to be read as `document`, unless that is too much.
pub fn packed(document: &Document) -> Option<Vec<u8>> {
    let mut text = Cursor::new(vec![0; MAX_EMBEDDED_BYTES].into_boxed_slice());
    write(document, Format::Macrocell, &mut text).ok()?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&text.get_ref()[..text.position() as usize]).ok()?;
    packer.finish().ok()
}

pub fn is_picture(bytes: &[u8]) -> bool {
    [&b"\x89PNG"[..], b"GIF87a", b"GIF89a"].iter().any(|start| bytes.starts_with(start))
}

/// The text of the pattern that a picture carries.
pub fn unpacked(picture: &[u8]) -> Result<Vec<u8>, Cause> {
    let packed = if picture.starts_with(b"GIF") {
        in_gif(picture)
            .ok_or(Cause::OtherKind(message!("a GIF image with no pattern saved in it")))?
    } else {
        in_png(picture)
            .ok_or(Cause::OtherKind(message!("a PNG image with no pattern saved in it")))?
    };
    let mut text = Vec::new();
    let mut unpacker = GzDecoder::new(&packed[..]).take(MAX_EMBEDDED_BYTES as u64 + 1);
    match unpacker.read_to_end(&mut text) {
        Ok(..=MAX_EMBEDDED_BYTES) => Ok(text),
        Ok(_) => Err(Cause::TooLongForPicture),
        Err(_) => {
            Err(Cause::Malformed(message!("the pattern in the picture is damaged or cut short")))
        }
    }
}

fn in_png(png: &[u8]) -> Option<Vec<u8>> {
    let mut rest = png.get(8..)?;
    loop {
        let (&length, after_length) = rest.split_first_chunk()?;
        let (&kind, after_kind) = after_length.split_first_chunk()?;
        let length = after_kind.len().min(u32::from_be_bytes(length) as usize);
        let (data, checksum_onward) = after_kind.split_at(length);
        if kind == PNG_CHUNK {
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
        blocks.for_each(drop);
    }
}

/// A GIF's data comes in pieces that each start with their length, and ends with an empty one.
fn next_sub_block<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::from(*rest.split_off_first()?).min(rest.len());
    rest.split_off(..length).filter(|block| !block.is_empty())
}
