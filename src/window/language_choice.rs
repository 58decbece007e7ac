//! Puts the window in the language that the settings name, or else in the system's.

use super::desktop::{fonts, toolkit};
use super::language;
use crate::window::prelude::*;
use lifeforms_core::{English, shortened};
use lifeforms_language::{BUNDLED, Bundled, ENGLISH, Translation, for_locales};
use lifeforms_workbench::Notice;
use std::cell::Cell;
use std::sync::{Arc, OnceLock};

/// This comes before every other part, so that they all see the new language in the same refresh.
pub fn connect(shell: &Rc<Shell>) {
    let (chosen, has_complained) = (LastSeen::new(), Cell::new(false));
    shell.on_change(move |shell| {
        let code = shell.workbench().settings.language.clone();
        chosen.update(code, |code| {
            if has_complained.take() {
                shell.workbench().notices.clear_passing();
            }
            let translation = load(shell, code.as_deref()).unwrap_or_else(|cause| {
                shell.workbench().notices.post(Notice::error(cause));
                has_complained.set(true);
                None
            });
            if translation.is_none() {
                shell.desktop.use_font_for(&[], ENGLISH);
            }
            translate_with(translation);
        });
    });
}

/// `None` is English.
fn load(shell: &Shell, chosen: Option<&str>) -> Result<Option<Translation>, Message> {
    let locales = shell.desktop.locales();
    let bundled = match chosen {
        None => for_locales(&locales),
        Some(code) if code.split(['_', '-']).next() == Some(ENGLISH) => None,
        Some(code) => Some(for_locales(&[code]).ok_or_else(|| unknown(code))?),
    };
    let Some(bundled) = bundled else { return Ok(None) };
    // Mexico and Spain share their words, but not their digit groups.
    let locale = locales.iter().map(String::as_str).find(|locale| bundled.serves(locale));
    let name = bundled.english_name();
    let translation = bundled.load(locale.unwrap_or(bundled.code)).map_err(|cause| {
        message!("The translation into {0} cannot be read: {1}", name, cause.to_string())
    })?;
    let letters = Vec::from_iter(translation.letters().iter().copied());
    if !shell.desktop.use_font_for(&letters, bundled.code) {
        return Err(message!(
            "This computer has no font for {0}, so Lifeforms is in English. Install one, and start Lifeforms again.",
            name
        ));
    }
    Ok(Some(translation))
}

fn unknown(code: &str) -> Message {
    message!(
        "settings.toml asks for the language “{0}”, which Lifeforms does not have. Choose one in View > Language.",
        shortened(code)
    )
}

/// Has both Slint's text and Rust's looked up there from now on.
pub fn translate_with(translation: Option<Translation>) {
    let translation = translation.map(Arc::new);
    toolkit::set_translator(translation.clone());
    match translation {
        Some(translation) => language::set(translation),
        None => language::set(Arc::new(English)),
    }
}

/// The Language menu. Each is listed under its own name, for those who cannot read the rest.
pub fn choices(_: &Workbench) -> Vec<(Message, Command)> {
    static NAMES: OnceLock<Vec<&str>> = OnceLock::new();
    let names = NAMES.get_or_init(|| BUNDLED.iter().map(legible_name).collect());
    let translations = BUNDLED.iter().map(|it| it.code).zip(names.iter().copied());
    let named = [(ENGLISH, "English")].into_iter().chain(translations);
    let named = named.map(|(code, name)| (name.message(), Command::SetLanguage(Some(code.into()))));
    [(message!("System"), Command::SetLanguage(None))].into_iter().chain(named).collect()
}

fn legible_name(bundled: &Bundled) -> &'static str {
    let name = bundled.own_name();
    let is_legible = toolkit::with_fonts(|all| fonts::can_show(all, name, bundled.code));
    if is_legible { name } else { bundled.english_name() }
}
