//! What the user can do to one board. Each command is a function of the board and the settings.

mod flood;
pub mod in_sight;
pub mod install;
pub mod load;
pub mod paint;
pub mod pointer;
pub mod random;
pub mod reshape;
pub mod selection;
pub mod start;
pub mod world;

mod mirror;
