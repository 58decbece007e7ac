//! Writes a file so that a crash or a full disk leaves the old one or the new, never a part.

use crate::message::{as_io_error, message};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Makes or replaces the file at `path`, or the one that a link there points to.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe must be written to, not replaced.
        Some(old) if !old.is_file() => return write_buffered(&File::create(path)?, fill),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                message!("the file is read-only"),
            ));
        }
        _ => {}
    }
    let path = link_target(path)?;
    let temporary = written_beside(&path, old.map(|old| old.permissions()), fill)?;
    temporary.persist(&path)?;
    sync_folder(&path);
    Ok(())
}

/// Makes a new file, and fails with `AlreadyExists` rather than replace anything.
pub fn create(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    written_beside(path, None, fill)?.persist_noclobber(path)?;
    sync_folder(path);
    Ok(())
}

fn written_beside(
    path: &Path,
    permissions: Option<fs::Permissions>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    // Opening it here gives it ordinary permissions, and keeps its name out of any error.
    let temporary = (tempfile::Builder::new().prefix(".lifeforms-").suffix(".tmp"))
        .make_in(folder_of(path), |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set.
        _ = temporary.as_file().set_permissions(permissions);
    }
    write_buffered(temporary.as_file(), fill)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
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
        path = folder_of(&path).join(target);
    }
    Err(as_io_error(message!("the links form a loop")))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the rename last, on systems that can. The file is in place either way.
fn sync_folder(path: &Path) {
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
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
        assert_eq!(create(&path, put("new")).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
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
