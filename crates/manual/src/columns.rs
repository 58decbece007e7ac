//! Shares a page's width among the columns of a table.

use crate::Text;

/// About how many letters go across a page.
const PAGE_LETTERS: usize = 80;
/// The space round a cell's words, in letters.
const PADDING: usize = 3;
/// A longer word is broken, so as to leave room for the other columns.
const MAX_WORD: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    /// Of the page's width. A table's shares come to 1.
    pub share: f32,
    pub is_right_aligned: bool,
}

/// What a column would like, and what it has so far, in letters.
struct Claim {
    width: usize,
    unwrapped: usize,
    weight: f32,
}

/// Each column has room for its longest word. The rest goes to those that wrap, by their bulk.
pub fn shares(rows: &[Vec<Text>], column_count: usize) -> Vec<f32> {
    let mut claims = Vec::from_iter((0..column_count).map(|column| claim(rows, column)));
    let total = |claims: &[Claim]| claims.iter().map(|claim| claim.width).sum::<usize>();
    for _ in total(&claims)..PAGE_LETTERS {
        let need =
            |claim: &Claim| (claim.width < claim.unwrapped, claim.weight / claim.width as f32);
        let neediest = claims.iter_mut().reduce(|a, b| if need(b) > need(a) { b } else { a });
        if let Some(claim) = neediest {
            claim.width += 1;
        }
    }
    claims.iter().map(|claim| claim.width as f32 / total(&claims) as f32).collect()
}

fn claim(rows: &[Vec<Text>], column: usize) -> Claim {
    let cells = || rows.iter().filter_map(|row| row.get(column)).map(Text::plain);
    let letters = |words: &str| words.chars().count();
    let longest_word = cells().flat_map(str::split_whitespace).map(letters).max().unwrap_or(0);
    Claim {
        width: longest_word.min(MAX_WORD) + PADDING,
        unwrapped: cells().map(letters).max().unwrap_or(0) + PADDING,
        weight: (cells().map(letters).sum::<usize>() as f32).powf(0.7),
    }
}
