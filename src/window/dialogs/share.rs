//! The Share dialog.

use super::modal;
use super::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, Share, ShareTab};
use lifeforms_render::export::{MAX_FRAMES, MAX_SPEED, MAX_STRIP_STEPS, PictureKind, Request};
use lifeforms_workbench::{Medium, PreviewFrame, Subject, table_span};
use slint::Image;

/// A cell's side in pixels, and frames a second. `None` leaves it to the export.
const CELL_SIZES: [Option<u32>; 7] = [None, Some(1), Some(2), Some(4), Some(8), Some(16), Some(32)];
const SPEEDS: [Option<u32>; 7] =
    [None, Some(1), Some(2), Some(5), Some(10), Some(25), Some(MAX_SPEED)];
const MAX_STEP: i32 = 1_000_000_000;
const FORMATS: [PictureKind; 2] = [PictureKind::Png, PictureKind::Svg];

/// The room for the preview, in logical pixels.
const PREVIEW_SIZE: [f32; 2] = [332.0, 324.0];

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let fields = app.global::<Share>();
    fields.set_longest_strip(MAX_STRIP_STEPS as i32);
    fields.set_longest_animation(MAX_FRAMES as i32);
    fields.set_longest_step(MAX_STEP);
    shell.on_language(show_choices);
    fields.on_tab_chosen(handler!(shell, move |tab| {
        turn_to(&shell, tab);
        modal::check(&shell);
    }));
    fields.on_copied(handler!(shell, move || {
        let Some(request) = request(&shell) else { return };
        shell.app().global::<Dialogs>().invoke_closed();
        shell.run(Command::CopyPicture(Box::new(request)));
    }));
    shell.on_change(|shell| {
        if shell.app().global::<Dialogs>().get_shown() == DialogKind::Share {
            // The preview may have a new frame.
            modal::check(shell);
        } else {
            stop_preview(shell);
        }
    });
}

fn show_choices(shell: &Rc<Shell>) {
    let app = shell.app();
    let fields = app.global::<Share>();
    fields.set_formats(plain_items([text!("PNG, for any use"), text!("SVG, sharp in print")]));
    fields.set_cell_sizes(plain_items(CELL_SIZES.map(|size| match size {
        Some(pixels) => text!("{n} pixel a cell" | "{n} pixels a cell" % pixels),
        None => text!("Best size"),
    })));
    fields.set_speeds(plain_items(SPEEDS.map(|speed| match speed {
        Some(speed) => text!("{n} frame a second" | "{n} frames a second" % speed),
        None => text!("Best speed"),
    })));
}

pub fn open(shell: &Rc<Shell>) {
    shell.run(Command::Stop);
    _ = shell.execute(Command::FinishWriting);
    let app = shell.app();
    let fields = app.global::<Share>();
    let is_compare = shell.shows(Screen::Compare);
    fields.set_is_compare(is_compare);
    fields.set_grid_lines(shell.workbench().settings.grid_lines);
    fields.set_is_length_chosen(false);
    fields.set_is_step_chosen(false);
    fields.set_step(1);
    let last = fields.get_tab();
    let is_offered = !is_compare || last == ShareTab::Picture;
    turn_to(shell, if is_offered { last } else { ShareTab::Animation });
    modal::open_with_words(shell, DialogKind::Share, show_subjects, |shell| read(shell));
}

fn turn_to(shell: &Shell, tab: ShareTab) {
    let app = shell.app();
    let fields = app.global::<Share>();
    fields.set_tab(tab);
    fields.set_preview(Image::default());
    fields.set_subject(0);
    show_subjects(shell);
}

fn show_subjects(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let fields = app.global::<Share>();
    let name = |subject| match subject {
        Subject::Drawing => text!("As it began"),
        Subject::Present if workbench.board.editor.selection.is_some() => text!("The selection"),
        Subject::Present => text!("As it is now"),
        Subject::InView => text!("What is in view"),
    };
    let subjects = medium(&fields).map(|medium| workbench.subjects(medium)).unwrap_or_default();
    fields.set_subjects(plain_items(subjects.into_iter().map(name)));
}

fn stop_preview(shell: &Shell) {
    shell.change(|workbench| workbench.previewer.stop_preview());
}

