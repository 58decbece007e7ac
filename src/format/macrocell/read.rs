//! Reads macrocell files into shared trees.

use super::{LEAF_LEVEL, TOP_LEVEL, root_frame};
use crate::format::Reading;
use crate::format::draft::Draft;
use crate::format::error::{Cause, Fault};
use crate::format::limits::{MAX_DEPTH, MAX_NODES};
use crate::format::lines::Lines;
use crate::format::plaintext::is_live;
use crate::format::text::{
    after, after_word, is_integer, number, split_word, stray, unexpected, words,
};
use crate::format::warning::Concern;
use crate::message::message;
use crate::pattern::{Block, Pattern, Tree, branch, children, leaf, planes_of_state};
use std::array;

/// Reads the file whose `[M2]` line begins at `start`.
pub fn read(text: &[u8], start: usize) -> Result<Reading, Fault> {
    let mut reader = Reader::default();
    let is_node = |line: &[u8]| {
        let is_leaf = line.contains(&b'$') && line.iter().all(|byte| b".*$".contains(byte));
        is_leaf || words(line).filter(|word| is_integer(word)).count() == 5
    };
    let mut lines = Lines::starting_at(text, start);
    lines.next();
    while let Some(line) = lines.next() {
        let outcome = match line.text {
            [] => Ok(()),
            [b'#', ..] => reader.read_comment(line.text),
            [b'.' | b'*' | b'$', ..] => reader.read_leaf(line.text),
            [b'0'..=b'9', ..] => reader.read_branch(line.text),
            _ if !reader.nodes.is_empty() && lines.is_afterword(line, is_node) => break,
            _ => Err(unexpected(line.text, message!("a macrocell node"))),
        };
        outcome.map_err(|cause| cause.at(line.offset))?;
        if line.fenced {
            reader.draft.warn(lines.close(is_node));
            break;
        }
    }
    let pattern = reader.root()?;
    let unused = reader.nodes.iter().rev().skip(1).filter(|node| !node.is_used).count();
    // The earlier frames of a timeline are roots of their own.
    let concern =
        if reader.has_frames { Concern::MorePatterns } else { Concern::UnusedNodes(unused) };
    reader.draft.warn((unused > 0).then_some(concern));
    reader.draft.states_position = true;
    reader.draft.finish(&pattern)
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Where its content starts in the list for its level.
    index: usize,
    is_used: bool,
}

/// A quadrant: the index of a node's content, or `None` for node 0.
type Child = Option<usize>;

#[derive(Default)]
struct Reader {
    draft: Draft,
    has_frames: bool,
    nodes: Vec<Node>,
    /// Up to 8×8 cells for each plane of each small node, a byte to a row.
    bitmaps: Vec<u64>,
    /// A tree for each plane of each node from the level of a block to `TOP_LEVEL`.
    trees: Vec<Tree>,
    /// The quadrants of each node that is too large to be a tree.
    giants: Vec<[Child; 4]>,
}

impl Reader {
    fn planes(&self) -> usize {
        Pattern::planes_for(self.draft.rule.states())
    }

    fn read_comment(&mut self, line: &[u8]) -> Result<(), Cause> {
        if let Some(rule) = after_word(line, "#R") {
            if !self.nodes.is_empty() {
                return Err(Cause::Malformed(message!("the rule must come before the first node")));
            }
            self.draft.set_rule(rule)?;
        } else if let Some(generation) = after_word(line, "#G") {
            self.draft.set_generation(split_word(generation).0)?;
        } else if after(line, "#FRAME").is_some() {
            self.has_frames = true;
        } else {
            self.draft.notes.add(line);
        }
        Ok(())
    }

    fn read_leaf(&mut self, line: &[u8]) -> Result<(), Cause> {
        let (mut x, mut y, mut cells) = (0, 0, 0);
        for (at, symbol) in line.iter().enumerate() {
            match symbol {
                b'$' => (x, y) = (0, y + 1),
                b'.' => x += 1,
                _ if !is_live(symbol) => {
                    return Err(stray(&line[at..], message!("a macrocell leaf")));
                }
                _ if x >= 8 || y >= 8 => {
                    return Err(Cause::Malformed(message!("a leaf is only 8 by 8 cells")));
                }
                _ => (cells, x) = (cells | 1 << (8 * y + x), x + 1),
            }
        }
        let index = self.bitmaps.len();
        self.bitmaps.extend((0..self.planes()).map(|plane| if plane == 0 { cells } else { 0 }));
        self.add_node(LEAF_LEVEL, index)
    }

