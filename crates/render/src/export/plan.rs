//! A request worked out as far as it can be without drawing, whatever its layout.

use super::raster::{self, ColourTable};
use super::sheet::{self, Panel, Sheet};
use super::storyboard::{FRAMES_WITHOUT_LOOP, MIN_DELAY, Storyboard, generations};
use super::{ExportError, Layout, MAX_FRAMES, PictureKind, Request, svg};
use crate::Picture;
use lifeforms_core::{Cancel, Message, Worded, message};
use std::io::Write;

pub struct Plan<'a> {
    request: &'a Request,
    pub frames: u64,
    pub warning: Option<Message>,
    content: Content,
}

enum Content {
    Single(Storyboard),
    /// With the panels of its first frame.
    Sheet(Sheet, Vec<Panel>),
}

impl<'a> Plan<'a> {
    pub fn new(request: &'a Request, cancel: &Cancel) -> Result<Self, ExportError> {
        let is_gif = request.kind == PictureKind::Gif;
        if is_gif && request.generations.is_some_and(|it| !(1..=MAX_FRAMES).contains(&it)) {
            return Err(message!("a GIF can have from 1 to {0} frames", MAX_FRAMES).into());
        }
        let (frames, warning, content) = match &request.layout {
            Layout::Single | Layout::Reveal => {
                let storyboard = Storyboard::new(request, cancel)?;
                (storyboard.frames, storyboard.warning.clone(), Content::Single(storyboard))
            }
            Layout::Filmstrip(filmstrip) => {
                let (sheet, panels, warning) = filmstrip.lay_out(request, cancel)?;
                (1, warning, Content::Sheet(sheet, panels))
            }
            Layout::Comparison(comparison) => {
                let frames =
                    if is_gif { request.generations.unwrap_or(FRAMES_WITHOUT_LOOP) } else { 1 };
                let sheet = comparison.sheet(request, frames)?;
                (frames, None, Content::Sheet(sheet, comparison.panels(&comparison.worlds)))
            }
        };
        Ok(Self { request, frames, warning, content })
    }

    pub fn first_picture(&self) -> Picture {
        match &self.content {
            Content::Single(storyboard) => storyboard.draw(&storyboard.first, 0),
            Content::Sheet(sheet, panels) => sheet.draw(panels),
        }
    }

    /// Gives a warning if the document has to be left out.
    pub fn write(
        &self,
        output: &mut dyn Write,
        cancel: &Cancel,
        progress: &dyn Fn(f32),
    ) -> Result<Option<Message>, ExportError> {
        let Request { document, kind, layout, budget, .. } = self.request;
        let captions = match &self.content {
            Content::Single(_) => String::new(),
            Content::Sheet(_, panels) => sheet::captions(panels),
        };
        let numbers =
            (0..self.frames).inspect(|&frame| progress(frame as f32 / self.frames as f32));
        match (kind, &self.content) {
            (PictureKind::Png, _) => {
                raster::write_png(self.first_picture(), document, captions, output)
                    .map_err(|error| error.to_string().message().into())
            }
            (PictureKind::Svg, Content::Single(storyboard)) => {
                svg::write(storyboard, document, output)?;
                Ok(None)
            }
            (PictureKind::Svg, Content::Sheet(sheet, panels)) => {
                sheet.write_svg(panels, document, output)?;
                Ok(None)
            }
            (PictureKind::Gif, Content::Single(storyboard)) => {
                let viewport = storyboard.viewport();
                let boards = [(storyboard.first.rule(), viewport)];
                let colours = ColourTable::for_cells(&[], storyboard.palette, &boards);
                let frames = numbers.zip(generations(&storyboard.first, *budget, cancel));
                let frames = frames.map(|(frame, world)| {
                    Ok((storyboard.draw(&world?, frame), storyboard.delay(frame)))
                });
                raster::write_gif(
                    viewport.physical_size(),
                    colours,
                    frames,
                    document,
                    captions,
                    output,
                )
            }
            (PictureKind::Gif, Content::Sheet(sheet, panels)) => {
                let Layout::Comparison(comparison) = layout else {
                    unreachable!("a filmstrip is no GIF")
                };
                let frames = numbers.zip(comparison.frames(*budget, cancel));
                let frames = frames.map(|(_, panels)| Ok((sheet.draw(&panels?), MIN_DELAY)));
                raster::write_gif(
                    sheet.size(),
                    sheet.colours(panels),
                    frames,
                    document,
                    captions,
                    output,
                )
            }
        }
    }
}
