//! File names that are safe on every system, and never replace another file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

const LONGEST_STEM_BYTES: usize = 80;

/// The nearest thing to a name that any file system accepts as one plain, visible file.
pub fn stem_for(name: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_'&+,()".contains(c);
    let mut stem =
        name.split(|c| !is_safe(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    stem.truncate(stem.floor_char_boundary(LONGEST_STEM_BYTES));
    let stem = stem.trim_start_matches('-').trim();
    let device = stem.trim_end_matches(char::is_numeric).to_ascii_uppercase();
    match device.as_str() {
        _ if stem.is_empty() => "pattern".into(),
        "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT" => format!("{stem} pattern"),
        _ => stem.into(),
    }
}

/// Tries `stem.extension`, then `stem (2).extension` and so on, until `claim` finds one free.
pub fn claim_free(
    folder: &Path,
    stem: &str,
    extension: &str,
    claim: impl Fn(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    // Names that differ only in case would clash once the folder is copied to another system.
    let lower_case = |entry: fs::DirEntry| entry.file_name().to_string_lossy().to_lowercase();
    let taken: HashSet<_> = folder.read_dir()?.flatten().map(lower_case).collect();
    let numbered = (2..).map(|number: u64| format!("{stem} ({number}).{extension}"));
    let names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
    for name in names.filter(|name| !taken.contains(&name.to_lowercase())) {
        let path = folder.join(name);
        match claim(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// Moves a file into a folder, under its own name or the nearest that is free.
pub fn move_into(folder: &Path, path: &Path) -> io::Result<PathBuf> {
    let text =
        |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    claim_free(folder, &text(path.file_stem()), &text(path.extension()), |target| {
        // Making an empty file first is what stops two programs from picking the same name.
        fs::File::create_new(target)?;
        let copy_across = |_| fs::copy(path, target).and_then(|_| fs::remove_file(path));
        fs::rename(path, target).or_else(copy_across).inspect_err(|_| drop(fs::remove_file(target)))
    })
}
