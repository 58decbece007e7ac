//! The files that hold the pages of feedback.

use super::{Class, Grade, Row, page};
use crate::prelude::*;
use crate::store::{stem_for, write_file};
use lifeforms_core::{Cancel, shortened};
use lifeforms_render::Lettering;
use lifeforms_render::pdf::Pages;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};

/// A comment just before the end of each file. A program that adds a teacher's notes to the file
/// writes a new end, so only a file that is as it was written is ever replaced.
const SIGNATURE: &[u8] = b"%Lifeforms feedback\n";
const END_OF_PDF: &[u8] = b"startxref";
const SIGNATURE_WITHIN: i64 = 64;

/// Writes a file for each student into a folder, which is made if need be.
pub fn save_each(
    class: &Class,
    lettering: &Lettering,
    folder: &Path,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<Vec<Message>, FileError> {
    fs::create_dir_all(folder).map_err(FileError::at(folder))?;
    let mut taken = HashSet::new();
    let mut lacking = None;
    for (index, row) in with_feedback(class) {
        cancel.check().map_err(|error| FileError::new(folder, error.to_string()))?;
        let mut pages = Pages::new(lettering.find_font);
        page::draw(&mut pages, row, &*lettering.language);
        lacking = lacking.or_else(|| missing_letters(&pages, row));
        save(pages, &row.name, &path_for(row, folder, &mut taken))?;
        progress(index as f32 / class.rows.len() as f32);
    }
    Ok(Vec::from_iter(lacking))
}

/// Writes one file, with a page for each student.
pub fn save_together(
    class: &Class,
    lettering: &Lettering,
    path: &Path,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
) -> Result<Vec<Message>, FileError> {
    let mut pages = Pages::new(lettering.find_font);
    let mut lacking = None;
    for (count, (index, row)) in with_feedback(class).enumerate() {
        cancel.check().map_err(|error| FileError::new(path, error.to_string()))?;
        if count > 0 {
            pages.turn();
        }
        page::draw(&mut pages, row, &*lettering.language);
        lacking = lacking.or_else(|| missing_letters(&pages, row));
        progress(index as f32 / class.rows.len() as f32);
    }
    save(pages, &class.name, path)?;
    Ok(Vec::from_iter(lacking))
}

/// Whether a file is feedback, just as it was written.
pub fn is_at(path: &Path) -> bool {
    let ending = || -> io::Result<Vec<u8>> {
        let (mut file, mut ending) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::End(-SIGNATURE_WITHIN))?;
        file.take(SIGNATURE_WITHIN as u64).read_to_end(&mut ending)?;
        Ok(ending)
    };
    ending().is_ok_and(|ending| ending.windows(SIGNATURE.len()).any(|part| part == SIGNATURE))
}

fn with_feedback(class: &Class) -> impl Iterator<Item = (usize, &Row)> {
    class.rows.iter().enumerate().filter(|(_, row)| row.grade() != Grade::Skipped)
}

fn missing_letters(pages: &Pages, row: &Row) -> Option<Message> {
    let name = shortened(&row.name);
    let warning = message!("boxes stand for letters that no font has, first in {0}", name);
    (!pages.missing_letters().is_empty()).then_some(warning)
}

/// The first path that no other student has, and that holds nothing but earlier feedback.
///
/// `taken` is in lower case, since some systems ignore case.
fn path_for(row: &Row, folder: &Path, taken: &mut HashSet<String>) -> PathBuf {
    let stem = stem_for(&Path::new(&row.name).with_extension("").to_string_lossy());
    let names = (1..).map(|number: u64| match number {
        1 => format!("{stem} feedback.pdf"),
        _ => format!("{stem} feedback ({number}).pdf"),
    });
    // A link is never written through.
    let is_free = |path: &PathBuf| match path.symlink_metadata() {
        Ok(found) => found.is_file() && is_at(path),
        Err(_) => true,
    };
    let unused = names.filter(|name| taken.insert(name.to_lowercase()));
    unused.map(|name| folder.join(name)).find(is_free).expect("the numbers do not run out")
}

fn save(pages: Pages, title: &str, path: &Path) -> Result<(), FileError> {
    let mut bytes = pages.finish(title).map_err(FileError::at(path))?;
    // Nothing in the file points past this word, so moving it changes no offset.
    if let Some(end) = bytes.windows(END_OF_PDF.len()).rposition(|part| part == END_OF_PDF) {
        bytes.splice(end..end, SIGNATURE.iter().copied());
    }
    write_file(path, &bytes)
}
