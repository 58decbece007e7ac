//! What the hunts have found, in one file of `finds/` for each rule and symmetry.
//!
//! A soup is stored as its seed and its number, which always give the same cells.

use super::versioned::Versioned;
use super::{Lock, Problem, VersionedFile, stem_for};
use crate::prelude::*;
use lifeforms_analysis::{
    Findings, Growth, LongLived, ObjectKind, Sightings, SoupId, SoupSymmetry, Species, classics,
    object_names,
};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::LazyLock;
use std::{fs, io};

pub const FOLDER: &str = "finds";

pub struct FindsFile {
    config: PathBuf,
    rule: Rule,
    symmetry: SoupSymmetry,
    file: VersionedFile<StoredFinds>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct StoredFinds {
    /// These two are for whoever reads the file. Its name says the same.
    rule: String,
    symmetry: String,
    soups: u64,
    unsettled: u64,
    longest_lived: Vec<StoredLongLived>,
    finds: Vec<StoredFind>,
}

/// A seed and a number.
type StoredSoup = (u64, u64);

#[derive(Serialize, Deserialize)]
struct StoredLongLived {
    generations: u64,
    soup: StoredSoup,
}

#[derive(Serialize, Deserialize)]
struct StoredFind {
    #[serde(flatten)]
    subject: StoredSubject,
    count: u64,
    samples: Vec<StoredSoup>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum StoredSubject {
    Unexplained,
    Explosion,
    #[serde(untagged)]
    Species {
        kind: ObjectKind,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        apgcode: String,
        name: Option<String>,
        period: u64,
        speed: Option<String>,
    },
}

impl Versioned for StoredFinds {
    const FILE_NAME: &str = "finds.toml";
}

impl FindsFile {
    pub fn new(config: &Path, rule: &Rule, symmetry: SoupSymmetry) -> Self {
        // A stem loses some characters and any long ending, so a checksum keeps the rules apart.
        let spelling = rule.to_string();
        let mut checksum = flate2::Crc::new();
        checksum.update(spelling.as_bytes());
        let name =
            format!("{} {:08x} {}", stem_for(&spelling), checksum.sum(), name_part(symmetry));
        let mut file = VersionedFile::in_config(config);
        file.path = config.join(FOLDER).join(format!("{name}.toml"));
        Self { config: config.to_owned(), rule: rule.clone(), symmetry, file }
    }

    pub(crate) fn load(&self) -> Result<Findings, Problem> {
        Ok(self.file.load()?.map(|stored| self.restored(stored)).unwrap_or_default())
    }

    /// Adds to what is in the file, where another copy of the program may have put more.
    ///
    /// It gives all that the file then holds.
    pub(crate) fn add(&self, more: Findings) -> Result<Findings, Problem> {
        let _lock = Lock::Finds.wait_for(&self.config);
        let mut findings = self.load()?;
        findings.absorb(more);
        findings.thin_out();
        self.file.save(&self.stored(&findings))?;
        Ok(findings)
    }

    /// The file's name without its extension, and its text if it held these findings.
    pub(crate) fn stem_and_text(&self, findings: &Findings) -> (String, String) {
        let text = self.file.text_of(&self.stored(findings)).expect("TOML holds any findings");
        (super::title_of(&self.file.path), text)
    }

    /// A newer program's file is left, since its finds were never shown.
    pub fn forget(&self) -> Result<(), Problem> {
        let _lock = Lock::Finds.wait_for(&self.config);
        self.file.load_to_replace()?;
        match fs::remove_file(&self.file.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(FileError::new(&self.file.path, error).into())
            }
            _ => Ok(()),
        }
    }

    fn stored(&self, findings: &Findings) -> StoredFinds {
        let soup = |id: &SoupId| (id.seed, id.number);
        let find = |subject, seen: &Sightings| StoredFind {
            subject,
            count: seen.count,
            samples: seen.samples.iter().map(soup).collect(),
        };
        let mut finds = Vec::new();
        for (species, seen) in findings.ranked_objects() {
            finds.push(find(StoredSubject::of(species), seen));
        }
        for (growth, seen) in &findings.growing {
            let subject = match growth {
                Growth::Emitter(species) => StoredSubject::of(species),
                Growth::Unexplained => StoredSubject::Unexplained,
                Growth::Explosion => StoredSubject::Explosion,
            };
            finds.push(find(subject, seen));
        }
        let lived =
            |it: &LongLived| StoredLongLived { generations: it.generations, soup: soup(&it.soup) };
        StoredFinds {
            rule: self.rule.to_string(),
            symmetry: self.symmetry.code().to_owned(),
            soups: findings.soups,
            unsettled: findings.unsettled,
            longest_lived: findings.longest_lived.iter().map(lived).collect(),
            finds,
        }
    }

