//! Large whole numbers, as people write and read them.

use num_format::{Locale, ToFormattedString};

/// Reads `1000000`, `1,000,000`, `1e6` or `2^40`.
pub fn parse(text: &str) -> Option<u64> {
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

/// The greatest common divisor, which is the other number if one is zero.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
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

/// Digits, perhaps in groups of three. `1,5` is refused: to many people it is one and a half.
fn plain(text: &str) -> Option<u64> {
    let groups: Vec<_> = text.trim().split([',', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    if is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        digits.parse().ok()
    } else {
        None
    }
}

/// Writes `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    number.into().to_formatted_string(&Locale::en)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly_or_not_at_all() {
        for text in ["1000000", " 1,000,000 ", "1 000 000", "1e6", "10^6", "1,000^2"] {
            assert_eq!(parse(text), Some(1_000_000), "{text}");
        }
        for text in
            ["", "-1", "1.5", "1,5", ",100", "2^64", "1e20", "2^", "ten", "18446744073709551616"]
        {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        let written = [0u32, 999, 1000, 123_456, 1_234_567].map(grouped);
        assert_eq!(written, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }
}
