//! The models behind widgets that any panel may hold.

pub mod pattern_list;
pub mod tiled_picture;
