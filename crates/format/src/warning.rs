//! What the user should know about a pattern that was read or written all the same.

use crate::Format;
use lifeforms_core::{Message, Rule, Topology, Worded, game_name, grouped, message};
use std::fmt;

/// Something that was lost or guessed at. It prints as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) Concern);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Concern {
    NoClosingMark,
    UnusedNodes(usize),
    MorePatterns,
    MoreFigures(usize),
    Guessed { taken: Message, other: Message },
    OtherSize { stated: (i64, i64), found: (i64, i64) },
    OtherCount { stated: i64, found: i64 },
    BlankLinesSkipped,
    SkippedLines { first: String, count: usize },
    SkippedColumn(String),
    UnevenRows { least: usize, most: usize },
    AssumedWireWorld,
    MoreColours,
    SpacedCells,
    ScaledImage(u32),
    NegativeGeneration,
    RuleInTalk,
    TwoRules { skipped: Rule, used: Rule },
    UnreadCells { line: usize },
    LettersAsCells,
    SpacesAsCells,
    UnknownStates,
    ScriptNotRun(String),
    OutsideGrid { cells: u128, grid: Topology },
    TooWideForGolly,
    TooFarForGolly(Format),
    FlashingForGolly,
    RangeRuleForGolly,
    OddGenerationForLifeViewer,
    RuleLost(Format, String),
    GridLost(Format, Topology),
    EdgesLost,
    NotesLost(Format),
    GenerationLost(Format, u64),
    StatesLost(Format, u128),
    OtherStatesLost(Format, u128),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl Worded for Warning {
    fn message(&self) -> Message {
        use Concern::*;
        match &self.0 {
            NoClosingMark => message!("the pattern has no closing \"!\", so it may be cut short"),
            UnusedNodes(1) => {
                message!("1 node was not part of the last one, so the file may be cut short")
            }
            UnusedNodes(nodes) => message!(
                "{0} nodes were not part of the last one, so the file may be cut short",
                grouped(*nodes as u128)
            ),
            MorePatterns => message!("only the first of several patterns was read"),
            MoreFigures(figures) => {
                message!("only the first of {0} figures was read", grouped(*figures as u128))
            }
            Guessed { taken, other } => {
                message!("it was assumed that {0}, but it may be that {1}", taken, other)
            }
            OtherSize { stated, found } => message!(
                "the text gives the size {0}, but its cells take up {1}",
                format!("{} × {}", stated.0, stated.1),
                format!("{} × {}", found.0, found.1)
            ),
            OtherCount { stated, found } => message!(
                "the number {0} above the list was skipped; if it is a count, it should be {1}",
                stated.to_string(),
                found.to_string()
            ),
            BlankLinesSkipped => message!("blank lines between the rows were skipped"),
            SkippedLines { first, count: 1 } => {
                message!("\"{0}\" was skipped, though it may hold cells", first)
            }
            SkippedLines { first, count } => message!(
                "\"{0}\" was skipped, the first of {1} lines that may hold cells",
                first,
                grouped(*count as u128)
            ),
            SkippedColumn(name) => message!("the column \"{0}\" was skipped", name),
            UnevenRows { least, most } => {
                message!("the rows have from {0} to {1} cells", least, most)
            }
            AssumedWireWorld => message!("the cells were read as a WireWorld circuit"),
            MoreColours => message!("the image has more than two colours, and was read as two"),
            SpacedCells => message!("the rows were read as having spaces between their cells"),
            ScaledImage(pixels) => message!("each cell was taken to be {0} pixels wide", pixels),
            NegativeGeneration => message!("the generation is negative, so it opens at 0"),
            EdgesLost => message!("CSV holds the world's size, but not that its edges join"),
            NotesLost(format) => message!("{0} cannot hold the name, author or comments", format),
            RuleInTalk => message!(
                "the text mentions a rule, but no header says \"rule =\", so it opens as Life"
            ),
            TwoRules { skipped, used } => message!(
                "the text gives two rules, {0} and {1}, and the last was used",
                game_name(skipped),
                game_name(used)
            ),
            UnreadCells { line } => message!(
                "line {0} looks like cells, but lies outside the pattern and was skipped",
                *line
            ),
            LettersAsCells => message!("letters from p to z were read as live cells"),
            SpacesAsCells => message!("spaces were read as dead cells"),
            UnknownStates => message!("cells in states that the rule lacks were read as state 1"),
            ScriptNotRun(path) => {
                message!("the bundle also holds the script {0}, and scripts are never run", path)
            }
            OutsideGrid { cells: 1, grid } => {
                message!("1 cell was dropped for lying outside the grid {0}", grid.to_string())
            }
            OutsideGrid { cells, grid } => message!(
                "{0} cells were dropped for lying outside the grid {1}",
                grouped(*cells),
                grid.to_string()
            ),
            TooWideForGolly => {
                message!("Golly misreads plaintext rows this long; RLE has no such limit")
            }
            TooFarForGolly(format) => message!(
                "Golly misreads {0} with cells 2^31 or more from the origin; macrocell (.mc) has no such limit",
                format
            ),
            FlashingForGolly => message!(
                "Golly refuses macrocell in a rule whose background flashes (B0 without S8); it opens RLE"
            ),
            RangeRuleForGolly => {
                message!("Golly refuses macrocell in a Larger than Life rule; it opens RLE")
            }
            OddGenerationForLifeViewer => message!(
                "LifeViewer starts at generation 0, so it will run this odd generation differently; step once more first"
            ),
            RuleLost(format, rule) => {
                message!("{0} cannot hold the rule {1}, so it will open as Life", format, rule)
            }
            GridLost(format, grid) => {
                message!("{0} cannot hold the grid {1}", format, grid.to_string())
            }
            GenerationLost(format, generation) => {
                message!("{0} cannot hold the generation, {1}", format, generation)
            }
            OtherStatesLost(format, cells) => message!(
                "{0} cannot hold more than two states, so the cells in other states ({1}) were dropped",
                format,
                grouped(*cells)
            ),
            StatesLost(format, 1) => message!(
                "{0} cannot hold more than two states, so 1 fading cell was dropped",
                format
            ),
            StatesLost(format, cells) => message!(
                "{0} cannot hold more than two states, so {1} fading cells were dropped",
                format,
                grouped(*cells)
            ),
        }
    }
}
