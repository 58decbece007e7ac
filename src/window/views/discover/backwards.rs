//! Running backwards.

use crate::window::dialogs::path::{self, Purpose};
use crate::window::prelude::*;
use crate::window::ui::Backwards;
use lifeforms_workbench::discover::SearchKind;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Backwards>();
    shell.on_change(|shell| {
        if super::is_shown(shell, SearchKind::Backwards) {
            show_form(shell);
        }
    });
    panel.on_subject_chosen(handler!(shell, move |is_drawing| {
        shell.run_now(Command::ReverseDrawing(is_drawing));
    }));
    panel.on_word_edited(handler!(shell, move || {
        let word = shell.app().global::<Backwards>().get_word();
        shell.run_now(Command::SetWord(word.into()));
    }));
    panel.on_shared(handler!(shell, move || share(&shell)));
}

fn share(shell: &Rc<Shell>) {
    // What is shared is then also what is on show.
    shell.run_now(Command::Stop);
    let request = shell.workbench().discover.reversal.search.animation(shell.palette());
    let Some(request) = request.map(Box::new) else { return };
    let name = Some(phrases::name(&request.document.name, &request.document.comments).into());
    path::choose(shell, Purpose::ExportPicture { request, name });
}

fn show_form(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<Backwards>();
    let reversal = &workbench.discover.reversal;
    let search = &reversal.search;
    panel.set_is_of_drawing(reversal.is_of_drawing());
    panel.set_is_searching(search.is_searching());
    panel.set_can_find(search.refusal().is_none());
    let headline = match (search.refusal(), search.status()) {
        (Some(refusal), _) => sentence(refusal),
        (None, Some(status)) => localised(&status),
        (None, None) => text!("What came before this?"),
    };
    panel.set_headline(one_line(&headline));
    panel.set_detail(detail(&workbench).map(|detail| localised(&detail)).unwrap_or_default());
}

fn detail(workbench: &Workbench) -> Option<Message> {
    let reversal = &workbench.discover.reversal;
    if let Some(ancestor) = reversal.search.ancestor() {
        let cells = ancestor.frames()[0].pattern().population();
        return Some(message!(
            "It starts from {n} cell, which turns into exactly what you asked for."
                | "It starts from {n} cells, which turn into exactly what you asked for." % cells
        ));
    }
    if workbench.discover.needs_another_game() {
        return None;
    }
    if reversal.is_of_drawing() && reversal.search.refusal().is_some() {
        return Some(message!("Your drawing is the one in Play."));
    }
    let is_ready = reversal.search.status().is_none();
    is_ready.then(|| message!("Press Find. The longer it looks, the further back it gets."))
}
