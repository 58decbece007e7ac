//! The system's fonts, for letters that a worksheet's own font lacks.

use fontique::{Collection, FamilyId, GenericFamily};

/// The first font that passes a test. Those that the system prefers for plain text come first.
pub fn find_font(passes: &dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)> {
    let mut all = Collection::new(Default::default());
    let mut families: Vec<FamilyId> = all.generic_families(GenericFamily::SansSerif).collect();
    let mut names: Vec<String> = all.family_names().map(str::to_owned).collect();
    names.sort();
    families.extend(names.iter().filter_map(|name| all.family_id(name)));
    families.into_iter().find_map(|id| {
        let family = all.family(id)?;
        let font = family.default_font()?;
        let file = font.load(None)?;
        passes(file.data(), font.index()).then(|| (file.data().to_vec(), font.index()))
    })
}
