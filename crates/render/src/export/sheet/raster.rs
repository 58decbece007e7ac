//! A sheet as pixels.

use super::{MARK_STRENGTH, Marks, Panel, Sheet, caption};
use crate::export::raster::ColourTable;
use crate::{Colour, Overlay, Palette, Picture, Scene, Viewport, blend};
use lifeforms_core::{Point, Rect, Tiling};

impl Sheet {
    pub fn draw(&self, panels: &[Panel]) -> Picture {
        let mut picture = Picture::new(self.size(), self.palette.background);
        let (inks, frame) = self.inks();
        for (index, panel) in panels.iter().enumerate() {
            let place = self.place(index);
            fill(&mut picture, place.grown(1), frame);
            paste(&mut picture, &self.draw_board(panel, &self.viewports[index]), place.corner());
            for (line, (text, ink)) in panel.caption.iter().zip(inks).enumerate() {
                let width = self.column_width;
                let left = place.x - (width as i64 - place.width) / 2;
                if let Some(strip) = caption::draw(text, width, ink, self.palette.background) {
                    paste(&mut picture, &strip, Point::new(left, self.caption_top(index, line)));
                }
            }
        }
        picture
    }

    fn draw_board(&self, panel: &Panel, viewport: &Viewport) -> Picture {
        let overlays = match &panel.marks {
            Marks::None => Vec::new(),
            Marks::Changes { born, dying } => {
                vec![Overlay::Born(born.clone()), Overlay::Dying(dying.clone())]
            }
            Marks::Differing(cells) => vec![Overlay::Ghost(cells.clone())],
        };
        let world = panel.world_to_draw();
        let palette = match viewport.tiling {
            // No tenth line is stronger.
            Tiling::Square => Palette { edge: self.palette.grid, ..self.palette },
            _ => self.palette,
        };
        let scene = Scene { grid_lines: self.grid_lines, overlays, ..Scene::new(&world, palette) };
        scene.draw(viewport)
    }

    /// Every colour that a comparison of these panels can have.
    pub fn colours(&self, panels: &[Panel]) -> ColourTable {
        let (inks, frame) = self.inks();
        let palette = self.palette;
        let letters = inks.map(|ink| caption::SHADES.map(|it| blend(palette.background, ink, it)));
        let marked = [palette.background, palette.alive]
            .map(|beneath| blend(beneath, palette.accent, MARK_STRENGTH));
        let walls = [false, true].map(|wraps| palette.wall(wraps));
        let own = [letters.as_flattened(), &[frame], &marked, &walls].concat();
        let rules = panels.iter().map(|panel| panel.world.rule());
        let boards: Vec<_> = rules.zip(self.viewports.iter().copied()).collect();
        ColourTable::for_cells(&own, palette, &boards)
    }
}

/// Whatever lies beyond the picture is left out.
fn fill(picture: &mut Picture, area: Rect, colour: Colour) {
    let whole = Rect::new(0, 0, picture.width as i64, picture.height as i64);
    let Some(area) = area.intersection(whole) else { return };
    for y in area.y..area.bottom() {
        let start = y as usize * picture.width + area.x as usize;
        picture.pixels[start..][..area.width as usize].fill(colour);
    }
}

fn paste(picture: &mut Picture, part: &Picture, corner: Point) {
    for (y, row) in (corner.y as usize..).zip(part.pixels.chunks_exact(part.width)) {
        let start = y * picture.width + corner.x as usize;
        picture.pixels[start..][..row.len()].copy_from_slice(row);
    }
}
