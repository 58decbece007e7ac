//! Turns bytes into text. No other part of reading deals with encodings.

use crate::prelude::*;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use infer::archive;
use lifeforms_core::Message;
use std::borrow::Cow;

/// How many bytes tell what kind of file this is.
pub const OPENING: usize = 4096;

/// The text of a file. Clean UTF-8 is not copied.
///
/// A byte-order mark stays in it, where the readers take it for a space.
pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    refuse_other_kinds(bytes)?;
    if let Some(encoding) = utf16_encoding(bytes) {
        return from_utf16(bytes, encoding).map(Cow::Owned);
    }
    // Clipboards sometimes end their text with a zero.
    let bytes = bytes.strip_suffix(b"\0").unwrap_or(bytes);
    match UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Ok(text),
        None => from_mixed_lines(bytes).map(Cow::Owned),
    }
}

/// UTF-16 shows by its byte-order mark, or by the zero beside each ASCII character.
fn utf16_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(found, _)| found).filter(|&found| found != UTF_8),
    }
}

fn from_utf16(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Cause> {
    let whole_units = &bytes[..bytes.len() / 2 * 2];
    let units = whole_units.strip_suffix(b"\0\0").unwrap_or(whole_units);
    memory::check(2 * units.len())?;
    let (text, _) = encoding.decode_without_bom_handling(units);
    refuse_other_kinds(text.as_bytes())?;
    Ok(text.into_owned())
}

/// Old files have comments by many hands, so each line that is not UTF-8 is Windows-1252.
fn from_mixed_lines(bytes: &[u8]) -> Result<String, Cause> {
    let mut text = String::new();
    text.try_reserve_exact(bytes.len() + OPENING)?;
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let encoding = if str::from_utf8(line).is_ok() { UTF_8 } else { WINDOWS_1252 };
        memory::check(3 * line.len())?;
        let (line, _) = encoding.decode_without_bom_handling(line);
        text.try_reserve(line.len())?;
        text.push_str(&line);
    }
    Ok(text)
}

/// Refuses what is not text, by name where it can.
pub fn refuse_other_kinds(bytes: &[u8]) -> Result<(), Cause> {
    let opening = &bytes[..bytes.len().min(OPENING)];
    if let Some(kind) = kind_of(opening) {
        return Err(Cause::OtherKind(kind));
    }
    let has_zeros = opening.strip_suffix(b"\0").unwrap_or(opening).contains(&0);
    if has_zeros && utf16_encoding(opening).is_none() {
        return Err(Cause::OtherKind(message!("binary data")));
    }
    Ok(())
}

/// Names the files that people try by mistake.
///
/// `infer::get` knows more, but takes any text that starts with "BC" or "MZ" for a program.
fn kind_of(opening: &[u8]) -> Option<Message> {
    Some(match opening {
        // A comment may mention "%PDF", which `is_pdf` finds anywhere.
        [b'%', ..] if archive::is_pdf(opening) => message!("a PDF document"),
        _ if archive::is_rtf(opening) => message!("an RTF document; save it as plain text"),
        _ if archive::is_zip(opening) => message!("a zip archive; unpack it first"),
        _ if archive::is_7z(opening) => message!("a 7z archive; unpack it first"),
        _ if archive::is_rar(opening) => message!("a RAR archive; unpack it first"),
        _ if archive::is_bz2(opening) => message!("bzip2 data; unpack it first"),
        _ if archive::is_xz(opening) => message!("xz data; unpack it first"),
        _ if archive::is_zst(opening) => message!("Zstandard data; unpack it first"),
        _ if opening.starts_with(b"version https://git-lfs") => message!("a Git LFS pointer"),
        _ => return None,
    })
}
