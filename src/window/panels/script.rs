//! What shows that a script is running, and the panel of its output.

use crate::window::prelude::*;
use crate::window::ui::{Commands, Scripts};
use lifeforms_core::shortened;
use lifeforms_workbench::scripting::Report;
use slint::VecModel;

/// How many characters of its fixed-width font fit across the panel.
const COLUMNS: usize = 43;
/// The most that the panel shows. Copy gives all that is kept.
const MAX_SHOWN_BYTES: usize = 32 << 10;

pub fn connect(shell: &Shell) {
    let clipboard = shell.desktop.clipboard();
    shell.change(|workbench| workbench.scripting.set_interpreter(lifeforms_script::run, clipboard));
    let rows = Rc::new(VecModel::default());
    shell.app().global::<Scripts>().set_rows(rows.clone().into());
    let (was_running, shown) = (LastSeen::new(), LastShown::new());
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let (panel, scripting) = (app.global::<Scripts>(), &workbench.scripting);
        let Report { name, message, failure, revision, .. } = &scripting.report;
        if was_running.has_changed(scripting.is_running()) && scripting.is_running() {
            app.global::<Commands>().invoke_release_focus();
        }
        let state = match shortened(name) {
            name if scripting.is_stopping() => text!("Stopping “{0}”…", name),
            name => text!("“{0}” is running", name),
        };
        panel.set_is_running(scripting.is_running());
        panel.set_is_listening(scripting.is_listening());
        panel.set_state(one_line(&state));
        panel.set_message(one_line(message.trim()));
        panel.set_is_output_shown(scripting.is_report_shown);
        panel.set_name(one_line(name));
        panel.set_failure(one_line(&failure.as_ref().map(localised).unwrap_or_default()));
        if scripting.is_report_shown {
            shown.update(*revision, |_| update_rows(&rows, rows_of(&scripting.report)));
        }
    });
}

fn rows_of(Report { output, .. }: &Report) -> Vec<SharedString> {
    let text = output.text();
    let start = text.ceil_char_boundary(text.len().saturating_sub(MAX_SHOWN_BYTES));
    let mut rows = Vec::new();
    if start > 0 || output.is_cut() {
        rows.push(text!("(Earlier output is left out.)"));
    }
    for line in text[start..].lines() {
        let characters = Vec::from_iter(line.replace('\t', "  ").chars());
        rows.extend(characters.chunks(COLUMNS).map(|row| one_line(&String::from_iter(row))));
        rows.extend(characters.is_empty().then(SharedString::new));
    }
    rows
}
