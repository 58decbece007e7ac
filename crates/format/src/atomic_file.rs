//! Writes a file so that a crash or a full disk leaves the old one or the new, never a part.

use lifeforms_core::{as_io_error, message};
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::is_separator;
use std::path::{Path, PathBuf};

/// Starts the name of a new file until it is whole. The target's name may leave no room for more.
const TEMPORARY_PREFIX: &str = ".unfinished-save-";

/// Makes or replaces the file at `path`, or the one that a link there points to.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe must be written to, not replaced.
        Some(old) if !old.is_file() => return write_buffered(&File::create(path)?, fill),
        Some(old) if old.permissions().readonly() => {
            let cause = message!("the file is read-only");
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        _ => {}
    }
    let target = link_target(path)?;
    let folder = target.with_file_name(".");
    // `tempfile` would report a missing folder by the name of a temporary file.
    fs::metadata(&folder)?;
    // Filling can take minutes. A file with no name leaves nothing behind if the program is killed.
    let mut contents = tempfile::tempfile_in(&folder)?;
    write_buffered(&contents, fill)?;
    contents.rewind()?;

    let mut new = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(&folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        copy_owner_and_permissions(&old, new.as_file());
    }
    io::copy(&mut contents, new.as_file_mut())?;
    new.as_file().sync_all()?;
    // Unlike `persist`, this can replace a file that is being read on Windows.
    fs::rename(new.path(), target)?;
    new.disable_cleanup(true);
    // A folder that cannot be listed, such as one for handing in work, cannot be synced either.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Begins to write a file and gives up, which leaves everything as it was.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
        return Err(as_io_error(message!("that names a folder, not a file")));
    }
    match path.metadata() {
        // Whatever reads from a pipe would take the trial for the whole output.
        Ok(found) if !found.is_file() => return Ok(()),
        // Such as a name that is too long, which a trial would meet only when it is kept.
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut has_begun = false;
    let trial = write(path, |_| {
        has_begun = true;
        Err(io::ErrorKind::Other.into())
    });
    if has_begun { Ok(()) } else { trial }
}

/// As far as the user and the file system allow it.
fn copy_owner_and_permissions(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(new, None, Some(old.gid()));
        _ = fchown(new, Some(old.uid()), None);
    }
    _ = new.set_permissions(old.permissions());
}

/// Removes what killed writes have left in a folder. Nothing may be writing there now.
pub fn remove_temporary_files(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            // One that cannot be removed does no harm.
            _ = fs::remove_file(entry.path());
        }
    }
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
    fn the_longest_name_is_saved_and_nothing_has_a_name_until_it_is_filled() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("n".repeat(255));
        let files = || fs::read_dir(folder.path()).unwrap().count();
        write(&path, put("old")).unwrap();
        write(&path, |output| write!(output, "{}", files())).unwrap();
        let while_filling = if cfg!(unix) { "1" } else { "2" };
        assert_eq!((&*fs::read_to_string(&path).unwrap(), files()), (while_filling, 1));
    }

    #[test]
    fn only_temporary_files_are_swept_away() {
        let folder = tempfile::tempdir().unwrap();
        let kept = ["gun.rle", ".gun.rle.Backup", ".gun.rle.swp", "unfinished-save-1.rle"];
        for name in kept.into_iter().chain([".unfinished-save-Ab3dE9"]) {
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
