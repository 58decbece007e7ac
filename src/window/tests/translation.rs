use super::*;
use crate::window::language::{localised, translate_with, translated};
use lifeforms_analysis::classics;
use lifeforms_core::{GAMES, Worded};
use lifeforms_render::export::{PictureKind, Request, preview};

/// The template, translated into capitals.
fn shouting_po_file() -> String {
    let template = include_str!("../../../translations/lifeforms.pot");
    let texts = template.lines().filter_map(|line| line.strip_prefix("msgid "));
    let entry = |text: &str| format!("msgid {text}\nmsgstr {}\n\n", text.to_uppercase());
    texts.filter(|text| *text != "\"\"").map(entry).collect()
}

#[test]
fn causes_and_the_library_are_shown_in_translation() {
    translate_with(&shouting_po_file()).unwrap();
    let form = Form::with("OOO");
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
