//! Patterns and reports on their way in and out.

use super::Failure;
use crate::format::{self, Document, Format, Reading};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, standard input, or an apgcode given in place of a file's name.
pub fn read(path: &Path) -> Result<Reading, Failure> {
    let name = path.to_string_lossy();
    let named = |source: &str, error| Failure::Input(format!("{source}: {error}"));
    let reading = if is_standard_stream(path) {
        format::read_from(io::stdin().lock()).map_err(|error| named("standard input", error))?
    } else if is_apgcode(&name) && !path.exists() {
        format::read(name.as_bytes()).map_err(|error| named(&name, error))?
    } else {
        format::open(path)?
    };
    reading.warnings.iter().for_each(|warning| tell("warning", warning));
    Ok(reading)
}

fn is_apgcode(name: &str) -> bool {
    !name.contains(['.', '/', '\\']) && format::apgcode::resembles(name.as_bytes())
}

/// Refuses a name that picks no format, before any work is done.
pub fn check_output(path: &Path) -> Result<(), Failure> {
    if !is_standard_stream(path) {
        Format::for_path(path).map_err(|error| Failure::Usage(error.to_string()))?;
    }
    Ok(())
}

pub fn write(path: &Path, document: &Document) -> Result<(), Failure> {
    let warnings = if is_standard_stream(path) {
        format::write(document, Format::Rle, StandardOutput)?
    } else {
        format::save(path, document)?
    };
    warnings.iter().for_each(|warning| tell("warning", warning));
    Ok(())
}

/// Prints a line of results.
pub fn report(line: impl Display) -> Result<(), Failure> {
    Ok(writeln!(StandardOutput, "{line}")?)
}

/// Prints a message for the user. There is nowhere to report a failure to.
pub fn tell(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// Standard output, ending the program quietly when a reader such as `head` has had enough.
struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
            outcome => outcome,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
