//! Patterns in files on disk.

use crate::error::{Cause, ReadError};
use crate::read::limits::MAX_BYTES;
use crate::read::{sniff, unpack};
use crate::rules::blocks;
use crate::{Contents, Document, Format, ReadOptions, Reading, Warning, atomic_file, rle, write};
use flate2::Compression;
use flate2::write::GzEncoder;
use lifeforms_core::{FileError, Message, as_io_error, message};
use std::fs::File;
use std::path::Path;

const EXTENSIONS: [(&str, Format); 7] = [
    ("rle", Format::Rle),
    ("cells", Format::Plaintext),
    ("txt", Format::Plaintext),
    ("lif", Format::Life106),
    ("life", Format::Life106),
    ("mc", Format::Macrocell),
    ("csv", Format::Csv),
];

impl Format {
    /// The format that a file's extension asks for, looking through a final `.gz`.
    pub fn for_path(path: &Path) -> Result<Self, FileError> {
        let name = lower_case_name(path);
        let unpacked_name = name.strip_suffix(".gz").unwrap_or(&name);
        let extension = unpacked_name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if let Some(&(_, format)) = EXTENSIONS.iter().find(|(known, _)| *known == extension) {
            return Ok(format);
        }
        let known = EXTENSIONS.map(|(extension, _)| format!(".{extension}")).join(", ");
        let cause = message!("the name must end in one of {0}, with or without .gz", known);
        Err(FileError::new(path, cause))
    }
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether a user means an apgcode or a link by what stands in place of a file's name.
pub fn is_code_or_link(name: &str) -> bool {
    let is_link = name.starts_with("http://") || name.starts_with("https://");
    is_link || !name.contains(['.', '\\']) && crate::apgcode::resembles(name)
}

/// Reads a pattern file of any format, whatever its name.
pub fn open(path: &Path) -> Result<Reading, FileError> {
    ReadOptions::default().open(path)
}

impl ReadOptions {
    /// As [`open`], with these options.
    pub fn open(&self, path: &Path) -> Result<Reading, FileError> {
        self.examine_file(path).and_then(Contents::settle).map_err(FileError::at(path))
    }

    /// Reads as `open` does, but leaves any choice to the caller.
    pub fn examine_file(&self, path: &Path) -> Result<Contents, ReadError> {
        let options = self.beside(path);
        if let Some(reading) = options.read_large_rle(path) {
            return Ok(Contents::Pattern(Box::new(reading)));
        }
        let outcome = options.examine_named(path, &contents(path)?, None);
        outcome.map_err(|error| match sniff::script_language(path) {
            Some(language) if error.is_not_a_pattern() => Cause::Script(language).into(),
            _ => error,
        })
    }

    fn read_large_rle(&self, path: &Path) -> Option<Reading> {
        let length = path.metadata().ok().filter(|it| it.is_file() && self.member.is_none())?.len();
        let is_large = (rle::MIN_STREAMED_BYTES..=MAX_BYTES as u64).contains(&length);
        rle::read_streamed(is_large.then(|| File::open(path))?.ok()?, self)
    }

    /// Only a `.table` or `.tree` file is told by its name, since that is also its rule's name.
    pub(crate) fn examine_named(
        &self,
        path: &Path,
        bytes: &[u8],
        outside: Option<Message>,
    ) -> Result<Contents, ReadError> {
        if blocks::missing_heading(path).is_none() {
            return self.examine_part(bytes, outside);
        }
        Ok(Contents::Rule(Box::new(blocks::read_rule_file(path, bytes).map_err(Cause::Malformed)?)))
    }
}

fn contents(path: &Path) -> Result<Vec<u8>, Cause> {
    let metadata = path.metadata().map_err(Cause::Io)?;
    if metadata.is_dir() {
        return Err(Cause::OtherKind(message!("a folder")));
    }
    if metadata.len() > MAX_BYTES as u64 {
        return Err(Cause::TooLong);
    }
    unpack::gather(File::open(path).map_err(Cause::Io)?, metadata.len() as usize)
}

/// Replaces a file, all at once, in the format that its extension asks for.
pub fn save(path: &Path, document: &Document) -> Result<Vec<Warning>, FileError> {
    save_as(path, document, Format::for_path(path)?, lower_case_name(path).ends_with(".gz"))
}

/// As [`save`], but in a given format, with or without gzip, whatever the file's name.
pub fn save_as(
    path: &Path,
    document: &Document,
    format: Format,
    is_packed: bool,
) -> Result<Vec<Warning>, FileError> {
    let mut warnings = Vec::new();
    let saved = atomic_file::write(path, |output| {
        if is_packed {
            let mut packer = GzEncoder::new(output, compression_for(document));
            warnings = write(document, format, &mut packer).map_err(as_io_error)?;
            packer.try_finish()
        } else {
            warnings = write(document, format, output).map_err(as_io_error)?;
            Ok(())
        }
    });
    saved.map(|()| warnings).map_err(FileError::at(path))
}

/// The usual level takes seconds over a large soup, and makes its file only a sixth smaller.
fn compression_for(document: &Document) -> Compression {
    const LARGE_PATTERN_BYTES: usize = 2 << 20;
    let is_large = document.world.pattern().bytes() > LARGE_PATTERN_BYTES;
    if is_large { Compression::new(2) } else { Compression::default() }
}
