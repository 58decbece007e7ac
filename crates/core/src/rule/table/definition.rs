//! The rule that a file defines.

use super::file::{RuleFile, at_line};
use super::looks::Looks;
use super::transitions::Table;
use super::{compile, reader, tree};
use crate::rule::family::numbered_state;
use crate::rule::{
    Behaviour, Definition, Inert, Lookup, Phase, RandomStart, Stepping, ants, random_start,
    supplied,
};
use crate::{Cancel, Message, Point, Rule, Tiling, message, shortened};
use std::sync::Arc;

impl RuleFile {
    /// The file's rule. If it behaves as the known rule of its name does, that one is given.
    pub fn rule(&self) -> Result<Rule, Message> {
        self.rule_unless_cancelled(&Cancel::never())
    }

    /// As `rule`, for a caller that may not wait the seconds that a large table takes to compile.
    pub fn rule_unless_cancelled(&self, cancel: &Cancel) -> Result<Rule, Message> {
        let text: Arc<str> = self.text().into();
        if let Some(rule) = Rule::known_by(&text) {
            return Ok(rule);
        }
        let rule = FileRule::read(self, cancel)?;
        if let Some(namesake) = self.namesake_like(&rule.lookup)? {
            return Ok(namesake);
        }
        let (states, table, looks) = (rule.lookup.states, rule.table.as_ref(), rule.looks.clone());
        let definition = Definition {
            is_isotropic: table.is_some_and(|it| it.symmetry.is_isotropic_in(it.neighbourhood)),
            tiling: rule.tiling(),
            random_start: if states == 2 { RandomStart::Soup } else { RandomStart::MixedStates },
            file_text: Some(text.clone()),
            ..Definition::new(self.name(), states, rule)
        };
        Ok(Rule::with_key(text, definition.with_looks(looks)))
    }

    /// As `rule`, but with only what a list of patterns shows: its name, states and colours.
    ///
    /// That is far quicker to work out, and takes a few kilobytes at most. Its cells never change.
    pub fn outline(&self) -> Result<Rule, Message> {
        let (states, tiling, looks) = match self.behaviour() {
            Some(section) if section.is_table() && self.name().parse::<Rule>().is_err() => {
                let table = reader::read(section)?;
                (table.states, table.neighbourhood.tiling, Looks::read(self, table.states).into())
            }
            _ => {
                let rule = FileRule::read(self, &Cancel::never())?;
                if let Some(namesake) = self.namesake_like(&rule.lookup)? {
                    return Ok(namesake);
                }
                (rule.lookup.states, rule.tiling(), rule.looks)
            }
        };
        let coloured =
            Definition::new(self.name(), states, Inert(describe(states))).with_looks(looks);
        let key = format!("outline {} {tiling:?} {:?}", self.name(), coloured.colours);
        Ok(Rule::with_key(key.into(), Definition { tiling, looks: Arc::default(), ..coloured }))
    }

    /// A rule with this file's looks. Only those that could have been a file take them.
    pub fn restyle(&self, rule: &Rule) -> Rule {
        if !supplied::is_supplied(rule) {
            return rule.clone();
        }
        let mut file = self.clone();
        file.rename(&rule.to_string());
        let text = file.text();
        let key = format!("restyled {text}");
        let definition = Definition {
            random_start: random_start(rule),
            file_text: Some(text.into()),
            ..rule.definition().clone()
        };
        Rule::with_key(key.into(), definition.with_looks(Looks::read(self, rule.states()).into()))
    }

    /// What was left out of the colours and icons, if anything.
    pub fn flaw_in_looks(&self) -> Option<Message> {
        Looks::read(self, 256).flaw
    }

    fn namesake_like(&self, lookup: &Lookup) -> Result<Option<Rule>, Message> {
        // Golly has no file for most ants, so a pattern must go on carrying the one that it has.
        if ants::parse(self.name(), "").is_some() {
            return Ok(None);
        }
        let namesake = self.name().parse::<Rule>().ok();
        let namesake = namesake.filter(|rule| behave_alike(lookup, rule));
        if namesake.is_none() && Rule::built_in(self.name()).is_some() {
            let cause = message!("{0} is a built-in rule; give this one another name", self.name());
            return Err(at_line(self.first_line())(cause));
        }
        Ok(namesake)
    }
}

fn describe(states: u16) -> Message {
    message!("A game of {0} states, from a rule file.", u32::from(states))
}

