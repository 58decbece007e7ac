//! Finds how many pixels of an image make one cell.
//!
//! In clean pixel art that is the greatest common divisor of the distances between edges. Grid lines,
//! a scale that is no whole number, smoothing or JPEG move the edges a little. Then each edge is taken
//! for an arrow that turns once in each square, and the right pitch is the one that lines them up.

use super::ink::Ink;
use super::sample::{Lattice, Squares};
use crate::error::Cause;
use num_integer::gcd;
use std::cmp::Reverse;
use std::f64::consts::TAU;

/// How well the arrows must agree, from 0 to 1. A grid line of a fifth of the pitch gives 0.8.
const MIN_AGREEMENT: f64 = 0.7;
const MIN_AGREEMENT_OF_ALL: f64 = 0.45;

/// Smoothing rounds the corners, so an edge counts by the square of its length.
const STRAIGHTNESS: i32 = 2;

/// Below this pitch, a rough lattice cannot be told from a pattern with one pixel a cell.
const MIN_ROUGH_PITCH: f64 = 3.0;

/// The search looks at only so many of the longest edges, and samples only so many lattices.
const MAX_EDGES: usize = 200;
const MAX_PEAKS: usize = 30;
const MAX_TRIES: usize = 6;

#[derive(Clone, Copy)]
struct Edge {
    place: usize,
    length: u32,
}

/// The upright edges and the level ones, each in order.
type Edges = [Vec<Edge>; 2];

/// `None` if the image is no pixel art.
pub fn squares_in(ink: &Ink) -> Result<Option<Squares>, Cause> {
    let edges: Edges = ink.edges().map(|lengths| {
        let all = lengths.into_iter().enumerate().map(|(place, length)| Edge { place, length });
        all.filter(|edge| edge.length > 0).collect()
    });
    let gaps =
        edges.iter().flat_map(|axis| axis.windows(2).map(|pair| pair[1].place - pair[0].place));
    let pitch = gaps.fold(0, |pitch, gap| gcd(pitch, gap as u64));
    // The exact pitch may be only the thickness of the lines between the squares.
    let finest = if pitch > 1 { 4.0 * pitch as f64 } else { MIN_ROUGH_PITCH };
    for lattice in rough_lattices(&edges, finest).take(MAX_TRIES) {
        if let Some(squares) = Squares::sample(ink, lattice)?.filter(|found| found.is_faithful) {
            return Ok(Some(squares));
        }
    }
    exact_squares(ink, &edges, pitch)
}

/// `pitch` divides every distance between two edges, and is zero if there are no two.
fn exact_squares(ink: &Ink, edges: &Edges, pitch: u64) -> Result<Option<Squares>, Cause> {
    let offset = [0, 1].map(|axis| edges[axis].first().map_or(0, |edge| edge.place));
    let sample = |pitch: u64| {
        Squares::sample(ink, Lattice { pitch: pitch as f64, offset: offset.map(|at| at as f64) })
    };
    if ink.is_absent() {
        return sample(1);
    }
    let sides = [offset[0], offset[1], ink.width, ink.height];
    let filling_pitch = sides.into_iter().fold(pitch, |pitch, side| gcd(pitch, side as u64));
    let pitch = if pitch == 0 { filling_pitch } else { pitch };
    let Some(squares) = sample(pitch)? else { return sample(filling_pitch) };
    // Cells that touch no others would all die at once, so they are likelier to be blocks.
    let are_blocks = !squares.has_neighbours();
    if filling_pitch < pitch && 4 * filling_pitch >= pitch && (are_blocks || !ink.has_margin()) {
        sample(filling_pitch)
    } else if are_blocks
        && squares.inked_count() <= 2
        && pitch.is_multiple_of(2)
        && ink.has_margin()
    {
        sample(pitch / 2)
    } else {
        Ok(Some(squares))
    }
}

/// The lattices that the edges nearly lie on, best first, with a pitch of at least `finest`.
fn rough_lattices(edges: &Edges, finest: f64) -> impl Iterator<Item = Lattice> {
    let extent = |axis: &Vec<Edge>| Some(axis.last()?.place - axis.first()?.place);
    let span = edges.iter().filter_map(extent).max().unwrap_or(0).max(1) as f64;
    let longest = edges.clone().map(|mut axis| {
        axis.sort_by_key(|edge| Reverse(edge.length));
        axis.truncate(MAX_EDGES);
        axis
    });
    // From one frequency to the next, the farthest arrow moves by a sixteenth of a turn.
    let step = 1.0 / (16.0 * span);
    let frequencies = (14..).map(move |steps| f64::from(steps) * step);
    let frequencies = frequencies.take_while(move |frequency| frequency * finest <= 1.05);
    let is_peak = move |&frequency: &f64| {
        let at = |frequency| agreement(&longest, frequency);
        let here = at(frequency);
        here >= MIN_AGREEMENT && here >= at(frequency - step) && here > at(frequency + step)
    };
    // Edges that lie on one lattice lie on one that is twice as fine too.
    let merit = |frequency: f64| agreement(edges, frequency) - 0.1 * frequency.ln();
    let peaks = frequencies.filter(is_peak).take(MAX_PEAKS);
    let mut peaks: Vec<f64> = peaks.map(|peak| sharpened(edges, peak, step)).collect();
    peaks.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
    peaks.into_iter().filter(|&frequency| has_few_curves(edges, frequency)).map(|frequency| {
        let offset = [0, 1].map(|axis| {
            let [x, y] = mean_arrow(&edges[axis], frequency, STRAIGHTNESS);
            y.atan2(x) / (TAU * frequency)
        });
        Lattice { pitch: 1.0 / frequency, offset }
    })
}

/// The best frequency within a step of a rough one. A whole number of pixels is preferred.
fn sharpened(edges: &Edges, rough: f64, step: f64) -> f64 {
    let nearby = (-8..=8).map(|eighths| rough + f64::from(eighths) * step / 8.0);
    let best = nearby.max_by(|&a, &b| agreement(edges, a).total_cmp(&agreement(edges, b)));
    let best = best.unwrap_or(rough);
    let whole = 1.0 / (1.0 / best).round();
    if agreement(edges, whole) >= 0.99 * agreement(edges, best) { whole } else { best }
}

/// Whether the short edges keep near the lattice too, as those of a circle do not.
fn has_few_curves(edges: &Edges, frequency: f64) -> bool {
    edges.iter().all(|axis| {
        let [x, y] = mean_arrow(axis, frequency, 1);
        x.hypot(y) >= MIN_AGREEMENT_OF_ALL
    })
}

/// How well the edges of the worse axis fit squares of `1 / frequency` pixels.
fn agreement(edges: &Edges, frequency: f64) -> f64 {
    let [across, down] = edges.each_ref().map(|axis| {
        let [x, y] = mean_arrow(axis, frequency, STRAIGHTNESS);
        x.hypot(y)
    });
    across.min(down)
}

/// Each edge weighs its length to some `power`.
fn mean_arrow(edges: &[Edge], frequency: f64, power: i32) -> [f64; 2] {
    let weight_of = |edge: &Edge| f64::from(edge.length).powi(power);
    let total: f64 = edges.iter().map(weight_of).sum();
    if edges.is_empty() {
        return [1.0, 0.0];
    }
    edges.iter().fold([0.0; 2], |[x, y], edge| {
        let (sine, cosine) = (TAU * frequency * edge.place as f64).sin_cos();
        let weight = weight_of(edge) / total;
        [x + weight * cosine, y + weight * sine]
    })
}
