//! Reads a `@TREE` section.

use super::file::{Section, at_line, quoted, state_count};
use super::neighbourhood::TREE_ORDER;
use crate::rule::lookup::{Lookup, LookupBuilder};
use crate::{Message, Point, message};

pub fn read(section: &Section) -> Result<Lookup, Message> {
    let (mut states, mut neighbours, mut nodes) = (None, None, None);
    let mut take_setting = |line: &str| {
        let (key, value) = line.split_once('=').unwrap_or_default();
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "num_states" => states = Some(state_count(value)?),
            "num_neighbors" | "num_neighbours" => match number(value)? {
                count @ (4 | 8) => neighbours = Some(count),
                count => return Err(message!("a tree has 4 or 8 neighbours, not {0}", count)),
            },
            "num_nodes" => nodes = Some(number(value)?),
            _ => {
                return Err(message!(
                    "expected num_states, num_neighbors or num_nodes, but found {0}",
                    quoted(key)
                ));
            }
        }
        Ok(())
    };
    let mut lines = section.statements().peekable();
    while let Some((number, line)) = lines.next_if(|(_, line)| line.contains('=')) {
        take_setting(line).map_err(at_line(number))?;
    }
    let (Some(states), Some(neighbours), Some(count)) = (states, neighbours, nodes) else {
        let cause =
            message!("a tree must begin by setting num_states, num_neighbors and num_nodes");
        return Err(at_line(section.line)(cause));
    };
    let mut reader = TreeReader {
        builder: LookupBuilder::new(states),
        states: states.into(),
        top_level: neighbours + 1,
        nodes: Vec::new(),
    };
    let mut last_line = section.line;
    for (number, line) in lines {
        reader.add_node(line).map_err(at_line(number))?;
        last_line = number;
    }
    let root = reader.root(count).map_err(at_line(last_line))?;
    let offsets = [&TREE_ORDER[TREE_ORDER.len() - neighbours..], &[Point::default()]].concat();
    Ok(reader.builder.finish(&offsets, root))
}

fn number(word: &str) -> Result<usize, Message> {
    word.parse().map_err(|_| message!("expected a number, but found {0}", quoted(word)))
}

struct TreeReader {
    builder: LookupBuilder,
    states: usize,
    top_level: usize,
    /// The level of each node of the file, and its place in the builder.
    nodes: Vec<(usize, u32)>,
}

impl TreeReader {
    fn add_node(&mut self, line: &str) -> Result<(), Message> {
        let mut words = line.split_ascii_whitespace();
        let level = number(words.next().unwrap_or_default())?;
        if !(1..=self.top_level).contains(&level) {
            return Err(message!("a node's level must be from 1 to {0}", self.top_level));
        }
        let entries = words.take(self.states + 1).map(|word| self.entry(level, number(word)?));
        let entries = entries.collect::<Result<Vec<u32>, Message>>()?;
        if entries.len() != self.states {
            return Err(message!("a node must have its level and then {0} entries", self.states));
        }
        self.nodes.push((level, self.builder.node(self.top_level - level, &entries)));
        Ok(())
    }

    fn entry(&self, level: usize, value: usize) -> Result<u32, Message> {
        if level == 1 && value < self.states {
            return Ok(value as u32);
        }
        match self.nodes.get(value) {
            _ if level == 1 => Err(message!(
                "there is no state {0}: the tree's states end at {1}",
                value,
                self.states - 1
            )),
            Some(&(below, node)) if below + 1 == level => Ok(node),
            _ => Err(message!("node {0} is not an earlier node of level {1}", value, level - 1)),
        }
    }

    fn root(&self, promised: usize) -> Result<u32, Message> {
        if self.nodes.len() != promised {
            let found = self.nodes.len();
            return Err(message!("num_nodes is {0}, but the tree has {1} nodes", promised, found));
        }
        match self.nodes.last() {
            Some(&(level, root)) if level == self.top_level => Ok(root),
            _ => Err(message!("the last node must be of level {0}", self.top_level)),
        }
    }
}
