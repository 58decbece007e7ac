//! What the lines above a figure say of it: its generation, its size, and which mark is alive.

use super::account::has_words;
use crate::read::text::{is_digit, is_space, opening};
use lifeforms_core::MAX_SIDE;
use lifeforms_core::Message;
use lifeforms_core::message;

/// A longer line is prose, whose numbers mean nothing here.
const MAX_LINE_BYTES: usize = 200;

/// A size in a sentence of more words and numbers than this is seldom that of the board.
const MAX_TERMS: usize = 8;

/// The most numbers that a line of a heading has, and that are kept of all its lines.
const MAX_NUMBERS: usize = 4;

const GENERATION_WORDS: &str = "generation gen step iteration iter tick turn round time t frame \
    cycle epoch génération generación generazione geração generatie";
const WIDTH_WORDS: &str = "width w columns cols ncols";
const HEIGHT_WORDS: &str = "height h rows nrows lines";
const SIZE_WORDS: &str = "size dimensions dim grid board world";
const COUNT_WORDS: &str = "size dimensions population cells count seed generations steps";
const ALIVE_WORDS: &str = "alive live living";

/// Whether a word is one of some lower-case words with spaces between them.
pub fn is_among(word: &str, known: &str) -> bool {
    word.len() <= MAX_LINE_BYTES && known.split(' ').any(|known| known.chars().eq(lower_case(word)))
}

fn lower_case(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase)
}

pub fn names_generation(word: &str) -> bool {
    is_among(word, GENERATION_WORDS)
}

/// The words of a name such as `is_alive` or `cellState`, or the first few of a sentence.
pub fn name_parts(name: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for mut word in opening(name, MAX_LINE_BYTES).split(|symbol: char| !symbol.is_alphabetic()) {
        while !word.is_empty() {
            let mut neighbours = word.chars().zip(word.char_indices().skip(1));
            let hump =
                neighbours.find(|(last, (_, next))| last.is_lowercase() && next.is_uppercase());
            let (part, rest) = word.split_at(hump.map_or(word.len(), |(_, (at, _))| at));
            parts.push(part);
            word = rest;
        }
    }
    parts
}

/// The ways to split a line into a prompt, such as `Board: ` or `Gen 0 `, and what a program printed after it.
pub fn prompts(line: &str) -> impl Iterator<Item = (&str, &str)> {
    const MAX_PROMPTS: usize = 8;
    // A pause ends in "continue...". The last two are what is left of the codes that clear a screen, once they have been copied.
    const ENDINGS: [&str; 9] = [":", ">", "?", "=", "$", "e...", "e . . .", "[2J", "[H"];
    let ends = opening(line, MAX_LINE_BYTES).char_indices().map(|(at, last)| at + last.len_utf8());
    let is_prompt = |prompt: &str| {
        has_words(prompt)
            || prompt.contains('[')
            || prompt.chars().all(|symbol| ">$ ".contains(symbol))
            || generation_in(&terms(prompt)).is_some()
    };
    ends.filter(move |&end| {
        let (prompt, rest) = line.split_at(end);
        ENDINGS.iter().any(|it| prompt.ends_with(it)) && is_prompt(prompt)
            || rest.starts_with(is_space) && is_bare_caption(prompt)
    })
    .take(MAX_PROMPTS)
    .map(move |end| line.split_at(end + usize::from(line[end..].starts_with(' '))))
}

/// Whether a text is like `Gen 0`. One that starts with a stroke is a banner, and ends with another.
fn is_bare_caption(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.ends_with(is_digit)
        && matches!(terms(text)[..], [word, _] if names_generation(word))
}

/// Whether a number after this prompt is a size, a generation or a count.
pub fn asks_for_number(prompt: &str) -> bool {
    let lists = [GENERATION_WORDS, WIDTH_WORDS, HEIGHT_WORDS, ALIVE_WORDS, COUNT_WORDS];
    terms(prompt).last().is_some_and(|last| lists.iter().any(|words| is_among(last, words)))
}

#[derive(Clone, Default)]
pub struct Heading {
    pub generation: Option<u64>,
    /// The mark that a key such as `alive = X` names.
    pub alive: Option<char>,
    /// The last numbers that stood alone: a size, a count, or something else.
    pub numbers: Vec<i64>,
    width: Option<i64>,
    height: Option<i64>,
}

impl Heading {
    pub fn of(line: &str) -> Self {
        let mut heading = Self::default();
        heading.take(line);
        heading
    }

    pub fn take(&mut self, line: &str) {
        let line = without_empty_fields(line);
        if line.len() > MAX_LINE_BYTES {
            return;
        }
        if let Some(numbers) = numbers_alone(line) {
            return self.take_numbers(&numbers);
        }
        let terms = terms(line);
        self.generation = generation_in(&terms).or(self.generation);
        self.alive = alive_in(line).or(self.alive);
        if terms.len() <= MAX_TERMS {
            self.take_size(&terms);
        }
    }

    fn take_size(&mut self, terms: &[&str]) {
        for (at, &term) in terms.iter().enumerate() {
            let number_at = |at: usize| terms.get(at)?.parse::<i64>().ok();
            let next = number_at(at + 1);
            let previous = at.checked_sub(1).and_then(number_at);
            // Either "5 rows, 7 columns" or "rows 5, columns 7".
            let value = if number_at(0).is_some() { previous } else { next };
            if is_among(term, "x × by") && previous.is_some() && next.is_some() {
                self.width = previous;
                self.height = next;
            } else if is_among(term, WIDTH_WORDS) {
                self.width = value.or(self.width);
            } else if is_among(term, HEIGHT_WORDS) {
                self.height = value.or(self.height);
            } else if is_among(term, SIZE_WORDS) && (term == "size" || terms.len() == at + 3) {
                let sides: Vec<i64> = (at + 1..at + 3).map_while(number_at).collect();
                self.take_numbers(&sides);
            }
        }
    }

