//! The dialog for a custom rule.

use super::modal;
use crate::window::models::model_of;
use crate::window::phrases;
use crate::window::shell::{Answer, Shell, handler};
use crate::window::ui::{DialogKind, RuleEditor};
use lifeforms_core::rule::Rule;
use lifeforms_core::rule::life::Ticks;
use lifeforms_workbench::Command;
use lifeforms_workbench::store::read_options;
use slint::{ComponentHandle, SharedString};
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let toggled = handler!(shell, move |is_birth, count| toggle_count(&shell, is_birth, count));
    shell.app().global::<RuleEditor>().on_toggled(toggled);
}

pub fn open(shell: &Rc<Shell>) {
    let text = shell.workbench().board.world().rule().to_string();
    shell.app().global::<RuleEditor>().set_text(text.into());
    modal::open(shell, DialogKind::Rule, |shell| read(shell));
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let app = shell.app();
    let editor = app.global::<RuleEditor>();
    let current = shell.workbench().board.world().rule().clone();
    let places = read_options(&shell.workbench().board.incoming.config).rules.knowing(&current);
    let (rule, grid) =
        places.rule_and_grid(&editor.get_text()).map_err(|cause| phrases::sentence(&cause))?;
    show_ticks(&editor, &rule);
    let mut sentences = vec![phrases::rule(&rule)];
    if let Some(grid) = grid {
        sentences.extend(super::world::cut_off_warning(shell, grid, false));
    }
    Ok(modal::answer(
        phrases::joined(sentences, " "),
        match grid {
            Some(topology) => Command::SetWorld { rule, topology, centres_cells: false },
            None => Command::SetRule(rule),
        },
    ))
}

fn show_ticks(editor: &RuleEditor, rule: &Rule) {
    let (birth, survival) = Ticks::of(rule).map(|it| (it.birth, it.survival)).unwrap_or_default();
    editor.set_birth(model_of(birth));
    editor.set_survival(model_of(survival));
}

fn toggle_count(shell: &Rc<Shell>, is_birth: bool, count: i32) {
    let app = shell.app();
    let editor = app.global::<RuleEditor>();
    let text = editor.get_text();
    let (rule, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let rule = rule.parse::<Rule>().unwrap_or(shell.workbench().board.world().rule().clone());
    if let Some(mut ticks) = Ticks::of(&rule) {
        let row = if is_birth { &mut ticks.birth } else { &mut ticks.survival };
        if let Some(tick) = row.get_mut(count as usize) {
            *tick = !*tick;
        }
        editor.set_text(format!("{}{grid}", ticks.rule()).into());
    }
    modal::check(shell);
}
