//! Finds the pattern in a text that may have talk around it, and tells its format.
//!
//! A header settles the matter wherever it is. Without one the cells must speak for themselves, and
//! the more talk there is, the more they must look like a pattern. A damaged line still counts as
//! cells, so that its reader refuses it rather than the line being skipped as talk.

pub mod parts;
mod pictures;
mod runs;

use super::text::{
    after, after_word, integer_pair, is_address, opening, split_word, symbols, words,
};
use crate::board::Board;
use crate::prelude::*;
use crate::rle::Header;
use crate::{apgcode, lenia, life, macrocell, mcell, plaintext, rle};
use pictures::PictureClues;
use runs::RunClues;
use std::path::Path;

/// A pattern in a text: how to read it, and from where.
#[derive(Clone, Copy)]
pub struct Found {
    /// Reads the cells of one format from an offset in a text, and tells the draft all else.
    pub reader: fn(&str, usize, &mut Draft) -> Result<Pattern, Fault>,
    pub start: usize,
}

pub enum Finding {
    Format(Found),
    Board(Box<Board>),
}

pub fn find(text: &str, options: &crate::ReadOptions) -> Result<Finding, Fault> {
    if let Some(animal) = lenia::animals(text)?.first() {
        return Ok(Finding::Format(Found { reader: lenia::read, start: animal.start }));
    }
    let mut clues = Clues::default();
    let mut lines = Lines::new(text);
    while let Some(line) = lines.find(|line| !line.text.is_empty()) {
        if let Some(found) = clues.take(line, &lines).map_err(|cause| cause.at(line.offset))? {
            return Ok(Finding::Format(found));
        }
    }
    if let Some(found) = clues.sure_guess() {
        return Ok(Finding::Format(found));
    }
    if clues.has_rule_table {
        let kind = message!(
            "a rule's table or tree with no name; save it as NAME.table or NAME.tree, and open that"
        );
        return Err(Cause::OtherKind(kind).into());
    }
    match Board::find(text, options)? {
        Some(board) if !clues.overrule(&board) => Ok(Finding::Board(Box::new(board))),
        _ => Ok(Finding::Format(clues.last_guess(text)?)),
    }
}

#[derive(Default)]
struct Clues<'a> {
    /// The first comment since the last line of anything else.
    comments_start: Option<usize>,
    /// Where to read from, once a comment has shown Life 1.05 or 1.06.
    life_start: Option<usize>,
    has_life_header: bool,
    /// Whether a comment has opened one of Xlife's lists of cells.
    has_list_header: bool,
    /// Whether a line is like the first of a rule's table or tree.
    has_rule_table: bool,
    /// How many lines are not comments.
    lines: usize,
    doubtful_header: Option<DoubtfulHeader<'a>>,
    pictures: PictureClues,
    runs: RunClues,
}

/// What may be talk, or a damaged RLE header.
#[derive(Clone, Copy)]
struct DoubtfulHeader<'a> {
    header: Header<'a>,
    offset: usize,
    /// How many lines that are not comments come before it.
    place: usize,
}

impl<'a> Clues<'a> {
    fn take(&mut self, line: Line<'a>, below: &Lines<'a>) -> Result<Option<Found>, Cause> {
        if mcell::is_header(line.text) {
            return Ok(Some(Found { reader: mcell::read, start: line.start }));
        }
        if line.is_comment() && !plaintext::is_drawn_with_hashes(line.text) {
            return self.take_comment(line).map(|()| None);
        }
        if after(line.text, "[M2]").is_some() {
            return Ok(Some(Found { reader: macrocell::read, start: line.start }));
        }
        if after(line.text, "3D version").is_some() {
            return Err(unsupported("3D RLE (.rle3)"));
        }
        refuse_script(line.text)?;
        if let Some(start) = self.take_header(line, below) {
            return Ok(Some(Found { reader: rle::read, start }));
        }
        self.has_rule_table |= ["@TABLE", "n_states:", "num_states="]
            .iter()
            .any(|key| after(line.text, key).is_some());
        let starts_list =
            self.has_list_header && self.lines == 0 && integer_pair(line.text).is_some();
        if self.has_life_header || starts_list {
            return Ok(self.life_start.map(|start| Found { reader: life::read, start }));
        }
        if plaintext::is_command(line.text) {
            return Ok(None);
        }
        let body = self.runs.take(line, self.lines);
        self.pictures.take(line);
        self.lines += 1;
        self.comments_start = None;
        Ok(body.map(|body| self.rle_from(body)))
    }

    fn take_comment(&mut self, line: Line<'_>) -> Result<(), Cause> {
        let start = *self.comments_start.get_or_insert(line.start);
        if let Some(version) = life::version(line.text) {
            let (version, _) = split_word(version);
            if !life::VERSIONS.contains(&version) {
                return Err(unsupported(&format!("Life {}", opening(version, 20))));
            }
            self.life_start = Some(start);
            self.has_life_header = true;
        } else if life::list_origin(line.text).is_some() {
            self.life_start.get_or_insert(start);
            self.has_list_header = true;
        } else if life::block_corner(line.text).or(after_word(line.text, "#R")).is_some() {
            // Rows above the first block belong to the pattern too.
            self.life_start.get_or_insert(self.pictures.first_row.unwrap_or(start));
        }
        if line.text.starts_with('!') {
            self.runs.take_exclamation();
        }
        self.pictures.take_comment(line);
        Ok(())
    }

