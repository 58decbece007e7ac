//! Reads icons from the blocks of XPM in an `@ICONS` section.

use super::file::{Section, at_line, quoted};
use super::limits::MAX_ICON_SIDE;
use crate::rule::{Icon, IconPixel};
use crate::{Message, message};
use rustc_hash::FxHashMap;

/// There is one for each state but 0.
const MAX_ICONS: usize = 255;

/// What stands between the quotes of a line.
#[derive(Clone, Copy)]
struct Quoted<'a> {
    line: usize,
    text: &'a str,
}

/// A file draws its icons at up to three sizes, and the largest scales best.
pub fn largest_icons(section: &Section) -> Result<Vec<Icon>, Message> {
    let mut blocks: Vec<Vec<Quoted<'_>>> = Vec::new();
    for (number, line) in section.lines() {
        if line.eq_ignore_ascii_case("XPM") {
            blocks.push(Vec::new());
        } else if let Some(block) = blocks.last_mut()
            && let Some((text, _)) = line.strip_prefix('"').and_then(|it| it.rsplit_once('"'))
        {
            block.push(Quoted { line: number, text });
        }
    }
    let mut largest: Option<(Header, &[Quoted<'_>])> = None;
    for (first, rest) in blocks.iter().filter_map(|block| block.split_first()) {
        let header = Header::read(*first, rest.len()).map_err(at_line(first.line))?;
        if largest.as_ref().is_none_or(|(other, _)| other.side < header.side) {
            largest = Some((header, rest));
        }
    }
    largest.map_or(Ok(Vec::new()), |(header, lines)| header.icons(lines))
}

struct Header {
    side: usize,
    rows: usize,
    colours: usize,
    bytes_per_pixel: usize,
}

impl Header {
    fn read(first: Quoted<'_>, lines_below: usize) -> Result<Self, Message> {
        let words = first.text.split_ascii_whitespace().take(4);
        let numbers: Vec<usize> = words.map_while(|word| word.parse().ok()).collect();
        let [side @ 1..=MAX_ICON_SIDE, rows, colours, bytes_per_pixel @ 1..=2] = numbers[..] else {
            return Err(message!(
                "expected the icons' width, height, colours and characters to a pixel, but found {0}",
                quoted(first.text)
            ));
        };
        if rows.saturating_add(colours) > lines_below {
            return Err(message!("the icons have fewer lines than this one promises"));
        }
        Ok(Self { side, rows, colours, bytes_per_pixel })
    }

    fn icons(&self, lines: &[Quoted<'_>]) -> Result<Vec<Icon>, Message> {
        let (colour_lines, rows) = lines.split_at(self.colours);
        let palette = self.palette(colour_lines)?;
        let mut icons = Vec::new();
        for rows in rows[..self.rows].chunks_exact(self.side).take(MAX_ICONS) {
            let mut pixels = Vec::with_capacity(self.side * self.side);
            for row in rows {
                let keys = row.text.as_bytes().chunks(self.bytes_per_pixel).take(self.side);
                let length_before = pixels.len();
                pixels.extend(keys.map_while(|key| palette.get(key)));
                if pixels.len() < length_before + self.side {
                    let cause = message!("a row needs {0} pixels in listed colours", self.side);
                    return Err(at_line(row.line)(cause));
                }
            }
            icons.push(Icon { side: self.side, pixels });
        }
        Ok(icons)
    }

    /// Black is transparent. If all the colours are grey, they are shades of the state's own.
    fn palette<'a>(&self, lines: &[Quoted<'a>]) -> Result<FxHashMap<&'a [u8], IconPixel>, Message> {
        let mut colours = Vec::new();
        for line in lines {
            let entry = line.text.split_at_checked(self.bytes_per_pixel);
            let entry = entry.and_then(|(key, rest)| Some((key.as_bytes(), colour(rest)?)));
            colours.push(entry.ok_or_else(|| {
                let found = quoted(line.text);
                at_line(line.line)(message!("expected a colour like #FF8000, but found {0}", found))
            })?);
        }
        let is_grey = colours.iter().all(|&(_, [r, g, b])| r == g && g == b);
        let pixel = |colour: [u8; 3]| match colour {
            [brightness, ..] if is_grey || colour == [0; 3] => IconPixel::Tint(brightness),
            _ => IconPixel::Fixed(colour),
        };
        Ok(colours.into_iter().map(|(key, colour)| (key, pixel(colour))).collect())
    }
}

/// Reads ` c #FF8000`, with two or four digits to a channel.
fn colour(text: &str) -> Option<[u8; 3]> {
    let value = text.split_ascii_whitespace().next_back()?;
    if value.eq_ignore_ascii_case("None") {
        return Some([0; 3]);
    }
    let digits = value.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let channel = |place: usize| {
        let start = place * digits.len() / 3;
        u8::from_str_radix(digits.get(start..start + 2)?, 16).ok()
    };
    Some([channel(0)?, channel(1)?, channel(2)?])
}
