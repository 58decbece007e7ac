//! The search for an ancestor of a word or a drawing.
