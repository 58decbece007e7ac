//! The engine for rules of one row.
//!
//! It steps only the newest row, and keeps none of those before it. Making a row takes far less
//! time than storing it, so a snapshot makes again the ones that it needs. A world that is full
//! scrolls, and then those are only the last worldful.

mod painter;
mod row;
mod stepper;

use super::{Engine, Halt, Options, Stop};
use crate::pattern::{Block, NODE_BYTES};
use crate::rule::rows::{RowRule, whole_row};
use crate::{Cancel, Cancelled, Pattern, Point, Rect, World};
use painter::Painter;
use row::Row;
use std::sync::Arc;
use std::time::Instant;
use stepper::{Fullness, Stepper};

/// What a picture takes for a word of cells in 16 rows: four leaves, and their share of branches.
const BYTES_FOR_WORD: usize = 4 * NODE_BYTES * 4 / 3;
/// What the engine and a snapshot take for each word of the row, in all their copies of it.
const WORKING_BYTES_FOR_WORD: usize = 32 * size_of::<u64>();
/// How many words are stepped between looks at the clock, and what a row costs besides its words.
const WORDS_BETWEEN_LOOKS: usize = 1 << 16;
const WORDS_FOR_ROW: usize = 64;

pub struct RowEngine {
    /// The latest snapshot, and its newest row.
    drawn: World,
    drawn_y: i64,
    /// The count and the bounds of the cells that have been made since, had nothing scrolled.
    added: (u128, Option<Rect>),
    stepper: Stepper,
    newest: Row,
    /// Later than the newest row's once the rows have died out.
    generation: u64,
    /// Every row that a snapshot lacks and needs comes after the first. The second takes over.
    checkpoints: [Row; 2],
    cycle: Cycle,
    memory: Memory,
    options: Options,
}

/// Finds a row that comes back, by Brent's method.
enum Cycle {
    Sought { landmark: Row, patience: u64 },
    Found { since: u64, period: u64 },
}

/// An estimate of what a snapshot takes, in words that have cells in a band of 16 rows.
#[derive(Default)]
struct Memory {
    loaded_bytes: usize,
    in_band: usize,
    in_fullest_band: usize,
    in_all_bands: usize,
}

impl RowEngine {
    pub fn new(world: &World, rule: Arc<RowRule>, options: Options) -> Result<Self, Stop> {
        let y = world.newest_row().expect("the rule is one of rows");
        let span = match world.topology.size().0 {
            0 => world.pattern.cropped(whole_row(y)).bounds().unwrap_or(Rect::new(0, y, 0, 1)),
            _ => Rect { y, height: 1, ..world.topology.area() },
        };
        let words = span.width as u128 / 64 * Pattern::planes_for(rule.states) as u128;
        if words * WORKING_BYTES_FOR_WORD as u128 > options.memory_bytes() as u128 {
            return Err(options.out_of_memory().into());
        }
        let newest = Row::read(&world.pattern, span, rule.states, world.generation);
        Ok(Self {
            drawn: world.clone(),
            drawn_y: y,
            added: (0, None),
            stepper: Stepper::new(rule, world.topology),
            generation: world.generation,
            checkpoints: [newest.clone(), newest.clone()],
            cycle: Cycle::Sought { landmark: newest.clone(), patience: 2 },
            newest,
            memory: Memory { loaded_bytes: world.pattern.bytes(), ..Memory::default() },
            options,
        })
    }

    /// How many rows the world holds, unless it is endless.
    fn height(&self) -> Option<u64> {
        Some(self.drawn.topology.size().1.into()).filter(|&height| height > 0)
    }

    /// Where the newest row lies, and how far the latest snapshot must move up to make room for it.
    fn place_and_scroll(&self) -> (i64, u64) {
        let rows = self.newest.generation - self.drawn.generation;
        let room = (self.drawn.topology.area().bottom() - 1 - self.drawn_y) as u64;
        (self.drawn_y + rows.min(room) as i64, rows.saturating_sub(room))
    }

    fn check_limits(&self, [left, right]: [i64; 2]) -> Result<(), Halt> {
        let Memory { loaded_bytes, in_fullest_band, in_all_bands, .. } = self.memory;
        let bands = self.height().map_or(usize::MAX, |it| (it / Block::SIDE as u64) as usize + 2);
        let words = in_all_bands.min(in_fullest_band.saturating_mul(bands));
        let in_plane = words * BYTES_FOR_WORD + self.newest.words() * WORKING_BYTES_FOR_WORD;
        if loaded_bytes + in_plane * self.newest.planes.len() > self.options.memory_bytes() {
            return Err(self.options.out_of_memory());
        }
        let (y, _) = self.place_and_scroll();
        let range = i64::from(self.drawn.rule.definition().range());
        let next =
            Rect::spanning(Point::new(left - range, y + 1), Point::new(right + range, y + 1));
        if Rect::EVERYWHERE.encloses(next) { Ok(()) } else { Err(Halt::CoordinateLimit) }
    }

