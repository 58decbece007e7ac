//! The status line.

use crate::window::prelude::*;
use crate::window::ui::Status;
use lifeforms_workbench::{Board, places};

pub fn connect(shell: &Shell) {
    shell.on_change_throttled(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let status = app.global::<Status>();
        show_line(&status, &workbench.board);
        let is_hidden = workbench.hides_forecast();
        let has_cells = !workbench.board.timeline().start().world.pattern().is_empty()
            || !workbench.board.world().pattern().is_empty();
        status.set_is_forecast_hidden(is_hidden && has_cells && !workbench.board.is_lenia());
    });
}

fn show_line(status: &Status, board: &Board) {
    let world = board.world();
    status.set_counts(phrases::counts(world, lifeforms_core::grouped));
    status.set_plain_counts(phrases::counts(world, |number| number.message()));
    status.set_forecast(match (board.missing_spark(), board.insight.forecast()) {
        (Some((_, advice)), _) => localised(&advice),
        (None, Some(forecast)) => phrases::forecast(forecast, world.generation()),
        (None, None) => SharedString::new(),
    });
    status.set_forecast_leads_somewhere(board.forecast_generation().is_some());
    status.set_world(match board.editor.selection {
        Some(area) => text!("Selected: {0}", places::of_area(area)),
        None => phrases::topology(world.topology()),
    });
    // A fitted world shows all that there is, so its scale is no news.
    let cell_size = board.view.camera().map(|_| board.view.viewport().cell_size());
    status.set_scale(cell_size.map(|size| localised(&places::scale(size))).unwrap_or_default());
}
