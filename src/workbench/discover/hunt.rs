//! The soup hunt, and its gallery of finds.
