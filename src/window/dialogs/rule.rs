//! The dialog for a custom rule.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, RuleEditor};
use lifeforms_core::Rule;
use lifeforms_core::rule::life::Ticks;
use lifeforms_workbench::TypedRule;

pub fn connect(shell: &Rc<Shell>) {
    let toggled = handler!(shell, move |is_birth, count| toggle_count(&shell, is_birth, count));
    shell.app().global::<RuleEditor>().on_toggled(toggled);
    shell.on_change(|shell| {
        if shell.app().global::<Dialogs>().get_shown() == DialogKind::Rule {
            // The rule may have come in.
            modal::check(shell);
        } else {
            shell.change(|workbench| workbench.previewer.rule.cancel());
        }
    });
}

pub fn open(shell: &Rc<Shell>) {
    let text = shell.workbench().board.world().rule().to_string();
    shell.app().global::<RuleEditor>().set_text(text.into());
    modal::open(shell, DialogKind::Rule, |shell| read(shell));
}

/// What the field means, unless that takes more than a moment to find out.
fn typed_rule(shell: &Shell) -> Option<TypedRule> {
    let text = shell.app().global::<RuleEditor>().get_text().into();
    let ask = |it: &mut Workbench| it.previewer.read_rule(&text, it.board.world()).cloned();
    let is_new = |it: &mut Workbench| !it.previewer.rule.is_about(&text);
    if shell.change(is_new) {
        shell.change(ask);
        shell.wait_a_moment();
    }
    shell.change(ask)
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let typed = typed_rule(shell).unwrap_or_else(|| Err(message!("reading the rule…")));
    let (rule, grid) = typed.map_err(|cause| phrases::sentence(&cause))?;
    show_ticks(&shell.app().global(), &rule);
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
    let grid = text.find(':').map_or("", |colon| &text[colon..]);
    let rule = match typed_rule(shell) {
        Some(Ok((rule, _))) => rule,
        _ => shell.workbench().board.world().rule().clone(),
    };
    if let Some(mut ticks) = Ticks::of(&rule) {
        let row = if is_birth { &mut ticks.birth } else { &mut ticks.survival };
        if let Some(tick) = row.get_mut(count as usize) {
            *tick = !*tick;
        }
        editor.set_text(format!("{}{grid}", ticks.rule()).into());
    }
    modal::check(shell);
}
