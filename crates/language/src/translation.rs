//! One PO file, ready for looking text up in.

use lifeforms_core::{Language, NumberStyle};
use rspolib::{AsBytes, MOFile, POEntry};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::error::Error;
use tr::{MoTranslator, Translator};

/// A language for Rust's messages, and a translator for Slint.
pub struct Translation {
    entries: MoTranslator,
    numbers: NumberStyle,
    letters: BTreeSet<char>,
}

impl Translation {
    /// Reads the text of a PO file. Numbers will be written as they are in this locale.
    pub fn read(po_file: &str, locale: &str) -> Result<Self, Box<dyn Error>> {
        let mut file = rspolib::pofile(po_file)?;
        file.entries.retain(keeps_its_places);
        // `tr` finds no entries in a PO file that it is given as bytes, so it gets the compiled form.
        let mut compiled = MOFile::from(&file);
        // It also overlooks a plural rule that follows a space.
        if let Some(rule) = compiled.metadata.get_mut("Plural-Forms") {
            rule.retain(|character| character != ' ');
        }
        // And its reader takes a context for the English, and the English for the context.
        for entry in &mut compiled.entries {
            if let Some(context) = &mut entry.msgctxt {
                std::mem::swap(context, &mut entry.msgid);
            }
        }
        let texts =
            compiled.entries.iter().flat_map(|it| it.msgstr.iter().chain(&it.msgstr_plural));
        let letters = texts.flat_map(|text| text.chars());
        let letters = letters.filter(|it| !it.is_ascii() && it.is_alphabetic()).collect();
        let entries = MoTranslator::from_vec_u8(compiled.as_bytes().into())?;
        Ok(Self { entries, numbers: NumberStyle::of(locale), letters })
    }

    /// Those beyond ASCII that a font needs to show it.
    pub fn letters(&self) -> &BTreeSet<char> {
        &self.letters
    }
}

/// A translation with other places than its English would lose a figure, or show braces.
fn keeps_its_places(entry: &POEntry) -> bool {
    let Some(plural) = &entry.msgid_plural else {
        return entry.msgstr.iter().all(|text| places_of(text) == places_of(&entry.msgid));
    };
    // Any form may spell out its count, or leave out what the English singular does.
    let all = &places_of(plural) | &places_of(&entry.msgid);
    let mut needed = &places_of(plural) & &places_of(&entry.msgid);
    needed.remove("n");
    let mut forms = entry.msgstr_plural.iter().map(|form| places_of(form));
    forms.all(|places| {
        places.is_superset(&needed) && places.iter().all(|it| it == "n" || all.contains(it))
    })
}

/// What stands between braces. Slint's `{}` are numbered in turn.
fn places_of(text: &str) -> BTreeSet<String> {
    let mut numbers = (0..).map(|number: usize| number.to_string());
    let places = text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    places.filter_map(|it| if it.is_empty() { numbers.next() } else { Some(it.into()) }).collect()
}

impl Language for Translation {
    fn text(&self, english: &str) -> String {
        self.translate(english, None).into_owned()
    }

    fn plural(&self, [singular, plural]: &[&str; 2], count: u64) -> String {
        self.ntranslate(count, singular, plural, None).into_owned()
    }

    fn numbers(&self) -> NumberStyle {
        self.numbers
    }
}

impl Translator for Translation {
    fn translate<'a>(&'a self, english: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        self.entries.translate(english, context)
    }

    fn ntranslate<'a>(
        &'a self,
        count: u64,
        singular: &'a str,
        plural: &'a str,
        context: Option<&'a str>,
    ) -> Cow<'a, str> {
        self.entries.ntranslate(count, singular, plural, context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_core::message;

    #[test]
    fn text_that_is_missing_or_stale_stays_english() {
        let po_file = r#"
msgid "Block"
msgstr "Bloc"

msgid "{} of {}"
msgstr "{1} dont {0}"

msgid "Boat"
msgstr ""

#, fuzzy
msgid "Tub"
msgstr "Tube"

msgid "Period {0}"
msgstr "Période"

msgid "Rule {0}"
msgstr "Règle {0} {1}"

msgid "{n} cell left {0}"
msgid_plural "{n} cells left {0}"
msgstr[0] "{n} cellule"
msgstr[1] "{n} cellules"

msgid "{n} ship"
msgid_plural "{n} ships"
msgstr[0] "{n} vaisseau"
msgstr[1] ""

#~ msgid "Loaf"
#~ msgstr "Pain"
"#;
        let french = Translation::read(po_file, "fr").unwrap();
        assert_eq!(["Block", "{} of {}"].map(|it| french.text(it)), ["Bloc", "{1} dont {0}"]);
        for english in ["Boat", "Tub", "Period {0}", "Rule {0}", "Loaf", "Pond", ""] {
            assert_eq!(french.text(english), english);
        }
        for forms in [["{n} cell left {0}", "{n} cells left {0}"], ["{n} ship", "{n} ships"]] {
            assert_eq!(french.plural(&forms, 2), forms[1]);
        }
        assert!(french.letters().is_empty());
    }

    #[test]
    fn a_context_tells_two_meanings_apart() {
        let po_file = r#"
msgid "Start"
msgstr "Lancer"

msgctxt "a board"
msgid "Start"
msgstr "Départ"
"#;
        let french = Translation::read(po_file, "fr").unwrap();
        let contexts = [None, Some("a board"), Some("a race")];
        assert_eq!(contexts.map(|it| french.translate("Start", it)), ["Lancer", "Départ", "Start"]);
    }

    #[test]
    fn a_count_takes_the_form_that_the_language_s_rule_gives() {
        let po_file = r#"
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} cell"
msgid_plural "{n} cells"
msgstr[0] "jedna komórka"
msgstr[1] "{n} komórki"
msgstr[2] "{n} komórek"
"#;
        let polish = Translation::read(po_file, "pl").unwrap();
        let cells = |count| message!("{n} cell" | "{n} cells" % count).translated(&polish);
        assert_eq!(
            [1, 2, 12, 22].map(cells),
            ["jedna komórka", "2 komórki", "12 komórek", "22 komórki"]
        );
        assert_eq!(String::from_iter(polish.letters()), "ó");
    }

    #[test]
    fn plurals_and_digit_groups_follow_each_bundled_language() {
        let cells = |locale: &str| {
            let language = crate::for_locales(&[locale]).unwrap().load(locale).unwrap();
            [1, 1_234_567].map(|n| message!("{n} cell" | "{n} cells" % n).translated(&language))
        };
        assert_eq!(cells("es-ES"), ["1 célula", "1.234.567 células"]);
        assert_eq!(cells("es-MX"), ["1 célula", "1,234,567 células"]);
        assert_eq!(cells("zh-CN"), ["1 个细胞", "1,234,567 个细胞"]);
    }
}
