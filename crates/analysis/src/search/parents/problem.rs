//! The question as the search sees it, and the one step back of which the search is made.

use super::draft::{Draft, Effort};
use super::naturalness::{self, Naturalness};
use super::patch::Outcomes;
use super::proof;
use super::region::Region;
use lifeforms_core::{Cancel, Cancelled, Point, Topology};
use rand::{Rng, RngExt};

/// Round a world that is any narrower, a window has too little room, and the SAT solver is quick.
const MIN_TORUS_SIDE: i64 = 7;
/// After so many failures in a row with the target itself, its parent need not be natural.
const FAILURES_BEFORE_ANY: usize = 2;
const BEAM_WIDTH: usize = 1800;
/// Each failure in a row doubles the beam, up to so many times.
const MAX_DOUBLINGS: usize = 3;

pub struct ParentProblem {
    pub rule: Outcomes,
    pub naturalness: Naturalness,
    pub topology: Topology,
    /// The cells to be reached, in order. There is at least one.
    pub target: Vec<Point>,
    /// If the target repeats, the phase before it, which would be a trivial answer. Otherwise empty.
    pub previous_phase: Vec<Point>,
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

impl ParentProblem {
    /// Whether a parent of the target is only its own past, perhaps with bystanders.
    pub fn is_trivial(&self, parent: &[Point]) -> bool {
        let is_kept = |cell| parent.binary_search(cell).is_ok();
        !self.previous_phase.is_empty() && self.previous_phase.iter().all(is_kept)
    }

    /// Looks once for a natural parent of the target or of one of its ancestors.
    ///
    /// It tries harder the more `failures` there have just been with this child.
    pub fn step_back(
        &self,
        child: &[Point],
        failures: usize,
        rng: &mut impl Rng,
        cancel: &Cancel,
    ) -> Result<Step, Cancelled> {
        let is_target = child == self.target;
        let any_will_do = is_target && failures >= FAILURES_BEFORE_ANY;
        let margin = rng.random_range(if any_will_do { 4..=5 } else { 2..=3 });
        let region = Region::around(child, margin, self.topology);
        let mut draft = Draft::new(&self.rule, region, child);
        // One missing cell is enough to make a past that is not the target's own.
        let missing =
            if any_will_do { 0.5_f64.min(4.0 / self.previous_phase.len() as f64) } else { 0.5 };
        for &cell in self.previous_phase.iter().filter(|_| is_target && rng.random_bool(missing)) {
            draft.discourage(cell);
        }
        draft.jitter(rng.random_range(0.0..0.3), rng);
        let costs = &self.naturalness.varied(rng);
        let usual = Effort { costs, beam_width: BEAM_WIDTH, sweeps: 6, patience: 20, cancel };
        let faults = if is_narrow(region) {
            let parent = proof::parent_within(&self.rule, region, child, rng.random(), cancel)?;
            parent.map(|cells| draft.place(&cells)).is_none().then(Vec::new)
        } else if any_will_do {
            let costs = &naturalness::lenient(costs);
            // A larger drawing has more faults to work through.
            let patience = (region.area.area() / 50) as u32;
            draft.fill_tiled(Effort { costs, sweeps: 16, patience, ..usual }, rng)?
        } else if draft.fits_one_window() {
            let beam_width = BEAM_WIDTH << failures.min(MAX_DOUBLINGS);
            draft.fill_whole(Effort { beam_width, ..usual }, rng)?
        } else {
            draft.fill_tiled(usual, rng)?
        };
        if let Some(faults) = faults {
            return Ok(Step::Stuck(faults));
        }
        let cells = draft.cells();
        if is_target && self.is_trivial(&cells) {
            return Ok(Step::Stuck(Vec::new()));
        }
        Ok(Step::Parent { cells, cost: draft.cost(&self.naturalness.standard()) })
    }
}

fn is_narrow(region: Region) -> bool {
    let [across, down] = region.wraps;
    (across && region.area.width < MIN_TORUS_SIDE) || (down && region.area.height < MIN_TORUS_SIDE)
}