    /// Steps the newest row, and gives its ends if it has cells.
    fn add_row(&mut self) -> Option<[i64; 2]> {
        let Fullness { population, words_with_cells } = self.stepper.step(&mut self.newest);
        self.generation = self.newest.generation;
        let memory = &mut self.memory;
        if self.generation.is_multiple_of(Block::SIDE as u64) {
            memory.in_band = 0;
        }
        memory.in_all_bands += words_with_cells.saturating_sub(memory.in_band);
        memory.in_band = memory.in_band.max(words_with_cells);
        memory.in_fullest_band = memory.in_fullest_band.max(words_with_cells);

        let [left, right] = self.newest.ends()?;
        let row = Rect::new(left, self.place_and_scroll().0, right + 1 - left, 1);
        let (count, bounds) = self.added;
        self.added = (count + u128::from(population), Some(row.union(bounds.unwrap_or(row))));
        Some([left, right])
    }

    /// Forgets rows that have scrolled away, and skips whole cycles if all that are left repeat.
    fn scroll(&mut self, height: u64, target: u64) {
        let now = self.newest.generation;
        if now - self.checkpoints[1].generation >= height.max(Block::SIDE as u64) {
            self.checkpoints.swap(0, 1);
            self.checkpoints[1] = self.newest.clone();
        }
        let oldest = self.checkpoints[0].generation;
        match &mut self.cycle {
            Cycle::Sought { landmark, patience } => {
                let (since, period) = (landmark.generation, now - landmark.generation);
                // The background of an endless line is then the same too.
                if since > 0 && period.is_multiple_of(2) && self.newest.has_cells_of(landmark) {
                    self.cycle = Cycle::Found { since, period };
                } else if period >= *patience {
                    (*landmark, *patience) = (self.newest.clone(), 2 * period);
                }
            }
            &mut Cycle::Found { since, period } if oldest >= since && now - oldest >= height => {
                let skipped = (target - now) / period * period;
                for row in self.checkpoints.iter_mut().chain([&mut self.newest]) {
                    row.generation += skipped;
                }
                self.generation += skipped;
            }
            Cycle::Found { .. } => {}
        }
    }
}

impl Engine for RowEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, deadline: Instant, cancel: &Cancel) -> Result<(), Stop> {
        let is_empty_row_last = self.drawn.with_pattern(&Pattern::default()).has_died_out();
        let mut ends = self.newest.ends();
        let mut work = 0;
        while self.generation < target {
            if ends.is_none() && is_empty_row_last {
                self.generation = target;
                break;
            }
            self.check_limits(ends.unwrap_or_default())?;
            ends = self.add_row();
            if let Some(height) = self.height() {
                self.scroll(height, target);
            }
            work += WORDS_FOR_ROW + self.newest.words();
            if work >= WORDS_BETWEEN_LOOKS {
                work = 0;
                cancel.check()?;
                if Instant::now() >= deadline {
                    break;
                }
            }
        }
        Ok(())
    }

    fn snapshot(&mut self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let area = self.drawn.topology.area();
        let (newest_y, scroll) = self.place_and_scroll();
        let up = Point::new(0, -(scroll.min(area.height as u64) as i64));
        let mut painter = Painter::new(self.drawn.pattern.translated(up).cropped(area));
        let mut row = self.checkpoints[0].clone();
        while row.generation < self.newest.generation {
            cancel.check()?;
            self.stepper.step(&mut row);
            let y = newest_y - (self.newest.generation - row.generation) as i64;
            if y >= area.y {
                painter.add(y, &row);
            }
        }
        self.drawn.pattern = painter.finish();
        (self.drawn.generation, self.drawn_y) = (row.generation, newest_y);
        self.added = (0, None);
        self.checkpoints = [row.clone(), row];
        Ok(self.drawn.pattern.clone())
    }

    fn population(&mut self, cancel: &Cancel) -> Result<u128, Cancelled> {
        match self.place_and_scroll() {
            (_, 0) => Ok(self.drawn.pattern.population() + self.added.0),
            _ => Ok(self.snapshot(cancel)?.population()),
        }
    }

    fn outline(&self) -> Option<(u128, Option<Rect>)> {
        let (picture, (count, added)) = (&self.drawn.pattern, self.added);
        let bounds = picture.bounds().into_iter().chain(added).reduce(Rect::union);
        (self.place_and_scroll().1 == 0).then_some((picture.population() + count, bounds))
    }

    fn ends_in_empty_row(&self) -> bool {
        self.newest.ends().is_none() && !self.drawn.pattern.is_empty()
    }
}

#[cfg(test)]
mod tests;
