//! Changes the notes in a file, and leaves the rest of its text as it is.

use crate::error::{Cause, ReadError};
use crate::notes::{self, Field, Home, Layout};
use crate::raster::Kind;
use crate::read::lines::{indented_from, line_break, line_length};
use crate::read::without_markup;
use crate::read::{decode, gzip, memory, unpack};
use crate::{Document, ReadOptions, Reading};
use std::ops::Range;

/// A file with its first pattern's name replaced, and its comments too if any are given.
///
/// All else stays, gzip included, but text in another encoding becomes UTF-8. This gives `None`
/// for a file that cannot carry the notes that way, such as a picture or an apgcode.
pub fn with_notes(
    file_bytes: &[u8],
    name: &str,
    comments: Option<&str>,
    options: &ReadOptions,
) -> Result<Option<Vec<u8>>, ReadError> {
    let bytes = unpack::without_gzip(file_bytes)?;
    if Kind::of(&bytes).is_some() || infer::archive::is_zip(&bytes) {
        return options.read(&bytes).map(|_| None);
    }
    let text = decode::text_of(&bytes)?;
    if !matches!(without_markup(&text), Ok(None)) {
        return options.read(&bytes).map(|_| None);
    }
    let (old, layout) = options.read_with_layout(&text)?;
    let Some(home) = &layout.home else { return Ok(None) };
    let mut wanted = old.clone();
    wanted.document.name = name.to_owned();
    if let Some(comments) = comments {
        wanted.document.comments = comments.to_owned();
    }

    memory::check(4 * text.len())?;
    let editor = Editor::new(&text, &layout, home);
    let mut edited = editor.replacing_changed(&old.document, &wanted.document);
    // Escapes hold for all the notes or for none, so one that needs them may upset the others.
    if !reads_as(&edited, &wanted, options) {
        edited = editor.replacing_all(&wanted.document);
        if !reads_as(&edited, &wanted, options) {
            return Ok(None);
        }
    }
    if !infer::archive::is_gz(file_bytes) {
        return Ok(Some(edited.into_bytes()));
    }
    Ok(Some(gzip::packed(edited.as_bytes()).map_err(Cause::Io)?))
}

fn reads_as(text: &str, wanted: &Reading, options: &ReadOptions) -> bool {
    options.read(text.as_bytes()).is_ok_and(|reading| {
        reading.document == wanted.document
            && reading.warnings == wanted.warnings
            && reading.states_rule == wanted.states_rule
            && reading.states_position == wanted.states_position
    })
}

/// A stretch of the text, and what takes its place.
struct Edit {
    range: Range<usize>,
    text: String,
}

struct Editor<'a> {
    text: &'a str,
    layout: &'a Layout,
    home: &'a Home,
    line_break: &'static str,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str, layout: &'a Layout, home: &'a Home) -> Self {
        let first_break = line_break(&text[line_length(text)..]);
        let line_break = if first_break.is_empty() { "\n" } else { first_break };
        Self { text, layout, home, line_break }
    }

    fn replacing_changed(&self, old: &Document, new: &Document) -> String {
        let mut edits = Vec::new();
        if new.name != old.name {
            let name = Document { name: new.name.clone(), ..Document::default() };
            edits.extend(self.replace_field(Field::Name, &name));
        }
        if new.comments != old.comments {
            let comments = Document { comments: new.comments.clone(), ..Document::default() };
            edits.extend(self.replace_field(Field::Comment, &comments));
        }
        self.apply(edits)
    }

    fn replacing_all(&self, new: &Document) -> String {
        let mut edits = vec![self.insert_at_home(&self.spell(new))];
        edits.extend(self.layout.lines.iter().map(|(_, range)| self.remove(range)));
        self.apply(edits)
    }

    /// Puts the notes of `new` where the field's first line was, and removes its other lines.
    fn replace_field(&self, field: Field, new: &Document) -> Vec<Edit> {
        let text = self.spell(new);
        let old_lines = self.layout.lines.iter().filter(|line| line.0 == field);
        let mut old_ranges = old_lines.map(|(_, range)| range);
        let mut edits = vec![match old_ranges.next() {
            Some(first) if text.is_empty() => self.remove(first),
            Some(first) => Edit { range: first.clone(), text },
            None => self.insert_at_home(&text),
        }];
        edits.extend(old_ranges.map(|range| self.remove(range)));
        edits
    }

    fn spell(&self, document: &Document) -> String {
        notes::lines_for(document, self.home.tags).join(self.line_break)
    }

    fn insert_at_home(&self, lines: &str) -> Edit {
        let line_break = if lines.is_empty() { "" } else { self.line_break };
        let (at, text) = match indented_from(self.text, self.home.offset) {
            Some(line_start) => (self.after_mark(line_start), format!("{lines}{line_break}")),
            None => (self.home.offset, format!("{line_break}{lines}{line_break}")),
        };
        Edit { range: at..at, text }
    }

    /// Removes a note, with its whole line if it has that to itself.
    fn remove(&self, note: &Range<usize>) -> Edit {
        let line_end = note.end + line_break(&self.text[note.end..]).len();
        let range = match indented_from(self.text, note.start) {
            Some(line_start) => self.after_mark(line_start)..line_end,
            None => note.clone(),
        };
        Edit { range, text: String::new() }
    }

    /// Moves an offset past the byte-order mark, which must stay first.
    fn after_mark(&self, offset: usize) -> usize {
        const MARK: &str = "\u{feff}";
        if offset == 0 && self.text.starts_with(MARK) { MARK.len() } else { offset }
    }

    fn apply(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut edited = String::new();
        let mut copied = 0;
        for Edit { range, text } in edits {
            edited.push_str(&self.text[copied..range.start.max(copied)]);
            edited.push_str(&text);
            copied = range.end.max(copied);
        }
        edited + &self.text[copied..]
    }
}
