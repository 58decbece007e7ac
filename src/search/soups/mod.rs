//! Runs many random soups, and keeps what they leave.
