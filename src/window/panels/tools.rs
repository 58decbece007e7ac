//! The tools beside the board.

use crate::window::shell::Shell;
use crate::window::ui::{self, Tools};
use lifeforms_workbench::Tool;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
    shell.on_change(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let tools = app.global::<Tools>();
        tools.set_explain(workbench.settings.explain);
        tools.set_chosen(match workbench.board.editor.tool {
            Tool::Draw => ui::Tool::Draw,
            Tool::Erase => ui::Tool::Erase,
            Tool::Line => ui::Tool::Line,
            Tool::Fill => ui::Tool::Fill,
            Tool::Pick => ui::Tool::Pick,
            Tool::Move => ui::Tool::Move,
            Tool::Select => ui::Tool::Select,
        });
    });
}
