//! The dialogs that a script opens, and the one that asks whether to run a script at all.

use super::modal;
use crate::window::desktop::{FileChoice, FileDialog, FileDialogKind};
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, ScriptPrompt, ScriptQuestion};
use lifeforms_workbench::file_name;
use lifeforms_workbench::scripting::{PathPurpose, Question, Script};
use std::path::{Path, PathBuf};

/// The most of a script's text that a dialog shows.
const MAX_TEXT_CHARS: usize = 20_000;

pub fn connect(shell: &Rc<Shell>) {
    shell.app().global::<ScriptPrompt>().on_chosen(handler!(shell, move |label| {
        modal::close(&shell);
        shell.run(Command::AnswerScript(Some(label.into())));
    }));
    shell.on_change(|shell| match shell.app().global::<Dialogs>().get_shown() {
        DialogKind::None => {
            if let Some(question) = shell.change(|it| it.scripting.take_question()) {
                ask(shell, question);
            } else if let Some(path) = shell.change(|it| it.scripting.take_script_to_confirm()) {
                confirm(shell, path);
            }
        }
        DialogKind::ScriptQuestion if !shell.workbench().scripting.is_asking() => {
            modal::close(shell)
        }
        _ => {}
    });
}

fn confirm(shell: &Rc<Shell>, path: PathBuf) {
    let app = shell.app();
    let prompt = app.global::<ScriptPrompt>();
    let (name, place) = (file_name(&path), one_line(&path.display().to_string()));
    let show_words = move |shell: &Shell| {
        shell.app().global::<ScriptPrompt>().set_question(ScriptQuestion {
            title: one_line(&text!("Run “{0}”?", name)),
            text: place.clone(),
            ..ScriptQuestion::default()
        });
    };
    prompt.on_confirmed(handler!(shell, move || {
        modal::close(&shell);
        shell.run(Command::RunScript(Script::File(path.clone())));
    }));
    // Enter is no answer: it may have been meant for whatever had the keyboard before.
    modal::open_with_words(shell, DialogKind::RunScript, show_words, |_| Err(SharedString::new()));
}

fn ask(shell: &Rc<Shell>, question: Question) {
    let blank = ScriptQuestion::default();
    let (shown, initial) = match question {
        Question::Text { title, prompt, initial } => {
            let question = ScriptQuestion {
                title: title.into(),
                text: prompt.into(),
                has_field: true,
                ..blank
            };
            (question, initial)
        }
        Question::Note { text, is_warning, .. } => {
            (ScriptQuestion { text: text.into(), is_warning, ..blank }, String::new())
        }
        Question::Choice { title, text, buttons } => {
            let buttons = model_of(buttons.iter().map(SharedString::from));
            (
                ScriptQuestion { title: title.into(), text: text.into(), buttons, ..blank },
                String::new(),
            )
        }
        Question::Path { purpose, title, folder, name, .. } => {
            return ask_for_path(shell, purpose, title, folder, name);
        }
    };
    show(shell, shown, &initial, |typed, _| Some(typed.to_owned()));
}

/// Closing the dialog in any other way than by answering stops the script.
fn show(
    shell: &Rc<Shell>,
    mut question: ScriptQuestion,
    initial: &str,
    answer: impl Fn(&str, &ScriptPrompt) -> Option<String> + 'static,
) {
    let app = shell.app();
    let prompt = app.global::<ScriptPrompt>();
    // The script is always named, so that its words are not taken for the program's.
    let name = shell.workbench().scripting.report.name.clone();
    question.title = one_line(&joined([question.title, name.into()], " – "));
    question.text =
        question.text.trim_end().chars().take(MAX_TEXT_CHARS).collect::<String>().into();
    prompt.set_question(question);
    prompt.set_text(initial.into());
    prompt.set_count(prompt.get_count().wrapping_add(1));
    modal::open(shell, DialogKind::ScriptQuestion, move |shell| {
        let app = shell.app();
        let prompt = app.global::<ScriptPrompt>();
        // Enter takes a choice's first button.
        let first_button = slint::Model::row_data(&prompt.get_question().buttons, 0);
        let answer = answer(&first_button.unwrap_or_else(|| prompt.get_text()), &prompt);
        Ok(modal::answer(SharedString::new(), Command::AnswerScript(answer)))
    });
}

fn ask_for_path(
    shell: &Rc<Shell>,
    purpose: PathPurpose,
    title: String,
    folder: PathBuf,
    name: String,
) {
    let kind = match purpose {
        PathPurpose::Open => FileDialogKind::Open,
        PathPurpose::Save => FileDialogKind::Save { name: name.clone() },
        PathPurpose::Folder => FileDialogKind::Folder,
    };
    let dialog =
        FileDialog { kind, title: title.clone(), filters: Vec::new(), folder: folder.clone() };
    let on_close = handler!(shell, move |choice| match choice {
        FileChoice::Chosen(path) => shell.run(Command::AnswerScript(text_of(&path))),
        FileChoice::Cancelled => shell.run(Command::AnswerScript(None)),
        FileChoice::NoDialog => {
            let help = message!(
                "Type a path, or nothing to go on without one. A plain name means a file in {0}",
                folder.display().to_string()
            );
            let title = title.into();
            let question = ScriptQuestion {
                title,
                text: localised(&help),
                has_field: true,
                ..Default::default()
            };
            let saves = purpose == PathPurpose::Save;
            show(&shell, question, &name, move |typed, prompt| {
                let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
                let path = typed.map(|typed| super::path::path_typed(typed, &folder));
                // Scripts count on the dialog to ask, and write without looking.
                let is_warning = saves && path.as_ref().is_some_and(|it| it.exists());
                let warning =
                    text!("That file exists, and would be replaced. Type another name to keep it.");
                let text = if is_warning { warning } else { localised(&help) };
                prompt.set_question(ScriptQuestion { text, is_warning, ..prompt.get_question() });
                text_of(&path?)
            });
        }
    });
    shell.desktop.choose_file(shell.app().window(), dialog, Box::new(on_close));
}

fn text_of(path: &Path) -> Option<String> {
    path.to_str().map(str::to_owned)
}
