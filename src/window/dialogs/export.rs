//! The export dialog.

use super::modal;
use super::path::{self, Purpose};
use crate::export::{PictureKind, Preview, Request};
use crate::message::{Message, message};
use crate::window::language::told;
use crate::window::models::image_of;
use crate::window::phrases::{joined, number};
use crate::window::shell::{Answer, Shell};
use crate::window::ui::{DialogKind, Dialogs, Export, Words};
use crate::window::widgets::dropdown::plain_items;
use crate::workbench::commands::selection;
use crate::workbench::{Workbench, table_span};
use slint::{ComponentHandle, Image, SharedString};
use std::rc::Rc;

/// A cell's side in pixels. `None` leaves it to the export.
const CELL_SIZES: [Option<u32>; 7] = [None, Some(1), Some(2), Some(4), Some(8), Some(16), Some(32)];

/// The room for the preview, in logical pixels.
const PREVIEW_SIZE: [f32; 2] = [464.0, 244.0];

#[derive(Clone, Copy)]
enum Output {
    Picture(PictureKind),
    Table,
}

impl Output {
    const ALL: [Self; 4] = [
        Self::Picture(PictureKind::Png),
        Self::Picture(PictureKind::Gif),
        Self::Picture(PictureKind::Svg),
        Self::Table,
    ];

    fn name(self) -> Message {
        match self {
            Self::Picture(PictureKind::Png) => message!("Picture (PNG)"),
            Self::Picture(PictureKind::Gif) => message!("Animation (GIF)"),
            Self::Picture(PictureKind::Svg) => message!("Drawing (SVG)"),
            Self::Table => message!("Population by generation (CSV)"),
        }
    }
}

pub fn connect(shell: &Shell) {
    let app = shell.app();
    let (fields, words) = (app.global::<Export>(), app.global::<Words>());
    fields.set_kinds(plain_items(Output::ALL.map(|output| told(&output.name()))));
    fields.set_cell_sizes(plain_items(CELL_SIZES.map(|size| match size {
        Some(pixels) => words.invoke_pixels_a_cell(pixels as i32),
        None => words.invoke_best_size(),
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
    shell.act_on_board(|board| board.playback.stop());
    let app = shell.app();
    let fields = app.global::<Export>();
    let is_selection = shell.workbench().board.editor.selection.is_some();
    // A gun's stream can be a million cells long, and the user is looking at the gun.
    let can_keep_to_view =
        !is_selection && selection::view_within_pattern(&shell.workbench().board).is_some();
    fields.set_grid_lines(shell.workbench().settings.grid_lines);
    fields.set_is_selection(is_selection);
    fields.set_can_keep_to_view(can_keep_to_view);
    fields.set_keeps_to_view(can_keep_to_view);
    modal::open(shell, DialogKind::Export, |shell| read(shell));
}

fn cancel_preview(shell: &Shell) {
    shell.change(|workbench| {
        workbench.previewer.cancel();
    });
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let app = shell.app();
    let fields = app.global::<Export>();
    let output = Output::ALL.get(fields.get_kind() as usize).copied().unwrap_or(Output::Table);
    fields.set_is_picture(matches!(output, Output::Picture(_)));
    fields.set_preview(Image::default());
    match output {
        Output::Picture(kind) => read_picture(shell, kind),
        Output::Table => Ok(read_table(shell)),
    }
}

fn read_table(shell: &Shell) -> Answer {
    cancel_preview(shell);
    let workbench = shell.workbench();
    let (first, last) = table_span(workbench.board.timeline(), &workbench.settings);
    let remark = shell.app().global::<Words>().invoke_table_span(number(first), number(last));
    let write = Rc::new(|workbench: &mut Workbench, path| {
        workbench.saves.export_table(path, workbench.board.timeline(), &workbench.settings);
    });
    ask_for_path(remark, Purpose::Export { extension: "csv", write })
}

fn read_picture(shell: &Shell, kind: PictureKind) -> Result<Answer, SharedString> {
    let app = shell.app();
    let (fields, words) = (app.global::<Export>(), app.global::<Words>());
    let request = request(shell, kind);
    let room = PREVIEW_SIZE.map(|side| (side * app.window().scale_factor()) as usize);
    let remark = shell.change(|workbench| match workbench.previewer.preview(&request) {
        None => Ok(words.invoke_preparing()),
        Some(Err(cause)) => Err(modal::refusal(cause)),
        Some(Ok(preview)) => {
            fields.set_preview(image_of(&preview.picture.shrunk_within(room)));
            Ok(describe(&words, preview, kind))
        }
    })?;
    let write = Rc::new(move |workbench: &mut Workbench, path| {
        workbench.saves.export_picture(path, request.clone());
    });
    Ok(ask_for_path(remark, Purpose::Export { extension: kind.extension(), write }))
}

fn request(shell: &Shell, kind: PictureKind) -> Request {
    let (app, workbench) = (shell.app(), shell.workbench());
    let fields = app.global::<Export>();
    let view = if fields.get_keeps_to_view() {
        selection::view_within_pattern(&workbench.board)
    } else {
        None
    };
    Request {
        document: selection::excerpt(&workbench.board, workbench.board.editor.selection.or(view)),
        kind,
        palette: shell.palette(),
        grid_lines: fields.get_grid_lines(),
        cell_size: CELL_SIZES.get(fields.get_cell_size() as usize).copied().flatten(),
        generations: None,
    }
}

fn describe(words: &Words, preview: &Preview, kind: PictureKind) -> SharedString {
    let (width, height) = (preview.picture.width as u64, preview.picture.height as u64);
    let mut sentences = vec![words.invoke_picture_size(number(width), number(height))];
    if kind == PictureKind::Gif {
        sentences.push(words.invoke_picture_frames(preview.frames as i32));
    }
    if kind != PictureKind::Svg {
        sentences.push(words.invoke_picture_holds_pattern());
    }
    joined(sentences, " ")
}

fn ask_for_path(remark: SharedString, purpose: Purpose) -> Answer {
    Answer { remark, on_accept: Box::new(|shell| path::choose(shell, purpose)) }
}
