//! Numbers, as people write and read them.

use crate::Message;
use num_format::{Locale, ToFormattedString};

/// How a language groups digits and marks a fraction. Files and the command line are always English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberStyle(Locale);

impl NumberStyle {
    /// `1,234.5`
    pub const ENGLISH: Self = Self(Locale::en);

    /// That of a language such as `es` or `zh_CN`. One that is not known gets English.
    pub fn of(language: &str) -> Self {
        let without_region = language.split(['_', '-', '@']).next().unwrap_or(language);
        let locale = Locale::from_name(language.replace('_', "-"));
        locale.or_else(|_| Locale::from_name(without_region)).map_or(Self::ENGLISH, Self)
    }

    pub(crate) fn write_whole(self, number: u128) -> String {
        number.to_formatted_string(&self.0)
    }

    pub(crate) fn write_fraction(self, english: &str) -> String {
        english.replace('.', self.0.decimal())
    }

    /// Reads a whole number that was typed: `1000000`, the same in this style's groups, `1e6` or `2^40`.
    pub fn read_whole(self, typed: &str) -> Option<u64> {
        let text = narrowed(typed);
        // Whoever types 0.500 means a half, even where a point stands between thousands.
        let is_fraction = text.trim().starts_with(&format!("0{}", self.0.separator()));
        if is_fraction { None } else { parse_whole(&text, self.0) }
    }

    /// Also takes a sign and a fraction. A point that cannot stand between thousands marks a fraction.
    pub fn read(self, typed: &str) -> Option<f64> {
        let text = narrowed(typed.trim());
        let (sign, digits) = text.strip_prefix('-').map_or((1.0, &*text), |rest| (-1.0, rest));
        let size = match self.read_whole(digits) {
            Some(whole) => whole as f64,
            None if !digits.contains(|c: char| c.is_ascii_digit()) => return None,
            None => digits.replace(self.0.decimal(), ".").parse().ok()?,
        };
        Some(sign * size)
    }
}

/// Puts ASCII for the full-width digits, letters and signs of a Chinese or Japanese input method.
pub fn narrowed(typed: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        '。' => '.',
        '−' => '-',
        other => other,
    };
    typed.chars().map(narrow).collect()
}

/// Reads the width and the height of a finite world, such as `100x80`.
pub fn parse_size(text: &str) -> Option<(u32, u32)> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|it| (1..=crate::MAX_SIDE).contains(it));
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    side(width).zip(side(height))
}

/// Reads `1000000`, `1,000,000`, `1e6` or `2^40`.
pub fn parse_number(text: &str) -> Option<u64> {
    parse_whole(text, Locale::en)
}

fn parse_whole(text: &str, locale: Locale) -> Option<u64> {
    let plain = |digits| parse_digits(digits, locale);
    let text = text.trim();
    if let Some((base, exponent)) = text.split_once('^') {
        return plain(base)?.checked_pow(plain(exponent)?.try_into().ok()?);
    }
    match text.split_once(['e', 'E']) {
        Some((digits, zeros)) => {
            plain(digits)?.checked_mul(10u64.checked_pow(plain(zeros)?.try_into().ok()?)?)
        }
        None => plain(text),
    }
}

/// The primes that divide a number, from the least up, each with how many times it does.
pub fn prime_factors(mut number: u64) -> Vec<(u64, u32)> {
    let mut factors = Vec::new();
    let mut prime = 2;
    while number > 1 {
        let mut times = 0;
        while number.is_multiple_of(prime) {
            number /= prime;
            times += 1;
        }
        if times > 0 {
            factors.push((prime, times));
        }
        prime += 1;
    }
    factors
}

/// Digits, perhaps in groups. `1,5` is refused: to many people it is one and a half.
fn parse_digits(text: &str, locale: Locale) -> Option<u64> {
    let spaced = text.trim().replace(locale.separator(), " ");
    let groups: Vec<_> = spaced.split(['_', ' ', '\u{a0}', '\u{202f}']).collect();
    let number: u64 = groups.concat().parse().ok()?;
    let is_in_threes = groups[0].starts_with(|first: char| first.is_ascii_digit())
        && groups[1..].iter().all(|group| group.len() == 3);
    (is_in_threes || number.to_formatted_string(&locale) == text.trim()).then_some(number)
}

/// A count that prints as `1,234,567`, and is grouped in its own way by any other language.
pub fn grouped(number: impl Into<u128>) -> Message {
    Message::Whole { size: number.into(), is_negative: false }
}

/// The same with a sign: `−1,024`.
pub fn signed(number: i64) -> Message {
    Message::Whole { size: number.unsigned_abs().into(), is_negative: number < 0 }
}

/// A number in as many digits as it needs, with each language's own decimal mark.
pub fn fraction(number: f64) -> Message {
    Message::Fraction(number.to_string())
}

/// The same with so many digits after the mark.
pub fn rounded(number: f64, decimals: usize) -> Message {
    Message::Fraction(format!("{number:.decimals$}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly_or_not_at_all() {
        for text in ["1000000", " 1,000,000 ", "1 000 000", "1e6", "10^6", "1,000^2"] {
            assert_eq!(parse_number(text), Some(1_000_000), "{text}");
        }
        for text in
            ["", "-1", "1.5", "1,5", ",100", "2^64", "1e20", "2^", "ten", "18446744073709551616"]
        {
            assert_eq!(parse_number(text), None, "{text}");
        }
    }

    #[test]
    fn each_language_reads_what_it_writes() {
        for (language, text) in [
            ("es", "1.234.567"),
            ("zh_CN", "1,234,567"),
            ("pt_BR", "1.234.567"),
            ("hi", "12,34,567"),
            ("none", "1,234,567"),
        ] {
            let style = NumberStyle::of(language);
            assert_eq!(style.write_whole(1_234_567), text);
            assert_eq!(style.read_whole(text), Some(1_234_567));
        }
    }

    #[test]
    fn a_typed_mark_means_what_it_does_in_the_language() {
        for (language, typed, whole, any) in [
            ("es", "1.500", Some(1500), Some(1500.0)),
            ("es", "1,500", None, Some(1.5)),
            ("es", "-1,5", None, Some(-1.5)),
            ("es", "1.5", None, Some(1.5)),
            ("es", "0.500", None, Some(0.5)),
            ("es", "1,000,000", None, None),
            ("en", "1.500", None, Some(1.5)),
            ("en", "1,5", None, None),
            ("en", "inf", None, None),
            ("zh_CN", "１，５００", Some(1500), Some(1500.0)),
            ("zh_CN", "２＾１０", Some(1024), Some(1024.0)),
            ("zh_CN", "－１。５", None, Some(-1.5)),
        ] {
            let style = NumberStyle::of(language);
            assert_eq!((style.read_whole(typed), style.read(typed)), (whole, any), "{typed}");
        }
    }
}
