//! The world as bands of rows, one in each lane of a vector, and a vector's worth for each thread.
//!
//! All bands are equally high, so two that follow each other may both hold a row or two.

use super::pass::{Pass, Stack, close_row};
use super::rows::RowShape;
use crate::engine::Options;
use crate::engine::kernel::Kernel;
use crate::pattern::Block;
use crate::{Cancel, Cancelled, Pattern, Point, Rect, World};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::array;
use std::ops::Range;
use std::sync::Arc;

/// Each pass also steps rows above and below a band, which in a lower one would be much of its work.
const MIN_BAND_HEIGHT: usize = 64;
/// The rows that a pass works on at one time should fit the second-level cache.
const CACHE_BYTES: usize = 300 << 10;
/// The side of the squares that a sample finds busy or not.
const SQUARE: usize = 48;

pub struct Bands {
    pub pool: Option<Arc<ThreadPool>>,
    layout: Layout,
    stacks: Vec<Stack>,
}

#[derive(Clone, Copy)]
struct Layout {
    area: Rect,
    shape: RowShape,
    lanes: usize,
    bands: usize,
    /// It is even.
    band_height: usize,
    max_pass: usize,
}

/// The top rows of every band.
#[derive(Default)]
pub struct Sample(Vec<u64>);

impl Layout {
    fn height(self) -> usize {
        self.area.height as usize
    }

    /// The row of the world at which a band starts.
    fn top_of(self, band: usize) -> usize {
        band * (self.height() - self.band_height) / (self.bands - 1)
    }

    /// A band that holds a row of the world, and where in it.
    fn find(self, y: usize) -> (usize, usize) {
        let last = self.bands - 1;
        let band = (((y + 1) * last - 1) / (self.height() - self.band_height)).min(last);
        (band, y - self.top_of(band))
    }
}

impl Bands {
    pub fn new(
        world: &World,
        kernel: &Kernel,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let (area, lanes) = (world.topology.area(), kernel.lanes());
        let shape = RowShape::new(area.width as usize, world.topology.wraps());
        let pool = options.thread_pool();
        let threads = pool.as_ref().map_or(1, |pool| pool.current_num_threads());
        let stacks = (area.height as usize / (lanes * MIN_BAND_HEIGHT)).clamp(1, threads);
        let bands = stacks * lanes;
        let band_height = (area.height as usize).div_ceil(bands).next_multiple_of(2);
        let fitting = (CACHE_BYTES / (2 * lanes * shape.bytes())).min(band_height / 16);
        let max_pass = 1 << fitting.clamp(4, 16).ilog2();
        let layout = Layout { area, shape, lanes, bands, band_height, max_pass };
        let pool = pool.filter(|_| stacks > 1);
        let load = |stack| load(layout, stack, &world.pattern, cancel);
        let stacks: Result<_, _> = match &pool {
            Some(pool) => pool.install(|| (0..stacks).into_par_iter().map(load).collect()),
            None => (0..stacks).map(load).collect(),
        };
        Ok(Self { pool, layout, stacks: stacks? })
    }

    /// The most generations that one call of `advance` can do.
    pub fn max_pass(&self) -> u64 {
        self.layout.max_pass as u64
    }

    /// It must be called inside the pool, if there is one.
    pub fn advance(&mut self, kernel: &Kernel, generation: u64, generations: usize) {
        self.copy_margins(generations);
        let last = self.stacks.len() - 1;
        let is_flat = !self.layout.shape.wraps;
        let step = |(index, stack): (usize, &mut Stack)| {
            let dead_edges = [is_flat && index == 0, is_flat && index == last];
            kernel.run(Pass { stack, generation, generations, dead_edges });
        };
        match self.pool {
            Some(_) => self.stacks.par_iter_mut().enumerate().for_each(step),
            None => self.stacks.iter_mut().enumerate().for_each(step),
        }
    }

