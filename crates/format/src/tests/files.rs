//! Opening and saving.

use super::*;
use crate::{open, save};
use std::fs;

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let original = document(GLIDERS[0]);
    for (name, start) in [
        ("a.rle", &b"#N"[..]),
        ("a.CELLS", b"!Name"),
        ("a.b.lif", b"#Life 1.06"),
        ("a.mc", b"[M2]"),
        ("a.mc.GZ", b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        assert_eq!(save(&path, &original).unwrap(), []);
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(open(&path).unwrap().document, original);
    }
    let message = save(&folder.path().join("a.gz"), &original).unwrap_err().to_string();
    assert!(message.contains("a.gz") && message.contains(".rle, .cells"), "{message}");
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let [bad, missing] = ["bad.rle", "missing.rle"].map(|name| folder.path().join(name));
    fs::write(&bad, "x = 1, y = 1\n?!").unwrap();
    for (path, cause) in [(&*bad, "line 2"), (&*missing, "os error"), (folder.path(), "a folder")] {
        let message = open(path).unwrap_err().to_string();
        assert!(
            message.starts_with(path.to_str().unwrap()) && message.contains(cause),
            "{message}"
        );
    }
}
