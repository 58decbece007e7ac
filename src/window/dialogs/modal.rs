//! What all dialogs share: opening, checking, accepting and closing.

use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, Prompt, Question};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let dialogs = app.global::<Dialogs>();
    dialogs.on_edited(handler!(shell, move || {
        check(&shell);
    }));
    dialogs.on_closed(handler!(shell, move || {
        if shell.app().global::<Dialogs>().get_shown() == DialogKind::ScriptQuestion {
            _ = shell.execute(Command::StopScript);
        }
        close(&shell);
    }));
    dialogs.on_accepted(handler!(shell, move || {
        if let Some(answer) = check(&shell) {
            close(&shell);
            (answer.on_accept)(&shell);
        }
    }));
    // The menus work while a dialog is open.
    shell.on_language(|shell| _ = check(shell));
}

/// Shows a dialog, whose fields `read` turns into an answer or into the reason for refusing them.
pub fn open(
    shell: &Rc<Shell>,
    kind: DialogKind,
    read: impl Fn(&Rc<Shell>) -> Result<Answer, SharedString> + 'static,
) {
    shell.open_dialog.replace(Some(Rc::new(read)));
    check(shell);
    shell.app().global::<Dialogs>().set_shown(kind);
}

/// The same, with words that `show_words` puts in as it opens, and after each change of language.
pub fn open_with_words(
    shell: &Rc<Shell>,
    kind: DialogKind,
    show_words: impl Fn(&Shell) + 'static,
    read: impl Fn(&Rc<Shell>) -> Result<Answer, SharedString> + 'static,
) {
    let shown = LastShown::new();
    open(shell, kind, move |shell| {
        shown.update((), |()| show_words(shell));
        read(shell)
    });
}

/// Shows a dialog with one field, which holds `text` at first.
pub fn prompt(
    shell: &Rc<Shell>,
    question: impl Fn() -> Question + 'static,
    verb: Message,
    text: impl ToString,
    read: impl Fn(&Shell, &str) -> Result<Answer, SharedString> + 'static,
) {
    shell.app().global::<Prompt>().set_text(text.to_string().into());
    let show_words = move |shell: &Shell| {
        let app = shell.app();
        app.global::<Prompt>().set_question(question());
        app.global::<Prompt>().set_verb(localised(&verb));
    };
    let read = move |shell: &Rc<Shell>| read(shell, &shell.app().global::<Prompt>().get_text());
    open_with_words(shell, DialogKind::Prompt, show_words, read);
}

pub fn question(title: SharedString, label: SharedString, id: &str) -> Question {
    Question { title, label, id: id.into(), ..Question::default() }
}

/// Shows a dialog that has nothing to fill in.
pub fn show(shell: &Rc<Shell>, kind: DialogKind) {
    open(shell, kind, |_| Ok(no_answer(SharedString::new())));
}

pub fn close(shell: &Rc<Shell>) {
    shell.open_dialog.take();
    shell.app().global::<Dialogs>().set_shown(DialogKind::None);
    // Puts right a control that opened the dialog, such as the list of games.
    shell.refresh();
}

/// Reads the open dialog and shows its remark. Gives the answer, unless the fields are refused.
pub fn check(shell: &Rc<Shell>) -> Option<Answer> {
    let read = shell.open_dialog.borrow().clone()?;
    let outcome = read(shell);
    let app = shell.app();
    let dialogs = app.global::<Dialogs>();
    dialogs.set_is_refused(outcome.is_err());
    dialogs.set_remark(match &outcome {
        Ok(answer) => answer.remark.clone(),
        Err(reason) => reason.clone(),
    });
    outcome.ok()
}

/// An answer that gives the workbench a command.
pub fn answer(remark: SharedString, command: Command) -> Answer {
    Answer { remark, on_accept: Box::new(|shell| shell.run(command)) }
}

/// An answer that only closes the dialog.
pub fn no_answer(remark: SharedString) -> Answer {
    Answer { remark, on_accept: Box::new(|_| {}) }
}
