//! The system's fonts: for the window's language, and for letters that an export's own font lacks.

use fontique::{Blob, Collection, FamilyId, GenericFamily, Script};
use lifeforms_render::has_letters;
use std::sync::{Mutex, MutexGuard, PoisonError};
use unicode_script::UnicodeScript;

/// A family that the window's language needs in place of the usual one.
struct Choice {
    name: String,
    /// Those that Slint preferred before.
    displaced: Vec<FamilyId>,
}

/// Exports use it too, on their own threads.
fn choice() -> MutexGuard<'static, Option<Choice>> {
    static CHOICE: Mutex<Option<Choice>> = Mutex::new(None);
    CHOICE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first font that passes a test. Those that the window uses come first.
pub fn find_font(passes: &dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)> {
    let mut all = Collection::new(Default::default());
    let of_language = choice().as_ref().and_then(|it| all.family_id(&it.name));
    of_language.into_iter().chain(every_family(&mut all)).find_map(|id| {
        let (file, index) = file_of(&mut all, id)?;
        passes(file.data(), index).then(|| (file.data().to_vec(), index))
    })
}

/// Has Slint set text in a font with all of a language's letters, and says if there is one.
/// With no letters, it goes back to the usual font.
///
/// Slint asks for no language, and so may set Chinese in a Japanese font. Nor will a fallback do:
/// lines take their height from the first font, and one that juts out of its box is not drawn.
pub fn use_font_for(all: &mut Collection, letters: &[char], language: &str) -> bool {
    if let Some(Choice { displaced, .. }) = choice().take() {
        all.set_generic_families(GenericFamily::SansSerif, displaced.into_iter());
    }
    let Some(found) = family_for(all, letters, language) else { return false };
    let found = in_forms_of(all, found, language).unwrap_or(found);
    if usual_family(all) != Some(found) {
        let displaced = Vec::from_iter(all.generic_families(GenericFamily::SansSerif));
        let preferred = [found].into_iter().chain(displaced.iter().copied());
        all.set_generic_families(GenericFamily::SansSerif, preferred);
        let name = all.family_name(found).unwrap_or_default().to_owned();
        *choice() = Some(Choice { name, displaced });
    }
    true
}

fn family_for(all: &mut Collection, letters: &[char], language: &str) -> Option<FamilyId> {
    let usual = usual_family(all)?;
    let lacking = lacking_in(all, usual, letters);
    // The first may be a stray one, such as the Greek of a formula.
    let Some(&typical) = lacking.get(lacking.len() / 2) else { return Some(usual) };
    let mut families = offered_for(all, typical, language).into_iter().chain(every_family(all));
    families.find(|&id| has_all(all, id, &lacking))
}

/// Noto has each Chinese character in five countries' forms. Only the family's name tells which,
/// and a system that has not been told otherwise offers Japan's.
fn in_forms_of(all: &mut Collection, id: FamilyId, language: &str) -> Option<FamilyId> {
    let (design, _country) = all.family_name(id)?.split_once(" CJK ")?;
    let name = (language == "zh_CN").then(|| format!("{design} CJK SC"))?;
    all.family_id(&name)
}

/// Whether the window can show a few words. It is asked at every start, so it searches no further
/// than the font that the system offers.
pub fn can_show(all: &mut Collection, text: &str, language: &str) -> bool {
    let Some(usual) = usual_family(all) else { return false };
    let lacking = lacking_in(all, usual, &Vec::from_iter(text.chars()));
    let Some(&first) = lacking.first() else { return true };
    offered_for(all, first, language).is_some_and(|id| has_all(all, id, &lacking))
}

fn usual_family(all: &mut Collection) -> Option<FamilyId> {
    all.generic_families(GenericFamily::SansSerif).next()
}

/// Those that the system prefers for plain text, and then the rest by name.
fn every_family(all: &mut Collection) -> Vec<FamilyId> {
    let mut families = Vec::from_iter(all.generic_families(GenericFamily::SansSerif));
    let mut names = Vec::from_iter(all.family_names().map(str::to_owned));
    names.sort();
    families.extend(names.iter().filter_map(|name| all.family_id(name)));
    families
}

/// The system's choice for a letter's script, as a language writes it.
fn offered_for(all: &mut Collection, letter: char, language: &str) -> Option<FamilyId> {
    let script = Script::parse(letter.script().short_name()).ok()?;
    all.fallback_families((script, language.replace('_', "-").as_str())).next()
}

fn lacking_in(all: &mut Collection, id: FamilyId, letters: &[char]) -> Vec<char> {
    let file = file_of(all, id);
    let has =
        |letter| file.as_ref().is_some_and(|(it, index)| has_letters(it.data(), *index, &[letter]));
    letters.iter().copied().filter(|&letter| !has(letter)).collect()
}

fn has_all(all: &mut Collection, id: FamilyId, letters: &[char]) -> bool {
    file_of(all, id).is_some_and(|(file, index)| has_letters(file.data(), index, letters))
}

/// A family's regular font: its file, and its place in that.
fn file_of(all: &mut Collection, id: FamilyId) -> Option<(Blob<u8>, u32)> {
    let family = all.family(id)?;
    let font = family.default_font()?;
    Some((font.load(None)?, font.index()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use fontique::{CollectionOptions, FontInfoOverride};

    /// Of the DejaVu fonts, only the one for typewriters has this sign.
    const SIGN: char = '\u{2350}';

    #[test]
    fn a_language_gets_a_font_with_all_its_letters_if_there_is_one() {
        let all = &mut Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let [usual, spare] = [dejavu::sans::regular(), dejavu::sans_mono::regular()]
            .map(|file| all.register_fonts(file.to_vec().into(), None)[0].0);
        all.set_generic_families(GenericFamily::SansSerif, [usual].into_iter());
        let in_use =
            |all: &mut Collection| Vec::from_iter(all.generic_families(GenericFamily::SansSerif));

        assert!(can_show(all, "Español", "es") && !can_show(all, "简体中文", "zh_CN"));
        assert!(use_font_for(all, &['ñ', 'Ж'], "es") && !use_font_for(all, &[SIGN, '命'], "zh_CN"));
        assert_eq!(in_use(all), [usual]);
        assert!(use_font_for(all, &['ñ', SIGN], "es"));
        assert_eq!(in_use(all), [spare, usual]);
        assert!(use_font_for(all, &[], "en"));
        assert_eq!(in_use(all), [usual]);

        let [japanese, chinese] = ["Any CJK JP", "Any CJK SC"].map(|name| {
            let named = FontInfoOverride { family_name: Some(name), ..Default::default() };
            all.register_fonts(dejavu::sans_mono::regular().to_vec().into(), Some(named))[0].0
        });
        all.set_generic_families(GenericFamily::SansSerif, [japanese].into_iter());
        assert!(use_font_for(all, &[SIGN], "zh_CN"));
        assert_eq!(in_use(all), [chinese, japanese]);
    }
}
