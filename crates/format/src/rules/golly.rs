//! Where an installed Golly keeps its rule files.

use std::path::{Path, PathBuf};

/// The folders that a folder of Golly's may lie in. Those with the user's own rules come first.
pub fn parent_folders() -> Vec<PathBuf> {
    let mut parents = Vec::new();
    if let Some(user) = directories::BaseDirs::new() {
        // Golly's user folder is ~/.golly on Linux, and Golly in the data folder elsewhere.
        let home = user.home_dir();
        parents.extend([home.to_owned(), user.data_dir().to_owned(), home.join("Applications")]);
    }
    if cfg!(windows) {
        let variables = ["ProgramFiles", "ProgramFiles(x86)"];
        parents.extend(variables.into_iter().filter_map(std::env::var_os).map(PathBuf::from));
    } else {
        let system = ["/Applications", "/usr/local/share", "/usr/share", "/opt"];
        parents.extend(system.map(PathBuf::from));
    }
    parents
}

/// Golly is often just unpacked, into a folder with a name like `golly-4.3-win-64bit`.
pub fn rule_folders(parents: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    parents.iter().flat_map(|parent| {
        let entries = parent.read_dir().into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = entries
            .filter(|entry| {
                let name = entry.file_name().to_string_lossy().to_lowercase();
                name == ".golly" || name.starts_with("golly")
            })
            .map(|entry| entry.path().join("Rules"))
            .collect();
        // That puts the user's folder first, and then the latest version.
        folders.sort_by(|a, b| b.cmp(a));
        folders.sort_by_key(|folder| !folder.ends_with(".golly/Rules"));
        folders
    })
}

/// The rules of the Golly whose collection a folder of patterns is part of, wherever that lies.
pub fn rule_folder_above(folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder.join(".")).ok()?;
    let collection = folder.ancestors().find(|above| above.ends_with("Patterns"))?;
    Some(collection.with_file_name("Rules"))
}
