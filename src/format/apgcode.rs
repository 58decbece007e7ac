//! The codes by which Catagolue names still lifes, oscillators and spaceships, like `xq4_153`.
//!
//! The body cuts a pattern into bands of five rows, and gives each column of a band as a digit.

use super::canvas::Canvas;
use super::error::{Cause, ReadError};
use super::text::{after, number, stray};
use crate::geometry::Point;
use crate::message::message;
use crate::pattern::Pattern;

const BAND_HEIGHT: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Whether a word has the shape of an apgcode, even one that holds no picture.
pub fn resembles(word: &[u8]) -> bool {
    let counted = ["xs", "xp", "xq", "yl"].iter().find_map(|prefix| after(word, prefix));
    word.contains(&b'_') && counted.is_some_and(|rest| rest[0].is_ascii_digit())
        || ["ov_", "zz_"].iter().any(|prefix| after(word, prefix).is_some())
}

/// The cells of a code with its prefix, from the origin.
pub fn decode(code: &str) -> Result<Pattern, ReadError> {
    decode_bytes(code.trim().as_bytes()).map_err(Cause::without_line)
}

pub(super) fn decode_bytes(code: &[u8]) -> Result<Pattern, Cause> {
    let code = code.to_ascii_lowercase();
    let mut parts = code.splitn(2, |&byte| byte == b'_');
    let (Some([b'x', kind @ (b's' | b'p' | b'q'), figure @ ..]), Some(body @ [_, ..])) =
        (parts.next(), parts.next())
    else {
        return Err(Cause::Malformed(message!(
            "only xs, xp and xq apgcodes with a body hold a picture"
        )));
    };
    let figure =
        number(figure).ok_or(Cause::Malformed(message!("an apgcode starts like xs4_ or xp2_")))?;
    let pattern = decode_body(body)?;
    if *kind == b's' && pattern.population() != figure {
        return Err(Cause::Population { promised: figure, held: pattern.population() });
    }
    Ok(pattern)
}

fn decode_body(mut body: &[u8]) -> Result<Pattern, Cause> {
    let value = |text: &[u8]| {
        char::from(text[0]).to_digit(36).ok_or_else(|| stray(text, message!("an apgcode")))
    };
    let mut canvas = Canvas::new(2);
    // Each row of a band is one more pass over its text.
    while !body.is_empty() {
        let mut rest = body;
        for row in 0..BAND_HEIGHT {
            let mut x = 0;
            rest = body;
            while let Some(symbol) = rest.split_off_first().filter(|&&symbol| symbol != b'z') {
                x += match symbol {
                    b'w' => 2,
                    b'x' => 3,
                    b'y' if rest.is_empty() => {
                        return Err(Cause::Malformed(message!("the apgcode is cut short")));
                    }
                    b'y' => 4 + u64::from(value(rest.split_off(..1).unwrap_or(b" "))?),
                    _ => canvas.add_run(x, 1, (value(&[*symbol])? >> row & 1) as u8)? - x,
                };
            }
            canvas.move_down(1)?;
        }
        body = rest;
    }
    canvas.finish()
}

/// The part after the underscore for these cells as they lie, cropped tightly.
pub fn encode_body(points: &[Point]) -> String {
    let Some(corner) = points.iter().copied().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y)))
    else {
        return "0".to_owned();
    };
    let mut cells: Vec<(i64, i64, u8)> = (points.iter().map(|&point| point - corner))
        .map(|Point { x, y }| (y / BAND_HEIGHT, x, 1 << (y % BAND_HEIGHT)))
        .collect();
    cells.sort_unstable();
    let mut body = String::with_capacity(points.len());
    let (mut current_band, mut next_x) = (0, 0);
    for column in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (band, x, _) = column[0];
        while current_band < band {
            body.push('z');
            (current_band, next_x) = (current_band + 1, 0);
        }
        push_gap(&mut body, x - next_x);
        body.push(DIGITS[usize::from(column.iter().fold(0, |all, cell| all | cell.2))].into());
        next_x = x + 1;
    }
    body
}

fn push_gap(body: &mut String, mut columns: i64) {
    while columns >= 4 {
        let taken = columns.min(39);
        body.extend(['y', DIGITS[taken as usize - 4].into()]);
        columns -= taken;
    }
    body.push_str(["", "0", "w", "x"][columns as usize]);
}
