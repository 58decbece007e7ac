//! Golly's macrocell format: a quadtree with one line for each distinct node.
//!
//! Two-state files have leaves of 8×8 cells, and others leaves of 2×2 states. Sharing is kept in
//! both directions, so time and memory follow the nodes and not the cells.

use crate::plaintext::is_live;
use crate::prelude::*;
use crate::read::limits::MAX_DEPTH;
use crate::read::text::{after, after_word, is_integer, split_word, stray, unexpected, words};
use crate::rules::blocks;
use crate::{Document, notes};
use lifeforms_core::World;
use lifeforms_core::pattern::{
    Block, Tree, block, branch, children, identity, leaf, planes_of_state, quadrant,
    state_from_bits,
};
use rustc_hash::FxHashMap;
use std::array;
use std::io::{self, Write};
use std::sync::Arc;

/// The level of a two-state file's leaves.
const LEAF_LEVEL: u32 = 3;

/// The smallest root that covers every position a cell may have.
const TOP_LEVEL: u32 = 60;

/// The cells that a root covers. Golly's y axis points up, which shifts the root down by one.
pub fn root_frame(level: u32) -> Rect {
    let half = 1 << (level - 1);
    Rect::square(Point::new(-half, 1 - half), 2 * half)
}

/// Reads the file whose `[M2]` line begins at `start`.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    let mut lines = Lines::starting_at(text, start);
    if let Some(header) = lines.next() {
        // The name of the program that wrote the file follows in brackets.
        if header.text.ends_with([']', ')']) {
            draft.mark_used(header.range())?;
        }
    }
    draft.states_position = true;
    draft.notes.add_above(&text[..start])?;
    draft.notes.set_home(lines.offset(), &notes::HASH_TAGS);
    let mut reader = NodeReader {
        draft,
        has_frames: false,
        nodes: Vec::new(),
        bitmaps: Vec::new(),
        trees: Vec::new(),
        giants: Vec::new(),
    };
    while let Some(line) = lines.next() {
        let outcome = match line.text.chars().next() {
            None => Ok(()),
            Some('#') => reader.read_comment(line),
            Some('.' | '*' | '$') => reader.read_leaf(line.text),
            Some('0'..='9') => reader.read_branch(line.text),
            _ if !reader.nodes.is_empty() && lines.is_afterword(line, is_node) => {
                reader.draft.notes.add_below(Lines::starting_at(text, line.start))?;
                break;
            }
            _ => Err(unexpected(line.text, message!("a macrocell node"))),
        };
        outcome.map_err(|cause| cause.at(line.offset))?;
        reader.draft.mark_used(line.range())?;
        if line.fenced {
            reader.draft.warn_of_more(&lines, is_node);
            break;
        }
    }
    reader.warn_of_unused_nodes();
    Ok(reader.root()?)
}

pub fn is_node(line: &str) -> bool {
    let is_leaf = line.contains('$') && line.chars().all(|symbol| ".*$".contains(symbol));
    is_leaf || words(line).all(is_integer) && words(line).count() == 5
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

struct NodeReader<'a> {
    draft: &'a mut Draft,
    has_frames: bool,
    nodes: Vec<Node>,
    /// Up to 8×8 cells for each plane of each small node, a byte to a row.
    bitmaps: Vec<u64>,
    /// A tree for each plane of each node from the level of a block to `TOP_LEVEL`.
    trees: Vec<Tree>,
    /// The quadrants of each node that is too large to be a tree.
    giants: Vec<[Child; 4]>,
}

