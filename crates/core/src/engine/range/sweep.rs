//! Works down a patch a batch of rows at a time, from its cells to the verdicts on their sums.

use super::judge::{Judge, Verdicts};
use super::lanes::Lanes;
use super::stencil::Stencil;
use super::table::{Table, lengthen};
use super::window::Window;
use crate::engine::kernel::CacheLine;
use crate::{Cancel, Cancelled, Rect};
use bytemuck::{Zeroable, cast_slice_mut};
use std::cell::Cell;

/// Narrow rows are taken together, up to what leaves the table room in the first-level cache.
const LINES_IN_BATCH: usize = 72;

/// The working space of one thread.
#[derive(Default)]
pub struct Sweep {
    pub window: Window,
    table: Table,
    /// How many words a row of the window has. Rows of sums and of verdicts have as many.
    words_across: usize,
    /// What the taps gave for the batch in hand.
    tapped: Vec<CacheLine>,
    /// For each orientation, the relative sums of the batch in hand, and all the verdicts.
    sums: [Vec<CacheLine>; 2],
    verdicts: [Vec<Verdicts>; 2],
}

/// The cells that the taps of an area can reach, widened to whole words.
pub fn window_around(area: Rect, stencil: &Stencil) -> Rect {
    let width = (area.width + stencil.bounds.width - 1) as u64;
    let height = area.height + stencil.bounds.height - 1;
    let corner = area.corner() + stencil.bounds.corner();
    Rect::new(corner.x, corner.y, width.next_multiple_of(64) as i64, height)
}

impl Sweep {
    /// About how much memory a sweep of an area takes.
    pub fn bytes_for(area: Rect, stencil: &Stencil) -> usize {
        let window = window_around(area, stencil);
        let table = (window.width * (stencil.bounds.height + 8)) as usize * stencil.table_bytes;
        table + window.area() as usize + 8 * size_of::<[CacheLine; LINES_IN_BATCH]>()
    }

    /// For each row of the patch, and perhaps more, the verdicts on one column of words in one orientation.
    #[inline(always)]
    pub fn verdicts(&self, orientation: usize, word: usize) -> impl Iterator<Item = Verdicts> {
        self.verdicts[orientation].chunks_exact(self.words_across).map(move |row| row[word])
    }

    /// Works out the verdicts for an area whose window has been filled.
    #[inline(always)]
    pub fn run<L: Lanes, const TABLE: usize, const SUM: usize>(
        &mut self,
        lanes: L,
        area: Rect,
        stencil: &Stencil,
        judge: &Judge,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let window = window_around(area, stencil);
        let height = window.height as usize;
        let across = window.width as usize / 64;
        let margin = across - area.width as usize / 64;
        let rows_before = height - area.height as usize;
        let rows_in_batch = (LINES_IN_BATCH / (across * SUM)).clamp(1, height);
        self.words_across = across;
        self.table.reset(stencil, across, rows_in_batch);
        lengthen(&mut self.tapped, rows_in_batch * across * TABLE);
        let sums_length = rows_in_batch * across * SUM;
        for orientation in 0..stencil.orientations.len() {
            lengthen(&mut self.sums[orientation], sums_length);
            // The first batch carries on from the last row.
            self.sums[orientation][sums_length - across * SUM..sums_length]
                .fill(CacheLine::zeroed());
            lengthen(&mut self.verdicts[orientation], area.height as usize * across);
        }

        for first in (0..height).step_by(rows_in_batch) {
            cancel.check()?;
            let rows = first..height.min(first + rows_in_batch);
            self.table.add_batch::<L, TABLE>(
                lanes,
                &self.window,
                rows.clone(),
                stencil.method.steps,
            );
            // Relative sums start from nothing, above the window, and are carried down to the area.
            let has_reached_area = rows.end > rows_before;
            if !has_reached_area && !stencil.method.is_relative {
                continue;
            }
            let words = rows.len() * across - margin;
            let tapped = cast_slice_mut(&mut self.tapped[..words * TABLE]);
            for (orientation, groups) in stencil.orientations.iter().enumerate() {
                self.table.read::<L, TABLE>(lanes, stencil, groups, tapped);
                let sums: &[L::Vector] = if stencil.method.is_relative {
                    let sums = cast_slice_mut(&mut self.sums[orientation][..sums_length]);
                    carry_down::<L, TABLE, SUM>(lanes, tapped, sums, across * 64 * SUM / L::BYTES);
                    sums
                } else {
                    tapped
                };
                if has_reached_area {
                    let skipped = rows_before.saturating_sub(first) * across;
                    let start = first.saturating_sub(rows_before) * across;
                    let verdicts = &mut self.verdicts[orientation][start..][..words - skipped];
                    judge.judge::<L, SUM>(lanes, &sums[skipped * 64 * SUM / L::BYTES..], verdicts);
                }
            }
        }
        Ok(())
    }
}

/// Turns the last batch's sums into this one's. A row of them has `row` vectors.
#[inline(always)]
fn carry_down<L: Lanes, const TABLE: usize, const SUM: usize>(
    lanes: L,
    changes: &[L::Vector],
    sums: &mut [L::Vector],
    row: usize,
) {
    let sums = Cell::from_mut(sums).as_slice_of_cells();
    let (first_changes, later_changes) = changes.split_at(changes.len().min(row * TABLE / SUM));
    add_changes::<L, TABLE, SUM>(lanes, first_changes, &sums[sums.len() - row..], sums);
    add_changes::<L, TABLE, SUM>(lanes, later_changes, sums, &sums[row..]);
}

#[inline(always)]
fn add_changes<L: Lanes, const TABLE: usize, const SUM: usize>(
    lanes: L,
    changes: &[L::Vector],
    above: &[Cell<L::Vector>],
    sums: &[Cell<L::Vector>],
) {
    let pairs = sums.chunks_exact(SUM / TABLE).zip(above.chunks_exact(SUM / TABLE));
    for ((sums, above), &change) in pairs.zip(changes) {
        let widened = if SUM == TABLE { [change; 2] } else { lanes.widened::<TABLE>(change) };
        for part in 0..SUM / TABLE {
            sums[part].set(lanes.plus::<SUM>(above[part].get(), widened[part]));
        }
    }
}
