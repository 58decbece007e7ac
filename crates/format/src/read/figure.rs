//! The figures of a text that draws several, such as the generations that a program printed.

use crate::prelude::*;
use lifeforms_core::{Message, Worded, grouped};

/// One of the boards in a text.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The number in a line such as "Generation 3:" above it.
    pub generation: Option<u64>,
    /// The grid that the cells were drawn on, with its dead margin.
    pub frame: Option<Rect>,
    /// A damaged figure does not keep those above it from being read.
    pub cells: Result<Pattern, Message>,
}

impl Figure {
    pub(crate) fn damaged(generation: Option<u64>, fault: Fault) -> Self {
        Self { generation, frame: None, cells: Err(fault.cause.message()) }
    }
}

pub fn more_figures(count: usize) -> Message {
    message!("only the first of {0} figures was read", grouped(count as u128))
}

/// Gives the cells of the first figure, and tells the draft all else.
pub fn first_figure(mut figures: Vec<Figure>, draft: &mut Draft) -> Result<Pattern, Fault> {
    if figures.len() > 1 {
        draft.warn(more_figures(figures.len()));
    }
    let first = figures.remove(0);
    draft.frame = first.frame;
    draft.captioned_generation = first.generation;
    draft.later_figures = figures;
    Ok(first.cells.map_err(Cause::Malformed)?)
}

/// How much of a frame some cells take up, as shares from 0 to 1.
#[derive(Clone, Copy)]
pub struct Density {
    pub whole: f64,
    /// Of the frame's outermost cells.
    pub edge: f64,
}

impl Density {
    pub fn of(cells: &Pattern, frame: Rect) -> Self {
        let all = cells.population() as f64;
        let whole = all / frame.area() as f64;
        if frame.width.min(frame.height) <= 2 {
            return Self { whole, edge: whole };
        }
        let inner = frame.grown(-1);
        let on_edge = all - cells.cropped(inner).population() as f64;
        Self { whole, edge: on_edge / (frame.area() - inner.area()) as f64 }
    }

    /// That of all the other cells.
    pub fn of_rest(self) -> Self {
        Self { whole: 1.0 - self.whole, edge: 1.0 - self.edge }
    }

    /// Whether the cells look like what a pattern is drawn on.
    pub fn is_background(self) -> bool {
        self.whole >= 0.75 || self.whole > 0.6 && self.edge == 1.0
    }
}
