//! The dialog that turns a photo or a logo into cells.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Trace};
use lifeforms_core::Rect;
use lifeforms_format::{Reading, Tracing};
use lifeforms_render::{Palette, Picture, ThumbnailLook, Viewport};
use lifeforms_workbench::{Chosen, TracingChoice, file_name, fits_board};
use slint::Image;
use std::cell::RefCell;

/// The size to start from, unless the user's world is smaller.
const USUAL_SIDE: i64 = 100;

pub fn open(shell: &Rc<Shell>, choice: TracingChoice) {
    let app = shell.app();
    let fields = app.global::<Trace>();
    let room = shell.workbench().board.world().topology().area();
    let tracing =
        choice.photo.suggested_tracing(USUAL_SIDE.min(room.width).min(room.height) as u32);
    fields.set_source(one_line(&choice.purpose.path().map(file_name).unwrap_or_default()));
    fields.set_longest_side(choice.photo.longest_side() as i32);
    fields.set_side(tracing.side as i32);
    fields.set_threshold(tracing.threshold.into());
    fields.set_dithers(tracing.dithers);
    fields.set_is_light_alive(tracing.is_light_alive);
    fields.set_preview(Image::default());
    let choice = RefCell::new(choice);
    let shown = LastShown::new();
    modal::open(shell, DialogKind::Tracing, move |shell| {
        let app = shell.app();
        let fields = app.global::<Trace>();
        let tracing = tracing_in(&fields);
        let (width, height) = choice.borrow().photo.size_at(tracing.side);
        fields.set_size(text!("{0} × {1} cells", width, height));
        let remark = match choice.borrow_mut().preview(tracing) {
            None => text!("Preparing the preview…"),
            Some((_, Err(cause))) => return Err(phrases::sentence(&cause)),
            Some((traced, Ok(reading))) => {
                shown.update((*traced, shell.palette()), |&(_, palette)| {
                    fields.set_preview(image_of(&picture_of(reading, palette)));
                });
                describe(shell, reading)
            }
        };
        let choice = choice.borrow();
        let chosen = Chosen::Tracing(choice.photo.clone(), tracing);
        Ok(modal::answer(remark, Command::OpenChosen(chosen, choice.purpose.clone())))
    });
}

fn tracing_in(fields: &Trace) -> Tracing {
    Tracing {
        side: fields.get_side().max(1) as u32,
        threshold: fields.get_threshold().clamp(1, 255) as u8,
        dithers: fields.get_dithers(),
        is_light_alive: fields.get_is_light_alive(),
    }
}

/// One pixel for each cell. The dialog stretches it, so it keeps its size while the cells change.
fn picture_of(reading: &Reading, palette: Palette) -> Picture {
    let viewport = Viewport::of(reading.frame.unwrap_or(Rect::centred(1, 1)), 1.0);
    let look = ThumbnailLook { size: viewport.size, scale: viewport.scale, palette };
    look.draw_through(&viewport, &reading.document.world)
}

fn describe(shell: &Shell, reading: &Reading) -> SharedString {
    let population = number(reading.document.world.population());
    localised(&if fits_board(&shell.workbench().board, reading) {
        message!("Population {0}. It fits your world.", population.as_str())
    } else {
        message!(
            "Population {0}. It is larger than your world, so it opens in the infinite plane.",
            population.as_str()
        )
    })
}
