//! Sets a line in whichever fonts have its letters, with each script running its own way.

use harfrust::{Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use krilla::text::{GlyphId, KrillaGlyph};
use skrifa::{FontRef, MetadataProvider};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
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

struct Font {
    bytes: Arc<Vec<u8>>,
    /// Its place in a file of several.
    index: u32,
    shaper: ShaperData,
    embedded: krilla::text::Font,
}

/// Letters in one font and one direction.
pub struct Run {
    pub font: krilla::text::Font,
    pub text: String,
    /// From left to right, at a size of one point.
    pub glyphs: Vec<KrillaGlyph>,
}

impl Run {
    pub fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.x_advance).sum()
    }

    pub fn missing_letters(&self) -> impl Iterator<Item = char> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.glyph_id.to_u32() == 0);
        boxes.flat_map(|glyph| self.text[glyph.text_range.clone()].chars())
    }
}

/// A font that has only a bitmap of a letter would print nothing.
fn has_outline(bytes: &[u8], index: u32, letter: char) -> bool {
    FontRef::from_index(bytes, index).is_ok_and(|face| {
        face.charmap().map(letter).is_some_and(|glyph| face.outline_glyphs().get(glyph).is_some())
    })
}

impl Font {
    fn new((bytes, index): (Vec<u8>, u32)) -> Option<Self> {
        let shaper = ShaperData::new(&FontRef::from_index(&bytes, index).ok()?);
        let bytes = Arc::new(bytes);
        let embedded = krilla::text::Font::new(bytes.clone().into(), index)?;
        Some(Self { bytes, index, shaper, embedded })
    }

    fn face(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, self.index).expect("it has been read before")
    }

    fn has(&self, letter: char) -> bool {
        self.face().charmap().map(letter).is_some()
    }

    fn shaped(&self, text: &str, direction: Direction) -> Run {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let shaper = self.shaper.shaper(&self.face()).build();
        let shaped = shaper.shape(buffer, ShapeOptions::new());
        let starts = BTreeSet::from_iter(shaped.glyph_infos().iter().map(|it| it.cluster as usize));
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, at)| {
            let start = info.cluster as usize;
            let end = starts.range(start + 1..).next().copied().unwrap_or(text.len());
            let [advance, x, y] = [at.x_advance, at.x_offset, at.y_offset]
                .map(|length| length as f32 / shaper.units_per_em() as f32);
            KrillaGlyph::new(GlyphId::new(info.glyph_id), advance, x, y, 0.0, start..end, None)
        });
        Run { font: self.embedded.clone(), text: text.to_owned(), glyphs: glyphs.collect() }
    }
}

impl Fonts {
    pub fn new(find: FindFont) -> Self {
        let all = [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|bytes| Font::new((bytes.to_vec(), 0)).expect("the font is built in"));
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
        let found = (self.find)(&|bytes, index| has_outline(bytes, index, letter));
        let Some(font) = found.and_then(Font::new) else {
            not_found.insert(letter);
            return None;
        };
        all.push(font);
        Some(all.len() - 1)
    }

    /// From left to right.
    pub fn runs(&self, text: &str, is_bold: bool) -> Vec<Run> {
        let mut shaped = Vec::new();
        if text.is_empty() {
            return shaped;
        }
        let own = usize::from(is_bold);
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
                parts.into_iter().map(|(font, part)| all[font].shaped(&text[part], direction)),
            );
        }
        shaped
    }
}

#[test]
fn a_letter_that_the_built_in_font_lacks_is_set_in_one_that_has_it() {
    // Of the DejaVu fonts, only the one for typewriters has this sign.
    const SIGN: &str = "\u{2350}";
    let style = super::TextStyle { size: 10.0, is_bold: false, ink: [0; 3] };
    let spare: FindFont =
        |fits| Some((dejavu::sans_mono::regular().to_vec(), 0)).filter(|it| fits(&it.0, 0));
    for (find, missing) in [(spare, "命"), (|_| None, "\u{2350}命")] {
        let mut pages = super::Pages::new(find);
        pages.text(&format!("Жизнь {SIGN} חיים 命"), style, [0.0; 2]);
        assert_eq!(String::from_iter(pages.missing_letters()), missing);
        assert!(pages.finish("").unwrap().starts_with(b"%PDF"));
    }
}
