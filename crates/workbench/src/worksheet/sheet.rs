//! Lays exercises out, one below another, and never across two pages.

use super::exercise::{Exercise, Figure, Side};
use crate::prelude::*;
use crate::wording;
use lifeforms_core::rule::game_sentence;
use lifeforms_core::{Language, Tiling, game_name, sentences};
use lifeforms_render::FindFont;
use lifeforms_render::pdf::{Grid, PAGE, Pages, TextStyle};
use lifeforms_render::{Colour, Palette, PaletteName, ThumbnailLook};
use std::collections::BTreeSet;

/// All lengths are in points. The foot leaves room for US Letter, which is shorter than A4.
const MARGIN: f32 = 48.0;
const WIDTH: f32 = PAGE[0] - 2.0 * MARGIN;
const FOOT: f32 = 776.0;
const GAP: f32 = 18.0;

/// Cells are from about 3 to 5.5 mm wide.
const MIN_CELL: f32 = 8.5;
const MAX_CELL: f32 = 15.5;
/// Grids stand side by side if their cells can be so wide, which is 4 mm.
const EASY_CELL: f32 = 11.5;
/// The key's grids are only looked at.
const MAX_KEY_CELL: f32 = 13.0;
/// The most that an exercise's grids take together. The longest words still fit above them.
const MAX_FIGURES_HEIGHT: f32 = 420.0;
const PICTURE_HEIGHT: f32 = 170.0;
/// Pixels to a point, in a picture.
const PICTURE_SCALE: f64 = 3.0;
const LABEL_HEIGHT: f32 = 18.0;
const WRITING_LINES: [f32; 2] = [26.0, 52.0];
/// A legend of more states than this would fill the page.
const MAX_STATES_NAMED: usize = 10;

const BLACK: Colour = [0; 3];
const GREY: Colour = [96; 3];
/// Pale enough for a pencil's mark to show on it.
const GIVEN_CELL: Colour = [165; 3];
const ADDED_CELL: Colour = [40; 3];

const TITLE: TextStyle = TextStyle { size: 19.0, is_bold: true, ink: BLACK };
const HEADING: TextStyle = TextStyle { size: 12.5, is_bold: true, ink: BLACK };
const BODY: TextStyle = TextStyle { size: 10.5, is_bold: false, ink: BLACK };
const TASK: TextStyle = TextStyle { is_bold: true, ..BODY };
const NOTE: TextStyle = TextStyle { size: 9.0, is_bold: false, ink: GREY };

pub struct Sheet<'a> {
    pages: Pages,
    language: &'a dyn Language,
    title: String,
    /// Where the next thing goes.
    y: f32,
    /// The count of the pages before the key, once that has begun.
    key_after: Option<usize>,
}

/// How large the cells of an exercise's grids can be, and whether those stand side by side.
fn arrangement(sizes_in_cells: &[[f32; 2]]) -> (f32, bool) {
    let gaps = GAP * sizes_in_cells.len().saturating_sub(1) as f32;
    let along = |axis: usize| sizes_in_cells.iter().map(move |size| size[axis]);
    let most = |axis| along(axis).fold(0.0, f32::max);
    let in_row = ((WIDTH - gaps) / along(0).sum::<f32>()).min(MAX_FIGURES_HEIGHT / most(1));
    let in_column = (WIDTH / most(0)).min((MAX_FIGURES_HEIGHT - gaps) / along(1).sum::<f32>());
    let is_row = in_row >= in_column.min(EASY_CELL);
    (if is_row { in_row } else { in_column }.min(MAX_CELL), is_row)
}

fn grid_of(area: Rect, tiling: Tiling, cell: f32) -> Grid {
    Grid { area, tiling, cell, corner: [0.0; 2] }
}

/// Whether so many grids of an area would have cells that a pencil can fill.
pub fn fits_on_paper(area: Rect, tiling: Tiling, count: usize) -> bool {
    arrangement(&vec![grid_of(area, tiling, 1.0).size(); count]).0 >= MIN_CELL
}

fn palette() -> Palette {
    PaletteName::Ink.palette(false)
}

fn line_height(style: TextStyle) -> f32 {
    style.size * 1.45
}

impl<'a> Sheet<'a> {
    pub fn new(title: &str, language: &'a dyn Language, find_font: FindFont) -> Self {
        let title = match title.trim() {
            "" => message!("Worksheet").translated(language),
            title => title.to_owned(),
        };
        let mut sheet =
            Self { pages: Pages::new(find_font), language, title, y: 0.0, key_after: None };
        sheet.begin_page();
        sheet.write_title(&sheet.title.clone());
        sheet.y += 20.0;
        for (label, left, right) in [(message!("Name"), 0.0, 0.62), (message!("Date"), 0.66, 1.0)] {
            let label = label.translated(language);
            let [left, right] = [left, right].map(|share| MARGIN + share * WIDTH);
            sheet.pages.text(&label, BODY, [left, sheet.y]);
            let start = left + sheet.pages.width_of(&label, BODY) + 6.0;
            sheet.pages.line([start, sheet.y + 2.0], [right, sheet.y + 2.0], 0.5, GREY);
        }
        sheet.y += GAP;
        sheet
    }