    pub fn take_numbers(&mut self, numbers: &[i64]) {
        self.numbers.extend(numbers);
        self.numbers.drain(..self.numbers.len().saturating_sub(MAX_NUMBERS));
    }

    /// Takes the size from lines below the figure, if none stood above.
    pub fn complete_from(&mut self, below: &Self) {
        self.width = self.width.or(below.width);
        self.height = self.height.or(below.height);
    }

    /// Whether it gives a side as more than a bare number.
    pub fn has_size_in_words(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    /// Whether it has a generation or a size in so many words.
    pub fn is_explicit(&self) -> bool {
        self.generation.is_some() || self.has_size_in_words()
    }

    /// Every width and height that it may mean. Rows come before columns as often as after them.
    pub fn sizes(&self) -> impl Iterator<Item = (i64, i64)> {
        let pairs = self.numbers.windows(2).map(|pair| (pair[0], pair[1]));
        let is_side = |side: i64| (1..=i64::from(MAX_SIDE)).contains(&side);
        (self.width.zip(self.height).into_iter().chain(pairs))
            .filter(move |&(width, height)| is_side(width) && is_side(height))
            .flat_map(|(width, height)| [(width, height), (height, width)])
    }
}

/// The warning for a heading whose size is not that of its cells.
pub fn other_size(stated: (i64, i64), found: (i64, i64)) -> Message {
    let [stated, found] = [stated, found].map(|(width, height)| format!("{width} × {height}"));
    message!("the text gives the size {0}, but its cells take up {1}", stated, found)
}

/// A spreadsheet pads a title with as many delimiters as the table has columns.
pub fn without_empty_fields(line: &str) -> &str {
    line.trim_matches(|symbol| is_space(symbol) || ",;\"".contains(symbol))
}

/// The numbers in a line like `20 20`, which has nothing else.
pub fn numbers_alone(line: &str) -> Option<Vec<i64>> {
    let is_separator = |symbol| is_space(symbol) || ",;\"".contains(symbol);
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    let number = |word: &str| {
        let is_plain = word.len() <= 6 && (word == "0" || !word.starts_with(['0', '+', '-']));
        word.parse().ok().filter(|_| is_plain)
    };
    let numbers: Vec<i64> = words.take(MAX_NUMBERS + 1).map(number).collect::<Option<_>>()?;
    (1..=MAX_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// Whether a text starts as an entry of the Life Lexicon does, with `:glider:`.
pub fn is_lexicon_entry(text: &str) -> bool {
    let entry = opening(text, MAX_LINE_BYTES).trim_start_matches(is_space).strip_prefix(':');
    let name = entry.and_then(|entry| entry.split_once(':'));
    name.is_some_and(|(name, _)| name.contains(char::is_alphanumeric) && !name.contains('\n'))
}

/// The runs of letters and the runs of digits in a line.
fn terms(line: &str) -> Vec<&str> {
    let mut terms = Vec::new();
    let mut rest = line;
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol == '×';
    while let Some(start) = rest.find(|symbol| is_digit(symbol) || is_letter(symbol)) {
        rest = &rest[start..];
        let beyond = if rest.starts_with(is_digit) {
            rest.trim_start_matches(is_digit)
        } else {
            rest.trim_start_matches(is_letter)
        };
        terms.push(&rest[..rest.len() - beyond.len()]);
        rest = beyond;
    }
    terms
}

/// Finds "Generation 3", "3rd generation" or "after 3 steps".
fn generation_in(terms: &[&str]) -> Option<u64> {
    let is_plural = |word: &str| word.strip_suffix(['s', 'S']).is_some_and(names_generation);
    (0..terms.len()).find_map(|at| match terms[at..] {
        [word, number, ..] if names_generation(word) => number.parse().ok(),
        [word, "no" | "No" | "number", number, ..] if names_generation(word) => number.parse().ok(),
        [number, "st" | "nd" | "rd" | "th", word, ..] if names_generation(word) => {
            number.parse().ok()
        }
        ["after" | "After", number, word, ..] if names_generation(word) || is_plural(word) => {
            number.parse().ok()
        }
        _ => None,
    })
}

/// Finds `alive = X` or `X is alive`.
fn alive_in(line: &str) -> Option<char> {
    let line = line.strip_prefix("# ").or(line.strip_prefix('!')).unwrap_or(line);
    let words: Vec<&str> = (line.split(|symbol| is_space(symbol) || "=:,;()\"'".contains(symbol)))
        .filter(|word| !word.is_empty() && !is_among(word, "is are means cell cells"))
        .collect();
    let mark = |word: &str| word.parse::<char>().ok();
    let at = words.iter().position(|word| is_among(word, ALIVE_WORDS))?;
    // In "dead = o, alive = *" each mark comes after its meaning.
    let meanings_lead = words[..at].first().is_none_or(|first| is_among(first, "dead"));
    let before = words[..at].last().and_then(|word| mark(word)).filter(|_| !meanings_lead);
    before.or_else(|| mark(words.get(at + 1)?))
}
