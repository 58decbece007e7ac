//! A request worked out as far as it can be without drawing, whatever its layout.

use super::raster::{Animation, ColourTable};
use super::sheet::{self, Comparison, Panel, Sheet};
use super::storyboard::{FRAMES_WITHOUT_LOOP, MIN_DELAY, Storyboard};
use super::{ExportError, Layout, MAX_FRAMES, PictureKind, Request, svg};
use crate::Picture;
use lifeforms_core::{Cancel, Message};
use lifeforms_format::Document;
use std::io::{self, Write};

type Pictures<'a> = Box<dyn Iterator<Item = Result<Picture, ExportError>> + 'a>;

pub struct Plan<'a> {
    pub frames: u64,
    pub warning: Option<Message>,
    content: Content<'a>,
}

enum Content<'a> {
    Single(Storyboard),
    Sheet {
        sheet: Sheet,
        /// Those of the first frame.
        panels: Vec<Panel>,
        /// Where later frames come from. A filmstrip has none.
        comparison: Option<&'a Comparison>,
    },
}

impl<'a> Plan<'a> {
    pub fn new(request: &'a Request, cancel: &Cancel) -> Result<Self, ExportError> {
        let is_gif = request.kind == PictureKind::Gif;
        if is_gif && request.generations.is_some_and(|it| !(1..=MAX_FRAMES).contains(&it)) {
            return Err(ExportError::FrameCount);
        }
        let plan = match &request.layout {
            Layout::Single | Layout::Reveal => {
                let storyboard = Storyboard::new(request, cancel)?;
                let warning = storyboard.warning.clone();
                Self { frames: storyboard.frames, warning, content: Content::Single(storyboard) }
            }
            Layout::Filmstrip(filmstrip) => {
                let (sheet, panels, warning) = filmstrip.lay_out(request, cancel)?;
                let content = Content::Sheet { sheet, panels, comparison: None };
                Self { frames: 1, warning, content }
            }
            Layout::Comparison(comparison) => {
                let frames =
                    if is_gif { request.generations.unwrap_or(FRAMES_WITHOUT_LOOP) } else { 1 };
                let sheet = comparison.sheet(request, frames)?;
                let panels = comparison.panels(&comparison.worlds);
                let content = Content::Sheet { sheet, panels, comparison: Some(comparison) };
                Self { frames, warning: None, content }
            }
        };
        if let (PictureKind::Svg, Content::Sheet { sheet, panels, .. }) =
            (request.kind, &plan.content)
        {
            sheet.check_svg(panels)?;
        }
        Ok(plan)
    }

    pub fn first_picture(&self) -> Picture {
        match &self.content {
            Content::Single(storyboard) => storyboard.draw(&storyboard.first, 0),
            Content::Sheet { sheet, panels, .. } => sheet.draw(panels),
        }
    }

    /// Every frame in turn.
    pub fn pictures(&'a self, cancel: &'a Cancel) -> Pictures<'a> {
        match &self.content {
            Content::Single(storyboard) => {
                let worlds = (0..).zip(storyboard.worlds(cancel));
                Box::new(worlds.map(|(frame, world)| Ok(storyboard.draw(&world?, frame))))
            }
            Content::Sheet { sheet, comparison: Some(comparison), .. } => {
                let frames = comparison.frames(self.frames, cancel);
                Box::new(frames.map(|panels| Ok(sheet.draw(&panels?))))
            }
            Content::Sheet { .. } => Box::new(std::iter::once(Ok(self.first_picture()))),
        }
    }

    pub fn animation(&self) -> Animation {
        match &self.content {
            Content::Single(storyboard) => {
                let viewport = storyboard.viewport();
                let boards = [(storyboard.first.rule(), viewport)];
                let colours = ColourTable::for_cells(&[], storyboard.palette, &boards);
                let delays = (0..self.frames).map(|frame| storyboard.delay(frame)).collect();
                Animation { size: viewport.physical_size(), colours, delays }
            }
            Content::Sheet { sheet, panels, .. } => {
                let delays = vec![MIN_DELAY; self.frames as usize];
                Animation { size: sheet.size(), colours: sheet.colours(panels), delays }
            }
        }
    }

    /// What the first frame's lettering says.
    pub fn captions(&self) -> String {
        match &self.content {
            Content::Single(_) => String::new(),
            Content::Sheet { panels, .. } => sheet::captions(panels),
        }
    }

    pub fn write_svg(&self, document: &Document, output: &mut dyn Write) -> io::Result<()> {
        match &self.content {
            Content::Single(storyboard) => svg::write(storyboard, document, output),
            Content::Sheet { sheet, panels, .. } => sheet.write_svg(panels, document, output),
        }
    }
}
