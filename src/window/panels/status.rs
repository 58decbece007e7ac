//! The status line.

use crate::window::language::told;
use crate::window::phrases;
use crate::window::shell::Shell;
use crate::window::ui::{Status, Words};
use lifeforms_core::message;
use lifeforms_workbench::{Board, places};
use slint::{ComponentHandle, SharedString};

pub fn connect(shell: &Shell) {
    shell.on_change_throttled(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let status = app.global::<Status>();
        show_line(&status, &app.global::<Words>(), &workbench.board);
        let is_hidden = workbench.hides_forecast();
        let has_cells = !workbench.board.timeline().start().world.pattern().is_empty()
            || !workbench.board.world().pattern().is_empty();
        status.set_is_forecast_hidden(is_hidden && has_cells);
    });
}

fn show_line(status: &Status, words: &Words, board: &Board) {
    let world = board.world();
    status.set_counts(phrases::counts(words, world, lifeforms_core::grouped));
    status.set_plain_counts(phrases::counts(words, world, |number| number.to_string()));
    status.set_forecast(match board.insight.forecast() {
        Some(forecast) => phrases::forecast(words, forecast, world.generation()),
        None => SharedString::new(),
    });
    status.set_forecast_leads_somewhere(board.forecast_generation().is_some());
    status.set_world(match board.editor.selection {
        Some(area) => told(&message!("Selected: {0}", places::of_area(area))),
        None => phrases::topology(words, world.topology()),
    });
    // A fitted world shows all that there is, so its scale is no news.
    let cell_size = board.view.camera().map(|_| board.view.viewport().cell_size());
    status.set_scale(cell_size.map(|size| told(&places::scale(size))).unwrap_or_default());
}
