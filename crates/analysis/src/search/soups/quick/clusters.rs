//! Cuts a field that repeats into clusters, and finds the objects in each.
//!
//! Cells can act on each other only if they are within two of each other. So the trace of a whole
//! period is cut wherever it has a wider gap, and each piece is then a world to itself.

use super::field::Field;
use super::shape::{Memory, Shape, cells_of};
use super::tiles::{Tile, ones};
use crate::SoupAnalyser;
use crate::search::soups::Species;
use lifeforms_core::geometry::{Point, Rect};
use lifeforms_core::job::Cancel;
use std::rc::Rc;

/// Cells that are nothing but objects.
pub struct Cluster {
    pub objects: Vec<Species>,
    pub population: u64,
    /// Of all the objects together.
    pub period: u64,
    is_moving: bool,
}

#[derive(Default)]
pub struct Clusters {
    known: Memory<Rc<Cluster>>,
    /// Room to work in.
    tiles: Vec<Tile>,
    piece: Vec<Point>,
    shape: Vec<u64>,
}

impl Cluster {
    /// `None` unless the cells are seen to be objects of about this period.
    pub fn of(
        shape: &Shape,
        period: u64,
        analyser: &mut SoupAnalyser,
        cancel: &Cancel,
    ) -> Option<Self> {
        let found = analyser.cluster(&cells_of(shape).collect(), 8 * period + 32, cancel)?;
        Some(Self {
            objects: found.objects.iter().map(|identity| Species::of(identity)).collect(),
            population: cells_of(shape).count() as u64,
            period: found.period,
            is_moving: found.objects.iter().any(|identity| identity.is_moving()),
        })
    }
}

impl Clusters {
    /// Uses up a field's trace of so many generations. `None` unless it repeats with that period.
    pub fn cut_out(
        &mut self,
        field: &mut Field,
        period: u64,
        analyser: &mut SoupAnalyser,
        cancel: &Cancel,
    ) -> Option<Vec<Rc<Cluster>>> {
        let mut clusters = Vec::with_capacity(64);
        self.tiles.clear();
        self.tiles.extend(field.traced.iter());
        while let Some(&tile) = self.tiles.last() {
            let Some(seed) = field.trace.any_in(tile) else {
                self.tiles.pop();
                continue;
            };
            self.take_piece(field, seed)?;
            let cluster = self.recognise(period, analyser, cancel)?;
            if cluster.is_moving || !period.is_multiple_of(cluster.period) {
                return None;
            }
            clusters.push(cluster);
        }
        Some(clusters)
    }

    /// Takes the piece that has `seed` out of the trace, and puts its present cells in `shape`.
    fn take_piece(&mut self, field: &mut Field, seed: Point) -> Option<()> {
        field.trace.toggle(seed);
        self.piece.clear();
        self.piece.push(seed);
        let mut visited = 0;
        while let Some(&cell) = self.piece.get(visited) {
            let corner = cell - Point::new(2, 2);
            for bit in ones(field.trace.take_square(corner)) {
                self.piece.push(corner + Point::new(bit as i64 % 8, bit as i64 / 8));
            }
            visited += 1;
        }
        self.piece.retain(|&cell| field.cells.get(cell));
        let area = Rect::around(self.piece.iter().copied()).filter(|area| area.width <= 64)?;
        self.shape.clear();
        self.shape.resize(area.height as usize, 0);
        for cell in &self.piece {
            self.shape[(cell.y - area.y) as usize] |= 1 << (cell.x - area.x);
        }
        Some(())
    }

    fn recognise(
        &mut self,
        period: u64,
        analyser: &mut SoupAnalyser,
        cancel: &Cancel,
    ) -> Option<Rc<Cluster>> {
        if let Some(cluster) = self.known.get(&self.shape) {
            return Some(cluster.clone());
        }
        let cluster = Rc::new(Cluster::of(&self.shape, period, analyser, cancel)?);
        self.known.insert(&self.shape, cluster.clone());
        Some(cluster)
    }
}
