//! Writes a rule in the spelling that Golly uses.

use super::hensel::{self, Arrangements};
use super::{LifeRule, Table};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use std::fmt;

impl fmt::Display for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (birth, survival, suffix) = match self.counts {
            Some(counts) => {
                (digits(counts.birth), digits(counts.survival), counts.neighbourhood.suffix())
            }
            None if hensel::is_isotropic(self.table) => {
                (lettered(self.table, 0), lettered(self.table, Table::CENTRE), "")
            }
            None if self.logic.states == 2 => return write!(f, "MAP{}", base64(self.table)),
            None => return write!(f, "MAP{}/{}", base64(self.table), self.logic.states),
        };
        match self.logic.states {
            2 => write!(f, "B{birth}/S{survival}{suffix}"),
            states => write!(f, "{survival}/{birth}/{states}{suffix}"),
        }
    }
}

fn digits(counts: u16) -> String {
    (0..9).filter(|count| counts >> count & 1 == 1).map(|count| char::from(b'0' + count)).collect()
}

fn lettered(table: Table, centre: usize) -> String {
    let mut text = String::new();
    for (count, classes) in Arrangements::of(table, centre).0.into_iter().enumerate() {
        let listed = hensel::letters(classes);
        let excluded = hensel::letters(hensel::every_class(count) & !classes);
        text += &match (listed.len(), excluded.len()) {
            (0, _) => String::new(),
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
