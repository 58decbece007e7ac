//! Turns the bytes of a file into text, without copying those that already are.
//!
//! The text stays bytes: everything that matters is ASCII, and comments may be in any encoding.

use super::error::Cause;
use super::limits::MAX_BYTES;
use super::picture;
use crate::message::{Message, message};
use flate2::bufread::MultiGzDecoder;
use std::borrow::Cow;
use std::io::{self, Read};

const GZIP: &[u8] = b"\x1f\x8b";

/// How many bytes tell what kind of file this is.
const OPENING: usize = 4096;

/// Gzip data that unpacks to more is measured before any more of it is kept.
const UNPACKED_ON_TRUST: usize = 32 << 20;

/// All of `input`, unless it is too long or plainly neither text nor a picture.
pub fn gather(mut input: impl Read, expected_length: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::with_capacity(expected_length);
    input.by_ref().take(OPENING as u64).read_to_end(&mut bytes).map_err(Cause::Io)?;
    // A terminal would wait for a second end of input.
    if bytes.len() == OPENING {
        if !picture::is_picture(&bytes) {
            refuse_binary(&bytes)?;
        }
        input.take((MAX_BYTES + 1 - OPENING) as u64).read_to_end(&mut bytes).map_err(Cause::Io)?;
    }
    Ok(bytes)
}

pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    if bytes.len() > MAX_BYTES {
        return Err(Cause::TooLong);
    }
    if picture::is_picture(bytes) {
        return picture::unpacked(bytes).map(Cow::Owned);
    }
    let mut text = Cow::Borrowed(bytes);
    // Downloading sometimes gzips a file a second time.
    for _ in 0..2 {
        if text.starts_with(GZIP) {
            text = gunzip(&text)?.into();
        }
    }
    if let Some(unit_from) = utf16_order(&text) {
        let units = text.as_chunks().0.iter().map(|&pair| unit_from(pair));
        let decoded = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
        text = decoded.collect::<String>().into_bytes().into();
    }
    refuse_binary(&text)?;
    Ok(text)
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut decoder = MultiGzDecoder::new(packed).take(UNPACKED_ON_TRUST as u64);
    let mut text = Vec::new();
    decoder.read_to_end(&mut text).map_err(Cause::Gzip)?;
    if text.len() == UNPACKED_ON_TRUST {
        decoder.set_limit((MAX_BYTES + 1 - text.len()) as u64);
        let rest = io::copy(&mut decoder, &mut io::sink()).map_err(Cause::Gzip)? as usize;
        if text.len() + rest > MAX_BYTES {
            return Err(Cause::TooLong);
        }
        text.reserve_exact(rest);
        text.clear();
        MultiGzDecoder::new(packed).read_to_end(&mut text).map_err(Cause::Gzip)?;
    }
    Ok(text)
}

/// How to read the code units, if a byte-order mark or the zeros of ASCII show UTF-16.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// How files that people try by mistake begin.
fn signatures() -> [(&'static [u8], Message); 13] {
    [
        (b"\x89PNG", message!("a PNG image")),
        (b"\xff\xd8\xff", message!("a JPEG image")),
        (b"GIF87a", message!("a GIF image")),
        (b"GIF89a", message!("a GIF image")),
        (b"%PDF-", message!("a PDF document")),
        (b"{\\rtf", message!("an RTF document; save it as plain text")),
        (b"PK\x03\x04", message!("a zip archive; unpack it first")),
        (b"7z\xbc\xaf", message!("a 7z archive; unpack it first")),
        (b"Rar!\x1a", message!("a RAR archive; unpack it first")),
        (b"BZh91AY", message!("bzip2 data; unpack it first")),
        (b"\xfd7zXZ", message!("xz data; unpack it first")),
        (b"\x28\xb5\x2f\xfd", message!("Zstandard data; unpack it first")),
        (b"version https://git-lfs", message!("a Git LFS pointer")),
    ]
}

fn refuse_binary(bytes: &[u8]) -> Result<(), Cause> {
    if let Some((_, kind)) = signatures().into_iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Cause::OtherKind(kind));
    }
    // Clipboards sometimes end their text with a zero.
    let opening = &bytes[..bytes.len().min(OPENING)];
    let has_zeros = opening.strip_suffix(b"\0").unwrap_or(opening).contains(&0);
    if has_zeros && !bytes.starts_with(GZIP) && utf16_order(bytes).is_none() {
        return Err(Cause::OtherKind(message!("binary data")));
    }
    Ok(())
}