    /// Gives the start of an RLE header once there is no doubt of it.
    fn take_header(&mut self, line: Line<'a>, below: &Lines<'a>) -> Option<usize> {
        let (at, header) = Header::find(line.text)?;
        let offset = line.offset + at;
        // Talk such as "let x = 3, y = 4" ends as a header does, and a list has line after line like one.
        let is_size = |header: Header<'_>| header.size.is_some() && header.rule.is_none();
        let is_listed = self
            .doubtful_header
            .is_some_and(|above| above.place + 1 == self.lines && is_size(above.header))
            || below.clone().next().and_then(|next| Header::parse(next.text)).is_some_and(is_size);
        if !header.is_certain
            || (at > 0 || is_listed) && header.rule.is_none() && !line.text.contains('$')
        {
            self.doubtful_header = Some(DoubtfulHeader { header, offset, place: self.lines });
            return None;
        }
        // The rule may stand alone on the line above the size.
        let rule_above = self.doubtful_header.filter(|above| {
            above.header.size.is_none() && header.rule.is_none() && above.place + 1 == self.lines
        });
        Some(rule_above.map_or(offset, |above| above.offset))
    }

    /// A doubtful header is read with the body if skipping it could lose the rule.
    fn rle_from(&self, body: runs::Start) -> Found {
        let header = self.doubtful_header.filter(|above| {
            let has_rule = above.header.rule.is_some();
            above.place + 1 == body.place || has_rule && above.place < body.place
        });
        Found { reader: rle::read, start: header.map_or(body.offset, |above| above.offset) }
    }

    /// A whole RLE body of one row, such as `3o!`.
    fn single_row(&self) -> Option<Found> {
        self.runs.single_row.map(|body| self.rle_from(body))
    }

    /// The rows that the marks `.` and `O` make, as Life 1.05 if a comment has shown that format.
    fn rows(&self) -> Option<Found> {
        let start = self.pictures.best_guess()?;
        Some(match self.life_start {
            Some(start) => Found { reader: life::read, start },
            None => Found { reader: plaintext::read, start },
        })
    }

    /// What the text is, if it plainly keeps to a published format.
    fn sure_guess(&self) -> Option<Found> {
        if self.has_life_header {
            return self.life_start.map(|start| Found { reader: life::read, start });
        }
        if let Some(body) = self.runs.closed_body() {
            return Some(self.rle_from(body));
        }
        let has_format = self.pictures.has_exclamation || self.life_start.is_some();
        self.rows().filter(|_| has_format && self.pictures.is_tidy())
    }

    /// Whether a board is better read as Life 1.05, with its blocks, or dblife, with its counts.
    fn overrule(&self, board: &Board) -> bool {
        let may_be_dblife = self.pictures.has_exclamation && board.is_damaged();
        board.is_plaintext()
            && self.rows().is_some()
            && (self.life_start.is_some() || may_be_dblife)
    }

    fn last_guess(self, text: &str) -> Result<Found, Cause> {
        if self.lines == 0 && self.comments_start.is_none() {
            return Err(Cause::Empty);
        }
        let body = self.runs.whole_text().map(|body| self.rle_from(body));
        let found = body.or_else(|| self.rows()).or_else(|| apgcode::find(text));
        found.ok_or_else(|| if is_link(text) { Cause::Link } else { Cause::NotAPattern })
    }
}

fn unsupported(format: &str) -> Cause {
    message!("the {0} format is not supported", format).into()
}

/// Whether a line is plainly cells in one of the published formats, and no talk.
pub fn resembles_cells(line: &str) -> bool {
    let is_row = line.contains('.') && line.contains(plaintext::is_live);
    is_row && line.len() > 2 && line.chars().all(plaintext::is_cell)
        || rle::resembles_runs(line)
        || macrocell::is_node(line)
        || integer_pair(line).is_some()
}

/// Whether a text is a web address, with at most a few words around it.
fn is_link(text: &str) -> bool {
    const MAX_WORDS: usize = 20;
    words(text).nth(MAX_WORDS).is_none() && words(text).any(is_address)
}

/// The language that a file's name says it is a script in.
pub fn script_language(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let languages = [("lua", "Lua"), ("py", "Python")];
    let known = languages.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    known.map(|(_, language)| language)
}

/// Refuses the line with which a script gets hold of Golly.
///
/// The RLE that a script quotes is only a part of what it builds. Other source code may well hold
/// a board, and is read.
fn refuse_script(line: &str) -> Result<(), Cause> {
    const MAX_LINE_BYTES: usize = 200;
    let imported = after_word(line, "import").or(after_word(line, "from")).unwrap_or_default();
    let module = split_word(imported).0.split(['.', ',']).next();
    if matches!(module, Some("golly" | "glife")) {
        return Err(Cause::Script("Python"));
    }
    if line.len() <= MAX_LINE_BYTES && line.contains("golly") {
        let code: String = symbols(line).collect();
        if code.contains("=golly()") {
            return Err(Cause::Script("Lua"));
        }
    }
    Ok(())
}
