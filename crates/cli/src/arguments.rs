//! Values that more than one command takes.

use lifeforms_core::{MAX_SIDE, Message, Rule, Topology, parse_rule_and_grid, split_rule_and_grid};
use lifeforms_format::split_rule_path;

/// A rule, and the grid if it names one.
#[derive(Clone)]
pub struct RuleAndGrid {
    pub rule: Rule,
    pub grid: Option<Topology>,
}

/// What `--rule` was given. It may name a rule file, which the other arguments help to find.
#[derive(Clone)]
pub struct RuleArgument(pub String);

/// Refuses at once what is wrong whatever rule files there are.
pub fn rule(text: &str) -> Result<RuleArgument, Message> {
    let (name, _) = split_rule_and_grid(text);
    let may_be_file = name.parse::<Rule>().is_err_and(|error| error.may_name_file());
    if !may_be_file && split_rule_path(text).is_none() {
        parse_rule_and_grid(text)?;
    }
    Ok(RuleArgument(text.to_owned()))
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| format!("a size is written like 100x80, with sides from 1 to {MAX_SIDE}"))
}

pub fn generations(text: &str) -> Result<u64, &'static str> {
    lifeforms_core::parse_number(text)
        .ok_or("write a whole number below 2^64, like 1000, 1,000,000 or 2^40")
}
