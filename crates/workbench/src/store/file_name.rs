//! File names that are safe on every system, and never replace another file.

use crate::prelude::*;
use std::collections::HashSet;
use std::{fs, io};

const MAX_STEM_BYTES: usize = 80;

/// The nearest thing to a name that any file system accepts as one plain, visible file.
pub fn stem_for(name: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_'&+,()".contains(c);
    let mut stem =
        name.split(|c| !is_safe(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    stem.truncate(stem.floor_char_boundary(MAX_STEM_BYTES));
    let stem = stem.trim_start_matches('-').trim();
    let device = stem.trim_end_matches(char::is_numeric).to_ascii_uppercase();
    match device.as_str() {
        _ if stem.is_empty() => "pattern".into(),
        "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT" => format!("{stem} pattern"),
        _ => stem.into(),
    }
}

/// A file's name in two parts, such as `gun` and `rle.gz`.
fn split_name(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
    let title = unpacked.rsplit_once('.').map_or(unpacked, |(title, _)| title);
    (title.to_owned(), name[title.len()..].trim_start_matches('.').to_owned())
}

/// A file's name without its extensions.
pub fn title_of(path: &Path) -> String {
    split_name(path).0
}

pub fn extensions_of(path: &Path) -> String {
    split_name(path).1
}

/// The first of `stem.extension`, `stem (2).extension` and so on that a folder lacks.
///
/// The folder is made if need be. The name stays free for as long as the folder's lock is held.
pub fn free_path(folder: &Path, stem: &str, extension: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    // Names that differ only in case would clash once the folder is copied to another system.
    let lower_case = |entry: fs::DirEntry| entry.file_name().to_string_lossy().to_lowercase();
    let taken: HashSet<_> = folder.read_dir()?.flatten().map(lower_case).collect();
    let ending = if extension.is_empty() { String::new() } else { format!(".{extension}") };
    let mut name = format!("{stem}{ending}");
    let mut number = 1;
    while taken.contains(&name.to_lowercase()) {
        number += 1;
        name = format!("{stem} ({number}){ending}");
    }
    Ok(folder.join(name))
}

/// Moves a file into a folder, under its own name or the nearest that is free.
pub fn move_into(folder: &Path, path: &Path) -> io::Result<PathBuf> {
    let (title, extensions) = split_name(path);
    let target = free_path(folder, &title, &extensions)?;
    match fs::rename(path, &target) {
        // Either folder may be a link to another disk.
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            fs::copy(path, &target)?;
            fs::remove_file(path)?;
        }
        outcome => outcome?,
    }
    Ok(target)
}

/// Whether two paths lead to one file that exists, through any links.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
