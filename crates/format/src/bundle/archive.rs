//! A zip archive in memory, within limits. Its members' paths are only ever used as labels.

use super::Member;
use crate::error::Cause;
use crate::read::limits::{MAX_BYTES, MAX_MEMBERS};
use crate::read::{memory, unpack};
use lifeforms_core::{Message, Worded, grouped, message};
use std::io::Cursor;
use std::sync::Arc;
use zip::unstable::read::ZipIterable;
use zip::{ZipArchive, result::ZipError};

/// How much of a member's path is kept, in characters from its end.
const MAX_PATH_CHARS: usize = 300;

/// A copy shares the bytes.
#[derive(Clone, Debug)]
pub struct Archive(ZipArchive<Cursor<Arc<[u8]>>>);

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        Self::Malformed(match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                message!("the zip needs a password; unpack it first")
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                message!("the zip is packed in a way that Lifeforms cannot read; unpack it first")
            }
            other => return damaged(other.to_string()),
        })
    }
}

fn damaged(how: impl Worded) -> Cause {
    Cause::Malformed(message!("the zip is damaged or cut short ({0})", how))
}

fn check_count(members: usize) -> Result<(), Message> {
    let refusal = message!("too large: a zip may have {0} members", grouped(MAX_MEMBERS as u64));
    if members > MAX_MEMBERS { Err(refusal) } else { Ok(()) }
}

impl Archive {
    /// The archive and its files, without the folders.
    pub fn open(bytes: &[u8]) -> Result<(Self, Vec<Member>), Cause> {
        // This reads only the count, whereas opening the archive lists every member.
        check_count(ZipIterable::try_new(Cursor::new(bytes), Default::default())?.len())?;
        memory::check(bytes.len())?;
        let archive = ZipArchive::new(Cursor::new(Arc::from(bytes)))?;
        check_count(archive.len())?;
        let mut members = Vec::new();
        let mut packed = 0u128;
        let mut unpacked = 0u128;
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            packed += u128::from(entry.compressed_size());
            // The zip crate stops a member that outgrows the size that it declares.
            unpacked += u128::from(entry.size());
            if entry.is_file() {
                let path = label(&entry.name()?.replace('\\', "/"));
                members.push(Member {
                    path,
                    code: String::new(),
                    size: entry.size(),
                    line: None,
                    index,
                });
            }
        }
        if unpacked > MAX_BYTES as u128 {
            return Err(message!("too large: a zip may unpack to {0} MiB", MAX_BYTES >> 20).into());
        }
        if packed > bytes.len() as u128 {
            return Err(damaged(message!("its members overlap")));
        }
        Ok((Self(archive), members))
    }

    /// A member's bytes, unless they plainly hold no pattern or rule.
    pub fn unpack(&self, member: &Member) -> Result<Vec<u8>, Cause> {
        let mut archive = self.0.clone();
        unpack::gather(archive.by_index(member.index)?, 0).map_err(|cause| match cause {
            Cause::Io(error) => damaged(error),
            other => other,
        })
    }
}

/// A path with no character that could move a terminal's cursor, or pass for another line.
pub fn label(path: &str) -> String {
    let skipped = path.chars().count().saturating_sub(MAX_PATH_CHARS);
    let printable =
        |symbol: char| if symbol.is_control() { char::REPLACEMENT_CHARACTER } else { symbol };
    path.chars().skip(skipped).map(printable).collect()
}
