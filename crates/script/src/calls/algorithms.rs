//! Golly's algorithms. Lifeforms picks its own engine, but scripts tell rules apart by these names,
//! and choosing one can change the rule and the step.

use super::prelude::*;
use super::{look_up, rules};
use lifeforms_core::rule::Stepping;
use lifeforms_core::{Rule, Worded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    VonNeumann,
    Super,
    RuleLoader,
}

/// In the order in which Golly tries them on a rule.
const ALGORITHMS: [(&str, Algorithm); 7] = [
    ("QuickLife", Algorithm::QuickLife),
    ("HashLife", Algorithm::HashLife),
    ("Generations", Algorithm::Generations),
    ("Larger than Life", Algorithm::LargerThanLife),
    ("JvN", Algorithm::VonNeumann),
    ("Super", Algorithm::Super),
    ("RuleLoader", Algorithm::RuleLoader),
];

pub const CALLS: &[Call] = &[
    query("numalgos", &[], |_, _| Ok(ALGORITHMS.len().into())),
    query("getalgo", &[Integer], get_algorithm).requiring(0),
    action("setalgo", &[Text], |session, arguments| {
        set_algorithm(session, Algorithm::named(arguments.text(0))?)
    }),
];

impl Algorithm {
    pub fn named(name: &str) -> Result<Self, Fault> {
        let was_merged = ["RuleTable", "RuleTree"].contains(&name);
        if was_merged { Ok(Self::RuleLoader) } else { look_up(name, &ALGORITHMS) }
    }

    /// The one that Golly takes up for a rule.
    pub fn first_for(rule: &Rule) -> Self {
        let (definition, spelling) = (rule.definition(), rule.to_string());
        let is_notation = spelling.contains('/') || spelling.starts_with("MAP");
        let is_wolfram = spelling.strip_prefix('W').is_some_and(|it| it.parse::<u8>().is_ok());
        if definition.file_text().is_some() || rule.row_rule().is_some() {
            Self::RuleLoader
        } else if rule.has_marks() || spelling.ends_with("Investigator") {
            Self::Super
        } else if matches!(definition.stepping(), Stepping::Sums(_)) || spelling.contains(",C") {
            Self::LargerThanLife
        } else if ["JvN29", "Nobili32", "Hutton32"].contains(&spelling.as_str()) {
            Self::VonNeumann
        } else if is_notation && rule.states() > 2 {
            Self::Generations
        } else if is_notation || is_wolfram {
            Self::QuickLife
        } else {
            Self::RuleLoader
        }
    }

    pub fn runs(self, rule: &Rule) -> bool {
        match (self, Self::first_for(rule)) {
            (Self::HashLife, Self::QuickLife) => !rule.definition().changes_by_generation(),
            // Before Golly 4, History was a rule file.
            (Self::RuleLoader, Self::Super) => true,
            (Self::RuleLoader, Self::QuickLife) => *rule == Rule::life(),
            (_, first) => first == self,
        }
    }

    pub fn default_base(self) -> u64 {
        if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 }
    }

    /// What it runs in place of a rule that it cannot.
    pub fn default_rule(self) -> &'static str {
        match self {
            Self::QuickLife | Self::HashLife | Self::RuleLoader => "B3/S23",
            Self::Generations => "12/34/3",
            Self::LargerThanLife => "R1,C0,M0,S2..3,B3..3,NM",
            Self::VonNeumann => "JvN29",
            Self::Super => "LifeSuper",
        }
    }
}

fn get_algorithm(session: &mut Session, arguments: Arguments) -> Result<Value, Fault> {
    let current = session.board().settings.algorithm;
    let entry = match arguments.optional_integer(0) {
        Some(index) => usize::try_from(index).ok().and_then(|index| ALGORITHMS.get(index)),
        None => ALGORITHMS.iter().find(|(_, algorithm)| *algorithm == current),
    };
    let last = ALGORITHMS.len() - 1;
    let (name, _) = entry.ok_or_else(|| message!("algorithms go from 0 to {0}", last))?;
    Ok((*name).into())
}

pub fn set_algorithm(session: &mut Session, algorithm: Algorithm) -> Result<(), Fault> {
    let board = session.board();
    if !algorithm.runs(board.cells.rule()) {
        let rule = algorithm.default_rule().parse::<Rule>().map_err(|error| error.message())?;
        let grid = board.cells.topology();
        rule.definition().check_grid(grid)?;
        let spelling = rules::spelling_in_golly(algorithm.default_rule(), &rule);
        rules::take_up(board, rule, grid, spelling);
    }
    board.settings.switch_to(algorithm);
    Ok(())
}
