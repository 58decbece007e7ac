//! Sets a line in whichever fonts have its letters, with each script running its own way.

use harfrust::{Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use krilla::text::{GlyphId, KrillaGlyph, Tag};
use skrifa::attribute::Weight;
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use unicode_bidi::ParagraphBidiInfo;

/// Gives the first of the system's fonts that passes a test: its file, and its place in that.
pub type FindFont = fn(&dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)>;

/// A search that fails has opened every font there is.
const MAX_FAILED_SEARCHES: usize = 16;
/// Left to itself, a font of variable weight may be as thin as a hair.
const REGULAR_WEIGHT: f32 = 400.0;

pub struct Fonts {
    /// The regular and the bold one, and then those that were found.
    all: RefCell<Vec<Rc<Font>>>,
    find: FindFont,
    not_found: RefCell<BTreeSet<char>>,
}

pub struct Font {
    bytes: Arc<Vec<u8>>,
    /// Its place in a file of several.
    index: u32,
    shaper: ShaperData,
    /// Making it reads the whole file, which a caption has no need of.
    embedded: OnceCell<Option<krilla::text::Font>>,
}

/// Letters in one font and one direction.
pub struct Run {
    pub font: Rc<Font>,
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

/// Whether a font file has the outlines of all these. Letters that are only bitmaps would not print.
pub fn has_letters(file: &[u8], index: u32, letters: &[char]) -> bool {
    FontRef::from_index(file, index).is_ok_and(|face| {
        let (glyphs, outlines) = (face.charmap(), face.outline_glyphs());
        letters.iter().all(|&letter| glyphs.map(letter).and_then(|it| outlines.get(it)).is_some())
    })
}

impl Font {
    fn new((bytes, index): (Vec<u8>, u32)) -> Option<Rc<Self>> {
        let shaper = ShaperData::new(&FontRef::from_index(&bytes, index).ok()?);
        Some(Rc::new(Self { bytes: Arc::new(bytes), index, shaper, embedded: OnceCell::new() }))
    }

    /// The font as a PDF holds it.
    pub fn embedded(&self) -> Option<krilla::text::Font> {
        let embed = || {
            let is_variable = !self.face().axes().is_empty();
            let weight = is_variable.then(|| (Tag::new(b"wght"), REGULAR_WEIGHT));
            krilla::text::Font::new_variable(
                self.bytes.clone().into(),
                self.index,
                weight.as_slice(),
            )
        };
        self.embedded.get_or_init(embed).clone()
    }

    pub fn is_bold(&self) -> bool {
        self.face().attributes().weight >= Weight::BOLD
    }

    /// Gives a glyph's outline to a pen, at a size in pixels.
    pub fn trace(&self, glyph: &KrillaGlyph, size: f32, pen: &mut impl OutlinePen) {
        let face = self.face();
        let weight = face.axes().location([("wght", REGULAR_WEIGHT)]);
        if let Some(outline) = face.outline_glyphs().get(glyph.glyph_id.to_u32().into()) {
            // A damaged outline leaves a gap.
            _ = outline.draw((Size::new(size), &weight), pen);
        }
    }

    fn face(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, self.index).expect("it has been read before")
    }

    fn has(&self, letter: char) -> bool {
        self.face().charmap().map(letter).is_some()
    }

    fn shaped(self: &Rc<Self>, text: &str, direction: Direction) -> Run {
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
        Run { font: self.clone(), text: text.to_owned(), glyphs: glyphs.collect() }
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
        let found = (self.find)(&|bytes, index| has_letters(bytes, index, &[letter]));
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

#[cfg(test)]
pub mod testing {
    /// Of the DejaVu fonts, only the one for typewriters has this sign.
    pub const SIGN: &str = "\u{2350}";

    pub fn find_spare(passes: &dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)> {
        Some((dejavu::sans_mono::regular().to_vec(), 0)).filter(|(file, _)| passes(file, 0))
    }
}
