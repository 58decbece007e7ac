//! Builds a pattern from cells that arrive in reading order.
//!
//! Sixteen rows make a band of leaves, and two bands make one of the next level as soon as both are
//! complete. A band lists spans of equal squares, so nothing is hashed, and a run of any length
//! costs a few nodes a level.

use super::limits::NodeBudget;
use super::memory;
use crate::error::Cause;
use lifeforms_core::pattern::{Block, Tree, branch, children, leaf, planes_of_state};
use lifeforms_core::{COORDINATE_LIMIT, Pattern, Point};
use std::array;

/// The most columns or rows that a pattern can span.
pub const MAX_EXTENT: u64 = 2 * COORDINATE_LIMIT as u64;

/// Columns `start..end`, counted in words or squares, that all hold `value`.
struct Span<T> {
    start: u64,
    end: u64,
    value: T,
}

/// One row of squares that are `1 << level` cells wide.
struct Band {
    level: u32,
    row: u64,
    squares: Vec<Span<Tree>>,
}

#[derive(Default)]
struct Plane {
    /// The current sixteen rows, in words of 64 cells.
    rows: [Vec<Span<u64>>; 16],
    /// Bands that wait for the one below them, largest and topmost first.
    waiting: Vec<Band>,
}

/// Columns and rows count from the pattern's top-left corner, and never go back.
pub struct Canvas {
    planes: Vec<Plane>,
    y: u64,
    /// No cell has a larger coordinate.
    reach: u64,
    budget: NodeBudget,
}

impl Canvas {
    pub fn new(states: u16, budget: NodeBudget) -> Self {
        let planes = (0..Pattern::planes_for(states)).map(|_| Plane::default()).collect();
        Self { planes, y: 0, reach: 0, budget }
    }

    /// Adds live cells to the current row, the lowest bit being column `64 * word`.
    pub fn add_word(&mut self, word: u64, bits: u64) -> Result<(), Cause> {
        self.add_span(0, Span { start: word, end: word + 1, value: bits })
    }

    /// Fills the current row from its first column with cells that are alive or not, and moves down.
    pub fn add_row(&mut self, cells: impl Iterator<Item = bool>) -> Result<(), Cause> {
        let mut cells = cells.peekable();
        let mut word = 0;
        while cells.peek().is_some() {
            let next_cells = cells.by_ref().take(64).enumerate();
            self.add_word(
                word,
                next_cells.fold(0, |bits, (x, is_alive)| bits | u64::from(is_alive) << x),
            )?;
            word += 1;
        }
        self.move_down(1)
    }

    /// Adds `length` cells from column `x` of the current row, and gives the column after them.
    pub fn add_run(&mut self, x: u64, length: u64, state: u8) -> Result<u64, Cause> {
        let end = x.checked_add(length).filter(|&end| end <= MAX_EXTENT).ok_or(Cause::TooFar)?;
        // The words in which the run starts and ends, and its cells in each.
        let first = x / 64;
        let last = end / 64;
        let head = u64::MAX << (x % 64);
        let tail = !(u64::MAX << (end % 64));
        let mut planes = planes_of_state(state);
        while planes != 0 {
            let plane = planes.trailing_zeros() as usize;
            planes &= planes - 1;
            let mut add = |start, end, value| self.add_span(plane, Span { start, end, value });
            if first == last {
                add(first, first + 1, head & tail)?;
            } else {
                add(first, first + 1, head)?;
                add(first + 1, last, u64::MAX)?;
                add(last, last + 1, tail)?;
            }
        }
        Ok(end)
    }

    #[inline]
    fn add_span(&mut self, plane: usize, span: Span<u64>) -> Result<(), Cause> {
        if span.value == 0 || span.start == span.end {
            return Ok(());
        }
        let row = &mut self.planes[plane].rows[self.y as usize % 16];
        match row.last_mut() {
            Some(last) if last.start == span.start => last.value |= span.value,
            last => {
                let gap = last.map_or(0, |last| span.start.saturating_sub(last.end));
                self.budget.count_word(gap)?;
                self.reach = self.reach.max(64 * span.end - 1).max(self.y);
                memory::push(row, span)?;
            }
        }
        Ok(())
    }

    pub fn move_down(&mut self, rows: u64) -> Result<(), Cause> {
        let y = self.y.checked_add(rows).filter(|&y| y <= MAX_EXTENT).ok_or(Cause::TooFar)?;
        if y / 16 != self.y / 16 {
            for plane in &mut self.planes {
                plane.close_rows(self.y / 16, &mut self.budget)?;
                let is_complete = |band: &Band| y >> (band.level + 1) != band.row / 2;
                plane.raise_while(is_complete, &mut self.budget)?;
            }
            self.budget.start_band();
        }
        if rows > 0 {
            self.budget.start_row();
        }
        self.y = y;
        Ok(())
    }

