//! What Lenia needs that games of whole cells do not: a brush, turns by any angle, dials, and blobs.

mod blobs;
mod brush;
mod creature;
mod dials;
mod neighbourhood;
mod resample;

pub(crate) use blobs::random_blobs;
pub use brush::Brush;
pub(crate) use brush::LoadedBrush;
pub(crate) use creature::in_pond;
pub use dials::Dial;
pub(crate) use dials::tune;
pub(crate) use neighbourhood::{mean_around, weights_around};
pub(crate) use resample::Resampling;
