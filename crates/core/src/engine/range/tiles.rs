//! The cells as tiles of bits, and how they come from and go back to a pattern.

use super::layout::{Layout, Place, TILE_WIDTH, lowest_bits};
use crate::pattern::Block;
use crate::{Cancel, Cancelled, Halt, Pattern, Point, Rect, Stop};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The rows of plane 0, then of each other plane. Copies of a world share it until it changes.
pub type Tile = Arc<[u64]>;

/// The tiles that have cells.
pub type Tiles = FxHashMap<Place, Tile>;

/// Fails with `out_of_memory` if that takes more than `max_tiles` tiles.
pub fn load(
    pattern: &Pattern,
    layout: &Layout,
    max_tiles: usize,
    out_of_memory: Halt,
    cancel: &Cancel,
) -> Result<Tiles, Stop> {
    let cells_in_tile = TILE_WIDTH as u128 * layout.tile_height as u128;
    if pattern.population() / cells_in_tile > max_tiles as u128 {
        return Err(out_of_memory.into());
    }
    let mut tiles = Tiles::default();
    for plane in 0..pattern.planes().len() {
        pattern.try_for_each_block(plane, pattern.frame(), |corner, block| {
            cancel.check()?;
            add_block(&mut tiles, layout, plane, corner - layout.area.corner(), block);
            if tiles.len() > max_tiles { Err(Stop::from(out_of_memory)) } else { Ok(()) }
        })?;
    }
    Ok(tiles)
}

fn add_block(tiles: &mut Tiles, layout: &Layout, plane: usize, corner: Point, block: &Block) {
    let (columns, bands) = layout.runs(Rect::square(corner, Block::SIDE));
    for down in bands {
        let rows = &block.0[down.offset..][..down.in_tile.len()];
        for across in columns.clone() {
            let mask = lowest_bits(across.in_tile.len());
            let words = rows.iter().map(|&row| u64::from(row) >> across.offset & mask);
            if words.clone().all(|word| word == 0) {
                continue;
            }
            let place = Place { band: down.tile, column: across.tile };
            let tile = tiles.entry(place).or_insert_with(|| vec![0; layout.words_in_tile()].into());
            let first = plane * layout.tile_height + down.in_tile.start;
            for (row, word) in Arc::make_mut(tile)[first..].iter_mut().zip(words) {
                *row |= word << across.in_tile.start;
            }
        }
    }
}

/// Replaces the rows that `area` covers in one tile, given those of each plane in turn.
pub fn write_rows(tiles: &mut Tiles, layout: &Layout, place: Place, area: Rect, rows: &[u64]) {
    let tile = tiles.entry(place).or_insert_with(|| vec![0; layout.words_in_tile()].into());
    let (top, height) = ((area.y - layout.corner_of(place).y) as usize, area.height as usize);
    let planes = Arc::make_mut(tile).chunks_exact_mut(layout.tile_height);
    for (plane, rows) in planes.zip(rows.chunks_exact(height)) {
        plane[top..][..height].copy_from_slice(rows);
    }
    if rows[..height].iter().chain(&tile[..layout.tile_height]).all(|&row| row == 0) {
        tiles.remove(&place);
    }
}

/// The smallest rectangle that holds the bits of some rows, the first of which starts at `corner`.
#[inline(always)]
pub fn bounds_of(rows: &[u64], corner: Point) -> Option<Rect> {
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows[top..=bottom].iter().fold(0, |all, row| all | row);
    let first = Point::new(columns.trailing_zeros().into(), top as i64);
    let last = Point::new(columns.ilog2().into(), bottom as i64);
    Some(Rect::spanning(first, last).translated(corner))
}

/// A pattern with the tiles that it was made from, so that the next can share what is unchanged.
#[derive(Default)]
pub struct Snapshot {
    pub pattern: Pattern,
    tiles: Tiles,
}

impl Snapshot {
    pub fn updated(
        self,
        tiles: &Tiles,
        layout: &Layout,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let empty = Tile::from(vec![0; layout.words_in_tile()]);
        let emptied = self.tiles.keys().filter(|place| !tiles.contains_key(place));
        let mut planes = vec![Vec::new(); layout.planes];
        for (&place, new) in tiles.iter().chain(emptied.map(|place| (place, &empty))) {
            cancel.check()?;
            let old = self.tiles.get(&place).unwrap_or(&empty);
            if Arc::ptr_eq(old, new) {
                continue;
            }
            let corner = layout.corner_of(place) + layout.area.corner();
            let pairs = old.chunks(layout.tile_height).zip(new.chunks(layout.tile_height));
            for (blocks, (old, new)) in planes.iter_mut().zip(pairs) {
                list_changed_blocks(old, new, corner, blocks);
            }
        }
        Ok(Self { pattern: self.pattern.with_blocks(planes), tiles: tiles.clone() })
    }
}

fn list_changed_blocks(old: &[u64], new: &[u64], corner: Point, blocks: &mut Vec<(Point, Block)>) {
    const SIDE: usize = Block::SIDE as usize;
    let strips = old.as_chunks::<SIDE>().0.iter().zip(new.as_chunks::<SIDE>().0);
    for (y, (old, new)) in (0..).step_by(SIDE).zip(strips) {
        let changed = old.iter().zip(new).fold(0, |all, (old, new)| all | (old ^ new));
        for x in (0..TILE_WIDTH).step_by(SIDE).filter(|x| (changed >> x) as u16 != 0) {
            blocks.push((corner + Point::new(x, y), Block(new.map(|row| (row >> x) as u16))));
        }
    }
}
