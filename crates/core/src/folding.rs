//! Text as every search compares it.

use crate::narrowed;

/// Chinese, Japanese and Korean begin here, with punctuation that has no plain form.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

/// In lower case, with no accents on Latin letters, and with the signs that a keyboard has.
pub fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    narrowed(text).chars().for_each(|character| push_folded(&mut folded, character));
    folded
}

fn push_folded(folded: &mut String, character: char) {
    // Spelt in Latin letters, unlike words of another script would match.
    let is_latin = matches!(character, '\0'..='ɏ' | 'Ḁ'..='ỿ');
    let is_sign = !character.is_alphabetic() && character < FIRST_IDEOGRAPH;
    match deunicode::deunicode_char(character).filter(|_| is_latin || is_sign) {
        Some(plain) if !character.is_ascii() => folded.push_str(&plain.to_ascii_lowercase()),
        _ => folded.extend(character.to_lowercase()),
    }
}

#[test]
fn case_accents_and_typography_are_folded_but_other_scripts_are_kept() {
    assert_eq!(folded("Cañón ＡＢ Zoe\u{308} Œ 5×5 “Ж”"), "canon ab zoe oe 5x5 \"ж\"");
    assert_ne!(folded("机"), folded("鸡"));
}
