//! Several captioned boards in one picture, all showing the same cells: a filmstrip, or a comparison.

mod caption;
mod comparison;
mod filmstrip;
mod legend;
mod svg;

pub use comparison::Comparison;
pub use filmstrip::{Filmstrip, MAX_STRIP_STEPS};

use super::error::{MAX_PICTURE_SIDE, MAX_PIXELS, check_size, check_svg};
use super::raster::ColourTable;
use super::storyboard::longer_side;
use super::{ExportError, PictureKind, Request};
use crate::{Colour, Overlay, Palette, Picture, Scene, Viewport, blend, cell_size_within, upright};
use caption::Captions;
use legend::{LegendLine, SAMPLE_GAP, SAMPLE_SIDE, legend_of, sample_viewport};
use lifeforms_core::{Message, Point, Rect, Tiling, World, message};

/// The side that a panel has by default, in pixels, and may grow to so that its cells stay visible.
const DEFAULT_PANEL_SIDE: f64 = 400.0;
const MAX_PANEL_SIDE: f64 = 1024.0;
const MAX_DEFAULT_CELL_SIZE: f64 = 24.0;
/// Pixels around and between the panels, and between a panel and its caption.
const GAP: usize = 20;
const CAPTION_GAP: usize = 6;
/// How strongly a differing cell is tinted, as on the board.
const MARK_STRENGTH: f32 = 0.65;

/// One board of a sheet.
pub struct Panel {
    pub world: World,
    /// The second line is fainter.
    pub caption: [String; 2],
    /// Explain's dots and crosses, or a ghost on the cells that differ.
    pub marks: Vec<Overlay>,
}

impl Panel {
    /// Among squares, the panel's frame stands in for the world's edge.
    fn world_to_draw(&self) -> World {
        match self.world.rule().definition().tiling() {
            Tiling::Square => self.world.in_plane(),
            _ => self.world.clone(),
        }
    }
}

/// An area as an upright box, with room for the wall that hexagons and triangles may have round it.
fn frame_round(tiling: Tiling, area: Rect) -> Rect {
    upright(tiling, area).grown(i64::from(tiling != Tiling::Square))
}

/// Where the panels go, and how they look.
pub struct Sheet {
    /// One for each panel. They differ only if the panels' tilings do.
    viewports: Vec<Viewport>,
    palette: Palette,
    grid_lines: bool,
    columns: usize,
    rows: usize,
    /// A panel's width, or its caption's if that is more.
    column_width: usize,
    /// That of the highest board.
    board_height: usize,
    legend: Vec<LegendLine>,
    captions: Captions,
}

impl Sheet {
    /// Lays out panels in so many columns, or in fewer if those would be too wide.
    ///
    /// `frame` gives the upright box that is shown in a tiling.
    fn new(
        request: &Request,
        frame: impl Fn(Tiling) -> Rect,
        panels: &[Panel],
        columns: usize,
    ) -> Result<Self, ExportError> {
        let tilings = panels.iter().map(|panel| panel.world.rule().definition().tiling());
        let frames: Vec<_> = tilings.map(|tiling| (tiling, frame(tiling))).collect();
        let sides = frames.iter().map(|&(tiling, area)| longer_side(tiling, area));
        let cell_size = match request.cell_size {
            Some(asked) => f64::from(asked.max(1)),
            None => default_cell_size(sides.fold(1.0, f64::max), panels.len()),
        };
        let viewport = |(tiling, area)| Viewport::of_upright(tiling, area, cell_size);
        let viewports: Vec<_> = frames.into_iter().map(viewport).collect();
        let [width, height] =
            [0, 1].map(|axis| viewports.iter().map(|it| it.size[axis]).fold(1.0, f64::max));
        check_size([width as u128, height as u128])?;
        let captions = Captions::new(request.lettering.find_font);
        let lines = panels.iter().flat_map(|panel| &panel.caption);
        let caption_width = lines.map(|line| captions.width(line)).max().unwrap_or(0);
        let column_width = caption_width.max(width.ceil() as usize);
        let max_columns = (MAX_PICTURE_SIDE as usize - GAP) / (column_width + GAP);
        let columns = columns.min(panels.len()).min(max_columns).max(1);
        let palette = request.palette;
        let sheet = Self {
            viewports,
            palette: Palette { outside: palette.background, ..palette },
            grid_lines: request.grid_lines,
            columns,
            rows: panels.len().div_ceil(columns),
            column_width,
            board_height: height as usize,
            legend: legend_of(&panels[0], cell_size, &request.lettering),
            captions,
        };
        check_size(sheet.size().map(|side| side as u128))?;
        if request.kind == PictureKind::Svg {
            let boards = panels.iter().zip(&sheet.viewports);
            let shown = boards.map(|(panel, view)| panel.world.pattern().cropped(view.visible()));
            check_svg(shown.map(|cells| cells.population()).sum(), cell_size)?;
        }
        Ok(sheet)
    }

    /// What the user should know if a caption has boxes in it. An SVG is lettered by its viewer.
    pub fn missing_letters(&self, panels: &[Panel], kind: PictureKind) -> Option<Message> {
        let mut lines = panels.iter().flat_map(|panel| &panel.caption);
        (kind != PictureKind::Svg && lines.any(|line| self.captions.lacks_letters(line)))
            .then(|| message!("a caption has letters that are in no font, and show as boxes"))
    }

