//! Reads a large RLE file a piece at a time, so that its text never has to fit in memory.
//!
//! The rows that hold nothing but runs go straight to a canvas. The ordinary reader is then given
//! the text without them, and that canvas to finish. Its messages would name the wrong lines, so
//! a file that gives it anything to say is read again, whole.

use super::{Header, body};
use crate::prelude::*;
use crate::read::without_markup;
use crate::rules::blocks;
use crate::{ReadOptions, Reading};
use std::io::Read;

/// A smaller file is not worth it.
pub const MIN_STREAMED_BYTES: u64 = 4 << 20;

const PIECE_BYTES: u64 = 256 << 10;

/// `None` unless the input is RLE that reads without any warning, and with nothing left over.
pub fn read_streamed(mut input: impl Read, options: &ReadOptions) -> Option<Reading> {
    let mut read_piece =
        |unread: &mut Vec<u8>| input.by_ref().take(PIECE_BYTES).read_to_end(unread);
    let mut unread = Vec::new();
    read_piece(&mut unread).ok()?;
    let mut text = down_to_header(unread.utf8_chunks().next()?.valid())?.to_owned();
    unread.drain(..text.len());

    let rule = options.read(format!("{text}!").as_bytes()).ok()?.document.world.rule().clone();
    let mut draft = Draft { options: options.clone(), rule: rule.clone(), ..Draft::default() };
    let mut canvas = draft.canvas();
    // The rows end with the last `$` of a piece.
    while let Some(last) = unread.iter().rposition(|&byte| byte == b'$')
        && let Some(rows) = as_plain_runs(&unread[..=last])
    {
        canvas = body::read_rows(rows, canvas, &mut draft).ok()?;
        unread.drain(..=last);
        read_piece(&mut unread).ok()?;
    }
    input
        .take(PIECE_BYTES)
        .read_to_end(&mut unread)
        .ok()
        .filter(|&it| (it as u64) < PIECE_BYTES)?;
    text.push_str(str::from_utf8(&unread).ok()?);

    let split = blocks::split(&text).ok()?;
    let mut draft =
        Draft { rows_above: Some(canvas), warnings: draft.warnings, ..Draft::default() };
    let cells = options.read_text(&split, None, &mut draft).ok()?;
    let is_clean = draft.rows_above.is_none()
        && draft.rule == rule
        && draft.question.is_none()
        && draft.leftover.is_none()
        && matches!(without_markup(&text), Ok(None));
    draft.finish(&cells).ok().filter(|reading| is_clean && reading.warnings.is_empty())
}

/// The comments and the header that open a text, if the header has its line to itself.
fn down_to_header(text: &str) -> Option<&str> {
    let mut lines = Lines::new(text);
    let line = lines.find(|line| !line.text.is_empty() && !line.is_comment())?;
    let header = Header::parse(line.text)?;
    let is_alone = header.is_certain && header.length == line.text.len();
    (is_alone && lines.offset() < text.len()).then(|| &text[..lines.offset()])
}

/// The bytes as text, if they hold only counts, states, `$` and line breaks.
fn as_plain_runs(bytes: &[u8]) -> Option<&str> {
    let is_plain = |byte: u8| {
        let is_count = byte.wrapping_sub(b'0') < 10;
        let is_state = (byte.wrapping_sub(b'A') < 24) | (byte.wrapping_sub(b'o') < 11);
        let is_dead = (byte == b'b') | (byte == b'.');
        is_count | is_state | is_dead | (byte == b'$') | (byte == b'\n') | (byte == b'\r')
    };
    // With no early exit, this is done on whole vectors.
    let are_all_plain = bytes.iter().fold(true, |all, &byte| all & is_plain(byte));
    str::from_utf8(bytes).ok().filter(|_| are_all_plain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::written;
    use crate::{Document, Format};
    use lifeforms_core::testing::{rng, soup_over, world};

    fn soup_as_text(rule: &str) -> String {
        let empty = world("", rule, "").at_generation(6);
        let cells = soup_over(&empty, Rect::new(-7, 4, 900, 900), 0.5, &mut rng(1));
        let mut document = Document::new(empty.with_pattern(&cells));
        document.name = "A soup".to_owned();
        written(&document, Format::Rle)
    }

    fn streamed(text: &str) -> Option<Document> {
        read_streamed(text.as_bytes(), &ReadOptions::default()).map(|reading| reading.document)
    }

    #[test]
    fn a_clean_file_gives_what_it_does_when_read_whole() {
        for rule in ["Life", "345/2/40"] {
            let text = soup_as_text(rule).replace('\n', "\r\n") + "#C A comment below\r\n";
            assert!(text.len() as u64 > 2 * PIECE_BYTES);
            assert!(streamed(&text) == Some(crate::read(text.as_bytes()).unwrap().document));
        }
    }

    #[test]
    fn a_file_with_anything_to_say_of_it_is_left_to_the_ordinary_reader() {
        let text = soup_as_text("Life");
        for spoilt in [
            text.replace('!', ""),
            text.replacen("$o", "$p", 1),
            text.replacen("$o", "$?", 1),
            text.replacen("$o", "$C", 1),
            text.replace("B3/S23", "B3/S23:P10,10"),
            format!("{text}x = 1, y = 1\no!"),
            format!("{text}Some talk"),
            format!("Some talk\n{text}"),
        ] {
            assert!(streamed(&spoilt).is_none());
        }
    }
}
