//! Spells out the rows, strings or pairs in source code as the lines of a picture or a list.
//!
//! The innermost brackets each make a line. What lies between them becomes talk, so that
//! `"width": 5` is read as any other heading is.

use super::list::{Axis, names_state, says_dead};
use super::marks::{self, NO_MARK};
use super::tokens::{CLOSING_BRACKETS, OPENING_BRACKETS, TRIPLE_QUOTES, Token, tokens};
use crate::error::Fault;
use crate::read::memory::{self, OutOfMemory};
use crate::read::text::{is_digit, is_integer};
use std::borrow::Cow;

/// Whether source code ends inside brackets or a long string.
pub fn is_open(code: &str) -> bool {
    code.matches(OPENING_BRACKETS).count() > code.matches(CLOSING_BRACKETS).count()
        || TRIPLE_QUOTES.iter().any(|quotes| code.matches(quotes).count() % 2 == 1)
}

#[derive(Default)]
pub struct Spelling {
    pub text: String,
    pub is_cut_short: bool,
    /// Whether a name stands before some bracket.
    pub has_calls: bool,
    /// Where each piece starts in `text`, and where it came from in the code.
    origins: Vec<(usize, usize)>,
    origin: usize,
}

impl Spelling {
    /// `None` if the text has no brackets or strings.
    pub fn of(code: &str) -> Result<Option<Self>, OutOfMemory> {
        if !code.contains(OPENING_BRACKETS) && !code.contains(['"', '\'']) {
            return Ok(None);
        }
        let mut spelling = Self::default();
        let mut depth = 0usize;
        // The last bracket if it was an opening one, and the tokens since then.
        let mut innermost = None;
        let mut pending = Vec::new();
        for (offset, token) in tokens(code) {
            match token {
                Token::Open(bracket) => {
                    let talk = without_callee(&pending);
                    spelling.has_calls |= talk.len() < pending.len();
                    spelling.add_talk(talk)?;
                    innermost = Some(bracket);
                    depth += 1;
                }
                Token::Close => {
                    match innermost.take() {
                        Some(bracket) => spelling.add_group(&pending, bracket, depth == 1)?,
                        None => {
                            spelling.add_talk(&pending)?;
                            spelling.add_line("")?;
                        }
                    }
                    depth = depth.saturating_sub(1);
                }
                Token::Boxes(row) => {
                    spelling.add_talk(&pending)?;
                    let boxes = row.split('[').filter_map(|inside| inside.split_once(']'));
                    spelling
                        .add_line(&boxes.map(|(mark, _)| mark).collect::<Vec<_>>().join(","))?;
                }
                Token::LineBreak if depth == 0 => spelling.add_talk(&pending)?,
                _ => {
                    memory::push(&mut pending, token)?;
                    continue;
                }
            }
            pending.clear();
            spelling.origin = offset + 1;
        }
        spelling.add_talk(&pending)?;
        spelling.is_cut_short = depth > 0;
        Ok(Some(spelling))
    }

    /// A fault in the spelling, as one in the code.
    pub fn traced_back(&self, fault: Fault) -> Fault {
        let origin_of = |offset: usize| {
            let piece = self.origins.partition_point(|&(start, _)| start <= offset);
            Some(self.origins.get(piece.checked_sub(1)?)?.1)
        };
        Fault { offset: fault.offset.and_then(origin_of), ..fault }
    }

    fn add_line(&mut self, line: &str) -> Result<(), OutOfMemory> {
        memory::push(&mut self.origins, (self.text.len(), self.origin))?;
        self.text.try_reserve(line.len() + 1)?;
        self.text.push_str(line.strip_suffix('\n').unwrap_or(line));
        self.text.push('\n');
        Ok(())
    }

