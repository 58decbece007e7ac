//! Golly's macrocell format: a quadtree with one line for each distinct node.
//!
//! Two-state files have leaves of 8×8 cells, and others leaves of 2×2 states. Sharing is kept in
//! both directions, so time and memory follow the nodes and not the cells.

mod read;
mod write;

pub use read::{is_node, read};
pub use write::write;

use lifeforms_core::{Point, Rect};

/// The level of a two-state file's leaves.
const LEAF_LEVEL: u32 = 3;

/// The smallest root that covers every position a cell may have.
const TOP_LEVEL: u32 = 60;

/// The cells that a root covers. Golly's y axis points up, which shifts the root down by one.
fn root_frame(level: u32) -> Rect {
    let half = 1 << (level - 1);
    Rect::square(Point::new(-half, 1 - half), 2 * half)
}