impl NodeReader<'_> {
    fn warn_of_unused_nodes(&mut self) {
        let unused = self.nodes.iter().rev().skip(1).filter(|node| !node.is_used).count();
        match unused {
            0 => {}
            // The earlier frames of a timeline are roots of their own.
            _ if self.has_frames => self.draft.warn_of_second_pattern(),
            _ => self.draft.warn(message!(
                "{n} node was not part of the last one, so the file may be cut short"
                    | "{n} nodes were not part of the last one, so the file may be cut short"
                        % unused
            )),
        }
    }

    fn planes(&self) -> usize {
        Pattern::planes_for(self.draft.rule.states())
    }

    fn read_comment(&mut self, line: Line<'_>) -> Result<(), Cause> {
        if let Some(rule) = after_word(line.text, "#R") {
            if !self.nodes.is_empty() {
                return Err(message!("the rule must come before the first node").into());
            }
            self.draft.set_rule(rule)?;
        } else if let Some(generation) = after_word(line.text, "#G") {
            self.draft.set_generation(split_word(generation).0)?;
        } else if after_word(line.text, "#EMPTYROW").is_some() {
            self.draft.ends_in_empty_row = true;
        } else if after(line.text, "#FRAME").is_some() {
            self.has_frames = true;
        } else {
            self.draft.notes.add(line)?;
        }
        Ok(())
    }

    fn read_leaf(&mut self, line: &str) -> Result<(), Cause> {
        let (mut x, mut y) = (0, 0);
        let mut cells = 0;
        for (at, symbol) in line.char_indices() {
            match symbol {
                '$' => {
                    x = 0;
                    y += 1;
                }
                '.' => x += 1,
                _ if !is_live(symbol) => {
                    return Err(stray(&line[at..], message!("a macrocell leaf")));
                }
                _ if x >= 8 || y >= 8 => {
                    return Err(message!("a leaf is only 8 by 8 cells").into());
                }
                _ => {
                    cells |= 1 << (8 * y + x);
                    x += 1;
                }
            }
        }
        let index = self.add_empty_bitmaps()?;
        self.bitmaps[index] = cells;
        self.add_node(LEAF_LEVEL, index)
    }

    fn read_branch(&mut self, line: &str) -> Result<(), Cause> {
        let mut fields = words(line).map(|word| word.parse::<u64>().ok());
        let [Some(level @ 1..), Some(nw), Some(ne), Some(sw), Some(se)] =
            array::from_fn(|_| fields.next().flatten())
        else {
            return Err(unexpected(line, message!("a level and four nodes")));
        };
        if fields.next().is_some() {
            return Err(unexpected(line, message!("a level and only four nodes")));
        }
        if level > MAX_DEPTH {
            return Err(
                message!("too deep: a macrocell file may have {0} levels", MAX_DEPTH).into()
            );
        }
        let level = level as u32;
        if level == 1 {
            return self.add_states([nw, ne, sw, se]);
        }
        let mut children = [None; 4];
        for (child, id) in children.iter_mut().zip([nw, ne, sw, se]) {
            *child = self.take_child(id, level - 1)?;
        }
        let index = self.join(level, children)?;
        self.add_node(level, index)
    }

    fn add_states(&mut self, states: [u64; 4]) -> Result<(), Cause> {
        let index = self.add_empty_bitmaps()?;
        for (state, bit) in states.into_iter().zip([0, 1, 8, 9]) {
            let planes = planes_of_state(self.draft.checked_state(state)?);
            for (plane, cells) in self.bitmaps[index..].iter_mut().enumerate() {
                *cells |= u64::from(planes >> plane & 1) << bit;
            }
        }
        self.add_node(1, index)
    }

    /// Adds one for each plane, and gives the index of the first.
    fn add_empty_bitmaps(&mut self) -> Result<usize, Cause> {
        let index = self.bitmaps.len();
        for _ in 0..self.planes() {
            memory::push(&mut self.bitmaps, 0)?;
        }
        Ok(index)
    }

    fn take_child(&mut self, id: u64, level: u32) -> Result<Child, Cause> {
        let Some(place) = id.checked_sub(1) else { return Ok(None) };
        let node = usize::try_from(place).ok().and_then(|place| self.nodes.get_mut(place));
        let node =
            node.ok_or(Cause::Malformed(message!("a node may only refer to earlier nodes")))?;
        if node.level != level {
            return Err(message!("a node's quadrants must be one level below it").into());
        }
        node.is_used = true;
        Ok(Some(node.index))
    }

    /// Stores the content of a node of `level`, and gives its index.
    fn join(&mut self, level: u32, children: [Child; 4]) -> Result<usize, Cause> {
        let planes = self.planes();
        if level > TOP_LEVEL {
            memory::push(&mut self.giants, children)?;
            return Ok(self.giants.len() - 1);
        }
        for plane in 0..planes {
            let bitmaps = || children.map(|child| child.map_or(0, |at| self.bitmaps[at + plane]));
            if level < Block::LEVEL {
                let [nw, ne, sw, se] = bitmaps();
                let half = 1 << (level - 1);
                let joined = nw | ne << half | (sw | se << half) << (8 * half);
                memory::push(&mut self.bitmaps, joined)?;
            } else if level == Block::LEVEL {
                memory::push(&mut self.trees, leaf(block_from(bitmaps())))?;
            } else {
                let quadrants = children.map(|child| self.trees[child? + plane].clone());
                memory::push(&mut self.trees, branch(quadrants))?;
            }
        }
        let end = if level < Block::LEVEL { self.bitmaps.len() } else { self.trees.len() };
        Ok(end - planes)
    }

    fn add_node(&mut self, level: u32, index: usize) -> Result<(), Cause> {
        let limit = self.draft.options.node_limit();
        if self.nodes.len() == limit || self.trees.len() > limit {
            return Err(Cause::TooManyNodes(limit));
        }
        memory::check_now_and_then(self.nodes.len())?;
        memory::push(&mut self.nodes, Node { level, index, is_used: false })
    }

    fn root(&mut self) -> Result<Pattern, Cause> {
        let Some(&Node { mut level, mut index, .. }) = self.nodes.last() else {
            return Ok(Pattern::default());
        };
        let origin = root_frame(level.min(TOP_LEVEL)).corner();
        while level < Block::LEVEL {
            level += 1;
            index = self.join(level, [Some(index), None, None, None])?;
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
        self.join(level - 1, inner)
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

/// A square's tree in each plane that any rule can have.
type Planes<'a> = [&'a Tree; 9];

pub fn write(document: &Document, output: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    writeln!(output, "[M2] (Lifeforms)\n#R {}", world.rule_with_grid())?;
    if world.generation() > 0 {
        writeln!(output, "#G {}", world.generation())?;
    }
    if world.ends_in_empty_row() {
        writeln!(output, "#EMPTYROW")?;
    }
    notes::write(document, &notes::HASH_TAGS, output)?;
    write_nodes(world, output)?;
    match world.rule().definition().file_text() {
        Some(rule_text) => blocks::write_as_comments(rule_text, output),
        None => Ok(()),
    }
}

fn write_nodes(world: &World, output: &mut dyn Write) -> io::Result<()> {
    let Some(bounds) = world.pattern().bounds() else { return Ok(()) };
    let mut levels = Block::LEVEL..TOP_LEVEL;
    let level = levels.find(|&level| root_frame(level).encloses(bounds)).unwrap_or(TOP_LEVEL);
    // Reframing copies the tree, and holds a table of its nodes meanwhile.
    memory::check(world.pattern().bytes() / 2 * 5)?;
    let pattern = world.pattern().reframed(root_frame(level).corner(), level);
    let mut writer = NodeWriter {
        output,
        // Golly runs every rule file by an algorithm that reads only the form for many states.
        has_many_states: world.rule().states() > 2
            || world.rule().definition().file_text().is_some(),
        visited: FxHashMap::default(),
        leaves: FxHashMap::default(),
        branches: FxHashMap::default(),
    };
    writer.write_tree(array::from_fn(|plane| pattern.plane(plane)), level)?;
    Ok(())
}

/// Each method gives the number of its square's node, and writes that node if it is new.
struct NodeWriter<'a> {
    output: &'a mut dyn Write,
    has_many_states: bool,
    visited: FxHashMap<[usize; 9], usize>,
    leaves: FxHashMap<[u8; 8], usize>,
    branches: FxHashMap<(u32, [usize; 4]), usize>,
}