    fn add_talk(&mut self, tokens: &[Token<'_>]) -> Result<(), OutOfMemory> {
        let strings = tokens.iter().filter(|token| matches!(token, Token::Quoted(_))).count();
        for clause in tokens.split(ends_clause) {
            let has_key = clause.contains(&Token::Is);
            let mut words = Vec::new();
            for token in clause {
                match (token, token.value()) {
                    // A string of several lines, or one that stands alone, may hold rows.
                    (Token::Quoted(_), Some(rows))
                        if rows.contains('\n') || !has_key && strings == 1 =>
                    {
                        self.add_words(&std::mem::take(&mut words))?;
                        self.add_line(&rows)?;
                    }
                    (Token::Quoted(_), _) if !has_key => {}
                    (_, value) => memory::push(&mut words, value.unwrap_or(":".into()))?,
                }
            }
            self.add_words(&words)?;
        }
        Ok(())
    }

    fn add_words(&mut self, words: &[Cow<'_, str>]) -> Result<(), OutOfMemory> {
        let says_something = words.iter().any(|word| word.contains(char::is_alphabetic));
        if says_something { self.add_line(&words.join(" ")) } else { Ok(()) }
    }

    /// Adds what stands in brackets that hold no others.
    fn add_group(
        &mut self,
        tokens: &[Token<'_>],
        bracket: char,
        is_outermost: bool,
    ) -> Result<(), OutOfMemory> {
        if tokens.contains(&Token::Is) {
            return self.add_record(tokens);
        }
        memory::check(2 * size_of_val(tokens))?;
        let strings = tokens.iter().filter(|token| matches!(token, Token::Quoted(_)));
        let strings: Vec<_> = strings.filter_map(|token| token.value()).collect();
        let is_row = |string: &Cow<'_, str>| marks::of_word(string) == NO_MARK;
        let has_number =
            tokens.iter().any(|token| matches!(token, Token::Word(word) if is_integer(word)));
        if strings.iter().any(is_row) && !has_number {
            for row in &strings {
                self.add_line(row)?;
            }
            return if strings.len() > 1 { self.add_line("") } else { Ok(()) };
        }
        // A flat list may be laid out in rows, but a row within a list may be wrapped anywhere.
        let mut lines = tokens.split(|&token| token == Token::LineBreak);
        let is_laid_out = is_outermost && lines.any(|line| values(line).len() > 1);
        let ends_row = |token: &Token<'_>| match token {
            Token::Semicolon => true,
            Token::LineBreak => is_laid_out,
            _ => false,
        };
        for row in tokens.split(ends_row).map(values) {
            match &row[..] {
                [] => {}
                [x, y] if is_surely_pair([x, y], bracket) => {
                    self.add_line(&format!("x={x},y={y}"))?
                }
                cells => self.add_line(&cells.join(","))?,
            }
        }
        Ok(())
    }

    /// Adds named values, which are a cell if they are like `"x": 1, "y": 2`.
    fn add_record(&mut self, tokens: &[Token<'_>]) -> Result<(), OutOfMemory> {
        let field = |is_wanted: &dyn Fn(&str) -> bool| {
            tokens.windows(3).find_map(|field| match field {
                [name, Token::Is, value] if is_wanted(&name.value()?) => value.value(),
                _ => None,
            })
        };
        let coordinate = |axis| field(&|name| Axis::named(name) == Some(axis));
        match coordinate(Axis::X).zip(coordinate(Axis::Y)) {
            None => self.add_talk(tokens),
            Some(_) if field(&names_state).is_some_and(|state| says_dead(&state)) => Ok(()),
            Some((x, y)) => self.add_line(&format!("x={x},y={y}")),
        }
    }
}

fn ends_clause(token: &Token<'_>) -> bool {
    matches!(token, Token::Comma | Token::Semicolon | Token::LineBreak)
}

fn values<'a>(tokens: &[Token<'a>]) -> Vec<Cow<'a, str>> {
    tokens.iter().filter_map(|token| token.value()).collect()
}

/// The tokens before a bracket, less a name such as `new Point` that only leads up to it.
fn without_callee<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let start = tokens.iter().rposition(ends_clause).map_or(0, |end| end + 1);
    let is_name =
        |token: &Token<'_>| matches!(token, Token::Word(word) if !word.starts_with(is_digit));
    if tokens[start..].iter().all(is_name) { &tokens[..start] } else { tokens }
}

/// `[0, 1]` may be a row of a narrow picture, but `(0, 1)` and `[2, 1]` are cells.
fn is_surely_pair(values: [&str; 2], bracket: char) -> bool {
    let are_bits = values.iter().all(|&value| value == "0" || value == "1");
    values.into_iter().all(is_integer) && (bracket == '(' || !are_bits)
}
