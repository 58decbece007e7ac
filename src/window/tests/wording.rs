//! What is typed, found and stored in a language with other words and other numbers.

use super::*;
use crate::window::language_choice::translate_with;
use crate::window::ui::{Commands, Library, Prompt, RuleEditor};
use lifeforms_language::Translation;
use lifeforms_workbench::{Screen, Source};
use slint::Model;
use std::fs;

const SPANISH: &str = r#"
msgid "Acorn"
msgstr "Bellotá"

msgid "Seeds"
msgstr "Semillas"

msgid "File"
msgstr "文件"

msgid "Help"
msgstr "Ayuda"

msgid "Generation {0} · Population {1}"
msgstr "Generación {0} · Población {1}"
"#;

impl Form {
    fn in_spanish() -> Self {
        let form = Self::open();
        translate_with(Some(Translation::read(SPANISH, "es").unwrap()));
        form.settle();
        form
    }
}

#[test]
fn names_and_numbers_are_typed_in_the_language() {
    let form = Form::in_spanish();
    form.control('g');
    form.app.global::<Prompt>().set_text("１.５００".into());
    form.press(Key::Return);
    form.wait_until(|| form.shell.workbench().generation() == 1500);

    form.control('u');
    form.app.global::<RuleEditor>().set_text("semillas".into());
    form.press(Key::Return);
    assert_eq!(form.shell.workbench().board.world().rule().to_string(), "B2/S");

    let menus = form.app.global::<Commands>().get_menus();
    assert_eq!(menus.row_data(0).unwrap().title, "文件(F)");
    let help = menus.iter().last().unwrap();
    assert_eq!([help.title, help.letters], ["Ayuda", "ah"]);

    form.shell.run(Command::Show(Screen::Library));
    let library = form.app.global::<Library>();
    for search in ["BELLOTA", "acorn"] {
        library.set_search(search.into());
        library.invoke_searched();
        assert_eq!(library.get_cards().row_data(0).unwrap().title, "Bellotá");
    }
}

#[test]
fn files_are_the_same_in_another_language() {
    let files_and_title = |open: fn() -> Form| {
        let make = move || {
            let form = open();
            let acorn = lifeforms_analysis::classics().iter().find(|it| it.name == "Acorn");
            form.shell.run(Command::OpenListed(Source::Classic(acorn.unwrap())));
            form.wait_until(|| form.cells().population() == 7);
            form.shell.run(Command::GoTo(1200));
            form.wait_until(|| form.shell.workbench().generation() == 1200);
            form.control('i');
            form.shell.app().global::<crate::window::ui::Dialogs>().invoke_accepted();
            let paths = ["a.rle", "a.mc", "table.csv"].map(|name| form.config.path().join(name));
            form.shell.run(Command::SaveAs(paths[0].clone()));
            form.shell.run(Command::SaveAs(paths[1].clone()));
            form.shell.run(Command::ExportTable(paths[2].clone()));
            form.wait_until(|| paths.iter().all(|path| path.exists()));
            (paths.map(|path| fs::read_to_string(path).unwrap()), form.text("title"))
        };
        // A thread has one window and one language.
        std::thread::spawn(make).join().unwrap()
    };
    let (english, spanish) = (files_and_title(Form::open), files_and_title(Form::in_spanish));
    assert_eq!([english.1, spanish.1], ["Acorn", "Bellotá"]);
    assert_eq!(english.0, spanish.0);
}
