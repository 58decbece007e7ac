//! The rule that a file defines.

use super::file::{RuleFile, at_line};
use super::looks::Looks;
use super::transitions::Table;
use super::{compile, reader, tree};
use crate::rule::family::numbered_state;
use crate::rule::{Definition, Icon, Lookup, Phase, RandomStart, StateColour, Stepping};
use crate::{Cancel, Message, Point, Rule, Tiling, Worded, message, shortened};

impl RuleFile {
    /// The file's rule. If it behaves as the known rule of its name does, that one is given.
    pub fn rule(&self) -> Result<Rule, Message> {
        self.rule_unless_cancelled(&Cancel::never())
    }

    /// As `rule`, for a caller that may not wait the seconds that a large table takes to compile.
    pub fn rule_unless_cancelled(&self, cancel: &Cancel) -> Result<Rule, Message> {
        let text = self.text();
        if let Some(rule) = Rule::of_known_file::<FileRule>(&text) {
            return Ok(rule);
        }
        let behaviour = Behaviour::read(self, cancel)?;
        if let Some(namesake) = self.namesake_like(&behaviour)? {
            return Ok(namesake);
        }
        Ok(Rule::of_file(FileRule {
            name: self.name().to_owned(),
            text,
            heading_line: self.line_of_behaviour(),
            description: self.description(),
            looks: Looks::read(self, behaviour.lookup.states),
            behaviour,
        }))
    }

    /// As `rule`, but with only what a list of patterns shows, which is far quicker to work out.
    pub fn outline(&self) -> Result<Rule, Message> {
        let (states, tiling) = match self.behaviour() {
            Some(section) if section.is_table() && self.name().parse::<Rule>().is_err() => {
                let table = reader::read(section)?;
                (table.states, table.neighbourhood.tiling)
            }
            _ => {
                let behaviour = Behaviour::read(self, &Cancel::never())?;
                if let Some(namesake) = self.namesake_like(&behaviour)? {
                    return Ok(namesake);
                }
                (behaviour.lookup.states, behaviour.tiling())
            }
        };
        let looks = Looks::read(self, states);
        let colours = (1..states).map(|state| looks.colour_or_default(state as u8)).collect();
        Ok(Rule::new(Outline { name: self.name().to_owned(), tiling, colours }))
    }

    /// What was left out of the colours and icons, if anything.
    pub fn flaw_in_looks(&self) -> Option<Message> {
        Looks::read(self, 256).flaw
    }

    fn namesake_like(&self, behaviour: &Behaviour) -> Result<Option<Rule>, Message> {
        let namesake = self.name().parse::<Rule>().ok();
        let namesake = namesake.filter(|rule| behave_alike(&behaviour.lookup, rule));
        if namesake.is_none() && Rule::built_in(self.name()).is_some() {
            let cause = message!("{0} is a built-in rule; give this one another name", self.name());
            return Err(at_line(self.first_line())(cause));
        }
        Ok(namesake)
    }
}

struct Behaviour {
    lookup: Lookup,
    /// What the tree was compiled from, unless the file gave a tree.
    table: Option<Table>,
    /// Where the heading was in the file that was read, by whose lines transitions are numbered.
    heading_line: usize,
}

impl Behaviour {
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
        Ok(Self { lookup, table, heading_line: section.line })
    }

    fn tiling(&self) -> Tiling {
        self.table.as_ref().map_or(Tiling::Square, |table| table.neighbourhood.tiling)
    }
}

struct FileRule {
    text: String,
    name: String,
    /// Where the table's heading is in `text`.
    heading_line: usize,
    description: Option<String>,
    behaviour: Behaviour,
    looks: Looks,
}

impl Definition for FileRule {
    fn spelling(&self) -> String {
        self.name.clone()
    }

    fn states(&self) -> u16 {
        self.behaviour.lookup.states
    }

    fn neighbours(&self, _: Phase) -> Vec<Point> {
        let offsets = self.behaviour.lookup.offsets.iter().copied();
        offsets.filter(|&offset| offset != Point::default()).collect()
    }

    fn next_state(&self, _: Phase, state: u8, neighbours: &[u8]) -> u8 {
        let neighbours = neighbours.iter().copied();
        match self.behaviour.table {
            Some(_) => self.behaviour.lookup.walk([state].into_iter().chain(neighbours)),
            None => self.behaviour.lookup.walk(neighbours.chain([state])),
        }
    }

    fn describe(&self) -> Message {
        match &self.description {
            Some(description) => description.message(),
            None => message!("A game of {0} states, from a rule file.", u32::from(self.states())),
        }
    }

    fn describe_fate(&self, phase: Phase, state: u8, neighbours: &[u8]) -> Message {
        let now = self.state_name(state);
        let change = match self.next_state(phase, state, neighbours) {
            next if next == state => message!("stays {0}", now),
            next => message!("{0} becomes {1}", now, self.state_name(next)),
        };
        let Some(table) = &self.behaviour.table else {
            return message!("By the rule's tree: {0}", change);
        };
        match table.first_match(state, neighbours) {
            Some((transition, _)) => {
                let number = transition.line - self.behaviour.heading_line + self.heading_line;
                let file = shortened(&self.name);
                message!("Line {0} of {1}.rule matches: {2}", number, file, change)
            }
            None => message!("No line of the table matches: {0}", change),
        }
    }

    fn stepping(&self) -> Stepping<'_> {
        Stepping::Lookup(&self.behaviour.lookup)
    }

    fn is_isotropic(&self) -> bool {
        let table = self.behaviour.table.as_ref();
        table.is_some_and(|table| table.symmetry.is_isotropic_in(table.neighbourhood))
    }

    fn tiling(&self) -> Tiling {
        self.behaviour.tiling()
    }

    fn random_start(&self) -> RandomStart {
        if self.states() == 2 { RandomStart::Soup } else { RandomStart::MixedStates }
    }

    fn state_name(&self, state: u8) -> Message {
        self.looks.name(state).unwrap_or_else(|| numbered_state(state))
    }

    fn state_colour(&self, state: u8) -> StateColour {
        self.looks.colour_or_default(state)
    }

    fn state_icon(&self, state: u8) -> Option<&Icon> {
        self.looks.icon(state)
    }

    fn file_text(&self) -> Option<&str> {
        Some(&self.text)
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

/// What a list of patterns needs of a rule file: its name, states and colours.
///
/// It takes about a kilobyte at most, whatever the file's size. Its cells never change.
#[derive(PartialEq, Eq, Hash)]
struct Outline {
    name: String,
    tiling: Tiling,
    /// From state 1 on.
    colours: Vec<StateColour>,
}

impl Definition for Outline {
    fn spelling(&self) -> String {
        self.name.clone()
    }

    fn states(&self) -> u16 {
        self.colours.len() as u16 + 1
    }

    fn neighbours(&self, _: Phase) -> Vec<Point> {
        Vec::new()
    }

    fn next_state(&self, _: Phase, state: u8, _: &[u8]) -> u8 {
        state
    }

    fn describe(&self) -> Message {
        message!("A game of {0} states, from a rule file.", u32::from(self.states()))
    }

    fn describe_fate(&self, _: Phase, _: u8, _: &[u8]) -> Message {
        self.describe()
    }

    fn tiling(&self) -> Tiling {
        self.tiling
    }

    fn state_colour(&self, state: u8) -> StateColour {
        self.colours[usize::from(state - 1)]
    }
}
