//! A strip of what lives in the rule that is being made.

use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, RuleFind, RuleFinds};
use crate::window::widgets::pattern_rows;
use lifeforms_core::Rule;
use lifeforms_workbench::discover::hunt::{Find, Section};

/// As many as the widest strip holds.
const MAX_FINDS: usize = 20;
/// So that even a short strip has room for each kind.
const MAX_SHIPS_OR_OSCILLATORS: usize = 4;

pub(super) fn connect(shell: &Shell) {
    shell.on_change(|shell| {
        let app = shell.app();
        if app.global::<Dialogs>().get_shown() != DialogKind::Rule {
            app.global::<RuleFinds>().set_is_on(false);
            follow(shell, None);
        }
    });
}

/// Has the survey look in a rule, if the strip is on, and shows what it has found so far.
pub(super) fn follow(shell: &Shell, rule: Option<&Rule>) {
    let app = shell.app();
    let strip = app.global::<RuleFinds>();
    let rule = rule.filter(|_| strip.get_is_on());
    shell.change(|workbench| workbench.rule_survey.follow(rule));
    if rule.is_none() {
        return;
    }
    let survey = &shell.workbench().rule_survey;
    strip.set_status(localised(&survey.status()));
    if strip.get_revision() != survey.revision() as i32 {
        strip.set_revision(survey.revision() as i32);
        let look = pattern_rows::showcase_look(shell, pattern_rows::SMALL);
        strip.set_finds(model_of(commonest(survey.finds()).map(|find| RuleFind {
            title: localised(&find.title),
            detail: localised(&find.detail),
            thumbnail: image_of(&look.draw(&find.picture)),
        })));
    }
}

fn commonest(finds: &[Find]) -> impl Iterator<Item = &Find> {
    let sections = finds.chunk_by(|a, b| a.section == b.section);
    let shown = sections.flat_map(|section| {
        let is_still = section[0].section == Section::StillLifes;
        section.iter().take(if is_still { MAX_FINDS } else { MAX_SHIPS_OR_OSCILLATORS })
    });
    shown.take(MAX_FINDS)
}
