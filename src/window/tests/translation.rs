use super::*;
use crate::window::language::{localised, translated};
use crate::window::language_choice::translate_with;
use crate::window::ui::{Commands, Description, DialogKind, Dialogs, Hunt, Naming};
use lifeforms_analysis::classics;
use lifeforms_core::{GAMES, Worded};
use lifeforms_language::Translation;
use lifeforms_render::export::{PictureKind, Request, preview};
use lifeforms_workbench::discover::SearchKind;
use lifeforms_workbench::{Screen, Source};

/// The template, translated into capitals.
fn shouting_po_file() -> String {
    let template = include_str!("../../../translations/lifeforms.pot");
    let texts = template.lines().filter_map(|line| line.strip_prefix("msgid "));
    let entry = |text: &str| {
        format!("msgid {text}\nmsgstr {}\n\n", text.to_uppercase().replace("{N}", "{n}"))
    };
    texts.filter(|text| *text != "\"\"").map(entry).collect()
}

#[test]
fn causes_and_the_library_are_shown_in_translation() {
    let form = Form::with("OOO");
    translate_with(Some(Translation::read(&shouting_po_file(), "en").unwrap()));
    form.settle();
    for classic in classics() {
        for text in [&classic.name, &classic.about] {
            assert_eq!(translated(text), text.to_uppercase());
        }
    }
    for game in GAMES {
        assert_eq!(translated(game.name), game.name.to_uppercase());
    }
    assert_eq!(form.find("game").accessible_value().unwrap(), "LIFE");
    form.press('o');
    form.wait_until(|| form.try_find("1 × BLINKER").is_some());
    form.control('u');
    form.type_text("b3/s23:s5,6");
    assert_eq!(
        form.text("dialog-remark"),
        "THE GRID \"s5,6\" IS NOT VALID: A SPHERE MUST BE SQUARE."
    );
    let picture = Request::new(Default::default(), PictureKind::Png);
    let request = Request { cell_size: Some(u32::MAX), ..picture };
    let too_large = preview(&request, &lifeforms_core::Cancel::never()).err().unwrap();
    assert_eq!(localised(&too_large.message()), too_large.to_string().to_uppercase());
}

fn choose(form: &Form, code: Option<&str>) {
    form.shell.run(Command::SetLanguage(code.map(String::from)));
    form.settle();
}

/// Every label in the window, with each view shown in turn.
fn labels(form: &Form) -> Vec<SharedString> {
    let views = ["view-learn", "view-compare", "view-library", "view-discover", "view-play"];
    let labels_of = |view| {
        form.click(view);
        Vec::from_iter(form.all(|_| true).iter().filter_map(ElementHandle::accessible_label))
    };
    views.into_iter().flat_map(labels_of).collect()
}

#[test]
fn a_window_that_changes_its_language_is_like_one_that_began_in_it() {
    let began = std::thread::spawn(|| {
        let form = Form::on(FakeDesktop::speaking(&["es-ES"]));
        labels(&form)
    });
    let form = Form::open();
    let english = labels(&form);
    choose(&form, Some("es"));
    let spanish = labels(&form);
    assert_eq!(spanish, began.join().unwrap());
    assert_ne!(spanish, english);
    choose(&form, None);
    assert_eq!(labels(&form), english);
}

#[test]
fn the_window_follows_the_system_unless_the_menu_overrides_it() {
    let form = Form::on(FakeDesktop::speaking(&["eu-ES", "zh-CN", "es-MX"]));
    let texts = || [translated("File"), crate::window::phrases::number(12_345u32)];
    assert!(texts()[0].starts_with("文件"));
    choose(&form, Some("es"));
    assert_eq!(texts(), ["Archivo", "12,345"]);
    form.desktop.locales.take();
    choose(&form, Some("en"));
    assert_eq!(texts(), ["File", "12,345"]);
    choose(&form, Some("es"));
    assert_eq!(texts(), ["Archivo", "12.345"]);

    form.shell.save_now();
    let settings = std::fs::read_to_string(form.config.path().join("settings.toml")).unwrap();
    assert!(settings.contains("language = \"es\""));
    choose(&form, Some("a language of a later version"));
    assert_eq!(translated("File"), "File");
    let notice = form.shell.workbench().notices.current().unwrap();
    assert!(notice.words.to_string().contains("“a language of a later version”"));
}

#[test]
fn an_open_dialog_follows_the_language_and_keeps_what_was_typed() {
    let form = Form::with("OOO");
    form.finish_studies();
    let shown = || {
        let preparing = translated("Preparing the preview…");
        form.wait_until(|| form.app.global::<Dialogs>().get_remark() != preparing);
        Vec::from_iter(form.all(|_| true).iter().flat_map(words_of))
    };
    for command in ["go-to", "go-to-place", "size", "share"] {
        let open = || {
            form.app.global::<Commands>().invoke_run(command.into());
            assert_ne!(form.app.global::<Dialogs>().get_shown(), DialogKind::None, "{command}");
            form.settle();
        };
        choose(&form, None);
        open();
        choose(&form, Some("es"));
        let switched = shown();
        form.app.global::<Dialogs>().invoke_closed();
        open();
        assert_eq!(switched, shown(), "{command}");
        form.app.global::<Dialogs>().invoke_closed();
    }

    let glider = classics().iter().find(|it| it.name == "Glider").unwrap();
    form.shell.run(Command::OpenListed(Source::Classic(glider)));
    form.settle();
    crate::window::dialogs::description::open(&form.shell, None);
    let fields = form.app.global::<Description>();
    fields.set_author("Me".into());
    choose(&form, Some("zh_CN"));
    assert_eq!([fields.get_name(), fields.get_author()], [translated("Glider"), "Me".into()]);
    form.app.global::<Dialogs>().invoke_accepted();
    let stored = form.shell.workbench().board.document().clone();
    assert_eq!([stored.name, stored.comments, stored.author], ["Glider", &glider.about, "Me"]);
}

fn words_of(element: &ElementHandle) -> impl Iterator<Item = SharedString> + use<> {
    element.accessible_label().into_iter().chain(element.accessible_value())
}

#[test]
fn a_change_of_language_keeps_the_hunt_s_filter_and_rewords_a_suggested_name() {
    let form = Form::with("OOO");
    form.finish_studies();
    crate::window::panels::naming::open(&form.shell);
    choose(&form, Some("es"));
    assert_eq!(form.app.global::<Naming>().get_name(), translated("Blinker"));

    form.shell.run(Command::Show(Screen::Discover));
    form.shell.run(Command::ChooseSearch(SearchKind::Soups));
    form.app.global::<Hunt>().invoke_section_chosen(2);
    choose(&form, None);
    assert_eq!(form.app.global::<Hunt>().get_section(), 2);
}

#[test]
fn the_example_of_a_number_can_be_typed_in_mexico() {
    let form = Form::on(FakeDesktop::speaking(&["es-MX"]));
    form.control('g');
    assert!(form.text("dialog-remark").contains("1,000,000"));
}

#[test]
fn a_missing_font_gives_english_and_a_message() {
    let desktop = FakeDesktop::speaking(&["zh-CN"]);
    desktop.lacks_fonts.set(true);
    let form = Form::on(desktop);
    assert_eq!(form.text("start"), "Start");
    let notice = form.shell.workbench().notices.current().unwrap();
    assert!(notice.words.to_string().contains("no font for Simplified Chinese"));
    choose(&form, Some("en"));
    assert!(form.shell.workbench().notices.current().is_none());
}
