//! A font that goes into the file with only the letters that are used, so that text stays text.

use super::deflated;
use harfrust::{Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use subsetter::GlyphRemapper;

/// PDF measures glyphs in thousandths of the font's size.
pub const EM: f32 = 1000.0;
const GLYPHS_BY_NUMBER: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct Font {
    pub name: String,
    pub missing: BTreeSet<char>,
    bytes: Cow<'static, [u8]>,
    /// Its place in a file of several.
    index: u32,
    shaper: ShaperData,
    /// PDF's units in one of the font's.
    scale: f32,
    /// Numbers the glyphs as they are first used.
    used: GlyphRemapper,
    /// What each of those stands for, for searching, copying and reading aloud.
    meanings: BTreeMap<u16, String>,
}

/// A shaped letter. Its lengths are in PDF's units.
pub struct Glyph<'a> {
    id: u16,
    letters: &'a str,
    pub advance: f32,
    offset: [f32; 2],
}

/// Whether a font has an outline of a letter that can go into a file.
pub fn can_set(bytes: &[u8], index: u32, letter: char) -> bool {
    let Ok(face) = FontRef::from_index(bytes, index) else { return false };
    face.charmap().map(letter).is_some_and(|glyph| {
        let only = GlyphRemapper::new_from_glyphs(&[glyph.to_u32() as u16]);
        face.table_data(Tag::new(b"COLR")).is_none()
            && subsetter::subset(bytes, index, &only).is_ok()
    })
}

impl Font {
    /// It must be built in, or have passed `can_set`.
    pub fn new(name: String, bytes: Cow<'static, [u8]>, index: u32) -> Self {
        let face = face_of(&bytes, index);
        let units = face.metrics(Size::unscaled(), LocationRef::default()).units_per_em;
        Self {
            name,
            missing: BTreeSet::new(),
            shaper: ShaperData::new(&face),
            scale: EM / f32::from(units.max(1)),
            bytes,
            index,
            used: GlyphRemapper::new(),
            meanings: BTreeMap::new(),
        }
    }

    fn face(&self) -> FontRef<'_> {
        face_of(&self.bytes, self.index)
    }

    pub fn has(&self, letter: char) -> bool {
        self.face().charmap().map(letter).is_some()
    }

    /// From left to right, whichever way the text runs.
    pub fn shaped<'a>(&self, text: &'a str, direction: Direction) -> Vec<Glyph<'a>> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let shaped = self.shaper.shaper(&self.face()).build().shape(buffer, ShapeOptions::new());
        let mut starts: BTreeMap<usize, bool> =
            shaped.glyph_infos().iter().map(|info| (info.cluster as usize, false)).collect();
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        Vec::from_iter(glyphs.map(|(info, place)| {
            let start = info.cluster as usize;
            let end = starts.range(start + 1..).next().map_or(text.len(), |(&end, _)| end);
            // Of several glyphs for the same letters, only the first stands for them.
            let is_repeat = starts.insert(start, true) == Some(true);
            Glyph {
                id: info.glyph_id as u16,
                letters: if is_repeat { "" } else { &text[start..end] },
                advance: place.x_advance as f32 * self.scale,
                offset: [place.x_offset, place.y_offset].map(|it| it as f32 * self.scale),
            }
        }))
    }

    /// How far a reader of the file moves on after a glyph.
    fn plain_advance(&self, glyph: u16) -> f32 {
        let metrics = self.face().glyph_metrics(Size::unscaled(), LocationRef::default());
        metrics.advance_width(GlyphId::from(glyph)).unwrap_or(0.0) * self.scale
    }

    /// Writes glyphs at a place, and moves that on.
    pub fn show(&mut self, glyphs: Vec<Glyph>, size: f32, at: &mut [f32; 2], page: &mut Content) {
        page.begin_text().set_font(Name(self.name.as_bytes()), size);
        for Glyph { id, letters, advance, offset } in glyphs {
            let number = self.used.remap(id);
            if id == 0 {
                self.missing.extend(letters.chars());
            } else if !letters.is_empty() {
                self.meanings.entry(number).or_insert_with(|| letters.to_owned());
            }
            let [right, up] = offset.map(|it| it * size / EM);
            page.set_text_matrix([1.0, 0.0, 0.0, -1.0, at[0] + right, at[1] - up]);
            page.show(Str(&number.to_be_bytes()));
            at[0] += advance * size / EM;
        }
        page.end_text();
    }

    /// Writes the font into the file, and gives its id there.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> io::Result<Ref> {
        let [font, glyphs, descriptor, meanings, file] = [(); 5].map(|()| next.bump());
        // Six capitals and a plus sign mark a font that is not whole.
        let name = format!("LIFEFO+{}", self.name);
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(meanings);
        let subset =
            subsetter::subset(&self.bytes, self.index, &self.used).map_err(io::Error::other)?;
        // Outlines are of PostScript's kind, which goes in by itself, or else of TrueType's.
        let postscript = FontRef::new(&subset).ok().and_then(|it| it.table_data(Tag::new(b"CFF ")));
        let mut cids = pdf.cid_font(glyphs);
        cids.base_font(name).system_info(GLYPHS_BY_NUMBER).font_descriptor(descriptor);
        match postscript {
            Some(_) => cids.subtype(CidFontType::Type0),
            None => cids.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
        };
        cids.widths().consecutive(0, self.used.remapped_gids().map(|it| self.plain_advance(it)));
        cids.finish();
        let metrics = self.face().metrics(Size::new(EM), LocationRef::default());
        let bounds = metrics.bounds.unwrap_or_default();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
            .italic_angle(0.0)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(0.0)
            .pair(Name(if postscript.is_some() { b"FontFile3" } else { b"FontFile2" }), file);
        let mut table = UnicodeCmap::new(Name(b"Meanings"), GLYPHS_BY_NUMBER);
        for (&number, letters) in &self.meanings {
            table.pair_with_multiple(number, letters.chars());
        }
        pdf.cmap(meanings, &table.finish());
        let packed = deflated(postscript.map_or(&subset[..], |outlines| outlines.as_bytes()))?;
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        match postscript {
            Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => stream.pair(Name(b"Length1"), subset.len() as i32),
        };
        Ok(font)
    }
}

fn face_of(bytes: &[u8], index: u32) -> FontRef<'_> {
    FontRef::from_index(bytes, index).expect("the font has been read before")
}
