//! Steps one patch: from the tiles of one generation to those of the next.

use super::judge::{Judge, Verdicts};
use super::lanes::Lanes;
use super::layout::{Layout, Patch, Place};
use super::stencil::Stencil;
use super::sweep::{Sweep, window_around};
use super::tiles::{Tiles, bounds_of};
use super::window::WeightBits;
use crate::engine::kernel::{Level, Portable};
use crate::rule::range::Sums;
use crate::{Cancel, Cancelled, Point, Rect, Topology};
use std::sync::Arc;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// The rows of a tile that are not as they were.
pub struct Change {
    pub place: Place,
    /// Those that `stirred` covers, of each plane in turn.
    pub rows: Vec<u64>,
    /// The cells whose surroundings must be stepped next time.
    pub stirred: Rect,
}

/// The working space of one thread.
#[derive(Default)]
pub struct Scratch {
    sweep: Sweep,
    /// The rows of the patch in one tile, of each plane in turn.
    planes: Vec<u64>,
    /// For each of those rows, the cells that are alive next, and those stirred.
    living: Vec<u64>,
    stirred: Vec<u64>,
}

/// A rule made ready for one grid and one instruction set.
pub struct Stepper {
    pub sums: Arc<Sums>,
    pub layout: Layout,
    pub stencil: Stencil,
    weight_bits: WeightBits,
    /// For each generation of the rule's period.
    judges: Vec<Judge>,
    level: Level,
    empty_tile: Vec<u64>,
}

/// What is to be stepped.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub tiles: &'a Tiles,
    pub patch: &'a Patch,
    pub generation: u64,
    pub cancel: &'a Cancel,
}

impl Stepper {
    pub fn new(sums: Arc<Sums>, topology: Topology, level: Level) -> Self {
        let layout = Layout::new(topology, sums.neighbourhood.reach(), sums.states);
        Self {
            sums: sums.clone(),
            empty_tile: vec![0; layout.words_in_tile()],
            layout,
            stencil: Stencil::new(&sums),
            weight_bits: WeightBits::of(&sums),
            judges: sums.conditions.iter().map(|each| Judge::new(each, &sums.possible)).collect(),
            level,
        }
    }

