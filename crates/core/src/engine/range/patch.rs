//! Divides a generation's work into rectangles.

use super::layout::{Layout, Place, TILE_WIDTH};
use crate::{Cancel, Halt, Point, Rect, Stop};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Setting out on a patch takes about as long as stepping so many words.
const COST_OF_PATCH: usize = 32;

/// Some rows of tiles that lie side by side. No two patches share a tile.
pub struct Patch {
    pub band: i64,
    pub columns: Range<i64>,
    pub rows: Range<usize>,
}

impl Patch {
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.columns.clone().map(|column| Place { band: self.band, column })
    }

    pub fn words_across(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }

    pub fn area(&self, layout: &Layout) -> Rect {
        let Point { x, y } =
            layout.corner_of(Place { band: self.band, column: self.columns.start });
        let width = self.words_across() as i64 * TILE_WIDTH;
        Rect::new(x, y + self.rows.start as i64, width, self.rows.len() as i64)
    }
}

/// Patches that cover every cell within reach of some rectangles, in reading order.
pub fn patches_around(
    stirred: &[Rect],
    reach: Point,
    layout: &Layout,
    threads: usize,
    cancel: &Cancel,
) -> Result<Vec<Patch>, Stop> {
    let mut rows_by_place = FxHashMap::<Place, Range<usize>>::default();
    rows_by_place.reserve(2 * stirred.len());
    for rect in stirred {
        cancel.check()?;
        let around = rect.translated(-reach).union(rect.translated(reach));
        if !layout.allows(around) {
            return Err(Halt::CoordinateLimit.into());
        }
        let (columns, bands) = layout.runs(around);
        for down in bands {
            for across in columns.clone() {
                let place = Place { band: down.tile, column: across.tile };
                let rows = rows_by_place.entry(place).or_insert(down.in_tile.clone());
                *rows = spanning(rows, &down.in_tile);
            }
        }
    }
    let mut tiles: Vec<_> = rows_by_place.into_iter().collect();
    tiles.sort_unstable_by_key(|&(place, _)| place);

    // A wide patch shares its margins among more cells, but every thread must have some work.
    let margins = 2 * reach.x / TILE_WIDTH;
    let share = tiles.len().div_ceil(threads) as i64;
    let widest = share.clamp(margins.max(4), (2 * margins).max(16));
    let cost = |words: usize, rows: &Range<usize>| {
        (words + margins as usize + 1) * (rows.len() + 2 * reach.y as usize) + COST_OF_PATCH
    };
    let mut patches: Vec<Patch> = Vec::new();
    for (Place { band, column }, rows) in tiles {
        match patches.last_mut() {
            Some(last)
                if (last.band, last.columns.end) == (band, column)
                    && column - last.columns.start < widest
                    && cost(last.words_across() + 1, &spanning(&last.rows, &rows))
                        <= cost(last.words_across(), &last.rows) + cost(1, &rows) =>
            {
                last.columns.end += 1;
                last.rows = spanning(&last.rows, &rows);
            }
            _ => patches.push(Patch { band, columns: column..column + 1, rows }),
        }
    }
    Ok(patches)
}

fn spanning(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}
