//! Reads which squares of a lattice are inked.

use super::ink::Ink;
use crate::prelude::*;
use std::ops::Range;

/// Squares of `pitch` pixels, one of which has its corner at `offset`.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub pitch: f64,
    pub offset: [f64; 2],
}

impl Lattice {
    /// The centres of the squares along an axis of so many pixels.
    pub fn centres(self, axis: usize, pixels: usize) -> Vec<f64> {
        let first = (self.offset[axis] + self.pitch / 2.0).rem_euclid(self.pitch);
        let all = (0..).map(|index| first + f64::from(index) * self.pitch);
        all.take_while(|&centre| centre < pixels as f64).collect()
    }

    /// The pixels within a share of a square's width around its centre. There is at least one.
    fn around(self, centre: f64, share: f64, pixels: usize) -> Range<usize> {
        let reach = self.pitch * share / 2.0;
        let start = ((centre - reach).round() as usize).min(centre as usize);
        start..((centre + reach).round() as usize).clamp(centre as usize + 1, pixels)
    }
}

pub struct Squares {
    pub lattice: Lattice,
    pub columns: usize,
    /// Whether each square is inked, row by row.
    inked: Vec<bool>,
    /// Whether the squares explain nearly all the ink, apart from any lines between them.
    pub is_faithful: bool,
}

impl Squares {
    /// `None` if the middle of some square is not of one plain colour.
    pub fn sample(ink: &Ink, lattice: Lattice) -> Result<Option<Self>, Cause> {
        let columns = lattice.centres(0, ink.width);
        let rows = lattice.centres(1, ink.height);
        let mut inked = Vec::new();
        inked.try_reserve_exact(columns.len() * rows.len())?;
        let mut all_ink = 0;
        let mut stray_ink = 0;
        let mut smudged_squares = 0;
        for &y in &rows {
            for &x in &columns {
                let ink_within = |share| {
                    let across = lattice.around(x, share, ink.width);
                    let down = lattice.around(y, share, ink.height);
                    let area = across.len() * down.len();
                    let count_in = |y| across.clone().filter(|&x| ink.covers(x, y)).count();
                    (down.map(count_in).sum::<usize>(), area)
                };
                let (middle, area) = ink_within(0.5);
                let is_inked = 2 * middle > area;
                let is_mixed = 6 * middle.min(area - middle) > area;
                if is_mixed || ink.is_halftone(x as usize, y as usize) {
                    return Ok(None);
                }
                let whole = if lattice.pitch > 1.0 { ink_within(1.0).0 } else { middle };
                all_ink += whole;
                if !is_inked && whole > 0 {
                    stray_ink += whole;
                    smudged_squares += 1;
                }
                inked.push(is_inked);
            }
        }
        let blank_squares = inked.iter().filter(|&&is_inked| !is_inked).count();
        let is_ruled = 10 * smudged_squares >= 7 * blank_squares;
        let is_faithful =
            inked.len() - blank_squares >= 2 && (is_ruled || 6 * stray_ink <= all_ink);
        let squares = Self { lattice, columns: columns.len(), inked, is_faithful };
        Ok(Some(squares).filter(|squares| !squares.inked.is_empty()))
    }

    pub fn rows(&self) -> usize {
        self.inked.len() / self.columns
    }

    pub fn inked_count(&self) -> usize {
        self.inked.iter().filter(|&&is_inked| is_inked).count()
    }

    /// Whether any two inked squares touch, even by a corner.
    pub fn has_neighbours(&self) -> bool {
        let is_inked = |x: usize, y: usize| {
            x < self.columns && self.inked.get(y * self.columns + x) == Some(&true)
        };
        let mut squares = (0..self.inked.len()).map(|at| (at % self.columns, at / self.columns));
        squares.any(|(x, y)| {
            let later = [(x + 1, y), (x.wrapping_sub(1), y + 1), (x, y + 1), (x + 1, y + 1)];
            is_inked(x, y) && later.into_iter().any(|(x, y)| is_inked(x, y))
        })
    }

    /// The squares that are inked, or those that are not.
    pub fn cells(&self, inked: bool, mut canvas: Canvas) -> Result<Pattern, Cause> {
        for row in self.inked.chunks(self.columns) {
            canvas.add_row(row.iter().map(|&is_inked| is_inked == inked))?;
        }
        canvas.finish()
    }
}
