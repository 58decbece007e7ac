//! The editor for rules of one row: eight small pictures, and a sheet of all 256 rules.

use super::{Editor, edit};
use crate::window::prelude::*;
use crate::window::ui::{RowsRule, RuleEditor, RuleFamily};
use lifeforms_core::{Pattern, Point, Rect, Rule, Simulation, Topology, World};
use slint::{Image, Model, Rgba8Pixel, SharedPixelBuffer};

pub(super) const EDITOR: Editor = Editor { family: RuleFamily::Rows, connect, show };

/// The rows of a picture on the sheet. It is just so wide that the last one reaches both sides.
const PICTURED_ROWS: u32 = 16;

fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let editor = app.global::<RowsRule>();
    editor.on_picked(handler!(shell, move |number| {
        edit(&shell, |_| u8::try_from(number).ok().map(Rule::elementary));
    }));
}

fn show(shell: &Shell, rule: &Rule) -> bool {
    let Some(rule) = rule.row_rule() else { return false };
    let app = shell.app();
    let editor = app.global::<RowsRule>();
    editor.set_number(rule.number().map_or(-1, i32::from));
    if editor.get_sheet().row_count() == 0 {
        editor.set_sheet(model_of((0..=u8::MAX).map(picture_of)));
    }
    true
}

/// A bare number is refused with a question. This gives the dialog a button that says yes.
pub(super) fn offer_rule_for_number(shell: &Shell) {
    let app = shell.app();
    let text = app.global::<RuleEditor>().get_text();
    let (name, _) = lifeforms_core::split_rule_and_grid(&text);
    app.global::<RowsRule>().set_offered(name.trim().parse::<u8>().map_or(-1, i32::from));
}

/// What one cell draws under a rule, opaque where a cell lives, for the theme to colour.
fn picture_of(number: u8) -> Image {
    let (width, height) = (2 * PICTURED_ROWS - 1, PICTURED_ROWS);
    let grid = Topology::sized(width, height, true);
    let cell = Pattern::filled(Rect::square(Point::new(0, grid.area().y), 1));
    let mut simulation = Simulation::new(World::new(&cell, Rule::elementary(number), grid));
    simulation.advance((height - 1).into()).expect("so small a world meets no limit");
    let world = simulation.world();
    let mut pixels = SharedPixelBuffer::<Rgba8Pixel>::new(width, height);
    for (pixel, cell) in pixels.make_mut_slice().iter_mut().zip(grid.area().points()) {
        pixel.a = u8::MAX * world.pattern().state(cell);
    }
    Image::from_rgba8(pixels)
}
