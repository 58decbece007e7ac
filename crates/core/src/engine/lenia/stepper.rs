//! Steps one tile.

use super::convolution::{Convolution, RowSums, SPARE_ROWS, Window};
use super::growth::GrowthCurve;
use super::lanes::Lanes;
#[cfg(target_arch = "x86_64")]
use super::lanes::Vnni;
use super::tiles::{Row, Tile, Tiles, WIDTH};
use crate::engine::kernel::{Level, Portable};
use crate::engine::range::layout::{Layout, Place};
use crate::rule::lenia::Lenia;
use crate::{Cancel, Cancelled, Point, Rect};
use std::ops::Range;
use std::sync::Arc;

/// A row's growth takes about as long as weighing so many vectors.
const WORK_OF_GROWTH: usize = 40;

/// A rule made ready for one instruction set.
pub struct Stepper {
    convolution: Convolution,
    growth: GrowthCurve,
    level: Level,
    /// It takes the place of the level's own instructions.
    #[cfg(target_arch = "x86_64")]
    pub(super) vnni: Option<Vnni>,
}

/// The rows of one tile that may have cells next.
pub struct Task<'a> {
    pub tiles: &'a Tiles,
    pub layout: &'a Layout,
    pub place: Place,
    pub rows: Range<usize>,
    pub cancel: &'a Cancel,
}

/// The working space of one thread.
#[derive(Default)]
pub struct Scratch {
    window: Window,
    sums: Vec<RowSums>,
    next: Vec<Row>,
}

impl Stepper {
    pub fn new(lenia: &Arc<Lenia>, level: Level) -> Self {
        Self {
            convolution: Convolution::new(lenia),
            growth: GrowthCurve::new(lenia.clone()),
            level,
            #[cfg(target_arch = "x86_64")]
            vnni: Vnni::try_new().filter(|_| matches!(level, Level::Avx512(_))),
        }
    }

    pub(super) fn reach(&self) -> Point {
        let reach = self.convolution.reach as i64;
        Point::new(reach, reach)
    }

    pub(super) fn work_for_row(&self) -> usize {
        self.convolution.taps() + WORK_OF_GROWTH
    }

    pub(super) fn scratch_bytes(&self, layout: &Layout) -> usize {
        let rows = layout.tile_height + 2 * self.convolution.reach + SPARE_ROWS;
        rows * (self.convolution.stride() + size_of::<RowSums>() + WIDTH)
    }

    /// The tile at the next generation, unless it is empty then.
    pub(super) fn step(
        &self,
        task: &Task<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<Tile>, Cancelled> {
        // As many rows are weighed together as there are registers for their sums.
        match self.level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(lanes) => match self.vnni {
                Some(lanes) => self.step_with::<_, 5>(lanes, task, scratch),
                None => self.step_with::<_, 5>(lanes, task, scratch),
            },
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(lanes) => self.step_with::<_, 2>(lanes, task, scratch),
            _ => self.step_with::<_, 2>(Portable, task, scratch),
        }
    }

    fn step_with<L: Lanes, const ROWS: usize>(
        &self,
        lanes: L,
        task: &Task<'_>,
        Scratch { window, sums, next }: &mut Scratch,
    ) -> Result<Option<Tile>, Cancelled> {
        self.fill(window, task);
        sums.clear();
        sums.resize(task.rows.len(), RowSums([0; WIDTH]));
        lanes.enter(
            #[inline(always)]
            || self.convolution.add_up::<L, ROWS>(lanes, window, sums, task.cancel),
        )?;
        let (reach, stride) = (self.convolution.reach, self.convolution.stride());
        let in_world = task.layout.cells_of_column(task.place.column).count_ones() as usize;
        next.resize(task.rows.len(), [0; WIDTH]);
        Ok(lanes.enter(
            #[inline(always)]
            || {
                let rows = window.states[reach * stride..].chunks(stride).zip(&*sums);
                for (next, (row, sums)) in next.iter_mut().zip(rows) {
                    *next = self.growth.next_row::<L>(&row[reach..].as_chunks().0[0], sums);
                    if in_world < WIDTH {
                        next[in_world..].fill(0);
                    }
                }
                Tile::new(task.rows.start, next)
            },
        ))
    }

    /// Copies the cells within reach of a task's, with the world's edges dealt with.
    fn fill(&self, Window { states, has_cells }: &mut Window, task: &Task<'_>) {
        let stride = self.convolution.stride();
        let corner = task.layout.corner_of(task.place);
        let (top, height) = (corner.y + task.rows.start as i64, task.rows.len() as i64);
        let area = Rect::new(corner.x, top, WIDTH as i64, height).grown(self.reach().x);
        has_cells.clear();
        has_cells.resize(area.height as usize + SPARE_ROWS, false);
        states.clear();
        states.resize(has_cells.len() * stride, 0);
        let (columns, bands) = task.layout.runs(area);
        for down in bands {
            for across in columns.clone() {
                let Some(tile) = task.tiles.get(&Place { band: down.tile, column: across.tile })
                else {
                    continue;
                };
                let (left, top) = (across.in_tile.start as i64, down.in_tile.start as i64);
                let seen =
                    Rect::new(left, top, across.in_tile.len() as i64, down.in_tile.len() as i64);
                let Some(living) = seen.intersection(tile.bounds) else { continue };
                let rows =
                    &tile.rows[(living.y - tile.bounds.y) as usize..][..living.height as usize];
                for (y, row) in (down.offset + (living.y - top) as usize..).zip(rows) {
                    let row = &row[across.in_tile.clone()];
                    states[y * stride + across.offset..][..row.len()].copy_from_slice(row);
                    has_cells[y] = true;
                }
            }
        }
    }
}
