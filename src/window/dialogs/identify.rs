//! The dialog that says what the selection is.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, Identified};
use lifeforms_core::{World, shortened};
use lifeforms_workbench::Notice;

pub fn connect(shell: &Rc<Shell>) {
    let explored = handler!(shell, move || super::rule::open_pinned(&shell));
    shell.app().global::<Identified>().on_rules_explored(explored);
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        match shell.app().global::<Dialogs>().get_shown() {
            DialogKind::Identify => {}
            // What is described is pinned there.
            DialogKind::Rule => return,
            _ => return shell.change(|workbench| workbench.identifier.stop()),
        }
        let description = shell.workbench().identifier.description().cloned();
        shown.update(description, |_| _ = modal::check(shell));
    });
}

pub fn open(shell: &Rc<Shell>) {
    _ = shell.execute(Command::Identify);
    modal::open(shell, DialogKind::Identify, |shell| read(shell));
    shell.refresh();
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    let (app, workbench) = (shell.app(), shell.workbench());
    let dialog = app.global::<Identified>();
    let Some(description) = workbench.identifier.description() else {
        dialog.set_title(text!("Looking…"));
        dialog.set_facts(fact_table([]));
        dialog.set_has_range(false);
        dialog.set_note(text!("It is being run until it repeats."));
        return Err(SharedString::new());
    };
    let mut rows = description.facts.clone();
    if let Ok(apgcode) = &description.apgcode {
        rows.push((message!("Apgcode"), shortened(apgcode).message()));
    }
    if let Ok(range) = &description.rule_range {
        rows.push((message!("Least rule"), range.min.to_string().message()));
        rows.push((message!("Greatest rule"), range.max.to_string().message()));
    }
    let misses_range = workbench.identifier.subject().is_some_and(could_have_range);
    let range_reason = description.rule_range.as_ref().err().filter(|_| misses_range);
    let reasons = [description.apgcode.as_ref().err(), range_reason];
    dialog.set_has_range(description.rule_range.is_ok());
    dialog.set_title(localised(&description.title));
    dialog.set_facts(fact_table(rows));
    dialog.set_note(phrases::sentences(reasons.into_iter().flatten().map(localised)));
    let apgcode = description.apgcode.clone().map_err(|_| SharedString::new())?;
    let copy = move |shell: &Rc<Shell>| copy_apgcode(shell, apgcode);
    Ok(Answer { remark: SharedString::new(), on_accept: Box::new(copy) })
}

/// Nobody looks for a range of rules in any other world, so its lack needs no excuse.
fn could_have_range(world: &World) -> bool {
    let rule = world.rule().base_of_marks().unwrap_or(world.rule().clone());
    rule.written_table().is_some() && world.population() > 0
}

pub fn copy_apgcode(shell: &Rc<Shell>, apgcode: String) {
    let notice = match shell.desktop.copy(apgcode.clone()) {
        Ok(()) => Notice::brief(message!("Copied its apgcode, {0}", shortened(&apgcode))),
        Err(cause) => Notice::could_not_copy(cause),
    };
    shell.notify(notice);
}
