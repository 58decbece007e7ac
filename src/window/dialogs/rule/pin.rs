//! The pinned pattern, and whether it does the same in the rule that is being made.
//!
//! It is what Identify would describe, in the board's own rule.

use super::life::edit_base;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, Pin, PinFate};
use crate::window::widgets::pattern_rows;
use lifeforms_analysis::enumerated;
use lifeforms_core::Rule;
use lifeforms_core::rule::life::{Condition, RuleRange, Setting};

pub(super) fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let pin = app.global::<Pin>();
    pin.on_toggled(handler!(shell, move || toggle(&shell)));
    pin.on_end_chosen(handler!(shell, move |is_greatest| {
        let end = pinned_range(&shell).map(|range| if is_greatest { range.max } else { range.min });
        edit_base(&shell, |_| end);
    }));
    shell.on_change(|shell| {
        let app = shell.app();
        if app.global::<Dialogs>().get_shown() != DialogKind::Rule {
            app.global::<Pin>().set_is_on(false);
        }
    });
}

fn toggle(shell: &Rc<Shell>) {
    let app = shell.app();
    let pin = app.global::<Pin>();
    if pin.get_is_on() {
        pin.set_is_on(false);
        shell.change(|workbench| workbench.identifier.stop());
    } else if shell.execute(Command::Identify).is_ok() {
        turn_on(shell);
    }
    shell.refresh();
}

/// Pins what is being identified.
pub(super) fn turn_on(shell: &Shell) {
    let app = shell.app();
    let pin = app.global::<Pin>();
    let look = pattern_rows::showcase_look(shell, pattern_rows::SMALL);
    if let Some(world) = shell.workbench().identifier.subject() {
        pin.set_thumbnail(image_of(&look.draw(world)));
        pin.set_is_on(true);
    }
}

fn pinned_range(shell: &Shell) -> Option<RuleRange> {
    shell.workbench().identifier.description()?.rule_range.clone().ok()
}

/// Shows the verdict on a rule, and gives the pattern's range if that says anything of the rule.
pub(super) fn show(shell: &Shell, rule: &Rule, has_pictures: bool) -> Option<RuleRange> {
    let app = shell.app();
    let pin = app.global::<Pin>();
    let range = pinned_range(shell);
    let is_same = range.as_ref().and_then(|range| range.admits(rule));
    pin.set_is_possible(shell.workbench().check(&Command::Identify).is_ok());
    pin.set_has_range(range.is_some());
    pin.set_fate(match is_same {
        Some(true) => PinFate::Same,
        Some(false) => PinFate::Broken,
        None => PinFate::Unknown,
    });
    pin.set_verdict(localised(&verdict(&shell.workbench(), rule, has_pictures)));
    let range = range.filter(|range| is_same.is_some() && can_be_met(range, rule));
    pin.set_has_marks(range.is_some());
    range
}

/// Whether some setting of a rule's boxes and pictures would keep the pattern as it is.
fn can_be_met(range: &RuleRange, rule: &Rule) -> bool {
    let arrangements = Condition::arrangements(rule);
    let finest = if arrangements.is_empty() { Condition::counts(rule) } else { arrangements };
    !finest.iter().any(|condition| range.needs(condition) && range.forbids(condition))
}

fn verdict(workbench: &Workbench, rule: &Rule, has_pictures: bool) -> Message {
    let Some(description) = workbench.identifier.description() else {
        return message!("Looking at the pattern…");
    };
    let range = match &description.rule_range {
        Ok(range) => range,
        Err(reason) => return reason.clone(),
    };
    let is_one_object = !description.facts.is_empty();
    let name = if is_one_object { description.title.clone() } else { message!("The pattern") };
    match range.admits(rule) {
        None => message!("{0} · was pinned in another kind of rule", name),
        Some(true) => message!("{0} · does the same in this rule", name),
        Some(false) if !can_be_met(range, rule) => {
            message!("{0} · broken: it needs another neighbourhood", name)
        }
        Some(false) => {
            let faults = |is_missing| faults(range, rule, is_missing, has_pictures);
            match (faults(true), faults(false)) {
                (Some(missing), Some(extra)) => {
                    message!(
                        "{0} · broken: it needs {1}, and cannot have {2}",
                        name,
                        missing,
                        extra
                    )
                }
                (Some(missing), None) => message!("{0} · broken: it needs {1}", name, missing),
                (None, Some(extra)) => message!("{0} · broken: it cannot have {1}", name, extra),
                (None, None) => message!("{0} · broken", name),
            }
        }
    }
}

/// What a rule lacks, or what it has too much, such as "B2ace and S1".
fn faults(range: &RuleRange, rule: &Rule, is_missing: bool, has_pictures: bool) -> Option<Message> {
    let is_fault = |condition: &&Condition| {
        let is_of_this_kind = match is_missing {
            true => range.needs(condition) && condition.setting_in(rule) != Setting::On,
            false => range.forbids(condition) && condition.setting_in(rule) != Setting::Off,
        };
        is_of_this_kind && range.is_broken_by(condition, rule)
    };
    let arrangements = Condition::arrangements(rule);
    let name = |count: &Condition| {
        // Whoever sees only the boxes is told of those.
        if arrangements.is_empty() || !(has_pictures || count.setting_in(rule) == Setting::Partly) {
            return Some(count.to_string().message());
        }
        let parts = arrangements.iter().filter(|it| it.is_part_of(count));
        let faulty: Vec<_> = parts.clone().filter(is_fault).collect();
        let is_whole = faulty.len() == parts.count();
        let letters: String = faulty.iter().filter_map(|it| it.letter).collect();
        let name = if is_whole { count.to_string() } else { format!("{count}{letters}") };
        (!faulty.is_empty()).then(|| name.message())
    };
    let names: Vec<_> = Condition::counts(rule).iter().filter(is_fault).filter_map(name).collect();
    (!names.is_empty()).then(|| enumerated(names))
}