impl NodeWriter<'_> {
    fn write_tree(&mut self, planes: Planes<'_>, level: u32) -> io::Result<usize> {
        let Some(node) = planes[0] else { return Ok(0) };
        // With one plane, a node that has one owner is reached only once.
        let is_shared = self.has_many_states || Arc::strong_count(node) > 1;
        let key = is_shared.then(|| planes.map(identity));
        if let Some(&id) = key.and_then(|key| self.visited.get(&key)) {
            return Ok(id);
        }
        let id = if level == Block::LEVEL {
            self.write_cells(&planes.map(block), Point::default(), level)?
        } else {
            self.write_branch(level, |writer, place| {
                writer.write_tree(planes.map(|tree| &children(tree)[place]), level - 1)
            })?
        };
        if let Some(key) = key {
            self.visited.try_reserve(1).map_err(Cause::from)?;
            self.visited.insert(key, id);
        }
        Ok(id)
    }

    /// For a square within a block. At level 0 the number is a cell's state.
    fn write_cells(
        &mut self,
        planes: &[&Block; 9],
        corner: Point,
        level: u32,
    ) -> io::Result<usize> {
        if level == 0 {
            return Ok(state_from_bits(planes.iter().map(|plane| plane.get(corner))).into());
        }
        if level == LEAF_LEVEL && !self.has_many_states {
            let rows = &planes[0].0[corner.y as usize..];
            return self.write_leaf(array::from_fn(|y| (rows[y] >> corner.x) as u8));
        }
        self.write_branch(level, |writer, place| {
            let inner = quadrant(Rect::square(corner, 1 << level), place);
            writer.write_cells(planes, inner.corner(), level - 1)
        })
    }

    fn write_branch(
        &mut self,
        level: u32,
        mut write_quadrant: impl FnMut(&mut Self, usize) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let mut quadrants = [0; 4];
        for (place, id) in quadrants.iter_mut().enumerate() {
            *id = write_quadrant(self, place)?;
        }
        if quadrants == [0; 4] {
            return Ok(0);
        }
        let next_id = self.next_id();
        self.branches.try_reserve(1).map_err(Cause::from)?;
        let id = *self.branches.entry((level, quadrants)).or_insert(next_id);
        if id == next_id {
            let [nw, ne, sw, se] = quadrants;
            writeln!(self.output, "{level} {nw} {ne} {sw} {se}")?;
        }
        Ok(id)
    }

    fn write_leaf(&mut self, rows: [u8; 8]) -> io::Result<usize> {
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        let next_id = self.next_id();
        self.leaves.try_reserve(1).map_err(Cause::from)?;
        let id = *self.leaves.entry(rows).or_insert(next_id);
        if id == next_id {
            let mut line = Vec::with_capacity(8 * 9 + 1);
            for row in &rows[..=last_row] {
                let columns = 0..u8::BITS - row.leading_zeros();
                line.extend(columns.map(|x| b".*"[usize::from(row >> x & 1)]));
                line.push(b'$');
            }
            line.push(b'\n');
            self.output.write_all(&line)?;
        }
        Ok(id)
    }

    fn next_id(&self) -> usize {
        self.leaves.len() + self.branches.len() + 1
    }
}