    /// The pattern, with its top-left corner at the origin.
    pub fn finish(mut self) -> Result<Pattern, Cause> {
        let level = (u64::BITS - self.reach.leading_zeros()).max(Block::LEVEL);
        let mut trees = Vec::new();
        for plane in &mut self.planes {
            plane.close_rows(self.y / 16, &mut self.budget)?;
            plane.raise_while(|band| band.level < level, &mut self.budget)?;
            trees.push(plane.waiting.pop().and_then(|band| band.top_left(level)));
        }
        if self.budget.is_only_counting() {
            return Err(Cause::OnlyCounted);
        }
        Ok(Pattern::from_trees(Point::default(), level, trees))
    }
}

impl Band {
    /// The square of `level` in the corner. Empty rows at the end can raise a band past that level.
    fn top_left(mut self, level: u32) -> Tree {
        let root = self.squares.pop()?.value;
        (level..self.level).fold(root, |tree, _| children(&tree)[0].clone())
    }
}

impl Plane {
    fn close_rows(&mut self, row: u64, budget: &mut NodeBudget) -> Result<(), Cause> {
        let mut squares = Vec::new();
        sweep(self.rows.each_ref().map(Vec::as_slice), |start, end, words| {
            let words = words.map(|word| word.copied().unwrap_or(0));
            // Only the middle of a run spans several words, and there all blocks are alike.
            let (parts, width) = if end - start == 1 { (4, 1) } else { (1, 4 * (end - start)) };
            for part in 0..parts {
                let block = Block(words.map(|word| (word >> (16 * part)) as u16));
                if !block.is_empty() {
                    let start = 4 * start + part;
                    let value = budget.make(|| leaf(block))?;
                    memory::push(&mut squares, Span { start, end: start + width, value })?;
                }
            }
            Ok(())
        })?;
        for row in &mut self.rows {
            row.clear();
        }
        if !squares.is_empty() {
            self.waiting.push(Band { level: Block::LEVEL, row, squares });
        }
        Ok(())
    }

    fn raise_while(
        &mut self,
        is_due: impl Fn(&Band) -> bool,
        budget: &mut NodeBudget,
    ) -> Result<(), Cause> {
        while let Some(band) = self.waiting.pop_if(|band| is_due(band)) {
            let above = self.waiting.pop_if(|above| above.level == band.level);
            let mut halves = [above.as_ref().map_or(&[][..], |above| &above.squares), &[]];
            halves[band.row as usize % 2] = &band.squares;
            let squares = parents(halves, budget)?;
            self.waiting.push(Band { level: band.level + 1, row: band.row / 2, squares });
        }
        Ok(())
    }
}

/// The squares made of two rows of smaller ones.
fn parents(halves: [&[Span<Tree>]; 2], budget: &mut NodeBudget) -> Result<Vec<Span<Tree>>, Cause> {
    let mut quartered: Vec<Span<[Option<&Tree>; 4]>> = Vec::new();
    sweep(halves, |start, end, [top, bottom]| {
        if start % 2 == 1 {
            let left = quartered.pop_if(|left| left.start == start / 2);
            let [top_left, _, bottom_left, _] = left.map_or([None; 4], |left| left.value);
            let value = [top_left, top, bottom_left, bottom];
            memory::push(&mut quartered, Span { start: start / 2, end: start / 2 + 1, value })?;
        }
        if start.div_ceil(2) < end / 2 {
            let value = [top, top, bottom, bottom];
            memory::push(&mut quartered, Span { start: start.div_ceil(2), end: end / 2, value })?;
        }
        if end % 2 == 1 {
            let value = [top, None, bottom, None];
            memory::push(&mut quartered, Span { start: end / 2, end: end / 2 + 1, value })?;
        }
        Ok(())
    })?;
    let mut squares = Vec::new();
    squares.try_reserve_exact(quartered.len())?;
    for Span { start, end, value: quadrants } in quartered {
        let value = budget.make(|| branch(quadrants.map(|tree| tree.cloned().flatten())))?;
        squares.push(Span { start, end, value });
    }
    Ok(squares)
}

/// Visits, from the left, each stretch of columns in which some row has a span and none changes.
fn sweep<'a, T, const N: usize>(
    mut rows: [&'a [Span<T>]; N],
    mut visit: impl FnMut(u64, u64, [Option<&'a T>; N]) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let mut done = 0;
    while let Some(next) = rows.iter().filter_map(|row| Some(row.first()?.start)).min() {
        let start = next.max(done);
        let mut end = u64::MAX;
        let values = array::from_fn(|index| {
            let span = rows[index].first()?;
            end = end.min(if span.start <= start { span.end } else { span.start });
            (span.start <= start).then_some(&span.value)
        });
        visit(start, end, values)?;
        for row in rows.iter_mut().filter(|row| row.first().is_some_and(|span| span.end == end)) {
            *row = &row[1..];
        }
        done = end;
    }
    Ok(())
}
