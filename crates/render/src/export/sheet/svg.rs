//! A sheet as SVG, in which the captions are text.

use super::caption::{BASELINE, FONT_SIZE};
use super::legend::sample_viewport;
use super::{MARK_STRENGTH, Panel, Sheet};
use crate::export::svg::{self, Board, Icons, Output, escaped, hex};
use crate::{Colour, Overlay};
use lifeforms_core::{Pattern, Point, Rect};
use lifeforms_format::Document;
use std::io;

impl Sheet {
    pub fn write_svg(
        &self,
        panels: &[Panel],
        document: &Document,
        output: Output,
    ) -> io::Result<()> {
        let (inks, frame) = self.inks();
        svg::begin(self.size(), document, self.palette.background, output)?;
        let mut icons = Icons::default();
        let mut write_board = |panel: &Panel, viewport, place: Rect, number, output: Output| {
            svg::fill(output, frame, [place.grown(1)])?;
            svg::fill(output, self.palette.background, [place])?;
            writeln!(output, r#"<g transform="translate({} {})">"#, place.x, place.y)?;
            let board =
                Board { viewport, palette: self.palette, grid_lines: self.grid_lines, number };
            board.write(&panel.world_to_draw(), &mut icons, output)?;
            for marks in &panel.marks {
                board.write_smoothly(output, |output| write_marks(marks, &board, output))?;
            }
            writeln!(output, "</g>")
        };
        for (index, panel) in panels.iter().enumerate() {
            let place = self.place(index);
            write_board(panel, self.viewports[index], place, index, output)?;
            for (line, (text, ink)) in panel.caption.iter().zip(inks).enumerate() {
                let top = Point::new(place.centre().x, self.caption_top(index, line));
                write_text(text, top, "middle", ink, output)?;
            }
        }
        for (index, line) in self.legend.iter().enumerate() {
            let (place, words) = self.legend_place(index);
            write_board(&line.sample, sample_viewport(), place, panels.len() + index, output)?;
            write_text(&line.meaning, words, "start", inks[0], output)?;
        }
        writeln!(output, "</svg>")
    }
}

/// `anchor` says which part of the line's top edge lies at `top`.
fn write_text(text: &str, top: Point, anchor: &str, ink: Colour, output: Output) -> io::Result<()> {
    writeln!(
        output,
        r#"<text x="{}" y="{}" fill="{}" font-family="DejaVu Sans, sans-serif" font-size="{FONT_SIZE}" text-anchor="{anchor}">{}</text>"#,
        top.x,
        top.y + BASELINE as i64,
        hex(ink),
        escaped(text)
    )
}

fn write_marks(marks: &Overlay, board: &Board, output: Output) -> io::Result<()> {
    let shown = |cells: &Pattern| cells.cropped(board.viewport.visible()).points().into_iter();
    let middle = |cell| board.circle_in(cell).0;
    let (_, radius) = board.circle_in(board.viewport.visible().corner());
    // In tenths of a pixel, which keeps the numbers short.
    let reach = (radius * 5.6).round() / 10.0;
    match marks {
        Overlay::Ghost(cells) => {
            writeln!(output, r#"<g fill-opacity="{MARK_STRENGTH}">"#)?;
            board.fill_cells(output, board.palette.accent, shown(cells))?;
            writeln!(output, "</g>")
        }
        Overlay::Born(cells) => shown(cells).map(middle).try_for_each(|[x, y]| {
            let fill = hex(board.palette.born);
            writeln!(
                output,
                r#"<circle cx="{x}" cy="{y}" r="{reach}" stroke="none" fill="{fill}"/>"#
            )
        }),
        Overlay::Dying(cells) => {
            let (colour, width, span) = (hex(board.palette.dying), reach / 2.0, 2.0 * reach);
            write!(output, r#"<path fill="none" stroke="{colour}" stroke-width="{width:.1}" d=""#)?;
            for [x, y] in shown(cells).map(middle) {
                let (left, top) = (x - reach, y - reach);
                write!(output, "M{left:.1} {top:.1}l{span} {span}m0 -{span}l-{span} {span}")?;
            }
            writeln!(output, r#""/>"#)
        }
        _ => Ok(()),
    }
}
