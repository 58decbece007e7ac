//! Writes a file so that a crash or a full disk leaves the old one or the new, never a part.

use atomic_write_file::AtomicWriteFile;
use lifeforms_core::message::{as_io_error, message};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Makes or replaces the file at `path`, or the one that a link there points to.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    match fs::metadata(path) {
        // A device or a pipe must be written to, not replaced.
        Ok(old) if !old.is_file() => return write_buffered(&File::create(path)?, fill),
        Ok(old) if old.permissions().readonly() => {
            let cause = message!("the file is read-only");
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        _ => {}
    }
    let file = AtomicWriteFile::open(link_target(path)?)?;
    write_buffered(file.as_file(), fill)?;
    file.commit()
}

/// Removes what killed writes have left in a folder. Nothing may be writing there now.
pub fn remove_temporary_files(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_temporary(&entry.file_name().to_string_lossy()) {
            // One that cannot be removed does no harm.
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Temporary files are named like `.board.toml.Ab3dE9`, or in version 0.1 `.lifeforms-Ab3dE9.tmp`.
fn is_temporary(name: &str) -> bool {
    let Some((target, ending)) = name.strip_prefix('.').and_then(|name| name.rsplit_once('.'))
    else {
        return false;
    };
    // A word in any one case, as in `.gun.rle.Backup`, was more likely chosen by a person.
    let is_random = ending.len() == 6
        && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && ending.bytes().any(|byte| byte.is_ascii_lowercase())
        && ending.bytes().skip(1).any(|byte| byte.is_ascii_uppercase());
    (target.contains('.') && is_random) || (target.starts_with("lifeforms-") && ending == "tmp")
}

fn write_buffered(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut output = BufWriter::new(file);
    fill(&mut output)?;
    output.flush()
}

/// Where a chain of links ends, whether or not a file is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(as_io_error(message!("the links form a loop")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(text: &str) -> impl FnOnce(&mut dyn Write) -> io::Result<()> {
        |output| output.write_all(text.as_bytes())
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        write(&path, put("old")).unwrap();
        let fails = |output: &mut dyn Write| put("new")(output).and(Err(io::Error::other("full")));
        assert!(write(&path, fails).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_temporary_files_are_swept_away() {
        let folder = tempfile::tempdir().unwrap();
        let kept = [
            "gun.rle",
            ".gun.rle.Backup",
            ".a.rle.BACKUP",
            ".gun.rle.swp",
            ".hidden",
            "a.rle.Ab3dE9",
        ];
        for name in kept.into_iter().chain([".lifeforms-x7Kq2p.tmp", ".board.toml.Ab3dE9"]) {
            fs::write(folder.path().join(name), "").unwrap();
        }
        remove_temporary_files(folder.path());
        assert!(kept.iter().all(|name| folder.path().join(name).exists()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), kept.len());
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, target, plain] =
            ["link", "target", "plain"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("target", &link).unwrap();
        write(&link, put("first")).unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&target), mode(&plain));

        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, put("second")).unwrap();
        assert!(link.is_symlink());
        assert_eq!((&*fs::read_to_string(&target).unwrap(), mode(&target)), ("second", 0o640));

        fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
        assert_eq!(write(&link, put("third")).unwrap_err().kind(), io::ErrorKind::PermissionDenied);
    }
}
