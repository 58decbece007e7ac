//! Sets a line in whichever fonts have its letters, with each script running its own way.

use super::TextStyle;
use super::font::{EM, Font, Glyph, can_set};
use harfrust::Direction;
use pdf_writer::{Content, Pdf, Ref};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use unicode_bidi::ParagraphBidiInfo;

/// Gives the first of the system's fonts that passes a test: its file, and its place in that.
pub type FindFont = fn(&dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)>;

/// A search that fails has opened every font there is.
const MAX_FAILED_SEARCHES: usize = 16;

pub struct Fonts {
    /// The regular and the bold one, and then those that were found.
    all: RefCell<Vec<Font>>,
    find: FindFont,
    not_found: RefCell<BTreeSet<char>>,
}

impl Fonts {
    pub fn new(find: FindFont) -> Self {
        let built_in =
            [("DejaVuSans", dejavu::sans::regular()), ("DejaVuSans-Bold", dejavu::sans::bold())];
        let all = built_in.map(|(name, bytes)| Font::new(name.into(), bytes.into(), 0));
        Self { all: RefCell::new(all.into()), find, not_found: RefCell::default() }
    }

    /// The font to set a letter in, if any has it.
    fn font_for(&self, letter: char, wanted: usize) -> Option<usize> {
        let (mut all, mut not_found) = (self.all.borrow_mut(), self.not_found.borrow_mut());
        let known = [wanted].into_iter().chain(0..all.len()).find(|&it| all[it].has(letter));
        if known.is_some() || not_found.contains(&letter) || not_found.len() >= MAX_FAILED_SEARCHES
        {
            return known;
        }
        let Some((bytes, index)) = (self.find)(&|bytes, index| can_set(bytes, index, letter))
        else {
            not_found.insert(letter);
            return None;
        };
        let place = all.len();
        all.push(Font::new(format!("Font{place}"), bytes.into(), index));
        Some(place)
    }

    /// Runs of glyphs from left to right, each with its font.
    fn shaped<'a>(&self, text: &'a str, style: TextStyle) -> Vec<(usize, Vec<Glyph<'a>>)> {
        let mut shaped = Vec::new();
        if text.is_empty() {
            return shaped;
        }
        let own = usize::from(style.is_bold);
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for run in runs {
            let mut parts: Vec<(usize, std::ops::Range<usize>)> = Vec::new();
            for (offset, letter) in text[run.clone()].char_indices() {
                let start = run.start + offset;
                // A joiner or an accent belongs in the font of the letter before it.
                let is_attached = !letter.is_alphanumeric() && !letter.is_ascii();
                let wanted = parts.last().filter(|_| is_attached).map_or(own, |(font, _)| *font);
                let font = self.font_for(letter, wanted).unwrap_or(own);
                match parts.last_mut().filter(|(last, _)| *last == font) {
                    Some((_, part)) => part.end = start + letter.len_utf8(),
                    None => parts.push((font, start..start + letter.len_utf8())),
                }
            }
            let mut direction = Direction::LeftToRight;
            if levels[run.start].is_rtl() {
                direction = Direction::RightToLeft;
                parts.reverse();
            }
            let all = self.all.borrow();
            shaped.extend(
                parts
                    .into_iter()
                    .map(|(font, part)| (font, all[font].shaped(&text[part], direction))),
            );
        }
        shaped
    }

    pub fn width_of(&self, text: &str, style: TextStyle) -> f32 {
        let glyphs = self.shaped(text, style).into_iter().flat_map(|(_, glyphs)| glyphs);
        glyphs.map(|glyph| glyph.advance).sum::<f32>() * style.size / EM
    }

    pub fn show(&mut self, text: &str, style: TextStyle, mut at: [f32; 2], page: &mut Content) {
        for (font, glyphs) in self.shaped(text, style) {
            self.all.get_mut()[font].show(glyphs, style.size, &mut at, page);
        }
    }

    pub fn missing_letters(&self) -> BTreeSet<char> {
        self.all.borrow().iter().flat_map(|font| font.missing.iter().copied()).collect()
    }

    /// Writes them all into the file, and gives their names and ids there.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> io::Result<Vec<(String, Ref)>> {
        self.all
            .borrow()
            .iter()
            .map(|font| Ok((font.name.clone(), font.embed(pdf, next)?)))
            .collect()
    }
}

#[test]
fn a_letter_that_the_built_in_font_lacks_is_set_in_one_that_has_it() {
    // Of the DejaVu fonts, only the one for typewriters has this sign.
    const SIGN: &str = "\u{2350}";
    let style = TextStyle { size: 10.0, is_bold: false, ink: [0; 3] };
    let spare: FindFont =
        |fits| Some((dejavu::sans_mono::regular().to_vec(), 0)).filter(|it| fits(&it.0, 0));
    for (find, missing) in [(spare, "命"), (|_| None, "\u{2350}命")] {
        let mut pages = super::Pages::new(find);
        pages.text(&format!("Жизнь {SIGN} חיים 命"), style, [0.0; 2]);
        assert_eq!(String::from_iter(pages.missing_letters()), missing);
        assert!(pages.finish("").unwrap().starts_with(b"%PDF"));
    }
}
