//! Findings as cards to show.

use crate::prelude::*;
use crate::wording::{HUNTED, SOUP_ADVICE};
use lifeforms_analysis::{Findings, LongLived, ObjectKind, Sightings, SoupId, Species};
use lifeforms_format::apgcode;

/// The most objects of one kind that are shown, so that still lifes do not crowd out the rest.
const MAX_OF_A_KIND: usize = 40;
const MAX_GROWING: usize = 40;

/// A hunt has the first three, and a survey the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Rarest,
    LongestLived,
    Growing,
    Spaceships,
    Oscillators,
    StillLifes,
}

const KINDS: [(ObjectKind, Section); 3] = [
    (ObjectKind::Spaceship, Section::Spaceships),
    (ObjectKind::Oscillator, Section::Oscillators),
    (ObjectKind::StillLife, Section::StillLifes),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Find {
    pub section: Section,
    pub title: Message,
    pub detail: Message,
    /// To show and to stamp: the object if there is one, and otherwise the soup.
    pub picture: World,
    pub soup: Document,
}

pub fn of_hunt(rule: &Rule, findings: &Findings) -> Vec<Find> {
    let mut objects = Vec::new();
    for (kind, _) in KINDS {
        objects.extend(findings.rarest(kind).into_iter().take(MAX_OF_A_KIND));
    }
    objects.sort_by_key(|(_, seen)| seen.count);
    let mut finds = Vec::new();
    for (species, seen) in objects {
        let detail = frequency(seen.count, findings.soups);
        finds.extend(object_find(rule, Section::Rarest, species, seen, detail));
    }
    finds.extend(findings.longest_lived.iter().map(|lived| long_lived_find(rule, lived)));
    let mut growing: Vec<_> = findings.growing.iter().collect();
    growing.sort_by_key(|(_, seen)| seen.count);
    for (growth, seen) in growing.into_iter().take(MAX_GROWING) {
        let detail = frequency(seen.count, findings.soups);
        finds.push(soup_find(rule, Section::Growing, seen.samples[0], growth.message(), detail));
    }
    finds
}

/// The commonest of each kind come first.
pub fn of_survey(rule: &Rule, findings: &Findings) -> Vec<Find> {
    let mut finds = Vec::new();
    for (kind, section) in KINDS {
        for (species, seen) in findings.rarest(kind).into_iter().rev().take(MAX_OF_A_KIND) {
            let detail = match species.name {
                Some(_) => species.description(),
                None => frequency(seen.count, findings.soups),
            };
            finds.extend(object_find(rule, section, species, seen, detail));
        }
    }
    finds
}

/// `None` if the apgcode does not decode, as in a file that was changed by hand.
fn object_find(
    rule: &Rule,
    section: Section,
    species: &Species,
    seen: &Sightings,
    detail: Message,
) -> Option<Find> {
    let states = rule.base_of_marks().unwrap_or(rule.clone()).states();
    let object = apgcode::decode_states(&species.apgcode, states).ok()?;
    let title = match (species.name, species.kind) {
        // They have no period or speed to tell them apart.
        (None, ObjectKind::StillLife) if object.population() > 1 => {
            message!("Still life, {0} cells", grouped(object.population()))
        }
        _ => species.message(),
    };
    let soup = soup_document(rule, seen.samples[0], &message!("Soup: {0}", title));
    Some(Find {
        section,
        soup: Document { comments: SOUP_ADVICE.into(), ..soup },
        title,
        detail,
        picture: World::new(&object, rule.clone(), Topology::INFINITE),
    })
}

fn long_lived_find(rule: &Rule, lived: &LongLived) -> Find {
    let title = message!("{n} generation" | "{n} generations" % lived.generations);
    let cells = lived.soup.world(rule, Topology::INFINITE).pattern().population();
    let detail = message!("From {n} cell" | "From {n} cells" % cells);
    soup_find(rule, Section::LongestLived, lived.soup, title, detail)
}

fn soup_find(rule: &Rule, section: Section, id: SoupId, title: Message, detail: Message) -> Find {
    let soup = soup_document(rule, id, &message!("Soup: {0}", title));
    Find { section, title, detail, picture: soup.world.clone(), soup }
}

fn soup_document(rule: &Rule, id: SoupId, name: &Message) -> Document {
    let world = id.world(rule, Topology::INFINITE);
    Document { name: name.to_string(), comments: HUNTED.into(), ..Document::new(world) }
}

/// "1 in 52,000 soups", or "About 7 in each soup".
fn frequency(count: u64, soups: u64) -> Message {
    let ratio = |a: u64, b: u64| (a as f64 / b.max(1) as f64).round() as u64;
    match ratio(soups, count) {
        _ if count == soups => message!("1 in each soup"),
        0 | 1 => message!("About {0} in each soup", roughly(ratio(count, soups))),
        one_in => message!("1 in {0} soups", roughly(one_in)),
    }
}

/// A number to two digits, so that it does not flicker.
pub fn roughly(number: u64) -> Message {
    let unit = 10u64.pow(number.max(10).ilog10() - 1);
    grouped(number.saturating_add(unit / 2) / unit * unit)
}
