//! The Discover view's two searches. Neither touches a board.

pub mod backwards;

pub mod hunt;
