//! The export dialog.

use super::modal;
use super::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, Export};
use lifeforms_render::export::{Filmstrip, Layout, MAX_STRIP_STEPS, PictureKind, Preview, Request};
use lifeforms_workbench::{excerpt, table_span, view_within_pattern};
use slint::Image;

/// A cell's side in pixels. `None` leaves it to the export.
const CELL_SIZES: [Option<u32>; 7] = [None, Some(1), Some(2), Some(4), Some(8), Some(16), Some(32)];

/// The most pictures in a row of a filmstrip, which then still suits a page.
const MAX_COLUMNS: usize = 6;

/// The room for the preview, in logical pixels.
const PREVIEW_SIZE: [f32; 2] = [464.0, 244.0];

#[derive(Clone, Copy)]
enum Output {
    Picture(PictureKind),
    Filmstrip(PictureKind),
    Table,
}

impl Output {
    const ALL: [Self; 6] = [
        Self::Picture(PictureKind::Png),
        Self::Picture(PictureKind::Gif),
        Self::Picture(PictureKind::Svg),
        Self::Filmstrip(PictureKind::Png),
        Self::Filmstrip(PictureKind::Svg),
        Self::Table,
    ];
    /// How many of them, from the first, suit Compare.
    const IN_COMPARE: usize = 3;

    fn name(self) -> Message {
        match self {
            Self::Picture(PictureKind::Png) => message!("Picture (PNG)"),
            Self::Picture(PictureKind::Gif) => message!("Animation (GIF)"),
            Self::Picture(PictureKind::Svg) => message!("Drawing (SVG)"),
            Self::Filmstrip(PictureKind::Svg) => message!("Filmstrip of generations (SVG)"),
            Self::Filmstrip(_) => message!("Filmstrip of generations (PNG)"),
            Self::Table => message!("Population by generation (CSV)"),
        }
    }
}

pub fn connect(shell: &Shell) {
    let app = shell.app();
    let fields = app.global::<Export>();
    fields.set_longest_strip(MAX_STRIP_STEPS as i32);
    fields.set_cell_sizes(plain_items(CELL_SIZES.map(|size| match size {
        Some(pixels) => text!("{n} pixel a cell" | "{n} pixels a cell" % pixels),
        None => text!("Best size"),
    })));
    shell.on_change(|shell| {
        if shell.app().global::<Dialogs>().get_shown() == DialogKind::Export {
            // The preview may have come in.
            modal::check(shell);
        } else {
            cancel_preview(shell);
        }
    });
}

pub fn open(shell: &Rc<Shell>) {
    shell.run(Command::Stop);
    let app = shell.app();
    let fields = app.global::<Export>();
    let is_compare = shell.shows(Screen::Compare);
    let outputs = if is_compare { &Output::ALL[..Output::IN_COMPARE] } else { &Output::ALL };
    fields.set_kinds(plain_items(outputs.iter().map(|output| localised(&output.name()))));
    if fields.get_kind() as usize >= outputs.len() {
        fields.set_kind(0);
    }
    let is_selection = shell.workbench().board.editor.selection.is_some();
    // A gun's stream can be a million cells long, and the user is looking at the gun.
    let can_keep_to_view =
        !is_selection && !is_compare && view_within_pattern(&shell.workbench().board).is_some();
    fields.set_grid_lines(shell.workbench().settings.grid_lines);
    fields.set_is_selection(is_selection);
    fields.set_can_keep_to_view(can_keep_to_view);
    fields.set_keeps_to_view(can_keep_to_view);
    modal::open(shell, DialogKind::Export, |shell| read(shell));
}

fn cancel_preview(shell: &Shell) {
    shell.change(|workbench| {
        workbench.previewer.export.cancel();
    });
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let app = shell.app();
    let fields = app.global::<Export>();
    let output = Output::ALL.get(fields.get_kind() as usize).copied().unwrap_or(Output::Table);
    fields.set_is_picture(!matches!(output, Output::Table));
    fields.set_is_filmstrip(matches!(output, Output::Filmstrip(_)));
    fields.set_preview(Image::default());
    match output {
        Output::Picture(kind) | Output::Filmstrip(kind) => read_picture(shell, kind),
        Output::Table => Ok(read_table(shell)),
    }
}

fn read_table(shell: &Shell) -> Answer {
    cancel_preview(shell);
    let workbench = shell.workbench();
    let (first, last) = table_span(workbench.board.timeline(), workbench.pace());
    let remark = text!(
        "A table of the population from generation {0} to {1}.",
        grouped(first),
        grouped(last)
    );
    ask_for_path(remark, Purpose::ExportTable)
}

fn read_picture(shell: &Shell, kind: PictureKind) -> Result<Answer, SharedString> {
    let app = shell.app();
    let fields = app.global::<Export>();
    let request = request(shell, kind);
    let room = PREVIEW_SIZE.map(|side| (side * app.window().scale_factor()) as usize);
    let remark = shell.change(|workbench| match workbench.previewer.preview(&request) {
        None => Ok(text!("Preparing the preview…")),
        Some(Err(cause)) => Err(phrases::sentence(&cause)),
        Some(Ok(preview)) => {
            fields.set_preview(image_of(&preview.picture.shrunk_within(room)));
            Ok(describe(preview, kind))
        }
    })?;
    Ok(ask_for_path(remark, Purpose::ExportPicture { request: Box::new(request), name: None }))
}

fn request(shell: &Shell, kind: PictureKind) -> Request {
    let (app, workbench) = (shell.app(), shell.workbench());
    let fields = app.global::<Export>();
    let view =
        if fields.get_keeps_to_view() { view_within_pattern(&workbench.board) } else { None };
    let document = excerpt(&workbench.board, workbench.board.editor.selection.or(view));
    let mut request = Request {
        palette: shell.palette(),
        grid_lines: fields.get_grid_lines(),
        cell_size: CELL_SIZES.get(fields.get_cell_size() as usize).copied().flatten(),
        ..Request::new(document, kind)
    };
    if shell.shows(Screen::Compare) {
        let (comparison, frames) =
            workbench.compare.excerpt(kind == PictureKind::Gif, workbench.pace());
        request.document.world = comparison.worlds[0].clone();
        request.layout = Layout::Comparison(comparison);
        request.generations = Some(frames);
    } else if fields.get_is_filmstrip() {
        let steps = fields.get_strip_steps().unsigned_abs();
        // Rows of even length, where that can be had.
        let panels = steps as usize + 1;
        let columns = panels.div_ceil(panels.div_ceil(MAX_COLUMNS));
        let explains = fields.get_explains();
        request.layout =
            Layout::Filmstrip(Filmstrip { steps: steps.into(), columns: Some(columns), explains });
    }
    request
}

fn describe(preview: &Preview, kind: PictureKind) -> SharedString {
    let (width, height) = (preview.picture.width as u64, preview.picture.height as u64);
    let mut sentences = vec![text!("{0} × {1} pixels.", grouped(width), grouped(height))];
    if kind == PictureKind::Gif {
        sentences.push(text!("{n} frame, looping." | "{n} frames, looping." % preview.frames));
    }
    if kind != PictureKind::Svg {
        sentences.push(text!("Opening the picture brings the pattern back."));
    }
    sentences.extend(preview.warning.iter().map(sentence));
    joined(sentences, " ")
}

fn ask_for_path(remark: SharedString, purpose: Purpose) -> Answer {
    Answer { remark, on_accept: Box::new(|shell| path::choose(shell, purpose)) }
}
