//! Part of the build: lists the text that is written outside `ui/`, so that Slint translates it too.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

/// Writes the English for Rust and its translations for Slint, and gives the latter's path.
pub fn write() -> io::Result<PathBuf> {
    let mut phrases = BTreeSet::new();
    for source in texts_in(Path::new("src"), "rs")? {
        phrases.extend(quoted_after("message!(", &source));
    }
    for classics in texts_in(Path::new("assets/library"), "toml")? {
        phrases.extend(quoted_after("\nname = ", &classics));
        phrases.extend(quoted_after("\nabout = ", &classics));
    }
    for names in texts_in(Path::new("assets"), "tsv")? {
        phrases.extend(names.lines().filter_map(|line| Some(line.split_once('\t')?.1.to_owned())));
    }

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo should run the build"));
    fs::write(folder.join("phrasebook.rs"), format!("{:?}", Vec::from_iter(&phrases)))?;
    let calls: String = phrases.iter().map(|phrase| translation_of(phrase)).collect();
    let path = folder.join("phrasebook.slint");
    let global = format!(
        "export global Phrasebook {{ out property <[string]> translations: [\n{calls}]; }}\n"
    );
    fs::write(&path, global)?;
    // Slint has Cargo watch this file, so a fresh date would make every build a rebuild.
    fs::File::options().write(true).open(&path)?.set_modified(SystemTime::UNIX_EPOCH)?;
    Ok(path)
}

/// Each place is filled with its own name, and so is left for the program to fill.
fn translation_of(phrase: &str) -> String {
    let places =
        (0..).map(|index| format!("{{{index}}}")).take_while(|place| phrase.contains(place));
    let arguments: String = places.map(|place| format!(", {place:?}")).collect();
    format!("@tr(\"{}\"{arguments}),\n", phrase.replace('\\', "\\\\").replace('"', "\\\""))
}

fn texts_in(folder: &Path, extension: &str) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            texts.extend(texts_in(&path, extension)?);
        } else if path.extension().is_some_and(|found| found == extension) {
            texts.push(fs::read_to_string(path)?);
        }
    }
    Ok(texts)
}

fn quoted_after<'a>(marker: &'a str, source: &'a str) -> impl Iterator<Item = String> + 'a {
    source.split(marker).skip(1).filter_map(|after| {
        let (mut rest, mut text) = (after.trim_start().strip_prefix('"')?, String::new());
        loop {
            let (plain, marked) = rest.split_at(rest.find(['"', '\\'])?);
            text += plain;
            let Some(escaped) = marked.strip_prefix('\\') else { return Some(text) };
            rest = escaped.trim_start();
            if rest.len() == escaped.len() {
                let mut characters = escaped.chars();
                text.extend(characters.next());
                rest = characters.as_str();
            }
        }
    })
}
