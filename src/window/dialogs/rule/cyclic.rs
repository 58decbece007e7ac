//! The editor for cyclic rules: their three numbers and two choices, beside a film.

use super::{Editor, edit, film};
use crate::window::prelude::*;
use crate::window::ui::{CyclicRule, RuleFamily};
use lifeforms_core::Rule;
use lifeforms_core::rule::cyclic::{COLOURS, Cyclic, RANGES};

pub(super) const EDITOR: Editor = Editor { family: RuleFamily::Cyclic, connect, show };

fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let editor = app.global::<CyclicRule>();
    editor.set_max_colours(*COLOURS.end() as i32);
    editor.set_max_range(*RANGES.end() as i32);
    editor.on_colours_edited(handler!(shell, move |colours| {
        change(&shell, |rule| rule.colours = colours as u8);
    }));
    editor.on_range_edited(handler!(shell, move |range| {
        change(&shell, |rule| rule.range = range as u32);
    }));
    editor.on_threshold_edited(handler!(shell, move |threshold| {
        change(&shell, |rule| rule.threshold = threshold as u32);
    }));
    editor.on_shape_chosen(handler!(shell, move |is_diamond| {
        change(&shell, |rule| rule.is_diamond = is_diamond);
    }));
    editor.on_waiting_flipped(handler!(shell, move || {
        change(&shell, |rule| rule.is_greenberg_hastings ^= true);
    }));
}

fn change(shell: &Rc<Shell>, set: impl FnOnce(&mut Cyclic)) {
    edit(shell, |rule| {
        let mut numbers = *rule.cyclic()?;
        set(&mut numbers);
        Some(numbers.rule())
    });
}

fn show(shell: &Shell, rule: &Rule) -> bool {
    let Some(numbers) = rule.cyclic() else { return false };
    let app = shell.app();
    let editor = app.global::<CyclicRule>();
    editor.set_colours(numbers.colours.into());
    editor.set_range(numbers.range as i32);
    editor.set_threshold(numbers.threshold as i32);
    editor.set_neighbours(numbers.neighbour_count() as i32);
    editor.set_is_diamond(numbers.is_diamond);
    editor.set_only_empty_waits(numbers.is_greenberg_hastings);
    film::play(shell, rule);
    true
}
