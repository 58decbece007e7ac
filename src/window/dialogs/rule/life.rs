//! The editor for Life and its kin.

use super::{Editor, edit};
use crate::window::prelude::*;
use crate::window::ui::{LifeRule, RuleFamily};
use lifeforms_core::Rule;
use lifeforms_core::rule::life::Ticks;

pub(super) const EDITOR: Editor = Editor { family: RuleFamily::Life, connect, show };

fn connect(shell: &Rc<Shell>) {
    let toggled = handler!(shell, move |is_birth, count| toggle_count(&shell, is_birth, count));
    shell.app().global::<LifeRule>().on_toggled(toggled);
}

fn show(shell: &Shell, rule: &Rule) -> bool {
    let (birth, survival) = Ticks::of(rule).map(|it| (it.birth, it.survival)).unwrap_or_default();
    let app = shell.app();
    let editor = app.global::<LifeRule>();
    editor.set_birth(model_of(birth));
    editor.set_survival(model_of(survival));
    true
}

fn toggle_count(shell: &Rc<Shell>, is_birth: bool, count: i32) {
    edit(shell, |rule| {
        let mut ticks = Ticks::of(rule)?;
        let row = if is_birth { &mut ticks.birth } else { &mut ticks.survival };
        *row.get_mut(count as usize)? ^= true;
        Some(ticks.rule())
    });
}
