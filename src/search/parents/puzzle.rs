//! The question as the search sees it, and the one step back of which the search is made.

use super::draft::{Draft, Effort};
use super::naturalness::Naturalness;
use super::patch::Outcomes;
use super::plot::Plot;
use super::proof;
use crate::geometry::{Point, Topology};
use crate::job::{Cancel, Cancelled};
use rand::{Rng, RngExt};

/// Round a world that is any narrower, a window has too little room, and the SAT solver is quick.
const NARROWEST_ROUND: i64 = 7;

#[derive(Clone)]
pub struct Puzzle {
    pub rule: Outcomes,
    pub topology: Topology,
    /// The cells to be reached, in order. There is at least one.
    pub target: Vec<Point>,
    /// If the target repeats, the phase before it, which is too dull a past. Otherwise empty.
    pub own_past: Vec<Point>,
}

/// What one attempt to find a parent came to.
pub enum Step {
    Parent {
        cells: Vec<Point>,
        cost: f32,
    },
    /// With the places where it could not be made to work, if those are known.
    Stuck(Vec<Point>),
}

impl Puzzle {
    /// Whether a parent of the target is only its own past, perhaps with bystanders.
    pub fn is_dull(&self, parent: &[Point]) -> bool {
        let is_kept = |cell| parent.binary_search(cell).is_ok();
        !self.own_past.is_empty() && self.own_past.iter().all(is_kept)
    }

    /// Looks once for a natural parent of the target or of one of its ancestors.
    pub fn step_back(
        &self,
        child: &[Point],
        naturalness: &Naturalness,
        beam_width: usize,
        rng: &mut impl Rng,
        cancel: &Cancel,
    ) -> Result<Step, Cancelled> {
        let plot = Plot::around(
            child,
            rng.random_range(tune!("m0", 2.0) as i64..=tune!("m1", 3.0) as i64),
            self.topology,
        );
        let mut draft = Draft::new(&self.rule, plot, child);
        let is_target = child == self.target;
        if is_narrow(plot) {
            match proof::parent_within(&self.rule, plot, child, rng.random(), cancel)? {
                Some(cells) => draft.place(&cells),
                None => return Ok(Step::Stuck(Vec::new())),
            }
        } else {
            for &cell in self.own_past.iter().filter(|_| is_target && rng.random_bool(0.5)) {
                draft.discourage(cell);
            }
            draft.jitter(rng.random_range(0.0..tune!("jitter", 0.3)), rng);
            let costs = naturalness.varied(rng);
            let faults = draft.fill(Effort { costs: &costs, beam_width, cancel }, rng)?;
            if !faults.is_empty() {
                return Ok(Step::Stuck(faults));
            }
        }
        let cells = draft.cells();
        if is_target && self.is_dull(&cells) {
            return Ok(Step::Stuck(Vec::new()));
        }
        Ok(Step::Parent { cells, cost: draft.cost(&naturalness.standard()) })
    }
}

fn is_narrow(plot: Plot) -> bool {
    let [across, down] = plot.wraps;
    (across && plot.area.width < NARROWEST_ROUND) || (down && plot.area.height < NARROWEST_ROUND)
}
