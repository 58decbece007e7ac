//! A small pixel font, so that captions look the same on a machine with no fonts at all.

use lifeforms_core::geometry::Point;
use std::collections::HashMap;
use std::sync::LazyLock;

/// In dots, from the top of a capital to the line that it stands on, and to the next line's top.
pub const ASCENT: usize = 7;
pub const LINE_HEIGHT: usize = 11;

type Glyph = Vec<&'static str>;

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = HashMap::from([(' ', vec![".."])]);
    for line in include_str!("../../../../../assets/caption-font.txt").lines().skip(1) {
        let mut characters = line.chars();
        if let Some(character) = characters.next() {
            glyphs.insert(character, characters.as_str().split_whitespace().collect());
        }
    }
    glyphs
});

fn glyph(character: char) -> &'static Glyph {
    GLYPHS.get(&character).unwrap_or(&GLYPHS[&'?'])
}

/// In dots.
pub fn width(text: &str) -> usize {
    text.chars().map(|character| glyph(character)[0].len() + 1).sum::<usize>().saturating_sub(1)
}

/// The dots of a line of text, from its top-left corner.
pub fn dots(text: &str) -> Vec<Point> {
    let mut dots = Vec::new();
    let mut left = 0;
    for rows in text.chars().map(glyph) {
        for (y, row) in (0..).zip(rows) {
            dots.extend(row.match_indices('#').map(|(x, _)| Point::new((left + x) as i64, y)));
        }
        left += rows[0].len() + 1;
    }
    dots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_can_be_lettered_and_every_glyph_is_a_rectangle() {
        for game in &lifeforms_core::rule::GAMES {
            let mut characters = game.name.chars().chain(game.spelling.chars());
            assert!(characters.all(|character| GLYPHS.contains_key(&character)), "{}", game.name);
        }
        for (character, rows) in GLYPHS.iter() {
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{character}");
        }
    }
}
