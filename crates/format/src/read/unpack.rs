//! Gathers the bytes of a file, and takes off any gzip.

use super::limits::MAX_BYTES;
use super::{decode, gzip};
use crate::error::Cause;
use crate::raster::Kind;
use infer::archive::{is_gz, is_zip};
use std::borrow::Cow;
use std::io::Read;

/// All of `input`, unless it is too long or plainly holds no pattern.
pub fn gather(mut input: impl Read, expected_length: usize) -> Result<Vec<u8>, Cause> {
    let cause_of = |error| Cause::of_io(error, Cause::Io);
    let mut bytes = Vec::new();
    input.by_ref().take(decode::OPENING as u64).read_to_end(&mut bytes).map_err(cause_of)?;
    // The input has ended, and a terminal would wait for a second end.
    if bytes.len() < decode::OPENING {
        return Ok(bytes);
    }
    if !is_wrapped(&bytes) && !is_zip(&bytes) {
        decode::refuse_other_kinds(&bytes)?;
    }
    bytes.try_reserve_exact(expected_length.saturating_sub(bytes.len()))?;
    let most = MAX_BYTES + 1 - bytes.len();
    input.take(most as u64).read_to_end(&mut bytes).map_err(cause_of)?;
    Ok(bytes)
}

/// Whether bytes start as gzip data or a picture does.
pub fn is_wrapped(bytes: &[u8]) -> bool {
    Kind::of(bytes).is_some() || is_gz(bytes)
}

/// Bytes that are not gzipped are not copied.
pub fn without_gzip(file: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    if file.len() > MAX_BYTES {
        return Err(Cause::TooLong);
    }
    let mut bytes = Cow::Borrowed(file);
    // Downloading sometimes gzips a file a second time.
    for _ in 0..2 {
        if is_gz(&bytes) {
            bytes = Cow::Owned(gzip::unpacked(&bytes, MAX_BYTES)?);
        }
    }
    Ok(bytes)
}
