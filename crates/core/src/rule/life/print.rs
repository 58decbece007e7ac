//! Writes a rule in the spelling that Golly uses, or LifeViewer's for what Golly lacks.

use super::arrangements::Notation;
use super::{LifeRule, Table};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use std::fmt;

impl fmt::Display for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.table;
        let (birth, survival) = match (self.counts, Notation::of(self.logic.neighbourhood)) {
            (Some(counts), _) => (digits(counts.birth), digits(counts.survival)),
            (None, Some(notation)) if notation.can_spell(table) => {
                (lettered(notation, table, 0), lettered(notation, table, Table::CENTRE))
            }
            _ if self.logic.states == 2 => return write!(f, "MAP{}", base64(table)),
            _ => return write!(f, "MAP{}/{}", base64(table), self.logic.states),
        };
        let suffix = self.logic.neighbourhood.suffix();
        match self.logic.states {
            2 => write!(f, "B{birth}/S{survival}{suffix}"),
            states => write!(f, "{survival}/{birth}/{states}{suffix}"),
        }
    }
}

fn digits(counts: u16) -> String {
    (0..9).filter(|count| counts >> count & 1 == 1).map(|count| char::from(b'0' + count)).collect()
}

fn lettered(notation: &Notation, table: Table, centre: usize) -> String {
    let mut text = String::new();
    for (count, classes) in notation.arrangements(table, centre).0.into_iter().enumerate() {
        if classes == 0 {
            continue;
        }
        let listed = notation.letters(classes);
        let excluded = notation.letters(notation.every_class(count) & !classes);
        text += &match (listed.len(), excluded.len()) {
            (_, 0) => count.to_string(),
            (kept, left_out) if left_out + 1 < kept => format!("{count}-{excluded}"),
            _ => format!("{count}{listed}"),
        };
    }
    text
}

fn base64(table: Table) -> String {
    let byte = |index: usize| {
        (0..8).fold(0, |byte: u8, bit| byte << 1 | u8::from(table.get(8 * index + bit)))
    };
    STANDARD_NO_PAD.encode((0..Table::SIZE / 8).map(byte).collect::<Vec<_>>())
}