    /// Gives each band the rows that lie within `margin` above and below it.
    fn copy_margins(&mut self, margin: usize) {
        let Layout { lanes, band_height, shape, .. } = self.layout;
        let (margin, height) = (margin as isize, self.layout.height() as isize);
        let mut words = vec![0; shape.words_with_ends()];
        for row in (-margin..0).chain(band_height as isize..band_height as isize + margin) {
            for band in 0..self.layout.bands {
                let y = self.layout.top_of(band) as isize + row;
                if shape.wraps || (0..height).contains(&y) {
                    let source = self.row_of_world(y.rem_euclid(height) as usize);
                    words.iter_mut().zip(source).for_each(|(word, source)| *word = source);
                } else {
                    words.fill(0);
                }
                let vectors = self.stacks[band / lanes].row_mut(row).chunks_exact_mut(lanes);
                vectors.zip(&words).for_each(|(vector, &word)| vector[band % lanes] = word);
            }
        }
    }

    /// Its words, with those at the ends.
    fn row_of_world(&self, y: usize) -> impl Iterator<Item = u64> {
        let (band, row) = self.layout.find(y);
        let (lanes, lane) = (self.layout.lanes, band % self.layout.lanes);
        self.stacks[band / lanes].row(row as isize).chunks_exact(lanes).map(move |it| it[lane])
    }

    pub fn pattern(&self, cancel: &Cancel) -> Result<Pattern, Cancelled> {
        let Layout { area, shape, .. } = self.layout;
        let mut pattern = Pattern::default();
        let mut plain = vec![0u16; 16 * shape.bytes() / 2];
        // Going by strips keeps the lists of blocks short.
        for strip in (0..self.layout.height()).step_by(128) {
            cancel.check()?;
            let mut blocks = Vec::new();
            for top in (strip..self.layout.height().min(strip + 128)).step_by(16) {
                for (y, row) in (top..).zip(plain.chunks_exact_mut(shape.bytes() / 2)) {
                    self.write_plain_row(y, bytemuck::cast_slice_mut(row));
                }
                for x in (0..shape.width).step_by(16) {
                    let inside = u16::MAX >> (x + 16).saturating_sub(shape.width);
                    let row = |y| u16::from_le(plain[y * shape.bytes() / 2 + x / 16]) & inside;
                    let block = Block(array::from_fn(row));
                    if !block.is_empty() {
                        blocks.push((area.corner() + Point::new(x as i64, top as i64), block));
                    }
                }
            }
            pattern = pattern.with_blocks(vec![blocks]);
        }
        Ok(pattern)
    }

    /// How many cells there are, and their bounds.
    pub fn outline(&self) -> (u128, Option<Rect>) {
        let Layout { area, shape, .. } = self.layout;
        let mut plain = vec![0u64; shape.bytes() / 8];
        let (mut population, mut bounds) = (0, None::<Rect>);
        for y in 0..self.layout.height() {
            self.write_plain_row(y, bytemuck::cast_slice_mut(&mut plain));
            let row = &mut plain[..shape.width.div_ceil(64)];
            row.iter_mut().for_each(|word| *word = u64::from_le(*word));
            row[row.len() - 1] &= u64::MAX >> (64 * row.len() - shape.width);
            population += u128::from(row.iter().map(|word| word.count_ones()).sum::<u32>());
            let has_cells = |word: &u64| *word != 0;
            if let Some((first, last)) =
                row.iter().position(has_cells).zip(row.iter().rposition(has_cells))
            {
                let cell = |word: usize, bit: u32| {
                    area.corner() + Point::new(64 * word as i64 + i64::from(bit), y as i64)
                };
                let cells = Rect::spanning(
                    cell(first, row[first].trailing_zeros()),
                    cell(last, row[last].ilog2()),
                );
                bounds = Some(bounds.unwrap_or(cells).union(cells));
            }
        }
        (population, bounds)
    }

    fn write_plain_row(&self, y: usize, plain: &mut [u8]) {
        if y >= self.layout.height() {
            return plain.fill(0);
        }
        let mut words = self.row_of_world(y).skip(1);
        for group in 0..self.layout.shape.words / 8 {
            self.layout.shape.gather(array::from_fn(|_| words.next().unwrap_or(0)), group, plain);
        }
    }

