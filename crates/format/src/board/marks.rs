//! The marks that people draw cells with, and which of two is the living one.

use super::heading::is_among;
use crate::read::text::is_space;

/// A space, or an empty field of a table.
pub const BLANK: char = ' ';

/// A word or a symbol that cannot stand for a cell.
pub const NO_MARK: char = char::REPLACEMENT_CHARACTER;

/// Either half of `[]`, with which a terminal draws a square cell.
pub const HALF_BOX: char = '▯';

/// What is dead beside any other mark.
const EMPTY: &str = ".-_,:·∙⋅•・‐–—−＿．□▢▫◻◽☐⬜○◯◦⚪░▒💀☠";

/// What is alive beside an empty mark or a zero. Most symbols beyond ASCII are too.
const FULL: &str = "Oo*Xx#@+1";

/// Pairs that speak for themselves, the living mark first.
const PAIRS: [&str; 11] = ["ad", "ld", "tf", "yn", "ob", "vm", "#+", "#=", "█▓", "🔳🔲", "✅❌"];

const LIVE_WORDS: &str = "true alive live living on yes active filled wahr ja lebt lebendig vrai oui \
    vivant vivante verdadero si sí vivo viva vero prawda tak waar";
const DEAD_WORDS: &str = "false dead off no none null nil inactive empty falsch nein tot faux non \
    mort morte falso muerto muerta fałsz nie onwaar";

/// How WireWorld is drawn.
pub const HEADS: [char; 3] = ['H', 'h', '@'];
pub const TAILS: [char; 3] = ['t', 'T', '~'];
pub const WIRES: &str = ".#CcWwOoXx*+=█";

/// Whether a character takes no column: it is invisible, or only changes how an emoji looks.
pub fn is_zero_width(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{c}' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    ) || matches!(symbol, '\u{1f3fb}'..='\u{1f3ff}')
}

pub fn of_symbol(symbol: char) -> char {
    match symbol {
        '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '"' | '\'' | '`' | '!' => NO_MARK,
        '０' => '0',
        '１' => '1',
        _ if symbol.is_control() => NO_MARK,
        _ if is_space(symbol) => BLANK,
        _ => symbol,
    }
}

/// The mark in one field of a row. Words and numbers such as `True` and `0.0` give `1` or `0`.
pub fn of_word(word: &str) -> char {
    let word = word.trim_matches(is_space);
    let mut symbols = word.chars().filter(|&symbol| !is_zero_width(symbol));
    let Some(first) = symbols.next() else { return BLANK };
    if symbols.next().is_none() {
        return of_symbol(first);
    }
    let is_word = first.is_alphabetic();
    let decimal = word.parse::<f64>().ok().filter(|_| word.contains(['.', 'e', 'E']));
    if decimal == Some(1.0) || word == "255" || is_word && is_among(word, LIVE_WORDS) {
        '1'
    } else if decimal == Some(0.0) || is_word && is_among(word, DEAD_WORDS) {
        '0'
    } else if word == "-1" {
        '-'
    } else {
        NO_MARK
    }
}

pub fn is_usually_dead(mark: char) -> bool {
    mark == '0' || EMPTY.contains(mark)
}

pub fn is_usually_alive(mark: char) -> bool {
    const BOX_LINES: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
    let is_symbol = !mark.is_ascii() && !mark.is_alphanumeric() && !BOX_LINES.contains(&mark);
    FULL.contains(mark) || is_symbol && !EMPTY.contains(mark)
}

/// Whether custom says that `live` is alive beside `dead`.
pub fn is_alive_beside(live: char, dead: char) -> bool {
    let pair = [live, dead].map(|mark| mark.to_ascii_lowercase());
    PAIRS.iter().any(|known| known.chars().eq(pair)) || weight(dead) < weight(live).min(DARK + 1)
}

const DARK: u8 = 3;

/// Of two marks the lighter is dead, unless both weigh more than `DARK`.
fn weight(mark: char) -> u8 {
    match mark {
        // A bullet is a cell among dots, and a dot among anything else.
        '•' | '▒' | '○' | '◯' => 1,
        '0' => 2,
        // A dark square is a cell among white ones, and the background of coloured ones.
        '⬛' | '⚫' => DARK,
        _ if EMPTY.contains(mark) => 0,
        _ => DARK + 1,
    }
}

/// Whether a mark is half as wide as it is tall, and so is often printed twice to make a square.
pub fn is_half_square(mark: char) -> bool {
    mark == HALF_BOX || "█▓▒".contains(mark)
}

/// Whether a dark theme would swap what two marks look like.
pub fn are_black_and_white(live: char, dead: char) -> bool {
    weight(live) == DARK && "⬜⚪".contains(dead)
}