    fn restored(&self, stored: StoredFinds) -> Findings {
        let soup = |(seed, number)| SoupId { symmetry: self.symmetry, seed, number };
        let mut findings =
            Findings { soups: stored.soups, unsettled: stored.unsettled, ..Findings::default() };
        for lived in stored.longest_lived {
            let lived = LongLived { soup: soup(lived.soup), generations: lived.generations };
            lived.enter(&mut findings.longest_lived);
        }
        for find in stored.finds {
            if find.count == 0 || find.samples.is_empty() {
                continue;
            }
            let sightings = match find.subject {
                StoredSubject::Unexplained => {
                    findings.growing.entry(Growth::Unexplained).or_default()
                }
                StoredSubject::Explosion => findings.growing.entry(Growth::Explosion).or_default(),
                StoredSubject::Species { kind, apgcode, name, period, speed } => {
                    let name = name.and_then(|name| known_name(&name));
                    let species = Species { kind, period, apgcode, name, speed };
                    if matches!(kind, ObjectKind::Gun | ObjectKind::Rake | ObjectKind::Puffer) {
                        findings.growing.entry(Growth::Emitter(species)).or_default()
                    } else {
                        findings.objects.entry(species).or_default()
                    }
                }
            };
            let samples = find.samples.into_iter().map(soup).collect();
            sightings.absorb(Sightings { count: find.count, samples });
        }
        findings
    }
}

impl StoredSubject {
    fn of(species: &Species) -> Self {
        let Species { kind, period, apgcode, name, speed } = species.clone();
        Self::Species { kind, apgcode, name: name.map(str::to_owned), period, speed }
    }
}

fn known_name(name: &str) -> Option<&'static str> {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let of_classics = classics().iter().map(|classic| classic.name.as_str());
        object_names().map(|(_, _, name)| name).chain(of_classics).collect()
    });
    NAMES.get(name).copied()
}

/// How a file's name gives a symmetry.
///
/// Files named after a half turn have always held soups that are rectangles. They keep those names,
/// so that none has to be moved, and finds from two shapes never mix.
fn name_part(symmetry: SoupSymmetry) -> String {
    match symmetry.code() {
        code @ ("C2_1" | "C2_2" | "C2_4") => format!("{code} squares"),
        code => code.trim_end_matches("_rect").to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_analysis::Soups;
    use lifeforms_core::Cancel;

    #[test]
    fn finds_of_version_1_are_read_and_written_back_alike() {
        let sample = include_str!("../../../../tests/stored/1/finds.toml");
        let config = tempfile::tempdir().unwrap();
        let path = config.path().join("finds/B3 S23 d1d8d274 C1.toml");
        fs::create_dir(config.path().join("finds")).unwrap();
        fs::write(&path, sample).unwrap();

        let file = FindsFile::new(config.path(), &Rule::life(), SoupSymmetry::default());
        let findings = file.add(Findings::default()).unwrap();
        let names: Vec<_> = findings.tallies().iter().map(|it| (it.name, it.count)).collect();
        assert_eq!(names, [(Some("Block"), 600_000), (Some("Glider"), 170_000)]);
        assert_eq!((findings.soups, findings.growing.len()), (90_000, 2));
        assert_eq!(findings.longest_lived[0].soup.number, 12);
        assert!(fs::read_to_string(path).unwrap().lines().eq(sample.lines()));
    }

    #[test]
    fn finds_from_rectangular_soups_are_kept_apart_and_their_soups_still_make_them() {
        let sample = include_str!("../../../../tests/stored/1/finds-C2_4.toml");
        let config = tempfile::tempdir().unwrap();
        let path = config.path().join("finds/B3 S23 d1d8d274 C2_4.toml");
        fs::create_dir(config.path().join("finds")).unwrap();
        fs::write(&path, sample).unwrap();
        let file = |code: &str| FindsFile::new(config.path(), &Rule::life(), code.parse().unwrap());

        let squares = file("C2_4").add(Findings { soups: 1, ..Findings::default() }).unwrap();
        assert_eq!((squares.soups, squares.objects.len()), (1, 0));
        assert_eq!(fs::read_to_string(path).unwrap(), sample);

        let symmetry = "C2_4_rect".parse().unwrap();
        let soups = Soups { symmetry, ..Soups::new(&Rule::life(), 7, 3) };
        let again = soups.census(1, &Cancel::never(), |_, _| {}).unwrap();
        assert_eq!(file("C2_4_rect").load().unwrap(), again);
    }
}
