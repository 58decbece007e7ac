//! Translates the text that Rust makes, from the same PO files that Slint bundles for `ui/`.

use lifeforms_core::{English, Language, Message, NumberStyle};
use rspolib::{AsBytes, MOFile};
use slint::SharedString;
use std::cell::RefCell;
use std::error::Error;
use std::sync::Arc;
use tr::{MoTranslator, Translator};

thread_local! {
    /// Like Slint's own language, this belongs to the window's thread.
    static LANGUAGE: RefCell<Arc<dyn Language + Send + Sync>> = RefCell::new(Arc::new(English));
}

struct Translation(MoTranslator, NumberStyle);

impl Language for Translation {
    fn text(&self, english: &str) -> String {
        self.0.translate(english, None).into_owned()
    }

    fn plural(&self, [singular, plural]: &[&str; 2], count: u64) -> String {
        self.0.ntranslate(count, singular, plural, None).into_owned()
    }

    fn numbers(&self) -> NumberStyle {
        self.1
    }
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
pub fn translate_with(po_file: &str) -> Result<(), Box<dyn Error>> {
    // `tr` finds no entries in a PO file that it is given as bytes, so it gets the compiled form.
    let mut compiled = MOFile::from(&rspolib::pofile(po_file)?);
    // It also overlooks a plural rule that follows a space.
    if let Some(rule) = compiled.metadata.get_mut("Plural-Forms") {
        rule.retain(|character| character != ' ');
    }
    let numbers =
        NumberStyle::of(compiled.metadata.get("Language").map_or("en", |code| code.trim()));
    LANGUAGE.set(Arc::new(Translation(
        MoTranslator::from_vec_u8(compiled.as_bytes().into())?,
        numbers,
    )));
    Ok(())
}

/// For a job that writes text.
pub fn current() -> Arc<dyn Language + Send + Sync> {
    LANGUAGE.with_borrow(Arc::clone)
}

/// A game's or a pattern's name, a description, or a message's template, in the user's language.
pub fn translated(english: &str) -> SharedString {
    LANGUAGE.with_borrow(|language| language.text(english).into())
}

/// `message!`, in the user's language.
macro_rules! text {
    ($($message:tt)*) => {
        $crate::window::language::localised(&lifeforms_core::message!($($message)*))
    };
}
pub(super) use text;

/// A message in the user's language.
pub fn localised(message: &Message) -> SharedString {
    LANGUAGE.with_borrow(|language| message.translated(&**language).into())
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
    fn a_count_takes_the_form_that_the_language_s_rule_gives() {
        let polish = r#"
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} cell"
msgid_plural "{n} cells"
msgstr[0] "{n} komórka"
msgstr[1] "{n} komórki"
msgstr[2] "{n} komórek"
"#;
        translate_with(polish).unwrap();
        let cells = [1, 2, 12, 22].map(|count| text!("{n} cell" | "{n} cells" % count));
        assert_eq!(cells, ["1 komórka", "2 komórki", "12 komórek", "22 komórki"]);
        assert_eq!(text!("{n} ship" | "{n} ships" % 5), "5 ships");
    }

    #[test]
    fn every_bundled_translation_can_be_read() {
        for (language, po_file) in lifeforms_ui::LANGUAGES {
            assert!(translate_with(po_file).is_ok(), "{language}");
        }
    }
}
