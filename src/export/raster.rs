//! PNG and GIF files. Both store each pixel as its place in a short table of colours.

use super::ExportError;
use super::storyboard::Storyboard;
use crate::format::picture::{GIF_EXTENSION, PNG_CHUNK};
use crate::geometry::{Point, Rect};
use crate::job::Cancel;
use crate::render::{Colour, Picture};
use rustc_hash::FxHashMap;
use std::io::Write;

pub fn write_png(
    storyboard: &Storyboard,
    packed_pattern: Option<Vec<u8>>,
    output: &mut dyn Write,
) -> Result<(), ExportError> {
    let colours = ColourTable::new(storyboard);
    let [width, height] = storyboard.size();
    let mut encoder = png::Encoder::new(output, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours.list.as_flattened());
    let mut writer = encoder.write_header()?;
    if let Some(packed) = packed_pattern {
        writer.write_chunk(png::chunk::ChunkType(PNG_CHUNK), &packed)?;
    }
    writer.write_image_data(&colours.places(&storyboard.draw(&storyboard.first, 0)))?;
    Ok(writer.finish()?)
}

pub fn write_gif(
    storyboard: &Storyboard,
    packed_pattern: Option<Vec<u8>>,
    cancel: &Cancel,
    progress: &dyn Fn(f32),
    output: &mut dyn Write,
) -> Result<(), ExportError> {
    let colours = ColourTable::new(storyboard);
    let [width, height] = storyboard.size();
    let mut encoder =
        gif::Encoder::new(output, width as u16, height as u16, colours.list.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    if let Some(packed) = packed_pattern {
        let (label, name) = GIF_EXTENSION;
        encoder.write_raw_extension(gif::AnyExtension(label), &[name, &packed])?;
    }
    // In hundredths of a second. A short loop would flicker at the pace that suits a long one.
    let delay = storyboard.period().map_or(0, |period| 75 / period).clamp(7, 35) as u16;
    let mut shown: Option<Vec<u8>> = None;
    for (frame, world) in (0..).zip(storyboard.worlds(cancel)) {
        progress(frame as f32 / storyboard.frames as f32);
        let pixels = colours.places(&storyboard.draw(&world?, frame));
        let whole = Rect::new(0, 0, width as i64, height as i64);
        let (patch, buffer) = match &shown {
            Some(shown) => changes(shown, &pixels, width, colours.spare()),
            None => (whole, pixels.clone()),
        };
        encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: shown.is_some().then(|| colours.spare()),
            left: patch.x as u16,
            top: patch.y as u16,
            width: patch.width as u16,
            height: patch.height as u16,
            buffer: buffer.into(),
            ..gif::Frame::default()
        })?;
        shown = Some(pixels);
    }
    encoder.into_inner()?;
    Ok(())
}

/// The area to repaint and its pixels. Those that stay the same are left clear, which packs well.
fn changes(before: &[u8], after: &[u8], width: usize, clear: u8) -> (Rect, Vec<u8>) {
    let area = changed_area(before, after, width);
    let indices = area.points().map(|point| point.y as usize * width + point.x as usize);
    (area, indices.map(|at| if before[at] == after[at] { clear } else { after[at] }).collect())
}

/// A frame cannot be empty, so this is always at least a pixel.
fn changed_area(before: &[u8], after: &[u8], width: usize) -> Rect {
    let rows = (0..).zip(before.chunks_exact(width).zip(after.chunks_exact(width)));
    let changes = rows.filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
        let differs = |&x: &usize| old[x] != new[x];
        let (first, last) = ((0..width).find(differs)?, (0..width).rfind(differs)?);
        Some(Rect::spanning(Point::new(first as i64, y), Point::new(last as i64, y)))
    });
    changes.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1))
}

/// Every colour that a storyboard's frames can have.
struct ColourTable {
    list: Vec<Colour>,
    place_of: FxHashMap<Colour, u8>,
}

impl ColourTable {
    fn new(storyboard: &Storyboard) -> Self {
        let palette = storyboard.palette;
        let rule = storyboard.first.rule;
        let shades = (1..=u8::MAX).filter_map(|value| match storyboard.cell_size {
            ..1.0 => Some(palette.density(value)),
            _ => (u16::from(value) < rule.states()).then(|| palette.state(value, rule)),
        });
        let mut list = vec![palette.background, palette.grid];
        list.extend(shades);
        list.dedup();
        list.truncate(255);
        let place_of = list.iter().copied().zip(0..u8::MAX).collect();
        list.push(palette.background);
        Self { list, place_of }
    }

    /// A place that no pixel has.
    fn spare(&self) -> u8 {
        (self.list.len() - 1) as u8
    }

    /// Only the faintest of 256 states can lack a place, and it takes its neighbour's.
    fn places(&self, picture: &Picture) -> Vec<u8> {
        let last = self.spare() - 1;
        let mut places = Vec::with_capacity(picture.pixels.len());
        for run in picture.pixels.chunk_by(PartialEq::eq) {
            let place = self.place_of.get(&run[0]).copied().unwrap_or(last);
            places.resize(places.len() + run.len(), place);
        }
        places
    }
}
