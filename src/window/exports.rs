//! The export dialog.

use super::convert::image_of;
use super::dialogs::{self, Answer};
use super::paths::{self, Purpose};
use super::phrases::{joined, number};
use super::shell::Shell;
use super::ui::{DialogKind, Dialogs, Export, Words};
use crate::export::{Kind, Request};
use crate::workbench::Workbench;
use slint::{ComponentHandle, Image, Model};
use std::path::PathBuf;
use std::rc::Rc;

/// The kinds of picture, as they are listed. The table comes after them.
const KINDS: [Kind; 3] = [Kind::Png, Kind::Gif, Kind::Svg];

/// The room for the preview, in logical pixels.
const PREVIEW_SIZE: [f32; 2] = [464.0, 244.0];

/// An export that needs only a path.
#[derive(Clone)]
pub enum Order {
    Picture(Box<Request>),
    Table,
}

impl Order {
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Picture(request) => request.kind.extension(),
            Self::Table => "csv",
        }
    }

    pub fn carry_out(self, workbench: &mut Workbench, path: PathBuf) {
        match self {
            Self::Picture(request) => workbench.export_picture(path, *request),
            Self::Table => workbench.export_table(path),
        }
    }
}

pub fn ask(shell: &Rc<Shell>) {
    shell.act(Workbench::stop);
    let app = shell.app();
    let fields = app.global::<Export>();
    fields.set_grid_lines(shell.workbench().settings.grid_lines);
    fields.set_is_selection(shell.workbench().selection().is_some());
    // A gun's stream can be a million cells long, and the user is looking at the gun.
    let has_choice =
        !fields.get_is_selection() && shell.workbench().view_within_pattern().is_some();
    fields.set_can_keep_to_view(has_choice);
    fields.set_keeps_to_view(has_choice);
    dialogs::open(shell, DialogKind::Export, |shell| read(shell));
}

/// Brings in the preview when it is ready.
pub fn show(shell: &Rc<Shell>) {
    if shell.app().global::<Dialogs>().get_shown() == DialogKind::Export {
        dialogs::check(shell);
    } else {
        shell.change(|workbench| workbench.preview(None).is_none());
    }
}

fn read(shell: &Shell) -> Answer {
    let app = shell.app();
    let (fields, words) = (app.global::<Export>(), app.global::<Words>());
    let view =
        fields.get_keeps_to_view().then(|| shell.workbench().view_within_pattern()).flatten();
    let room = PREVIEW_SIZE.map(|side| (side * app.window().scale_factor()) as usize);
    let request = KINDS.get(fields.get_kind() as usize).map(|&kind| Request {
        document: shell.workbench().excerpt(shell.workbench().selection().or(view)),
        kind,
        palette: shell.palette(),
        grid_lines: fields.get_grid_lines(),
        cell_size: fields
            .get_cell_sizes()
            .row_data(fields.get_cell_size() as usize)
            .map(|size| size as u32)
            .filter(|&size| size > 0),
        generations: None,
    });
    fields.set_preview(Image::default());
    let remark = shell.change(|workbench| {
        let (first, last) = workbench.table_span();
        match (workbench.preview(request.as_ref()), &request) {
            (_, None) => Ok(words.invoke_table_span(number(first), number(last))),
            (None, _) => Ok(words.invoke_preparing()),
            (Some(Err(cause)), _) => Err(dialogs::refusal(&words, cause)),
            (Some(Ok(preview)), Some(request)) => {
                fields.set_preview(image_of(&preview.picture.shrunk_within(room)));
                let size = words.invoke_picture_size(
                    number(preview.picture.width as u64),
                    number(preview.picture.height as u64),
                );
                let frames = (request.kind == Kind::Gif)
                    .then(|| words.invoke_picture_frames(preview.frames as i32));
                let holds_pattern =
                    (request.kind != Kind::Svg).then(|| words.invoke_picture_holds_pattern());
                Ok(joined([size].into_iter().chain(frames).chain(holds_pattern), " "))
            }
        }
    })?;
    let order = request.map_or(Order::Table, |request| Order::Picture(Box::new(request)));
    Ok((remark, Box::new(|shell| paths::choose(shell, Purpose::Export(order)))))
}