    fn read_branch(&mut self, line: &[u8]) -> Result<(), Cause> {
        let mut fields = words(line).map(number::<u64>);
        let [Some(level @ 1..), Some(nw), Some(ne), Some(sw), Some(se)] =
            array::from_fn(|_| fields.next().flatten())
        else {
            return Err(unexpected(line, message!("a level and four nodes")));
        };
        if fields.next().is_some() {
            return Err(unexpected(line, message!("a level and only four nodes")));
        }
        if level > MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let level = level as u32;
        if level == 1 {
            return self.add_states([nw, ne, sw, se]);
        }
        let mut children = [None; 4];
        for (child, id) in children.iter_mut().zip([nw, ne, sw, se]) {
            *child = self.take_child(id, level - 1)?;
        }
        let index = self.join(level, children);
        self.add_node(level, index)
    }

    fn add_states(&mut self, states: [u64; 4]) -> Result<(), Cause> {
        let index = self.bitmaps.len();
        self.bitmaps.resize(index + self.planes(), 0);
        for (state, bit) in states.into_iter().zip([0, 1, 8, 9]) {
            let planes = planes_of_state(self.draft.kept_state(state)?);
            for (plane, cells) in self.bitmaps[index..].iter_mut().enumerate() {
                *cells |= u64::from(planes >> plane & 1) << bit;
            }
        }
        self.add_node(1, index)
    }

    fn take_child(&mut self, id: u64, level: u32) -> Result<Child, Cause> {
        let Some(place) = id.checked_sub(1) else { return Ok(None) };
        let node = usize::try_from(place).ok().and_then(|place| self.nodes.get_mut(place));
        let node =
            node.ok_or(Cause::Malformed(message!("a node may only refer to earlier nodes")))?;
        if node.level != level {
            return Err(Cause::Malformed(message!(
                "a node's quadrants must be one level below it"
            )));
        }
        node.is_used = true;
        Ok(Some(node.index))
    }

    /// Stores the content of a node of `level`, and gives its index.
    fn join(&mut self, level: u32, children: [Child; 4]) -> usize {
        let planes = self.planes();
        if level > TOP_LEVEL {
            self.giants.push(children);
            return self.giants.len() - 1;
        }
        for plane in 0..planes {
            let bitmaps = || children.map(|child| child.map_or(0, |at| self.bitmaps[at + plane]));
            if level < Block::LEVEL {
                let ([nw, ne, sw, se], half) = (bitmaps(), 1 << (level - 1));
                self.bitmaps.push(nw | ne << half | (sw | se << half) << (8 * half));
            } else if level == Block::LEVEL {
                self.trees.push(leaf(block_from(bitmaps())));
            } else {
                let quadrants = children.map(|child| self.trees[child? + plane].clone());
                self.trees.push(branch(quadrants));
            }
        }
        (if level < Block::LEVEL { self.bitmaps.len() } else { self.trees.len() }) - planes
    }

    fn add_node(&mut self, level: u32, index: usize) -> Result<(), Cause> {
        self.nodes.push(Node { level, index, is_used: false });
        let is_too_large = self.nodes.len().max(self.trees.len()) > MAX_NODES;
        if is_too_large { Err(Cause::TooManyNodes) } else { Ok(()) }
    }

    fn root(&mut self) -> Result<Pattern, Cause> {
        let Some(&Node { mut level, mut index, .. }) = self.nodes.last() else {
            return Ok(Pattern::default());
        };
        let origin = root_frame(level.min(TOP_LEVEL)).corner();
        while level < Block::LEVEL {
            level += 1;
            index = self.join(level, [Some(index), None, None, None]);
        }
        while level > TOP_LEVEL {
            index = self.middle(level, index)?;
            level -= 1;
        }
        Ok(Pattern::from_trees(origin, level, self.trees[index..][..self.planes()].to_vec()))
    }

    /// The node half as wide in the middle of a giant, which must hold all of its cells.
    fn middle(&mut self, level: u32, index: usize) -> Result<usize, Cause> {
        let mut inner = [None; 4];
        for (place, quadrant) in self.giants[index].into_iter().enumerate() {
            let Some(quadrant) = quadrant else { continue };
            let mut parts = self.quadrants_of(level - 1, quadrant);
            inner[place] = parts[3 - place].take();
            if parts.iter().any(Option::is_some) {
                return Err(Cause::TooFar);
            }
        }
        Ok(self.join(level - 1, inner))
    }

    fn quadrants_of(&mut self, level: u32, index: usize) -> [Child; 4] {
        if level > TOP_LEVEL {
            return self.giants[index];
        }
        array::from_fn(|place| {
            children(&self.trees[index])[place].as_ref()?;
            for plane in 0..self.planes() {
                self.trees.push(children(&self.trees[index + plane])[place].clone());
            }
            Some(self.trees.len() - self.planes())
        })
    }
}

fn block_from(quadrants: [u64; 4]) -> Block {
    let rows = quadrants.map(u64::to_le_bytes);
    Block(array::from_fn(|y| u16::from_le_bytes([0, 1].map(|side| rows[y / 8 * 2 + side][y % 8]))))
}
