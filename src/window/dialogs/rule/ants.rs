//! The editor for ants: a row of colours with a turn for each, and a film of what the ant draws.

use super::{Editor, edit, film};
use crate::window::prelude::*;
use crate::window::ui::{AntColour, AntRule, AntTurn, RuleFamily};
use lifeforms_core::Rule;
use lifeforms_core::rule::ants::{Ants, COLOURS, Turn};
use lifeforms_render::{Palette, brightness};
use slint::{Model, VecModel};

pub(super) const EDITOR: Editor = Editor { family: RuleFamily::Ants, connect, show };

fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let editor = app.global::<AntRule>();
    editor.set_colours(model_of([]));
    editor.on_flipped(handler!(shell, move |colour| {
        change_turns(&shell, |turns| {
            if let Some(turn) = turns.get_mut(colour as usize) {
                *turn = if *turn == Turn::Left { Turn::Right } else { Turn::Left };
            }
        });
    }));
    editor.on_added(handler!(shell, move || change_turns(&shell, |turns| turns.push(Turn::Right))));
    editor.on_removed(handler!(shell, move || change_turns(&shell, |turns| _ = turns.pop())));
}

fn change_turns(shell: &Rc<Shell>, change: impl FnOnce(&mut Vec<Turn>)) {
    edit(shell, |rule| {
        let mut turns = rule.ants()?.turns().to_vec();
        change(&mut turns);
        Ants::rule(&turns)
    });
}

fn show(shell: &Shell, rule: &Rule) -> bool {
    let Some(turns) = rule.ants().map(Ants::turns) else { return false };
    let app = shell.app();
    let editor = app.global::<AntRule>();
    let palette = film::look(shell).palette;
    let colours = (0..).zip(turns).map(|(state, &turn)| colour(rule, state, turn, &palette));
    if let Some(rows) = editor.get_colours().as_any().downcast_ref::<VecModel<AntColour>>() {
        update_rows(rows, colours.collect());
    }
    editor.set_can_add(COLOURS.contains(&(turns.len() + 1)));
    editor.set_can_remove(COLOURS.contains(&(turns.len() - 1)));
    film::play(shell, rule);
    true
}

fn colour(rule: &Rule, state: u8, turn: Turn, palette: &Palette) -> AntColour {
    let paint = palette.state(state, rule);
    AntColour {
        name: localised(&rule.definition().state_name(state)),
        paint: colour_of(paint),
        ink: colour_of(if brightness(paint) < 0.5 { [255; 3] } else { [0; 3] }),
        turn: match turn {
            Turn::Left => AntTurn::Left,
            Turn::Right => AntTurn::Right,
            Turn::None => AntTurn::None,
            Turn::Around => AntTurn::Around,
        },
    }
}