    pub fn begin_key(&mut self) {
        self.key_after = Some(self.pages.count());
        self.pages.turn();
        self.begin_page();
        self.write_title(&self.words(&message!("Answer key: {0}", self.title)));
        self.y += 6.0;
    }

    /// Whether a box has had to stand for a letter.
    pub fn lacks_letters(&self) -> bool {
        !self.pages.missing_letters().is_empty()
    }

    pub fn finish(self) -> std::io::Result<Vec<u8>> {
        self.pages.finish(&self.title)
    }

    fn words(&self, message: &Message) -> String {
        message.translated(self.language)
    }

    /// Every page of the key says that it is one, so that none is handed out by mistake.
    fn begin_page(&mut self) {
        let number = self.words(&match self.key_after {
            Some(before) => message!("Answer key, page {0}", self.pages.count() - before),
            None => message!("Page {0}", self.pages.count()),
        });
        let left = MARGIN + WIDTH - self.pages.width_of(&number, NOTE);
        self.pages.text(&number, NOTE, [left, MARGIN - 12.0]);
        self.y = MARGIN;
    }

    fn write_title(&mut self, title: &str) {
        for line in self.pages.wrapped(title, TITLE, WIDTH) {
            self.write_line(&line, TITLE);
        }
    }

    fn write_line(&mut self, line: &str, style: TextStyle) {
        self.pages.text_between(line, style, [MARGIN, MARGIN + WIDTH], self.y + style.size);
        self.y += line_height(style);
    }

    pub fn add(&mut self, number: usize, exercise: &Exercise, side: &Side) {
        let lines = self.lines_of(number, exercise, side);
        let (places, figures_height) = self.places_of(&side.figures);
        let writing_lines: &[f32] = if side.has_writing_lines { &WRITING_LINES } else { &[] };
        let writing_height = writing_lines.last().copied().unwrap_or(0.0);
        let words_height: f32 = lines.iter().map(|(_, style)| line_height(*style)).sum();
        if self.y + words_height + figures_height + writing_height > FOOT {
            self.pages.turn();
            self.begin_page();
        }
        for (line, style) in lines {
            self.write_line(&line, style);
        }
        for (figure, Place { corner: [x, y], size, cell }) in side.figures.iter().zip(places) {
            let corner = [MARGIN + x, self.y + y + LABEL_HEIGHT];
            self.pages.text(&self.words(&figure.label), NOTE, [corner[0], corner[1] - 5.0]);
            let tiling = figure.world.rule().definition().tiling();
            match figure.area {
                Some(area) => self.draw_grid(figure, &Grid { area, tiling, cell, corner }),
                None => self.draw_picture(&figure.world, corner, size),
            }
        }
        self.y += figures_height;
        for y in writing_lines.iter().map(|below| self.y + below) {
            self.pages.line([MARGIN, y], [MARGIN + WIDTH, y], 0.5, GREY);
        }
        self.y += writing_height + GAP;
    }

    fn lines_of(
        &self,
        number: usize,
        exercise: &Exercise,
        side: &Side,
    ) -> Vec<(String, TextStyle)> {
        let Document { name, comments, .. } = &exercise.page.document;
        let own = |text| wording::prose(text, self.language).into_owned();
        let all = |messages: &[Message]| {
            sentences(messages.to_vec()).map(|it| self.words(&it)).unwrap_or_default()
        };
        let heading = match exercise.page.stand_in_heading() {
            Some(heading) => format!("{number}. {}", self.words(&heading)),
            None if name.trim().is_empty() => self.words(&message!("Exercise {0}", number)),
            None => format!("{number}. {}", wording::name(name, comments, self.language)),
        };
        let mut paragraphs = vec![(heading, HEADING)];
        if side.shows_caption {
            paragraphs.extend([(own(comments), BODY), (all(&side.sentences), TASK)]);
            paragraphs.push((all(&game_notes(exercise)), NOTE));
        } else {
            paragraphs.push((all(&side.sentences), BODY));
        }
        if !side.hint.is_empty() {
            paragraphs.push((self.words(&message!("A hint to give: {0}", own(&side.hint))), NOTE));
        }
        let lines = paragraphs.iter().flat_map(|(text, style)| {
            self.pages.wrapped(text, *style, WIDTH).into_iter().map(|line| (line, *style))
        });
        lines.collect()
    }

