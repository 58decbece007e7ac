//! Where the user's work is kept.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// A folder of this name beside the program makes that copy a portable one.
const PORTABLE_FOLDER: &str = "lifeforms-data";

/// The folder that everything is kept in: a portable copy's own, or else the user's.
pub fn config_folder() -> PathBuf {
    static PORTABLE: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| portable_folder(&std::env::current_exe().ok()?, &std::env::temp_dir()));
    PORTABLE.clone().unwrap_or_else(user_folder)
}

fn user_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "Lifeforms");
    folders.map_or_else(|| ".lifeforms".into(), |folders| folders.config_dir().to_owned())
}

/// The folder beside a program, if work would last there.
///
/// A program that is started from inside its zip is unpacked under `temporary`, and soon deleted.
fn portable_folder(program: &Path, temporary: &Path) -> Option<PathBuf> {
    let folder = program.with_file_name(PORTABLE_FOLDER);
    (folder.is_dir() && !lies_within(&folder, temporary) && !is_read_only(&folder))
        .then_some(folder)
}

/// Windows often spells its temporary folder with short names, such as `STUDEN~1`.
fn lies_within(folder: &Path, outer: &Path) -> bool {
    let both = folder.canonicalize().ok().zip(outer.canonicalize().ok());
    both.is_some_and(|(folder, outer)| folder.starts_with(outer))
}

/// A full stick is not: its work stays in sight, and saving says what is wrong.
fn is_read_only(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_err_and(|error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_copy_is_portable_if_it_has_the_folder_and_is_not_among_temporary_files() {
        let [stick, temporary] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let found_in = |place: &Path| {
            portable_folder(&place.join("lifeforms.exe"), &temporary.path().join("7z").join(".."))
        };
        assert_eq!(found_in(stick.path()), None);

        let folder = stick.path().join("lifeforms-data");
        fs::create_dir(&folder).unwrap();
        assert_eq!(found_in(stick.path()), Some(folder.clone()));
        assert_eq!(folder.read_dir().unwrap().count(), 0);

        let unpacked = temporary.path().join("7z");
        fs::create_dir_all(unpacked.join("lifeforms-data")).unwrap();
        assert_eq!(found_in(&unpacked), None);
    }

    #[test]
    #[cfg(unix)]
    fn a_folder_is_used_only_if_it_can_be_written_to() {
        use std::os::unix::fs::DirBuilderExt;
        let [stick, temporary] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let folder = stick.path().join("lifeforms-data");
        fs::DirBuilder::new().mode(0o555).create(&folder).unwrap();
        let found = portable_folder(&stick.path().join("lifeforms"), temporary.path());
        // The superuser can write anywhere.
        assert_eq!(found.is_some(), fs::write(folder.join("board.toml"), "").is_ok());
    }
}
