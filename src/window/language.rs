//! Translates the text that Rust makes, from the same PO files that Slint bundles for `ui/`.

use lifeforms_core::message::Message;
use rspolib::{TranslatedEntry, errors::SyntaxError};
use slint::SharedString;
use std::cell::RefCell;
use std::collections::HashMap;

thread_local! {
    /// By the English text. Like Slint's own language, this belongs to the window's thread.
    static TRANSLATIONS: RefCell<HashMap<String, SharedString>> = RefCell::default();
}

/// Puts both Slint's text and Rust's in the system's language. The window must exist already.
pub fn follow_system() {
    let Some(locale) = sys_locale::get_locale() else { return };
    let Some((language, po_file)) = best_match(lifeforms_ui::LANGUAGES, &locale) else { return };
    if let Err(error) = slint::select_bundled_translation(language) {
        log::warn!("the window has no translation into {language}: {error}");
    }
    if let Err(error) = translate_with(po_file) {
        log::warn!("the translation into {language} cannot be read: {error}");
    }
}

/// The translation for a locale such as `pt-BR`, or else any into its language.
fn best_match<'a>(bundled: &[(&'a str, &'a str)], locale: &str) -> Option<(&'a str, &'a str)> {
    fn language_of(locale: &str) -> Option<&str> {
        locale.split(['-', '_', '@']).next()
    }
    let exact = bundled.iter().find(|(name, _)| name.replace('_', "-") == locale);
    let near = bundled.iter().find(|(name, _)| language_of(name) == language_of(locale));
    exact.or(near).copied()
}

/// Looks up Rust's text in this PO file from now on.
///
/// Slint reads it with the same parser. The `tr` crate's translator, given bytes, finds no entries.
pub fn translate_with(po_file: &str) -> Result<(), SyntaxError> {
    let mut translations = HashMap::new();
    for entry in rspolib::pofile(po_file)?.entries {
        if entry.translated()
            && let Some(translation) = entry.msgstr
        {
            translations.insert(entry.msgid, translation.into());
        }
    }
    TRANSLATIONS.set(translations);
    Ok(())
}

/// A game's or a pattern's name, a description, or a message's template, in the user's language.
pub fn translated(english: &str) -> SharedString {
    let translation = TRANSLATIONS.with_borrow(|translations| translations.get(english).cloned());
    translation.unwrap_or_else(|| english.into())
}

/// A message in the user's language.
pub fn told(message: &Message) -> SharedString {
    message.translated(&|english| translated(english).into()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_gets_its_own_translation_or_else_its_language_s() {
        let bundled = [("de", ""), ("pt", ""), ("pt_BR", "")];
        let chosen = |locale| best_match(&bundled, locale).map(|(language, _)| language);
        assert_eq!(chosen("pt-BR"), Some("pt_BR"));
        assert_eq!(chosen("pt-PT"), Some("pt"));
        assert_eq!(chosen("de-AT"), Some("de"));
        assert_eq!(chosen("en-GB"), None);
    }

    #[test]
    fn text_that_is_not_yet_translated_stays_english() {
        let entries = [
            "msgid \"Block\"\nmsgstr \"Bloc\"\n",
            "msgid \"Boat\"\nmsgstr \"\"\n",
            "#, fuzzy\nmsgid \"Tub\"\nmsgstr \"Tube\"\n",
        ];
        translate_with(&entries.join("\n")).unwrap();
        assert_eq!(["Block", "Boat", "Tub", ""].map(translated), ["Bloc", "Boat", "Tub", ""]);
    }

    #[test]
    fn every_bundled_translation_can_be_read() {
        for (language, po_file) in lifeforms_ui::LANGUAGES {
            assert!(translate_with(po_file).is_ok(), "{language}");
        }
    }
}
