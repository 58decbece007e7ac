//! Finds what comes before a drawing.