    /// Where each figure goes, and how high they are together.
    fn places_of(&self, figures: &[Figure]) -> (Vec<Place>, f32) {
        let size_of = |figure: &Figure, cell| {
            Some(grid_of(figure.area?, figure.world.rule().definition().tiling(), cell).size())
        };
        let in_cells: Option<Vec<_>> = figures.iter().map(|figure| size_of(figure, 1.0)).collect();
        let (cell, is_row) = match in_cells {
            Some(sizes) => arrangement(&sizes),
            None => (MIN_CELL, figures.iter().all(|figure| figure.area.is_none())),
        };
        let cell = if self.key_after.is_some() { cell.min(MAX_KEY_CELL) } else { cell };
        let columns = if is_row { figures.len() as f32 } else { 1.0 };
        let picture = [(WIDTH + GAP) / columns - GAP, PICTURE_HEIGHT];
        let (mut places, mut corner, mut height) = (Vec::new(), [0.0; 2], 0.0f32);
        for figure in figures {
            let size = size_of(figure, cell).unwrap_or(picture);
            places.push(Place { corner, size, cell });
            height = height.max(corner[1] + LABEL_HEIGHT + size[1]);
            let label_width = self.pages.width_of(&self.words(&figure.label), NOTE);
            corner = if is_row {
                [corner[0] + size[0].max(label_width) + GAP, 0.0]
            } else {
                [0.0, height]
            };
        }
        (places, height)
    }

    fn draw_grid(&mut self, figure: &Figure, grid: &Grid) {
        let rule = figure.world.rule();
        let shown = |cells: &Pattern| cells.cropped(grid.area);
        for (cell, state) in shown(figure.world.pattern()).cells() {
            let has_many_states = rule.states() > 2;
            let colour = match figure.added.state(cell) {
                0 if has_many_states => palette().state(state, rule),
                0 => GIVEN_CELL,
                _ => ADDED_CELL,
            };
            // A number can be told apart without colour, and be copied with a pencil.
            let label = if has_many_states { state.to_string() } else { String::new() };
            self.pages.fill_cell(grid, cell, colour, &label);
        }
        self.pages.grid_lines(grid);
        self.pages.frame_cells(grid, grid.area, 0.8);
        if let Some(frame) = figure.frame {
            self.pages.frame_cells(grid, frame, 2.0);
        }
        shown(&figure.dots).points().into_iter().for_each(|cell| self.pages.dot(grid, cell));
        shown(&figure.crosses).points().into_iter().for_each(|cell| self.pages.cross(grid, cell));
    }

    fn draw_picture(&mut self, world: &World, corner @ [left, top]: [f32; 2], size: [f32; 2]) {
        let look =
            ThumbnailLook { size: size.map(f64::from), scale: PICTURE_SCALE, palette: palette() };
        self.pages.picture(&look.draw(world), corner, size);
        let [right, bottom] = [left + size[0], top + size[1]];
        let round = [corner, [right, top], [right, bottom], [left, bottom], corner];
        round.windows(2).for_each(|ends| self.pages.line(ends[0], ends[1], 0.5, GREY));
    }
}

/// A figure's place, from the top-left corner of them all.
struct Place {
    corner: [f32; 2],
    size: [f32; 2],
    cell: f32,
}

/// What a pupil cannot see on paper: the game, any edges that matter, and what the numbers mean.
fn game_notes(Exercise { page, question, answer }: &Exercise) -> Vec<Message> {
    let world = &page.document.world;
    let figures = || question.figures.iter().chain(&answer.figures);
    let (rule, topology) = (world.rule(), world.topology());
    let mut notes = vec![message!("Game: {0}.", game_name(rule)), game_sentence(rule)];
    let areas = || figures().filter_map(|figure| figure.area);
    if areas().any(|area| !topology.area().encloses(area.grown(1))) {
        notes.push(match topology.wraps() {
            true => message!("The world's edges wrap round."),
            false => message!("Nothing lives beyond the world's edges."),
        });
    }
    if rule.states() > 2 && areas().next().is_some() {
        let shown =
            |it: &Figure| Some(Vec::from_iter(it.world.pattern().cropped(it.area?).cells()));
        let cells = figures().filter_map(shown).flatten();
        let mut states: BTreeSet<u8> = cells.map(|(_, state)| state).collect();
        if usize::from(rule.states()) <= MAX_STATES_NAMED {
            states.extend(1..rule.states() as u8);
        }
        let name = |state: u8| {
            message!("{0}: {1}.", u32::from(state), rule.definition().state_name(state))
        };
        notes.extend(states.into_iter().take(MAX_STATES_NAMED).map(name));
    }
    notes
}
