//! Writes a pattern's trees as a macrocell file, with equal nodes merged.

use super::{LEAF_LEVEL, TOP_LEVEL, root_frame};
use crate::read::memory::{self, OutOfMemory};
use crate::rules::blocks;
use crate::{Document, notes};
use lifeforms_core::pattern::{Block, Tree, block, children, identity, quadrant, state_from_bits};
use lifeforms_core::{Point, Rect, World};
use rustc_hash::FxHashMap;
use std::io::{self, Write};
use std::{array, sync::Arc};

/// A square's tree in each plane that any rule can have.
type Planes<'a> = [&'a Tree; 9];

pub fn write(document: &Document, output: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    writeln!(output, "[M2] (Lifeforms)\n#R {}", world.rule_with_grid())?;
    if world.generation() > 0 {
        writeln!(output, "#G {}", world.generation())?;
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
    let mut writer = Writer {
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
struct Writer<'a> {
    output: &'a mut dyn Write,
    has_many_states: bool,
    visited: FxHashMap<[usize; 9], usize>,
    leaves: FxHashMap<[u8; 8], usize>,
    branches: FxHashMap<(u32, [usize; 4]), usize>,
}

impl Writer<'_> {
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
            self.visited.try_reserve(1).map_err(OutOfMemory::from)?;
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
        self.branches.try_reserve(1).map_err(OutOfMemory::from)?;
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
        self.leaves.try_reserve(1).map_err(OutOfMemory::from)?;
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
