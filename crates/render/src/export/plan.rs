//! A request worked out as far as it can be without drawing, whatever its layout.

use super::raster::{self, ColourTable};
use super::sheet::{self, Panel, Sheet};
use super::storyboard::{MIN_DELAY, Storyboard};
use super::{ExportError, Layout, MAX_FRAMES, MAX_SPEED, PictureKind, Preview, Request, svg};
use crate::Picture;
use lifeforms_core::{Cancel, Message, Stop, Worded, message};
use std::io::Write;
use std::time::Duration;

/// How long a GIF that is no loop rests on its first and its last frame, so that a name can be read.
const REST: u16 = 100;

/// A GIF counts time in hundredths of a second.
pub fn duration_of(hundredths: u64) -> Duration {
    Duration::from_millis(10 * hundredths)
}

pub struct Plan<'a> {
    request: &'a Request,
    pub frames: u64,
    step: u64,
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
        if is_gif && request.speed.is_some_and(|it| !(1..=MAX_SPEED).contains(&it)) {
            let refusal = message!("a GIF can show from 1 to {0} frames a second", MAX_SPEED);
            return Err(refusal.into());
        }
        if is_gif && request.step == Some(0) {
            return Err(message!("a GIF's frames must be at least 1 generation apart").into());
        }
        let mut step = request.step.unwrap_or(1);
        let (frames, warning, content) = match &request.layout {
            Layout::Single | Layout::Reveal => {
                let storyboard = Storyboard::new(request, cancel)?;
                step = storyboard.step;
                (storyboard.frames, storyboard.warning.clone(), Content::Single(storyboard))
            }
            Layout::Filmstrip(filmstrip) => {
                let (sheet, panels, warning) = filmstrip.lay_out(request, cancel)?;
                (1, warning, Content::Sheet(sheet, panels))
            }
            Layout::Comparison(comparison) => {
                let length = request.generations.unwrap_or(request.generations_without_loop);
                let frames = if is_gif { length } else { 1 };
                let sheet = comparison.sheet(request, frames, step)?;
                let panels = comparison.panels(&comparison.worlds, &request.lettering);
                (
                    frames,
                    sheet.missing_letters(&panels, request.kind),
                    Content::Sheet(sheet, panels),
                )
            }
        };
        Ok(Self { request, frames, step, warning, content })
    }

    pub fn first_picture(&self) -> Picture {
        match &self.content {
            Content::Single(storyboard) => storyboard.draw(&storyboard.first, 0),
            Content::Sheet(sheet, panels) => sheet.draw(panels),
        }
    }

    pub fn preview(&self, picture: Picture) -> Preview {
        let duration = duration_of((0..self.frames).map(|it| u64::from(self.delay(it))).sum());
        Preview {
            picture,
            frames: self.frames,
            step: self.step,
            duration,
            warning: self.warning.clone(),
        }
    }

    /// How long a frame is shown, in hundredths of a second.
    fn delay(&self, frame: u64) -> u16 {
        let is_last = frame + 1 == self.frames;
        let is_reveal = self.request.layout == Layout::Reveal;
        let period = match &self.content {
            Content::Single(storyboard) => storyboard.frames_in_loop(),
            Content::Sheet(..) => None,
        };
        match (self.request.speed.map(u64::from), period) {
            _ if is_reveal && is_last => 2 * REST,
            (_, None) if frame == 0 || is_last => REST,
            // What is rounded off one frame is made up for in the next.
            (Some(speed), _) => (100 * (frame + 1) / speed - 100 * frame / speed) as u16,
            _ if is_reveal => (400 / self.frames).clamp(10, 30) as u16,
            // A short loop would flicker at the pace that suits a long one.
            (None, Some(period)) => ((75 / period) as u16).clamp(MIN_DELAY, 35),
            (None, None) => MIN_DELAY,
        }
    }

    /// The frames of a GIF, each with its delay.
    pub fn animation<'b>(
        &'b self,
        cancel: &'b Cancel,
    ) -> impl Iterator<Item = Result<(Picture, u16), Stop>> + 'b {
        let pictures: Box<dyn Iterator<Item = Result<Picture, Stop>>> =
            match (&self.content, &self.request.layout) {
                (Content::Single(storyboard), _) => {
                    let worlds = (0..).zip(storyboard.worlds(cancel));
                    Box::new(worlds.map(|(frame, world)| Ok(storyboard.draw(&world?, frame))))
                }
                (Content::Sheet(sheet, _), Layout::Comparison(comparison)) => Box::new(
                    comparison
                        .frames(self.request, self.step, cancel)
                        .map(|panels| Ok(sheet.draw(&panels?))),
                ),
                (Content::Sheet(..), _) => unreachable!("a filmstrip is no GIF"),
            };
        (0..self.frames).zip(pictures).map(|(frame, picture)| Ok((picture?, self.delay(frame))))
    }

    /// Gives a warning if the document has to be left out.
    pub fn write(
        &self,
        output: &mut dyn Write,
        cancel: &Cancel,
        progress: &dyn Fn(f32),
    ) -> Result<Option<Message>, ExportError> {
        let Request { document, kind, .. } = self.request;
        let captions = match &self.content {
            Content::Single(_) => String::new(),
            Content::Sheet(_, panels) => sheet::captions(panels),
        };
        match (kind, &self.content) {
            (PictureKind::Png, _) => {
                raster::write_png(self.first_picture(), Some(document), captions, output)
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
            (PictureKind::Gif, content) => {
                let (size, colours) = match content {
                    Content::Single(storyboard) => {
                        let viewport = storyboard.viewport();
                        let boards = [(storyboard.first.rule(), viewport)];
                        let colours = ColourTable::for_cells(&[], storyboard.palette, &boards);
                        (viewport.physical_size(), colours)
                    }
                    Content::Sheet(sheet, panels) => (sheet.size(), sheet.colours(panels)),
                };
                let frames = self.animation(cancel).enumerate().map(|(number, frame)| {
                    progress(number as f32 / self.frames as f32);
                    frame
                });
                raster::write_gif(size, colours, frames, document, captions, output)
            }
        }
    }
}
