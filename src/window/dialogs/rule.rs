//! The dialog for a custom rule.

use super::modal;
use crate::rule::Rule;
use crate::window::models::model_of;
use crate::window::phrases;
use crate::window::shell::{Answer, Shell, handler};
use crate::window::ui::{DialogKind, RuleEditor, Words};
use crate::world::parse_rule_and_grid;
use slint::{ComponentHandle, ModelRc, SharedString};
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let toggled = handler!(shell, move |is_birth, count| toggle_count(&shell, is_birth, count));
    shell.app().global::<RuleEditor>().on_toggled(toggled);
}

pub fn open(shell: &Rc<Shell>) {
    let text = shell.workbench().world().rule().to_string();
    shell.app().global::<RuleEditor>().set_text(text.into());
    modal::open(shell, DialogKind::Rule, |shell| read(shell));
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let app = shell.app();
    let (editor, words) = (app.global::<RuleEditor>(), app.global::<Words>());
    let (rule, grid) = parse_rule_and_grid(&editor.get_text()).map_err(modal::refusal)?;
    show_ticks(&editor, &rule);
    let mut sentences = vec![phrases::rule(&words, &rule)];
    if let Some(grid) = grid {
        sentences.extend(super::world::cut_off_warning(shell, grid, false));
    }
    Ok(modal::answer(phrases::joined(sentences, " "), move |workbench| {
        let topology = grid.unwrap_or(workbench.world().topology());
        workbench.set_rule_and_topology(rule, topology, false);
    }))
}

fn show_ticks(editor: &RuleEditor, rule: &Rule) {
    let Some(counts) = rule.counts() else {
        editor.set_birth(ModelRc::default());
        editor.set_survival(ModelRc::default());
        return;
    };
    let ticks = |mask: u16| (0..=counts.neighbourhood.size()).map(move |n| mask >> n & 1 == 1);
    editor.set_birth(model_of(ticks(counts.birth)));
    editor.set_survival(model_of(ticks(counts.survival)));
}

fn toggle_count(shell: &Rc<Shell>, is_birth: bool, count: i32) {
    let app = shell.app();
    let editor = app.global::<RuleEditor>();
    let text = editor.get_text();
    let (rule, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let rule = rule.parse::<Rule>().unwrap_or(*shell.workbench().world().rule());
    if let Some(mut counts) = rule.counts() {
        let mask = if is_birth { &mut counts.birth } else { &mut counts.survival };
        *mask ^= 1 << count;
        editor.set_text(format!("{}{grid}", Rule::counting(counts, rule.states())).into());
    }
    modal::check(shell);
}