fn chosen<T: Copy>(choices: &[T], index: i32) -> T {
    *choices.get(index as usize).unwrap_or(&choices[0])
}

/// `None` for the table.
fn medium(fields: &Share) -> Option<Medium> {
    let kind = chosen(&FORMATS, fields.get_format());
    match fields.get_tab() {
        ShareTab::Animation => Some(Medium::Animation),
        ShareTab::Picture => Some(Medium::Picture(kind)),
        ShareTab::Filmstrip => {
            let steps = fields.get_strip_steps().unsigned_abs().into();
            Some(Medium::Filmstrip { kind, steps, explains: fields.get_explains() })
        }
        ShareTab::Table => None,
    }
}

fn request(shell: &Shell) -> Option<Request> {
    let (app, workbench) = (shell.app(), shell.workbench());
    let fields = app.global::<Share>();
    let medium = medium(&fields)?;
    let subject = chosen(&workbench.subjects(medium), fields.get_subject());
    Some(Request {
        palette: shell.palette(),
        lettering: shell.lettering(),
        grid_lines: fields.get_grid_lines(),
        cell_size: chosen(&CELL_SIZES, fields.get_cell_size()),
        generations: fields.get_is_length_chosen().then(|| fields.get_length() as u64),
        step: fields.get_is_step_chosen().then(|| fields.get_step() as u64),
        speed: chosen(&SPEEDS, fields.get_speed()),
        ..workbench.share(medium, subject)
    })
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let Some(request) = request(shell) else { return Ok(read_table(shell)) };
    let app = shell.app();
    let fields = app.global::<Share>();
    let remark =
        show_preview(shell, &request).inspect_err(|_| fields.set_preview(Image::default()))?;
    Ok(ask_for_path(remark, Purpose::ExportPicture { request: Box::new(request), name: None }))
}

/// Gives what there is to say of it.
fn show_preview(shell: &Shell, request: &Request) -> Result<SharedString, SharedString> {
    let app = shell.app();
    let fields = app.global::<Share>();
    if request.document.world.pattern().is_empty() && !fields.get_is_compare() {
        stop_preview(shell);
        return Err(text!("There are no cells to show. Draw something, then share it."));
    }
    let room = PREVIEW_SIZE.map(|side| (side * app.window().scale_factor()) as usize);
    shell.change(|workbench| match workbench.previewer.preview(request, room) {
        None => Ok(text!("Preparing the preview…")),
        Some(Err(cause)) => Err(sentence(&cause)),
        Some(Ok(frame)) => {
            fields.set_preview(image_of(&frame.preview.picture));
            if request.kind == PictureKind::Gif {
                fields.set_length(frame.preview.frames as i32);
                fields.set_step(frame.preview.step.try_into().unwrap_or(i32::MAX));
            }
            Ok(describe(frame, request.kind))
        }
    })
}

fn read_table(shell: &Shell) -> Answer {
    stop_preview(shell);
    let workbench = shell.workbench();
    let (first, last) = table_span(workbench.board.timeline(), workbench.pace());
    let remark = text!(
        "A table of the population from generation {0} to {1}.",
        grouped(first),
        grouped(last)
    );
    ask_for_path(remark, Purpose::ExportTable)
}

fn describe(PreviewFrame { preview, size }: &PreviewFrame, kind: PictureKind) -> SharedString {
    let [width, height] = size.map(|side| grouped(side as u64));
    let mut sentences = Vec::new();
    if kind == PictureKind::Gif && preview.frames > 1 {
        let seconds = (preview.duration.as_secs_f32().round() as u64).max(1);
        sentences.push(text!(
            "A GIF that starts again every second."
                | "A GIF that starts again every {n} seconds." % seconds
        ));
    }
    sentences.push(text!("{0} × {1} pixels.", width, height));
    if kind != PictureKind::Svg {
        sentences.push(text!("Lifeforms can open it again."));
    }
    sentences.extend(preview.warning.iter().map(sentence));
    phrases::sentences(sentences)
}

fn ask_for_path(remark: SharedString, purpose: Purpose) -> Answer {
    Answer { remark, on_accept: Box::new(|shell| path::choose(shell, purpose)) }
}