    fn sampled_rows(&self) -> impl Iterator<Item = &[u64]> {
        self.stacks.iter().flat_map(|stack| (0..SQUARE as isize).map(|row| stack.row(row)))
    }

    pub fn take_sample(&self, Sample(words): &mut Sample) {
        words.clear();
        words.reserve_exact(self.sampled_rows().map(<[u64]>::len).sum());
        self.sampled_rows().for_each(|row| words.extend_from_slice(row));
    }

    pub fn matches(&self, sample: &Sample) -> bool {
        let length = self.layout.lanes * self.layout.shape.words_with_ends();
        self.sampled_rows().eq(sample.0.chunks_exact(length))
    }

    /// The share of the sampled squares that differ now.
    pub fn share_changed_since(&self, sample: &Sample) -> f64 {
        let Layout { lanes, shape, .. } = self.layout;
        let length = lanes * shape.words_with_ends();
        // A run of words holds a run of cells in each bit. Short rows need several bits for a square.
        let bits_in_square = SQUARE.div_ceil(shape.words);
        let words = 0..lanes * (1 + shape.words.min(SQUARE));
        let mut changes = vec![0; self.layout.bands];
        for (index, (now, then)) in self.sampled_rows().zip(sample.0.chunks(length)).enumerate() {
            let changes = &mut changes[index / SQUARE * lanes..][..lanes];
            for at in words.clone().skip(lanes) {
                changes[at % lanes] |= now[at] ^ then[at];
            }
        }
        let starts = (0..shape.width / shape.words).step_by(bits_in_square);
        let square = (1u64 << bits_in_square) - 1;
        let count = |bits: &u64| starts.clone().filter(|start| bits >> start & square != 0).count();
        changes.iter().map(count).sum::<usize>() as f64 / (changes.len() * starts.len()) as f64
    }
}

/// One thread's bands.
fn load(
    layout: Layout,
    index: usize,
    cells: &Pattern,
    cancel: &Cancel,
) -> Result<Stack, Cancelled> {
    const STRIP: usize = 64;
    let Layout { shape, lanes, band_height, .. } = layout;
    let mut stack = Stack::new(shape, lanes, band_height, layout.max_pass);
    for first in (0..band_height).step_by(STRIP) {
        cancel.check()?;
        for lane in 0..lanes {
            let top = layout.top_of(index * lanes + lane);
            let plain =
                plain_rows(layout, cells, top + first..top + band_height.min(first + STRIP));
            for (row, plain) in (first as isize..).zip(plain.chunks_exact(shape.bytes() + PADDING))
            {
                let groups = stack.row_mut(row)[lanes..].chunks_exact_mut(8 * lanes);
                for (group, vectors) in groups.enumerate() {
                    let words = shape.spread(&plain[PADDING / 2..], group);
                    for (vector, word) in vectors.chunks_exact_mut(lanes).zip(words) {
                        vector[lane] = word;
                    }
                }
            }
        }
    }
    for row in 0..band_height as isize {
        close_row(shape, lanes, stack.row_mut(row));
    }
    Ok(stack)
}

/// Bytes of room around a plain row, half on each side, for blocks that overhang the world.
const PADDING: usize = 8;

fn plain_rows(layout: Layout, cells: &Pattern, rows: Range<usize>) -> Vec<u8> {
    let Layout { area, shape, .. } = layout;
    let strip = Rect::new(area.x, area.y + rows.start as i64, area.width, rows.len() as i64);
    let length = shape.bytes() + PADDING;
    let mut plain = vec![0; rows.len() * length];
    cells.for_each_block(0, strip, |corner, block| {
        let x = (corner.x - area.x + 4 * PADDING as i64) as usize;
        for (y, &cells) in (corner.y - strip.y..).zip(&block.0) {
            if (0..strip.height).contains(&y) {
                let bytes = &mut plain[y as usize * length + x / 8..][..4];
                let before = u32::from_le_bytes(array::from_fn(|at| bytes[at]));
                bytes.copy_from_slice(&(before | u32::from(cells) << (x % 8)).to_le_bytes());
            }
        }
    });
    plain
}
