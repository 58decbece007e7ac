//! What fills the widgets that several parts of the window use.

pub mod game_list;
pub mod number_box;
pub mod pattern_rows;
pub mod reader;
pub mod text_field;
mod tile_cutter;
pub mod tiled_picture;
pub mod type_ahead;