    pub fn step(&self, task: Task<'_>, scratch: &mut Scratch) -> Result<Vec<Change>, Cancelled> {
        match self.level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(lanes) => self.step_with(lanes, task, scratch),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(lanes) => self.step_with(lanes, task, scratch),
            _ => self.step_with(Portable, task, scratch),
        }
    }

    fn step_with<L: Lanes>(
        &self,
        lanes: L,
        task: Task<'_>,
        scratch: &mut Scratch,
    ) -> Result<Vec<Change>, Cancelled> {
        let window = window_around(task.patch.area(&self.layout), &self.stencil);
        scratch.sweep.window.fill(window, task.tiles, &self.layout, &self.weight_bits);
        self.sweep_with(lanes, task, &mut scratch.sweep)?;
        let mut changes = Vec::with_capacity(task.patch.words_across());
        for place in task.patch.places() {
            changes.extend(lanes.enter(
                #[inline(always)]
                || self.next_tile(task, place, scratch),
            ));
        }
        Ok(changes)
    }

    fn sweep_with<L: Lanes>(
        &self,
        lanes: L,
        task: Task<'_>,
        sweep: &mut Sweep,
    ) -> Result<(), Cancelled> {
        match (self.stencil.table_bytes, self.stencil.sum_bytes) {
            (1, 1) => self.sweep::<L, 1, 1>(lanes, task, sweep),
            (1, _) => self.sweep::<L, 1, 2>(lanes, task, sweep),
            (2, 2) => self.sweep::<L, 2, 2>(lanes, task, sweep),
            (2, _) => self.sweep::<L, 2, 4>(lanes, task, sweep),
            _ => self.sweep::<L, 4, 4>(lanes, task, sweep),
        }
    }

    fn sweep<L: Lanes, const TABLE: usize, const SUM: usize>(
        &self,
        lanes: L,
        task: Task<'_>,
        sweep: &mut Sweep,
    ) -> Result<(), Cancelled> {
        let area = task.patch.area(&self.layout);
        let judge = &self.judges[(task.generation % self.judges.len() as u64) as usize];
        lanes.enter(
            #[inline(always)]
            || sweep.run::<L, TABLE, SUM>(lanes, area, &self.stencil, judge, task.cancel),
        )
    }

    /// Applies the sweep's verdicts to one tile.
    #[inline(always)]
    fn next_tile(&self, task: Task<'_>, place: Place, scratch: &mut Scratch) -> Option<Change> {
        let Scratch { sweep, planes, living, stirred } = scratch;
        let rows = task.patch.rows.clone();
        let tile = task.tiles.get(&place).map_or(&self.empty_tile[..], |tile| tile);
        self.find_living(task.patch, place, sweep, &tile[rows.clone()], living);

        stirred.clear();
        let next = if self.sums.states == 2 {
            // A rule that alternates may yet change a cell that has stayed as it was.
            let kept = if self.judges.len() > 1 { 0 } else { u64::MAX };
            let pairs = tile[rows.clone()].iter().zip(&*living);
            stirred.extend(pairs.map(|(row, next)| (row | next) & !(row & next & kept)));
            living
        } else {
            planes.clear();
            for plane in tile.chunks_exact(self.layout.tile_height) {
                planes.extend_from_slice(&plane[rows.clone()]);
            }
            let fade_row =
                |(y, &wanted)| fade(&mut planes[y..], rows.len(), self.sums.states, wanted);
            stirred.extend(living.iter().enumerate().map(fade_row));
            planes
        };
        let corner = self.layout.corner_of(place) + Point::new(0, rows.start as i64);
        let stirred = bounds_of(stirred, corner)?;
        let (top, height) = ((stirred.y - corner.y) as usize, stirred.height as usize);
        let mut changed = Vec::with_capacity(self.layout.planes * height);
        for plane in next.chunks_exact(rows.len()) {
            changed.extend_from_slice(&plane[top..][..height]);
        }
        Some(Change { place, rows: changed, stirred })
    }

    /// The cells of a tile's part of the patch whose sums would have them alive next.
    #[inline(always)]
    fn find_living(
        &self,
        patch: &Patch,
        place: Place,
        sweep: &Sweep,
        occupied: &[u64],
        living: &mut Vec<u64>,
    ) {
        let word = (place.column - patch.columns.start) as usize;
        let in_world = self.layout.cells_of_column(place.column);
        let alive = |verdicts: Verdicts, occupied: u64| {
            (verdicts.survives & occupied | verdicts.born & !occupied) & in_world
        };
        living.clear();
        if self.stencil.orientations.len() == 1 {
            let rows = occupied.iter().zip(sweep.verdicts(0, word));
            return living.extend(rows.map(|(&occupied, verdicts)| alive(verdicts, occupied)));
        }
        let corner = patch.area(&self.layout).corner() + self.layout.area.corner();
        let first_points_up = ((corner.x + corner.y) & 1 == 1) != self.sums.is_flipped;
        let mut pointing_down = if first_points_up { !EVEN_COLUMNS } else { EVEN_COLUMNS };
        let both = sweep.verdicts(0, word).zip(sweep.verdicts(1, word));
        for (&occupied, (down, up)) in occupied.iter().zip(both) {
            living
                .push(alive(down, occupied) & pointing_down | alive(up, occupied) & !pointing_down);
            pointing_down = !pointing_down;
        }
    }
}

/// Advances the row of fading cells that starts `planes`, and gives the cells that changed.
fn fade(planes: &mut [u64], height: usize, states: u16, wanted: u64) -> u64 {
    let occupied = planes[0];
    let mut dying = 0;
    let mut oldest = u64::MAX;
    for (bit, &age) in planes.iter().step_by(height).skip(1).enumerate() {
        dying |= age;
        // Ages stop at the last one, so a cell that has every bit of the last age is at that age.
        if (states - 2) >> bit & 1 == 1 {
            oldest &= age;
        }
    }
    let alive = wanted & !dying;
    let remaining = occupied & !oldest;
    planes[0] = alive | remaining;
    let mut carry = remaining & !alive;
    for age in planes.iter_mut().step_by(height).skip(1) {
        let kept = *age & remaining;
        *age = kept ^ carry;
        carry &= kept;
    }
    occupied ^ alive
}