    fn cell_size(&self) -> f64 {
        self.viewports[0].cell_size()
    }

    fn row_height(&self) -> usize {
        self.board_height + CAPTION_GAP + 2 * caption::LINE_HEIGHT
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        let widths = self.legend.iter().map(|line| self.captions.width(&line.meaning));
        let legend_width = widths.max().map_or(0, |words| SAMPLE_SIDE + SAMPLE_GAP + words + GAP);
        let legend_height = match self.legend.len() {
            0 => 0,
            lines => lines * caption::LINE_HEIGHT + GAP,
        };
        [
            GAP + (self.columns * (self.column_width + GAP)).max(legend_width),
            self.panels_height() + legend_height,
        ]
    }

    fn panels_height(&self) -> usize {
        GAP + self.rows * (self.row_height() + GAP)
    }

    /// The pixels of a legend's sample, and the top-left corner of the words beside it.
    fn legend_place(&self, line: usize) -> (Rect, Point) {
        let top = (self.panels_height() + line * caption::LINE_HEIGHT) as i64;
        let sample = Rect::square(Point::new(GAP as i64, top + 1), SAMPLE_SIDE as i64);
        (sample, Point::new(sample.right() + SAMPLE_GAP as i64, top))
    }

    /// The pixels of a panel's board.
    fn place(&self, index: usize) -> Rect {
        let [width, height] = self.viewports[index].physical_size();
        let indent = (self.column_width - width) / 2;
        let x = GAP + index % self.columns * (self.column_width + GAP) + indent;
        let y = GAP + index / self.columns * (self.row_height() + GAP) + self.board_height - height;
        Rect::new(x as i64, y as i64, width as i64, height as i64)
    }

    /// The top of one line of a panel's caption.
    fn caption_top(&self, index: usize, line: usize) -> i64 {
        self.place(index).bottom() + (CAPTION_GAP + line * caption::LINE_HEIGHT) as i64
    }

    /// The colours of a caption's two lines, and of a panel's frame.
    fn inks(&self) -> ([Colour; 2], Colour) {
        let background = self.palette.background;
        let contrast = if background[1] < 128 { [255; 3] } else { [0; 3] };
        let ink = |strength| blend(background, contrast, strength);
        ([ink(0.88), ink(0.6)], ink(0.3))
    }

    pub fn draw(&self, panels: &[Panel]) -> Picture {
        let mut picture = Picture::new(self.size(), self.palette.background);
        let (inks, _) = self.inks();
        for (index, panel) in panels.iter().enumerate() {
            let place = self.place(index);
            self.draw_board(panel, &self.viewports[index], place, &mut picture);
            for (line, (text, ink)) in panel.caption.iter().zip(inks).enumerate() {
                let strip =
                    self.captions.draw(text, self.column_width, ink, self.palette.background);
                let left = place.x - (strip.width as i64 - place.width) / 2;
                picture.paste(Point::new(left, self.caption_top(index, line)), &strip);
            }
        }
        for (index, LegendLine { sample, meaning }) in self.legend.iter().enumerate() {
            let (place, words) = self.legend_place(index);
            self.draw_board(sample, &sample_viewport(), place, &mut picture);
            let width = self.captions.width(meaning) + SAMPLE_GAP;
            let strip = self.captions.draw(meaning, width, inks[0], self.palette.background);
            picture.paste(words - Point::new(SAMPLE_GAP as i64 / 2, 0), &strip);
        }
        picture
    }

    /// Draws a board, and a frame round it.
    fn draw_board(&self, panel: &Panel, viewport: &Viewport, place: Rect, picture: &mut Picture) {
        let framed = [place.width, place.height].map(|side| side as usize + 2);
        picture.paste(place.grown(1).corner(), &Picture::new(framed, self.inks().1));
        let overlays = panel.marks.clone();
        let world = panel.world_to_draw();
        let palette = match viewport.tiling {
            // No tenth line is stronger.
            Tiling::Square => Palette { edge: self.palette.grid, ..self.palette },
            _ => self.palette,
        };
        let scene = Scene { grid_lines: self.grid_lines, overlays, ..Scene::new(&world, palette) };
        picture.paste(place.corner(), &scene.draw(viewport));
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

/// `side` is a panel's longer side, in cells.
fn default_cell_size(side: f64, panels: usize) -> f64 {
    // Half of the pixels are left for the gaps and the captions.
    let affordable = (MAX_PIXELS as f64 / 2.0 / panels as f64).sqrt();
    let preferred = (DEFAULT_PANEL_SIDE / side).clamp(2.0, MAX_DEFAULT_CELL_SIZE);
    cell_size_within(preferred.min(MAX_PANEL_SIDE.min(affordable) / side))
}

/// Every caption, for a picture to carry as text.
pub fn captions(panels: &[Panel]) -> String {
    let lines: Vec<String> = panels.iter().map(|panel| panel.caption.join(": ")).collect();
    lines.join("\n")
}
