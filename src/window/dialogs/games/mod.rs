//! The gallery of all games, each with a moving picture.

mod layout;

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, GameCard, GameGallery};
use crate::window::widgets::{game_list, pattern_rows};
use layout::Place;
use lifeforms_core::{GAMES, Rule};
use slint::{Image, Model, ModelRc, VecModel};

pub fn connect(shell: &Shell) {
    shell.on_change(|shell| {
        let app = shell.app();
        if app.global::<Dialogs>().get_shown() == DialogKind::Games {
            // Frames may have come in.
            modal::check(shell);
        } else if shell.workbench().previewer.gallery.is_playing() {
            shell.change(|workbench| workbench.previewer.gallery.stop());
            app.global::<GameGallery>().set_pictures(ModelRc::default());
        }
    });
}

/// Opens at the present game. `choose` makes the command for the one that is picked.
pub fn open(shell: &Rc<Shell>, present: &Rule, choose: impl Fn(Rule) -> Command + 'static) {
    let app = shell.app();
    let gallery = app.global::<GameGallery>();
    let games: Vec<Rule> = GAMES.iter().map(|game| game.rule()).collect();
    let places = layout::places(GAMES.iter().map(|game| game.heading.is_some()));
    let present = game_list::place_of(present);
    let pictures = Rc::new(VecModel::from(vec![Image::default(); games.len()]));
    gallery.set_columns(layout::COLUMNS as i32);
    gallery.set_pictures(pictures.clone().into());
    gallery.set_present(present.map_or(-1, |place| place as i32));
    gallery.set_pointed(present.unwrap_or(0) as i32);
    // The dialog says which rows are in view, once it is laid out.
    gallery.set_first_row(0);
    gallery.set_last_row(-1);

    let cards = LastShown::new();
    modal::open(shell, DialogKind::Games, move |shell| {
        let app = shell.app();
        let gallery = app.global::<GameGallery>();
        if cards.has_changed(()) {
            gallery.set_cards(model_of((0..games.len()).map(|at| card(at, &games[at], &places))));
        }
        let rows = gallery.get_first_row()..=gallery.get_last_row();
        let in_view =
            games.iter().zip(&places).filter(|(_, place)| rows.contains(&(place.row as i32)));
        let in_view = Vec::from_iter(in_view.map(|(game, _)| game.clone()));
        let size = [gallery.get_picture_width(), gallery.get_picture_height()].map(f64::from);
        let look = pattern_rows::showcase_look(shell, size);
        for (game, picture) in shell.change(|it| it.previewer.gallery.play(&in_view, look)) {
            if let Some(index) = games.iter().position(|other| *other == game) {
                pictures.set_row_data(index, image_of(&picture));
            }
        }
        let pointed = games[gallery.get_pointed() as usize].clone();
        Ok(modal::answer(SharedString::new(), choose(pointed)))
    });
}

fn card(index: usize, rule: &Rule, places: &[Place]) -> GameCard {
    let (game, place) = (&GAMES[index], places[index]);
    GameCard {
        title: translated(game.name),
        sentence: game.note.map_or_else(|| phrases::rule(rule), translated),
        heading: match index {
            0 => text!("The four games"),
            _ => game.heading.map(translated).unwrap_or_default(),
        },
        row: place.row as i32,
        column: place.column as i32,
        span: place.span as i32,
        above: layout::nearest_in_row(places, index, place.row.wrapping_sub(1)) as i32,
        below: layout::nearest_in_row(places, index, place.row + 1) as i32,
    }
}