struct FileRule {
    /// As a message shows it.
    name: String,
    description: Message,
    looks: Arc<Looks>,
    lookup: Lookup,
    /// What the tree was compiled from, unless the file gave a tree.
    table: Option<Table>,
    /// Where the heading was in the file that was read, by whose lines transitions are numbered.
    heading_line: usize,
    /// Where it is in the text that the rule keeps.
    kept_heading_line: usize,
}

impl FileRule {
    fn read(file: &RuleFile, cancel: &Cancel) -> Result<Self, Message> {
        let section = file.behaviour().ok_or(message!("it has no @TABLE or @TREE"))?;
        let table = section.is_table().then(|| reader::read(section)).transpose()?;
        let lookup = match &table {
            Some(table) => compile::compile(table, cancel).map_err(at_line(section.line))?,
            None => tree::read(section)?,
        };
        let empty_space = vec![0; lookup.offsets.len()];
        if lookup.walk(empty_space.iter().copied()) != 0 {
            let culprit = table.as_ref().and_then(|table| table.first_match(0, &empty_space[1..]));
            let line = culprit.map_or(section.line, |(transition, _)| transition.line);
            return Err(at_line(line)(message!(
                "an empty cell among empty cells must stay empty, or the whole plane would change"
            )));
        }
        Ok(Self {
            name: shortened(file.name()),
            description: file.description().map_or(describe(lookup.states), Message::Verbatim),
            looks: Looks::read(file, lookup.states).into(),
            lookup,
            table,
            heading_line: section.line,
            kept_heading_line: file.line_of_behaviour(),
        })
    }

    fn tiling(&self) -> Tiling {
        self.table.as_ref().map_or(Tiling::Square, |table| table.neighbourhood.tiling)
    }
}

impl Behaviour for FileRule {
    fn neighbours(&self, _: Phase) -> Vec<Point> {
        let offsets = self.lookup.offsets.iter().copied();
        offsets.filter(|&offset| offset != Point::default()).collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let neighbours = neighbours.iter().copied();
        match self.table {
            Some(_) => self.lookup.walk([state].into_iter().chain(neighbours)),
            None => self.lookup.walk(neighbours.chain([state])),
        }
    }

    fn describe(&self) -> Message {
        self.description.clone()
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        let now = self.state_name(state);
        let change = match self.next_state(phase, state, neighbours) {
            next if next == state => message!("stays {0}", now),
            next => message!("{0} becomes {1}", now, self.state_name(next)),
        };
        let Some(table) = &self.table else {
            return message!("By the rule's tree: {0}", change);
        };
        match table.first_match(state, neighbours) {
            Some((transition, _)) => {
                let number = transition.line - self.heading_line + self.kept_heading_line;
                message!("Line {0} of {1}.rule matches: {2}", number, self.name, change)
            }
            None => message!("No line of the table matches: {0}", change),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Lookup(&self.lookup)
    }

    fn state_name(&self, state: u8) -> Message {
        self.looks.name(state).unwrap_or_else(|| numbered_state(state))
    }
}

/// Rules with more neighbourhoods than this are not compared.
const MAX_NEIGHBOURHOODS: u64 = 1 << 20;

/// Whether a tree and a rule give the same state for every neighbourhood.
fn behave_alike(lookup: &Lookup, rule: &Rule) -> bool {
    let definition = rule.definition();
    let is_comparable = lookup.states == rule.states()
        && definition.range() == 1
        && definition.period() == 1
        && !definition.depends_on_parity();
    if !is_comparable {
        return false;
    }
    let offsets = &lookup.offsets;
    let place_of = |offset: Point| offsets.iter().position(|&other| other == offset);
    let places: Option<Vec<usize>> =
        definition.neighbours(Phase::default()).into_iter().map(place_of).collect();
    let (Some(places), Some(centre)) = (places, place_of(Point::default())) else { return false };
    let states = u64::from(rule.states());
    let count = states.saturating_pow(offsets.len() as u32);
    if count > MAX_NEIGHBOURHOODS {
        return false;
    }
    let mut cells = vec![0; offsets.len()];
    let mut neighbours = Vec::new();
    (0..count).all(|mut digits| {
        for cell in &mut cells {
            *cell = (digits % states) as u8;
            digits /= states;
        }
        neighbours.clear();
        neighbours.extend(places.iter().map(|&place| cells[place]));
        let expected = definition.next_state(Phase::default(), cells[centre], &neighbours);
        lookup.walk(cells.iter().copied()) == expected
    })
}
