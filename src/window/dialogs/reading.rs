//! The dialog that shows both readings of a board that can be read in two ways.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, ReadingCard, Readings};
use crate::window::widgets::pattern_rows::look;
use lifeforms_core::Rect;
use lifeforms_format::Reading;
use lifeforms_render::{Picture, ThumbnailLook, Viewport};
use lifeforms_workbench::{Chosen, ReadingChoice, file_name};

/// The room for each picture, and the largest that a cell is drawn, in logical pixels.
const PICTURE_SIZE: [f64; 2] = [224.0, 190.0];
const MAX_CELL_SIZE: f64 = 24.0;

pub fn open(shell: &Rc<Shell>, choice: ReadingChoice) {
    let app = shell.app();
    let fields = app.global::<Readings>();
    fields.set_source(one_line(&choice.purpose.path().map(file_name).unwrap_or_default()));
    fields.set_chosen(choice.doubt.question.favourite.unwrap_or(0) as i32);
    let shown_look = LastShown::new();
    modal::open(shell, DialogKind::Reading, move |shell| {
        shown_look.update(look(shell, PICTURE_SIZE), |look| show_cards(shell, &choice, look));
        let answer = usize::from(shell.app().global::<Readings>().get_chosen() == 1);
        let chosen = Chosen::Reading(Box::new(choice.doubt.readings[answer].clone()));
        Ok(modal::answer(SharedString::new(), Command::OpenChosen(chosen, choice.purpose.clone())))
    });
}

fn show_cards(shell: &Shell, choice: &ReadingChoice, look: &ThumbnailLook) {
    let app = shell.app();
    let readings = &choice.doubt.readings;
    // One view of both makes the difference plain.
    let area = readings.iter().filter_map(extent).reduce(Rect::union);
    let card = |(reading, answer): (&Reading, &Message)| ReadingCard {
        title: text!("If {0}", answer),
        detail: phrases::population(reading.document.world.population()),
        picture: image_of(&picture_of(reading, area, look)),
    };
    let cards = readings.iter().zip(&choice.doubt.question.answers).map(card);
    app.global::<Readings>().set_cards(model_of(cards));
}

fn extent(reading: &Reading) -> Option<Rect> {
    reading.frame.or(reading.document.world.pattern().bounds())
}

/// Draws an area of a reading as large as there is room for.
fn picture_of(reading: &Reading, area: Option<Rect>, look: &ThumbnailLook) -> Picture {
    let area = area.unwrap_or(Rect::centred(1, 1));
    let mut viewport = Viewport { size: look.size, scale: look.scale, ..Viewport::of(area, 1.0) };
    viewport.fit(area, MAX_CELL_SIZE);
    look.draw_through(&viewport, &reading.document.world)
}
