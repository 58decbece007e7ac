//! Gzip data, read as the `gzip` program reads it.

use crate::error::Cause;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use std::io::{self, Read, Write};

/// Data that unpacks to more is measured before any more of it is kept.
const UNPACKED_ON_TRUST: usize = 32 << 20;

pub fn packed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    packer.finish()
}

/// Fails with `Cause::TooLong` if there are more than `limit` bytes.
pub fn unpacked(packed: &[u8], limit: usize) -> Result<Vec<u8>, Cause> {
    let cause_of = |error| Cause::of_io(error, Cause::Gzip);
    let mut members = Members(GzDecoder::new(packed)).take(UNPACKED_ON_TRUST as u64);
    let mut bytes = Vec::new();
    members.read_to_end(&mut bytes).map_err(cause_of)?;
    if bytes.len() < UNPACKED_ON_TRUST {
        return Ok(bytes);
    }
    members.set_limit((limit + 1 - bytes.len()) as u64);
    let rest = io::copy(&mut members, &mut io::sink()).map_err(cause_of)? as usize;
    if bytes.len() + rest > limit {
        return Err(Cause::TooLong);
    }
    bytes.try_reserve_exact(rest)?;
    bytes.clear();
    Members(GzDecoder::new(packed)).read_to_end(&mut bytes).map_err(cause_of)?;
    Ok(bytes)
}

/// The contents of gzip members that follow one another.
///
/// Unlike flate2's `MultiGzDecoder`, it skips the zeros with which tapes and archivers pad them.
struct Members<'a>(GzDecoder<&'a [u8]>);

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = *self.0.get_ref();
            match rest.iter().position(|&byte| byte != 0) {
                Some(next_member) => self.0 = GzDecoder::new(&rest[next_member..]),
                None => return Ok(0),
            }
        }
    }
}
