//! Which languages there are, and which one a locale asks for.

use crate::Translation;
use std::error::Error;

/// The code of the source's own language, which has no PO file.
pub const ENGLISH: &str = "en";

/// Every translation, in the order of the codes.
pub static BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// A PO file that has not been read yet.
pub struct Bundled {
    /// The name of its folder, such as `zh_CN`.
    pub code: &'static str,
    po_file: &'static [u8],
}

impl Bundled {
    /// What the language calls itself.
    pub fn own_name(&self) -> &'static str {
        self.header("X-Language-Name").unwrap_or(self.code)
    }

    /// For where its own letters cannot be shown.
    pub fn english_name(&self) -> &'static str {
        self.header("X-Language-Name-English").unwrap_or(self.code)
    }

    /// Reads the whole file. Numbers will be written as they are in this locale.
    pub fn load(&self, locale: &str) -> Result<Translation, Box<dyn Error>> {
        Translation::read(str::from_utf8(self.po_file)?, locale)
    }

    /// Whether it serves a locale such as `es-MX`, whatever the region.
    pub fn serves(&self, locale: &str) -> bool {
        written_language(self.code) == written_language(locale)
    }

    /// The menu needs the names at every start, when reading each file whole would take too long.
    fn header(&self, name: &str) -> Option<&'static str> {
        let lines = self.po_file.split(|&byte| byte == b'\n').flat_map(str::from_utf8);
        let mut fields = lines.filter_map(|line| line.trim().strip_prefix('"')?.split_once(": "));
        fields.find(|(key, _)| *key == name)?.1.strip_suffix("\\n\"")
    }
}

/// The translation for the first of the user's locales that has one, unless English comes sooner.
pub fn for_locales(locales: &[impl AsRef<str>]) -> Option<&'static Bundled> {
    best_of(BUNDLED, locales)
}

fn best_of<'a>(all: &'a [Bundled], locales: &[impl AsRef<str>]) -> Option<&'a Bundled> {
    let is_english = |locale: &str| [ENGLISH, "c", "posix"].contains(&&*parts_of(locale)[0]);
    locales.iter().map(AsRef::as_ref).take_while(|it| !is_english(it)).find_map(|locale| {
        let exact = all.iter().find(|it| parts_of(it.code) == parts_of(locale));
        exact.or_else(|| all.iter().find(|it| it.serves(locale)))
    })
}

fn parts_of(locale: &str) -> Vec<String> {
    locale.split(['-', '_', '@', '.']).map(str::to_lowercase).collect()
}

/// The language, and whether it is Chinese in traditional characters, which is a translation apart.
fn written_language(locale: &str) -> (String, bool) {
    let mut parts = parts_of(locale);
    let is_traditional = parts.get(1).is_some_and(|it| ["hant", "tw", "hk", "mo"].contains(&&**it));
    let language = parts.swap_remove(0);
    let is_traditional_chinese = language == "zh" && is_traditional;
    (language, is_traditional_chinese)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_gets_its_own_translation_or_else_its_language_s() {
        let all = ["de", "pt", "pt_BR", "zh_CN"].map(|code| Bundled { code, po_file: b"" });
        let cases: [(&[&str], _); 12] = [
            (&["pt-BR"], Some("pt_BR")),
            (&["pt-PT"], Some("pt")),
            (&["de_AT.UTF-8"], Some("de")),
            (&["eu-ES", "de"], Some("de")),
            (&["en-GB", "de"], None),
            (&["C", "de"], None),
            (&[""], None),
            (&["zh"], Some("zh_CN")),
            (&["zh-SG"], Some("zh_CN")),
            (&["zh-Hans-HK"], Some("zh_CN")),
            (&["zh-TW"], None),
            (&["zh-Hant-CN"], None),
        ];
        for (locales, expected) in cases {
            assert_eq!(best_of(&all, locales).map(|it| it.code), expected, "{locales:?}");
        }
    }

    #[test]
    fn spanish_and_chinese_can_be_read_and_have_their_names() {
        for names in [["es", "Español", "Spanish"], ["zh_CN", "简体中文", "Simplified Chinese"]]
        {
            let bundled = for_locales(&names[..1]).unwrap();
            assert_eq!([bundled.code, bundled.own_name(), bundled.english_name()], names);
            assert!(!bundled.load(bundled.code).unwrap().letters().is_empty());
        }
    }

    #[test]
    fn a_damaged_file_gives_an_error() {
        for po_file in
            [&b"msgid \"Block\"\nmsgstr \"\xe9\"\n"[..], b"msgid \"Block\"\n<<<<<<< ours\n"]
        {
            assert!(Bundled { code: "fr", po_file }.load("fr").is_err());
        }
    }
}
