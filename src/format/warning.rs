//! What the user should know about a pattern that was read or written all the same.

use super::Format;
use crate::geometry::Topology;
use crate::number::grouped;
use std::fmt;

/// Something that was lost or guessed at. It prints as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) Concern);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Concern {
    NoClosingMark,
    UnusedNodes(usize),
    MorePatterns,
    RuleInTalk,
    HistoryMarks,
    HistoryBoundary,
    LettersAsCells,
    SpacesAsCells,
    OutsideGrid { cells: u128, grid: Topology },
    TooWideForGolly,
    RuleLost(Format, String),
    GridLost(Format, Topology),
    GenerationLost(Format, u64),
    StatesLost(Format, u128),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Concern::NoClosingMark => {
                write!(f, "the pattern has no closing \"!\", so it may be cut short")
            }
            Concern::UnusedNodes(count) => {
                let nodes = counted(*count as u128, "node");
                write!(f, "{nodes} not part of the last one, so the file may be cut short")
            }
            Concern::MorePatterns => write!(f, "only the first of several patterns was read"),
            Concern::RuleInTalk => {
                write!(
                    f,
                    "the text mentions a rule, but no header says \"rule =\", so it opens as Life"
                )
            }
            Concern::HistoryMarks => {
                write!(f, "LifeHistory marks were dropped, and only the live cells kept")
            }
            Concern::HistoryBoundary => {
                write!(f, "boundary cells (state 6) were dropped, so it may run differently")
            }
            Concern::LettersAsCells => write!(f, "letters from p to y were read as live cells"),
            Concern::SpacesAsCells => write!(f, "spaces were read as dead cells"),
            Concern::OutsideGrid { cells, grid } => {
                write!(f, "{} dropped for lying outside the grid {grid}", counted(*cells, "cell"))
            }
            Concern::TooWideForGolly => {
                write!(f, "Golly misreads plaintext rows this long; RLE has no such limit")
            }
            Concern::RuleLost(format, rule) => {
                write!(f, "{} cannot hold the rule {rule}, so it will open as Life", format.name())
            }
            Concern::GridLost(format, grid) => {
                write!(f, "{} cannot hold the grid {grid}", format.name())
            }
            Concern::GenerationLost(format, generation) => {
                write!(f, "{} cannot hold the generation, {generation}", format.name())
            }
            Concern::StatesLost(format, cells) => {
                let cells = counted(*cells, "fading cell");
                write!(f, "{} cannot hold more than two states, so {cells} dropped", format.name())
            }
        }
    }
}

fn counted(count: u128, noun: &str) -> String {
    if count == 1 { format!("1 {noun} was") } else { format!("{} {noun}s were", grouped(count)) }
}
