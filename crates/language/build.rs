//! Lists the PO files in `translations/`. They are only read later, so none can fail the build.

use std::fmt::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let translations = std::path::absolute("../../translations")?;
    println!("cargo::rerun-if-changed={}", translations.display());
    let mut folders = std::fs::read_dir(translations)?.collect::<Result<Vec<_>, _>>()?;
    folders.sort_by_key(|folder| folder.file_name());
    let mut list = String::new();
    for folder in folders {
        let file = folder.path().join("LC_MESSAGES/lifeforms.po");
        if file.is_file() {
            let code = folder.file_name();
            writeln!(list, "Bundled {{ code: {code:?}, po_file: include_bytes!({file:?}) }},")?;
        }
    }
    let out = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    Ok(std::fs::write(out.join("bundled.rs"), format!("&[{list}]"))?)
}
