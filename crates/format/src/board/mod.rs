//! Boards as people write them by hand, in a spreadsheet or in a program, with no format in mind.
//!
//! There are two kinds: a `picture` of marks, and a `list` of pairs. Either may have a `heading`, and
//! may hold several figures, such as the generations that a program printed. Source `code` is first
//! spelled out as one of the two. Whatever gives no cells goes through `account`.

mod account;
mod code;
mod heading;
mod list;
mod marks;
mod picture;
mod split;
mod states;
pub mod tokens;

pub use states::{WIRE, is_wireworld};

use crate::ReadOptions;
use crate::prelude::*;
use crate::read::text::opening;
use code::Spelling;
use list::List;
use picture::Picture;

/// A board that was found in a text, and is ready to be read.
pub struct Board {
    kind: Kind,
    /// What `kind` was found in, if the text is source code.
    spelling: Option<Spelling>,
}

enum Kind {
    Picture(Picture),
    List(List),
    /// A few lines such as `0 1`, which are as good a picture as a list.
    Either(Picture, List),
}

impl Board {
    pub fn find(text: &str, options: &ReadOptions) -> Result<Option<Self>, Cause> {
        let expects_circuit = options.game.as_ref().is_some_and(is_wireworld)
            || opening(text, 1000).to_ascii_lowercase().contains("wireworld");
        let plain = Kind::find(text, expects_circuit)?;
        if plain.as_ref().is_none_or(|kind| code::is_open(&text[..kind.start()]))
            && let Some(spelling) = Spelling::of(text)?
            && let Some(kind) = Kind::find(&spelling.text, expects_circuit)?
            // A smiley opens a bracket too, and any program has calls with two numbers.
            && !(spelling.is_cut_short && plain.is_some())
            && !(spelling.has_calls && matches!(&kind, Kind::List(list) if !list.has_several_cells()))
        {
            return Ok(Some(Self { kind, spelling: Some(spelling) }));
        }
        Ok(plain.map(|kind| Self { kind, spelling: None }))
    }

    /// Whether it is drawn as plaintext and Life 1.05 are, whose readers know their other lines.
    pub fn is_plaintext(&self) -> bool {
        let is_drawn_so = matches!(&self.kind, Kind::Picture(picture) if picture.is_plaintext());
        is_drawn_so && self.spelling.is_none()
    }

    pub fn is_damaged(&self) -> bool {
        match &self.kind {
            Kind::Picture(picture) | Kind::Either(picture, _) => picture.is_damaged(),
            Kind::List(list) => list.is_damaged(),
        }
    }

    pub fn read(self, text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
        draft.has_one_mark = true;
        if !matches!(self.kind, Kind::Picture(_)) {
            list::warn_of_remarks(text, self.spelling.is_some(), draft);
        }
        let Some(spelling) = self.spelling else { return self.kind.read(text, draft) };
        if spelling.is_cut_short {
            let cause = message!("a bracket is never closed, so the text may be cut short");
            return Err(Cause::Malformed(cause).into());
        }
        if let [(_, first), ..] = &spelling.stray_values[..] {
            draft.warn(account::skipped_lines(first, spelling.stray_values.len()));
        }
        let outcome = self.kind.read(&spelling.text, draft);
        // The notes' places are those of the spelling, and of no use for changing the file.
        draft.notes.layout = None;
        draft.is_source_code = true;
        outcome.map_err(|fault| spelling.traced_back(fault))
    }
}

impl Kind {
    fn find(text: &str, expects_circuit: bool) -> Result<Option<Self>, Cause> {
        let list = List::find(text)?;
        let is_plain_list = |list: &List| {
            list.has_columns() && (list.fills_text() || list.has_several_cells())
                || list.fills_text() && !list.is_damaged() && !list.may_be_picture()
        };
        if list.as_ref().is_some_and(is_plain_list) {
            return Ok(list.map(Self::List));
        }
        let picture = Picture::find(text, expects_circuit)?;
        if picture.as_ref().is_none_or(Picture::may_be_triples)
            && let Some(triples) = List::find_triples(text)?
        {
            return Ok(Some(Self::List(triples)));
        }
        let Some(list) = list else { return Ok(picture.map(Self::Picture)) };
        let Some(picture) = picture else { return Ok(Some(Self::List(list))) };
        let is_lesser = picture.is_damaged() || picture.height() < list.first_cells().len();
        if is_lesser && list.fills_text() && !list.may_be_picture() {
            return Ok(Some(Self::List(list)));
        }
        if !picture.may_be_list() {
            return Ok(Some(Self::Picture(picture)));
        }
        let has_same_rows = list.may_be_picture() && picture.height() == list.first_cells().len();
        Ok(Some(if list.may_be_picture() && picture.has_stated_size() {
            Self::Picture(picture)
        } else if !has_same_rows {
            Self::List(list)
        } else if list.repeats_a_cell() {
            Self::Picture(picture)
        } else {
            Self::Either(picture, list)
        }))
    }

    fn start(&self) -> usize {
        match self {
            Self::Picture(picture) | Self::Either(picture, _) => picture.start(),
            Self::List(list) => list.start(),
        }
    }

    fn read(self, text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
        match self {
            Self::Picture(picture) => picture.read(text, draft),
            Self::List(list) => list.read(text, draft),
            Self::Either(picture, list) => {
                let question = Question::new(
                    message!("the lines are rows of a picture"),
                    message!("the lines are the x and y of cells"),
                );
                // All four pairs make a block, which is far likelier than that picture.
                let is_block = list.first_cells().len() == 4;
                if draft.takes_first_answer(question.favouring(usize::from(is_block))) {
                    picture.read(text, draft)
                } else {
                    list.read(text, draft)
                }
            }
        }
    }
}
